package skill

import (
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const saying plan.Work = "say"

func init() {
	register(Skill{
		Verb: world.Say, Target: Words, Help: "says something aloud",
		Traits: Once | CrossesMaps | Routine,
		Plan: func(_ *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
			return &plan.Node{Do: saying, What: g.Target, Cost: plan.Ticks(1)}, nil
		},
		Workers: map[plan.Work]Worker{saying: {Start: stateless(func(env *Env, p *Progress) (world.Act, error) {
			if p.sent() {
				return world.Act{}, ErrDone
			}
			return p.send(env, world.Act{Do: world.DoWait, Say: p.node.What})
		})}},
	})
}
