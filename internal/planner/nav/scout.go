package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

// How much farther than it is each kind of lead seems.
const (
	// Unknown ground seems a step farther for each cellsPerStep that are known of its map, so that one
	// endless map cannot keep the hero from the others.
	cellsPerStep = 16
	// wrongWayDetour is for an exit beside where the hero came in, when it wants new ground, and for
	// any other lead when it wants the way back.
	wrongWayDetour = 40
	// twinDetour is for an exit in one row with another that has been taken.
	twinDetour = 150
	// A kind of ground that the hero has not stood on is the likeliest hidden exit. Next is the doorstep, and then any cell.
	doorstepDetour, plainDetour = 100, 200
)

// lingerTicks is how long a search looks about a map that it has seen all of, before it moves on to another.
const lingerTicks = 60

// secondLookTicks is how long after a lead has come to nothing it is worth another look, if there is no other.
// Somebody may have stood in the way, or the act may have been lost.
const secondLookTicks = 200

// Scout picks where to look next, among all the maps.
//
// Its open leads are unknown ground, the exits and levers that have not been tried, and the haunts of what is wanted.
// When those have run out it takes a second look at the ones that failed. Then it treads every cell in turn,
// since an exit may be plain ground. After that it tours the maps.
type Scout struct {
	mem       *memory.Memory
	distances *Distances
	explorer  *Explorer
	fixtures  *FixtureIndex
	crossings *Crossings
	journeys  *Journeys
	reaches   *reaches

	// spent holds the origins from which the hero has seen for itself that there is no open lead, whatever their regions say.
	// JustSpent holds those that are not yet worth a second look, and swept those where it found no cell left to tread.
	spent, justSpent, swept cooldown.Table[world.Place]
	// back is good for as long as the distances are those that it was made from.
	back   choice
	backBy *distanceMap
}

// choice is the best lead so far, by the first stage of the way to it.
type choice struct {
	// homeward is true if the hero wants ground that it knows, and not new ground.
	homeward bool
	// again is true if leads that failed some time ago count too.
	again bool
	Passage
	rank  int
	found bool
}

func (c *choice) weigh(first Passage, detour int) {
	if rank := first.Cost + first.Ticks + detour; !c.found || rank < c.rank {
		c.Passage, c.rank, c.found = first, rank, true
	}
}

// detour is that of a lead which does or does not seem to go back the way that the hero came.
func (c *choice) detour(back bool) int {
	if back != c.homeward {
		return wrongWayDetour
	}
	return 0
}

// mayLeave reports whether there may be other maps, and the owner lets the hero look for them.
func (s *Scout) mayLeave() bool {
	m := s.mem
	return (m.Book.Traits.Exits || m.You.Area != "") && !m.Bounds().Confined() && !m.Standing.Forbids(world.Explore)
}

// UnexploredAnywhere reports whether there is an open lead, on any map.
func (s *Scout) UnexploredAnywhere() bool {
	return s.explorer.Unexplored() || s.mayLeave() && s.open(choice{}).found
}

// Lead returns the first stage of the way to where a tile or a creature is best looked for.
// It is false if that is on the hero's own ground, for [Explorer.Search].
func (s *Scout) Lead(wanted func(name string) bool) (Passage, bool) {
	if !s.mayLeave() {
		return Passage{}, false
	}
	c := s.open(choice{})
	s.haunts(&c, wanted)
	if !c.found {
		c = s.open(choice{again: true})
	}
	if !c.found {
		s.hidden(&c)
	}
	if !c.found {
		s.tour(&c)
	}
	return c.Passage, c.found && c.By != Exploring
}

// wayBack returns the likeliest way to ground that the hero has been on, and knows no journey to.
func (s *Scout) wayBack() (Passage, bool) {
	if d := s.distances.get(); s.backBy != d {
		s.back, s.backBy = choice{homeward: true}, d
		if s.mayLeave() {
			s.back = s.open(s.back)
		}
		if s.mayLeave() && !s.back.found {
			s.back = s.open(choice{homeward: true, again: true})
		}
		if s.mayLeave() && !s.back.found {
			s.hidden(&s.back)
		}
		s.back.Ticks += searchHops * HopTicks
	}
	return s.back.Passage, s.back.found
}

// noteSpent files whether the hero's own ground has an open lead, for when it is elsewhere.
func (s *Scout) noteSpent() {
	m := s.mem
	if len(m.Links) == 0 {
		return
	}
	var open, hidden choice
	s.openHere(&open)
	if !open.found {
		s.hiddenHere(&hidden)
	}
	note := func(table *cooldown.Table[world.Place], origin world.Place, found bool, ticks int) {
		if found {
			table.Stop(origin)
		} else {
			table.Start(origin, m.Now, ticks)
		}
	}
	for _, o := range s.reaches.origins() {
		if o.Area == m.You.Area && s.distances.Connected(o.At) {
			note(&s.spent, o.Place, open.found, barredTicks)
			note(&s.justSpent, o.Place, open.found, secondLookTicks)
			note(&s.swept, o.Place, open.found || hidden.found, barredTicks)
		}
	}
}

// linked lists the regions to which a journey is known.
func (s *Scout) linked() []reach {
	all := s.reaches.all()
	if i := slices.IndexFunc(all, func(r reach) bool { return r.first == nil }); i >= 0 {
		return all[:i]
	}
	return all
}

// open adds the unknown ground and the untried fixtures to a choice.
func (s *Scout) open(c choice) choice {
	m := s.mem
	s.openHere(&c)
	spent := &s.spent
	if c.again {
		spent = &s.justSpent
	}
	for _, r := range s.linked() {
		if spent.Active(r.origin, m.Now) || c.found && r.cost > c.rank {
			continue
		}
		area, first := r.origin.Area, s.journeys.firstStage(r.hop)
		if r.edge != nil {
			c.weigh(first, r.edge.Steps+s.edgeDetour(&c, area))
		}
		for _, f := range r.fixtures {
			if p := (world.Place{Area: area, At: f.At}); s.untried(p, c.again) {
				c.weigh(first, f.Steps+settleTicks+s.fixtureDetour(&c, p))
			}
		}
	}
	return c
}

func (s *Scout) openHere(c *choice) {
	m := s.mem
	if v, ok := s.explorer.Frontier("", nil); ok {
		c.weigh(Passage{Site: v.Site, By: Exploring, What: "new ground"}, s.edgeDetour(c, m.You.Area))
	} else if s.explorer.Unexplored() {
		// It lies beyond the cells that have been flooded.
		far := s.distances.get().radius
		c.weigh(Passage{Site: Site{At: m.You.At, Steps: far, Cost: far}, By: Exploring, What: "new ground"}, s.edgeDetour(c, m.You.Area))
	} else if v, ok := bestVantage(m, s.distances.get().frontierPastTraps(), "", nil); ok {
		c.weigh(Passage{Site: v.Site, By: Exploring, What: "new ground"}, s.edgeDetour(c, m.You.Area)+trapDetour)
	}
	if !m.Book.Traits.Exits {
		return
	}
	for _, f := range s.fixtures.Fixtures() {
		if p := (world.Place{Area: m.You.Area, At: f.At}); opensWay(f.Kind) && (!f.Tried || c.again) && s.untried(p, c.again) {
			c.weigh(s.fixtures.Using(f), s.fixtureDetour(c, p))
		}
	}
}

func (s *Scout) edgeDetour(c *choice, area string) int {
	return s.mem.Cells.In(area).Count()/cellsPerStep + c.detour(false)
}

// untried reports whether a fixture has yet to be worked, and may be. With again, so has an exit that led nowhere some time ago.
func (s *Scout) untried(p world.Place, again bool) bool {
	m := s.mem
	kind := &m.Book.Kinds[m.Cells.In(p.Area).At(p.At)]
	corner, verb := world.Place{Area: p.Area, At: p.At.Sub(kind.Part)}, world.Enter
	if kind.Fixture == world.Lever {
		verb = world.Pull
	}
	settles := func(t memory.Trial) bool {
		return (t.Place == p || t.Place == corner) && (!again || verb == world.Pull || m.Now-t.Tick < secondLookTicks)
	}
	return !m.Standing.Forbids(verb) && !s.reaches.avoids(p, unreachable) && !slices.ContainsFunc(m.Trials, settles) &&
		!slices.ContainsFunc(m.Links, func(l memory.Link) bool { return l.From == p })
}

func (s *Scout) fixtureDetour(c *choice, p world.Place) int {
	if slices.ContainsFunc(s.mem.Links, func(l memory.Link) bool { return s.twins(l.From, p) }) {
		return twinDetour
	}
	return c.detour(s.onDoorstep(p))
}

// onDoorstep reports whether a cell lies close to where an exit has brought the hero, and no way back from there is known.
func (s *Scout) onDoorstep(p world.Place) bool {
	m := s.mem
	return slices.ContainsFunc(m.Links, func(in memory.Link) bool {
		back := func(out memory.Link) bool { return out.From.Area == in.To.Area && out.To.Area == in.From.Area }
		return in.To.Area == p.Area && m.Book.Wrap.Delta(in.To.At, p.At).Span() <= doorstep && !slices.ContainsFunc(m.Links, back)
	})
}

// twins reports whether two cells are joined by a straight row of one tile, as the exits along the edge of a map are.
func (s *Scout) twins(a, b world.Place) bool {
	if a.Area != b.Area || a.At.X != b.At.X && a.At.Y != b.At.Y {
		return false
	}
	cells, offset := s.mem.Cells.In(a.Area), b.At.Sub(a.At)
	step := world.Pos{X: min(max(offset.X, -1), 1), Y: min(max(offset.Y, -1), 1)}
	for at := a.At; at != b.At; at = at.Add(step) {
		if cells.At(at) != cells.At(b.At) {
			return false
		}
	}
	return true
}

// haunts adds the places where something wanted may have come back.
func (s *Scout) haunts(c *choice, wanted func(name string) bool) {
	m := s.mem
	if h, site := s.explorer.dueHaunt(wanted); h != nil {
		c.weigh(Passage{Site: site, By: Exploring}, -(hauntDetour >> h.Misses))
	}
	for _, h := range m.Haunts {
		if !wanted(h.Subject) || !hauntDue(m, h) || s.reaches.avoids(h.Place, barren) || s.reaches.avoids(h.Place, unreachable) {
			continue
		}
		for _, r := range s.reaches.all() {
			steps, leads := r.stepsTo(m.Book.Wrap, h.At)
			if !leads || r.origin.Area != h.Area {
				continue
			}
			if first, ok := s.toward(r); ok {
				c.weigh(first, steps-hauntDetour>>h.Misses)
			}
		}
	}
}

// toward returns the first stage of the way to a region. It is a guess if no journey is known.
func (s *Scout) toward(r reach) (Passage, bool) {
	if r.first == nil {
		return s.wayBack()
	}
	return s.journeys.firstStage(r.hop), true
}

// hidden adds the cells that may be exits, though they do not show it.
func (s *Scout) hidden(c *choice) {
	m := s.mem
	if m.Standing.Forbids(world.Enter) {
		return
	}
	s.hiddenHere(c)
	for _, r := range s.linked() {
		if c.found && r.cost > c.rank {
			break
		}
		if site, detour, ok := s.untrodden(r.origin.Area, &r.flood); ok && !s.swept.Active(r.origin, m.Now) {
			c.weigh(s.journeys.firstStage(r.hop), site.Steps+detour)
		}
	}
}

// hiddenHere is hidden for the hero's own map. The cells beyond traps and pads come last.
func (s *Scout) hiddenHere(c *choice) {
	area, d := s.mem.You.Area, s.distances.get()
	site, detour, ok := s.untrodden(area, d.finder)
	if beyond := d.pastTraps(); !ok && beyond != nil {
		site, detour, ok = s.untrodden(area, beyond)
		detour += trapDetour
	}
	if ok {
		c.weigh(Passage{Site: site, By: Probing, What: "hidden exit"}, detour)
	}
	s.pads(c)
}

// pads adds the nearest untried cell of a tile that carries the hero off and does it no harm. Routes keep off those, but one may be the only way on.
func (s *Scout) pads(c *choice) {
	m, terrain, flood := s.mem, s.reaches.terrain, s.distances.get().pastTraps()
	for i := 0; flood != nil && i < flood.Reached(); i++ {
		at, steps := flood.Nth(i)
		p := world.Place{Area: m.You.Area, At: at}
		if effect, tried := terrain.effectAt(at); effect.Carries && !effect.Harms() && !tried && !s.crossings.trodden(p) && !s.reaches.avoids(p, unreachable) {
			c.weigh(Passage{Site: Site{At: at, Steps: steps, Cost: steps}, By: Probing, What: m.Ground().Name(m.TileAt(at).Name)}, 0)
			return
		}
	}
}

// untrodden returns the likeliest hidden exit among the cells of a flood.
func (s *Scout) untrodden(area string, flood *pathing.Finder) (best Site, detour int, found bool) {
	m, cells, costs := s.mem, s.mem.Cells.In(area), s.distances.get().grid.costs
	familiar, effects := make([]bool, len(costs)), s.reaches.terrain.tiles
	for i := range flood.Reached() {
		if at, _ := flood.Nth(i); s.crossings.trodden(world.Place{Area: area, At: at}) {
			familiar[cells.At(at)] = true
		}
	}
	for i := range flood.Reached() {
		at, steps := flood.Nth(i)
		p, id := world.Place{Area: area, At: at}, cells.At(at)
		if found && steps >= best.Steps+detour {
			break
		}
		if costs[id] != stepCost || s.crossings.trodden(p) || int(id) < len(effects) && (effects[id].Harms() || effects[id].Refuses) {
			continue
		}
		if area == m.You.Area && s.reaches.terrain.guarded(at) {
			continue
		}
		extra := plainDetour
		if !familiar[id] {
			extra = 0
		} else if s.onDoorstep(p) {
			extra = doorstepDetour
		}
		linked := func(l memory.Link) bool { return l.From == p }
		if (!found || steps+extra < best.Steps+detour) && !s.reaches.avoids(p, unreachable) && !slices.ContainsFunc(m.Links, linked) {
			best, detour, found = Site{At: at, Steps: steps, Cost: steps}, extra, true
		}
	}
	return best, detour, found
}

// tour adds the map that has gone longest unseen, once the hero has had a look about this one.
func (s *Scout) tour(c *choice) {
	m := s.mem
	if m.Now-s.crossings.arrivedAt < lingerTicks {
		return
	}
	oldest := m.Now
	for _, r := range s.linked() {
		if a := m.Atlas().Area(r.origin.Area); a != nil && a.Seen < oldest {
			oldest, c.Passage, c.found = a.Seen, s.journeys.firstStage(r.hop), true
		}
	}
}
