package nav

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// idleTicks is how long a hero must stand still to count as no longer on its way anywhere.
	idleTicks = 24
	// The hero looks into a narrow place from up to approach steps before it.
	approach = 3
	// layByFlood is the cells searched for a lay-by. One straight before the mouth of a narrow place seems mouthDetour farther.
	layByFlood, mouthDetour = 300, 2
	// clearTicks is how long the hero stays aside after the other should have come by.
	clearTicks = 2
	// A hero that is held up backs off after queueTicks and up to queueJitter more, or twice that if it has the right of way.
	queueTicks, queueJitter = 3, 5
	// nudgeTicks is how long another hero must have waited beside an idle one, to be let by.
	nudgeTicks = 2
	// busyTicks is how long narrow places count as busy, after another hero was seen in one.
	busyTicks = 100
	// neglectTicks is how long ground must have gone unseen, to be worth adding to the traffic for.
	neglectTicks = 600
)

// Traffic gets heroes past each other where there is room for only one.
//
// They exchange no words, and each works out the same answer from what both can see: of two that meet, the one that is
// nearer to a lay-by backs into it and waits. Whoever is behind that one is nearer still, so a whole queue backs out
// together. A player may keep to no such rule, and so a hero that is held up for long backs off anyway.
type Traffic struct {
	mem        *memory.Memory
	terrain    *Terrain
	bystanders *bystanders
	jitter     int

	// aside runs while the hero is making way, for somebody who was last seen at from.
	aside cooldown.Timer
	from  world.Pos
	// awaited is that hero's id, if it is expected to come by.
	awaited string
	busy    cooldown.Timer
}

// ground is what heroes can walk on. The unknown is taken to be open, or every passage would seem to end where sight does.
func (tr *Traffic) ground() *costGrid {
	grid := tr.terrain.known()
	grid.costs[world.Unknown] = stepCost
	return grid
}

// watchTraffic takes in a frame.
func (tr *Traffic) watchTraffic() {
	tr.bystanders.observe()
	if slices.ContainsFunc(tr.bystanders.list, func(s bystander) bool { return s.traveller() && tr.narrow(tr.ground(), s.At) }) {
		tr.busy.Start(tr.mem.Now, busyTicks)
	}
}

// uncrowded leaves out the vantages that lie beyond a narrow place while those are busy, unless that would leave none.
// A hero with only a stroll in mind should not hold up one with work to do.
func (tr *Traffic) uncrowded(flood *pathing.Finder, vantages []Vantage) []Vantage {
	m := tr.mem
	if !tr.busy.Active(m.Now) {
		return vantages
	}
	grid := tr.ground()
	narrow := func(at world.Pos) bool { return tr.narrow(grid, at) }
	left := slices.DeleteFunc(slices.Clone(vantages), func(v Vantage) bool {
		_, seen := m.Cells.Cell(v.At)
		return m.Now-seen < neglectTicks && slices.ContainsFunc(flood.Path(v.At), narrow)
	})
	if len(left) == 0 {
		return vantages
	}
	return left
}

// narrow reports whether nobody could get past somebody who stood on a cell.
func (tr *Traffic) narrow(grid *costGrid, at world.Pos) bool {
	if grid.ways(at) != 1 {
		return tr.mem.Book.Wrap.Chokes(at, grid.open)
	}
	// The end of a blind alley is part of it, but a niche in the side of a passage is not.
	return !slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool {
		beside := tr.mem.Book.Wrap.Neighbour(at, d)
		return grid.open(beside) && grid.ways(beside) > 2
	})
}

// oncoming returns the nearest hero that is coming toward this one along a path, through a narrow place that is at hand.
// It also returns the steps to that hero.
func (tr *Traffic) oncoming(grid *costGrid, path []world.Pos) (*bystander, int) {
	wrap, last, entered := tr.mem.Book.Wrap, tr.mem.You.At, false
	for i, at := range path {
		narrow := tr.narrow(grid, at)
		if !narrow && (entered || i >= approach) {
			break
		}
		if s := tr.bystanders.at(at); narrow && s.traveller() && (approaches(wrap, s, last, path[i+1:]) || tr.cornered(grid, s, last)) {
			return s, i + 1
		}
		last, entered = at, entered || narrow
	}
	return nil, 0
}

// approaches reports whether somebody on a path is going against it. Last is the cell before theirs, and rest those after.
// One that has just come round a corner faces the wall, so any step counts that is not along the path.
func approaches(wrap world.Wrap, s *bystander, last world.Pos, rest []world.Pos) bool {
	along := wrap.Neighbour(last, s.heading) == s.At || len(rest) > 0 && wrap.Neighbour(s.At, s.heading) == rest[0]
	return s.heading != "" && !along
}

// cornered reports whether somebody is in a blind alley, and so must come back by a cell whichever way they are going now.
func (tr *Traffic) cornered(grid *costGrid, s *bystander, by world.Pos) bool {
	_, found := tr.layBy(grid, s.At, []world.Pos{by})
	return !found
}

// layBy returns the way from a cell to the nearest place where others can pass, never through the cells that are taken.
// The way is empty if the cell is such a place, and found is false if there is none.
func (tr *Traffic) layBy(grid *costGrid, from world.Pos, taken []world.Pos) (path []world.Pos, found bool) {
	wrap, blocked := tr.mem.Book.Wrap, *grid
	blocked.without = taken
	flood := tr.terrain.flood(&blocked, layByFlood, from)
	best, least := from, math.MaxInt
	for i := range flood.Reached() {
		at, cost := flood.Nth(i)
		if cost >= least {
			break
		}
		if tr.narrow(grid, at) || from == tr.mem.You.At && tr.mem.Cells.At(at) == world.Unknown {
			continue
		}
		for _, d := range world.Dirs {
			mouth := wrap.Neighbour(at, d)
			if within := wrap.Neighbour(mouth, d); grid.open(mouth) && grid.open(within) && tr.narrow(grid, mouth) && tr.narrow(grid, within) {
				cost += mouthDetour
			}
		}
		if cost < least {
			best, least = at, cost
		}
	}
	return slices.Clone(flood.Path(best)), least < math.MaxInt
}

// mustYield reports whether this hero is the one to back off for another.
func (tr *Traffic) mustYield(grid *costGrid, other *bystander) bool {
	you := tr.mem.You.At
	mine, can := tr.layBy(grid, you, []world.Pos{other.At})
	theirs, theyCan := tr.layBy(grid, other.At, []world.Pos{you})
	if !can || !theyCan {
		return can
	}
	return cmp.Or(len(mine)-len(theirs), you.X-other.At.X, you.Y-other.At.Y) < 0
}

// giveWay returns the hero's act if it is to make way for others, and not follow its trip.
func (tr *Traffic) giveWay(t *Trip) (world.Act, bool) {
	m := tr.mem
	if !tr.aside.Active(m.Now) && !slices.ContainsFunc(tr.bystanders.list, func(s bystander) bool { return s.traveller() }) {
		return wait, false
	}
	grid := tr.ground()
	switch other, steps := tr.oncoming(grid, t.path); {
	case other != nil && (tr.aside.Active(m.Now) || tr.mustYield(grid, other)):
		tr.standAside(other.At, steps+clearTicks)
		tr.awaited = other.ID
	case slices.ContainsFunc(tr.bystanders.list, func(s bystander) bool { return s.ID == tr.awaited }):
		tr.aside = cooldown.Timer{} // It has come by, or turned back.
	}
	if !tr.aside.Active(m.Now) {
		return wait, false
	}
	act, ok := tr.retreat(grid)
	if !ok {
		tr.aside = cooldown.Timer{}
	}
	return act, ok
}

func (tr *Traffic) standAside(from world.Pos, ticks int) {
	tr.from, tr.awaited = from, ""
	tr.aside.Start(tr.mem.Now, ticks)
}

// retreat returns the next step to a lay-by, or a wait. It is false if there is no lay-by on this side of the other hero.
func (tr *Traffic) retreat(grid *costGrid) (world.Act, bool) {
	you := tr.mem.You.At
	taken := []world.Pos{tr.from}
	for _, s := range tr.bystanders.list {
		taken = append(taken, s.At)
	}
	path, found := tr.layBy(grid, you, taken)
	if !found {
		path, found = tr.layBy(grid, you, taken[:1]) // Those behind will back off too.
	}
	if len(path) == 0 || tr.terrain.Occupied(path[0]) {
		return wait, found
	}
	return tr.terrain.moveTo(path[0]), true
}

// queue waits behind a hero who is in the only way. After a while it backs off, in case it is the one in the way.
func (tr *Traffic) queue(t *Trip, other *bystander) world.Act {
	m, grid := tr.mem, tr.ground()
	// The wait differs from hero to hero and from place to place, so that two do not keep backing off together.
	patience := queueTicks + (tr.jitter+(m.You.At.X+m.You.At.Y)&0xff*(1+tr.jitter/queueJitter))%queueJitter
	if oncoming, _ := tr.oncoming(grid, t.path); oncoming != nil {
		patience *= 2
	}
	if t.blocked > patience {
		t.blocked = 0
		tr.standAside(other.At, patience)
	}
	return wait
}

// LetBy returns a step out of a narrow place, for a hero that is idle there while another waits to get by.
// Otherwise it returns a wait.
func (tr *Traffic) LetBy() world.Act {
	m := tr.mem
	for _, s := range tr.bystanders.list {
		waiting := s.Kind == world.KindHero && s.still >= nudgeTicks && m.Book.Wrap.Neighbour(s.At, s.heading) == m.You.At
		if waiting || tr.aside.Active(m.Now) && m.Dist(s.At) <= approach {
			if grid := tr.ground(); tr.narrow(grid, m.You.At) {
				tr.standAside(s.At, queueTicks)
				act, _ := tr.retreat(grid)
				return act
			}
		}
	}
	return wait
}
