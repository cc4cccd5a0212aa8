package memory

import (
	"github.com/errant/errant/internal/world"
)

// Mission is what the owner asked for, and how far the hero has got with it. Package orders gives it its meaning.
// Its pointers and maps are replaced and never changed.
type Mission struct {
	// Text is in the owner's words, and Orders is what they were understood as, in the canonical form.
	Text   string `json:"text"`
	Orders string `json:"orders,omitempty"`
	// By is the kind of brain that wrote the orders, if the owner did not.
	By string `json:"by,omitempty"`
	// Owner is the player who gave the mission in the game, and is told there how it goes.
	Owner string `json:"owner,omitempty"`
	// Status is one of the constants below. Why says what makes it impossible, or what it is waiting for.
	Status string `json:"status,omitempty"`
	Why    string `json:"why,omitempty"`
	// Question is what the hero has asked the owner, about a mission that is unclear.
	Question string `json:"question,omitempty"`

	// Round counts the times through the steps, and Step the steps that are finished in this one.
	Round int `json:"round,omitempty"`
	Step  int `json:"step,omitempty"`
	Progress
	// Failure is the latest step that failed, and why.
	Failure string `json:"failure,omitempty"`

	// Alarm numbers, from 1, the "when" rule whose step is under way. Spent has a bit for each that waits for its condition to pass.
	Alarm         int      `json:"alarm,omitempty"`
	AlarmProgress Progress `json:"alarm_progress,omitzero"`
	Spent         uint32   `json:"spent,omitempty"`

	// Anchors pin the places that the orders name, so that "the kiln" stays the same one.
	Anchors map[string]world.Place `json:"anchors,omitempty"`
	// Revisions counts the times that a model has been asked for other orders, because these failed.
	Revisions int `json:"revisions,omitempty"`
	// Evidence is what the hero has to show for a mission in words that no orders were written for.
	Evidence world.Bag `json:"evidence,omitempty"`
}

// The states of a mission.
const (
	MissionWorking    = "working"
	MissionDone       = "done"
	MissionImpossible = "impossible"
)

// Progress is how far one step has got.
type Progress struct {
	// From is where the hero stood when it began, and is nil until then.
	From *world.Place `json:"from,omitempty"`
	// Done counts toward Of.
	Done int `json:"done,omitempty"`
	Of   int `json:"of,omitempty"`
	// Until is the tick at which it ends, if it goes by the clock.
	Until int `json:"until,omitempty"`
	// Fails counts the failures since it last got any further. It is not tried again before the tick Retry.
	Fails int `json:"fails,omitempty"`
	Retry int `json:"retry,omitempty"`
	// Barred is the tick at which somebody first stood in its way since it last got any further, or zero.
	Barred int `json:"barred,omitempty"`
	// Sent is an act that will count if it has worked, or nil.
	Sent *Deed `json:"sent,omitempty"`
}

// Deed is an act whose result is outstanding. It is stored, so that a restart neither repeats it nor loses it.
type Deed struct {
	Act  world.Act `json:"act"`
	Tick int       `json:"tick"`
	// Bag is as it was before.
	Bag world.Bag `json:"bag"`
}
