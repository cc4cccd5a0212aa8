package policy

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// Another map scores what was left to do there, less travelReluctance, and less a point for each journeyTicksPerPoint.
	travelReluctance, journeyTicksPerPoint = 3, 30
	// The first map leads to all the others. It scores at least firstMapScore, and firstMapFloor however far it is.
	firstMapScore, firstMapFloor = 26, 22
	// A map where score was won long ago gets regrownScore, and a point for each regrownGainPerPoint up to regrownGainTop.
	regrownScore, regrownGainPerPoint, regrownGainTop = 25, 25, 25
	// moreToDo is the lure from which a model is told that something was left there.
	moreToDo = 30
)

// travel offers the other maps that have most to draw the hero. If nothing does, it lets the hero roam this one.
type travel struct {
	grid  *nav.Grid
	shops *shopping
	roam  roaming
}

type destination struct {
	*memory.Area
	score float64
}

func (p travel) Propose(env *skill.Env, menu *Menu) {
	for i, d := range p.destinations(env, belowSearches(menu)) {
		// The way home and the ways to food are always offered.
		if i >= fewThings && d.Depth > 0 && d.Fare == 0 {
			continue
		}
		if o, _ := menu.Offer(world.Go, d.Name, 1); o != nil {
			o.Facts.Map = &world.Map{Shop: d.Shop, Food: d.Fare > 0, Gain: d.Gain, Frights: d.Frights, More: d.Lure >= moreToDo}
			o.Score = d.score
		}
	}
	for _, mark := range env.Mem.Marks {
		if o, _ := menu.Offer(world.Go, mark.Name, 1); o != nil {
			o.Score = markScore
		}
	}
	if menu.TopScore() < wearyScore {
		p.roam.Propose(env, menu)
	}
}

// destinations lists the maps that are worth a journey, best first. The first map is among them even if no way to it is known.
// No map draws the hero by more than mostLure, but for its shop.
func (p travel) destinations(env *skill.Env, mostLure float64) (list []destination) {
	wishes, _ := p.shops.wishes(env)
	m, business := env.Mem, p.shops.business(env, wishes)
	for i := range m.Areas {
		a := &m.Areas[i]
		if p.grid.Arrived(a) || a.ShunnedTil > m.Now {
			continue
		}
		score, draws := business.at(m, a)
		if !draws {
			score, draws = p.lure(m, a)
			score = min(score, mostLure)
		}
		ticks, known := p.grid.JourneyTicks(a)
		if !draws || !known && a.Depth > 0 {
			continue
		}
		floor := 0.0
		if a.Depth == 0 {
			floor = firstMapFloor
		}
		list = append(list, destination{a, max(score-float64(ticks)/journeyTicksPerPoint, floor)})
	}
	slices.SortStableFunc(list, func(a, b destination) int { return cmp.Compare(b.score, a.score) })
	return list
}

// lure is what a map is worth, apart from its shop.
func (travel) lure(m *memory.Memory, a *memory.Area) (score float64, draws bool) {
	if !weary(a) {
		score = a.Lure - travelReluctance
	}
	switch {
	case a.Depth == 0:
		return max(score, firstMapScore), true
	case a.Gain > 0 && m.Now-a.Seen > regrowTicks:
		return max(score, regrownScore+min(float64(a.Gain)/regrownGainPerPoint, regrownGainTop)), true
	}
	return score, a.ID != m.You.Area
}
