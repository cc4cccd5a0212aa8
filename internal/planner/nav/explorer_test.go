package nav_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// lane runs ten cells each way from a hero who sees four.
func lane(t *testing.T) *plannertest.Scene {
	laws := marsh()
	laws.Body.Sight = 4
	return plannertest.Draw(t, laws, "..........@..........")
}

func follow(s *plannertest.Scene, leg *nav.Leg) error {
	return trip(s, func(t *nav.Trip) (world.Act, error) { return s.Grid.Follow(t, leg) })
}

func nothing(string) bool { return false }

func TestTheFrontierIsTheEdgeOfSightAlongADirection(t *testing.T) {
	grid := lane(t).Grid
	for way, want := range map[world.Dir]nav.Site{
		world.East:  {At: at(14, 0), Steps: 4, Cost: 4},
		world.West:  {At: at(6, 0), Steps: 4, Cost: 4},
		world.North: {},
	} {
		got, _ := grid.Frontier(way, nil)
		expect(t, string(way), got.Site, want)
	}
	expect(t, "a leg north", grid.Explore(world.North, false) != nil, false)
	expect(t, "a leg north or anywhere", grid.Explore(world.North, true) != nil, true)
}

func TestASearchFollowsARumour(t *testing.T) {
	for _, way := range []world.Dir{world.East, world.West} {
		for _, far := range []int{0, 9} {
			s := lane(t)
			s.Mem.Rumours = []memory.Rumour{{Subject: "shoal", From: s.Mem.You.Place(), Way: way.Offset(), Far: far}}
			expect(t, "the rumour behind", s.Grid.RumourToward(way.Back()), nil)
			act, _ := s.Grid.Follow(new(nav.Trip), s.Grid.Search(s.Grid.RumourToward(way), nothing))
			expect(t, fmt.Sprint("the first step, for a distance of ", far), act, move(way))
			expect(t, "ticks spent on it", s.Mem.Rumours[0].Followed, 1)
		}
	}
}

func TestNothingIsUnexploredOnceBothEndsAreSeen(t *testing.T) {
	s := lane(t)
	for legs := 0; s.Grid.Unexplored(); legs++ {
		if err := follow(s, s.Grid.Search(nil, nothing)); !errors.Is(err, nav.ErrDone) || legs > 20 {
			t.Fatalf("leg %d ended with %v, after %s", legs, err, trail(s))
		}
	}
	expect(t, "the ends", []string{s.Mem.TileAt(at(-1, 0)).Name, s.Mem.TileAt(at(21, 0)).Name}, []string{"bank", "bank"})
	expect(t, "a leg to old ground", s.Grid.Search(nil, nothing) != nil, true)
}

func TestAHauntIsVisitedOnceItHasLongGoneUnseen(t *testing.T) {
	for ticks, misses := range map[int]int{100: 0, 150: 1} {
		s := lane(t)
		s.Mem.Haunts = []memory.Haunt{{Place: world.Place{At: at(6, 0)}, Subject: "leech"}}
		expect(t, "the walk away", walk(s, at(13, 0)), nav.ErrDone)
		s.Wait(ticks)
		expect(t, "end", follow(s, s.Grid.Search(nil, func(name string) bool { return name == "leech" })), nav.ErrDone)
		expect(t, fmt.Sprint("fruitless visits after ", ticks), s.Mem.Haunts[0].Misses, misses)
	}
}

func TestWhereNoExitIsMarkedStrangeGroundIsSteppedOn(t *testing.T) {
	town := plannertest.NewTown(spot("hall", 1, 1), map[string]string{"hall": room("...,...")})
	s := plannertest.Enter(t, town)
	expect(t, "end", follow(s, s.Grid.Search(nil, nothing)), nav.ErrDone)
	expect(t, "place", town.You.Place(), spot("hall", 4, 1))
}
