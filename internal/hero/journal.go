package hero

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// recentDecisions is how many the hero holds, so that it can add their outcomes.
const recentDecisions = 40

// journal is the record of who decided what, from which options, and what came of it.
type journal struct {
	mem   *memory.Memory
	foes  *threat.Foes
	slots *slots
	turn  *turn
	tally *tally

	recent []memory.Decision
}

// draft returns a decision that has yet to be made.
func (j *journal) draft(slot string, options []world.Option) memory.Decision {
	d := memory.Decision{ID: j.mem.NextID(), Tick: j.mem.Now, Slot: slot, Options: make([]memory.Choice, len(options))}
	for i, o := range options {
		d.Options[i] = memory.Choice{ID: o.ID(), Score: float64(int(o.Score*10)) / 10}
	}
	if len(options) > 1 {
		d.Case = &memory.Case{Situation: j.foes.Situation(), Options: options}
	}
	return d
}

// decide files a choice that took no question, and returns its id.
func (j *journal) decide(slot, by string, chosen world.Option, options []world.Option) int64 {
	d := j.draft(slot, options)
	d.By, d.Choice = by, chosen.ID()
	if slot == memory.SlotReflex {
		d.Outcome = memory.Done
	}
	if own := j.slots.of(slot).Kind; by == brain.Policy && own != "" {
		d.StandsIn = own
		j.tally.StandIns++
		j.turn.stoodIn = append(j.turn.stoodIn, slot)
	}
	j.count(d)
	return d.ID
}

// decideGoal is decide for the planner's slot.
func (j *journal) decideGoal(by string, chosen world.Option, options ...world.Option) choice {
	return choice{Option: chosen, by: by, decision: j.decide(memory.SlotPlanner, by, chosen, options)}
}

// count files a decision, and adds it to the run's figures.
func (j *journal) count(d memory.Decision) {
	if d.Outcome == memory.Late {
		j.tally.LateAnswers++
	} else {
		j.tally.Decisions[d.By]++
	}
	j.file(d)
}

func (j *journal) file(d memory.Decision) {
	d.Case = trim(d.Case, d.Choice)
	if len(j.recent) >= recentDecisions {
		// One that still awaits its outcome outlasts those that have theirs.
		oldest := max(slices.IndexFunc(j.recent, func(d memory.Decision) bool { return d.Outcome != "" && d.Outcome != memory.Queued }), 0)
		j.recent = slices.Delete(j.recent, oldest, oldest+1)
	}
	j.recent = append(j.recent, d)
	j.mem.Write(d)
}

// conclude adds how its goal ended to a decision.
func (j *journal) conclude(id int64, outcome, why string) {
	if i := slices.IndexFunc(j.recent, func(d memory.Decision) bool { return d.ID == id }); i >= 0 {
		if why != "" {
			outcome += ": " + why
		}
		j.recent[i].Outcome = outcome
		j.mem.Write(j.recent[i])
	}
}

// trim keeps of a case the options that a System-1 model would be offered, and the one that was chosen.
func trim(c *memory.Case, chosen string) *memory.Case {
	if c == nil || len(c.Options) <= Shortlist {
		return c
	}
	isChosen := func(o world.Option) bool { return o.ID() == chosen }
	kept := policy.Shortlist(c.Options, Shortlist)
	if i := slices.IndexFunc(c.Options, isChosen); i >= 0 && !slices.ContainsFunc(kept, isChosen) {
		kept = append(policy.Shortlist(kept, Shortlist-1), c.Options[i])
	}
	return &memory.Case{Situation: c.Situation, Options: kept}
}
