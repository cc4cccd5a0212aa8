package orders

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// The names that depend on who gives an order, and where the hero is then.
const speaker, here = "me", "here"

// fewWords is the most that may be said or asked about without quotes. More are likely a wish in plain words.
const fewWords = 3

// otherLinks are what people type for a verb's own link.
var otherLinks = map[string][]string{
	"at":   {"at", "in", "into", "inside", "by", "near", "beside", "next to", "next", "on", "to"},
	"from": {"from", "out of", "out", "at"}, "to": {"to"}, "about": {"about"},
}

// leadIns may come before a place or a person, and add nothing.
var leadIns = []string{"back to", "back", "over to", "close to", "next to", "to", "at", "near", "by", "with", "of", "around", "inside", "in", "on", "from"}

// arguments reads what follows a verb: its target, its count and its second name, in any order that makes sense.
func (p *parser) arguments(form *skill.Skill) (Order, error) {
	if form.Verb == world.Say {
		return p.speech(form)
	}
	o, links := Order{Goal: world.Goal{Verb: form.Verb}}, otherLinks[form.Link]
	if p.accept(":") && form.Target != skill.NoTarget && !p.countBeforeName(form) {
		o.Target = p.name(true, links)
	}
	for counted := false; !p.atEnd(); {
		before := len(p.tokens)
		switch {
		case p.peek().is(fillers...), p.peek().is("for", "within"):
			p.next()
		case !counted && p.count(&o):
			counted = true
			if err := checkCount(form, o); err != nil {
				return o, err
			}
		case o.With == "" && p.accept(links...):
			p.skipFillers()
			o.With = p.name(false, nil)
			if o.With == "" {
				return o, errForm(form, "needs a name after "+form.Link)
			}
		case form.Target == skill.NoTarget:
			p.accept(here, "there")
		case o.Target == "" && (p.accept("of") || form.Target != skill.Item && p.accept(leadIns...)):
		case o.Target == "":
			o.Target = p.name(false, links)
		case form.Verb == world.Give && o.With == "" && p.peek().kind == word && !p.peek().is(string(Repeat), string(world.Wait)):
			o.With, o.Target = o.Target, p.name(false, links) // "Give Ada 5 reeds."
		}
		if len(p.tokens) < before {
			continue
		}
		if formNamed(p.peek().key) != nil {
			break
		}
		return o, errForm(form, fmt.Sprintf("has no use for %q", world.Clip(p.peek().text, mostQuoted)))
	}
	return complete(form, o)
}

// countBeforeName tells "get:10 ore" from "talk:10", where the number is an id.
func (p *parser) countBeforeName(form *skill.Skill) bool {
	_, used := readNumber(p.tokens)
	rest := parser{tokens: p.tokens[used:]}
	return used > 0 && form.Target != skill.Thing && rest.peek().kind == word && !rest.atEnd() && !rest.peek().is(keywords...)
}

// count reads one into an order, if one comes next.
func (p *parser) count(o *Order) bool {
	if p.accept("all") {
		o.All = true
		return true
	}
	n, ok := p.number()
	if ok {
		o.Count = n
		p.accept(units...)
	}
	return ok
}

func checkCount(form *skill.Skill, o Order) error {
	switch {
	case o.All && !form.Has(skill.Moves):
		return errForm(form, `needs a number, and not "all"`)
	case !o.All && (o.Count < 1 || o.Count > form.Limit()):
		return fmt.Errorf("the count of %s is %d, and must be from 1 to %d", world.Clip(o.ID(), mostQuoted), o.Count, form.Limit())
	}
	return nil
}

// complete fills in what an order may leave out, and refuses one that lacks more.
func complete(form *skill.Skill, o Order) (Order, error) {
	o.Target = cmp.Or(o.Target, fixedTarget(form))
	target := strings.ToLower(o.Target)
	if form.Verb == Stay && o.Count == 0 && (target == "" || target == here || target == "there" || target == "put") {
		return Order{Goal: world.Goal{Verb: world.Wait}}, nil
	}
	// "Give me reeds" has its names the other way round.
	if first, item, _ := strings.Cut(o.Target, "_"); strings.EqualFold(first, speaker) && item != "" && form.Verb == world.Give && o.With == "" {
		o.Target, o.With = strings.TrimSpace(item), speaker
	}
	switch {
	case o.Target == "" && form.Target != skill.NoTarget && (!form.Has(skill.Vague) || form.Link != ""):
		return o, errForm(form, "needs a name")
	case o.With == "" && form.Second == skill.Words:
		return o, errForm(form, "needs a subject")
	case form.Second == skill.Words && strings.Count(o.With, "_") >= fewWords:
		return o, errors.New("put a subject of many words in quotes")
	}
	return o, checkNames(o)
}

func (p *parser) speech(form *skill.Skill) (Order, error) {
	o := Order{Goal: world.Goal{Verb: form.Verb}}
	p.accept(":")
	if p.peek().kind == quoted {
		o.Target = world.Line(p.next().text, MaxLength)
	} else {
		var words []string
		for !p.atEnd() {
			if len(words) == fewWords || p.peek().is("to") {
				return o, errors.New(`put what is to be said in quotes, as in say:"Good morning"`)
			}
			words = append(words, p.next().text)
		}
		o.Target = world.Line(strings.Join(words, " "), MaxLength)
	}
	if o.Target == "" {
		return o, errors.New(`say needs words, as in say:"Good morning"`)
	}
	return o, checkNames(o)
}
