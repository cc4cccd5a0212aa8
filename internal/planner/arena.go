package planner

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	// arenaCells caps the ground that a step's choice looks at.
	arenaCells = 400
	// nearKiller is how many steps away a killer is a present danger.
	nearKiller = 6
	// wakingTicks is how near its end a fright no longer makes a creature safe to be near.
	wakingTicks = 6
	nowhere     = -1
	never       = math.MaxInt16
)

// arena is the open ground around the hero as a graph. Cell 0 is the hero's. It is stale on the next tick.
type arena struct {
	p     *Planner
	cells []world.Pos
	index map[uint64]int
	// next holds each cell's neighbours in the order of world.Dirs, or nowhere.
	next    [][4]int
	killers []killer
	// fright is the ticks for which the frightened stay so.
	fright int
	// scratch is a forecast's memory, which outlasts the tick.
	scratch chances
}

// killer is a deadly creature in the arena. Its heading indexes world.Dirs, or is nowhere.
type killer struct {
	kind               string
	cell, heading      int
	frightened, rooted bool
}

func (p *Planner) arena() *arena {
	if p.now.arena != nil {
		return p.now.arena
	}
	m := p.mem
	// The bars that an escape leaves behind it stop no killer, and no flight from one.
	p.glance.Flood(p.prowled(), m.Book.Wrap, arenaCells, m.You.At)
	n := p.glance.Reached()
	a := &p.killers.arena
	clear(a.index)
	if a.index == nil {
		a.index = map[uint64]int{}
	}
	*a = arena{p: p, cells: slices.Grow(a.cells[:0], n)[:n], index: a.index, next: slices.Grow(a.next[:0], n)[:n], scratch: a.scratch}
	for i := range n {
		a.cells[i], _ = p.glance.Nth(i)
		a.index[packed(a.cells[i])] = i
	}
	for i, at := range a.cells {
		a.next[i] = a.around(at)
	}
	for _, k := range m.Book.Kinds {
		a.fright = max(a.fright, m.You.Effects[k.Grants])
	}
	for _, t := range m.Things {
		if track, deadly := p.killers.last[t.ID]; deadly && len(a.killers) < maxFoes {
			a.place(t, track)
		}
	}
	p.now.arena = a
	return a
}

// packed is a key that maps find faster than a Pos.
func packed(at world.Pos) uint64 { return uint64(uint32(at.X))<<32 | uint64(uint32(at.Y)) }

func (a *arena) around(at world.Pos) (next [4]int) {
	for way, d := range world.Dirs {
		var open bool
		next[way], open = a.index[packed(a.p.mem.Book.Wrap.Neighbour(at, d))]
		if !open {
			next[way] = nowhere
		}
	}
	return next
}

// place adds a killer. One that stands where the hero cannot, as in a doorway, gets a cell that can only be left.
func (a *arena) place(t world.Thing, seen track) {
	cell, inside := a.index[packed(seen.at)]
	if !inside {
		next := a.around(seen.at)
		if next == [4]int{nowhere, nowhere, nowhere, nowhere} {
			return
		}
		cell, a.cells, a.next = len(a.cells), append(a.cells, seen.at), append(a.next, next)
	}
	if t.Frightened() && a.fright == 0 {
		a.fright = 2 * wakingTicks // The server shows no countdown.
	}
	a.killers = append(a.killers, killer{t.Kind, cell, slices.Index(world.Dirs[:], seen.heading), t.Frightened(), seen.still >= rootedTicks})
}

func (a *arena) dangerous(k killer) bool { return !k.frightened || a.fright <= wakingTicks }

// catchable reports whether a creature some steps away could be run down before its fright ends, at half the hero's speed.
func (a *arena) catchable(k killer, steps int) bool {
	return k.frightened && steps <= preyRange && 2*steps < a.fright
}

func opposite(way int) int { return (way + 2) % len(world.Dirs) }

// ways lists the steps open to a killer, which as a rule turns back only at a dead end.
func (a *arena) ways(cell, heading int) (ways [4]int, n int) {
	if heading != nowhere && a.p.killers.patrolling() {
		for _, way := range [...]int{heading, opposite(heading)} {
			if a.next[cell][way] != nowhere {
				return [4]int{way}, 1
			}
		}
	}
	for way, next := range a.next[cell] {
		if next != nowhere && (heading == nowhere || way != opposite(heading) || a.p.killers.fickle) {
			ways[n], n = way, n+1
		}
	}
	if n == 0 && heading != nowhere && a.next[cell][opposite(heading)] != nowhere {
		ways[0], n = opposite(heading), 1
	}
	return ways, n
}

// spread lowers each distance to one more than a neighbour's, from the cells in
// queue. It enters only the cells that pass a test, and returns all that it reached.
func (a *arena) spread(steps, queue []int, enters func(cell, steps int) bool) []int {
	for i := 0; i < len(queue); i++ {
		far := steps[queue[i]] + 1
		for _, next := range a.next[queue[i]] {
			if next != nowhere && far < steps[next] && (enters == nil || enters(next, far)) {
				steps[next], queue = far, append(queue, next)
			}
		}
	}
	return queue
}

func (a *arena) unreached() []int { return slices.Repeat([]int{never}, len(a.cells)) }

// from returns the steps to each cell from the nearest of some.
func (a *arena) from(cells ...int) []int {
	steps := a.unreached()
	for _, cell := range cells {
		steps[cell] = 0
	}
	a.spread(steps, append(make([]int, 0, len(a.cells)), cells...), nil)
	return steps
}

// toKiller is the distance to k, given those to the cells, and the way of the last step.
func (a *arena) toKiller(steps []int, k killer) (far, way int) {
	far, way = steps[k.cell], nowhere
	for back, beside := range a.next[k.cell] {
		if beside != nowhere && steps[beside] < never && (steps[beside]+1 < far || steps[beside]+1 == far && (way == nowhere || back == k.heading)) {
			far, way = steps[beside]+1, opposite(back)
		}
	}
	return far, way
}

// sumUp adds the killers to a situation.
func (a *arena) sumUp(s *world.Situation) {
	steps := a.from(0)
	s.Within = nearKiller
	for _, k := range a.killers {
		s.Killer = k.kind
		if k.frightened {
			s.Fright = a.fright
		}
		if far, _ := a.toKiller(steps, k); far <= nearKiller && a.dangerous(k) {
			s.Near, s.Foe = s.Near+1, k.kind
		}
	}
}
