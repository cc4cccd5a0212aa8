package planner

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// barterMemory is how long a trade bars its own undoing.
const barterMemory = 1000

// haggling is what a trade costs beyond the walk, since traders wander off.
const haggling = 15

// barter is a trade that the hero made.
type barter struct {
	world.Offer
	tick int
}

func (p *Planner) fair(offer world.Offer) bool {
	return p.mem.Book.Worth(offer.Get) >= p.mem.Book.Worth(offer.Pay) && offer.Get.Total() > 0
}

// undoes reports whether an offer would trade back what a recent trade brought.
func (p *Planner) undoes(offer world.Offer) bool {
	shares := func(a, b world.Bag) bool {
		return slices.ContainsFunc(a.Names(), func(item string) bool { return b[item] > 0 })
	}
	return slices.ContainsFunc(p.bartered, func(b barter) bool { return shares(offer.Pay, b.Get) && shares(offer.Get, b.Pay) })
}

// price is what an offer really takes.
func (p *Planner) price(t *memory.Sighting, offer world.Offer) world.Bag {
	return p.mem.Needs(t.TradeGoal(offer.ID).ID(), offer.Pay)
}

// trade plans accepting an offer some times. It is nil for one that loses
// value, and the price is gathered on top of what the mission needs, unless
// the offer is the mission's only way to an item.
func (x *expansion) trade(t seen, offer world.Offer, times int) *Step {
	p := x.p
	offer.Pay = p.price(t.Sighting, offer)
	if x.oneBatch {
		times = 1
	}
	step := (&Step{Do: workTrade, What: t.Kind, Count: times, via: t.ID, offer: &offer, cost: times + haggling}).at(t.site)
	pay := x.s.amounts(offer.Pay)
	switch {
	case x.forWants && p.fair(offer):
		step.cost += doubt
	case x.forWants:
		step.cost += 2 * doubt
	case p.wants().onlyWay[t.TradeGoal(offer.ID).ID()]:
	case !p.fair(offer) || p.undoes(offer):
		return nil
	default:
		for _, a := range pay {
			h := x.of(a.entry)
			h.taken = max(h.taken, int32(p.wants().keep[a.name]))
		}
	}
	paying := x.paying
	x.paying = true
	step = x.needAll(step, pay, times)
	x.paying = paying
	x.leave(x.s.amounts(offer.Get), times)
	return step
}

// offerOf finds the trader and offer that a trade goal names.
func (p *Planner) offerOf(g world.Goal) (seen, world.Offer, bool) {
	_, traders := p.survey().stores()
	for _, t := range traders {
		for _, offer := range t.Offers {
			if t.TradeGoal(offer.ID).Target == g.Target {
				return t, offer, true
			}
		}
	}
	return seen{}, world.Offer{}, false
}
