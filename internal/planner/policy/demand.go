package policy

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// wantedMilestones is how many of the next milestones count toward the demand.
const wantedMilestones = 24

// Demand returns a function for plan.Inventory that works out what the mission and the milestones still need.
// It plans them all on one imagined bag, and keeps the answer for as long as the navigator's Version holds.
func Demand(env *skill.Env, goals *skill.Goals, mission *orders.Mission) func() *plan.Demand {
	var (
		kept    *plan.Demand
		version int
	)
	return func() *plan.Demand {
		if kept == nil || version != env.Nav.Version() {
			d := demandPlan{env: env, goals: goals, builder: goals.Builder(plan.ForDemand), all: &plan.Node{}}
			kept, version = d.workOut(mission), env.Nav.Version()
		}
		return kept
	}
}

// demandPlan is one plan for everything.
type demandPlan struct {
	env     *skill.Env
	goals   *skill.Goals
	builder *plan.Builder
	all     *plan.Node
}

func (p demandPlan) add(g skill.Goal) {
	if root, err := p.goals.Expand(p.builder, g); err == nil {
		p.all.After(root)
	}
	p.builder.RenewBudget()
}

func (p demandPlan) raw() world.Bag { return p.all.Tally(plan.Gather, plan.Loot, plan.Find) }

func (p demandPlan) workOut(mission *orders.Mission) *plan.Demand {
	m := p.env.Mem
	d := &plan.Demand{Recipes: map[string]bool{}, OnlyWay: map[string]bool{}}
	for _, g := range mission.Outstanding() {
		p.add(g)
	}
	if len(p.all.Needs) > 0 && m.Mission.Status == memory.MissionWorking {
		d.MissionLack = p.raw()
	}
	// The last milestones come first, since on the way they pass through many of the earlier.
	for _, milestone := range slices.Backward(first(m.Unreached(), wantedMilestones)) {
		if !p.passesThrough(milestone) {
			p.add(skill.Goal{Goal: world.Goal{Verb: world.Earn, Target: milestone.ID}})
		}
	}
	d.Keep, d.Lack = p.all.Tally(plan.Have), p.raw()
	for item, n := range m.You.Bag {
		// A mission in words cannot be planned, so all of anything that it names is kept.
		if d.Keep[item] > n || !mission.IsList() && memory.Names(m.Mission.Text, item) {
			d.Keep[item] = n
		}
	}
	for node := range p.all.Nodes() {
		switch {
		case node.Do == plan.Make:
			d.Recipes[node.Via] = true
		case node.Do == plan.Find && node.What != skill.AnyOffers && !slices.Contains(d.Unfound, node.What):
			d.Unfound = append(d.Unfound, node.What)
		}
	}
	// A trade for the only food counts as the only way too, though food is otherwise no part of the demand.
	for _, need := range needsOf(m.You) {
		if p.env.Inventory.Supply(need).Percent() > peckish {
			continue
		}
		if root := p.builder.Restore(need); root != nil {
			p.all.After(root)
		}
	}
	for node := range p.all.Nodes() {
		if node.Offer != nil {
			d.OnlyWay[plan.TradeID(node.Via, node.Offer.ID)] = true
		}
	}
	return d
}

// passesThrough reports whether the plan so far reaches a milestone on its way.
func (p demandPlan) passesThrough(m world.Milestone) bool {
	if m.Built != "" {
		return p.builder.Provides(m.Built)
	}
	items := m.Have.Names()
	if len(items) != 1 {
		return false
	}
	for node := range p.all.Nodes() {
		each := 0
		if node.Do == plan.Make {
			each = p.env.Mem.Book.Recipes[node.Via].Gives[items[0]]
		} else if node.What == items[0] && node.Do != plan.Planned {
			each = 1
		}
		if node.Count*each >= m.Have[items[0]] {
			return true
		}
	}
	return false
}
