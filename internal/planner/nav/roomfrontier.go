package nav

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// What is added to the walk to an unexplored way, in ticks.
const (
	// hintedWay is for one that only a room's prose speaks of, and blindWay for one that nothing does.
	hintedWay, blindWay = 3, 400
	// wrongWay is for one that does not lead the way that was asked for.
	wrongWay = 12
	// A room's ways seem a tick farther for each roomsPerTick that were found before it. Games put what is gentle near the start.
	roomsPerTick = 12
	// A way that is only a name may have no way back, so it seems namedWay farther for each room that was found before its own, up to fewRooms.
	namedWay, fewRooms = 8, 40
	// Past fewAlike rooms that look the same, each further one's ways seem mazeWay farther. They may be one room, whose ways lead back to itself.
	fewAlike, mazeWay = 6, 10
	// frightWay is for each flight from the room or death in it, and from its neighbours.
	frightWay = 30
	// respawnTicks is how long before a creature is expected back where it was.
	respawnTicks = 300
)

// Opening is an unexplored way, in a room that can be reached.
type Opening struct {
	RoomSite
	Dir world.Dir
	// Blind means that nothing says that there is such a way, or that it leads anywhere new.
	Blind bool
}

// Frontier returns the unexplored way that is best tried next. Toward is a direction to prefer, or empty.
func (r *RoomRoutes) Frontier(toward world.Dir) (best Opening, found bool) {
	m, tree, least := r.mem, r.tree(), math.MaxInt
	alike := map[[2]string]int{}
	for age, room := range m.Rooms.All {
		looks := [2]string{room.Title, room.Text}
		alike[looks]++
		to, reached := tree.routes[room.ID]
		if !reached || to.cost >= least || m.Bounds().AtLimit(room.ID) {
			continue
		}
		cost := to.cost + age/roomsPerTick + frightWay*r.frights(room)
		maze := alike[looks] > fewAlike && room.ServerID == ""
		if maze {
			cost += mazeWay * (alike[looks] - fewAlike)
		}
		weigh := func(dir world.Dir, extra int) {
			if toward != "" && dir != toward {
				extra += wrongWay
			}
			if cost+extra < least {
				least, best, found = cost+extra, Opening{RoomSite{Room: room}, dir, extra >= blindWay || maze && alike[looks] > 2*fewAlike}, true
			}
		}
		for _, w := range room.Ways {
			switch {
			case w.Leads() != "" || !r.usable(room, w):
			case w.Refusals > 0 && !w.Door:
				weigh(w.Dir, blindWay)
			case w.Unlisted:
				weigh(w.Dir, hintedWay+hintedAmongNamed(room))
			case w.Dir.Opposite() == "":
				weigh(w.Dir, namedWay*min(age, fewRooms))
			default:
				weigh(w.Dir, 0)
			}
		}
		if dir, ok := blindGuess(room); ok {
			weigh(dir, blindWay)
		}
	}
	if found {
		best.Site, _ = r.siteOf(best.ID)
	}
	return best, found
}

// hintedAmongNamed is for a direction in the prose of a room whose exits have names. It is most likely one of those again.
func hintedAmongNamed(room *memory.Room) int {
	if slices.ContainsFunc(room.Ways, func(w memory.Way) bool { return !w.Unlisted && w.Dir.Opposite() == "" }) {
		return blindWay
	}
	return 0
}

// blindGuess is a direction that a room has not been found to lack. A door that is closed is often not listed, and in the dark none is.
func blindGuess(room *memory.Room) (world.Dir, bool) {
	const plain = 6 // the four points, up and down
	if hintedAmongNamed(room) > 0 {
		return "", false
	}
	for _, dir := range world.Compass[:plain] {
		if room.Way(dir).Dir == "" {
			return dir, true
		}
	}
	return "", false
}

func (r *RoomRoutes) frights(room *memory.Room) int {
	n := room.Frights
	for _, w := range room.Ways {
		if next := r.mem.Rooms.Get(w.Leads()); next != nil {
			n += min(next.Frights, 1)
		}
	}
	return n
}

// UnexploredAnywhere reports whether any way is left to try.
func (r *RoomRoutes) UnexploredAnywhere() bool {
	_, found := r.Frontier("")
	return found
}

// legTo is a leg that ends in a room, or with a step out of it if that is not empty.
func legTo(room RoomSite, out world.Dir) *Leg {
	return &Leg{to: Vantage{Site: Site{Steps: room.Steps + 1}}, room: room.ID, out: out}
}

// Explore returns a leg through an unexplored way. When none is left that anything speaks of, the hero tries the way home
// in case it has been cut off, and otherwise tours the rooms that it has not seen for longest.
func (r *RoomRoutes) Explore(toward world.Dir, _ bool) *Leg {
	m := r.mem
	opening, found := r.Frontier(toward)
	switch here := m.Here(); {
	case here == nil:
		return nil
	case found && !opening.Blind:
		return legTo(opening.RoomSite, opening.Dir)
	case m.Home == "" && r.mayGoHome() && (!found || len(r.tree().order) < len(m.Rooms.All)):
		return legTo(RoomSite{Room: here}, world.Home)
	case found:
		return legTo(opening.RoomSite, opening.Dir)
	}
	return r.Comb(world.Pos{}, m.Now)
}

// Search returns a leg to where something that is wanted used to be, or else explores.
func (r *RoomRoutes) Search(_ *memory.Rumour, wanted func(name string) bool) *Leg {
	haunt, found := r.nearestRoom(func(room *memory.Room) bool {
		return room.ID != r.mem.You.Area && r.mem.Now-room.Seen > respawnTicks && slices.ContainsFunc(room.Denizens, wanted)
	})
	if found {
		return legTo(haunt, "")
	}
	return r.Explore("", true)
}

// Comb returns a leg to the nearest room that has not been seen since a tick, or to an unexplored way if that is nearer.
// For the present tick, it is to the room that has gone unseen for longest.
func (r *RoomRoutes) Comb(_ world.Pos, since int) *Leg {
	m := r.mem
	stale := r.Reachable(func(room *memory.Room) bool { return room.Seen < since && room.ID != m.You.Area && room.Frights == 0 })
	opening, found := r.Frontier("")
	switch {
	case found && !opening.Blind && (len(stale) == 0 || opening.Cost < stale[0].Cost):
		return legTo(opening.RoomSite, opening.Dir)
	case len(stale) == 0:
		return nil
	case since == m.Now:
		return legTo(slices.MinFunc(stale, func(a, b RoomSite) int { return a.Seen - b.Seen }), "")
	}
	return legTo(stale[0], "")
}
