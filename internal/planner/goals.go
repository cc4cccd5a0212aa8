package planner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// MaxCount is the most that one goal may ask for.
const MaxCount = 999

// Start is the target of the goal that leads back to where the hero began.
const Start = "start"

var errNoPlan = errors.New("nothing known can achieve it")

// aim is a goal made exact at the moment that it begins.
type aim struct {
	world.Goal
	// hold, if set, is what the bag must hold for the goal to be done.
	hold world.Bag
}

func (p *Planner) aimAt(g world.Goal) (aim, error) {
	m := p.mem
	g.Count = min(max(g.Count, 1), MaxCount)
	a := aim{Goal: g}
	if (g.Verb == world.Get || g.Verb == world.Gather) && p.isItem(g.Target) {
		most := p.capacityOr(m.You.Bag[g.Target] + g.Count)
		if m.You.Bag[g.Target] >= most {
			return a, fmt.Errorf("the bag holds only %d", most)
		}
		a.hold = world.Bag{g.Target: min(m.You.Bag[g.Target]+g.Count, most)}
	}
	if g.Verb == world.Buy {
		a.hold = world.Bag{g.Target: m.You.Bag[g.Target] + 1}
	}
	return a, nil
}

// isItem also knows the items that only a refusal, a corpse or a trader has shown.
func (p *Planner) isItem(name string) bool {
	m := p.mem
	return m.Book.IsItem(name) || m.You.Bag[name] > 0 ||
		slices.ContainsFunc(m.Shortages, func(s memory.Shortage) bool { return s.Item == name })
}

// errNoSuch starts the error for a goal whose target is not known by that name.
var errNoSuch = errors.New("there is no such")

// plan expands an aim. The error says why there is no plan.
func (x *expansion) plan(a aim) (*Step, error) {
	step, err := x.root(a)
	if err == nil && step == nil {
		err = errNoPlan
	}
	return step, err
}

func (x *expansion) root(a aim) (*Step, error) {
	p, m := x.p, x.p.mem
	unknown := func(what string) (*Step, error) { return nil, fmt.Errorf("%w %s as %q", errNoSuch, what, a.Target) }
	switch a.Verb {
	case world.Gather:
		if len(m.Book.Yields[a.Target]) == 0 {
			return unknown("thing to gather")
		}
		var ways []way
		for _, tile := range m.Book.Yields[a.Target] {
			ways = append(ways, way{0, func() *Step { return x.gather(workGather, tile, a.hold[a.Target]-m.You.Bag[a.Target]) }})
		}
		return x.cheapest(ways), nil
	case world.Get:
		if a.hold != nil {
			return x.need(x.s.item(a.Target), a.hold[a.Target]), nil
		} else if len(m.Book.Builds[a.Target]) == 0 {
			return unknown("item or building")
		}
		return x.build(a.Target), nil
	case world.Make:
		if _, ok := m.Book.Recipes[a.Target]; !ok {
			return unknown("recipe")
		}
		return x.make(a.Target, 1, nil), nil
	case world.Earn:
		milestone, ok := m.Book.Milestone(a.Target)
		if !ok {
			return unknown("milestone")
		}
		return x.milestone(milestone), nil
	case world.Hunt:
		if c, ok := m.Book.Creatures[a.Target]; !ok && !m.Hostile(a.Target) {
			return unknown("creature")
		} else if !m.Hostile(a.Target) && len(c.Drops) == 0 && !p.quarry(a.Target) {
			return nil, errors.New("it is no prey")
		}
		return x.hunt(a.Target), nil
	case world.Eat:
		if len(m.Book.Items[a.Target].Restores) == 0 {
			return unknown("food")
		}
		return x.eat(a.Target), nil
	case world.Drink:
		if len(m.Book.Tiles[a.Target].Restores) == 0 {
			return unknown("place to drink")
		}
		return x.gather(workDrink, a.Target, 1), nil
	case world.Explore:
		if !world.Dir(a.Target).Valid() {
			return unknown("direction")
		}
		return &Step{Do: workExplore, What: a.Target, cost: ExploreTicks}, nil
	case world.Go:
		return x.goTo(a.Target)
	case world.Talk, world.Loot:
		return x.visit(a.Goal)
	case world.Trade:
		t, offer, ok := p.offerOf(a.Goal)
		if !ok {
			return nil, errors.New("the offer no longer stands")
		}
		if step := x.trade(t, offer, 1); step != nil {
			return step, nil
		}
		return nil, errors.New("it is a bad trade")
	case world.Rest:
		return p.resting(), nil
	case world.Enter, world.Pull, world.Read:
		return x.operate(a.Goal)
	case world.Buy, world.Sell, world.Pay:
		return x.shopping(a.Goal)
	}
	return nil, fmt.Errorf("there is no such verb as %q", a.Verb)
}

// quarry reports whether a milestone asks for a kind of creature to be slain.
func (p *Planner) quarry(kind string) bool {
	return slices.ContainsFunc(p.mem.Book.Milestones, func(m world.Milestone) bool { return m.Slain == kind })
}

func (x *expansion) eat(item string) *Step {
	step := &Step{Do: workEat, What: item, Count: 1, cost: 1}
	if x.p.isBanned(key(world.DoUse, item)) {
		return nil
	}
	return x.needAll(step, x.s.amounts(x.p.mem.Needs(key(world.DoUse, item), world.Bag{item: 1})), 1)
}

// visit plans talking to a thing, or looting it. The target is its id, or a kind.
func (x *expansion) visit(g world.Goal) (*Step, error) {
	m := x.p.mem
	own := m.Sighting(g.Target)
	fits := func(kind string) bool {
		return m.Sociable(kind) || slices.ContainsFunc(m.Book.Milestones, func(m world.Milestone) bool { return m.Did == world.DoTalk && m.With == kind })
	}
	do, act := workTalk, world.DoTalk
	if g.Verb == world.Loot {
		do, act, fits = workLoot, world.DoTake, func(kind string) bool { return world.Thing{Kind: kind}.Lootable() }
	}
	found := x.s.things(func(t *memory.Sighting) bool { return fits(t.Kind) && (t == own || t.Kind == g.Target) })
	switch {
	case len(found) > 0:
		t := found[0]
		return x.tools((&Step{Do: do, What: t.Kind, via: t.ID, cost: 1}).at(t.site), x.s.amounts(m.Lessons[key(act, t.Kind)])), nil
	case fits(g.Target):
		return (&Step{Do: do, What: g.Target}).after(x.find(x.s.entry(placeEntry, g.Target))), nil
	}
	return nil, errors.New("it is gone, or out of reach")
}

func (x *expansion) goTo(target string) (*Step, error) {
	m := x.p.mem
	step := &Step{Do: workGo, What: target}
	place, ok := x.p.placeOf(target)
	switch area := m.AreaNamed(target); {
	case !ok && area != nil:
		return x.journey(area)
	case !ok && m.Book.ID(target) != world.Unknown:
		step.via = target
		return x.atTile(step, target), nil
	case !ok:
		return nil, fmt.Errorf("%w place as %q", errNoSuch, target)
	case place.Area != m.You.Area && m.Area(place.Area) != nil:
		journey, err := x.journey(m.Area(place.Area))
		if err != nil {
			return nil, err
		}
		return step.after(journey), nil
	case place.Area != m.You.Area:
		return nil, errors.New("it is on another map")
	}
	way, ok := x.s.reach(place.At)
	if !ok {
		way = site{place.At, m.Dist(place.At), m.Dist(place.At)}
	}
	return step.at(way), nil
}

// placeOf reads "start", a mark's name, or "x,y".
func (p *Planner) placeOf(target string) (world.Place, bool) {
	m := p.mem
	if i := slices.IndexFunc(m.Marks, func(mark memory.Mark) bool { return mark.Name == target }); i >= 0 {
		return m.Marks[i].Place, true
	}
	if target == Start && m.Start != nil {
		return *m.Start, true
	}
	xs, ys, _ := strings.Cut(target, ",")
	x, errX := strconv.Atoi(xs)
	y, errY := strconv.Atoi(ys)
	ok := cmp.Or(errX, errY) == nil && max(x, -x, y, -y) <= world.MaxCoord
	return world.Place{Area: m.You.Area, At: m.Book.Wrap.Norm(world.Pos{X: x, Y: y})}, ok
}
