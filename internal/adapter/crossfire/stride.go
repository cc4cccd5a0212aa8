package crossfire

import (
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/sight"
	"github.com/errant/errant/internal/world"
)

// A stride is a step or a blow. Both are sent as a direction, so the server decides which it is: a step
// strikes whoever has come into the way, and a blow at a foe that has died or fled is a step.

// entranceReach is how far from the way into a building a hidden way out is suspected.
const entranceReach = 1

// forecast is where some strides take the hero, if each does what it is meant to.
func forecast(from world.Place, strides []*action) world.Place {
	for _, a := range strides {
		if a.Do == world.DoMove {
			from.At = from.At.Add(a.stride)
		}
	}
	return from
}

// endings lists the cells on which some strides could leave the hero, since each may move it or not.
func endings(from world.Pos, strides []*action) []world.Pos {
	cells := []world.Pos{from}
	for _, a := range strides {
		for _, at := range cells {
			cells = append(cells, at.Add(a.stride))
		}
	}
	return cells
}

// strideEnd works out where a stride has left the hero, given where it stands after some later ones too.
func strideEnd(a *action, later []*action, here world.Place) world.Place {
	switch {
	case len(later) == 0 || here.Area != a.from.Area:
		return here
	case slices.Contains(endings(a.target().At, later), here.At):
		return a.target()
	case slices.Contains(endings(a.from.At, later), here.At):
		return a.from
	}
	return here
}

// strideGuard decides whether an act may be sent while strides are in flight. It must do no harm however those turn out.
type strideGuard struct {
	scene     *sight.Scene
	locator   *locator
	notes     *mapNotes
	tracker   *tracker
	hostility *hostility
	inventory *inventory
}

// mayFollow reports whether an action may be sent behind some strides.
func (g *strideGuard) mayFollow(strides []*action, a *action) bool {
	way, isStride := g.way(a)
	if !isStride || g.hostility.confused() || g.inventory.owes() {
		return false
	}
	// After an exit, a stride would be taken on a map that nobody has seen.
	origins := endings(strides[0].from.At, strides)
	if slices.ContainsFunc(origins[1:], g.mayLeadAway) {
		return false
	}
	for _, from := range origins {
		to := from.Add(way)
		meant := a.Do == world.DoMove && from == a.from.At
		if g.endangers(to) || !meant && g.leadsAway(to) {
			return false
		}
	}
	return true
}

// way is the stride that an action would send.
func (g *strideGuard) way(a *action) (offset world.Pos, isStride bool) {
	switch t := g.tracker.find(a.Thing); {
	case a.Do == world.DoMove:
		offset = a.Dir.Reach()
	case a.Do == world.DoAttack && t != nil:
		offset = t.at.Sub(a.from.At)
	}
	return offset, offset.Span() == 1
}

// endangers reports whether a stride into a cell could strike somebody who is no foe, or who cannot be seen.
func (g *strideGuard) endangers(at world.Pos) bool {
	s := g.scene.At(g.locator.offsetOf(at))
	return !s.Seen() || s.Covered || slices.ContainsFunc(g.tracker.around(at), func(t *track) bool { return !g.hostility.fairGame(t) })
}

// leadsAway reports whether a cell is known for an exit.
func (g *strideGuard) leadsAway(at world.Pos) bool {
	place := world.Place{Area: g.locator.here().Area, At: at}
	return g.scene.At(g.locator.offsetOf(at)).Fixture().Leads() || g.notes.hidden(place).Leads() || g.notes.hasLedAway(place)
}

// mayLeadAway is also true where a building's hidden exits tend to be: by the way in, and where the ground in sight ends.
func (g *strideGuard) mayLeadAway(at world.Pos) bool {
	offset := g.locator.offsetOf(at)
	switch {
	case g.leadsAway(at):
		return true
	case g.locator.chart().Outdoors() || g.scene.At(offset).Blocked:
		return false
	}
	edge := slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool { return !g.scene.At(offset.Add(d.Reach())).Seen() })
	return edge || at.Sub(g.locator.entrance()).Span() <= entranceReach
}
