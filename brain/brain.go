// Package brain lets a Go program make a hero's choices.
//
// A hero has two slots. The planner picks its next goal, and the reflex fights, flees, eats and dodges. Either slot takes
// either kind of brain. A [Judge] is quick, and weighs a short list of options. A [Brain] is a language model, which is slow,
// and which also reads its owner's plain words. Code checks each answer and carries it out, and the built-in rules stand in
// while a brain fails. Give yours to package client, and try it first with [TestJudge] or [TestBrain].
//
// Later releases may add fields to the structs, and may reword the texts in them.
package brain

import (
	"context"
	"encoding/json"
)

// Judge weighs options. The tick waits for it, but not past most of the time to the next, after which the rules choose.
//
// One goroutine at a time calls it for a hero. It must return soon after ctx ends.
type Judge interface {
	// Weigh returns a weight for each option, in their order. None is negative, and the hero takes the heaviest, which is above zero.
	Weigh(ctx context.Context, c Choice) ([]float64, error)
}

// Choice is a question for a Judge.
type Choice struct {
	// State has the facts that are not about one option, such as "hp 12 of 20".
	State []string
	// Question is in a few words, such as "Which goal next?".
	Question string
	// Options are two or more, in an order that means nothing.
	Options []Option
}

// Option is something that the hero could do now.
type Option struct {
	// ID is a verb and a target, such as "gather:reed" or "flee:north".
	ID string
	// Facts describe it, such as "6 steps south" and "would kill you".
	Facts []string
}

// Brain is a language model. As the planner it is asked ahead of time, and the hero plays on meanwhile.
// It is asked as often as there is a need, so any limit on its requests is its own to keep.
//
// One goroutine at a time calls it for a hero. It must return soon after ctx ends.
type Brain interface {
	// Ask returns the model's reply, which holds one JSON object that fits the question's Schema. Prose or a Markdown fence
	// around that does no harm. The least that will do is {"action": ID}, with one of the Options. After an error, it is asked again later.
	Ask(ctx context.Context, q Question) (reply string, err error)
}

// Question is one turn of a Brain. It is whole in itself, and needs no earlier turns.
type Question struct {
	// System is the standing instructions, and Text tells how things are now. Both may quote the game and its players.
	System, Text string
	// Options are the ids of which the reply's action must be one.
	Options []string
	// Schema is the JSON Schema of the reply.
	Schema json.RawMessage
}
