package skill

import (
	"errors"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const dropping plan.Work = "drop"

func init() {
	register(Skill{
		Verb: world.Drop, Target: Item, Help: "leaves items from the bag on the ground",
		Traits: Spends | Moves, Counts: onTarget(world.DoDrop),
		Plan:    planDrop,
		Workers: map[plan.Work]Worker{dropping: {Start: stateless(drop)}},
	})
}

func planDrop(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	spare := env.Mem.Spare(g.Target)
	if spare == 0 {
		return nil, errors.New("the bag has none to spare")
	}
	return &plan.Node{Do: dropping, What: g.Target, Count: min(spare, g.Count), Cost: plan.Ticks(1)}, nil
}

func drop(env *Env, p *Progress) (world.Act, error) {
	return p.part(env, func() (world.Act, error) {
		if p.goal.Verb == world.Drop { // What is dropped for a milestone may be needed to take again.
			env.Mem.Property().Leave("", env.Mem.You.At)
		}
		return p.sendOnce(env, world.Act{Do: world.DoDrop, Item: p.node.What, Count: p.node.Count})
	})
}
