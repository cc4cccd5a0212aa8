package interpret

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// How sure it is that a typed word means a word of a name, for each way in which the two can be alike.
const (
	identical = 1.0
	slip      = 0.9
	synonym   = 0.85
	// related is for a word that is a part or a form of the other, as "smith" is of "goldsmith", and "fishing" of "fish".
	related = 0.75
	// A model's sense of two words' meanings cannot tell a synonym from a sibling, such as silver of gold. So it is enough for a question at most.
	akin, akinFrom = doubtful, 0.3
	// doubtful leaves a name a little less likely than the words as they were typed.
	doubtful = 0.47
)

//go:embed thesaurus.txt
var thesaurusText string

// thesaurus has the numbers of the lines that hold each word.
var thesaurus = sync.OnceValue(func() map[string][]int {
	senses := map[string][]int{}
	for i, line := range strings.Split(thesaurusText, "\n") {
		line, _, _ = strings.Cut(line, "#")
		for word := range strings.FieldsSeq(line) {
			senses[word] = append(senses[word], i)
		}
	}
	return senses
})

// sensesOf also finds those of a plural.
func sensesOf(word string) []int {
	for _, ending := range [...][2]string{{"", ""}, {"s", ""}, {"es", ""}, {"ies", "y"}} {
		if stem, cut := strings.CutSuffix(word, ending[0]); cut && thesaurus()[stem+ending[1]] != nil {
			return thesaurus()[stem+ending[1]]
		}
	}
	return nil
}

// sameWord is how sure it is that a token means a word of a name, by their spelling and the thesaurus. It is zero if they are unlike.
func sameWord(t Token, word string) float64 {
	const leastPart = 4
	typed := t.typed
	switch {
	case t.Text == word && t.value == "", typed != "" && world.Alike(typed, word):
		return identical
	case typed == "":
		return 0
	}
	own, senses := sensesOf(typed), sensesOf(word)
	if own == nil && t.Text != typed {
		own = sensesOf(t.Text)
	}
	if slices.ContainsFunc(own, func(sense int) bool { return slices.Contains(senses, sense) }) {
		return synonym
	}
	stem := strings.TrimSuffix(typed, "s")
	// A word of the language is seldom a slip, unless it is long.
	if (t.odd || len(stem) > leastPart+1) && own == nil && len(typed) > 2 && (orders.Mistyped(typed, word) || orders.Mistyped(stem, word) || orders.Mistyped(typed, word+"es")) {
		return slip
	}
	for _, ending := range [...]string{"ing", "en", "er"} {
		if root, cut := strings.CutSuffix(stem, ending); cut && len(root) > 2 && (root == word || root+"e" == word) {
			return related
		}
	}
	if min(len(stem), len(word)) >= leastPart && (strings.HasSuffix(word, stem) || strings.HasSuffix(stem, word)) && (own == nil || senses == nil) {
		return related
	}
	return 0
}
