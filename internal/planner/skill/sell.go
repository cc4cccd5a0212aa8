package skill

import (
	"errors"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const selling plan.Work = "sell"

// ticksPerSale is the guess at selling one kind of item.
const ticksPerSale = 3

// SellLoot is the goal of selling.
var SellLoot = world.Goal{Verb: world.Sell, Target: "loot", Count: 1}

func init() {
	register(Skill{
		Verb: world.Sell, Target: Target(SellLoot.Target), Help: "sells all that the hero can spare",
		Applies: withShops,
		Plan:    planSell,
		Workers: map[plan.Work]Worker{selling: {Start: stateless(sell)}},
	})
}

func planSell(env *Env, b *plan.Builder, _ Goal) (*plan.Node, error) {
	if b.Mode() == plan.ForDemand {
		return nil, nil // It needs nothing, and what it may sell depends on the demand.
	}
	if !env.Mem.You.Shop {
		return nil, errNoShop
	}
	kinds := len(env.Inventory.Saleable())
	if kinds == 0 {
		return nil, errors.New("there is nothing to sell")
	}
	return &plan.Node{Do: selling, What: SellLoot.Target, Cost: plan.Ticks(nav.HopTicks + ticksPerSale*kinds)}, nil
}

func sell(env *Env, p *Progress) (world.Act, error) {
	spare := env.Inventory.Saleable()
	if len(spare) == 0 {
		return world.Act{}, ErrDone
	}
	if env.Mem.You.Bag.Total() < p.before.Bag.Total() {
		p.tookEffect()
	}
	item := spare.Names()[0]
	return p.send(env, world.Act{Do: world.DoSell, Item: item, Count: spare[item]})
}
