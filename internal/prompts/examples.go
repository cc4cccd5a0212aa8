package prompts

import (
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/world"
)

// likeExamples is how many examples are chosen for a wish. Each adds about 40 tokens that no cache holds.
const likeExamples = 4

// exampleBank is wishes and their orders. A small model follows an example that is like its wish far better than any instruction.
type exampleBank struct {
	fixed, others []brain.Example
	// features are those of each of the others, and weights say how rare each feature is.
	features [][]string
	weights  map[string]float64
}

func (s *Set) exampleBank() *exampleBank {
	b := &exampleBank{weights: map[string]float64{}}
	list := &b.fixed
	for _, line := range s.lines(briefPrefix+"examples", nil) {
		said, written, isExample := strings.Cut(line, "=>")
		if !isExample {
			list = &b.others
			continue
		}
		orders := strings.FieldsFunc(written, func(r rune) bool { return r == ';' })
		for i := range orders {
			orders[i] = strings.TrimSpace(orders[i])
		}
		answer, _ := json.Marshal(map[brain.Field][]string{brain.FieldOrders: orders}) //nolint:errchkjson // Strings always marshal.
		*list = append(*list, brain.Example{Turn: strings.TrimSpace(said), Answer: string(answer)})
	}
	for i, e := range b.others {
		b.features = append(b.features, features(e.Turn))
		for _, f := range b.features[i] {
			b.weights[f]++
		}
	}
	for f, n := range b.weights {
		b.weights[f] = math.Log(float64(len(b.others)+1) / n)
	}
	return b
}

var (
	// Any cell is like any other, and so is any number or quotation.
	shapes = [...]struct {
		pattern *regexp.Regexp
		feature string
	}{
		{regexp.MustCompile(`["“].*?["”]`), " quotation "},
		{regexp.MustCompile(`-?\d+, ?-?\d+`), " cell "},
		{regexp.MustCompile(`(?i)\b(\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|dozen|hundred)\b`), " number "},
		{regexp.MustCompile(`(?i)n['’]t\b`), " not"},
		{regexp.MustCompile(`([a-z,]) [A-Z][a-z]+`), "$1 bo"},
	}
	ending = regexp.MustCompile(`(\w{3,}?)(ing|ed|es|s|e)?$`)
)

// features are the stems of a text's words, and each pair of neighbours.
func features(text string) (all []string) {
	for _, shape := range shapes {
		text = shape.pattern.ReplaceAllString(text, shape.feature)
	}
	previous := ""
	for _, word := range world.Words(text) {
		stem := ending.ReplaceAllString(word, "$1")
		all, previous = append(all, stem, previous+" "+stem), stem
	}
	return slices.Compact(slices.Sorted(slices.Values(all)))
}

// examplesFor returns the fixed examples, and then those that are most like a wish, with the likest last.
// What one has in common with the wish counts for less in the next, so that each clause of the wish finds its own.
// Each further try adds as many again.
func (b *exampleBank) examplesFor(wish string, try int) []brain.Example {
	const seenBefore = 0.3
	wanted := map[string]float64{}
	for _, f := range features(wish) {
		wanted[f] = b.weights[f]
	}
	var chosen []brain.Example
	for range likeExamples * (try + 1) {
		best, most := -1, 0.0
		for i, has := range b.features {
			score := 0.0
			for _, f := range has {
				score += wanted[f]
			}
			score /= math.Pow(float64(len(has)), 0.25) // A long example shares words with anything.
			if score > most && !slices.Contains(chosen, b.others[i]) {
				best, most = i, score
			}
		}
		if best < 0 {
			break
		}
		for _, f := range b.features[best] {
			wanted[f] *= seenBefore
		}
		chosen = slices.Insert(chosen, 0, b.others[best])
	}
	return slices.Concat(b.fixed, chosen)
}
