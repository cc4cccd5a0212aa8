package skill_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

func TestAGoalFailsWhenItsActsHaveNoEffect(t *testing.T) {
	s := carrying(t, world.Bag{"reed": 2}, "@.")
	s.Tamper = func(f *world.Frame) {
		f.You.Bag, f.Result = world.Bag{"reed": 2}, &world.Result{ID: len(s.Acts), OK: true}
	}
	if err := s.Try("make:bind", 1, 40); err == nil || s.Count(world.DoMake) != 5 {
		t.Errorf("after %d tries it gives %v", s.Count(world.DoMake), err)
	}
}

func TestMakingStopsShortWhenTheBagRunsOut(t *testing.T) {
	s := carrying(t, world.Bag{"reed": 5}, "@r")
	r := s.Goals.Start(world.Goal{Verb: world.Make, Target: "bind", Count: 4})
	err := s.Follow(10, r.Next)
	if !errors.Is(err, skill.ErrDone) || s.Mem.You.Bag["rake"] != 2 {
		t.Errorf("it gives %v, with %v", err, s.Mem.You.Bag)
	}
}

func TestASearchOfAMapThatLacksTheThingEnds(t *testing.T) {
	s := carrying(t, nil, `
		@....
		.....`)
	if err := s.Try("get:reed", 1, 600); err == nil {
		t.Error("it found a reed")
	}
}

func TestAGoalThatDoesNotCrossMapsFailsOnAnother(t *testing.T) {
	town := plannertest.Borough()
	s := plannertest.Enter(t, town)
	sale := s.Goals.Start(world.ParseGoal("sell:loot"))
	town.You.Area, town.You.At = "crypt", world.Pos{X: 1, Y: 1}
	s.Wait(1)
	if _, err := sale.Next(); err == nil || !strings.Contains(err.Error(), "another map") {
		t.Errorf("it gives %v", err)
	}
}

func TestABuildingGoesUpWhereItIsWanted(t *testing.T) {
	s := carrying(t, world.Bag{"reed": 5}, `
		@...........
		............
		............`)
	r, site := s.Goals.Start(world.ParseGoal("get:hut")), plannertest.At(10, 1)
	r.BuildAt(world.Place{Area: s.Mem.You.Area, At: site})
	if err := s.Follow(30, r.Next); !errors.Is(err, skill.ErrDone) {
		t.Fatal(err)
	}
	if hut, built := s.Grid.Nearest("hut"); !built || hut.At.Sub(site).Len() > 2 {
		t.Errorf("the hut is at %v, and was wanted at %v", hut.At, site)
	}
}

func TestMilestonesThatNothingLeadsToAreExplained(t *testing.T) {
	s := plannertest.Draw(t, plannertest.Marsh(world.Milestone{ID: "fine", Have: world.Bag{"lens": 1}}), "@.")
	if err := s.Mem.Knowledge().Learn(world.Rulebook{Milestones: []world.Milestone{{ID: "tower", Built: "tower"}}}); err != nil {
		t.Fatal(err)
	}
	if got := s.Goals.Unplannable(); len(got) != 1 || !strings.Contains(got["tower"], "builds tower") {
		t.Errorf("the reasons are %v", got)
	}
}

func TestAHeroThatMayNeverFightFetchesFromElsewhereOnceDrivenOff(t *testing.T) {
	for _, c := range []struct {
		never []world.Goal
		x     int
	}{{nil, 9}, {[]world.Goal{{Verb: world.Fight}}, 0}} {
		s := plannertest.Draw(t, plannertest.Marsh(), "s....@...s")
		s.Mem.Standing.Never = c.never
		r := s.Goals.Start(world.Goal{Verb: world.Gather, Target: "sand", Count: 1})
		_, before := r.Next()
		r.Fled()
		_, after := r.Next()
		if _, end, _ := r.Route(); before != nil || after != nil || end != plannertest.At(c.x, 0) {
			t.Errorf("under never %v it makes for %v: %v, %v", c.never, end, before, after)
		}
	}
}
