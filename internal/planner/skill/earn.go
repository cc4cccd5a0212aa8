package skill

import (
	"cmp"
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// sweeping is stepping on a tile.
const sweeping plan.Work = "sweep"

const (
	// uncountedRounds is how often a milestone's deed may be done without the server counting it.
	uncountedRounds = 2
	// followUpTicks is the guess at a step that cannot be planned until the one before it is done.
	followUpTicks = 20
)

func init() {
	register(Skill{
		Verb: world.Earn, Target: Milestone, Help: "works toward a milestone",
		Tip:    "earn works toward a milestone.",
		Traits: CrossesMaps, QueuedAs: world.Earn,
		Plan: planEarn, Reached: reached, Judge: judgeEarn,
		Workers: map[plan.Work]Worker{sweeping: {Start: stateless(sweep)}},
	})
}

func reached(env *Env, id string) bool {
	_, is := env.Mem.Reached[id]
	return is
}

// judgeEarn takes the server's word, however the milestone came about. Only clearing a tile is expected to take many rounds.
func judgeEarn(env *Env, g Goal) func(int) error {
	return func(rounds int) error {
		if reached(env, g.Target) {
			return ErrDone
		}
		if m, _ := env.Mem.Book.Milestone(g.Target); rounds > uncountedRounds && m.Clear == "" {
			return errors.New("the server did not count it")
		}
		return nil
	}
}

func planEarn(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	m, ok := env.Mem.Book.Milestone(g.Target)
	switch {
	case !ok:
		return nil, noSuch("milestone", g)
	case m.Have.Total() > env.Inventory.CapacityOr(plan.Unlimited):
		return nil, nil
	case len(m.Have) > 0:
		return b.Using(&plan.Node{Do: plan.All, What: m.ID}, m.Have), nil
	case m.Built != "":
		return b.Build(m.Built), nil
	case m.Slain != "":
		return b.Hunt(m.Slain), nil
	case m.Clear != "":
		if t := env.Mem.Book.Tiles[m.Clear]; !t.Walk || t.Score == 0 && t.Gives != "" {
			return b.Gather(plan.Gather, m.Clear, 1), nil
		}
		return planSweep(b, m.Clear), nil
	}
	return b.Cheapest(deed{env, b, m.With}.ways(m.Did)), nil
}

func planSweep(b *plan.Builder, tile string) *plan.Node {
	return b.AtTile(&plan.Node{Do: sweeping, What: tile, Via: tile, Cost: plan.Ticks(1)}, tile)
}

func sweep(env *Env, p *Progress) (world.Act, error) {
	p.useful = true
	return env.Nav.OntoTile(&p.trip, p.node.Via)
}

// deed plans a milestone that is earned by one act. With, if set, names what it must be done to.
type deed struct {
	env  *Env
	b    *plan.Builder
	with string
}

// ways lists the ways to an act of some kind that will succeed.
func (d deed) ways(did world.Do) []plan.Way {
	m, b := d.env.Mem, d.b
	switch did {
	case world.DoUse:
		return d.each(d.few(m.Book.ItemNames, d.env.Inventory.Wholesome, one), nil, b.Eat)
	case world.DoDrop:
		return d.each(d.few(m.Book.ItemNames, nil, one), nil, func(item string) *plan.Node {
			if m.Standing.Forbids(world.Drop, item) {
				return nil
			}
			return b.Using(&plan.Node{Do: dropping, What: item, Count: 1}, world.Bag{item: 1})
		})
	case world.DoMake:
		needs := func(recipe string) world.Bag { return d.env.Recipes.Get(recipe).Requires() }
		return d.each(d.few(m.Book.RecipeNames, nil, needs), nil, b.Make)
	case world.DoGather:
		return d.each(world.Sorted(m.Book.Tiles), nil, d.workTile)
	case world.DoAttack:
		return d.each(m.Book.CreatureNames, m.Hostile, b.Hunt)
	case world.DoTalk:
		return d.each(m.Book.CreatureNames, nil, d.visiting(planTalk))
	case world.DoTake:
		return append(d.each([]string{world.KindCorpse, world.KindPile}, nil, d.visiting(planLoot)), d.makeLoot()...)
	case world.DoTrade:
		return d.trades()
	case world.DoMove:
		return []plan.Way{{Plan: d.move}}
	case world.DoSleep:
		return []plan.Way{{Plan: d.sleep}}
	case world.DoWait:
		return []plan.Way{{Plan: func() *plan.Node { return &plan.Node{Do: plan.Rest, Cost: plan.Ticks(1)} }}}
	}
	return nil
}

// each gives a way for the name that the milestone asks for. If any will do, it gives one for each that is sensible.
func (d deed) each(names []string, sensible func(string) bool, planFor func(string) *plan.Node) (ways []plan.Way) {
	for _, name := range names {
		if d.with == name || d.with == "" && (sensible == nil || sensible(name)) {
			ways = append(ways, plan.Way{Plan: func() *plan.Node { return planFor(name) }})
		}
	}
	return ways
}

// few narrows the names to the most promising of those that are sensible, if any will do. Takes gives the items that one calls for.
func (d deed) few(names []string, sensible func(string) bool, takes func(string) world.Bag) []string {
	if d.with != "" {
		return names
	}
	if sensible != nil {
		names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !sensible(name) })
	}
	return d.b.Shortlist(names, takes)
}

func one(item string) world.Bag { return world.Bag{item: 1} }

func (d deed) visiting(planFor func(*Env, *plan.Builder, string) (*plan.Node, error)) func(string) *plan.Node {
	return func(kind string) *plan.Node {
		node, _ := planFor(d.env, d.b, kind) // Another kind may do.
		return node
	}
}

func (d deed) workTile(name string) *plan.Node {
	switch t := d.env.Mem.Book.Tiles[name]; {
	case slices.Contains(d.env.Mem.Book.Beds, name):
		return d.sleep()
	case t.Gives != "":
		return d.b.Gather(plan.Gather, name, 1)
	case len(t.Restores) > 0:
		return d.b.Gather(plan.Drink, name, 1)
	}
	return nil
}

// sleep is nil until the hero is tired, and can sleep in safety.
func (d deed) sleep() *plan.Node {
	node, _ := planSleep(d.env, d.b, Goal{})
	if d.env.Mem.Standing.Forbids(world.Sleep) || needsCover(d.env) && !hasCover(d.env) {
		return nil
	}
	return node
}

func (d deed) move() *plan.Node {
	if d.with == "" {
		return &plan.Node{Do: exploring, Cost: plan.Ticks(1)}
	}
	return planSweep(d.b, d.with)
}

// makeLoot lists ways to bring about something to take: a kill, or a pile of the hero's own.
func (d deed) makeLoot() (ways []plan.Way) {
	m := d.env.Mem
	after := func(first func() *plan.Node) {
		ways = append(ways, plan.Way{Least: followUpTicks, Plan: func() *plan.Node {
			if node := first(); node != nil {
				return (&plan.Node{Do: plan.Loot, What: cmp.Or(d.with, world.KindCorpse), Cost: plan.Ticks(followUpTicks)}).After(node)
			}
			return nil
		}})
	}
	if m.Standing.Forbids(world.Loot, d.with) {
		return nil
	}
	if items := m.You.Bag.Names(); d.with == world.KindPile && len(items) > 0 {
		after(func() *plan.Node { return &plan.Node{Do: dropping, What: items[0], Count: 1} })
	}
	for _, kind := range m.Book.CreatureNames {
		if d.with != world.KindPile && len(m.Book.Creatures[kind].Drops) > 0 {
			after(func() *plan.Node { return d.b.Hunt(kind) })
		}
	}
	return ways
}

// trades lists the traders to ask and the offers worth accepting, and then a search for more.
func (d deed) trades() (ways []plan.Way) {
	m := d.env.Mem
	traders := d.env.Nav.ThingsAnywhere(func(s *memory.Sighting) bool {
		return m.Book.Creatures[s.Kind].Trades && (d.with == "" || d.with == s.Kind)
	})
	for _, t := range traders {
		if d.env.Feedback.OwesOffers(t.Sighting) {
			ways = append(ways, plan.Way{Least: t.Cost, Plan: func() *plan.Node {
				ask := (&plan.Node{Do: talking, What: t.Kind, Via: t.ID}).At(t.Site)
				return (&plan.Node{Do: plan.Trade, What: t.Kind, Cost: plan.Ticks(followUpTicks)}).After(ask)
			}})
		}
		for _, offer := range t.Offers {
			if plan.Fair(m.Book, offer) && d.b.Mode() != plan.ForDemand {
				ways = append(ways, plan.Way{Least: t.Cost, Plan: func() *plan.Node { return d.b.Trade(t, offer, 1) }})
			}
		}
	}
	const searchTicks = 2 * plan.SearchTicks
	return append(ways, plan.Way{Least: searchTicks, Plan: func() *plan.Node {
		return (&plan.Node{Do: plan.Trade, What: d.with, Cost: plan.Ticks(searchTicks)}).After(&plan.Node{Do: plan.Find, What: AnyOffers})
	}})
}
