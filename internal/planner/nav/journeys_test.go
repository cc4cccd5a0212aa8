package nav_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// room walls in one row, whose cells then run east from 1,1.
func room(row string) string {
	wall := strings.Repeat("#", len(row)+2)
	return wall + " #" + row + "# " + wall
}

// tower is three maps, with the hero at the top after a climb by both flights of stairs.
func tower(t *testing.T) (*plannertest.Town, *plannertest.Scene) {
	town := plannertest.NewTown(spot("yard", 1, 1), map[string]string{"yard": room("...>"), "hall": room(">....>"), "loft": room(">..")})
	town.Connect(spot("yard", 4, 1), spot("hall", 1, 1))
	town.Connect(spot("hall", 6, 1), spot("loft", 1, 1))
	s := plannertest.Enter(t, town)
	for _, x := range []int{4, 6} {
		expect(t, "the climb", pass(s, applying(x)), errCrossed)
	}
	return town, s
}

// travel follows a journey stage by stage.
func travel(t *testing.T, s *plannertest.Scene, area string) {
	t.Helper()
	for range 20 {
		_, stage, err := s.Grid.Journey(area)
		if err != nil {
			t.Fatalf("from %v to %s: %v", s.Mem.You.Place(), area, err)
		}
		if stage.By == nav.Staying {
			return
		}
		_ = pass(s, stage) // A stage that leads nowhere is not offered again.
	}
	t.Fatalf("it did not get to %s: %s", area, trail(s))
}

func TestAnExitThatIsTakenIsFiled(t *testing.T) {
	_, s := tower(t)
	expect(t, "links", s.Mem.Links, []memory.Link{
		{From: spot("yard", 4, 1), To: spot("hall", 1, 1), Apply: true},
		{From: spot("hall", 6, 1), To: spot("loft", 1, 1), Apply: true},
	})
	expect(t, "the crossing", s.Grid.Crossed(), &nav.Crossing{From: "hall"})
	expect(t, "the loft's depth", s.Mem.Atlas().Area("loft").Depth, 2)
	s.Wait(1)
	expect(t, "the crossing a tick later", s.Grid.Crossed(), nil)
}

func TestACrossingThatNoActExplainsIsNoExit(t *testing.T) {
	for _, died := range []bool{false, true} {
		town, s := tower(t)
		act := world.Act{Do: world.DoUse, Item: "lamp"}
		if died {
			act = move(world.East)
			s.Tamper = func(f *world.Frame) { f.Events = []world.Event{{Kind: world.EventDied}} }
		}
		town.You.Area = "yard"
		s.Do(act)
		expect(t, "the crossing", s.Grid.Crossed(), &nav.Crossing{From: "loft", Died: died})
		expect(t, "links", len(s.Mem.Links), 2)
	}
}

func TestAJourneyFindsTheWayBackAndThenKnowsTheWayThere(t *testing.T) {
	town, s := tower(t)
	_, known := s.Grid.JourneyTicks(s.Mem.Atlas().Area("yard"))
	expect(t, "the way back is known", known, false)
	travel(t, s, "yard")
	expect(t, "maps", town.Visited, []string{"hall", "loft", "hall", "yard"})
	expect(t, "the walk", walk(s, world.Pos{X: 1, Y: 1}), nav.ErrDone)

	const toStairs, acrossHall = 2, 5
	ticks, _ := s.Grid.JourneyTicks(s.Mem.Atlas().Area("loft"))
	expect(t, "ticks", ticks, toStairs+acrossHall+2*nav.HopTicks)
	_, first, _ := s.Grid.Journey("loft")
	expect(t, "the first stage", first, nav.Passage{
		Site: nav.Site{At: world.Pos{X: 4, Y: 1}, Steps: toStairs, Cost: toStairs}, By: nav.Applying, What: "exit to hall", Ticks: ticks - toStairs,
	})
	s.Mem.Atlas().Area("hall").ShunnedTil = s.Mem.Now + 9
	s.Wait(1)
	dreaded, _ := s.Grid.JourneyTicks(s.Mem.Atlas().Area("loft"))
	expect(t, "ticks through a map lately fled", dreaded, ticks+300)
}

func TestAnExitThatWasSeenCutOffIsLeftOutOfJourneys(t *testing.T) {
	town, s := tower(t)
	travel(t, s, "yard")
	town.Maps["hall"][1] = "#>..#.>#"
	travel(t, s, "hall")
	s.Grid.TakeBearings()
	travel(t, s, "yard")
	_, _, err := s.Grid.Journey("loft")
	expect(t, "the journey", fmt.Sprint(err), "no way to that map is known")

	town.Maps["hall"][1] = "#>....>#"
	travel(t, s, "hall")
	s.Grid.TakeBearings()
	travel(t, s, "yard")
	travel(t, s, "loft")
}

func TestAWayOutThatDoesNotShowIsFoundByTreadingTheGround(t *testing.T) {
	town := plannertest.Borough()
	s := plannertest.Enter(t, town)
	expect(t, "the way in", pass(s, applying(1)), errCrossed)
	travel(t, s, "town")
	expect(t, "the last link", s.Mem.Links[len(s.Mem.Links)-1], memory.Link{From: spot("baker", 3, 6), To: spot("town", 1, 1)})
	travel(t, s, "baker")
	expect(t, "a journey to a shop ends behind its till", town.You.Place(), spot("baker", 3, 1))
}

func TestALinkThatIsForgottenWithinATickIsNotTaken(t *testing.T) {
	_, s := tower(t)
	travel(t, s, "yard")
	if _, known := s.Grid.JourneyTicks(s.Mem.Atlas().Area("loft")); !known {
		t.Fatal("no way back up is known")
	}
	s.Mem.Atlas().Unlink(spot("hall", 6, 1))
	if ticks, known := s.Grid.JourneyTicks(s.Mem.Atlas().Area("loft")); known {
		t.Errorf("without the stairs, the loft is %d ticks away", ticks)
	}
}
