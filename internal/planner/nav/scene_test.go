package nav_test

import (
	"cmp"
	"reflect"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

var at, spot = plannertest.At, plannertest.Spot

// marsh has creatures that stand still, and banks that hide nothing.
func marsh() realm.Laws {
	laws := plannertest.Marsh()
	laws.Habits, laws.Opaque = nil, nil
	return laws
}

// expect reports a value that is not deeply equal to the one wanted.
func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func draw(t *testing.T, picture string) *plannertest.Scene {
	return plannertest.Draw(t, marsh(), picture)
}

// trip follows one of the navigator's methods to its end, and returns how it ended.
func trip(s *plannertest.Scene, next func(*nav.Trip) (world.Act, error)) error {
	var t nav.Trip
	return s.Follow(200, func() (world.Act, error) { return next(&t) })
}

func walk(s *plannertest.Scene, to world.Pos) error {
	return trip(s, func(t *nav.Trip) (world.Act, error) { return s.Grid.ToPlace(t, to) })
}

// trail spells the acts sent: a move by its initial, and any other as a dot.
func trail(s *plannertest.Scene) (letters string) {
	for _, act := range s.Acts {
		letters += cmp.Or(string(act.Dir), ".")[:1]
	}
	return letters
}

func move(d world.Dir) world.Act { return world.Act{Do: world.DoMove, Dir: d} }
