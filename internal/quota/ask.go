package quota

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/errant/errant/internal/brain"
)

// Ask puts q to the first brain that may be asked. It makes one request at most.
func (c *FallbackChain) Ask(ctx context.Context, clock func() time.Time, watched bool, q brain.Question) brain.Result {
	c.asking.Lock()
	defer c.asking.Unlock()
	began := clock()
	c.mu.Lock()
	m := c.pick(began, q.Purpose, watched)
	if m == nil {
		c.mu.Unlock()
		return brain.Result{Err: brain.ErrNotAsked}
	}
	q.Fresh, m.inFlight, m.progress = q.Fresh || m != c.last, true, brain.Progress{}
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		m.inFlight = false
	}()
	q = c.prepare(ctx, m, q)
	res := brain.Result{Spec: m.Spec, Err: brain.ErrNotAsked}
	if fault := m.refusals.of(q, began); fault != nil {
		res.Err, q.Hearsay = fault, false // Now it counts as a failure, so that a hero with nothing new to ask has to wait.
		return c.conclude(m, q, res, began)
	}
	ceiling, affordable := c.reserve(m, q)
	if !affordable {
		c.mu.Lock()
		defer c.mu.Unlock()
		m.overBudget = true
		res.Notice = c.pauseNotice(m, began)
		return res
	}
	if !c.admit(m, q.Purpose, watched, began) {
		c.config.Budget.settle(ceiling, 0)
		return res
	}

	c.config.Turns.serve(c, m)
	res.Err = nil
	if m.Hosted && c.config.RealLedger != nil {
		res.Err = c.awaitTurn(ctx, m.Account, m.limits)
	}
	if res.Err == nil {
		c.request(ctx, m, q, &res)
	}
	now := clock()
	res.Requested, res.Took, res.Cost = m.Provider.Asks(), now.Sub(began), c.pay(m, ceiling, &res)
	fault, _ := errors.AsType[*brain.Fault](res.Err)
	if fault != nil && ctx.Err() != nil {
		res.Err = brain.ErrAbandoned
		return res
	}
	m.refusals.note(q, fault, now)
	c.update(m, now, func(a *Account) {
		a.use(res.Usage, res.Cost)
		if fault != nil {
			a.applyServerPause(fault, now)
		}
		if fault != nil && fault.Mended() && q.Purpose == brain.ForReply {
			a.LastReply = time.Time{}
		}
	})
	return c.conclude(m, q, res, now)
}

// admit charges a call to m's account, if the ledger still allows one.
func (c *FallbackChain) admit(m *member, purpose brain.Purpose, watched bool, now time.Time) bool {
	c.mu.Lock()
	admitted, retryUnpaced := !m.metered(), c.retryUnpaced
	c.mu.Unlock()
	c.update(m, now, func(a *Account) {
		ok, eager := m.limits.allows(a, now, purpose, watched)
		admitted = (ok || retryUnpaced && !m.limits.spent(a)) && m.limits.clear(a, now) && !a.Until.After(now)
		if admitted {
			a.charge(now, purpose, eager && !retryUnpaced)
		}
	})
	return admitted
}

// conclude adds to a result what it means for the run, and what the user should be told.
func (c *FallbackChain) conclude(m *member, q brain.Question, res brain.Result, now time.Time) brain.Result {
	c.mu.Lock()
	defer c.mu.Unlock()
	fault, _ := errors.AsType[*brain.Fault](res.Err)
	m.misconfigured = fault != nil && fault.Misconfigured()
	// A model that the user did not name may have been retired, and then the next one serves.
	own := m.misconfigured && m == c.members[0] && (m.Named || fault.Cause == brain.BadKey || fault.Cause == brain.Barred)
	res.Fatal = !c.answered && (own || !slices.ContainsFunc(c.members, func(m *member) bool { return !m.misconfigured }))
	if fault != nil && (fault.Cause == brain.Adjusted || fault.Cause == brain.TooLong || fault.Cause == brain.Censored && q.Hearsay) {
		res.Notice = c.recordSetback(m, fault, now)
	} else {
		res.Notice = c.recordOutcome(m, fault, now)
	}
	return res
}
