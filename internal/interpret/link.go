package interpret

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// A name's odds are its likeness to the typed words, to the power of sharpness. The words as they were typed have the odds of a likeness of stranger.
	sharpness, stranger = 6, 0.5
	// A name that is less alike than the best by more than rivalry is not considered.
	rivalry = 0.12
	// tied is how much it counts that a name is only what the rulebook ties to the words, as an item is to the tile that gives it.
	tied = 0.9
	// headWeight is how many other words the last of a name counts for.
	headWeight = 2
)

// lexiconOf marks all the names that a hero knows.
func lexiconOf(r orders.Reader) Lexicon {
	book, names := r.Env.Mem.Book, Lexicon{r.Self: brain.MarkSelf}
	for kind, mark := range map[skill.Target]brain.Marks{skill.Item: brain.MarkItem, skill.Building: brain.MarkBuilding, skill.Player: brain.MarkPlayer} {
		for _, name := range r.Names("", kind) {
			names[name] |= mark
		}
	}
	for _, name := range r.Names("", skill.Place) {
		switch {
		case names[name]&brain.MarkPlayer != 0 || name == start:
		case book.Tiles[name].Walk:
			names[name] |= brain.MarkGround
		case slices.Contains(book.CreatureNames, name):
			names[name] |= brain.MarkCreature
		default:
			names[name] |= brain.MarkTile
		}
	}
	for stat := range r.Env.Mem.You.Stats {
		names[stat] |= brain.MarkStat
	}
	return names
}

// guess is a name that some words may mean.
type guess struct {
	name string
	p    float64
}

func only(name string) []guess { return []guess{{name, 1}} }

// link lists the few of some names that a run of tokens may mean, with the likeliest first. One of them may be the words as they were typed.
func (s sentence) link(run []Token, names []string) []guess {
	if i := slices.IndexFunc(run, func(t Token) bool { return t.Marks&brain.MarkCell != 0 }); i >= 0 {
		return only(run[i].value)
	}
	typed := s.textOf(run)
	if s.text == strings.ToUpper(s.text) {
		typed = strings.ToLower(typed) // Capitals throughout say nothing of a name's.
	}
	if run[0].Marks&brain.MarkQuotation != 0 {
		run = Gloss(typed, nil, s.Parser)
	}
	run = slices.DeleteFunc(slices.Clone(run), func(t Token) bool {
		return !isWord(t.Text) && t.value == "" || len(run) > 1 && slices.Contains(idle, t.Text)
	})
	likeness := map[string]float64{}
	for _, name := range names {
		likeness[name] = s.likeness(run, name)
	}
	for _, other := range world.Sorted(s.names) {
		for _, name := range orders.Related(s.Env.Mem.Book, other) {
			if known, wanted := likeness[name]; wanted && !slices.Contains(names, other) {
				likeness[name] = max(known, tied*s.likeness(run, other))
			}
		}
	}
	guesses := []guess{{strings.Join(strings.Fields(typed), "_"), stranger}}
	for _, name := range names {
		guesses = append(guesses, guess{name, likeness[name]})
	}
	return weigh(guesses)
}

// idle words say nothing of which thing is meant.
var idle = strings.Fields("the a an of s my your ur our own his her some that this those nearest old big little")

// weigh turns likenesses into probabilities, and keeps the likely ones. The very name has no rival.
func weigh(guesses []guess) []guess {
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.p, a.p) })
	if guesses[0].p == identical {
		return guesses[:1]
	}
	total := 0.0
	for i := range guesses {
		if guesses[i].p < guesses[0].p-rivalry {
			guesses = guesses[:i]
			break
		}
	}
	for i := range guesses {
		guesses[i].p = math.Pow(guesses[i].p, sharpness)
		total += guesses[i].p
	}
	for i := range guesses {
		guesses[i].p /= total
	}
	return guesses[:min(len(guesses), mostOffered)]
}

// likeness is the mean of how much of a name some tokens cover, and how much of them it does.
func (s sentence) likeness(run []Token, name string) float64 {
	words := world.Words(name)
	if len(run) == 0 || len(words) == 0 {
		return 0
	}
	if joined := func(t Token) bool { return world.Alike(t.typed, strings.Join(words, "")) }; len(run) == 1 && joined(run[0]) ||
		len(run) == 2 && joined(Token{typed: run[0].typed + run[1].typed}) {
		return identical
	}
	ofRun, ofName := make([]float64, len(run)), make([]float64, len(words))
	for i, t := range run {
		for j, word := range words {
			alike := sameWord(t, word)
			if alike == 0 && sensesOf(t.typed) == nil && s.Parser.Likeness(t.typed, word) >= akinFrom {
				alike = akin
			}
			ofRun[i], ofName[j] = max(ofRun[i], alike), max(ofName[j], alike)
		}
	}
	likeness := (cover(ofRun) + cover(ofName)) / 2
	for i, t := range run {
		// "Gold ore" is no lead ore, and a "ruby ring" may not be a plain one.
		if ofRun[i] <= akin && (slices.Min(ofName) <= akin || i < len(run)-1 && sensesOf(t.typed) != nil) {
			return min(likeness, doubtful)
		}
	}
	return likeness
}

func cover(words []float64) float64 {
	sum := (headWeight - 1) * words[len(words)-1]
	for _, alike := range words {
		sum += alike
	}
	return sum / float64(len(words)+headWeight-1)
}

// textOf is some tokens as they were typed, without any quotes around them.
func (s sentence) textOf(run []Token) string {
	if run[0].Marks&brain.MarkQuotation != 0 {
		return run[0].value
	}
	return world.Line(s.text[run[0].From:run[len(run)-1].To], orders.MaxLength)
}
