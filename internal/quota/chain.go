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
	hostedPatience = 30 * time.Second
	localPatience  = 3 * time.Minute
)

// Config are what the user has set for every brain.
type Config struct {
	brain.Setup
	Ledger Ledger
	// RPM and Daily replace a provider's limits if they are not nil.
	RPM, Daily *int
	// Price replaces what a provider knows, if it is not nil.
	Price *brain.Price
	// Budget is shared by all the rosters that one spending limit covers.
	Budget *Budget
	// Timeout is how long one request may take. Zero is the default for where the model runs.
	Timeout time.Duration
	// RealLedger is set where time is simulated. A hosted model then also
	// waits for its quota there, by the real clock. Insist uses no other.
	RealLedger Ledger
	// Turns is shared by the rosters of a fleet.
	Turns *Turns
	// Retrying, if set, is told of each fault after which Insist waits and tries again.
	Retrying func(brain.Spec, error)
}

// FallbackChain is the brains of one slot, in order of preference. It is safe for
// concurrent use; calls of Ask take turns.
type FallbackChain struct {
	terms    Config
	clock    clock
	asking   sync.Mutex
	updating sync.Mutex

	mu       sync.Mutex
	members  []*member
	last     *member // who gave the last answer
	owed     bool    // the last request failed, so the next is not paced
	answered bool
}

type member struct {
	brain.Choice
	brain.Instance
	limits  limits
	account Account // as last read from the ledger

	// A rest that concerns this process alone.
	until    time.Time
	why      string
	failures int
	backoff  backoff.BackOff
	wrong    bool // its last fault was in the set-up
	broke    bool // the purse cannot pay for it
	asked    bool // a request to it is under way, whose Result will tell of any rest
	// resting is the rest that it was last seen in, and announced whether the user was told of that one.
	resting   string
	announced bool
	told      map[string]time.Time // when each trouble was last told
}

// NewFallbackChain makes the brains of a list, which must not be empty.
func NewFallbackChain(list []brain.Choice, terms Config) (*FallbackChain, error) {
	r := &FallbackChain{terms: terms, clock: newClock()}
	for _, choice := range list {
		made, err := choice.Provider.New(choice.Spec, terms.Setup)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", choice.Kind, err)
		}
		made.Account = cmp.Or(made.Account, choice.String())
		m := &member{Choice: choice, Instance: made, limits: limits(choice.Provider.Limits), told: map[string]time.Time{}}
		m.backoff = wait.Backoff(minBackoff, maxBackoff)
		if made.Unlimited {
			m.limits = limits{}
		}
		if terms.RPM != nil && m.metered() {
			m.limits.RPM = *terms.RPM
		}
		if terms.Daily != nil && m.metered() {
			m.limits.Daily = *terms.Daily
		}
		if terms.Price != nil && m.metered() {
			m.Price = terms.Price
		}
		if m.Price == nil && terms.Budget.limited() {
			return nil, fmt.Errorf("%s: --max-cost needs its price, which is not known; add --price IN,OUT in dollars for a million tokens", m.Spec)
		}
		r.members = append(r.members, m)
	}
	return r, nil
}

// metered is false of a brain that has no server.
func (m *member) metered() bool { return m.Provider.Served() }

// Kind is the kind of the first brain, and Reads is true of language models.
func (r *FallbackChain) Kind() string { return r.members[0].Kind }

// Reads reports whether the brains are language models.
func (r *FallbackChain) Reads() bool { return r.members[0].Provider.Reads }

// Judges reports whether they are System-1 models.
func (r *FallbackChain) Judges() bool { return r.members[0].Provider.Judges }

// First is what is known of the first brain.
func (r *FallbackChain) First() brain.Instance { return r.members[0].Instance }

// Check tries the brains that may not be asked for hours, so that a mistake in
// one shows now and not at night. If the first is about to be asked, that will try it.
func (r *FallbackChain) Check(ctx context.Context, askedSoon bool) error {
	for i, m := range r.members {
		if c, ok := m.Brain.(brain.Checker); ok && (i > 0 && m.Named || i == 0 && !askedSoon) {
			// A server that is down now may be up when it is needed.
			if fault, _ := errors.AsType[*brain.Fault](c.Check(ctx)); fault != nil && fault.Cause != brain.Unavailable {
				return fmt.Errorf("%s: %w", m.Spec, fault)
			}
		}
	}
	return nil
}

// Refresh reads what others who share the ledger have used. It may wait for a disk.
func (r *FallbackChain) Refresh(now time.Time) {
	for _, m := range r.members {
		r.update(m, now, func(*Account) {})
	}
}

// update edits m's account. If the ledger fails, this process goes on counting by itself.
func (r *FallbackChain) update(m *member, now time.Time, change func(*Account)) {
	if !m.metered() {
		return
	}
	r.updating.Lock()
	defer r.updating.Unlock()
	r.mu.Lock()
	own := m.account.on(now)
	r.mu.Unlock()
	changed := false
	edit := func(a *Account) {
		*a = a.on(now)
		if own.Day.Equal(a.Day) && own.Calls > a.Calls {
			*a = own
		}
		change(a)
		own, changed = *a, true
	}
	if err := r.terms.Ledger.Update(m.Account, edit); err != nil && !changed {
		edit(new(own))
	}
	r.mu.Lock()
	m.account = own
	r.mu.Unlock()
}

// rest says why m cannot be asked anything, and until when. Why is empty if it can.
func (m *member) rest(a *Account, now time.Time) (why string, until time.Time) {
	switch {
	case m.broke:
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
func (r *FallbackChain) pick(now time.Time, purpose brain.Purpose, watched bool) *member {
	if m, ready := r.next(now, purpose, watched); ready {
		return m
	}
	return nil
}

// next also returns a brain that is not ready for the minute's limit alone, or for another hero's turn.
func (r *FallbackChain) next(now time.Time, purpose brain.Purpose, watched bool) (m *member, ready bool) {
	for _, m := range r.members {
		a := m.account.on(now)
		if why, _ := m.rest(&a, now); why != "" {
			continue
		}
		ok, _ := m.limits.allows(&a, now, purpose, watched)
		ok = ok || r.owed && purpose != brain.ForReply && m.limits.usable(&a) > 0
		if ok {
			return m, m.limits.clear(&a, now) && (purpose == brain.ForUser || purpose == brain.ForReply || r.terms.Turns.due(r, m, now))
		} else if purpose == brain.ForReply || !watched && m.limits.usable(&a) > 0 {
			break
		}
	}
	return nil, false
}

// Outlook never waits. Watched is whether somebody has the page open.
func (r *FallbackChain) Outlook(now time.Time, watched bool) brain.Outlook {
	r.mu.Lock()
	defer r.mu.Unlock()
	o := brain.Outlook{User: r.pick(now, brain.ForUser, watched) != nil, Reply: r.pick(now, brain.ForReply, watched) != nil}
	m, ready := r.next(now, brain.ForGoal, watched)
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
func (r *FallbackChain) Ask(ctx context.Context, clock func() time.Time, watched bool, q brain.Question) brain.Result {
	r.asking.Lock()
	defer r.asking.Unlock()
	began := clock()
	r.mu.Lock()
	m, owed := r.pick(began, q.Purpose, watched), r.owed
	if m == nil {
		r.mu.Unlock()
		return brain.Result{Err: brain.ErrNotAsked}
	}
	q.Fresh, m.asked = q.Fresh || m != r.last, true
	r.mu.Unlock()
	defer func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		m.asked = false
	}()
	res := brain.Result{Spec: m.Spec, Err: brain.ErrNotAsked}
	ceiling := m.ceiling(q)
	if !r.terms.Budget.hold(ceiling) {
		r.mu.Lock()
		defer r.mu.Unlock()
		m.broke = true
		res.Notice = r.tell(m, began)
		return res
	}
	admitted := !m.metered()
	r.update(m, began, func(a *Account) {
		ok, eager := m.limits.allows(a, began, q.Purpose, watched)
		admitted = (ok || owed && !m.limits.spent(a)) && m.limits.clear(a, began) && !a.Until.After(began)
		if admitted {
			a.charge(began, q.Purpose, eager && !owed)
		}
	})
	if !admitted {
		r.terms.Budget.settle(ceiling, 0)
		return res
	}

	r.terms.Turns.serve(r, m)
	res.Err = nil
	if m.Hosted && r.terms.RealLedger != nil {
		res.Err = r.awaitTurn(ctx, m.Account, m.limits)
	}
	if res.Err == nil {
		res.Answer, res.Trace, res.Err = r.request(ctx, m, q)
	}
	now := clock()
	res.Requested, res.Took, res.Cost = m.Provider.Asks(), now.Sub(began), r.pay(m, ceiling, &res)
	fault, _ := errors.AsType[*brain.Fault](res.Err)
	if fault != nil && ctx.Err() != nil {
		res.Err = brain.Faultf(brain.Unavailable, "the hero stopped waiting for it")
		return res
	}
	r.update(m, now, func(a *Account) {
		a.use(res.Usage, res.Cost)
		if fault != nil {
			a.obey(fault, now)
		}
		if fault != nil && fault.Cause == brain.ChainLost && q.Purpose == brain.ForReply {
			a.LastReply = time.Time{}
		}
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	m.wrong = fault != nil && fault.Misconfigured()
	// A model that the user did not name may have been retired, and then the next one serves.
	own := m.wrong && m == r.members[0] && (m.Named || fault.Cause == brain.BadKey)
	res.Fatal = !r.answered && (own || !slices.ContainsFunc(r.members, func(m *member) bool { return !m.wrong }))
	res.Notice = r.settle(m, fault, now)
	return res
}

func (r *FallbackChain) request(ctx context.Context, m *member, q brain.Question) (brain.Answer, brain.Trace, error) {
	patience := localPatience
	if m.Hosted || m.Provider.Limits.Daily > 0 {
		patience = hostedPatience
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(r.terms.Timeout, m.Timeout, patience))
	defer cancel()
	return m.Ask(ctx, q)
}
