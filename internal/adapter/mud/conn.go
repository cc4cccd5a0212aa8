package mud

import (
	"errors"
	"fmt"
	"net"
	"sync"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/errant/errant/internal/adapter/mud/telnet"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

// writeTimeout is how long a server may take to accept a command.
const writeTimeout = 20 * time.Second

// Conn is one connection to a MUD, as a [worldparse.Conn].
type Conn struct {
	player *Player
	wire   net.Conn

	acts chan world.Act
	// out is closed when the session has ended, and err then says why.
	out chan any
	err error

	closed         chan struct{}
	opened, closer sync.Once
	running        sync.WaitGroup
}

func newConn(p *Player, wire net.Conn) *Conn {
	return &Conn{player: p, wire: wire, acts: make(chan world.Act, mostQueued), out: make(chan any), closed: make(chan struct{})}
}

// Send takes a Hello, which starts the login, and then acts.
func (c *Conn) Send(msg any) error {
	switch msg := msg.(type) {
	case worldparse.Hello:
		c.opened.Do(func() { c.start(msg) })
		return nil
	case world.Act:
		select {
		case c.acts <- msg:
			return nil
		case <-c.closed:
			return net.ErrClosed
		}
	}
	return fmt.Errorf("a MUD has no use for %T", msg)
}

func (c *Conn) start(hello worldparse.Hello) {
	wire, inbox := telnet.New(timed{c.wire}, c.player.cfg.Charset == unicode.UTF8), make(chan received)
	c.running.Go(func() {
		for {
			msg, err := wire.Read()
			select {
			case inbox <- received{msg, err}:
			case <-c.closed:
				return
			}
			if err != nil {
				return
			}
		}
	})
	c.running.Go(func() {
		defer close(c.out)
		c.err = newSession(c, wire, inbox, hello).run()
		if errors.Is(c.err, telnet.ErrLimit) {
			c.err = worldparse.Farewell{Code: worldparse.CodeBadLine, Message: c.err.Error() + ", so the hero has left"}
		}
		if farewell, ok := errors.AsType[worldparse.Farewell](c.err); ok {
			c.deliver(farewell)
		}
		_ = c.Close()
	})
}

// received is one result of reading the wire.
type received struct {
	msg telnet.Message
	err error
}

// timed gives up on a write that the server will not take.
type timed struct{ net.Conn }

func (t timed) Write(p []byte) (int, error) {
	_ = t.SetWriteDeadline(time.Now().Add(writeTimeout)) // The write fails too, if this does.
	return t.Conn.Write(p)
}

// deliver waits for a message to be received, or for the Conn to be closed.
func (c *Conn) deliver(msg any) {
	select {
	case c.out <- msg:
	case <-c.closed:
	}
}

// Receive returns a Welcome, and then a frame for each tick. It must follow a Hello.
func (c *Conn) Receive() (any, error) {
	if msg, open := <-c.out; open {
		return msg, nil
	}
	return nil, c.err
}

// Close drops the link, and leaves the character to the server.
func (c *Conn) Close() (err error) {
	c.closer.Do(func() {
		close(c.closed)
		err = c.wire.Close()
	})
	return err
}
