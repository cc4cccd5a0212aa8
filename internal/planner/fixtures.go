package planner

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// settleTicks is how long an exit may take to work.
const settleTicks = 8

var errDeadEnd = errors.New("it leads nowhere")

// fixture is an exit, a lever, a sign or a shut gate that the hero can walk to.
type fixture struct {
	site
	*world.Kind
	corner world.Place
	// tried is one more than the tick at which it was last tried, or zero.
	tried int
}

func (f fixture) label() string { return cmp.Or(f.Label, world.Spaced(f.Name)) }

// target names it in an option id.
func (f fixture) target() string {
	h := fnv.New32a()
	h.Write([]byte(f.corner.Area + f.corner.At.String()))
	return fmt.Sprintf("%s_%03x", cmp.Or(world.Slug(f.label(), 20), string(f.Fixture)), h.Sum32()>>20)
}

// verb is what is done with it.
func (f fixture) verb() world.Verb {
	switch {
	case f.Fixture.Leads():
		return world.Enter
	case f.Fixture == world.Lever:
		return world.Pull
	case f.Fixture == world.Sign:
		return world.Read
	}
	return ""
}

func shut(tile *world.Kind) bool { return tile.Fixture == world.Gate && !tile.Walk }

// walkable is reach for a cell that the flood has got to, or got beside.
func (s *survey) walkable(at world.Pos) (site, bool) {
	s.flood(searchFlood)
	for _, d := range [...]world.Dir{"", world.North, world.East, world.South, world.West} {
		if _, reached := s.p.flooder.Steps(s.p.mem.Book.Wrap.Neighbour(at, d)); reached {
			return s.reach(at)
		}
	}
	return site{}, false
}

// fixtures lists those of this map, cheapest first. One that covers several cells is listed at its nearest.
func (s *survey) fixtures() []fixture {
	if s.fixed != nil {
		return s.fixed
	}
	m, tried := s.p.mem, map[world.Pos]int{}
	for _, t := range m.Trials {
		if t.Area == m.You.Area {
			tried[t.At] = t.Tick + 1
		}
	}
	for _, at := range s.p.crossing.avoided {
		tried[at] = max(tried[at], 1)
	}
	s.fixed = []fixture{}
	for _, chunk := range s.chunks {
		for i, id := range &chunk.Tiles {
			f := fixture{Kind: &m.Book.Kinds[id]}
			if (!f.Walk || f.verb() == "") && !shut(f.Kind) {
				continue
			}
			if way, ok := s.walkable(chunk.Pos(i)); ok {
				f.site, f.corner = way, world.Place{Area: m.You.Area, At: way.at.Sub(f.Part)}
				f.tried = max(tried[f.corner.At], tried[way.at])
				s.fixed = append(s.fixed, f)
			}
		}
	}
	slices.SortStableFunc(s.fixed, func(a, b fixture) int { return a.cost - b.cost })
	listed := map[world.Place]bool{}
	s.fixed = slices.DeleteFunc(s.fixed, func(f fixture) (again bool) {
		again, listed[f.corner] = listed[f.corner], true
		return again
	})
	return s.fixed
}

// operate plans using the fixture that a goal names.
func (x *expansion) operate(g world.Goal) (*Step, error) {
	for _, f := range x.s.fixtures() {
		if f.verb() == g.Verb && f.target() == g.Target {
			return x.p.using(f), nil
		}
	}
	return nil, errors.New("it is not on this map, or is out of reach")
}

func (p *Planner) using(f fixture) *Step {
	step := &Step{Do: workApply, What: f.label(), cost: settleTicks}
	if f.Fixture == world.Till || slices.Contains(p.crossing.avoided, f.at) {
		step.Do = workTread
	} else if f.Fixture == world.Gate {
		step.Do = workProbe
	}
	return step.at(f.site)
}

// apply stands on a fixture and works it. An exit's task ends by the hero being elsewhere.
func (p *Planner) apply(t *task) (world.Act, error) {
	m, tile := p.mem, p.mem.TileAt(t.site.at)
	switch {
	case t.sent > 0 && !tile.Fixture.Leads():
		return world.Act{}, ErrDone
	case t.sent > 0:
		return p.awaitExit(t)
	case m.You.At != t.site.at && m.Reach(t.site.at) <= 1 && p.occupied(t.site.at):
		return p.awaitRoom(t)
	case m.You.At != t.site.at:
		t.trip.aim(false, t.site.at)
		return p.walk(&t.trip)
	}
	m.Try(t.site.at.Sub(tile.Part), false)
	t.began = m.Now
	return p.send(t, world.Act{Do: world.DoApply})
}

// tread steps onto a cell that routes avoid, because it is an exit or may be one.
func (p *Planner) tread(t *task) (world.Act, error) {
	m, at := p.mem, t.site.at
	switch {
	case m.You.At == at && t.sent > 0:
		return p.awaitExit(t)
	case m.You.At == at:
		// Arriving on an exit does not set it off.
		for _, d := range world.Dirs {
			if beside := m.Book.Wrap.Neighbour(at, d); p.known().open(beside) && !p.occupied(beside) {
				return world.Act{Do: world.DoMove, Dir: d}, nil
			}
		}
		return p.awaitRoom(t)
	case m.Reach(at) > 1:
		t.trip.aim(true, at)
		return p.walk(&t.trip)
	case p.occupied(at):
		return p.awaitRoom(t)
	}
	t.began = m.Now
	if t.Do != workProbe {
		m.Try(at, false)
	}
	return p.send(t, p.moveTo(at))
}

func (p *Planner) awaitExit(t *task) (world.Act, error) {
	if p.mem.Now-t.began < settleTicks {
		return world.Act{Do: world.DoWait}, nil
	}
	p.mem.Unlink(world.Place{Area: p.mem.You.Area, At: t.site.at})
	return world.Act{}, errDeadEnd
}

// awaitRoom gives whoever is on a fixture a moment to leave it, or strikes them if they are a foe.
func (p *Planner) awaitRoom(t *task) (world.Act, error) {
	if act, ok := p.strikeAt(t.site.at); ok {
		return act, nil
	}
	t.trip.waited++
	if t.trip.waited > tripPatience {
		p.shun(t.site.at, 0, takenTicks, unreachable)
		return world.Act{}, errInTheWay
	}
	return world.Act{Do: world.DoWait}, nil
}

// strikeAt returns a blow at the foe on a cell, if there is one.
func (p *Planner) strikeAt(at world.Pos) (world.Act, bool) {
	for _, foe := range p.danger.foes {
		if foe.At == at && p.mem.Book.Traits.Indoors && p.mem.Sighting(foe.ID).Seen == p.mem.Now {
			return world.Act{Do: world.DoAttack, Thing: foe.ID}, true
		}
	}
	return world.Act{}, false
}

// arrivals are the cells at which exits have brought the hero to the part of this map that it is in.
func (s *survey) arrivals() (cells []world.Pos) {
	m := s.p.mem
	for _, l := range slices.Backward(m.Links) {
		if l.To.Area != m.You.Area || l.From.Area == m.You.Area && !m.You.Shop {
			continue
		}
		if _, ok := s.walkable(l.To.At); ok && !slices.Contains(cells, l.To.At) {
			cells = append(cells, l.To.At)
		}
	}
	return cells
}

// apart is how far at is from the nearest of some cells, or zero if there are none.
func apart(m *memory.Memory, at world.Pos, cells []world.Pos) (least int) {
	for i, cell := range cells {
		if d := m.Book.Wrap.Delta(at, cell).Span(); i == 0 || d < least {
			least = d
		}
	}
	return least
}
