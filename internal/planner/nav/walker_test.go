package nav_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// bypass is a short way east with something in it, and a long way round.
func bypass(letter string) string { return "@." + letter + ".. .███. ....." }

func TestARouteIsTheCheapestWay(t *testing.T) {
	for name, c := range map[string]struct {
		picture string
		to      world.Pos
		want    string
	}{
		"straight, over a corpse": {bypass("x"), at(4, 0), "eeee"},
		"round a wall":            {bypass("█"), at(4, 0), "sseeeenn"},
		"round somebody":          {bypass("M"), at(4, 0), "sseeeenn"},
		"to beside a cell in use": {"@...M", at(4, 0), "eee"},
		"close by a beatable foe": {"@...... .██l██. .█████. .......", at(6, 0), "eeeeee"},
		"out of an ogre's reach":  {"@...... .██O██. .█████. .......", at(6, 0), "ssseeeeeennn"},
	} {
		s := draw(t, c.picture)
		expect(t, name, walk(s, c.to), nav.ErrDone)
		expect(t, name, trail(s), c.want)
	}
}

func TestARouteCrossesJoinedEdges(t *testing.T) {
	laws := marsh()
	laws.Rulebook.Wrap = world.Wrap{9, 3}
	s := plannertest.Draw(t, laws, `
		█████████
		.@.......
		█████████`)
	expect(t, "end", walk(s, world.Pos{X: 7, Y: 1}), nav.ErrDone)
	expect(t, "trail", trail(s), "www")
}

func TestACellThatRefusesTwoStepsIsGoneRound(t *testing.T) {
	s := draw(t, bypass("≈"))
	s.Tamper = func(f *world.Frame) {
		for i, row := range f.View.Rows {
			f.View.Rows[i] = strings.ReplaceAll(row, "≈", ".")
		}
	}
	s.Do(move(world.East))
	for _, want := range []bool{false, true} {
		s.Do(move(world.East))
		expect(t, "walled after "+trail(s), s.Grid.Walled(at(2, 0)), want)
	}
	expect(t, "end", walk(s, at(4, 0)), nav.ErrDone)
	expect(t, "trail", trail(s), "eee"+"wsseeeenn")
}

func TestATargetThatCannotBeReachedIsAvoidedForAsLongAsTheCauseMayLast(t *testing.T) {
	for _, c := range []struct {
		picture, why string
		ticks        int
		blockers     string
		never        []world.Goal
	}{
		{"@..≈..s", "there is no way there", 1500, "", nil},
		{"@..O..s", "ogre bars the way", 60, "ogre", nil},
		{"@..O..s", "ogre bars the way", 900, "ogre", []world.Goal{{Verb: world.Fight}}},
	} {
		s := draw(t, c.picture)
		s.Mem.Standing.Never = c.never
		_, err := s.Grid.ToTile(new(nav.Trip), "shoal")
		expect(t, c.picture, fmt.Sprint(err), c.why)
		expect(t, c.picture+" blockers", strings.Join(s.Grid.Blockers(), " "), c.blockers)
		s.Wait(c.ticks - 1)
		expect(t, c.picture+" is a target on the last tick", s.Grid.Knows("shoal"), false)
		s.Wait(1)
		expect(t, c.picture+" is a target afterwards", s.Grid.Knows("shoal"), true)
	}
}

func TestSomebodyInTheOnlyWayIsWaitedForAndThenGivenRoom(t *testing.T) {
	s := draw(t, "..@.M......")
	expect(t, "end", fmt.Sprint(walk(s, at(10, 0))), "somebody stood in the way")
	if waits := s.Count(world.DoWait); waits < 2 || waits > 6 {
		t.Errorf("it waited %d ticks, want 2 to 6", waits)
	}
	expect(t, "the way back", s.Grid.EscapePath(), []world.Pos{at(2, 0), at(1, 0), at(0, 0)})
}

func TestATripEndsWhenItsTileIsGone(t *testing.T) {
	s := draw(t, "@....s")
	s.Tamper = func(f *world.Frame) {
		for i, row := range f.View.Rows {
			f.View.Rows[i] = strings.ReplaceAll(row, "s", ".")
		}
	}
	expect(t, "end", trip(s, func(t *nav.Trip) (world.Act, error) { return s.Grid.ToTile(t, "shoal") }), nav.ErrChanged)
	expect(t, "trail", trail(s), "e")
}

func TestWalkingOntoATileLeavesTheOneUnderfoot(t *testing.T) {
	s := draw(t, "@c..c")
	s.Do(move(world.East))
	expect(t, "end", trip(s, func(t *nav.Trip) (world.Act, error) { return s.Grid.OntoTile(t, "cress_bed") }), nav.ErrDone)
	expect(t, "place", s.Mem.You.At, at(4, 0))
}
