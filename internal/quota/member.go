package quota

import (
	"cmp"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/wait"
)

// member is one brain of a chain.
type member struct {
	brain.Choice
	brain.Instance
	sizer
	limits  limits
	account Account // as last read from the ledger
	// pooled means that it and the next are models of one plain kind, whose quotas are used side by side.
	pooled bool
	// refusals and dialect belong to whoever is asking. Dialect is the one that was last stored, or nil before it has been read.
	refusals refusals
	dialect  *brain.Dialect

	// A pause that concerns this process alone.
	until         time.Time
	why           string
	failures      int
	backoff       backoff.BackOff
	misconfigured bool // its last fault was in the set-up
	overBudget    bool // the budget cannot pay for it
	// inFlight means that a request to it is under way, whose Result will tell of any pause. Progress is how far that has come.
	inFlight bool
	progress brain.Progress
	// lastPause is why it was paused when last seen, and announced whether the user was told of that.
	lastPause string
	announced bool
	noticed   map[string]time.Time // when each trouble was last told
}

func newMember(choice brain.Choice, config Config) (*member, error) {
	instance, err := choice.Provider.New(choice.Spec, config.Setup)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", choice.Kind, err)
	}
	instance.Account = cmp.Or(instance.Account, choice.String())
	if config.PromptTokens > 0 {
		instance.Size = brain.Size{Turn: config.PromptTokens}
	}
	m := &member{Choice: choice, Instance: instance, sizer: newSizer(instance.Size, config.Brief), limits: limits(choice.Provider.Limits)}
	m.backoff, m.noticed, m.refusals = wait.Backoff(minBackoff, maxBackoff), map[string]time.Time{}, refusals{}
	if instance.Unlimited {
		m.limits = limits{}
	}
	if config.RPM != nil && m.metered() {
		m.limits.RPM = *config.RPM
	}
	if config.Daily != nil && m.metered() {
		m.limits.Daily = *config.Daily
	}
	if config.Price != nil && m.metered() {
		m.Price = config.Price
	}
	if m.Price == nil && config.Budget.limited() {
		return nil, fmt.Errorf("%s: --max-cost needs its price, which is not known; add --price IN,OUT in dollars for a million tokens", m.Spec)
	}
	return m, nil
}

// metered is false of a brain that has no server.
func (m *member) metered() bool { return m.Provider.Served() }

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
