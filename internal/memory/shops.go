package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const maxCounters = 64

// Shopping says where the hero can buy and sell.
type Shopping struct{ m *Memory }

// Shopping returns that part of the memory.
func (m *Memory) Shopping() Shopping { return Shopping{m} }

// BehindTill reports whether the hero is in a shop that must be left by its till. Any other shop is only a part of its map.
func (sh Shopping) BehindTill() bool { return sh.m.You.Shop && sh.m.Book.Traits.Tills }

// AmongGoods reports whether the hero may take any goods that it can walk to. Where shops have tills, it must be in one.
func (sh Shopping) AmongGoods() bool { return sh.m.You.Shop || !sh.m.Book.Traits.Tills }

// KnowsShops reports whether the game has shops, by its rulebook or by what the hero has seen.
func (sh Shopping) KnowsShops() bool {
	return sh.m.Book.Traits.Shops || len(sh.m.Counters) > 0 || slices.ContainsFunc(sh.m.Sightings, func(s Sighting) bool { return s.Kind == world.KindGoods })
}

// Counter returns a cell of this map on which the hero has been able to sell, without passing a till.
func (sh Shopping) Counter() (at world.Pos, known bool) {
	for _, c := range sh.m.Counters {
		if c.Area == sh.m.You.Area {
			return c.At, true
		}
	}
	return at, false
}

func (sh Shopping) noteCounter() {
	m := sh.m
	if !m.You.Shop || m.Book.Traits.Tills || m.Book.Rooms {
		return
	}
	if _, known := sh.Counter(); !known {
		m.Counters = keepLast(slices.Clone(m.Counters), m.You.Place(), maxCounters)
	}
}
