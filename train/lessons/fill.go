package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/interpret"
	"github.com/errant/errant/internal/world"
)

// writer makes drafts from a corpus.
type writer struct {
	*corpus
	dice *rand.Rand
}

func (w writer) chance(p float64) bool { return w.dice.Float64() < p }

func (w writer) pick(from []string) string { return from[w.dice.IntN(len(from))] }

// choose settles each [a|b] in a text.
func (w writer) choose(text string) string {
	text = choice.ReplaceAllStringFunc(text, func(c string) string { return w.pick(strings.Split(c[1:len(c)-1], "|")) })
	return gaps.ReplaceAllString(text, "$1")
}

var (
	gaps   = regexp.MustCompile(` +([ ,.?!])`)
	symbol = regexp.MustCompile(pointer.String() + `|at least|at most|in sight|out of sight|[a-z_]+|[%,]`)
)

// fill makes a draft of a template.
func (w writer) fill(t template) (d draft) {
	sentence := strings.TrimSpace(w.choose(t.sentence))
	parts := symbol.FindAllString(t.meaning, -1)
	// spots are the bytes of each blank, and of the first place where the sentence has each of the other words that are pointed at.
	spots, byStart, first := blank.FindAllStringIndex(sentence, -1), map[int]*stretch{}, map[string]int{}
	for _, part := range parts {
		if !pointer.MatchString(part) {
			continue
		}
		at := pattern(part).FindStringSubmatchIndex(sentence)
		if at == nil || part[0] == '<' && slices.ContainsFunc(spots, func(s []int) bool { return s[0] < at[3] && at[2] < s[1] && !slices.Equal(s, at[2:4]) }) {
			return draft{orders: []order{{"none"}}} // Its parts overlap, and with no text it makes no lesson.
		}
		first[part], spots = at[2], append(spots, at[2:4])
	}
	slices.SortFunc(spots, func(a, b []int) int { return a[0] - b[0] })
	filled, from := map[string]stretch{}, 0
	for _, spot := range slices.CompactFunc(spots, slices.Equal) {
		s := stretch{text: sentence[spot[0]:spot[1]], kind: "words"}
		if kind := blank.FindStringSubmatch(s.text); kind != nil {
			if filled[s.text].text == "" {
				filled[s.text] = w.filler(kind[1], sentence[:spot[0]], sentence[spot[1]:])
			}
			s = filled[s.text]
		}
		d.stretches, byStart[spot[0]], from = append(d.stretches, &stretch{text: sentence[from:spot[0]]}, &s), &s, spot[1]
	}
	d.stretches, d.orders = append(d.stretches, &stretch{text: sentence[from:]}), []order{nil}
	for _, part := range parts {
		switch o := &d.orders[len(d.orders)-1]; {
		case part == ",":
			d.orders = append(d.orders, nil)
		case pointer.MatchString(part):
			s := byStart[first[part]]
			if s.kind == "words" {
				s.kind, s.name = kindAfter(*o), strings.ToLower(s.text)
			}
			*o = append(*o, s)
		default:
			*o = append(*o, part)
		}
	}
	verb, _, _ := strings.Cut(strings.ToLower(sentence), " ")
	d.bare = slices.Contains(w.frames["verbs"], verb) && !strings.ContainsAny(strings.TrimRight(sentence, ".!"), ".,;:?!") && len(d.orders) == 1
	return d
}

// kindAfter is the kind of name that comes next in an order. It is "words" for a count or a speech.
func kindAfter(o order) string {
	last, _ := o[len(o)-1].(string)
	switch last {
	case "get", "gather", "make", "give", "put", "stock", "take", "drop", "eat", "buy", "sell", "equip", "keep", "about":
		return "item"
	case "build", "grow":
		return "building"
	case "go", "at", "from", "stay", "guard", "enter", "read", "pull", "drink", "avoid":
		return "place"
	case "hunt", "talk", "ask", "follow", "fight":
		return "creature"
	}
	return "words"
}

var (
	counted  = regexp.MustCompile(`(?i)(?:\{n\d?\}|some|any|all|more|few|of|no|the|your|those|these) $`)
	singular = regexp.MustCompile(`(?i)\b(?:a|an|one|each|every|that|this) $`)
	ones     = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	tens     = strings.Fields("zero ten twenty thirty forty fifty sixty seventy eighty ninety")
)

// filler is for a blank between two texts.
func (w writer) filler(kind, before, after string) stretch {
	s := stretch{kind: kind}
	switch kind {
	case "n":
		s.text = w.number(strings.HasSuffix(before, "x") || strings.HasPrefix(after, "x") || strings.HasPrefix(after, "%"))
		return s
	case "cell":
		s.text = fmt.Sprintf(w.pick([]string{"%d,%d", "%d,%d", "%d, %d", "(%d, %d)"}), w.dice.IntN(99)-30, w.dice.IntN(99)-30)
		return s
	case "dir":
		s.text = w.pick([]string{"north", "south", "east", "west"})
		return s
	case "text":
		s.text = fmt.Sprintf(w.pick([]string{`"%s"`, `"%s"`, `"%s"`, `“%s”`, `%s`}), w.pick(w.fillers[kind]))
		return s
	case "item":
		kind = w.pick([]string{"item", "item", "raw", "raw", "food", "gear"})
	case "place":
		kind = w.pick([]string{"place", "place", "place", "building", "spring"})
	}
	s.name = w.pick(w.fillers[kind])
	if w.chance(0.3) {
		s.name = w.madeUp(kind)
	}
	s.text = s.name
	plural := slices.Contains([]string{"item", "raw", "food", "gear", "creature", "source"}, s.kind) && !singular.MatchString(before) && !strings.HasPrefix(after, "s")
	if plural && w.chance(map[bool]float64{true: 0.45, false: 0.2}[counted.MatchString(before)]) && !strings.HasSuffix(s.text, "s") {
		s.text += "s"
	}
	if w.chance(0.08) {
		s.text = strings.ReplaceAll(s.text, " ", "_")
	}
	return s
}

func (w writer) number(inDigits bool) string {
	n := 2 + w.dice.IntN([]int{8, 8, 18, 98, 400}[w.dice.IntN(5)])
	switch {
	case inDigits || w.chance(0.5) || n >= 100:
		return strconv.Itoa(n)
	case w.chance(0.12):
		return w.pick([]string{"a dozen", "two dozen", "half a dozen", "a hundred", "a hundred and twenty", "two hundred"})
	case n < len(ones):
		return ones[n]
	}
	return strings.TrimSuffix(tens[n/10]+"-"+ones[n%10], "-zero")
}

// madeUp is a name such as a game that nobody has seen may have.
func (w writer) madeUp(kind string) string {
	name := ""
	for range 1 + w.dice.IntN(3) {
		name += w.choose("[b|br|c|d|dr|f|g|gl|h|j|k|kr|l|m|n|p|qu|r|s|sh|sk|t|th|v|w|z|][a|e|i|o|u|y|ae|oo][|||l|n|r|x|m|th|sk|nd]")
	}
	switch {
	case len(name) < 4 || w.words[name]:
		return w.madeUp(kind)
	case kind == "player":
		return strings.ToUpper(name[:1]) + name[1:]
	case w.chance(0.35):
		words := world.Words(w.pick(w.fillers[kind]))
		return name + w.pick([]string{" ", ""}) + words[len(words)-1]
	}
	return name
}

// marks has those that a name of each kind may have.
var marks = map[string][]brain.Marks{
	"item": {brain.MarkItem}, "food": {brain.MarkItem}, "gear": {brain.MarkItem}, "raw": {brain.MarkItem, brain.MarkItem, brain.MarkItem | brain.MarkTile},
	"building": {brain.MarkBuilding | brain.MarkTile}, "place": {brain.MarkTile, brain.MarkTile, brain.MarkBuilding | brain.MarkTile},
	"ground": {brain.MarkGround, brain.MarkGround, brain.MarkGround | brain.MarkItem, brain.MarkTile}, "spring": {brain.MarkTile, brain.MarkTile | brain.MarkStat},
	"source": {brain.MarkTile}, "creature": {brain.MarkCreature}, "npc": {brain.MarkCreature}, "player": {brain.MarkPlayer}, "stat": {brain.MarkStat},
	"self": {brain.MarkSelf},
}

// lexicon makes up a game for a draft. That has most of its names, as an owner may use other words, and some names that it holds by chance.
func (w writer) lexicon(d draft) interpret.Lexicon {
	names, text := interpret.Lexicon{"hp": brain.MarkStat}, strings.ToLower(d.text())
	add := func(name, kind string) {
		if choices := marks[kind]; choices != nil {
			names[strings.ToLower(name)] |= choices[w.dice.IntN(len(choices))]
		}
	}
	for _, s := range d.stretches {
		if w.chance(map[bool]float64{true: 0.6, false: 0.85}[s.kind == "player"]) || s.kind == "self" {
			add(s.name, s.kind)
		}
	}
	for _, kind := range world.Sorted(w.fillers) {
		for _, name := range w.fillers[kind] {
			if strings.Contains(text, name) && names[name] == 0 && w.chance(0.3) || w.chance(0.01) {
				add(name, kind)
			}
		}
	}
	return names
}
