package plan

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Shortlist returns the most promising few of some names, for a choice among too many to plan each. Takes gives the items that one calls for.
// If there are only a few, it returns them as they are.
func (b *Builder) Shortlist(names []string, takes func(name string) world.Bag) []string {
	const few = 16
	if len(names) <= few {
		return names
	}
	costs := make(map[string]Cost, len(names))
	for _, name := range names {
		for item, n := range takes(name) {
			if lacking := n - b.mem.You.Bag[item]; lacking > 0 {
				costs[name] = costs[name].Add(b.catalog.estimate(item, min(lacking, mostNeeded)))
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(names), func(p, q string) int { return costs[p].Compare(costs[q]) })[:few]
}

// Foods is a Shortlist of the wholesome items that restore a stat, by what one more of each costs.
func (b *Builder) Foods(stat string) []string {
	book := b.mem.Book
	foods := slices.DeleteFunc(slices.Clone(book.ItemNames), func(item string) bool {
		return book.Items[item].Restores[stat] <= 0 || !b.inventory.Wholesome(item)
	})
	return b.Shortlist(foods, func(item string) world.Bag {
		if stat == world.HP {
			return world.Bag{item: 1}
		}
		return world.Bag{item: b.mem.You.Bag[item] + 1}
	})
}
