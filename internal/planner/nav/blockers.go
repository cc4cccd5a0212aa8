package nav

import (
	"slices"

	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// Somebody in the only way is waited for crowdPatience ticks, and for less than crowdJitter more.
	crowdPatience, crowdJitter = 2, 5
	// breakPatience is how long a creature in the only way is waited for, before it is struck.
	breakPatience = 16
	// idleBlows is how many blows may leave its hit points as they were, and blindBlows how many if it shows none.
	idleBlows, blindBlows = 6, 60
	// safeBites is how many of its own blows the hero must be able to take, in case it strikes back.
	safeBites = 2
)

// awaitPassage deals with somebody who stands in the only way.
func (w *Walker) awaitPassage(t *Trip, at world.Pos) (world.Act, error) {
	if act, ok := w.terrain.strikeAt(at); ok {
		return act, nil
	}
	t.waited++
	t.blocked++
	now, s := w.mem.Now, w.bystanders.at(at)
	switch {
	case s == nil:
	case s.traveller():
		t.stalled = 0
		return w.traffic.queue(t, s), nil
	case w.breakable(s.Thing) && (s.still >= t.blocked || w.baulked.Active(s.ID, now)):
		return w.breakThrough(t, s), nil
	}
	if t.blocked <= crowdPatience+w.jitter%crowdJitter {
		return wait, nil
	}
	if s != nil {
		w.baulked.Start(s.ID, now, cooldown.Long)
		w.obstruct(w.standing(s.Thing))
	}
	// Whoever is in another way may be easier to get past.
	if w.terrain.forget(func(p patch) bool { return p.flaw == taken && p.At != at }) {
		w.terrain.avoid(at, 0, takenTicks, taken)
	}
	return world.Act{}, errInTheWay
}

// breakable reports whether something harmless may be struck to clear the way. No person may.
func (w *Walker) breakable(t world.Thing) bool {
	m := w.mem
	kind := m.Book.Creatures[t.Kind]
	person := t.Kind == world.KindHero || m.Sociable(t.Kind)
	forbidden := m.Standing.Forbids(world.Hunt, t.Kind, t.Name) || m.Standing.Shuns(t)
	futile := w.distances.ignored.Active(t.ID, m.Now) || m.You.Bag.Lacks(m.Lessons[world.DoAttack.On(t.Kind)]) != nil
	return !person && !forbidden && !futile && !m.Hostile(t.Kind) && safeBites*kind.Damage < w.terrain.hp().Now
}

// breakThrough waits for a creature to move, and then strikes it for as long as the blows tell.
func (w *Walker) breakThrough(t *Trip, s *bystander) world.Act {
	t.stalled = 0
	if t.blocked <= breakPatience {
		return wait
	}
	t.blows++
	if s.HP != t.victimHP {
		t.victimHP, t.blows = s.HP, 0
	}
	// Those still in flight have not had their chance.
	if landed := t.blows - w.mem.Ahead.Ticks - w.mem.Ahead.Jitter; s.HP > 0 && landed >= idleBlows || landed >= blindBlows {
		w.distances.ignored.Start(s.ID, w.mem.Now, cooldown.Long)
	}
	return world.Act{Do: world.DoAttack, Thing: s.ID}
}

// avoidTaken keeps routes off a cell where somebody stands, and only briefly if that is a hero on its way somewhere.
func (w *Walker) avoidTaken(at world.Pos) {
	if s := w.bystanders.at(at); s.traveller() {
		w.terrain.avoid(at, 0, s.still, taken)
	} else {
		w.terrain.avoid(at, 0, takenTicks, taken)
	}
}

// firstOn returns the first of those remembered on this map who stands on a path, or nil.
func (w *Walker) firstOn(path []world.Pos) *world.Thing {
	m := w.mem
	for i := range m.Sightings {
		if s := &m.Sightings[i]; m.Present(s) && !s.Lying() && slices.Contains(path, s.At) {
			return &s.Thing
		}
	}
	return nil
}
