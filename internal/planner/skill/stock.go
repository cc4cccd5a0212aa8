package skill

import (
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const checking plan.Work = "check"

func init() {
	register(Skill{
		Verb: world.Stock, Target: Item, Link: "at", Second: Place, Help: "is put, but only tops the store up until it holds N",
		Traits: CrossesMaps | Once | Routine | Vague,
		Plan:   planStock, Judge: judgeStock,
		Workers: map[plan.Work]Worker{checking: {Start: stateless(func(env *Env, p *Progress) (world.Act, error) {
			return env.Nav.ToPlace(&p.trip, p.node.Site.At)
		})}},
	})
}

// stocked is how many of its item a goal's store is thought to hold, and whether that is in sight.
func stocked(env *Env, g Goal) (n int, inSight bool) {
	w, store := locateStore(env, g.With)
	if store != nil {
		return store.Items[g.Target], store.Seen == env.Mem.Now
	}
	if chest := chestAt(env, w, nil); chest != nil {
		return chest.Items[g.Target], chest.Seen == env.Mem.Now
	}
	return 0, false
}

func planStock(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if n, _ := stocked(env, g); n < g.Count {
		return planPut(env, b, g, g.Count-n)
	}
	w, _ := locateStore(env, g.With)
	return w.reach(env, b, &plan.Node{Do: checking, What: g.Target})
}

func judgeStock(env *Env, g Goal) func(int) error {
	return func(int) error {
		if n, inSight := stocked(env, g); inSight && n >= g.Count {
			return ErrDone
		}
		return nil
	}
}
