package hero

import (
	"fmt"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Input is an [Arrival], a [Tick], an [Answer], a [Deadline], a [Command], a [Swap], an [Unread], a [Disconnect] or a [Leave].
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

// Leave says that the hero is done with its world, so that what was under way there has stopped.
type Leave struct{}

// Question is to be put to the brain in a slot, and answered exactly once.
type Question struct {
	ID   int64
	Slot string
	brain.Question
}

// Swap puts another brain in a slot.
type Swap struct {
	Slot string
	To   Slot
}

// Effects are what a Step asks of the world outside.
type Effects struct {
	// Act answers the latest tick. It is nil while the act is held for an answer, and once it has been sent.
	// Under lag, a server that never waits is sent none where a wait could cost an act in flight.
	Act       *world.Act
	Questions []Question
	// Rows are for the store, and Notices for the user.
	Rows    []memory.Row
	Notices []string
	// Refusal says why a Command has changed nothing.
	Refusal error
}

func (e *Effects) notice(format string, args ...any) {
	e.Notices = append(e.Notices, fmt.Sprintf(format, args...))
}
