package hero

import (
	"fmt"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Input is an [Arrival], a [Tick], an [Answer], a [Deadline], a [Command], a [Swap], an [Unread] or a [Disconnect].
type Input any

// Arrival is a server's welcome.
type Arrival struct {
	World    string
	TickMS   float64
	Rulebook world.Rulebook
	// Memory is what the hero remembers of this world. It is nil on coming back to the same one.
	Memory *memory.Memory
}

// Tick is a frame, and what the brains' quotas would allow at this moment.
type Tick struct {
	world.Frame
	Planner, Reflex brain.Outlook
	// Stale means that a newer frame is already waiting, so this one gets no act.
	Stale bool
}

// Answer is what came of a [Question].
type Answer struct {
	ID int64
	brain.Result
}

// Deadline says that this tick's act can wait no longer for an answer.
type Deadline struct{}

// Unread says that a lockstep server has sent a line that could not be read, and
// nothing since. It may have been a tick, and the server be waiting for an act.
type Unread struct{}

// Disconnect says that the connection is lost.
type Disconnect struct{}

// Question is to be put to the brain in a slot, and answered exactly once.
type Question struct {
	ID   int64
	Slot string
	brain.Question
}

// Effects are what a Step asks of the world outside.
type Effects struct {
	// Act answers the latest tick. It is nil while the act is held for an answer, and once it has been sent.
	Act       *world.Act
	Questions []Question
	// Rows are for the store, and Notices for the user.
	Rows    []memory.Row
	Notices []string
}

// Step is the hero's whole behaviour. It takes no longer than a route search.
func (h *Hero) Step(in Input) Effects {
	switch in := in.(type) {
	case Arrival:
		h.arrive(in)
	case Tick:
		h.observe(in)
	case Answer:
		h.receive(in)
	case Deadline:
		h.turn.late = true
	case Command:
		h.obey(in)
	case Swap:
		h.swap(in)
	case Unread:
		if !h.turn.open {
			h.send(wait)
		}
	case Disconnect:
		h.turn, h.sent = turn{}, nil
	default:
		panic(fmt.Sprintf("client: %T is not an Input", in))
	}
	if h.turn.open {
		if act, ready := h.decide(); ready {
			h.send(act)
			h.consult()
		}
	}
	out := h.out
	h.out = (Effects{})
	if h.mem != nil {
		out.Rows = h.mem.Drain()
	}
	return out
}

// decide picks this tick's act: the user's, a reflex, the way out of a loop,
// or the goal's next, and then the way past any killers. It is not ready while it waits for a brain.
func (h *Hero) decide() (act world.Act, ready bool) {
	if h.mem.You.Busy > 0 || h.turn.lagging {
		return wait, true
	}
	if h.mode == ModeManual {
		return h.noted(h.steered()), true
	}
	if h.turn.planned == nil {
		act, ready := h.intend()
		if !ready {
			return wait, false
		}
		h.turn.planned = &act
	}
	act, ready = h.dodge(*h.turn.planned)
	if ready && h.plan.Moved(act) {
		act = h.breakLoop(act)
	}
	return act, ready
}

// intend picks the act that the hero would make if nothing killed at a touch.
func (h *Hero) intend() (act world.Act, ready bool) {
	reflex, ready := h.reflex(tactics, h.plan.Reflexes)
	if !ready {
		return wait, false
	}
	act, chosen := h.plan.React(reflex)
	if !chosen && h.mode == ModePaused {
		return wait, true
	}
	if !chosen || act.Do == world.DoMove && !h.plan.Adjoined() {
		if step, escaping := h.plan.Escape(); escaping {
			act, chosen, h.turn.escaping = step, true, true
		}
	}
	if !chosen {
		return h.pursue()
	}
	return act, true
}

var wait = world.Act{Do: world.DoWait}
