package skill_test

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

func TestWaitLastsExactlyItsCount(t *testing.T) {
	s := plannertest.Draw(t, plannertest.Marsh(), "@.r")
	s.Achieve("wait", 1500, 1500)
	if len(s.Acts) != 1500 || s.Count(world.DoWait) != 1500 {
		t.Errorf("it sent %d acts, and %d were waits", len(s.Acts), s.Count(world.DoWait))
	}
}

func TestWaitWithNoCountGoesOnAndWalksBackAfterAnInterrupt(t *testing.T) {
	s := plannertest.Draw(t, plannertest.Marsh(), `
		@.█...
		......`)
	wait := s.Goals.Start(world.ParseGoal("wait"))
	carryOn := func(ticks int) {
		for range ticks {
			act, err := wait.Next()
			if err != nil {
				t.Fatalf("it ended at tick %d: %v", s.Mem.Now, err)
			}
			s.Do(act)
		}
	}
	carryOn(5000)
	s.Achieve("go:-35,-1007", 1, 10)
	wait.Replan()
	carryOn(20)
	if s.Mem.You.At != plannertest.At(0, 0) || s.Count(world.DoMove) != 14 {
		t.Errorf("it stands at %v after %d steps", s.Mem.You.At, s.Count(world.DoMove))
	}
}

func TestWaitIsOfferedOnlyBesideAMissionInWords(t *testing.T) {
	s := plannertest.Draw(t, plannertest.Marsh(), "@.r")
	offered := func() bool {
		return slices.ContainsFunc(s.Policies.Options(), func(o world.Option) bool { return o.ID() == "wait" })
	}
	if offered() {
		t.Error("it is offered with no mission")
	}
	s.Mem.Mission = memory.Mission{Text: "stay put until I am back", Status: memory.MissionWorking}
	if !offered() {
		t.Error("it is not offered beside a mission in words")
	}
}
