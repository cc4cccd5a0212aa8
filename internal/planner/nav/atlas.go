package nav

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Atlas is [Distances] for all the maps together. A site that lies beyond an exit is Away.
//
// Its cost is the journey to a region and the walk within it. If no journey is known, as when the hero has
// not yet been back through an exit, the first stage is the Scout's best guess.
type Atlas struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	journeys  *Journeys
	reaches   *reaches
	scout     *Scout

	// perils holds where the unbeatable foes of each map stood when the hero left it.
	perils map[string][]world.Pos
}

// notePerils comes before the foes of a new frame are set, so those that it files are of the map before.
func (a *Atlas) notePerils(c *Crossing) {
	if c == nil {
		return
	}
	delete(a.perils, c.From)
	if len(a.terrain.roaming) > 0 {
		a.perils[c.From] = slices.Clone(a.terrain.roaming)
	}
}

// NearestAnywhere returns the cheapest site of a tile, on any map.
func (a *Atlas) NearestAnywhere(tile string) (Site, bool) {
	best, found := a.distances.Nearest(tile)
	if found && best.Cost <= HopTicks {
		return best, true
	}
	id := a.mem.Book.ID(tile)
	if len(a.reaches.all()) > 0 && found && !a.distances.Connected(best.At) && a.distances.get().whole {
		// It is only hoped that there is a way on foot, so any known way through an exit comes first.
		if site, ok := a.SiteAway(world.Place{Area: a.mem.You.Area, At: best.At}); ok {
			best = site
		}
	}
	for _, r := range a.reaches.all() {
		for _, s := range r.tiles[id] {
			if found && r.cost+s.Steps >= best.Cost {
				break
			}
			if site, ok := a.away(r, s.At, s.Steps); ok && (!found || site.Cost < best.Cost) {
				best, found = site, true
			}
		}
	}
	return best, found
}

// ThingsAnywhere is Things for all the maps.
func (a *Atlas) ThingsAnywhere(test func(*memory.Sighting) bool) []Thing {
	m, found := a.mem, a.distances.Things(test)
	if len(m.Links) == 0 {
		return found
	}
	for i := range m.Sightings {
		s := &m.Sightings[i]
		if s.Lost || !test(s) || !a.distances.approachable(s) || s.Area == m.You.Area && a.distances.Connected(s.At) {
			continue
		}
		if site, ok := a.SiteAway(world.Place{Area: s.Area, At: s.At}); ok {
			found = append(slices.DeleteFunc(found, func(t Thing) bool { return t.Sighting == s }), Thing{s, site})
		}
	}
	slices.SortStableFunc(found, func(a, b Thing) int { return cmp.Compare(a.Cost, b.Cost) })
	return found
}

// Seller finds no shop, since on a grid the goods must be in sight, and a policy plans the journey to them.
func (a *Atlas) Seller(string) (Site, bool) { return Site{}, false }

// SiteAway returns the cheapest way to a place that leads through an exit.
func (a *Atlas) SiteAway(p world.Place) (best Site, found bool) {
	for _, r := range a.reaches.all() {
		if r.origin.Area != p.Area {
			continue
		}
		steps, leads := r.stepsTo(a.mem.Book.Wrap, p.At)
		if !leads {
			continue
		}
		if site, ok := a.away(r, p.At, steps); ok && (!found || site.Cost < best.Cost) {
			best, found = site, true
		}
	}
	return best, found
}

// away is the site of a cell that is some steps from the origin of a region.
func (a *Atlas) away(r reach, at world.Pos, steps int) (Site, bool) {
	m, place := a.mem, world.Place{Area: r.origin.Area, At: at}
	if a.reaches.avoids(place, unreachable) {
		return Site{}, false
	}
	var first Passage
	if r.first != nil {
		first = a.journeys.firstStage(r.hop)
	} else if guess, ok := a.scout.wayBack(); ok {
		first = guess
	} else {
		return Site{}, false
	}
	site := Site{At: first.At, Steps: first.Steps + first.Ticks + steps, Cost: first.Cost + first.Ticks + steps, Away: &Away{place, first}}
	if slices.ContainsFunc(a.perils[place.Area], func(foe world.Pos) bool { return m.Book.Wrap.Dist(foe, at) <= PackRadius }) {
		site.Cost += perilDetour
	}
	return site, true
}

// Journey returns the name of a map, and the first stage of the way to it. The next is asked for on the far side of that.
func (a *Atlas) Journey(id string) (name string, first Passage, err error) {
	m, j := a.mem, a.journeys
	to := m.Atlas().Area(id)
	switch {
	case to == nil:
		return "", first, errNoMap
	case j.Arrived(to):
		return to.Name, Passage{By: Staying}, nil
	}
	if h := j.cheapest(to); h.first != nil {
		return to.Name, j.firstStage(h), nil
	}
	// With no route, the way back is looked for. Out of a raided map, it may be behind a gate or a lever.
	if here := m.Atlas().Area(m.You.Area); here != nil && here.Depth > to.Depth && (m.Book.Traits.Raiding() || m.Book.Traits.Indoors) {
		if p := j.wayOut(); p != nil {
			p.Ticks += searchHops * HopTicks
			return to.Name, *p, nil
		}
	}
	if guess, ok := a.scout.wayBack(); ok && !j.forbidden(to) && !m.Book.Traits.Raiding() {
		return to.Name, guess, nil
	}
	return "", first, errNoJourney
}
