package plan

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

const (
	// fightTicks is the guess at one fight.
	fightTicks = 5
	// A sighting seems a tick farther for each ticksPerChill of its age, counting up to coldTicks.
	ticksPerChill, coldTicks = 12, 300
	// guessedHealTicks is the rest that a hit point takes, where the rulebook does not say.
	guessedHealTicks = 6
)

// Hunt plans slaying one creature of a kind. It arms the hero first if it must, and else heals it if that would do.
func (b *Builder) Hunt(kind string) *Node {
	m := b.mem
	node := &Node{Do: Hunt, What: kind, Count: 1, Cost: Ticks(fightTicks)}
	if m.Book.Creatures[kind].Deadly || m.Standing.Forbids(world.Hunt, kind) || m.Standing.Shuns(world.Thing{Kind: kind}) ||
		b.Holding(node, m.Lessons[world.DoAttack.On(kind)]) == nil {
		return nil
	}
	if len(node.Needs) == 0 && !b.arm(node, kind) {
		return nil
	}
	armed, prey := node.Ready(), b.catalog.ofKind(kind)
	if m.Book.Creatures[kind].In != "" {
		prey = b.warmTrails(kind, prey)
	}
	for _, t := range prey {
		if !armed || b.foes.Beatable(t.Thing) {
			node.Via = t.ID
			t.Cost = t.Steps // Its own danger is no detour.
			return node.At(t.Site)
		}
	}
	for _, t := range prey {
		if b.foes.SurvivesRested(b.foes.HarmOf(t.Thing)) {
			return node.After(b.heal()).At(t.Site)
		}
	}
	return node.After(b.Find(kind))
}

// warmTrails ranks the sightings of a creature that comes and goes on its ground, by how far off and how old they are.
// It leaves out those that are no better than a search.
func (b *Builder) warmTrails(kind string, prey []nav.Thing) []nav.Thing {
	cost := func(t nav.Thing) int { return t.Cost + min(b.mem.Now-t.Seen, coldTicks)/ticksPerChill }
	search := b.catalog.searchCost(kind)
	prey = slices.DeleteFunc(slices.Clone(prey), func(t nav.Thing) bool { return search.Less(Ticks(cost(t))) })
	slices.SortStableFunc(prey, func(p, q nav.Thing) int { return cost(p) - cost(q) })
	return prey
}

// Eat plans using one of an item.
func (b *Builder) Eat(item string) *Node {
	m, use := b.mem, world.DoUse.On(item)
	if b.cooldowns.Acts.Active(use, m.Now) || m.Standing.Forbids(world.Eat, item) {
		return nil
	}
	return b.Using(&Node{Do: Eat, What: item, Count: 1, Cost: Ticks(1)}, m.Needs(use, world.Bag{item: 1}))
}

// Restore plans the cheapest way to restore some of a stat, by a tile, a kill or an item.
// For a need, the food in the bag has been counted already, so it plans getting more.
func (b *Builder) Restore(stat string) *Node {
	book := b.mem.Book
	var ways []Way
	for _, k := range book.Kinds {
		if k.Restores[stat] > 0 {
			ways = append(ways, Way{Plan: func() *Node { return b.Gather(Drink, k.Name, 1) }})
		}
	}
	for _, kind := range book.CreatureNames {
		if book.Creatures[kind].Restores[stat] > 0 {
			ways = append(ways, Way{Plan: func() *Node { return b.Hunt(kind) }})
		}
	}
	for _, item := range b.Foods(stat) {
		ways = append(ways, Way{Plan: func() *Node {
			if e := b.catalog.item(item); stat != world.HP {
				b.holding(e).taken = int32(e.inBag)
			}
			return b.Eat(item)
		}})
	}
	return b.Cheapest(ways)
}

// Rest plans waiting until the hero is whole.
func (b *Builder) Rest() *Node {
	hp, each := b.foes.HP(), cmp.Or(min(max(b.mem.Book.Heals, 0), longestWork), guessedHealTicks)
	return &Node{Do: Rest, What: world.HP, Cost: Ticks(min(each*(hp.Most-hp.Now), longestWork))}
}

// heal plans a rest, or where that does not heal, something that does.
func (b *Builder) heal() *Node {
	if !b.cooldowns.Healing.Active(b.mem.Now) {
		return b.Rest()
	}
	return cmp.Or(b.Restore(world.HP), &Node{Do: Rest, What: world.HP, Cost: Cost{Doubt: Forlorn}})
}
