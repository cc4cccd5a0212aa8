package nav

import (
	"container/heap"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

// What a step between rooms costs, in ticks, and what is added to that.
const (
	roomStep                      = 2
	guessedWay, doorWay           = 1, 2
	darkRoom, frightRoom, foeRoom = 6, 25, 80
	// homeWay is the cost of being carried home, which takes much of a hero's strength.
	homeWay = 60
	// A way that has been refused is left for refusedTicks, and four times as long after each further refusal.
	refusedTicks, refusedGrowths = 40, 4
)

// RoomRoutes says how far rooms and the things in them are. One search answers every question until the Version changes.
type RoomRoutes struct {
	mem     *memory.Memory
	ignored *cooldown.Table[string]
	// perilous holds the rooms in which a foe was last seen that attacks and cannot be beaten.
	perilous map[string]bool
	// forgiven is the tick before which no refusal counts. homeRefused runs after the way home has been.
	forgiven    int
	homeRefused cooldown.Timer

	version int
	current *routeTree
}

// routeTree is the cheapest way from the hero's room to each other.
type routeTree struct {
	version int
	routes  map[string]route
	// order has the rooms that can be reached, cheapest first.
	order []*memory.Room
}

type route struct {
	id          string
	steps, cost int
	// first is the way out of the hero's room. rank settles ties, by the order in which rooms were come to.
	first world.Dir
	rank  int
}

// Version changes whenever the answers may have.
func (r *RoomRoutes) Version() int { return r.version }

// Invalidate has the routes worked out again.
func (r *RoomRoutes) Invalidate() { r.version++ }

// BeginTick follows memory.Observe.
func (r *RoomRoutes) BeginTick() { r.Invalidate() }

// Reconsider has every way that was refused tried again.
func (r *RoomRoutes) Reconsider() {
	r.forgiven = r.mem.Now
	r.Invalidate()
}

// SetFoes takes the foes of the hero's room.
func (r *RoomRoutes) SetFoes(foes []Foe) {
	if r.perilous == nil {
		r.perilous = map[string]bool{}
	}
	delete(r.perilous, r.mem.You.Area)
	if slices.ContainsFunc(foes, func(f Foe) bool { return f.Shunned || f.Unbeatable && f.State == world.Fighting }) {
		r.perilous[r.mem.You.Area] = true
	}
}

// usable reports whether a way is worth trying now.
func (r *RoomRoutes) usable(room *memory.Room, w memory.Way) bool {
	m := r.mem
	if w.Refusals > 0 && (w.RefusedAt > r.forgiven || w.Unlisted && w.To == "") && m.Now < w.RefusedAt+refusal(w) {
		return false
	}
	return len(m.Lessons) == 0 || m.You.Bag.Lacks(m.Lessons[world.DoMove.On(room.Attempt(w.Dir))]) == nil
}

// refusal is how long a way is left alone. One that was only a guess is left for longest at once.
func refusal(w memory.Way) int {
	growths := min(w.Refusals-1, refusedGrowths)
	if w.Unlisted && w.To == "" && !w.Door {
		growths = refusedGrowths + 1
	} else if w.To == "" {
		growths = min(w.Refusals+1, refusedGrowths)
	}
	return refusedTicks << (2 * growths)
}

// toll is what entering a room costs beyond the step. It is false of one that the owner's rules keep the hero from.
func (r *RoomRoutes) toll(room *memory.Room) (cost int, allowed bool) {
	m := r.mem
	cost = frightRoom * min(room.Frights, 4)
	if room.Dark {
		cost += darkRoom
	}
	if r.perilous[room.ID] {
		cost += foeRoom
	}
	return cost, !m.Standing.Limits() || m.Bounds().Trespass(world.Place{Area: room.ID}) == nil
}

func (r *RoomRoutes) tree() *routeTree {
	if r.current != nil && r.current.version == r.version {
		return r.current
	}
	m := r.mem
	t := &routeTree{version: r.version, routes: map[string]route{}}
	open, rank := &routeQueue{{id: m.You.Area}}, 0
	push := func(from route, dir world.Dir, to *memory.Room, cost int) {
		if toll, allowed := r.toll(to); allowed {
			rank++
			next := route{to.ID, from.steps + 1, from.cost + cost + toll, from.first, rank}
			if from.steps == 0 {
				next.first = dir
			}
			heap.Push(open, next)
		}
	}
	if home := m.Rooms.Get(m.Home); home != nil && r.mayGoHome() {
		push(route{}, world.Home, home, homeWay)
	}
	for open.Len() > 0 {
		best, _ := heap.Pop(open).(route)
		room := m.Rooms.Get(best.id)
		if _, done := t.routes[best.id]; done || room == nil {
			continue
		}
		t.routes[best.id], t.order = best, append(t.order, room)
		for _, w := range room.Ways {
			if _, done := t.routes[w.Leads()]; !done && m.Rooms.Get(w.Leads()) != nil && r.usable(room, w) {
				push(best, w.Dir, m.Rooms.Get(w.Leads()), wayCost(w))
			}
		}
	}
	r.current = t
	return t
}

func (r *RoomRoutes) mayGoHome() bool {
	return !r.homeRefused.Active(r.mem.Now) && !r.mem.Bounds().Confined()
}

func wayCost(w memory.Way) int {
	cost := roomStep
	if w.To == "" {
		cost += guessedWay
	}
	if w.Door || w.Unlisted {
		cost += doorWay
	}
	return cost
}

// siteOf returns the way to a room, which is not Away if that is the hero's.
func (r *RoomRoutes) siteOf(id string) (Site, bool) {
	to, ok := r.tree().routes[id]
	if !ok || to.steps == 0 {
		return Site{}, ok
	}
	first := r.passage(r.mem.Here(), to.first, to.cost)
	return Site{At: first.At, Steps: to.steps, Cost: to.cost, Away: &Away{world.Place{Area: id}, first}}, true
}

// passage is a way out of a room, as the first stage of a journey of some cost.
func (r *RoomRoutes) passage(from *memory.Room, dir world.Dir, cost int) Passage {
	return Passage{Site: Site{At: cellOf(from, dir), Steps: 1, Cost: 1}, By: Treading, What: string(dir), Ticks: cost - 1}
}

// cellOf stands for a way: one of a room's to the east of 0,0, and one that it is not known to have to the west.
func cellOf(room *memory.Room, dir world.Dir) world.Pos {
	if i := slices.IndexFunc(room.Ways, func(w memory.Way) bool { return w.Dir == dir }); i >= 0 {
		return world.Pos{X: i + 1}
	}
	return world.Pos{X: -2 - slices.Index(world.Compass[:], dir)}
}

// wayAt is the way that a cell stands for.
func wayAt(room *memory.Room, at world.Pos) world.Dir {
	switch {
	case at.X > 0 && at.X <= len(room.Ways):
		return room.Ways[at.X-1].Dir
	case at.X < -1:
		return world.Compass[-2-at.X]
	}
	return world.Home
}

// routeQueue is a heap.Interface, cheapest first.
type routeQueue []route

func (q routeQueue) Len() int      { return len(q) }
func (q routeQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q routeQueue) Less(i, j int) bool {
	return q[i].cost < q[j].cost || q[i].cost == q[j].cost && q[i].rank < q[j].rank
}

func (q *routeQueue) Push(x any) {
	r, _ := x.(route)
	*q = append(*q, r)
}

func (q *routeQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
