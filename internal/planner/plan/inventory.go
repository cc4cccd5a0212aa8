package plan

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// Unlimited stands for the capacity of a bag that has none.
	Unlimited = 1 << 30
	// UsualCapacity sizes a sensible stock for such a bag.
	UsualCapacity = 64
	// SpareWalls is how many walls a careful hero carries the makings of.
	SpareWalls = 4
	// foodShare is the part of the bag, a tenth, that is kept for each kind of food.
	foodShare = 10
	// A capacity that a refusal has shown is believed for guessFactor times the cooldown that the refusal earns.
	guessFactor = 30
)

// Demand is what the user's mission and the milestones still need, all together.
type Demand struct {
	// Keep is the part of the bag that they need, and Lack the raw items still to be had.
	Keep, Lack world.Bag
	// MissionLack is the part of Lack that a mission of option ids is for, or nil if there is no such mission.
	MissionLack world.Bag
	// Recipes are still to be made. OnlyWay holds the trades, by TradeID, without which an item cannot be had.
	Recipes, OnlyWay map[string]bool
	// Unfound lists what must still be searched for.
	Unfound []string
}

// Inventory knows what the bag has room for, and what in it can be spared.
type Inventory struct {
	// Demand is worked out from plans, so it is handed in from above. A Builder that is ForDemand never calls it.
	Demand func() *Demand

	mem  *memory.Memory
	acts *cooldown.Table[string]
	// guess is the capacity that refusals have shown, where the server names none. It holds while believed runs.
	guess    int
	believed cooldown.Timer
	refusals cooldown.Strikes[struct{}]
}

// NewInventory returns one with no demand. Acts holds those that the server will not accept.
func NewInventory(mem *memory.Memory, acts *cooldown.Table[string]) *Inventory {
	return &Inventory{Demand: func() *Demand { return &Demand{} }, mem: mem, acts: acts}
}

// IsItem also knows the items that only a refusal, a corpse or a trader has shown.
func (v *Inventory) IsItem(name string) bool {
	m := v.mem
	return m.Book.IsItem(name) || m.You.Bag[name] > 0 ||
		slices.ContainsFunc(m.Shortages, func(s memory.Shortage) bool { return s.Item == name })
}

// CapacityOr is the most items that the bag holds, or else unlimited.
func (v *Inventory) CapacityOr(unlimited int) int {
	switch m := v.mem; {
	case m.You.Capacity > 0:
		return m.You.Capacity
	case v.believed.Active(m.Now):
		return v.guess
	}
	return unlimited
}

// Crowds reports whether so many items would leave too little room to work in: less than an eighth of the bag.
func (v *Inventory) Crowds(items int) bool {
	return int64(items) > int64(v.CapacityOr(Unlimited))*7/8 // Seven times Unlimited overflows a 32-bit int.
}

// Room is how many more items fit.
func (v *Inventory) Room() int { return v.CapacityOr(Unlimited) - v.mem.You.Bag.Total() }

// Full notes that the server has called the bag full.
func (v *Inventory) Full() {
	v.guess = max(v.mem.You.Bag.Total(), 1)
	v.believed.Start(v.mem.Now, guessFactor*v.refusals.Add(struct{}{}, 0))
}

// Wholesome reports whether an item can be used, does no harm, and is not forbidden.
func (v *Inventory) Wholesome(item string) bool {
	m, restores := v.mem, v.mem.Book.Items[item].Restores
	if len(restores) == 0 || restores[world.HP] < 0 || m.Standing.Forbids(world.Eat, item) {
		return false
	}
	use := world.DoUse.On(item)
	return !v.acts.Active(use, m.Now) && m.You.Bag.Lacks(m.Lessons[use]) == nil
}

// Supply is a need's level if all that restores it in the bag were used, but for what the owner keeps.
func (v *Inventory) Supply(need string) world.Stat {
	stat := v.mem.You.Stats[need]
	for item := range v.mem.You.Bag {
		if v.Wholesome(item) {
			stat.Now += v.mem.Spare(item) * max(v.mem.Book.Items[item].Restores[need], 0)
		}
	}
	return stat
}

// Nourishment is how much some items would restore of the hero's needs.
func (v *Inventory) Nourishment(items world.Bag) (points int) {
	for item, n := range items {
		for name, each := range v.mem.Book.Items[item].Restores {
			if name != world.HP && v.Wholesome(item) {
				points += n * max(each, 0)
			}
		}
	}
	return points
}

// Kit is what any hero keeps: its tools, what it wears, its best weapon and a little food. A careful one also keeps what a few walls take.
func (v *Inventory) Kit() world.Bag {
	m, kit := v.mem, world.Bag{}
	for _, item := range slices.Concat(m.Book.Tools, m.You.Worn) {
		kit[item] = 1
	}
	if m.Book.Rooms {
		kit[world.Key] = m.You.Bag[world.Key]
	}
	for _, item := range m.You.Bag.Names() {
		if damage := m.Book.Items[item].Damage; v.Wholesome(item) {
			kit[item] = max(v.CapacityOr(UsualCapacity)/foodShare, 1)
		} else if damage > 1 && damage == m.Book.Blow(m.You.Bag) {
			kit[item] = 1
		}
	}
	if wall, _ := m.Abilities().Wall(); wall != "" && m.Careful() {
		_, makings := m.Abilities().WallMakings(SpareWalls)
		kit.AddAll(makings, 1)
	}
	return kit
}

// Holds is the most of one item that the bag can hold, or else unlimited.
func (v *Inventory) Holds(item string, unlimited int) int {
	if limit := v.mem.Book.Items[item].Limit; limit > 0 {
		return min(limit, v.CapacityOr(limit))
	}
	return v.CapacityOr(unlimited)
}

// Saleable is what the bag holds that is not food, kit or in demand.
func (v *Inventory) Saleable() world.Bag {
	spare, kit := world.Bag{}, v.Kit()
	for item, n := range v.mem.You.Bag {
		n -= max(kit[item], v.Demand().Keep[item], v.mem.Standing.Keep[item])
		if n > 0 && !v.Wholesome(item) && !v.mem.Standing.Forbids(world.Sell, item) && !v.acts.Active(world.DoSell.On(item), v.mem.Now) {
			spare[item] = n
		}
	}
	return spare
}

// MakeRoom returns a drop that frees up to n slots without touching what the present goal has reserved or the owner keeps.
// The cheapest thing that nothing needs goes first, then the cheapest that is in demand, and last the kit.
func (v *Inventory) MakeRoom(n int, reserved world.Bag) (world.Act, bool) {
	m := v.mem
	items := m.You.Bag.Names()
	slices.SortStableFunc(items, func(a, b string) int { return cmp.Compare(m.Book.Items[a].Value, m.Book.Items[b].Value) })
	kit := v.Kit()
	for _, keeps := range [...][]world.Bag{{reserved, kit, v.Demand().Keep}, {reserved, kit}, {reserved}} {
		for _, item := range items {
			spare := m.Spare(item)
			for _, keep := range keeps {
				spare = min(spare, m.You.Bag[item]-keep[item])
			}
			if spare > 0 && !m.Standing.Forbids(world.Drop, item) && !v.acts.Active(world.DoDrop.On(item), m.Now) {
				return world.Act{Do: world.DoDrop, Item: item, Count: min(spare, n)}, true
			}
		}
	}
	return world.Act{}, false
}
