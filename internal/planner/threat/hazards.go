package threat

import "slices"

const (
	// horizon is how many ticks ahead a forecast looks.
	horizon = 16
	// chase is the chance that a killer steps toward the hero. Otherwise it takes any way that is open to it.
	chase = 0.7
	// negligible is a chance that is not worth following.
	negligible = 1e-4
)

// chances holds, for each cell, how likely a killer is to have just entered it by each way.
type chances [][4]float32

// hazards returns, for each of the next ticks, the chances of a dangerous killer entering each cell or staying on it.
// Frightened ones wander, and join the others when their fright ends.
func hazards(g *localGraph, toHero []int) [horizon]chances {
	const buffers = 4
	// The ticks of the lag are played too, and then left out.
	n, ticks, fright := len(g.cells), g.lag+horizon, g.lag+g.fright
	at := make([]chances, ticks)
	g.scratch = slices.Grow(g.scratch[:0], (ticks+buffers)*n)[:(ticks+buffers)*n]
	clear(g.scratch)
	buffer := func(i int) chances { return g.scratch[i*n:][:n] }
	for t := range at {
		at[t] = buffer(t)
	}
	hunters, frightened, midway, next := buffer(ticks), buffer(ticks+1), buffer(ticks+2), buffer(ticks+3)
	s := spreader{g, toHero}
	hunting, fleeing := g.habits.speeds()

	// On the first tick each killer is moved by itself, since its heading may not be known.
	for _, k := range g.seen {
		switch first := min(hunting, 1); {
		case k.frightened && g.fright < horizon:
			frightened[k.cell][max(k.heading, 0)]++
		case k.frightened:
		case k.rooted:
			for t := range at {
				at[t][k.cell][0]++
			}
		default:
			s.advance(hunters, k.cell, k.heading, first, true)
			hunters[k.cell][max(k.heading, 0)] += 1 - first
		}
	}
	at[0].add(hunters)
	if hunting > 1 {
		s.step(hunters, next, hunting-1, true)
		hunters, next = next, hunters
		at[0].add(hunters)
	}
	for t := 1; t < ticks; t++ {
		if t <= fright && g.fright < horizon {
			s.step(frightened, next, min(fleeing, 1), false)
			frightened, next = next, frightened
		}
		if t == fright {
			hunters.add(frightened)
		}
		from := hunters
		if hunting > 1 {
			// A fast one also kills on the cell that it passes through.
			s.step(hunters, midway, hunting-1, true)
			at[t].add(midway)
			from = midway
		}
		s.step(from, next, min(hunting, 1), true)
		hunters, next = next, hunters
		at[t].add(hunters)
	}
	return [horizon]chances(at[g.lag:])
}

func (c chances) add(more chances) {
	for cell := range more {
		sum, m := &c[cell], &more[cell]
		sum[0], sum[1], sum[2], sum[3] = sum[0]+m[0], sum[1]+m[1], sum[2]+m[2], sum[3]+m[3]
	}
}

// spreader moves chances over a graph.
type spreader struct {
	*localGraph
	toHero []int
}

// step fills next with all the chances, of which a share have moved by one cell.
func (s spreader) step(from, next chances, share float32, chasing bool) {
	clear(next)
	for cell := range from {
		for heading, chance := range &from[cell] {
			if chance > negligible {
				next[cell][heading] += chance * (1 - share)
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
