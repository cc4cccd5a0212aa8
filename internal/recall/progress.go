package recall

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// recentTicks is how long a death or a failed goal still explains a stop.
const recentTicks = 300

func progress(q *query) string {
	step, working := q.step()
	if working && q.held() == "" && q.now.Interrupts == "" && (q.now.Goal == "" || strings.HasPrefix(step.Text, q.now.Goal)) {
		return q.standing()
	}
	return join(q.standing(), q.activity())
}

func finished(q *query) string {
	switch _, working := q.step(); {
	case q.Mission.Status == memory.MissionDone:
		return join("Yes.", q.standing())
	case q.Mission.Status == memory.MissionImpossible:
		return join("No.", q.standing())
	case working || q.Mission.Status == memory.MissionWorking && q.Mission.Orders == "":
		return join("Not yet.", q.standing())
	}
	return progress(q)
}

func ordersInForce(q *query) string {
	switch m := q.Mission; {
	case m.Text == "" && m.Orders == "":
		return "I have no orders."
	case m.Status == memory.MissionWorking:
		return sentence("My orders are: %s", q.ordered())
	}
	return q.standing()
}

func rules(q *query) string {
	if len(q.now.Checklist.Rules) == 0 {
		return "I have no standing rules."
	}
	return sentence("My standing rules are %s", list(texts(q.now.Checklist.Rules), mostListed))
}

func next(q *query) string {
	left := filter(q.now.Checklist.Steps, func(e orders.Entry) bool { return e.State != orders.StateDone })
	if len(left) > 0 && q.Mission.Status == memory.MissionWorking {
		return sentence("Still to do: %s", list(texts(left), mostListed))
	}
	return progress(q)
}

// whyStopped gives the likeliest reason first: the owner's own hand, a need, the orders, and then recent mishaps.
func whyStopped(q *query) string {
	step, working := q.step()
	switch m := q.Mission; {
	case q.held() != "":
		return q.held()
	case q.now.Interrupts != "":
		return q.activity()
	case q.Stuck != "" && m.Status != memory.MissionImpossible:
		return sentence("I am stuck: %s", q.Stuck)
	case m.Status == memory.MissionImpossible, m.Question != "", working && step.Why != "":
		return q.standing()
	case m.Status == memory.MissionWorking && m.Why != "":
		return sentence("I am waiting: %s", m.Why)
	case m.Status == memory.MissionDone:
		return progress(q)
	}
	if mishap := q.mishap(); mishap != "" {
		return join(mishap, q.activity())
	}
	return join("Nothing has gone wrong.", progress(q))
}

// mishap is a recent death, the orders' last failure or a recent goal's, or empty.
func (q *query) mishap() string {
	if e, ok := q.lastDeath(); ok && q.Now-e.Last <= recentTicks {
		return sentence("I died %s", q.ago(e.Last))
	}
	if q.Mission.Failure != "" {
		return sentence("My last failure was %s", q.Mission.Failure)
	}
	for _, g := range slices.Backward(q.Goals) {
		if g.Outcome == memory.Failed && q.Now-g.Last <= recentTicks {
			return sentence("I gave up %s %s: %s", g.What, q.ago(g.Last), cmp.Or(g.Why, "it failed"))
		}
	}
	return ""
}

// standing says how the orders stand.
func (q *query) standing() string {
	step, working := q.step()
	switch m := q.Mission; {
	case m.Text == "" && m.Orders == "":
		return "I have no orders."
	case m.Status == memory.MissionImpossible:
		return sentence("I cannot carry out my orders: %s", cmp.Or(m.Why, m.Failure, q.ordered()))
	case m.Status == memory.MissionDone:
		return sentence("I have finished my orders: %s", q.ordered())
	case m.Question != "":
		return sentence("I am waiting for your answer: %s", m.Question)
	case working && step.Why != "":
		return sentence("%s is held up: %s", step.Text, step.Why)
	case working:
		return sentence("I am on %s%s", step.Text, q.howFar(step))
	case len(q.now.Checklist.Rules) > 0:
		return sentence("I have no steps left, and keep to %s", list(texts(q.now.Checklist.Rules), mostListed))
	}
	return sentence("My orders are: %s", q.ordered())
}

// howFar gives " (3 of 10 done, step 1 of 2, round 4)", with only the parts that apply.
func (q *query) howFar(step orders.Entry) string {
	var parts []string
	c := q.now.Checklist
	if step.Of > 1 {
		parts = append(parts, fmt.Sprintf("%d of %d done", step.Done, step.Of))
	}
	if len(c.Steps) > 1 {
		parts = append(parts, fmt.Sprintf("step %d of %d", slices.Index(c.Steps, step)+1, len(c.Steps)))
	}
	if c.Rounds > 0 {
		parts = append(parts, fmt.Sprintf("round %d of %d", c.Round, c.Rounds))
	} else if c.Round > 0 {
		parts = append(parts, fmt.Sprintf("round %d", c.Round))
	}
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

// activity says what the hero is doing on this tick.
func (q *query) activity() string {
	switch {
	case q.held() != "":
		return q.held()
	case q.now.Goal == string(world.Shelter) && (q.Sky.Night() || q.Sky.Dusk()):
		return "I am taking shelter until morning."
	case q.now.Interrupts != "":
		return sentence("I have put off %s, because %s cannot wait", q.now.Interrupts, q.now.Goal)
	case q.now.Goal != "":
		return sentence("Right now my goal is %s", q.now.Goal)
	}
	return "I am choosing what to do next."
}

// held says how the owner is keeping the hero from its work, or is empty.
func (q *query) held() string {
	switch q.now.Mode {
	case "paused":
		return "I am paused."
	case "manual":
		return "I have been taken over, and wait to be handed back."
	}
	return ""
}

// step returns the first step that is not done, if the orders are still being worked on.
func (q *query) step() (orders.Entry, bool) {
	i := slices.IndexFunc(q.now.Checklist.Steps, func(e orders.Entry) bool { return e.State != orders.StateDone })
	if i < 0 || q.Mission.Status != memory.MissionWorking {
		return orders.Entry{}, false
	}
	return q.now.Checklist.Steps[i], true
}

func (q *query) ordered() string {
	return cmp.Or(q.Mission.Orders, world.Clip(q.Mission.Text, world.MaxSay*3/4))
}

func texts(entries []orders.Entry) (all []string) {
	for _, e := range entries {
		all = append(all, e.Text)
	}
	return all
}
