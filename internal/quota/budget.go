package quota

import (
	"errors"
	"sync"

	"github.com/errant/errant/internal/brain"
)

// Budget is a hard limit on spending. A request holds the most that it could
// cost before it is sent. A nil Purse has no limit.
type Budget struct {
	mu   sync.Mutex
	left float64
}

// NewBudget returns a Purse of some dollars.
func NewBudget(dollars float64) *Budget { return &Budget{left: dollars} }

func (p *Budget) limited() bool { return p != nil }

func (p *Budget) hold(most float64) bool {
	if p == nil {
		return true
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if most > 0 && most > p.left {
		return false
	}
	p.left -= most
	return true
}

func (p *Budget) settle(held, cost float64) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.left += held - cost
	}
}

// ceiling is the most that q could cost.
func (m *member) ceiling(q brain.Question) float64 {
	if b, ok := m.Brain.(brain.Bounded); ok && m.Price != nil {
		return m.Price.Of(b.Ceiling(q))
	}
	return 0
}

// pay settles what was held for a request, and returns its cost.
func (r *FallbackChain) pay(m *member, held float64, res *brain.Result) (cost float64) {
	if m.Price != nil && !res.Free {
		cost = m.Price.Of(res.Usage)
	}
	if fault, _ := errors.AsType[*brain.Fault](res.Err); res.Usage == (brain.Usage{}) && (fault == nil || fault.Cause == brain.BadAnswer || res.Raw == "") {
		r.terms.Budget.settle(held, held) // It may have been charged for, and nobody has said how much.
	} else {
		r.terms.Budget.settle(held, cost)
	}
	return cost
}
