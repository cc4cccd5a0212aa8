package crossfire

import (
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// lookTicks is how long the answer to a look is waited for.
const lookTicks = 4

// exitNamer learns what the exits are called, and writes that in the notes. The
// server names what is underfoot. Any other exit has to be looked at, one at a time.
type exitNamer struct {
	out     *packet.Outbox
	clock   *clock
	scene   *sight.Scene
	locator *locator
	notes   *mapNotes

	// pending is the north-west cell of the exit whose name is awaited, or nil. It was looked at in tick askedAt.
	pending *world.Place
	askedAt int
}

// standOn takes the name of an exit that is underfoot, which may not look like one.
func (e *exitNamer) standOn(name string) {
	s := e.scene.Here()
	e.notes.setLabel(e.corner(world.Pos{}, s), name)
	if s.Seen() && !s.Fixture().Leads() {
		e.notes.unmask(e.locator.here(), world.Exit)
	}
}

// lookAround looks at the first exit in view that has not been looked at, unless an answer
// is still awaited. A look works only in full light, and names what is on top first.
func (e *exitNamer) lookAround() {
	if e.pending != nil && e.clock.now()-e.askedAt < lookTicks {
		return
	}
	e.pending = nil
	for offset, s := range e.scene.All {
		if s.Fixture() != world.Exit || s.Dark || s.Creature != nil || !s.Items.Empty() {
			continue
		}
		if corner := e.corner(offset, s); e.notes.wantsLabel(corner) {
			e.notes.setLabel(corner, "")
			e.pending = &corner
			e.askedAt = e.clock.now()
			e.out.LookAt(offset)
			return
		}
	}
}

// hear reads what a command has printed, which may be the awaited name.
func (e *exitNamer) hear(words string) {
	if name, listed := strings.CutPrefix(words, listPrefix); listed && e.pending != nil {
		e.notes.setLabel(*e.pending, strings.TrimSuffix(strings.TrimSpace(name), "."))
		e.pending = nil
	}
}

// cancel stops waiting, so that the name of something else is not taken for an exit's.
func (e *exitNamer) cancel() { e.pending = nil }

func (e *exitNamer) corner(offset world.Pos, s *sight.Spot) world.Place {
	return e.locator.place(offset.Sub(s.Part))
}
