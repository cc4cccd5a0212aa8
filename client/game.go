package client

import (
	"context"
	"errors"
	"fmt"

	wire "github.com/errant/errant/internal/worldparse"
	"github.com/errant/errant/world"
	"github.com/errant/errant/worldparse"
)

func dialler(dial func(context.Context) (worldparse.Conn, error)) func(context.Context) (wire.Conn, error) {
	return func(ctx context.Context) (wire.Conn, error) {
		conn, err := dial(ctx)
		return &ownGame{Conn: conn}, err
	}
}

// ownGame passes a program's messages through the line protocol, so that they are copied and checked as any server's are.
type ownGame struct {
	worldparse.Conn
	// hello is not nil from when it is sent until it is answered.
	hello *worldparse.Hello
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
		return g.Conn.Send(msg)
	}
	return err
}

func (g *ownGame) Receive() (msg any, err error) {
	if hello := g.hello; hello != nil {
		g.hello = nil
		msg, err = g.Join(*hello)
	} else {
		msg, err = g.Conn.Receive()
	}
	if farewell, ok := errors.AsType[worldparse.Farewell](err); ok {
		return wire.Farewell(farewell), nil
	} else if err != nil {
		return nil, err
	}
	line, err := worldparse.Encode(msg)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", wire.ErrBadLine, err)
	}
	return wire.Decode(line)
}
