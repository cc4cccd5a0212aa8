package pathing

import "github.com/errant/errant/internal/world"

// Flood walks outward from the given cells, one step at a time whatever a cell
// costs, until it has reached about limit cells. It reports whether it reached
// all that can be reached. Read the result with Steps, Nth and Path.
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
		n := f.flooded[i]
		f.Work++
		pg, c := f.at(n)
		next := pg.spent[c] + 1
		if f.Squeeze {
			for m, mark := range f.squeezes(n) {
				f.enter(f.pages[m>>pageBits], m, next, mark)
			}
		}
		if x, y := int(c&(Side-1)), int(c>>sideBits); x > 0 && y > 0 && x < pg.inner.X && y < pg.inner.Y {
			f.enter(pg, n-Side, next, 0)
			f.enter(pg, n+1, next, 1)
			f.enter(pg, n+Side, next, 2)
			f.enter(pg, n-1, next, 3)
			continue
		}
		for way, m := range f.neighbours(n) {
			f.enter(f.pages[m>>pageBits], m, next, uint8(way))
		}
	}
	return true
}

func (f *Finder) enter(pg *page, n node, spent int32, way uint8) {
	if c := uint8(n); pg.spent[c] == 0 && pg.costs[c] != Blocked {
		pg.spent[c], pg.marks[c] = spent, way
		f.flooded = append(f.flooded, n)
	}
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

// Reached is how many cells the last flood reached.
func (f *Finder) Reached() int { return len(f.flooded) }

// Nth returns one of those cells with its steps. They are numbered nearest first.
func (f *Finder) Nth(i int) (at world.Pos, steps int) {
	pg, c := f.at(f.flooded[i])
	return f.pos(f.flooded[i]), int(pg.spent[c]) - 1
}

// Path returns the way to p, which the last flood must have reached from a
// single cell. It leaves out that cell, and is stale after the next call.
func (f *Finder) Path(p world.Pos) []world.Pos {
	return f.trace(f.flooded[0], f.node(f.wrap.Norm(p)))
}
