package hero

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/world"
)

const (
	// goalsPerTick bounds how many goals may end in one tick before the hero waits.
	goalsPerTick = 5
	// The rules look again at their goal every reviewTicks, and change it for one that scores reviewMargin more.
	reviewTicks  = 25
	reviewMargin = 12
	rethinkTicks = 150
)

// intent is a goal that has been chosen.
type intent struct {
	world.Option
	by string
	// decision is the id of the decision whose outcome this goal is, or zero.
	decision int64
	// say is spoken when the hero talks, so that the one spoken to hears it.
	say string
}

// pursuit is an intent under way.
type pursuit struct {
	intent
	job *planner.Job
	row int64
	// The ticks of its last review, and of the last against all the options.
	reviewed, weighed int
}

// active is the pursuit that has the hero's hands, or nil.
func (h *Hero) active() *pursuit {
	if h.errand != nil {
		return h.errand
	}
	return h.goal
}

// chooser is who chose what the hero is doing.
func (h *Hero) chooser() string {
	switch p := h.active(); {
	case h.mode != ModePlaying:
		return byUser
	case p != nil:
		return p.by
	}
	return brain.Policy
}

// pursue returns the next act of the goal, choosing a new one when it ends.
func (h *Hero) pursue() (act world.Act, ready bool) {
	h.checkNeeds()
	h.review()
	for range goalsPerTick {
		if h.active() == nil && h.plan.Winded() {
			break
		}
		if h.active() == nil && !h.choose() {
			return wait, false
		}
		p := h.active()
		act, err := p.job.Next()
		switch {
		case err == nil:
			return act, true
		case errors.Is(err, planner.ErrDone):
			h.end(p, memory.Done, "")
		default:
			h.end(p, memory.Failed, err.Error())
		}
	}
	return wait, true
}

func (h *Hero) begin(in intent) *pursuit {
	p := &pursuit{intent: in, job: h.plan.Begin(in.Option), row: h.mem.BeginGoal(in.Goal, in.by), reviewed: h.mem.Now, weighed: h.mem.Now}
	if h.sentTo != nil && p.deliberate() {
		p.job.BuildAt(*h.sentTo)
	}
	return p
}

// deliberate is false of what the rules choose merely to fill a gap or a need.
func (in intent) deliberate() bool { return in.by != brain.Policy || in.Facts.Mission }

func (h *Hero) end(p *pursuit, outcome, why string) {
	if p == nil {
		return
	}
	h.mem.EndGoal(p.row, outcome, why)
	if outcome != memory.Replaced {
		h.plan.Ended(p.Option, outcome == memory.Failed)
	}
	if p.deliberate() {
		h.sentTo = nil
		if p.Verb == world.Go && outcome == memory.Done {
			h.sentTo = new(h.mem.You.Place())
		}
	}
	h.conclude(p.decision, outcome, why)
	if p == h.errand {
		h.errand = nil
		h.interrupt()
	} else {
		h.goal = nil
	}
	h.reportMission()
}

// interrupt makes the goals plan afresh, because the hero has been elsewhere.
func (h *Hero) interrupt() {
	for _, p := range [...]*pursuit{h.goal, h.errand} {
		if p != nil {
			p.job.Interrupt()
		}
	}
}

// abandon drops the goal and all that was to follow.
func (h *Hero) abandon(why string) {
	h.end(h.errand, memory.Replaced, why)
	h.end(h.goal, memory.Replaced, why)
	h.setAgenda(nil, why)
}

func (h *Hero) setAgenda(agenda []intent, why string) {
	for _, dropped := range h.agenda {
		h.conclude(dropped.decision, memory.Replaced, why)
	}
	h.agenda = agenda
}

func (h *Hero) breakLoop(act world.Act) world.Act {
	if p := h.active(); p != nil && p.job.Looped() {
		h.end(p, memory.Failed, "it went round in circles")
	}
	if step, ok := h.plan.Escape(); ok && !h.plan.Dodges() {
		return step
	}
	return act
}

// checkNeeds puts an errand in the way of the goal when a need cannot wait.
func (h *Hero) checkNeeds() {
	running, need := (*planner.Job)(nil), ""
	if h.errand != nil {
		running, need = h.errand.job, h.errand.Facts.Urgent
	}
	o, urgent := h.plan.Emergency()
	if !urgent && h.mem.Now >= h.needsDue {
		h.needsDue = h.mem.Now + 8
		o, urgent = h.plan.Errand(running, need)
	}
	switch slot := h.cfg.Planner; {
	case !urgent || h.active() != nil && h.active().Target == o.Target:
	case slot.Waits && !slot.Reads && h.turn.Planner.Goal && running == nil && !h.plan.Starving() && (h.goal == nil || h.goal.by == slot.Kind):
		// A brain that is quick enough is asked, while there is still time for it to be wrong.
		h.end(h.goal, memory.Replaced, o.Facts.Urgent+" is running out")
		h.turn.errand = &o
	default:
		h.end(h.errand, memory.Replaced, "something better turned up")
		h.errand = h.begin(intent{Option: o, by: brain.Policy, decision: h.decided(memory.SlotPlanner, brain.Policy, []world.Option{o}, o)})
	}
}

// review lets the rules change their mind about a goal of their own.
func (h *Hero) review() {
	p := h.goal
	if p == nil || p.by != brain.Policy || h.errand != nil || !h.turn.stirred && h.mem.Now-p.reviewed < reviewTicks {
		return
	}
	h.turn.stirred, p.reviewed = false, h.mem.Now
	if !p.job.Searching() && p.job.Left() < 10 {
		return
	}
	// A long search may have shown that something else is now quicker.
	weigh, score := h.plan.Temptations, p.Score
	if p.job.Searching() && h.mem.Now-p.weighed >= rethinkTicks {
		weigh, p.weighed = func() []world.Option { return h.stock(h.plan.Contenders()) }, h.mem.Now
	}
	options := weigh()
	if i := slices.IndexFunc(options, func(o world.Option) bool { return o.ID() == p.ID() }); i >= 0 {
		score = options[i].Score
	} else if p.Facts.Milestone == "" && !p.Facts.Mission && p.job.Left() > 2*p.Facts.Ticks+reviewTicks {
		h.end(p, memory.Replaced, "it is no longer close at hand")
		return
	}
	if slices.ContainsFunc(options, func(o world.Option) bool { return o.Score > score+reviewMargin }) {
		h.end(p, memory.Replaced, "something better turned up")
		h.ruleOn(options)
	}
}

// choose finds the next goal: from the agenda, from a brain quick enough to
// wait for, or from the rules. It is false while it waits.
func (h *Hero) choose() bool {
	for len(h.agenda) > 0 {
		next := h.agenda[0]
		h.agenda = h.agenda[1:]
		if h.adopt(next) {
			return true
		}
	}
	slot := h.cfg.Planner
	if slot.Waits && h.guide.asking[memory.SlotPlanner] != nil && !h.turn.late {
		return false
	}
	if !slot.Waits || h.turn.late || !h.turn.Planner.Goal || h.turn.asked >= goalsPerTick {
		h.ruleOn(h.stock(h.plan.Contenders()))
		return true
	}
	options := h.stock(h.plan.Options())
	if !slot.Reads {
		options = h.shortlist(options)
	}
	if len(options) > 1 {
		h.turn.asked++
		h.askPlanner(brain.ForGoal, options)
		return false
	}
	h.goal = h.begin(intent{Option: options[0], by: slot.Kind, decision: h.decided(memory.SlotPlanner, slot.Kind, options, options[0])})
	return true
}

// shortlist is what a brain that cannot read chooses from. It is held to the mission, which it cannot read.
func (h *Hero) shortlist(options []world.Option) []world.Option {
	if i := slices.IndexFunc(options, func(o world.Option) bool { return o.Facts.Mission }); i >= 0 {
		options = options[i : i+1]
	}
	if errand := h.turn.errand; errand != nil {
		options = append(slices.DeleteFunc(options, func(o world.Option) bool { return o.ID() == errand.ID() }), *errand)
	}
	return planner.Shortlist(options, h.cfg.Shortlist)
}

// stock lets the planner learn from the options that a decision is about to be made from.
func (h *Hero) stock(options []world.Option) []world.Option {
	h.plan.TakeStock(options)
	return options
}

func (h *Hero) ruleOn(options []world.Option) {
	best := planner.Best(options)
	h.goal = h.begin(intent{Option: best, by: brain.Policy, decision: h.decided(memory.SlotPlanner, brain.Policy, options, best)})
}

// adopt checks an intent against the world as it is now, and makes it the goal if it holds.
func (h *Hero) adopt(in intent) bool {
	now, err := h.plan.Check(in.Goal)
	if _, reached := h.mem.Reached[in.Facts.Milestone]; reached && in.Count <= 1 {
		err = errors.New("it is already done")
	}
	if err != nil {
		h.mem.SkipGoal(in.Goal, in.by, err.Error())
		h.conclude(in.decision, memory.Skipped, err.Error())
		return false
	}
	now.Facts.Milestone, now.Facts.Mission, now.Facts.Urgent = in.Facts.Milestone, in.Facts.Mission, in.Facts.Urgent
	in.Option = now
	h.end(h.goal, memory.Replaced, "chosen over by "+in.by)
	h.conclude(in.decision, "", "")
	if in.decision == 0 {
		// A goal from an answer's "then" has a row of its own, and is no further decision.
		d := h.newDecision(memory.SlotPlanner, []world.Option{now})
		d.By, d.Choice, in.decision = in.by, in.ID(), d.ID
		h.file(d)
	}
	h.goal = h.begin(in)
	return true
}
