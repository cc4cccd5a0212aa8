package plan

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// rebuildTicks is how much walking a second station must save to be worth building.
const rebuildTicks = 20

// Gather plans working a tile n times. The work is [Gather] or [Drink].
func (b *Builder) Gather(do Work, tile string, n int) *Node {
	c := b.catalog.craft(world.DoGather, tile)
	node := &Node{Do: do, What: c.what, Count: n, Via: tile, Cost: Ticks(n * c.ticks)}
	if !b.spend() || b.catalog.refused(c.key, c.act) || b.tools(node, c.tools) == nil {
		return nil
	}
	b.atStation(node, tile)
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
	if c.station != "" {
		b.atStation(node, c.station)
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
