package nav

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	// steerAhead is how far along its path the hero steers for, and steerFlood how many cells around that are measured.
	steerAhead, steerFlood = 8, 300
)

// steer returns the step that gains most along a path, over all the cells where steps in flight may leave the hero.
// So it does not turn a corner that it has probably not reached. Planned is the path's own step, which wins a tie.
func (w *Walker) steer(t *Trip, planned world.Act) world.Act {
	m := w.mem
	if len(m.Ahead.Odds) == 0 || len(t.braved) > 0 || t.boarding || m.Book.Facing || w.terrain.Peril(m.You.At) > 0 {
		return planned
	}
	ahead := t.ahead(steerAhead)
	solid := func(at world.Pos) bool {
		return m.Book.Traits.Digging && m.Cells.At(at) != world.Unknown && !m.TileAt(at).Walk
	}
	if slices.ContainsFunc(ahead, solid) {
		return planned
	}
	flood := w.terrain.flood(w.terrain.hoped().dare(shunning), steerFlood, ahead[len(ahead)-1])
	// A path that is not the shortest goes round something that a count of steps knows nothing of.
	if steps, _ := flood.Steps(m.You.At); steps != len(ahead) {
		return planned
	}
	gain := func(d world.Dir) (sum float64) {
		for _, c := range m.Ahead.Odds {
			to := m.Book.Wrap.Neighbour(c.At, d)
			before, measured := flood.Steps(c.At)
			if after, reached := flood.Steps(to); measured && reached && !w.terrain.Occupied(to) && !solid(to) {
				sum += c.Weight * float64(before-after)
			}
		}
		return sum
	}
	best, most := planned, gain(planned.Dir)
	for _, d := range world.Dirs {
		if g := gain(d); g > most {
			best.Dir, most = d, g
		}
	}
	return best
}
