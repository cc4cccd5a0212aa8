package brain

import (
	"errors"
	"time"
)

// Outlook is what a fallback chain would accept at one moment.
type Outlook struct {
	Goal, User, Reply bool
	// Soon means that only the minute's limit holds back a question for a goal.
	Soon bool
	// Pace is about how long after a question for a goal the next is allowed.
	Pace time.Duration
}

// ErrNotAsked means that no brain could be asked after all.
var ErrNotAsked = errors.New("no model may be asked now")

// Result is what came of a question.
type Result struct {
	Answer
	Trace
	Spec
	// Requested is true if a request went to a model.
	Requested bool
	// Brief is true if it was for the brief form of the question.
	Brief bool
	// Retries counts the further requests that AskWithRetry made.
	Retries int
	Cost    float64
	Took    time.Duration
	// Err is a *Fault or ErrNotAsked. It is Fatal if it shows, before any
	// answer has come, that the set-up is wrong.
	Err   error
	Fatal bool
	// Notice is news for the user. The same trouble is told only once.
	Notice string
	// Sizes, if set, are how much the slot's models are to be given to read from now on.
	Sizes *Sizes
}
