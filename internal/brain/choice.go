package brain

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
)

// ChoicePrompt is a Question as a System-1 model takes it.
type ChoicePrompt struct {
	// State holds the facts that are not about one option, most important first.
	State []string
	// Choice has a criterion for each of the question's options, in their order.
	Choice Item
	// Side are further questions, asked in the same call.
	Side []Item
	// Rotations is the most orders in which the options are asked. Zero is one for each option.
	Rotations int
	// Lettered means that the labels name slots, and stay put when the options rotate.
	Lettered bool
}

// StateText joins the fields of a state.
func StateText(fields []string) string { return strings.Join(fields, "; ") }

// Text is the prompt's state and choice as plain lines.
func (p ChoicePrompt) Text() string { return Transcript(StateText(p.State), p.Choice) }

// Transcript writes a state and its questions as plain lines.
func Transcript(state string, items ...Item) string {
	var b strings.Builder
	b.WriteString(state)
	for _, item := range items {
		b.WriteString("\n" + item.Instructions)
		for _, c := range item.Criteria {
			b.WriteString("\n" + strings.Trim(c.Label+": "+c.Text, ": "))
		}
	}
	return b.String()
}

// Judge is a System-1 model. [Weigh] makes a Brain's answer from it.
type Judge interface {
	// Fits reports whether the model reads a state whole, beside each of the items.
	Fits(state string, items []Item) bool
	// Judge makes one request, and returns a probability for each criterion of each item. Its error is a *Fault.
	Judge(ctx context.Context, state string, items []Item) ([][]float64, Trace, error)
}

// Odds are a System-1 model's whole answer.
type Odds struct {
	// P is each option's probability, averaged over the rotations, and Spread how far it moved between them.
	P, Spread []float64
	// Side holds the chance of yes, or the expected level, for each side question by its id.
	Side map[string]float64
}

// Weigh asks a judge a prompt's choice in each rotation, and its side questions, in one request.
func Weigh(ctx context.Context, j Judge, q Question) (Answer, Trace, error) {
	prompt, n := q.ChoicePrompt, len(q.Options)
	turns := n
	if prompt.Rotations > 0 {
		turns = min(prompt.Rotations, n)
	}
	items := make([]Item, turns, turns+len(prompt.Side))
	for turn := range items {
		items[turn] = prompt.rotated(turn * n / turns)
	}
	items = append(items, prompt.Side...)
	kept := len(prompt.State)
	for kept > 1 && !j.Fits(StateText(prompt.State[:kept]), items) {
		kept--
	}
	all, trace, err := j.Judge(ctx, StateText(prompt.State[:kept]), items)
	for _, field := range prompt.State[kept:] {
		trace.Cuts = append(trace.Cuts, fmt.Sprintf("left out %q", field))
	}
	if err != nil {
		return Answer{}, trace, err
	}
	odds := &Odds{P: make([]float64, n), Spread: make([]float64, n), Side: make(map[string]float64, len(prompt.Side))}
	for option := range n {
		least, most := math.Inf(1), math.Inf(-1)
		for turn := range turns {
			p := all[turn][(option+n-turn*n/turns)%n]
			odds.P[option], least, most = odds.P[option]+p/float64(turns), min(least, p), max(most, p)
		}
		odds.Spread[option] = most - least
	}
	for i, item := range prompt.Side {
		for level, p := range all[turns+i] {
			odds.Side[item.ID] += float64(level) * p
		}
	}
	// Sums in different orders differ in their last bits, which must not break a tie.
	top := slices.Max(odds.P) - 1e-9
	return Answer{Action: q.Options[slices.IndexFunc(odds.P, func(p float64) bool { return p >= top })], Odds: odds}, trace, nil
}

// rotated is the choice with option by in its first slot.
func (p ChoicePrompt) rotated(by int) Item {
	item, criteria := p.Choice, p.Choice.Criteria
	item.Criteria = slices.Concat(criteria[by:], criteria[:by])
	if by > 0 {
		item.ID = fmt.Sprintf("%s_%d", item.ID, by)
	}
	for i := 0; p.Lettered && i < len(criteria); i++ {
		item.Criteria[i].Label = criteria[i].Label
	}
	return item
}

// OddsOf turns the weights of some options into their chances, or says why they will not do.
func OddsOf(weights []float64, options int) (*Odds, error) {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	if len(weights) != options {
		return nil, Faultf(BadAnswer, "it gave %d weights for %d options", len(weights), options)
	} else if !(total > 0) || math.IsInf(total, 0) || slices.Min(weights) < 0 {
		return nil, Faultf(BadAnswer, "its weights were %v, and must be finite, none negative and one above zero", weights)
	}
	odds := &Odds{P: make([]float64, options), Spread: make([]float64, options)}
	for i, w := range weights {
		odds.P[i] = w / total
	}
	return odds, nil
}
