package planner

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

// reluctance is what each fight adds to the cost of something that may be had in peace.
const reluctance = 40

// source is one way to an item: a tile, a recipe, a creature, a trader, or the corpses that hold it.
type source struct {
	do    Work
	name  string
	each  int // items for one go
	guess int
	held  []seen
	offer world.Offer
}

// order puts trades last, so that it is known by then whether they are the only way.
func (s source) order() int {
	if s.do == workTrade {
		return forlorn + searchTicks + s.guess
	}
	return s.guess
}

// sources lists the ways to an item, most promising first.
func (s *survey) sources(e *entry) []source {
	if e.sourced {
		return e.sources
	}
	book, item := s.p.mem.Book, e.name
	var list []source
	for _, tile := range book.Yields[item] {
		way, known := s.first(tile)
		if !known {
			way.cost = s.searchCost(s.entry(placeEntry, tile))
		}
		list = append(list, source{do: workGather, name: tile, each: 1, guess: way.cost})
	}
	for _, name := range book.Makes[item] {
		r := s.p.recipe(name)
		list = append(list, source{do: workMake, name: name, each: r.Gives[item] - r.Needs[item]})
	}
	for _, kind := range book.Drops[item] {
		guess := s.searchCost(s.entry(placeEntry, kind))
		if quarry := s.ofKind(kind); len(quarry) > 0 {
			guess = quarry[0].steps
		}
		list = append(list, source{do: workHunt, name: kind, each: book.Creatures[kind].Drops[item], guess: reluctance + guess})
	}
	loot, traders := s.stores()
	if held := slices.DeleteFunc(slices.Clone(loot), func(t seen) bool { return t.Items[item] <= 0 }); len(held) > 0 {
		list = append(list, source{do: workLoot, each: 1, guess: held[0].cost, held: held})
	}
	for i, t := range traders {
		for _, offer := range t.Offers {
			if offer.Get[item] == 0 {
				continue
			}
			list = append(list, source{do: workTrade, each: offer.Get[item] - offer.Pay[item], guess: t.cost + haggling, held: traders[i : i+1], offer: offer})
		}
	}
	list = slices.DeleteFunc(list, func(src source) bool { return src.each <= 0 })
	slices.SortStableFunc(list, func(a, b source) int { return cmp.Compare(a.order(), b.order()) })
	e.sources, e.sourced = list, true
	return list
}

// obtain plans n more of an item. Where nothing known gives it, traders and corpses may.
func (x *expansion) obtain(item *entry, n int) *Step {
	sources, found := x.s.sources(item), false
	step := x.best(len(sources), func(i int) int {
		// Barter is weighed against honest work only near the top of a plan.
		if sources[i].do == workTrade && found && (x.paying || x.forWants || len(x.within)+len(x.lasting) > 2) {
			return hopeless
		}
		return sources[i].guess + n/sources[i].each
	}, func(i int) *Step {
		step := x.draw(&sources[i], item, n)
		found = found || step != nil && step.cost < doubt
		return step
	})
	if step == nil {
		return &Step{Do: workSeek, What: item.name, Count: n, cost: forlorn + searchTicks}
	}
	return step
}

func (x *expansion) draw(src *source, item *entry, n int) (step *Step) {
	times := (n + src.each - 1) / src.each
	switch src.do {
	case workGather:
		return x.gather(workGather, src.name, n)
	case workLoot:
		return x.loot(src.held, item, n)
	case workHunt:
		step = x.hunt(src.name)
		if step == nil {
			return nil
		}
		return (&Step{Do: workLoot, What: item.name, Count: n, cost: min(reluctance*times+step.ticks()*(times-1), doubt/10)}).after(step)
	case workMake:
		step = x.make(src.name, times, item)
	default:
		step = x.trade(src.held[0], src.offer, times)
	}
	x.leave([]amount{{item, n}}, -1)
	return step
}

// loot plans emptying the nearest corpse that is left, and getting the rest elsewhere.
func (x *expansion) loot(held []seen, item *entry, n int) *Step {
	const fewCorpses = 3
	h := x.of(item)
	if int(h.looted) >= min(len(held), fewCorpses) {
		return nil
	}
	t := held[h.looted]
	h.looted++
	step := (&Step{Do: workLoot, What: item.name, Count: min(n, t.Items[item.name]), via: t.ID, cost: 1}).at(t.site)
	if n == step.Count {
		return step
	}
	return (&Step{Do: workAll, What: item.name}).after(step, x.obtain(item, n-step.Count))
}

// hunt plans slaying one creature of a kind, with a weapon first if it takes one.
func (x *expansion) hunt(kind string) *Step {
	p, m := x.p, x.p.mem
	step := &Step{Do: workHunt, What: kind, Count: 1, cost: 5}
	if m.Book.Creatures[kind].Deadly || x.tools(step, x.s.amounts(m.Lessons[key(world.DoAttack, kind)])) == nil {
		return nil
	}
	if weapons, needed := x.s.weaponsFor(kind); needed && len(step.Needs) == 0 {
		// A finer weapon is rarely cheaper, so the plainest that can be had is taken.
		weapon := x.best(len(weapons), func(int) int { return doubt }, func(i int) *Step {
			return x.provide(weapons[i], func() *Step { return x.need(weapons[i], 1) })
		})
		if weapon == nil {
			return nil
		}
		step.after(weapon)
	}
	armed, quarry := step.ready(), x.s.ofKind(kind)
	for _, t := range quarry {
		if !armed || p.beatable(t.Thing) {
			step.via = t.ID
			return step.at(site{t.at, t.steps, t.steps})
		}
	}
	for _, t := range quarry {
		if p.survives(p.harmOf(t.Thing), p.hp().Most) {
			return step.after(x.healing()).at(t.site)
		}
	}
	return step.after(x.find(x.s.entry(placeEntry, kind)))
}

// relief plans the cheapest way to restore some of a stat, by a tile or an item. It is nil if there is none.
func (x *expansion) relief(stat string) *Step {
	book := x.p.mem.Book
	var ways []way
	for _, k := range book.Kinds {
		if k.Restores[stat] > 0 {
			ways = append(ways, way{0, func() *Step { return x.gather(workDrink, k.Name, 1) }})
		}
	}
	for _, item := range book.ItemNames {
		if book.Items[item].Restores[stat] > 0 && x.p.wholesome(item) {
			ways = append(ways, way{0, func() *Step {
				if stat != world.HP {
					x.of(x.s.item(item)).taken = int32(x.s.item(item).inBag) // It is more that is wanted.
				}
				return x.eat(item)
			}})
		}
	}
	return x.cheapest(ways)
}

// noHealing is banned for a while when resting has been found not to heal.
const noHealing = "no healing"

func (p *Planner) resting() *Step {
	ticksEach := cmp.Or(min(max(p.mem.Book.Heals, 0), 1000), 6) // a guess, where the rulebook does not say
	return &Step{Do: workRest, What: world.HP, cost: min(ticksEach*(p.hp().Most-p.hp().Now), 1000)}
}

// healing plans a rest, or where that does not heal, something that does.
func (x *expansion) healing() *Step {
	if x.p.isBanned(noHealing) {
		if step := x.relief(world.HP); step != nil {
			return step
		}
		return &Step{Do: workRest, What: world.HP, cost: forlorn}
	}
	return x.p.resting()
}

// weaponsFor reports whether a hero in full health needs a better weapon
// against one creature of a kind, and lists those that would do, cheapest first.
func (s *survey) weaponsFor(kind string) (weapons []*entry, needed bool) {
	p, book := s.p, s.p.mem.Book
	weapons, known := s.weapons[kind]
	if known {
		return weapons, weapons != nil
	}
	enough := func(blow int) bool { return p.survives(p.harm([]world.Thing{{Kind: kind}}, blow), p.hp().Most) }
	if !enough(p.blow()) {
		weapons = []*entry{}
		for _, item := range book.ItemNames {
			if damage := book.Items[item].Damage; damage > 0 && enough(damage) {
				weapons = append(weapons, s.item(item))
			}
		}
		slices.SortStableFunc(weapons, func(a, b *entry) int { return cmp.Compare(book.Items[a.name].Value, book.Items[b.name].Value) })
	}
	s.weapons[kind] = weapons
	return weapons, weapons != nil
}
