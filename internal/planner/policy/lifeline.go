package policy

import (
	"slices"

	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

const (
	// A need threatens the hero's life when it will run out within lastTicks, or within starvedTicks if it is at starvingSupply.
	lastTicks, starvedTicks = 120, 400
	// A foe does when the hero has halfDead percent of its hit points, or would fall to lastBlows.
	halfDead, lastBlows = 50, 3
	// killerRange is how near one whose touch kills must be.
	killerRange = 3
	// shakenTicks is how long the danger from a foe is taken to last, and lifelineTicks how often a need is weighed.
	shakenTicks, lifelineTicks = 10, 8
)

// lifeline decides when the hero would die of keeping to "keep", "stay" or "avoid", and says so in Standing.Peril. It proposes nothing.
type lifeline struct {
	needs *needs
	grid  *nav.Grid

	// foe and need are what threatens, or empty.
	foe, need       string
	shaken, weighed cooldown.Timer
}

func (*lifeline) Propose(*skill.Env, *Menu) {}

func (p *lifeline) Observe(env *skill.Env) {
	m, s := env.Mem, &env.Mem.Standing
	if len(s.Keep)+len(s.Stay)+len(s.Avoid) == 0 {
		p.foe, p.need = "", ""
		return
	}
	if foe := deadliest(env); foe != "" {
		p.foe = foe
		p.shaken.Start(m.Now, max(shakenTicks-m.Late, 1)) // The last act that it excuses must land within that time.
	} else if !p.shaken.Active(m.Now) {
		p.foe = ""
	}
	if len(s.Stay)+len(s.Avoid) > 0 && !p.weighed.Active(m.Now) {
		p.weighed.Start(m.Now, lifelineTicks)
		p.need = p.unmet(env)
	}
	switch need, failing := failingNeed(env); {
	case p.foe != "":
		p.declare(env, world.Spaced(p.foe)+" would kill me")
	case p.need != "":
		p.declare(env, "my "+world.Spaced(p.need)+" is running out")
	case failing && len(s.Keep) > 0:
		p.declare(env, "my "+world.Spaced(need)+" has run out")
	default:
		p.declare(env, "")
	}
}

func (p *lifeline) declare(env *skill.Env, peril string) {
	if env.Mem.Standing.Peril != peril {
		env.Mem.Standing.Peril = peril
		p.grid.Invalidate()
	}
}

// deadliest names the kind of a foe that is about to kill the hero, or is empty.
func deadliest(env *skill.Env) string {
	m, hp := env.Mem, env.Foes.HP()
	for _, t := range m.Things {
		if m.Book.Creatures[t.Kind].Deadly && !t.Frightened() && m.Dist(t.At) <= killerRange {
			return t.Kind
		}
	}
	for _, foe := range env.Foes.Closing() {
		if m.Hostile(foe.Kind) && !env.Foes.Beatable(foe) && (hp.Percent() <= halfDead || hp.Now <= lastBlows*env.Foes.Bite(foe.Kind)) {
			return foe.Kind
		}
	}
	return ""
}

// failingNeed returns a need that has run out, if that has already cost the hero most of its hit points.
func failingNeed(env *skill.Env) (string, bool) {
	if env.Foes.HP().Percent() > threat.Wounded {
		return "", false
	}
	needs := needsOf(env.Mem.You)
	i := slices.IndexFunc(needs, func(need string) bool { return env.Mem.You.Stats[need].Now == 0 })
	if i < 0 {
		return "", false
	}
	return needs[i], true
}

// unmet names a need that is about to run out, and that only leaving the allowed ground could meet.
func (p *lifeline) unmet(env *skill.Env) string {
	for _, need := range needsOf(env.Mem.You) {
		supply, drain := env.Inventory.Supply(need), p.needs.drains[need]
		if supply.Percent() >= lowSupply || drain == nil {
			continue
		}
		if need != p.need {
			lasts := supply.Now * drain.ticks / drain.lost
			if lasts > lastTicks && (lasts > starvedTicks || supply.Percent() > starvingSupply) {
				continue
			}
			p.declare(env, "")
			if o, found := p.needs.supplier(env, need); found && o.Facts.Unfound == "" && supply.Now > 0 {
				continue
			}
			clear(env.Mem.Cooldowns) // What failed within the limits may work beyond them.
		}
		p.declare(env, need)
		if _, found := p.needs.supplier(env, need); found {
			return need
		}
	}
	return ""
}
