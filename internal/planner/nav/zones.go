package nav

import (
	"math"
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
	if !f.Leads() || !m.Bounds().Confined() {
		return false
	}
	return f != world.Till || slices.ContainsFunc(m.Standing.Stay, func(z memory.Zone) bool { return z.Radius < memory.WholeMap })
}

// unwanted reports whether a cell is no place to work, by the owner's rules.
func unwanted(m *memory.Memory, at world.Pos) bool {
	place := world.Place{Area: m.You.Area, At: at}
	return m.Standing.Limits() && slices.ContainsFunc(m.Standing.Avoid, func(z memory.Zone) bool { return m.Bounds().Inside(z, place) })
}

// tether is how far off a cell may be, and still be in reach of the ground that the hero is to stay on.
func tether(m *memory.Memory) int {
	steps := math.MaxInt
	for _, z := range m.Standing.Stay {
		if m.Standing.Limits() && z.Tile == "" && m.Bounds().Holding(z) {
			steps = min(steps, m.Dist(z.At)+z.Radius+1)
		}
	}
	return steps
}

// addZones closes the cells that the owner's rules keep the hero from.
func (p page) addZones(m *memory.Memory) {
	for _, z := range m.Standing.Stay {
		if m.Bounds().Holding(z) && p.fromCentre(z.At)+pathing.Side > z.Radius {
			p.mark(func(at world.Pos) bool { return p.wrap.Dist(z.At, at) > z.Radius }, p.block)
		}
	}
	for _, z := range m.Standing.Avoid {
		keepOff := p.block
		if m.Bounds().Holding(z) {
			keepOff = func(at world.Pos) { p.raise(at, trespassCost) }
		}
		if z.Tile != "" {
			p.markAround(m, z, keepOff)
		} else if z.Area == m.You.Area && p.fromCentre(z.At)-pathing.Side <= z.Radius {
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

// fromCentre is how far a cell is from the page's middle. No cell of the page is more than a side from that.
func (p page) fromCentre(at world.Pos) int {
	return p.wrap.Dist(at, p.origin.Add(world.Pos{X: pathing.Side / 2, Y: pathing.Side / 2}))
}

// markAround marks the cells of a zone of tiles, each once. Its radius is less than a page.
func (p page) markAround(m *memory.Memory, z memory.Zone, do func(world.Pos)) {
	id := m.Book.ID(z.Tile)
	if id == world.Unknown {
		return
	}
	marked := page{p.wrap, p.origin, new(pathing.Costs)}
	around := func(at world.Pos) {
		for offset := range world.Within(z.Radius) {
			if cell := marked.cell(at.Add(offset)); cell != nil && *cell == 0 {
				*cell = 1
				do(at.Add(offset))
			}
		}
	}
	if chunk := m.Cells.Chunk(p.origin); chunk != nil && chunk.MayHold(id) {
		for i, tile := range &chunk.Tiles {
			if tile == id {
				around(chunk.Pos(i))
			}
		}
	}
	// What is left is the margin, and on a map that wraps, any part of the page that lies past its edge.
	for y := -z.Radius; y < pathing.Side+z.Radius; y++ {
		for x := -z.Radius; x < pathing.Side+z.Radius; x++ {
			inside := min(x, y) >= 0 && max(x, y) < pathing.Side && p.wrap == world.Wrap{}
			if at := p.origin.Add(world.Pos{X: x, Y: y}); !inside && m.Cells.At(p.wrap.Norm(at)) == id {
				around(at)
			}
		}
	}
}
