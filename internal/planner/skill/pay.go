package skill

import (
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const paying plan.Work = "pay"

// tooDearTicks is how long the hero does not try again to buy what it has had to put back.
const tooDearTicks = 2000

// PayForGoods is the goal of paying.
var PayForGoods = world.Goal{Verb: world.Pay, Target: world.KindGoods, Count: 1}

func init() {
	register(Skill{
		Verb: world.Pay, Target: Target(PayForGoods.Target), Help: "pays for what the hero has picked up, or puts it back",
		Traits: CrossesMaps, Applies: withShops,
		Plan:    planPay,
		Workers: map[plan.Work]Worker{paying: {Start: stateless(pay)}},
	})
}

func planPay(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	if env.Mem.You.Unpaid.Total() == 0 {
		return &plan.Node{Do: arriving, What: g.Target}, nil
	}
	for _, f := range env.Nav.Fixtures() {
		if f.Fixture == world.Till {
			return (&plan.Node{Do: paying, What: g.Target, Cost: plan.Ticks(nav.HopTicks)}).At(f.Site), nil
		}
	}
	return &plan.Node{Do: paying, What: g.Target}, nil
}

// pay steps on the till once, if there is one, and then puts back what that has not settled.
func pay(env *Env, p *Progress) (world.Act, error) {
	m := env.Mem
	if m.You.Unpaid.Total() == 0 {
		return world.Act{}, ErrDone
	}
	item := m.You.Unpaid.Names()[0]
	purchase := world.DoBuy.On(item)
	if p.node.Placed && !p.sent() && !env.Cooldowns.Acts.Active(purchase, m.Now) {
		if act, err := pass(env, p, nav.Treading, p.node.Site.At); err == nil {
			p.awaiting = false // A refusal at the till is an answer, and no failure.
			return act, nil
		}
	}
	env.Cooldowns.Acts.Start(purchase, m.Now, tooDearTicks)
	return p.send(env, world.Act{Do: world.DoDrop, Item: item, Count: m.You.Unpaid[item]})
}
