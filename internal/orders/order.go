// Package orders is what the owner wants, as data.
//
// [Parse] reads the order language, by the table of skills, and needs no game. A [Reader] also settles the names by
// what one hero knows, and refuses orders that cannot hold together. A [Mission] keeps the standing rules in force,
// says which goal is due, and judges when each step is done or cannot be. Plain words are left to a language model,
// whose answer is read like any typed order.
package orders

import (
	"strconv"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// MaxLength is the most characters in a mission.
	MaxLength = memory.MaxMessage
	// The most orders in a list, and the most of those that begin with "when".
	maxOrders, maxAlarms = 100, 16
)

// The verbs that are no skills: the standing rules, and the step that starts the others again.
const (
	Never  world.Verb = "never"
	Keep   world.Verb = "keep"
	Stay   world.Verb = "stay"
	Avoid  world.Verb = "avoid"
	Repeat world.Verb = "repeat"
)

// Order is one step or one standing rule. A count of zero is one that was not given.
// The Target of a "never" is a verb, and its With is that verb's target, if it has one.
type Order struct {
	world.Goal
	// All stands for a count.
	All bool
	// When makes a step one that interrupts. Until makes it go on to that point, and no further. Either may be nil.
	When, Until *Condition
}

// List is orders as they were given.
type List []Order

// IsRule reports whether it lasts until the orders are replaced.
func (o Order) IsRule() bool {
	return o.When != nil || o.Verb == Never || o.Verb == Keep || o.Verb == Stay || o.Verb == Avoid
}

func (o Order) isStep() bool { return !o.IsRule() && o.Verb != Repeat }

// endless reports whether nothing but other orders would end it.
func (o Order) endless() bool {
	return o.Count == 0 && o.Until == nil && (o.Verb == Repeat || skill.Of(o.Verb).Has(skill.Endless))
}

// forbids is what a "never" rules out.
func (o Order) forbids() world.Goal { return world.Goal{Verb: world.Verb(o.Target), Target: o.With} }

// String is the canonical form, which Parse reads back as the same order.
func (o Order) String() string {
	var b strings.Builder
	if o.When != nil {
		b.WriteString("when " + o.When.String() + " do ")
	}
	b.WriteString(string(o.Verb))
	switch {
	case o.Verb == Never && o.With != "":
		b.WriteString(":" + o.Target + ":" + spell(o.With))
	case o.Verb == Never:
		b.WriteString(":" + o.Target)
	case o.Verb == world.Say:
		b.WriteString(":" + quote(o.Target))
	case o.Target != "":
		b.WriteString(":" + spell(o.Target))
	}
	if o.All {
		b.WriteString(" all")
	} else if o.Count > 0 {
		b.WriteString(" " + strconv.Itoa(o.Count))
	}
	if link := skill.Of(o.Verb).Link; link != "" && o.With != "" {
		b.WriteString(" " + link + " " + spell(o.With))
	}
	if o.Until != nil {
		b.WriteString(" until " + o.Until.String())
	}
	return b.String()
}

// String is the canonical form.
func (l List) String() string {
	texts := make([]string, len(l))
	for i, o := range l {
		texts[i] = o.String()
	}
	return strings.Join(texts, ", ")
}

func (l List) filter(test func(Order) bool) (kept List) {
	for _, o := range l {
		if test(o) {
			kept = append(kept, o)
		}
	}
	return kept
}

func (l List) with(verb world.Verb) List {
	return l.filter(func(o Order) bool { return o.Verb == verb })
}
