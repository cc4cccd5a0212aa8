package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	fewWares = 8
	// Nothing more that can wait is offered once the menu has crowdedMenu options.
	crowdedMenu = 2 * MaxOptions
	// One load of raw items is loadParts of a bag's bagParts. To make room, things up to dropFactor times as dear may be dropped.
	loadParts, bagParts, dropFactor = 2, 3, 2

	// A shortage that the hero noticed for itself is offered for shortageTicks.
	shortageScore, shortageTicks = 12, 2000

	// A building that is an end in itself scores buildingScore. A station does not: a plan builds one when it needs one.
	buildingScore, buildingPointless = 34, 3

	// An item that is worth more than it takes scores treasureBase, and more for its rate of gain.
	treasureBase, treasurePointless = 20, 4
	// hoardShare is the part of the bag, a quarter, that things as dear may fill before more are pointless.
	hoardShare = 4
)

// getting offers what is short, what can be built, and the most precious things that can be made.
type getting struct{ grid *nav.Grid }

func (p getting) Propose(env *skill.Env, menu *Menu) {
	m, book := env.Mem, env.Mem.Book
	earlier := menu.Len()
	for _, s := range slices.Backward(m.Shortages) {
		covered := s.Found == memory.ByCheck && (menu.Find(world.Gather, s.Item) != nil || m.Now-s.Tick > shortageTicks)
		if s.MadeGood != nil || covered || menu.Len() > min(crowdedMenu, earlier+fewWares-1) {
			continue
		}
		if o, _ := menu.Offer(world.Get, s.Item, s.Needs-m.You.Bag[s.Item]); o != nil {
			o.Facts.Needed, o.Score = o.Count, shortageScore
		}
	}
	for _, tile := range first(world.Sorted(book.Builds), fewWares) {
		if o, root := menu.Offer(world.Get, tile, 1); o != nil && !env.Inventory.IsItem(tile) {
			o.Score = p.scoreBuilding(env, o, root)
		}
	}
	// An item that can simply be gathered is offered as that.
	items := slices.DeleteFunc(slices.Clone(book.ItemNames), func(item string) bool {
		return len(book.Makes[item]) == 0 && (len(book.Yields[item]) == 0 || !p.grid.Unfound(book.Yields[item][0]))
	})
	slices.SortStableFunc(items, func(a, b string) int { return cmp.Compare(book.Items[b].Value, book.Items[a].Value) })
	for _, item := range first(items, fewWares) {
		if o, root := menu.Offer(world.Get, item, 1); o != nil {
			o.Score = p.scoreTreasure(env, o, root)
		}
	}
}

func (p getting) scoreBuilding(env *skill.Env, o *world.Option, root *plan.Node) float64 {
	if book := env.Mem.Book; slices.Contains(book.Stations, o.Target) || book.Bridging(o.Target) || book.Diggable(book.Tiles[o.Target]) {
		return buildingPointless
	}
	if o.Facts.Unfound != "" || !p.affords(env, root) {
		return buildingPointless
	}
	return buildingScore * novelty(env.Mem, o.Goal)
}

func (p getting) scoreTreasure(env *skill.Env, o *world.Option, root *plan.Node) float64 {
	m := env.Mem
	value, hoard := m.Book.Items[o.Target].Value, 0
	for item, n := range m.You.Bag {
		if m.Book.Items[item].Value >= value {
			hoard += n
		}
	}
	if o.Facts.Unfound != "" || hoard > env.Inventory.CapacityOr(plan.Unlimited)/hoardShare || !p.affords(env, root) {
		return treasurePointless
	}
	// The plan holds tools, and those of the item that the bag has already. Neither is used up.
	used := root.Tally(plan.Have)
	for item := range env.Inventory.Kit() {
		delete(used, item)
	}
	gain := value - m.Book.Worth(used) + value*float64(min(m.You.Bag[o.Target], used[o.Target]))
	if gain <= 0 {
		return treasurePointless
	}
	return (treasureBase + gainRate(gain, o.Facts.Ticks)) * novelty(m, o.Goal)
}

// affords reports whether a plan's raw items, or one load of them, would fit without dropping anything much dearer.
func (getting) affords(env *skill.Env, root *plan.Node) bool {
	m, raw := env.Mem, root.Tally(plan.Gather)
	dearest := 0.0
	for item := range raw {
		dearest = max(dearest, m.Book.Items[item].Value)
	}
	room := env.Inventory.Room()
	for item, n := range m.You.Bag {
		if m.Book.Items[item].Value <= dropFactor*dearest {
			room += n
		}
	}
	return room >= min(raw.Total(), env.Inventory.CapacityOr(0)*loadParts/bagParts)
}
