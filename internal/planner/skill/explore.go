package skill

import (
	"errors"
	"fmt"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const exploring plan.Work = "explore"

const (
	// exploreTicks is how long one count of exploring lasts.
	exploreTicks = 40
	// legsPerTick bounds how many legs may turn out to be over already, before the stretch counts as done.
	legsPerTick = 3
)

var errExplored = errors.New("there is nowhere left to look")

func init() {
	register(Skill{
		Verb: world.Explore, Target: Direction, Help: fmt.Sprintf("looks for new ground that way, for %d ticks a count", exploreTicks),
		Tip:    fmt.Sprintf("Each count of explore is %d ticks.", exploreTicks),
		Traits: Staple | EndsOnCrossing | Local | Vague, TicksPerCount: exploreTicks, MostAsked: upTo(20),
		Plan:    planExplore,
		Workers: map[plan.Work]Worker{exploring: {Start: func(_ *Env, p *Progress) Task { return &exploreTask{Progress: p} }}},
	})
}

func planExplore(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	if g.Target != "" && !world.Dir(g.Target).Valid() && (!env.Mem.Book.Rooms || world.Dir(g.Target).Opposite() == "") {
		return nil, noSuch("direction", g)
	}
	return &plan.Node{Do: exploring, What: g.Target, Cost: plan.Ticks(exploreTicks)}, nil
}

// exploreTask walks leg after leg along the node's direction, or any way if it has none, until its time is up.
type exploreTask struct {
	*Progress
	leg *nav.Leg
}

func (t *exploreTask) Next(env *Env) (world.Act, error) {
	for range legsPerTick {
		if t.leg == nil {
			if env.Mem.Now-t.since >= exploreTicks {
				break
			}
			// If the map ends this way once the goal has begun, the time that was asked for is spent nearby.
			t.leg, t.trip = env.Nav.Explore(world.Dir(t.node.What), !t.opening), nav.Trip{}
		}
		act, err := followLeg(env, t.Progress, t.leg)
		if !errors.Is(err, ErrDone) {
			return act, err
		}
		t.leg = nil
	}
	return world.Act{}, ErrDone
}

// followLeg walks a leg, which is nil if the navigator has found none.
func followLeg(env *Env, p *Progress, leg *nav.Leg) (world.Act, error) {
	if leg == nil {
		return world.Act{}, errExplored
	}
	act, err := env.Nav.Follow(&p.trip, leg)
	p.useful = leg.Started()
	return act, err
}
