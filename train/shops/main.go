// Shops writes rows of a hero in a small town with a shop, which no bundled game has. The rules label them.
package main

import (
	"bufio"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/export"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider/random"
	"github.com/errant/errant/internal/world"
)

const firstSeed, ticks = 10_000, 700

func main() {
	count := flag.Int("games", 100, "how many towns are played")
	flag.Parse()
	out := bufio.NewWriter(os.Stdout)
	if err := errors.Join(writeRows(out, *count), out.Flush()); err != nil {
		log.Fatal(err)
	}
}

// writeRows has every other town played at random, to show what the rules would not come to.
func writeRows(out io.Writer, count int) error {
	w := export.Writer{Out: out, Prompts: prompts.Default(), Relabel: true}
	for seed := uint64(firstSeed); seed < firstSeed+uint64(count); seed++ {
		var decisions []memory.Decision
		setup := eval.Setup{
			Game: newTown, Tick: time.Second, Ticks: ticks, Hero: hero.Config{Name: plannertest.Name, Shortlist: hero.Shortlist},
			Watch: func(row memory.Row) {
				if d, ok := row.(memory.Decision); ok && (decisions == nil || d.ID > decisions[len(decisions)-1].ID) {
					decisions = append(decisions, d)
				}
			},
		}
		if seed%2 == 1 {
			setup.Planner = []brain.Choice{{Spec: brain.Spec{Kind: random.Provider.Kind}, Provider: random.Provider}}
		}
		if _, err := setup.Play(context.Background(), seed); err != nil {
			return err
		}
		for _, d := range decisions {
			if err := w.Write(export.Source{Episode: fmt.Sprint("town-", seed), Game: "town", Seed: &seed}, d); err != nil {
				return err
			}
		}
	}
	return nil
}

// town is a game for one hero, which is never saved.
type town struct{ *plannertest.Town }

func (town) Join(string)           {}
func (town) Leave(string)          {}
func (town) Walkable() int         { return 1 }
func (town) Save() ([]byte, error) { return nil, errors.ErrUnsupported }

// newTown draws the hero's purse, hunger and loot, the prices, and the milestones.
func newTown(seed uint64) games.Game {
	dice := rand.New(rand.NewPCG(seed, 1))
	milestones := []world.Milestone{
		{ID: "food", Did: world.DoBuy, With: "food"}, {ID: "lamp", Did: world.DoBuy, With: "lamp"}, {ID: "sale", Did: world.DoSell},
		{ID: "talk", Did: world.DoTalk}, {ID: "lever", Did: world.DoApply}, {ID: "take", Did: world.DoTake},
	}
	dice.Shuffle(len(milestones), func(i, j int) { milestones[i], milestones[j] = milestones[j], milestones[i] })
	t := plannertest.Borough(milestones[:1+dice.IntN(len(milestones))]...)
	t.You.Money, t.You.Stats["food"] = dice.IntN(80), world.Stat{Now: 15 + dice.IntN(85), Most: 100}
	t.You.Bag.Add("rope", dice.IntN(4))
	t.Things["baker"] = []world.Thing{plannertest.Goods("loaf", 2+dice.IntN(15), 5, 1), plannertest.Goods("lamp", 3+dice.IntN(40), 1, 1)}
	return town{t}
}
