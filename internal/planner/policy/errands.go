package policy

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// Business in the hero's own room scores about errandHere. Elsewhere it scores errandAway, less a point for each step.
	errandHere, errandAway = 86, 78
	// Any spare gear, or worthSelling other items, are worth a walk of nearShop steps.
	worthSelling, nearShop = 4, 6
	// errandTicks is how long an errand that has been tried in a room is not tried there again, and how long before the hero goes back to one to sell.
	errandTicks = 1500
)

// errands sells what the hero can spare, buys what it lacks and drinks at fountains, in a game of rooms.
type errands struct {
	rooms *nav.Rooms
	// tried holds the id of a room with that of a goal which has failed there.
	tried cooldown.Table[string]
}

// Observe files each sale or purchase that has failed, since most shops deal only in some things.
func (p *errands) Observe(env *skill.Env) {
	m := env.Mem
	for _, g := range slices.Backward(m.Goals) {
		if g.Last < m.Now-1 && g.Outcome != "" {
			break
		}
		if g.Outcome == memory.Failed && m.You.Shop {
			p.tried.Start(m.You.Area+g.What, m.Now, errandTicks)
		}
	}
}

func (p *errands) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	if m.You.Stats[world.Water].Percent() <= famished {
		for _, tile := range world.Sorted(m.Book.Tiles) {
			if o, _ := menu.Offer(world.Drink, tile, 1); o != nil {
				o.Score = errandAway - float64(o.Facts.Steps)
			}
		}
	}
	spare := slices.DeleteFunc(env.Inventory.Saleable().Names(), func(item string) bool { return toBeWorn(m, item) })
	valuable := func(item string) bool { return m.Book.Items[item].Slot != "" }
	for _, shop := range p.rooms.Reachable(func(r *memory.Room) bool { return r.Shop }) {
		untried := func(verb world.Verb, item string) bool {
			id := world.Goal{Verb: verb, Target: item}.ID()
			return !p.tried.Active(shop.ID+id, m.Now) && !m.OnCooldown(id)
		}
		wares := slices.DeleteFunc(slices.Clone(spare), func(item string) bool { return !untried(world.Sell, item) })
		wishes := slices.DeleteFunc(world.Sorted(shop.Wares), func(item string) bool {
			return shop.Wares[item] > m.You.Money || !untried(world.Buy, item) || !lacks(env, item)
		})
		switch {
		case shop.Away == nil:
			p.proposeHere(menu, shop, wares, wishes)
		case len(wishes) > 0, m.Now-shop.Seen > errandTicks && shop.Steps <= nearShop && (len(wares) >= worthSelling || slices.ContainsFunc(wares, valuable)):
			if o := offerRoom(menu, shop); o != nil {
				o.Score = max(o.Score, errandAway-float64(shop.Steps))
			}
		}
	}
}

// proposeHere sells first, and then buys the cheapest.
func (*errands) proposeHere(menu *Menu, shop nav.RoomSite, wares, wishes []string) {
	for _, item := range first(wares, fewGoods) {
		if o, _ := menu.Offer(world.Sell, item, 1); o != nil {
			o.Facts.Pay, o.Score = world.Bag{item: 1}, errandHere+1
		}
	}
	for _, item := range first(world.Sorted(shop.Wares), 2*fewGoods) {
		if !slices.Contains(wishes, item) {
			if o, _ := menu.Offer(world.Buy, item, 1); o != nil {
				o.Facts.Price, o.Score = shop.Wares[item], buyUnwanted
			}
		}
	}
	for _, item := range wishes {
		if o, _ := menu.Offer(world.Buy, item, 1); o != nil {
			o.Facts.Price, o.Score = shop.Wares[item], errandHere+1/float64(shop.Wares[item]+2)
		}
	}
}

// lacks reports whether the hero has nothing that does what an item would: feed it, or fill a place on its body that the item is known to be for.
func lacks(env *skill.Env, item string) bool {
	m, wanted := env.Mem, env.Mem.Book.Items[item]
	if len(wanted.Restores) == 0 && (wanted.Slot == "" || world.Unproven(wanted.Slot)) {
		return false
	}
	return !slices.ContainsFunc(m.You.Bag.Names(), func(held string) bool {
		has := m.Book.Items[held]
		return held == item || wanted.Slot != "" && has.Slot == wanted.Slot || len(has.Restores) > 0 && has.Restores.Lacks(wanted.Restores) == nil && wanted.Slot == ""
	})
}

// toBeWorn reports whether an item is for a place on the body that is still bare.
func toBeWorn(m *memory.Memory, item string) bool {
	slot := m.Book.Items[item].Slot
	return slot != "" && !slices.ContainsFunc(m.You.Worn, func(worn string) bool { return m.Book.Items[worn].Slot == slot })
}
