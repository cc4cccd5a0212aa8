package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

const (
	// The hero breaks off to rest below these percentages of its hit points and its moves.
	mustRestHP, mustRestMoves = 40, 12
	// It flees below fleeHP percent of its hit points, or when fleeRounds as bad as the worst would kill it. A flight often fails.
	fleeHP, fleeRounds = 33, 3
	// Once a fight has cost tellingHarm percent of them, the foe's wounds show how it will end.
	tellingHarm = 25
	// It gives up on a foe that it has not slain in as long as longestFight hit points take to heal.
	longestFight = 40
)

// NewForRooms is New for a game of rooms.
func NewForRooms(env *skill.Env, goals *skill.Goals, rooms *nav.Rooms, mission *orders.Mission) *Set {
	s := &Set{env: env, goals: goals, snacks: &snacks{}, instincts: roomInstincts{env, rooms}}
	s.table = []row{
		{spoils{goals}, nearby, always},
		{outfit{}, nearby, always},
		{s.snacks, nearby, always},
		{&errands{rooms: rooms}, nearby, always},
		{&venture{rooms: rooms}, nearby, always},
		{sights{rooms}, pastime, always},
		{requests{mission}, pastime, always},
		{resting{}, pastime, always},
	}
	return s
}

// roomInstincts are those for a graph of rooms, which has no nights, missiles or killing touches.
type roomInstincts struct {
	env   *skill.Env
	rooms *nav.Rooms
}

func (roomInstincts) nightJobs(*Menu, func(string) bool) []world.Option { return nil }
func (roomInstincts) Dodges(threat.Intent) []world.Option               { return nil }
func (roomInstincts) Sidesteps(world.Act) []world.Option                { return nil }

func (s roomInstincts) desperate() bool { return s.env.Foes.HP().Percent() < mustRestHP }

// Shortfall is a rest. Hunger and thirst only slow the healing in most such games, and are left to the errands.
func (s roomInstincts) Shortfall(running *Running) (world.Option, bool) {
	m, need := s.env.Mem, world.HP
	switch {
	case running != nil || fighting(s.env) || s.env.Cooldowns.Healing.Active(m.Now) || m.Standing.Forbids(world.Rest):
		return world.Option{}, false
	case m.You.Stats[world.Moves].Percent() < mustRestMoves:
		need = world.Moves
	case !s.desperate() || skill.Newcomer(m) && m.Deaths == 0 && s.env.Foes.HP().Percent() >= skill.NewcomerHP:
		return world.Option{}, false
	}
	return interrupt(skill.RestHere, need), true
}

func fighting(env *skill.Env) bool {
	return slices.ContainsFunc(env.Mem.Things, func(t world.Thing) bool { return t.State == world.Fighting })
}

// tactics fights on for as long as the hero could still get away. It runs at once from one that it may not strike, or that is far beyond it.
func (s roomInstincts) tactics(foes []world.Thing) (options []world.Option, carryOn world.Facts) {
	env, m := s.env, s.env.Mem
	i := slices.IndexFunc(foes, func(t world.Thing) bool { return t.State == world.Fighting })
	if i < 0 {
		return nil, carryOn
	}
	foe := foes[i]
	harm := env.Foes.HarmOf(foe)
	holds := harm < 2*env.Foes.HP().Most && s.holdsOut(foe)
	if foe.Risk > 0 && env.Foes.Allowed(foe) {
		o := world.Option{Goal: world.Goal{Verb: world.Fight, Target: foe.ID}, Score: fleeBase - 1}
		o.Facts.Spot, o.Facts.Harm = world.Spot{What: foe.Kind, Way: "here"}, min(harm, mostHarmTold)
		o.Facts.Lethal = !holds
		if holds {
			o.Score = fightToWin
		}
		options = append(options, o)
	}
	if !m.Standing.Forbids(world.Flee) && m.Here() != nil {
		o := world.Option{Goal: world.Goal{Verb: world.Flee, Target: string(world.Home)}, Score: fleeTop}
		if way, to := s.rooms.Retreat(); to != nil {
			o.Target, o.Facts.Room = string(way), to.Name
		}
		o.Facts.Way, o.Facts.Room = o.Target, cmp.Or(o.Facts.Room, "anywhere")
		options = append(options, o)
	}
	return options, world.Facts{Outmatched: !holds}
}

// holdsOut reports whether the fight in hand is still worth going on with.
func (s roomInstincts) holdsOut(foe world.Thing) bool {
	hp := s.env.Foes.HP()
	lost, worst, ticks := s.env.Feedback.Fight()
	if foe.Spent == 100 && hp.Now > fleeRounds*worst {
		return true // It is all but won.
	}
	// At the rate so far, and at best, the rest of the fight would cost this.
	ahead := lost * (100 - foe.Spent) / max(foe.Spent, 1)
	losing := foe.Spent > 0 && 100*lost >= tellingHarm*hp.Most && ahead > hp.Now-fleeHP*hp.Most/100
	return !losing && ticks < longestFight*s.env.Mem.Book.Heals && hp.Percent() > fleeHP && (hp.Now > fleeRounds*worst || hp.Percent() > 100-fleeHP)
}
