package planner

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// rootedTicks is how long a deadly creature must stand still to count as part of the ground.
const rootedTicks = 4

// killers is what watching has shown of the creatures whose touch kills.
type killers struct {
	// exist is true if the rulebook has any.
	exist bool
	book  *world.Book
	last  map[string]track
	// fickle is true once one has turned back where it had another way.
	fickle bool
	// cornered is true once one has turned a corner, and passed counts the side ways that they have walked by, going away from the hero.
	cornered bool
	passed   int
	// at and heading are the hero's own.
	at      world.Pos
	heading world.Dir
	arena   arena
}

type track struct {
	at      world.Pos
	heading world.Dir
	still   int
}

// Dodges reports whether the rulebook has a deadly creature, so that every move is a choice.
func (p *Planner) Dodges() bool { return p.killers.exist }

func (p *Planner) watchKillers() {
	m, k := p.mem, &p.killers
	if k.book != m.Book {
		k.book, k.exist = m.Book, slices.ContainsFunc(m.Book.CreatureNames, func(kind string) bool { return m.Book.Creatures[kind].Deadly })
	}
	if !k.exist {
		return
	}
	wrap := m.Book.Wrap
	if k.at != m.You.At {
		k.at, k.heading = m.You.At, wrap.Toward(k.at, m.You.At)
	}
	last := k.last
	k.last = make(map[string]track, len(last))
	for _, t := range m.Things {
		if !m.Book.Creatures[t.Kind].Deadly {
			continue
		}
		now := track{at: wrap.Norm(t.At), heading: t.Facing}
		switch was, seen := last[t.ID]; {
		case seen && was.at == now.at:
			now.heading, now.still = was.heading, was.still+1
		case seen && wrap.Dist(was.at, now.at) == 1:
			now.heading = wrap.Toward(was.at, now.at)
			k.cornered = k.cornered || was.heading != "" && now.heading != was.heading && now.heading != was.heading.Back()
			if p.exits(was.at) > 2 && m.Dist(now.at) > m.Dist(was.at) {
				k.passed++
			}
			k.fickle = k.fickle || now.heading == was.heading.Back() && m.TileAt(now.at).Walk && p.exits(was.at) > 1
		}
		k.last[t.ID] = now
	}
}

// patrolling reports whether the killers have shown that they walk a straight beat, and hunt nobody.
func (k *killers) patrolling() bool { return !k.cornered && k.passed >= 6 }

func (p *Planner) exits(at world.Pos) (n int) {
	for _, d := range world.Dirs {
		if p.mem.TileAt(p.mem.Book.Wrap.Neighbour(at, d)).Walk {
			n++
		}
	}
	return n
}

// dodged reports whether a creature is left to each step's choice. Routes go round only the killers that stand still.
func (p *Planner) dodged(s *memory.Sighting) bool {
	m := p.mem
	return p.killers.exist && m.Book.Creatures[s.Kind].Deadly && (!m.TileAt(s.At).Walk || s.Seen == m.Now && p.killers.last[s.ID].still < rootedTicks)
}
