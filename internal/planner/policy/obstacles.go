package policy

import (
	"strings"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// Opening a way beats any milestone while it is quick, and ranks just under them when it is slow or needs a search.
	obstacleTop, obstacleTicksPerPoint, obstacleFloor = 115, 3, 49
)

// obstacles offers what would open a barred way: a fight, or an item that a tile takes to cross.
type obstacles struct{ grid *nav.Grid }

func (p obstacles) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	for _, kind := range p.grid.Blockers() {
		if !p.grid.Unfound(kind) {
			p.offer(menu, world.Hunt, kind, 1)
		}
	}
	for _, s := range m.Shortages {
		if s.MadeGood == nil && strings.HasPrefix(s.For, world.DoMove.On("")) {
			p.offer(menu, world.Get, s.Item, s.Needs-m.You.Bag[s.Item])
		}
	}
}

func (obstacles) offer(menu *Menu, verb world.Verb, target string, count int) {
	o, root := menu.Offer(verb, target, count)
	if o == nil || root.Cost.Doubt > 0 {
		return
	}
	o.Facts.Needed, o.Score = count, obstacleFloor
	if o.Facts.Unfound == "" {
		o.Score = max(obstacleTop-float64(o.Facts.Ticks)/obstacleTicksPerPoint, obstacleFloor)
	}
}
