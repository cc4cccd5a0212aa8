package planner

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Of the names most like a mistyped one, so many are tried with its verb, and so many are offered.
const alikeTried, alikeOffered = 12, 3

// alike returns the ids that a goal with an unknown target may have meant, the likeliest first.
func (p *Planner) alike(g world.Goal) (ids []string) {
	book := p.mem.Book
	names := slices.Concat(world.Sorted(book.Items), world.Sorted(book.Tiles), world.Sorted(book.Recipes), world.Sorted(book.Creatures))
	for _, milestone := range book.Milestones {
		names = append(names, milestone.ID)
	}
	likeness := map[string]float64{}
	for _, name := range names {
		if share := sharedPairs(g.Target, name); share >= 0.4 {
			likeness[name] = share
		}
	}
	names = world.Sorted(likeness)
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(likeness[b], likeness[a]) })
	for _, name := range names[:min(len(names), alikeTried)] {
		g.Target = name
		if _, _, err := p.weigh(g); !errors.Is(err, errNoSuch) && len(ids) < alikeOffered {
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
