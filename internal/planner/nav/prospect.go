package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// hostRadius is how far around a vantage the known ground is taken to tell what lies beyond it.
	hostRadius = 2
	// Any look is reckoned to take lookTicks beyond the walk to it. Ground where the host has not been seen is worth a hopeShare of that.
	lookTicks, hopeShare = 6, 0.02
	// Ground is as good as new for finding a creature once it has gone unseen for restockTicks. It is then worth a look of freshGain.
	restockTicks, freshGain = 1000, 12
	// The hero hopes to see shoreSight cells over low ground, and remembers mostShores places where it has tried.
	shoreSight, mostShores = 6, 128
)

// prospect returns the next leg of a search for what is found in some kind of ground, as ore is in rock. It leads where
// most of that ground will be seen for the ticks spent, digging if need be. It is nil for anything else.
func (e *Explorer) prospect(rumour *memory.Rumour, wanted func(name string) bool) (leg *Leg) {
	m, d := e.mem, e.distances.get()
	hosts, roams := e.hosts(wanted)
	if hosts == nil {
		return nil
	}
	vantages := d.frontier()
	if roams {
		vantages = append(e.stale(), vantages...)
	}
	best := 0.0
	for _, v := range vantages {
		gain, cost := float64(v.Gain+1), v.Cost
		if !v.Fresh {
			_, seen := m.Cells.Cell(v.At)
			gain = freshGain * min(float64(m.Now-seen)/restockTicks, 1)
		} else if !m.TileAt(v.At).Walk && hosts[m.Cells.At(v.At)] {
			cost -= solidDetour
		}
		if rumour != nil {
			cost += max(astray(m.Book.Wrap, v.At, rumour), 0)
		}
		if worth := gain * (e.share(hosts, v.At) + hopeShare) / float64(cost+lookTicks); worth > best {
			leg, best = &Leg{to: v}, worth
		}
	}
	if leg != nil && rumour != nil {
		leg.rumour = *rumour
	}
	return leg
}

// hosts marks, by tile id, the ground in which something wanted is found, or is nil. Roams is true if that is a creature.
// Where the rulebook does not say, what takes a tool to gather is expected among other such tiles that the hero can dig.
func (e *Explorer) hosts(wanted func(name string) bool) (hosts []bool, roams bool) {
	m := e.mem
	mark := func(id world.TileID) {
		if hosts == nil {
			hosts = make([]bool, len(m.Book.Kinds))
		}
		hosts[id] = true
	}
	for _, name := range m.Book.CreatureNames {
		if host := m.Book.ID(m.Book.Creatures[name].In); host != world.Unknown && wanted(name) {
			mark(host)
			roams = true
		}
	}
	for _, k := range m.Book.Kinds {
		switch host := m.Book.ID(k.In); {
		case k.In == "" && (k.Tool == "" || !m.Book.Traits.Digging) || !wanted(k.Name):
		case host != world.Unknown:
			mark(host)
		default:
			for id := range m.Book.Kinds {
				if other := &m.Book.Kinds[id]; other.Tool != "" && m.Abilities().CanDig(other) {
					mark(world.TileID(id))
				}
			}
		}
	}
	return hosts, roams
}

// share is the part of the known ground around a cell that is a host.
func (e *Explorer) share(hosts []bool, at world.Pos) float64 {
	m, known, hosting := e.mem, 0, 0
	for offset := range world.Within(hostRadius) {
		if id := m.Cells.At(m.Book.Wrap.Norm(at.Add(offset))); id != world.Unknown {
			known++
			if hosts[id] {
				hosting++
			}
		}
	}
	return float64(hosting) / float64(max(known, 1))
}

// shore leads to the nearest open cell from which unseen ground may show across low ground. A look costs less than digging in hope.
func (e *Explorer) shore() *Leg {
	m, d := e.mem, e.distances.get()
	for i := 1; i < d.finder.Reached(); i++ {
		at, steps := d.finder.Nth(i)
		overlooks := func(way world.Dir) bool {
			cell := m.Book.Wrap.Neighbour(at, way)
			for n := 1; n < shoreSight && m.TileAt(cell).Low; n++ {
				cell = m.Book.Wrap.Neighbour(cell, way)
				if m.Cells.At(cell) == world.Unknown {
					return true
				}
			}
			return false
		}
		tried := func(p world.Place) bool { return p.Area == m.You.Area && m.Book.Wrap.Dist(p.At, at) <= shoreSight }
		if m.TileAt(at).Walk && slices.ContainsFunc(world.Dirs[:], overlooks) && !slices.ContainsFunc(e.shores, tried) && !e.terrain.avoids(at, barren) {
			return &Leg{to: Vantage{Site: Site{At: at, Steps: steps, Cost: steps}}, onto: true, across: true}
		}
	}
	return nil
}
