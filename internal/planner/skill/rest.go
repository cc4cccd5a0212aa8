package skill

import (
	"errors"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const (
	// A rest may go without healing for restPatience ticks, or for as long as slowHeals hit points should take.
	restPatience, slowHeals = 20, 5
	// noHealingTicks is how long the hero then does without resting.
	noHealingTicks = 2000
)

// RestHere is the goal of resting.
var RestHere = world.Goal{Verb: world.Rest, Target: "here", Count: 1}

// NewcomerHP is the percentage of its hit points below which a newcomer must rest.
const NewcomerHP = 20

// Newcomer reports whether a hero knows only a few of a game's rooms. It does better to learn where the shops and the easy prey are, and to heal as it walks.
func Newcomer(m *memory.Memory) bool {
	const fewRooms = 40
	return m.Explored() < fewRooms
}

func init() {
	register(Skill{
		Verb: world.Rest, Target: Target(RestHere.Target), Help: "stands still until the hero has healed",
		Traits:  OneTarget | Once | CrossesMaps,
		Plan:    func(_ *Env, b *plan.Builder, _ Goal) (*plan.Node, error) { return b.Rest(), nil },
		Workers: map[plan.Work]Worker{plan.Rest: {Start: func(_ *Env, p *Progress) Task { return &restTask{Progress: p} }}},
	})
}

// pause is a rest that heals nothing in particular, and so lasts one tick.
func pause() *plan.Node { return &plan.Node{Do: plan.Rest} }

type restTask struct {
	*Progress
	bestHP int
	// brief is true of a rest that only takes a newcomer out of danger.
	brief bool
}

func (t *restTask) Next(env *Env) (world.Act, error) {
	m, hp := env.Mem, env.Foes.HP()
	if m.Book.Rooms && t.node.What != "" {
		return t.sit(env)
	}
	if hp.Now > t.bestHP {
		t.bestHP, t.since = hp.Now, m.Now
	}
	switch {
	case t.useful && (hp.Now >= hp.Most || t.node.What == ""):
		return world.Act{}, ErrDone
	case m.Now-t.since > max(restPatience, slowHeals*m.Book.Heals):
		env.Cooldowns.Healing.Start(m.Now, noHealingTicks)
		return world.Act{}, errors.New("resting does not heal")
	}
	t.useful = true
	return idle, nil
}

// sit is a rest in a game of rooms, where the hero heals in rare leaps, and faster if it lies down. Its legs need rest too.
func (t *restTask) sit(env *Env) (world.Act, error) {
	const restedHP, restedMoves, slowLeaps = 80, 50, 50
	m, hp, moves := env.Mem, env.Foes.HP(), env.Mem.You.Stats[world.Moves]
	if sum := hp.Now + moves.Now; sum > t.bestHP {
		t.bestHP, t.since = sum, m.Now
	}
	t.brief = t.brief || !t.useful && !t.ordered && Newcomer(m) && hp.Percent() < NewcomerHP
	switch {
	case t.useful && (hp.Percent() >= restedHP || t.brief && hp.Percent() > 2*NewcomerHP) && moves.Percent() >= restedMoves:
		return world.Act{}, ErrDone
	case m.Now-t.since > slowLeaps*m.Book.Heals:
		env.Cooldowns.Healing.Start(m.Now, noHealingTicks)
		return world.Act{}, errors.New("resting does not heal")
	}
	t.useful, t.biding = true, true
	return world.Act{Do: world.DoRest}, nil
}
