package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const maxCounters = 64

// BehindTill reports whether the hero is in a shop that must be left by its till. Any other shop is only a part of its map.
func (m *Memory) BehindTill() bool { return m.You.Shop && m.Book.Traits.Tills }

// AmongGoods reports whether the hero may take any goods that it can walk to. Where shops have tills, it must be in one.
func (m *Memory) AmongGoods() bool { return m.You.Shop || !m.Book.Traits.Tills }

// KnowsShops reports whether the game has shops, by its rulebook or by what the hero has seen.
func (m *Memory) KnowsShops() bool {
	return m.Book.Traits.Shops || len(m.Counters) > 0 || slices.ContainsFunc(m.Sightings, func(s Sighting) bool { return s.Kind == world.KindGoods })
}

// Counter returns a cell of this map on which the hero has been able to sell, without passing a till.
func (m *Memory) Counter() (at world.Pos, known bool) {
	for _, c := range m.Counters {
		if c.Area == m.You.Area {
			return c.At, true
		}
	}
	return at, false
}

func (m *Memory) noteCounter() {
	if !m.You.Shop || m.Book.Traits.Tills || m.Book.Rooms {
		return
	}
	if _, known := m.Counter(); !known {
		m.Counters = keepLast(slices.Clone(m.Counters), m.You.Place(), maxCounters)
	}
}
