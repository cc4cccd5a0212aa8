package nav

import (
	"slices"
	"sync"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	// routeLimit caps one A* search at a few milliseconds.
	routeLimit = 20_000
	// lookAhead is how much of a path is checked each tick.
	lookAhead = 16
	// tripPatience is how many steps may bring the hero no closer, and show it nothing new.
	tripPatience = 24
	// doorPatience is how many pushes a door may take, and gatePatience how many ticks a gate.
	doorPatience, gatePatience = 150, 20
	// stuckDoorTicks is how long routes keep off a door that has not given way.
	stuckDoorTicks = 10_000
)

// step moves a trip along its path, which it makes anew whenever the near part has gone bad.
func (w *Walker) step(t *Trip) (world.Act, error) {
	m, grid := w.mem, w.terrain.hoped()
	if i := slices.Index(t.ahead(2), m.You.At); i == 0 || i > 0 && m.Book.Diagonal {
		t.path, t.pushed, t.blocked = t.path[i+1:], 0, 0
	}
	switch {
	case t.holds(grid):
	case !w.reroute(t, grid):
		return world.Act{}, errNoWay
	case w.roundabout(t, grid):
		return world.Act{}, ErrLongWay
	}
	switch next := t.path[0]; {
	case shut(m.TileAt(next)):
		t.pushed++
		if t.pushed <= gatePatience {
			return wait, nil
		}
		w.terrain.bar(next)
		return world.Act{}, ErrChanged
	case m.TileAt(next).Fixture == world.Door:
		t.pushed++
		t.stalled = 0
		if t.pushed > doorPatience {
			w.terrain.avoid(next, 0, stuckDoorTicks, impassable)
			return world.Act{}, ErrNoProgress
		}
	}
	if act, solid := w.terrain.clear(t.path[0]); solid {
		return w.digOn(t, act)
	}
	if act, aside := w.traffic.giveWay(t); aside {
		t.closest, t.stalled = len(t.path)+1, 0
		w.loops.reset()
		return act, nil
	}
	if resting, err := w.awaitStrength(t); resting || err != nil {
		return wait, err
	}
	if !t.progresses(m.Cells.Count) {
		return world.Act{}, ErrNoProgress
	}
	if next := t.path[0]; w.terrain.Occupied(next) {
		grid.hemmed = true
		if !t.detour(grid) {
			return w.awaitPassage(t, next)
		}
		w.avoidTaken(next)
		t.closest = max(t.closest, len(t.path))
	}
	if len(t.path) > 1 && len(t.braved) == 0 && w.cutsCornerTo(t.path[1]) {
		return w.terrain.moveTo(t.path[1]), nil
	}
	return w.steer(t, w.terrain.enter(t.path[0])), nil
}

// reroute makes a new path. If that turns away from somebody, their cell is avoided, so that the hero is not drawn back.
func (w *Walker) reroute(t *Trip, grid *costGrid) bool {
	was := t.ahead(2)
	if !t.route(grid) {
		return false
	}
	for _, at := range was {
		if w.terrain.Occupied(at) && !slices.Contains(t.path, at) && at != t.end {
			w.avoidTaken(at)
		}
	}
	return true
}

func (w *Walker) cutsCornerTo(at world.Pos) bool {
	m := w.mem
	return m.Book.Diagonal && m.Reach(at) == 1 && !w.terrain.Occupied(at) && m.TileAt(at).Walk && m.TileAt(at).Fixture != world.Door
}

// progresses counts a step, and is false once too many have neither shortened the path nor shown a new cell.
func (t *Trip) progresses(cellsKnown int) bool {
	t.stalled++
	if cellsKnown != t.cells || len(t.path) < t.closest {
		t.cells, t.closest, t.stalled = cellsKnown, len(t.path), 0
	}
	return t.stalled <= tripPatience
}

// holds reports whether the near part of the path is still good.
func (t *Trip) holds(grid *costGrid) bool {
	terrain, m := grid.terrain, grid.terrain.mem
	if len(t.path) == 0 || m.Reach(t.path[0]) != 1 || t.danger != terrain.danger || t.lessons != terrain.lessons() {
		return false
	}
	// Any new ground may hold a way round a trap. A hero that is still beside its pad may have been carried there.
	if len(t.braved) > 0 && (t.seen != m.Cells.Count || len(m.Opened) > 0) || t.boarding && len(t.path) == 1 {
		return false
	}
	for i, at := range t.ahead(lookAhead) {
		if t.boarding && i == len(t.path)-1 {
			break
		}
		if !grid.open(at) || i < 2 && terrain.Occupied(at) && t.waited == 0 || terrain.Trapped(at) && !slices.Contains(t.braved, at) {
			return false
		}
	}
	return true
}

// route makes a new path. If there is no way, the trip keeps the path that it had.
func (t *Trip) route(grid *costGrid) bool {
	terrain, m := grid.terrain, grid.terrain.mem
	path, outcome := grid.survivable(t.targets, t.beside)
	boarding := false
	if outcome != pathing.Found {
		if onto := grid.board(t.targets, len(path) == 0); onto != nil {
			path, boarding = onto, true
		}
	}
	if len(path) == 0 {
		return false
	}
	if t.lessons != terrain.lessons() || t.boarding && len(t.path) == 1 {
		t.closest = max(t.closest, len(path))
	}
	last := path[len(path)-1]
	t.path, t.boarding, t.danger, t.lessons, t.seen = path, boarding, terrain.danger, terrain.lessons(), m.Cells.Count
	t.braved = nil
	for _, at := range path {
		if terrain.Trapped(at) {
			t.braved = append(t.braved, at)
		}
	}
	t.end = slices.MinFunc(t.targets, func(a, b world.Pos) int { return m.Book.Wrap.Dist(a, last) - m.Book.Wrap.Dist(b, last) })
	return true
}

// detour is route for getting round somebody. That is worth no trap, unless the way was over traps already.
func (t *Trip) detour(grid *costGrid) bool {
	was := *t
	if t.route(grid) && len(t.braved) <= len(was.braved) {
		return true
	}
	*t = was
	return false
}

// survivable is search for a way that the hero can come through alive, if need be with rests between the traps.
func (g *costGrid) survivable(targets []world.Pos, beside bool) ([]world.Pos, pathing.Outcome) {
	path, outcome := g.search(targets, beside)
	if !g.terrain.KnowsTraps() {
		return path, outcome
	}
	if outcome == pathing.Capped {
		if direct, outcome := g.dare(bargaining).search(targets, beside); outcome == pathing.Found {
			path = direct
		}
	}
	hp := g.terrain.hp()
	all, _, worst := g.terrain.tolls(path)
	if all < hp.Now {
		return path, outcome
	}
	if round, outcome := g.dare(unhurt).search(targets, beside); outcome == pathing.Found || worst >= hp.Most {
		return round, outcome
	}
	return path, outcome
}

// routers are shared by the heroes of a process, since a long search needs a third of a megabyte and only for a moment.
var routers = sync.Pool{New: func() any { return new(pathing.Finder) }}

// search runs A* from the hero.
func (g *costGrid) search(targets []world.Pos, beside bool) ([]world.Pos, pathing.Outcome) {
	m := g.terrain.mem
	router := routers.Get().(*pathing.Finder)
	defer routers.Put(router)
	router.Work, router.Squeeze = 0, m.Book.Diagonal
	path, outcome := router.Route(pathing.Search{Grid: g, Wrap: m.Book.Wrap, From: m.You.At, Targets: targets, Beside: beside, Limit: routeLimit})
	g.terrain.finder.Work += router.Work
	return slices.Clone(path), outcome
}
