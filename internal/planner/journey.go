package planner

import (
	"errors"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// hopTicks is what taking an exit costs a journey, and dreadTicks passing through a map that is shunned.
	hopTicks   = 12
	dreadTicks = 300
	// cutTicks is how long two exits of one map are believed to have no way between them.
	cutTicks = 3000
	// doorstep is how near to where the hero came in the way back usually lies.
	doorstep = 2
)

var errNoRoute = errors.New("no way to that map is known")

// hop is the cheapest journey that ends by taking one link.
type hop struct {
	cost  int
	first *memory.Link
	way   site // to the first
}

// hops searches the graph of exits. It is indexed like the memory's Links, and first is nil where there is no journey.
// Only this map's ground is searched. On the others, a way between two exits is assumed until it has proved shut.
func (s *survey) hops() []hop {
	if s.journeys != nil {
		return s.journeys
	}
	p, m := s.p, s.p.mem
	s.journeys = make([]hop, len(m.Links))
	leaving, settled := map[string][]int{}, make([]bool, len(m.Links))
	for i := range m.Links {
		l := &m.Links[i]
		leaving[l.From.Area] = append(leaving[l.From.Area], i)
		if l.From.Area != m.You.Area {
			continue
		}
		if way, ok := s.walkable(l.From.At); ok {
			s.journeys[i] = hop{way.cost + hopTicks, l, way}
		}
	}
	for {
		next := -1
		for i, h := range s.journeys {
			if h.first != nil && !settled[i] && (next < 0 || h.cost < s.journeys[next].cost) {
				next = i
			}
		}
		if next < 0 {
			return s.journeys
		}
		settled[next] = true
		came, so := m.Links[next], s.journeys[next]
		if a := m.Area(came.To.Area); a != nil && a.ShunnedTil > m.Now {
			so.cost += dreadTicks
		}
		for _, i := range leaving[came.To.Area] {
			onward := so
			onward.cost += m.Book.Wrap.Dist(came.To.At, m.Links[i].From.At) + hopTicks
			cut := p.cuts[[2]world.Place{came.From, m.Links[i].From}] > m.Now
			if came.From == p.crossing.came && came.To.Area == m.You.Area {
				_, open := s.walkable(m.Links[i].From.At)
				cut = !open
			}
			if h := s.journeys[i]; !cut && (h.first == nil || onward.cost < h.cost) {
				s.journeys[i] = onward
			}
		}
	}
}

// noteCuts files which exits of this map cannot be reached from where the hero came in.
func (p *Planner) noteCuts() {
	m := p.mem
	for _, l := range m.Links {
		if l.From.Area != m.You.Area {
			continue
		}
		if _, ok := p.survey().walkable(l.From.At); ok {
			delete(p.cuts, [2]world.Place{p.crossing.came, l.From})
		} else if len(p.cuts) < 4096 {
			p.cuts[[2]world.Place{p.crossing.came, l.From}] = m.Now + cutTicks
		}
	}
}

// routeTo returns the cheapest known journey to a map, and into its shop if it has one.
func (s *survey) routeTo(a *memory.Area) (best hop) {
	for i, h := range s.hops() {
		if l := &s.p.mem.Links[i]; h.first != nil && l.To.Area == a.ID && (l.Shop || !a.Shop) && (best.first == nil || h.cost < best.cost) {
			best = h
		}
	}
	return best
}

// journey plans going to another map. It plans the first exit only, and is planned again on the far side of that.
func (x *expansion) journey(a *memory.Area) (*Step, error) {
	p, m := x.p, x.p.mem
	step := &Step{Do: workArrive, What: a.Name}
	if a.ID == m.You.Area && (m.You.Shop || !a.Shop) {
		return step, nil
	}
	if h := x.s.routeTo(a); h.first != nil {
		exit := &Step{Do: workTread, What: "exit", cost: h.cost - h.way.cost}
		if h.first.Apply {
			exit.Do = workApply
		}
		if to := m.Area(h.first.To.Area); to != nil {
			exit.What = "exit to " + world.Spaced(to.Name)
		}
		return step.after(exit.at(h.way)), nil
	}
	// With no route, the way back is looked for. The hero came from there, so there is likely to be one.
	if p.here().Depth > a.Depth {
		if search := x.searchExit(); search != nil {
			search.cost += 4 * hopTicks
			return step.after(search), nil
		}
	}
	return nil, errNoRoute
}

// searchExit plans the next thing to try, on a map whose way out is not known. It is nil when all has been tried,
// and then the search starts over.
func (x *expansion) searchExit() *Step {
	p, m, s := x.p, x.p.mem, x.s
	arrivals := s.arrivals()
	pick := func(test func(fixture) bool, rank func(fixture) int) *Step {
		found := slices.DeleteFunc(slices.Clone(s.fixtures()), func(f fixture) bool { return !test(f) })
		if len(found) == 0 {
			return nil
		}
		return p.using(slices.MinFunc(found, func(a, b fixture) int { return rank(a) - rank(b) }))
	}
	exit := func(within int) *Step {
		return pick(func(f fixture) bool { return f.Fixture.Leads() && f.tried == 0 && apart(m, f.at, arrivals) <= within },
			func(f fixture) int { return apart(m, f.at, arrivals) })
	}
	gate := func(within int) *Step {
		return pick(func(f fixture) bool {
			return f.Fixture == world.Gate && (f.tried == 0 || m.Now-f.tried > cutTicks) && apart(m, f.at, arrivals) <= within
		}, func(f fixture) int { return f.tried + f.cost + 2*apart(m, f.at, arrivals) })
	}
	// An exit need not show, so plain ground is tried too.
	ground := func(within int) *Step {
		var best *Step
		for i, least := 0, math.MaxInt; i < p.flooder.Reached(); i++ {
			at, steps := p.flooder.Nth(i)
			d := apart(m, at, arrivals)
			rank := 2*d + steps
			if slices.ContainsFunc(arrivals, func(a world.Pos) bool { return a.X == at.X || a.Y == at.Y }) {
				rank -= 2 * doorstep
			}
			if d <= within && rank < least && !p.crossing.stood[at] && m.TileAt(at).Walk && !p.isShunned(at, unreachable) {
				best, least = (&Step{Do: workProbe, What: "hidden exit"}).at(site{at, steps, steps}), rank
			}
		}
		return best
	}
	for _, try := range [...]func() *Step{
		func() *Step { return exit(doorstep) },
		func() *Step {
			return pick(func(f fixture) bool { return f.Fixture == world.Till && f.tried == 0 && m.You.Shop }, func(f fixture) int { return f.cost })
		},
		x.backtrack,
		func() *Step { return gate(doorstep + 1) },
		func() *Step { return ground(2 * doorstep) },
		func() *Step {
			return pick(func(f fixture) bool { return f.Fixture == world.Lever && m.Now-f.tried > cutTicks/10 }, func(f fixture) int { return f.tried + f.cost })
		},
		func() *Step { return exit(math.MaxInt) },
		func() *Step { return gate(math.MaxInt) },
		func() *Step {
			if len(s.frontier()) == 0 {
				return nil
			}
			return &Step{Do: workExplore, cost: ExploreTicks}
		},
		func() *Step {
			return pick(func(f fixture) bool { return f.Fixture.Leads() && m.Now-f.tried > banTicks }, func(f fixture) int { return f.tried + f.cost })
		},
		func() *Step { return ground(math.MaxInt) },
	} {
		if step := try(); step != nil {
			return step
		}
	}
	return nil
}

// backtrack plans a known exit that leads out of a shop or toward the first map, though the rest of the way is unknown.
func (x *expansion) backtrack() *Step {
	m, depth := x.p.mem, x.p.here().Depth
	for i, h := range x.s.hops() {
		l := &m.Links[i]
		if to := m.Area(l.To.Area); h.first == l && to != nil && !x.p.justTried(l.From) && (to.Depth < depth || m.You.Shop && !l.Shop) {
			step := &Step{Do: workTread, What: "exit"}
			if l.Apply {
				step.Do = workApply
			}
			return step.at(h.way)
		}
	}
	return nil
}

func (p *Planner) justTried(exit world.Place) bool {
	return slices.ContainsFunc(p.mem.Trials, func(t memory.Trial) bool { return t.Place == exit && p.mem.Now-t.Tick < banTicks/5 })
}

// probe walks onto a cell, in case that is an exit, or a gate that opens.
func (p *Planner) probe(t *task) (world.Act, error) {
	at := t.site.at
	switch m := p.mem; {
	case p.crossing.stood[at]:
		return world.Act{}, ErrDone
	case shut(m.TileAt(at)):
		if !slices.Contains(p.crossing.willing, at) {
			if t.sent > 0 || t.atGate {
				return world.Act{}, ErrDone
			}
			m.Try(at, false)
			p.markWays()
		}
		t.atGate = true
	case m.You.At == at && t.sent == 0 && !t.atGate && t.trip.waited == 0, m.Reach(at) == 1 && !p.occupied(at) && m.TileAt(at).Fixture != world.Door:
		act, err := p.tread(t)
		if err != nil {
			p.crossing.stood[at] = true
		}
		return act, err
	case m.You.At == at || p.occupied(at):
		p.crossing.stood[at] = true
		return world.Act{}, ErrDone
	}
	t.trip.aim(false, at)
	return p.walk(&t.trip)
}
