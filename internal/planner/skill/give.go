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
		Workers: map[plan.Work]Worker{giving: {Start: func(_ *Env, p *Progress) Task { return &giveTask{Progress: p} }}},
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
	room := env.Inventory.Holds(item, plan.Unlimited) - env.Mem.Standing.Keep[item]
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

// giveTask hands over one load. If it must drop that, it tells the player once the bag shows that it has.
type giveTask struct {
	*Progress
	dropping, told bool
}

func (t *giveTask) Next(env *Env) (world.Act, error) {
	if t.told {
		return world.Act{}, ErrDone
	}
	m, w, item := env.Mem, locateBeing(env, t.goal.With), t.node.What
	act, err := t.part(env, func() (world.Act, error) {
		return t.meet(env, w, 1, func() (world.Act, error) { return t.handOver(env, w.Thing.ID) })
	})
	if !errors.Is(err, ErrDone) {
		return act, err
	}
	given := t.before.Bag[item] - m.You.Bag[item]
	m.Company().GaveTo(w.Name, item, given)
	if !t.dropping {
		return act, err
	}
	t.told = true
	return world.Act{Do: world.DoWait, Say: fmt.Sprintf("%s, I have dropped %d %s beside you. It is yours.", w.Name, given, world.Spaced(item))}, nil
}

func (t *giveTask) handOver(env *Env, to string) (world.Act, error) {
	m, act := env.Mem, world.Act{Do: world.DoGive, Thing: to, Item: t.node.What, Count: t.node.Count}
	t.tidying, t.dropping = true, !accepts(env, world.DoGive, to)
	if t.dropping && m.You.Shop && m.Book.Traits.Tills {
		return world.Act{}, errors.New("the shop would keep whatever is dropped on its floor")
	}
	if t.dropping {
		m.Property().Leave("", m.You.At)
		act.Do, act.Thing = world.DoDrop, ""
	}
	return t.sendOnce(env, act)
}
