package interpret

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// The symbols that stand for a name.
const start, here, speaker, anything = "start", "here", "me", "anything"

// mostDrafts is how many choices of names are kept for one parse.
const mostDrafts = 4

// draft is orders that have yet to be checked.
type draft struct {
	list orders.List
	p    float64
}

// clause is one order of a parse. Its names and its count are still the model's parts, which are nil where it has none.
type clause struct {
	verb, forbids       world.Verb
	target, with, count *brain.Part
	when, until         *test
}

// test is a condition of a clause.
type test struct {
	subject, count *brain.Part
	is             string
	percent        bool
}

var tests = []string{"below", "above", "at least", "at most", "low", "full", "empty", "in sight", "out of sight"}

// parts are those of a parse that are still to be read.
type parts []brain.Part

func (p *parts) take(symbols ...string) *brain.Part {
	if len(*p) == 0 || !slices.Contains(symbols, (*p)[0].Symbol) {
		return nil
	}
	first := &(*p)[0]
	*p = (*p)[1:]
	return first
}

// verb takes the next part, whatever it is. It is empty if that is no symbol.
func (p *parts) verb() (verb world.Verb) {
	if len(*p) > 0 {
		verb, *p = world.Verb((*p)[0].Symbol), (*p)[1:]
	}
	return verb
}

func (p *parts) name() *brain.Part {
	return p.take("", start, here, speaker, anything, "north", "south", "east", "west", "loot", "corpse", "lost_bag")
}

func (p *parts) test() *test {
	if time := p.take(string(orders.Night), string(orders.Day)); time != nil {
		return &test{is: time.Symbol}
	}
	subject, is := p.take("", "hp", "food", "water", "bag", "money", speaker, "foe", "player"), p.take(tests...)
	if subject == nil || is == nil {
		return nil
	}
	return &test{subject: subject, is: is.Symbol, count: p.take(""), percent: p.take("%") != nil}
}

// clause is false if the next is not well formed.
func (p *parts) clause() (c clause, ok bool) {
	if p.take("when") != nil {
		c.when = p.test()
		if c.when == nil || p.take("do") == nil {
			return c, false
		}
	}
	c.verb = p.verb()
	form := orders.FormOf(c.verb)
	switch {
	case form == nil:
		return c, false
	case c.verb == orders.Never:
		c.forbids = p.verb()
		c.target = p.name()
	case form.Target != skill.NoTarget && c.verb != world.Rest:
		c.target = p.name()
		if c.target == nil && c.verb != world.Explore {
			return c, false
		}
	}
	c.count = p.take("", "all")
	if form.Link != "" && p.take(form.Link) != nil {
		c.with = p.name()
	}
	if p.take("until") != nil {
		c.until = p.test()
		if c.until == nil {
			return c, false
		}
	}
	return c, len(*p) == 0 || p.take(",") != nil
}

// drafts lists the likely ways in which a parse may be meant, which are none if it is not well formed.
func (s sentence) drafts(parse brain.Parse) []draft {
	var clauses []clause
	for rest := parts(parse.Parts); len(rest) > 0; {
		c, ok := rest.clause()
		if !ok || c.count != nil && c.count.Symbol == "" && s.countOf(*c.count) == 0 {
			return nil // A count that cannot be read must not pass for one that was left unsaid.
		}
		clauses = append(clauses, c)
	}
	if len(clauses) == 0 {
		return nil
	}
	drafts := []draft{{p: parse.P}}
	for _, c := range clauses {
		var longer []draft
		for _, way := range s.ordersOf(c) {
			for _, d := range drafts {
				longer = append(longer, draft{append(slices.Clip(d.list), way.Order), d.p * way.p})
			}
		}
		slices.SortStableFunc(longer, func(a, b draft) int { return cmp.Compare(b.p, a.p) })
		drafts = longer[:min(len(longer), mostDrafts)]
	}
	for i := range drafts {
		drafts[i].list = s.fit(drafts[i].list, clauses)
	}
	return drafts
}

// way is an order that a clause may mean.
type way struct {
	orders.Order
	p float64
}

// fork returns a way for each of some ways and each of some guesses.
func fork(ways []way, guesses []guess, set func(*way, string)) (forked []way) {
	for _, w := range ways {
		for _, g := range guesses {
			next := w
			next.p *= g.p
			set(&next, g.name)
			forked = append(forked, next)
		}
	}
	return forked
}

func (s sentence) ordersOf(c clause) []way {
	first := way{p: 1}
	first.Verb, first.All = c.verb, c.count != nil && c.count.Symbol == "all"
	if c.count != nil && !first.All {
		first.Count = s.countOf(*c.count)
	}
	verb, form := c.verb, orders.FormOf(c.verb)
	kind, setTarget := form.Target, func(w *way, name string) { w.Target = name }
	if verb == orders.Never {
		first.Target, verb, setTarget = string(c.forbids), c.forbids, func(w *way, name string) { w.With = name }
		kind = skill.Of(verb).Target
	}
	ways := fork([]way{first}, s.guesses(c.target, verb, kind), setTarget)
	if c.with != nil {
		ways = fork(ways, s.guesses(c.with, "", form.Second), func(w *way, name string) { w.With = name })
	}
	if c.when != nil {
		ways = fork(ways, s.subjects(c.when), func(w *way, name string) { w.When = s.conditionOf(c.when, name) })
	}
	if c.until != nil {
		ways = fork(ways, s.subjects(c.until), func(w *way, name string) { w.Until = s.conditionOf(c.until, name) })
	}
	return ways
}

// guesses are for a part that follows a verb. An owner's verb is often near the right one, so the names of its neighbours are tried too.
func (s sentence) guesses(part *brain.Part, verb world.Verb, kind skill.Target) []guess {
	switch {
	case part == nil:
		return only("")
	case part.Symbol == anything:
		return s.whatever(verb, kind)
	case part.Symbol != "":
		return only(part.Symbol)
	case kind == skill.Words:
		return only(s.textOf(s.tokens[part.From:part.To]))
	}
	var names []string
	switch verb {
	case world.Gather, world.Make, world.Build, world.Grow, world.Get:
		names = s.Names(world.Get, skill.Item)
	case world.Go:
		names = slices.Concat(s.Names(verb, kind), s.Names(verb, skill.Direction))
	case world.Talk, world.Fight, world.Trade, world.Ask:
		names = s.Names(verb, skill.Somebody)
	case world.Drink:
		names = slices.Concat(s.Names(verb, kind), s.Names(world.Eat, skill.Item))
	case world.Enter, world.Pull, world.Read:
		names = s.Names(verb, skill.Place)
	default:
		names = s.Names(verb, kind)
	}
	guesses := s.link(s.tokens[part.From:part.To], slices.Compact(slices.Sorted(slices.Values(names))))
	for i, g := range guesses {
		if (kind == skill.Place || kind == skill.Somebody || kind == orders.Sight) && !slices.Contains(names, g.name) && s.mayBePlayer(*part) {
			first, size := utf8.DecodeRuneInString(g.name)
			guesses[i].name = string(unicode.ToUpper(first)) + g.name[size:]
		}
	}
	return guesses
}

// mayBePlayer reports whether an unknown name could be a player's that has been typed without its capital.
func (s sentence) mayBePlayer(name brain.Part) bool {
	word := s.tokens[name.From].typed
	return name.To == name.From+1 && word != "" && sensesOf(word) == nil && !strings.HasSuffix(word, "s") && !orders.IsPronoun(word) &&
		!slices.Contains(idle, s.wordAt(name.From-1)) && !s.Env.Mem.Book.Traits.Exits
}

// whatever is for an order that leaves the choice to the hero. It takes what is in the bag or in sight, and otherwise has each of a few offered.
func (s sentence) whatever(verb world.Verb, kind skill.Target) (guesses []guess) {
	m, names := s.Env.Mem, s.Names(verb, kind)
	if verb == world.Hunt && slices.ContainsFunc(names, m.Hostile) {
		names = slices.DeleteFunc(names, func(name string) bool { return !m.Hostile(name) })
	}
	for _, name := range names {
		if m.You.Bag[name] > 0 || verb == world.Drink || slices.ContainsFunc(m.Things, func(t world.Thing) bool { return t.Kind == name }) {
			return only(name)
		}
		guesses = append(guesses, guess{name, 1 / float64(len(names))})
	}
	if len(guesses) == 0 {
		return only(anything)
	}
	return guesses
}

// subjects are those that a test may be about.
func (s sentence) subjects(t *test) []guess {
	kind := orders.Level
	if t.is == string(orders.InSight) || t.is == string(orders.OutOfSight) {
		kind = orders.Sight
	}
	if t.subject != nil && (t.subject.Symbol == world.Food || t.subject.Symbol == world.Water) {
		// A game may have its own word for that need.
		stats := world.Sorted(s.Env.Mem.You.Stats)
		if i := slices.IndexFunc(stats, func(stat string) bool { return sameWord(Token{typed: t.subject.Symbol}, stat) > 0 }); i >= 0 {
			return only(stats[i])
		}
	}
	return s.guesses(t.subject, "", kind)
}

// A stat is low below lowStat percent, and an item below lowStock.
const lowStat, lowStock = 40, 3

func (s sentence) conditionOf(t *test, subject string) *orders.Condition {
	c := &orders.Condition{Subject: subject, Is: orders.Test(t.is), Percent: t.percent}
	if t.count != nil {
		c.N = s.countOf(*t.count)
	}
	switch _, isStat := s.Env.Mem.You.Stats[subject]; {
	case t.is == "at least":
		c.Is, c.N = orders.Above, max(c.N-1, 0)
	case t.is == "at most":
		c.Is, c.N = orders.Below, c.N+1
	case t.is == "low" && isStat:
		c.Is, c.N, c.Percent = orders.Below, lowStat, true
	case t.is == "low":
		c.Is, c.N = orders.Below, lowStock
	case t.is == "full":
		c.Is, c.N, c.Percent = orders.Above, 99, true
	case t.is == "empty":
		c.Is, c.N = orders.Below, 1
	}
	return c
}
