package plan

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

// arm adds to a node the gear for a fight with one creature of a kind. It reports false if the hero could not win with any that it can get.
// Where a varying lag would make the fight close, it adds one more piece if there is one to be had, and otherwise takes the risk.
func (b *Builder) arm(node *Node, kind string) bool {
	blow := b.foes.Blow()
	if weapons, needed := b.catalog.weaponsFor(kind); needed {
		weapon := b.plainest(weapons)
		if weapon == nil {
			return false
		}
		node.After(weapon)
		blow = b.mem.Book.Items[weapons[0].name].Damage
	}
	if b.mem.Ahead.Jitter > 0 && !b.foes.Safe(kind, blow, 0) {
		if spare := b.plainest(b.catalog.safeguards(kind, blow)); spare != nil {
			node.After(spare)
		}
	}
	return true
}

// plainest plans getting the first of some gear that can be had without doubt, since a finer piece is rarely cheaper.
func (b *Builder) plainest(gear []*entry) *Node {
	return b.best(len(gear), func(int) Cost { return Cost{Doubt: Doubtful} }, func(i int) *Node {
		return b.provide(gear[i], func() *Node { return b.need(gear[i], 1) })
	})
}

// weaponsFor reports whether a hero in full health needs a better weapon
// against one creature of a kind, and lists those that would do.
func (c *catalog) weaponsFor(kind string) (weapons []*entry, needed bool) {
	weapons, known := c.weapons[kind]
	if known {
		return weapons, weapons != nil
	}
	enough := func(blow int) bool { return c.combat.SurvivesRested(c.combat.Harm(blow, world.Thing{Kind: kind})) }
	if !enough(c.combat.Blow()) {
		weapons = c.gear(func(_ string, item world.Item) bool { return item.Damage > 0 && enough(item.Damage) })
	}
	c.weapons[kind] = weapons
	return weapons, weapons != nil
}

// safeguards lists the weapons and the armour that would each make a fight safe, for a hero with some blow.
func (c *catalog) safeguards(kind string, blow int) []*entry {
	m := c.mem
	return c.gear(func(name string, item world.Item) bool {
		armour := 0
		if item.Armour > 0 && item.Slot != "" && m.Book.Allows(world.DoEquip) && !m.Standing.Forbids(world.Equip, name) {
			replaced := slices.DeleteFunc(slices.Clone(m.You.Worn), func(worn string) bool { return m.Book.Items[worn].Slot != item.Slot })
			armour = item.Armour - m.Book.Armour(replaced)
		}
		return (item.Damage > blow || armour > 0) && c.combat.Safe(kind, max(blow, item.Damage), armour)
	})
}

// gear lists the items that would do, cheapest first. It is never nil.
func (c *catalog) gear(would func(name string, item world.Item) bool) []*entry {
	book, gear := c.mem.Book, []*entry{}
	for _, name := range book.ItemNames {
		if would(name, book.Items[name]) {
			gear = append(gear, c.item(name))
		}
	}
	slices.SortStableFunc(gear, func(a, b *entry) int { return cmp.Compare(book.Items[a.name].Value, book.Items[b.name].Value) })
	return gear
}
