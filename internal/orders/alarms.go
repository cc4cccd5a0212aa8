package orders

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// quietTicks is the least time from the end of a "when" to its next start, so that somebody at the edge of sight is not greeted on every step.
	quietTicks = 30
	// One whose step could not be done is tried again after giveUpTicks, if its condition has held all that time.
	giveUpTicks = 600
	// healTicks is the longest that a hero which has gone somewhere for its wounds stays there for them to heal.
	healTicks = 300
)

// alarms is the "when" rules. One fires when its condition holds, and not again until that has passed,
// unless its step is what makes it pass. One about hit points comes before any other, and one that ends before one that does not.
type alarms struct {
	mem  *memory.Memory
	list List
	// quiet is the tick before which each may not fire, and retry the one at which one that was given up may again.
	quiet, retry []int
}

func (a *alarms) load(list List) {
	a.list = list.filter(func(o Order) bool { return o.When != nil })
	a.quiet, a.retry = make([]int, len(a.list)), make([]int, len(a.list))
}

func urgency(o Order) int {
	switch {
	case o.When.Subject == world.HP && o.When.Is == Below:
		return 2
	case !o.endless():
		return 1
	}
	return 0
}

// raise starts the most urgent whose condition holds, and reports whether there was one.
func (a *alarms) raise() (raised bool) {
	state := &a.mem.Mission
	for i, o := range a.list {
		holds, bit := o.When.holds(a.mem), uint32(1)<<i
		if !holds || a.retry[i] > 0 && a.mem.Now >= a.retry[i] {
			state.Spent, a.retry[i] = state.Spent&^bit, 0
		}
		free := state.Alarm == 0 || state.Alarm > len(a.list) || urgency(o) > urgency(a.list[state.Alarm-1])
		if holds && free && state.Spent&bit == 0 && a.mem.Now >= a.quiet[i] {
			state.Alarm, state.AlarmProgress, raised = i+1, memory.Progress{}, true
		}
	}
	return raised
}

// over reports whether the one under way has ended, given whether its step is done.
func (a *alarms) over(d duty, done bool) bool {
	switch holds := d.When.holds(a.mem); {
	case d.endless():
		return !holds
	case done && holds && d.Verb == world.Go && urgency(d.Order) > 1:
		if d.progress.Until == 0 {
			d.progress.Until = a.mem.Now + healTicks
		}
		return a.mem.Now >= d.progress.Until
	}
	return done
}

// lingering is the duty itself, or that of waiting if it has taken the hero where it is to heal.
func (a *alarms) lingering(d duty) duty {
	if d.Verb == world.Go && d.progress.Until > 0 {
		d.Goal, d.progress.From = world.Goal{Verb: world.Wait}, new(a.mem.You.Place())
	}
	return d
}

func (a *alarms) finish(d duty) {
	state := &a.mem.Mission
	if !d.endless() && (!mends(a.mem, d.Order) || d.progress.Done == 0 || !skill.Counted(d.Goal)) {
		state.Spent |= 1 << (state.Alarm - 1)
		if urgency(d.Order) < 2 && !d.When.ofLevel() {
			a.quiet[state.Alarm-1] = a.mem.Now + quietTicks
		}
	}
	state.Alarm, state.AlarmProgress = 0, memory.Progress{}
}

// mends reports whether doing the step of a "when" once more would work against its condition.
func mends(m *memory.Memory, o Order) bool {
	subject, spends := o.When.Subject, skill.Of(o.Verb).Has(skill.Spends)
	switch o.When.Is {
	case Below:
		return o.Verb == world.Eat && m.Book.Items[o.Target].Restores[subject] > 0 || o.Verb == world.Take && o.Target == subject
	case Above:
		return spends && (o.Target == subject || subject == theBag)
	case InSight:
		return o.Verb == world.Hunt && o.Target == subject
	}
	return false
}

func (a *alarms) giveUp(why string) {
	state := &a.mem.Mission
	i := state.Alarm - 1
	state.Spent, a.retry[i] = state.Spent|1<<i, a.mem.Now+giveUpTicks
	state.Alarm, state.AlarmProgress, a.quiet[i] = 0, memory.Progress{}, a.mem.Now+quietTicks
	tell(a.mem, "I could not keep to a rule: "+why+".")
}

// tell reports some trouble to the owner, unless it is what the hero has said last.
func tell(m *memory.Memory, text string) {
	if n := len(m.Conversation); n == 0 || m.Conversation[n-1].Text != world.Line(text, memory.MaxMessage) {
		m.Report(memory.MessageTrouble, text)
	}
}
