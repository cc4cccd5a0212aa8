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
	// Somebody in the only way is waited for crowdPatience ticks, and for less than crowdJitter more.
	crowdPatience, crowdJitter = 2, 5
)

// step moves a trip along its path, which it makes anew whenever the near part has gone bad.
func (w *Walker) step(t *Trip) (world.Act, error) {
	m, grid := w.mem, w.terrain.hoped()
	if i := slices.Index(t.ahead(2), m.You.At); i == 0 || i > 0 && m.Book.Diagonal {
		t.path, t.pushed = t.path[i+1:], 0
	}
	if !t.holds(grid) && !w.reroute(t, grid) {
		return world.Act{}, errNoWay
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
	if !t.progresses(m.Cells.Count) {
		return world.Act{}, ErrNoProgress
	}
	if next := t.path[0]; w.terrain.Occupied(next) {
		grid.hemmed = true
		if !t.route(grid) {
			return w.awaitPassage(t, next)
		}
		w.terrain.avoid(next, 0, takenTicks, taken)
		t.closest = max(t.closest, len(t.path))
	}
	if len(t.path) > 1 && w.cutsCornerTo(t.path[1]) {
		return w.terrain.moveTo(t.path[1]), nil
	}
	return w.terrain.moveTo(t.path[0]), nil
}

// reroute makes a new path. If that turns away from somebody, their cell is avoided, so that the hero is not drawn back.
func (w *Walker) reroute(t *Trip, grid *costGrid) bool {
	was := t.ahead(2)
	if !t.route(grid) {
		return false
	}
	for _, at := range was {
		if w.terrain.Occupied(at) && !slices.Contains(t.path, at) && at != t.end {
			w.terrain.avoid(at, 0, takenTicks, taken)
		}
	}
	return true
}

// awaitPassage deals with somebody who stands in the only way.
func (w *Walker) awaitPassage(t *Trip, at world.Pos) (world.Act, error) {
	if act, ok := w.terrain.strikeAt(at); ok {
		return act, nil
	}
	t.waited++
	if t.waited > crowdPatience+w.jitter%crowdJitter {
		return world.Act{}, errInTheWay
	}
	return wait, nil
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
	terrain := grid.terrain
	if len(t.path) == 0 || terrain.mem.Reach(t.path[0]) != 1 || t.danger != terrain.danger {
		return false
	}
	for i, at := range t.ahead(lookAhead) {
		if !grid.open(at) || i < 2 && terrain.Occupied(at) && t.waited == 0 {
			return false
		}
	}
	return true
}

// routers are shared by the heroes of a process, since a long search needs a third of a megabyte and only for a moment.
var routers = sync.Pool{New: func() any { return new(pathing.Finder) }}

// route runs A*. If there is no way, the trip keeps the path that it had.
func (t *Trip) route(grid *costGrid) bool {
	terrain, m := grid.terrain, grid.terrain.mem
	router := routers.Get().(*pathing.Finder)
	defer routers.Put(router)
	router.Work, router.Squeeze = 0, m.Book.Diagonal
	path, _ := router.Route(pathing.Search{
		Grid: grid, Wrap: m.Book.Wrap, From: m.You.At, Targets: t.targets, Beside: t.beside, Limit: routeLimit,
	})
	terrain.finder.Work += router.Work
	if len(path) == 0 {
		return false
	}
	last := path[len(path)-1]
	t.path, t.danger = slices.Clone(path), terrain.danger
	t.end = slices.MinFunc(t.targets, func(a, b world.Pos) int { return m.Book.Wrap.Dist(a, last) - m.Book.Wrap.Dist(b, last) })
	return true
}
