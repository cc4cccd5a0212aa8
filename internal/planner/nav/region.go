package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// sitesKept is how many cells of each tile a region lists, so that some are left when the nearest have failed.
const sitesKept = 2 * fewSites

// region is the remembered ground that can be walked to from a cell where the hero is not, such as the far side of an exit.
// A map that is cut in two has a region for each part. The steps of its sites count from its origin.
type region struct {
	origin world.Place
	// costs is what each tile cost to enter, when it was flooded.
	costs []uint8
	flood pathing.Finder

	// tiles lists the nearest few cells of each tile, and fixtures every exit and lever.
	tiles    map[world.TileID][]Site
	fixtures []Site
	// edge is the nearest cell beside unknown ground, or nil.
	edge *Site
}

func newRegion(m *memory.Memory, origin world.Place, costs []uint8) *region {
	r := &region{origin: origin, costs: costs, tiles: map[world.TileID][]Site{}}
	grid := remoteGrid{wrap: m.Book.Wrap, cells: m.Cells.In(origin.Area), costs: costs}
	for _, l := range m.Links {
		if l.From.Area == origin.Area && !l.Apply {
			grid.closed = append(grid.closed, l.From.At)
		}
	}
	var rides []memory.Ride
	for _, t := range m.Traps {
		if t.Area == origin.Area && m.Book.Kinds[grid.cells.At(t.At)].Name == t.Tile && (t.Carries || t.Refuses || t.Kills) {
			grid.closed, rides = append(grid.closed, t.At), append(rides, t.Rides...)
		}
	}
	r.spread(m.Book, grid, rides)
	for i := range r.flood.Reached() {
		from, steps := r.flood.Nth(i)
		for _, d := range hereAndBeside {
			at := m.Book.Wrap.Neighbour(from, d)
			r.note(m.Book, grid.cells.At(at), Site{At: at, Steps: steps, Cost: steps})
		}
	}
	return r
}

// spread floods from the origin, and from the far end of each ride that can be reached.
func (r *region) spread(book *world.Book, grid remoteGrid, rides []memory.Ride) {
	r.flood.Squeeze = book.Diagonal
	from := []world.Pos{r.origin.At}
	for range mostRides {
		r.flood.Flood(grid, book.Wrap, searchFlood, from...)
		i := slices.IndexFunc(rides, func(ride memory.Ride) bool { return reached(&r.flood, ride.From) && !reached(&r.flood, ride.To) })
		if i < 0 {
			return
		}
		from = append(from, rides[i].To)
	}
}

// note files a cell that is in reach. The nearest come first.
func (r *region) note(book *world.Book, id world.TileID, site Site) {
	listed := func(s Site) bool { return s.At == site.At }
	if id == world.Unknown {
		if r.edge == nil {
			r.edge = &site
		}
		return
	}
	if sites := r.tiles[id]; len(sites) < sitesKept && !slices.ContainsFunc(sites, listed) {
		r.tiles[id] = append(sites, site)
	}
	if kind := &book.Kinds[id]; opensWay(kind) && !slices.ContainsFunc(r.fixtures, listed) {
		r.fixtures = append(r.fixtures, site)
	}
}

// opensWay reports whether working a tile may lead to new ground.
func opensWay(kind *world.Kind) bool {
	return kind.Walk && (kind.Fixture.Leads() || kind.Fixture == world.Lever)
}

// stepsTo is the walk from the origin to within reach of a cell.
func (r *region) stepsTo(wrap world.Wrap, at world.Pos) (least int, found bool) {
	for _, d := range hereAndBeside {
		if steps, ok := r.flood.Steps(wrap.Neighbour(at, d)); ok && (!found || steps < least) {
			least, found = steps, true
		}
	}
	return least, found
}

// remoteGrid is the known ground of any map, as a pathing.Grid.
type remoteGrid struct {
	wrap  world.Wrap
	cells memory.AreaCells
	costs []uint8 // by tile id
	// closed are the exits that work at a touch, and the traps that cannot be walked across.
	closed []world.Pos
}

// Fill implements pathing.Grid.
func (g remoteGrid) Fill(origin world.Pos, costs *pathing.Costs) {
	*costs = pathing.Costs{}
	if chunk := g.cells.Chunk(origin); chunk != nil {
		for i, id := range &chunk.Tiles {
			costs[i] = g.costs[id]
		}
	}
	for _, at := range g.closed {
		page{g.wrap, origin, costs}.block(at)
	}
}
