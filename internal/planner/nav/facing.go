package nav

import (
	"math"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// runUpFlood is the cells searched for a way to come at a cell head on.
const runUpFlood = 150

// Aim returns an act itself, or the move that must come first in a game where the hero works only on what it faces.
func (t *Terrain) Aim(act world.Act) world.Act {
	m := t.mem
	if !m.Book.Facing {
		return act
	}
	at := m.Book.Wrap.Neighbour(m.You.At, act.Dir)
	switch foe := m.Sighting(act.Thing); {
	case act.Do == world.DoAttack && foe != nil:
		at = foe.At
	case act.Do != world.DoGather && act.Do != world.DoMake:
		return act
	}
	switch {
	case m.Dist(at) != 1 || m.Abilities().Faces(at):
		return act
	case m.TileAt(at).Deadly:
		return wait
	case !m.TileAt(at).Walk || t.Occupied(at):
		return t.moveTo(at)
	}
	if step, ok := t.runUp(at, world.Recipe{}); ok {
		return t.Aim(step)
	}
	return t.moveTo(at)
}

// runUp returns the next act of coming to face an open cell. A move toward it would enter it, so the hero must step onto
// the cell before it from the one behind that. It digs for room only if there is none, and ends where a recipe has its stations.
func (t *Terrain) runUp(at world.Pos, r world.Recipe) (world.Act, bool) {
	m, wrap := t.mem, t.mem.Book.Wrap
	for _, ground := range [...]func() *costGrid{t.known, t.workable} {
		grid := ground()
		for _, thing := range m.Things {
			grid.without = append(grid.without, thing.At)
		}
		grid.spread(&t.finder, runUpFlood)
		var next world.Pos
		least := math.MaxInt
		for _, d := range world.Dirs {
			stand := wrap.Neighbour(at, d)
			behind := wrap.Neighbour(stand, d)
			steps, reached := t.finder.Steps(behind)
			cost := grid.costs[m.Cells.At(stand)]
			if !reached || cost == pathing.Blocked || !grid.open(stand) || steps+int(cost) >= least || !m.Abilities().HasStations(stand, r) {
				continue
			}
			next, least = stand, steps+int(cost)
			if steps > 0 {
				next = t.finder.Path(behind)[0]
			}
		}
		if least < math.MaxInt {
			return t.enter(next), true
		}
	}
	return wait, false
}
