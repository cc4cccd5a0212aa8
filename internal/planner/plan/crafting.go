package plan

import (
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

// rebuildTicks is how much walking a second station must save to be worth building.
const rebuildTicks = 20

// stationTicks is what the items are reckoned to be worth that a further station in a workshop uses up.
const stationTicks = 12

// Gather plans working a tile n times. The work is [Gather] or [Drink].
func (b *Builder) Gather(do Work, tile string, n int) *Node {
	c := b.catalog.craft(world.DoGather, tile)
	node := &Node{Do: do, What: c.what, Count: n, Via: tile, Cost: Ticks(n * c.ticks)}
	if !b.spend() || b.catalog.refused(c.key, c.act) || b.tools(node, c.tools) == nil {
		return nil
	}
	if limit := b.mem.Book.Items[c.what].Limit; do == Gather && limit > 0 && b.mem.You.Bag[c.what] >= limit {
		node.Do = Later // Some must be used up first.
		return node
	}
	b.atSource(node, tile)
	return node
}

// Make plans carrying out a recipe once.
func (b *Builder) Make(recipe string) *Node { return b.make(recipe, 1, nil) }

// Build plans the cheapest recipe that builds a tile.
func (b *Builder) Build(tile string) *Node {
	recipes := b.mem.Book.Builds[tile]
	return b.best(len(recipes), func(int) Cost { return Cost{} }, func(i int) *Node { return b.Make(recipes[i]) })
}

// make plans a recipe some times. If it is made for an item that it also
// needs, as seed gives more seed, one batch's worth must be in the bag.
func (b *Builder) make(recipe string, times int, wanted *entry) *Node {
	c := b.catalog.craft(world.DoMake, recipe)
	if b.mode == InBatches || c.untried {
		times = 1
	}
	node := &Node{Do: Make, What: recipe, Count: times, Via: recipe, Cost: Ticks(times * c.ticks)}
	if !b.spend() || b.catalog.refused(c.key, c.act) || b.tools(node, c.tools) == nil {
		return nil
	}
	if c.shared {
		node = b.atWorkshop(node, b.catalog.recipes.Get(recipe))
	} else if c.station != "" {
		b.atStation(node, c.station)
	}
	if node == nil || b.fenceable(node, c) == nil {
		return nil
	}
	needs := c.needs
	if i := slices.IndexFunc(needs, func(a amount) bool { return a.entry == wanted }); i >= 0 {
		if b.mem.Spare(wanted.name) < needs[i].n {
			return nil
		}
		needs = slices.Delete(slices.Clone(needs), i, i+1)
		defer b.leave(c.needs[i:i+1], -times)
	}
	if b.needAll(node, needs, times) == nil {
		return nil
	}
	b.leave(c.gives, times)
	if c.builds != nil {
		b.holding(c.builds).planned = true
	}
	return node
}

// atStation places a node at a tile: a known one, a new one, or one still to be found.
// A new one is built if that saves a good walk, or a search that is much less likely to work.
func (b *Builder) atStation(node *Node, tile string) {
	site, known := b.catalog.locator.NearestAnywhere(tile)
	if len(b.mem.Book.Builds[tile]) > 0 && (!known || site.Cost > 2*rebuildTicks) {
		start := len(b.log)
		built := b.provide(b.catalog.subject(tile), func() *Node { return b.Build(tile) })
		if built != nil && (known && built.Cost.Less(Ticks(site.Cost-rebuildTicks)) ||
			!known && built.Cost.Less(b.catalog.searchCost(tile).Add(Cost{Doubt: Doubtful}))) {
			node.After(built)
			return
		}
		b.undo(start)
	}
	b.AtTile(node, tile)
}

// atWorkshop returns a node like the one given, at the cheapest place where all of a recipe's stations are or could be.
// Those that are missing are built only when all else is in the bag, and so wherever the hero then is.
func (b *Builder) atWorkshop(node *Node, r world.Recipe) *Node {
	var ways []Way
	for _, w := range b.catalog.locator.Workshops(r) {
		ways = append(ways, Way{Least: w.Cost, Plan: func() *Node {
			there := *node
			there.Needs, there.Plots = slices.Clone(node.Needs), w.Missing
			if b.furnish(&there, r, w) == nil {
				return nil
			}
			return there.At(w.Site)
		}})
	}
	if len(ways) > 0 {
		return b.Cheapest(ways)
	}
	// What cannot be built on the spot must be found, or built where its own stations are.
	for _, station := range r.Stations() {
		if _, known := b.catalog.locator.NearestAnywhere(station); !known {
			b.atStation(node, station)
			return node
		}
	}
	return nil
}

// furnish adds to a node the makings of a workshop's missing stations. If the limits of the bag cannot hold
// those and the recipe's own at once, the first station is a step of its own, and the rest is planned after it.
func (b *Builder) furnish(node *Node, r world.Recipe, w nav.Workshop) *Node {
	all, payer := r.Needs.Clone(), node
	for _, plot := range w.Missing {
		all.AddAll(b.catalog.recipes.Get(plot.Recipe).Needs, 1)
	}
	overflows := func(item string) bool { return all[item] > b.inventory.Holds(item, Unlimited) }
	if len(w.Missing) > 0 && slices.ContainsFunc(all.Names(), overflows) {
		payer = (&Node{Do: Make, What: w.Missing[0].Tile, Via: w.Missing[0].Recipe, Count: 1, Plots: w.Missing[:1]}).At(w.Site)
	}
	for i, plot := range w.Missing {
		c := b.catalog.craft(world.DoMake, plot.Recipe)
		if b.catalog.refused(c.key, c.act) || (payer == node || i == 0) && (b.tools(payer, c.tools) == nil || b.needAll(payer, c.needs, 1) == nil) {
			return nil
		}
		node.Cost.Ticks += c.ticks + stationTicks
	}
	if payer != node {
		node.After(payer)
	}
	return node
}
