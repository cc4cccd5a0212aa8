package orders

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Permits reports whether an act keeps to the standing rules, or breaks one only as the hero may: to save its life.
// It tells the owner of that.
func (r *Rules) Permits(act world.Act) bool {
	m := r.env.Mem
	if len(r.list) == 0 || act.Do == world.DoWait {
		return true
	}
	if verb, names := deedOf(m, act); verb != "" && m.Standing.Forbids(verb, names...) {
		return false
	}
	for item, n := range cost(m, act) {
		if n > m.Spare(item) && m.Standing.Keep[item] > 0 {
			return act.Do == world.DoUse && r.excuse(func(o Order) bool { return o.Verb == Keep && o.Target == item })
		}
	}
	if act.Do != world.DoMove {
		return true
	}
	if here := m.Here(); here != nil {
		to := here.Way(act.Dir).Leads()
		return to == "" || m.Bounds().Trespass(world.Place{Area: to}) == nil || slices.ContainsFunc(m.Things, func(t world.Thing) bool { return t.State == world.Fighting })
	}
	to := m.Book.Wrap.Norm(m.You.At.Add(act.Dir.Reach()))
	if tile := m.TileAt(to); m.Book.Facing && (tile.Name != "" && !tile.Walk || r.env.Nav.Occupied(to)) {
		return true // It is only a turn.
	}
	z := m.Bounds().Trespass(world.Place{Area: m.You.Area, At: to})
	return z == nil || r.excuse(func(o Order) bool { return o.String() == z.Rule })
}

// excuse reports whether a rule may be broken now, and files it if so.
func (r *Rules) excuse(is func(Order) bool) bool {
	m := r.env.Mem
	if m.Standing.Peril == "" {
		return false
	}
	if rule := r.list[slices.IndexFunc(r.list, is)].String(); r.broken[rule] == "" {
		r.broken[rule] = m.Standing.Peril
		tell(m, fmt.Sprintf("I am breaking %s to stay alive: %s.", rule, m.Standing.Peril))
	}
	return true
}

// deedOf is an act as a "never" could name it. The verb is empty if none could.
func deedOf(m *memory.Memory, act world.Act) (verb world.Verb, names []string) {
	names = []string{act.Item}
	if thing := m.Sighting(act.Thing); thing != nil {
		names = append(names, thing.Kind, thing.Name)
	}
	switch act.Do {
	case world.DoMake:
		return m.Abilities().RecipeDeed(act.Recipe)
	case world.DoGather:
		if m.Book.Rooms {
			return world.Drink, m.Room.Features
		}
		tile := m.TileAt(m.Book.Wrap.Norm(m.You.At.Add(act.Dir.Reach())))
		if tile.Gives == "" && len(tile.Restores) > 0 {
			return world.Drink, []string{tile.Name}
		}
		return world.Gather, []string{tile.Gives, tile.Name}
	case world.DoTrade:
		offer := offerOf(m, act)
		return world.Trade, slices.Concat(names, offer.Pay.Names(), offer.Get.Names())
	case world.DoDrop:
		if m.You.Unpaid[act.Item] > 0 {
			return "", nil // It is not the hero's.
		}
	}
	return actVerbs[act.Do], names
}

var actVerbs = map[world.Do]world.Verb{
	world.DoAttack: world.Fight, world.DoTalk: world.Talk, world.DoTake: world.Take, world.DoDrop: world.Drop, world.DoUse: world.Eat,
	world.DoBuy: world.Buy, world.DoSell: world.Sell, world.DoGive: world.Give, world.DoPut: world.Put, world.DoEquip: world.Equip,
	world.DoSleep: world.Sleep, world.DoTry: world.Try,
}

// cost is what an act takes out of the bag.
func cost(m *memory.Memory, act world.Act) world.Bag {
	switch act.Do {
	case world.DoMake:
		return m.Book.Recipes[act.Recipe].Needs
	case world.DoTrade:
		return offerOf(m, act).Pay
	case world.DoUse, world.DoDrop, world.DoSell, world.DoGive, world.DoPut:
		if m.You.Unpaid[act.Item] == 0 {
			return world.Bag{act.Item: max(act.Count, 1)}
		}
	}
	return nil
}

func offerOf(m *memory.Memory, act world.Act) world.Offer {
	if trader := m.Sighting(act.Thing); trader != nil {
		if i := slices.IndexFunc(trader.Offers, func(o world.Offer) bool { return o.ID == act.Offer }); i >= 0 {
			return trader.Offers[i]
		}
	}
	return world.Offer{}
}
