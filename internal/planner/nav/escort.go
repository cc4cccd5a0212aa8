package nav

import (
	"math"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// escortGap is the farthest from somebody that the hero keeps.
	escortGap = 2
	// The hero stays beside somebody for the first pauseTicks of a halt. In case it is in their way, it changes sides at once and every sideTicks.
	pauseTicks, sideTicks = 28, 7
	// trailLength is how far the way that somebody was heading is followed.
	trailLength = 12
)

// Escort keeps the hero near somebody, and works out where they went.
type Escort struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	walker    *Walker
	fixtures  *FixtureIndex
}

// Apart is the steps between two cells on open ground.
func (e *Escort) Apart(a, b world.Pos) int {
	if book := e.mem.Book; book.Diagonal {
		return book.Wrap.Delta(a, b).Span()
	}
	return e.mem.Book.Wrap.Dist(a, b)
}

// Chase is Approach for somebody in sight who may be walking away as fast as the hero follows.
func (e *Escort) Chase(t *Trip, at world.Pos) (world.Act, error) {
	t.stalled = 0
	return e.walker.Approach(t, at)
}

// Shadow keeps the hero a short gap from somebody in sight. Heading is their latest step, if they are walking.
// It allows for their taking another, since both move in the same tick, and so closes right up behind one who walks away.
func (e *Escort) Shadow(t *Trip, at world.Pos, heading world.Dir) world.Act {
	you := e.mem.You.At
	gap, gapNext := e.Apart(you, at), e.Apart(you, e.mem.Book.Wrap.Neighbour(at, heading))
	switch {
	case gap > escortGap, gap == escortGap && gapNext > gap:
		if act, err := e.Chase(t, at); err == nil {
			return act
		}
		*t = Trip{}
	case gap < escortGap && gapNext <= gap, gapNext < gap && e.inLine(you, at, heading):
		return e.stepAside(at, heading)
	}
	return wait
}

// Attend is Shadow for somebody who was found to have halted some ticks ago. The hero is no faster than they are, so only from beside them
// can it be within the gap once they walk on. It gives them room if the halt is a long one, or the way is narrow.
func (e *Escort) Attend(t *Trip, at world.Pos, still int) world.Act {
	m, grid := e.mem, e.terrain.known()
	roomy := func(cell world.Pos) bool { return m.TileAt(cell).Fixture == "" && !m.Book.Wrap.Chokes(cell, grid.open) }
	switch gap := e.Apart(m.You.At, at); {
	case still >= pauseTicks:
	case gap == 1 && still%sideTicks != 0 && roomy(m.You.At):
		return wait
	case gap == 1:
		t.vacated = new(m.You.At)
	case gap == escortGap:
		for _, d := range world.Dirs {
			to := m.Book.Wrap.Neighbour(m.You.At, d)
			if e.Apart(to, at) == 1 && (t.vacated == nil || *t.vacated != to) && grid.free(to) && roomy(to) {
				return world.Act{Do: world.DoMove, Dir: d}
			}
		}
	}
	return e.Shadow(t, at, "")
}

// inLine reports whether a cell lies straight ahead of somebody.
func (e *Escort) inLine(cell, at world.Pos, heading world.Dir) bool {
	along, across := project(e.mem.Book.Wrap.Delta(at, cell), heading.Reach())
	return along > 0 && across == 0
}

// stepAside moves out of somebody's way: off their line if there is room, and otherwise back before them.
func (e *Escort) stepAside(at world.Pos, heading world.Dir) world.Act {
	m, grid := e.mem, e.terrain.known()
	best, least := wait, math.MaxInt
	for _, d := range world.Dirs {
		to := m.Book.Wrap.Neighbour(m.You.At, d)
		if !grid.free(to) || m.TileAt(to).Fixture != "" || e.Apart(to, at) < e.Apart(m.You.At, at) {
			continue
		}
		cost := 2 * max(escortGap-e.Apart(to, at), 0)
		if e.inLine(to, at, heading) {
			cost += 4
		}
		if m.Book.Wrap.Chokes(to, grid.open) {
			cost += 2
		}
		if offset := m.Book.Wrap.Delta(at, to); offset.X == 0 || offset.Y == 0 {
			cost++ // A corner is off every straight way, and next to two of their sides.
		}
		if cost < least {
			best, least = world.Act{Do: world.DoMove, Dir: d}, cost
		}
	}
	return best
}

// Trail is where somebody would be who had walked on from a cell, as far as the ground is known to let them.
func (e *Escort) Trail(at world.Pos, heading world.Dir) world.Pos {
	m := e.mem
	for range trailLength {
		next := m.Book.Wrap.Neighbour(at, heading)
		if m.Cells.At(next) != world.Unknown && !m.TileAt(next).Walk {
			break
		}
		at = next
	}
	return at
}

// TillToward returns the till to pass, if no ground leads to a cell of this map. A till is the only way between a shop and its porch.
func (e *Escort) TillToward(at world.Pos) (Passage, bool) {
	if !e.mem.Book.Traits.Tills || e.Apart(e.mem.You.At, at) <= 1 || e.distances.Connected(at) {
		return Passage{}, false
	}
	for _, f := range e.fixtures.Fixtures() {
		if f.Fixture == world.Till {
			return e.fixtures.Using(f), true
		}
	}
	return Passage{}, false
}

// ExitTaken guesses which exit somebody took who vanished from a cell. They stood on it, or stepped onto it.
func (e *Escort) ExitTaken(at world.Pos, heading world.Dir) (Passage, bool) {
	m := e.mem
	if !m.Book.Traits.Exits {
		return Passage{}, false
	}
	cells := []world.Pos{at, m.Book.Wrap.Neighbour(at, heading)}
	for _, step := range world.Ring {
		cells = append(cells, m.Book.Wrap.Norm(at.Add(step)))
	}
	for _, cell := range cells {
		site := Site{At: cell, Steps: m.Dist(cell), Cost: m.Dist(cell)}
		for _, l := range m.Links {
			if l.From == (world.Place{Area: m.You.Area, At: cell}) && m.Bounds().Trespass(l.To) == nil {
				return hop{first: &l, site: site}.passage("exit"), true
			}
		}
		if kind := m.TileAt(cell); kind.Walk && kind.Fixture.Leads() && !leaves(m, kind.Fixture) {
			return e.fixtures.Using(Fixture{Site: site, Kind: kind}), true
		}
	}
	return Passage{}, false
}
