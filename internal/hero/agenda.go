package hero

import (
	"cmp"
	"errors"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// somethingBetter is the usual reason for dropping a goal that is going well.
const somethingBetter = "something better turned up"

// choice is an option that somebody has chosen as a goal.
type choice struct {
	world.Option
	by string
	// decision is the id of the decision whose outcome this goal is, or zero.
	decision int64
	// say is spoken when the hero talks, so that the one spoken to hears it.
	say string
	// regret is how far the rules scored it below the best that it was chosen over.
	regret float64
}

// deliberate is false of what the rules choose merely to fill a gap or a need.
func (c choice) deliberate() bool { return c.by != brain.Policy }

// ordered is true of what the owner's orders call for.
func (c choice) ordered() bool { return c.Facts.Mission }

// serves reports whether it is after the same thing as an option.
func (c choice) serves(o world.Option) bool {
	return c.Target == o.Target && (c.Target != "" || c.Verb == o.Verb)
}

// activeGoal is a choice under way.
type activeGoal struct {
	choice
	runner *skill.Runner
	row    int64 // in the action memory
	// began is a tick. Reviewed is the last at which the rules looked at it again, and weighed the last at which they did so against all the options.
	began, reviewed, weighed int
}

// agenda is what the hero is doing and will do next. It starts and ends goals, and chooses none.
type agenda struct {
	mem     *memory.Memory
	goals   *skill.Goals
	cycles  *policy.Cycles
	journal *journal
	mission *mission

	// goal is what was chosen, and interrupt what could not wait for it. Either may be nil.
	goal, interrupt *activeGoal
	queue           []choice
	// site is where the last deliberate goal led, if it was a go. A building that follows it goes there.
	site *world.Place
}

// active is the goal that has the hero's hands, or nil.
func (a *agenda) active() *activeGoal { return cmp.Or(a.interrupt, a.goal) }

// modelGoal is the goal, unless there is none or it is the rules' own, or is ordered.
func (a *agenda) modelGoal() *activeGoal {
	if a.goal == nil || a.goal.by == brain.Policy || a.goal.ordered() {
		return nil
	}
	return a.goal
}

// escorting reports whether the hero's steps are set by somebody else's.
func (a *agenda) escorting() bool {
	g := a.active()
	return g != nil && g.runner.Escorting()
}

// setGoal starts a choice. Night work stands in for a shelter, and so is an interrupt whoever has chosen it.
func (a *agenda) setGoal(c choice) {
	if c.Facts.Urgent == policy.NightWork {
		a.setInterrupt(c)
		return
	}
	a.goal = a.start(c)
}

func (a *agenda) setInterrupt(c choice) {
	a.end(a.interrupt, memory.Replaced, somethingBetter)
	a.interrupt = a.start(c)
}

func (a *agenda) start(c choice) *activeGoal {
	g := &activeGoal{choice: c, runner: a.goals.Start(c.Goal), row: a.mem.BeginGoal(c.Goal, c.by), began: a.mem.Now, reviewed: a.mem.Now, weighed: a.mem.Now}
	if c.deliberate() {
		g.runner.Insist()
	}
	if a.site != nil && c.deliberate() {
		g.runner.BuildAt(*a.site)
	}
	return g
}

// work returns the active goal's next act. It is false if that goal has ended instead.
func (a *agenda) work() (world.Act, bool) {
	g := a.active()
	act, err := g.runner.Next()
	switch {
	case err == nil:
		return act, true
	case errors.Is(err, skill.ErrDone):
		a.mission.progress.Ended(g.runner, nil)
		a.end(g, memory.Done, "")
	default:
		a.fail(g, err)
	}
	return wait, false
}

// fail ends a goal, which may be nil, and tells the orders why.
func (a *agenda) fail(g *activeGoal, why error) {
	if g != nil {
		a.mission.progress.Ended(g.runner, why)
		a.end(g, memory.Failed, why.Error())
		a.mem.AwaitFinding(g.ID(), g.runner.Sought())
	}
}

// end files how a goal went. It may be nil.
func (a *agenda) end(g *activeGoal, outcome, why string) {
	if g == nil {
		return
	}
	a.mission.progress.Dropped(g.runner)
	a.mem.EndGoal(g.row, outcome, why)
	if outcome != memory.Replaced && outcome != memory.Stopped && !g.ordered() {
		a.cycles.Ended(g.Option, outcome == memory.Failed)
	}
	if g.deliberate() {
		a.site = nil
		if g.Verb == world.Go && outcome == memory.Done {
			a.site = new(a.mem.You.Place())
		}
	}
	a.journal.conclude(g.decision, outcome, why)
	if g == a.interrupt {
		a.interrupt = nil
		a.replan()
	} else {
		a.goal = nil
	}
	a.mission.report()
}

// replan makes the goals plan afresh, because the hero has been elsewhere.
func (a *agenda) replan() { a.each((*skill.Runner).Replan) }

// rethink is for work that has come to nothing after the goals had counted on it.
func (a *agenda) rethink() { a.each((*skill.Runner).Rethink) }

// unsend takes back an act that was never carried out.
func (a *agenda) unsend(act world.Act) { a.each(func(r *skill.Runner) { r.Unsend(act) }) }

func (a *agenda) each(do func(*skill.Runner)) {
	for _, g := range [...]*activeGoal{a.goal, a.interrupt} {
		if g != nil {
			do(g.runner)
		}
	}
}

// abandon drops the goal and all that was to follow, for something else.
func (a *agenda) abandon(why string) { a.drop(memory.Replaced, why) }

func (a *agenda) drop(outcome, why string) {
	a.end(a.interrupt, outcome, why)
	a.end(a.goal, outcome, why)
	a.dropQueue(outcome, why)
}

func (a *agenda) dropQueue(outcome, why string) {
	for _, dropped := range a.queue {
		a.journal.conclude(dropped.decision, outcome, why)
	}
	a.queue = nil
}

// died drops everything. The goal counts as failed, but not where a touch kills: there it was a step that did it.
func (a *agenda) died() {
	if !a.mem.Book.Traits.Deadly {
		a.fail(a.active(), orders.ErrDied)
	}
	a.abandon(orders.ErrDied.Error())
}

// looped tells the active goal that it has led the hero in circles.
func (a *agenda) looped() {
	if g := a.active(); g != nil && g.runner.Looped() {
		a.fail(g, errors.New("it went round in circles"))
	}
}

// advance makes the first queued choice that still holds the goal, and reports whether there was one.
func (a *agenda) advance() bool {
	for len(a.queue) > 0 {
		next := a.queue[0]
		a.queue = a.queue[1:]
		if a.adopt(next) {
			return true
		}
	}
	return false
}

// adopt checks a choice against the world as it is now, and makes it the goal if it holds.
func (a *agenda) adopt(c choice) bool {
	now, err := a.goals.Admit(c.Goal)
	if _, reached := a.mem.Reached[c.Facts.Milestone]; reached && c.Count <= 1 {
		err = errors.New("it is already done")
	}
	if err != nil {
		a.mem.SkipGoal(c.Goal, c.by, err.Error())
		a.journal.conclude(c.decision, memory.Skipped, err.Error())
		return false
	}
	now.Facts.Milestone, now.Facts.Urgent = c.Facts.Milestone, c.Facts.Urgent
	now.Score = c.Score
	c.Option = now
	a.end(a.goal, memory.Replaced, "chosen over by "+c.by)
	if c.decision != 0 {
		a.journal.conclude(c.decision, "", "") // It is no longer queued.
	} else {
		// A goal from an answer's "then" has a row of its own, and is no further decision.
		d := a.journal.draft(memory.SlotPlanner, []world.Option{now})
		d.By, d.Choice = c.by, c.ID()
		a.journal.file(d)
		c.decision = d.ID
	}
	a.setGoal(c)
	return true
}
