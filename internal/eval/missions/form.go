package missions

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// form is one shape of a line of a scene or a judge. In its pattern, a word in capitals takes an argument.
// The last may end in "...", and then takes all the words that are left.
type form[T any] struct {
	pattern string
	build   func(s *stage, a arguments) T
}

// arguments are what a line gave for a pattern: its counts, its places, and all else as names, each in order.
type arguments struct {
	names  []string
	counts []int
	places []place
}

// acts are those that a judge can count.
var acts = []world.Do{
	world.DoMove, world.DoGather, world.DoTake, world.DoDrop, world.DoUse, world.DoMake, world.DoAttack,
	world.DoTalk, world.DoTrade, world.DoGive, world.DoPut, world.DoEquip,
}

// read builds the first of some forms that has the shape of the words.
func read[T any](s *stage, forms []form[T], words []string) (built T, err error) {
	var patterns []string
	for _, f := range forms {
		patterns = append(patterns, f.pattern)
		slots := fit(strings.Fields(f.pattern), words)
		if slots == nil {
			continue
		}
		var a arguments
		for i, slot := range slots {
			if err := a.add(s, slot, words[i]); err != nil {
				return built, err
			}
		}
		return f.build(s, a), nil
	}
	return built, fmt.Errorf("%q is none of: %s", strings.Join(words, " "), strings.Join(patterns, "; "))
}

func isArgument(slot string) bool { return slot == strings.ToUpper(slot) }

// fit returns the slot of each word, or nil if the words have another shape.
func fit(slots, words []string) []string {
	if last, repeats := strings.CutSuffix(slots[len(slots)-1], "..."); repeats && len(words) >= len(slots) {
		slots = append(slots[:len(slots)-1], slices.Repeat([]string{last}, len(words)-len(slots)+1)...)
	}
	if slices.EqualFunc(slots, words, func(slot, word string) bool { return isArgument(slot) || slot == word }) {
		return slots
	}
	return nil
}

// add checks a word against the game. A misspelt name would otherwise count as zero, and so satisfy many a judge.
func (a *arguments) add(s *stage, slot, word string) error {
	switch {
	case !isArgument(slot):
	case slot == "N":
		n, err := count(word)
		a.counts = append(a.counts, n)
		return err
	case slot == "PLACE":
		p, err := s.place(word)
		a.places = append(a.places, p)
		return err
	case slot == "WORD" || slices.Contains(s.vocabulary(slot), word):
		a.names = append(a.names, word)
	default:
		return fmt.Errorf("%q is no %s of this game; it has %s", word, strings.ToLower(slot), strings.Join(s.vocabulary(slot), ", "))
	}
	return nil
}

func count(word string) (int, error) {
	n, err := strconv.Atoi(word)
	if err != nil || n < 0 {
		return 0, fmt.Errorf("%q is not a count", word)
	}
	return n, nil
}

// vocabulary is the names that a slot takes. NAME takes whatever an act can be done to.
func (s *stage) vocabulary(slot string) (names []string) {
	switch slot {
	case "ITEM":
		return world.Sorted(s.book.Items)
	case "TILE":
		return world.Sorted(s.book.Tiles)
	case "CREATURE":
		return world.Sorted(s.book.Creatures)
	case "STAT":
		return s.game.Laws().Body.Stats.Names()
	case "DIRECTION":
		for _, d := range world.Dirs {
			names = append(names, string(d))
		}
	case "ACT":
		for _, do := range acts {
			names = append(names, string(do))
		}
	case "NAME":
		names = slices.Concat(s.vocabulary("ITEM"), s.vocabulary("TILE"), s.vocabulary("CREATURE"), world.Sorted(s.book.Recipes))
		names = append(names, world.KindPile, world.KindCorpse)
	}
	return names
}
