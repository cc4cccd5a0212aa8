package quota

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/brain"
)

// The pause after a brain's fault doubles from minBackoff to maxBackoff, until it answers.
const (
	minBackoff = 2 * time.Second
	maxBackoff = 10 * time.Minute
)

// applyServerPause records a pause that the server ordered, for everybody who shares the account.
func (a *Account) applyServerPause(f *brain.Fault, now time.Time) {
	switch f.Cause {
	case brain.MinuteLimit:
		a.Until, a.Why = now.Add(min(cmp.Or(f.Wait, time.Minute), time.Hour)), f.Text
	case brain.DayLimit:
		// A daily limit has been seen to advise a retry in seconds, so a short wait is not believed.
		a.Until, a.Why = nextReset(now), f.Text
		if f.Wait > 10*time.Minute && now.Add(f.Wait).Before(a.Until) {
			a.Until = now.Add(f.Wait)
		}
	}
}

// recordOutcome notes how a request went, and returns what the user should be told.
func (c *FallbackChain) recordOutcome(m *member, f *brain.Fault, now time.Time) string {
	c.retryUnpaced = false
	if f == nil {
		c.last, c.answered, m.failures = m, true, 0
		m.backoff.Reset()
		return c.pauseNotice(m, now)
	}
	m.failures++
	// The first try after a fault is free of pacing, so that the fault loses nothing.
	c.retryUnpaced = m.failures == 1
	m.why = f.Text
	delay := m.backoff.NextBackOff()
	switch f.Cause {
	case brain.Unavailable:
		m.until = now.Add(max(delay, min(f.Wait, time.Hour)))
	case brain.Refused, brain.Barred:
		m.until = now.Add(delay)
	case brain.NoQuota, brain.BadKey, brain.NoModel:
		m.until = now.Add(time.Hour)
	case brain.ChainLost, brain.Censored, brain.BadAnswer:
		if m.failures >= 3 {
			m.until = now.Add(delay)
		} else if f.Cause != brain.ChainLost && m.noticeDue("again "+f.Text, now) {
			return fmt.Sprintf("%s: %s; it will be asked again", m.Spec, f.Text)
		}
	}
	return c.pauseNotice(m, now)
}

// recordSetback is for a fault that says nothing against the model, since the next request will be different. It never leads to a pause.
func (c *FallbackChain) recordSetback(m *member, f *brain.Fault, now time.Time) string {
	c.retryUnpaced = f.Cause != brain.Censored
	if gist, _, _ := strings.Cut(f.Text, ":"); !m.noticeDue(gist, now) {
		return ""
	} else if f.Cause == brain.Censored {
		return fmt.Sprintf("%s: %s; it will be asked again without what other players have said", m.Spec, f.Text)
	}
	return fmt.Sprintf("%s: %s", m.Spec, f.Text)
}

// noticeInterval is how long the same trouble goes unmentioned, however often it comes and goes.
const noticeInterval = time.Hour

// noticeDue reports whether the user should hear of a trouble now, and if so notes that they have.
func (m *member) noticeDue(trouble string, now time.Time) bool {
	if at, ok := m.noticed[trouble]; ok && now.Sub(at) < noticeInterval {
		return false
	}
	maps.DeleteFunc(m.noticed, func(_ string, at time.Time) bool { return now.Sub(at) >= noticeInterval })
	m.noticed[trouble] = now
	return true
}

// pauseNotice returns a notice if m has begun or ended a pause.
func (c *FallbackChain) pauseNotice(m *member, now time.Time) string {
	a := m.account.on(now)
	why, until := m.pause(&a, now)
	// Servers vary the numbers in their messages, so only the words up to the first colon are compared.
	gist, _, _ := strings.Cut(why, ":")
	if gist == m.lastPause || why == "" && m.failures > 0 {
		return ""
	}
	announced := m.announced
	m.lastPause, m.announced = gist, why != "" && m.noticeDue(gist, now)
	switch {
	case why == "" && announced:
		return m.String() + " is answering again"
	case !m.announced:
		return ""
	case until.IsZero():
		return fmt.Sprintf("%s is resting until the end of this run: %s", m.Spec, why)
	}
	layout := "15:04:05 MST"
	if until.Sub(now) > 6*time.Hour {
		layout = "Mon 15:04 MST"
	}
	when := until.In(now.Location()).Format(layout)
	if until.Equal(m.until) && until.Sub(now) < time.Hour {
		when += ", and for longer each time that it fails"
	}
	return fmt.Sprintf("%s is resting until %s: %s", m.Spec, when, why)
}

// Notices returns a notice for each brain whose pause has begun elsewhere: in an
// earlier run, or through another hero that shares the ledger.
func (c *FallbackChain) Notices(now time.Time) (notices []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.members {
		a := m.account.on(now)
		if why, _ := m.pause(&a, now); why != "" && m.lastPause == "" && !m.inFlight {
			notices = append(notices, c.pauseNotice(m, now))
		}
	}
	return slices.DeleteFunc(notices, func(notice string) bool { return notice == "" })
}
