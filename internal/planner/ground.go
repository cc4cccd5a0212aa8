package planner

import (
	"slices"

	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// What entering a cell costs a route.
const (
	stepCost    = 1
	unknownCost = 2
	// crowdCost is for a cell where somebody stands, who may well move on.
	crowdCost = 12
	doorCost  = 20
	// dangerCost is added for each cell inside dangerRadius of what cannot be beaten.
	dangerCost   = 4
	dangerRadius = 7
)

// ground is the remembered map as a pathing.Grid.
type ground struct {
	p     *Planner
	costs []uint8 // by tile id
	wary  bool
	crowd []world.Pos
	// hemmed blocks the cells beside the hero where somebody stands.
	hemmed bool
	// bold opens the cells in reach of an unbeatable foe, to learn whether that is what bars the way.
	bold bool
	// unbarred opens the cells that are shunned.
	unbarred bool
}

// known is the ground that the hero has seen it can walk on.
func (p *Planner) known() *ground {
	m := p.mem
	g := &ground{p: p, costs: make([]uint8, len(m.Book.Kinds))}
	for id := range m.Book.Kinds {
		if k := &m.Book.Kinds[id]; k.Walk && (len(m.Lessons) == 0 || m.You.Bag.Lacks(m.Lessons[key(world.DoMove, k.Name)]) == nil) {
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
		return crowdCost // It may work at a touch.
	}
	return stepCost
}

// hoped is the ground for a route, on which the unknown may be open.
func (p *Planner) hoped() *ground {
	g := p.known()
	g.costs[world.Unknown] = unknownCost
	if p.mem.Book.Traits.Indoors {
		g.costs[world.Unknown] = doorCost // Indoors, most of the unknown is rock.
	}
	return g.warily()
}

// warily gives danger and crowds their price. Somebody who was seen lately may still be there.
func (g *ground) warily() *ground {
	m := g.p.mem
	g.wary = true
	for i := range m.Sightings {
		if s := &m.Sightings[i]; m.Present(s) && g.p.blocks(s.Thing) && m.Now-s.Seen <= foeMemory && (s.Seen == m.Now || !m.InView(s.At)) {
			g.crowd = append(g.crowd, s.At)
		}
	}
	return g
}

func (g *ground) open(at world.Pos) bool {
	c := &g.p.crossing
	return (g.costs[g.p.mem.Cells.At(at)] != pathing.Blocked || slices.Contains(c.willing, at)) && !g.p.isShunned(at, impassable) && !slices.Contains(c.avoided, at)
}

// Fill implements pathing.Grid. A page and a chunk are the same size.
func (g *ground) Fill(origin world.Pos, costs *pathing.Costs) {
	m := g.p.mem
	if chunk := m.Cells.Chunk(origin); chunk != nil {
		for i, id := range &chunk.Tiles {
			costs[i] = g.costs[id]
		}
	} else {
		for i := range costs {
			costs[i] = g.costs[world.Unknown]
		}
	}
	for _, at := range g.p.crossing.willing {
		at = at.Sub(origin)
		if min(at.X, at.Y) >= 0 && max(at.X, at.Y) < pathing.Side {
			costs[at.Y*pathing.Side+at.X] = crowdCost
		}
	}
	// raise adds to the cost of a cell of this page, or blocks it.
	raise := func(at world.Pos, by int) {
		at = m.Book.Wrap.Norm(at).Sub(origin)
		if min(at.X, at.Y) >= 0 && max(at.X, at.Y) < pathing.Side {
			if c := &costs[at.Y*pathing.Side+at.X]; *c != pathing.Blocked {
				*c = uint8(min(max(int(*c)+by, pathing.Blocked), 255))
			}
		}
	}
	const block = -255
	for _, at := range g.p.crossing.avoided {
		raise(at, block)
	}
	for _, s := range g.p.shunned {
		if s.why == impassable && s.Area == m.You.Area && !g.unbarred {
			raise(s.At, block)
		}
	}
	if !g.wary {
		return
	}
	for _, s := range g.p.shunned {
		if s.why == taken && s.Area == m.You.Area && !g.bold {
			raise(s.At, block)
		}
	}
	for _, at := range g.crowd {
		if g.hemmed && m.Dist(at) <= 2 {
			raise(at, block)
		} else {
			raise(at, crowdCost)
		}
	}
	for _, at := range g.p.danger.rooted {
		if !g.bold {
			raise(at, block)
		}
	}
	centre := origin.Add(world.Pos{X: pathing.Side / 2, Y: pathing.Side / 2})
	for _, foe := range g.p.danger.dire {
		if m.Book.Wrap.Dist(foe, centre) > pathing.Side+dangerRadius {
			continue
		}
		for y := -dangerRadius; y <= dangerRadius; y++ {
			for x := -dangerRadius; x <= dangerRadius; x++ {
				if offset := (world.Pos{X: x, Y: y}); offset.Len() <= 1 && !g.bold && !m.Book.Traits.Indoors {
					raise(foe.Add(offset), block)
				} else if offset.Len() < dangerRadius {
					raise(foe.Add(offset), dangerCost*(dangerRadius-offset.Len()))
				}
			}
		}
	}
}

// blocks reports whether t keeps the hero out of its cell, or should.
func (p *Planner) blocks(t world.Thing) bool {
	return !t.Lying() && !t.Frightened() && (!p.killers.exist || !p.mem.Book.Creatures[t.Kind].Deadly)
}

func (p *Planner) occupied(at world.Pos) bool {
	return slices.ContainsFunc(p.mem.Things, func(t world.Thing) bool { return t.At == at && p.blocks(t) })
}

// prowled is the known ground as a foe finds it, without the bars that an escape leaves behind.
func (p *Planner) prowled() *ground { return &ground{p: p, costs: p.known().costs, unbarred: true} }
