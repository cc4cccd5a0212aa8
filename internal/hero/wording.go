package hero

import (
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// wording turns the hero's options and memories into a question for whichever kind of brain is asked.
type wording struct {
	env     *skill.Env
	prompts *prompts.Set
	style   prompts.Style
	name    string
	turn    *turn
	grid    planner.Map

	// master is the master prompt, for as long as the book is the one that it was made from.
	master     string
	masterBook *world.Book
}

// goalQuestion also returns the options that it had room for.
func (w *wording) goalQuestion(slot Slot, b briefing, options []world.Option) (brain.Question, []world.Option) {
	q := brain.Question{Purpose: b.purpose, Fresh: b.fresh}
	if slot.Reads {
		if book := w.env.Mem.Book; w.masterBook != book {
			w.master, w.masterBook = w.prompts.Master(w.name, book, skill.Tips(book.Traits)), book
		}
		q.System, q.Replies = w.master, b.request != nil
		if game := w.env.Mem.Book.Traits; b.trusted && !b.goalOnly {
			q.System += "\n\n" + w.prompts.Language(game, b.reader.Speaker)
			for _, form := range orders.Forms(game) {
				q.Verbs = append(q.Verbs, string(form.Verb))
			}
			q.Verbs = append(q.Verbs, orders.Cancel)
		}
		options = w.wordTurn(&q, slot, b, options)
		q.Later = queueable(options)
		// Unless the model says otherwise, a goal that takes as long as it is given lasts until the model's next turn.
		for i, o := range options {
			if each := skill.Of(o.Verb).TicksPerCount; each > 0 && o.Count > 0 {
				options[i].Count = max(b.nextTurn/each, o.Count)
			}
		}
	}
	if slot.Judges {
		q.ChoicePrompt = w.prompts.ChoicePrompt(w.style, false, w.env.Foes.Situation(), options)
	}
	return q, options
}

// wordTurn words a planner's turn for a question that has its master prompt. It returns the options that the turn holds.
func (w *wording) wordTurn(q *brain.Question, slot Slot, b briefing, options []world.Option) []world.Option {
	if b.trusted || b.clean {
		q.Fresh = true // The earlier turns of a chain hold hearsay.
		options = trustedOptions(w.env.Mem, options)
	}
	options = policy.Narrow(options, policy.MaxOptions)
	for budget := slot.Smallest.Budget(q.System); prompts.Affordable(options, budget) < len(options); {
		options = policy.Narrow(options, len(options)-1)
	}
	q.Commands = w.env.Mem.Book.Rooms
	if q.Commands && b.purpose == brain.ForGoal && !b.clean && !w.env.Mem.Standing.Forbids(world.Try) {
		options = append(options, world.Option{Goal: skill.TryOwn})
	}
	if b.request != nil || len(options) == 0 {
		options = append(options, world.Option{Goal: skill.CarryOn})
	}
	scene := b.scene(w.env, options)
	surroundings{w.env, w.grid}.describe(&scene)
	if scene.Here != nil {
		scene.Here.TickSeconds = w.turn.tickMS / 1000
	}
	if b.clean {
		scene = cleanScene(w.env.Mem, scene)
	} else if b.trusted {
		scene = trustedScene(w.env.Mem, scene)
	}
	q.Hearsay = quotesOthers(scene)
	w.fit(q, slot, scene)
	q.Brief = w.briefQuestion(*q, b, scene, options)
	return options
}

// fit words a scene for the largest of a slot's models, and again for the smallest if that reads less.
func (w *wording) fit(q *brain.Question, slot Slot, scene prompts.Scene) {
	t := w.prompts.Turn(scene)
	q.Text, q.Opening = t.Fit(slot.Largest.Budget(q.System))
	if slot.Smallest != slot.Largest {
		q.ShortText, q.ShortOpening = t.Fit(slot.Smallest.Budget(q.System))
	}
}

// queueable lists the ids that an answer's "then" may hold.
func queueable(options []world.Option) (ids []string) {
	for _, o := range options {
		o.Verb = skill.Of(o.Verb).QueuedAs
		if o.Verb != "" && !slices.Contains(ids, o.ID()) {
			ids = append(ids, o.ID())
		}
	}
	return ids
}

func (w *wording) reflexQuestion(slot Slot, options []world.Option) brain.Question {
	q := brain.Question{Purpose: brain.ForReflex}
	if slot.Judges {
		q.ChoicePrompt = w.prompts.ChoicePrompt(w.style, true, w.env.Foes.Situation(), options)
	}
	if !slot.Reads {
		return q
	}
	q.System = w.prompts.Reflex(w.name, w.env.Mem.Book)
	if options[0].Verb == world.Dodge {
		q.Text = w.prompts.Glance(w.style, w.env.Foes.Situation(), options)
		q.Opening = q.Text
	} else {
		w.fit(&q, slot, glance(w.env, options))
	}
	return q
}
