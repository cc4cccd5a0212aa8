package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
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
	// The scores of a journey to a shop: for the mission, to buy and to sell.
	journeyAsOrdered, journeyToBuy, journeyToSell = 150, 75, 62

	// ladenWorth is the value of loot at which a journey to sell pays.
	ladenWorth = 400
	// A bargain is judged as if each price were higher by a tenth of the hero's money, so that the rich buy large portions.
	moneyShare = 10
	fewGoods   = 6
	// maxPrices is the most prices that are remembered.
	maxPrices = 4096
)

// shopping sells what can be spared, buys what is wanted, and never lets the hero leave without paying.
type shopping struct {
	mission *orders.Mission
	// prices holds the latest price of each item, by map.
	prices map[string]world.Bag
	priced int
	// A visit that does not settle the business that it was for is not repeated at once. These are by map.
	triedBuying, triedSelling cooldown.Table[string]
	// boughtInVain is true once a purchase has left a milestone for buying unreached.
	boughtInVain bool
}

func (p *shopping) Observe(env *skill.Env) {
	m, a := env.Mem, here(env)
	if m.You.Bag[env.Feedback.Bought()] > 0 {
		_, p.boughtInVain = awaited(env, world.DoBuy)
	}
	for _, t := range m.Things {
		if t.Kind != world.KindGoods {
			continue
		}
		p.notePrices(m.You.Area, t)
		if a != nil && env.Inventory.Nourishment(t.Items) > 0 && (a.Fare == 0 || t.Price < a.Fare) {
			a.Fare = max(t.Price, 1)
		}
	}
}

func (p *shopping) notePrices(area string, goods world.Thing) {
	if p.prices == nil || p.priced > maxPrices {
		p.prices, p.priced = map[string]world.Bag{}, 0
	}
	if p.prices[area] == nil {
		p.prices[area] = world.Bag{}
	}
	for item := range goods.Items {
		if _, known := p.prices[area][item]; !known {
			p.priced++
		}
		p.prices[area][item] = goods.Price
	}
}

func (p *shopping) TakeStock(env *skill.Env, options []world.Option) {
	m, a := env.Mem, here(env)
	// A mission may take several purchases, with a trip through the till for each.
	ordered := slices.ContainsFunc(options, func(o world.Option) bool { return o.Facts.Mission })
	if a != nil && skill.AmongGoods(env) && !ordered && !p.wishes(env).empty() && m.You.Money >= max(a.Fare, 1) {
		p.triedBuying.Start(a.ID, m.Now, cooldown.Long)
	}
	if m.You.Shop && slices.ContainsFunc(options, func(o world.Option) bool { return o.Verb == world.Sell }) {
		p.triedSelling.Start(m.You.Area, m.Now, cooldown.Long)
	}
}

func (*shopping) Interrupt(env *skill.Env) (world.Option, bool) {
	return interrupt(skill.PayForGoods, "credit"), env.Mem.You.Unpaid.Total() > 0
}

func (p *shopping) wishes(env *skill.Env) wishList {
	w := wishList{env: env, hungry: anyNeedBelow(env, peckish), picky: p.boughtInVain}
	if g, ok := p.mission.Next(); ok && g.Verb == world.Buy {
		w.ordered = g.Target
	}
	// Food that has been bought for a milestone is eaten before any more is.
	if bought := env.Feedback.Bought(); env.Mem.You.Bag[bought] == 0 || !w.feeds(bought) {
		w.milestone, _ = awaited(env, world.DoBuy)
	}
	return w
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
	p.proposeSale(env, menu)
	if len(p.prices[m.You.Area]) > 0 && skill.AmongGoods(env) {
		p.proposePurchases(env, menu)
	}
}

func (p *shopping) proposeSale(env *skill.Env, menu *Menu) {
	score := float64(sellScore)
	if m := env.Mem; !m.You.Shop {
		// A shop on another map is for travel to weigh.
		if m.Counter == nil || m.Counter.Area != m.You.Area || !p.business(env).wares {
			return
		}
		score = journeyToSell
	}
	if o, _ := menu.Offer(world.Sell, skill.SellLoot.Target, 1); o != nil {
		credit(env, o, world.DoSell)
		o.Facts.Pay, o.Score = env.Inventory.Saleable(), score
	}
}

// proposePurchases offers the best few of the goods that the hero can pay for: food by what it gives, and then the cheapest of the rest that are wanted.
func (p *shopping) proposePurchases(env *skill.Env, menu *Menu) {
	m, wishes := env.Mem, p.wishes(env)
	bargain := func(t nav.Thing) float64 {
		worth := float64(env.Inventory.Nourishment(t.Items))
		if worth == 0 && slices.ContainsFunc(t.Items.Names(), wishes.has) {
			worth = 0.5
		}
		return worth / float64(t.Price+m.You.Money/moneyShare+1)
	}
	goods := env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindGoods && s.Price <= m.You.Money })
	slices.SortStableFunc(goods, func(a, b nav.Thing) int { return cmp.Compare(bargain(b), bargain(a)) })
	for i, t := range goods {
		for _, item := range t.Items.Names() {
			if i >= fewGoods && item != wishes.milestone.With {
				continue
			}
			o, _ := menu.Offer(world.Buy, item, 1)
			if o == nil {
				continue
			}
			o.Facts.Price, o.Facts.Gain, o.Score = t.Price, m.Book.Items[item].Restores, buyUnwanted
			if wishes.has(item) {
				o.Score = buyWanted + min(bargain(t), bargainTop)
			}
			if wishes.earns(item) {
				credit(env, o, world.DoBuy)
			}
		}
	}
}

// business is what the hero would go to a shop for now.
type business struct {
	shops  *shopping
	wishes wishList
	// wares is true if it has something to sell and a reason to, and told if the mission is that reason.
	wares, told bool
}

func (p *shopping) business(env *skill.Env) business {
	_, toSell := awaited(env, world.DoSell)
	step, working := p.mission.Next()
	told := working && step.Verb == world.Sell
	wishes, worth := p.wishes(env), env.Mem.Book.Worth(env.Inventory.Saleable())
	return business{p, wishes, worth >= ladenWorth || worth > 0 && (toSell || told || wishes.ordered != ""), told}
}

// at scores a journey to a map, if the hero has business in its shop.
func (b business) at(m *memory.Memory, a *memory.Area) (score float64, draws bool) {
	if !b.shops.triedBuying.Active(a.ID, m.Now) {
		for item, price := range b.shops.prices[a.ID] {
			switch {
			case price > m.You.Money:
			case item == b.wishes.ordered:
				score = journeyAsOrdered
			case b.wishes.has(item):
				score = max(score, journeyToBuy)
			}
		}
		// Only the price of food outlasts a restart.
		if a.Fare > 0 && a.Fare <= m.You.Money && (b.wishes.wantsFood() || b.wishes.feeds(b.wishes.ordered)) {
			score = max(score, journeyToBuy)
		}
	}
	switch {
	case !b.wares || !a.Shop:
	case b.told:
		score = journeyAsOrdered
	case !b.shops.triedSelling.Active(a.ID, m.Now):
		score = max(score, journeyToSell)
	}
	return score, score > 0
}
