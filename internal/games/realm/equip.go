package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

func (t turn) equip(item string) outcome {
	h := t.h
	slot := t.r.book.Items[item].Slot
	switch {
	case slot == "":
		return refuse(world.Invalid, "That cannot be worn or wielded.")
	case h.Bag[item] == 0:
		return lacking(world.Bag{item: 1})
	}
	h.Worn = append(slices.DeleteFunc(h.Worn, func(worn string) bool { return t.r.book.Items[worn].Slot == slot }), item)
	slices.Sort(h.Worn)
	return done(item)
}

// unequipLost takes off whatever has left the bag.
func (h *Hero) unequipLost() {
	h.Worn = slices.DeleteFunc(h.Worn, func(item string) bool { return h.Bag[item] == 0 })
}

// wielded is the damage of the weapon that a hero has equipped, or zero if it has equipped none.
func (a avatar) wielded() (damage int) {
	for _, item := range a.h.Worn {
		damage = max(damage, a.r.book.Items[item].Damage)
	}
	return damage
}

// soften is what is left of a blow after a hero's armour, which never stops the last point of it.
func (a avatar) soften(damage int) int {
	return max(damage-a.r.book.Armour(a.h.Worn), min(damage, 1))
}
