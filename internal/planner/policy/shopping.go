package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// The scores in a shop. A purchase that is wanted gains up to bargainTop for what it gives for its price.
	sellScore, buyWanted, bargainTop, buyUnwanted = 140, 120, 10, 5
	// useBoughtScore is for using a purchase that a milestone still waits on.
	useBoughtScore = 100
	// The scores of a journey to a shop, to buy and to sell.
	journeyToBuy, journeyToSell = 75, 62

	// ladenWorth is the value of loot at which a journey to sell pays.
	ladenWorth = 400
	// A bargain is judged as if each price were higher by a tenth of the hero's money, so that the rich buy large portions.
	moneyShare = 10
	fewGoods   = 6
)

// shopping sells what can be spared, buys what is wanted, and never lets the hero leave without paying.
type shopping struct {
	// A visit that does not settle the business that it was for is not repeated at once. These are by map.
	triedBuying, triedSelling cooldown.Table[string]
}

func (p *shopping) Observe(env *skill.Env) {
	a := here(env)
	if a == nil {
		return
	}
	for _, t := range env.Mem.Things {
		if t.Kind == world.KindGoods && env.Inventory.Nourishment(t.Items) > 0 && (a.Fare == 0 || t.Price < a.Fare) {
			a.Fare = max(t.Price, 1)
		}
	}
}

func (p *shopping) TakeStock(env *skill.Env, options []world.Option) {
	m, a := env.Mem, here(env)
	if a != nil && m.You.Shop && p.wantsFood(env) && m.You.Money >= max(a.Fare, 1) {
		p.triedBuying.Start(a.ID, m.Now, cooldown.Long)
	}
	if slices.ContainsFunc(options, func(o world.Option) bool { return o.Verb == world.Sell }) {
		p.triedSelling.Start(m.You.Area, m.Now, cooldown.Long)
	}
}

func (*shopping) Interrupt(env *skill.Env) (world.Option, bool) {
	return interrupt(skill.PayForGoods, "credit"), env.Mem.You.Unpaid.Total() > 0
}

func (*shopping) wantsFood(env *skill.Env) bool {
	_, awaited := awaited(env, world.DoBuy)
	return awaited && env.Mem.You.Bag[env.Feedback.Bought()] == 0 || anyNeedBelow(env, peckish)
}

func (p *shopping) Propose(env *skill.Env, menu *Menu) {
	m, bought := env.Mem, env.Feedback.Bought()
	if _, awaited := awaited(env, world.DoBuy); awaited && m.You.Bag[bought] > 0 {
		menu.Offer(world.Eat, bought, 1)
		if o := menu.Find(world.Eat, bought); o != nil {
			credit(env, o, world.DoBuy)
			o.Score = useBoughtScore
		}
	}
	if !m.You.Shop {
		return
	}
	if o, _ := menu.Offer(world.Sell, skill.SellLoot.Target, 1); o != nil {
		credit(env, o, world.DoSell)
		o.Facts.Pay, o.Score = env.Inventory.Saleable(), sellScore
	}
	goods := env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindGoods && s.Price <= m.You.Money })
	bargain := func(t nav.Thing) float64 {
		return float64(env.Inventory.Nourishment(t.Items)) / float64(t.Price+m.You.Money/moneyShare+1)
	}
	slices.SortStableFunc(goods, func(a, b nav.Thing) int { return cmp.Compare(bargain(b), bargain(a)) })
	for _, t := range first(goods, fewGoods) {
		for _, item := range t.Items.Names() {
			if o, _ := menu.Offer(world.Buy, item, 1); o != nil {
				o.Facts.Price, o.Facts.Gain, o.Score = t.Price, m.Book.Items[item].Restores, buyUnwanted
				if p.wantsFood(env) && bargain(t) > 0 {
					credit(env, o, world.DoBuy)
					o.Score = buyWanted + min(bargain(t), bargainTop)
				}
			}
		}
	}
}

// business is what the hero would go to a shop for now.
type business struct {
	*shopping
	mem         *memory.Memory
	food, wares bool
}

func (p *shopping) business(env *skill.Env) business {
	_, toSell := awaited(env, world.DoSell)
	worth := env.Mem.Book.Worth(env.Inventory.Saleable())
	return business{p, env.Mem, p.wantsFood(env), worth >= ladenWorth || toSell && worth > 0}
}

// at scores a journey to a map, if the hero has business in its shop.
func (b business) at(a *memory.Area) (score float64, draws bool) {
	switch m := b.mem; {
	case b.food && a.Fare > 0 && a.Fare <= m.You.Money && !b.triedBuying.Active(a.ID, m.Now):
		return journeyToBuy, true
	case b.wares && a.Shop && !b.triedSelling.Active(a.ID, m.Now):
		return journeyToSell, true
	}
	return 0, false
}
