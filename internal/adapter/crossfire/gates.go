package crossfire

import (
	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// A gate within gateReach cells may have opened because the hero came near.
const gateReach = 2

// gateWatcher charts how the gates stand, and judges whether a lever has opened one.
type gateWatcher struct {
	scene      *sight.Scene
	locator    *locator
	milestones *milestones

	// shutAtPull is the gates that were shut when a lever was last pulled on this map.
	shutAtPull map[world.Pos]bool
}

// pullLever notes that the hero is pulling one.
func (g *gateWatcher) pullLever() { g.shutAtPull = g.locator.chart().ShutGates() }

// reset forgets the last pull.
func (g *gateWatcher) reset() { g.shutAtPull = nil }

// watch looks at the gates in the scene. One that was shut when a lever was pulled is the lever's doing
// if it is seen open while the hero is still applying that, or from too far off to have opened for the hero.
func (g *gateWatcher) watch(applying bool) {
	for offset, s := range g.scene.All {
		if s.Fixture() != world.Gate {
			continue
		}
		at := g.locator.place(offset).At
		g.locator.chart().RecordGate(at, s.Blocked)
		if s.Blocked {
			continue
		}
		if g.shutAtPull[at] && (applying || offset.Span() > gateReach) {
			g.milestones.reach(levered)
		}
		delete(g.shutAtPull, at)
	}
}
