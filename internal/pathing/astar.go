package pathing

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/world"
)

// Search describes one route to find.
type Search struct {
	Grid Grid
	Wrap world.Wrap
	From world.Pos
	// Targets are the places to go; the cheapest to reach wins.
	Targets []world.Pos
	// Beside ends the route in reach of a target, which may then be blocked.
	Beside bool
	// Limit is the most cells to expand. It must be set for an endless grid;
	// zero is no limit.
	Limit int
}

// Outcome says how a search ended.
type Outcome int

// The outcomes of a search.
const (
	NoWay  Outcome = iota // every reachable cell was tried
	Found                 // the route is a cheapest one
	Capped                // the limit came first; the route leads to the cell nearest a target
)

// fewTargets is the most targets that the estimate measures one by one. With
// more, the nearest tends to be close, and a search without one is faster.
const fewTargets = 16

// Route finds the cheapest way from s.From to a target. The path leaves out
// s.From, and is stale after the Finder's next search.
func (f *Finder) Route(s Search) (path []world.Pos, outcome Outcome) {
	if len(s.Targets) == 0 {
		return nil, NoWay
	}
	f.reset(s.Grid, s.Wrap)
	f.markGoals(&s)
	start := f.node(s.Wrap.Norm(s.From))
	pg, c := f.at(start)
	pg.spent[c] = 1
	best, bestLeft := start, s.estimate(s.From)
	f.open.reset(bestLeft)
	f.open.push(start, bestLeft)

	for expanded := 0; f.open.size > 0; {
		n := f.open.pop()
		pg, c := f.at(n)
		if pg.marks[c]&markClosed != 0 {
			continue
		}
		if pg.marks[c]&markGoal != 0 {
			return f.trace(start, n), Found
		}
		expanded++
		if expanded == s.Limit+1 && s.Limit > 0 {
			return f.trace(start, best), Capped
		}
		pg.marks[c] |= markClosed
		f.Work++
		spent := pg.spent[c]
		if left := f.open.low - int(spent-1); left < bestLeft {
			best, bestLeft = n, left
		}
		f.relax(&s, n, spent)
	}
	return nil, NoWay
}

// relax queues each neighbour of a cell that is cheapest to reach through it.
func (f *Finder) relax(s *Search, from node, spent int32) {
	for way, m := range f.neighbours(from) {
		pg, c := f.at(m)
		total := spent + int32(pg.costs[c])
		if pg.costs[c] == Blocked || pg.spent[c] != 0 && pg.spent[c] <= total {
			continue
		}
		pg.spent[c] = total
		pg.marks[c] = pg.marks[c]&markGoal | uint8(way)
		f.open.push(m, int(total-1)+s.estimate(f.pos(m)))
	}
	if f.Squeeze {
		f.squeeze(s, from, spent)
	}
}

func (f *Finder) squeeze(s *Search, from node, spent int32) {
	for m, mark := range f.squeezes(from) {
		pg, c := f.at(m)
		if total := spent + int32(pg.costs[c]) + 1; pg.costs[c] != Blocked && (pg.spent[c] == 0 || total < pg.spent[c]) {
			pg.spent[c], pg.marks[c] = total, pg.marks[c]&markGoal|mark
			f.open.push(m, int(total-1)+s.estimate(f.pos(m)))
		}
	}
}

func (f *Finder) markGoals(s *Search) {
	for _, t := range s.Targets {
		n := f.node(s.Wrap.Norm(t))
		pg, c := f.at(n)
		pg.marks[c] |= markGoal
		if !s.Beside {
			continue
		}
		for _, m := range f.neighbours(n) {
			pg, c := f.at(m)
			pg.marks[c] |= markGoal
		}
	}
}

// estimate never exceeds the true cost from p, and changes by at most one a step.
func (s *Search) estimate(p world.Pos) int {
	if len(s.Targets) == 0 || len(s.Targets) > fewTargets {
		return 0
	}
	least := math.MaxInt
	for _, t := range s.Targets {
		if s.Wrap == (world.Wrap{}) {
			least = min(least, t.Sub(p).Len())
		} else {
			least = min(least, s.Wrap.Dist(p, t))
		}
	}
	if s.Beside {
		return max(least-1, 0)
	}
	return least
}

func (f *Finder) trace(start, end node) []world.Pos {
	f.path = f.path[:0]
	for n := end; n != start; {
		f.path = append(f.path, f.pos(n))
		pg, c := f.at(n)
		n = f.neighbours(n)[(pg.marks[c]+2)&markWay]
		if pg.marks[c]&markDiagonal != 0 {
			n = f.neighbours(n)[(pg.marks[c]+3)&markWay]
		}
	}
	slices.Reverse(f.path)
	return f.path
}
