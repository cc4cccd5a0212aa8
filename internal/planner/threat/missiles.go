package threat

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// flightTicks is how far ahead missiles are followed.
const flightTicks = 6

// Volley is the missiles in sight, followed through the next few ticks.
type Volley struct {
	mem *memory.Memory
	// Damage is that of the worst.
	Damage int
	// paths hold the cells of each, from where it is when the hero next acts to where it stops.
	paths [][]world.Pos
}

// Missiles returns those in sight, or nil if there are none.
func (f *Foes) Missiles() (v *Volley) {
	m := f.mem
	for _, t := range m.Things {
		if !m.Book.Creatures[t.Kind].Missile || !t.Facing.Valid() {
			continue
		}
		path := []world.Pos{t.At}
		for len(path) <= flightTicks+m.Ahead.Ticks {
			next := m.Book.Wrap.Neighbour(path[len(path)-1], t.Facing)
			if tile := m.TileAt(next); !tile.Walk && !tile.Low || f.ground.Occupied(next) {
				break
			}
			path = append(path, next)
		}
		if len(path) <= m.Ahead.Ticks {
			continue
		}
		if v == nil {
			v = &Volley{mem: m}
		}
		v.Damage, v.paths = max(v.Damage, f.Bite(t.Kind)), append(v.paths, path[m.Ahead.Ticks:])
	}
	return v
}

// hits reports whether a hero who ends some tick on a cell is hit there. The next tick is 1. To step onto a missile is to be hit too.
func (v *Volley) hits(at world.Pos, tick int) bool {
	return slices.ContainsFunc(v.paths, func(path []world.Pos) bool {
		return tick < len(path) && path[tick] == at || tick <= len(path) && path[tick-1] == at
	})
}

// Risk says how a hero fares who is on a cell after the next tick, and can then step onto those that are open.
// It is hit if it cannot get out of the way, and in line if it will have to.
func (v *Volley) Risk(at world.Pos, open func(world.Pos) bool) (hit, inLine bool) {
	inLine = slices.ContainsFunc(v.paths, func(path []world.Pos) bool { return slices.Contains(path, at) })
	return inLine && !v.escapes(at, 1, open), inLine
}

func (v *Volley) escapes(at world.Pos, tick int, open func(world.Pos) bool) bool {
	ahead := func(path []world.Pos) bool { return tick < len(path) && slices.Contains(path[tick:], at) }
	switch {
	case v.hits(at, tick) || tick >= flightTicks:
		return false
	case !slices.ContainsFunc(v.paths, ahead):
		return true
	}
	return slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool {
		next := v.mem.Book.Wrap.Neighbour(at, d)
		return open(next) && v.escapes(next, tick+1, open)
	})
}

// Stops reports whether a wall on a cell would be in time to stop all that are flying at the hero.
func (v *Volley) Stops(wall world.Pos) bool {
	return !slices.ContainsFunc(v.paths, func(path []world.Pos) bool {
		hero, at := slices.Index(path, v.mem.You.At), slices.Index(path, wall)
		return at == 0 || hero >= 0 && (at < 0 || at > hero)
	})
}
