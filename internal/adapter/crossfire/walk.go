package crossfire

import (
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// walker moves the hero. It takes no step that would strike somebody, or carry unpaid goods through an exit.
type walker struct {
	out        *packet.Outbox
	scene      *sight.Scene
	locator    *locator
	painter    *painter
	notes      *mapNotes
	hostility  *hostility
	inventory  *inventory
	milestones *milestones
}

// move takes one step. Walking into a door strikes it, and may take many tries, so that
// succeeds though the hero stays put. The server's account of the blow shows up a hidden door.
func (w *walker) move(a *action) outcome {
	offset := a.Dir.Reach()
	knownDoor := w.painter.isDoor(w.locator.offsetOf(a.from.At.Add(offset)))
	a.stride = offset
	return w.step(a.from, offset, func() outcome {
		to := a.target()
		blow, _ := a.heard(packet.TextAttack)
		switch {
		case a.to != a.from:
			w.milestones.walk()
			w.notes.walkThrough(to)
		case knownDoor:
		case strings.Contains(blow, " door"):
			w.notes.unmask(to, world.Door)
		default:
			return refuse(world.Blocked, a.lastWords())
		}
		return succeed()
	})
}

// step walks from a cell towards its neighbour, and leaves it to the next stage to see whether the hero got there.
func (w *walker) step(from world.Place, offset world.Pos, next stage) outcome {
	s := w.scene.At(w.locator.offsetOf(from.At.Add(offset)))
	switch {
	case offset.Heading() == "":
		return refuse(world.Invalid, "")
	case s.Creature != nil || s.Covered:
		return refuse(world.Blocked, "Somebody is there.")
	case w.hostility.reckless():
		return refuse(world.Busy, whyConfused)
	case s.Fixture() == world.Exit && w.inventory.owes():
		return refuse(world.Blocked, whyUnpaid)
	}
	w.out.Command(string(offset.Heading()))
	return after(0, next)
}
