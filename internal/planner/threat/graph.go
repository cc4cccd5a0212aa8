package threat

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// graphCells caps the ground that a step's choice looks at.
	graphCells = 400
	// nearKiller is how many steps away a killer is a present danger.
	nearKiller = 6
	// wakingTicks is how near its end a fright no longer makes a creature safe to be near.
	wakingTicks = 6
	// guessedFright stands in where the server shows no countdown.
	guessedFright = 2 * wakingTicks

	nowhere = -1
	never   = math.MaxInt16
)

// localGraph is the open ground around the hero on one tick, with the killers on it. Cell 0 is the hero's.
// A way is an index into world.Dirs.
type localGraph struct {
	mem     *memory.Memory
	ground  Ground
	version int
	habits  habits
	// back is the step that would undo the hero's last.
	back world.Dir

	cells []world.Pos
	index map[uint64]int
	// next holds each cell's neighbour by way, or nowhere.
	next [][4]int
	// shelters marks the cells that frighten the killers.
	shelters []bool
	// seen holds the killers as the latest frame shows them. The hero's next step comes lag ticks later,
	// and killers holds where they are then most likely to be.
	seen, killers []killer
	lag           int
	// fright is the ticks for which the frightened stay so, from that step.
	fright int
	// scratch is a forecast's memory.
	scratch chances
}

// killer is a deadly creature on the graph. Its heading is a way, or nowhere.
type killer struct {
	kind               string
	cell, heading      int
	frightened, rooted bool
}

func (g *localGraph) build(tracks map[string]track) {
	m, flood := g.mem, g.ground.Surroundings(graphCells)
	n := flood.Reached()
	if g.index == nil {
		g.index = map[uint64]int{}
	}
	clear(g.index)
	g.cells, g.next = slices.Grow(g.cells[:0], n)[:n], slices.Grow(g.next[:0], n)[:n]
	for i := range n {
		g.cells[i], _ = flood.Nth(i)
		g.index[packed(g.cells[i])] = i
	}
	for i, at := range g.cells {
		g.next[i] = g.around(at)
	}
	g.seen, g.fright, g.lag = g.seen[:0], 0, min(m.Ahead.Ticks, horizon)
	for _, k := range m.Book.Kinds {
		g.fright = max(g.fright, m.You.Effects[k.Grants])
	}
	for _, t := range m.Things {
		if seen, deadly := tracks[t.ID]; deadly && len(g.seen) < maxFoes {
			g.place(t, seen)
		}
	}
	g.shelters = g.shelters[:0]
	for _, at := range g.cells {
		g.shelters = append(g.shelters, m.TileAt(at).Grants != "")
	}
	g.killers, g.fright = append(g.killers[:0], g.seen...), max(g.fright-g.lag, 0)
	if g.lag > 0 {
		g.bringForward()
	}
}

// bringForward moves each killer toward the hero for the ticks of the lag, but not onto it.
func (g *localGraph) bringForward() {
	toHero := g.stepsFrom(0)
	hunting, fleeing := g.habits.speeds()
	for i := range g.killers {
		k, speed := &g.killers[i], hunting
		if k.frightened {
			speed = fleeing
		}
		for range int(speed * float32(g.lag)) {
			way, moves := g.chasing(k.cell, k.heading, toHero)
			if k.rooted || !moves || g.next[k.cell][way] == 0 {
				break
			}
			k.cell, k.heading = g.next[k.cell][way], way
		}
	}
}

// chasing returns the step by which a killer comes nearest to the hero. It is false if the killer has none.
func (g *localGraph) chasing(cell, heading int, toHero []int) (way int, ok bool) {
	ways, n := g.ways(cell, heading)
	if n == 0 {
		return nowhere, false
	}
	return slices.MinFunc(ways[:n], func(a, b int) int { return toHero[g.next[cell][a]] - toHero[g.next[cell][b]] }), true
}

// packed is a key that maps find faster than a Pos.
func packed(at world.Pos) uint64 { return uint64(uint32(at.X))<<32 | uint64(uint32(at.Y)) }

func opposite(way int) int { return (way + 2) % len(world.Dirs) }

func (g *localGraph) around(at world.Pos) (next [4]int) {
	for way, d := range world.Dirs {
		cell, open := g.index[packed(g.mem.Book.Wrap.Neighbour(at, d))]
		if !open {
			cell = nowhere
		}
		next[way] = cell
	}
	return next
}

// place adds a killer. One that stands where the hero cannot, as in a doorway, gets a cell that can only be left.
func (g *localGraph) place(t world.Thing, seen track) {
	cell, inside := g.index[packed(seen.at)]
	if !inside {
		next := g.around(seen.at)
		if next == [4]int{nowhere, nowhere, nowhere, nowhere} {
			return
		}
		cell = len(g.cells)
		g.cells, g.next = append(g.cells, seen.at), append(g.next, next)
	}
	if t.Frightened() && g.fright == 0 {
		g.fright = guessedFright
	}
	g.seen = append(g.seen, killer{t.Kind, cell, slices.Index(world.Dirs[:], seen.heading), t.Frightened(), seen.still >= rootedTicks})
}

func (g *localGraph) dangerous(k killer) bool { return !k.frightened || g.fright <= wakingTicks }

// catchable reports whether a creature some steps away could be run down before its fright ends.
func (g *localGraph) catchable(k killer, steps int) bool {
	_, fleeing := g.habits.speeds()
	return k.frightened && steps <= preyRange && float32(steps) < (1-fleeing)*float32(g.fright)
}

// ways lists the steps open to a killer, which turns back only at a dead end unless it has been seen to do otherwise.
func (g *localGraph) ways(cell, heading int) (ways [4]int, n int) {
	if heading != nowhere && g.habits.patrolling() {
		for _, way := range [...]int{heading, opposite(heading)} {
			if g.next[cell][way] != nowhere {
				return [4]int{way}, 1
			}
		}
	}
	for way, next := range g.next[cell] {
		if next != nowhere && (heading == nowhere || way != opposite(heading) || g.habits.fickle) {
			ways[n] = way
			n++
		}
	}
	if n == 0 && heading != nowhere && g.next[cell][opposite(heading)] != nowhere {
		return [4]int{opposite(heading)}, 1
	}
	return ways, n
}

// spread is a breadth-first search from the cells in queue, which lowers steps as it goes.
// It enters only the cells that pass a test, which may be nil, and returns all that it reached.
func (g *localGraph) spread(steps, queue []int, enters func(cell, steps int) bool) []int {
	for i := 0; i < len(queue); i++ {
		far := steps[queue[i]] + 1
		for _, next := range g.next[queue[i]] {
			if next != nowhere && far < steps[next] && (enters == nil || enters(next, far)) {
				steps[next] = far
				queue = append(queue, next)
			}
		}
	}
	return queue
}

func (g *localGraph) unreached() []int { return slices.Repeat([]int{never}, len(g.cells)) }

// stepsFrom returns the steps to each cell from the nearest of some.
func (g *localGraph) stepsFrom(cells ...int) []int {
	steps := g.unreached()
	for _, cell := range cells {
		steps[cell] = 0
	}
	g.spread(steps, append(make([]int, 0, len(g.cells)), cells...), nil)
	return steps
}

// toKiller is the distance to k, given those to the cells, and the way of the last step.
// Of two equal routes it takes the one that k is facing.
func (g *localGraph) toKiller(steps []int, k killer) (far, way int) {
	far, way = steps[k.cell], nowhere
	for out, beside := range g.next[k.cell] {
		if beside == nowhere || steps[beside] >= never {
			continue
		}
		if through := steps[beside] + 1; through < far || through == far && (way == nowhere || out == k.heading) {
			far, way = through, opposite(out)
		}
	}
	return far, way
}

// sumUp adds the killers to a situation.
func (g *localGraph) sumUp(s *world.Situation) {
	steps := g.stepsFrom(0)
	s.Within = nearKiller
	for _, k := range g.killers {
		s.Killer = k.kind
		if k.frightened {
			s.Fright = g.fright
		}
		if far, _ := g.toKiller(steps, k); far <= nearKiller && g.dangerous(k) {
			s.Near++
			s.Foe = k.kind
		}
	}
}

// pressed reports whether a dangerous killer is near.
func (g *localGraph) pressed() bool {
	var s world.Situation
	g.sumUp(&s)
	return s.Near > 0
}
