package hero

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// This file is what surroundings gathers in a game of rooms.

func (s surroundings) room() *prompts.Room {
	m, here := s.Mem, s.Mem.Here()
	if here == nil {
		return nil
	}
	room := &prompts.Room{Title: here.Title, Text: here.Text, Dark: m.Room != nil && m.Room.Dark, Tried: here.Tricks}
	for _, w := range here.Ways {
		if w.To != "" || !w.Unlisted {
			room.Ways = append(room.Ways, prompts.Way{Dir: string(w.Dir), To: m.Atlas().AreaName(w.Leads())})
		}
	}
	for _, t := range m.Things {
		if t.Kind != world.KindHero && t.Kind != world.KindGoods {
			room.Things = append(room.Things, cmp.Or(append(t.Items.Names(), t.Kind)...))
		}
	}
	return room
}

// otherRoom names a room, unless it is the hero's.
func (s surroundings) otherRoom(id string) string {
	if id == s.Mem.You.Area {
		return ""
	}
	return cmp.Or(s.Mem.Atlas().AreaName(id), "another room")
}

// prey has the nearest of each kind of creature that may be fought.
func (s surroundings) prey() (sites []prompts.Site) {
	for _, t := range s.Nav.ThingsAnywhere(func(t *memory.Sighting) bool { return t.Risk > 0 }) {
		if !slices.ContainsFunc(sites, func(site prompts.Site) bool { return site.What == t.Kind }) {
			sites = append(sites, s.site(t.Kind, world.Place{Area: t.Area}))
		}
	}
	return sites
}

// rooms names the others: the shops, and then the latest that the hero has been in. Of several with one title, it has the first.
func (s surroundings) rooms() (names []string) {
	all := slices.DeleteFunc(slices.Clone(s.Mem.Rooms.All), func(r *memory.Room) bool { return r.ID == s.Mem.You.Area || r.Name != memory.RoomName(r.Title) })
	rank := func(r *memory.Room) int {
		if r.Shop {
			return s.Mem.Now + 1
		}
		return r.Seen
	}
	slices.SortStableFunc(all, func(a, b *memory.Room) int { return rank(b) - rank(a) })
	for _, r := range all {
		names = append(names, r.Name)
	}
	return names
}
