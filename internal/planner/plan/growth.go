package plan

import "slices"

// leastGrowth is the factor by which a cycle must multiply an item to be worth going round. It is over one, for rounding.
const leastGrowth = 1.01

// ancestor is an item that is being planned above the present one.
type ancestor struct {
	*entry
	// rate is the Builder's as it was there.
	rate float64
}

// closeCycle plans an item that turns out to be needed for itself. That works only if the cycle gives more than it takes,
// as when seed gives wheat and wheat gives more seed, and the bag holds something to start it with. It is otherwise nil.
func (b *Builder) closeCycle(cycle []ancestor, n int) *Node {
	stocked := slices.ContainsFunc(cycle, func(a ancestor) bool { return b.mem.Spare(a.name) > 0 })
	if !stocked || b.rate*leastGrowth > cycle[0].rate {
		return nil
	}
	return &Node{Do: Later, What: cycle[0].name, Count: n, Cost: Cost{Doubtful, n * len(cycle)}, grows: cycle[0].entry}
}

// invest returns the plan for an ingredient. If that waits on a cycle that grows, and the bag holds enough for one batch,
// the cycle starts here. The plan is made again after each batch.
func (b *Builder) invest(batch amount, need *Node) *Node {
	if need == nil || need.grows == nil || b.mem.Spare(batch.name) < batch.n || b.ancestor(need.grows) < 0 {
		return need
	}
	return &Node{Do: Have, What: batch.name, Count: batch.n, Cost: need.Cost}
}

// ancestor is the index of an item in within, or -1.
func (b *Builder) ancestor(item *entry) int {
	return slices.IndexFunc(b.within, func(a ancestor) bool { return a.entry == item })
}
