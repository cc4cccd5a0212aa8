package planner

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// floodLimit caps the one flood that gives every option its distance.
	floodLimit = 2000
	// fewSites is how many of the nearest sites of a tile a route aims at.
	fewSites = 4
	// alsoNear is how much farther than the nearest the others may be.
	alsoNear = 10
	// direDetour is what a place beside an unbeatable foe seems farther by.
	direDetour = 120
	// blindDetour is the same for a place that is near, with no known way to it.
	blindDetour = 40
)

// survey is the lie of the land from where the hero stands.
type survey struct {
	p      *Planner
	ground *ground
	limit  int
	whole  bool            // the flood reached all that can be reached
	radius int             // the steps to the last cell that it reached
	chunks []*memory.Chunk // nearest first
	sites  map[string][]site
	edges  []edge
	edged  bool
	// fixed and journeys are nil until they are asked for.
	fixed    []fixture
	journeys []hop
	catalog
}

// site is a place to work. Cost is its steps, and more if it is dangerous.
type site struct {
	at          world.Pos
	steps, cost int
}

func (p *Planner) survey() *survey {
	if p.now.survey != nil {
		return p.now.survey
	}
	s := &survey{p: p, ground: p.known(), sites: map[string][]site{}, catalog: catalog{
		entries: make(map[entryKey]*entry, 48), crafts: make(map[craftKey]*craft, 24), kinds: map[string][]seen{}, weapons: map[string][]*entry{},
	}}
	if p.mem.Book.Traits.Exits {
		s.flood(searchFlood)
	}
	s.flood(floodLimit)
	const indexBits = 16
	all, order := p.chunks[:0], p.order[:0]
	for chunk := range p.mem.Cells.Chunks() {
		all, order = append(all, chunk), append(order, int64(s.least(chunk))<<indexBits|int64(len(all)))
	}
	slices.Sort(order)
	s.chunks = make([]*memory.Chunk, len(all))
	for i, o := range order {
		s.chunks[i] = all[o&(1<<indexBits-1)]
	}
	p.now.survey, p.chunks, p.order = s, all, order
	return s
}

// flood widens the survey to about limit cells.
func (s *survey) flood(limit int) {
	if m := s.p.mem; !s.whole && limit > s.limit {
		s.whole, s.limit, s.edges, s.edged = s.p.flooder.Flood(s.ground, m.Book.Wrap, limit, m.You.At), limit, nil, false
		_, s.radius = s.p.flooder.Nth(s.p.flooder.Reached() - 1)
	}
}

// least is a lower bound on the steps to any cell of a chunk.
func (s *survey) least(chunk *memory.Chunk) int {
	const half = memory.ChunkSide / 2
	d := s.p.mem.Book.Wrap.Delta(s.p.mem.You.At, chunk.Origin.Add(world.Pos{X: half, Y: half}))
	return max(d.X-half, -d.X-half, 0) + max(d.Y-half, -d.Y-half, 0)
}

// reach returns the way to stand in reach of at. Where the flood did not get
// there, the steps are a guess. It is false if there seems to be no way.
func (s *survey) reach(at world.Pos) (site, bool) {
	m := s.p.mem
	if s.p.isShunned(at, unreachable) {
		return site{}, false
	}
	steps, found := s.p.flooder.Steps(at)
	steps = max(steps-1, 0)
	approachable := false
	for _, d := range world.Dirs {
		beside := m.Book.Wrap.Neighbour(at, d)
		if n, ok := s.p.flooder.Steps(beside); ok && (!found || n < steps) {
			steps, found = n, true
		}
		if !found && !approachable {
			id := m.Cells.At(beside)
			approachable = id == world.Unknown || s.ground.costs[id] != 0
		}
	}
	cost := steps
	if !found {
		if !approachable {
			return site{}, false
		}
		steps = m.Dist(at) * 4 / 3
		cost = steps
		if s.whole || steps < s.radius {
			cost += blindDetour
		}
	}
	return site{at, steps, cost + s.p.peril(at)}, true
}

// nearest returns the best few sites of a tile, cheapest first.
func (s *survey) nearest(tile string) []site {
	sites, known := s.sites[tile]
	id := s.p.mem.Book.ID(tile)
	if known || id == world.Unknown {
		return sites
	}
	for _, chunk := range s.chunks {
		if !chunk.MayHold(id) {
			continue
		}
		if least := s.least(chunk); len(sites) > 0 && least > sites[0].cost+alsoNear || len(sites) == fewSites && least > sites[fewSites-1].cost {
			break
		}
		s.p.flooder.Work += len(chunk.Tiles)
		for i, t := range &chunk.Tiles {
			if t != id || len(sites) == fewSites && s.p.mem.Dist(chunk.Pos(i)) > sites[fewSites-1].cost {
				continue
			}
			if found, ok := s.reach(chunk.Pos(i)); ok {
				at, _ := slices.BinarySearchFunc(sites, found, func(a, b site) int { return cmp.Compare(a.cost, b.cost) })
				sites = slices.Insert(sites, at, found)
				sites = sites[:min(len(sites), fewSites)]
			}
		}
	}
	s.sites[tile] = sites
	return sites
}

// first returns the cheapest site of a tile.
func (s *survey) first(tile string) (site, bool) {
	if sites := s.nearest(tile); len(sites) > 0 {
		return sites[0], true
	}
	return site{}, false
}

// seen is a remembered thing that can be reached.
type seen struct {
	*memory.Sighting
	site
}

// things returns the reachable things that pass a test, cheapest first.
func (s *survey) things(test func(*memory.Sighting) bool) (found []seen) {
	m := s.p.mem
	for i := range m.Sightings {
		if t := &m.Sightings[i]; m.Present(t) && test(t) && !s.p.isBanned(t.ID) {
			if way, ok := s.reach(t.At); ok {
				found = append(found, seen{t, way})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b seen) int { return cmp.Compare(a.cost, b.cost) })
	return found
}

// spot describes a site for a model.
func (p *Planner) spot(what string, s site) world.Spot {
	m := p.mem
	spot := world.Spot{What: what, Steps: s.steps, Way: m.Book.Wrap.Delta(m.You.At, s.at).Way()}
	for _, foe := range p.danger.foes {
		if foe.At != s.at && m.Book.Wrap.Dist(foe.At, s.at) <= packRadius {
			spot.Foes++
			if spot.Foe == "" || p.bite(foe.Kind) > p.bite(spot.Foe) {
				spot.Foe = foe.Kind
			}
		}
	}
	return spot
}
