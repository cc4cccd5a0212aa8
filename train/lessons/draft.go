package main

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/interpret"
)

// stretch is a part of a sentence. One that fills a blank or is pointed at has a kind, and a name if a game could have it as one.
type stretch struct{ text, kind, name string }

// order is one of a meaning's. Its parts are symbols, as strings, and stretches.
type order []any

// draft is a sentence and its meaning. Bare is true if it begins with a verb of command, and is one clause.
type draft struct {
	stretches []*stretch
	orders    []order
	bare      bool
}

func (d draft) text() string {
	var b strings.Builder
	for _, s := range d.stretches {
		b.WriteString(s.text)
	}
	return b.String()
}

func (o order) is(symbols ...string) bool {
	first, _ := o[0].(string)
	return slices.Contains(symbols, first)
}

func (o order) isRule() bool { return o.is("never", "keep", "stay", "avoid", "when") }

func (d draft) has(symbols ...string) bool {
	return slices.ContainsFunc(d.orders, func(o order) bool { return o.is(symbols...) })
}

func (d draft) isOrder() bool { return !d.has("none", "unclear", "cancel") }

func (d draft) onlyRules() bool {
	return !slices.ContainsFunc(d.orders, func(o order) bool { return !o.isRule() })
}

// ends reports whether a step could follow it.
func (d draft) ends() bool {
	return !d.has("repeat") && !slices.ContainsFunc(d.orders, func(o order) bool {
		return o.is("wait") && len(o) == 1 || o.is("follow", "guard") && len(o) == 2
	})
}

// lesson points the meaning at some tokens of its text. The steps come before the rules, so that one meaning has one form.
// It is false if the sentence is too long, or has run together what the meaning points at.
func (d draft) lesson(tokens []interpret.Token) (l lesson, ok bool) {
	const longest = 80
	l.Text = d.text()
	for _, t := range tokens {
		l.Words = append(l.Words, t.Word)
	}
	starts, at := map[*stretch]int{}, 0
	for _, s := range d.stretches {
		starts[s], at = at, at+len(s.text)
	}
	rules := slices.DeleteFunc(slices.Clone(d.orders), func(o order) bool { return !o.isRule() })
	for i, o := range append(slices.DeleteFunc(slices.Clone(d.orders), order.isRule), rules...) {
		if i > 0 {
			l.Meaning = append(l.Meaning, brain.Part{Symbol: ","})
		}
		for _, part := range o {
			s, points := part.(*stretch)
			if !points {
				l.Meaning = append(l.Meaning, brain.Part{Symbol: part.(string)})
				continue
			}
			span, whole := spanOf(tokens, starts[s], starts[s]+len(s.text))
			if !whole {
				return l, false
			}
			l.Meaning = append(l.Meaning, span)
		}
	}
	return l, len(tokens) > 0 && len(tokens) <= longest && len(l.Meaning) < longest/2
}

// spanOf finds the tokens of some bytes, less any article.
func spanOf(tokens []interpret.Token, from, to int) (span brain.Part, whole bool) {
	span.From = slices.IndexFunc(tokens, func(t interpret.Token) bool { return t.To > from })
	if span.From < 0 {
		return span, false
	}
	span.To = span.From
	for span.To < len(tokens) && tokens[span.To].From < to {
		span.To++
	}
	if span.To-span.From > 1 && slices.Contains([]string{"a", "an", "the"}, tokens[span.From].Text) {
		span.From++
	}
	// Brackets and quotes may be part of a token, and not of the stretch.
	return span, span.To > span.From && tokens[span.From].From >= from-3 && tokens[span.To-1].To <= to+3
}
