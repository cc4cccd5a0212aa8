package realm

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// terrain is the map, and who stands where.
type terrain struct {
	book          *world.Book
	origin        world.Pos
	width, height int
	tiles         []world.TileID
	taken         []bool
	opaque        []bool // by tile id
	reached       []bool // by a spread that is under way
}

// Worked is a tile that has been gathered from and is not yet whole again.
type Worked struct {
	At   world.Pos `json:"at"`
	Tile string    `json:"tile"`
	Left int       `json:"left"`
	Due  int       `json:"due"` // the tick of its return; zero is never
}

func (r *Realm) lay() error {
	if len(r.state.Rows) == 0 {
		return errors.New("it has no map")
	}
	r.origin = r.state.Origin
	r.width, r.height = len([]rune(r.state.Rows[0])), len(r.state.Rows)
	for y, row := range r.state.Rows {
		for _, glyph := range row {
			id := r.book.Glyph(glyph)
			if id == world.Unknown {
				return fmt.Errorf("row %d of its map has the unknown glyph %q", y, glyph)
			}
			r.tiles = append(r.tiles, id)
		}
		if len(r.tiles) != (y+1)*r.width {
			return fmt.Errorf("row %d of its map is not %d cells long", y, r.width)
		}
	}
	if !r.inside(r.state.Start) {
		return errors.New("its start is not on the map")
	}
	r.taken, r.reached = make([]bool, len(r.tiles)), make([]bool, len(r.tiles))
	r.opaque = make([]bool, len(r.book.Kinds))
	for _, name := range r.laws.Opaque {
		r.opaque[r.book.ID(name)] = true
	}
	return nil
}

func (t *terrain) draw() []string {
	rows := make([]string, t.height)
	for y := range rows {
		var row strings.Builder
		for _, id := range t.tiles[y*t.width:][:t.width] {
			row.WriteString(t.book.Kinds[id].Glyph)
		}
		rows[y] = row.String()
	}
	return rows
}

// cell returns the index of p, or -1 off the map.
func (t *terrain) cell(p world.Pos) int {
	p = t.book.Wrap.Norm(p).Sub(t.origin)
	if p.X < 0 || p.Y < 0 || p.X >= t.width || p.Y >= t.height {
		return -1
	}
	return p.Y*t.width + p.X
}

func (t *terrain) inside(p world.Pos) bool { return t.cell(p) >= 0 }

func (t *terrain) idAt(p world.Pos) world.TileID {
	if i := t.cell(p); i >= 0 {
		return t.tiles[i]
	}
	return world.Unknown
}

func (t *terrain) tileAt(p world.Pos) *world.Kind { return &t.book.Kinds[t.idAt(p)] }

// setTile changes a cell, and keeps a thing of kind chest on exactly the tiles that are chests.
func (r *Realm) setTile(p world.Pos, name string) {
	if r.tileAt(p).Fixture == world.Chest {
		r.spillChest(p)
	}
	r.sow(p, name)
	r.tiles[r.cell(p)] = r.book.ID(name)
	if r.tileAt(p).Fixture == world.Chest {
		r.openChest(p)
	}
}

func (t *terrain) walkable(p world.Pos) bool { return t.tileAt(p).Walk }

func (t *terrain) free(p world.Pos) bool { return t.walkable(p) && !t.taken[t.cell(p)] }

func (t *terrain) occupy(p world.Pos, taken bool) { t.taken[t.cell(p)] = taken }

func (t *terrain) dist(a, b world.Pos) int { return t.book.Wrap.Dist(a, b) }

// shift moves whoever stands at *at one step, if the cell is free.
func (t *terrain) shift(at *world.Pos, d world.Dir) bool {
	to := t.book.Wrap.Neighbour(*at, d)
	if !t.free(to) {
		return false
	}
	t.occupy(*at, false)
	t.occupy(to, true)
	*at = to
	return true
}

// spread visits the cells that pass, outward from one, until visit returns
// true or limit cells were seen. First is the step that began the way to p.
func (t *terrain) spread(from world.Pos, limit int, pass func(world.Pos) bool, visit func(p world.Pos, first world.Dir) bool) {
	type step struct {
		at    world.Pos
		first world.Dir
	}
	queue := []step{{at: from}}
	for i := 0; i < len(queue) && i < limit && !visit(queue[i].at, queue[i].first); i++ {
		for _, d := range world.Dirs {
			next := step{t.book.Wrap.Neighbour(queue[i].at, d), queue[i].first}
			if i == 0 {
				next.first = d
			}
			if c := t.cell(next.at); c >= 0 && !t.reached[c] && next.at != from && pass(next.at) {
				t.reached[c] = true
				queue = append(queue, next)
			}
		}
	}
	for _, s := range queue[1:] {
		t.reached[t.cell(s.at)] = false
	}
}

// freeNear returns the free cell nearest to p on foot, or p if there is none.
func (t *terrain) freeNear(p world.Pos) world.Pos {
	found := p
	t.spread(p, len(t.tiles), t.walkable, func(q world.Pos, _ world.Dir) bool {
		if t.free(q) {
			found = q
		}
		return t.free(q)
	})
	return found
}

// Nearest returns the closest cell to from that holds a tile, as the crow flies.
func (t *terrain) Nearest(tile string, from world.Pos) (at world.Pos, found bool) {
	id := t.book.ID(tile)
	for i, here := range t.tiles {
		p := t.origin.Add(world.Pos{X: i % t.width, Y: i / t.width})
		if here == id && (!found || t.dist(from, p) < t.dist(from, at)) {
			at, found = p, true
		}
	}
	return at, found
}

// Walkable counts the cells that can be stood on.
func (t *terrain) Walkable() int {
	n := 0
	for _, id := range t.tiles {
		if t.book.Kinds[id].Walk {
			n++
		}
	}
	return n
}

// wear takes one yield from the tile at p.
func (r *Realm) wear(p world.Pos) {
	tile := r.tileAt(p)
	name := tile.Name
	growth, runsOut := r.laws.Growth[name]
	if !runsOut && tile.Leaves == "" {
		return
	} else if !runsOut {
		growth = Growth{Yield: tile.Yield, Becomes: tile.Leaves}
	}
	i := slices.IndexFunc(r.state.Worked, func(w Worked) bool { return w.At == p && w.Tile == name })
	if i < 0 {
		i = len(r.state.Worked)
		r.state.Worked = append(r.state.Worked, Worked{At: p, Tile: name, Left: growth.Yield})
	}
	w := &r.state.Worked[i]
	if growth.Returns > 0 {
		w.Due = r.state.Tick + growth.Returns
	}
	w.Left--
	if w.Left <= 0 {
		r.setTile(p, growth.Becomes)
	}
	if w.Left <= 0 && w.Due == 0 {
		r.state.Worked = slices.Delete(r.state.Worked, i, i+1)
	}
}

func (r *Realm) regrow() {
	r.state.Worked = slices.DeleteFunc(r.state.Worked, func(w Worked) bool {
		if w.Due == 0 || w.Due > r.state.Tick || !r.inside(w.At) || r.taken[r.cell(w.At)] {
			return false
		}
		r.setTile(w.At, w.Tile)
		return true
	})
}
