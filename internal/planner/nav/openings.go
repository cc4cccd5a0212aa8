package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Openings notices that the hero can walk where it could not, because the map has changed or the hero has been moved.
// Whatever was concluded from the old map is then out of date.
type Openings struct {
	mem     *memory.Memory
	terrain *Terrain

	// place and walkable are of the previous frame: where the hero stood, and how many tiles it could walk on or dig through.
	place    *world.Place
	walkable int
	deaths   int
	opened   bool
}

// WayOpened reports whether this tick's frame has done so.
func (o *Openings) WayOpened() bool { return o.opened }

// observe takes in a frame. It reports whether the hero is on other ground than it was, or on more.
func (o *Openings) observe() bool {
	m, before, walkable := o.mem, o.place, 0
	for i := range m.Book.Kinds {
		if k := &m.Book.Kinds[i]; k.Walk || m.Abilities().CanDig(k) {
			walkable++
		}
	}
	// In a game with exits the rulebook grows with each new sight, and says nothing new of the old ones.
	taught := walkable > o.walkable && !m.Book.Traits.Exits
	died := m.Deaths > o.deaths
	o.place, o.walkable, o.deaths, o.opened = new(m.You.Place()), walkable, m.Deaths, false
	if before == nil {
		return false
	}
	// After a death or an exit, what the hero thinks of its goals still holds.
	if died || before.Area != m.You.Area {
		o.opened = !died && !m.Book.Traits.Exits
		return true
	}
	o.opened = o.terrain.uncover(m.Opened) || taught || o.joinsUp(before.At)
	return o.opened
}

// joinsUp reports whether the hero has no way back to where it was, or the cells that have opened lead to any that it could
// not walk to without them. So a tree that is felled in a field opens no way, and nor does a pad that leads across a room.
func (o *Openings) joinsUp(was world.Pos) bool {
	m := o.mem
	var doubtful []world.Pos
	if m.Reach(was) > 1 {
		doubtful = append(doubtful, was)
	}
	if len(doubtful)+len(m.Opened) == 0 {
		return false
	}
	grid := o.terrain.known()
	grid.costs[world.Unknown], grid.without = stepCost, m.Opened
	for _, at := range m.Opened {
		for _, d := range world.Dirs {
			if beside := m.Book.Wrap.Neighbour(at, d); grid.open(beside) {
				doubtful = append(doubtful, beside)
			}
		}
	}
	flood := o.terrain.flood(grid, usualFlood, m.You.At)
	return slices.ContainsFunc(doubtful, func(at world.Pos) bool { return !reached(flood, at) })
}
