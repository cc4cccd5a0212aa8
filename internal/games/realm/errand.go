package realm

import "github.com/errant/errant/internal/world"

const (
	// errandReach is the most cells that are searched for the way of an errand.
	errandReach = 400
	// A creature on an errand dawdles on one tick in dawdle, so that two cannot keep in step for ever.
	dawdle = 4
)

// shuttle takes one step of a creature's errand. It goes round others where there is room, and turns back when it meets one where there is none.
func (c creature) shuttle(home, errand world.Pos) {
	r, b := c.r, c.b
	if r.Dice().Roll(dawdle) == 0 {
		return
	}
	goal := errand
	if b.Homeward {
		goal = home
	}
	way := r.wayTo(b.At, goal, r.free)
	if way == "" {
		way = r.wayTo(b.At, goal, r.walkable)
	}
	if way != "" && r.shift(&b.At, way) {
		b.Facing = way
	} else {
		b.Homeward = !b.Homeward
	}
}

// wayTo is the first step of a short way over the cells that pass. It is empty if there is none, or no need of one.
func (t *terrain) wayTo(from, goal world.Pos, pass func(world.Pos) bool) (way world.Dir) {
	t.spread(from, errandReach, pass, func(p world.Pos, first world.Dir) bool {
		if p == goal {
			way = first
		}
		return p == goal
	})
	return way
}
