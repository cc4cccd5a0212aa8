package skill

import (
	"errors"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const tunnelling plan.Work = "dig"

// ticksPerCell is the guess at digging through one.
const ticksPerCell = 6

func init() {
	register(Skill{
		Verb: world.Dig, Target: Direction, Help: "goes N cells that way, through whatever it can dig or bridge; routes do so unasked, unless never:dig",
		Applies: func(t world.Traits) bool { return t.Digging }, Traits: OneTarget | Routine | Particular | Cumulative,
		Plan:    planDig,
		Workers: map[plan.Work]Worker{tunnelling: {Start: stateless(dig)}},
	})
}

func planDig(_ *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	if !world.Dir(g.Target).Valid() {
		return nil, noSuch("direction", g)
	}
	return &plan.Node{Do: tunnelling, What: g.Target, Cost: plan.Ticks(ticksPerCell * g.Count)}, nil
}

func dig(env *Env, p *Progress) (world.Act, error) {
	if p.goal.From.Area != env.Mem.You.Area {
		return world.Act{}, errors.New("it began on another map")
	}
	return env.Nav.Tunnel(&p.trip, p.goal.From.At, world.Dir(p.node.What), p.goal.Count)
}
