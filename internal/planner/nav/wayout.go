package nav

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// How many ticks must pass before something is tried again as the way out.
const (
	retryLever     = 300
	retryExit      = 500
	retryKnownExit = 100
	retryGate      = barredTicks
)

const anywhere = math.MaxInt

// exitSearch picks what to try next, on a map whose way out is not known. Each method is nil if it has nothing left.
type exitSearch struct {
	*Journeys
	arrivals arrivals
}

// wayOut tries the likeliest things first. The way back is nearly always close to where the hero came in, even
// when it does not show, so all of that corner is tried before the rest of the map.
func (j *Journeys) wayOut() *Passage {
	s := exitSearch{j, j.fixtures.arrivals()}
	for _, try := range [...]func() *Passage{
		func() *Passage { return s.newExit(doorstep) },
		s.till,
		s.backtrack,
		func() *Passage { return s.gate(doorstep + 1) },
		func() *Passage { return s.ground(2 * doorstep) },
		s.lever,
		func() *Passage { return s.newExit(anywhere) },
		func() *Passage { return s.gate(anywhere) },
		s.unexplored,
		s.oldExit,
		func() *Passage { return s.ground(anywhere) },
	} {
		if p := try(); p != nil {
			return p
		}
	}
	return nil
}

// pick returns the fixture of least rank among those that pass a test.
func (s exitSearch) pick(test func(Fixture) bool, rank func(Fixture) int) *Passage {
	found := slices.DeleteFunc(slices.Clone(s.fixtures.Fixtures()), func(f Fixture) bool { return !test(f) })
	if len(found) == 0 {
		return nil
	}
	return new(s.fixtures.Using(slices.MinFunc(found, func(a, b Fixture) int { return rank(a) - rank(b) })))
}

// due reports whether a fixture has been left alone for some ticks.
func (s exitSearch) due(f Fixture, ticks int) bool { return !f.Tried || s.mem.Now-f.triedAt > ticks }

// longestUntried ranks first what is near, and was tried longest ago.
func longestUntried(f Fixture) int { return f.triedAt + f.Cost }

func (s exitSearch) newExit(within int) *Passage {
	apart := func(f Fixture) int { return s.arrivals.apart(f.At) }
	return s.pick(func(f Fixture) bool { return f.Fixture.Leads() && !f.Tried && apart(f) <= within }, apart)
}

func (s exitSearch) oldExit() *Passage {
	return s.pick(func(f Fixture) bool { return f.Fixture.Leads() && s.due(f, retryExit) }, longestUntried)
}

func (s exitSearch) till() *Passage {
	return s.pick(func(f Fixture) bool { return f.Fixture == world.Till && !f.Tried && s.mem.You.Shop }, longestUntried)
}

func (s exitSearch) lever() *Passage {
	return s.pick(func(f Fixture) bool { return f.Fixture == world.Lever && s.due(f, retryLever) }, longestUntried)
}

func (s exitSearch) gate(within int) *Passage {
	return s.pick(
		func(f Fixture) bool {
			return f.Fixture == world.Gate && s.due(f, retryGate) && s.arrivals.apart(f.At) <= within
		},
		func(f Fixture) int { return longestUntried(f) + 2*s.arrivals.apart(f.At) })
}

func (s exitSearch) unexplored() *Passage {
	if len(s.distances.get().frontier()) == 0 {
		return nil
	}
	return &Passage{By: Exploring}
}

// backtrack takes a known exit that leads out of a shop or toward the first map, though the rest of the way is unknown.
func (s exitSearch) backtrack() *Passage {
	m := s.mem
	depth := m.Atlas().Area(m.You.Area).Depth
	for i, h := range s.search() {
		l := &m.Links[i]
		if to := m.Atlas().Area(l.To.Area); h.first != l || to == nil || to.Depth >= depth && (!m.Shopping().BehindTill() || l.Shop) {
			continue
		}
		if !slices.ContainsFunc(m.Trials, func(t memory.Trial) bool { return t.Place == l.From && m.Now-t.Tick < retryKnownExit }) {
			return new(h.passage("exit"))
		}
	}
	return nil
}

// ground picks plain ground that the hero has not stood on, since an exit need not show.
// A door is usually straight behind whoever has come through it, so cells in line with an arrival come first.
func (s exitSearch) ground(within int) (best *Passage) {
	flood, least := s.distances.get().finder, math.MaxInt
	for i := range flood.Reached() {
		at, steps := flood.Nth(i)
		apart := s.arrivals.apart(at)
		rank := 2*apart + steps
		if s.arrivals.inLine(at) {
			rank -= 2 * doorstep
		}
		if apart <= within && rank < least && !s.crossings.stood[at] && s.mem.TileAt(at).Walk && !s.terrain.avoids(at, unreachable) {
			best, least = &Passage{Site: Site{At: at, Steps: steps, Cost: steps}, By: Probing, What: "hidden exit"}, rank
		}
	}
	return best
}
