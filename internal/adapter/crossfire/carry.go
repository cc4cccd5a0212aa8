package crossfire

import (
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// itemTicks is how long the inventory takes to show that an item has moved or been eaten.
const itemTicks = 1

// carrier picks up, eats and drops items. On a shop's floor, picking up is buying and dropping
// is selling. The server does not say whether any of those worked, so each is judged by what changes.
type carrier struct {
	out        *packet.Outbox
	locator    *locator
	walker     *walker
	inventory  *inventory
	character  *character
	piles      *piles
	shop       *shop
	milestones *milestones
}

// fetch steps onto a pile if need be, and then takes or buys from it.
func (c *carrier) fetch(a *action) outcome {
	at, known := c.piles.find(a.Thing)
	offset := at.Sub(a.from.At)
	switch {
	case !known:
		return refuse(world.Gone, "")
	case offset.Span() > 1:
		return refuse(world.OutOfReach, "")
	case offset.Span() == 0:
		return c.pickUp(a)
	}
	pile := world.Place{Area: a.from.Area, At: at}
	return c.walker.step(offset, func() outcome {
		if c.locator.here() != pile {
			c.piles.discard(pile)
			return refuse(world.Gone, "It cannot be reached.")
		}
		return c.pickUp(a)
	})
}

func (c *carrier) pickUp(a *action) outcome {
	before := c.character.describe()
	if a.Do == world.DoBuy {
		c.takeGoods(a.Item)
	} else {
		c.takeLoot()
	}
	return after(itemTicks, func() outcome {
		now := c.character.describe()
		gained := now.Money > before.Money || now.Bag.Total() > before.Bag.Total() || now.Unpaid.Total() > before.Unpaid.Total()
		if !gained {
			c.piles.discard(c.locator.here())
			return refuse(world.Gone, "There is nothing here worth having.")
		}
		if a.Do != world.DoBuy {
			c.milestones.loot(c.locator.chart())
		}
		return succeed()
	})
}

// takeGoods picks up one unpaid item with a name.
func (c *carrier) takeGoods(name string) {
	for it, f := range c.portable {
		if it.Has(packet.FlagUnpaid) && f.Kind() == name {
			c.out.Move(c.inventory.bag(), it.Tag, 1)
			return
		}
	}
}

// takeLoot picks up the stacks that are free and worth having, as far as the load allows.
func (c *carrier) takeLoot() {
	taken := 0
	for it, f := range c.portable {
		if it.Has(packet.FlagUnpaid) || !c.inventory.worthTaking(f.Nature, max(it.Grams, 0)) {
			continue
		}
		if grams := it.Grams * it.Count; f.Coin || c.inventory.hasRoom(taken+grams) {
			taken += grams
			c.out.Move(c.inventory.bag(), it.Tag, packet.WholeStack)
		}
	}
}

// portable yields what lies underfoot and is neither fixed nor cursed, with its
// face. Any unpaid goods that it comes upon show that the hero is in a shop.
func (c *carrier) portable(yield func(packet.Item, *sight.Face) bool) {
	for it := range c.inventory.all() {
		f := c.inventory.face(it)
		if it.Location != packet.Ground {
			continue
		}
		if it.Has(packet.FlagUnpaid) {
			c.shop.observe(true)
		}
		if !it.Has(packet.FlagFixed|packet.FlagCursed) && !yield(it, f) {
			return
		}
	}
}

func (c *carrier) eat(a *action) outcome {
	it, held := c.inventory.findSpare(a.Item)
	switch {
	case !held:
		return lacking(a.Item)
	case c.inventory.face(it).Food == 0 || it.Has(packet.FlagUnpaid):
		return refuse(world.Invalid, "That is not the hero's to eat.")
	}
	c.out.Apply(it.Tag)
	return after(itemTicks, func() outcome {
		if c.inventory.undiminished(it) {
			return refuse(world.Invalid, "It could not be eaten.")
		}
		c.milestones.eat(a.Item)
		return succeed()
	})
}

// drop drops or sells an item, which is then not shown as something to take. If a
// sale brings neither money nor a word from a shop, this is none, and the item is taken back.
func (c *carrier) drop(a *action) outcome {
	it, held := c.inventory.findSpare(a.Item)
	selling := a.Do == world.DoSell
	before := c.character.describe()
	switch {
	case !held:
		return lacking(a.Item)
	case selling && !c.shop.inside():
		return refuse(world.NoStation, "This is no shop.")
	}
	c.out.Move(packet.Ground, it.Tag, min(max(a.Count, packet.WholeStack), it.Count))
	return after(itemTicks, func() outcome {
		c.piles.discard(c.locator.here())
		_, noticed := a.heard(packet.TextShop)
		switch {
		case !selling:
		case c.character.describe().Money > before.Money:
			c.milestones.reach(soldLoot)
		case !noticed:
			c.shop.observe(false)
			c.out.Move(c.inventory.bag(), it.Tag, packet.WholeStack)
			return refuse(world.NoStation, "Nobody buys here.")
		}
		return succeed()
	})
}

// lacking refuses an act for want of an item.
func lacking(item string) outcome {
	return outcome{result: &world.Result{Reason: world.Missing, Missing: world.Bag{item: 1}}}
}
