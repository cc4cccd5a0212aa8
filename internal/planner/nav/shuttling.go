package nav

import (
	"maps"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Each exit that is taken again with nothing gained adds shuttleTicks to every journey, up to mostShuttles times.
const shuttleTicks, mostShuttles = 50, 6

// shuttling notices that the hero goes to and fro between maps for nothing. From afar, a place looks cheaper than it
// turns out to be if a foe or a trap is in the way, and then each of two maps may seem better than the other.
type shuttling struct {
	// taken lists the exits since the bag, the score or the cells that are known last changed.
	taken        []world.Place
	bag          world.Bag
	score, cells int
	repeats      int
}

// crossed notes that the hero has come through an exit.
func (s *shuttling) crossed(m *memory.Memory, exit world.Place) {
	if m.Cells.Count != s.cells || m.You.Score != s.score || !maps.Equal(m.You.Bag, s.bag) {
		*s = shuttling{bag: m.You.Bag, score: m.You.Score, cells: m.Cells.Count}
	}
	if slices.Contains(s.taken, exit) {
		s.repeats = min(s.repeats+1, mostShuttles)
	} else {
		s.taken = append(s.taken, exit)
	}
}

// reluctance is how much longer a journey seems, so that the hero makes do with the map that it is on.
func (s *shuttling) reluctance() int { return s.repeats * shuttleTicks }

// Shuttling reports whether the hero has been going to and fro through exits for so long that one more is no progress.
func (c *Crossings) Shuttling() bool { return c.shuttling.repeats == mostShuttles }
