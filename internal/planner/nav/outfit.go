package nav

import (
	"errors"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// outfitCost is what a cell is reckoned to cost, that the hero could pass only after fetching something.
const outfitCost = 20

// weighTicks is the least time between two weighings of a long way against fetching.
const weighTicks = 60

// ErrLongWay is ErrChanged for a walk that would be quicker with an Outfit.
var ErrLongWay = fmt.Errorf("%w: the way round is long", ErrChanged)

// Outfit is what the first barrier on a way takes: Tools to hold, and Makings to spend.
type Outfit struct{ Tools, Makings world.Bag }

// Walled reports whether a walk failed because the ground leaves no way.
func Walled(err error) bool { return errors.Is(err, errNoWay) }

// OutfitFor returns what would let the hero dig or bridge its way to the end of a trip. With a nil trip, that is to any unseen ground.
func (w *Walker) OutfitFor(t *Trip) (Outfit, bool) {
	m := w.mem
	if !m.Book.Traits.Digging {
		return Outfit{}, false
	}
	grid := w.terrain.hoped()
	asItIs := slices.Clone(grid.costs)
	if !grid.outfitted() {
		return Outfit{}, false
	}
	barrier := func(at world.Pos) bool { return asItIs[m.Cells.At(at)] == pathing.Blocked }
	var path []world.Pos
	if t == nil {
		path = w.pastBarrier(grid, barrier)
	} else if found, outcome := grid.search(t.targets, t.beside); outcome == pathing.Found {
		path = found
	}
	first := slices.IndexFunc(path, barrier)
	if first < 0 {
		return Outfit{}, false
	}
	tile, width := m.TileAt(path[first]), 0
	for _, at := range path[first:] {
		if m.TileAt(at) == tile {
			width++
		}
	}
	tools, each := m.Abilities().ToPass(tile)
	outfit := Outfit{Tools: tools, Makings: world.Bag{}}
	outfit.Makings.AddAll(each, m.Book.Fitting(each, width))
	return outfit, true
}

// outfitted opens the tiles that something would let the hero pass, and reports whether it has seen any.
func (g *costGrid) outfitted() (opened bool) {
	m := g.terrain.mem
	for id := range m.Book.Kinds {
		if tools, makings := m.Abilities().ToPass(&m.Book.Kinds[id]); g.costs[id] == pathing.Blocked && len(tools)+len(makings) > 0 {
			g.costs[id], opened = outfitCost, opened || m.Cells.Holds(world.TileID(id))
		}
	}
	return opened
}

// roundabout reports whether a trip's new path is so long that the hero would do better to fetch an Outfit.
func (w *Walker) roundabout(t *Trip, grid *costGrid) bool {
	m := w.mem
	if !m.Book.Traits.Digging || w.weighed.Active(m.Now) {
		return false
	}
	cost := 0
	for _, at := range t.path {
		cost += int(grid.costs[m.Cells.At(at)])
	}
	if cost <= m.Dist(t.end)+outfitCost {
		return false
	}
	w.weighed.Start(m.Now, weighTicks)
	_, pays := w.OutfitFor(t)
	return pays
}

// pastBarrier returns the cheapest path that crosses a barrier, and ends at the edge of what is known.
func (w *Walker) pastBarrier(grid *costGrid, barrier func(world.Pos) bool) []world.Pos {
	m, flood := w.mem, &w.terrain.finder
	grid.costs[world.Unknown], grid.digs = pathing.Blocked, true
	grid.spread(flood, searchFlood)
	for i := range flood.Reached() {
		at, _ := flood.Nth(i)
		unseen := func(d world.Dir) bool { return m.Cells.At(m.Book.Wrap.Neighbour(at, d)) == world.Unknown }
		if slices.ContainsFunc(world.Dirs[:], unseen) && slices.ContainsFunc(flood.Path(at), barrier) {
			return slices.Clone(flood.Path(at))
		}
	}
	return nil
}
