package nav

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

// Rooms is the navigator for a graph of rooms.
//
// Each room is a map of its own, in which the hero and all else stand at 0,0. So all that is in a room is in reach, and
// whatever is in another is Away. The first stage of a journey is a way out, whose cell is made up from its place in the room's list.
type Rooms struct {
	*RoomRoutes
	*RoomWalker
	noGround
}

// NewRooms returns a navigator that leaves out the things that are on cooldown.
func NewRooms(mem *memory.Memory, ignored *cooldown.Table[string]) *Rooms {
	routes := &RoomRoutes{mem: mem, ignored: ignored}
	return &Rooms{RoomRoutes: routes, RoomWalker: &RoomWalker{mem: mem, routes: routes}}
}

// RoomSite is a room that the hero can reach.
type RoomSite struct {
	*memory.Room
	Site
}

// Reachable lists the rooms that pass a test and can be reached, cheapest first. The hero's own may be one.
func (r *RoomRoutes) Reachable(test func(*memory.Room) bool) (found []RoomSite) {
	for _, room := range r.tree().order {
		if site, ok := r.siteOf(room.ID); ok && test(room) {
			found = append(found, RoomSite{room, site})
		}
	}
	return found
}

func (r *RoomRoutes) nearestRoom(test func(*memory.Room) bool) (RoomSite, bool) {
	order := r.tree().order
	if i := slices.IndexFunc(order, test); i >= 0 {
		site, ok := r.siteOf(order[i].ID)
		return RoomSite{order[i], site}, ok
	}
	return RoomSite{}, false
}

// NearestAnywhere returns the cheapest room that has a feature.
func (r *RoomRoutes) NearestAnywhere(tile string) (Site, bool) {
	found, ok := r.nearestRoom(func(room *memory.Room) bool { return slices.Contains(room.Features, tile) })
	return found.Site, ok
}

// Nearest is NearestAnywhere for the hero's own room.
func (r *RoomRoutes) Nearest(tile string) (Site, bool) {
	_, here := r.Beside(tile)
	return Site{}, here
}

// Beside reports whether the hero's room has a feature.
func (r *RoomRoutes) Beside(tile string) (Adjacent, bool) {
	here := r.mem.Here()
	return Adjacent{}, here != nil && slices.Contains(here.Features, tile)
}

// Seller returns the cheapest room that sells an item for a price that the hero can pay.
func (r *RoomRoutes) Seller(item string) (Site, bool) {
	found, ok := r.nearestRoom(func(room *memory.Room) bool {
		price, sold := room.Wares[item]
		return sold && price <= r.mem.You.Money || item == "" && room.Shop
	})
	return found.Site, ok
}

// Things returns those of the hero's room that pass a test.
func (r *RoomRoutes) Things(test func(*memory.Sighting) bool) []Thing {
	return r.ThingsAnywhere(func(s *memory.Sighting) bool { return r.mem.Present(s) && test(s) })
}

// ThingsAnywhere returns those that pass a test and can be reached, cheapest first.
// It leaves out the hero's own stores, and those that the owner has told it to keep away from.
func (r *RoomRoutes) ThingsAnywhere(test func(*memory.Sighting) bool) (found []Thing) {
	m := r.mem
	for i := range m.Sightings {
		if s := &m.Sightings[i]; !s.Lost && test(s) && !r.ignored.Active(s.ID, m.Now) && !m.Property().Stored(s) && !m.Standing.Shuns(s.Thing) {
			if site, ok := r.siteOf(s.Area); ok {
				found = append(found, Thing{s, site})
			}
		}
	}
	slices.SortStableFunc(found, func(a, b Thing) int { return cmp.Compare(a.Cost, b.Cost) })
	return found
}

// InSight counts the things in the hero's room whose kind passes a test, and its features that do.
func (r *RoomRoutes) InSight(test func(name string) bool) (n int) {
	for _, t := range r.mem.Things {
		if test(t.Kind) {
			n++
		}
	}
	if here := r.mem.Here(); here != nil && slices.ContainsFunc(here.Features, test) {
		n++
	}
	return n
}

// Unfound reports whether the hero knows of no such feature or creature that it can reach.
func (r *RoomRoutes) Unfound(name string) bool {
	_, known := r.NearestAnywhere(name)
	return !known && len(r.ThingsAnywhere(func(s *memory.Sighting) bool { return s.Kind == name })) == 0
}

// Locate reads the name of a mark, or [Start].
func (r *RoomRoutes) Locate(name string) (world.Place, bool) {
	m := r.mem
	if i := slices.IndexFunc(m.Marks, func(mark memory.Mark) bool { return mark.Name == name }); i >= 0 {
		return world.Place{Area: m.Marks[i].Area}, true
	}
	if name == Start && m.Start != nil {
		return *m.Start, true
	}
	return world.Place{}, false
}

// MapNamed finds a room by its name or its title. Of several with one title, that is the nearest.
func (r *RoomRoutes) MapNamed(name string) (id string, ok bool) {
	name = memory.RoomName(name)
	titled := func(room *memory.Room) bool {
		return strings.HasPrefix(room.Name, name) && memory.RoomName(room.Title) == name
	}
	named := func(room *memory.Room) bool { return room.Name == name || room.Name+"_1" == name }
	if found, ok := r.nearestRoom(titled); ok && name != "" {
		return found.ID, true
	}
	if i := slices.IndexFunc(r.mem.Rooms.All, named); i >= 0 {
		return r.mem.Rooms.All[i].ID, true
	}
	return "", false
}

// Journey returns the name of a room, and the first stage of the way to it. With no way known, that is to explore.
func (r *RoomRoutes) Journey(id string) (name string, first Passage, err error) {
	room := r.mem.Rooms.Get(id)
	site, known := r.siteOf(id)
	switch {
	case room == nil:
		return "", first, errNoMap
	case !known && r.UnexploredAnywhere() && r.mem.Bounds().Trespass(world.Place{Area: id}) == nil:
		return room.Name, Passage{By: Exploring, Ticks: HopTicks}, nil
	case !known:
		return "", first, errNoJourney
	case site.Away == nil:
		return room.Name, Passage{By: Staying}, nil
	}
	return room.Name, site.Away.First, nil
}

// SiteAway returns the way to a place in another room.
func (r *RoomRoutes) SiteAway(p world.Place) (Site, bool) {
	site, ok := r.siteOf(p.Area)
	return site, ok && site.Away != nil
}

// ExitTaken returns the way by which somebody has left the hero's room.
func (r *RoomRoutes) ExitTaken(_ world.Pos, heading world.Dir) (Passage, bool) {
	if here := r.mem.Here(); here != nil && heading != "" {
		return r.passage(here, heading, 1), true
	}
	return Passage{}, false
}

// Explored is how many rooms are known.
func (r *RoomRoutes) Explored() int { return len(r.mem.Rooms.All) }
