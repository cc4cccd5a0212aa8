package skill

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const guarding plan.Work = "guard"

// guardRadius is how near a foe must come to what is guarded to be a threat.
const guardRadius = 5

func init() {
	register(Skill{
		Verb: world.Guard, Target: Place, Help: "stays near a place or a player and fights what threatens, for N ticks or until the next order",
		Traits: Endless | CrossesMaps | Routine, TicksPerCount: 1, MaxCount: longestWait,
		Plan: planGuard, Judge: judgeByClock,
		Workers: map[plan.Work]Worker{guarding: {Start: stateless(guard)}},
	})
}

func planGuard(env *Env, b *plan.Builder, g Goal) (*plan.Node, error) {
	return Locate(env, g.Target).reach(env, b, &plan.Node{Do: guarding, What: g.Target})
}

func guard(env *Env, p *Progress) (world.Act, error) {
	ward := Whereabouts{Place: world.Place{At: p.node.Site.At}}
	if env.Mem.Book.ID(p.node.What) == world.Unknown { // The nearest of a tile would change as the hero moves.
		if w := Locate(env, p.node.What); w.Sort == ABeing {
			ward = w
		}
	}
	p.useful, p.escorting = true, true
	if foe := threatTo(env, ward.At); foe != nil {
		if env.Nav.InReach(foe.At) {
			return world.Act{Do: world.DoAttack, Thing: foe.ID}, nil
		}
		if act, err := env.Nav.Chase(&p.trip, foe.At); err == nil {
			return act, nil
		}
	}
	switch {
	case ward.Sort == ABeing:
		return p.escort(env, ward)
	case env.Nav.Apart(env.Mem.You.At, ward.At) <= nearPlace:
		return idle, nil
	}
	p.escorting = false
	return env.Nav.Approach(&p.trip, ward.At)
}

// threatTo returns the foe in sight that is nearest to a cell, of those that are near it and can be beaten, or nil.
func threatTo(env *Env, at world.Pos) *memory.Sighting {
	m := env.Mem
	threatens := func(s *memory.Sighting) bool {
		return s.Seen == m.Now && m.Hostile(s.Kind) && env.Nav.Apart(at, s.At) <= guardRadius && env.Foes.Beatable(s.Thing)
	}
	if !slices.ContainsFunc(m.Things, func(t world.Thing) bool { return m.Hostile(t.Kind) }) {
		return nil
	}
	foes := env.Nav.Things(threatens)
	if len(foes) == 0 {
		return nil
	}
	return slices.MinFunc(foes, func(a, b nav.Thing) int { return env.Nav.Apart(at, a.Sighting.At) - env.Nav.Apart(at, b.Sighting.At) }).Sighting
}
