package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/wait"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// A server that never waits is dead after silenceTimeout or silenceTicks, whichever is longer.
	silenceTimeout = 10 * time.Second
	silenceTicks   = 20
	// The wait before reconnecting doubles from minBackoff to maxBackoff, or to maxContactBackoff if
	// the server has never been reached. It varies by backoffJitter either way, so
	// that heroes cut off together do not return together.
	minBackoff        = 75 * time.Millisecond
	maxBackoff        = 11250 * time.Millisecond
	maxContactBackoff = 750 * time.Millisecond
	backoffJitter     = 1.0 / 3
	// contactTimeout is how long a server that has never been reached is tried, in case it is just starting.
	contactTimeout = 6 * time.Second
	// badLinesLogged is how many bad lines of one connection are logged one by one.
	badLinesLogged = 5
)

// Server is where a hero plays.
type Server struct {
	// Address and Host name it for people and for tokens.
	Address, Host string
	Password      string
	Dial          func(context.Context) (worldparse.Conn, error)
}

// At returns the server at an address of the line protocol.
func At(a line.Address) Server {
	return Server{Address: a.String(), Host: a.Host(), Dial: func(ctx context.Context) (worldparse.Conn, error) { return a.Dial(ctx) }}
}

// Link is the state of the connection to the game.
type Link struct {
	State string `json:"state"`
	Why   string `json:"why,omitempty"`
}

// The states of a Link. Before the first connection it has none.
const (
	LinkOpen   = "open"
	LinkLost   = "lost"
	LinkClosed = "closed"
)

// report is one thing that the link tells the reader.
type report struct {
	frame *world.Frame
	at    time.Time
	// With an arrival comes the place to put acts.
	arrival *hero.Arrival
	acts    chan world.Act
	unread  bool
	link    Link
	fatal   error
}

// link is the goroutine that connects, reads and reconnects.
type link struct {
	Session
	workers *group
	reports chan<- report
	// token is the one to send, and stored the one that the next run would. Spares are still to be tried, if it is refused.
	token, stored string
	spares        []string
	world         *string // the last one welcomed to
	// reached is true once the server has sent a message. Taking a connection is not enough, as any proxy does that.
	reached bool
	// gap is the least time between two acts on this connection.
	gap atomic.Int64
}

// fatalError is an error that reconnecting would not mend.
type fatalError struct{ error }

// Fatal marks a connection's error as one that ends the run.
func Fatal(err error) error { return fatalError{err} }

func (l *link) send(ctx context.Context, rep report) {
	select {
	case l.reports <- rep:
	case <-ctx.Done():
	}
}

func (l *link) run(ctx context.Context) {
	var err error
	l.token, err = l.Store.Credentials.Token(l.Server.Host, l.Server.Address)
	l.warnIfUnstored(err)
	l.stored, l.spares = l.token, l.Store.Credentials.Spares(l.Server.Host, l.Server.Address)
	backoff := wait.Backoff(minBackoff, maxContactBackoff)
	backoff.RandomizationFactor = backoffJitter
	began, warned := time.Now(), false
	for {
		ticks, err := l.connect(ctx)
		if ctx.Err() != nil {
			return
		}
		if !l.reached && !l.DialForever && time.Since(began) > contactTimeout {
			err = fatalError{fmt.Errorf("cannot reach %s: %w; check the address, and that a game's server is running there", l.Server.Address, err)}
		}
		if f, ok := errors.AsType[fatalError](err); ok {
			l.send(ctx, report{fatal: f.error})
			return
		}
		if ticks > 1 {
			backoff.Reset()
			warned = false
		}
		if !warned {
			warned = true
			l.Log.Warn("no connection to the game; trying again", "server", l.Server.Address, "cause", err.Error())
		}
		l.send(ctx, report{link: Link{LinkLost, err.Error()}})
		if l.reached {
			backoff.MaxInterval = maxBackoff
		}
		if !wait.Sleep(ctx, backoff.NextBackOff()) {
			return
		}
	}
}

// connect plays one connection to its end, and returns how many ticks it brought.
func (l *link) connect(ctx context.Context) (ticks int, err error) {
	dialling, cancel := context.WithTimeout(ctx, silenceTimeout)
	conn, err := l.Server.Dial(dialling)
	cancel()
	if err != nil {
		return 0, err
	}

	acts, over, written := make(chan world.Act, 1), make(chan struct{}), make(chan struct{})
	var silent atomic.Bool
	l.gap.Store(0)
	defer func() {
		close(over)
		<-written
	}()
	l.workers.start(func() {
		defer close(written)
		l.write(ctx, conn, acts, over)
	})
	watchdog := time.AfterFunc(silenceTimeout, func() {
		silent.Store(true)
		_ = conn.Close()
	})
	defer watchdog.Stop()

	err = conn.Send(worldparse.Hello{Protocol: worldparse.Version, Name: l.Name, Token: l.token, Password: l.Server.Password})
	if err == nil {
		ticks, err = l.read(ctx, conn, acts, watchdog)
	}
	if silent.Load() {
		err = errors.New("the server went silent")
	} else if errors.Is(err, io.EOF) {
		err = errors.New("the server closed the connection")
	}
	return ticks, err
}

// write sends acts until the connection is over, and closes it. When the run
// ends, the act for its last tick still goes out.
func (l *link) write(ctx context.Context, conn worldparse.Conn, acts <-chan world.Act, over <-chan struct{}) {
	defer conn.Close()
	stalled := context.AfterFunc(ctx, func() { time.AfterFunc(200*time.Millisecond, func() { _ = conn.Close() }) })
	defer stalled()
	sent := time.Now()
	for {
		select {
		case act := <-acts:
			if early := time.Duration(l.gap.Load()) - time.Since(sent); early > 0 {
				select {
				case <-time.After(early):
				case <-over:
				case <-ctx.Done():
				}
			}
			sent = time.Now()
			// After a failure, the reader may still find the server's last words.
			_ = conn.Send(act)
		case <-over:
			return
		case <-ctx.Done():
			if len(acts) > 0 {
				_ = conn.Send(<-acts)
			}
			return
		}
	}
}

// offer puts an act in place of any that has not been sent. Acts may be nil.
func offer(acts chan world.Act, act world.Act) {
	select {
	case <-acts:
	default:
	}
	select {
	case acts <- act:
	default:
	}
}

func (l *link) read(ctx context.Context, conn worldparse.Conn, acts chan world.Act, watchdog *time.Timer) (ticks int, err error) {
	var idleTimeout time.Duration // zero before the welcome, and in lockstep
	welcomed, bad := false, 0
	unread := time.AfterFunc(time.Hour, func() { l.send(ctx, report{unread: true}) })
	unread.Stop()
	defer unread.Stop()
	for {
		msg, err := conn.Receive()
		unread.Stop()
		if idleTimeout > 0 {
			watchdog.Reset(idleTimeout)
		}
		if errors.Is(err, worldparse.ErrBadLine) {
			if welcomed && idleTimeout == 0 {
				unread.Reset(time.Second)
			}
			bad++
			if bad <= badLinesLogged || bad&(bad-1) == 0 {
				l.Log.Warn("skipped a line from the server", "cause", err, "so_far", bad)
			}
			continue
		} else if err != nil {
			return ticks, err
		}
		l.reached = true
		switch msg := msg.(type) {
		case worldparse.Farewell:
			if msg.Code == worldparse.CodeBadToken && len(l.spares) > 0 {
				l.token, l.spares = l.spares[0], l.spares[1:]
				return ticks, errors.New("the server refused the hero's token, and it has another to try")
			}
			if msg.Final() {
				return ticks, fatalError{fmt.Errorf("%w%s", msg, l.advice(msg.Code))}
			}
			return ticks, msg
		case worldparse.Welcome:
			arrival, err := l.arrive(msg)
			if err != nil {
				return ticks, fatalError{err}
			}
			if r, ok := conn.(worldparse.Recaller); ok && arrival.Memory != nil {
				mem := arrival.Memory
				r.Recall(mem.Book, mem.Cells.All, mem.You, mem.Now, mem.Deaths)
			}
			watchdog.Stop()
			welcomed, idleTimeout = true, 0
			if msg.TickMS > 0 {
				idleTimeout = max(silenceTimeout, time.Duration(silenceTicks*min(msg.TickMS, 1e8))*time.Millisecond)
				watchdog.Reset(idleTimeout)
			} else {
				l.gap.Store(int64(l.MinTick))
			}
			l.send(ctx, report{arrival: &arrival, acts: acts})
		case world.Frame:
			if welcomed && msg.Lobby == nil {
				ticks++
			}
			if welcomed {
				l.send(ctx, report{frame: &msg, at: time.Now()})
			}
			if welcomed && msg.Ends() {
				<-ctx.Done() // The server is about to close, and that is no loss.
			}
		}
	}
}

// advice says what to do about a server's last word.
func (l *link) advice(code string) string {
	switch code {
	case worldparse.CodeNameTaken:
		return " (use --name)"
	case worldparse.CodeBadToken:
		return fmt.Sprintf(" (if the hero is yours, use the --data folder that it played from, or errant heroes restore; "+
			"if it knew this server by another address, copy that one's token to %q in %s; otherwise use --name)", l.Server.Host, l.Store.Credentials.Path())
	case worldparse.CodeDenied:
		return " (if it asks for a password, set ERRANT_PASSWORD)"
	}
	return ""
}

func (l *link) warnIfUnstored(err error) {
	if err != nil {
		l.Log.Warn("cannot store the hero's token, so a later run may not resume this hero", "error", err)
	}
}

// arrive keeps the token, and recalls the world if it is not the one just left.
func (l *link) arrive(w worldparse.Welcome) (hero.Arrival, error) {
	if cmp.Or(w.Protocol, worldparse.Version) != worldparse.Version {
		return hero.Arrival{}, fmt.Errorf("the server speaks protocol %d, and this Errant speaks %d", w.Protocol, worldparse.Version)
	}
	l.token = cmp.Or(w.Token, l.token)
	if l.token != l.stored {
		l.stored = l.token
		l.warnIfUnstored(l.Store.Credentials.Keep(l.Server.Address, l.token))
	}
	arrival := hero.Arrival{World: w.World, TickMS: w.TickMS, Rulebook: w.Rulebook}
	if l.world != nil && *l.world == w.World {
		l.Log.Info("connected again")
		return arrival, nil
	}
	if l.MinTick > 0 && w.TickMS > 0 {
		l.Log.Info(fmt.Sprintf("the server keeps its own time, a tick every %g ms, so --tick has no effect", w.TickMS))
	}
	mem, worlds, err := l.Store.Recall(w.World)
	switch name := world.Clip(w.World, 80); {
	case err != nil:
		return hero.Arrival{}, err
	case slices.Contains(worlds, w.World) && w.Rulebook.Rooms:
		l.Log.Info(fmt.Sprintf("%s resumes in %s, remembering %d rooms", l.Name, name, len(mem.Rooms.All)))
	case slices.Contains(worlds, w.World):
		l.Log.Info(fmt.Sprintf("%s resumes in %s, remembering %d cells", l.Name, name, mem.Cells.Count))
	case len(worlds) > 0:
		l.Log.Info(fmt.Sprintf("%s is a new world, so %s starts with empty memories; those of %s are kept", name, l.Name, world.Clip(worlds[0], 80)))
	default:
		l.Log.Info(fmt.Sprintf("%s enters %s", l.Name, name))
	}
	l.world, arrival.Memory = &w.World, mem
	return arrival, nil
}
