package plan_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func TestAnItemIsPlannedFromTheBagAndItsCheapestSource(t *testing.T) {
	for name, c := range map[string]struct {
		picture string
		bag     world.Bag
		item    string
		n       int
		want    string
	}{
		"a tool is made first": {works, nil, "glass", 1, "make 1 melt (gather 1 salt (make 1 bind (gather 2 reed)), gather 2 sand)"},
		"a tool is made once": {
			works, nil, "lens", 1, "make 1 grind (make 1 bind (gather 2 reed), make 2 melt (gather 2 salt (planned rake), gather 4 sand))",
		},
		"a tool is not used up": {works, world.Bag{"rake": 1}, "salt", 3, "gather 3 salt (have 1 rake)"},
		"the bag is used once": {
			works, world.Bag{"reed": 2, "sand": 2}, "spear", 1,
			"make 1 tip (make 1 melt (gather 1 salt (make 1 bind (have 2 reed)), have 2 sand), gather 1 reed)",
		},
		"a missing station is built": {
			"@.s", world.Bag{"salt": 1, "sand": 4}, "glass", 1,
			"make 1 melt (make 1 pile_up (have 3 sand), have 1 salt, all sand (have 1 sand, gather 1 sand))",
		},
		"a corpse is looted once":           {"@.x", nil, "amber", 2, "all amber (loot 1 amber, find 1 amber)"},
		"a creature is hunted for its drop": {"@.l", nil, "slime", 2, "loot 2 slime (hunt 1 leech)"},
		"an unseen tile is searched for":    {"@..", nil, "sand", 2, "gather 2 sand (find shoal)"},
		"an unseen creature is too":         {"@..", nil, "slime", 1, "loot 1 slime (hunt 1 leech (find leech))"},
	} {
		expect(t, name, outline(draw(t, marsh(), c.picture, c.bag).need(c.item, c.n)), c.want)
	}
}

func TestAPlanCostsItsWalksAndItsWork(t *testing.T) {
	const reeds, bind, salt, sand, melt = 1 + 2*1, 1, 3 + 2, 2 + 2*3, 4 + 3
	expect(t, "glass", draw(t, marsh(), works, nil).need("glass", 1).Cost, plan.Ticks(reeds+bind+salt+sand+melt))
}

func TestAFarQuickSourceWinsOnlyForALargeCount(t *testing.T) {
	laws := marsh()
	laws.Rulebook.Tiles["dune"] = world.Tile{Glyph: "d", Gives: "sand", Ticks: 1}
	s := draw(t, laws, "s@.......d", nil)
	expect(t, "9 ticks against 7+3", s.need("sand", 3).Via, "shoal")
	expect(t, "12 ticks against 7+4", s.need("sand", 4).Via, "dune")
	s.Env.Cooldowns.Acts.Start("gather:dune", s.Mem.Now, 9)
	s.Wait(1)
	expect(t, "with the dune on cooldown", s.need("sand", 4).Via, "shoal")
}

func TestASearchCostsByWhatThereIsToGoOn(t *testing.T) {
	open := "@" + strings.Repeat(".", 30)
	expect(t, "all seen", draw(t, marsh(), "@..", nil).builder(plan.AllAtOnce).Find("shoal").Cost, plan.Cost{Doubt: plan.Forlorn, Ticks: plan.SearchTicks})
	s := draw(t, marsh(), open, nil)
	s.Mem.Rumours = []memory.Rumour{{Subject: "reeds", From: s.Mem.You.Place(), Way: world.Pos{X: 1}}}
	b := s.builder(plan.AllAtOnce)
	expect(t, "ground left", b.Find("shoal").Cost, plan.Ticks(plan.SearchTicks))
	expect(t, "the same search again", b.Find("shoal").Cost, plan.Ticks(0))
	expect(t, "a rumour", b.Find("reeds").Cost, plan.Ticks(plan.SearchTicks/2))
}

func TestRecipesThatFeedEachOtherEnd(t *testing.T) {
	laws := marsh()
	laws.Rulebook.Recipes = map[string]world.Recipe{
		"freeze": {Needs: world.Bag{"water": 1}, Gives: world.Bag{"ice": 1}},
		"thaw":   {Needs: world.Bag{"ice": 1}, Gives: world.Bag{"water": 1}},
		"sow":    {Needs: world.Bag{"seed": 1}, Gives: world.Bag{"seed": 3}},
	}
	expect(t, "a cycle", outline(draw(t, laws, "@", nil).need("ice", 1)), "make 1 freeze (find 1 water)")
	expect(t, "no seed", outline(draw(t, laws, "@", nil).need("seed", 5)), "find 5 seed")
	expect(t, "one seed", outline(draw(t, laws, "@", world.Bag{"seed": 1}).need("seed", 5)), "all seed (have 1 seed, make 2 sow)")
}

func TestWhatARecipeLeavesOverIsUsed(t *testing.T) {
	laws := marsh()
	laws.Rulebook.Recipes["split"] = world.Recipe{Needs: world.Bag{"reed": 1}, Gives: world.Bag{"straw": 4}}
	b := draw(t, laws, works, nil).builder(plan.AllAtOnce)
	expect(t, "three", outline(b.Need("straw", 3)), "make 1 split (gather 1 reed)")
	expect(t, "two more", outline(b.Need("straw", 2)), "all straw (planned 1 straw, make 1 split (gather 1 reed))")
}

func TestInBatchesARecipeIsPlannedOnceAndWhatIsMadeComesFirst(t *testing.T) {
	laws := marsh()
	laws.Rulebook.Recipes["comb"] = world.Recipe{Needs: world.Bag{"cress": 1, "rake": 1}, Gives: world.Bag{"mat": 1}}
	s := draw(t, laws, "r@c", nil)
	expect(t, "all at once", outline(s.need("mat", 3)), "make 3 comb (gather 3 cress, make 3 bind (gather 6 reed))")
	expect(t, "in batches", outline(s.builder(plan.InBatches).Need("mat", 3)), "make 1 comb (make 1 bind (gather 2 reed), gather 1 cress)")
}

func TestPlanningChangesNeitherMemoryNorBag(t *testing.T) {
	s := draw(t, marsh(), works+" xl.", world.Bag{"reed": 1, "sand": 3})
	m := s.Mem
	m.Refusal("make:grind", world.Bag{"rake": 1})
	state := func() string {
		encoded, err := json.Marshal([]any{m.State, m.You, m.Shortages, m.Book.Rulebook})
		return fmt.Sprint(string(encoded), err)
	}
	before, first := state(), outline(s.need("lens", 2))
	for _, item := range m.Book.ItemNames {
		s.need(item, 3)
	}
	expect(t, "memory", state(), before)
	expect(t, "the same plan again", outline(s.need("lens", 2)), first)
}
