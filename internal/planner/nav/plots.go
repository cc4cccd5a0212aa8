package nav

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/world"
)

const (
	// plotRange is the most steps that the hero walks to find room to build.
	plotRange = 25
	// scarceTicks is how long any free cell will do, after no good one was found.
	scarceTicks = 30
	// suspectRange is how far from a refused cell the same kind of ground is expected to be refused too.
	suspectRange = 8
	// plentyRange is how near more of the same must be, for ground that is of use to be built on.
	plentyRange = 2
)

// ErrNoPlot means that a place has no room for a building.
var ErrNoPlot = errors.New("there is no room there to build without barring a way")

// Plots finds room to build.
type Plots struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	walker    *Walker
	// scarce runs after no good plot was found, and cramped after even the poor ones all barred a way.
	scarce, cramped cooldown.Timer
}

// Plot finds a cell beside the hero to build on now. A hero that is tied to a station takes any free cell.
// One that is not looks elsewhere first, if no cell here is good or it is unsafe to stand here.
func (p *Plots) Plot(tied bool, unsafe func(world.Pos) bool) (Adjacent, bool) {
	m := p.mem
	d, ok := p.plotBeside(m.You.At, tied)
	if !ok || !tied && unsafe(m.You.At) && !p.scarce.Active(m.Now) {
		return Adjacent{}, false
	}
	return Adjacent{d, m.Book.Wrap.Neighbour(m.You.At, d)}, true
}

// ToPlot walks to the nearest safe cell that has a plot beside it. Failing that, it settles for a poor plot that bars no way.
func (p *Plots) ToPlot(t *Trip, unsafe func(world.Pos) bool) (world.Act, error) {
	m := p.mem
	if len(t.targets) > 0 && t.targets[0] != m.You.At && len(t.path) > 0 {
		return p.walker.walk(t)
	}
	at, found := p.nearestStand(func(at world.Pos) bool { return at != m.You.At && !unsafe(at) })
	if !found {
		p.scarce.Start(m.Now, scarceTicks)
		at, found = p.nearestStand(func(world.Pos) bool { return true })
	}
	switch {
	case found && at == m.You.At:
		return world.Act{}, ErrChanged
	case found:
		*t = Trip{}
		return p.walker.to(t, false, at)
	}
	p.cramped.Start(m.Now, scarceTicks)
	return world.Act{}, errors.New("there is no room to build")
}

// nearestStand returns the nearest cell that passes a test and has a plot beside it.
func (p *Plots) nearestStand(test func(world.Pos) bool) (at world.Pos, found bool) {
	flood := p.distances.get().finder
	for i := range flood.Reached() {
		at, steps := flood.Nth(i)
		if steps > plotRange {
			break
		}
		if _, ok := p.plotBeside(at, false); ok && !p.terrain.Occupied(at) && test(at) && !p.terrain.avoids(at, unreachable) {
			return at, true
		}
	}
	return at, false
}

// plotBeside finds a cell beside from where a building bars no way and walls in nothing of use.
// Plain ground comes before ground that is of use.
// If any will do, it falls back on a free one, and of those on one that bars no way.
func (p *Plots) plotBeside(from world.Pos, anyWillDo bool) (world.Dir, bool) {
	m, wrap, grid := p.mem, p.mem.Book.Wrap, p.terrain.known()
	var good, fallback world.Dir
	for _, d := range world.Dirs {
		at := wrap.Neighbour(from, d)
		if !p.vacant(grid, at) {
			continue
		}
		if !p.crowds(at) && !p.suspect(at) && !p.bars(grid, at) {
			if !m.TileAt(at).Notable {
				return d, true
			}
			good = cmp.Or(good, d)
		}
		if fallback == "" || p.bars(grid, wrap.Neighbour(from, fallback)) {
			fallback = d
		}
	}
	if good != "" {
		return good, true
	}
	if fallback == "" {
		return "", false
	}
	return fallback, anyWillDo || p.cramped.Active(m.Now) || p.scarce.Active(m.Now) && !p.bars(grid, wrap.Neighbour(from, fallback))
}

// bars reports whether a building on a cell could cut a way. No way leads across an exit, which may work at a touch,
// and none may depend on a kind of ground that the hero has yet to walk on, or that has held a trap.
func (p *Plots) bars(grid *costGrid, at world.Pos) bool {
	m := p.mem
	open := func(cell world.Pos) bool { return grid.open(cell) && !m.TileAt(cell).Fixture.Leads() }
	proven := func(cell world.Pos) bool {
		tile := m.TileAt(cell)
		tricky := slices.ContainsFunc(m.Traps, func(t memory.Trap) bool { return t.Tile == tile.Name })
		return open(cell) && (m.Trodden[tile.Name] > 0 && !tricky || tile == m.TileAt(at))
	}
	return m.Book.Wrap.Chokes(at, open) || m.Book.Wrap.Chokes(at, proven) || p.wallsIn(at, open)
}

// wallsIn reports whether a cell is the only open side of something of use.
func (p *Plots) wallsIn(at world.Pos, open func(world.Pos) bool) bool {
	wrap := p.mem.Book.Wrap
	return slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool {
		thing := wrap.Neighbour(at, d)
		return p.precious(thing) && !slices.ContainsFunc(world.Dirs[:], func(side world.Dir) bool { return side != d.Back() && open(wrap.Neighbour(thing, side)) })
	})
}

func (p *Plots) vacant(grid *costGrid, at world.Pos) bool {
	m := p.mem
	return grid.open(at) && !p.precious(at) && !p.terrain.avoids(at, unbuildable) &&
		!slices.ContainsFunc(m.Things, func(t world.Thing) bool { return t.At == at })
}

// precious reports whether a cell is of use, and is not just the ground hereabouts.
func (p *Plots) precious(at world.Pos) bool {
	m, tile := p.mem, p.mem.TileAt(at)
	switch {
	case tile.Walk && tile.Fixture != "":
		return true
	case tile.In == "" && m.Book.Diggable(tile.Tile):
		return false
	case !tile.Notable || !tile.Walk:
		return tile.Notable
	}
	for offset := range world.Within(plentyRange) {
		if offset != (world.Pos{}) && m.TileAt(m.Book.Wrap.Norm(at.Add(offset))) == tile {
			return false
		}
	}
	return true
}

// crowds reports whether a building on a cell would stand against something of use.
func (p *Plots) crowds(at world.Pos) bool {
	m := p.mem
	return slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool { return p.precious(m.Book.Wrap.Neighbour(at, d)) })
}

// suspect reports whether the server has refused a building on the same kind of ground nearby.
func (p *Plots) suspect(at world.Pos) bool {
	m := p.mem
	return slices.ContainsFunc(p.terrain.patches, func(refused patch) bool {
		return refused.flaw == unbuildable && m.Book.Wrap.Dist(refused.At, at) < suspectRange && m.Cells.At(refused.At) == m.Cells.At(at)
	})
}

// PlotIn finds a cell of a zone where a building bars no way, and returns it once the hero is beside it.
// Until then it returns the next step. A zone of tiles is searched from the one at its Place.
func (p *Plots) PlotIn(t *Trip, z memory.Zone) (plot *Adjacent, step world.Act, err error) {
	m := p.mem
	if len(t.targets) > 0 && !t.beside && t.end != m.You.At && len(t.path) > 0 {
		step, err = p.walker.walk(t)
		return nil, step, err
	}
	if m.Dist(z.At) > z.Radius+1 && (len(t.targets) == 0 || t.beside) {
		step, err = p.walker.Approach(t, z.At)
		return nil, step, err
	}
	stand, dir, found := p.bestPlotIn(z)
	switch {
	case !found:
		return nil, step, ErrNoPlot
	case stand == m.You.At:
		return &Adjacent{dir, m.Book.Wrap.Neighbour(stand, dir)}, step, nil
	}
	*t = Trip{}
	step, err = p.walker.to(t, false, stand)
	return nil, step, err
}

func (p *Plots) bestPlotIn(z memory.Zone) (stand world.Pos, dir world.Dir, found bool) {
	// How much farther a plot seems that crowds something or is the place itself, and one that is suspect.
	const poorDetour, suspectDetour = plotRange, 3 * plotRange
	m, grid, flood, least := p.mem, p.terrain.known(), p.distances.get().finder, math.MaxInt
	for i := range flood.Reached() {
		from, steps := flood.Nth(i)
		if steps > min(plotRange, least) {
			break
		}
		for _, d := range world.Dirs {
			at := m.Book.Wrap.Neighbour(from, d)
			if !m.Bounds().Inside(z, world.Place{Area: m.You.Area, At: at}) || p.terrain.Occupied(from) || p.terrain.avoids(from, unreachable) ||
				!p.vacant(grid, at) || p.bars(grid, at) {
				continue
			}
			cost := steps
			if p.crowds(at) || at == z.At || m.TileAt(at).Notable {
				cost += poorDetour
			}
			if p.suspect(at) {
				cost += suspectDetour
			}
			if cost < least {
				stand, dir, found, least = from, d, true, cost
			}
		}
	}
	return stand, dir, found
}
