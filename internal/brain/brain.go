// Package brain defines what the hero asks a model, and what comes back. It knows no game.
//
// A [Brain] answers a [Question] by naming one of its options. A [Provider] makes
// brains from a [Spec]; the providers are the packages under internal/provider, and
// package quota decides which brain may be asked, and when. A System-1 model is a
// [Judge], which [Weigh] asks in every order of the options.
package brain

import (
	"context"
	"strings"
)

// Brain answers questions. One goroutine at a time calls it.
type Brain interface {
	// Ask makes at most one request to its model, and never retries: every request must pass
	// the quota. An error is a *Fault. The Trace is filled in as far as it got.
	Ask(ctx context.Context, q Question) (Answer, Trace, error)
}

// Purpose is why a question is asked. It decides which part of a quota pays.
type Purpose int

// The purposes of a question.
const (
	ForGoal   Purpose = iota // the hero needs something to do
	ForUser                  // the user has given an instruction
	ForReply                 // somebody has spoken to the hero
	ForReflex                // this tick's tactics; it is part of no conversation
)

// Question is a state in words, and the options that are possible now.
type Question struct {
	Purpose Purpose
	// System is the master prompt. Text is this turn, and Opening is the same
	// turn with a recap, for a brain that has no earlier turns to go on.
	System, Text, Opening string
	// ShortText and ShortOpening take the place of those two for the smaller brains of a list whose Sizes differ.
	ShortText, ShortOpening string
	// ChoicePrompt is the question for a System-1 model, in place of all those.
	ChoicePrompt ChoicePrompt
	// Options are the ids to choose from, and Later those that may be queued.
	Options, Later []string
	// Verbs are those of the orders that the answer may hold. With none, it holds no orders. Replies asks for words to the owner.
	Verbs   []string
	Replies bool
	// Commands asks for a command to type, in a game that is played by typing.
	Commands bool
	// Fresh tells a brain that it has missed turns, and must not continue its chain.
	Fresh bool
	// Hearsay is true if the turn quotes words that other players chose, which a server may object to.
	Hearsay bool

	// Brief is the same question as one job, for a small model. It is nil if there is no such form.
	Brief *Question
	// Only is set in a brief question, and names the only fields of its answer. Such a question is part of no conversation.
	Only []Field
	// Examples are turns that come before its own, and Pattern is a regular expression for each of its orders.
	Examples []Example
	Pattern  string

	// Progress, if set, is called as each part of an answer arrives.
	Progress func(Progress)
}

// IsBrief reports whether it asks a small model for one thing.
func (q Question) IsBrief() bool { return len(q.Only) > 0 }

// Converses reports whether it follows earlier turns, and is followed by later ones.
func (q Question) Converses() bool { return q.Purpose != ForReflex && !q.IsBrief() }

// Preamble is a master prompt with the question's examples after it, as one text.
func (q Question) Preamble(master string) string {
	parts := []string{master}
	for _, e := range q.Examples {
		parts = append(parts, e.Turn+"\n"+e.Answer)
	}
	return strings.Join(parts, "\n\n")
}

// Tokens estimates those of a request for it that follows no earlier turns.
func (q Question) Tokens() int { return Tokens(q.Preamble(q.System) + q.Opening + string(Schema(q))) }

// Example is a turn and its right answer.
type Example struct{ Turn, Answer string }

// Progress is about how many tokens of thinking, and of the answer itself, have come so far.
type Progress struct{ Thought, Written int }

// Answer is a brain's choice. Only Action is needed, and it is one of the options.
type Answer struct {
	Thoughts, Goal, Plan string
	Action               string
	Count                int
	Then                 []string
	Say, Note, Mark      string
	Command              string
	// Mission is "done", "impossible", Unclear, or anything else for none of those.
	Mission string
	// Orders are read only if the question has Verbs. Reply is for the owner.
	Orders []Order
	Reply  string
	// Odds are nil but from a System-1 model.
	Odds *Odds
}

// Unclear is the Mission of an answer that asks the owner what is meant.
const Unclear = "unclear"

// Order is one of an answer's orders, unchecked. A Count below zero is "all". Do alone may hold a whole order.
type Order struct {
	Do, What    string
	Count       int
	With        string
	When, Until string
}

// Trace is exactly what was sent and what came back.
type Trace struct {
	System, Prompt, Schema string
	// Chain identifies the earlier turn that this one continued.
	Chain string
	Raw   string
	// Version is the model that answered and Request the id of the request, where the server names them.
	Version, Request string
	// Cuts say what was left out of the question to fit the model.
	Cuts []string
	Usage
	// Ran means that the model wrote something, which may be charged for even if it was of no use.
	Ran bool
	// Free means that the model that answered is not the one with a price.
	Free bool
}

// Usage counts tokens. Out includes any that were spent thinking.
type Usage struct{ In, Out int }

// Bounded is a Brain that can say the most that a question may use, which a spending limit needs.
type Bounded interface {
	Ceiling(q Question) Usage
}

// Measurer is a Brain that can find out, without using its quota, how many parameters its model has.
// That is zero if nothing tells. The error is for a server that could not be asked.
type Measurer interface {
	Parameters(ctx context.Context) (float64, error)
}

// Checker is a Brain that can tell, without using its quota, whether it will
// work. It reports only a Fault that is certain, or Unavailable, or Unlisted.
type Checker interface {
	Check(ctx context.Context) error
}
