package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Trade, Target: Offer, Help: "accepts an offer of a trader's",
		Traits: AtHand | OneTarget | CrossesMaps, MostAsked: upTo(10),
		Counts: func(_ *Env, g world.Goal, act world.Act) bool {
			return act.Do == world.DoTrade && act.Thing+"_"+act.Offer == g.Target
		},
		Plan:    planTrade,
		Workers: map[plan.Work]Worker{plan.Trade: {Start: stateless(trade), Describe: describeTrade, Requires: tradeRequires}},
	})
}

func planTrade(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	for _, t := range env.Nav.ThingsAnywhere(func(s *memory.Sighting) bool { return len(s.Offers) > 0 }) {
		for _, offer := range t.Offers {
			if t.TradeGoal(offer.ID).Target != g.Target {
				continue
			}
			if node := b.Trade(t, offer, 1); node != nil {
				return node, nil
			}
			return nil, errors.New("it is a bad trade")
		}
	}
	return nil, errors.New("the offer no longer stands")
}

func describeTrade(env *Env, node *plan.Node, f *world.Facts) {
	if describeThing(env, node, f) != nil {
		f.Pay, f.Gain = node.Offer.Pay, node.Offer.Get
	}
}

func tradeRequires(_ *Env, node *plan.Node) (string, world.Bag) {
	if node.Offer == nil {
		return "", nil // It stands for whatever is offered once a trader has been asked.
	}
	return plan.TradeID(node.Via, node.Offer.ID), node.Offer.Pay
}

func trade(env *Env, p *Progress) (world.Act, error) {
	offer := p.node.Offer
	if p.gained(env, offer.Get) {
		return world.Act{}, ErrDone
	}
	return p.reach(env, p.node.Via, func(trader *memory.Sighting) (world.Act, error) {
		// The offer is checked again at the counter: the same id may have come to mean another.
		stands := slices.ContainsFunc(trader.Offers, func(o world.Offer) bool {
			return o.ID == offer.ID && o.Get.Lacks(offer.Get) == nil && offer.Pay.Lacks(o.Pay) == nil
		})
		if !stands || env.Mem.You.Bag.Lacks(offer.Pay) != nil {
			return world.Act{}, ErrChanged
		}
		return p.sendWithRoom(env, offer.Get.Total()-offer.Pay.Total(), 0, world.Act{Do: world.DoTrade, Thing: trader.ID, Offer: offer.ID})
	})
}
