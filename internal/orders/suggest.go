package orders

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// A name is like a mistyped one if it has leastLikeness of its pairs of letters.
	leastLikeness = 0.4
	// Of the names most like it, so many are tried with its verb, and so many are suggested.
	mostTried, mostSuggested = 12, 3
)

// suggest returns the ids that a goal with an unknown target may have meant, the likeliest first.
func suggest(book *world.Book, goals *skill.Goals, g world.Goal) (ids []string) {
	names := slices.Concat(world.Sorted(book.Items), world.Sorted(book.Tiles), book.RecipeNames, book.CreatureNames)
	for _, milestone := range book.Milestones {
		names = append(names, milestone.ID)
	}
	likeness := map[string]float64{}
	for _, name := range names {
		if share := sharedPairs(g.Target, name); share >= leastLikeness {
			likeness[name] = share
		}
	}
	names = world.Sorted(likeness)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(likeness[b], likeness[a]) })
	for _, name := range names[:min(len(names), mostTried)] {
		g.Target = name
		if _, _, err := goals.Weigh(g); !errors.Is(err, skill.ErrNoSuch) && len(ids) < mostSuggested {
			ids = append(ids, g.ID())
		}
	}
	return ids
}

// sharedPairs is the share of typed's pairs of letters that name has too. The ends of a word count as letters.
func sharedPairs(typed, name string) float64 {
	typed, name = "_"+typed+"_", "_"+name+"_"
	shared := 0
	for i := range len(typed) - 1 {
		if strings.Contains(name, typed[i:i+2]) {
			shared++
		}
	}
	return float64(shared) / float64(len(typed)-1)
}
