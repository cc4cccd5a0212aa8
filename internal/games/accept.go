package games

import (
	"bufio"
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/errant/errant/internal/adapter/line"
)

// maxConnections is the most connections served at once.
const maxConnections = 1024

// accept serves connections until ctx ends, and returns when all have closed.
func (s *server) accept(ctx context.Context, ln net.Listener) {
	defer context.AfterFunc(ctx, func() { _ = ln.Close() })()
	var (
		wg   sync.WaitGroup
		open atomic.Int64
	)
	defer wg.Wait()
	for {
		conn, err := ln.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil {
			s.Log.Warn("cannot accept a connection", "error", err)
			time.Sleep(100 * time.Millisecond) // Descriptors have run out; let some close.
			continue
		}
		full := open.Add(1) > maxConnections
		wg.Go(func() {
			defer open.Add(-1)
			if wire := handshake(ctx, conn, s.Web); wire != nil {
				s.serveConn(ctx, wire, full)
			}
			_ = conn.Close()
		})
	}
}

// handshake tells a WebSocket request from plain lines by its first bytes, so
// that both share a port. It returns nil if the connection is neither.
func handshake(ctx context.Context, conn net.Conn, others http.Handler) *line.Wire {
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	_ = conn.SetDeadline(time.Now().Add(helloTimeout))
	peeked := &peekedConn{conn, bufio.NewReader(conn)}
	first, err := peeked.reader.Peek(1)
	if err == nil && first[0] == 'G' {
		first, err = peeked.reader.Peek(len("GET "))
	}
	if err != nil {
		return nil
	}
	_ = conn.SetDeadline(time.Time{})
	if string(first) != "GET " {
		return line.NewTCP(peeked)
	}

	upgraded := make(chan *line.Wire, 1)
	ln := &oneConn{conn: peeked, done: make(chan struct{})}
	web := &http.Server{
		ReadHeaderTimeout: helloTimeout,
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if others != nil && r.Header.Get("Upgrade") == "" {
				others.ServeHTTP(w, r)
				return
			}
			// Accept refuses a foreign Origin, so a web page cannot join by itself.
			if ws, err := websocket.Accept(w, r, nil); err == nil {
				upgraded <- line.NewWebSocket(ws)
				_ = ln.Close()
			}
		}),
		ConnState: func(_ net.Conn, state http.ConnState) {
			if state == http.StateClosed {
				_ = ln.Close()
			}
		},
	}
	web.SetKeepAlivesEnabled(false)
	defer context.AfterFunc(ctx, func() { _ = ln.Close() })()
	_ = web.Serve(ln)
	select {
	case wire := <-upgraded:
		return wire
	default:
		return nil
	}
}

// peekedConn gives back the bytes that were read ahead.
type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c *peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// oneConn is a listener that hands out one connection, then waits to be closed.
type oneConn struct {
	conn  net.Conn
	given bool
	once  sync.Once
	done  chan struct{}
}

func (l *oneConn) Accept() (net.Conn, error) {
	if !l.given {
		l.given = true
		return l.conn, nil
	}
	<-l.done
	return nil, net.ErrClosed
}

func (l *oneConn) Close() error {
	l.once.Do(func() { close(l.done) })
	return nil
}

func (l *oneConn) Addr() net.Addr { return l.conn.LocalAddr() }
