package realm

import (
	"math"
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
				r.prowl(b, kind, habit, b.At, heroes)
			}
			continue
		}
		if b.Lying() {
			continue
		}
		home := r.state.Spawns[b.Spawn-1].At
		if kind.Hostile && r.prowl(b, kind, habit, home, heroes) {
			continue
		}
		peace := r.state.Tick - b.Stirred
		if peace > calm && b.HP < kind.HP {
			b.HP++
		}
		switch errand := r.state.Spawns[b.Spawn-1].Errand; {
		case peace <= linger:
		case errand != nil:
			r.shuttle(b, home, *errand)
		default:
			r.wander(b, kind.Hostile, habit, home)
		}
	}
}

// prowl attacks or chases the nearest hero, and reports whether there was one.
func (r *Realm) prowl(b *Being, kind world.Creature, habit Habit, home world.Pos, heroes []*Hero) bool {
	var prey *Hero
	for _, h := range heroes {
		d := r.dist(b.At, h.At)
		near := d <= 1 || d <= habit.Notice && r.dist(home, h.At) <= habit.Leash && (kind.Nocturnal || !r.safe(h.At))
		if near && h.Stats[world.HP] > 0 && (prey == nil || d < r.dist(b.At, prey.At)) {
			prey = h
		}
	}
	switch {
	case prey == nil:
		return false
	case r.dist(b.At, prey.At) <= 1:
		if r.attacks(b, kind) {
			prey.hurt(b.ID, r.soften(prey, kind.Damage), "The "+world.Spaced(b.Kind)+" hits you.")
		}
	case r.inLineOfFire(b.At, prey.At, kind.Range):
		if r.attacks(b, kind) {
			r.shoot(b, habit.Shoots, prey.At)
		}
	case habit.Pause == 0 || r.state.Tick%habit.Pause != 0:
		return r.approach(b, !kind.Nocturnal, prey.At, 12*habit.Notice)
	}
	return true
}

// attacks reports whether a creature's pace lets it attack on this tick, and takes it that it does.
func (r *Realm) attacks(b *Being, kind world.Creature) bool {
	b.Stirred = r.state.Tick
	if r.state.Tick < b.Ready {
		return false
	}
	if kind.Pace > 0 && kind.Pace < 1 {
		b.Ready = r.state.Tick + int(math.Round(1/kind.Pace))
	}
	return true
}

func (r *Realm) safe(p world.Pos) bool { return r.dist(p, r.state.Start) < r.state.Haven }

// approach takes one step on a short way to the side of goal, if there is one.
func (r *Realm) approach(b *Being, hostile bool, goal world.Pos, limit int) (moved bool) {
	pass := func(p world.Pos) bool { return r.free(p) && (!hostile || !r.safe(p)) }
	r.spread(b.At, limit, pass, func(p world.Pos, first world.Dir) bool {
		moved = r.dist(p, goal) <= 1 && r.shift(&b.At, first)
		if moved {
			b.Facing = first
		}
		return moved
	})
	return moved
}

func (r *Realm) wander(b *Being, hostile bool, habit Habit, home world.Pos) {
	dice, away := r.Dice(), r.dist(b.At, home)
	if habit.Roam == 0 && habit.Leash == 0 || dice.Roll(4) != 0 {
		return
	}
	if away > habit.Roam+1 && r.approach(b, hostile, home, 600) {
		return
	}
	d := b.Facing
	if !d.Valid() || dice.Roll(3) == 0 {
		d = Pick(dice, world.Dirs[:])
	}
	to := r.book.Wrap.Neighbour(b.At, d)
	// Now and then it strays, or it could stand in a doorway for ever.
	if (r.dist(to, home) <= max(habit.Roam, away) || dice.Roll(4) == 0) && (!hostile || !r.safe(to)) && r.shift(&b.At, d) {
		b.Facing = d
	}
}
