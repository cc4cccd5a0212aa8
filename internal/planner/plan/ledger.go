package plan

import (
	"cmp"
	"slices"
)

// What one goal may spend, in the needs and ways that it tries.
const (
	// Past compareBudget, the first source that works as well as expected is taken.
	compareBudget = 80
	// Past detailBudget, a node's first unmet need is planned and the others are left for [Later].
	detailBudget = 160
)

// ledger is the imagined bag: what a plan has so far done about each entry of the catalog.
// Every change is logged, so that an alternative which loses can be undone and leaves no trace.
type ledger struct {
	holdings []holding // by the entry's index
	log      []change
	spent    int // of the budgets
}

type holding struct {
	taken   int32 // from the real bag
	spare   int32 // left over from planned work
	looted  int32 // corpses emptied of it, nearest first
	planned bool  // it is a tool or a station that a planned node provides
	sought  bool
	kept    bool // what the owner keeps of it has been set aside
}

// change is a value for one holding.
type change struct {
	index int
	holding
}

// holding is for changing, and is valid until the next call.
func (l *ledger) holding(e *entry) *holding {
	if e.index >= len(l.holdings) {
		const growth = 16
		l.holdings = append(l.holdings, make([]holding, e.index+growth-len(l.holdings))...)
	}
	l.log = append(l.log, change{e.index, l.holdings[e.index]})
	return &l.holdings[e.index]
}

// undo goes back to when the log had some length. It returns what redo needs to come forward again.
func (l *ledger) undo(length int) []change {
	undone := slices.Clone(l.log[length:])
	for i, c := range slices.Backward(undone) {
		undone[i].holding, l.holdings[c.index] = l.holdings[c.index], c.holding
	}
	l.log = l.log[:length]
	return undone
}

func (l *ledger) redo(undone []change) {
	for _, c := range undone {
		l.log = append(l.log, change{c.index, l.holdings[c.index]})
		l.holdings[c.index] = c.holding
	}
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
	var (
		start   = len(l.log)
		applied bool     // the ledger is as best left it
		changes []change // best's, if it is not
	)
	for i := range n {
		if best != nil && !l.worthTrying(least(i), best.Cost) {
			continue
		}
		if applied {
			changes = l.undo(start)
		}
		node := plan(i)
		applied = node != nil && (best == nil || node.Cost.Less(best.Cost))
		if applied {
			best = node
		} else {
			l.undo(start)
		}
	}
	if !applied {
		l.redo(changes)
	}
	return best
}

// worthTrying reports whether an alternative may beat the best so far by enough, given what is left of the budgets.
func (l *ledger) worthTrying(least, best Cost) bool {
	if l.spent > compareBudget {
		return l.spent <= detailBudget && least.Doubt < best.Doubt
	}
	return least.Less(best)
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
	start := len(l.log)
	if node := plan(); node != nil && !most.Less(node.Cost) {
		return node
	}
	l.undo(start)
	return nil
}

// RenewBudget lets a Builder plan one more goal, after those that it has planned.
func (l *ledger) RenewBudget() { l.spent = 0 }

// Spent counts the steps that planning the present goal has taken.
func (l *ledger) Spent() int { return l.spent }
