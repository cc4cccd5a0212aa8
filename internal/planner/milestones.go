package planner

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Unreached lists the milestones still to reach, in the suggested order.
func (p *Planner) Unreached() (left []world.Milestone) {
	reached := make(map[string]bool, len(p.mem.You.Milestones))
	for _, id := range p.mem.You.Milestones {
		reached[id] = true
	}
	for _, m := range p.mem.Book.Milestones {
		if !reached[m.ID] {
			left = append(left, m)
		}
	}
	return left
}

// Unplannable says, by id, why the hero can see no way to each unreached milestone for which that is so.
func (p *Planner) Unplannable() map[string]string {
	m, reasons := p.mem, map[string]string{}
	sold := slices.ContainsFunc(m.Book.CreatureNames, func(kind string) bool { return m.Book.Creatures[kind].Trades })
	for _, milestone := range p.Unreached() {
		plan := p.expansion().milestone(milestone)
		if m.Book.Traits.Exits && milestone.Did == world.DoApply || milestone.Did == world.DoSell || milestone.Did == world.DoBuy {
			continue
		} else if plan == nil {
			reasons[milestone.ID] = p.noPlan(milestone)
			continue
		}
		for s := range plan.all() {
			_, creature := m.Book.Creatures[s.What]
			switch {
			case s.Do != workSeek, creature, m.Book.ID(s.What) != world.Unknown, world.Thing{Kind: s.What}.Lootable():
			case s.What == seekOffers && !sold:
				reasons[milestone.ID] = "no creature trades"
			case s.Count == 0 && s.What != seekOffers:
				reasons[milestone.ID] = "the rulebook has no tile or creature called " + s.What
			case !sold && slices.ContainsFunc(m.Book.RecipeNames, func(name string) bool { return m.Book.Recipes[name].Gives[s.What] > 0 }):
				reasons[milestone.ID] = "every recipe for " + s.What + " needs what it leads to, and nobody trades"
			case !sold:
				reasons[milestone.ID] = "no tile, recipe or creature leads to " + s.What + ", and nobody trades"
			}
		}
	}
	return reasons
}

// noPlan says why a milestone has not even a first step.
func (p *Planner) noPlan(m world.Milestone) string {
	switch {
	case len(m.Have) > 0:
		return fmt.Sprintf("its %d items, with what it takes to get them, do not fit in the bag", m.Have.Total())
	case m.Built != "":
		return "no recipe that can be carried out builds " + m.Built
	case m.Slain != "":
		return m.Slain + " is not in the rulebook, or cannot be beaten with anything that is"
	case m.Clear != "":
		return "the rulebook has no way to remove a tile called " + m.Clear
	case m.Did == "":
		return "it has none of have, built, slain, did and clear"
	case m.With != "":
		return fmt.Sprintf("the rulebook allows no %q act with %q", m.Did, m.With)
	}
	return fmt.Sprintf("%q is no act, or the rulebook has nothing to do it to", m.Did)
}

// goalFor names a milestone by the plainest verb that reaches it.
func (p *Planner) goalFor(m world.Milestone) world.Goal {
	items := m.Have.Names()
	switch {
	case len(items) == 1 && m.Have[items[0]] > p.mem.You.Bag[items[0]]:
		return world.Goal{Verb: world.Get, Target: items[0], Count: m.Have[items[0]] - p.mem.You.Bag[items[0]]}
	case m.Built != "" && !p.isItem(m.Built):
		return world.Goal{Verb: world.Get, Target: m.Built, Count: 1}
	case m.Slain != "":
		return world.Goal{Verb: world.Hunt, Target: m.Slain, Count: 1}
	}
	return world.Goal{Verb: world.Earn, Target: m.ID, Count: 1}
}

func (x *expansion) milestone(m world.Milestone) *Step {
	switch {
	case len(m.Have) > 0:
		if m.Have.Total() > x.p.capacityOr(m.Have.Total()) {
			return nil
		}
		return x.needAll(&Step{Do: workAll, What: m.ID}, x.s.amounts(m.Have), 1)
	case m.Built != "":
		return x.build(m.Built)
	case m.Slain != "":
		return x.hunt(m.Slain)
	case m.Clear != "":
		return x.sweep(m.Clear)
	}
	return x.deed(m.Did, m.With)
}

func (x *expansion) sweep(tile string) *Step {
	if t := x.p.mem.Book.Tiles[tile]; !t.Walk || t.Score == 0 && t.Gives != "" {
		return x.gather(workGather, tile, 1)
	}
	return x.atTile(&Step{Do: workSweep, What: tile, via: tile, cost: 1}, tile)
}

// deed plans the cheapest act of a kind that will succeed. With, if set, names what it is done to.
func (x *expansion) deed(did world.Do, with string) *Step {
	m := x.p.mem
	var ways []way
	each := func(names []string, plan func(name string) *Step) {
		for _, name := range names {
			if with == "" || with == name {
				ways = append(ways, way{0, func() *Step { return plan(name) }})
			}
		}
	}
	visit := func(verb world.Verb) func(string) *Step {
		return func(kind string) *Step {
			step, _ := x.visit(world.Goal{Verb: verb, Target: kind})
			return step
		}
	}
	switch did {
	case world.DoUse:
		each(m.Book.ItemNames, func(item string) *Step {
			if with == "" && !x.p.wholesome(item) {
				return nil
			}
			return x.eat(item)
		})
	case world.DoDrop:
		each(m.Book.ItemNames, func(item string) *Step {
			return x.needAll(&Step{Do: workDrop, What: item, Count: 1}, []amount{{x.s.item(item), 1}}, 1)
		})
	case world.DoMake:
		each(m.Book.RecipeNames, func(name string) *Step { return x.make(name, 1, nil) })
	case world.DoGather:
		each(world.Sorted(m.Book.Tiles), func(tile string) *Step {
			if t := m.Book.Tiles[tile]; t.Gives != "" {
				return x.gather(workGather, tile, 1)
			} else if len(t.Restores) > 0 {
				return x.gather(workDrink, tile, 1)
			}
			return nil
		})
	case world.DoMove:
		if with == "" {
			return &Step{Do: workExplore, cost: 1}
		}
		return x.atTile(&Step{Do: workSweep, What: with, via: with, cost: 1}, with)
	case world.DoAttack:
		each(m.Book.CreatureNames, func(kind string) *Step {
			if with == "" && !m.Hostile(kind) {
				return nil
			}
			return x.hunt(kind)
		})
	case world.DoTalk:
		each(m.Book.CreatureNames, visit(world.Talk))
	case world.DoTake:
		each([]string{world.KindCorpse, world.KindPile}, visit(world.Loot))
		ways = append(ways, x.makeLoot(with)...)
	case world.DoTrade:
		ways = x.anyTrade(with)
	case world.DoWait:
		return &Step{Do: workRest, cost: 1}
	}
	return x.cheapest(ways)
}

// makeLoot lists ways to bring about something to take: a kill, or a pile of the hero's own.
func (x *expansion) makeLoot(kind string) (ways []way) {
	m := x.p.mem
	then := func(first *Step) *Step {
		if first == nil {
			return nil
		}
		return (&Step{Do: workLoot, What: cmp.Or(kind, world.KindCorpse), cost: 20}).after(first)
	}
	if items := m.You.Bag.Names(); kind == world.KindPile && len(items) > 0 {
		return []way{{20, func() *Step { return then(&Step{Do: workDrop, What: items[0], Count: 1}) }}}
	}
	for _, creature := range m.Book.CreatureNames {
		if kind != world.KindPile && len(m.Book.Creatures[creature].Drops) > 0 {
			ways = append(ways, way{20, func() *Step { return then(x.hunt(creature)) }})
		}
	}
	return ways
}

// anyTrade lists the offers worth accepting, and then a search for more.
func (x *expansion) anyTrade(kind string) (ways []way) {
	m := x.p.mem
	trader := func(t *memory.Sighting) bool {
		return m.Book.Creatures[t.Kind].Trades && (kind == "" || kind == t.Kind)
	}
	for _, t := range x.s.things(trader) {
		if x.p.owesOffers(t.Sighting) {
			ways = append(ways, way{t.cost, func() *Step {
				return (&Step{Do: workTrade, What: t.Kind, cost: 20}).after((&Step{Do: workTalk, What: t.Kind, via: t.ID}).at(t.site))
			}})
		}
		for _, offer := range t.Offers {
			if x.p.fair(offer) && !x.forWants {
				ways = append(ways, way{t.cost, func() *Step { return x.trade(t, offer, 1) }})
			}
		}
	}
	return append(ways, way{2 * searchTicks, func() *Step {
		return (&Step{Do: workTrade, What: kind, cost: 2 * searchTicks}).after(&Step{Do: workSeek, What: seekOffers})
	}})
}
