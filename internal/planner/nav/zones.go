package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// trespassCost is added on ground that the hero is to avoid and finds itself on, so that it leaves by the shortest way.
const trespassCost = 20

// leaves reports whether a fixture would take the hero out of the ground that it is to stay on.
// A till leads only to another part of its map.
func leaves(m *memory.Memory, f world.Fixture) bool {
	if !f.Leads() || !m.Confined() {
		return false
	}
	return f != world.Till || slices.ContainsFunc(m.Standing.Stay, func(z memory.Zone) bool { return z.Radius < memory.WholeMap })
}

// unwanted reports whether a cell is no place to work, by the owner's rules.
func unwanted(m *memory.Memory, at world.Pos) bool {
	place := world.Place{Area: m.You.Area, At: at}
	return m.Standing.Limits() && slices.ContainsFunc(m.Standing.Avoid, func(z memory.Zone) bool { return m.Inside(z, place) })
}

// addZones closes the cells that the owner's rules keep the hero from.
func (p page) addZones(m *memory.Memory) {
	for _, z := range m.Standing.Stay {
		if m.Holding(z) {
			p.mark(func(at world.Pos) bool { return p.wrap.Dist(z.At, at) > z.Radius }, p.block)
		}
	}
	for _, z := range m.Standing.Avoid {
		keepOff := p.block
		if m.Holding(z) {
			keepOff = func(at world.Pos) { p.raise(at, trespassCost) }
		}
		if z.Tile != "" {
			p.markAround(m, z, keepOff)
		} else if z.Area == m.You.Area {
			p.mark(func(at world.Pos) bool { return p.wrap.Dist(z.At, at) <= z.Radius }, keepOff)
		}
	}
}

func (p page) mark(test func(world.Pos) bool, do func(world.Pos)) {
	for i := range p.costs {
		if at := p.origin.Add(world.Pos{X: i % pathing.Side, Y: i / pathing.Side}); test(at) {
			do(at)
		}
	}
}

// markAround marks the cells of a zone of tiles, each once. Its radius is less than a page.
func (p page) markAround(m *memory.Memory, z memory.Zone, do func(world.Pos)) {
	var near pathing.Costs
	id, scratch := m.Book.ID(z.Tile), page{p.wrap, p.origin, &near}
	for y := -z.Radius; y < pathing.Side+z.Radius; y++ {
		for x := -z.Radius; x < pathing.Side+z.Radius; x++ {
			at := p.wrap.Norm(p.origin.Add(world.Pos{X: x, Y: y}))
			if id == world.Unknown || m.Cells.At(at) != id {
				continue
			}
			for offset := range world.Within(z.Radius) {
				if cell := scratch.cell(at.Add(offset)); cell != nil {
					*cell = 1
				}
			}
		}
	}
	p.mark(func(at world.Pos) bool { cell := scratch.cell(at); return cell != nil && *cell != 0 }, do)
}
