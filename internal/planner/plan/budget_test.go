package plan_test

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// tangle has some recipes for each item, from three of the layer below, and one that undoes each. The lowest layer is reeds.
func tangle(layers, width, recipes int) (laws realm.Laws, top string) {
	laws, dice := marsh(), realm.Dice(1)
	item := func(layer, i int) string {
		if layer == 0 {
			return "reed"
		}
		return fmt.Sprint("item_", layer, "_", i)
	}
	for layer := 1; layer <= layers; layer++ {
		for i := range width * recipes {
			parts, product := world.Bag{}, world.Bag{item(layer, i%width): 1}
			for range 3 {
				parts[item(layer-1, dice.Roll(width))]++
			}
			laws.Rulebook.Recipes[fmt.Sprint("do_", layer, "_", i)] = world.Recipe{Needs: parts, Gives: product}
			laws.Rulebook.Recipes[fmt.Sprint("undo_", layer, "_", i)] = world.Recipe{Needs: product, Gives: parts}
		}
	}
	return laws, item(layers, 0)
}

func TestTheWorkOfAPlanDoesNotGrowWithTheRulebook(t *testing.T) {
	const mostSteps = 250
	for _, size := range [][3]int{{4, 10, 2}, {8, 30, 2}, {12, 80, 4}} {
		laws, top := tangle(size[0], size[1], size[2])
		b := draw(t, laws, "@r", nil).builder(plan.AllAtOnce)
		root := b.Need(top, 1)
		if next := root.Next(false); b.Spent() > mostSteps || root.Cost.Doubt > 0 || next == nil || next.Do != plan.Gather {
			t.Errorf("with %d recipes, %d steps gave a plan that costs %v and begins with %s", len(laws.Rulebook.Recipes), b.Spent(), root.Cost, outline(next))
		}
	}
}

func TestARulebookWithNoWayInIsGivenUpOnInBoundedWork(t *testing.T) {
	laws, top := tangle(8, 30, 2)
	delete(laws.Rulebook.Tiles, "reeds")
	b := draw(t, laws, "@", nil).builder(plan.AllAtOnce)
	root := b.Need(top, 1)
	if recipes := len(laws.Rulebook.Recipes); b.Spent() > recipes || root.Cost.Doubt < plan.Forlorn {
		t.Errorf("with %d recipes, %d steps gave a plan that costs %v", recipes, b.Spent(), root.Cost)
	}
}
