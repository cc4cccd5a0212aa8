package planner

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// sources lists the ways to n more of an item: tiles, recipes, creatures, corpses and traders.
func (x *expansion) sources(item string, n int) (ways []way) {
	p, book := x.p, x.p.mem.Book
	for _, tile := range book.Yields[item] {
		guess := p.searchCost(tile)
		if way, ok := x.s.first(tile); ok {
			guess = way.cost
		}
		ways = append(ways, way{guess + n, func() *Step { return x.gather(workGather, tile, n) }})
	}
	for _, name := range book.Makes[item] {
		r := p.recipe(name)
		if gain := r.Gives[item] - r.Needs[item]; gain > 0 {
			ways = append(ways, way{0, func() *Step { return x.used(item, n, x.make(name, batches(n, gain), item)) }})
		}
	}
	for _, kind := range book.Drops[item] {
		// A fight is a poor way to what can be had in peace.
		const reluctance = 40
		times := batches(n, book.Creatures[kind].Drops[item])
		ways = append(ways, way{reluctance * times, func() *Step {
			hunt := x.hunt(kind)
			if hunt == nil {
				return nil
			}
			return (&Step{Do: workLoot, What: item, Count: n, cost: reluctance*times + hunt.cost*(times-1)%doubt}).after(hunt)
		}})
	}
	for _, t := range x.s.things(func(t *memory.Sighting) bool { return t.Lootable() && t.Items[item] > 0 }) {
		if !x.planned[t.ID+" "+item] {
			ways = append(ways, way{t.cost, func() *Step { return x.loot(t, item, n) }})
		}
	}
	for _, t := range x.s.things(func(t *memory.Sighting) bool { return len(t.Offers) > 0 }) {
		for _, offer := range t.Offers {
			if gain := offer.Get[item] - offer.Pay[item]; gain > 0 {
				ways = append(ways, way{t.cost, func() *Step { return x.used(item, n, x.trade(t, offer, batches(n, gain))) }})
			}
		}
	}
	return ways
}

func batches(n, each int) int { return (n + each - 1) / each }

// used takes n of an item out of what step leaves over.
func (x *expansion) used(item string, n int, step *Step) *Step {
	x.spare.Add(item, -n)
	return step
}

// loot plans taking what a corpse holds of an item, and getting the rest elsewhere.
func (x *expansion) loot(t seen, item string, n int) *Step {
	x.planned[t.ID+" "+item] = true
	step := (&Step{Do: workLoot, What: item, Count: min(n, t.Items[item]), via: t.ID, cost: 1}).at(t.site)
	if n == step.Count {
		return step
	}
	if x.spent++; x.spent > expandBudget/2 {
		return step
	}
	return (&Step{Do: workAll, What: item}).after(step, x.obtain(item, n-step.Count))
}

// hunt plans slaying one creature of a kind, with a weapon first if it takes one.
func (x *expansion) hunt(kind string) *Step {
	p, m := x.p, x.p.mem
	if m.Book.Creatures[kind].Deadly {
		return nil
	}
	step := &Step{Do: workHunt, What: kind, Count: 1, cost: 5}
	if x.tools(step, m.Lessons[key(world.DoAttack, kind)]) == nil {
		return nil
	}
	lone := []world.Thing{{Kind: kind}}
	enough := func(blow int) bool { return p.survives(p.harm(lone, blow), p.hp().Most) }
	if len(step.Needs) == 0 && !enough(m.Book.Blow(m.You.Bag)) {
		var ways []way
		for _, item := range m.Book.ItemNames {
			if damage := m.Book.Items[item].Damage; damage > 0 && enough(damage) {
				ways = append(ways, way{damage, func() *Step { return x.provide(item, func() *Step { return x.need(item, 1) }) }})
			}
		}
		weapon := x.cheapest(ways)
		if weapon == nil {
			return nil
		}
		step.after(weapon)
	}
	armed := step.ready()
	quarry := x.s.things(func(t *memory.Sighting) bool { return t.Kind == kind })
	for _, t := range quarry {
		if !armed || p.beatable(t.Thing) {
			step.via = t.ID
			return step.at(site{t.at, t.steps, t.steps})
		}
	}
	for _, t := range quarry {
		if p.survives(p.harmOf(t.Thing), p.hp().Most) {
			heal := &Step{Do: workRest, What: world.HP, cost: 6 * (p.hp().Most - p.hp().Now)}
			return step.after(heal).at(t.site)
		}
	}
	return step.after(x.find(kind))
}
