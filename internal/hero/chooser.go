package hero

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// goalsPerTick bounds how many goals may end, or be asked for, in one tick.
	goalsPerTick = 5
	// needsTicks is how often the needs are checked, since that takes a plan for each.
	needsTicks = 8
	// briefWait is the most ticks of an ordered wait that the hero sees out before it fetches for a need.
	briefWait = 30
	// The rules look again at their goal every reviewTicks, and change it for one that scores reviewMargin more.
	// They leave alone one with less than nearlyDone to go, and weigh a search against all the options every rethinkTicks.
	reviewTicks, reviewMargin, nearlyDone, rethinkTicks = 25, 12, 10, 150
)

// chooser sees to it that the hero has a goal on every tick, and the right one: from the owner's orders, from the queue,
// from a brain that is quick enough to wait for, or else from the rules.
type chooser struct {
	mem       *memory.Memory
	policies  *policy.Set
	grid      planner.Map
	orders    *orders.Mission
	agenda    *agenda
	advisor   *advisor
	journal   *journal
	slot      *Slot
	turn      *turn
	shortlist int

	needsChecked cooldown.Timer
	jobsTried    cooldown.Table[string]
	// stirred means that something has turned up, and the rules should look again at their goal.
	// It lasts until a tick on which they have had the chance, which sets reviewed.
	stirred, reviewed bool
	// doubtful means that they should weigh it against all the options, since what it was chosen on has lapsed.
	doubtful bool
	// These are of this tick: the questions asked, a need that the next goal should be chosen beside, and the jobs that it must be one of.
	asked     int
	shortfall *world.Option
	nightJobs []world.Option
}

func (c *chooser) beginTick(news memory.News) {
	c.stirred = c.stirred && !c.reviewed || news.Stirring()
	c.asked, c.shortfall, c.nightJobs, c.reviewed = 0, nil, nil, false
	if c.mem.Careful() && slices.ContainsFunc(c.mem.Frame.Events, func(e world.Event) bool { return e.Kind == world.EventHurt }) {
		c.needsChecked = cooldown.Timer{} // It may be time to hide.
	}
}

// reconsider has the goals planned again, and the rules' own chosen again.
func (c *chooser) reconsider() {
	c.doubtful = true
	c.agenda.replan()
}

// next returns the next act of the goal, and chooses a new one when that ends. It is not ready while it waits for a brain.
func (c *chooser) next() (act world.Act, ready bool) {
	c.checkInterrupts()
	if !c.mem.Ahead.Working {
		c.review()
		c.reviewed = true
	}
	for range goalsPerTick {
		if c.agenda.active() == nil && c.grid.OverBudget() {
			break
		}
		c.obey()
		if c.agenda.active() == nil && !c.choose() {
			return wait, false
		}
		interrupted := c.agenda.interrupt != nil
		if act, ok := c.agenda.work(); ok && c.keepsCover(act) {
			return act, true
		}
		if interrupted && c.orders.HasSteps() || c.mem.Careful() && c.mem.Sky.Night() {
			// It may have been only the way to a remedy, which the step would lead away from. At night, any other goal may lead outside.
			c.needsChecked = cooldown.Timer{}
			c.checkInterrupts()
		}
	}
	return wait, true
}

// obey makes the goal the one that the orders call for, if they call for any. Only the user's own hand comes before them.
func (c *chooser) obey() {
	a := c.agenda
	if g := a.goal; g != nil && g.ordered() {
		switch wanted, fulfilled := c.orders.Wants(g.runner); {
		case wanted:
			return
		case fulfilled:
			a.end(g, memory.Done, "")
		default:
			a.end(g, memory.Replaced, "the orders call for something else")
		}
	}
	if a.goal != nil && a.goal.by == byUser {
		return
	}
	if o, due := c.orders.Due(a.goal == nil); due {
		a.end(a.goal, memory.Replaced, "the orders come first")
		a.setGoal(c.journal.decideGoal(cmp.Or(c.mem.Mission.By, byUser), o, o))
		c.orders.Serve(a.goal.runner)
	}
	a.mission.report()
}

// quick reports whether a System-1 brain can be asked for a goal on this tick.
func (c *chooser) quick() bool { return c.slot.Waits && !c.slot.Reads && c.turn.Planner.Goal }

// open reports whether a goal may be dropped and another chosen at no cost: it is the rules' own, or a quick brain's.
func (c *chooser) open(g *activeGoal) bool {
	return !g.deliberate() || c.quick() && g.by == c.slot.Kind && !g.ordered()
}

func (c *chooser) checkNeeds() (world.Option, bool) {
	c.needsChecked.Start(c.mem.Now, needsTicks)
	if g := c.agenda.interrupt; g != nil {
		return c.policies.Shortfall(&policy.Running{Need: g.Facts.Urgent, Searching: g.runner.Searching(), Left: g.runner.Left(), Sheltering: g.Verb == world.Shelter})
	}
	if g := c.agenda.goal; g != nil && g.Verb == world.Shelter {
		return c.policies.Shortfall(&policy.Running{Sheltering: true})
	}
	return c.policies.Shortfall(nil)
}

// provide is next for a paused hero. It starts only an interrupt for a need, and reports whether one is under way.
func (c *chooser) provide() bool {
	if a := c.agenda; !c.providing() {
		a.end(a.interrupt, memory.Replaced, "the user paused the hero")
	}
	if !c.needsChecked.Active(c.mem.Now) {
		if o, urgent := c.checkNeeds(); urgent && (!c.providing() || !c.agenda.interrupt.serves(o)) {
			c.agenda.setInterrupt(c.journal.decideGoal(brain.Policy, o, o))
		}
	}
	return c.providing()
}

// providing reports whether the hero has broken off to fetch for a need, or to take shelter.
func (c *chooser) providing() bool {
	g := c.agenda.interrupt
	return g != nil && (g.Verb == world.Shelter || g.Facts.Urgent != world.HP && c.mem.You.Stats[g.Facts.Urgent].Most > 0)
}

// seeingOutWait reports whether an ordered wait is so nearly over that a need can be left until it is.
func (c *chooser) seeingOutWait() bool {
	g := c.agenda.goal
	if g == nil || c.agenda.interrupt != nil || !g.ordered() || g.Verb != world.Wait || g.Count == 0 {
		return false
	}
	left := g.runner.Left()
	return left > 0 && left <= briefWait && !c.policies.Desperate()
}

func (c *chooser) checkInterrupts() {
	a := c.agenda
	if c.onNightShift() && !c.mem.Sky.Night() {
		a.end(a.interrupt, memory.Replaced, "the night is over")
	}
	o, urgent := c.policies.Emergency()
	if !urgent && !c.needsChecked.Active(c.mem.Now) && !c.seeingOutWait() {
		o, urgent = c.checkNeeds()
		if !urgent {
			c.takeUpNightJob()
		}
	}
	if urgent && (a.active() == nil || !a.active().serves(o)) {
		c.breakOff(o)
	}
}

// breakOff turns to a goal that cannot wait.
func (c *chooser) breakOff(o world.Option) {
	a := c.agenda
	// A System-1 brain is asked, while there is still time for it to be wrong.
	if c.quick() && a.interrupt == nil && !c.orders.HasSteps() && c.mem.Mission.Alarm == 0 && !c.policies.Desperate() && (a.goal == nil || a.goal.by == c.slot.Kind) {
		a.end(a.goal, memory.Replaced, o.Facts.Urgent+" is running out")
		c.shortfall = &o
		return
	}
	a.end(a.interrupt, memory.Replaced, somethingBetter)
	if g := a.goal; g != nil && g.Verb == world.Shelter && !g.ordered() {
		a.end(g, memory.Replaced, somethingBetter) // By the time that it could go on, the night may be over.
	}
	if o.Verb == world.Equip {
		a.setInterrupt(choice{Option: o, by: brain.Policy}) // Putting on better gear is no brain's decision.
		return
	}
	a.setInterrupt(c.journal.decideGoal(brain.Policy, o, o))
}

// review lets the rules change their mind about a goal of their own. A quick brain is asked again whenever they would.
func (c *chooser) review() {
	g, now, doubtful := c.agenda.goal, c.mem.Now, c.doubtful
	c.doubtful = false
	if g == nil || !c.open(g) || g.Verb == world.Shelter || c.agenda.interrupt != nil || !c.stirred && !doubtful && now-g.reviewed < reviewTicks {
		return
	}
	c.stirred, g.reviewed = false, now
	var options []world.Option
	switch searching := g.runner.Searching(); {
	case doubtful, searching && now-g.weighed >= rethinkTicks:
		// A long search may have shown that something else is now quicker.
		g.weighed = now
		options = c.contenders()
	case !searching && g.runner.Left() < nearlyDone:
		return
	default:
		options = c.policies.NearbyOptions()
	}
	score := g.Score
	if i := slices.IndexFunc(options, func(o world.Option) bool { return o.ID() == g.ID() }); i >= 0 {
		score = options[i].Score
	} else if g.Facts.Milestone == "" && outgrown(g) {
		c.agenda.end(g, memory.Replaced, "it is no longer close at hand")
		return
	}
	if slices.ContainsFunc(options, func(o world.Option) bool { return o.Score > score+g.regret+reviewMargin }) {
		c.agenda.end(g, memory.Replaced, somethingBetter)
		if !g.deliberate() && !c.quick() {
			c.takeBest(options)
		}
	}
}

// outgrown reports whether a goal has become far more work than it was chosen for, as when a source has run dry and another must be found.
func outgrown(g *activeGoal) bool {
	return g.runner.Left() > 2*g.Facts.Ticks+reviewTicks || g.runner.Searching() && skill.Of(g.Verb).Has(skill.AtHand)
}

// choose finds the next goal. It is false while it waits for a brain.
func (c *chooser) choose() bool {
	switch {
	case c.agenda.advance():
		return true
	case c.slot.Waits && c.advisor.thinking() && !c.turn.late:
		return false
	case c.slot.Waits && !c.turn.late && c.asked < goalsPerTick && c.advisor.mayAskForOwner():
		c.asked++
		c.advisor.askForOwner()
		return false
	case !c.slot.Waits || c.turn.late || !c.turn.Planner.Goal || c.asked >= goalsPerTick || c.orders.HasSteps():
		c.takeBest(c.contenders())
		return true
	}
	options := c.nightJobs
	c.nightJobs = nil
	if options == nil {
		options = c.advisor.options()
	}
	if !c.slot.Reads {
		options = c.narrow(options)
	}
	if len(options) == 1 {
		c.agenda.setGoal(c.journal.decideGoal(c.slot.Kind, options[0], options...))
		return true
	}
	c.asked++
	c.advisor.ask(brain.ForGoal, options)
	return false
}

// narrow leaves what a brain that cannot read chooses from.
func (c *chooser) narrow(options []world.Option) []world.Option {
	if need := c.shortfall; need != nil {
		options = append(slices.DeleteFunc(options, func(o world.Option) bool { return o.ID() == need.ID() }), *need)
	}
	return policy.Shortlist(options, c.shortlist)
}

func (c *chooser) contenders() []world.Option {
	options := c.policies.Contenders()
	c.policies.TakeStock(options)
	return options
}

func (c *chooser) takeBest(options []world.Option) {
	c.agenda.setGoal(c.journal.decideGoal(brain.Policy, policy.Best(options), options...))
}
