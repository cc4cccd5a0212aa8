// Orchard is a whole game in Go, and a hero that plays it in the same program. The hero learns the game from its rulebook alone.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"sync"

	"github.com/errant/errant/client"
	"github.com/errant/errant/world"
	"github.com/errant/errant/worldparse"
)

var ground = []string{
	"##########",
	"#....#..A#",
	"#.##.#.#.#",
	"#P#......#",
	"##########",
}

var rulebook = world.Rulebook{
	About: "An orchard with a cider press.",
	Tiles: map[string]world.Tile{
		"hedge":      {Glyph: "#", Color: "#2f5d34"},
		"grass":      {Glyph: ".", Color: "#8fc46a", Walk: true},
		"apple_tree": {Glyph: "A", Color: "#d1493f", Gives: "apple"},
		"press":      {Glyph: "P", Color: "#8a6238"},
	},
	Items:      map[string]world.Item{"apple": {Value: 1}, "cider": {Value: 5}},
	Recipes:    map[string]world.Recipe{"cider": {Needs: world.Bag{"apple": 3}, At: "press", Gives: world.Bag{"cider": 1}}},
	Milestones: []world.Milestone{{ID: "cider", Text: "Press some cider", Have: world.Bag{"cider": 1}}},
}

// orchard is the game and the connection to it. It runs in lockstep: each act is a tick.
type orchard struct {
	frame  world.Frame
	acts   chan world.Act
	closed chan struct{}
	once   sync.Once
}

func dial(context.Context) (worldparse.Conn, error) {
	you := world.You{At: world.Pos{X: 1, Y: 1}, Bag: world.Bag{}}
	return &orchard{frame: world.Frame{You: you, View: world.View{Rows: ground}}, acts: make(chan world.Act, 1), closed: make(chan struct{})}, nil
}

func (o *orchard) Join(worldparse.Hello) (worldparse.Welcome, error) {
	return worldparse.Welcome{World: "orchard", Rulebook: rulebook}, o.Send(world.Act{Do: world.DoWait}) // That brings the first frame.
}

func (o *orchard) Send(act world.Act) error {
	select {
	case o.acts <- act:
		return nil
	case <-o.closed:
		return io.ErrClosedPipe
	}
}

func (o *orchard) Receive() (world.Frame, error) {
	select {
	case act := <-o.acts:
		reason := o.do(act)
		o.frame.N++
		o.frame.Result = &world.Result{ID: act.ID, OK: reason == "", Reason: reason}
		return o.frame, nil
	case <-o.closed:
		return world.Frame{}, io.EOF
	}
}

func (o *orchard) Close() error {
	o.once.Do(func() { close(o.closed) })
	return nil
}

// do carries out an act, or gives the reason for refusing it.
func (o *orchard) do(act world.Act) (reason string) {
	you := &o.frame.You
	toward := func(d world.Dir) byte { return ground[you.At.Step(d).Y][you.At.Step(d).X] }
	switch {
	case act.Do == world.DoWait:
	case act.Do == world.DoMove && toward(act.Dir) == '.':
		you.At = you.At.Step(act.Dir)
	case act.Do == world.DoMove:
		return "blocked"
	case act.Do == world.DoGather && toward(act.Dir) == 'A':
		you.Bag["apple"]++
	case act.Do == world.DoMake && toward(world.South) == 'P' && you.Bag["apple"] >= 3:
		you.Bag["apple"] -= 3
		you.Bag["cider"]++
		you.Milestones = []string{"cider"}
		o.frame.Events = []world.Event{{Kind: "over", Won: true, Text: "The cider is pressed."}}
	default:
		return "invalid"
	}
	return ""
}

func main() {
	data, err := os.MkdirTemp("", "errant")
	if err != nil {
		log.Fatal(err)
	}
	summary, err := client.Run(context.Background(), client.Config{Data: data, Dial: dial})
	if err := errors.Join(err, os.RemoveAll(data)); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s\nWon: %t\n", summary, summary.Won)
}
