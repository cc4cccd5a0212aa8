package orders

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// mostOffered is how many of the game's own names are offered in place of a word that is none of them.
const mostOffered = 60

// Guide holds a small model to the orders that some plain words could mean.
type Guide struct {
	// Pattern is a regular expression for one order, in the few constructs that servers can turn into a grammar.
	Pattern string
	// Names are the game's own, for a model that has to translate some of the words. There are none on a first try.
	Names []string
}

// Guide allows each verb only with the names and the numbers that a text mentions, so that a verb whose kind of name
// is not there cannot be chosen. At first a noun that the game does not know may be copied. With translate, the game's own names take its place.
func (r Reader) Guide(text string, translate bool) Guide {
	p := patterner{Reader: r, mentions: r.mentionsIn(text)}
	if translate && len(p.nouns) > 0 {
		book := r.Env.Mem.Book
		p.offered = slices.Concat(book.ItemNames, book.CreatureNames, world.Sorted(book.Tiles))
		p.offered = p.offered[:min(len(p.offered), mostOffered)]
	}
	var steps, rules []string
	for _, form := range Forms(r.Env.Mem.Book.Traits) {
		if o := (Order{Goal: world.Goal{Verb: form.Verb}}); o.isStep() {
			steps = append(steps, p.order(form))
		} else {
			rules = append(rules, p.order(form))
		}
	}
	step := anyOf(steps...)
	if p.has("when", "whenever", "if", "time", "once", "soon", "should", "moment") {
		step = maybe("when ", p.condition(), " do ") + step
	}
	if p.has("until", "till") {
		step += maybe(" until ", p.condition())
	}
	return Guide{"^" + anyOf(append(rules, step)...) + "$", collect(p.offered, world.Spaced)}
}

// patterner writes the parts of a pattern. An empty part is one that nothing can match.
type patterner struct {
	Reader
	mentions
	offered []string
}

func (p patterner) has(words ...string) bool {
	return slices.ContainsFunc(p.words, func(w string) bool { return slices.Contains(words, lower(w)) })
}

// cue is a part that matches if the text has one of some words.
func (p patterner) cue(words ...string) string { return map[bool]string{true: "()"}[p.has(words...)] }

// prepositions make an order read as English does, which a small model finds easier.
var prepositions = map[world.Verb]string{world.Go: " to", world.Talk: " to", world.Drink: " at"}

func (p patterner) order(form *skill.Skill) string {
	verb, count := p.verb(form.Verb)+prepositions[form.Verb], ""
	if takesCount(form) && form.Target != skill.Milestone {
		count = p.count(form)
	}
	target := p.name(form.Verb, form.Target)
	switch {
	case form.Verb == Never:
		return p.never()
	case form.Verb == Stay:
		return ifAny(p.cue("within", "steps", "tiles", "cells", "paces", "near", "close", "far"), join("stay ", anyOf(join("within ", count, " of"), ifAny(p.cue("near", "close", "far"), "near")), " ", target))
	case form.Verb == Avoid:
		return join("avoid ", anyOf(slices.Concat(p.positions, []string{p.literals(slices.Concat(p.known(Avoid, skill.Place), p.strangers, p.nouns))})...))
	case form.Verb == world.Say:
		return join("say '", p.speech(), "'")
	case form.Verb == world.Pay, form.Target == skill.Offer, form.Target == skill.Fixture:
		return "" // The hero does these by itself, on the way to what a sentence asks for.
	case form.Target == skill.NoTarget, fixedTarget(form) != "":
		return verb + maybe(" ", count)
	case form.Has(skill.Endless):
		return join(verb, " ", target) + ifAny(target, maybe(" for ", count))
	case form.Target == skill.Place || form.Target == skill.Direction || form.Target == skill.Tile:
		return join(verb, " ", target)
	}
	order := join(verb+" "+maybe(count, " "), target)
	if form.Link == "" {
		return order
	} else if second := join(" "+form.Link+" ", p.name(form.Verb, form.Second)); form.Verb != world.Build && form.Verb != world.Take {
		return join(order, second)
	} else {
		return order + ifAny(order, maybe(second))
	}
}

// verb matches its own word, and any other for it that the text has.
func (p patterner) verb(verb world.Verb) string {
	words := []string{string(verb)}
	for word, meant := range synonyms {
		if meant == verb && p.has(word) {
			words = append(words, word)
		}
	}
	return anyOf(words...)
}

func (p patterner) count(form *skill.Skill) string {
	var counts []string
	for _, n := range p.numbers {
		if n > 0 && n <= form.Limit() {
			counts = append(counts, strconv.Itoa(n))
		}
	}
	if form.Has(skill.Moves) && p.has("all", "everything") {
		counts = append(counts, "all")
	}
	return anyOf(counts...)
}

func (p patterner) never() string {
	rules := []string{string(world.Fight) + maybe(" ", p.name(world.Hunt, skill.Creature)), string(world.Flee)}
	for _, form := range skill.For(p.Env.Mem.Book.Traits) {
		if slices.Contains(forbiddable(), string(form.Verb)) && form.Target == skill.Item {
			rules = append(rules, string(form.Verb)+maybe(" ", p.literals(p.known(form.Verb, skill.Item))))
		} else if slices.Contains(forbiddable(), string(form.Verb)) {
			rules = append(rules, string(form.Verb))
		}
	}
	return "never " + anyOf(rules...)
}

func (p patterner) condition() string {
	stats := append(world.Sorted(p.Env.Mem.Last.Stats), p.known("", skill.Item)...)
	level := anyOf(join(p.count(formOf(Repeat)), "%?"), "50%")
	seen := slices.Concat(p.known("", aSight), p.strangers, []string{anyFoe})
	return anyOf(join(p.literals(stats), " (below|above) ", level), "bag full", join(p.literals(seen), " (in|out of) sight"))
}

// speech is a quotation from the text, or else any few words if the text asks for some.
func (p patterner) speech() string {
	if len(p.quotations) > 0 {
		return anyOf(collect(p.quotations, func(q string) string { return speakable.Replace(unspeakable.ReplaceAllString(q, "")) })...)
	} else if p.has("say", "tell", "greet", "shout", "announce", "thank") {
		return "[A-Za-z0-9 ,.!?]+"
	}
	return ""
}

var (
	unspeakable = regexp.MustCompile(`[^\pL\pN ,.!?'’:;-]`)
	speakable   = strings.NewReplacer(".", "[.]", "?", "[?]", "'", "’")
	plainName   = regexp.MustCompile(`^[\pL\pN][\pL\pN _-]*$`)
)

// known lists the mentioned names of some kind, each as the hero knows it and as the text has it.
func (p patterner) known(verb world.Verb, kind skill.Target) (names []string) {
	for _, name := range p.vocabulary().names(verb, kind) {
		if typed, ok := p.names[name]; ok && !strings.EqualFold(typed, name) {
			names = append(names, typed, name)
		} else if ok || slices.Contains(p.offered, name) {
			names = append(names, name)
		}
	}
	return names
}

// name matches what may follow a verb, where it takes a name of some kind.
func (p patterner) name(verb world.Verb, kind skill.Target) string {
	names := p.known(verb, kind)
	people := p.strangers
	if p.Speaker != "" && p.has("me", "my", "i", "us", "i'm") {
		people = append(people, speaker)
	}
	switch kind {
	case skill.Item, skill.Creature, skill.Building:
		names = append(names, p.nouns...)
	case skill.Player:
		names = people
		names = append(names, p.known(verb, kind)...)
	case skill.Somebody:
		names = slices.Concat(names, people, p.nouns)
	case skill.Words:
		names = slices.Concat(p.known("", skill.Item), p.known("", skill.Place), p.nouns)
	case skill.Place:
		return anyOf(append(p.positions, p.literals(slices.Concat(names, people, p.nouns, []string{nav.Start, here})))...)
	}
	return p.literals(names)
}

// literals matches any of some names. One with a word that means something in an order keeps its underscores.
func (patterner) literals(names []string) string {
	return anyOf(collect(names, func(name string) string {
		spaced := world.Spaced(name)
		tokens, _ := lex(spaced)
		switch {
		case !plainName.MatchString(name):
			return ""
		case slices.ContainsFunc(tokens, func(t token) bool { return t.kind != word || spell(t.text) != t.text }):
			return ifAny(map[bool]string{true: name}[len(tokens) > 1], strings.ReplaceAll(name, " ", "_"))
		}
		return spaced
	})...)
}

// anyOf matches any of the parts.
func anyOf(parts ...string) string {
	parts = slices.Compact(slices.Sorted(slices.Values(collect(parts, func(part string) string { return part }))))
	if len(parts) == 0 {
		return ""
	}
	return "(" + strings.Join(parts, "|") + ")"
}

// join matches the parts in a row.
func join(parts ...string) string {
	if slices.Contains(parts, "") {
		return ""
	}
	return strings.Join(parts, "")
}

// maybe matches the parts in a row, or nothing at all. It is empty if they cannot match, and so is added with + and not with join.
func maybe(parts ...string) string { return join("(", join(parts...), ")?") }

// ifAny is an addition to a part, unless that cannot match.
func ifAny(part, addition string) string {
	if part == "" {
		return ""
	}
	return addition
}
