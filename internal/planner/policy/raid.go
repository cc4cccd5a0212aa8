package policy

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// Below healthy percent of its hit points the hero would rest. Each point below raidHurt adds raidRestPerPoint.
	healthy                              = 90
	raidRest, raidHurt, raidRestPerPoint = 66, 75, 3
	// A fight scores raidFight and what the kill brings up to raidKillTop, less a point for each raidFightSteps.
	raidFight, raidKillTop, raidFightSteps = 64, 24, 2
	// Loot and talk lose a point a step. Talk scores raidKeen more until somebody has answered, and again after quietTicks.
	raidLoot, raidTalk   = 78, 30
	raidKeen, quietTicks = 50, 6000
)

// raid offers what is worth breaking off for in a game that is won by fights and loot: a rest, a foe, a pile or a word.
// Only what known ground leads to counts, since much of what is seen is behind a wall.
type raid struct {
	grid     *nav.Grid
	answered cooldown.Timer
}

func (p *raid) Observe(env *skill.Env) {
	if slices.ContainsFunc(env.Mem.Frame.Events, func(e world.Event) bool { return e.Kind == world.EventSpeech && e.From != "" }) {
		p.answered.Start(env.Mem.Now, quietTicks)
	}
}

func (p *raid) Propose(env *skill.Env, menu *Menu) {
	m := env.Mem
	near := func(test func(*memory.Sighting) bool) []nav.Thing {
		return nearest(env, func(s *memory.Sighting) bool { return test(s) && p.grid.Connected(s.At) })
	}
	if hp := env.Foes.HP().Percent(); hp < healthy && !env.Cooldowns.Healing.Active(m.Now) {
		if o, _ := menu.Offer(world.Rest, skill.RestHere.Target, 1); o != nil {
			o.Score = raidRest + raidRestPerPoint*float64(max(raidHurt-hp, 0))
		}
	}
	for _, t := range near(func(s *memory.Sighting) bool { return m.Hostile(s.Kind) && env.Foes.Beatable(s.Thing) }) {
		if o, _ := menu.Offer(world.Hunt, t.Kind, 1); o != nil {
			o.Score = raidFight + min(float64(m.Book.Creatures[t.Kind].Score), raidKillTop) - float64(t.Cost)/raidFightSteps
		}
	}
	for _, t := range near(func(s *memory.Sighting) bool { return s.Lootable() && s.Items.Total() > 0 }) {
		if o, _ := menu.Offer(world.Loot, t.ID, 1); o != nil {
			o.Score = raidLoot - float64(t.Cost)
		}
	}
	for _, t := range near(func(s *memory.Sighting) bool { return m.Sociable(s.Kind) && s.Talked == 0 }) {
		if o, _ := menu.Offer(world.Talk, t.ID, 1); o != nil {
			o.Score = raidTalk - float64(t.Cost)
			if !p.answered.Active(m.Now) {
				o.Score += raidKeen
			}
		}
	}
}
