package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// NightWork stands for the need in an interrupt that takes the place of sitting in a shelter until morning.
const NightWork = "night"

// The hero takes up work at night with so many percent of its hit points and of its sleep, and stops below tiredAtWork of that.
const fitAtNight, restedForWork, tiredAtWork = 75, 85, 40

// fitForWork reports whether the hero can go on working under cover.
func (p *nightfall) fitForWork(env *skill.Env) bool {
	m := env.Mem
	return p.grid.UnderCover() && env.Foes.HP().Percent() > badlyHurt && m.You.Stats[m.Book.Tiredness].Percent() >= tiredAtWork
}

// NightJobs lists the goals that a hero who has slept can get on with under cover, such as mining from the back of its shelter.
// The best is first. Tried holds for those that it has lately had to break off.
func (s *Set) NightJobs(tried func(id string) bool) []world.Option {
	return s.nightJobs(s.menu(), tried)
}

func (s *gridInstincts) nightJobs(menu *Menu, tried func(id string) bool) (jobs []world.Option) {
	env, m := s.env, s.env.Mem
	if env.Foes.HP().Percent() < fitAtNight || m.You.Stats[m.Book.Tiredness].Percent() < restedForWork || !s.grid.UnderCover() {
		return nil
	}
	milestones{}.Propose(env, menu)
	gathering{s.grid}.Propose(env, menu)
	slices.SortStableFunc(menu.options, func(a, b world.Option) int { return cmp.Compare(b.Score, a.Score) })
	for _, o := range menu.options {
		if o.Facts.Milestone == "" && o.Facts.Needed == 0 || o.Verb == world.Hunt || tried(o.ID()) {
			continue
		}
		if _, root, err := s.goals.Weigh(o.Goal); err == nil && s.covered(root.Next(false)) {
			o.Facts.Urgent = NightWork
			jobs = append(jobs, o)
		}
	}
	return jobs
}

// covered reports whether a node, which may be nil, is work that can be done without leaving cover.
func (s *gridInstincts) covered(node *plan.Node) bool {
	switch {
	case node == nil:
		return false
	case node.Do == plan.Make && len(s.env.Mem.Book.Recipes[node.Via].On) > 0:
		plot, found := s.grid.PlotFor(node.Via, nil)
		return found && s.grid.SiteAt(plot).Steps < nav.ExposedCost
	case node.Do == plan.Find:
		leg := s.grid.Search(nil, func(name string) bool { return name == node.What })
		return s.env.Mem.Book.Tiles[node.What].In != "" && leg != nil && leg.Steps() < nav.ExposedCost
	}
	return (node.Do == plan.Gather || node.Do == plan.Make) && node.Site.Steps < nav.ExposedCost
}
