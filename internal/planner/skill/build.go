package skill

import (
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Build, Target: Building, Link: "at", Second: Place, Help: "puts up a building within 2 steps of a place, where it bars no way",
		Traits: CrossesMaps | Vague, Counts: buildsTarget,
		Plan: planBuild,
	})
}

func buildsTarget(env *Env, g world.Goal, act world.Act) bool {
	return act.Do == world.DoMake && env.Mem.Book.Recipes[act.Recipe].Builds == g.Target
}

func planBuild(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if len(env.Mem.Book.Builds[g.Target]) == 0 {
		return nil, noSuch("building", g)
	}
	if g.With == "" {
		return b.Build(g.Target), nil
	}
	w := Locate(env, g.With)
	if first := w.provide(env, b); first != nil {
		return (&plan.Node{Do: arriving, What: g.With}).After(first), nil
	}
	node := b.Build(g.Target)
	if node != nil && w.Sort != AMap {
		node.Near = g.With
	}
	return w.deliver(env, b, node)
}
