package policy

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// The scores of a journey to a shop: for the mission, to buy and to sell.
	journeyAsOrdered, journeyToBuy, journeyToSell = 150, 75, 62
	// ladenWorth is the value of loot at which a journey to sell pays.
	ladenWorth = 400
)

// business is what the hero would go to a shop for now.
type business struct {
	shops  *shopping
	wishes wishList
	// wares is true if it has loot to sell and a reason to, and told if the mission's next step is a sale.
	wares, told bool
}

func (p *shopping) business(env *skill.Env, wishes wishList) business {
	_, toSell := awaited(env, world.DoSell)
	step, working := p.mission.Next()
	worth := env.Mem.Book.Worth(env.Inventory.Saleable())
	return business{
		shops: p, wishes: wishes,
		wares: worth >= ladenWorth || worth > 0 && (toSell || wishes.ordered != ""),
		told:  working && step.Verb == world.Sell,
	}
}

// at scores a journey to a map, if the hero has business in its shop.
func (b business) at(m *memory.Memory, a *memory.Area) (score float64, draws bool) {
	prices := b.shops.prices[a.ID]
	if !b.shops.triedBuying.Active(a.ID, m.Now) {
		for item, price := range prices {
			switch {
			case price > m.You.Money:
			case item == b.wishes.ordered:
				score = journeyAsOrdered
			case b.wishes.has(item):
				score = max(score, journeyToBuy)
			}
		}
	}
	if b.shops.sellsFood(m, a) && b.wishes.wantsFood() {
		score = max(score, journeyToBuy)
	}
	switch buys := a.Shop || len(prices) > 0 && !m.Book.Traits.Tills; {
	case buys && b.told:
		score = journeyAsOrdered
	case buys && b.wares && !b.shops.triedSelling.Active(a.ID, m.Now):
		score = max(score, journeyToSell)
	}
	return score, score > 0
}
