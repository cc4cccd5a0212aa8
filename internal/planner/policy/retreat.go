package policy

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

const (
	// besetTicks is how long after a wound the hero counts as under attack.
	besetTicks = 20
	// A map that the hero fled with less than worthwhileGain of score is kept away from for frightTicks.
	// That doubles with each fright, up to frightDoublings times. A death counts as deathFrights.
	worthwhileGain                             = 15
	frightTicks, frightDoublings, deathFrights = 1500, 5, 3
)

// retreat takes the hero back to the map that it came from, when staying would kill it. It proposes nothing otherwise.
type retreat struct {
	grid *nav.Grid
	// fleeing holds from an alarm until the hero is on another map. It is alarmed while it also has a way back to try.
	fleeing, alarmed bool
	wounded          cooldown.Timer
	// gain is the score won in this stay.
	gain  int
	score scoreWatch
}

func (*retreat) Propose(*skill.Env, *Menu) {}

func (p *retreat) Observe(env *skill.Env) {
	m := env.Mem
	if c := p.grid.Crossed(); c != nil {
		p.crossed(m, c)
	}
	p.gain += p.score.won(m.You.Score)
	if slices.ContainsFunc(m.Frame.Events, func(e world.Event) bool { return e.Kind == world.EventHurt }) {
		p.wounded.Start(m.Now, besetTicks)
	}
	_, canLeave := p.wayBack(env)
	p.fleeing = p.fleeing || canLeave && p.endangered(env)
	p.alarmed = p.fleeing && canLeave
}

func (p *retreat) crossed(m *memory.Memory, c *nav.Crossing) {
	left := c.From != m.You.Area
	switch {
	case c.Died:
		frighten(m, m.Atlas().Area(c.From), deathFrights)
	case left && p.fleeing && p.gain < worthwhileGain:
		frighten(m, m.Atlas().Area(c.From), 1)
	}
	if left {
		p.gain, p.fleeing = 0, false
	}
	p.wounded = cooldown.Timer{}
}

// frighten keeps the hero away from a map for a while, unless it is the first, which leads to all the others.
func frighten(m *memory.Memory, a *memory.Area, times int) {
	if a != nil && a.Depth > 0 {
		a.Frights += times
		a.ShunnedTil = m.Now + frightTicks<<min(a.Frights, frightDoublings)
	}
}

// endangered reports whether a foe that the hero cannot beat is closing in, or the hero is badly hurt and still under attack.
func (p *retreat) endangered(env *skill.Env) bool {
	closing := env.Foes.Closing()
	if slices.ContainsFunc(closing, func(foe world.Thing) bool {
		return env.Mem.Hostile(foe.Kind) && !env.Foes.Survives(env.Foes.HarmOf(foe))
	}) {
		return true
	}
	return (len(closing) > 0 || p.wounded.Active(env.Mem.Now)) && env.Foes.HP().Percent() <= threat.Wounded
}

// wayBack is the goal of leaving. It is false on the first map, when that goal has just failed, and when the owner's rules forbid it.
func (*retreat) wayBack(env *skill.Env) (world.Goal, bool) {
	parent := env.Mem.Atlas().Area(here(env).Parent)
	if parent == nil || here(env).Depth == 0 {
		return world.Goal{}, false
	}
	g := world.Goal{Verb: world.Go, Target: parent.Name, Count: 1}
	return g, !env.Mem.OnCooldown(g.ID()) && !env.Mem.Bounds().Confined() && !env.Mem.Standing.Forbids(world.Flee)
}

func (p *retreat) Interrupt(env *skill.Env) (world.Option, bool) {
	g, canLeave := p.wayBack(env)
	return interrupt(g, world.HP), p.alarmed && canLeave
}
