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
	if till, found := bestTill(env); found {
		return (&plan.Node{Do: paying, What: g.Target, Cost: plan.Ticks(nav.HopTicks)}).At(till), nil
	}
	return &plan.Node{Do: paying, What: g.Target}, nil
}

// bestTill is the nearest that nobody stands on, or else the nearest.
func bestTill(env *Env) (till nav.Site, found bool) {
	for _, f := range env.Nav.Fixtures() {
		switch {
		case f.Fixture != world.Till:
		case !env.Nav.Occupied(f.At):
			return f.Site, true
		case !found:
			till, found = f.Site, true
		}
	}
	return till, found
}

// pay steps on the till once, if there is one, and then puts back what that has not settled.
// While somebody stands on every till it waits, since there is no other way out.
func pay(env *Env, p *Progress) (world.Act, error) {
	m := env.Mem
	if m.You.Unpaid.Total() == 0 {
		return world.Act{}, ErrDone
	}
	item := m.You.Unpaid.Names()[0]
	purchase := world.DoBuy.On(item)
	if p.node.Placed && env.Nav.Occupied(p.node.Site.At) {
		if till, found := bestTill(env); found && !env.Nav.Occupied(till.At) {
			return world.Act{}, ErrChanged
		}
		p.sends = 0 // A step that they were in the way of has asked the till nothing.
		return idle, nil
	}
	if p.node.Placed && !p.sent() && !env.Cooldowns.Acts.Active(purchase, m.Now) {
		if act, err := pass(env, p, nav.Treading, p.node.Site.At); err == nil {
			p.awaiting = false // A refusal at the till is an answer, and no failure.
			return act, nil
		}
	}
	env.Cooldowns.Acts.Start(purchase, m.Now, tooDearTicks)
	return p.send(env, world.Act{Do: world.DoDrop, Item: item, Count: m.You.Unpaid[item]})
}
