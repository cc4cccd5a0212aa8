package nav_test

import (
	"testing"

	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// repeat plays a pattern of acts, and returns how many it took to make a loop, or zero.
func repeat(s *plannertest.Scene, pattern string) int {
	acts := map[byte]world.Act{
		'e': move(world.East), 'w': move(world.West), '.': {Do: world.DoWait}, 'g': {Do: world.DoGather, Dir: world.West},
	}
	for i := range 60 {
		act := acts[pattern[i%len(pattern)]]
		if s.Grid.Moved(act) {
			return i + 1
		}
		s.Do(act)
	}
	return 0
}

func TestSixteenMovesOverFourCellsAreALoopUnlessWorkComesBetween(t *testing.T) {
	for pattern, want := range map[string]int{"ew": 16, "eeewww": 16, "e.w.": 31, "eeeewwww": 0, "ewg": 0, "g": 0} {
		expect(t, pattern, repeat(draw(t, "r@........"), pattern), want)
	}
}

func TestAnEscapeLeadsFiveStepsAwayAndBarsTheWayBack(t *testing.T) {
	s := draw(t, "r@........")
	repeat(s, "ew")
	s.Acts = nil
	for act, ok := s.Grid.Escape(); ok && len(s.Acts) < 20; act, ok = s.Grid.Escape() {
		s.Do(act)
	}
	expect(t, "trail", trail(s), "eeeee")
	expect(t, "loops broken", s.Grid.LoopsBroken(), 1)
	_, ok := s.Grid.StepToward(at(1, 0))
	expect(t, "a step back at once", ok, false)
	s.Wait(20)
	way, _ := s.Grid.StepToward(at(1, 0))
	expect(t, "a step back later", way, world.West)
}
