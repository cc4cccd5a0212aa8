package client

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// recentDecisions is how many the hero holds, so that it can add their outcomes.
const recentDecisions = 40

func (h *Hero) newDecision(slot string, options []world.Option) memory.Decision {
	d := memory.Decision{ID: h.mem.NextID(), Tick: h.mem.Now, Slot: slot, Options: make([]memory.Choice, len(options))}
	for i, o := range options {
		d.Options[i] = memory.Choice{ID: o.ID(), Score: float64(int(o.Score*10)) / 10}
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
	if by == brain.Rules && own.Kind != "" {
		d.StandsIn = own.Kind
		h.sum.StandIns++
	}
	h.sum.Decisions[by]++
	h.file(d)
	return d.ID
}

func (h *Hero) file(d memory.Decision) {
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
