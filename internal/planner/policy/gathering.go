package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// usualHarvest is how many of an item are gathered when nothing needs any, and gatherIdleTop the most that that scores.
	usualHarvest, gatherIdleTop = 3, 20
	// harvestShare is the part of the bag, a half, that one harvest may fill.
	harvestShare = 2
	// gatherNeeded is the score of an item that is in demand.
	gatherNeeded = 30
	// One that takes a tool, or would take a journey to come back for, is scarce, and worth stocking up on while its source is near and quiet.
	scarceTop, scarcePerStep, scarcePerFoe = 125, 2, 20

	// A careful hero stocks up on anything in demand that is close, since it may be far from it when the time comes.
	stockTop, stockPerStep = 138, 3

	makeNeeded = 45
)

// gathering offers each item whose source is known, and each place to drink.
type gathering struct{ grid *nav.Grid }

func (p gathering) Propose(env *skill.Env, menu *Menu) {
	book := env.Mem.Book
	for _, item := range book.ItemNames {
		if !slices.ContainsFunc(book.Yields[item], p.grid.Knows) {
			continue
		}
		needed := env.Inventory.Demand().Lack[item]
		if limit := book.Items[item].Limit; limit > 0 {
			needed = min(needed, max(limit-env.Mem.You.Bag[item], 0))
		}
		if needed == 0 && menu.Len() > crowdedMenu {
			continue
		}
		count := min(needed, env.Inventory.CapacityOr(needed)/harvestShare)
		if book.Items[item].Limit > 0 && env.Mem.You.Capacity == 0 {
			count = needed
		}
		if o, _ := menu.Offer(world.Gather, item, cmp.Or(count, usualHarvest)); o != nil {
			o.Facts.Needed = needed
			o.Score = p.score(env, o)
		}
	}
	for _, k := range book.Kinds {
		if len(k.Restores) > 0 && k.Gives == "" && !slices.Contains(book.Beds, k.Name) && p.grid.Knows(k.Name) {
			menu.Offer(world.Drink, k.Name, 1)
		}
	}
}

func (p gathering) score(env *skill.Env, o *world.Option) float64 {
	if o.Facts.Needed == 0 {
		return min(pastimeScore(env, o, env.Mem.Book.Items[o.Target].Value*float64(o.Count)), gatherIdleTop)
	}
	if env.Mem.Careful() && !env.Mem.Book.Tiles[o.Facts.What].Walk && env.Inventory.Room() >= o.Count && o.Facts.Foes == 0 {
		return max(float64(stockTop-stockPerStep*o.Facts.Steps), gatherNeeded)
	}
	scarce := env.Recipes.ToolsFor(o.Facts.What).Total() > 0 || env.Mem.Book.Traits.Exits
	if scarce && env.Inventory.Room() >= o.Count && p.grid.Peril(env.Mem.You.At) == 0 {
		return max(scarceTop-scarcePerStep*float64(o.Facts.Steps)-scarcePerFoe*float64(o.Facts.Foes), gatherNeeded)
	}
	return gatherNeeded
}

// making offers the recipes that the bag has all the ingredients of. Once the menu is crowded, it offers only those that are needed.
type making struct{}

func (making) Propose(env *skill.Env, menu *Menu) {
	bag := env.Mem.You.Bag
	for _, name := range env.Mem.Book.Makeable(bag) {
		if bag.Lacks(env.Recipes.Get(name).Requires()) != nil {
			continue
		}
		needed := env.Inventory.Demand().Recipes[name]
		if !needed && menu.Len() > crowdedMenu {
			continue
		}
		if o, _ := menu.Offer(world.Make, name, 1); o != nil && needed {
			o.Facts.Needed, o.Score = 1, makeNeeded
		}
	}
}
