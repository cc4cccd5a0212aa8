// Package games hosts a game for many heroes, over the line protocol.
//
// [Open] finds or makes a [World] in a folder, and [Serve] runs it: one
// goroutine owns the game and ticks it, and each connection has a reader and a
// writer that it never waits for.
package games

import (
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
	// Patient is lockstep that goes no faster than Tick.
	Patient bool
	// Password, if set, must be in every hello.
	Password string
	// Log gets warnings, and Door, if set, each hero that joins or leaves.
	Log, Door *slog.Logger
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
	world *World
	seats map[string]*seat // by name; only the game's goroutine touches it

	joins  chan *seat
	leaves chan *seat
	acted  chan struct{} // holds a token if an act may have arrived
}

// Serve hosts w on ln, for TCP and WebSocket clients alike, until ctx ends. It
// closes ln, says goodbye to every hero, and returns the error of the last save.
func Serve(ctx context.Context, ln net.Listener, w *World, cfg Config) error {
	if cfg.Door == nil {
		cfg.Door = slog.New(slog.DiscardHandler)
	}
	if cfg.Gauges == nil {
		cfg.Gauges = new(Gauges)
	}
	s := &server{
		Config: cfg, world: w, seats: map[string]*seat{},
		joins: make(chan *seat), leaves: make(chan *seat), acted: make(chan struct{}, 1),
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
			for _, st := range s.seats {
				st.dismiss(worldparse.CodeShutdown, "The server is stopping.")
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
		case st := <-s.joins:
			s.admit(st)
		case st := <-s.leaves:
			if s.seats[st.hello.Name] == st {
				delete(s.seats, st.hello.Name)
				s.world.game.Leave(st.hello.Name)
				s.Door.Info("a hero left", "name", st.hello.Name)
			}
		case <-s.acted:
		case <-ticks:
			due = true
		}
		changed = true
		s.Gauges.Heroes.Store(int64(len(s.seats)))
		if (due || s.Tick == 0) && (!s.lockstep() || s.allActed()) {
			s.tick()
			due = false
		}
	}
}

func (c Config) lockstep() bool { return c.Tick == 0 || c.Patient }

func (s *server) allActed() bool {
	for _, st := range s.seats {
		if st.act.Load() == nil {
			return false
		}
	}
	return len(s.seats) > 0
}

func (s *server) tick() {
	began, acts := time.Now(), make(map[string]world.Act, len(s.seats))
	for name, st := range s.seats {
		if act := st.act.Swap(nil); act != nil {
			acts[name] = *act
		} else if st.ticked { // A hero that has just joined has not had a whole tick to answer in.
			s.Gauges.Missed.Add(1)
		}
		st.ticked = true
	}
	s.Gauges.Answered.Add(int64(len(acts)))
	s.world.game.Tick(acts)
	for name, st := range s.seats {
		frame := s.world.game.Frame(name)
		st.send(frame)
		if frame.Ends() {
			st.dismiss("", "")
		}
	}
	s.Gauges.Ticks.Add(1)
	s.Gauges.Nanos.Add(int64(time.Since(began)))
}

func (s *server) admit(st *seat) {
	hello := st.hello
	token, known := s.world.tokens[hello.Name]
	switch {
	case s.Password != "" && !same(hello.Password, s.Password):
		st.dismiss(worldparse.CodeDenied, "This server asks for a password, and that is not it.")
	case known && hello.Token == "":
		st.dismiss(worldparse.CodeNameTaken, "Another hero has that name. Choose another.")
	case known && !same(hello.Token, token):
		st.dismiss(worldparse.CodeBadToken, "Another hero has that name, with another token. Choose another name.")
	case !known && len(s.world.tokens) >= maxHeroes:
		st.dismiss(worldparse.CodeFull, "This world has all the heroes that it can keep.")
	default:
		if older := s.seats[hello.Name]; older != nil {
			older.dismiss(worldparse.CodeReplaced, "This hero has connected from somewhere else.")
		}
		token = hello.Token
		if token == "" {
			token = rand.Text()
		}
		s.world.tokens[hello.Name], s.seats[hello.Name] = token, st
		s.world.game.Join(hello.Name)
		welcome := worldparse.Welcome{Protocol: worldparse.Version, World: s.world.ID, Token: token, Rulebook: s.world.game.Rulebook()}
		if !s.lockstep() {
			welcome.TickMS = float64(s.Tick) / float64(time.Millisecond)
		}
		st.send(welcome)
		st.send(s.world.game.Frame(hello.Name))
		s.Door.Info("a hero joined", "name", hello.Name)
	}
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
