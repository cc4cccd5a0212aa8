package orders

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"github.com/errant/errant/internal/world"
)

const (
	mostSuggested = 3
	// A slip of the fingers changes one letter in lettersPerSlip. A name is still worth suggesting with twice as many changed.
	lettersPerSlip = 5
)

// slips is how many letters of a word may be wrong, for it to be a mistyping and no other word.
func slips(typed string) int { return (utf8.RuneCountInString(typed) + 1) / lettersPerSlip }

// distance counts the letters to change, with two that have changed places as one.
func distance(typed, name string) int {
	a, b := []rune(lower(typed)), []rune(lower(name))
	d := levenshtein.ComputeDistance(string(a), string(b))
	slices.Sort(a)
	slices.Sort(b)
	if d == 2 && slices.Equal(a, b) {
		return 1
	}
	return d
}

// Mistyped reports whether a word is likely a slip for a name.
func Mistyped(typed, name string) bool {
	most := slips(typed)
	return max(len(typed)-len(name), len(name)-len(typed)) <= most*utf8.UTFMax && distance(typed, name) <= most
}

// mistyped reports whether a word is likely a slip for one of some names.
func mistyped(typed string, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return Mistyped(typed, name) })
}

// nearest returns the few names that are most like a wrong one: those that are spelt nearly the same, then those that share a word with it.
func nearest(typed string, names []string) []string {
	words, rank := world.Words(typed), map[string]int{}
	for _, name := range names {
		d := distance(typed, name)
		shares := slices.ContainsFunc(world.Words(name), func(part string) bool {
			return slices.ContainsFunc(words, func(w string) bool {
				return len(w) > 2 && (world.Alike(w, part) || strings.Contains(part, w) || distance(w, part) <= slips(w))
			})
		})
		switch {
		case d <= slips(typed):
			rank[name] = d
		case shares:
			rank[name] = longestName + d
		case d <= max(2*slips(typed), 1):
			rank[name] = 3*longestName + d
		}
	}
	near := world.Sorted(rank)
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
	return near[:min(len(near), mostSuggested)]
}

// Related lists the names that the rulebook ties to one, as it ties a tile to what it gives.
func Related(book *world.Book, typed string) (names []string) {
	if tile, ok := match(typed, world.Sorted(book.Tiles)); ok {
		names = append(names, book.Tiles[tile].Gives)
	}
	if kind, ok := match(typed, book.CreatureNames); ok {
		names = append(names, book.Creatures[kind].Drops.Names()...)
	}
	if recipe, ok := match(typed, book.RecipeNames); ok {
		names = append(append(names, book.Recipes[recipe].Gives.Names()...), book.Recipes[recipe].Builds)
	}
	if item, ok := match(typed, book.ItemNames); ok {
		names = slices.Concat(names, book.Yields[item], book.Drops[item], book.Makes[item])
	}
	return names
}

// suggest returns the few names that a wrong one may have meant, the likeliest first.
func suggest(book *world.Book, typed string, names []string) []string {
	ties := Related(book, typed)
	for _, tile := range nearest(typed, world.Sorted(book.Tiles)) {
		ties = append(ties, book.Tiles[tile].Gives)
	}
	exact := len(Related(book, typed))
	var found []string
	for _, name := range slices.Concat(ties[:exact], nearest(typed, names), ties[exact:]) {
		if slices.Contains(names, name) && !slices.Contains(found, name) && len(found) < mostSuggested {
			found = append(found, name)
		}
	}
	return found
}

// try ends an error with some suggestions, if there are any.
func try(suggestions []string) string {
	if len(suggestions) == 0 {
		return ""
	}
	return "; try " + strings.Join(suggestions, " or ")
}

// after words a name as the target of a verb.
func after(verb world.Verb) func(string) string {
	return func(name string) string { return string(verb) + ":" + spell(name) }
}
