package threat_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

var (
	working = threat.Intent{Act: world.Act{Do: world.DoGather}}
	roving  = threat.Intent{Act: world.Act{Do: world.DoWait}, Roving: true}
)

// moves indexes this tick's moves by their direction.
func (s *scene) moves(intent threat.Intent) map[world.Dir]threat.Move {
	moves := map[world.Dir]threat.Move{}
	for _, move := range s.killers.Moves(intent) {
		moves[move.Dir] = move
	}
	return moves
}

func (s *scene) cheapest(intent threat.Intent) world.Dir {
	return slices.MinFunc(s.killers.Moves(intent), func(a, b threat.Move) int { return cmp.Compare(a.Cost, b.Cost) }).Dir
}

func TestWithNoKillerAMoveCostsItsStepsToTheGoal(t *testing.T) {
	s := outdoors("...@..$")
	for name, intent := range map[string]threat.Intent{
		"roving":  roving,
		"a sweep": {Act: world.Act{Do: world.DoMove}, Sweep: "coin"},
		"a route": {Act: world.Act{Do: world.DoMove}, Route: []world.Pos{{X: 4}, {X: 5}, {X: 6}}},
		"an escape, before a route": {
			Act: world.Act{Do: world.DoMove}, Route: []world.Pos{{X: 2}}, Escape: []world.Pos{{X: 4}, {X: 5}, {X: 6}},
		},
	} {
		moves := s.moves(intent)
		expect(t, name, []float64{moves[world.East].Cost, moves[world.West].Cost}, []float64{3, 5})
	}
}

func TestWorkIsAChoiceOnlyWithAKillerWithinSixSteps(t *testing.T) {
	expect(t, "moves at seven steps", len(outdoors("..@......G").moves(working)), 0)
	expect(t, "moves at six steps", len(outdoors("..@.....G").moves(working)), 3)
}

func TestAStepTowardAKillerCostsMoreThanOneAway(t *testing.T) {
	s := outdoors("$...................@..G$", "$...................@.G.$")
	moves := s.moves(roving)
	expect(t, "the cheapest", s.cheapest(roving), world.West)
	expect(t, "the cost of a step away", moves[world.West].Cost, 20)
	expect(t, "east", *moves[world.East].Facts, world.MoveFacts{Killer: "ghost", Threat: 2, Coming: true, DeadEnd: true, Risk: 100, Aim: "coin", Goal: 4})
	expect(t, "west", *moves[world.West].Facts, world.MoveFacts{Room: 20, DeadEnd: true, Risk: 100, Aim: "coin", Goal: 20})
}

func TestAKillerThatStandsFourTicksIsPartOfTheGround(t *testing.T) {
	const picture = "$.....@.$G"
	s := outdoors(picture, picture, picture, picture)
	expect(t, "foes after three ticks", s.listed(), "")
	expect(t, "the cheapest after three", s.cheapest(roving), world.West)
	expect(t, "foes after four", s.see(picture).listed(), "ghost!")
	expect(t, "rooted", s.foes[0].Rooted, true)
	east := s.moves(roving)[world.East]
	expect(t, "the cost of the coin beside it", east.Cost, 2)
	expect(t, "still and coming", []bool{east.Facts.Still, east.Facts.Coming}, []bool{true, false})
}

func TestAFrightenedKillerIsHarmlessUntilItsFrightNearsItsEnd(t *testing.T) {
	for fright, want := range map[int]struct {
		way    world.Dir
		threat int
	}{30: {world.East, 0}, 1: {world.West, 3}} {
		s := newScene(false)
		s.you.Effects = world.Bag{"power": fright}
		s.see("$.......*...@..g.$")
		what := fmt.Sprint("with ", fright, " ticks left")
		expect(t, what, s.cheapest(roving), want.way)
		expect(t, what, s.moves(roving)[world.East].Facts.Threat, want.threat)
		expect(t, what, s.moves(roving)[world.West].Facts.Power, 4)
	}
}

func TestRiskIsTheShareOfPursuitsThatCornerTheHero(t *testing.T) {
	const ring = "\n.#########.\n.#########.\n..........."
	for name, c := range map[string]struct {
		before, now string
		way         world.Dir
		want        int
	}{
		"no killer, and a dead end":         {"@.$", "@.$", world.East, 0},
		"round a ring with one behind":      {"G....@....$" + ring, ".G...@....$" + ring, world.East, 0},
		"toward that one":                   {"G....@....$" + ring, ".G...@....$" + ring, world.West, 100},
		"with another coming the other way": {".G...@...$G" + ring, "..G..@...G$" + ring, world.East, 100},
		"with a charm before they can meet": {".G...@*..$G" + ring, "..G..@*..G$" + ring, world.East, 0},
		"down a long dead end":              {"G.@" + strings.Repeat(".", 20) + "$", ".G@" + strings.Repeat(".", 20) + "$", world.East, 100},
	} {
		expect(t, name, outdoors(c.before, c.now).moves(roving)[c.way].Facts.Risk, c.want)
	}
}
