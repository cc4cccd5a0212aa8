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
	width, height int
	tiles         []world.TileID
	taken         []bool
	opaque        []bool // by tile id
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
	r.taken = make([]bool, len(r.tiles))
	r.opaque = make([]bool, len(r.book.Kinds))
	for _, name := range r.laws.Opaque {
		r.opaque[r.book.ID(name)] = true
	}
	return nil
}

func (r *Realm) draw() []string {
	rows := make([]string, r.height)
	for y := range rows {
		var row strings.Builder
		for _, id := range r.tiles[y*r.width:][:r.width] {
			row.WriteString(r.book.Kinds[id].Glyph)
		}
		rows[y] = row.String()
	}
	return rows
}

// cell returns the index of p, or -1 off the map.
func (r *Realm) cell(p world.Pos) int {
	p = r.book.Wrap.Norm(p).Sub(r.state.Origin)
	if p.X < 0 || p.Y < 0 || p.X >= r.width || p.Y >= r.height {
		return -1
	}
	return p.Y*r.width + p.X
}

func (r *Realm) inside(p world.Pos) bool { return r.cell(p) >= 0 }

func (r *Realm) idAt(p world.Pos) world.TileID {
	if i := r.cell(p); i >= 0 {
		return r.tiles[i]
	}
	return world.Unknown
}

func (r *Realm) tileAt(p world.Pos) *world.Kind { return &r.book.Kinds[r.idAt(p)] }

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

func (r *Realm) walkable(p world.Pos) bool { return r.tileAt(p).Walk }

func (r *Realm) free(p world.Pos) bool { return r.walkable(p) && !r.taken[r.cell(p)] }

func (r *Realm) occupy(p world.Pos, taken bool) { r.taken[r.cell(p)] = taken }

func (r *Realm) dist(a, b world.Pos) int { return r.book.Wrap.Dist(a, b) }

// shift moves whoever stands at *at one step, if the cell is free.
func (r *Realm) shift(at *world.Pos, d world.Dir) bool {
	to := r.book.Wrap.Neighbour(*at, d)
	if !r.free(to) {
		return false
	}
	r.occupy(*at, false)
	r.occupy(to, true)
	*at = to
	return true
}

// spread visits the cells that pass, outward from one, until visit returns
// true or limit cells were seen. First is the step that began the way to p.
func (r *Realm) spread(from world.Pos, limit int, pass func(world.Pos) bool, visit func(p world.Pos, first world.Dir) bool) {
	type step struct {
		at    world.Pos
		first world.Dir
	}
	queue, seen := []step{{at: from}}, map[world.Pos]bool{from: true}
	for i := 0; i < len(queue) && i < limit && !visit(queue[i].at, queue[i].first); i++ {
		for _, d := range world.Dirs {
			next := step{r.book.Wrap.Neighbour(queue[i].at, d), queue[i].first}
			if i == 0 {
				next.first = d
			}
			if !seen[next.at] && pass(next.at) {
				seen[next.at] = true
				queue = append(queue, next)
			}
		}
	}
}

// freeNear returns the free cell nearest to p on foot, or p if there is none.
func (r *Realm) freeNear(p world.Pos) world.Pos {
	found := p
	r.spread(p, len(r.tiles), r.walkable, func(q world.Pos, _ world.Dir) bool {
		if r.free(q) {
			found = q
		}
		return r.free(q)
	})
	return found
}

// Nearest returns the closest cell to from that holds a tile, as the crow flies.
func (r *Realm) Nearest(tile string, from world.Pos) (at world.Pos, found bool) {
	id := r.book.ID(tile)
	for i, t := range r.tiles {
		p := r.state.Origin.Add(world.Pos{X: i % r.width, Y: i / r.width})
		if t == id && (!found || r.dist(from, p) < r.dist(from, at)) {
			at, found = p, true
		}
	}
	return at, found
}

// Walkable counts the cells that can be stood on.
func (r *Realm) Walkable() int {
	n := 0
	for _, id := range r.tiles {
		if r.book.Kinds[id].Walk {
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
