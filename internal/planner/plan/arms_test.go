package plan_test

import (
	"testing"

	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func TestAFightThatLagMakesCloseCallsForMoreGearIfThereIsAny(t *testing.T) {
	for name, c := range map[string]struct {
		jitter int
		acts   []world.Do
		want   string
	}{
		"a steady lag":       {0, []world.Do{world.DoEquip}, "hunt 1 ogre"},
		"a varying one":      {3, []world.Do{world.DoEquip}, "hunt 1 ogre (make 1 plait (have 4 reed))"},
		"no way to wear any": {3, nil, "hunt 1 ogre"},
	} {
		laws := realmtest.Furnished()
		laws.Habits, laws.Rulebook.Acts = nil, c.acts
		s := draw(t, laws, "@...O", world.Bag{"spear": 1, "reed": 4})
		s.Mem.Suppose().Begin(memory.Ahead{Ticks: 2, Jitter: c.jitter})
		expect(t, name, outline(s.builder(plan.AllAtOnce).Hunt("ogre")), c.want)
	}
}
