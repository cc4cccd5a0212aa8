// Package interpret makes orders of an owner's plain words, with a small model that knows no game.
//
// [Gloss] splits the words, and marks the numbers and the game's names among them. The model chooses the verbs, and points
// at the words for their names and counts. Code then finds which of the game's names those words mean, and checks each
// reading as it does typed orders. A reading that is not likely enough is offered, and not acted on.
package interpret

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// A reading is acted on if it has this probability, and is otherwise offered if it has the second.
	sure, worthOffering = 0.62, 0.05
	mostOffered         = 3
	// A reading counts for these shares if it has a name that the game lacks, for each number that it leaves out, and for each cell.
	refusedShare, numberShare, cellShare = 0.5, 0.3, 0.05
)

// The errors for words that give no orders.
var (
	ErrNoOrder = errors.New("it does not sound like an order")
	ErrUnclear = errors.New("it is not clear what is wanted")
)

// Reading is one thing that some words may mean: orders, a cancelling of all orders, or else why it cannot be done.
type Reading struct {
	Orders orders.List
	Cancel bool
	Err    error
	P      float64
	// sense is the same for two that differ too little to ask about.
	sense string
}

// Interpreter reads for one hero, as things stand.
type Interpreter struct {
	orders.Reader
	Parser brain.Parser
	// TickMS is how long a tick takes, or zero if that is not fixed.
	TickMS float64
}

// Read returns the one reading of a text that is sure. If there is none it returns the best few that could be carried out,
// or else one with ErrUnclear, and certain is false.
func (in Interpreter) Read(text string) (readings []Reading, certain bool) {
	names := lexiconOf(in.Reader)
	tokens := Gloss(text, names, in.Parser)
	if len(tokens) == 0 {
		return []Reading{{Err: ErrNoOrder}}, true
	} else if len(tokens) > brain.MaxWords {
		return []Reading{{Err: fmt.Errorf("the bundled model reads up to %d words and marks of punctuation; say it in fewer", brain.MaxWords)}}, true
	}
	all := sentence{Interpreter: in, text: text, tokens: tokens, names: names}.readings()
	if len(all) > 0 && all[0].P >= sure {
		return all[:1], true
	}
	offers := slices.DeleteFunc(slices.Clone(all), func(r Reading) bool { return r.Err != nil || r.P < worthOffering })
	switch {
	case len(offers) > 0:
		return offers[:min(len(offers), mostOffered)], false
	case len(all) > 0 && all[0].Err != nil:
		return all[:1], false
	}
	return []Reading{{Err: ErrUnclear}}, false
}

// sentence is a text that is being read.
type sentence struct {
	Interpreter
	text   string
	tokens []Token
	names  Lexicon
}

// readings lists them all, with the likeliest first. What their probabilities leave over is for those that the model has not found.
func (s sentence) readings() (all []Reading) {
	words := make([]brain.Word, len(s.tokens))
	for i, t := range s.tokens {
		words[i] = t.Word
	}
	total := 1.0
	for _, parse := range s.Parser.Parse(words) {
		heed := s.heed(parse)
		for _, r := range s.readingsOf(parse) {
			total -= r.P
			r.P *= heed
			if errors.Is(r.Err, skill.ErrNoSuch) {
				r.P *= refusedShare
			}
			total += r.P
			if same := slices.IndexFunc(all, func(other Reading) bool { return other.sense == r.sense }); same >= 0 {
				all[same].P += r.P
			} else {
				all = append(all, r)
			}
		}
	}
	for i := range all {
		all[i].P /= total
	}
	slices.SortStableFunc(all, func(a, b Reading) int { return cmp.Compare(b.P, a.P) })
	return all
}

// heed is less than one if a parse leaves out numbers or cells.
func (s sentence) heed(parse brain.Parse) float64 {
	share := 1.0
	for i, t := range s.tokens {
		switch {
		case len(parse.Parts) == 1 && orders.FormOf(world.Verb(parse.Parts[0].Symbol)) == nil, slices.ContainsFunc(parse.Parts, func(p brain.Part) bool { return p.From <= i && i < p.To }):
		case t.Marks&brain.MarkCell != 0:
			share *= cellShare
		case t.Marks&brain.MarkNumber != 0 && t.value != "1":
			share *= numberShare
		}
	}
	return share
}

// readingsOf has one for each likely choice of the names that a parse points at, or none if it is not well formed.
func (s sentence) readingsOf(parse brain.Parse) (readings []Reading) {
	if len(parse.Parts) == 1 {
		switch symbol := parse.Parts[0].Symbol; symbol {
		case "none":
			return []Reading{{Err: ErrNoOrder, P: parse.P, sense: symbol}}
		case "unclear":
			return []Reading{{Err: ErrUnclear, P: parse.P, sense: symbol}}
		case orders.Cancel:
			return []Reading{{Cancel: true, P: parse.P, sense: symbol}}
		}
	}
	for _, d := range s.drafts(parse) {
		r := Reading{P: d.p}
		r.Orders, r.Err = s.Reader.Read(d.list.String())
		if r.Err != nil {
			r.sense = "refused"
		} else {
			r.sense = s.senseOf(r.Orders)
		}
		readings = append(readings, r)
	}
	return readings
}

// senseOf leaves out how an item is to be come by, a step that the next would take anyway, the order of the rules, and whether it is "here" or the start.
func (s sentence) senseOf(given orders.List) string {
	var list orders.List
	for i, o := range given {
		if o.Verb == world.Gather || o.Verb == world.Make {
			o.Verb = world.Get
		}
		if home := s.Env.Mem.Start; home != nil && home.At == s.Here {
			o.Target, o.With = strings.Replace(o.Target, s.Here.String(), start, 1), strings.Replace(o.With, s.Here.String(), start, 1)
		}
		next := append(given[i+1:len(given):len(given)], orders.Order{})[0]
		fetched := o.Verb == world.Get && next.Target == o.Target && next.Count == o.Count && (next.Verb == world.Give || next.Verb == world.Put)
		reached := o.Verb == world.Go && (next.With == o.Target || next.Target == o.Target && next.Verb != world.Go) && !next.IsRule()
		if !fetched && !reached || o.IsRule() {
			list = append(list, o)
		}
	}
	rules := slices.DeleteFunc(slices.Clone(list), func(o orders.Order) bool { return !o.IsRule() })
	slices.SortFunc(rules, func(a, b orders.Order) int { return cmp.Compare(a.String(), b.String()) })
	list = append(slices.DeleteFunc(list, orders.Order.IsRule), rules...)
	return list.String()
}
