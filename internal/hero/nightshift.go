package hero

import (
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

// nightJob returns work for a hero that is shut in for the night, if the rules choose its goals and it has no orders to follow.
func (c *chooser) nightJob() (world.Option, bool) {
	g, now := c.agenda.active(), c.mem.Now
	if g == nil || g.Verb != world.Shelter || !g.runner.Biding() || g.deliberate() || c.slot.Kind != "" || c.orders.HasSteps() {
		return world.Option{}, false
	}
	o, found := c.policies.NightJob(func(id string) bool { return c.jobsTried.Active(id, now) })
	if found {
		c.jobsTried.Start(o.ID(), now, jobTicks)
	}
	return o, found
}

// keepsCover reports whether an act may be sent. If it is a night job's and would let the night in, the hero shelters again instead.
func (c *chooser) keepsCover(act world.Act) bool {
	if !c.onNightShift() || !c.grid.Breaches(act) {
		return true
	}
	c.agenda.end(c.agenda.interrupt, memory.Replaced, "it leads out into the night")
	return false
}
