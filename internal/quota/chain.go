package quota

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/wait"
)

// A hosted model that is this slow has hung. One on a laptop may only be loading.
const (
	hostedTimeout = 30 * time.Second
	localTimeout  = 3 * time.Minute
)

// Config is what the user has set for every brain.
type Config struct {
	brain.Setup
	Ledger Ledger
	// RPM and Daily replace a provider's limits if they are not nil.
	RPM, Daily *int
	// PromptTokens replaces every brain's size of turn, unless it is zero.
	PromptTokens int
	// Price replaces what a provider knows, if it is not nil.
	Price *brain.Price
	// Budget is shared by all the chains that one spending limit covers.
	Budget *Budget
	// Timeout is how long one request may take. Zero is the default for where the model runs.
	Timeout time.Duration
	// RealLedger is set where time is simulated. A hosted model then also
	// waits for its quota there, by the real clock. AskWithRetry uses no other.
	RealLedger Ledger
	// Turns is shared by the chains of a fleet.
	Turns *Turns
	// Retrying, if set, is told of each fault after which AskWithRetry waits and tries again.
	Retrying func(brain.Spec, error)
}

// FallbackChain is the brains of one slot, in order of preference. It is safe for
// concurrent use; calls of Ask take turns.
type FallbackChain struct {
	config   Config
	clock    clock
	asking   sync.Mutex
	updating sync.Mutex

	mu           sync.Mutex
	members      []*member
	last         *member // who gave the last answer
	retryUnpaced bool    // the last request failed, so the next is not paced
	answered     bool
}

type member struct {
	brain.Choice
	brain.Instance
	limits  limits
	account Account // as last read from the ledger

	// A pause that concerns this process alone.
	until         time.Time
	why           string
	failures      int
	backoff       backoff.BackOff
	misconfigured bool // its last fault was in the set-up
	overBudget    bool // the budget cannot pay for it
	inFlight      bool // a request to it is under way, whose Result will tell of any pause
	// lastPause is why it was paused when last seen, and announced whether the user was told of that.
	lastPause string
	announced bool
	noticed   map[string]time.Time // when each trouble was last told
}

// NewFallbackChain makes the brains of a list, which must not be empty.
func NewFallbackChain(list []brain.Choice, config Config) (*FallbackChain, error) {
	c := &FallbackChain{config: config, clock: newClock()}
	for _, choice := range list {
		instance, err := choice.Provider.New(choice.Spec, config.Setup)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", choice.Kind, err)
		}
		instance.Account = cmp.Or(instance.Account, choice.String())
		m := &member{Choice: choice, Instance: instance, limits: limits(choice.Provider.Limits), noticed: map[string]time.Time{}}
		m.backoff = wait.Backoff(minBackoff, maxBackoff)
		if instance.Unlimited {
			m.limits = limits{}
		}
		if config.RPM != nil && m.metered() {
			m.limits.RPM = *config.RPM
		}
		if config.Daily != nil && m.metered() {
			m.limits.Daily = *config.Daily
		}
		if config.PromptTokens > 0 {
			m.Size = brain.Size{Turn: config.PromptTokens}
		}
		if config.Price != nil && m.metered() {
			m.Price = config.Price
		}
		if m.Price == nil && config.Budget.limited() {
			return nil, fmt.Errorf("%s: --max-cost needs its price, which is not known; add --price IN,OUT in dollars for a million tokens", m.Spec)
		}
		c.members = append(c.members, m)
	}
	return c, nil
}

// metered is false of a brain that has no server.
func (m *member) metered() bool { return m.Provider.Served() }

// Kind is the kind of the first brain.
func (c *FallbackChain) Kind() string { return c.members[0].Kind }

// Reads reports whether the brains are language models.
func (c *FallbackChain) Reads() bool { return c.members[0].Provider.Reads }

// Judges reports whether they are System-1 models.
func (c *FallbackChain) Judges() bool { return c.members[0].Provider.Judges }

// Sizes are how much the largest and the smallest of the brains are given to read.
// A question is worded for both, since which brain will be asked is not known until it is.
func (c *FallbackChain) Sizes() (largest, smallest brain.Size) {
	bySize := func(a, b *member) int { return a.Size.Budget("") - b.Size.Budget("") }
	return slices.MaxFunc(c.members, bySize).Size, slices.MinFunc(c.members, bySize).Size
}

// First is what is known of the first brain.
func (c *FallbackChain) First() brain.Instance { return c.members[0].Instance }

// Check tries the brains that may not be asked for hours, so that a mistake in
// one shows now and not at night. If the first is about to be asked, that will try it.
func (c *FallbackChain) Check(ctx context.Context, askedSoon bool) error {
	for i, m := range c.members {
		if checker, ok := m.Brain.(brain.Checker); ok && (i > 0 && m.Named || i == 0 && !askedSoon) {
			// A server that is down now may be up when it is needed.
			if fault, _ := errors.AsType[*brain.Fault](checker.Check(ctx)); fault != nil && fault.Cause != brain.Unavailable {
				return fmt.Errorf("%s: %w", m.Spec, fault)
			}
		}
	}
	return nil
}

// Refresh reads what others who share the ledger have used. It may wait for a disk.
func (c *FallbackChain) Refresh(now time.Time) {
	for _, m := range c.members {
		c.update(m, now, func(*Account) {})
	}
}

// update edits m's account. If the ledger fails, this process goes on counting by itself.
func (c *FallbackChain) update(m *member, now time.Time, change func(*Account)) {
	if !m.metered() {
		return
	}
	c.updating.Lock()
	defer c.updating.Unlock()
	c.mu.Lock()
	own := m.account.on(now)
	c.mu.Unlock()
	changed := false
	edit := func(a *Account) {
		*a = a.on(now)
		if own.Day.Equal(a.Day) && own.Calls > a.Calls {
			*a = own
		}
		change(a)
		own, changed = *a, true
	}
	if err := c.config.Ledger.Update(m.Account, edit); err != nil && !changed {
		edit(new(own))
	}
	c.mu.Lock()
	m.account = own
	c.mu.Unlock()
}

// pause says why m cannot be asked anything, and until when. Why is empty if it can.
func (m *member) pause(a *Account, now time.Time) (why string, until time.Time) {
	switch {
	case m.overBudget:
		return "the next request could pass --max-cost", time.Time{}
	case m.limits.spent(a):
		return fmt.Sprintf("its %d calls for the day are spent", m.limits.Daily), a.dayEnd()
	case a.Until.After(now):
		return a.Why, a.Until
	case m.until.After(now):
		return m.why, m.until
	}
	return "", time.Time{}
}

// pick returns who would be asked now, or nil. A brain that is only waiting
// for its pace keeps its place, unless somebody is watching.
func (c *FallbackChain) pick(now time.Time, purpose brain.Purpose, watched bool) *member {
	if m, ready := c.next(now, purpose, watched); ready {
		return m
	}
	return nil
}

// next also returns a brain that is not ready for the minute's limit alone, or for another hero's turn.
func (c *FallbackChain) next(now time.Time, purpose brain.Purpose, watched bool) (m *member, ready bool) {
	for _, m := range c.members {
		a := m.account.on(now)
		if why, _ := m.pause(&a, now); why != "" {
			continue
		}
		ok, _ := m.limits.allows(&a, now, purpose, watched)
		if ok || c.retryUnpaced && purpose != brain.ForReply && m.limits.usable(&a) > 0 {
			return m, m.limits.clear(&a, now) && (purpose == brain.ForUser || purpose == brain.ForReply || c.config.Turns.due(c, m, now))
		}
		if purpose == brain.ForReply || !watched && m.limits.usable(&a) > 0 {
			break
		}
	}
	return nil, false
}

// Outlook never waits. Watched is whether somebody has the page open.
func (c *FallbackChain) Outlook(now time.Time, watched bool) brain.Outlook {
	c.mu.Lock()
	defer c.mu.Unlock()
	o := brain.Outlook{User: c.pick(now, brain.ForUser, watched) != nil, Reply: c.pick(now, brain.ForReply, watched) != nil}
	m, ready := c.next(now, brain.ForGoal, watched)
	o.Soon = m != nil && !ready
	if ready {
		a := m.account.on(now)
		a.Calls += 2 // The pace that matters is the one that follows this call.
		o.Goal, o.Pace = true, 2*m.limits.spacing()
		if !watched || a.Eager >= m.limits.usable(&a) {
			o.Pace = max(o.Pace, min(m.limits.pace(&a, now), time.Hour))
		}
	}
	return o
}

// Ask puts q to the first brain that may be asked. It makes one request at most.
func (c *FallbackChain) Ask(ctx context.Context, clock func() time.Time, watched bool, q brain.Question) brain.Result {
	c.asking.Lock()
	defer c.asking.Unlock()
	began := clock()
	c.mu.Lock()
	m, retryUnpaced := c.pick(began, q.Purpose, watched), c.retryUnpaced
	if m == nil {
		c.mu.Unlock()
		return brain.Result{Err: brain.ErrNotAsked}
	}
	q.Fresh, m.inFlight = q.Fresh || m != c.last, true
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		m.inFlight = false
	}()
	if largest, _ := c.Sizes(); m.Size != largest && q.ShortText != "" {
		q.Text, q.Opening = q.ShortText, q.ShortOpening
	}
	res := brain.Result{Spec: m.Spec, Err: brain.ErrNotAsked}
	ceiling := m.ceiling(q)
	if !c.config.Budget.reserve(ceiling) {
		c.mu.Lock()
		defer c.mu.Unlock()
		m.overBudget = true
		res.Notice = c.pauseNotice(m, began)
		return res
	}
	admitted := !m.metered()
	c.update(m, began, func(a *Account) {
		ok, eager := m.limits.allows(a, began, q.Purpose, watched)
		admitted = (ok || retryUnpaced && !m.limits.spent(a)) && m.limits.clear(a, began) && !a.Until.After(began)
		if admitted {
			a.charge(began, q.Purpose, eager && !retryUnpaced)
		}
	})
	if !admitted {
		c.config.Budget.settle(ceiling, 0)
		return res
	}

	c.config.Turns.serve(c, m)
	res.Err = nil
	if m.Hosted && c.config.RealLedger != nil {
		res.Err = c.awaitTurn(ctx, m.Account, m.limits)
	}
	if res.Err == nil {
		res.Answer, res.Trace, res.Err = c.request(ctx, m, q)
	}
	now := clock()
	res.Requested, res.Took, res.Cost = m.Provider.Asks(), now.Sub(began), c.pay(m, ceiling, &res)
	fault, _ := errors.AsType[*brain.Fault](res.Err)
	if fault != nil && ctx.Err() != nil {
		res.Err = brain.ErrAbandoned
		return res
	}
	c.update(m, now, func(a *Account) {
		a.use(res.Usage, res.Cost)
		if fault != nil {
			a.applyServerPause(fault, now)
		}
		if fault != nil && fault.Cause == brain.ChainLost && q.Purpose == brain.ForReply {
			a.LastReply = time.Time{}
		}
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	m.misconfigured = fault != nil && fault.Misconfigured()
	// A model that the user did not name may have been retired, and then the next one serves.
	own := m.misconfigured && m == c.members[0] && (m.Named || fault.Cause == brain.BadKey)
	res.Fatal = !c.answered && (own || !slices.ContainsFunc(c.members, func(m *member) bool { return !m.misconfigured }))
	res.Notice = c.recordOutcome(m, fault, now)
	return res
}

func (c *FallbackChain) request(ctx context.Context, m *member, q brain.Question) (brain.Answer, brain.Trace, error) {
	timeout := localTimeout
	if m.Hosted || m.Provider.Limits.Daily > 0 {
		timeout = hostedTimeout
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.config.Timeout, m.Timeout, timeout))
	defer cancel()
	return m.Ask(ctx, q)
}
