package plan_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// marsh has creatures that stand still, and banks that hide nothing.
func marsh() realm.Laws {
	laws := plannertest.Marsh()
	laws.Habits, laws.Opaque = nil, nil
	return laws
}

// works has reeds one step away, a shoal two, a salt pan three and a kiln four.
const works = `
	@.r
	..s
	..n
	..K`

// scene is a drawn game with a demand that the test sets.
type scene struct {
	*plannertest.Scene
	expander *plan.Expander
	demand   plan.Demand
}

func draw(t *testing.T, laws realm.Laws, picture string, bag world.Bag) *scene {
	s := &scene{Scene: plannertest.Draw(t, laws, picture)}
	env := s.Env
	env.Inventory.Demand = func() *plan.Demand { return &s.demand }
	s.expander = &plan.Expander{
		Mem: env.Mem, Locator: s.Grid, Foes: env.Foes, Cooldowns: env.Cooldowns, Inventory: env.Inventory, Recipes: env.Recipes, Trades: new(plan.Trades),
	}
	s.Body.Bag = bag.Clone()
	s.Wait(1)
	return s
}

func (s *scene) builder(mode plan.Mode) *plan.Builder { return s.expander.Builder(mode) }

func (s *scene) need(item string, n int) *plan.Node { return s.builder(plan.AllAtOnce).Need(item, n) }

// outline writes a plan on one line, with each node's needs in brackets.
func outline(n *plan.Node) string {
	if n == nil {
		return "nothing"
	}
	line := string(n.Do) + " " + n.What
	if n.Count > 0 {
		line = fmt.Sprint(n.Do, " ", n.Count, " ", n.What)
	}
	var needs []string
	for _, need := range n.Needs {
		needs = append(needs, outline(need))
	}
	if len(needs) > 0 {
		line += " (" + strings.Join(needs, ", ") + ")"
	}
	return line
}

// expect reports a value that is not deeply equal to the one wanted.
func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
