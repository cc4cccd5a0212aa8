package hero

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/world"
)

// View is a hero at one moment, for those who watch. It is immutable.
type View struct {
	Summary Summary
	TickMS  float64
	Mode    Mode
	// Reads is true if the planner takes a mission in prose, and Thinking while it has a question.
	Reads, Thinking bool
	Mind            Mind
	// Memory is nil until the hero has seen a tick.
	Memory    *memory.Snapshot
	Frame     world.Frame
	Goal      *Goal
	Agenda    []string
	Rumours   []memory.Rumour
	Decisions []memory.Decision
}

// Goal is what the hero is doing.
type Goal struct {
	ID    string `json:"id"`
	Count int    `json:"count"`
	By    string `json:"by"`
	// StandsIn names the planner's own brain if the rules chose in its place.
	StandsIn string `json:"stands_in,omitempty"`
	// Interrupts is the goal that this one has put off, because a need could not wait.
	Interrupts string `json:"interrupts,omitempty"`

	Plan, Doing *planner.Step `json:"-"`
	Route       []world.Pos   `json:"-"`
	Target      *world.Pos    `json:"-"`
}

// View returns the hero as it stands.
func (h *Hero) View() View {
	v := View{Summary: h.Summary(), TickMS: h.tickMS, Mode: h.mode, Mind: h.guide.mind, Decisions: slices.Clone(h.decisions)}
	v.Reads, v.Thinking = h.cfg.Planner.Reads, h.guide.asking[memory.SlotPlanner] != nil
	if h.mem == nil || h.mem.Start == nil {
		return v
	}
	v.Memory, v.Frame = new(h.mem.Snapshot()), h.mem.Frame
	v.Rumours = h.plan.Believed()
	for _, next := range h.agenda {
		v.Agenda = append(v.Agenda, next.String())
	}
	p := h.active()
	if p == nil {
		return v
	}
	v.Goal = &Goal{ID: p.ID(), Count: p.Count, By: p.by, Plan: p.job.Plan(), Doing: p.job.Doing()}
	if p.by == brain.Policy {
		v.Goal.StandsIn = h.cfg.Planner.Kind
	}
	if p == h.errand && h.goal != nil {
		v.Goal.Interrupts = h.goal.ID()
	}
	if route, target, ok := p.job.Route(); ok && h.mode == ModePlaying {
		v.Goal.Route, v.Goal.Target = route, &target
	}
	return v
}
