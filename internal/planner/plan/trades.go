package plan

import (
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

const (
	// undoTicks is how long a trade bars its own undoing.
	undoTicks = 1000
	// hagglingTicks is what a trade costs beyond the walk, since traders wander off.
	hagglingTicks = 15
)

// Trades remembers the hero's latest trades, so that it does not swap to and fro. The zero value is ready.
type Trades struct{ made []trade }

type trade struct {
	world.Offer
	tick int
}

// Made notes a trade.
func (t *Trades) Made(offer world.Offer, now int) {
	t.made = slices.DeleteFunc(t.made, func(old trade) bool { return now-old.tick > undoTicks })
	t.made = append(t.made, trade{offer, now})
}

// undoes reports whether an offer would trade back what a recent trade brought.
func (t *Trades) undoes(offer world.Offer, now int) bool {
	overlap := func(a, b world.Bag) bool {
		return slices.ContainsFunc(a.Names(), func(item string) bool { return b[item] > 0 })
	}
	return slices.ContainsFunc(t.made, func(old trade) bool {
		return now-old.tick <= undoTicks && overlap(offer.Pay, old.Get) && overlap(offer.Get, old.Pay)
	})
}

// Fair reports whether an offer gives something, and loses no value.
func Fair(book *world.Book, offer world.Offer) bool {
	return book.Worth(offer.Get) >= book.Worth(offer.Pay) && offer.Get.Total() > 0
}

// TradeID is the option id of a trader's offer.
func TradeID(trader, offer string) string { return world.DoTrade.On(trader + "_" + offer) }

// Trade plans accepting an offer some times. It is nil for one that loses value or undoes a recent one, and the price is
// gathered on top of what the demand keeps. None of that holds for an offer that is the demand's only way to an item.
func (b *Builder) Trade(trader nav.Thing, offer world.Offer, times int) *Node {
	m, id := b.mem, TradeID(trader.ID, offer.ID)
	if m.Standing.Forbids(world.Trade, append(offer.Pay.Names(), trader.Kind)...) {
		return nil
	}
	offer.Pay = m.Needs(id, offer.Pay)
	if b.mode == InBatches {
		times = 1
	}
	node := (&Node{Do: Trade, What: trader.Kind, Count: times, Via: trader.ID, Offer: &offer, Cost: Ticks(times + hagglingTicks)}).At(trader.Site)
	pay := b.catalog.amounts(offer.Pay)
	switch fair := Fair(m.Book, offer); {
	case b.mode == ForDemand && fair:
		node.Cost.Doubt += Doubtful
	case b.mode == ForDemand:
		node.Cost.Doubt += 2 * Doubtful
	case b.inventory.Demand().OnlyWay[id]:
	case !fair || b.trades.undoes(offer, m.Now):
		return nil
	default:
		for _, a := range pay {
			h := b.holding(a.entry)
			h.taken = max(h.taken, int32(b.inventory.Demand().Keep[a.name]))
		}
	}
	paying := b.paying
	b.paying = true
	node = b.needAll(node, pay, times)
	b.paying = paying
	b.leave(b.catalog.amounts(offer.Get), times)
	return node
}
