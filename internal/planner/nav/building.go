package nav

import (
	"errors"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// How much farther a plot seems, in ticks.
const (
	// runUpTicks is for an open cell that the hero must come to face, and gapTicks for each open side of a frail crop.
	runUpTicks, gapTicks = 3, 5
	// lonelyTicks is for a station that is too far from the others that its recipes need.
	lonelyTicks = 12
)

const (
	// runUpRange is from how far off the hero heads for the side of a plot from which it can face that.
	runUpRange = 6
	// plotPatience is how many ticks it waits for somebody to leave a plot, and runUpPatience how many acts it spends on coming to face one.
	plotPatience, runUpPatience = 6, 24
)

var errNoRunUp = errors.New("there is no room to face it")

// BuildOn returns the next act toward a recipe's building on a cell: a step, the digging that clears the cell, or the building itself.
func (p *Plots) BuildOn(t *Trip, at world.Pos, recipe string) (world.Act, error) {
	m, tile, r := p.mem, p.mem.TileAt(at), p.mem.Book.Recipes[recipe]
	suits, equipped := r.Suits(tile), m.Abilities().HasStations(m.You.At, r)
	askew := tile.Walk && (m.Abilities().Turns() && (!m.Abilities().Faces(at) || !equipped) || at == m.You.At)
	switch {
	case !suits && !m.Abilities().CanDig(tile):
		return world.Act{}, ErrChanged
	case askew && m.Dist(at) <= runUpRange:
		t.queued++
		if act, ok := p.terrain.runUp(at, r); ok && t.queued <= runUpPatience {
			return act, nil
		} else if m.Reach(at) <= 1 || t.queued > runUpPatience {
			p.terrain.RefusedBuilding(at)
			return world.Act{}, errNoRunUp
		}
		return p.walker.Approach(t, at)
	case !equipped:
		for _, d := range world.Dirs {
			if stand := m.Book.Wrap.Neighbour(at, d); p.terrain.Free(stand) && m.Abilities().HasStations(stand, r) {
				return p.walker.to(t, false, stand)
			}
		}
		return world.Act{}, ErrChanged
	case m.Reach(at) > 1:
		return p.walker.Approach(t, at)
	case !suits:
		return p.terrain.enter(at), nil
	case slices.ContainsFunc(m.Things, func(thing world.Thing) bool { return thing.At == at && !thing.Lying() }):
		t.waited++
		if t.waited > plotPatience {
			p.terrain.avoid(at, 0, crowdedTicks, unbuildable)
			return world.Act{}, errInTheWay
		}
		return wait, nil
	}
	return world.Act{Do: world.DoMake, Recipe: recipe, Dir: p.terrain.moveTo(at).Dir}, nil
}

// mayBuild reports whether neither the owner nor the server is against building on a cell.
func (p *Plots) mayBuild(at world.Pos) bool {
	return !p.terrain.avoids(at, unbuildable) && !unwanted(p.mem, at)
}

// Wallable reports whether the hero's best wall could and may go on a cell.
func (p *Plots) Wallable(at world.Pos) bool {
	recipe, _ := p.mem.Abilities().Wall()
	tile := p.mem.TileAt(at)
	return recipe != "" && p.mayBuild(at) && !tile.Deadly && p.mem.Book.Recipes[recipe].Suits(tile)
}

// readying is how long it takes to be ready to build a recipe on a cell beside a stand. It is false if that cannot or should not be done.
// Ground that is dug out for the purpose bars no way, and nor does a building that can be walked on.
func (p *Plots) readying(grid *costGrid, r world.Recipe, stand, at world.Pos) (ticks int, ok bool) {
	m, tile, built := p.mem, p.mem.TileAt(at), p.mem.Book.Tiles[r.Builds]
	switch {
	case !p.mayBuild(at) || slices.Contains(m.Farm().Fenced(), at) || tile.Deadly || p.terrain.exposed(at):
		return 0, false
	case !tile.Walk && r.Suits(tile):
		return 0, m.Book.Wrap.Dist(stand, at) == 1
	case !tile.Walk:
		return digging(tile) + turnTicks, m.Book.Wrap.Dist(stand, at) == 1 && m.Abilities().CanDig(tile) && r.Suits(&m.Book.Kinds[m.Book.ID(tile.Leaves)])
	case !r.Suits(tile) || !p.vacant(grid, at) || p.suspect(at) || !built.Walk && p.bars(grid, at):
		return 0, false
	case stand == m.You.At && m.Abilities().Faces(at) || !m.Abilities().Turns() && m.Book.Wrap.Dist(stand, at) == 1:
		return 0, true
	}
	return runUpTicks, true
}

// PlotFor finds the best cell for a recipe's building, in a game where it matters what the ground is or which way the hero faces.
// It keeps to a zone if that is not nil.
func (p *Plots) PlotFor(recipe string, zone *memory.Zone) (plot world.Pos, found bool) {
	m, grid, flood := p.mem, p.terrain.known(), p.distances.get().finder
	r, least := m.Book.Recipes[recipe], math.MaxInt
	partners := p.partners(r.Builds)
	for i := range flood.Reached() {
		stand, steps := flood.Nth(i)
		if steps >= least {
			break
		}
		if !m.Abilities().HasStations(stand, r) {
			continue
		}
		for _, d := range world.Dirs {
			at := m.Book.Wrap.Neighbour(stand, d)
			if len(r.Stations()) > 0 && m.Abilities().Turns() && m.TileAt(at).Walk && !grid.open(m.Book.Wrap.Neighbour(stand, d.Back())) {
				continue // There is no other side to come at it from.
			}
			if zone != nil && !m.Bounds().Inside(*zone, world.Place{Area: m.You.Area, At: at}) {
				continue
			}
			cost := steps + p.drawbacks(r, partners, stand, at)
			if cost >= least {
				continue
			}
			if ticks, ok := p.readying(grid, r, stand, at); ok && cost+ticks < least {
				plot, least, found = at, cost+ticks, true
			}
		}
	}
	return plot, found
}

// partners lists the known cells of the other stations that some recipe needs together with one.
func (p *Plots) partners(station string) (cells []world.Pos) {
	book := p.mem.Book
	for _, other := range book.Stations {
		shared := func(name string) bool {
			stations := book.Recipes[name].Stations()
			return slices.Contains(stations, station) && slices.Contains(stations, other)
		}
		if other != station && slices.ContainsFunc(book.RecipeNames, shared) {
			for _, site := range p.distances.get().nearest(other) {
				cells = append(cells, site.At)
			}
		}
	}
	return cells
}

// drawbacks is what a plot will cost later: the fence that a frail crop needs, or the second set of stations that a lone one will.
func (p *Plots) drawbacks(r world.Recipe, partners []world.Pos, stand, at world.Pos) (ticks int) {
	m := p.mem
	if len(partners) > 0 && !slices.ContainsFunc(partners, func(other world.Pos) bool { return m.Book.Wrap.Delta(stand, other).Span() <= 1 }) {
		ticks += lonelyTicks
	}
	if m.Book.Tiles[r.Builds].Frail {
		ticks += gapTicks * len(p.Gaps(at))
	}
	return ticks
}

// Gaps lists the cells beside one that a creature could stand on, nearest first.
func (p *Plots) Gaps(at world.Pos) (gaps []world.Pos) {
	m := p.mem
	for _, d := range world.Dirs {
		if beside := m.Book.Wrap.Neighbour(at, d); m.TileAt(beside).Walk && p.mayBuild(beside) {
			gaps = append(gaps, beside)
		}
	}
	slices.SortStableFunc(gaps, func(a, b world.Pos) int { return m.Dist(a) - m.Dist(b) })
	return gaps
}
