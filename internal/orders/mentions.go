package orders

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// mentions is what code can pick out of some plain words without understanding them.
type mentions struct {
	// names has each name of the game's that is mentioned, with the words for it.
	names map[string]string
	// strangers look like the names of players, and nouns like those of things, but the hero knows neither.
	strangers, nouns []string
	positions        []string
	numbers          []int
	// quotations are without their quotes, and words are all the others, as they were typed.
	quotations, words []string
}

var (
	innerHyphen      = regexp.MustCompile(`([\pL\d])[-_](\pL)`)
	punctuation      = regexp.MustCompile(`['’]s\b|[?()"“\\]`)
	quotation        = regexp.MustCompile(`"[^"\\]*"|“[^”]*”`)
	quotationOrProse = regexp.MustCompile(quotation.String() + `|(?s:.)[^"“]*`)
	thousands        = regexp.MustCompile(`\b(\d{1,3}),(0\d\d)\b`)
	times            = regexp.MustCompile(`\b(\d+)x\b|\bx(\d+)\b`)
	weekday          = regexp.MustCompile(`^(mon|tues|wednes|thurs|fri|satur|sun)day$`)
	// determiners come before a noun.
	determiners = []string{"a", "an", "the", "my", "your", "our", "her", "his", "some", "any", "every", "more", "of", "about", "that", "those", "few", "nearest"}
	// abstractions are nouns that are never a name in an order.
	abstractions = []string{"way", "while", "bag", "pack", "inventory", "night", "day", "time", "bit", "lot", "couple", "pair", "rest", "spot", "place",
		"fight", "fights", "side", "trip", "milestone", "own", "ground", "tool", "tools", "trips", "others", "store", "wounds", "health", "life", "job", "point", "position", "yours", "always", "afterwards", "unless", "thanks", "does", "else", "this", "as", "its", "has", "was"}
)

// mentionsIn reads a text by what the hero knows.
func (r Reader) mentionsIn(text string) mentions {
	m := mentions{names: map[string]string{}}
	tokens := plainTokens(text)
	known := r.allNames()
	taken := m.findNames(tokens, known)
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		n, used := readNumber(tokens[i:])
		switch {
		case t.kind == quoted:
			m.quotations = append(m.quotations, t.text)
		case taken[i]:
		case used > 0:
			m.numbers, i = append(m.numbers, n), i+used-1
		case t.is("couple", "pair", "both"):
			m.numbers = append(m.numbers, 2)
		case t.is("thrice"):
			m.numbers = append(m.numbers, 3)
		case isPosition(t.text):
			m.positions = append(m.positions, t.text)
		case t.kind == word && looksLikePlayer(tokens, i) && !strings.EqualFold(t.text, r.Self):
			m.strangers = append(m.strangers, t.text)
		case t.kind == word && !m.findLike(t.key, known) && looksLikeNoun(tokens, taken, i):
			m.nouns = append(m.nouns, t.key)
		}
		if t.kind == word || t.kind == number {
			m.words = append(m.words, t.text)
		}
	}
	for _, name := range world.Sorted(m.names) {
		if gives := r.Env.Mem.Book.Tiles[name].Gives; gives != "" && m.names[gives] == "" {
			m.names[gives] = world.Spaced(gives)
		}
	}
	return m
}

// plainTokens splits plain words, whose punctuation and compounds mean less than those of orders. Quotations stay whole.
func plainTokens(text string) []token {
	text = quotationOrProse.ReplaceAllStringFunc(text, func(part string) string {
		if quotation.MatchString(part) {
			return part
		}
		part = times.ReplaceAllString(thousands.ReplaceAllString(part, "$1$2"), "$1$2")
		return punctuation.ReplaceAllString(innerHyphen.ReplaceAllString(part, "$1 $2"), " ")
	})
	tokens, _ := lex(text) // Every quotation that is left is closed.
	return tokens
}

// Overlooks returns an error if some orders leave out a cell, a player or a number that some plain words give.
func (r Reader) Overlooks(list List, text string) error {
	m, written := r.mentionsIn(text), " "+strings.NewReplacer(":", " ", ", ", " ", "%", " ").Replace(list.String())+" "
	wanted := slices.Concat(m.positions, m.strangers, keep(r.vocabulary().players(), func(name string) bool { return m.names[name] != "" }))
	for _, n := range m.numbers {
		if n > 1 { // "One" is as often a pronoun.
			wanted = append(wanted, strconv.Itoa(n))
		}
	}
	for _, word := range wanted {
		if !strings.Contains(written, " "+word+" ") {
			return fmt.Errorf("the owner speaks of %s, and no order does", word)
		}
	}
	return nil
}

// allNames lists those of every kind, with the longest first.
func (r Reader) allNames() (all []string) {
	for _, kind := range [...]skill.Target{Level, Sight, skill.Place, skill.Recipe, skill.Milestone, skill.Direction} {
		all = append(all, r.vocabulary().names("", kind)...)
	}
	all = slices.Compact(slices.Sorted(slices.Values(append(all, memory.LostBag))))
	slices.SortStableFunc(all, func(a, b string) int { return strings.Count(b, "_") - strings.Count(a, "_") })
	return all
}

// findNames notes those that are in the tokens, and returns which tokens they take. A part of a longer name is no mention.
func (m *mentions) findNames(tokens []token, names []string) (taken []bool) {
	taken = make([]bool, len(tokens))
	for _, name := range names {
		parts := world.Words(rating.ReplaceAllString(name, ""))
		for i := 0; len(parts) > 0 && i+len(parts) <= len(tokens); i++ {
			run := tokens[i : i+len(parts)]
			if slices.EqualFunc(run, parts, func(t token, part string) bool { return world.Alike(t.key, part) }) && !taken[i] {
				m.names[name] = strings.Join(collect(run, func(t token) string { return t.key }), " ")
				copy(taken[i:], slices.Repeat([]bool{true}, len(parts)))
			}
		}
	}
	return taken
}

// leastPart is the fewest letters that say something by being part of a longer word.
const leastPart = 4

// findLike notes the names that a word is a slip for, or shares its end or its beginning with, as "quicksand" does with "sand".
func (m *mentions) findLike(word string, names []string) (found bool) {
	if len(word) < leastPart || formNamed(word) != nil || slices.Contains(keywords, word) || slices.Contains(abstractions, word) {
		return false
	}
	stem := strings.TrimSuffix(word, "s")
	for _, name := range names {
		last := lower(name[strings.LastIndex(name, "_")+1:])
		within := len(last) >= leastPart && (strings.HasSuffix(stem, last) || strings.HasPrefix(stem, last) && strings.Contains(name, "_"))
		slip := len(word) > leastPart && strings.HasPrefix(last, word[:1]) && min(distance(word, last), distance(stem, last), distance(stem, last+"e")) == 1
		if within || slip || strings.HasSuffix(last, stem) {
			m.names[name], found = world.Spaced(name), true
		}
	}
	return found
}

// isGrammar is true of a word that is never a name.
func isGrammar(t token) bool {
	return slices.ContainsFunc([][]string{keywords, fillers, leadIns, otherLinks["at"], units, pronouns, determiners, abstractions, {speaker, here, "there", "she", "he", "we", "they"}},
		func(words []string) bool { return t.is(words...) })
}

// looksLikePlayer is true of a word with a capital. At the start of a sentence it must also be followed as a subject is.
func looksLikePlayer(tokens []token, i int) bool {
	t := tokens[i]
	first, _ := utf8.DecodeRuneInString(t.text)
	if !unicode.IsUpper(first) || t.text == strings.ToUpper(t.text) || strings.ContainsAny(t.text, "'’") {
		return false
	} else if isGrammar(t) || formNamed(t.key) != nil || weekday.MatchString(t.key) {
		return false
	}
	if i > 0 && !tokens[i-1].is(".", "!", "\n") && tokens[i-1].kind != colon {
		return true
	}
	return i+1 < len(tokens) && tokens[i+1].is("is", "has", "was", "needs", "wants", "would", "could", "will", "should", "asked", "knows", "may", "might")
}

// looksLikeNoun is true of a plural, and of a word after a determiner or a number, unless a name that is known says what it is.
func looksLikeNoun(tokens []token, taken []bool, i int) bool {
	t, next := tokens[i], i+1
	if next < len(tokens) && tokens[next].is("of") {
		next++
	}
	if i == 0 || next < len(tokens) && taken[next] || len(t.key) < 3 || isGrammar(t) {
		return false
	}
	_, counted := readNumber(tokens[i-1 : i])
	return counted > 0 || tokens[i-1].is(determiners...) || strings.HasSuffix(t.key, "s") && formNamed(tokens[i-1].key) != nil
}
