package policy

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// sights offers what the rules have no use for and a model may: the rooms nearby and each new way out.
type sights struct{ rooms *nav.Rooms }

func (p sights) Propose(env *skill.Env, menu *Menu) {
	const fewRooms = 6
	here := env.Mem.Here()
	if here == nil {
		return
	}
	for _, r := range first(p.rooms.Reachable(func(r *memory.Room) bool { return r != here && !r.Dark }), fewRooms) {
		if menu.Find(world.Go, r.Exact()) == nil {
			offerRoom(menu, r)
		}
	}
	for _, w := range here.Ways {
		if w.Leads() == "" && w.Refusals == 0 && !w.Unlisted {
			if o, _ := menu.Offer(world.Try, string(w.Dir), 1); o != nil {
				o.Facts.Fresh, o.With = true, here.Exact()
			}
		}
	}
}

// offerRoom offers going to a room. Its title alone would mean the nearest with that title.
func offerRoom(menu *Menu, r nav.RoomSite) *world.Option {
	o := menu.Rescore(world.Go, r.Exact(), 1)
	if o != nil {
		o.Facts.Map = &world.Map{Shop: r.Shop, Frights: r.Frights}
		o.Facts.Ticks = r.Cost
	}
	return o
}
