package planner

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/world"
)

// This file is the rule policy where a touch kills. It knows no creature's
// habits: it spreads each one's chances over the next ticks, and takes the
// step that begins the cheapest way, in steps and risk, to the goal.

const (
	// topStep is the score of a step that costs nothing.
	topStep = 100
	horizon = 16
	// A certain touch on the next tick costs deathCost steps, and each later tick's counts for less by fading.
	deathCost = 200
	fading    = 0.85
	// A killer steps toward the hero with this chance, and otherwise any way.
	pursuit  = 0.7
	turnCost = 1.5
	// wasteCost is for starting a fright with nobody near to be frightened.
	wasteCost = 8
	// staying follows the four ways in a forecast.
	staying = len(world.Dirs)
)

// chances holds, for each cell, how likely a killer is to have just entered it by each way.
type chances [][4]float32

// advance moves the killers of one cell and heading by a step, into next.
func (a *arena) advance(next chances, cell, heading int, chance float32, toHero []int, hunting bool) {
	ways, n := a.ways(cell, heading)
	if n == 0 {
		return
	}
	best := slices.MinFunc(ways[:n], func(p, q int) int { return toHero[a.next[cell][p]] - toHero[a.next[cell][q]] })
	if hunting {
		next[a.next[cell][best]][best] += chance * pursuit
		chance *= 1 - pursuit
	}
	for _, way := range ways[:n] {
		next[a.next[cell][way]][way] += chance / float32(n)
	}
}

// hazards returns the chances of the dangerous killers after each of the next ticks.
func (a *arena) hazards(toHero []int) (at [horizon]chances) {
	n := len(a.cells)
	a.scratch = slices.Grow(a.scratch[:0], (horizon+2)*n)[:(horizon+2)*n]
	all := a.scratch
	clear(all)
	for t := range at {
		at[t] = all[t*n:][:n]
	}
	// The frightened wander at half speed until they wake.
	asleep, next := all[horizon*n:][:n], all[(horizon+1)*n:]
	for _, k := range a.killers {
		switch {
		case k.rooted && !k.frightened:
			for t := range at {
				at[t][k.cell][0] += float32(horizon) // It is not moved on below.
			}
		case !k.frightened:
			a.advance(at[0], k.cell, k.heading, 1, toHero, true)
		case a.fright < horizon:
			asleep[k.cell][max(k.heading, 0)]++
		}
	}
	step := func(from, to chances, share float32, hunting bool) {
		for cell := range from {
			for heading, chance := range &from[cell] {
				if chance > 1e-4 && chance < horizon {
					a.advance(to, cell, heading, chance*share, toHero, hunting)
				}
			}
		}
	}
	for t := 1; t < horizon; t++ {
		if t <= a.fright && a.fright < horizon {
			for cell := range asleep {
				for heading, chance := range &asleep[cell] {
					next[cell][heading] = chance / 2
				}
			}
			step(asleep, next, 0.5, false)
			asleep, next = next, asleep
		}
		step(at[t-1], at[t], 1, true)
		if t == a.fright {
			step(asleep, at[t], 1, true)
		}
	}
	return at
}

// quarry puts a frightened creature that can be caught in the goal's place.
func (a *arena) quarry(c course, toHero []int) course {
	var prey []int
	for _, k := range a.killers {
		if a.catchable(k, toHero[k.cell]) {
			prey = append(prey, k.cell)
		}
	}
	if len(prey) == 0 {
		return c
	}
	return course{targets: prey}
}

// forecast returns the cost of each way, and then of staying.
func (a *arena) forecast(c course) (costs [staying + 1]float64) {
	toHero := a.from(0)
	hazards, toGoal := a.hazards(toHero), a.from(a.quarry(c, toHero).targets...)
	// A cell has two costs to go: while the goal is still sought, and once it has been reached.
	type toGo struct{ seeking, safe float32 }
	later, sooner, shelter := make([]toGo, len(a.cells)), make([]toGo, len(a.cells)), make([]bool, len(a.cells))
	for cell, at := range a.cells {
		later[cell].seeking, shelter[cell] = float32(toGoal[cell]%never), a.p.mem.TileAt(at).Grants != ""
	}
	var now world.Situation
	a.sumUp(&now)
	wasted := now.Near == 0 || a.fright > wakingTicks
	enter := func(t, from, way int, weight float32) toGo {
		cell := a.next[from][way]
		rest, h := later[cell], &hazards[t][cell]
		if shelter[cell] {
			rest = (toGo{seeking: float32(toGoal[cell] % never)})
			if wasted && toGoal[cell] > 0 {
				rest = toGo{rest.seeking + wasteCost, wasteCost}
			}
		} else {
			risk := weight * min(h[0]+h[1]+h[2]+h[3]+hazards[t][from][opposite(way)], 1)
			rest = toGo{rest.seeking + risk, rest.safe + risk}
		}
		if toGoal[cell] == 0 {
			rest.seeking = rest.safe
		}
		rest.seeking++
		return rest
	}
	for t := horizon - 1; t > 0; t-- {
		weight := float32(deathCost * math.Pow(fading, float64(t)))
		for cell := range a.cells {
			if toHero[cell] > t {
				continue
			}
			best := toGo{never, never}
			for way, next := range a.next[cell] {
				if next != nowhere {
					cost := enter(t, cell, way, weight)
					best = toGo{min(best.seeking, cost.seeking), min(best.safe, cost.safe)}
				}
			}
			sooner[cell] = best
		}
		later, sooner = sooner, later
	}
	for way, d := range world.Dirs {
		if a.next[0][way] == nowhere {
			continue
		}
		costs[way] = float64(enter(0, 0, way, deathCost).seeking)
		if d == a.p.killers.heading.Back() {
			costs[way] += turnCost
		}
	}
	here := hazards[0][0]
	costs[staying] = float64(later[0].safe + deathCost*min(here[0]+here[1]+here[2]+here[3], 1))
	return costs
}
