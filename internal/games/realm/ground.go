package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Ground is what a walkable cell does to a hero. The rulebook says nothing of it.
type Ground struct {
	// Hurts is the hit points that a step onto it costs. With Lingers, every tick there costs as much.
	Hurts   int  `json:"hurts,omitempty"`
	Lingers bool `json:"lingers,omitempty"`
	// Refuses is true if it only looks open.
	Refuses bool `json:"refuses,omitempty"`
}

// Trap is one cell that is not like the others of its tile.
type Trap struct {
	At world.Pos `json:"at"`
	Ground
}

// Change turns a cell into another tile, as when a wall opens. It waits for as long as somebody stands there.
type Change struct {
	At   world.Pos `json:"at"`
	Tick int       `json:"tick"`
	Tile string    `json:"tile"`
}

func (r *Realm) groundAt(p world.Pos) Ground {
	if i := slices.IndexFunc(r.state.Traps, func(t Trap) bool { return t.At == p }); i >= 0 {
		return r.state.Traps[i].Ground
	}
	return r.laws.Ground[r.tileAt(p).Name]
}

// scald hurts a hero on ground that does so, either for a step onto it or for a tick spent there.
func (a avatar) scald(lingering bool) {
	if g := a.r.groundAt(a.h.At); g.Hurts > 0 && g.Lingers == lingering {
		a.h.hurt("", g.Hurts, "The ground hurts you.")
	}
}

// touch kills a hero who steps at a deadly creature or tile, and reports whether there is one on a cell.
func (t turn) touch(p world.Pos) bool {
	deadly := t.r.tileAt(p).Deadly || slices.ContainsFunc(t.r.state.Beings, func(b *Being) bool { return b.At == p && t.r.book.Creatures[b.Kind].Deadly })
	if deadly {
		t.h.Stats[world.HP] = 0
	}
	return deadly
}

// change carries out the changes that are due.
func (r *Realm) change() {
	r.state.Changes = slices.DeleteFunc(r.state.Changes, func(c Change) bool {
		if c.Tick > r.state.Tick || !r.inside(c.At) || r.taken[r.cell(c.At)] {
			return false
		}
		r.setTile(c.At, c.Tile)
		return true
	})
}
