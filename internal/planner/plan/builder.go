package plan

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// Builder makes one plan. A method returns nil for what cannot be planned.
type Builder struct {
	ledger
	catalog   *catalog
	mem       *memory.Memory
	foes      *threat.Foes
	cooldowns *cooldown.Set
	inventory *Inventory
	trades    *Trades
	mode      Mode

	// within holds the items being planned above this one, and lasting the tools and stations. They keep cycles out of a plan.
	within  []ancestor
	lasting []*entry
	// rate is how many of the present item go into one of the first.
	rate float64
	// paying is true below a trade, where a further trade is a last resort.
	paying bool
	// busy is true where an earlier need has given the plan something to be going on with.
	busy bool
}

// Mode is what the plan is for.
func (b *Builder) Mode() Mode { return b.mode }

// Need plans holding n of an item, which no other part of the plan may use.
func (b *Builder) Need(item string, n int) *Node { return b.need(b.catalog.item(item), n) }

// Using plans some items under a node that uses them up.
func (b *Builder) Using(node *Node, items world.Bag) *Node {
	return b.needAll(node, b.catalog.amounts(items), 1)
}

// Holding plans some items under a node that must hold them, and leaves them whole.
func (b *Builder) Holding(node *Node, tools world.Bag) *Node {
	return b.tools(node, b.catalog.amounts(tools))
}

// need takes what it can from the bag, then from what earlier nodes have left over, and obtains the rest.
func (b *Builder) need(item *entry, n int) *Node {
	if !b.spend() {
		return nil
	}
	if i := b.ancestor(item); i >= 0 {
		return b.closeCycle(b.within[i:], min(n, mostNeeded))
	}
	parts, h := make([]*Node, 0, 3), b.holding(item)
	if have := min(item.inBag-int(h.taken), n); have > 0 {
		h.taken += int32(have)
		n -= have
		parts = append(parts, &Node{Do: Have, What: item.name, Count: have})
	}
	if spare := min(int(h.spare), n); spare > 0 {
		h.spare -= int32(spare)
		n -= spare
		parts = append(parts, &Node{Do: Planned, What: item.name, Count: spare})
	}
	n = min(n, mostNeeded)
	switch {
	case n <= 0:
	case b.spent > detailBudget && b.busy:
		parts = append(parts, &Node{Do: Later, What: item.name, Count: n, Cost: b.catalog.estimate(item.name, n)})
	default:
		b.within = append(b.within, ancestor{item, b.rate})
		parts = append(parts, b.obtain(item, n))
		b.within = b.within[:len(b.within)-1]
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return (&Node{Do: All, What: item.name}).After(parts...)
}

// spend counts a step of planning, and is false once a goal has had all that it may. Past the budgets that leaves
// enough for one chain of recipes down to something that can be done now, however long the chain is.
func (b *Builder) spend() bool {
	b.spent++
	return b.spent <= 2*detailBudget+b.catalog.graph.size
}

// after adds a need to a node. If that gives the node work to do, its further needs may be left for Later.
func (b *Builder) after(node *Node, plan func() *Node) bool {
	busy := b.busy
	b.busy = busy || node.Unmet() != nil
	need := plan()
	b.busy = busy
	if need != nil {
		node.After(need)
	}
	return need != nil
}

func (b *Builder) needAll(node *Node, items []amount, times int) *Node {
	if b.mode == InBatches {
		// What is itself made needs room to be made in, so it comes while the bag is emptiest.
		made := func(a amount) int { return min(len(b.mem.Book.Makes[a.name]), 1) }
		items = slices.SortedStableFunc(slices.Values(items), func(p, q amount) int { return made(q) - made(p) })
	}
	rate := b.rate
	defer func() { b.rate = rate }()
	for _, a := range items {
		b.rate = rate * float64(a.n)
		if !b.after(node, func() *Node { return b.invest(a, b.useUp(a.entry, a.n*times)) }) {
			return nil
		}
	}
	return node
}

// useUp is need for items that will leave the bag. They must come on top of those that the owner keeps.
func (b *Builder) useUp(item *entry, n int) *Node {
	keep := b.mem.Standing.Keep[item.name]
	if keep == 0 || b.holding(item).kept {
		return b.need(item, n)
	}
	if keep >= b.inventory.CapacityOr(memory.KeepAll) {
		return nil
	}
	b.holding(item).kept = true
	return b.need(item, n+keep)
}

func (b *Builder) tools(node *Node, tools []amount) *Node {
	for _, tool := range tools {
		if tool.inBag >= tool.n {
			node.After(&Node{Do: Have, What: tool.name, Count: tool.n})
			continue
		}
		need := func() *Node { return b.need(tool.entry, tool.n) }
		if !b.after(node, func() *Node { return b.provide(tool.entry, need) }) {
			return nil
		}
	}
	return node
}

// provide plans a tool or a station, once for the whole plan. What it is made of may be what it will be used to get,
// so the items above it are no cycle, and it has first call on what the bag holds of them.
func (b *Builder) provide(e *entry, plan func() *Node) *Node {
	if slices.Contains(b.lasting, e) {
		return nil
	}
	if b.holding(e).planned {
		return &Node{Do: Planned, What: e.name}
	}
	within := b.within
	b.within, b.lasting = nil, append(b.lasting, e)
	for _, item := range within {
		h := b.holding(item.entry)
		h.taken, h.kept = 0, false
	}
	node := plan()
	b.within, b.lasting = within, b.lasting[:len(b.lasting)-1]
	b.holding(e).planned = node != nil
	return node
}

// Provides reports whether the plan so far builds a tile.
func (b *Builder) Provides(tile string) bool { return b.holding(b.catalog.subject(tile)).planned }

// Find plans the search for a tile or a creature. One search serves a whole plan, so a second takes no time.
func (b *Builder) Find(name string) *Node {
	subject := b.catalog.subject(name)
	node := &Node{Do: Find, What: name, Cost: b.catalog.searchCost(name)}
	if b.holding(subject).sought {
		node.Cost.Ticks = 0
	}
	b.holding(subject).sought = true
	return node
}

// AtTile places a node at the nearest such tile, or after a search for one.
func (b *Builder) AtTile(node *Node, tile string) *Node {
	if site, ok := b.catalog.locator.NearestAnywhere(tile); ok {
		return node.At(site)
	}
	return node.After(b.Find(tile))
}
