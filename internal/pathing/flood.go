package pathing

import (
	"iter"

	"github.com/errant/errant/internal/world"
)

// Flood walks outward from the given cells, one step at a time whatever a cell
// costs, until it has reached about limit cells. It reports whether it reached
// all that can be reached. Read the result with Steps, Reached and Path.
func (f *Finder) Flood(grid Grid, wrap world.Wrap, limit int, from ...world.Pos) (whole bool) {
	f.reset(grid, wrap)
	f.flooded = f.flooded[:0]
	for _, p := range from {
		n := f.node(wrap.Norm(p))
		if pg, c := f.at(n); pg.spent[c] == 0 {
			pg.spent[c] = 1
			f.flooded = append(f.flooded, n)
		}
	}
	for i := 0; i < len(f.flooded); i++ {
		if len(f.flooded) >= limit {
			return false
		}
		pg, c := f.at(f.flooded[i])
		next := pg.spent[c] + 1
		for way, m := range f.neighbours(f.flooded[i]) {
			if pg, c := f.at(m); pg.spent[c] == 0 && pg.costs[c] != Blocked {
				pg.spent[c], pg.marks[c] = next, uint8(way)
				f.flooded = append(f.flooded, m)
			}
		}
	}
	return true
}

// Steps returns how far the last flood walked to reach p.
func (f *Finder) Steps(p world.Pos) (steps int, reached bool) {
	p = f.wrap.Norm(p)
	i, ok := f.index[originOf(p)]
	if !ok {
		return 0, false
	}
	spent := f.pages[i].spent[cellOf(p)]
	return int(spent) - 1, spent != 0
}

// Reached yields each cell of the last flood with its steps, nearest first.
func (f *Finder) Reached() iter.Seq2[world.Pos, int] {
	return func(yield func(world.Pos, int) bool) {
		for _, n := range f.flooded {
			if pg, c := f.at(n); !yield(f.pos(n), int(pg.spent[c])-1) {
				return
			}
		}
	}
}

// Path returns the way to p, which the last flood must have reached from a
// single cell. It leaves out that cell, and is stale after the next call.
func (f *Finder) Path(p world.Pos) []world.Pos {
	return f.trace(f.flooded[0], f.node(f.wrap.Norm(p)))
}
