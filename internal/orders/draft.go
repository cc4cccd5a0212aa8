package orders

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Cancel is the order that drops all others, and leaves the hero to its own goals. It stands alone.
const Cancel = "cancel"

// Cancels reports whether a text is that order, in any of the ways that people put it.
func Cancels(text string) bool {
	switch strings.Join(world.Words(text), " ") {
	case Cancel, "cancel orders", "cancel your orders", "carry on", "never mind", "dismissed", "as you were":
		return true
	}
	return false
}

// Draft is one order in the parts that a model fills in. A Count below zero is "all". Do alone may hold a whole order.
type Draft struct {
	Do, What    string
	Count       int
	With        string
	When, Until string
}

// String joins the parts, for a Reader. Those that the verb has no use for are left out.
func (d Draft) String() string {
	form := FormOf(world.Verb(lower(d.Do)))
	if form == nil {
		return strings.TrimSpace(d.Do + " " + d.What)
	}
	o := Order{Goal: world.Goal{Verb: form.Verb}}
	if form.Target != skill.NoTarget {
		o.Target = strings.TrimPrefix(cmp.Or(d.What, d.With), string(form.Verb)+":")
	}
	if TakesCount(form) {
		o.Count, o.All = max(d.Count, 0), d.Count < 0 && form.Has(skill.Moves)
	}
	switch {
	case form.Verb == Never:
		o.Target, o.With, _ = strings.Cut(o.Target, ":")
		if d.What != "" {
			o.With = cmp.Or(o.With, d.With)
		}
	case form.Link != "":
		o.With = strings.TrimPrefix(d.With, form.Link+" ")
	}
	o.Target, o.With = tidyPosition(o.Target), tidyPosition(o.With)
	text := o.String()
	if d.When != "" {
		text = "when " + strings.TrimPrefix(d.When, "when ") + " do " + text
	}
	if d.Until != "" {
		text += " until " + strings.TrimPrefix(d.Until, "until ")
	}
	return text
}

func tidyPosition(name string) string { return position.ReplaceAllString(name, "$1,$2") }

// WithAmounts gives each step that has no count the amount that some plain words ask for of its item. A small model often leaves it out.
func (l List) WithAmounts(book *world.Book, text string) string {
	amounts, texts := Amounts(book, text), make([]string, len(l))
	for i, o := range l {
		if form := FormOf(o.Verb); o.Count == 0 && !o.All && o.Until == nil && TakesCount(form) && !o.IsRule() && !form.Has(skill.Endless) {
			o.Count = min(amounts[o.Target], form.Limit())
		}
		texts[i] = o.String()
	}
	return strings.Join(texts, ", ")
}

// Neglects returns an error if some plain words ask for amounts of items, and the orders speak of none of those, nor of anything else that the words name.
func (l List) Neglects(book *world.Book, text string) error {
	amounts := Amounts(book, text)
	heeds := func(o Order) bool { return amounts[o.Target] > 0 || memory.Names(text, o.Target) }
	if len(amounts) == 0 || slices.ContainsFunc(l, heeds) {
		return nil
	}
	item := amounts.Names()[0]
	return fmt.Errorf("the owner speaks of %d %s, and no order does", amounts[item], item)
}
