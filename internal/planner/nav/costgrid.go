package nav

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// What entering a cell costs a route.
const (
	stepCost = 1
	// An unknown cell may well be open, unless the map is indoors.
	unknownCost, indoorUnknownCost = 2, 20
	// A hero that can dig and bridge would not turn back from what it found there, and so has more to lose.
	diggerUnknownCost = 3
	// crowdCost is added where somebody stands, who may well move on.
	crowdCost = 12
	// An exit may work at a touch, and a gate that has opened before may keep the hero waiting.
	exitCost, gateCost = 12, 12
	doorCost           = 20
	// dangerCost is added for each cell inside dangerRadius of what cannot be beaten.
	dangerCost, dangerRadius = 4, 7
	// reachCost is added besides where it could strike, if those cells are not closed.
	reachCost = 60
	// shunRadius is how near a route may come to a creature that is to be avoided. Any nearer, and the hero would have to flee.
	shunRadius = 4
	// hemRadius is how near somebody must stand to hem the hero in.
	hemRadius = 2
)

// costGrid is the terrain as a pathing.Grid.
type costGrid struct {
	terrain *Terrain
	costs   []uint8 // by tile id
	// wary gives danger and the crowd their price.
	wary  bool
	crowd []world.Pos
	// hemmed blocks the cells close to the hero where somebody stands.
	hemmed bool
	// bold opens the cells that an unbeatable foe or a bystander holds, to learn whether that is what bars the way.
	bold bool
	// unbarred opens the patches that are avoided, and the ground that the owner has forbidden.
	unbarred bool
	daring   daring
	// without are cells to take for walls.
	without []world.Pos
	// digs is true if some of the costs are those of digging or bridging. Spared is then the solid cells that must be left so.
	digs   bool
	spared []world.Pos
	// covered makes the ground dear that is exposed at night.
	covered bool
}

// known is the ground that the hero has seen it can walk on, less the traps.
func (t *Terrain) known() *costGrid {
	m := t.mem
	g := &costGrid{terrain: t, costs: make([]uint8, len(m.Book.Kinds))}
	for id := range m.Book.Kinds {
		if k := &m.Book.Kinds[id]; k.Walk && !leaves(m, k.Fixture) && (len(m.Lessons) == 0 || m.You.Bag.Lacks(m.Lessons[world.DoMove.On(k.Name)]) == nil) {
			g.costs[id] = entryCost(k.Fixture)
		}
	}
	return g
}

func entryCost(f world.Fixture) uint8 {
	switch f {
	case world.Door, world.Till:
		return doorCost
	case world.Exit:
		return exitCost
	}
	return stepCost
}

// hoped is the ground for a route, on which the unknown may be open and a trap may be worth its price.
func (t *Terrain) hoped() *costGrid {
	g := t.workable()
	g.costs[world.Unknown], g.daring = unknownCost, braving
	if t.mem.Book.Traits.Indoors {
		g.costs[world.Unknown] = indoorUnknownCost
	} else if g.digs {
		g.costs[world.Unknown] = diggerUnknownCost
	}
	return g.warily()
}

// warily makes g wary. Somebody who was seen lately may still be there.
func (g *costGrid) warily() *costGrid {
	m := g.terrain.mem
	g.wary = true
	for i := range m.Sightings {
		if s := &m.Sightings[i]; m.Present(s) && g.terrain.blocks(s.Thing) && m.Now-s.Seen <= RoamTicks && (s.Seen == m.Now || !m.InView(s.At)) {
			g.crowd = append(g.crowd, s.At)
		}
	}
	return g
}

func (g *costGrid) open(at world.Pos) bool {
	t := g.terrain
	walkable := g.costs[t.mem.Cells.At(at)] != pathing.Blocked || slices.Contains(t.willing, at)
	return walkable && !t.avoids(at, impassable) && !slices.Contains(t.closed, at) && !t.mem.Bounds().Barred(at) &&
		!slices.Contains(g.without, at) && !slices.Contains(g.spared, at) && g.enters(at)
}

// free is open, and with nobody there.
func (g *costGrid) free(at world.Pos) bool { return g.open(at) && !g.terrain.Occupied(at) }

// ways counts the open cells beside one.
func (g *costGrid) ways(at world.Pos) (n int) {
	for _, d := range world.Dirs {
		if g.open(g.terrain.mem.Book.Wrap.Neighbour(at, d)) {
			n++
		}
	}
	return n
}

// Fill implements pathing.Grid. A page and a chunk are the same size.
func (g *costGrid) Fill(origin world.Pos, costs *pathing.Costs) {
	t, m := g.terrain, g.terrain.mem
	p := page{m.Book.Wrap, origin, costs}
	if chunk := m.Cells.Chunk(origin); chunk != nil {
		for i, id := range &chunk.Tiles {
			costs[i] = g.costs[id]
		}
		if t.KnowsTraps() {
			g.addTraps(p, chunk)
		}
	} else {
		for i := range costs {
			costs[i] = g.costs[world.Unknown]
		}
	}
	for _, at := range g.without {
		p.block(at)
	}
	for _, at := range g.spared {
		p.block(at)
	}
	for _, at := range t.willing {
		if cost := p.cell(at); cost != nil {
			*cost = gateCost
		}
	}
	for _, at := range t.closed {
		p.block(at)
	}
	for _, patch := range t.patches {
		if (patch.flaw == impassable && !g.unbarred || patch.flaw == taken && g.wary && !g.bold) && patch.Area == m.You.Area {
			p.block(patch.At)
		}
	}
	if m.Standing.Limits() && !g.unbarred {
		p.addZones(m)
	}
	if g.covered {
		t.exposure.addTo(p)
	}
	if g.wary {
		g.addCrowd(p)
		g.addDanger(p)
		g.addShunned(p)
	}
}

func (g *costGrid) addCrowd(p page) {
	for _, at := range g.crowd {
		if g.hemmed && g.terrain.mem.Dist(at) <= hemRadius {
			p.block(at)
		} else {
			p.raise(at, crowdCost)
		}
	}
}

// addDanger closes the cells in reach of an unbeatable foe, and makes those near it dear.
// Indoors they are only dear, since a passage leaves no room to keep out of reach.
func (g *costGrid) addDanger(p page) {
	t := g.terrain
	for _, at := range t.rooted {
		if !g.bold {
			p.block(at)
		}
	}
	keepClear := !g.bold && !t.mem.Book.Traits.Indoors
	for _, foe := range t.roaming {
		if p.fromCentre(foe) > pathing.Side+dangerRadius {
			continue
		}
		for y := -dangerRadius; y <= dangerRadius; y++ {
			for x := -dangerRadius; x <= dangerRadius; x++ {
				if offset := (world.Pos{X: x, Y: y}); offset.Len() <= 1 && keepClear {
					p.block(foe.Add(offset))
				} else if offset.Len() <= 1 && !g.bold {
					p.raise(foe.Add(offset), dangerCost*(dangerRadius-offset.Len())+reachCost)
				} else if offset.Len() < dangerRadius {
					p.raise(foe.Add(offset), dangerCost*(dangerRadius-offset.Len()))
				}
			}
		}
	}
}

// addShunned closes the ground around each creature that is to be avoided, but for what is no nearer to it than the hero is.
func (g *costGrid) addShunned(p page) {
	m := g.terrain.mem
	if g.bold || m.Book.Traits.Indoors || m.Standing.Peril != "" {
		return
	}
	for _, foe := range g.terrain.foes {
		if !foe.Shunned {
			continue
		}
		for offset := range world.Within(min(shunRadius, m.Dist(foe.At)-1)) {
			p.block(foe.At.Add(offset))
		}
	}
}

// page is one square of costs. It ignores the cells that lie outside it.
type page struct {
	wrap   world.Wrap
	origin world.Pos
	costs  *pathing.Costs
}

func (p page) cell(at world.Pos) *uint8 {
	at = p.wrap.Norm(at).Sub(p.origin)
	if min(at.X, at.Y) < 0 || max(at.X, at.Y) >= pathing.Side {
		return nil
	}
	return &p.costs[at.Y*pathing.Side+at.X]
}

func (p page) block(at world.Pos) {
	if cost := p.cell(at); cost != nil {
		*cost = pathing.Blocked
	}
}

func (p page) raise(at world.Pos, by int) {
	if cost := p.cell(at); cost != nil && *cost != pathing.Blocked {
		*cost = uint8(min(int(*cost)+by, math.MaxUint8))
	}
}
