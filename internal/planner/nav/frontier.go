package nav

import (
	"math"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	maxVantages = 200
	// A look at ground that was seen before gains a step for each staleTicks since, counting up to stalest.
	staleTicks, stalest = 12, 4000
	// It also gains two for each of the first staleStride steps to it, so that the hero does not potter about.
	staleStride = 8
	// solidDetour is how much farther a place seems that must be dug out, and so may show little.
	solidDetour = 30
	// barrenDetour is how much farther a place seems that has been found to show nothing.
	barrenDetour = 1000
)

// Vantage is a place from which to look.
type Vantage struct {
	Site
	// Gain is what a look from there is worth, in steps.
	Gain int
	// Fresh is true if it lies beside unknown ground.
	Fresh bool
}

// frontier returns the reachable cells beside the unknown, thinned to one in each four by four.
func (d *distanceMap) frontier() []Vantage {
	if d.vantages == nil {
		d.vantages = d.rim(d.finder, d.radius)
	}
	return d.vantages
}

// frontierPastTraps is frontier for a hero that will cross traps to get there.
func (d *distanceMap) frontierPastTraps() []Vantage {
	if flood := d.pastTraps(); flood != nil {
		return d.rim(flood, math.MaxInt)
	}
	return nil
}

// rim is the frontier of a flood, which has gone no farther than some steps.
func (d *distanceMap) rim(flood *pathing.Finder, radius int) []Vantage {
	const block = 4
	t, vantages := d.terrain, []Vantage{}
	for _, chunk := range d.chunks {
		if d.leastSteps(chunk) > radius || len(vantages) >= maxVantages {
			break
		}
		var used uint32 // a bit for the open ground of each block, and one for the solid
		for i := range d.mem.Cells.Rim(chunk) {
			bit := uint32(1) << (i/memory.ChunkSide/block*block + i%memory.ChunkSide/block)
			if d.grid.digs && !d.mem.Book.Kinds[chunk.Tiles[i]].Walk {
				bit <<= block * block
			}
			if d.grid.costs[chunk.Tiles[i]] == pathing.Blocked || used&bit != 0 {
				continue
			}
			at := chunk.Pos(i)
			if steps, ok := flood.Steps(at); ok && steps > 0 && t.BordersUnknown(at) && !t.avoids(at, barren) {
				used |= bit
				v := Vantage{Site{At: at, Steps: steps, Cost: steps + t.Peril(at)}, unknownAround(d.mem, at), true}
				if !d.mem.TileAt(at).Walk {
					v.Cost += solidDetour
				}
				vantages = append(vantages, v)
			}
		}
	}
	return vantages
}

// stale returns a sample of the reachable cells, each worth more the longer it has gone unseen.
func (d *distanceMap) stale() []Vantage {
	const samples = 120
	vantages := make([]Vantage, 0, samples+samples/8)
	for i := 1; i < d.finder.Reached(); i += d.finder.Reached()/samples | 1 {
		at, steps := d.finder.Nth(i)
		if !d.mem.TileAt(at).Walk {
			continue
		}
		_, seen := d.mem.Cells.Cell(at)
		cost := steps + d.terrain.Peril(at)
		if d.terrain.avoids(at, barren) {
			cost += barrenDetour
		}
		vantages = append(vantages, Vantage{Site: Site{At: at, Steps: steps, Cost: cost}, Gain: min(d.mem.Now-seen, stalest)/staleTicks + 2*min(steps, staleStride)})
	}
	return vantages
}

// unknownAround estimates how much a look from a cell would show. It casts a short ray each of eight ways, and counts
// half of the unknown cells that they cross before a wall.
func unknownAround(m *memory.Memory, from world.Pos) int {
	const rayLength = 6
	unknown := 0
	for _, step := range world.Ring {
		at := from
		for range rayLength {
			at = m.Book.Wrap.Norm(at.Add(step))
			if id := m.Cells.At(at); id == world.Unknown {
				unknown++
			} else if !m.Book.Kinds[id].Walk {
				break
			}
		}
	}
	return unknown / 2
}

// bestVantage picks where to look next: along way if that is not empty, and toward a rumour if there is one.
func bestVantage(m *memory.Memory, vantages []Vantage, way world.Dir, rumour *memory.Rumour) (best Vantage, found bool) {
	least := math.MaxInt
	for _, v := range vantages {
		if !lies(m.Book.Wrap.Delta(m.You.At, v.At), way) {
			continue
		}
		cost := v.Cost - v.Gain
		if rumour != nil {
			cost += astray(m.Book.Wrap, v.At, rumour)
		}
		if cost < least {
			best, least, found = v, cost, true
		}
	}
	return best, found
}

// project splits an offset into its parts along a way and across it.
func project(offset, way world.Pos) (along, across int) {
	across = offset.X*way.Y - offset.Y*way.X
	return offset.X*way.X + offset.Y*way.Y, max(across, -across)
}

// lies reports whether an offset points more or less along a direction. Any offset lies along the empty one.
func lies(offset world.Pos, way world.Dir) bool {
	along, across := project(offset, way.Offset())
	return way == "" || along > 0 && 2*along >= across
}

// astray is what a place costs for lying away from where a rumour points.
func astray(wrap world.Wrap, at world.Pos, r *memory.Rumour) int {
	if r.Far > 0 {
		return 2 * wrap.Dist(at, r.Guess())
	}
	// With no distance, farther along the way is better up to a point, and off to the side is worse.
	const likelyFarthest = 60
	along, across := project(wrap.Delta(r.From.At, at), r.Way)
	return (max(2*across, along*3/4) - min(along, likelyFarthest)*2) / r.Way.Len()
}
