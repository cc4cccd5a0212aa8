package planner

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	// alarmRadius is how near a foe that is closing in must be to force a choice.
	alarmRadius = 4
	// fleeDepth is how far ahead a flight looks for dead ends.
	fleeDepth = 14
)

// CarryOn is the option that leaves the present goal in charge.
var CarryOn = world.Goal{Verb: world.Continue, Target: "goal"}

// Reflexes lists this tick's tactical options: fight, flee, eat or carry on.
// It is empty on a tick with no real choice.
func (p *Planner) Reflexes() []world.Option {
	threats := p.pressing()
	options := p.snacks(len(threats) > 0)
	if len(threats) > 0 {
		tactics, leaving := p.fightOrFlight(threats), p.crossing.alarmed
		for _, o := range tactics {
			if leaving || p.mem.Book.Traits.Indoors && o.Verb == world.Fight && o.Facts.Steps > 1 {
				o.Score /= 8 // The goal knows the way, to the exit or round a wall.
			}
			options = append(options, o)
		}
	}
	if len(options) == 0 {
		return nil
	}
	return append(options, world.Option{Goal: CarryOn, Score: 20})
}

// pressing returns the foes that the hero cannot just walk past.
func (p *Planner) pressing() (threats []world.Thing) {
	m := p.mem
	for _, foe := range p.danger.foes {
		_, closing := p.danger.closing[foe.ID]
		d := m.Reach(foe.At)
		if d <= alarmRadius && m.Sighting(foe.ID).Seen == m.Now && (d <= 1 || closing) && !m.Book.Creatures[foe.Kind].Deadly {
			threats = append(threats, foe)
		}
	}
	return threats
}

func (p *Planner) fightOrFlight(threats []world.Thing) (options []world.Option) {
	m := p.mem
	blow := p.blow()
	harm := p.harmOf(threats[0])
	win := p.survives(harm, p.hp().Now)
	if m.Reach(threats[0].At) <= 1 {
		// Running from a fight already begun costs blows too, so the margin is spent.
		// A foe that has just struck takes its turn after the hero's, and so loses its last blow.
		struck := slices.ContainsFunc(m.Frame.Events, func(e world.Event) bool { return e.Kind == world.EventHurt && e.From == threats[0].ID })
		win = harm < p.hp().Now || struck && harm-p.bite(threats[0].Kind) < p.hp().Now
	}
	for _, foe := range threats[:min(len(threats), 4)] {
		offset, steps := m.Book.Wrap.Delta(m.You.At, foe.At), m.Reach(foe.At)
		if _, open := p.toward(foe.At); p.harm([]world.Thing{foe}, blow) == certain || steps > 1 && !open {
			continue
		}
		score := 0.0
		switch {
		case steps <= 1 && win:
			score = 80
		case steps <= 1:
			score = 40 // when cornered
		case steps == 2 && win:
			score = 30
		}
		options = append(options, world.Option{
			Goal:  world.Goal{Verb: world.Fight, Target: foe.ID},
			Facts: world.Facts{Spot: world.Spot{What: foe.Kind, Steps: steps, Way: offset.Way()}, Harm: min(harm, 9999), Lethal: harm >= p.hp().Now},
			Score: score - float64(p.blows(foe, blow))/float64(p.blows(foe, blow)+p.bite(foe.Kind)),
		})
	}
	for _, way := range p.escapes() {
		// A short dead end is worse than standing to fight.
		score := min(32+3*float64(way.room), 44) + float64(way.lead)/8 + float64(way.room)/4
		if win {
			score = min(score/10, 15)
		}
		options = append(options, world.Option{
			Goal:  world.Goal{Verb: world.Flee, Target: string(way.dir)},
			Facts: world.Facts{Spot: world.Spot{Steps: way.room, Way: string(way.dir)}, Gap: way.gap},
			Score: score,
		})
	}
	return options
}

// escape is a first step away. Room is how far the hero can run that way
// before any foe, and lead how far from the foes that ends.
type escape struct {
	dir        world.Dir
	room, lead int
	gap        int // from the foes, after the step
}

func (p *Planner) escapes() (ways []escape) {
	m, g := p.mem, p.known()
	var from []world.Pos
	for _, foe := range p.danger.foes {
		if m.Dist(foe.At) <= 2*fleeDepth {
			from = append(from, foe.At)
		}
	}
	g.costs[world.Unknown] = stepCost
	p.glance.Flood(g, m.Book.Wrap, 1200, from...)
	foeSteps := func(at world.Pos) int {
		if steps, ok := p.glance.Steps(at); ok {
			return steps
		}
		return 2 * fleeDepth
	}
	for _, d := range world.Dirs {
		first := m.Book.Wrap.Neighbour(m.You.At, d)
		if !g.open(first) || p.occupied(first) {
			continue
		}
		way := escape{dir: d}
		visited := map[world.Pos]bool{m.You.At: true, first: true}
		for ring := []world.Pos{first}; len(ring) > 0 && way.room < fleeDepth; {
			way.room++
			var next []world.Pos
			for _, at := range ring {
				way.lead = max(way.lead, foeSteps(at))
				for _, d := range world.Dirs {
					if q := m.Book.Wrap.Neighbour(at, d); !visited[q] && foeSteps(q) > way.room+1 && g.open(q) && !p.occupied(q) {
						visited[q], next = true, append(next, q)
					}
				}
			}
			ring = next
		}
		way.gap = min(foeSteps(first), alarmRadius+2)
		way.lead += 4 * way.gap
		ways = append(ways, way)
	}
	return ways
}

// Situation sums up how the hero stands.
func (p *Planner) Situation() world.Situation {
	m := p.mem
	s := world.Situation{Stats: m.You.Stats, Load: m.You.Bag.Total(), Capacity: m.You.Capacity, Within: alarmRadius}
	for _, foe := range slices.Backward(p.danger.foes) {
		if m.Dist(foe.At) <= alarmRadius && m.InView(foe.At) && !m.Book.Creatures[foe.Kind].Deadly {
			s.Near, s.Foe = s.Near+1, foe.Kind
		}
	}
	if p.killers.exist && s.Near == 0 {
		p.arena().sumUp(&s)
	}
	s.Peril = min(s.Near, 2)
	if p.hp().Percent() <= wounded {
		s.Peril = min(s.Peril+1, 2)
	}
	return s
}

// Adjoined reports whether a foe stands beside the hero.
func (p *Planner) Adjoined() bool {
	return len(p.danger.foes) > 0 && p.mem.Reach(p.danger.foes[0].At) <= 1
}

// toward returns a free step that brings the hero nearer to at.
func (p *Planner) toward(at world.Pos) (world.Dir, bool) {
	m, g := p.mem, p.known()
	i := slices.IndexFunc(world.Dirs[:], func(d world.Dir) bool {
		q := m.Book.Wrap.Neighbour(m.You.At, d)
		return m.Book.Wrap.Dist(q, at) < m.Dist(at) && g.open(q) && !p.occupied(q)
	})
	return world.Dirs[max(i, 0)], i >= 0
}

// React returns the act of one of this tick's Reflexes. It is false for CarryOn.
func (p *Planner) React(g world.Goal) (world.Act, bool) {
	switch g.Verb {
	case world.Eat:
		return world.Act{Do: world.DoUse, Item: g.Target}, true
	case world.Flee, world.Dodge:
		return world.Act{Do: world.DoMove, Dir: world.Dir(g.Target)}, true
	case world.Fight:
		foe := p.mem.Sighting(g.Target)
		if p.mem.Reach(foe.At) <= 1 {
			return world.Act{Do: world.DoAttack, Thing: foe.ID}, true
		}
		d, _ := p.toward(foe.At)
		return world.Act{Do: world.DoMove, Dir: d}, true
	}
	return world.Act{}, false
}
