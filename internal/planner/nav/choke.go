package nav

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Free reports whether the hero could step onto a cell as it is.
func (t *Terrain) Free(at world.Pos) bool { return t.known().free(at) }

// Choked reports whether some foes could come at a hero on a cell from one side only.
func (t *Terrain) Choked(at world.Pos, foes []world.Thing) bool {
	const roundabout = 80
	grid := t.known()
	grid.unbarred, grid.daring, grid.without = true, heedless, []world.Pos{at}
	from := make([]world.Pos, len(foes))
	for i, foe := range foes {
		from[i] = foe.At
	}
	flood, sides := t.flood(grid, roundabout, from...), 0
	for _, offset := range world.Ring {
		if (offset.Len() == 1 || t.mem.Book.Diagonal) && reached(flood, at.Add(offset)) {
			sides++
		}
	}
	return sides <= 1
}

// ToChoke returns the first step to a choke point that the hero can reach before any of some foes. It is false if there is none close by.
func (t *Terrain) ToChoke(foes []world.Thing) (way world.Dir, found bool) {
	const chokeFlood, chokeRange = 40, 4
	m, grid := t.mem, t.known().warily()
	grid.hemmed = true
	flood := t.flood(grid, chokeFlood, m.You.At)
	var paths [][]world.Pos
	for i := 1; i < flood.Reached(); i++ {
		at, steps := flood.Nth(i)
		sooner := func(foe world.Thing) bool { return m.Book.Wrap.Dist(foe.At, at) <= steps+1 }
		if steps <= chokeRange && !slices.ContainsFunc(foes, sooner) && (m.Book.Wrap.Chokes(at, grid.open) || grid.ways(at) == 1) {
			paths = append(paths, slices.Clone(flood.Path(at)))
		}
	}
	for _, path := range paths {
		if t.Choked(path[len(path)-1], foes) {
			return t.moveTo(path[0]).Dir, true
		}
	}
	return "", false
}
