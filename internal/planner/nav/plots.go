package nav

import (
	"errors"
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
)

// Plots finds room to build.
type Plots struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	walker    *Walker
	scarce    cooldown.Timer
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

// ToPlot walks to the nearest safe cell that has a plot beside it.
func (p *Plots) ToPlot(t *Trip, unsafe func(world.Pos) bool) (world.Act, error) {
	m := p.mem
	if len(t.targets) > 0 && t.targets[0] != m.You.At && len(t.path) > 0 {
		return p.walker.walk(t)
	}
	flood := p.distances.get().finder
	for i := 1; i < flood.Reached(); i++ {
		at, steps := flood.Nth(i)
		if steps > plotRange {
			break
		}
		if _, ok := p.plotBeside(at, false); ok && !p.terrain.Occupied(at) && !unsafe(at) && !p.terrain.avoids(at, unreachable) {
			*t = Trip{}
			return p.walker.to(t, false, at)
		}
	}
	p.scarce.Start(m.Now, scarceTicks)
	return world.Act{}, errors.New("there is no room to build")
}

// plotBeside finds a cell beside from where a building bars no way and walls in nothing of use.
// If any will do, it falls back on a free one, and of those on one that bars no way.
func (p *Plots) plotBeside(from world.Pos, anyWillDo bool) (world.Dir, bool) {
	m, wrap, grid := p.mem, p.mem.Book.Wrap, p.terrain.known()
	var fallback world.Dir
	for _, d := range world.Dirs {
		at := wrap.Neighbour(from, d)
		if !grid.open(at) || m.TileAt(at).Notable || p.terrain.avoids(at, unbuildable) ||
			slices.ContainsFunc(m.Things, func(t world.Thing) bool { return t.At == at }) {
			continue
		}
		crowds := slices.ContainsFunc(world.Dirs[:], func(d world.Dir) bool { return m.TileAt(wrap.Neighbour(at, d)).Notable })
		suspect := slices.ContainsFunc(p.terrain.patches, func(refused patch) bool {
			return refused.flaw == unbuildable && wrap.Dist(refused.At, at) < suspectRange && m.Cells.At(refused.At) == m.Cells.At(at)
		})
		if !crowds && !suspect && !wrap.Chokes(at, grid.open) {
			return d, true
		}
		if fallback == "" || wrap.Chokes(wrap.Neighbour(from, fallback), grid.open) {
			fallback = d
		}
	}
	return fallback, fallback != "" && (anyWillDo || p.scarce.Active(m.Now))
}
