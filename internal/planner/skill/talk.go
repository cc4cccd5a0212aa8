package skill

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const talking plan.Work = "talk"

func init() {
	register(Skill{
		Verb: world.Talk, Target: Thing, Help: "speaks to somebody, who may have hints or offers",
		Traits: AtHand | OneTarget | Once | Speaks | Local | Incidental,
		Plan:   func(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) { return planTalk(env, b, g.Target) },
		Workers: map[plan.Work]Worker{talking: {
			Start:    func(_ *Env, p *Progress) Task { return talkTask{p, p.node.Via} },
			Describe: describeTalk,
		}},
	})
}

func planTalk(env *Env, b *plan.Builder, target string) (*plan.Node, error) {
	return visit(env, b, talking, world.DoTalk, target, func(kind string) bool {
		return !env.Mem.Standing.Forbids(world.Talk, kind) && talksTo(env, kind)
	})
}

func talksTo(env *Env, kind string) bool {
	return env.Mem.Sociable(kind) ||
		slices.ContainsFunc(env.Mem.Book.Milestones, func(m world.Milestone) bool { return m.Did == world.DoTalk && m.With == kind })
}

func describeTalk(env *Env, node *plan.Node, f *world.Facts) {
	if s := describeThing(env, node, f); s != nil {
		f.Fresh = s.Talked == 0
	}
}

type talkTask struct {
	*Progress
	id string
}

func (t talkTask) Next(env *Env) (world.Act, error) {
	if s := env.Mem.Sighting(t.id); s != nil && t.sent() && s.Talked > t.since {
		return world.Act{}, ErrDone
	}
	return t.reach(env, t.id, func(s *memory.Sighting) (world.Act, error) {
		return t.send(env, world.Act{Do: world.DoTalk, Thing: s.ID})
	})
}
