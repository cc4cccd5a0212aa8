package plan_test

import (
	"testing"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func TestAHuntArmsOrHealsTheHeroFirst(t *testing.T) {
	for name, c := range map[string]struct {
		prey string
		hp   int
		want string
	}{
		"fit":      {"leech", 12, "hunt 1 leech"},
		"wounded":  {"leech", 3, "hunt 1 leech (rest hp)"},
		"too weak": {"ogre", 12, "hunt 1 ogre (make 1 tip (have 1 glass, have 1 reed))"},
	} {
		s := draw(t, marsh(), "l...@...O", world.Bag{"glass": 1, "reed": 1})
		s.Body.Stats[world.HP] = c.hp
		s.Wait(1)
		expect(t, name, outline(s.builder(plan.AllAtOnce).Hunt(c.prey)), c.want)
	}
}

func TestANeedIsRestoredByATileOrByMoreFoodThanTheBagHolds(t *testing.T) {
	s := draw(t, marsh(), "~.@.c", world.Bag{"cress": 1})
	expect(t, "thirst", outline(s.builder(plan.AllAtOnce).Restore("thirst")), "drink 1 spring")
	expect(t, "belly", outline(s.builder(plan.AllAtOnce).Restore("belly")), "eat 1 cress (gather 1 cress)")
	expect(t, "a meal", outline(s.builder(plan.AllAtOnce).Eat("cress")), "eat 1 cress (have 1 cress)")
	expect(t, "what nothing restores", outline(s.builder(plan.AllAtOnce).Restore("mana")), "nothing")
}
