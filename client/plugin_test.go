package client_test

import (
	"context"
	"errors"
	"io"
	"math"
	"strings"
	"sync"
	"testing"

	"github.com/errant/errant/brain"
	"github.com/errant/errant/client"
	"github.com/errant/errant/world"
	"github.com/errant/errant/worldparse"
)

// cell is a game in lockstep that has one tick. Its tests give it a fault.
type cell struct {
	tickMS float64
	frame  func() world.Frame
	send   func() error
	played bool
	closed chan struct{}
	once   sync.Once
}

func newCell() *cell {
	frame := func() world.Frame { return world.Frame{N: 1, View: world.View{Rows: []string{"."}}} }
	return &cell{frame: frame, send: func() error { return nil }, closed: make(chan struct{})}
}

func (c *cell) Join(worldparse.Hello) (worldparse.Welcome, error) {
	return worldparse.Welcome{World: "cell", TickMS: c.tickMS}, nil
}

func (c *cell) Receive() (world.Frame, error) {
	if !c.played {
		c.played = true
		return c.frame(), nil
	}
	<-c.closed
	return world.Frame{}, io.EOF
}

func (c *cell) Send(world.Act) error { return c.send() }

func (c *cell) Close() error {
	c.once.Do(func() { close(c.closed) })
	return nil
}

// runIn plays a game once, and is then kept out of it.
func runIn(t *testing.T, game worldparse.Conn) error {
	t.Helper()
	_, err := client.Run(t.Context(), client.Config{Data: t.TempDir(), Getenv: noEnv, Dial: func(context.Context) (conn worldparse.Conn, _ error) {
		conn, game = game, closedDoor{}
		return conn, nil
	}})
	return err
}

// closedDoor is a game that lets nobody in.
type closedDoor struct{ worldparse.Conn }

func (closedDoor) Join(worldparse.Hello) (worldparse.Welcome, error) {
	return worldparse.Welcome{}, worldparse.Farewell{Code: "denied", Message: "No bots here."}
}
func (closedDoor) Close() error { return nil }

func TestAGamesFinalFarewellEndsTheRun(t *testing.T) {
	if err := runIn(t, closedDoor{}); err == nil || !strings.Contains(err.Error(), "No bots here.") {
		t.Errorf("the run ends with %v", err)
	}
}

func TestAFaultInAProgramsGameIsNamedAndHangsNothing(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*cell)
		want  string
	}{
		"a send that fails has the hero dial again": {func(c *cell) { c.send = func() error { return errors.New("full") } }, "No bots here."},
		"a welcome that cannot be written":          {func(c *cell) { c.tickMS = math.NaN() }, "the program's game has broken the protocol"},
		"a frame past a limit": {
			func(c *cell) { c.frame = func() world.Frame { return world.Frame{Things: make([]world.Thing, 5000)} } }, "the program's game has broken the protocol",
		},
		"a panic in Receive": {func(c *cell) { c.frame = func() world.Frame { panic("oh") } }, "the program's game panicked: oh"},
		"a panic in Send":    {func(c *cell) { c.send = func() error { panic("oh") } }, "the program's game panicked: oh"},
	} {
		t.Run(name, func(t *testing.T) {
			game := newCell()
			c.spoil(game)
			if err := runIn(t, game); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("the run ends with %v", err)
			}
		})
	}
}

type panicky struct{}

func (panicky) Weigh(context.Context, brain.Choice) ([]float64, error) { panic("oh") }

func TestAPanicInAProgramsBrainIsNotTakenForErrants(t *testing.T) {
	c := client.Config{Data: t.TempDir(), Getenv: noEnv, Flags: []string{"--tick=0"}, Planner: "mine", Judges: map[string]brain.Judge{"mine": panicky{}}}
	if _, err := client.Run(t.Context(), c); err == nil || !strings.HasPrefix(err.Error(), "the brain called mine panicked") || !strings.Contains(err.Error(), "panicky.Weigh") {
		t.Errorf("the run ends with %v", err)
	}
}
