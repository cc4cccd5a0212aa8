package plan

import (
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

const (
	// reluctance is the ticks that each fight adds to the cost of something that may be had in peace.
	reluctance = 40
	// longestHunt caps the estimate for many kills.
	longestHunt = 100_000
	// fewCorpses is the most that one plan empties of an item.
	fewCorpses = 3
	// barterDepth is how deep in a plan a trade is still weighed against honest work.
	barterDepth = 2
)

// source is one way to an item: a tile, a recipe, a creature, a trader, or the corpses that hold it.
type source struct {
	do   Work
	name string
	// each is the items from one go, and least a cost that it cannot beat.
	each    int
	least   Cost
	holders []nav.Thing
	offer   world.Offer
}

// rank puts trades last, so that it is known by then whether they are the only way.
func (s source) rank() Cost {
	if s.do == Trade {
		return forlornSearch.Add(s.least)
	}
	return s.least
}

// sources lists the ways to an item, most promising first.
func (c *catalog) sources(e *entry) []source {
	if e.sourced {
		return e.sources
	}
	book, item := c.mem.Book, e.name
	var list []source
	for _, tile := range book.Yields[item] {
		src := source{do: Gather, name: tile, each: 1}
		if site, known := c.locator.Nearest(tile); known {
			src.least = Ticks(site.Cost)
		} else {
			src.least = c.searchCost(c.subject(tile))
		}
		list = append(list, src)
	}
	for _, name := range book.Makes[item] {
		r := c.recipes.Get(name)
		list = append(list, source{do: Make, name: name, each: r.Gives[item] - r.Needs[item]})
	}
	for _, kind := range book.Drops[item] {
		least := c.searchCost(c.subject(kind))
		if prey := c.ofKind(kind); len(prey) > 0 {
			least = Ticks(prey[0].Steps)
		}
		list = append(list, source{do: Hunt, name: kind, each: book.Creatures[kind].Drops[item], least: least.Add(Ticks(reluctance))})
	}
	loot, traders := c.holders()
	if holders := slices.DeleteFunc(slices.Clone(loot), func(t nav.Thing) bool { return t.Items[item] <= 0 }); len(holders) > 0 {
		list = append(list, source{do: Loot, each: 1, least: Ticks(holders[0].Cost), holders: holders})
	}
	for i, t := range traders {
		for _, offer := range t.Offers {
			if offer.Get[item] > 0 {
				list = append(list, source{do: Trade, each: offer.Get[item] - offer.Pay[item], least: Ticks(t.Cost + hagglingTicks), holders: traders[i : i+1], offer: offer})
			}
		}
	}
	list = slices.DeleteFunc(list, func(src source) bool { return src.each <= 0 })
	slices.SortStableFunc(list, func(a, b source) int { return a.rank().Compare(b.rank()) })
	e.sources, e.sourced = list, true
	return list
}

// obtain plans n more of an item, from its cheapest source. Where nothing known gives it, it is searched for.
func (b *Builder) obtain(item *entry, n int) *Node {
	sources, found := b.catalog.sources(item), false
	least := func(i int) Cost {
		if sources[i].do == Trade && found && (b.paying || b.mode == ForDemand || len(b.within)+len(b.lasting) > barterDepth) {
			return Cost{Doubt: hopeless}
		}
		return sources[i].least.Add(Ticks(n / sources[i].each))
	}
	node := b.best(len(sources), least, func(i int) *Node {
		node := b.draw(&sources[i], item, n)
		found = found || node != nil && node.Cost.Doubt == 0
		return node
	})
	if node == nil {
		return &Node{Do: Find, What: item.name, Count: n, Cost: forlornSearch}
	}
	return node
}

// draw plans n of an item from one source.
func (b *Builder) draw(src *source, item *entry, n int) (node *Node) {
	times := (n + src.each - 1) / src.each
	switch src.do {
	case Gather:
		return b.Gather(Gather, src.name, n)
	case Loot:
		return b.loot(src.holders, item, n)
	case Hunt:
		// One kill is planned, and stands for the others.
		kill := b.Hunt(src.name)
		if kill == nil || b.mem.Standing.Forbids(world.Loot, world.KindCorpse) {
			return nil
		}
		return (&Node{Do: Loot, What: item.name, Count: n, Cost: Ticks(min(reluctance*times+kill.Cost.Ticks*(times-1), longestHunt))}).After(kill)
	case Make:
		node = b.make(src.name, times, item)
	default:
		node = b.Trade(src.holders[0], src.offer, times)
	}
	b.leave([]amount{{item, n}}, -1) // Only the surplus is spare.
	return node
}

// loot plans emptying the nearest corpse that is left, and getting the rest elsewhere.
func (b *Builder) loot(holders []nav.Thing, item *entry, n int) *Node {
	h := b.holding(item)
	if int(h.looted) >= min(len(holders), fewCorpses) {
		return nil
	}
	t := holders[h.looted]
	h.looted++
	node := (&Node{Do: Loot, What: item.name, Count: min(n, t.Items[item.name]), Via: t.ID, Cost: Ticks(1)}).At(t.Site)
	if n == node.Count {
		return node
	}
	return (&Node{Do: All, What: item.name}).After(node, b.obtain(item, n-node.Count))
}
