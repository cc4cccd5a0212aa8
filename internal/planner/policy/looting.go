package policy

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// The hero's own lost bag comes before any milestone, once what killed it has had time to leave.
	// On another map that cannot be seen, so it counts as guarded.
	lostBagSafe, lostBagGuarded = 150, 47

	// Loot scores lootNear and its worth up to lootWorthTop, less lootPerStep for each step. From afar it is a pastime.
	lootNear, lootWorthTop, lootPerStep = 105, 20, 4
	lootFar, lootFarStepsPerPoint       = 25, 10
	// lootUseless is for what is worth nothing, or would leave less than an eighth of the bag free.
	lootUseless, lootSpareShare = 1, 8
)

// lostBag offers fetching what the hero dropped when it died.
type lostBag struct{ grid *nav.Grid }

func (p lostBag) Propose(env *skill.Env, menu *Menu) {
	own := env.Mem.Sighting(memory.LostBag)
	if own == nil || !env.Mem.Present(own) && env.Mem.Book.Traits.Raiding() {
		return
	}
	if o, root := menu.Offer(world.Loot, memory.LostBag, 1); o != nil {
		o.Score = lostBagSafe
		if root.Site.Away != nil || p.grid.Peril(own.At) > 0 {
			o.Score = lostBagGuarded
		}
	}
}

// looting offers the nearest piles and corpses. A pile was dropped by somebody, so only what is in demand counts in it.
type looting struct{}

func (p looting) Propose(env *skill.Env, menu *Menu) {
	for _, t := range nearest(env, func(s *memory.Sighting) bool { return s.Lootable() && !s.Own && s.Items.Total() > 0 }) {
		if o, _ := menu.Offer(world.Loot, t.ID, 1); o != nil {
			o.Score = p.score(env, t)
		}
	}
}

func (looting) score(env *skill.Env, t nav.Thing) float64 {
	worth := 0.0
	for _, item := range t.Items.Names() {
		if env.Inventory.Demand().Lack[item] > 0 || t.Kind == world.KindCorpse {
			worth += float64(t.Items[item]) * max(env.Mem.Book.Items[item].Value, 1)
		}
	}
	if worth == 0 || env.Inventory.Room() < t.Items.Total()+env.Inventory.CapacityOr(0)/lootSpareShare {
		return lootUseless
	}
	return max(lootNear+min(worth, lootWorthTop)-lootPerStep*float64(t.Cost), lootFar-float64(t.Cost)/lootFarStepsPerPoint)
}
