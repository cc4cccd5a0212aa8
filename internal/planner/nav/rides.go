package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// mostRides is how many pads in a row a way may take.
const mostRides = 8

// ride is a step onto a pad, which is a trap that carries the hero off.
type ride struct {
	memory.Ride
	pad world.Pos
	// tried is false of a side that the pad was never entered from. It is expected to lead where the latest ride did.
	tried bool
}

// rides lists the ways onto the pads of this map that the hero could survive now.
func (g *costGrid) rides() (rides []ride) {
	t, m := g.terrain, g.terrain.mem
	for _, pad := range t.cells {
		if len(pad.Rides) == 0 || t.toll(pad.Effect) >= t.hp().Now || m.Bounds().Barred(pad.At) {
			continue
		}
		for _, d := range world.Dirs {
			r := ride{pad: pad.At, Ride: memory.Ride{From: m.Book.Wrap.Neighbour(pad.At, d), To: pad.Rides[len(pad.Rides)-1].To}}
			if i := slices.IndexFunc(pad.Rides, func(known memory.Ride) bool { return known.From == r.From }); i >= 0 {
				r.Ride, r.tried = pad.Rides[i], true
			}
			if g.open(r.From) && !m.Bounds().Barred(r.To) {
				rides = append(rides, r)
			}
		}
	}
	return rides
}

func reached(flood *pathing.Finder, at world.Pos) bool {
	_, ok := flood.Steps(at)
	return ok
}

// leadsInto reports whether a ride that ends on a cell lets the hero into a flood. The cell may be another pad, which no flood enters.
func (g *costGrid) leadsInto(flood *pathing.Finder, end world.Pos) bool {
	return slices.ContainsFunc(hereAndBeside[:], func(d world.Dir) bool { return reached(flood, g.terrain.mem.Book.Wrap.Neighbour(end, d)) })
}

// usefulRides returns the rides within walking reach that begin the way to some targets with the fewest pads in it.
// It works back from the targets. If no ride is known to help, a hero that is desperate takes those that have yet to be tried.
func (g *costGrid) usefulRides(targets []world.Pos, desperate bool) []ride {
	t, rides := g.terrain, g.rides()
	if len(rides) == 0 {
		return nil
	}
	var near, far []ride
	afoot := t.flood(g, searchFlood, t.mem.You.At)
	for _, r := range rides {
		if reached(afoot, r.From) {
			near = append(near, r)
		} else {
			far = append(far, r)
		}
	}
	goals := slices.Clone(targets)
	for range mostRides {
		onward, known := t.flood(g, searchFlood, goals...), len(goals)
		useless := func(r ride) bool { return !g.leadsInto(onward, r.To) || reached(onward, r.From) }
		if useful := slices.DeleteFunc(slices.Clone(near), useless); len(useful) > 0 {
			return useful
		}
		for _, r := range far {
			if !useless(r) {
				goals = append(goals, r.From)
			}
		}
		if len(goals) == known {
			break
		}
	}
	return slices.DeleteFunc(near, func(r ride) bool { return r.tried || !desperate })
}

// board returns the path onto a pad that helps toward some targets, or nil.
func (g *costGrid) board(targets []world.Pos, desperate bool) []world.Pos {
	rides := g.usefulRides(targets, desperate)
	sides := make([]world.Pos, len(rides))
	for i, r := range rides {
		sides[i] = r.From
	}
	path, outcome := g.search(sides, false)
	if outcome != pathing.Found {
		return nil
	}
	side := g.terrain.mem.You.At
	if len(path) > 0 {
		side = path[len(path)-1]
	}
	return append(path, rides[slices.Index(sides, side)].pad)
}

// floodPastTraps floods from the hero over the traps that it could survive, and on from where the pads that it gets to lead.
func (g *costGrid) floodPastTraps(flood *pathing.Finder, limit int) {
	m, rides := g.terrain.mem, g.rides()
	flood.Squeeze = m.Book.Diagonal
	from := []world.Pos{m.You.At}
	for range mostRides {
		flood.Flood(g, m.Book.Wrap, limit, from...)
		known := len(from)
		for _, r := range rides {
			if reached(flood, r.From) && !reached(flood, r.To) {
				from = append(from, r.To)
			}
		}
		if len(from) == known {
			return
		}
	}
}
