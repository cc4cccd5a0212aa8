package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Portal carries a hero from one cell to another, in any area. It leads one way. The rulebook
// says nothing of it, unless its tile is an exit. A hero who arrives on a portal is not carried further.
type Portal struct {
	From world.Pos `json:"from"`
	To   world.Pos `json:"to"`
	// Apply is true if it works by the act apply, and not by a step onto it.
	Apply bool `json:"apply,omitempty"`
}

// carry takes a hero through the portal underfoot, and reports whether there is one that works in that way.
func (t turn) carry(applied bool) bool {
	r, h := t.r, t.h
	i := slices.IndexFunc(r.state.Portals, func(p Portal) bool { return p.From == h.At && p.Apply == applied })
	if i < 0 {
		return false
	}
	r.occupy(h.At, false)
	h.At = r.freeNear(r.state.Portals[i].To)
	r.occupy(h.At, true)
	return true
}

func (t turn) apply() outcome {
	tile := t.r.tileAt(t.h.At).Name
	if !t.carry(true) {
		return refuse(world.Invalid, "There is nothing to apply here.")
	}
	return done(tile)
}
