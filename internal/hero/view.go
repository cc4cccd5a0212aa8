package hero

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/recall"
	"github.com/errant/errant/internal/world"
)

// View is a hero at one moment, for those who watch. It is immutable.
type View struct {
	Summary Summary
	TickMS  float64
	Mode    Mode
	// Response is to the latest thing that the user did, and Result is nil until the game is over.
	Response Response
	Result   *Result
	// Failing are the needs that have almost run out, and that the hero will not meet from its bag.
	Failing []string
	// Reads is true if the planner takes a mission in prose, and Thinking while it has a question.
	Reads, Thinking bool
	Mind            Mind
	// Console is nil but in a game of rooms.
	Console *Console
	// Memory is nil until the hero has seen a tick of its present world.
	Memory    *memory.Snapshot
	Frame     world.Frame
	Goal      *Goal
	Agenda    []string
	Checklist orders.Checklist
	Rumours   []memory.Rumour
	Decisions []memory.Decision
}

// Result is how a game ended. Text is the server's, and may be empty.
type Result struct {
	Won  bool   `json:"won"`
	Text string `json:"text"`
}

// Goal is what the hero is doing.
type Goal struct {
	ID    string `json:"id"`
	Count int    `json:"count"`
	By    string `json:"by"`
	// StandsIn names the planner's own brain if the rules chose in its place.
	StandsIn string `json:"stands_in,omitempty"`
	// Held is true while the goal waits for the user to resume the hero, or to hand it back.
	Held bool `json:"held,omitempty"`
	// Interrupts is the goal that this one has put off, because a need could not wait.
	Interrupts string `json:"interrupts,omitempty"`

	Plan, Doing *plan.Node  `json:"-"`
	Route       []world.Pos `json:"-"`
	Target      *world.Pos  `json:"-"`
}

// Mind is what a language model last said that it was thinking.
type Mind struct {
	By       string `json:"by"`
	Tick     int    `json:"tick"`
	Thoughts string `json:"thoughts"`
	Goal     string `json:"goal"`
	Plan     string `json:"plan"`
}

// View returns the hero as it stands.
func (h *Hero) View() View {
	v := View{
		Summary: h.Summary(), TickMS: h.turn.tickMS, Mode: h.controls.mode, Response: h.controls.response, Result: h.result,
		Reads: h.slots.planner.Reads, Thinking: h.questions.pending(memory.SlotPlanner) != nil,
	}
	if h.mem != nil && h.mem.Book.Rooms {
		v.Console = new(h.console.Console)
	}
	if !h.Entered() {
		return v
	}
	v.Memory, v.Frame, v.Rumours = h.Snapshot(), h.mem.Frame, h.mem.Hearsay().Believed()
	v.Checklist, v.Failing = h.planner.Mission.Checklist(), h.planner.Policies.Failing(v.Mode != ModeManual)
	v.Mind, v.Decisions = h.advisor.mind, slices.Clone(h.journal.recent)
	for _, next := range h.agenda.queue {
		v.Agenda = append(v.Agenda, next.String())
	}
	g := h.agenda.active()
	if g == nil {
		return v
	}
	v.Goal = &Goal{ID: g.ID(), Count: g.Count, By: g.by, Held: !h.pursuing(), Plan: g.runner.Plan(), Doing: g.runner.Doing()}
	if g.by == brain.Policy {
		v.Goal.StandsIn = h.slots.planner.Kind
	}
	if g == h.agenda.interrupt && h.agenda.goal != nil {
		v.Goal.Interrupts = h.agenda.goal.ID()
	}
	if route, target, ok := g.runner.Route(); ok && !v.Goal.Held && !h.mem.Book.Rooms {
		v.Goal.Route, v.Goal.Target = route, &target
	}
	return v
}

// status is what the hero is about, for answering the owner.
func (h *Hero) status() recall.Status {
	s := recall.Status{Mode: string(h.controls.mode), Checklist: h.planner.Mission.Checklist()}
	if g := h.agenda.active(); g != nil {
		s.Goal = g.String()
	}
	if a := h.agenda; a.interrupt != nil && a.goal != nil {
		s.Interrupts = a.goal.String()
	}
	return s
}

// Snapshot returns the hero's memory, or nil before it has entered a world.
func (h *Hero) Snapshot() *memory.Snapshot {
	if h.mem == nil {
		return nil
	}
	return new(h.mem.Snapshot())
}
