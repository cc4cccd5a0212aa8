package skill

import (
	"errors"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// blindFightTicks is how long blows are taken to tell on a creature that shows no hit points.
const blindFightTicks = 200

func init() {
	register(Skill{
		Verb: world.Hunt, Target: Creature, Help: "slays a creature of a kind, with a weapon first if that takes one",
		Traits: Local, MostAsked: upTo(10), QueuedAs: world.Hunt,
		Plan: planHunt, Judge: judgeHunt, Witness: witnessHunt,
		Workers: map[plan.Work]Worker{plan.Hunt: {Start: startHunt, Describe: describeHunt}},
	})
}

// CanHunt says why a kind of creature is not one to hunt, or returns nil.
func CanHunt(env *Env, kind string) error {
	m := env.Mem
	creature, listed := m.Book.Creatures[kind]
	wanted := slices.ContainsFunc(m.Book.Milestones, func(m world.Milestone) bool { return m.Slain == kind })
	switch {
	case creature.Missile:
		return errors.New("it is a missile")
	case m.Book.Rooms && creature.Talks:
		return errors.New("the hero never attacks a guard, a trader or anybody with a name")
	case m.Hostile(kind), m.Book.Rooms && listed:
	case !listed:
		return noSuch("creature", Goal{Goal: world.Goal{Verb: world.Hunt, Target: kind}})
	case len(creature.Drops)+len(creature.Restores) == 0 && !wanted:
		return errors.New("it is no prey")
	}
	return nil
}

func planHunt(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	if err := CanHunt(env, g.Target); err != nil {
		return nil, err
	}
	if node := b.Hunt(g.Target); node != nil {
		return node, nil
	}
	return nil, errors.New("the hero could not beat one, with any weapon that it can get")
}

// judgeHunt also counts the kills that the reflexes make on the way.
func judgeHunt(env *Env, g Goal) func(int) error {
	before := env.Feedback.Slain(g.Target)
	return func(rounds int) error {
		if max(rounds, env.Feedback.Slain(g.Target)-before) >= g.Count {
			return ErrDone
		}
		return nil
	}
}

func witnessHunt(env *Env, g world.Goal) (slain int) {
	for _, e := range env.Mem.Frame.Events {
		if e.Kind == world.EventSlain && e.Creature == g.Target {
			slain++
		}
	}
	return slain
}

func describeHunt(env *Env, node *plan.Node, f *world.Facts) {
	if s := describeThing(env, node, f); s != nil {
		f.Harm, f.Gain = env.Foes.HarmOf(s.Thing), env.Mem.Book.Creatures[s.Kind].Restores
	}
}

type huntTask struct {
	*Progress
	slainBefore int
	// preyHP is the prey's hit points at the latest blow.
	preyHP int
	// inSight counts those of its kind.
	inSight int
}

func startHunt(env *Env, p *Progress) Task {
	t := &huntTask{Progress: p, slainBefore: env.Feedback.Slain(p.node.What)}
	t.spots(env)
	return t
}

func (t *huntTask) Next(env *Env) (world.Act, error) {
	switch prey := env.Mem.Sighting(t.node.Via); {
	case env.Feedback.Slain(t.node.What) > t.slainBefore, t.sent() && prey == nil:
		return world.Act{}, ErrDone
	case prey != nil && !env.Nav.InReach(prey.At) && !env.Foes.Beatable(prey.Thing):
		return world.Act{}, ErrChanged
	case prey != nil && prey.Seen != env.Mem.Now && env.Mem.Careful() && t.spots(env):
		return world.Act{}, ErrChanged
	}
	return t.reach(env, t.node.Via, func(prey *memory.Sighting) (world.Act, error) {
		t.biding = prey.State == world.Fighting
		if prey.HP != t.preyHP || prey.HP == 0 && env.Mem.Now-t.since < blindFightTicks {
			t.preyHP = prey.HP
			t.tookEffect()
		}
		return t.send(env, world.Act{Do: world.DoAttack, Thing: prey.ID})
	})
}

// spots reports whether another of the prey's kind has come into sight since the last call.
func (t *huntTask) spots(env *Env) bool {
	before := t.inSight
	t.inSight = env.Nav.InSight(func(name string) bool { return name == t.node.What })
	return t.inSight > before
}
