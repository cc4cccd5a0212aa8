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
	// trapDetour is how much farther a place seems that lies beyond a trap.
	trapDetour = 60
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
	// workshops are by the stations that a recipe needs.
	workshops map[string][]Workshop
	// beyond holds the flood past the traps, if that is as wide as beyondLimit.
	beyond      *pathing.Finder
	beyondLimit int
}

// pastTraps returns a flood that also crosses the traps, or nil if there are none.
func (d *distanceMap) pastTraps() *pathing.Finder {
	if !d.terrain.KnowsTraps() {
		return nil
	}
	if limit := max(d.limit, searchFlood); d.beyondLimit < limit {
		d.grid.dare(braving).floodPastTraps(d.beyond, limit)
		d.beyondLimit = limit
	}
	return d.beyond
}

// stepsToReach is how far a flood, which may be nil, went to stand in reach of a cell.
func (d *distanceMap) stepsToReach(flood *pathing.Finder, at world.Pos) (steps int, found bool) {
	if flood == nil {
		return 0, false
	}
	steps, found = flood.Steps(at)
	steps = max(steps-1, 0)
	for _, dir := range world.Dirs {
		if n, ok := flood.Steps(d.mem.Book.Wrap.Neighbour(at, dir)); ok && (!found || n < steps) {
			steps, found = n, true
		}
	}
	return steps, found
}

// approachable reports whether a cell has any ground beside it that may be stood on.
func (d *distanceMap) approachable(at world.Pos) bool {
	m := d.mem
	return slices.ContainsFunc(world.Dirs[:], func(dir world.Dir) bool {
		beside := m.Book.Wrap.Neighbour(at, dir)
		id := m.Cells.At(beside)
		return (id == world.Unknown || d.grid.costs[id] != pathing.Blocked) && !m.Bounds().Barred(beside)
	})
}

// widen floods about limit cells, unless as many have been.
func (d *distanceMap) widen(limit int) {
	if d.whole || limit <= d.limit {
		return
	}
	d.whole = d.grid.spread(d.finder, limit)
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
	if d.terrain.avoids(at, unreachable) || unwanted(m, at) || slices.Contains(d.grid.spared, at) {
		return Site{}, false
	}
	steps, found := d.stepsToReach(d.finder, at)
	detour := 0
	if !found {
		if !d.approachable(at) {
			return Site{}, false
		}
		steps = m.Dist(at) * 4 / 3
		if d.whole || steps < d.radius {
			detour = blindDetour
			if past, ok := d.stepsToReach(d.pastTraps(), at); ok {
				steps, detour = max(past, m.Dist(at)-1), trapDetour
			}
		}
	}
	if d.grid.covered && d.terrain.exposure.holds(at) {
		steps += ExposedCost
	}
	return Site{At: at, Steps: steps, Cost: steps + detour + d.terrain.Peril(at)}, true
}

// connected is site, for a cell that a flood has got to or got beside.
func (d *distanceMap) connected(at world.Pos) (Site, bool) {
	if _, found := d.stepsToReach(d.finder, at); found {
		return d.site(at)
	}
	if _, found := d.stepsToReach(d.pastTraps(), at); found {
		return d.site(at)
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
	farthest := tether(d.mem)
	for _, chunk := range d.chunks {
		if !chunk.MayHold(id) {
			continue
		}
		if least := d.leastSteps(chunk); least > farthest || len(sites) > 0 && least > sites[0].Cost+alsoNear || len(sites) == fewSites && least > sites[fewSites-1].Cost {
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
