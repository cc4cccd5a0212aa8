package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Being is a creature, a pile, a corpse or the contents of a chest.
type Being struct {
	world.Thing
	// Spawn numbers, from 1, the Spawn that it came from.
	Spawn int `json:"spawn,omitempty"`
	// Fades is the tick at which it vanishes; zero is never.
	Fades int `json:"fades,omitempty"`
	// Stirred is the last tick at which it fought, talked or traded.
	Stirred int `json:"stirred,omitempty"`
	// Homeward is true while it is on the way back from its errand.
	Homeward bool `json:"homeward,omitempty"`
	// Ready is the tick from which it can strike or shoot again.
	Ready int `json:"ready,omitempty"`
}

// Spawn is a home that keeps one creature or corpse in the world.
type Spawn struct {
	Kind  string    `json:"kind"`
	Name  string    `json:"name,omitempty"`
	At    world.Pos `json:"at"`
	Items world.Bag `json:"items,omitempty"`
	// Errand, if set, is a cell that it keeps walking to and back from, in place of wandering.
	Errand *world.Pos `json:"errand,omitempty"`
	// Returns is the ticks after which it is replaced; zero is never.
	Returns int  `json:"returns,omitempty"`
	Out     bool `json:"out"` // its being is in the world, or gone for good
	Due     int  `json:"due"`
}

// How long things lie, in ticks.
const (
	pileLife       = 600
	corpseLife     = 1000
	heroCorpseLife = 8000
)

const (
	// linger is how long a creature stands still after being spoken to.
	linger = 6
	// A creature left in peace for calm ticks gains a hit point each tick, so
	// that it cannot be worn down by running away between blows.
	calm = 12
)

// being finds one by its id, or returns nil.
func (r *Realm) being(id string) *Being {
	if i := slices.IndexFunc(r.state.Beings, func(b *Being) bool { return b.ID == id }); i >= 0 {
		return r.state.Beings[i]
	}
	return nil
}

func (r *Realm) leaveLoot(kind, name string, at world.Pos, items world.Bag, life int) {
	if items.Total() == 0 {
		return
	}
	for _, b := range r.state.Beings {
		if kind == world.KindPile && b.Kind == kind && b.At == at {
			b.Items.AddAll(items, 1)
			b.Fades = r.state.Tick + life
			return
		}
	}
	thing := world.Thing{ID: r.serial(kind[:1]), Kind: kind, Name: name, At: at, Items: items.Clone()}
	r.state.Beings = append(r.state.Beings, &Being{Thing: thing, Fades: r.state.Tick + life})
}

func (r *Realm) remove(b *Being) {
	r.state.Beings = slices.DeleteFunc(r.state.Beings, func(other *Being) bool { return other == b })
	if !b.Lying() {
		r.occupy(b.At, false)
	}
	if b.Spawn > 0 {
		s := &r.state.Spawns[b.Spawn-1]
		s.Out, s.Due = s.Returns == 0, r.state.Tick+s.Returns
	}
}

func (r *Realm) decay() {
	r.state.Beings = slices.DeleteFunc(r.state.Beings, func(b *Being) bool { return b.Fades != 0 && b.Fades <= r.state.Tick })
}

func (r *Realm) respawn() {
	for i := range r.state.Spawns {
		s := &r.state.Spawns[i]
		if s.Out || s.Due > r.state.Tick {
			continue
		}
		b := &Being{Thing: world.Thing{ID: r.serial(s.Kind[:1]), Kind: s.Kind, Name: s.Name, At: r.freeNear(s.At)}, Spawn: i + 1}
		if b.Lying() {
			b.Items = s.Items.Clone()
		} else {
			b.HP = r.book.Creatures[s.Kind].HP
			r.occupy(b.At, true)
		}
		s.Out, r.state.Beings = true, append(r.state.Beings, b)
	}
}

// Whereabouts returns the place of the closest being of a kind.
func (r *Realm) Whereabouts(kind string, from world.Pos) (at world.Pos, found bool) {
	for _, b := range r.state.Beings {
		if b.Kind == kind && (!found || r.dist(from, b.At) < r.dist(from, at)) {
			at, found = b.At, true
		}
	}
	return at, found
}

func (r *Realm) moveCreatures(heroes []*Hero) {
	for _, b := range r.state.Beings {
		kind, habit := r.book.Creatures[b.Kind], r.laws.Habits[b.Kind]
		if b.Spawn == 0 {
			if kind.Nocturnal {
				r.creature(b).prowl(kind, habit, b.At, heroes)
			}
			continue
		}
		if b.Lying() {
			continue
		}
		home := r.state.Spawns[b.Spawn-1].At
		if kind.Hostile && r.creature(b).prowl(kind, habit, home, heroes) {
			continue
		}
		peace := r.state.Tick - b.Stirred
		if peace > calm && b.HP < kind.HP {
			b.HP++
		}
		switch errand := r.state.Spawns[b.Spawn-1].Errand; {
		case peace <= linger:
		case errand != nil:
			r.creature(b).shuttle(home, *errand)
		default:
			r.creature(b).wander(kind.Hostile, habit, home)
		}
	}
}

func (r *Realm) safe(p world.Pos) bool { return r.dist(p, r.state.Start) < r.state.Haven }
