package quota

import (
	"errors"
	"sync"

	"github.com/errant/errant/internal/brain"
)

// Budget is a hard limit on spending. A request reserves the most that it could
// cost before it is sent. A nil Budget has no limit.
type Budget struct {
	mu   sync.Mutex
	left float64
}

// NewBudget returns a Budget of some dollars.
func NewBudget(dollars float64) *Budget { return &Budget{left: dollars} }

func (b *Budget) limited() bool { return b != nil }

func (b *Budget) reserve(most float64) bool {
	if b == nil {
		return true
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if most > 0 && most > b.left {
		return false
	}
	b.left -= most
	return true
}

func (b *Budget) settle(reserved, cost float64) {
	if b != nil {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.left += reserved - cost
	}
}

// ceiling is the most that q could cost.
func (m *member) ceiling(q brain.Question) float64 {
	if bounded, ok := m.Brain.(brain.Bounded); ok && m.Price != nil {
		return m.Price.Of(bounded.Ceiling(q))
	}
	return 0
}

// reserve sets aside the most that q could cost, and reports whether there was so much. Thinking gets only the room that can be paid for.
func (c *FallbackChain) reserve(m *member, q brain.Question) (ceiling float64, ok bool) {
	for {
		ceiling = m.ceiling(q)
		ok = c.config.Budget.reserve(ceiling)
		if adaptable, adapts := m.Brain.(brain.Adaptable); ok || !adapts || !adaptable.LessRoom() {
			return ceiling, ok
		}
	}
}

// pay settles what was reserved for a request, and returns its cost.
func (c *FallbackChain) pay(m *member, reserved float64, res *brain.Result) (cost float64) {
	if m.Price != nil && !res.Free {
		cost = m.Price.Of(res.Usage)
	}
	if fault, _ := errors.AsType[*brain.Fault](res.Err); res.Usage == (brain.Usage{}) && (fault == nil || res.Ran || fault.Cause == brain.BadAnswer || res.Raw == "") {
		c.config.Budget.settle(reserved, reserved) // It may have been charged for, and nobody has said how much.
	} else {
		c.config.Budget.settle(reserved, cost)
	}
	return cost
}
