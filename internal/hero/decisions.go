package hero

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/world"
)

// recentDecisions is how many the hero holds, so that it can add their outcomes.
const recentDecisions = 40

func (h *Hero) newDecision(slot string, options []world.Option) memory.Decision {
	d := memory.Decision{ID: h.mem.NextID(), Tick: h.mem.Now, Slot: slot, Options: make([]memory.Choice, len(options))}
	for i, o := range options {
		d.Options[i] = memory.Choice{ID: o.ID(), Score: float64(int(o.Score*10)) / 10}
	}
	if len(options) > 1 {
		d.Case = &memory.Case{Situation: h.plan.Situation(), Options: options}
	}
	return d
}

// decided files a choice that took no question, and returns its id.
func (h *Hero) decided(slot, by string, options []world.Option, choice world.Option) int64 {
	d := h.newDecision(slot, options)
	d.By, d.Choice = by, choice.ID()
	own := h.cfg.Planner
	if slot == memory.SlotReflex {
		own, d.Outcome = h.cfg.Reflex, memory.Done
	}
	if by == brain.Policy && own.Kind != "" {
		d.StandsIn = own.Kind
		h.sum.StandIns, h.turn.stoodIn = h.sum.StandIns+1, append(h.turn.stoodIn, slot)
	}
	h.sum.Decisions[by]++
	h.file(d)
	return d.ID
}

// weigh adds a System-1 model's odds to its decision.
func (h *Hero) weigh(d *memory.Decision, sheet brain.ChoicePrompt, odds *brain.Odds) {
	d.State, d.Side, d.Spread = brain.StateText(sheet.State), odds.Side, new(slices.Max(odds.Spread))
	for i := range d.Options {
		o := &d.Options[i]
		o.Text, o.P, o.Spread = sheet.Choice.Criteria[i].Text, new(math.Round(odds.P[i]*1e4)/1e4), new(math.Round(odds.Spread[i]*1e4)/1e4)
	}
	h.sum.OrderSpread, h.weighed = h.sum.OrderSpread+*d.Spread, h.weighed+1
}

// trim keeps of a case the options that a System-1 model would be offered, and the one that was chosen.
func trim(c *memory.Case, chosen string) *memory.Case {
	if c == nil || len(c.Options) <= Shortlist {
		return c
	}
	isChosen := func(o world.Option) bool { return o.ID() == chosen }
	kept := planner.Shortlist(c.Options, Shortlist)
	if i := slices.IndexFunc(c.Options, isChosen); i >= 0 && !slices.ContainsFunc(kept, isChosen) {
		kept = append(planner.Shortlist(kept, Shortlist-1), c.Options[i])
	}
	return &memory.Case{Situation: c.Situation, Options: kept}
}

func (h *Hero) file(d memory.Decision) {
	d.Case = trim(d.Case, d.Choice)
	if len(h.decisions) >= recentDecisions {
		// One that still awaits its outcome outlasts those that have theirs.
		oldest := max(slices.IndexFunc(h.decisions, func(d memory.Decision) bool { return d.Outcome != "" && d.Outcome != memory.Queued }), 0)
		h.decisions = slices.Delete(h.decisions, oldest, oldest+1)
	}
	h.decisions = append(h.decisions, d)
	h.mem.Write(d)
}

// conclude adds how its goal ended to a decision.
func (h *Hero) conclude(id int64, outcome, why string) {
	if i := slices.IndexFunc(h.decisions, func(d memory.Decision) bool { return d.ID == id }); i >= 0 {
		if why != "" {
			outcome += ": " + why
		}
		h.decisions[i].Outcome = outcome
		h.mem.Write(h.decisions[i])
	}
}
