package crossfire

import (
	"iter"
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
)

const (
	// mostItems bounds what is kept of the bag and the ground together.
	mostItems = 4096
	// mostMoney keeps the sum of the coins from overflowing.
	mostMoney = 1 << 30
	// An item is worth carrying if it is worth leastValue, and valuePerKilo for each kilogram.
	leastValue, valuePerKilo = 8, 3
	// Food is worth carrying, whatever its value, if it weighs at most heaviestFood grams.
	heaviestFood = 2000
	// mostLoad is the grams of loot beyond which only coins are picked up, since weight slows a walker.
	mostLoad = 70_000
)

// inventory is what the hero carries, and what lies under it, in the server's order.
type inventory struct {
	faces *sight.Faces

	heroTag uint32
	items   []packet.Item
	// level is the character's, and refused has the tags of the gear that the server would not let it put on at that level.
	level   int
	refused map[uint32]bool
}

// update takes in a packet about items.
func (v *inventory) update(p any) {
	switch p := p.(type) {
	case packet.Player:
		v.heroTag = p.Tag
		v.items = nil
	case packet.ItemsPlaced:
		for _, it := range p {
			v.items = slices.DeleteFunc(v.items, func(old packet.Item) bool { return old.Tag == it.Tag })
			if len(v.items) < mostItems {
				v.items = append(v.items, it)
			}
		}
	case packet.ItemsGone:
		v.items = slices.DeleteFunc(v.items, func(it packet.Item) bool { return slices.Contains(p, it.Tag) })
	case packet.Emptied:
		v.items = slices.DeleteFunc(v.items, func(it packet.Item) bool { return it.Location == p.Location })
	case packet.ItemChanged:
		if i := slices.IndexFunc(v.items, func(it packet.Item) bool { return it.Tag == p.Tag }); i >= 0 {
			p.Apply(&v.items[i])
		}
	}
}

// setLevel takes in the character's level. What was refused at another may now be allowed.
func (v *inventory) setLevel(level int) {
	if level != v.level {
		v.level, v.refused = level, nil
	}
}

// refuse notes that the server would not let the hero put an item on.
func (v *inventory) refuse(it packet.Item) {
	if v.refused == nil || len(v.refused) >= mostItems {
		v.refused = map[uint32]bool{}
	}
	v.refused[it.Tag] = true
}

// bag is the location of what the hero carries.
func (v *inventory) bag() uint32 { return v.heroTag }

// all yields every item, wherever it is.
func (v *inventory) all() iter.Seq[packet.Item] { return slices.Values(v.items) }

// spare yields what the hero could part with: not its money, nor its own gear.
func (v *inventory) spare() iter.Seq[packet.Item] {
	return func(yield func(packet.Item) bool) {
		for _, it := range v.items {
			kept := it.Sort == packet.SortMoney || it.Has(packet.FlagApplied|packet.FlagLocked)
			if it.Location == v.heroTag && !kept && !yield(it) {
				return
			}
		}
	}
}

// droppable yields what is spare, and then what is worn, but for the gear that the character began with.
func (v *inventory) droppable(yield func(packet.Item) bool) {
	worn := slices.DeleteFunc(slices.Collect(v.outfit), func(it packet.Item) bool { return it.Has(packet.FlagLocked) })
	for _, it := range append(slices.Collect(v.spare()), worn...) {
		if !yield(it) {
			return
		}
	}
}

// face is an item's picture. It is never nil.
func (v *inventory) face(it packet.Item) *sight.Face {
	if f := v.faces.Resolve(it.Face, archetype.ItemLayer); f != nil {
		return f
	}
	return &sight.Face{Nature: archetype.Guess("thing", archetype.ItemLayer)}
}

// findSpare finds a spare item by its name in the rulebook. What is unpaid for comes first.
func (v *inventory) findSpare(name string) (found packet.Item, ok bool) {
	for it := range v.spare() {
		if v.kind(it) == name && (!ok || it.Has(packet.FlagUnpaid)) {
			found, ok = it, true
		}
	}
	return found, ok
}

// findOwn finds an item that the hero carries and has paid for, by its name in the rulebook.
func (v *inventory) findOwn(name string) (packet.Item, bool) {
	for _, it := range v.items {
		if it.Location == v.heroTag && !it.Has(packet.FlagUnpaid) && v.kind(it) == name {
			return it, true
		}
	}
	return packet.Item{}, false
}

// count is how many of an item the hero carries.
func (v *inventory) count(name string) (n int) {
	for _, it := range v.items {
		if it.Location == v.heroTag && v.kind(it) == name {
			n += it.Count
		}
	}
	return n
}

// loose yields what lies underfoot, is nobody's goods, and can be picked up.
func (v *inventory) loose(yield func(packet.Item) bool) {
	for _, it := range v.items {
		if it.Location == packet.Ground && it.Grams >= 0 && !it.Has(packet.FlagFixed|packet.FlagUnpaid) && !yield(it) {
			return
		}
	}
}

// exitUnderfoot finds an exit on the hero's cell.
func (v *inventory) exitUnderfoot() (packet.Item, bool) {
	return v.underfoot(func(it packet.Item) bool { return it.Sort == packet.SortExit })
}

// underfootLike finds what is on the hero's cell and is drawn as a face, in any frame.
func (v *inventory) underfootLike(f *sight.Face) (packet.Item, bool) {
	return v.underfoot(func(it packet.Item) bool { return archetype.Stem(v.face(it).Sprite) == archetype.Stem(f.Sprite) })
}

func (v *inventory) underfoot(match func(packet.Item) bool) (packet.Item, bool) {
	for _, it := range v.items {
		if it.Location == packet.Ground && match(it) {
			return it, true
		}
	}
	return packet.Item{}, false
}

// undiminished reports whether a stack is still there, with no fewer in it.
func (v *inventory) undiminished(before packet.Item) bool {
	return slices.ContainsFunc(v.items, func(it packet.Item) bool { return it.Tag == before.Tag && it.Count >= before.Count })
}

// owes reports whether the hero carries anything that is unpaid for.
func (v *inventory) owes() bool {
	return slices.ContainsFunc(v.items, func(it packet.Item) bool { return it.Location == v.heroTag && it.Has(packet.FlagUnpaid) })
}

// money is the value of the hero's coins.
func (v *inventory) money() int {
	sum := 0
	for _, it := range v.items {
		if it.Location == v.heroTag && it.Sort == packet.SortMoney {
			sum = min(sum+it.Count*v.face(it).Value, mostMoney)
		}
	}
	return sum
}

// hasRoom reports whether some more grams would keep the load within bounds.
func (v *inventory) hasRoom(grams int) bool {
	for it := range v.spare() {
		grams += max(it.Grams, 0) * it.Count
	}
	return grams <= mostLoad
}

// worthTaking reports whether something of a nature and a weight is worth picking up now.
func (v *inventory) worthTaking(n *archetype.Nature, grams int) bool {
	if n.Coin || v.improves(n.Gear) {
		return true
	}
	food := n.Food > 0 && grams <= heaviestFood
	valuable := n.Value >= leastValue && n.Value*1000 >= valuePerKilo*grams
	return n.Role == archetype.Loose && (food || valuable) && v.hasRoom(grams)
}
