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
	// each is the items from one go.
	each int
	// guess is about what the first costs, and least is a cost that it is not expected to beat.
	guess, least Cost
	// undoes is true of a recipe that takes apart what the item goes into.
	undoes  bool
	holders []nav.Thing
	offer   *world.Offer
}

// rank puts trades last, so that it is known by then whether they are the only way.
func (s *source) rank() Cost {
	if s.do == Trade {
		return forlornSearch.Add(s.guess)
	}
	return s.guess
}

// sources lists the ways to an item, most promising first.
func (c *catalog) sources(e *entry) []source {
	if e.sourced {
		return e.sources
	}
	list := c.holdersOf(e, e.sources[:0])
	if e.good >= 0 {
		ways := c.graph.goods[e.good].ways
		list = slices.Insert(list, 0, make([]source, len(ways))...)
		for i, way := range ways {
			list[i] = c.ruleSource(way, len(list) > 1)
		}
	}
	slices.SortStableFunc(list, func(a, b source) int { return a.rank().Compare(b.rank()) })
	e.sources, e.sourced = list, true
	return list
}

// ruleSource is the source that a tile or a recipe is. It is priced only if it has rivals.
func (c *catalog) ruleSource(way use, rivalled bool) source {
	r := &c.graph.rules[way.rule]
	out := r.outputs[way.slot]
	src := source{do: Make, name: r.name, each: out.n}
	if rivalled {
		src.guess, src.undoes = c.prices().by(r, out).first, c.prices().undoes(r, out.good)
		src.least = src.guess
	}
	if r.do == world.DoGather {
		src.do, src.least = Gather, c.reach(r.name)
	}
	return src
}

// holdersOf appends to list the creatures, corpses and traders that have an item.
func (c *catalog) holdersOf(e *entry, list []source) []source {
	add := func(src source) {
		if src.each > 0 {
			src.guess = src.least
			list = append(list, src)
		}
	}
	if e.good >= 0 {
		for _, d := range c.graph.goods[e.good].drops {
			add(source{do: Hunt, name: d.kind, each: d.n, least: c.huntPrice(d).first})
		}
	}
	item := e.name
	loot, traders := c.holders()
	if holders := slices.DeleteFunc(slices.Clone(loot), func(t nav.Thing) bool { return t.Items[item] <= 0 }); len(holders) > 0 {
		add(source{do: Loot, each: 1, least: Ticks(holders[0].Cost), holders: holders})
	}
	for i, t := range traders {
		for j, offer := range t.Offers {
			add(source{do: Trade, each: offer.Get[item] - max(offer.Pay[item], 0), least: Ticks(t.Cost + hagglingTicks), holders: traders[i : i+1], offer: &t.Offers[j]})
		}
	}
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
	rate := b.rate
	b.rate /= float64(src.each)
	defer func() { b.rate = rate }()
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
		if node != nil && src.undoes {
			node.Cost.Doubt += Doubtful
		}
	default:
		node = b.Trade(src.holders[0], *src.offer, times)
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
