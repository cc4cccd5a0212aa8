package skill

import (
	"math"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const following plan.Work = "follow"

func init() {
	register(Skill{
		Verb: world.Follow, Target: Somebody, Help: "keeps within 2 steps of somebody, through exits too, for N ticks or until the next order",
		Traits: Endless | CrossesMaps | Routine, TicksPerCount: 1, MaxCount: longestWait,
		Plan: planFollow, Judge: judgeByClock,
		Workers: map[plan.Work]Worker{following: {Start: stateless(follow)}, seeking: {Start: startSeek}},
	})
}

func planFollow(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	return locateBeing(env, g.Target).reach(env, b, &plan.Node{Do: following, What: g.Target})
}

func follow(env *Env, p *Progress) (world.Act, error) {
	return p.escort(env, locateBeing(env, p.node.What))
}

// escort keeps the hero near a being for one more tick.
func (p *Progress) escort(env *Env, w Whereabouts) (world.Act, error) {
	p.useful, p.escorting = true, w.Thing != nil
	return p.meet(env, w, math.MaxInt, func() (world.Act, error) {
		if env.Mem.Book.Rooms && w.player {
			return world.Act{Do: world.DoFollow, Thing: w.Thing.ID}, nil
		}
		if w.still >= strideTicks {
			return env.Nav.Attend(&p.trip, w.At, w.still-strideTicks), nil
		}
		return env.Nav.Shadow(&p.trip, w.At, w.heading), nil
	})
}
