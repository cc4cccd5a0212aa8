package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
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
	// helloTimeout is how long a new connection may take to say hello.
	helloTimeout = 10 * time.Second
	// closeTimeout is how long a dismissed one may take to read why.
	closeTimeout = time.Second
	// backlog is how many messages wait for a slow reader before it misses ticks.
	backlog = 8
	// maxUnsent is how many events of those ticks are kept for it.
	maxUnsent = 256
	// A real-time connection is read no faster than this many lines a tick,
	// or a second if that is more. The rest wait in its own socket, and after maxHeld of those it is dismissed.
	linesPerTick   = 20
	linesPerSecond = 200
	maxHeld        = 400
	maxToken       = 256
)

// session is one hero's connection.
type session struct {
	wire  *line.Wire
	hello worldparse.Hello
	act   atomic.Pointer[world.Act] // the newest since the last tick
	out   chan any
	// ticked is true after its first tick. Only the game's goroutine touches it, or unsent.
	ticked bool
	unsent []world.Event

	once     sync.Once
	closing  chan struct{} // closed by dismiss
	farewell worldparse.Farewell
}

// send never waits: a reader that has fallen behind misses the message. It reports whether there was room.
func (sess *session) send(msg any) bool {
	select {
	case sess.out <- msg:
		return true
	default:
		return false
	}
}

// sendFrame is send, but the latest events of the ticks that are missed go with the next that is not.
func (sess *session) sendFrame(frame world.Frame) {
	if len(sess.unsent) > 0 {
		frame.Events = slices.Concat(sess.unsent, frame.Events)
	}
	sess.unsent = nil
	if !sess.send(frame) {
		sess.unsent = frame.Events[max(len(frame.Events)-maxUnsent, 0):]
	}
}

// dismiss ends the connection, with an error message unless code is empty.
func (sess *session) dismiss(code, message string) {
	sess.once.Do(func() {
		sess.farewell = worldparse.Farewell{Code: code, Message: message}
		close(sess.closing)
	})
}

// serveConn serves one connection until it ends.
func (s *server) serveConn(ctx context.Context, wire *line.Wire, full bool) {
	sess := &session{wire: wire, out: make(chan any, backlog), closing: make(chan struct{})}
	defer context.AfterFunc(ctx, func() { sess.dismiss(worldparse.CodeShutdown, "The server is stopping.") })()
	if full {
		sess.dismiss(worldparse.CodeFull, "The server has all the connections that it can take.")
	}
	var wg sync.WaitGroup
	finished := make(chan struct{})
	wg.Go(sess.write)
	wg.Go(func() {
		defer close(finished)
		if !full && sess.readHello() && deliver(ctx, s.joins, sess) {
			s.readActs(ctx, sess)
			deliver(ctx, s.leaves, sess)
		}
		sess.dismiss("", "")
		wire.Drain(closeTimeout)
	})
	<-sess.closing
	select {
	case <-finished:
	case <-time.After(closeTimeout):
	}
	_ = wire.Close()
	wg.Wait()
}

func deliver(ctx context.Context, to chan<- *session, sess *session) bool {
	select {
	case to <- sess:
		return true
	case <-ctx.Done():
		sess.dismiss(worldparse.CodeShutdown, "The server is stopping.")
		return false
	}
}

func (sess *session) write() {
	for {
		select {
		case msg := <-sess.out:
			if sess.wire.Send(msg) != nil {
				sess.dismiss("", "")
				return
			}
		case <-sess.closing:
			for len(sess.out) > 0 && sess.wire.Send(<-sess.out) == nil {
				continue
			}
			if sess.farewell.Code != "" {
				_ = sess.wire.Send(sess.farewell)
			}
			return
		}
	}
}

// next returns the next message, or false if the connection is over.
func (sess *session) next() (any, bool) {
	msg, err := sess.wire.Receive()
	if errors.Is(err, worldparse.ErrBadLine) {
		sess.dismiss(worldparse.CodeBadLine, err.Error())
	}
	return msg, err == nil
}

// readHello reads the hello, and reports whether it is in order.
func (sess *session) readHello() bool {
	timer := time.AfterFunc(helloTimeout, func() { sess.dismiss(worldparse.CodeProtocol, "No hello came.") })
	defer timer.Stop()
	for {
		msg, ok := sess.next()
		if !ok {
			return false
		}
		if _, unknown := msg.(worldparse.Other); unknown {
			continue
		}
		sess.hello, ok = msg.(worldparse.Hello)
		name := sess.hello.Name
		switch {
		case !ok:
			sess.dismiss(worldparse.CodeProtocol, "Say hello first.")
		case sess.hello.Protocol != worldparse.Version:
			sess.dismiss(worldparse.CodeProtocol, fmt.Sprintf("This server speaks protocol %d.", worldparse.Version))
		case name == "" || utf8.RuneCountInString(name) > worldparse.MaxName:
			sess.dismiss(worldparse.CodeProtocol, fmt.Sprintf("A name has 1 to %d characters.", worldparse.MaxName))
		case len(sess.hello.Token) > maxToken:
			sess.dismiss(worldparse.CodeProtocol, fmt.Sprintf("A token has at most %d bytes.", maxToken))
		default:
			return true
		}
		return false
	}
}

func (s *server) readActs(ctx context.Context, sess *session) {
	pace := rate.NewLimiter(rate.Inf, 0)
	if s.Tick > 0 {
		pace = rate.NewLimiter(max(linesPerSecond, linesPerTick*rate.Every(s.Tick)), linesPerSecond)
	}
	for held := 0; pace.Wait(ctx) == nil; held++ {
		if s.Tick == 0 || pace.Tokens() >= linesPerSecond/2 {
			held = 0
		} else if held > maxHeld {
			sess.dismiss(worldparse.CodeTooFast, fmt.Sprintf("This server reads at most %.0f lines a second.", pace.Limit()))
			return
		}
		msg, ok := sess.next()
		if !ok {
			return
		}
		if act, ok := msg.(world.Act); ok {
			sess.act.Store(&act)
			select {
			case s.acted <- struct{}{}:
			default:
			}
		}
	}
	sess.dismiss(worldparse.CodeShutdown, "The server is stopping.")
}
