package skill

import (
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Eat, Target: Item, Help: "uses an item that restores something",
		Traits: AtHand | CrossesMaps | Routine | Spends, Counts: onTarget(world.DoUse), MostAsked: upTo(3),
		Plan: planEat, React: use,
		Workers: map[plan.Work]Worker{plan.Eat: {
			Start:    stateless(func(env *Env, p *Progress) (world.Act, error) { return p.spend(env, use(env, p.node.What)) }),
			Describe: func(env *Env, node *plan.Node, f *world.Facts) { f.Gain = env.Mem.Book.Items[node.What].Restores },
		}},
	})
}

func planEat(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if len(env.Mem.Book.Items[g.Target].Restores) == 0 {
		return nil, noSuch("food", g)
	}
	return b.Eat(g.Target), nil
}

func use(_ *Env, item string) world.Act { return world.Act{Do: world.DoUse, Item: item} }
