package nav

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// What a trap costs a route.
const (
	// Ground that hurts costs woundCost, and up to lifeCost more for the share of the hit points that it takes.
	woundCost, lifeCost = 30, 220
	// suspectCost is for an untried cell of a tile that carries or refuses, and refusedCost for a cell that has refused.
	suspectCost, refusedCost = 200, 250
	// bargainShare divides these, for a search that has run out of cells while looking for a way round.
	bargainShare = 25
)

// daring is what a costGrid makes of traps.
type daring int

const (
	shunning   daring = iota // all are closed
	unhurt                   // those that harm are closed, and the others are dear
	braving                  // those that the hero could survive are dear
	bargaining               // they are less dear
	heedless                 // they are plain ground
)

// trapIndex is what memory says of the traps of this map, arranged for searches.
type trapIndex struct {
	mem *memory.Memory
	// cells are the armed traps. Tiles is indexed by tile id, and is empty if no tile has an effect.
	cells []*memory.Trap
	tiles []memory.Effect
}

// refresh follows each frame.
func (x *trapIndex) refresh() {
	m := x.mem
	x.cells, x.tiles = x.cells[:0], nil
	if len(m.Traps) == 0 {
		return
	}
	for i := range m.Traps {
		if t := &m.Traps[i]; m.Ground().Armed(t) {
			x.cells = append(x.cells, t)
		}
	}
	for tile, effect := range m.TileEffects() {
		if x.tiles == nil {
			x.tiles = make([]memory.Effect, len(m.Book.Kinds))
		}
		if id := m.Book.ID(tile); id != world.Unknown {
			x.tiles[id] = effect
		}
	}
}

// KnowsTraps reports whether any ground here is thought to do something to the hero.
func (x *trapIndex) KnowsTraps() bool { return len(x.cells)+len(x.tiles) > 0 }

// effectAt is what a cell has done to the hero, or else what its tile is expected to do.
func (x *trapIndex) effectAt(at world.Pos) (effect memory.Effect, tried bool) {
	if i := slices.IndexFunc(x.cells, func(t *memory.Trap) bool { return t.At == at }); i >= 0 {
		effect, tried = x.cells[i].Effect, true
	}
	if id := int(x.mem.Cells.At(at)); id < len(x.tiles) {
		if !tried {
			return x.tiles[id], false
		}
		effect.Lingers = effect.Lingers || x.tiles[id].Lingers
	}
	return effect, tried
}

// Trapped reports whether a cell is thought to do something to the hero.
func (x *trapIndex) Trapped(at world.Pos) bool {
	effect, _ := x.effectAt(at)
	return effect != memory.Effect{}
}

// hp is the hero's hit points. In a game without any, only ground that kills outright can harm it.
func (x *trapIndex) hp() world.Stat {
	const plenty = 1000
	if hp, ok := x.mem.You.Stats[world.HP]; ok {
		return world.Stat{Now: hp.Now, Most: max(hp.Most, hp.Now, 1)}
	}
	return world.Stat{Now: plenty, Most: plenty}
}

// toll is the hit points that a step is sure to cost.
func (x *trapIndex) toll(e memory.Effect) int {
	switch {
	case e.Patchy:
		return 0
	case e.Kills:
		return x.hp().Most
	}
	return e.Hurts
}

// price is what entering ground with some effect costs, where plain is its cost otherwise.
// A cell that is known to carry the hero off is on no route, since the route could not go on from there.
func (x *trapIndex) price(plain uint8, e memory.Effect, tried bool, how daring) uint8 {
	most, cost := x.hp().Most, 0
	switch {
	case plain == pathing.Blocked, how == heedless, e == memory.Effect{}:
		return plain
	case how == shunning, how == unhurt && e.Harms(), e.Carries && tried, x.toll(e) >= most:
		return pathing.Blocked
	case e.Refuses && tried:
		cost = refusedCost
	case e.Refuses, e.Carries, e.Kills:
		cost = suspectCost
	}
	if e.Hurts > 0 {
		cost = max(cost, woundCost+lifeCost*min(e.Hurts, most)/most)
	}
	if how == bargaining {
		cost /= bargainShare
	}
	return max(plain, uint8(cost))
}

// addTraps prices a page that holds the plain costs of a chunk.
func (g *costGrid) addTraps(p page, chunk *memory.Chunk) {
	x := &g.terrain.trapIndex
	for i, id := range &chunk.Tiles {
		if int(id) < len(x.tiles) {
			p.costs[i] = x.price(p.costs[i], x.tiles[id], false, g.daring)
		}
	}
	for _, t := range x.cells {
		if cost := p.cell(t.At); cost != nil {
			*cost = x.price(g.costs[x.mem.Cells.At(t.At)], t.Effect, true, g.daring)
		}
	}
}

// enters reports whether a grid lets the hero onto a cell, as far as traps go.
func (g *costGrid) enters(at world.Pos) bool {
	effect, tried := g.terrain.effectAt(at)
	return g.terrain.price(stepCost, effect, tried, g.daring) != pathing.Blocked
}

// dare sets what g makes of traps, in a copy.
func (g *costGrid) dare(how daring) *costGrid {
	bolder := *g
	bolder.daring = how
	return &bolder
}
