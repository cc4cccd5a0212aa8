package nav

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	// What comes out at night is expected up to prowlSteps from the ground that it rises on. That is looked for within exposureRange of the hero.
	prowlSteps, exposureRange = 7, 24
	// ExposedCost is added to each cell that is exposed to it, for a hero that is under cover.
	ExposedCost = 40
	// exposureFlood bounds the cells that are followed.
	exposureFlood = 4000
)

// exposure is the ground that creatures of the night can get to, with the solid cells that keep them from getting further.
type exposure struct {
	version int
	pages   map[world.Pos]*pathing.Costs
	// covered is false by day, and if the hero stands on such ground.
	covered bool
}

// UnderCover reports whether it is night, and a careful hero is where the creatures of the night cannot get at it.
// Its distances and routes then keep under cover, if that is at all possible.
func (t *Terrain) UnderCover() bool {
	m, x := t.mem, &t.exposure
	if !m.Book.Traits.Nights || !m.Sky.Night() || !m.Careful() {
		return false
	}
	if x.pages == nil || x.version != t.version {
		x.version, x.pages = t.version, map[world.Pos]*pathing.Costs{}
		x.covered = t.findExposure() && !x.holds(m.You.At)
	}
	return x.covered
}

// Breaches reports whether an act would take a hero that is under cover out of it, or dig a way in.
func (t *Terrain) Breaches(act world.Act) bool {
	at := t.mem.Book.Wrap.Neighbour(t.mem.You.At, act.Dir)
	opens := act.Do == world.DoMove && t.mem.TileAt(at).Walk || act.Do == world.DoGather && t.mem.TileAt(at).Leaves != "" ||
		act.Do == world.DoMake && t.mem.TileAt(at).Low
	return opens && t.exposed(at)
}

// exposed reports whether the hero is under cover, and a cell is not.
func (t *Terrain) exposed(at world.Pos) bool { return t.UnderCover() && t.exposure.holds(at) }

// findExposure reports false if the creatures may rise anywhere.
func (t *Terrain) findExposure() bool {
	m := t.mem
	var homes []world.TileID
	for _, kind := range m.Book.CreatureNames {
		if c := m.Book.Creatures[kind]; c.Nocturnal {
			homes = append(homes, m.Book.ID(c.In))
		}
	}
	if slices.Contains(homes, world.Unknown) {
		return false
	}
	var from []world.Pos
	for offset := range world.Within(exposureRange) {
		// Nothing rises right beside the hero.
		if at := m.Book.Wrap.Norm(m.You.At.Add(offset)); offset.Len() > 1 && slices.Contains(homes, m.Cells.At(at)) {
			from = append(from, at)
		}
	}
	grid := t.known()
	grid.unbarred, grid.daring = true, heedless
	flood := t.flood(grid, exposureFlood, from...)
	for i := range flood.Reached() {
		at, steps := flood.Nth(i)
		if steps > prowlSteps {
			break
		}
		for _, d := range hereAndBeside {
			t.exposure.add(m.Book.Wrap.Neighbour(at, d))
		}
	}
	return true
}

func pageOf(at world.Pos) (origin world.Pos, i int) {
	const low = pathing.Side - 1
	return world.Pos{X: at.X &^ low, Y: at.Y &^ low}, at.Y&low*pathing.Side + at.X&low
}

func (x *exposure) add(at world.Pos) {
	origin, i := pageOf(at)
	if x.pages[origin] == nil {
		x.pages[origin] = new(pathing.Costs)
	}
	x.pages[origin][i] = ExposedCost
}

func (x *exposure) holds(at world.Pos) bool {
	origin, i := pageOf(at)
	return x.pages[origin] != nil && x.pages[origin][i] > 0
}

// addTo makes the exposed cells of a page dear.
func (x *exposure) addTo(p page) {
	if extra := x.pages[p.origin]; extra != nil {
		for i, cost := range p.costs {
			if cost != pathing.Blocked {
				p.costs[i] = uint8(min(int(cost)+int(extra[i]), math.MaxUint8))
			}
		}
	}
}
