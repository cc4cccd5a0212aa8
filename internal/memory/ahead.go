package memory

import (
	"maps"
	"slices"

	"github.com/errant/errant/internal/world"
)

// Ahead says how far a Memory is supposed to have moved on from its latest frame. It is zero unless acts arrive late.
type Ahead struct {
	// Ticks is how many the server will play before the one that carries out the next act.
	Ticks int
	// Moving is true while steps are in flight, and Working while any act is that changes the bag or the ground.
	Moving, Working bool
	// Steps are the cells that those steps lead onto.
	Steps []world.Pos
	// Maybe holds the other cells on which the hero may stand, should some of those steps be dropped or blocked.
	Maybe []world.Pos
	// Odds say where the hero will stand if the next act is carried out. They are empty unless the lag varies and steps are in flight.
	Odds []Chance
	// Heading is the last step in flight, or empty.
	Heading world.Dir
	// Jitter is by how many ticks the lag varies. With any, some acts are dropped on the way, and what is supposed may well not happen.
	Jitter int
	// Blind means that nothing can be told of what will come of an act in flight.
	Blind bool
}

// Chance is a cell with a weight. A cell may have several.
type Chance struct {
	At     world.Pos
	Weight float64
}

// Suppose begins a look ahead. Until [Memory.Retract], You may be changed freely, and so may what the other Suppose methods name.
// Last stays as the server gave it. No snapshot may be taken meanwhile.
func (m *Memory) Suppose(ahead Ahead) {
	frame := m.Frame
	m.undo = append(m.undo, func() { m.Frame, m.Ahead = frame, Ahead{} })
	m.Ahead, m.Things = ahead, slices.Clone(m.Things)
	m.You.Bag, m.You.Stats = m.You.Bag.Clone(), maps.Clone(m.You.Stats)
}

// SupposeTile puts another tile on a known cell.
func (m *Memory) SupposeTile(at world.Pos, tile string) {
	was, seen := m.Cells.Cell(at)
	if id := m.Book.ID(tile); was != world.Unknown && id != world.Unknown {
		m.Cells.see(at, id, seen)
		m.undo = append(m.undo, func() { m.Cells.see(at, was, seen) })
	}
}

// SupposeReached counts a milestone as reached.
func (m *Memory) SupposeReached(id string) {
	if _, reached := m.Reached[id]; !reached {
		m.Reached[id] = m.N
		m.undo = append(m.undo, func() { delete(m.Reached, id) })
	}
}

// SupposeAt moves a thing that is in sight.
func (m *Memory) SupposeAt(id string, at world.Pos) {
	if i := slices.IndexFunc(m.Things, func(t world.Thing) bool { return t.ID == id }); i >= 0 {
		m.Things[i].At = at
		m.supposeSighting(id, func(s *Sighting) { s.At = at })
	}
}

// SupposeGone takes a thing out of sight.
func (m *Memory) SupposeGone(id string) {
	m.Things = slices.DeleteFunc(m.Things, func(t world.Thing) bool { return t.ID == id })
	m.supposeSighting(id, func(s *Sighting) { s.Lost = true })
}

func (m *Memory) supposeSighting(id string, change func(*Sighting)) {
	s := m.Sighting(id)
	if s == nil {
		return
	}
	at, lost := s.At, s.Lost
	change(s)
	m.undo = append(m.undo, func() {
		if s := m.Sighting(id); s != nil {
			s.At, s.Lost = at, lost
		}
	})
}

// Retract takes back all that has been supposed.
func (m *Memory) Retract() {
	for _, undo := range slices.Backward(m.undo) {
		undo()
	}
	m.undo = nil
}
