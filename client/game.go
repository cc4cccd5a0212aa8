package client

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	live "github.com/errant/errant/internal/client"
	wire "github.com/errant/errant/internal/worldparse"
	"github.com/errant/errant/world"
	"github.com/errant/errant/worldparse"
)

const theGame = "the program's game"

func dialler(dial func(context.Context) (worldparse.Conn, error)) func(context.Context) (wire.Conn, error) {
	return func(ctx context.Context) (wire.Conn, error) {
		defer live.Blame(theGame)
		conn, err := dial(ctx)
		return &ownGame{Conn: conn}, err
	}
}

// ownGame passes a program's messages through the line protocol, so that they are copied and checked as any server's are.
type ownGame struct {
	worldparse.Conn
	// hello is not nil from when it is sent until it is answered.
	hello *worldparse.Hello
	// unsent is why an act could not be sent. The connection is then closed, since a game in lockstep would wait for ever.
	unsent atomic.Pointer[error]
}

func (g *ownGame) Send(msg any) error {
	line, err := wire.Encode(msg)
	if err != nil {
		return err
	}
	msg, err = worldparse.Decode(line)
	switch msg := msg.(type) {
	case worldparse.Hello:
		g.hello = &msg
	case world.Act:
		return g.act(msg)
	}
	return err
}

func (g *ownGame) act(act world.Act) error {
	defer live.Blame(theGame)
	err := g.Conn.Send(act)
	if err != nil {
		g.unsent.CompareAndSwap(nil, &err)
		_ = g.Close()
	}
	return err
}

func (g *ownGame) Receive() (any, error) {
	msg, err := g.next()
	if farewell, ok := errors.AsType[worldparse.Farewell](err); ok {
		return wire.Farewell(farewell), nil
	} else if err != nil {
		return nil, err
	}
	line, err := worldparse.Encode(msg)
	if err == nil {
		msg, err = wire.Decode(line)
	}
	if err != nil {
		// A server's bad line is skipped, but this one's author is at hand to mend it.
		return nil, live.Fatal(fmt.Errorf("%s has broken the protocol: %w", theGame, err))
	}
	return msg, nil
}

// next returns the welcome, and then each frame.
func (g *ownGame) next() (any, error) {
	defer live.Blame(theGame)
	if hello := g.hello; hello != nil {
		g.hello = nil
		return g.Join(*hello)
	}
	frame, err := g.Conn.Receive()
	if unsent := g.unsent.Load(); unsent != nil && err != nil {
		err = fmt.Errorf("%w, after a send that failed: %w", err, *unsent)
	}
	return frame, err
}
