package quota

import (
	"fmt"
	"time"

	"github.com/errant/errant/internal/brain"
)

// Status is one brain's state, for people.
type Status struct {
	Brain string `json:"brain"`
	// Calls, tokens and cost are today's, by everybody who shares the ledger.
	Calls     int     `json:"calls"`
	TokensIn  int     `json:"tokens_in"`
	TokensOut int     `json:"tokens_out"`
	Cost      float64 `json:"cost"`
	// Daily is zero if there is no daily limit.
	Daily int `json:"daily"`
	// PauseReason says why it is not being asked, and Until for how long, if that is known.
	PauseReason string    `json:"resting,omitempty"`
	Until       time.Time `json:"until,omitzero"`
	// Paced is true if the pause is only the usual wait between the day's calls.
	Paced bool `json:"-"`
	// Working says what a language model is doing, while a request to it is under way.
	Working string `json:"working,omitempty"`
}

// Status describes each brain that has a quota.
func (c *FallbackChain) Status(now time.Time, watched bool) (all []Status) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, m := range c.members {
		if !m.metered() {
			continue
		}
		a := m.account.on(now)
		s := Status{Brain: m.String(), Calls: a.Calls, TokensIn: a.TokensIn, TokensOut: a.TokensOut, Cost: a.Cost, Daily: m.limits.Daily}
		s.PauseReason, s.Until = m.pause(&a, now)
		if ok, _ := m.limits.allows(&a, now, brain.ForGoal, watched); !ok && s.PauseReason == "" {
			s.PauseReason, s.Until = "its calls are paced to last the day", a.Last.Add(m.limits.pace(&a, now)).Round(10*time.Second)
			s.Paced = m.limits.usable(&a) > 0
			if !s.Paced {
				s.PauseReason, s.Until = "its last calls are kept for your instructions", a.dayEnd()
			}
		}
		if m.inFlight && m.Provider.Reads {
			s.Working = activity(m.progress)
		}
		all = append(all, s)
	}
	return all
}

// activity words how far an answer has come. Its figures are round, so that it does not change with every token.
func activity(p brain.Progress) string {
	const step = 10
	switch {
	case p.Written > 0:
		return fmt.Sprintf("writing, about %d tokens so far", (p.Written/step+1)*step)
	case p.Thought > 0:
		return fmt.Sprintf("thinking, about %d tokens so far", (p.Thought/step+1)*step)
	}
	return "reading the prompt"
}
