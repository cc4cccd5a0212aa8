package quota

import (
	"context"
	"errors"
	"fmt"

	"github.com/errant/errant/internal/brain"
)

// Check tries the brains that may not be asked for hours, so that a mistake in one shows now and not at night.
// If the first is about to be asked, that will try it. A model that its server does not list is asked the trial question.
func (c *FallbackChain) Check(ctx context.Context, askedSoon bool, trial brain.Question) error {
	for i, m := range c.members {
		checker, ok := m.Brain.(brain.Checker)
		if !ok || i > 0 && !m.Named || i == 0 && askedSoon {
			continue
		}
		fault, _ := errors.AsType[*brain.Fault](checker.Check(ctx))
		if fault != nil && fault.Cause == brain.Unlisted {
			fault, _ = errors.AsType[*brain.Fault](c.try(ctx, m, trial).Err)
		}
		// A server that is down now may be up when it is needed.
		if fault != nil && fault.Misconfigured() {
			return fmt.Errorf("%s: %w", m.Spec, fault)
		}
	}
	return nil
}

// Try puts a question to the first brain, whatever its pace. It asks again only in a form that the server has yet to refuse.
func (c *FallbackChain) Try(ctx context.Context, q brain.Question) brain.Result {
	return c.try(ctx, c.members[0], q)
}

func (c *FallbackChain) try(ctx context.Context, m *member, q brain.Question) (res brain.Result) {
	c.asking.Lock()
	defer c.asking.Unlock()
	for res.Spec = m.Spec; ; res.Retries++ {
		if err := c.attempt(ctx, m, q, &res); err != nil {
			res.Err = err
			return res
		}
		now := c.Now()
		c.update(m, now, func(a *Account) { a.charge(now, brain.ForUser, false) })
		if fault, _ := errors.AsType[*brain.Fault](res.Err); fault == nil || fault.Cause != brain.Adjusted {
			return res
		}
	}
}
