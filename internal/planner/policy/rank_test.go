package policy_test

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/world"
)

func scored(id string, score float64) world.Option {
	return world.Option{Goal: world.ParseGoal(id), Score: score}
}

func TestNarrowKeepsTheBestAndTheStaplesInTheirOrder(t *testing.T) {
	options := []world.Option{scored("get:a", 50), scored("explore:east", 1), scored("get:b", 60), scored("get:c", 90)}
	if got := ids(policy.Narrow(options, 3)); !slices.Equal(got, []string{"explore:east", "get:b", "get:c"}) {
		t.Errorf("it keeps %v", got)
	}
}

func TestAShortlistHasRoomForAnotherVerb(t *testing.T) {
	options := []world.Option{scored("talk:x", 1), scored("get:a", 9), scored("get:b", 6), scored("get:c", 8), scored("get:d", 7)}
	if got := ids(policy.Shortlist(options, 4)); !slices.Equal(got, []string{"talk:x", "get:a", "get:c", "get:d"}) {
		t.Errorf("it keeps %v", got)
	}
}

func TestAGoalThatKeepsEndingIsACycleUnlessSomethingIsGained(t *testing.T) {
	for _, gains := range []bool{false, true} {
		s := plannertest.Draw(t, plannertest.Marsh(), "@r")
		for range 3 {
			if gains {
				s.Achieve("gather:reed", 1, 3)
			}
			s.Cycles.Ended(scored("go:start", 0), false)
		}
		if s.Mem.OnCooldown("go:start") == gains || (s.Rescues() == 1) == gains {
			t.Errorf("with gains %v, there were %d rescues", gains, s.Rescues())
		}
	}
}
