package policy

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// A pastime that brings nothing scores pastimeIdle. Any other scores pastimeBase, and more for its rate of gain.
	pastimeIdle, pastimeBase = 2, 15
	// The rate is gainWeight points for each unit of value a tick, up to gainTop. Every goal is reckoned to take gainOverhead ticks more.
	gainWeight, gainTop, gainOverhead = 40, 20, 20
	// A goal that was just done counts for half, and recovers by a point in noveltyTicks.
	staleNovelty, noveltyTicks = 0.5, 2000

	// lastResort is the score of what the rules choose only if there is nothing else.
	lastResort = -1
	// A hero with less than restBelow percent of its hit points rests rather than do nothing useful.
	restBelow, restScore = 25, 10
)

// pastimeScore rates an option by the wealth that it wins in a tick.
func pastimeScore(env *skill.Env, o *world.Option, gain float64) float64 {
	if gain <= 0 || env.Inventory.Room() < o.Count {
		return pastimeIdle
	}
	return (pastimeBase + gainRate(gain, o.Facts.Ticks)) * novelty(env.Mem, o.Goal)
}

func gainRate(gain float64, ticks int) float64 {
	return min(gainWeight*gain/float64(ticks+gainOverhead), gainTop)
}

// novelty is less than one for a goal done lately, so that the hero varies what it does.
func novelty(m *memory.Memory, g world.Goal) float64 {
	id := g.ID()
	for _, done := range slices.Backward(m.Goals) {
		if done.What == id {
			return staleNovelty + min(float64(m.Now-done.Last)/noveltyTicks, 1-staleNovelty)
		}
	}
	return 1
}

// resting offers a rest to a hero that is hurt, or that has no other option at all.
type resting struct{}

func (resting) Propose(env *skill.Env, menu *Menu) {
	hp, o := env.Foes.HP(), world.Option{Goal: skill.RestHere}
	if hp.Percent() < restBelow {
		o.Score = restScore
	}
	if menu.Len() == 0 || hp.Now < hp.Most && menu.Find(o.Verb, o.Target) == nil {
		menu.Add(o)
	}
}
