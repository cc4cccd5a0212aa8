package skill

import (
	"slices"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

func init() {
	register(Skill{
		Verb: world.Drink, Target: Tile, Help: "restores a need at a place that does so",
		Traits: AtHand | Routine | CrossesMaps,
		Plan:   planDrink,
		Workers: map[plan.Work]Worker{plan.Drink: {
			Start:    stateless(drink),
			Describe: func(env *Env, node *plan.Node, f *world.Facts) { f.Gain = env.Mem.Book.Tiles[node.Via].Restores },
		}},
	})
}

func planDrink(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if len(env.Mem.Book.Tiles[g.Target].Restores) == 0 {
		return nil, noSuch("place to drink", g)
	}
	if slices.Contains(env.Mem.Book.Beds, g.Target) {
		return planSleep(env, b, g)
	}
	return b.Gather(plan.Drink, g.Target, 1), nil
}

// drink goes on until more than half of another draught would be wasted.
func drink(env *Env, p *Progress) (world.Act, error) {
	sated, least := p.sent(), 2
	if env.Mem.Careful() {
		least = 1
	}
	for name, points := range env.Mem.Book.Tiles[p.node.Via].Restores {
		stat := env.Mem.You.Stats[name]
		sated = sated && stat.Most-stat.Now < max(points/2, least)
	}
	if _, more := env.Nav.Beside(p.node.Via); sated || p.sent() && !more && env.Mem.Book.Tiles[p.node.Via].Leaves != "" {
		return world.Act{}, ErrDone
	}
	return workTile(env, p, 0)
}
