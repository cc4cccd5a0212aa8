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

// Supposition changes a Memory for a while, to what it will be once the acts in flight have landed.
type Supposition struct{ m *Memory }

// Suppose returns the means to look ahead.
func (m *Memory) Suppose() Supposition { return Supposition{m} }

// Begin begins a look ahead. Until [Supposition.Retract], You may be changed freely, and so may what the other methods name.
// Last stays as the server gave it. No snapshot may be taken meanwhile.
func (p Supposition) Begin(ahead Ahead) {
	m := p.m
	frame := m.Frame
	m.undo = append(m.undo, func() { m.Frame, m.Ahead = frame, Ahead{} })
	m.Ahead, m.Things = ahead, slices.Clone(m.Things)
	m.You.Bag, m.You.Stats = m.You.Bag.Clone(), maps.Clone(m.You.Stats)
}

// Tile puts another tile on a known cell.
func (p Supposition) Tile(at world.Pos, tile string) {
	m := p.m
	was, seen := m.Cells.Cell(at)
	if id := m.Book.ID(tile); was != world.Unknown && id != world.Unknown {
		m.Cells.see(at, id, seen)
		m.undo = append(m.undo, func() { m.Cells.see(at, was, seen) })
	}
}

// Reached counts a milestone as reached.
func (p Supposition) Reached(id string) {
	m := p.m
	if _, reached := m.Reached[id]; !reached {
		m.Reached[id] = m.N
		m.undo = append(m.undo, func() { delete(m.Reached, id) })
	}
}

// At moves a thing that is in sight.
func (p Supposition) At(id string, at world.Pos) {
	if i := slices.IndexFunc(p.m.Things, func(t world.Thing) bool { return t.ID == id }); i >= 0 {
		p.m.Things[i].At = at
		p.sighting(id, func(s *Sighting) { s.At = at })
	}
}

// Gone takes a thing out of sight.
func (p Supposition) Gone(id string) {
	p.m.Things = slices.DeleteFunc(p.m.Things, func(t world.Thing) bool { return t.ID == id })
	p.sighting(id, func(s *Sighting) { s.Lost = true })
}

func (p Supposition) sighting(id string, change func(*Sighting)) {
	m := p.m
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
func (p Supposition) Retract() {
	for _, undo := range slices.Backward(p.m.undo) {
		undo()
	}
	p.m.undo = nil
}
