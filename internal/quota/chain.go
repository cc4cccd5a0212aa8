package quota

import (
	"slices"
	"sync"
	"time"

	"github.com/errant/errant/internal/brain"
)

// Config is what the user has set for every brain.
type Config struct {
	brain.Setup
	Ledger Ledger
	// RPM and Daily replace a provider's limits if they are not nil.
	RPM, Daily *int
	// PromptTokens replaces every brain's size of turn, unless it is zero.
	PromptTokens int
	// Brief, if not nil, says whether language models are asked brief questions. Otherwise small ones are.
	Brief *bool
	// Price replaces what a provider knows, if it is not nil.
	Price *brain.Price
	// Budget is shared by all the chains that one spending limit covers.
	Budget *Budget
	// Timeout is how long a server may be silent. Zero is the default for where the model runs.
	Timeout time.Duration
	// RealLedger is set where time is simulated. A hosted model then also
	// waits for its quota there, by the real clock. AskWithRetry uses no other.
	RealLedger Ledger
	// Turns is shared by the chains of a fleet.
	Turns *Turns
	// Retrying, if set, is told of each fault after which AskWithRetry tries again.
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

// NewFallbackChain makes the brains of a list, which must not be empty.
func NewFallbackChain(list []brain.Choice, config Config) (*FallbackChain, error) {
	c := &FallbackChain{config: config, clock: newClock()}
	for i, choice := range list {
		m, err := newMember(choice, config)
		if err != nil {
			return nil, err
		}
		m.pooled = i+1 < len(list) && !choice.Named && len(choice.Provider.Models) > 1 && !list[i+1].Named && list[i+1].Kind == choice.Kind
		c.members = append(c.members, m)
	}
	return c, nil
}

// Kind is the kind of the first brain.
func (c *FallbackChain) Kind() string { return c.members[0].Kind }

// Reads reports whether the brains are language models.
func (c *FallbackChain) Reads() bool { return c.members[0].Provider.Reads }

// Judges reports whether they are System-1 models.
func (c *FallbackChain) Judges() bool { return c.members[0].Provider.Judges }

// Sizes are how much the brains are given to read.
func (c *FallbackChain) Sizes() brain.Sizes {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sizes()
}

func (c *FallbackChain) sizes() brain.Sizes {
	bySize := func(a, b *member) int { return a.size.Budget("") - b.size.Budget("") }
	return brain.Sizes{Largest: slices.MaxFunc(c.members, bySize).size, Smallest: slices.MinFunc(c.members, bySize).size}
}

// First is what is known of the first brain.
func (c *FallbackChain) First() brain.Instance { return c.members[0].Instance }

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

// pick returns who would be asked now, or nil. A brain that is only waiting
// for its pace keeps its place, unless somebody is watching or it is pooled with the next.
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
		if purpose == brain.ForReply || !watched && !m.pooled && m.limits.usable(&a) > 0 {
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
			o.Pace = max(o.Pace, min(m.limits.pace(&a, now), time.Hour)/time.Duration(c.sharing(m, now)))
		}
	}
	return o
}

// sharing counts the brains that take turns with m, and itself.
func (c *FallbackChain) sharing(m *member, now time.Time) int {
	n := 1
	for _, other := range c.members {
		a := other.account.on(now)
		if why, _ := other.pause(&a, now); other != m && (m.pooled || other.pooled) && !m.Named && !other.Named && why == "" && other.limits.usable(&a) > 0 {
			n++
		}
	}
	return n
}
