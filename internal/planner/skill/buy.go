package skill

import (
	"errors"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const buying plan.Work = "buy"

var errNoShop = errors.New("the hero is not in a shop")

func init() {
	register(Skill{
		Verb: world.Buy, Target: Item, Help: "takes an item from a shop's goods",
		Applies: withShops,
		Holds:   func(*Env, string) bool { return true }, Plan: planBuy,
		Workers: map[plan.Work]Worker{buying: {
			Start:    stateless(buy),
			Describe: func(env *Env, node *plan.Node, f *world.Facts) { describeThing(env, node, f) },
		}},
	})
}

func planBuy(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	m := env.Mem
	if !m.You.Shop {
		return nil, errNoShop
	}
	for _, t := range env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindGoods && s.Items[g.Target] > 0 }) {
		if t.Price <= m.You.Money && !env.Cooldowns.Acts.Active(world.DoBuy.On(g.Target), m.Now) {
			return (&plan.Node{Do: buying, What: g.Target, Count: 1, Via: t.ID, Cost: plan.Ticks(nav.HopTicks)}).At(t.Site), nil
		}
	}
	return nil, errors.New("it is not for sale here, or costs too much")
}

// buy is done once the hero has the item, paid for or not.
func buy(env *Env, p *Progress) (world.Act, error) {
	item := p.node.What
	held := func(you world.You) int { return you.Unpaid[item] + you.Bag[item] }
	if p.sent() && held(env.Mem.You) > held(p.before) {
		return world.Act{}, ErrDone
	}
	return p.reach(env, p.node.Via, func(goods *memory.Sighting) (world.Act, error) {
		return p.send(env, world.Act{Do: world.DoBuy, Thing: goods.ID, Item: item, Count: 1})
	})
}
