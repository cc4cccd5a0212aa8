// Package predict lets a hero play ahead of a server that is some ticks away.
//
// A [Flight] follows the acts that have been sent, and measures how late they arrive. A [Predictor] moves the memory on to
// the moment at which the next act will land, so that the rest of the planner decides as if there were no lag. That lasts
// for one decision: the next starts again from the server's latest frame, which is all the correction that is needed.
package predict

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

// Predictor works out what will come of acts in flight, from the rulebook and from what came of earlier ones.
type Predictor struct {
	mem        *memory.Memory
	recipes    *plan.Recipes
	experience experience
	pursuit    pursuit
}

// New returns a Predictor that has seen no result yet.
func New(mem *memory.Memory, recipes *plan.Recipes) *Predictor {
	return &Predictor{mem: mem, recipes: recipes, experience: newExperience(mem), pursuit: pursuit{mem: mem}}
}

// Observe follows memory.Observe. Sent is the act whose result the frame reports, or nil.
func (p *Predictor) Observe(sent *feedback.Sent) {
	if p.mem.Book.Rooms {
		return
	}
	p.experience.observe(sent)
	p.pursuit.observe()
}

// Advance has the memory suppose what the acts in flight will do. It reports whether there was anything to suppose,
// and then the caller must call [memory.Supposition.Retract].
func (p *Predictor) Advance(f *Flight) bool {
	m, lag, acts := p.mem, f.Lag(), slices.Collect(f.pending())
	m.Late = lag.Most
	if lag.Usual == 0 && len(acts) == 0 {
		return false
	}
	// These count ticks from the latest frame: the last on which the hero is busy, and the last that the foes have played.
	busy, played := m.You.Busy, 0
	m.Suppose().Begin(memory.Ahead{Ticks: lag.Usual, Jitter: lag.Jitter()})
	clear(p.experience.supposed)
	for _, a := range acts {
		m.Ahead.Moving = m.Ahead.Moving || a.Do == world.DoMove
		m.Ahead.Working = m.Ahead.Working || Works(a.Do)
		switch lands := max(lag.Usual+1-f.age(a), 1); {
		case m.Book.Rooms:
			m.Ahead.Blind = true // Only the game's text can tell.
		case f.queues && !m.Ahead.Blind:
			p.carryOut(a.Act)
		case f.age(a) > lag.Most, a.unsure:
			m.Ahead.Blind = true
		case lands > busy && !m.Ahead.Blind:
			p.pursuit.play(lands - 1 - played)
			busy, played = lands-1+p.carryOut(a.Act), lands-1
		}
	}
	p.pursuit.play(lag.Usual - played)
	m.Ahead.Maybe = p.maybe(acts)
	if m.Ahead.Moving && lag.Jitter() > 0 && !f.queues {
		m.Ahead.Odds = p.odds(f, acts)
	}
	if !f.queues {
		m.You.Busy = max(busy-lag.Most, 0) // An act that comes too soon is only refused, so it is worth sending once it may not.
	}
	return true
}

// maybe lists the other cells that some acts could leave the hero on, were any of their steps to fail. Steps are taken to be safe
// on a steady connection with nobody near, unless the owner has set limits.
func (p *Predictor) maybe(acts []flying) []world.Pos {
	m := p.mem
	near := func(t world.Thing) bool { return !t.Lying() && m.Dist(t.At) <= 2*len(acts) }
	if !m.Ahead.Moving || m.Ahead.Jitter == 0 && !m.Standing.Limits() && !slices.ContainsFunc(m.Things, near) {
		return nil
	}
	cells := []world.Pos{m.Last.At}
	for _, a := range acts {
		for _, from := range cells {
			if to := m.Book.Wrap.Neighbour(from, a.Dir); a.Do == world.DoMove && m.TileAt(to).Walk && !slices.Contains(cells, to) {
				cells = append(cells, to)
			}
		}
	}
	return slices.DeleteFunc(cells, func(at world.Pos) bool { return at == m.You.At })
}

// carryOut supposes the effect of one act, and returns the ticks that it takes. One that would be refused has none.
func (p *Predictor) carryOut(act world.Act) (ticks int) {
	m := p.mem
	sent := feedback.Describe(m, act)
	if p.experience.unsure(&sent) {
		m.Ahead.Blind = true
		return 1
	}
	ticks, ok := 1, false
	switch act.Do {
	case world.DoAttack:
	case world.DoMove:
		ok, m.Ahead.Heading = p.move(sent.Cell), act.Dir
		if m.Book.Facing {
			m.You.Facing = act.Dir
		}
	case world.DoGather:
		ticks, ok = m.TileAt(sent.Cell).Ticks, p.gather(sent.Cell)
	case world.DoMake:
		r := p.recipes.Get(act.Recipe)
		ticks, ok = r.Ticks, p.make(r, sent.Cell)
	case world.DoUse:
		ok = p.use(act.Item)
	case world.DoTake:
		ok = p.take(act)
	default:
		m.Ahead.Blind = true
	}
	if ground := m.Ground().EffectAt(m.You.At); ground.Lingers && act.Do != world.DoMove {
		p.restore(world.Bag{world.HP: -ground.Hurts * max(ticks, 1)})
	}
	if !ok {
		return 1
	}
	p.reach(func(goal world.Milestone) bool {
		return goal.Did == act.Do && (goal.With == "" || goal.With == sent.Subject) || len(goal.Have) > 0 && m.You.Bag.Lacks(goal.Have) == nil
	})
	return p.experience.ticksOf(&sent, ticks)
}

func (p *Predictor) move(to world.Pos) bool {
	m := p.mem
	tile, effect := m.TileAt(to), m.Ground().EffectAt(to)
	// Strange ground may hurt, so one step on it is seen through. Where a touch kills, standing still is the greater risk.
	strange := tile.Walk && effect.Hurts == 0 && m.Trodden[tile.Name] == 0 && tile != m.TileAt(m.Last.At) && !m.Book.Traits.Deadly
	switch {
	case tile.Name == "", tile.Fixture.Leads(), tile.Fixture == world.Door, strange, effect.Carries, effect.Refuses, effect.Kills:
		m.Ahead.Blind = true
		return false
	case !tile.Walk, p.pursuit.stands(to), p.experience.refused != nil && *p.experience.refused == to:
		return false
	case tile.Score > 0:
		m.You.Score += tile.Score
		p.experience.wearOut(to)
	}
	m.You.At, m.Ahead.Steps = to, append(m.Ahead.Steps, to)
	p.restore(world.Bag{world.HP: -effect.Hurts})
	return true
}

func (p *Predictor) gather(at world.Pos) bool {
	m := p.mem
	tile := m.TileAt(at)
	if m.You.Bag.Lacks(p.recipes.ToolsFor(tile.Name)) != nil || tile.Gives == "" && len(tile.Restores) == 0 {
		return false
	}
	if tile.Gives != "" && !p.exchange(nil, world.Bag{tile.Gives: 1}) {
		return false
	}
	p.restore(tile.Restores)
	p.experience.wearOut(at)
	return true
}

func (p *Predictor) make(r world.Recipe, site world.Pos) bool {
	if p.mem.You.Bag.Lacks(r.Requires()) != nil || !p.exchange(r.Needs, r.Gives) {
		return false
	}
	if r.Builds != "" {
		p.mem.Suppose().Tile(site, r.Builds)
		p.reach(func(goal world.Milestone) bool { return goal.Built == r.Builds })
	}
	return true
}

func (p *Predictor) use(item string) bool {
	if !p.exchange(world.Bag{item: 1}, nil) {
		return false
	}
	p.restore(p.mem.Book.Items[item].Restores)
	return true
}

// take is foreseen only for all of a pile or a corpse that shows what it holds. Otherwise the server picks.
func (p *Predictor) take(act world.Act) bool {
	m := p.mem
	s := m.Sighting(act.Thing)
	if s == nil || !s.Lootable() || act.Item != "" || len(s.Items) == 0 || !p.exchange(nil, s.Items) {
		m.Ahead.Blind = true
		return false
	}
	m.Suppose().Gone(s.ID)
	return true
}

// exchange changes the bag, if it holds what is to go and has room for what is to come.
func (p *Predictor) exchange(out, in world.Bag) bool {
	you := p.mem.You
	if you.Bag.Lacks(out) != nil || in.Total()-out.Total() > you.Room() {
		return false
	}
	you.Bag.AddAll(out, -1)
	you.Bag.AddAll(in, 1)
	return true
}

func (p *Predictor) restore(points world.Bag) {
	stats := p.mem.You.Stats
	for name, n := range points {
		if stat, has := stats[name]; has {
			stats[name] = world.Stat{Now: min(stat.Now+n, max(stat.Most, stat.Now)), Most: stat.Most}
		}
	}
}

func (p *Predictor) reach(met func(world.Milestone) bool) {
	for _, goal := range p.mem.Book.Milestones {
		if met(goal) {
			p.mem.Suppose().Reached(goal.ID)
		}
	}
}
