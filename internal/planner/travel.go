package planner

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	// routeLimit caps one A* search at a few milliseconds.
	routeLimit = 20_000
	// tripPatience is how many steps may bring the hero no closer, and show it nothing new.
	tripPatience = 24
	// takenTicks is how long somebody who was in the way is thought to stay there.
	takenTicks = 300
	// lookAhead is how much of a route is checked each tick.
	lookAhead = 16
	// doorPatience is how many pushes a door may take, and gatePatience how many ticks a gate.
	doorPatience, gatePatience = 150, 20
)

var (
	errNoWay      = errors.New("there is no way there")
	errNoProgress = errors.New("it got no closer")
	errInTheWay   = errors.New("somebody stood in the way")
)

// trip is a walk to the nearest of some targets.
type trip struct {
	targets []world.Pos
	beside  bool
	// shuns is what a target that cannot be reached is shunned as.
	shuns shunKind
	path  []world.Pos
	// goal is the target that the path leads to.
	goal world.Pos

	dire    int // the danger that the path was made for
	cells   int // the cells known when progress was last made
	closest int
	stalled int
	waited  int
	pushed  int // at the door ahead
}

// aim points the trip at targets, keeping its path if that still serves.
func (t *trip) aim(beside bool, targets ...world.Pos) {
	if t.beside != beside || !slices.Contains(targets, t.goal) {
		t.path = nil
	}
	t.targets, t.beside = targets, beside
}

// walk returns the next step of a trip that has not arrived. On an error the
// trip's goal is shunned for a while, so that the next plan looks elsewhere.
func (p *Planner) walk(t *trip) (world.Act, error) {
	act, err := p.step(t)
	switch {
	case errors.Is(err, errNoWay):
		ticks, foe := p.barredFor(t)
		if foe != "" {
			p.barredBy[foe], err = p.mem.Now+banTicks, errors.New(foe+" bars the way")
		}
		for _, at := range t.targets {
			p.shun(at, 0, ticks, t.shuns)
		}
	case errors.Is(err, errInTheWay):
		p.shun(t.goal, 1, 20+p.temper, t.shuns)
		p.loops.escape, p.loops.barring = p.wayOut([]world.Pos{p.mem.You.At}), false // Stepping back lets the other through.
	case err != nil && !errors.Is(err, errChanged):
		p.shun(t.goal, 3, 150+p.temper, t.shuns)
	}
	return act, err
}

// barredFor guesses how long there will be no way for a trip, and names the kind of foe that is the cause, if one is.
func (p *Planner) barredFor(t *trip) (ticks int, foe string) {
	m, g := p.mem, p.hoped()
	g.bold = true
	if p.route(t, g) {
		for _, f := range p.danger.foes {
			if !p.beatable(f) && slices.ContainsFunc(t.path, func(at world.Pos) bool { return m.Book.Wrap.Dist(at, f.At) <= 1 }) {
				return 60, f.Kind
			}
		}
		return 30, ""
	}
	ticks = 1500
	for _, s := range p.shunned {
		if s.why == impassable {
			ticks = min(ticks, s.until-m.Now)
		}
	}
	for id, k := range m.Book.Kinds {
		if k.Walk && g.costs[id] == pathing.Blocked {
			ticks = min(ticks, 60) // It takes an item to cross, which the hero may soon have.
		}
	}
	return ticks, ""
}

func (p *Planner) step(t *trip) (world.Act, error) {
	m, g := p.mem, p.hoped()
	if i := slices.Index(t.path[:min(len(t.path), 2)], m.You.At); i == 0 || i > 0 && m.Book.Diagonal {
		t.path, t.pushed = t.path[i+1:], 0
	}
	if next := t.path[:min(len(t.path), 2)]; !p.holds(t, g) {
		if !p.route(t, g) {
			return world.Act{}, errNoWay
		}
		for _, at := range next {
			if p.occupied(at) && !slices.Contains(t.path, at) && at != t.goal {
				p.shun(at, 0, takenTicks, taken) // Having turned away, the hero is not drawn back.
			}
		}
	}
	if shut(m.TileAt(t.path[0])) {
		t.pushed++
		if t.pushed <= gatePatience {
			return world.Act{Do: world.DoWait}, nil
		}
		p.bar(t.path[0])
		return world.Act{}, errChanged
	} else if m.TileAt(t.path[0]).Fixture == world.Door {
		t.pushed, t.stalled = t.pushed+1, 0
		if t.pushed > doorPatience {
			p.shun(t.path[0], 0, 20*banTicks, impassable)
			return world.Act{}, errNoProgress
		}
	}
	t.stalled++
	if m.Cells.Count != t.cells || len(t.path) < t.closest {
		t.cells, t.closest, t.stalled = m.Cells.Count, len(t.path), 0
	} else if t.stalled > tripPatience {
		return world.Act{}, errNoProgress
	}
	if p.occupied(t.path[0]) {
		blocked := t.path[0]
		g.hemmed = true
		if !p.route(t, g) {
			if act, ok := p.strikeAt(blocked); ok {
				return act, nil
			}
			t.waited++
			if t.waited > 2+p.temper%5 {
				return world.Act{}, errInTheWay
			}
			return world.Act{Do: world.DoWait}, nil
		}
		p.shun(blocked, 0, takenTicks, taken)
		t.closest = max(t.closest, len(t.path))
	}
	to := t.path[0]
	if m.Book.Diagonal && len(t.path) > 1 && m.Reach(t.path[1]) == 1 && !p.occupied(t.path[1]) && m.TileAt(t.path[1]).Walk && m.TileAt(t.path[1]).Fixture != world.Door {
		to = t.path[1] // It cuts the corner.
	}
	return p.moveTo(to), nil
}

// moveTo is the step onto a neighbour.
func (p *Planner) moveTo(at world.Pos) world.Act {
	m := p.mem
	return world.Act{Do: world.DoMove, Dir: cmp.Or(m.Book.Wrap.Toward(m.You.At, at), m.Book.Wrap.Delta(m.You.At, at).Heading())}
}

// holds reports whether the near part of a trip's path is still good.
func (p *Planner) holds(t *trip, g *ground) bool {
	if len(t.path) == 0 || p.mem.Reach(t.path[0]) != 1 || t.dire != p.danger.stamp {
		return false
	}
	for i, at := range t.path[:min(len(t.path), lookAhead)] {
		if !g.open(at) || i < 2 && p.occupied(at) && t.waited == 0 {
			return false
		}
	}
	return true
}

// routers are shared by the heroes of a process, since a long search needs a third of a megabyte and only for a moment.
var routers = sync.Pool{New: func() any { return new(pathing.Finder) }}

func (p *Planner) route(t *trip, g *ground) bool {
	m, router := p.mem, routers.Get().(*pathing.Finder)
	defer routers.Put(router)
	router.Work, router.Squeeze = 0, m.Book.Diagonal
	path, _ := router.Route(pathing.Search{
		Grid: g, Wrap: m.Book.Wrap, From: m.You.At, Targets: t.targets, Beside: t.beside, Limit: routeLimit,
	})
	p.glance.Work += router.Work
	if len(path) == 0 {
		return false
	}
	end := path[len(path)-1]
	t.path, t.dire = slices.Clone(path), p.danger.stamp
	t.goal = slices.MinFunc(t.targets, func(a, b world.Pos) int { return m.Book.Wrap.Dist(a, end) - m.Book.Wrap.Dist(b, end) })
	return true
}

// inReach finds a tile on the hero's cell or beside it.
func (p *Planner) inReach(tile string) (world.Dir, bool) {
	m := p.mem
	for _, d := range [...]world.Dir{"", world.North, world.East, world.South, world.West} {
		if at := m.Book.Wrap.Neighbour(m.You.At, d); m.TileAt(at).Name == tile && (p.strikes[at.String()] == 0 || !p.isShunned(at, unreachable)) {
			return d, true
		}
	}
	return "", false
}
