package hero

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// How much of each part of an answer is kept, in characters.
const (
	mostName, mostRaw                = 80, 16 << 10
	mostThoughts, mostGoal, mostPlan = 400, 160, 300
)

// questions are those that have been put to a brain and not yet answered: at most one in each slot.
type questions struct {
	out    *Effects
	lastID int64
	asked  map[string]*asked
}

// asked is one such question.
type asked struct {
	brain.Question
	id       int64
	options  []world.Option
	decision memory.Decision
	// turn, upTo, from and mission are how things stood when it was asked.
	turn    int
	upTo    moment
	from    world.Place
	mission string
	// request is what the owner said, if the question is about that.
	request *memory.Request
	// clean means that its turn left out all that came from other players.
	clean bool
	// login is the number of the login's question that it is about, or zero.
	login int
	// void means that its world or its brain has been left behind.
	void bool
}

// ask sends a question to the slot that its decision names.
func (qs *questions) ask(q *asked) {
	for _, o := range q.options {
		q.Options = append(q.Options, o.ID())
	}
	qs.lastID++
	q.id = qs.lastID
	qs.asked[q.decision.Slot] = q
	qs.out.Questions = append(qs.out.Questions, Question{q.id, q.decision.Slot, q.Question})
}

// pending returns a slot's question, or nil.
func (qs *questions) pending(slot string) *asked { return qs.asked[slot] }

// take returns the question that an answer is for, or nil, and frees its slot.
func (qs *questions) take(id int64) *asked {
	for slot, q := range qs.asked {
		if q.id == id {
			delete(qs.asked, slot)
			return q
		}
	}
	return nil
}

// void makes the answer to a slot's question count for nothing. The slot stays taken until that comes.
func (qs *questions) void(slot string) {
	if q := qs.asked[slot]; q != nil {
		q.void = true
	}
}

// record fills in the question's decision. It also returns the option that was chosen, or nil if the answer cannot be used.
func (q *asked) record(r brain.Result) (memory.Decision, *world.Option) {
	d := q.decision
	d.By, d.Model, d.Request = r.Kind, cmp.Or(world.Line(r.Version, mostName), r.Model), world.Line(r.Request, mostName)
	d.System, d.Prompt, d.Schema, d.Chain, d.Cuts = r.System, r.Prompt, r.Schema, r.Chain, r.Cuts
	d.Answer = world.Clip(r.Raw, mostRaw)
	d.Millis, d.TokensIn, d.TokensOut, d.Cost = int(r.Took.Milliseconds()), r.In, r.Out, r.Cost

	chosen := slices.Index(q.Options, r.Action)
	switch {
	case r.Err != nil:
		d.Outcome, d.Error = memory.Failed, r.Err.Error()
		return d, nil
	case chosen < 0:
		d.Outcome, d.Error = memory.Failed, "its action was not one of the options"
		return d, nil
	}
	d.Choice, d.Then = r.Action, r.Then
	d.Thoughts, d.Goal, d.Plan = world.Line(r.Thoughts, mostThoughts), world.Line(r.Goal, mostGoal), world.Line(r.Plan, mostPlan)
	if odds := r.Odds; odds != nil {
		d.State, d.Side, d.Spread = brain.StateText(q.ChoicePrompt.State), odds.Side, new(slices.Max(odds.Spread))
		for i := range d.Options {
			o := &d.Options[i]
			o.Text, o.P, o.Spread = q.ChoicePrompt.Choice.Criteria[i].Text, fourPlaces(odds.P[i]), fourPlaces(odds.Spread[i])
		}
	}
	return d, &q.options[chosen]
}

func fourPlaces(v float64) *float64 { return new(math.Round(v*1e4) / 1e4) }
