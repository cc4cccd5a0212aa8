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

	// A bargain is judged as if each price were higher by a tenth of the hero's money, so that the rich buy large portions.
	moneyShare = 10
	// wishWorth is what an item that is wanted and feeds nobody counts as, in a bargain.
	wishWorth = 0.5
	fewGoods  = 6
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
	// A hero that has come for food may never choose a goal here, so that visit is counted now.
	if a != nil && a.Fare > 0 && m.You.Money >= a.Fare && m.Shopping().AmongGoods() && anyNeedBelow(env, peckish) {
		p.triedBuying.Start(a.ID, m.Now, cooldown.Long)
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
	if a != nil && m.Shopping().AmongGoods() && m.You.Money >= max(a.Fare, 1) {
		if wishes, _ := p.wishes(env); !wishes.empty() {
			p.triedBuying.Start(a.ID, m.Now, cooldown.Long)
		}
	}
	if slices.ContainsFunc(options, func(o world.Option) bool { return o.Verb == world.Sell }) {
		p.triedSelling.Start(m.You.Area, m.Now, cooldown.Long)
	}
}

func (*shopping) Interrupt(env *skill.Env) (world.Option, bool) {
	return interrupt(skill.PayForGoods, "credit"), env.Mem.You.Unpaid.Total() > 0
}

// wishes also returns the milestone that may be waiting for the latest purchase to be eaten. Nothing more is bought for that one.
func (p *shopping) wishes(env *skill.Env) (w wishList, meal *world.Milestone) {
	w = wishList{env: env, hungry: anyNeedBelow(env, peckish), picky: p.boughtInVain}
	if g, ok := p.mission.Next(); ok && g.Verb == world.Buy {
		w.ordered = g.Target
	}
	bought := env.Feedback.Bought()
	held := env.Mem.You.Bag[bought]
	spare := held > 0 && feeds(env, bought) && held > env.Inventory.Demand().Keep[bought]
	for _, m := range env.Mem.Unreached() {
		switch {
		case m.Did != world.DoBuy:
		case spare && w.suits(bought, m):
			meal = &m
		default:
			w.milestones = append(w.milestones, m)
		}
	}
	return w, meal
}

func (p *shopping) Propose(env *skill.Env, menu *Menu) {
	if !env.Mem.Shopping().KnowsShops() {
		return
	}
	wishes, meal := p.wishes(env)
	if meal != nil {
		menu.Offer(world.Eat, env.Feedback.Bought(), 1)
		if o := menu.Find(world.Eat, env.Feedback.Bought()); o != nil {
			credit(o, *meal)
			o.Score = useBoughtScore
		}
	}
	p.proposeSale(env, menu, wishes)
	p.proposePurchases(env, menu, wishes)
}

func (p *shopping) proposeSale(env *skill.Env, menu *Menu, wishes wishList) {
	score := float64(sellScore)
	if !env.Mem.You.Shop {
		if env.Mem.Book.Traits.Tills || !p.business(env, wishes).wares {
			return
		}
		score = journeyToSell
	}
	if o, _ := menu.Offer(world.Sell, skill.SellLoot.Target, 1); o != nil {
		milestone, _ := awaited(env, world.DoSell)
		credit(o, milestone)
		o.Facts.Pay, o.Score = env.Inventory.Saleable(), score
	}
}

// bargain is what some goods give for their price.
func bargain(t nav.Thing, wishes wishList) float64 {
	worth := float64(wishes.env.Inventory.Nourishment(t.Items))
	if worth == 0 && slices.ContainsFunc(t.Items.Names(), wishes.has) {
		worth = wishWorth
	}
	return worth / float64(t.Price+wishes.env.Mem.You.Money/moneyShare+1)
}

// bargains lists the goods that the hero can take and pay for, best first.
func (*shopping) bargains(env *skill.Env, wishes wishList) []nav.Thing {
	if !env.Mem.Shopping().AmongGoods() {
		return nil
	}
	goods := env.Nav.Things(func(s *memory.Sighting) bool { return s.Kind == world.KindGoods && s.Price <= env.Mem.You.Money })
	slices.SortStableFunc(goods, func(a, b nav.Thing) int { return cmp.Compare(bargain(b, wishes), bargain(a, wishes)) })
	return goods
}

// proposePurchases offers the best few bargains, and any item that a milestone names.
func (p *shopping) proposePurchases(env *skill.Env, menu *Menu, wishes wishList) {
	for i, t := range p.bargains(env, wishes) {
		for _, item := range t.Items.Names() {
			milestone, _ := wishes.earns(item)
			if i >= fewGoods && item != milestone.With {
				continue
			}
			if o, _ := menu.Offer(world.Buy, item, 1); o != nil {
				o.Facts.Price, o.Facts.Gain, o.Score = t.Price, env.Mem.Book.Items[item].Restores, buyUnwanted
				credit(o, milestone)
				if wishes.has(item) {
					o.Score = buyWanted + min(bargain(t, wishes), bargainTop)
				}
			}
		}
	}
}

// sellsFood reports whether a map is worth a journey for food. Only that price outlasts a restart.
func (p *shopping) sellsFood(m *memory.Memory, a *memory.Area) bool {
	return a.Fare > 0 && a.Fare <= m.You.Money && !p.triedBuying.Active(a.ID, m.Now)
}
