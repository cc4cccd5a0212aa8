package policy

import (
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Closing a gap by a crop scores fenceTop, less fencePerTick for each tick that it takes.
const fenceTop, fencePerTick = 150, 1.5

// fencing walls in the frail crops that the hero has sown.
type fencing struct{}

func (fencing) Propose(env *skill.Env, menu *Menu) {
	for _, c := range env.Mem.Crops {
		if !c.Own {
			continue
		}
		if o, _ := menu.Offer(world.Fence, c.Tile, 1); o != nil {
			o.Facts.Needed, o.Score = 1, fenceTop-fencePerTick*float64(o.Facts.Ticks)
		}
	}
}
