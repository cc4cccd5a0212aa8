package policy

import (
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// wishList is what the hero would buy now, and why.
type wishList struct {
	env *skill.Env
	// ordered is the item that the mission's next step is to buy.
	ordered string
	hungry  bool
	// milestone waits for a purchase, unless its id is empty. Picky is true if it may not be content with any item.
	milestone world.Milestone
	picky     bool
}

// earns reports whether buying an item may reach the milestone. Its With names an item, or a need that the item restores.
func (w wishList) earns(item string) bool {
	switch with := w.milestone.With; {
	case w.milestone.ID == "":
		return false
	case with == "" || with == world.KindGoods:
		return !w.picky || w.feeds(item)
	default:
		return item == with || w.feeds(item) && w.env.Mem.Book.Items[item].Restores[with] > 0
	}
}

func (w wishList) feeds(item string) bool { return w.env.Inventory.Nourishment(world.Bag{item: 1}) > 0 }

func (w wishList) has(item string) bool {
	return item == w.ordered || w.hungry && w.feeds(item) || w.earns(item)
}

func (w wishList) empty() bool { return w.ordered == "" && !w.hungry && w.milestone.ID == "" }

// wantsFood reports whether any food would do, whatever it is called.
func (w wishList) wantsFood() bool {
	with := w.milestone.With
	_, isNeed := w.env.Mem.You.Stats[with]
	return w.hungry || w.milestone.ID != "" && (with == "" || with == world.KindGoods || isNeed)
}
