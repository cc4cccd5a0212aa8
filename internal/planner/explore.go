package planner

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// A search floods farther than a question does, and farther still if it
	// finds no unexplored ground. When even that fails, wideSearch is banned for a while.
	searchFlood = 7000
	wideFlood   = 120_000
	wideSearch  = "wide search"
	maxEdges    = 200
	// rumourPatience is how many ticks a rumour is followed before it counts as false.
	rumourPatience = 400
	// hauntDelay is the ticks before a haunt is worth a visit. It doubles with each miss.
	hauntDelay = 150
)

// edge is a place from which the unknown can be seen, or else old news.
type edge struct {
	site
	gain  int // what a look from there is worth, in steps
	fresh bool
	onto  bool // it must be stood on
}

// frontier returns reachable cells beside the unknown, thinned to one in each four by four.
func (s *survey) frontier() []edge {
	if s.edged {
		return s.edges
	}
	s.edged = true
	p, m := s.p, s.p.mem
	for _, chunk := range s.chunks {
		if s.least(chunk) > s.radius {
			break
		}
		var taken uint16
		for i := range m.Cells.Rim(chunk) {
			block := uint16(1) << (i/memory.ChunkSide/4*4 + i%memory.ChunkSide/4)
			if s.ground.costs[chunk.Tiles[i]] == 0 || taken&block != 0 {
				continue
			}
			at := chunk.Pos(i)
			if steps, ok := p.flooder.Steps(at); ok && steps > 0 && p.bordersUnknown(at) && !p.isShunned(at, barren) {
				taken |= block
				s.edges = append(s.edges, edge{site: site{at, steps, steps + p.peril(at)}, gain: p.unknownAround(at), fresh: true})
			}
		}
		if len(s.edges) >= maxEdges {
			break
		}
	}
	return s.edges
}

// unexplored reports whether there may be ground that the hero can reach and has not seen.
func (s *survey) unexplored() bool {
	return !s.whole && !s.p.isBanned(wideSearch) || len(s.frontier()) > 0
}

func (p *Planner) bordersUnknown(at world.Pos) bool {
	for _, d := range world.Dirs {
		if p.mem.Cells.At(p.mem.Book.Wrap.Neighbour(at, d)) == world.Unknown {
			return true
		}
	}
	return false
}

// unknownAround samples the unknown cells that open ground leads to from at: up to 24.
func (p *Planner) unknownAround(at world.Pos) (n int) {
	m := p.mem
	for _, step := range world.Ring {
		for i, q := 0, at; i < 6; i++ {
			q = m.Book.Wrap.Norm(q.Add(step))
			if id := m.Cells.At(q); id == world.Unknown {
				n++
			} else if !m.Book.Kinds[id].Walk {
				break
			}
		}
	}
	return n / 2
}

// stale returns a sample of the reachable cells, each worth more the longer it has gone unseen.
func (s *survey) stale() (edges []edge) {
	const samples = 120
	p := s.p
	edges = make([]edge, 0, samples+samples/8)
	for i := 1; i < p.flooder.Reached(); i += p.flooder.Reached()/samples | 1 {
		at, steps := p.flooder.Nth(i)
		_, seen := p.mem.Cells.Cell(at)
		cost := steps + p.peril(at)
		if p.isShunned(at, barren) {
			cost += 1000
		}
		edges = append(edges, edge{site: site{at, steps, cost}, gain: min(p.mem.Now-seen, 4000)/12 + 2*min(steps, 8)})
	}
	return edges
}

// lies reports whether an offset points more or less along a direction.
func lies(offset world.Pos, way world.Dir) bool {
	d := way.Offset()
	along, across := offset.X*d.X+offset.Y*d.Y, offset.X*d.Y-offset.Y*d.X
	return way == "" || along > 0 && 2*along >= max(across, -across)
}

// bestEdge picks where to look next, along way if that is not empty, and toward a rumour if there is one.
func (p *Planner) bestEdge(edges []edge, way world.Dir, rumour *memory.Rumour) (best edge, found bool) {
	m, least := p.mem, math.MaxInt
	for _, e := range edges {
		if !lies(m.Book.Wrap.Delta(m.You.At, e.at), way) {
			continue
		}
		cost := e.cost - e.gain
		if rumour != nil {
			cost += p.astray(e.at, rumour)
		}
		if cost < least {
			best, least, found = e, cost, true
		}
	}
	return best, found
}

// astray is what a place costs for lying away from where a rumour points.
func (p *Planner) astray(at world.Pos, r *memory.Rumour) int {
	wrap := p.mem.Book.Wrap
	if r.Far > 0 {
		return 2 * wrap.Dist(at, r.Guess())
	}
	// With no distance, farther along the way is better, and off to the side is worse.
	offset := wrap.Delta(r.From.At, at)
	along, across := offset.X*r.Way.X+offset.Y*r.Way.Y, offset.X*r.Way.Y-offset.Y*r.Way.X
	return (max(2*across, -2*across, along*3/4) - min(along, 60)*2) / r.Way.Len()
}

// lookout picks where to explore: unseen ground if there is any, or else what was seen longest ago.
func (p *Planner) lookout(way world.Dir, rumour *memory.Rumour) (edge, bool) {
	s := p.survey()
	if rumour != nil || p.isBanned(wideSearch) {
		s.flood(searchFlood)
	}
	for _, limit := range [...]int{floodLimit, searchFlood, wideFlood} {
		if limit == wideFlood && (len(s.frontier()) > 0 || p.isBanned(wideSearch)) {
			break
		}
		s.flood(limit)
		if e, ok := p.bestEdge(s.frontier(), way, rumour); ok {
			return e, true
		}
	}
	if len(s.frontier()) == 0 && !p.isBanned(wideSearch) {
		p.ban(wideSearch, 2000)
	}
	// In a game of several maps that marks no exits, ground of a kind not yet stood on may be the way to another.
	for _, k := range p.mem.Book.Kinds {
		if k.Walk && p.mem.You.Area != "" && !p.mem.Book.Traits.Exits && !p.isBanned(p.trodden(k.Name)) {
			if at, ok := s.first(k.Name); ok {
				p.ban(p.trodden(k.Name), banTicks)
				return edge{site: at, onto: true}, true
			}
		}
	}
	return p.bestEdge(s.stale(), way, rumour)
}

func (p *Planner) trodden(tile string) string { return "trod " + tile + " in " + p.mem.You.Area }

// rumourOf returns the most exact live rumour that passes a test, or nil.
func (p *Planner) rumourOf(test func(*memory.Rumour) bool) (best *memory.Rumour) {
	m := p.mem
	for i := range m.Rumours {
		r := &m.Rumours[i]
		if r.From.Area != m.You.Area || r.Followed >= rumourPatience || !test(r) {
			continue
		}
		if best == nil || r.Far > 0 && (best.Far == 0 || r.Far < best.Far) {
			best = r
		}
	}
	return best
}

// rumourAbout also takes a rumour of another tile that gives the same item.
func (p *Planner) rumourAbout(subject string) *memory.Rumour {
	tiles := p.mem.Book.Tiles
	return p.rumourOf(func(r *memory.Rumour) bool {
		return r.Subject == subject || tiles[subject].Gives != "" && tiles[subject].Gives == tiles[r.Subject].Gives
	})
}

// unfound reports whether the hero knows of no such tile or creature that it can reach.
func (p *Planner) unfound(subject string) bool {
	s := p.survey()
	return len(s.nearest(subject)) == 0 && len(s.ofKind(subject)) == 0
}

// Believed returns the best live rumour of each thing that the hero has not seen.
func (p *Planner) Believed() (rumours []memory.Rumour) {
	m := p.mem
	for i := range m.Rumours {
		r := &m.Rumours[i]
		sighted := slices.ContainsFunc(m.Sightings, func(s memory.Sighting) bool { return s.Kind == r.Subject && !s.Lost })
		sighted = sighted || slices.ContainsFunc(m.Haunts, func(h memory.Haunt) bool { return h.Subject == r.Subject })
		if p.rumourAbout(r.Subject) == r && !sighted && !m.Cells.Holds(m.Book.ID(r.Subject)) {
			rumours = append(rumours, *r)
		}
	}
	return rumours
}

// dueHaunt returns the nearest place where something wanted may have come back.
func (p *Planner) dueHaunt(wanted func(subject string) bool) (haunt *memory.Haunt, way site) {
	m := p.mem
	for i := range m.Haunts {
		h := &m.Haunts[i]
		if h.Area != m.You.Area || !wanted(h.Subject) {
			continue
		}
		if _, seen := m.Cells.Cell(h.At); m.Now-seen < hauntDelay<<min(h.Misses, 4) {
			continue
		}
		if s, ok := p.survey().reach(h.At); ok && !p.isShunned(h.At, barren) && (haunt == nil || s.cost < way.cost) {
			haunt, way = h, s
		}
	}
	return haunt, way
}
