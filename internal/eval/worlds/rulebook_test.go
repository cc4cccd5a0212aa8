package worlds

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/world"
)

// layers is a rulebook in which each item is made from two of the layer below. Those of the lowest are gathered.
type layers struct {
	depth, width int
	// recipes is how many there are for each item.
	recipes int
	// reversible adds a recipe that takes each item apart, and lavish makes each recipe give two.
	reversible, lavish bool
	// rivals adds a tile that gives each item, and a creature that drops it. The map has none of them.
	rivals bool
	seed   uint64
}

func layered(layer, i int) string { return fmt.Sprintf("item_%d_%d", layer, i) }

// world asks for one item of the top layer, on a map that has a tile for each of the lowest.
func (l layers) world() sketch.World {
	laws, dice := woodland(have(layered(l.depth-1, 0), 1)), realm.Dice(l.seed)
	laws.Body.Sight, laws.Opaque = l.width/2, nil
	book := &laws.Rulebook
	source := func(item string) string {
		glyph := string(rune(0x4e00 + len(book.Tiles)))
		book.Tiles[item+"_tile"] = world.Tile{Glyph: glyph, Gives: item}
		return glyph
	}
	var tiles []string
	for i := range l.width {
		tiles = append(tiles, source(layered(0, i)))
	}
	for layer := 1; layer < l.depth; layer++ {
		for i := range l.width {
			item := layered(layer, i)
			product := world.Bag{item: 1}
			if l.lavish {
				product[item] = 2
			}
			for way := range l.recipes {
				first := dice.Roll(l.width)
				parts := world.Bag{layered(layer-1, first): 1, layered(layer-1, (first+1+dice.Roll(l.width-1))%l.width): 1}
				book.Recipes[fmt.Sprint("make_", item, "_", way)] = world.Recipe{Needs: parts, Gives: product}
				if l.reversible && way == 0 {
					book.Recipes["break_"+item] = world.Recipe{Needs: product, Gives: parts}
				}
			}
			if l.rivals {
				source(item)
				book.Creatures[item+"_beast"] = world.Creature{HP: 1, Drops: world.Bag{item: 1}}
			}
		}
	}
	half := l.width / 2
	return oneMap(laws, strings.Join(tiles[:half], "")+" @"+strings.Repeat(".", half-1)+" "+strings.Join(tiles[half:], ""))
}

func TestRecipesThatTakeThingsApartDoNotSlowIt(t *testing.T) {
	var without, with int
	for seed := range uint64(8) {
		book := layers{depth: 6, width: 28, recipes: 2, seed: seed}
		plain := start(t, book.world())
		plain.finish(120)
		book.reversible = true
		cyclic := start(t, book.world())
		cyclic.finish(120)
		without, with = without+plain.ticks, with+cyclic.ticks
	}
	if with > without+without/20 {
		t.Errorf("it took %d ticks in all, and %d without those recipes", with, without)
	}
}

func TestItFinishesInLargeRulebooksOfEveryShape(t *testing.T) {
	for name, c := range map[string]struct {
		layers
		ticks int
	}{
		"many sources":         {layers{depth: 7, width: 28, recipes: 3}, 400},
		"absent sources":       {layers{depth: 6, width: 28, recipes: 2, reversible: true, rivals: true}, 250},
		"thousands of recipes": {layers{depth: 6, width: 60, recipes: 12, reversible: true}, 300},
		"a plan of 1000 steps": {layers{depth: 10, width: 4, recipes: 2, reversible: true}, 1500},
		"200 layers":           {layers{depth: 200, width: 2, recipes: 1, reversible: true, lavish: true}, 600},
	} {
		t.Run(name, func(t *testing.T) { start(t, c.world()).finish(c.ticks) })
	}
}

func TestItPicksAnEasyOneOfManyRecipesOrFoods(t *testing.T) {
	for _, did := range []world.Do{world.DoMake, world.DoUse} {
		w := layers{depth: 7, width: 28, recipes: 2, reversible: true}.world()
		book := &w.Laws.Rulebook
		book.Milestones = []world.Milestone{{ID: "any", Did: did}}
		for i := range 28 {
			book.Items[layered(5, i)], book.Items[layered(6, i)] = world.Item{Restores: world.Bag{world.HP: 1}}, world.Item{Restores: world.Bag{world.HP: 1}}
		}
		book.Items["tea"], book.Recipes["tea"] = world.Item{Restores: world.Bag{world.HP: 1}}, world.Recipe{Needs: world.Bag{layered(0, 0): 1}, Gives: world.Bag{"tea": 1}}
		start(t, w).finish(5)
	}
}

func TestItTakesApartWhatIsTheOnlySource(t *testing.T) {
	w := layers{depth: 4, width: 6, recipes: 2, reversible: true}.world()
	w.Areas[0].Map = "@.."
	book := w.Laws.Rulebook
	part := book.Recipes["break_"+layered(3, 0)].Gives.Names()[0]
	w.Laws.Rulebook.Milestones = []world.Milestone{have(book.Recipes["break_"+part].Gives.Names()[0], 1)}
	m := start(t, w)
	m.body().Bag[layered(3, 0)] = 1
	m.finish(4)
}

func TestItDoesNotTakeApartTheToolThatItNeeds(t *testing.T) {
	laws := smithy()
	laws.Rulebook.Recipes["unpick"] = world.Recipe{Needs: world.Bag{"pick": 1}, Gives: world.Bag{"wood": 2, "stone": 2}}
	laws.Rulebook.Milestones = []world.Milestone{have("sword", 1)}
	m := start(t, oneMap(laws, `
		T.....B
		R..@..V`))
	m.finish(40)
	if slices.ContainsFunc(m.acts, func(act world.Act) bool { return act.Recipe == "unpick" }) {
		t.Error("it took the pick apart")
	}
}

func TestItGoesRoundACycleOnlyIfThatGivesMoreThanItTakes(t *testing.T) {
	farm := func(seeds int, bag world.Bag) *match {
		laws := woodland(have("wheat", 9))
		laws.Rulebook.Recipes["sow"] = world.Recipe{Needs: world.Bag{"seed": 2, "wood": 1}, Gives: world.Bag{"wheat": 1}}
		laws.Rulebook.Recipes["thresh"] = world.Recipe{Needs: world.Bag{"wheat": 1}, Gives: world.Bag{"seed": seeds}}
		m := start(t, oneMap(laws, "@.T"))
		m.body().Bag = bag
		return m
	}
	farm(3, world.Bag{"seed": 2}).finish(100)
	farm(3, world.Bag{"wheat": 1}).finish(100)
	even := farm(2, world.Bag{"wheat": 1})
	even.run(100)
	if slices.ContainsFunc(even.acts, func(act world.Act) bool { return act.Recipe == "thresh" }) {
		t.Error("it threshed for nothing")
	}
}

// BenchmarkLargeRulebook times each tick of a hero who makes an item of the top layer, and then goes on with its pastimes.
func BenchmarkLargeRulebook(b *testing.B) {
	const ticksEach = 600
	for name, book := range map[string]layers{
		"500 recipes":  {depth: 7, width: 28, recipes: 3},
		"500 rivalled": {depth: 7, width: 28, recipes: 2, reversible: true, rivals: true},
		"4000 recipes": {depth: 6, width: 60, recipes: 12, reversible: true},
	} {
		b.Run(name, func(b *testing.B) {
			var (
				m    *match
				took []time.Duration
			)
			for b.Loop() {
				if len(took)%ticksEach == 0 {
					book.seed++
					m = start(b, book.world())
				}
				frame := m.game.Frame(m.name)
				began := time.Now()
				act, err := m.driver.Act(b.Context(), frame)
				took = append(took, time.Since(began))
				if err != nil {
					b.Fatal(err)
				}
				m.game.Tick(map[string]world.Act{m.name: act})
			}
			slices.Sort(took)
			ms := func(share float64) float64 { return took[int(share*float64(len(took)-1))].Seconds() * 1000 }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(ms(0.5), "median-ms")
			b.ReportMetric(ms(0.99), "p99-ms")
			b.ReportMetric(ms(1), "worst-ms")
		})
	}
}
