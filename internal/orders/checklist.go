package orders

import (
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
)

// Checklist is the orders with their progress, for people and models.
type Checklist struct {
	Steps []Entry `json:"steps"`
	Rules []Entry `json:"rules"`
	// Round counts from 1, and is zero if the steps are not repeated. Rounds is zero if they are repeated for ever.
	Round  int `json:"round,omitempty"`
	Rounds int `json:"rounds,omitempty"`
	// Endless is true if all that is left is standing rules, or one step that never ends. Settled is true if steps were done before that one.
	Endless bool `json:"-"`
	Settled bool `json:"-"`
}

// Entry is one step or standing rule.
type Entry struct {
	// Text is in the canonical form.
	Text  string `json:"text"`
	State string `json:"state"`
	// Done counts toward Of, which is zero if there is nothing to count.
	Done int `json:"done,omitempty"`
	Of   int `json:"of,omitempty"`
	// Why explains a state of waiting, failed or broken.
	Why string `json:"why,omitempty"`
}

// The states of an Entry. A step has one of the first five. A rule is kept, broken to save the hero's life, or being done.
const (
	StateToDo    = "todo"
	StateDoing   = "doing"
	StateWaiting = "waiting"
	StateDone    = "done"
	StateFailed  = "failed"
	StateKept    = "kept"
	StateBroken  = "broken"
)

// Checklist shows the orders as they stand.
func (m *Mission) Checklist() Checklist {
	state, c := m.state(), Checklist{Steps: []Entry{}, Rules: []Entry{}}
	for i, o := range m.steps {
		c.Steps = append(c.Steps, m.entry(i, o))
	}
	c.Endless = len(m.list) > 0 && len(m.steps) == 0 || state.Step == len(m.steps)-1 && m.steps[state.Step].endless()
	c.Settled = c.Endless && state.Step > 0
	if m.repeat != nil {
		c.Round, c.Rounds = state.Round+1, m.repeat.Count
	}
	alarm := m.alarm()
	for _, o := range m.list.filter(Order.IsRule) {
		e := Entry{Text: o.String(), State: StateKept}
		if why := m.broken[e.Text]; why != "" {
			e.State, e.Why = StateBroken, why
		} else if o.When != nil && o.When == alarm.When {
			e.State = StateDoing
		}
		c.Rules = append(c.Rules, e)
	}
	return c
}

func (m *Mission) entry(i int, o Order) Entry {
	state, e := m.state(), Entry{Text: o.String(), State: StateToDo}
	if TakesCount(FormOf(o.Verb)) && !skill.Of(o.Verb).Has(skill.Once) {
		e.Of = o.Count
	}
	switch {
	case i < state.Step:
		e.State, e.Done = StateDone, e.Of
	case i > state.Step:
	case state.Status == memory.MissionImpossible:
		e.State, e.Done, e.Why = StateFailed, min(state.Done, e.Of), strings.TrimPrefix(state.Why, e.Text+": ")
	case state.Why != "":
		e.State, e.Done, e.Why = StateWaiting, min(state.Done, e.Of), strings.TrimPrefix(state.Why, e.Text+": ")
	default:
		e.State, e.Done = StateDoing, min(state.Done, e.Of)
	}
	return e
}
