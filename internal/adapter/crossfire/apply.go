package crossfire

import (
	"cmp"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// The ticks that it takes for a gate to move, for a sign's words to come, and for an exit to lead somewhere.
const leverTicks, signTicks, exitTicks = 14, 1, 2

// applier works the lever, the sign or the exit that the hero stands on.
type applier struct {
	out       *packet.Outbox
	scene     *sight.Scene
	locator   *locator
	inventory *inventory
	gates     *gateWatcher
}

// apply names the fixture by its tag, since a bare "apply" would take whatever lies on top.
func (ap *applier) apply(a *action) outcome {
	feature := ap.scene.Here().Feature()
	if feature == nil {
		return refuse(world.Gone, "")
	}
	it, found := ap.target(feature)
	switch {
	case !found:
		return refuse(world.Gone, "There is nothing here to work.")
	case ap.inventory.owes():
		return refuse(world.Blocked, whyUnpaid)
	}
	ap.locator.departFrom(a.from)
	ap.out.Apply(it.Tag)
	ap.out.Sync()
	switch feature.Fixture {
	case world.Lever:
		ap.gates.pullLever()
		return after(leverTicks, succeed)
	case world.Sign:
		return after(signTicks, succeed)
	}
	return awaitPassage(a, exitTicks)
}

// awaitPassage gives an exit some ticks to lead somewhere. It succeeds at once when it has, so that the result comes with the new map.
func awaitPassage(a *action, ticks int) outcome {
	return after(0, func() outcome {
		switch {
		case a.to != a.from:
			return succeed()
		case ticks > 0:
			return awaitPassage(a, ticks-1)
		}
		why, _ := a.heard(packet.TextApply)
		return refuse(world.Blocked, cmp.Or(why, "It leads nowhere."))
	})
}

// target picks the item underfoot to apply, on a cell with a feature. A lever or a sign that is
// seen comes first, then any exit, however it looks, and then any other fixture that is seen.
func (ap *applier) target(feature *sight.Face) (packet.Item, bool) {
	seen, found := ap.inventory.underfootLike(feature)
	if found && (feature.Fixture == world.Lever || feature.Fixture == world.Sign) {
		return seen, true
	}
	if exit, ok := ap.inventory.exitUnderfoot(); ok {
		return exit, true
	}
	return seen, found && feature.Fixture != ""
}
