package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// absentStation names a tile that a recipe needs at hand and a hero at some cell does not have, or is empty.
func (t *terrain) absentStation(from world.Pos, recipe world.Recipe) string {
	if recipe.At != "" && !t.inReach(from, recipe.At) {
		return recipe.At
	}
	for _, station := range recipe.Near {
		if !slices.ContainsFunc(world.Ring[:], func(o world.Pos) bool { return t.tileAt(from.Add(o)).Name == station }) {
			return station
		}
	}
	return ""
}

func (t *terrain) inReach(from world.Pos, tile string) bool {
	return t.tileAt(from).Name == tile || slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool {
		return t.tileAt(from.Add(d.Offset())).Name == tile
	})
}

// buildable keeps one hero's buildings from shutting others in or out, unless they can be dug away.
func (r *Realm) buildable(p world.Pos, recipe world.Recipe) bool {
	if !r.inside(p) || r.taken[r.cell(p)] || !recipe.Suits(r.tileAt(p)) || slices.Contains(r.laws.Reserved, r.tileAt(p).Name) {
		return false
	}
	if r.earthwork(recipe.Builds) || !r.book.Wrap.Chokes(p, r.walkable) {
		return true
	}
	// The cells beside p may still join up by a short way round.
	var sides []world.Pos
	for _, d := range world.Dirs {
		if q := r.book.Wrap.Neighbour(p, d); r.walkable(q) {
			sides = append(sides, q)
		}
	}
	r.spread(sides[0], 400, func(q world.Pos) bool { return q != p && r.walkable(q) }, func(q world.Pos, _ world.Dir) bool {
		sides = slices.DeleteFunc(sides, func(side world.Pos) bool { return side == q })
		return len(sides) == 0
	})
	return len(sides) == 0
}

func (t turn) build(at world.Pos, tile string) {
	r, h := t.r, t.h
	if !r.earthwork(tile) && r.book.Tiles[tile].Ripens == nil {
		h.Buildings = append(h.Buildings, Building{at, r.tileAt(at).Name})
	}
	r.setTile(at, tile)
	if most := r.laws.Body.Buildings; most > 0 && len(h.Buildings) > most {
		r.setTile(h.Buildings[0].At, h.Buildings[0].Covers)
		h.Buildings = h.Buildings[1:]
	}
	t.award(func(m *world.Milestone) bool { return m.Built == tile })
}

// earthwork reports whether a built tile can be crossed or dug away. Those never fall down.
func (r *Realm) earthwork(tile string) bool {
	return r.book.Traits.Digging && (r.book.Tiles[tile].Walk || r.book.Diggable(r.book.Tiles[tile]))
}
