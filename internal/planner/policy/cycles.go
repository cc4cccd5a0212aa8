package policy

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// A goal that ends cycleRepeats times within cycleTicks, with nothing gained in between, is a cycle.
	cycleRepeats, cycleTicks = 3, 300
	// A goal that succeeds and takes routineTicks or more is a routine, and no cycle.
	routineTicks = 12
	// idleMakes is how often a recipe that nothing needs may be made.
	idleMakes = 3
	// cycleFailures is how many failures a cycle counts as, toward the goal's cooldown.
	cycleFailures = 3
)

// Cycles notices that the hero keeps coming back to a goal for nothing, and puts that goal on cooldown.
type Cycles struct {
	mem  *memory.Memory
	best standing
	// ended counts each goal's ends since the tick at which the standing last rose.
	ended  world.Bag
	since  int
	makes  world.Bag
	broken int
}

// standing is what a hero has to show. But for the mission's step, each part counts only when it sets a record.
type standing struct {
	milestones, cells, score, step int
	worth                          float64
}

// NewCycles returns one that has seen no goal yet.
func NewCycles(mem *memory.Memory) *Cycles {
	return &Cycles{mem: mem, ended: world.Bag{}, makes: world.Bag{}}
}

// Broken counts the cycles broken.
func (c *Cycles) Broken() int { return c.broken }

// Ended notes that a goal has run its course.
func (c *Cycles) Ended(o world.Option, failed bool) {
	m, was, id := c.mem, c.best, o.ID()
	c.best = standing{
		milestones: max(was.milestones, len(m.You.Milestones)), cells: max(was.cells, m.Explored()), score: max(was.score, m.You.Score),
		step: m.Mission.Step, worth: max(was.worth, m.Book.Worth(m.You.Bag)),
	}
	if c.best != was || m.Now-c.since > cycleTicks {
		clear(c.ended)
		c.since = m.Now
	}
	if o.Verb == world.Make && o.Facts.Needed == 0 && o.Facts.Milestone == "" && !o.Facts.Mission {
		c.makes[id]++
	}
	if failed || o.Facts.Ticks < routineTicks && !skill.Of(o.Verb).Has(skill.Routine) && !o.Facts.Mission {
		c.ended[id]++
	}
	switch {
	case c.makes[id] >= idleMakes:
		c.breakOff(id, "Kept on with "+id+", which nothing needs.")
	case c.ended[id] >= cycleRepeats:
		c.breakOff(id, "Kept coming back to "+id+" with nothing gained.")
	}
}

func (c *Cycles) breakOff(id, remark string) {
	c.broken++
	c.mem.Remark(memory.Event{Kind: memory.EventLoop, Text: remark})
	delete(c.makes, id)
	delete(c.ended, id)
	for range cycleFailures {
		c.mem.StartCooldown(id)
	}
}
