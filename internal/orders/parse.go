package orders

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// mostQuoted is how much of a wrong word an error repeats, and longestName the most characters in a name.
const mostQuoted, longestName = 40, 100

// Parse reads orders, such as "get:ingot 4, never:fight" or "Get four ingots, then follow Ada".
// It checks the verbs and the counts. The names are left as they were typed, with "_" between their words.
func Parse(text string) (List, error) {
	if err := CheckLength(text); err != nil {
		return nil, err
	}
	tokens, err := lex(text)
	if err != nil {
		return nil, err
	}
	p := parser{tokens: tokens}
	for p.skipGaps(); p.peek().kind != end; p.skipGaps() {
		if last := p.uncounted(); last != nil {
			p.count(last)
			if err := checkCount(FormOf(last.Verb), *last); err != nil {
				return nil, err
			}
			continue
		}
		o, err := p.order()
		if err != nil {
			return nil, err
		}
		p.list = append(p.list, o)
	}
	if len(p.list) > maxOrders {
		return nil, fmt.Errorf("there are %d orders, and the most is %d", len(p.list), maxOrders)
	}
	if n := len(p.list.filter(func(o Order) bool { return o.When != nil })); n > maxAlarms {
		return nil, fmt.Errorf(`%d orders begin with "when", and the most is %d`, n, maxAlarms)
	}
	return p.list, nil
}

// CheckLength refuses a text that is too long to be a mission.
func CheckLength(text string) error {
	if n := utf8.RuneCountInString(text); n > MaxLength {
		return fmt.Errorf("a mission has at most %d characters, and this has %d", MaxLength, n)
	}
	return nil
}

// wordsPerID is how many other words an order in the canonical form may have, such as a name after "to".
const wordsPerID = 2

var optionID = regexp.MustCompile(`\pL:\S`)

// Formal reports whether a text is mostly verbs with a colon and a target, and so is meant as orders and not as plain words.
func Formal(text string) bool {
	tokens, _ := lex(text)
	ids, others := len(optionID.FindAllString(text, -1)), 0
	for _, t := range tokens {
		if t.kind == word && !t.is(keywords...) && !t.is(string(Repeat), string(world.Wait)) {
			others++
		}
	}
	return ids > 0 && others <= (2+wordsPerID)*ids
}

// parser holds the tokens that are still to be read, and the orders so far.
type parser struct {
	tokens []token
	list   List
}

func (p *parser) ahead(n int) token {
	if n >= len(p.tokens) {
		return token{}
	}
	return p.tokens[n]
}

func (p *parser) peek() token { return p.ahead(0) }

func (p *parser) next() token {
	t := p.peek()
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return t
}

// accept passes over the first of some phrases that comes next, and reports whether there was one.
func (p *parser) accept(phrases ...string) bool {
	for _, phrase := range phrases {
		words := strings.Split(phrase, " ")
		if len(words) <= len(p.tokens) && slices.EqualFunc(p.tokens[:len(words)], words, func(t token, w string) bool { return t.is(w) }) {
			p.tokens = p.tokens[len(words):]
			return true
		}
	}
	return false
}

func (p *parser) skipFillers() {
	for p.peek().is(fillers...) {
		p.next()
	}
}

func (p *parser) skipGaps() {
	for p.peek().kind == separator || p.peek().is(fillers...) {
		p.next()
	}
}

// number reads one, if one comes next.
func (p *parser) number() (n int, ok bool) {
	n, used := readNumber(p.tokens)
	p.tokens = p.tokens[used:]
	return n, used > 0
}

// atOrder reports whether another order begins here, as in "get:ore get:ingot".
func (p *parser) atOrder() bool {
	return p.peek().kind == word && p.ahead(1).kind == colon || p.peek().is("when", "whenever", "if")
}

// atEnd reports whether the order that is being read is over.
func (p *parser) atEnd() bool {
	return p.peek().kind == end || p.peek().kind == separator || p.peek().is("until") || p.atOrder()
}

// uncounted returns the last order if a lone number comes next and can only be its count, as in "get:ore, 5". Otherwise it returns nil.
func (p *parser) uncounted() *Order {
	rest := parser{tokens: p.tokens[1:]}
	if len(p.list) == 0 || p.peek().kind != number || !rest.atEnd() {
		return nil
	}
	if last := &p.list[len(p.list)-1]; last.Count == 0 && !last.All && last.Verb != Never && last.Verb != world.Say {
		return last
	}
	return nil
}

func (p *parser) order() (Order, error) {
	when, err := p.clause("when", "whenever", "if")
	if err != nil {
		return Order{}, err
	}
	if when != nil {
		p.skipGaps()
		p.accept("do :", "do")
		if p.peek().is("when", "whenever", "if") {
			return Order{}, errors.New(`a "when" cannot hold another`)
		}
	}
	o, err := p.command()
	if err != nil {
		return o, err
	}
	o.Until, err = p.clause("until")
	if err != nil {
		return o, err
	}
	if o.IsRule() && o.Until != nil || when != nil && !o.isStep() {
		return o, fmt.Errorf(`%s cannot depend on a condition; "when" and "until" are for steps`, o.Verb)
	}
	// "Go to the start when hp is below 8" is one order, and "go:start when hp below 8 do rest" is two.
	if rest := *p; when == nil && o.isStep() {
		if late, _ := rest.clause("when", "whenever", "if"); late != nil && (rest.peek().kind == end || rest.peek().kind == separator && !rest.ahead(1).is("do")) {
			*p, when = rest, late
		}
	}
	o.When = when
	return o, nil
}

// clause reads a condition, if one of the words that introduce it comes next. Otherwise it returns nil.
func (p *parser) clause(openers ...string) (c *Condition, err error) {
	if p.accept(openers...) {
		p.accept(":")
		c, err = p.condition()
	}
	return c, err
}

// command reads an order without its conditions.
func (p *parser) command() (Order, error) {
	switch {
	case p.accept("never", "don't", "don’t", "dont", "do not"):
		return p.never()
	case p.accept("come here", "come to me", "come back", "come"):
		return Order{Goal: world.Goal{Verb: world.Go, Target: speaker}}, nil
	case p.accept("take shelter", "find shelter"):
		return p.arguments(FormOf(world.Shelter))
	case p.peek().is("hide") && (len(p.list) == 0 || p.ahead(1).is("until")): // After "get ore and", it is an item.
		p.next()
		return p.arguments(FormOf(world.Shelter))
	case p.accept("place a", "place the", "plant a", "plant the", "sow"):
		return p.arguments(FormOf(world.Build))
	case p.accept("go to sleep"):
		return p.arguments(FormOf(world.Sleep))
	case p.accept("stay with", "go with", "walk with"):
		return p.arguments(FormOf(world.Follow))
	case p.accept("stay away from", "keep away from", "stay out of", "keep out of"):
		return p.arguments(FormOf(Avoid))
	}
	first := p.peek()
	if first.kind == end {
		return Order{}, errors.New(`a "when" needs a step, as in "when hp below 8 do go:start"`)
	}
	if form := formNamed(first.key); form != nil && first.kind == word {
		p.next()
		return p.arguments(form)
	}
	// In "get 5 ore and 3 sand", the verb goes for both.
	if _, counted := readNumber(p.tokens); len(p.list) > 0 && p.ahead(1).kind != colon {
		last := p.list[len(p.list)-1]
		if form := FormOf(last.Verb); last.When == nil && form.Link == "" && (form.Holds != nil || last.Verb == Keep) && (counted > 0 || p.ahead(1).kind != word) {
			return p.arguments(form)
		}
	}
	return Order{}, unknownVerb(first.text, allVerbs())
}

func allVerbs() (verbs []string) {
	for _, s := range AllForms() {
		verbs = append(verbs, string(s.Verb))
	}
	return verbs
}

func unknownVerb(typed string, verbs []string) error {
	return fmt.Errorf("%q is not an order%s", world.Clip(typed, mostQuoted), try(nearest(strings.ToLower(typed), verbs)))
}

// never reads what follows that word.
func (p *parser) never() (Order, error) {
	p.accept(":")
	p.accept("ever")
	typed := p.next()
	verb := world.Verb(typed.key)
	if form := formNamed(typed.key); form != nil {
		verb = form.Verb
	}
	if typed.is("attack", "kill", "slay", "fighting", "fights") {
		verb = world.Fight
	}
	switch {
	case typed.kind != word:
		return Order{}, errors.New("never needs a verb, as in never:fight")
	case verb == world.Go && !p.atEnd():
		return p.arguments(FormOf(Avoid))
	case verb == world.Go:
		return Order{}, errors.New("a hero that may never go could do nothing; use stay:PLACE N or avoid:PLACE")
	case !slices.Contains(forbiddable(), string(verb)):
		return Order{}, fmt.Errorf("%q is nothing that never can rule out%s", world.Clip(typed.text, mostQuoted), try(nearest(typed.key, forbiddable())))
	}
	o, formal := Order{Goal: world.Goal{Verb: Never, Target: string(verb)}}, p.accept(":")
	if !formal {
		p.accept("with", "to", "any")
		p.skipFillers()
	}
	if formal || !p.peek().is(string(Repeat), string(world.Wait)) && !p.accept("anything", "anybody", "anyone") {
		o.With = p.name(formal, nil)
	}
	return o, checkNames(o)
}

func checkNames(o Order) error {
	if o.Verb != world.Say && utf8.RuneCountInString(o.Target) > longestName || utf8.RuneCountInString(o.With) > longestName {
		return fmt.Errorf("a name in %s has more than %d characters", o.Verb, longestName)
	}
	if n := utf8.RuneCountInString(o.Target); n > world.MaxSay {
		return fmt.Errorf("%s takes at most %d characters, and this has %d", o.Verb, world.MaxSay, n)
	}
	return nil
}

// name reads the words of a name, up to a count, a link or the end of the order. After a colon, any word begins one.
func (p *parser) name(formal bool, links []string) string {
	if p.peek().kind == quoted {
		return world.Line(p.next().text, MaxLength)
	}
	var words []string
	if formal && (p.peek().kind == word || p.peek().kind == number) {
		words = append(words, p.next().text)
	}
	for p.peek().kind == word && !p.atEnd() {
		t := p.peek()
		if _, counted := readNumber(p.tokens); counted > 0 || t.is(links...) || t.is("all", "for", "within") || len(words) > 0 && t.is(fillers...) {
			break
		}
		if formal && t.is(string(Repeat), string(world.Wait)) {
			break
		}
		words = append(words, p.next().text)
	}
	return world.Line(strings.Join(words, "_"), MaxLength)
}

// errForm is for an order that is not written as its verb must be.
func errForm(form *skill.Skill, problem string) error {
	return fmt.Errorf("%s %s; write it as %s", form.Verb, problem, Usage(form))
}
