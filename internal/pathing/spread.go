package pathing

import "github.com/errant/errant/internal/world"

// Spread is Flood by Dijkstra's algorithm: each step counts for what its cell costs. Steps, Nth and Path then speak of cheapest ways.
// Beside the last cells that it reached, Steps may tell of a dearer one.
func (f *Finder) Spread(grid Grid, wrap world.Wrap, limit int, from world.Pos) (whole bool) {
	f.reset(grid, wrap)
	f.flooded = f.flooded[:0]
	start := f.node(wrap.Norm(from))
	pg, c := f.at(start)
	pg.spent[c] = 1
	f.open.reset(0)
	f.open.push(start, 0)
	for everywhere := (Search{}); f.open.size > 0; {
		n := f.open.pop()
		pg, c := f.at(n)
		if pg.marks[c]&markClosed != 0 {
			continue
		}
		if len(f.flooded) >= limit {
			return false
		}
		pg.marks[c] |= markClosed
		f.flooded = append(f.flooded, n)
		f.Work++
		f.relax(&everywhere, n, pg.spent[c])
	}
	return true
}
