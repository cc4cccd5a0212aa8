package planner

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// packRadius is how near each other foes must be to fight together.
	packRadius = 5
	// foeMemory is how long a foe that roams is thought to be where it was seen.
	foeMemory = 150
	maxFoes   = 32
	// nearFlood is the cells around the hero from which a foe is thought able to come.
	nearFlood = 500
	// guessedHP stands in where neither the rulebook nor the frame gives any.
	guessedHP = 5
	certain   = math.MaxInt32 // harm that no hero survives
)

// danger is the hostile creatures in this area.
type danger struct {
	foes []world.Thing // nearest first
	dire []world.Pos   // where those stand that cannot be beaten now
	// rooted are the killers that stand still. They strike nobody beside them.
	rooted []world.Pos
	// stamp changes when dire does, enough for routes to be made anew.
	stamp int

	lastSeen map[string]world.Pos
	closing  map[string]int // the last tick at which each stepped toward the hero
}

func (p *Planner) assess() {
	m, d := p.mem, &p.danger
	d.foes, d.dire, d.rooted, d.stamp = d.foes[:0], d.dire[:0], d.rooted[:0], 0
	for i := range m.Sightings {
		s := &m.Sightings[i]
		if !m.Present(s) || !m.Hostile(s.Kind) || s.Frightened() || p.dodged(s) {
			continue
		}
		if m.Now-s.Seen <= foeMemory || !p.survives(p.harm([]world.Thing{s.Thing}, p.blow()), p.hp().Most) {
			d.foes = append(d.foes, s.Thing)
		}
	}
	slices.SortStableFunc(d.foes, func(a, b world.Thing) int { return m.Dist(a.At) - m.Dist(b.At) })
	d.foes = d.foes[:min(len(d.foes), maxFoes)]
	if m.Book.Traits.Indoors && len(d.foes) > 0 {
		// Indoors, many are behind walls or bars.
		p.glance.Flood(p.prowled(), m.Book.Wrap, nearFlood, m.You.At)
		d.foes = slices.DeleteFunc(d.foes, func(foe world.Thing) bool {
			_, reached := p.glance.Steps(foe.At)
			return !reached && m.Reach(foe.At) > 1
		})
	}

	was, closing := d.lastSeen, d.closing
	d.lastSeen, d.closing = nil, nil
	for _, foe := range d.foes {
		if !p.beatable(foe) {
			d.stamp += foe.At.X>>1*7919 + foe.At.Y>>1*104729 + 1
			if p.killers.last[foe.ID].still >= rootedTicks {
				d.rooted = append(d.rooted, foe.At)
			} else {
				d.dire = append(d.dire, foe.At)
			}
		}
		if !m.InView(foe.At) {
			continue
		}
		if d.lastSeen == nil {
			d.lastSeen, d.closing = map[string]world.Pos{}, map[string]int{}
		}
		d.lastSeen[foe.ID] = foe.At
		if from, seen := was[foe.ID]; seen && m.Dist(foe.At) < m.Dist(from) {
			d.closing[foe.ID] = m.Now
		} else if tick, ok := closing[foe.ID]; ok && m.Now-tick < 3 {
			d.closing[foe.ID] = tick
		}
	}
}

// hp is the hero's hit points. In a game without any, blows cannot kill.
func (p *Planner) hp() world.Stat {
	if hp, ok := p.mem.You.Stats[world.HP]; ok {
		return world.Stat{Now: hp.Now, Most: max(hp.Most, hp.Now)}
	}
	return world.Stat{Now: 1000, Most: 1000}
}

func (p *Planner) bite(kind string) int {
	return max(p.mem.Book.Creatures[kind].Damage, p.mem.Bites[kind], 1)
}

// blow is the damage that the hero deals in a tick.
func (p *Planner) blow() int {
	return cmp.Or(max(p.mem.You.Blow, 0), p.mem.Book.Blow(p.mem.You.Bag))
}

// sting is the damage that a kind of creature deals in some ticks.
func (p *Planner) sting(kind string, ticks int) int {
	if pace := p.mem.Book.Creatures[kind].Pace; pace > 0 {
		return int(math.Ceil(min(pace*float64(ticks)*float64(p.bite(kind)), certain/maxFoes)))
	}
	return ticks * p.bite(kind)
}

func (p *Planner) blows(foe world.Thing, blow int) int {
	return (cmp.Or(max(foe.HP, 0), p.mem.Book.Creatures[foe.Kind].HP, guessedHP) + blow - 1) / blow
}

// harm is what a fight costs if all the foes strike every tick, and strike first.
func (p *Planner) harm(pack []world.Thing, blow int) int {
	pack = slices.Clone(pack)
	slices.SortStableFunc(pack, func(a, b world.Thing) int {
		return p.blows(a, blow)*p.bite(b.Kind) - p.blows(b, blow)*p.bite(a.Kind)
	})
	harm, ticks := 0, 0
	for _, foe := range pack {
		if p.mem.Book.Creatures[foe.Kind].Deadly || p.isBanned(foe.ID) || p.mem.You.Bag.Lacks(p.mem.Lessons[key(world.DoAttack, foe.Kind)]) != nil {
			return certain
		}
		ticks += p.blows(foe, blow)
		if p.mem.Hostile(foe.Kind) {
			harm += p.sting(foe.Kind, ticks)
		}
	}
	return harm
}

// survives keeps a tenth of the hero's hit points in hand.
func (p *Planner) survives(harm, hp int) bool { return harm == 0 || harm < hp-p.hp().Most/10 }

// pack is foe and those who would join its fight.
func (p *Planner) pack(foe world.Thing) []world.Thing {
	pack := []world.Thing{foe}
	for _, other := range p.danger.foes {
		if other.ID != foe.ID && p.mem.Book.Wrap.Dist(foe.At, other.At) <= packRadius && (len(pack) < len(world.Ring) || !p.mem.Book.Traits.Indoors) {
			pack = append(pack, other)
		}
	}
	return pack
}

func (p *Planner) harmOf(foe world.Thing) int {
	return p.harm(p.pack(foe), p.blow())
}

func (p *Planner) beatable(foe world.Thing) bool { return p.survives(p.harmOf(foe), p.hp().Now) }

// peril is what a place seems farther by, for the foes around it.
func (p *Planner) peril(at world.Pos) int {
	for _, foe := range p.danger.dire {
		if p.mem.Book.Wrap.Dist(foe, at) <= packRadius {
			return direDetour
		}
	}
	return 0
}

// exposed reports whether a foe that haunts the ground near at could kill a hero who is busy there for some ticks.
func (p *Planner) exposed(at world.Pos, ticks int) bool {
	const prowls = 14
	m := p.mem
	return slices.ContainsFunc(m.Haunts, func(h memory.Haunt) bool {
		return m.Hostile(h.Subject) && h.Area == m.You.Area && m.Book.Wrap.Dist(h.At, at) <= prowls && !p.survives(p.sting(h.Subject, ticks), p.hp().Now)
	})
}

// Threats describes the hostile creatures in sight, nearest first.
func (p *Planner) Threats() (spots []world.Spot) {
	m := p.mem
	for _, foe := range p.danger.foes {
		if m.Sighting(foe.ID).Seen == m.Now {
			offset := m.Book.Wrap.Delta(m.You.At, foe.At)
			spots = append(spots, world.Spot{What: foe.Kind, Steps: offset.Len(), Way: offset.Way()})
		}
	}
	return spots
}
