package crossfire

import (
	"strings"

	"github.com/errant/errant/internal/world"
)

// shop knows whether the hero is on a shop's floor, where what it drops is sold.
//
// The floor is reached by a mat, the till, which sends the hero to its twin. That
// shows as a new map with the same path, and looks the same on the way out.
type shop struct {
	onFloor bool
	// byTill is true if the hero left the last map by a till, and dismissed if a shopkeeper has seen it off since it came.
	byTill, dismissed bool
}

func (s *shop) inside() bool { return s.onFloor }

// observe takes direct evidence of where the hero is, such as unpaid goods underfoot.
func (s *shop) observe(inside bool) { s.onFloor = inside }

// hear reads one of a shop's texts.
func (s *shop) hear(words string) {
	if strings.Contains(words, "Thank you for visiting") || strings.HasPrefix(words, "The shopkeeper") {
		s.dismissed = true
	}
}

// leave notes the fixture by which the hero leaves a map.
func (s *shop) leave(by world.Fixture) { s.byTill = by == world.Till }

// arrive follows the hero to a new map. A till leads in, unless the hero was inside or has been seen off.
func (s *shop) arrive(samePath bool) {
	s.onFloor = samePath && s.byTill && !s.dismissed && !s.onFloor
	s.dismissed = false
}
