package nav_test

import (
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

func TestACornerIsTurnedOnlyOnceTheHeroHasProbablyReachedIt(t *testing.T) {
	for reached, want := range map[float64]world.Dir{0.3: world.East, 0.7: world.South} {
		s := draw(t, `
			..@
			██.
			██.`)
		s.Mem.Suppose().Begin(memory.Ahead{Moving: true, Odds: []memory.Chance{{At: at(2, 0), Weight: reached}, {At: at(1, 0), Weight: 1 - reached}}})
		act, err := s.Grid.ToPlace(new(nav.Trip), at(2, 2))
		if act != move(want) || err != nil {
			t.Errorf("at odds of %v: %v, %v", reached, act, err)
		}
	}
}
