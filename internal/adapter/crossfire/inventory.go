package crossfire

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// An item's flags.
const (
	flagApplied, flagUnpaid, flagCursed = 0xf, 0x200, 0x1800
	flagFixed, flagLocked               = 0x4000, 0x8000
)

// An item's sort, which the server gives for clients to list things by.
const sortMoney, sortExit = 2001, 25012

const (
	foodStat = "food"
	mostFood = 999
	// mostItems bounds what is kept of the bag and the ground together.
	mostItems = 4096
)

// inventory is what the hero carries, and what lies under it, in the server's order.
type inventory struct {
	tag   uint32
	items []item
}

func (v *inventory) update(packet any) {
	switch p := packet.(type) {
	case self:
		v.tag, v.items = p.tag, nil
	case itemsPlaced:
		for _, it := range p {
			v.items = slices.DeleteFunc(v.items, func(old item) bool { return old.tag == it.tag })
			if len(v.items) < mostItems {
				v.items = append(v.items, it)
			}
		}
	case itemsGone:
		v.items = slices.DeleteFunc(v.items, func(it item) bool { return slices.Contains(p.tags, it.tag) })
	case placeEmpty:
		v.items = slices.DeleteFunc(v.items, func(it item) bool { return it.location == p.location })
	case itemChanged:
		if i := slices.IndexFunc(v.items, func(it item) bool { return it.tag == p.tag }); i >= 0 {
			v.items[i].change(p)
		}
	}
}

func (it *item) change(p itemChanged) {
	if p.mask&newLocation != 0 {
		it.location = p.location
	}
	if p.mask&newFlags != 0 {
		it.flags = p.flags
	}
	if p.mask&newWeight != 0 {
		it.grams = p.grams
	}
	if p.mask&newFace != 0 {
		it.face = p.face
	}
	if p.mask&newName != 0 {
		it.name = p.name
	}
	if p.mask&newCount != 0 {
		it.count = p.count
	}
}

func (v *inventory) underfoot(test func(item) bool) *item {
	if i := slices.IndexFunc(v.items, func(it item) bool { return it.location == 0 && test(it) }); i >= 0 {
		return &v.items[i]
	}
	return nil
}

// spare yields what the hero could part with: not its money, nor its own gear.
func (v *inventory) spare(yield func(item) bool) {
	for _, it := range v.items {
		if it.location == v.tag && it.sort != sortMoney && it.flags&(flagApplied|flagLocked) == 0 && !yield(it) {
			return
		}
	}
}

func (v *inventory) load() (grams int) {
	for it := range v.spare {
		grams += max(it.grams, 0) * it.count
	}
	return grams
}

// faceOf is never nil.
func (c *Conn) faceOf(it item) *face {
	if f := c.face(it.face, firstItemLayer); f != nil {
		return f
	}
	return &face{nature: guess("thing", firstItemLayer)}
}

// carried finds a spare item by its name in the rulebook. What is unpaid for comes first.
func (c *Conn) carried(name string) (found item, ok bool) {
	for it := range c.spare {
		if kindName(c.faceOf(it)) == name && (!ok || it.flags&flagUnpaid != 0) {
			found, ok = it, true
		}
	}
	return found, ok
}

func (c *Conn) you() world.You {
	here, stat := c.place(world.Pos{}), func(id byte) int { return int(min(max(c.stats[id], 0), 1<<30)) }
	you := world.You{
		At: here.At, Area: here.Area, Bag: world.Bag{}, Score: stat(statExp), Shop: c.shop, Milestones: slices.Clone(c.reached),
		Stats: map[string]world.Stat{world.HP: {Now: stat(statHP), Most: stat(statMostHP)}, foodStat: {Now: stat(statFood), Most: mostFood}},
		// A blow does from one to the whole of the damage stat. Blows a tick are in hundred-thousandths.
		Blow: max(int(float64(stat(statDamage)+1)/2*min(float64(stat(statBlows))/1e5, 4)), 1),
	}
	if f := c.scene.at(world.Pos{}).being; f != nil {
		you.Look = f.name
		c.want(f)
	}
	for _, it := range c.items {
		if it.location == c.tag && it.sort == sortMoney {
			you.Money = min(you.Money+it.count*c.faceOf(it).value, 1<<30)
		}
	}
	for it := range c.spare {
		c.want(c.faces[it.face])
		if name := c.book.item(c.faceOf(it)); it.flags&flagUnpaid == 0 {
			you.Bag[name] += it.count
		} else {
			you.Unpaid = you.Unpaid.Clone()
			you.Unpaid[name] += it.count
		}
	}
	return you
}

func (c *Conn) owes() bool {
	return slices.ContainsFunc(c.items, func(it item) bool { return it.location == c.tag && it.flags&flagUnpaid != 0 })
}
