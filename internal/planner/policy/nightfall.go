package policy

import (
	"slices"

	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// daylight stands for the need in an interrupt that takes the hero to shelter for the night.
const daylight = "daylight"

const (
	// Shelter scores shelterDue when it is time for it, and shelterEarly at dusk.
	shelterDue, shelterEarly = 170, 35
	// Until it is as dark as deepNight, the hero stays out for a need that is at lastNight percent or less, and so would not last until morning.
	deepNight, lastNight = 70, 45
	// longestCover is the most ticks that getting to a shelter may take, to be worth it.
	longestCover = 70
	// A careful hero hides to heal at badlyHurt percent of its hit points, if it has seen a foe within foeTicks ticks.
	badlyHurt, foeTicks = 45, 40
	// It leaves its shelter rather than let a need take all but a lastShare, a fifth, of its hit points.
	lastShare = 5
	// An errand of up to quickErrand ticks comes before shelter.
	quickErrand = 12
	// Walls are worth wallsTop, less wallsPerTick for each tick that it takes to get what they need.
	// With too few for any nook, they are worth wallsLacking however long that is.
	wallsTop, wallsPerTick, wallsLacking = 130, 1, 112
)

// nightfall has a careful hero wall itself in for the night, and when it is badly hurt or beset. It keeps the makings of a few walls.
type nightfall struct {
	goals *skill.Goals
	grid  *nav.Grid
	// threatened runs after a foe has been in sight.
	threatened cooldown.Timer
	// famine is the tick at which a need ran out and the hit points then, or nil while none has.
	famine *struct{ tick, hp int }
}

func (p *nightfall) Observe(env *skill.Env) {
	if m := env.Mem; m.Careful() && slices.ContainsFunc(m.Things, func(t world.Thing) bool { return m.Hostile(t.Kind) }) {
		p.threatened.Start(m.Now, foeTicks)
	}
	switch m := env.Mem; {
	case !m.Careful() || !slices.ContainsFunc(needsOf(m.You), func(need string) bool { return m.You.Stats[need].Now == 0 }):
		p.famine = nil
	case p.famine == nil:
		p.famine = &struct{ tick, hp int }{m.Now, env.Foes.HP().Now}
	}
}

// perishing reports whether a need that has run out would leave the hero too weak by the end of the night and an errand of some ticks.
func (p *nightfall) perishing(env *skill.Env, errand int) bool {
	hp := env.Foes.HP()
	if p.famine == nil || p.famine.hp-hp.Now < 2 {
		return false
	}
	wait, _ := env.Mem.Sky.TicksToDay()
	return (p.famine.hp-hp.Now)*(wait+errand) >= (hp.Now-hp.Most/lastShare)*(env.Mem.Now-p.famine.tick)
}

func (p *nightfall) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	if !m.Book.Traits.Walls {
		return
	}
	if o, due := p.due(env); due {
		o.Score = shelterDue
		menu.Add(o)
	} else if m.Book.Traits.Nights && (m.Sky.Dusk() || m.Sky.Night()) {
		if o, _ := menu.Offer(world.Shelter, "", 1); o != nil && m.Careful() {
			o.Score = shelterEarly
		}
	}
	_, walls := m.Abilities().Wall()
	if walls >= plan.SpareWalls || !m.Careful() || m.Standing.Forbids(world.Shelter) {
		return
	}
	recipe, makings := m.Abilities().WallMakings(plan.SpareWalls)
	wall := m.Book.Recipes[recipe].Builds
	if m.Standing.Forbids(world.Dig, wall) || m.Standing.Forbids(world.Gather, wall, m.Book.Tiles[wall].Gives) {
		return // It could not dig its way out.
	}
	for _, item := range makings.Names() {
		short := makings[item] - m.Spare(item)
		if short <= 0 {
			continue
		}
		if o := menu.Rescore(world.Get, item, short); o != nil {
			o.Facts.Needed, o.Score = short, max(o.Score, wallsTop-wallsPerTick*float64(o.Facts.Ticks))
			if walls < 2 && m.Book.Traits.Nights {
				o.Score = max(o.Score, wallsLacking)
			}
		}
	}
}

// due returns the goal of sheltering, if it is time for that and it can be done soon.
func (p *nightfall) due(env *skill.Env) (world.Option, bool) {
	m := env.Mem
	if !m.Careful() || !m.Book.Traits.Walls || m.OnCooldown(skill.TakeShelter.ID()) {
		return world.Option{}, false
	}
	dark := m.Book.Traits.Nights && (m.Sky.Dusk() || m.Sky.Night())
	hurt := env.Foes.HP().Percent() <= badlyHurt && p.threatened.Active(m.Now) || skill.Besieged(env)
	if !dark && !hurt {
		return world.Option{}, false
	}
	o, _, err := p.goals.Weigh(skill.TakeShelter)
	o.Facts.Urgent, o.Score = daylight, interruptScore
	if hurt {
		o.Facts.Urgent = world.HP
	}
	return o, err == nil && o.Facts.Unfound == "" && o.Facts.Ticks <= longestCover && (hurt || m.Sky.TicksToNight() <= o.Facts.Ticks)
}

// weigh chooses between shelter and the goal for a need, which counts only if it is urgent. Running is the interrupt under way, or nil.
func (p *nightfall) weigh(env *skill.Env, running *Running, need world.Option, urgent bool) (world.Option, bool) {
	hiding := running != nil && running.Sheltering
	cover, due := p.due(env)
	if running != nil && running.Need == NightWork && p.fitForWork(env) {
		hiding = true
	}
	switch {
	case !due && !hiding:
		return need, urgent
	case urgent && p.outweighs(env, need.Facts.Urgent, need.Facts.Unfound == "", need.Facts.Ticks):
		return need, true
	case running != nil && !hiding && p.outweighs(env, running.Need, !running.Searching, running.Left):
		return world.Option{}, false
	}
	return cover, due && !hiding
}

// outweighs reports whether an errand for a need comes before shelter. Known is false if it takes a search.
func (p *nightfall) outweighs(env *skill.Env, need string, known bool, ticks int) bool {
	m, supply := env.Mem, env.Inventory.Supply(need)
	switch {
	case need == m.Book.Tiredness || supply.Most == 0:
		return false
	case supply.Now == 0 && (env.Foes.HP().Percent() <= badlyHurt || p.perishing(env, ticks)):
		return true
	case skill.Besieged(env):
		return false
	case m.Dark < deepNight && supply.Percent() <= lastNight && env.Foes.HP().Percent() > peckish:
		return true
	case !m.Sky.Night():
		return known && ticks <= 2*quickErrand || supply.Percent() <= failingSupply
	}
	return known && ticks <= quickErrand && !p.threatened.Active(m.Now)
}
