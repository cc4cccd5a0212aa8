package quota

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/wait"
)

const (
	// A question is tried so often while the service is busy or down, and so often for a usable answer.
	maxTries    = 8
	answerTries = 3
	// Unless the server names a wait, the one between tries doubles from minRetryDelay to maxRetryDelay.
	minRetryDelay = 500 * time.Millisecond
	maxRetryDelay = 10 * time.Second
)

// AskWithRetry puts q to the first brain, and to no other, for an experiment that
// can wait. It keeps to the quota by the real clock, and retries through it.
//
// The error says why the experiment cannot go on. A language model that will
// not give a usable answer is a result like any other, in the Result's Err.
func (c *FallbackChain) AskWithRetry(ctx context.Context, q brain.Question) (res brain.Result, err error) {
	c.asking.Lock()
	defer c.asking.Unlock()
	m := c.members[0]
	res.Spec = m.Spec
	backoff := wait.Backoff(minRetryDelay, maxRetryDelay)
	for unusable, adjusted := 0, 0; ; res.Retries++ {
		if err := c.attempt(ctx, m, q, &res); err != nil {
			return res, fmt.Errorf("%s: %w", m.Spec, err)
		}
		fault, _ := errors.AsType[*brain.Fault](res.Err)
		if fault == nil {
			return res, nil
		}
		delay := backoff.NextBackOff()
		switch fault.Cause {
		case brain.Adjusted:
			c.retrying(ctx, m, fault)
			adjusted++
			continue
		case brain.TooLong, brain.Censored:
			return res, nil // Only the hero can ask something else.
		case brain.BadAnswer, brain.ChainLost:
			unusable, delay = unusable+1, 0
			if unusable == answerTries && m.Provider.Reads {
				return res, nil
			}
		case brain.MinuteLimit, brain.Unavailable:
			delay = cmp.Or(fault.Wait, delay)
		default:
			unusable = answerTries
		}
		giveUp := unusable == answerTries || res.Retries+1-adjusted == maxTries || delay > 2*time.Minute
		if !giveUp && delay > 0 {
			c.retrying(ctx, m, fault)
		}
		if giveUp || !wait.Sleep(ctx, delay) {
			return res, fmt.Errorf("%s: %w", m.Spec, fault)
		}
	}
}

func (c *FallbackChain) retrying(ctx context.Context, m *member, fault *brain.Fault) {
	if c.config.Retrying != nil && ctx.Err() == nil {
		c.config.Retrying(m.Spec, fault)
	}
}

// attempt makes one request, and adds what it used to res. Its error is a quota or a budget that is spent.
func (c *FallbackChain) attempt(ctx context.Context, m *member, q brain.Question, res *brain.Result) error {
	limited := c.config.RealLedger != nil && c.realLimits(m) != limits{}
	if limited {
		if err := c.awaitTurn(ctx, m.Account, c.realLimits(m)); err != nil {
			return err
		}
	}
	q = c.prepare(ctx, m, q)
	ceiling, affordable := c.reserve(m, q)
	if !affordable {
		return errors.New("the next request could pass --max-cost")
	}
	used, began := res.Usage, time.Now()
	c.request(ctx, m, q, res)
	cost := c.pay(m, ceiling, res)
	if limited {
		_ = c.config.RealLedger.Update(m.Account, func(a *Account) { a.use(res.Usage, cost) }) // The call itself is counted.
	}
	res.Requested, res.Took, res.Cost = m.Provider.Asks(), time.Since(began), res.Cost+cost
	res.Usage = brain.Usage{In: used.In + res.In, Out: used.Out + res.Out}
	return nil
}

// realLimits are those that an experiment keeps to. A server on this machine has only those that the user gave.
func (c *FallbackChain) realLimits(m *member) (l limits) {
	if m.Hosted || c.config.RPM != nil {
		l.RPM = m.limits.RPM
	}
	if m.Hosted || c.config.Daily != nil {
		l.Daily = m.limits.Daily
	}
	return l
}

// Limits are those that AskWithRetry keeps to.
func (c *FallbackChain) Limits() brain.Limits { return brain.Limits(c.realLimits(c.members[0])) }

// awaitTurn waits, by the real clock, until an account's limits admit a request.
func (c *FallbackChain) awaitTurn(ctx context.Context, account string, l limits) error {
	for {
		var admitted, spent bool
		err := c.config.RealLedger.Update(account, func(a *Account) {
			now := c.Now()
			*a = a.on(now)
			spent = l.spent(a)
			if !spent && l.clear(a, now) {
				a.charge(now, brain.ForGoal, false)
				admitted = true
			}
		})
		switch {
		case err != nil:
			return brain.Faultf(brain.Unavailable, "its quota cannot be counted: %v", err)
		case spent:
			return brain.Faultf(brain.DayLimit, "its %d real calls for the day are spent", l.Daily)
		case admitted:
			return nil
		case !wait.Sleep(ctx, min(l.spacing()/2, 250*time.Millisecond)):
			return brain.Faultf(brain.Unavailable, "the run was stopped")
		}
	}
}

// AwaitMinute waits while nothing but the minute's limit keeps a question from being asked.
func (c *FallbackChain) AwaitMinute(ctx context.Context, watched bool) {
	for c.Outlook(c.Now(), watched).Soon && wait.Sleep(ctx, 10*time.Millisecond) {
		continue
	}
}
