package orders

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const mostCompletions = 8

// Completion is one way to finish the word that is being typed.
type Completion struct {
	// Text is the whole line with Word in its place. Help says what a verb does.
	Text string `json:"text"`
	Word string `json:"word"`
	Help string `json:"help,omitempty"`
}

// Complete offers verbs, and the names that a hero knows, for the last word of a line.
func Complete(s *memory.Snapshot, line string) (all []Completion) {
	head := line[:strings.LastIndexAny(line, " ,;:\n")+1]
	typed := lower(line[len(head):])
	tokens, err := lex(head)
	if err != nil || s.Book == nil || CheckLength(line) != nil || strings.TrimSpace(line) == "" {
		return nil
	}
	verb, kind := expected(tokens)
	if kind == skill.NoTarget {
		return completeVerb(s.Book.Traits, head, typed)
	}
	names := slices.Compact(slices.Sorted(slices.Values(vocabulary{s.Book, &s.State, s.Shortages, s.Rooms}.names(verb, kind))))
	begins := func(name string) bool { return strings.HasPrefix(lower(name), typed) }
	within := func(name string) bool { return !begins(name) && strings.Contains(lower(name), "_"+typed) }
	for _, name := range append(keep(slices.Clone(names), begins), keep(names, within)...) {
		if len(all) < mostCompletions && name != line[len(head):] {
			all = append(all, Completion{Text: head + spell(name), Word: name})
		}
	}
	return all
}

func completeVerb(game world.Traits, head, typed string) (all []Completion) {
	for _, form := range Forms(game) {
		word := string(form.Verb)
		if form.Target != skill.NoTarget {
			word += ":"
		}
		if typed != "" && word != typed && strings.HasPrefix(word, typed) && len(all) < mostCompletions {
			all = append(all, Completion{Text: head + word, Word: Usage(form), Help: form.Help})
		}
	}
	return all
}

// expected says what kind of name comes after some tokens, and for which verb. It is NoTarget where a verb does, and Words where nothing known does.
func expected(tokens []token) (verb world.Verb, kind skill.Target) {
	var form *skill.Skill
	for _, t := range tokens {
		_, counted := readNumber([]token{t})
		switch {
		case t.kind == separator || t.is("do"):
			form, verb, kind = nil, "", skill.NoTarget
		case t.is("when", "until"):
			form, verb, kind = nil, "", Level
		case t.kind == colon || counted > 0 || t.is(fillers...) || t.is("all"):
		case (kind == skill.NoTarget || kind == aVerb) && formNamed(t.key) != nil:
			form = formNamed(t.key)
			verb, kind = form.Verb, form.Target
			if kind == skill.NoTarget {
				kind = skill.Words
			}
		case form != nil && kind == skill.Words && t.is(otherLinks[form.Link]...):
			kind = form.Second
		case kind != skill.Place || !t.is(leadIns...):
			kind = skill.Words
		}
	}
	return verb, kind
}
