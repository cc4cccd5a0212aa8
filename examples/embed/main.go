// Embed runs a hero in a bundled world, with a brain of its own for the fights, until an order is carried out.
// It needs no key and no server.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"

	"github.com/errant/errant/brain"
	"github.com/errant/errant/client"
)

// brave takes any fight that it would survive, and flees from any other.
type brave struct{}

func (brave) Weigh(_ context.Context, c brain.Choice) (weights []float64, err error) {
	liking := map[string]float64{"fight": 4, "eat": 3, "flee": 2}
	for _, o := range c.Options {
		verb, _, _ := strings.Cut(o.ID, ":")
		if slices.Contains(o.Facts, "would kill you") {
			verb = ""
		}
		weights = append(weights, 1+liking[verb])
	}
	return weights, nil
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	data, err := os.MkdirTemp("", "errant")
	if err != nil {
		return err
	}
	defer os.RemoveAll(data)
	hero, err := client.Start(ctx, client.Config{
		Data: data, Game: "tinvale", Flags: []string{"--seed=1", "--tick=0"}, // A tick of 0 is as fast as it can go.
		Reflex: "brave", Judges: map[string]brain.Judge{"brave": brave{}},
		Mission: "get:stone_pick, hunt:goblin 2, go:start",
	})
	if err != nil {
		return err
	}
	view, errOrders := hero.Wait(ctx)
	for _, e := range view.Events {
		if e.Kind == "milestone" || e.Kind == "slain" || e.Kind == "mission" {
			fmt.Println(e.Text)
		}
	}
	summary, err := hero.Close()
	fmt.Println(summary)
	return errors.Join(errOrders, err)
}
