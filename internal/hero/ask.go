package hero

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// guide is the state of the hero's dealings with its brains.
type guide struct {
	serial int64
	asking map[string]*asked // by slot
	// orders means that the user has given a mission that the model has not seen.
	orders bool
	// told is how far the model has been told of events and goals.
	told cursor
	// fresh means that what the model remembers is of another world.
	fresh bool
	// latency is the ticks that answers take, smoothed.
	latency int
	// mind is the model's own words from its last answer.
	mind Mind

	master     string
	masterBook *world.Book
}

// cursor is a moment in the hero's memory.
type cursor struct {
	serial int64
	tick   int
}

// Mind is what a language model last said that it was thinking.
type Mind struct {
	By       string `json:"by"`
	Tick     int    `json:"tick"`
	Thoughts string `json:"thoughts"`
	Goal     string `json:"goal"`
	Plan     string `json:"plan"`
}

// asked is a question that has not been answered.
type asked struct {
	id       int64
	purpose  brain.Purpose
	options  []world.Option
	sheet    brain.ChoicePrompt
	decision memory.Decision
	tick     int // of this run
	upTo     cursor
	from     world.Place
	mission  string
	// void means that its world or its brain has been left behind.
	void bool
}

// forget starts afresh in another world.
func (g *guide) forget(serial int64) {
	for _, a := range g.asking {
		a.void = true
	}
	g.told, g.fresh, g.mind = cursor{serial: serial}, true, Mind{}
}

// consult asks a language model for the next goal, ahead of need. The hero does not wait for it.
func (h *Hero) consult() {
	slot, may := h.cfg.Planner, h.turn.Planner
	if slot.Kind == "" || h.guide.asking[memory.SlotPlanner] != nil || !slot.Reads || h.mode != ModePlaying {
		return
	}
	switch {
	case h.guide.orders && may.User:
		h.askPlanner(brain.ForUser, h.stock(h.plan.Options()))
	case !slot.Waits && may.Goal && h.runningOut():
		h.askPlanner(brain.ForGoal, h.afterGoal(h.stock(h.plan.Options())))
	case may.Reply && h.voice.owesReply(h.mem.Now):
		h.askPlanner(brain.ForReply, append([]world.Option{{Goal: planner.CarryOn}}, planner.Narrow(h.stock(h.plan.Options()), replyOptions)...))
	}
}

// Wants reports whether this tick would have had a question for a slot's brain, had its quota allowed.
// A tick that was skipped cannot tell, and nor can one whose question is out, which the quota may yet turn away.
func (h *Hero) Wants(slot string) (wants, known bool) {
	if h.mode != ModePlaying {
		return false, true
	}
	wants = slices.Contains(h.turn.stoodIn, slot) || slot == memory.SlotPlanner && h.cfg.Planner.Reads && h.runningOut()
	return wants, !h.turn.Stale && h.guide.asking[slot] == nil
}

// runningOut reports whether the model's goals will be over by the time that it could answer.
func (h *Hero) runningOut() bool {
	lead := h.guide.latency + 4
	for _, next := range h.agenda {
		lead -= max(next.Facts.Ticks, 1)
	}
	if h.goal == nil || h.goal.by == brain.Policy {
		return len(h.agenda) == 0
	}
	return lead > 0 && h.goal.job.Left() <= lead
}

// afterGoal takes out the options that the goals already chosen will use up.
func (h *Hero) afterGoal(options []world.Option) []world.Option {
	chosen := slices.Clone(h.agenda)
	if h.goal != nil && h.goal.by != brain.Policy {
		chosen = append(chosen, h.goal.intent)
	}
	left := slices.DeleteFunc(slices.Clone(options), func(o world.Option) bool {
		return o.Verb != world.Gather && o.Verb != world.Explore && slices.ContainsFunc(chosen, func(in intent) bool { return in.ID() == o.ID() })
	})
	if len(left) == 0 {
		return options
	}
	return left
}

func (h *Hero) askPlanner(purpose brain.Purpose, options []world.Option) {
	q := brain.Question{Purpose: purpose, Fresh: h.guide.fresh}
	if h.cfg.Planner.Reads {
		options = planner.Narrow(options, planner.MaxOptions)
		for prompts.Affordable(options) < len(options) {
			options = planner.Narrow(options, len(options)-1)
		}
		if h.guide.masterBook != h.mem.Book {
			h.guide.master, h.guide.masterBook = h.cfg.Prompts.Master(h.cfg.Name, h.mem.Book), h.mem.Book
		}
		q.System, q.Later = h.guide.master, later(options)
		scene := h.scene(purpose, options)
		q.Text, q.Opening = h.cfg.Prompts.Turn(scene)
		for i, o := range options {
			if o.Verb == world.Explore {
				options[i].Count = max(scene.NextTurn/planner.ExploreTicks, 1) // Unless told otherwise, it lasts until the next turn.
			}
		}
	}
	if h.cfg.Planner.Judges {
		q.ChoicePrompt = h.cfg.Prompts.ChoicePrompt(h.cfg.Style, false, h.plan.Situation(), options)
	}
	h.ask(memory.SlotPlanner, q, options)
}

// later lists the ids that may be queued: those that work out their own steps when their turn comes.
func later(options []world.Option) (ids []string) {
	for _, o := range options {
		if o.Verb == world.Gather {
			o.Verb = world.Get
		}
		if queueable(o.Verb) && !slices.Contains(ids, o.ID()) {
			ids = append(ids, o.ID())
		}
	}
	return ids
}

func queueable(v world.Verb) bool {
	return v == world.Get || v == world.Go || v == world.Earn || v == world.Hunt
}

func (h *Hero) ask(slot string, q brain.Question, options []world.Option) {
	g := &h.guide
	for _, o := range options {
		q.Options = append(q.Options, o.ID())
	}
	g.serial++
	if g.asking == nil {
		g.asking = map[string]*asked{}
	}
	g.asking[slot] = &asked{
		id: g.serial, purpose: q.Purpose, options: options, sheet: q.ChoicePrompt, decision: h.newDecision(slot, options), tick: h.sum.Ticks,
		upTo: cursor{h.mem.Serial, h.mem.Now}, from: h.mem.You.Place(), mission: h.mem.Mission.Text,
	}
	h.out.Questions = append(h.out.Questions, Question{g.serial, slot, q})
}
