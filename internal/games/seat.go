package games

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// helloPatience is how long a new connection may take to say hello.
	helloPatience = 10 * time.Second
	// partingPatience is how long a dismissed one may take to read why.
	partingPatience = time.Second
	// backlog is how many messages wait for a slow reader before it misses ticks.
	backlog = 8
	// A real-time connection is read no faster than this many lines a tick,
	// or a second if that is more. The rest wait in its own socket, and after mostHeld of those it is dismissed.
	linesPerTick   = 20
	linesPerSecond = 200
	mostHeld       = 400
	maxToken       = 256
)

// seat is one connection.
type seat struct {
	wire  *line.Wire
	hello worldparse.Hello
	act   atomic.Pointer[world.Act] // the newest since the last tick
	out   chan any
	// ticked is true after its first tick. Only the game's goroutine touches it.
	ticked bool

	once     sync.Once
	parting  chan struct{} // closed by dismiss
	farewell worldparse.Farewell
}

// send never waits: a reader that has fallen behind misses the message.
func (st *seat) send(msg any) {
	select {
	case st.out <- msg:
	default:
	}
}

// dismiss ends the connection, with an error message unless code is empty.
func (st *seat) dismiss(code, message string) {
	st.once.Do(func() {
		st.farewell = worldparse.Farewell{Code: code, Message: message}
		close(st.parting)
	})
}

// attend serves one connection until it ends.
func (s *server) attend(ctx context.Context, wire *line.Wire, full bool) {
	st := &seat{wire: wire, out: make(chan any, backlog), parting: make(chan struct{})}
	defer context.AfterFunc(ctx, func() { st.dismiss(worldparse.CodeShutdown, "The server is stopping.") })()
	if full {
		st.dismiss(worldparse.CodeFull, "The server has all the connections that it can take.")
	}
	var wg sync.WaitGroup
	finished := make(chan struct{})
	wg.Go(st.write)
	wg.Go(func() {
		defer close(finished)
		if !full && st.greet() && deliver(ctx, s.joins, st) {
			s.listen(ctx, st)
			deliver(ctx, s.leaves, st)
		}
		st.dismiss("", "")
		wire.Drain(partingPatience)
	})
	<-st.parting
	select {
	case <-finished:
	case <-time.After(partingPatience):
	}
	_ = wire.Close()
	wg.Wait()
}

func deliver(ctx context.Context, to chan<- *seat, st *seat) bool {
	select {
	case to <- st:
		return true
	case <-ctx.Done():
		st.dismiss(worldparse.CodeShutdown, "The server is stopping.")
		return false
	}
}

func (st *seat) write() {
	for {
		select {
		case msg := <-st.out:
			if st.wire.Send(msg) != nil {
				st.dismiss("", "")
				return
			}
		case <-st.parting:
			for len(st.out) > 0 && st.wire.Send(<-st.out) == nil {
				continue
			}
			if st.farewell.Code != "" {
				_ = st.wire.Send(st.farewell)
			}
			return
		}
	}
}

// next returns the next message, or false if the connection is over.
func (st *seat) next() (any, bool) {
	msg, err := st.wire.Receive()
	if errors.Is(err, worldparse.ErrBadLine) {
		st.dismiss(worldparse.CodeBadLine, err.Error())
	}
	return msg, err == nil
}

// greet reads the hello, and reports whether it is in order.
func (st *seat) greet() bool {
	timer := time.AfterFunc(helloPatience, func() { st.dismiss(worldparse.CodeProtocol, "No hello came.") })
	defer timer.Stop()
	for {
		msg, ok := st.next()
		if !ok {
			return false
		}
		if _, unknown := msg.(worldparse.Other); unknown {
			continue
		}
		st.hello, ok = msg.(worldparse.Hello)
		name := st.hello.Name
		switch {
		case !ok:
			st.dismiss(worldparse.CodeProtocol, "Say hello first.")
		case st.hello.Protocol != worldparse.Version:
			st.dismiss(worldparse.CodeProtocol, fmt.Sprintf("This server speaks protocol %d.", worldparse.Version))
		case name == "" || utf8.RuneCountInString(name) > worldparse.MaxName:
			st.dismiss(worldparse.CodeProtocol, fmt.Sprintf("A name has 1 to %d characters.", worldparse.MaxName))
		case len(st.hello.Token) > maxToken:
			st.dismiss(worldparse.CodeProtocol, fmt.Sprintf("A token has at most %d bytes.", maxToken))
		default:
			return true
		}
		return false
	}
}

func (s *server) listen(ctx context.Context, st *seat) {
	pace := rate.NewLimiter(rate.Inf, 0)
	if s.Tick > 0 {
		pace = rate.NewLimiter(max(linesPerSecond, linesPerTick*rate.Every(s.Tick)), linesPerSecond)
	}
	for held := 0; pace.Wait(ctx) == nil; held++ {
		if s.Tick == 0 || pace.Tokens() >= linesPerSecond/2 {
			held = 0
		} else if held > mostHeld {
			st.dismiss(worldparse.CodeTooFast, fmt.Sprintf("This server reads at most %.0f lines a second.", pace.Limit()))
			return
		}
		msg, ok := st.next()
		if !ok {
			return
		}
		if act, ok := msg.(world.Act); ok {
			st.act.Store(&act)
			select {
			case s.acted <- struct{}{}:
			default:
			}
		}
	}
	st.dismiss(worldparse.CodeShutdown, "The server is stopping.")
}
