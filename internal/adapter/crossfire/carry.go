package crossfire

import (
	"cmp"
	"iter"
	"math"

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
	c.locator.departFrom(pile)
	return c.walker.step(a.from, offset, func() outcome {
		if c.locator.here() != pile {
			c.piles.discard(pile)
			return refuse(world.Gone, "It cannot be reached.")
		}
		return c.pickUp(a)
	})
}

func (c *carrier) pickUp(a *action) outcome {
	if a.Do == world.DoTake && a.Item != "" {
		return c.takeItem(a)
	}
	before := c.character.describe()
	if a.Do == world.DoBuy {
		c.takeGoods(a.Item)
	} else {
		c.takeLoot()
	}
	c.out.Sync()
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

// takeItem picks up as many of one item as the act asks for, whatever they are worth.
func (c *carrier) takeItem(a *action) outcome {
	before := c.inventory.count(a.Item)
	if !c.move(c.inventory.loose, a.Act, c.inventory.bag()) {
		return refuse(world.Gone, "There is none of that here.")
	}
	return after(itemTicks, func() outcome {
		if c.inventory.count(a.Item) <= before {
			return refuse(world.Invalid, cmp.Or(a.complaint(), "It could not be picked up."))
		}
		return succeed()
	})
}

// move sends an act's count of its item, or all if it has no count, from some stacks to a location. It reports whether there were any.
func (c *carrier) move(stacks iter.Seq[packet.Item], act world.Act, location uint32) (found bool) {
	left := act.Count
	if left <= 0 {
		left = math.MaxInt
	}
	for it := range stacks {
		if left > 0 && c.inventory.kind(it) == act.Item {
			c.out.Move(location, it.Tag, min(left, it.Count))
			left -= it.Count
			found = true
		}
	}
	if found {
		c.out.Sync()
	}
	return found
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

// takeLoot picks up the stacks that are free and worth having, as far as the load allows. All that a player has dropped is worth having.
func (c *carrier) takeLoot() {
	taken := 0
	for it, f := range c.portable {
		if it.Has(packet.FlagUnpaid) || !c.piles.onStash() && !c.inventory.worthTaking(f.Nature, max(it.Grams, 0)) {
			continue
		}
		if grams := it.Grams * it.Count; f.Coin || c.inventory.improves(c.inventory.gear(it)) || c.inventory.hasRoom(taken+grams) {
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
	c.out.Sync()
	return after(itemTicks, func() outcome {
		if c.inventory.undiminished(it) {
			return refuse(world.Invalid, "It could not be eaten.")
		}
		c.milestones.eat(a.Item)
		return succeed()
	})
}

// drop leaves a pile, or puts back what is unpaid for.
func (c *carrier) drop(a *action) outcome {
	it, _ := c.inventory.findSpare(a.Item)
	switch {
	case it.Has(packet.FlagUnpaid):
		return c.release(a, it, succeed)
	case c.shop.inside():
		return refuse(world.Blocked, "The shop would buy whatever is left on its floor.")
	}
	before := c.inventory.count(a.Item)
	if !c.move(c.inventory.droppable, a.Act, packet.Ground) {
		return c.notSpare(a.Item)
	}
	return after(itemTicks, func() outcome {
		if c.inventory.count(a.Item) >= before {
			return refuse(world.Invalid, cmp.Or(a.complaint(), "It could not be dropped."))
		}
		c.piles.stash()
		return succeed()
	})
}

// sell drops an item on a shop's floor. If that brings neither money nor a word from a shop, this is none, and the item is taken back.
func (c *carrier) sell(a *action) outcome {
	it, held := c.inventory.findSpare(a.Item)
	before := c.inventory.money()
	switch {
	case !held:
		return c.notSpare(a.Item)
	case !c.shop.inside():
		return refuse(world.NoStation, "This is no shop.")
	}
	return c.release(a, it, func() outcome {
		_, noticed := a.heard(packet.TextShop)
		switch {
		case c.inventory.money() > before:
			c.milestones.reach(soldLoot)
		case !noticed:
			c.shop.observe(false)
			c.out.Move(c.inventory.bag(), it.Tag, packet.WholeStack)
			return refuse(world.NoStation, "Nobody buys here.")
		}
		return succeed()
	})
}

// release drops from one stack in a shop. What is dropped is then not shown as something to take.
func (c *carrier) release(a *action, it packet.Item, next stage) outcome {
	c.out.Move(packet.Ground, it.Tag, min(max(a.Count, packet.WholeStack), it.Count))
	c.out.Sync()
	return after(itemTicks, func() outcome {
		c.piles.discard(c.locator.here())
		return next()
	})
}

// notSpare refuses to part with an item of which the hero has none to spare.
func (c *carrier) notSpare(item string) outcome {
	if c.inventory.count(item) > 0 {
		return refuse(world.Invalid, "The hero keeps what it began with, and does not sell what it wears.")
	}
	return lacking(item)
}

// lacking refuses an act for want of an item.
func lacking(item string) outcome {
	return outcome{result: &world.Result{Reason: world.Missing, Missing: world.Bag{item: 1}}}
}
