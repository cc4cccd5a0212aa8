package skill

import (
	"errors"
	"slices"
	"strings"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// The ways to work a fixture. Pulling a lever and reading a sign use them too.
const (
	applying plan.Work = "use"
	treading plan.Work = "step on"
	probing  plan.Work = "try"
)

func init() {
	register(Skill{
		Verb: world.Enter, Target: Fixture, Help: "tries an exit",
		Tip:    "enter tries a new exit, and go leads to a map that you have been on.",
		Traits: OneTarget | Once | EndsOnCrossing | Local, Applies: func(t world.Traits) bool { return t.Exits && !t.Rooms },
		Plan: planFixture(world.Exit, world.Till),
		Workers: map[plan.Work]Worker{
			applying: passing(nav.Applying), treading: passing(nav.Treading), probing: passing(nav.Probing),
			travelling: {Start: startTravel},
		},
	})
}

// planFixture plans working the fixture that a goal names, if it is of one of some kinds. A title or a kind with no more of the id means the nearest.
func planFixture(kinds ...world.Fixture) func(*Env, *plan.Builder, Goal) (*plan.Node, error) {
	return func(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
		for _, f := range env.Nav.Fixtures() {
			if slices.Contains(kinds, f.Fixture) && (f.ID() == g.Target || strings.HasPrefix(f.ID(), g.Target+"_") || string(f.Fixture) == g.Target) {
				return passageNode(env.Nav.Using(f)), nil
			}
		}
		return nil, errors.New("it is not on this map, or is out of reach")
	}
}

func passageNode(p nav.Passage) *plan.Node {
	work := [...]plan.Work{nav.Applying: applying, nav.Treading: treading, nav.Probing: probing}[p.By]
	return (&plan.Node{Do: work, What: p.What, Cost: plan.Ticks(p.Ticks)}).At(p.Site)
}
