package policy

import (
	"slices"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// A foe that a milestone calls for scores chanceTop, less chancePerTick for each tick that it takes.
const chanceTop, chancePerTick = 125, 2

// chances has a careful hero take on a foe that a milestone calls for while that is in sight and can be beaten.
// It keeps away from foes at other times, so the chance may not soon come again.
type chances struct{}

func (chances) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	if !m.Careful() {
		return
	}
	for _, milestone := range m.Unreached() {
		if !slices.ContainsFunc(m.Things, func(t world.Thing) bool { return t.Kind == milestone.Slain && env.Foes.Beatable(t) }) {
			continue
		}
		if o := menu.Rescore(world.Hunt, milestone.Slain, 1); o != nil {
			credit(o, milestone)
			o.Score = max(o.Score, chanceTop-chancePerTick*float64(o.Facts.Ticks))
		}
	}
}
