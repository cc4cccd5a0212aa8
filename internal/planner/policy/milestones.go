package policy

import (
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	fewMilestones = 20

	// The first milestone scores milestoneTop. Each place down the suggested order, and each milestoneTicksPerPoint, takes some off.
	milestoneTop, milestonePerRank, milestoneTicksPerPoint = 100, 1.5, 14
	// A careful hero has little daylight to spare, and so goes more by what is quick.
	carefulTop, carefulPerRank, carefulTicksPerPoint = 130, 0.5, 5
	// milestoneCrowding is taken off one that would crowd out of the bag what the earlier ones need.
	milestoneCrowding = 20
	// However slow, one scores about milestoneFloor. One that needs a forlorn search scores about milestoneForlorn.
	milestoneFloor, floorRanksPerPoint     = 50, 20
	milestoneForlorn, forlornRanksPerPoint = 48, 10
)

// milestones offers those that are still to reach. It prefers the suggested order, and then what is quick.
type milestones struct{}

func (p milestones) Propose(env *skill.Env, menu *Menu) {
	for rank, m := range first(env.Mem.Unreached(), fewMilestones) {
		g := p.goalFor(env, m)
		if o, root := menu.Offer(g.Verb, g.Target, g.Count); o != nil {
			credit(o, m)
			o.Score = p.score(env, rank, root)
		}
	}
}

// goalFor names a milestone by the plainest verb that reaches it.
func (milestones) goalFor(env *skill.Env, m world.Milestone) world.Goal {
	items, bag := m.Have.Names(), env.Mem.You.Bag
	switch {
	case len(items) == 1 && m.Have[items[0]] > bag[items[0]]:
		return world.Goal{Verb: world.Get, Target: items[0], Count: m.Have[items[0]] - bag[items[0]]}
	case m.Built != "" && !env.Inventory.IsItem(m.Built):
		return world.Goal{Verb: world.Get, Target: m.Built, Count: 1}
	case m.Slain != "":
		return world.Goal{Verb: world.Hunt, Target: m.Slain, Count: 1}
	}
	return world.Goal{Verb: world.Earn, Target: m.ID, Count: 1}
}

func (milestones) score(env *skill.Env, rank int, root *plan.Node) float64 {
	if root.Cost.Doubt >= plan.Forlorn {
		return milestoneForlorn - float64(rank)/forlornRanksPerPoint
	}
	if env.Mem.Careful() {
		return max(carefulTop-carefulPerRank*float64(rank)-float64(root.Cost.Ticks)/carefulTicksPerPoint, milestoneFloor-float64(rank)/floorRanksPerPoint)
	}
	score := milestoneTop - milestonePerRank*float64(rank) - float64(root.Cost.Ticks)/milestoneTicksPerPoint
	if rank > 0 && env.Inventory.Crowds(env.Inventory.Demand().Keep.Total()+root.Tally(plan.Gather).Total()) {
		score -= milestoneCrowding
	}
	return max(score, milestoneFloor-float64(rank)/floorRanksPerPoint)
}

// awaited finds an unreached milestone that is earned by a kind of act.
func awaited(env *skill.Env, did world.Do) (world.Milestone, bool) {
	for _, m := range env.Mem.Unreached() {
		if m.Did == did {
			return m, true
		}
	}
	return world.Milestone{}, false
}

// credit marks an option as the way to a milestone, which may be the zero one.
func credit(o *world.Option, m world.Milestone) {
	o.Facts.Milestone, o.Facts.MilestoneText = m.ID, m.Text
}
