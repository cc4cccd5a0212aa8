package orders

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// deedTicks is how long an act is given to show its effect, once the hero is no longer busy with it.
const deedTicks = 20

// duty is a step, or that of a "when", with its progress. That is nil for a goal that only passes the time or keeps a rule.
//
// A step is judged in one of four ways: by the bag, by the clock, by the acts that count toward it, or by how often its goal has been done.
type duty struct {
	Order
	progress *memory.Progress
}

func (d duty) form() *skill.Skill { return skill.Of(d.Verb) }

// begin fixes where the step starts from and how much it asks for, unless that has been done.
func (d duty) begin(env *skill.Env) {
	m, p := env.Mem, d.progress
	if p.From != nil {
		return
	}
	p.From, p.Of = new(m.You.Place()), max(d.Count, 1)
	if name := placeOf(d.Order); isPosition(name) || d.Verb == world.Guard {
		anchor(env, name)
	}
	switch form := d.form(); {
	case form.Has(skill.Endless):
		p.Of = d.Count
		if p.Until == 0 && d.Count > 0 {
			p.Until = m.Now + d.Count
		}
	case form.Has(skill.Once):
		p.Of = 1
	case d.All && form.Has(skill.Spends):
		p.Of = m.Spare(d.Target)
	case d.All:
		p.Of = form.Limit()
	}
}

// done begins the step if need be, brings its progress up to date, and reports whether it is over.
func (d duty) done(goals *skill.Goals, env *skill.Env) bool {
	d.begin(env)
	m, p := env.Mem, d.progress
	if d.Until != nil && d.Until.holds(m) {
		return true
	}
	switch {
	case d.form().Has(skill.Endless):
		if p.Until > 0 {
			p.Done = p.Of - (p.Until - m.Now)
		}
		return p.Until > 0 && m.Now >= p.Until
	case goals.Holds(d.Goal):
		d.reach(m.You.Bag[d.Target])
	}
	// A step with an "until" and no count goes on for as long as that takes.
	if d.Until != nil && d.Count == 0 && !d.All {
		p.Of = max(p.Of, p.Done+1)
	}
	return p.Done >= p.Of || goals.Reached(d.Goal)
}

// reach sets how far the step has got. Getting further wipes out its failures.
func (d duty) reach(done int) {
	if done > d.progress.Done {
		d.progress.Fails, d.progress.Barred = 0, 0
	}
	d.progress.Done = done
}

// goal is what is still to do.
func (d duty) goal(goals *skill.Goals, env *skill.Env) world.Goal {
	g, p := d.Goal, d.progress
	switch form := d.form(); {
	case form.Has(skill.Endless):
		if p.Until > 0 {
			g.Count = max(p.Until-env.Mem.Now, 1)
		}
	case form.Has(skill.Once):
	case form.Has(skill.Cumulative):
		g.Count = p.Done + 1
	case goals.Holds(g):
		g.Count = max(p.Of-env.Mem.You.Bag[g.Target], 1)
	case skill.Counted(g):
		g.Count = max(p.Of-p.Done, 1)
	default:
		g.Count = 1
	}
	return g
}

// tally counts what the latest frame shows of the step.
func (d duty) tally(env *skill.Env) {
	m, p := env.Mem, d.progress
	if witness := d.form().Witness; witness != nil && p.From != nil {
		d.reach(p.Done + witness(env, d.Goal))
	}
	deed := p.Sent
	if deed == nil {
		return
	}
	reported := m.Result != nil && m.Result.ID == deed.Act.ID
	switch n := effect(m, deed, reported && m.Result.OK); {
	case reported && !m.Result.OK, died(m) && !reported:
		p.Sent = nil
	case n > 0:
		d.reach(p.Done + n)
		p.Sent = nil
	case m.You.Busy == 0 && m.Now-deed.Tick > deedTicks+m.Book.Recipes[deed.Act.Recipe].Ticks:
		p.Sent = nil
	}
}

// effect is how many times an act has counted, as the bag shows. Accepted is true if the frame says that the server took it.
func effect(m *memory.Memory, deed *memory.Deed, accepted bool) int {
	act, bag := deed.Act, m.You.Bag
	switch act.Do {
	case world.DoTake:
		return min(bag[act.Item]-deed.Bag[act.Item], max(act.Count, 1))
	case world.DoMake, world.DoTrade:
		r := m.Book.Recipes[act.Recipe]
		gained, paid := deed.Bag.Lacks(bag) != nil, bag.Lacks(deed.Bag) != nil
		if gained || r.Builds != "" && m.You.Busy == 0 && (paid || accepted && r.Needs.Total() == 0) {
			return 1
		}
		return 0
	}
	return min(deed.Bag[act.Item]-bag[act.Item], max(act.Count, 1))
}

func died(m *memory.Memory) bool {
	for _, e := range m.Frame.Events {
		if e.Kind == world.EventDied {
			return true
		}
	}
	return false
}
