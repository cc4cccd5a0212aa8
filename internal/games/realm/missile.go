package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// inLineOfFire reports whether a missile could fly from one cell to another, which is at most some steps off.
func (t *terrain) inLineOfFire(from, to world.Pos, reach int) bool {
	offset := t.book.Wrap.Delta(from, to)
	if offset.Len() > reach || offset.X != 0 && offset.Y != 0 {
		return false
	}
	way := world.Dir(offset.Way())
	for at := t.book.Wrap.Neighbour(from, way); at != to; at = t.book.Wrap.Neighbour(at, way) {
		if !t.flyable(at) {
			return false
		}
	}
	return true
}

func (t *terrain) flyable(p world.Pos) bool { return t.free(p) || t.tileAt(p).Low }

// shoot puts a missile on the cell before a creature.
func (c creature) shoot(missile string, target world.Pos) {
	r, b := c.r, c.b
	b.Facing = world.Dir(r.book.Wrap.Delta(b.At, target).Way())
	r.state.Missiles = append(r.state.Missiles, world.Thing{ID: r.serial("m"), Kind: missile, At: r.book.Wrap.Neighbour(b.At, b.Facing), Facing: b.Facing})
}

// flyMissiles moves each by one cell. One hits the hero on that cell, or one who has stepped onto its own.
func (r *Realm) flyMissiles(heroes []*Hero) {
	flying := r.state.Missiles[:0]
	for _, m := range r.state.Missiles {
		to := r.book.Wrap.Neighbour(m.At, m.Facing)
		if i := slices.IndexFunc(heroes, func(h *Hero) bool { return h.At == to || h.At == m.At }); i >= 0 {
			heroes[i].hurt(m.ID, r.avatar(heroes[i]).soften(r.book.Creatures[m.Kind].Damage), "The "+world.Spaced(m.Kind)+" hits you.")
		} else if r.flyable(to) {
			m.At = to
			flying = append(flying, m)
		}
	}
	r.state.Missiles = flying
}
