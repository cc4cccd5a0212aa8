package threat

import (
	"math"

	"github.com/errant/errant/internal/world"
)

// What a forecast charges, in steps.
const (
	// deathCost is for a certain touch on the next tick. Each later tick's counts for less, by fading.
	deathCost, fading = 200, 0.85
	turnBackCost      = 1.5
	// wasteCost is for starting a fright with nobody near to be frightened.
	wasteCost = 8
)

// staying follows the four ways in a forecast.
const staying = len(world.Dirs)

// toGo is a cell's cost from some tick on: while the goal is still sought, and once it has been reached.
type toGo struct{ seeking, safe float32 }

// forecaster is the state of one forecast.
type forecaster struct {
	*localGraph
	hazards [horizon]chances
	toGoal  []int
	// wasted is true if a fright would do no good now.
	wasted bool
	// later is each cell's cost from the tick after the one being worked out.
	later []toGo
}

// forecast returns the cost of each way, and then of staying.
//
// It works backward from the horizon, where a cell costs its steps to the goal. On each earlier tick, a cell costs the
// least of stepping to a neighbour: one step, the risk of meeting a killer there, and what that neighbour costs a tick later.
// Reaching the goal ends the steps but not the risk, so that the hero does not run into a trap to get there.
func forecast(g *localGraph, c course) (costs [staying + 1]float64) {
	toHero, n := g.stepsFrom(0), len(g.cells)
	f := forecaster{
		localGraph: g, hazards: hazards(g, toHero), toGoal: g.stepsFrom(targetsOf(g, c, toHero)...),
		wasted: !g.pressed() || g.fright > wakingTicks, later: make([]toGo, n),
	}
	for cell := range g.cells {
		f.later[cell].seeking = f.stepsToGoal(cell)
	}
	sooner := make([]toGo, n)
	for t := horizon - 1; t > 0; t-- {
		weight := float32(deathCost * math.Pow(fading, float64(t)))
		for cell := range g.cells {
			if toHero[cell] > t {
				continue
			}
			best := toGo{never, never}
			for way, next := range g.next[cell] {
				if next != nowhere {
					cost := f.step(t, cell, way, weight)
					best = toGo{min(best.seeking, cost.seeking), min(best.safe, cost.safe)}
				}
			}
			sooner[cell] = best
		}
		f.later, sooner = sooner, f.later
	}
	for way, d := range world.Dirs {
		if g.next[0][way] == nowhere {
			continue
		}
		costs[way] = float64(f.step(0, 0, way, deathCost).seeking)
		if d == g.back {
			costs[way] += turnBackCost
		}
	}
	here := f.hazards[0][0]
	costs[staying] = float64(f.later[0].safe + deathCost*min(here[0]+here[1]+here[2]+here[3], 1))
	return costs
}

// targetsOf puts the frightened creatures that can be caught in the place of the goal.
func targetsOf(g *localGraph, c course, toHero []int) (targets []int) {
	for _, k := range g.killers {
		if g.catchable(k, toHero[k.cell]) {
			targets = append(targets, k.cell)
		}
	}
	if len(targets) == 0 {
		return c.targets
	}
	return targets
}

// stepsToGoal is zero where there is no way to the goal, so that only the risk counts.
func (f *forecaster) stepsToGoal(cell int) float32 { return float32(f.toGoal[cell] % never) }

// step is the cost of leaving a cell by a way on tick t. A killer that comes the other way is met too.
func (f *forecaster) step(t, from, way int, weight float32) (cost toGo) {
	cell := f.next[from][way]
	switch {
	case !f.shelters[cell]:
		h := &f.hazards[t][cell]
		risk := weight * min(h[0]+h[1]+h[2]+h[3]+f.hazards[t][from][opposite(way)], 1)
		cost = toGo{f.later[cell].seeking + risk, f.later[cell].safe + risk}
	case f.wasted && f.toGoal[cell] > 0:
		cost = toGo{f.stepsToGoal(cell) + wasteCost, wasteCost}
	default:
		cost = toGo{seeking: f.stepsToGoal(cell)}
	}
	if f.toGoal[cell] == 0 {
		cost.seeking = cost.safe
	}
	cost.seeking++
	return cost
}
