package threat

import "slices"

const (
	// horizon is how many ticks ahead a forecast looks.
	horizon = 16
	// chase is the chance that a killer steps toward the hero. Otherwise it takes any way that is open to it.
	chase = 0.7
	// negligible is a chance that is not worth following.
	negligible = 1e-4
	// pinned is the chance given to a killer that stands still. No real one is as large, so it is never moved on.
	pinned = horizon
)

// chances holds, for each cell, how likely a killer is to have just entered it by each way.
type chances [][4]float32

// hazards returns the chances of the dangerous killers after each of the next ticks.
// Frightened ones wander at half speed, and join the others when their fright ends.
func hazards(g *localGraph, toHero []int) (at [horizon]chances) {
	n := len(g.cells)
	g.scratch = slices.Grow(g.scratch[:0], (horizon+2)*n)[:(horizon+2)*n]
	clear(g.scratch)
	for t := range at {
		at[t] = g.scratch[t*n:][:n]
	}
	frightened, next := g.scratch[horizon*n:][:n], g.scratch[(horizon+1)*n:]
	s := spreader{g, toHero}
	for _, k := range g.killers {
		switch {
		case k.rooted && !k.frightened:
			for t := range at {
				at[t][k.cell][0] += pinned
			}
		case !k.frightened:
			s.advance(at[0], k.cell, k.heading, 1, true)
		case g.fright < horizon:
			frightened[k.cell][max(k.heading, 0)]++
		}
	}
	for t := 1; t < horizon; t++ {
		if t <= g.fright && g.fright < horizon {
			for cell := range frightened {
				for heading, chance := range &frightened[cell] {
					next[cell][heading] = chance / 2
				}
			}
			s.step(frightened, next, 0.5, false)
			frightened, next = next, frightened
		}
		s.step(at[t-1], at[t], 1, true)
		if t == g.fright {
			s.step(frightened, at[t], 1, true)
		}
	}
	return at
}

// spreader moves chances over a graph.
type spreader struct {
	*localGraph
	toHero []int
}

// step moves a share of all the chances by one cell, and adds them to next.
func (s spreader) step(from, next chances, share float32, chasing bool) {
	for cell := range from {
		for heading, chance := range &from[cell] {
			if chance > negligible && chance < pinned {
				s.advance(next, cell, heading, chance*share, chasing)
			}
		}
	}
}

// advance moves the chance of one cell and heading.
func (s spreader) advance(next chances, cell, heading int, chance float32, chasing bool) {
	ways, n := s.ways(cell, heading)
	if n == 0 {
		return
	}
	beside := &s.next[cell]
	if chasing {
		best := slices.MinFunc(ways[:n], func(a, b int) int { return s.toHero[beside[a]] - s.toHero[beside[b]] })
		next[beside[best]][best] += chance * chase
		chance *= 1 - chase
	}
	for _, way := range ways[:n] {
		next[beside[way]][way] += chance / float32(n)
	}
}
