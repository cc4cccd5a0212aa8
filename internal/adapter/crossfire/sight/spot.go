package sight

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Stack is some faces of one cell, lowest first. Those that it lacks are nil, and come last.
type Stack [3]*Face

// push puts a face on top. In a full stack it takes the place of the topmost.
func (s *Stack) push(f *Face) {
	i := slices.Index(s[:], nil)
	if i < 0 {
		i = len(s) - 1
	}
	s[i] = f
}

// All yields the faces, lowest first.
func (s Stack) All(yield func(*Face) bool) {
	for _, f := range s {
		if f == nil || !yield(f) {
			return
		}
	}
}

// Empty reports whether there are no faces.
func (s Stack) Empty() bool { return s[0] == nil }

// Full reports whether there may be more faces than it holds.
func (s Stack) Full() bool { return s[len(s)-1] != nil }

// Spot is what is on one cell of the view.
type Spot struct {
	// Scenery is the floor, and what is fixed to it.
	Scenery Stack
	// Part is where the cell lies in a large picture.
	Part          world.Pos
	Blocked, Dark bool
	// Creature is nil where there is none. A large one is given at its north-west cell, and its others are Covered.
	Creature *Face
	Covered  bool
	Items    Stack
}

// Seen reports whether the cell has any scenery.
func (s *Spot) Seen() bool { return !s.Scenery.Empty() }

// Feature is the most telling scenery: the topmost fixture, or else the topmost face. It is nil if the cell is not seen.
func (s *Spot) Feature() *Face {
	best := s.Scenery[0]
	for f := range s.Scenery.All {
		if best.Fixture == "" || f.Fixture != "" {
			best = f
		}
	}
	return best
}

// Fixture is that of the feature, and none if the cell is not seen.
func (s *Spot) Fixture() world.Fixture {
	if !s.Seen() {
		return ""
	}
	return s.Feature().Fixture
}

// Sprites names the scenery, lowest first.
func (s *Spot) Sprites() []string {
	var names []string
	for f := range s.Scenery.All {
		names = append(names, f.Sprite)
	}
	return names
}

// hides reports whether the cell may keep what lies beyond it from being seen.
func (s *Spot) hides() bool {
	for f := range s.Scenery.All {
		if f.Opaque {
			return true
		}
	}
	return s.Dark || s.Blocked
}
