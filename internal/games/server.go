// Package games hosts a game for many heroes, over the line protocol.
//
// [Open] finds or makes a [World] in a folder, and [Serve] runs it: one
// goroutine owns the game and ticks it, and each connection has a reader and a
// writer that it never waits for.
package games

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// Game is a simulation that heroes join by name. Only one goroutine calls it.
type Game interface {
	Rulebook() world.Rulebook
	// Join brings in a new hero or a returning one, and Leave sets one aside.
	Join(name string)
	Leave(name string)
	// Tick plays a tick. A hero with no act waits.
	Tick(acts map[string]world.Act)
	// Frame is what a hero who has joined sees of the last tick.
	Frame(name string) world.Frame
	// Walkable counts the cells that can be stood on.
	Walkable() int
	Save() ([]byte, error)
}

// Config is how a world is served.
type Config struct {
	// Tick is the time between ticks. Zero is lockstep.
	Tick time.Duration
	// PacedLockstep is lockstep that goes no faster than Tick.
	PacedLockstep bool
	// Password, if set, must be in every hello.
	Password string
	// Private is true of one hero's own world. The password is then proof enough, and no token is asked for.
	Private bool
	// Log gets warnings, and JoinLog, if set, each hero that joins or leaves.
	Log, JoinLog *slog.Logger
	// Gauges, if set, is kept up to date. Web, if set, answers the HTTP requests that are not for a WebSocket.
	Gauges *Gauges
	Web    http.Handler
}

// Gauges tell how a server is doing, to any goroutine.
type Gauges struct {
	Heroes, Ticks, Nanos atomic.Int64
	// Answered and Missed count, for each hero, the ticks that came with and without an act.
	Answered, Missed atomic.Int64
	// Unsaved is true while the world cannot be written.
	Unsaved atomic.Bool
}

// maxHeroes is the most heroes that one world keeps, connected or not.
const maxHeroes = 10_000

type server struct {
	Config
	world    *World
	sessions map[string]*session // by name; only the game's goroutine touches it

	joins  chan *session
	leaves chan *session
	acted  chan struct{} // holds a token if an act may have arrived
}

// Serve hosts w on ln, for TCP and WebSocket clients alike, until ctx ends. It
// closes ln, says goodbye to every hero, and returns the error of the last save.
func Serve(ctx context.Context, ln net.Listener, w *World, cfg Config) error {
	if cfg.JoinLog == nil {
		cfg.JoinLog = slog.New(slog.DiscardHandler)
	}
	if cfg.Gauges == nil {
		cfg.Gauges = new(Gauges)
	}
	s := &server{
		Config: cfg, world: w, sessions: map[string]*session{},
		joins: make(chan *session), leaves: make(chan *session), acted: make(chan struct{}, 1),
	}
	var wg sync.WaitGroup
	saves := make(chan []byte, 1)
	wg.Go(func() { s.accept(ctx, ln) })
	wg.Go(func() { w.keep(saves, cfg.Log, &cfg.Gauges.Unsaved) })
	s.run(ctx, saves)
	close(saves)
	wg.Wait()
	return w.save()
}

func (s *server) run(ctx context.Context, saves chan<- []byte) {
	var ticks <-chan time.Time
	if s.Tick > 0 {
		ticker := time.NewTicker(s.Tick)
		defer ticker.Stop()
		ticks = ticker.C
	}
	saving := time.NewTicker(time.Second)
	defer saving.Stop()
	for changed, due := false, false; ; {
		select {
		case <-ctx.Done():
			for _, sess := range s.sessions {
				sess.dismiss(worldparse.CodeShutdown, "The server is stopping.")
			}
			return
		case <-saving.C:
			if changed && len(saves) == 0 {
				if data, err := s.world.encode(); err == nil {
					saves <- data
					changed = false
				}
			}
			continue
		case sess := <-s.joins:
			s.admit(sess)
		case sess := <-s.leaves:
			if s.sessions[sess.hello.Name] == sess {
				delete(s.sessions, sess.hello.Name)
				s.world.game.Leave(sess.hello.Name)
				s.JoinLog.Info("a hero left", "name", sess.hello.Name)
			}
		case <-s.acted:
		case <-ticks:
			due = true
		}
		changed = true
		s.Gauges.Heroes.Store(int64(len(s.sessions)))
		if (due || s.Tick == 0) && (!s.lockstep() || s.allActed()) {
			s.tick()
			due = false
		}
	}
}

func (c Config) lockstep() bool { return c.Tick == 0 || c.PacedLockstep }

func (s *server) allActed() bool {
	for _, sess := range s.sessions {
		if sess.act.Load() == nil {
			return false
		}
	}
	return len(s.sessions) > 0
}

func (s *server) tick() {
	began, acts := time.Now(), make(map[string]world.Act, len(s.sessions))
	for name, sess := range s.sessions {
		if act := sess.act.Swap(nil); act != nil {
			acts[name] = *act
		} else if sess.ticked { // A hero that has just joined has not had a whole tick to answer in.
			s.Gauges.Missed.Add(1)
		}
		sess.ticked = true
	}
	s.Gauges.Answered.Add(int64(len(acts)))
	s.world.game.Tick(acts)
	for name, sess := range s.sessions {
		frame := s.world.game.Frame(name)
		sess.sendFrame(frame)
		if frame.Ends() {
			sess.dismiss("", "")
		}
	}
	s.Gauges.Ticks.Add(1)
	s.Gauges.Nanos.Add(int64(time.Since(began)))
}

func (s *server) admit(sess *session) {
	hello := sess.hello
	token, known := s.world.tokens[hello.Name]
	switch {
	case s.Password != "" && !equalSecrets(hello.Password, s.Password):
		sess.dismiss(worldparse.CodeDenied, "This server asks for a password, and that is not it.")
	case known && !s.Private && hello.Token == "":
		sess.dismiss(worldparse.CodeNameTaken, "Another hero has that name. Choose another.")
	case known && !s.Private && !equalSecrets(hello.Token, token):
		sess.dismiss(worldparse.CodeBadToken, "Another hero has that name, with another token. Choose another name.")
	case !known && len(s.world.tokens) >= maxHeroes:
		sess.dismiss(worldparse.CodeFull, "This world has all the heroes that it can keep.")
	default:
		if older := s.sessions[hello.Name]; older != nil {
			older.dismiss(worldparse.CodeReplaced, "This hero has connected from somewhere else.")
		}
		token = cmp.Or(hello.Token, rand.Text())
		s.world.tokens[hello.Name], s.sessions[hello.Name] = token, sess
		s.world.game.Join(hello.Name)
		welcome := worldparse.Welcome{Protocol: worldparse.Version, World: s.world.ID, Token: token, Rulebook: s.world.game.Rulebook()}
		if !s.lockstep() {
			welcome.TickMS = float64(s.Tick) / float64(time.Millisecond)
		}
		sess.send(welcome)
		sess.send(s.world.game.Frame(hello.Name))
		s.JoinLog.Info("a hero joined", "name", hello.Name)
	}
}

func equalSecrets(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
