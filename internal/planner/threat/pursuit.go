package threat

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	// A way is tried against so many pursuits, each of pursuitTicks. In each, the hero gives up after trying mostTried steps.
	pursuits, pursuitTicks, mostTried = 10, 24, 300
	// mostPursuers is how many of the nearest killers take part.
	mostPursuers = 6
	// A pursuer makes for the hero, or for a place ahead of it. That is one of leads places, which are leadCells apart.
	leads, leadCells = 3, 2
	// At a fork, it takes any way one time in whim.
	whim = 6
)

// pursuit plays out ways in which the killers might give chase. Unlike a forecast, it has them follow the hero as it runs.
type pursuit struct {
	*localGraph
	pursuers []killer
	speed    float64
	// seed settles their leads and whims, which are then the same whichever way the hero goes.
	seed, tried int
}

// pack is where the pursuers are, and which way each last went.
type pack [mostPursuers]struct{ cell, heading int16 }

func newPursuit(g *localGraph) *pursuit {
	hunting, _ := g.habits.speeds()
	pursuers := slices.Clone(g.killers)
	if len(pursuers) > mostPursuers {
		slices.SortStableFunc(pursuers, func(a, b killer) int { return cmp.Compare(g.mem.Dist(g.cells[a.cell]), g.mem.Dist(g.cells[b.cell])) })
		pursuers = pursuers[:mostPursuers]
	}
	return &pursuit{localGraph: g, pursuers: pursuers, speed: float64(hunting)}
}

// risk is the percentage of pursuits in which a hero that sets off by a way, and keeps running, cannot get away.
func (p *pursuit) risk(way int) int {
	var start pack
	for i, k := range p.pursuers {
		start[i].cell, start[i].heading = int16(k.cell), int16(k.heading)
	}
	caught := 0
	for seed := range pursuits {
		p.seed, p.tried = seed, 0
		if len(p.pursuers) > 0 && !p.escapes(0, 0, way, start) {
			caught++
		}
	}
	return 100 * caught / pursuits
}

// escapes reports whether the hero can last out the pursuit, if on some tick it leaves a cell by a way. It turns back only at a dead end.
func (p *pursuit) escapes(tick, from, way int, them pack) bool {
	cell := p.next[from][way]
	p.tried++
	switch {
	case p.shelters[cell]:
		return true
	case p.tried > mostTried, p.closeIn(&them, tick, from, way):
		return false
	case tick == pursuitTicks:
		return true
	}
	cornered := true
	for onward, next := range p.next[cell] {
		if next != nowhere && onward != opposite(way) {
			if p.escapes(tick+1, cell, onward, them) {
				return true
			}
			cornered = false
		}
	}
	return cornered && p.escapes(tick+1, cell, opposite(way), them)
}

// closeIn moves the pursuers for a tick on which the hero leaves a cell by a way. It reports whether one has met the hero.
func (p *pursuit) closeIn(them *pack, tick, from, way int) (met bool) {
	to := p.next[from][way]
	steps := int(math.Ceil(p.speed*float64(tick+1)) - math.Ceil(p.speed*float64(tick)))
	for i, k := range p.pursuers {
		if k.frightened && tick < p.fright {
			continue
		}
		cell, heading := int(them[i].cell), int(them[i].heading)
		for step := 0; step < steps && !k.rooted && !met; step++ {
			was := cell
			cell, heading = p.follow(i, tick, cell, heading, from, way)
			met = cell == to || was == to && cell == from
		}
		if met || cell == to {
			return true
		}
		them[i].cell, them[i].heading = int16(cell), int16(heading)
	}
	return false
}

// follow returns a pursuer's next cell and heading. It goes as the crow flies, toward where the hero is or is going.
func (p *pursuit) follow(pursuer, tick, cell, heading, hero, going int) (next, way int) {
	ways, n := p.ways(cell, heading)
	switch {
	case n == 0:
		return cell, heading
	case n == 1:
		way = ways[0]
	case p.roll(pursuer, tick, whim) == 0:
		way = ways[p.roll(pursuer, tick+pursuitTicks+1, n)]
	default:
		lead, ahead := leadCells*p.roll(pursuer, -1, leads), world.Dirs[going].Offset()
		target := p.cells[hero].Add(world.Pos{X: lead * ahead.X, Y: lead * ahead.Y})
		far := func(way int) int {
			d := p.cells[p.next[cell][way]].Sub(target)
			return d.X*d.X + d.Y*d.Y
		}
		way = slices.MinFunc(ways[:n], func(a, b int) int { return far(a) - far(b) })
	}
	return p.next[cell][way], way
}

// roll is a die that always falls the same way for a seed, a pursuer and a throw.
func (p *pursuit) roll(pursuer, throw, sides int) int {
	x := uint32(p.seed*7919+pursuer*104729+throw*1299709+12345) * 0x9e3779b1
	x = (x ^ x>>15) * 0x85ebca6b
	return int((x ^ x>>13) >> 8 % uint32(sides))
}
