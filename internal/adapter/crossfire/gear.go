package crossfire

import (
	"cmp"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

// An item that the hero should not put on has one of these before its name, so that it is not taken for others of its kind.
const cursedPrefix, unusablePrefix = "cursed_", "unusable_"

// caveat is the prefix of an item's name, or "". What is already worn has none.
func (v *inventory) caveat(it packet.Item) string {
	gear := v.face(it).Gear
	switch {
	case gear.Slot == "" || it.Has(packet.FlagApplied):
		return ""
	case it.Has(packet.FlagCursed):
		return cursedPrefix
	case v.refused[it.Tag] || gear.Level > v.level || !archetype.IsGearSort(int(it.Sort)):
		return unusablePrefix
	}
	return ""
}

// kind is an item's name in the rulebook.
func (v *inventory) kind(it packet.Item) string { return v.caveat(it) + v.face(it).Kind() }

// gear is what an item would do for the hero, and is zero if the hero cannot put it on.
func (v *inventory) gear(it packet.Item) archetype.Gear {
	if v.caveat(it) != "" {
		return archetype.Gear{}
	}
	return v.face(it).Gear
}

// carriedGear yields what the hero owns that it wears or could wear.
func (v *inventory) carriedGear(yield func(packet.Item, archetype.Gear) bool) {
	for _, it := range v.items {
		if it.Location != v.heroTag || it.Has(packet.FlagUnpaid) {
			continue
		}
		if gear := v.gear(it); gear.Slot != "" && !yield(it, gear) {
			return
		}
	}
}

// wornOn finds what fills a slot.
func (v *inventory) wornOn(slot string) (packet.Item, bool) {
	for it, gear := range v.carriedGear {
		if gear.Slot == slot && it.Has(packet.FlagApplied) {
			return it, true
		}
	}
	return packet.Item{}, false
}

// outfit yields the gear that is in the bag and is not spare: what is worn, and what the character began with if that is
// better than what is worn. The rest of that is locked and cannot be sold or given, and so is left out.
func (v *inventory) outfit(yield func(packet.Item) bool) {
	for it, gear := range v.carriedGear {
		worn, filled := v.wornOn(gear.Slot)
		fallback := it.Has(packet.FlagLocked) && (!filled || gear.Rating() > v.gear(worn).Rating())
		if (it.Has(packet.FlagApplied) || fallback) && !yield(it) {
			return
		}
	}
}

// improves reports whether some gear is better than all that the hero has for its slot.
func (v *inventory) improves(found archetype.Gear) bool {
	if found.Rating() == 0 || found.Level > v.level {
		return false
	}
	for _, gear := range v.carriedGear {
		if gear.Slot == found.Slot && gear.Rating() >= found.Rating() {
			return false
		}
	}
	return true
}

// equipper wears and wields. The server takes off whatever is in the way.
type equipper struct {
	out       *packet.Outbox
	inventory *inventory
}

func (e *equipper) equip(a *action) outcome {
	v := e.inventory
	it, held := v.findOwn(a.Item)
	if !held {
		return lacking(a.Item)
	}
	slot := v.gear(it).Slot
	worn, filled := v.wornOn(slot)
	switch {
	case v.caveat(it) == cursedPrefix:
		return refuse(world.Invalid, "It is cursed, and would not come off again.")
	case slot == "":
		return refuse(world.Invalid, "The hero cannot wear it, or wield it in one hand.")
	case filled && v.kind(worn) == a.Item:
		return succeed() // Applying it again would take it off.
	case filled && worn.Has(packet.FlagCursed):
		return refuse(world.Invalid, "What the hero has on is cursed, and will not come off.")
	}
	e.out.Apply(it.Tag)
	e.out.Sync()
	return after(itemTicks, func() outcome {
		if now, filled := v.wornOn(slot); filled && v.kind(now) == a.Item {
			return succeed()
		}
		v.refuse(it)
		why, _ := a.heard(packet.TextApply)
		return refuse(world.Invalid, cmp.Or(why, "It could not be put on."))
	})
}
