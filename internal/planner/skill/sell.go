package skill

import (
	"errors"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const selling, standing plan.Work = "sell", "stand in"

// ticksPerSale is the guess at selling one kind of item.
const ticksPerSale = 3

// SellLoot is the goal of selling.
var SellLoot = world.Goal{Verb: world.Sell, Target: "loot", Count: 1}

func init() {
	register(Skill{
		Verb: world.Sell, Target: Target(SellLoot.Target), Help: "sells all that the hero can spare",
		Applies: withShops,
		Plan:    planSell,
		Workers: map[plan.Work]Worker{selling: {Start: stateless(sell)}, standing: {Start: stateless(standInShop)}},
	})
}

func planSell(env *Env, b *plan.Builder, _ Goal) (*plan.Node, error) {
	if b.Mode() == plan.ForDemand {
		return nil, nil // It needs nothing, and what it may sell depends on the demand.
	}
	m, kinds := env.Mem, len(env.Inventory.Saleable())
	node := &plan.Node{Do: selling, What: SellLoot.Target, Cost: plan.Ticks(nav.HopTicks + ticksPerSale*kinds)}
	switch {
	case kinds == 0:
		return nil, errors.New("there is nothing to sell")
	case m.You.Shop:
		return node, nil
	case m.Counter != nil && m.Counter.Area == m.You.Area:
		return node.After((&plan.Node{Do: standing, What: "the shop"}).At(env.Nav.SiteAt(m.Counter.At))), nil
	}
	return nil, shopErr(env, "the hero is not in a shop")
}

func standInShop(env *Env, p *Progress) (world.Act, error) {
	if env.Mem.You.Shop {
		return world.Act{}, ErrDone
	}
	return env.Nav.ToPlace(&p.trip, p.node.Site.At)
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
