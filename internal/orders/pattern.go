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

// Guide holds a small model to the orders that some plain words could mean.
type Guide struct {
	// Text is those words.
	Text string
	// Pattern is a regular expression for one order, in the few constructs that servers can turn into a grammar.
	Pattern string
}

// Guide allows each verb only with the names and the numbers that a text mentions, so that a verb whose kind of name
// is not there cannot be chosen. A noun that the game does not know may be copied, for Read to refuse.
func (r Reader) Guide(text string) Guide {
	p := patterner{r, r.mentionsIn(text)}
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
	return Guide{text, "^" + anyOf(append(rules, step)...) + "$"}
}

// patterner writes the parts of a pattern. An empty part is one that nothing can match.
type patterner struct {
	Reader
	mentions
}

func (p patterner) has(words ...string) bool {
	return slices.ContainsFunc(p.words, func(w string) bool { return slices.Contains(words, lower(w)) })
}

// guarding are the words of which a "guard" needs one. A small model would write it for any standing still.
var guarding = []string{"guard", "guarding", "bodyguard", "protect", "protection", "defend", "watch", "safe", "harm", "hurt", "cover", "escort", "sentry", "shield", "look", "hold", "alive"}

// prepositions make an order read as English does, which a small model finds easier.
var prepositions = map[world.Verb]string{world.Go: " to", world.Talk: " to", world.Drink: " at"}

func (p patterner) order(form *skill.Skill) string {
	verb, count := p.verb(form.Verb)+prepositions[form.Verb], ""
	if TakesCount(form) && form.Target != skill.Milestone {
		count = p.count(form)
	}
	target := p.name(form.Verb, form.Target)
	switch {
	case form.Verb == Never:
		return p.never()
	case form.Verb == Stay:
		return join("stay ", p.nearness(count), " ", target)
	case form.Verb == Avoid:
		return join("avoid ", p.place(Avoid))
	case form.Verb == world.Say:
		return join("say '", p.speech(), "'")
	case form.Verb == world.Pay, form.Target == skill.Offer, form.Target == skill.Fixture:
		return "" // The hero does these by itself, on the way to what a sentence asks for.
	case form.Target == skill.NoTarget, fixedTarget(form) != "":
		return verb + maybe(" ", count)
	case target == "", form.Verb == world.Guard && !p.has(guarding...):
		return ""
	case form.Has(skill.Endless):
		return verb + " " + target + maybe(" for ", count)
	case form.Target == skill.Place || form.Target == skill.Direction || form.Target == skill.Tile:
		return verb + " " + target
	}
	order, second := verb+" "+maybe(count, " ")+target, join(" "+form.Link+" ", p.name(form.Verb, form.Second))
	if form.Link == "" || form.Verb == world.Build || form.Verb == world.Take {
		return order + maybe(second)
	}
	return join(order, second)
}

// nearness is for a "stay", which a small model writes for any "stay here" unless the text must speak of distance.
func (p patterner) nearness(count string) string {
	within := join("within ", count, " of")
	switch {
	case p.has("near", "close", "far"):
		return anyOf(within, "near")
	case p.has("within", "radius", "step", "steps", "tile", "tiles", "cells", "paces", "squares"):
		return within
	}
	return ""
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
	level := anyOf(join(p.count(FormOf(Repeat)), "%?"), "50%")
	seen := slices.Concat(p.known("", Sight), p.strangers, []string{anyFoe})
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
		} else if ok {
			names = append(names, name)
		}
	}
	return names
}

// name matches what may follow a verb, where it takes a name of some kind.
func (p patterner) name(verb world.Verb, kind skill.Target) string {
	names := p.known(verb, kind)
	switch kind {
	case skill.Item, skill.Creature, skill.Building:
		names = append(names, p.nouns...)
	case skill.Player:
		names = append(names, p.people()...)
	case skill.Somebody:
		names = append(names, p.people()...)
		if verb != world.Follow { // It would take any noun for a player's name.
			names = append(names, p.nouns...)
		}
	case skill.Words:
		names = slices.Concat(p.known("", skill.Item), p.known("", skill.Place), p.nouns)
	case skill.Place:
		return anyOf(p.place(verb), nav.Start, here)
	}
	return p.literals(names)
}

// place matches one that the text mentions.
func (p patterner) place(verb world.Verb) string {
	names := slices.Concat(p.known(verb, skill.Place), p.people())
	if verb != world.Guard {
		names = append(names, p.nouns...)
	}
	return anyOf(append([]string{p.literals(names)}, p.positions...)...)
}

// people are the players of whom the text may speak, and whom the hero does not know by those names.
func (p patterner) people() []string {
	if p.Speaker != "" && p.has("me", "my", "i", "us", "i'm") {
		return append([]string{speaker}, p.strangers...)
	}
	return p.strangers
}

// literals matches any of some names. One with a word that means something in an order keeps its underscores.
func (patterner) literals(names []string) string {
	return anyOf(collect(names, func(name string) string {
		spaced := world.Spaced(name)
		tokens, _ := lex(spaced)
		plain := !slices.ContainsFunc(tokens, func(t token) bool { return t.kind != word || spell(t.text) != t.text })
		switch {
		case !plainName.MatchString(name), !plain && len(tokens) == 1:
			return ""
		case !plain:
			return strings.ReplaceAll(name, " ", "_")
		}
		return spaced
	})...)
}

// anyOf matches any of the parts.
func anyOf(parts ...string) string {
	parts = slices.Compact(slices.Sorted(slices.Values(collect(parts, func(part string) string { return part }))))
	if len(parts) <= 1 {
		return strings.Join(parts, "")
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
