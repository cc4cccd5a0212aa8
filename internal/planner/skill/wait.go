package skill

import (
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const waiting plan.Work = "wait"

// The most ticks that the owner and a model may ask for.
const longestWait, longestWaitAsked = 1_000_000, 2000

func init() {
	register(Skill{
		Verb: world.Wait, Help: "stays where it is, for N ticks or until the next order; it still eats and flees",
		Tip:    "wait stays where it is for count ticks.",
		Traits: Endless | OnRequest | CrossesMaps | Routine, TicksPerCount: 1, MaxCount: longestWait, MostAsked: upTo(longestWaitAsked),
		Plan: planWait, Judge: judgeByClock, React: func(*Env, string) world.Act { return idle },
		Workers: map[plan.Work]Worker{waiting: {Start: func(_ *Env, p *Progress) Task { return &waitTask{Progress: p} }}},
	})
}

func planWait(env *Env, _ *plan.Builder, g Goal) (*plan.Node, error) {
	node := &plan.Node{Do: waiting, What: "here", Cost: plan.Ticks(g.Count)}
	switch here := env.Mem.You.Place(); {
	case g.From == here || env.Mem.Bounds().Trespass(g.From) != nil:
	case g.From.Area == here.Area:
		node.At(env.Nav.SiteAt(g.From.At))
	default:
		if journey, err := planJourney(env, g.From.Area); err == nil {
			node.After(journey)
		}
	}
	return node, nil
}

// judgeByClock goes by the clock, so that the ticks of a meal or a flight count too.
func judgeByClock(env *Env, g Goal) func(int) error {
	until := env.Mem.Now + g.Count
	return func(int) error {
		if g.Count > 0 && env.Mem.Now >= until {
			return ErrDone
		}
		return nil
	}
}

// waitTask stands still. A hero that has been away first walks back, once no foe is in sight.
type waitTask struct {
	*Progress
	settled bool
}

func (t *waitTask) Next(env *Env) (world.Act, error) {
	if t.settled || !t.node.Placed || len(env.Foes.InSight()) > 0 {
		return idle, nil
	}
	if act, err := env.Nav.ToPlace(&t.trip, t.node.Site.At); err == nil {
		return act, nil
	}
	t.settled = true // It is back, or there is no way back.
	return idle, nil
}
