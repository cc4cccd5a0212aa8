package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Best is the rules' choice: the first option with the top score.
func Best(options []world.Option) world.Option {
	return slices.MaxFunc(options, func(a, b world.Option) int { return cmp.Compare(a.Score, b.Score) })
}

// Narrow keeps n options, in their order. The best and the staples stay as long as they can, and then the higher scores.
func Narrow(options []world.Option, n int) []world.Option {
	if len(options) <= n {
		return options
	}
	const aboveAll = 1000
	best := Best(options).ID()
	rank := func(o world.Option) float64 {
		if skill.Of(o.Verb).Has(skill.Staple) || o.ID() == best {
			return o.Score + aboveAll
		}
		return o.Score
	}
	ranked := slices.Clone(options)
	slices.SortStableFunc(ranked, func(a, b world.Option) int { return cmp.Compare(rank(b), rank(a)) })
	return slices.DeleteFunc(slices.Clone(options), func(o world.Option) bool {
		return slices.ContainsFunc(ranked[n:], func(cut world.Option) bool { return cut.Goal == o.Goal })
	})
}

// Shortlist keeps n options, in their order, for a brain that weighs few at a time. Zero keeps all.
// They are the best scores, but a verb's fourth option yields to any other's.
func Shortlist(options []world.Option, n int) []world.Option {
	if len(options) <= n || n <= 0 {
		return options
	}
	const fewAlike = 3
	order, surplus, alike := make([]int, len(options)), make([]int, len(options)), map[world.Verb]int{}
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(options[b].Score, options[a].Score) })
	for _, i := range order {
		surplus[i] = alike[options[i].Verb] / fewAlike
		alike[options[i].Verb]++
	}
	slices.SortStableFunc(order, func(a, b int) int { return surplus[a] - surplus[b] })
	kept := make([]world.Option, n)
	for i, from := range slices.Sorted(slices.Values(order[:n])) {
		kept[i] = options[from]
	}
	return kept
}
