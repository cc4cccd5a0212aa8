package skill

import (
	"errors"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const selling, standing plan.Work = "sell", "stand in"

// ticksPerSale is the guess at selling one kind of item.
const ticksPerSale = 3

// SellLoot is the goal of selling all that can be spared.
var SellLoot = world.Goal{Verb: world.Sell, Target: "loot", Count: 1}

func init() {
	register(Skill{
		Verb: world.Sell, Target: Item, Help: "sells an item in a shop; sell:loot sells all that the hero can spare",
		Applies: withShops, Traits: Spends | Moves,
		Counts:  func(_ *Env, g world.Goal, act world.Act) bool { return act.Do == world.DoSell && act.Item == g.Target },
		Plan:    planSell,
		Workers: map[plan.Work]Worker{selling: {Start: stateless(sell)}, standing: {Start: stateless(standInShop)}},
	})
}

// kindsToSell is how many kinds of item a goal of selling a target has to sell.
func kindsToSell(env *Env, target string) int {
	if target == SellLoot.Target {
		return len(env.Inventory.Saleable())
	}
	return min(env.Mem.Spare(target), 1)
}

func planSell(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if b.Mode() == plan.ForDemand {
		return nil, nil // It needs nothing, and what it may sell depends on the demand.
	}
	kinds := kindsToSell(env, g.Target)
	node := &plan.Node{Do: selling, What: g.Target, Cost: plan.Ticks(nav.HopTicks + ticksPerSale*kinds)}
	switch {
	case g.Target != SellLoot.Target && !env.Inventory.IsItem(g.Target):
		return nil, noSuch("item", g)
	case kinds == 0:
		return nil, errors.New("there is nothing to sell")
	case env.Mem.You.Shop:
		return node, nil
	}
	site, known := counter(env)
	if !known {
		return nil, shopErr(env, errNotInShop)
	}
	return node.After((&plan.Node{Do: standing, What: "the shop"}).At(site)), nil
}

// counter finds where to sell on this map without passing a till: where the hero could before, or else among some goods.
func counter(env *Env) (site nav.Site, known bool) {
	if site, known := env.Nav.Seller(""); known {
		return site, true
	}
	if at, known := env.Mem.Shopping().Counter(); known {
		return env.Nav.SiteAt(at), true
	}
	goods := env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindGoods })
	if len(goods) == 0 || env.Mem.Book.Traits.Tills {
		return site, false
	}
	return goods[0].Site, true
}

func standInShop(env *Env, p *Progress) (world.Act, error) {
	if env.Mem.You.Shop {
		return world.Act{}, ErrDone
	}
	act, err := env.Nav.ToPlace(&p.trip, p.node.Site.At)
	if errors.Is(err, ErrDone) {
		return act, errors.New("nobody buys there")
	}
	return act, err
}

func sell(env *Env, p *Progress) (world.Act, error) {
	if p.node.What != SellLoot.Target {
		return p.spend(env, world.Act{Do: world.DoSell, Item: p.node.What, Count: 1})
	}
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
