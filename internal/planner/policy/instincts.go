package policy

import (
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// instincts are the judgements that come before any goal, and that depend on the shape of the map.
type instincts interface {
	// Shortfall returns a goal that cannot wait long, because a need would otherwise run out or the hero must take shelter. It holds whatever a brain has chosen,
	// so that no brain can starve the hero. Running is the interrupt under way, or nil. That gives way only to a better one.
	Shortfall(running *Running) (world.Option, bool)
	// Dodges lists this tick's moves where a touch kills, given what the hero would otherwise do. Work away from any killer is no choice.
	Dodges(threat.Intent) []world.Option
	// Sidesteps lists this tick's ways out of a missile's path, given what the hero would otherwise do. It is empty if that is safe.
	Sidesteps(intended world.Act) []world.Option

	// nightJobs is for [Set.NightJobs], and fills a menu that is empty.
	nightJobs(menu *Menu, tried func(id string) bool) []world.Option
	// tactics lists the blows at some foes and the flights from them, and gives the facts of carrying on.
	// desperate is true if an interrupt is past leaving to a brain.
	tactics(foes []world.Thing) ([]world.Option, world.Facts)
	desperate() bool
}

// gridInstincts are those for a map of cells.
type gridInstincts struct {
	env       *skill.Env
	goals     *skill.Goals
	needs     *needs
	retreat   *retreat
	nightfall *nightfall
	killers   *threat.Killers
	grid      *nav.Grid
	mission   *orders.Mission
}

func (s *gridInstincts) Shortfall(running *Running) (world.Option, bool) {
	need, urgent := s.needs.shortfall(s.env, running)
	return s.nightfall.weigh(s.env, running, need, urgent)
}

func (s *gridInstincts) desperate() bool {
	return s.retreat.fleeing || s.env.Mem.You.Unpaid.Total() > 0 || starving(s.env)
}

func (s *gridInstincts) tactics(foes []world.Thing) ([]world.Option, world.Facts) {
	leaving := s.retreat.alarmed || s.mission.Hurrying()
	if s.env.Mem.Careful() {
		return tactics{s.grid}.careful(s.env, foes, leaving)
	}
	return tactics{s.grid}.options(s.env, foes, leaving)
}

func (s *gridInstincts) Dodges(intent threat.Intent) (options []world.Option) {
	const freeMove = 100 // the score of a move that costs nothing
	// The facts of a move take no account of traps, and would lead a brain straight at a killer that stands still. The route goes round both.
	if (s.grid.KnowsTraps() || s.grid.KnowsRooted()) && !s.killers.Prowling() {
		return nil
	}
	// They know nothing of exits or of killers out of sight either, so a walk is left alone while there is nothing to dodge.
	if intent.Act.Do == world.DoMove && intent.Sweep == "" && !s.killers.Astir() {
		return nil
	}
	intent.Escape = s.grid.EscapePath()
	for _, move := range s.killers.Moves(intent) {
		m := s.env.Mem
		if to := m.Book.Wrap.Neighbour(m.You.At, move.Dir); move.Dir != "" && (m.Bounds().Barred(to) || s.grid.Trapped(to) && move.Dir != intent.Act.Dir) {
			continue
		}
		o := world.Option{Goal: world.Goal{Verb: world.Dodge, Target: string(move.Dir)}, Facts: world.Facts{Lane: move.Facts}, Score: freeMove - move.Cost}
		if move.Dir == "" {
			o.Goal = skill.CarryOn
		}
		options = append(options, o)
	}
	return options
}

func (s *gridInstincts) Sidesteps(intended world.Act) []world.Option {
	return sidesteps(s.env, s.grid, intended)
}
