package brain

import (
	"errors"
	"sync"
)

// Purse is a hard limit on spending. A request holds the most that it could
// cost before it is sent. A nil Purse has no limit.
type Purse struct {
	mu   sync.Mutex
	left float64
}

// NewPurse returns a Purse of some dollars.
func NewPurse(dollars float64) *Purse { return &Purse{left: dollars} }

func (p *Purse) limited() bool { return p != nil }

func (p *Purse) hold(most float64) bool {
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

func (p *Purse) settle(held, cost float64) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.left += held - cost
	}
}

// ceiling is the most that q could cost.
func (m *member) ceiling(q Question) float64 {
	if b, ok := m.Brain.(Bounded); ok && m.Price != nil {
		return m.Price.Of(b.Ceiling(q))
	}
	return 0
}

// pay settles what was held for a request, and returns its cost.
func (r *Roster) pay(m *member, held float64, res *Result) (cost float64) {
	if m.Price != nil && !res.Free {
		cost = m.Price.Of(res.Usage)
	}
	if fault, _ := errors.AsType[*Fault](res.Err); res.Usage == (Usage{}) && (fault == nil || fault.Cause == BadAnswer || res.Raw == "") {
		r.terms.Purse.settle(held, held) // It may have been charged for, and nobody has said how much.
	} else {
		r.terms.Purse.settle(held, cost)
	}
	return cost
}
