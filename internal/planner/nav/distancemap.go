package nav

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	// The cells flooded for a question, for a search, and for a search that has found no unexplored ground.
	usualFlood, searchFlood, wideFlood = 2000, 7000, 120_000
	// A route aims at the fewSites nearest sites of a tile, which may be alsoNear farther than the first.
	fewSites, alsoNear = 4, 10
	// blindDetour is how much farther a place seems that is near, with no known way to it.
	blindDetour = 40
)

// distanceMap is the steps from the hero to the cells around it, at one Version.
type distanceMap struct {
	mem     *memory.Memory
	terrain *Terrain
	finder  *pathing.Finder
	version int
	grid    *costGrid

	limit  int
	whole  bool            // the flood reached all that can be reached
	radius int             // the steps to the last cell that it reached
	chunks []*memory.Chunk // nearest first

	// These are filled in as they are asked for.
	sites    map[string][]Site
	vantages []Vantage
}

// widen floods about limit cells, unless as many have been.
func (d *distanceMap) widen(limit int) {
	if d.whole || limit <= d.limit {
		return
	}
	m := d.mem
	d.finder.Squeeze = m.Book.Diagonal
	d.whole = d.finder.Flood(d.grid, m.Book.Wrap, limit, m.You.At)
	_, d.radius = d.finder.Nth(d.finder.Reached() - 1)
	d.limit, d.vantages = limit, nil
}

// leastSteps is a lower bound on the steps to any cell of a chunk.
func (d *distanceMap) leastSteps(chunk *memory.Chunk) int {
	const half = memory.ChunkSide / 2
	offset := d.mem.Book.Wrap.Delta(d.mem.You.At, chunk.Origin.Add(world.Pos{X: half, Y: half}))
	return max(offset.X-half, -offset.X-half, 0) + max(offset.Y-half, -offset.Y-half, 0)
}

// site returns the way to stand in reach of a cell. It is false if there seems to be none.
//
// Where the flood did not get there, the steps are guessed at a third more than the straight line. If the flood
// went farther than that and still missed it, something lies between, and the site is ranked behind the others.
func (d *distanceMap) site(at world.Pos) (Site, bool) {
	m := d.mem
	if d.terrain.avoids(at, unreachable) || unwanted(m, at) {
		return Site{}, false
	}
	steps, found := d.finder.Steps(at)
	steps = max(steps-1, 0)
	approachable := false
	for _, dir := range world.Dirs {
		beside := m.Book.Wrap.Neighbour(at, dir)
		if n, ok := d.finder.Steps(beside); ok && (!found || n < steps) {
			steps, found = n, true
		}
		if !found && !approachable {
			id := m.Cells.At(beside)
			approachable = (id == world.Unknown || d.grid.costs[id] != pathing.Blocked) && !m.Barred(beside)
		}
	}
	detour := 0
	if !found {
		if !approachable {
			return Site{}, false
		}
		steps = m.Dist(at) * 4 / 3
		if d.whole || steps < d.radius {
			detour = blindDetour
		}
	}
	return Site{At: at, Steps: steps, Cost: steps + detour + d.terrain.Peril(at)}, true
}

// connected is site, for a cell that the flood has got to or got beside.
func (d *distanceMap) connected(at world.Pos) (Site, bool) {
	for _, dir := range hereAndBeside {
		if _, reached := d.finder.Steps(d.mem.Book.Wrap.Neighbour(at, dir)); reached {
			return d.site(at)
		}
	}
	return Site{}, false
}

// nearest returns the best few sites of a tile, cheapest first. It stops at the first chunk too far off to hold a better one.
func (d *distanceMap) nearest(tile string) []Site {
	sites, known := d.sites[tile]
	id := d.mem.Book.ID(tile)
	if known || id == world.Unknown {
		return sites
	}
	for _, chunk := range d.chunks {
		if !chunk.MayHold(id) {
			continue
		}
		if least := d.leastSteps(chunk); len(sites) > 0 && least > sites[0].Cost+alsoNear || len(sites) == fewSites && least > sites[fewSites-1].Cost {
			break
		}
		d.finder.Work += len(chunk.Tiles)
		for i, t := range &chunk.Tiles {
			if t != id || len(sites) == fewSites && d.mem.Dist(chunk.Pos(i)) > sites[fewSites-1].Cost {
				continue
			}
			if found, ok := d.site(chunk.Pos(i)); ok {
				at, _ := slices.BinarySearchFunc(sites, found, func(a, b Site) int { return cmp.Compare(a.Cost, b.Cost) })
				sites = slices.Insert(sites, at, found)
				sites = sites[:min(len(sites), fewSites)]
			}
		}
	}
	d.sites[tile] = sites
	return sites
}
