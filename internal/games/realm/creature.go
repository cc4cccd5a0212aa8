package realm

import (
	"math"

	"github.com/errant/errant/internal/world"
)

// creature is how a Being behaves in a Realm.
type creature struct {
	r *Realm
	b *Being
}

func (r *Realm) creature(b *Being) creature { return creature{r, b} }

// prowl attacks or chases the nearest hero, and reports whether there was one.
func (c creature) prowl(kind world.Creature, habit Habit, home world.Pos, heroes []*Hero) bool {
	r, b := c.r, c.b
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
		if c.attacks(kind) {
			prey.hurt(b.ID, r.avatar(prey).soften(kind.Damage), "The "+world.Spaced(b.Kind)+" hits you.")
		}
	case r.inLineOfFire(b.At, prey.At, kind.Range):
		if c.attacks(kind) {
			c.shoot(habit.Shoots, prey.At)
		}
	case habit.Pause == 0 || r.state.Tick%habit.Pause != 0:
		return c.approach(!kind.Nocturnal, prey.At, 12*habit.Notice)
	}
	return true
}

// attacks reports whether a creature's pace lets it attack on this tick, and takes it that it does.
func (c creature) attacks(kind world.Creature) bool {
	c.b.Stirred = c.r.state.Tick
	if c.r.state.Tick < c.b.Ready {
		return false
	}
	if kind.Pace > 0 && kind.Pace < 1 {
		c.b.Ready = c.r.state.Tick + int(math.Round(1/kind.Pace))
	}
	return true
}

// approach takes one step on a short way to the side of goal, if there is one.
func (c creature) approach(hostile bool, goal world.Pos, limit int) (moved bool) {
	r := c.r
	pass := func(p world.Pos) bool { return r.free(p) && (!hostile || !r.safe(p)) }
	r.spread(c.b.At, limit, pass, func(p world.Pos, first world.Dir) bool {
		moved = r.dist(p, goal) <= 1 && r.shift(&c.b.At, first)
		if moved {
			c.b.Facing = first
		}
		return moved
	})
	return moved
}

func (c creature) wander(hostile bool, habit Habit, home world.Pos) {
	r, b := c.r, c.b
	dice, away := r.Dice(), r.dist(b.At, home)
	if habit.Roam == 0 && habit.Leash == 0 || dice.Roll(4) != 0 {
		return
	}
	if away > habit.Roam+1 && c.approach(hostile, home, 600) {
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
