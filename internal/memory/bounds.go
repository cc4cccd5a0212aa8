package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Bounds says where the "stay" and "avoid" rules let the hero go. It changes nothing.
type Bounds struct{ m *Memory }

// Bounds returns those of the standing rules.
func (m *Memory) Bounds() Bounds { return Bounds{m} }

// Inside reports whether a place lies in a zone. One of tiles is judged only on the hero's own map.
func (b Bounds) Inside(z Zone, p world.Place) bool {
	m := b.m
	if m.Book.Rooms {
		return b.insideRooms(z, p.Area)
	}
	if z.Tile == "" {
		return p.Area == z.Area && m.Book.Wrap.Dist(z.At, p.At) <= z.Radius
	}
	if p.Area != m.You.Area {
		return false
	}
	for offset := range world.Within(z.Radius) {
		if m.TileAt(m.Book.Wrap.Norm(p.At.Add(offset))).Name == z.Tile {
			return true
		}
	}
	return false
}

// insideRooms is Inside for a graph, where a step is a way between two rooms, in either direction.
func (b Bounds) insideRooms(z Zone, id string) bool {
	switch room := b.m.Rooms.Get(id); {
	case z.Tile != "":
		return room != nil && slices.Contains(room.Features, z.Tile)
	case z.Radius >= WholeMap:
		return id == z.Area
	}
	steps, joined := b.m.Rooms.stepsFrom(z.Area)[id]
	return joined && steps <= z.Radius
}

// AtLimit reports whether any new room beyond one would lie outside a "stay" that holds the hero.
func (b Bounds) AtLimit(id string) bool {
	return b.m.Standing.Peril == "" && slices.ContainsFunc(b.m.Standing.Stay, func(z Zone) bool {
		inner := z
		inner.Radius--
		return b.Holding(z) && (z.Radius >= WholeMap || !b.insideRooms(inner, id))
	})
}

// Holding reports whether the hero is in a zone.
func (b Bounds) Holding(z Zone) bool { return b.Inside(z, b.m.You.Place()) }

// Trespass returns the zone whose edge the hero would cross by going to a place, or nil. A hero that is on the
// wrong side of an edge already, as after a death, may go where it must.
func (b Bounds) Trespass(to world.Place) *Zone { return b.trespassFrom(b.m.You.Place(), to) }

func (b Bounds) trespassFrom(from, to world.Place) *Zone {
	s := &b.m.Standing
	for i, z := range s.Stay {
		if !b.Inside(z, to) && b.Inside(z, from) {
			return &s.Stay[i]
		}
	}
	for i, z := range s.Avoid {
		if b.Inside(z, to) && !b.Inside(z, from) {
			return &s.Avoid[i]
		}
	}
	return nil
}

// Barred reports whether the rules keep the hero from a cell of this map.
func (b Bounds) Barred(at world.Pos) bool { return b.BarredFrom(b.m.You.At, at) }

// BarredFrom is Barred for a hero that stands on another cell.
func (b Bounds) BarredFrom(from, at world.Pos) bool {
	return b.m.Standing.Limits() && b.trespassFrom(world.Place{Area: b.m.You.Area, At: from}, world.Place{Area: b.m.You.Area, At: at}) != nil
}

// Confined reports whether a "stay" rule holds the hero where it is.
func (b Bounds) Confined() bool {
	return b.m.Standing.Peril == "" && slices.ContainsFunc(b.m.Standing.Stay, b.Holding)
}
