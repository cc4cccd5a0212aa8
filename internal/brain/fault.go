package brain

import (
	"fmt"
	"time"
)

// Cause sorts faults by what is to be done about them.
type Cause int

// The causes of a Fault. Their numbers are stored.
const (
	Unavailable Cause = iota // no answer, or a server's error: back off
	MinuteLimit              // wait for as long as the server says
	DayLimit                 // wait for the server's new day
	NoQuota                  // the account may not use this model
	BadKey
	NoModel
	Refused   // the question itself is not acceptable
	ChainLost // ask again at once, on a new chain or more briefly
	Censored  // ask again, about something else
	BadAnswer // ask again when there is next a need
	Barred    // the address or the region is wrong, whatever is asked
	Adjusted  // the brain will ask in another way: ask again at once
	TooLong   // ask again at once, with a shorter turn
	Unlisted  // the server does not list the model, and only a request can tell whether it has it
)

// Fault is why a brain gave no usable answer. Its text never holds a key.
type Fault struct {
	Cause Cause
	// Text says what happened, and what to do if there is something.
	Text string
	// Wait is how long the server asked us to stay away, if it said.
	Wait time.Duration
}

// ErrAbandoned is the Fault of a request that was cut off because the run has ended, or another brain has taken the slot.
var ErrAbandoned = Faultf(Unavailable, "the hero stopped waiting for it")

// Faultf returns a Fault with a formatted text.
func Faultf(cause Cause, format string, args ...any) *Fault {
	return &Fault{Cause: cause, Text: fmt.Sprintf(format, args...)}
}

func (f *Fault) Error() string { return f.Text }

// Mended reports whether the next request will differ in a way that should cure it.
func (f *Fault) Mended() bool {
	return f.Cause == ChainLost || f.Cause == Adjusted || f.Cause == TooLong
}

// Misconfigured reports whether only the user can mend it.
func (f *Fault) Misconfigured() bool {
	return f.Cause == BadKey || f.Cause == NoModel || f.Cause == Refused || f.Cause == Barred
}
