package hero

import (
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/prompts"
)

// Shortlist is the usual Config.Shortlist. System-1 models blur options as their number grows.
const Shortlist = 10

// Slot is what the step function knows of the brain in a slot. The zero Slot is the rules.
type Slot struct {
	Kind string
	// Reads is true of a language model, and Judges of a System-1 model.
	Reads, Judges bool
	// Waits holds the tick's act for the answer. A reflex always does.
	Waits bool
	// Sizes are how much its language models are given to read.
	brain.Sizes
}

// Config is who a hero is.
type Config struct {
	Name            string
	Planner, Reflex Slot
	// Parser, if not nil, reads plain words while the planner cannot.
	Parser brain.Parser
	// Mission, if not nil, replaces the one that the hero remembers.
	Mission *string
	// Owners are the players whose speech is an order, when it begins with the hero's name.
	Owners []string
	Quiet  bool
	// Resume sets going a hero that remembers being paused.
	Resume bool
	// Prompts is nil for the built-in templates.
	Prompts *prompts.Set
	Style   prompts.Style
	// Shortlist is the most goals offered to a brain that cannot read. Zero is all.
	Shortlist int
}

// slots is the brain in each slot now.
type slots struct{ planner, reflex Slot }

func (s *slots) of(name string) *Slot {
	if name == memory.SlotReflex {
		return &s.reflex
	}
	return &s.planner
}
