package orders

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// thesaurus has a line for each set of everyday English nouns that mean nearly the same.
//
//go:embed thesaurus.txt
var thesaurus string

// wordOrQuotation takes a quotation whole, so that it is left as it is.
var wordOrQuotation = regexp.MustCompile(quotation.String() + `|[\pL\pN-]+`)

// inGameWords replaces each noun that the game does not know with its own name for that thing, if it has one.
// A small model asked to do so picks any name at all.
func inGameWords(text string, names []string) string {
	before := ""
	return wordOrQuotation.ReplaceAllStringFunc(text, func(word string) string {
		tokens, _ := lex(before)
		_, counted := readNumber(tokens)
		// Many of these nouns are also verbs, as in "pick six figs".
		isNoun := counted > 0 || slices.Contains(determiners, lower(before))
		before = word
		alike := func(other string) bool { return world.Alike(lower(word), other) }
		if !isNoun || slices.ContainsFunc(names, func(name string) bool { return slices.ContainsFunc(world.Words(name), alike) }) {
			return word
		}
		for line := range strings.Lines(thesaurus) {
			set := strings.Fields(line)
			for i := 0; i < len(set) && slices.ContainsFunc(set, alike); i++ {
				if name, ok := match(set[i], names); ok && !memory.Names(text, name) {
					return name
				}
			}
		}
		return word
	})
}
