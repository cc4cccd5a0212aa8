package nav

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

// RoomWalker takes the hero from room to room, and learns which ways refuse it.
type RoomWalker struct {
	mem    *memory.Memory
	routes *RoomRoutes

	// sent is the latest act, and from the room as it was then.
	sent world.Act
	from *memory.Room
	// visit is that of the latest frame's room, and carried counts those that the hero has come to by no act of its own.
	visit, carried int
	// opened is the visit in which a command was last sent to reveal a way.
	opened      int
	obstruction Obstruction
}

// Sent notes an act.
func (w *RoomWalker) Sent(_ world.Place, act world.Act) { w.sent, w.from = act, w.mem.Here() }

// RefusedMove files that the latest way has refused the hero.
func (w *RoomWalker) RefusedMove(world.Pos) {
	m := w.mem
	switch {
	case w.from == nil:
	case w.sent.Dir == world.Home:
		w.routes.homeRefused.Start(m.Now, cooldown.Long)
	default:
		if way := w.from.Way(w.sent.Dir); way.To != "" {
			w.obstruction = Obstruction{fmt.Sprintf("the way %s from %s is barred", way.Dir, world.Spaced(w.from.Name)), m.Now}
		}
		m.Ventures().RefusedWay(w.from.ID, w.sent.Dir)
	}
	w.routes.Invalidate()
}

// Observe takes in where the hero now is, and what has come of a command.
func (w *RoomWalker) Observe() {
	m := w.mem
	if m.Room != nil && m.Room.Visit != w.visit {
		w.visit = m.Room.Visit
		if m.Room.Via == "" {
			w.carried++
		} else if m.Room.Via == world.Home && w.from != nil && w.from.ID == m.You.Area {
			w.routes.homeRefused.Start(m.Now, cooldown.Long)
		}
	}
	if m.Result != nil && w.from != nil && w.sent.Do == world.DoTry && m.You.Busy == 0 {
		m.Ventures().Tried(w.from, w.sent.Command, *m.Result)
		w.sent = world.Act{}
	}
	w.routes.Invalidate()
}

// CrossingCount rises each time that the hero is carried off. A step of its own is no crossing, since nearly every plan has some.
func (w *RoomWalker) CrossingCount() int { return w.carried }

// Obstruction returns the latest known way that has refused the hero.
func (w *RoomWalker) Obstruction() Obstruction { return w.obstruction }

// leave returns the act that takes a way out of the hero's room. One that a command has revealed before may need that command first.
func (w *RoomWalker) leave(dir world.Dir) world.Act {
	m := w.mem
	listed := slices.ContainsFunc(m.Room.Ways, func(way world.Way) bool { return way.Dir == dir && !way.Hinted })
	for _, trick := range m.Here().Tricks {
		if trick.Opens == dir && !listed && w.opened != m.Room.Visit {
			w.opened = m.Room.Visit
			return world.Act{Do: world.DoTry, Command: trick.Command}
		}
	}
	return world.Act{Do: world.DoMove, Dir: dir}
}

// Tread takes the way that a cell stands for. It is never done: it ends with the hero elsewhere, and the plan to be made again.
func (w *RoomWalker) Tread(t *Trip, at world.Pos, attempt Attempt) (world.Act, error) {
	m, here := w.mem, w.mem.Here()
	if here == nil || m.Room == nil {
		return wait, nil
	}
	dir := wayAt(here, at)
	if t.tried && (t.triedAt != m.Room.Visit || dir == world.Home || !w.routes.usable(here, here.Way(dir))) {
		return world.Act{}, ErrChanged
	}
	t.tried, t.triedAt = true, m.Room.Visit
	act := w.leave(dir)
	if m.Result != nil && m.Result.Reason == world.Busy {
		return act, nil // That was no try.
	}
	return attempt(act)
}

// Follow returns the next step of a leg.
func (w *RoomWalker) Follow(_ *Trip, l *Leg) (world.Act, error) {
	m, here := w.mem, w.mem.Here()
	site, reachable := w.routes.siteOf(l.room)
	switch {
	case here == nil || m.Room == nil:
		return wait, nil
	case !reachable, l.left && (here.ID != l.room || m.Room.Visit != l.visit):
		return world.Act{}, ErrDone
	case site.Away != nil:
		l.started = true
		return w.leave(wayAt(here, site.At)), nil
	case l.out == "", l.out == world.Home && l.left, !w.routes.usable(here, here.Way(l.out)):
		return world.Act{}, ErrDone
	}
	l.started, l.left, l.visit = true, true, m.Room.Visit
	return w.leave(l.out), nil
}

// ToTile is done if the hero's room has a feature. A plan travels to any other room first.
func (w *RoomWalker) ToTile(_ *Trip, tile string) (world.Act, error) {
	if _, here := w.routes.Beside(tile); here {
		return world.Act{}, ErrDone
	}
	return world.Act{}, ErrChanged
}

// OntoTile is ToTile.
func (w *RoomWalker) OntoTile(t *Trip, tile string) (world.Act, error) { return w.ToTile(t, tile) }

// Retreat returns the way by which the hero would rather leave a fight, which is toward the quietest room that it knows. It may be empty.
func (w *RoomWalker) Retreat() (best world.Dir, to *memory.Room) {
	least := 0
	for _, way := range w.mem.Here().Ways {
		if room := w.mem.Rooms.Get(way.Leads()); room != nil && w.routes.usable(w.mem.Here(), way) {
			if toll, allowed := w.routes.toll(room); allowed && (to == nil || toll < least) {
				best, to, least = way.Dir, room, toll
			}
		}
	}
	return best, to
}
