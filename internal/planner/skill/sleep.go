package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const sleeping plan.Work = "sleep"

// GoToSleep is the goal of sleeping.
var GoToSleep = world.Goal{Verb: world.Sleep, Count: 1}

func init() {
	register(Skill{
		Verb: world.Sleep, Help: "sleeps until it is rested, walled in if it can be",
		Applies: func(t world.Traits) bool { return t.Sleep }, Traits: Once | Routine | Particular,
		Plan:    planSleep,
		Workers: map[plan.Work]Worker{sleeping: {Start: func(_ *Env, p *Progress) Task { return &sleepTask{cover: cover{Progress: p}} }}},
	})
}

// needsCover reports whether the game has foes, and a way to keep them off a sleeper.
func needsCover(env *Env) bool {
	m := env.Mem
	return (m.Book.Traits.Walls || m.Careful()) && m.Book.SoftestBlow > 0 && !m.Standing.Forbids(world.Shelter)
}

// hasCover reports whether the hero is shut in, or could be with what it carries.
func hasCover(env *Env) bool {
	_, found := env.Nav.Nook()
	return found || env.Nav.Sheltered()
}

func planSleep(env *Env, b *plan.Builder, _ Goal) (*plan.Node, error) {
	m := env.Mem
	if !m.Book.Traits.Sleep {
		return nil, errors.New("there is no sleep in this game")
	}
	stat := m.You.Stats[m.Book.Tiredness]
	if stat.Now >= stat.Most {
		return nil, notYet{errors.New("the hero is not tired")}
	}
	node := &plan.Node{Do: sleeping, Cost: plan.Ticks(stat.Most - stat.Now)}
	if m.Book.Sleep != nil {
		node.Cost.Ticks = min(node.Cost.Ticks*min(max(m.Book.Sleep.Ticks, 1), longestEstimate), longestEstimate)
	}
	if needsCover(env) && hasCover(env) {
		node.What = "in a shelter"
		return planCover(env, b, node)
	}
	if _, can := lieDown(env); !can && len(m.Book.Beds) > 0 {
		ways := make([]plan.Way, len(m.Book.Beds))
		for i, bed := range m.Book.Beds {
			ways[i].Plan = func() *plan.Node { return planSweep(b, bed) }
		}
		node.After(b.Cheapest(ways))
	}
	return node, nil
}

// lieDown returns the act of sleeping where the hero stands, if it can and may.
func lieDown(env *Env) (world.Act, bool) {
	m := env.Mem
	if m.Standing.Forbids(world.Sleep) || env.Cooldowns.Acts.Active(world.DoSleep.On(""), m.Now) {
		return world.Act{}, false
	}
	if m.Book.Sleep != nil {
		return world.Act{Do: world.DoSleep}, true
	}
	return world.Act{Do: world.DoGather}, slices.Contains(m.Book.Beds, env.Nav.Ground(m.You.At).Name)
}

// sleepTask is not asked for an act while the hero is asleep, and so learns afterwards whether it was woken early.
type sleepTask struct{ cover }

func (t *sleepTask) Next(env *Env) (world.Act, error) {
	m := env.Mem
	stat := m.You.Stats[m.Book.Tiredness]
	if stat.Now >= stat.Most || t.sent() && stat.Percent() >= drowsy && stat.Now > t.before.Stats[m.Book.Tiredness].Now {
		return world.Act{}, ErrDone
	}
	if t.node.What != "" {
		if act, err := t.hide(env); !errors.Is(err, ErrDone) {
			return act, err
		}
	} else if m.Careful() && stat.Now > 0 && len(env.Foes.InSight()) > 0 {
		return idle, nil // It would be caught asleep.
	}
	act, can := lieDown(env)
	if !can {
		return world.Act{}, errors.New("the hero cannot sleep here")
	}
	return t.send(env, act)
}
