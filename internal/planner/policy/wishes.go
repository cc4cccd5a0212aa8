package policy

import (
	"slices"

	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// wishList is what the hero would buy now, and why.
type wishList struct {
	env *skill.Env
	// ordered is the item that the mission's next step is to buy.
	ordered string
	hungry  bool
	// milestones wait for a purchase. Picky is true if one that names nothing has not been content with just anything.
	milestones []world.Milestone
	picky      bool
}

// earns returns a milestone that buying an item may reach.
func (w wishList) earns(item string) (world.Milestone, bool) {
	for _, m := range w.milestones {
		if w.suits(item, m) {
			return m, true
		}
	}
	return world.Milestone{}, false
}

// suits reports whether an item is what a milestone asks for. Its With may name the item, or a need that the item restores.
func (w wishList) suits(item string, m world.Milestone) bool {
	if namesNothing(m) {
		return !w.picky || feeds(w.env, item)
	}
	return item == m.With || restores(w.env, item, m.With)
}

func (w wishList) has(item string) bool {
	_, earns := w.earns(item)
	return earns || item == w.ordered || w.hungry && feeds(w.env, item)
}

func (w wishList) empty() bool { return w.ordered == "" && !w.hungry && len(w.milestones) == 0 }

// wantsFood reports whether a shop that sells food is likely to have something on the list.
func (w wishList) wantsFood() bool {
	return w.hungry || feeds(w.env, w.ordered) || slices.ContainsFunc(w.milestones, func(m world.Milestone) bool {
		_, namesNeed := w.env.Mem.You.Stats[m.With]
		return namesNeed || namesNothing(m)
	})
}

func namesNothing(m world.Milestone) bool { return m.With == "" || m.With == world.KindGoods }

func feeds(env *skill.Env, item string) bool {
	return env.Inventory.Nourishment(world.Bag{item: 1}) > 0
}

func restores(env *skill.Env, item, need string) bool {
	return env.Mem.Book.Items[item].Restores[need] > 0 && feeds(env, item)
}
