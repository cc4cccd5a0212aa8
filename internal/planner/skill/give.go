package skill

import (
	"errors"
	"fmt"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const giving plan.Work = "give"

func init() {
	register(Skill{
		Verb: world.Give, Target: Item, Link: "to", Second: Player, Help: "hands items to a player, or drops them beside the player where the game has no giving",
		Traits: CrossesMaps | Spends | Moves, Counts: onTarget(world.DoGive, world.DoDrop),
		Plan:    planGive,
		Workers: map[plan.Work]Worker{giving: {Start: stateless(give)}},
	})
}

func planGive(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if rule := env.Mem.Standing.Forbidding(world.Drop, g.Target); rule != nil && !env.Mem.Book.Allows(world.DoGive) {
		return nil, fmt.Errorf("here things are given by dropping them, and %w", Forbidden(*rule))
	}
	node, err := planLoad(env, b, giving, g.Target, g.Count)
	if err != nil {
		return nil, err
	}
	return locateBeing(env, g.With).deliver(env, b, node)
}

// planLoad plans work that parts with some of an item: all that are asked for, or as many as make one load.
func planLoad(env *Env, b *plan.Builder, do plan.Work, item string, count int) (*plan.Node, error) {
	const loadShare = 2 // A load that must be gathered fills half of the bag at most.
	if !env.Inventory.IsItem(item) {
		return nil, fmt.Errorf("%w item as %q", ErrNoSuch, item)
	}
	room := env.Inventory.CapacityOr(plan.Unlimited) - env.Mem.Standing.Keep[item]
	count = min(count, max(env.Mem.Spare(item), room/loadShare, 1))
	if node := b.Using(&plan.Node{Do: do, What: item, Count: count, Cost: plan.Ticks(1)}, world.Bag{item: count}); node != nil {
		return node, nil
	}
	return nil, errors.New("the owner's rules keep all that the bag can hold")
}

// part is the last stage of such work. It is over once the bag shows the effect, and otherwise returns what next does.
func (p *Progress) part(env *Env, next func() (world.Act, error)) (world.Act, error) {
	switch item := p.node.What; {
	case p.sent() && env.Mem.You.Bag[item] < p.before.Bag[item]:
		return world.Act{}, ErrDone
	case p.inFlight(env):
		return idle, nil
	case env.Mem.Spare(item) < p.node.Count:
		return world.Act{}, ErrChanged
	}
	return next()
}

// accepts reports whether the server has an optional act, and has not lately refused it for some thing.
func accepts(env *Env, do world.Do, thing string) bool {
	return env.Mem.Book.Allows(do) && !env.Cooldowns.Acts.Active(do.On(thing), env.Mem.Now)
}

func give(env *Env, p *Progress) (world.Act, error) {
	m, w := env.Mem, locateBeing(env, p.goal.With)
	item, count := p.node.What, p.node.Count
	act, err := p.part(env, func() (world.Act, error) {
		return p.meet(env, w, 1, func() (world.Act, error) {
			p.tidying = true
			if accepts(env, world.DoGive, w.Thing.ID) {
				return p.sendOnce(env, world.Act{Do: world.DoGive, Thing: w.Thing.ID, Item: item, Count: count})
			}
			m.Leave("", m.You.At)
			say := fmt.Sprintf("%s, I have dropped %d %s beside you. It is yours.", w.Name, count, world.Spaced(item))
			return p.sendOnce(env, world.Act{Do: world.DoDrop, Item: item, Count: count, Say: say})
		})
	})
	if errors.Is(err, ErrDone) {
		m.GaveTo(w.Name, item, p.before.Bag[item]-m.You.Bag[item])
	}
	return act, err
}
