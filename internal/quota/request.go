package quota

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/errant/errant/internal/brain"
)

const (
	// A hosted model that is silent for so long has hung. One on a laptop may only be loading, or reading its prompt.
	hostedTimeout, localTimeout = 30 * time.Second, 5 * time.Minute
	// A hosted model may think in silence. It has another hostedTimeout for each thinkingTokens that it is allowed.
	thinkingTokens = 4096
	// measureTimeout is how long a server has to say how large its model is.
	measureTimeout = 5 * time.Second
	// dialectLife is how long a stored dialect is used. Servers learn to take more.
	dialectLife = 7 * 24 * time.Hour
)

// prepare returns the form of q that m is to be sent. Before the first, it finds out what there is to know of the model.
func (c *FallbackChain) prepare(ctx context.Context, m *member, q brain.Question) brain.Question {
	if adaptable, ok := m.Brain.(brain.Adaptable); ok && m.dialect == nil {
		c.storedDialect(m, func(a *Account) {
			if c.Now().Sub(a.Learnt) < dialectLife {
				adaptable.Adopt(a.Dialect)
			}
		})
		m.dialect = new(adaptable.Learnt())
	}
	if measurer, ok := m.Brain.(brain.Measurer); ok && !m.measured && q.Brief != nil {
		ctx, cancel := context.WithTimeout(ctx, measureTimeout)
		defer cancel()
		n, err := measurer.Parameters(ctx)
		c.mu.Lock()
		m.small, m.measured = n > 0 && n < brain.SmallModel, err == nil
		c.mu.Unlock()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return m.fit(q, c.sizes().Largest)
}

// storedDialect edits the account that outlasts the run. Without it, the dialect is only learnt again.
func (c *FallbackChain) storedDialect(m *member, change func(*Account)) {
	if ledger := cmp.Or(c.config.RealLedger, c.config.Ledger); ledger != nil {
		_ = ledger.Update(m.Account, change)
	}
}

// request sends a prepared question, and fills in what came of it.
func (c *FallbackChain) request(ctx context.Context, m *member, q brain.Question, res *brain.Result) {
	timeout := cmp.Or(c.config.Timeout, m.Timeout, m.usualTimeout(q))
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) })
	defer silence.Stop()
	q.Progress = func(p brain.Progress) {
		silence.Reset(timeout)
		c.mu.Lock()
		defer c.mu.Unlock()
		m.progress = p
	}
	res.Answer, res.Trace, res.Err = m.Ask(ctx, q)
	res.Brief = q.IsBrief()

	if adaptable, ok := m.Brain.(brain.Adaptable); ok && !reflect.DeepEqual(adaptable.Learnt(), *m.dialect) {
		*m.dialect = adaptable.Learnt()
		c.storedDialect(m, func(a *Account) { a.Dialect, a.Learnt = *m.dialect, c.Now() })
	}
	if fault, ok := errors.AsType[*brain.Fault](res.Err); ok && fault.Cause == brain.TooLong {
		c.mu.Lock()
		defer c.mu.Unlock()
		res.Err = m.shrink(q, fault)
		res.Sizes = new(c.sizes())
	}
}

func (m *member) usualTimeout(q brain.Question) time.Duration {
	if m.Slow || !m.Hosted && m.Provider.Limits.Daily == 0 {
		return localTimeout
	}
	if bounded, ok := m.Brain.(brain.Bounded); ok && m.Provider.Reads {
		return hostedTimeout * time.Duration(1+bounded.Ceiling(q).Out/thinkingTokens)
	}
	return hostedTimeout
}
