package crossfire

import (
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// exitNamer learns what the exits are called, and writes that in the notes. The
// server names what is underfoot. Any other exit has to be looked at, one at a time.
type exitNamer struct {
	inquirer *inquirer
	scene    *sight.Scene
	locator  *locator
	notes    *mapNotes
}

// standOn takes the name of an exit that is underfoot, which may not look like one.
func (e *exitNamer) standOn(name string) {
	s := e.scene.Here()
	e.notes.setLabel(e.corner(world.Pos{}, s), name)
	if s.Seen() && !s.Fixture().Leads() {
		e.notes.unmask(e.locator.here(), world.Exit)
	}
}

// lookAround looks at the first exit in view that has not been looked at. A look works only in full light, and names what is on top.
func (e *exitNamer) lookAround() {
	for offset, s := range e.scene.All {
		if s.Fixture() != world.Exit || s.Dark || s.Creature != nil || !s.Items.Empty() {
			continue
		}
		if corner := e.corner(offset, s); e.notes.wantsLabel(corner) {
			e.inquirer.lookAt(offset, func(name string) { e.notes.setLabel(corner, name) })
			return
		}
	}
}

func (e *exitNamer) corner(offset world.Pos, s *sight.Spot) world.Place {
	return e.locator.place(offset.Sub(s.Part))
}
