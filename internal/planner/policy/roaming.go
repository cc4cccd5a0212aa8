package policy

import (
	"sync"

	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// Unknown ground scores exploreFresh, and more toward a rumour. Ground that was seen before scores exploreStale.
	exploreFresh, exploreRumoured, exploreStale = 30, 4, 19
	// What a look gains beyond its walk adds or takes off a point for each exploreStepsPerPoint, counting up to exploreMostSteps.
	exploreStepsPerPoint, exploreMostSteps = 25, 100

	markScore, landmarkScore = 11, 5
)

// roaming offers exploring each way, and going to the places that have names.
type roaming struct {
	grid    *nav.Grid
	mission *orders.Mission
}

func (p roaming) Propose(env *skill.Env, menu *Menu) {
	m, wrap := env.Mem, env.Mem.Book.Wrap
	wholeMapKnown := wrap[0] > 0 && wrap[1] > 0 && m.Cells.Count == wrap[0]*wrap[1]
	if wholeMapKnown && m.Book.Traits.Deadly && len(m.Marks) == 0 && menu.Len() > 0 {
		return // There is nothing to find, and every step is a risk.
	}
	p.directions(env, menu)

	p.place(menu, nav.Start, 0)
	for _, mark := range m.Marks {
		p.place(menu, mark.Name, markScore)
	}
	for _, k := range m.Book.Kinds {
		if station := k.Notable && k.Gives == "" && len(k.Restores) == 0 && k.Score == 0; station && p.grid.Knows(k.Name) {
			p.place(menu, k.Name, 0)
		}
	}
	if p.mission.InWords() {
		for _, tile := range p.grid.Landmarks() {
			p.place(menu, tile, landmarkScore)
		}
	}
}

func (p roaming) directions(env *skill.Env, menu *Menu) {
	stalest := sync.OnceValue(p.grid.Stalest)
	for _, way := range world.Dirs {
		rumour := p.grid.RumourToward(way)
		v, ok := p.grid.Frontier(way, rumour)
		if !ok {
			v, ok = stalest()[way]
		}
		if !ok {
			continue
		}
		o, _ := menu.Offer(world.Explore, string(way), 1)
		if o == nil {
			continue
		}
		o.Facts.Spot, o.Facts.Fresh = env.Foes.Describe("", v.Site), v.Fresh
		if rumour != nil {
			o.Facts.Rumour = rumour.Subject
		}
		o.Score = p.score(v, rumour != nil)
	}
}

func (roaming) score(v nav.Vantage, rumoured bool) float64 {
	worth := float64(min(max(v.Gain-v.Cost, -exploreMostSteps), exploreMostSteps)) / exploreStepsPerPoint
	if !v.Fresh {
		return exploreStale + worth
	}
	if rumoured {
		worth += exploreRumoured
	}
	return exploreFresh + worth
}

// place offers going somewhere, unless the hero is there.
func (roaming) place(menu *Menu, name string, score float64) {
	switch o, _ := menu.Offer(world.Go, name, 1); {
	case o == nil:
	case o.Facts.Steps <= 1:
		menu.Withdraw()
	default:
		o.Score = score
	}
}
