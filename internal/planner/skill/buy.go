package skill

import (
	"errors"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const buying plan.Work = "buy"

var errNotInShop = errors.New("the hero is not in a shop")

func init() {
	register(Skill{
		Verb: world.Buy, Target: Item, Help: "buys an item in a shop",
		Applies: withShops,
		Holds:   func(*Env, string) bool { return true }, Plan: planBuy, Judge: judgeBuy,
		Workers: map[plan.Work]Worker{buying: {
			Start:    stateless(buy),
			Describe: func(env *Env, node *plan.Node, f *world.Facts) { describeThing(env, node, f) },
		}},
	})
}

// shopErr is the error for business that cannot be done here and now. Its time may come, if anything points to a shop.
func shopErr(env *Env, why error) error {
	if m := env.Mem; m.Shopping().KnowsShops() || m.Book.Traits.Exits || m.You.Money > 0 {
		return notYet{why}
	}
	return errors.New("there are no shops in this game, as far as the hero can tell")
}

func planBuy(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	m := env.Mem
	goods := env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindGoods && s.Items[g.Target] > 0 })
	if site, ok := env.Nav.Seller(g.Target); ok && site.Away != nil {
		return (&plan.Node{Do: buying, What: g.Target, Count: 1, Cost: plan.Ticks(nav.HopTicks)}).At(site), nil
	}
	switch unknown := len(goods) == 0 && !env.Inventory.IsItem(g.Target); {
	case unknown && m.Shopping().KnowsShops() && !m.Book.Traits.Exits:
		return nil, noSuch("item", g)
	case unknown:
		return nil, shopErr(env, noSuch("item, so far,", g)) // Another map may add it to the rulebook.
	case !m.Shopping().AmongGoods():
		return nil, shopErr(env, errNotInShop)
	case len(goods) == 0:
		return nil, shopErr(env, errors.New("it is not for sale here"))
	}
	for _, t := range goods {
		if t.Price <= m.You.Money && !env.Cooldowns.Acts.Active(world.DoBuy.On(g.Target), m.Now) {
			return (&plan.Node{Do: buying, What: g.Target, Count: 1, Via: t.ID, Cost: plan.Ticks(nav.HopTicks)}).At(t.Site), nil
		}
	}
	return nil, shopErr(env, errors.New("it costs more than the hero has"))
}

// judgeBuy ends the goal after one purchase, since paying may take the hero out of the shop. A mission then asks for the next.
func judgeBuy(env *Env, g Goal) func(int) error {
	before := env.Mem.You
	return func(int) error {
		// A starving hero eats its purchase at once, and then only the money shows it.
		if you := env.Mem.You; you.Bag[g.Target] > before.Bag[g.Target] || you.Money < before.Money && env.Feedback.Bought() == g.Target {
			return ErrDone
		}
		return nil
	}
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
