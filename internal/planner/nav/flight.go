package nav

import "github.com/errant/errant/internal/world"

const (
	// flightDepth is how far ahead a flight looks for dead ends.
	flightDepth = 14
	// foeFlood is the cells over which the foes' distances are worked out.
	foeFlood = 1200
	// A gap counts for up to widestGap steps, and each is worth gapLead steps of lead.
	widestGap, gapLead = 6, 4
)

// Flight is a first step away from the foes.
type Flight struct {
	Dir world.Dir
	// Room is how far the hero can run that way ahead of every foe.
	Room int
	// Gap is the steps from the nearest foe after the first step.
	Gap int
	// Lead is how far from the foes the run can end, and more for a wide Gap.
	Lead int
}

// Flights lists the steps that are open. Each is followed outward, ring by ring, through the cells that
// the hero would reach before any foe. Unknown ground is taken to be open, for both sides.
func (t *Terrain) Flights() (flights []Flight) {
	m, grid := t.mem, t.known()
	grid.costs[world.Unknown] = stepCost
	var from []world.Pos
	for _, foe := range t.foes {
		if m.Dist(foe.At) <= 2*flightDepth {
			from = append(from, foe.At)
		}
	}
	flood := t.flood(grid, foeFlood, from...)
	foeSteps := func(at world.Pos) int {
		if steps, ok := flood.Steps(at); ok {
			return steps
		}
		return 2 * flightDepth
	}
	for _, d := range world.Dirs {
		first := m.Book.Wrap.Neighbour(m.You.At, d)
		if !grid.free(first) {
			continue
		}
		f := Flight{Dir: d, Gap: min(foeSteps(first), widestGap)}
		visited := map[world.Pos]bool{m.You.At: true, first: true}
		for ring := []world.Pos{first}; len(ring) > 0 && f.Room < flightDepth; {
			f.Room++
			var next []world.Pos
			for _, at := range ring {
				f.Lead = max(f.Lead, foeSteps(at))
				for _, d := range world.Dirs {
					if q := m.Book.Wrap.Neighbour(at, d); !visited[q] && foeSteps(q) > f.Room+1 && grid.free(q) {
						visited[q] = true
						next = append(next, q)
					}
				}
			}
			ring = next
		}
		f.Lead += gapLead * f.Gap
		flights = append(flights, f)
	}
	return flights
}
