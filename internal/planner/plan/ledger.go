package plan

import (
	"cmp"
	"slices"
)

// nodeBudget bounds the needs that one plan tries. Past half of it, the
// first source that works is taken; past all of it, the plan fails.
const nodeBudget = 4000

// ledger is the imagined bag: what a plan has so far done about each entry of the catalog.
// Trying an alternative works on a copy, so that one which loses leaves no trace.
type ledger struct {
	holdings []holding // by the entry's index
	spent    int       // of the nodeBudget
}

type holding struct {
	taken   int32 // from the real bag
	spare   int32 // left over from planned work
	looted  int32 // corpses emptied of it, nearest first
	planned bool  // it is a tool or a station that a planned node provides
	sought  bool
	kept    bool // what the owner keeps of it has been set aside
}

// holding is valid until the next call.
func (l *ledger) holding(e *entry) *holding {
	if e.index >= len(l.holdings) {
		const growth = 16
		l.holdings = append(l.holdings, make([]holding, e.index+growth-len(l.holdings))...)
	}
	return &l.holdings[e.index]
}

// leave adds what a planned node gives to what is spare. Times may be negative.
func (l *ledger) leave(items []amount, times int) {
	for _, a := range items {
		h := l.holding(a.entry)
		h.spare = int32(min(max(int(h.spare)+a.n*times, 0), mostNeeded))
	}
}

// best tries n alternatives in order, but for those whose least cost shows that they cannot win.
// It returns the cheapest, or nil, and leaves the ledger as that one left it.
func (l *ledger) best(n int, least func(int) Cost, plan func(int) *Node) (best *Node) {
	before, after := l.holdings, l.holdings
	for i := range n {
		if best != nil && (!least(i).Less(best.Cost) || l.spent > nodeBudget/2) {
			continue
		}
		l.holdings = append(make([]holding, 0, cap(before)), before...)
		if node := plan(i); node != nil && (best == nil || node.Cost.Less(best.Cost)) {
			best, after = node, l.holdings
		}
	}
	l.holdings = after
	return best
}

// Way is one alternative. It cannot cost less than Least ticks, and its Plan is nil if it cannot work.
type Way struct {
	Least int
	Plan  func() *Node
}

// Cheapest plans the best of some ways. It is nil if none can work.
func (l *ledger) Cheapest(ways []Way) *Node {
	slices.SortStableFunc(ways, func(a, b Way) int { return cmp.Compare(a.Least, b.Least) })
	return l.best(len(ways), func(i int) Cost { return Ticks(ways[i].Least) }, func(i int) *Node { return ways[i].Plan() })
}

// Within returns a plan if it costs no more than most, and otherwise nil, leaving no trace of it.
func (l *ledger) Within(most Cost, plan func() *Node) *Node {
	return l.best(1, func(int) Cost { return Cost{} }, func(int) *Node {
		if node := plan(); node != nil && !most.Less(node.Cost) {
			return node
		}
		return nil
	})
}

// RenewBudget lets a Builder plan one more goal, after those that it has planned.
func (l *ledger) RenewBudget() { l.spent = 0 }
