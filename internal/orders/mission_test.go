package orders_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

func told(t *testing.T, mission string) *plannertest.Scene {
	t.Helper()
	s := plannertest.Draw(t, plannertest.Marsh(), "r.@.s.≈")
	s.Mem.Mission = memory.Mission{Text: mission, Status: memory.MissionWorking}
	return s
}

func TestStepsAreTakenInOrderAndAnItemCountsWhatTheBagHolds(t *testing.T) {
	s := told(t, "gather:reed 3, go:pool, get:sand")
	next := func(want string, count int) world.Goal {
		t.Helper()
		s.Mission.Advance()
		g, _ := s.Mission.Next()
		if g.ID() != want || g.Count != count {
			t.Fatalf("the next step is %+v, want %s %d", g, want, count)
		}
		return g
	}
	s.Achieve("gather:reed", 1, 5)
	s.Achieve(next("gather:reed", 2).ID(), 2, 5)
	walk := next("go:pool", 0)
	s.Mission.Finished(world.ParseGoal("go:start"))
	next("go:pool", 0)
	s.Mission.Finished(walk)
	s.Achieve(next("get:sand", 1).ID(), 1, 9)
	s.Mission.Advance()
	if s.Mem.Mission.Status != memory.MissionDone {
		t.Errorf("the mission is %+v", s.Mem.Mission)
	}
}

func TestWhatAnEarlierStepBroughtIsStillAskedFor(t *testing.T) {
	s := told(t, "gather:reed 2, get:sand 4")
	s.Achieve("gather:reed", 3, 9)
	s.Mission.Advance()
	want := []skill.Goal{{Goal: world.ParseGoal("get:reed"), Hold: 2}, {Goal: world.ParseGoal("get:sand"), Hold: 4}}
	if diff := cmp.Diff(want, s.Mission.Outstanding()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestOnlyJudgeCallsAMissionImpossible(t *testing.T) {
	for text, why := range map[string]string{
		"get:glas":           `there is no such item or building as "glas"; try get:glass`,
		"eat:reed, get:sand": `eat:reed: there is no such food as "reed"`,
		"get:sand":           "",
		"find me some sand":  "",
	} {
		s := told(t, text)
		s.Mission.Option()
		if s.Mem.Mission.Status != memory.MissionWorking {
			t.Errorf("%q was judged by being asked for its option", text)
		}
		s.Mission.Judge()
		if got := s.Mem.Mission; got.Why != why || (got.Status == memory.MissionImpossible) != (why != "") {
			t.Errorf("%q is %s: %s", text, got.Status, got.Why)
		}
	}
}
