package plan

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/games/realm"
)

func TestQuotesComeOutAsASortWouldHaveThem(t *testing.T) {
	var (
		q         quotes
		costs     []Cost
		got, want []int
	)
	dice := realm.Dice(1)
	for good := range 500 {
		costs, want = append(costs, Cost{dice.Roll(3) * (hopeless / 2), dice.Roll(20) * (dearest / 19)}), append(want, good)
		q.put(good, costs[good])
	}
	for len(q) > 0 {
		got = append(got, q.take())
	}
	slices.SortStableFunc(want, func(a, b int) int { return costs[a].Compare(costs[b]) })
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
