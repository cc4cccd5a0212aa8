package skill

import (
	"errors"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const buying plan.Work = "buy"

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

// AmongGoods reports whether the hero may take any goods that it can walk to. Behind a till, it must be in the shop.
func AmongGoods(env *Env) bool { return env.Mem.You.Shop || !env.Mem.Book.Traits.Tills }

// MayHaveShops reports whether the game has shown a shop or money, or has maps that may yet.
func MayHaveShops(m *memory.Memory) bool {
	return m.Book.Traits.Shops || m.Book.Traits.Exits || m.You.Money > 0 || m.Counter != nil
}

// shopErr is the error for business that cannot be done here and now.
func shopErr(env *Env, why string) error {
	if MayHaveShops(env.Mem) {
		return notYet(why)
	}
	return errors.New("this game has no shops")
}

func planBuy(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	m := env.Mem
	if !AmongGoods(env) {
		return nil, shopErr(env, "the hero is not in a shop")
	}
	for _, t := range env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindGoods && s.Items[g.Target] > 0 }) {
		if t.Price <= m.You.Money && !env.Cooldowns.Acts.Active(world.DoBuy.On(g.Target), m.Now) {
			return (&plan.Node{Do: buying, What: g.Target, Count: 1, Via: t.ID, Cost: plan.Ticks(nav.HopTicks)}).At(t.Site), nil
		}
	}
	// Only a game of several maps goes on adding to its rulebook.
	if m.Book.Traits.Shops && !m.Book.Traits.Exits && !env.Inventory.IsItem(g.Target) {
		return nil, noSuch("item", g)
	}
	return nil, shopErr(env, "it is not for sale here, or costs too much")
}

// judgeBuy ends the goal after one purchase, since paying may take the hero out of the shop. A mission then asks for the next.
func judgeBuy(env *Env, g Goal) func(int) error {
	had := env.Mem.You.Bag[g.Target]
	return func(int) error {
		if env.Mem.You.Bag[g.Target] > had {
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
