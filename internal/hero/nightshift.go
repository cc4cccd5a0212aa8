package hero

import (
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/world"
)

// jobTicks is how long after one night job has begun the same is not begun again, so that one which leads outside is left until morning.
const jobTicks = 30

// onNightShift reports whether the hero is working under cover, in place of sitting in its shelter.
func (c *chooser) onNightShift() bool {
	return c.agenda.interrupt != nil && c.agenda.interrupt.Facts.Urgent == policy.NightWork
}

// takeUpNightJob finds work for a hero that is shut in for the night and has no orders to follow. A System-1 brain is asked which.
func (c *chooser) takeUpNightJob() {
	a, now := c.agenda, c.mem.Now
	g := a.active()
	if g == nil || g.Verb != world.Shelter || !g.runner.Biding() || c.orders.HasSteps() || !c.open(g) || c.slot.Kind != "" && !c.quick() {
		return
	}
	jobs := c.policies.NightJobs(func(id string) bool { return c.jobsTried.Active(id, now) })
	if len(jobs) == 0 {
		return
	}
	a.end(a.interrupt, memory.Replaced, somethingBetter)
	if g := a.goal; g != nil && !g.ordered() && (g.Verb == world.Shelter || c.quick() && c.open(g)) {
		a.end(g, memory.Replaced, somethingBetter)
	}
	if c.quick() && a.goal == nil {
		c.nightJobs = jobs
		return
	}
	a.setInterrupt(c.journal.decideGoal(brain.Policy, jobs[0], jobs[0]))
}

// keepsCover reports whether an act may be sent. If it is a night job's and would let the night in, the hero shelters again instead.
func (c *chooser) keepsCover(act world.Act) bool {
	if !c.onNightShift() {
		return true
	}
	if job := c.agenda.interrupt; job.began == c.mem.Now {
		c.jobsTried.Start(job.ID(), job.began, jobTicks)
	}
	if !c.grid.Breaches(act) {
		return true
	}
	c.agenda.end(c.agenda.interrupt, memory.Replaced, "it leads out into the night")
	return false
}
