package nav_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

var errCrossed = errors.New("crossed")

// applying is the fixture in some column of a map's first open row.
func applying(x int) nav.Passage { return nav.Passage{Site: nav.Site{At: world.Pos{X: x, Y: 1}}} }

// pass tries a passage until that ends, or until the hero turns up elsewhere.
func pass(s *plannertest.Scene, p nav.Passage) error {
	work := s.Grid.Apply
	switch p.By {
	case nav.Treading:
		work = s.Grid.Tread
	case nav.Probing:
		work = s.Grid.Probe
	}
	before := s.Grid.CrossingCount()
	return trip(s, func(t *nav.Trip) (world.Act, error) {
		if s.Grid.CrossingCount() > before {
			return world.Act{}, errCrossed
		}
		return work(t, p.At, func(act world.Act) (world.Act, error) { return act, nil })
	})
}

// indoors starts at the west end of a room.
func indoors(t *testing.T, row string, things ...world.Thing) *plannertest.Scene {
	town := plannertest.NewTown(spot("hall", 1, 1), map[string]string{"hall": room(row)})
	town.Things["hall"] = things
	return plannertest.Enter(t, town)
}

func TestALeverOpensTheWayToMoreFixtures(t *testing.T) {
	s := indoors(t, ".S.L.G.>")
	list := func() (lines []string) {
		for _, f := range s.Grid.Fixtures() {
			lines = append(lines, fmt.Sprint(f.Title(), " ", f.Steps, " ", f.Tried))
		}
		return lines
	}
	expect(t, "before", list(), []string{"sign 0 false", "lever 2 false", "gate 4 false"})
	lever := s.Grid.Fixtures()[1]
	expect(t, "end", pass(s, s.Grid.Using(lever)), nav.ErrDone)
	expect(t, "trail", trail(s), "eee.")
	expect(t, "after", list(), []string{"lever 0 true", "sign 1 false", "stairs 3 false"})
	expect(t, "the lever's id", s.Grid.Fixtures()[0].ID(), lever.ID())
}

func TestAnExitThatLeadsNowhereIsWaitedOnAndForgotten(t *testing.T) {
	s := indoors(t, "..>")
	s.Mem.Atlas().Link(memory.Link{From: spot("hall", 3, 1), To: spot("loft", 1, 1), Apply: true})
	expect(t, "end", fmt.Sprint(pass(s, applying(3))), "it leads nowhere")
	expect(t, "trail", trail(s), "ee........")
	expect(t, "links", len(s.Mem.Links), 0)
}

func TestAGateThatStaysShutIsWaitedAtAndBarred(t *testing.T) {
	s := indoors(t, ">.G.")
	expect(t, "end", pass(s, s.Grid.Using(s.Grid.Fixtures()[1])), nav.ErrChanged)
	expect(t, "trail", trail(s), "e"+strings.Repeat(".", 20))
	expect(t, "trials", s.Mem.Trials, []memory.Trial{{Place: spot("hall", 3, 1), Tick: 21, Barred: true}})
}

func TestADoorIsPushedUntilItGives(t *testing.T) {
	s := indoors(t, ".+.")
	expect(t, "end", walk(s, world.Pos{X: 3, Y: 1}), nav.ErrDone)
	expect(t, "trail", trail(s), strings.Repeat("e", 30+2))
}

func TestAFoeOnAFixtureIsStruckAndAFriendWaitedFor(t *testing.T) {
	for kind, want := range map[string]string{"rat": "done: blows 1, waits 0", "sage": "somebody stood in the way: blows 0, waits 24"} {
		s := indoors(t, "..LG", world.Thing{ID: "a", Kind: kind, At: world.Pos{X: 3, Y: 1}})
		err := pass(s, applying(3))
		expect(t, kind, fmt.Sprintf("%v: blows %d, waits %d", err, s.Count(world.DoAttack), s.Count(world.DoWait)), want)
	}
}
