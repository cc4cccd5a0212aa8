package nav

import (
	"maps"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// regionCells bounds the cells of all the regions that are weighed at once. Those of the longest journeys are left out.
const regionCells = 60_000

// recoveryTicks is how long work on a map is put off, once the hero has been driven from it more than once. A raid is put off for longer.
const recoveryTicks = 200

// reach is a region, and the journey to its origin. If no journey is known, its first link is nil.
type reach struct {
	*region
	hop
}

// reaches lists the regions that the hero has been in, and keeps each until the hero has been back to its map.
type reaches struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	journeys  *Journeys

	regions map[world.Place]*region
	// list is good for as long as the distances are those that it was made from.
	list     []reach
	listedBy *distanceMap
}

// expire drops the regions that this tick's view may have changed.
func (x *reaches) expire() {
	maps.DeleteFunc(x.regions, func(origin world.Place, _ *region) bool { return origin.Area == x.mem.You.Area })
}

// all lists the regions by the cost of their journeys, and then those to which none is known. It leaves out the hero's own.
func (x *reaches) all() []reach {
	m := x.mem
	if len(m.Links) == 0 || m.Bounds().Confined() {
		return nil
	}
	d := x.distances.get()
	if x.listedBy == d {
		return x.list
	}
	x.list, x.listedBy = nil, d
	kept, cells := map[world.Place]*region{}, 0
	for _, o := range x.origins() {
		if cells > regionCells {
			break
		}
		if kept[o.Place] != nil || !x.visitable(o.Place) || x.covered(o) {
			continue
		}
		r := x.regions[o.Place]
		if r == nil || !slices.Equal(r.costs, d.grid.costs) {
			r = newRegion(m, o.Place, d.grid.costs)
		}
		kept[o.Place], cells = r, cells+r.flood.Reached()
		x.list = append(x.list, reach{r, o.hop})
	}
	x.regions = kept
	return x.list
}

// origin is a cell at which the hero has come onto some ground.
type origin struct {
	world.Place
	hop
}

// origins lists the ends of the exits and the start, in the order of all.
func (x *reaches) origins() []origin {
	var linked, lost []origin
	for i, h := range x.journeys.search() {
		if o := (origin{x.mem.Links[i].To, h}); h.first != nil {
			o.cost += x.journeys.crossings.shuttling.reluctance()
			linked = append(linked, o)
		} else {
			lost = append(lost, o)
		}
	}
	slices.SortStableFunc(linked, func(a, b origin) int { return a.cost - b.cost })
	return append(append(linked, lost...), origin{Place: *x.mem.Start})
}

// visitable is false of the hero's own ground, of what the owner has forbidden, and of a map that the hero has been driven from.
func (x *reaches) visitable(p world.Place) bool {
	m := x.mem
	if p.Area == m.You.Area && (!x.distances.get().whole || x.distances.Connected(p.At)) {
		return false
	}
	if a := m.Atlas().Area(p.Area); a != nil && a.ShunnedTil > m.Now && (m.Book.Traits.Raiding() || a.Frights > 1 && m.Now-a.Seen < recoveryTicks) {
		return false
	}
	return !m.Standing.Limits() || m.Bounds().Trespass(p) == nil
}

// covered reports whether a region that is listed already leads to an origin, and about as quickly.
func (x *reaches) covered(o origin) bool {
	return slices.ContainsFunc(x.list, func(r reach) bool {
		if r.origin.Area != o.Area {
			return false
		}
		steps, leads := r.stepsTo(x.mem.Book.Wrap, o.At)
		return leads && (o.first == nil || r.cost+steps <= o.cost+doorstep)
	})
}

// avoids is Obstacles.avoids for a cell of any map. That a wall cut it off from one side says nothing of another.
func (x *reaches) avoids(p world.Place, why flaw) bool {
	m := x.mem
	return m.Standing.Limits() && m.Bounds().Trespass(p) != nil || slices.ContainsFunc(x.terrain.patches, func(patch patch) bool {
		return patch.flaw == why && !patch.walled && patch.Area == p.Area && m.Book.Wrap.Dist(patch.At, p.At) <= patch.radius
	})
}
