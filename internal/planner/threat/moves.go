package threat

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// How far off each fact of a move is still told. Room and the goal are capped instead.
const (
	threatRange, powerRange, preyRange = 20, 20, 12
	mostRoom, mostGoal                 = 40, 40
)

// Intent is what the hero would do if nothing killed at a touch.
type Intent struct {
	Act world.Act
	// Roving is true of a hero that, when it would wait, would rather take whatever scores.
	Roving bool
	// Escape is the way out of a loop, which comes before all else.
	Escape []world.Pos
	// Sweep names a tile if any cell of it will do, and Route is the path that the goal has planned.
	Sweep string
	Route []world.Pos
}

// Move is a step that the hero could take. With no Dir, it stays and does its work.
type Move struct {
	Dir   world.Dir
	Facts *world.MoveFacts
	// Cost is the steps to the goal that way, with the risk counted in steps too.
	Cost float64
}

// course is where the hero is making for.
type course struct {
	// tile is empty for a mere place.
	tile string
	// targets are cells of the graph, and beyond is how much farther the way goes on from them.
	targets []int
	beyond  int
}

// Moves lists this tick's moves. Work away from any killer is no choice, and then there are none.
func (k *Killers) Moves(intent Intent) (moves []Move) {
	g := k.graph()
	c, moving := courseOf(g, intent)
	if !moving && !g.pressed() {
		return nil
	}
	costs, first, pursuit := forecast(g, c), firstArrivals(g), newPursuit(g)
	for way, d := range world.Dirs {
		if cell := g.next[0][way]; cell != nowhere && !k.ground.Occupied(g.cells[cell]) && !k.ground.Walled(g.cells[cell]) {
			facts := factsOf(g, way, c, first)
			facts.Risk = pursuit.risk(way)
			moves = append(moves, Move{d, facts, costs[way]})
		}
	}
	if !moving && len(moves) > 0 {
		moves = append(moves, Move{Facts: factsOfStaying(moves, first), Cost: costs[staying]})
	}
	return moves
}

func courseOf(g *localGraph, intent Intent) (c course, moving bool) {
	m, waiting := g.mem, intent.Act.Do == world.DoWait
	if intent.Act.Do != world.DoMove && (!waiting || !intent.Roving) {
		return c, false
	}
	path := intent.Escape
	if len(path) == 0 {
		path = intent.Route
		if waiting || intent.Sweep != "" {
			for cell := 1; cell < len(g.cells); cell++ {
				if k := m.TileAt(g.cells[cell]); waiting && k.Walk && k.Score > 0 || !waiting && k.Name == intent.Sweep {
					c.tile, c.targets = k.Name, append(c.targets, cell)
				}
			}
		}
		if waiting || len(c.targets) > 0 {
			return c, len(c.targets) > 0
		}
	}
	if len(path) == 0 {
		path = []world.Pos{m.Book.Wrap.Neighbour(m.You.At, intent.Act.Dir)}
	}
	// The target is the last cell before the path leaves the graph.
	for i, at := range path {
		cell, inside := g.index[packed(at)]
		if !inside {
			break
		}
		c.targets, c.beyond = []int{cell}, len(path)-1-i
	}
	return c, true
}

// firstArrivals is the soonest tick at which a dangerous killer could step onto each cell.
func firstArrivals(g *localGraph) []int {
	type state struct{ cell, heading, steps int }
	hunting, _ := g.habits.speeds()
	first, seen := g.unreached(), make([]uint8, len(g.cells))
	queue := make([]state, 0, 2*len(g.cells))
	for _, k := range g.seen {
		if k.rooted {
			first[k.cell] = 0
		} else if g.dangerous(k) {
			queue = append(queue, state{k.cell, k.heading, 0})
		}
	}
	for i := 0; i < len(queue); i++ {
		s := queue[i]
		ways, n := g.ways(s.cell, s.heading)
		for _, way := range ways[:n] {
			next := g.next[s.cell][way]
			if next == 0 && s.steps == g.lag {
				first[s.cell] = 0 // Stepping toward it would swap cells.
			}
			if seen[next]&(1<<way) == 0 {
				seen[next] |= 1 << way
				first[next] = min(first[next], 1+max(int(float32(s.steps)/hunting)-g.lag, 0)) // Its first step may come at once.
				queue = append(queue, state{next, way, s.steps + 1})
			}
		}
	}
	return first
}

// factsOf looks along one way, never back through the hero's own cell. It looks once over all the ground, and once
// over the cells that the hero would reach before any killer could.
func factsOf(g *localGraph, way int, c course, first []int) *world.MoveFacts {
	entry := g.next[0][way]
	look := func(enters func(cell, steps int) bool) (steps, reached []int) {
		steps = g.unreached()
		steps[0], steps[entry] = 0, 1
		reached = g.spread(steps, append(make([]int, 0, len(g.cells)), entry), enters)
		steps[0] = never
		return steps, reached
	}
	f := &world.MoveFacts{Aim: c.tile, Back: world.Dirs[way] == g.back}
	steps, reached := look(nil)
	f.DeadEnd = len(reached) < mostRoom && !slices.ContainsFunc(reached[1:], func(cell int) bool {
		return slices.Contains(g.next[cell][:], 0) || g.ground.BordersUnknown(g.cells[cell]) || c.tile == "" && slices.Contains(c.targets, cell)
	})
	for _, target := range c.targets {
		if steps[target] < never {
			keepNearest(&f.Goal, min(steps[target]+c.beyond, mostGoal), mostGoal)
		}
	}
	for _, k := range g.killers {
		far, last := g.toKiller(steps, k)
		if k.cell == entry {
			last = way
		}
		if g.catchable(k, far) {
			keepNearest(&f.Prey, far, preyRange)
		}
		coming := k.heading != last && !k.rooted
		if g.dangerous(k) && (keepNearest(&f.Threat, far, threatRange) || far == f.Threat && coming) {
			f.Killer, f.Coming, f.Still = k.kind, coming, k.rooted
		}
	}
	if first[entry] <= 1 {
		return f
	}
	steps, reached = look(func(cell, steps int) bool { return steps < first[cell] })
	f.Room = min(len(reached), mostRoom)
	for _, cell := range reached {
		if effect := g.mem.TileAt(g.cells[cell]).Grants; effect != "" && keepNearest(&f.Power, steps[cell], powerRange) {
			f.Effect = effect
		}
	}
	return f
}

// factsOfStaying sums up the hero's own cell from the ways out of it.
func factsOfStaying(moves []Move, first []int) *world.MoveFacts {
	f := &world.MoveFacts{Stay: true, Goal: 1, Risk: 100}
	for _, move := range moves {
		if way := move.Facts; way.Killer != "" && keepNearest(&f.Threat, way.Threat, threatRange) {
			f.Killer, f.Coming, f.Still = way.Killer, way.Coming, way.Still
		}
		if first[0] > 1 {
			f.Room, f.Risk = max(f.Room, move.Facts.Room), min(f.Risk, move.Facts.Risk)
		}
	}
	return f
}

// keepNearest lowers least, which is zero for none yet, to some steps if those are within a range. It reports whether it did.
func keepNearest(least *int, steps, within int) bool {
	if steps > within || *least != 0 && steps >= *least {
		return false
	}
	*least = steps
	return true
}
