package nav

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	// materialTicks is what each item that a bridge uses up is reckoned to cost, and turnTicks a turn toward what is dug.
	materialTicks, turnTicks = 4, 1
	// A cell is given digPatience times as many acts as it should take, and is then kept off for undugTicks.
	digPatience, undugTicks = 4, 300
)

// workable is the ground that is known, with what the hero could dig through or bridge at the ticks that this takes.
func (t *Terrain) workable() *costGrid {
	g, m := t.known(), t.mem
	if !m.Book.Traits.Digging {
		return g
	}
	for id := range m.Book.Kinds {
		if k := &m.Book.Kinds[id]; !k.Walk {
			if ticks, ok := clearing(m, k); ok {
				g.costs[id], g.digs = uint8(min(stepCost+ticks, math.MaxUint8)), true
			}
		}
	}
	g.covered = t.UnderCover()
	g.spared = append(m.Farm().Fenced(), t.spared...)
	for _, b := range m.Buildings {
		if b.Area == m.You.Area && m.Book.IsWall(b.Tile) {
			g.spared = append(g.spared, b.At)
		}
	}
	g.spared = slices.DeleteFunc(g.spared, func(at world.Pos) bool { return m.TileAt(at).Walk })
	return g
}

// clearing is how long it takes to make a way through or over a solid tile, if the hero can.
func clearing(m *memory.Memory, k *world.Kind) (ticks int, ok bool) {
	if m.Book.Facing {
		ticks = turnTicks
	}
	if m.Abilities().CanDig(k) {
		return ticks + digging(k), true
	}
	name := m.Abilities().Bridge(k)
	if name == "" {
		return 0, false
	}
	r := m.Book.Recipes[name]
	built, spent := &m.Book.Kinds[m.Book.ID(r.Builds)], r.Needs.Total()
	if !built.Walk {
		ticks += digging(built)
		spent -= min(r.Needs[built.Gives], max(built.Yield, 1))
	}
	return ticks + min(max(r.Ticks, 1), math.MaxUint8) + materialTicks*min(spent, math.MaxUint8), true
}

func digging(k *world.Kind) int {
	return min(max(k.Ticks, 1), math.MaxUint8) * min(max(k.Yield, 1), math.MaxUint8)
}

// clear returns the act that goes toward making a way onto a solid cell beside the hero. It is false if there is none.
func (t *Terrain) clear(at world.Pos) (world.Act, bool) {
	m, k := t.mem, t.mem.TileAt(at)
	if k.Walk || !m.Book.Traits.Digging {
		return wait, false
	}
	way := t.moveTo(at).Dir
	if m.Abilities().CanDig(k) {
		return world.Act{Do: world.DoGather, Dir: way}, true
	}
	recipe := m.Abilities().Bridge(k)
	return world.Act{Do: world.DoMake, Recipe: recipe, Dir: way}, recipe != ""
}

// enter is the step onto a neighbour, or the work that must come first.
func (t *Terrain) enter(at world.Pos) world.Act {
	if act, solid := t.clear(at); solid {
		return act
	}
	return t.moveTo(at)
}

// digOn counts an act of work on the next cell of a trip, and gives the cell up if it will not give way.
func (w *Walker) digOn(t *Trip, act world.Act) (world.Act, error) {
	next := t.path[0]
	t.pushed++
	if t.pushed > digPatience*(1+max(w.mem.TileAt(next).Yield, 1))+w.mem.Ahead.Ticks {
		t.pushed = 0
		w.terrain.avoid(next, 0, undugTicks, impassable)
		return world.Act{}, ErrChanged
	}
	return act, nil
}

// Tunnel returns the next act of going some cells along a line, through whatever the hero can dig or bridge and round all else.
// Wherever the hero has been meanwhile, it takes up the work at the first cell that is still to do.
func (w *Walker) Tunnel(t *Trip, from world.Pos, way world.Dir, cells int) (world.Act, error) {
	m, grid, last := w.mem, w.terrain.workable(), from
	for range cells {
		next := m.Book.Wrap.Neighbour(last, way)
		tile := m.TileAt(next)
		tools, makings := m.Abilities().ToPass(tile)
		switch {
		case m.Cells.At(next) != world.Unknown && (tile.Walk || !grid.open(next) && len(tools)+len(makings) == 0):
			last = next
		case m.You.At != last && m.TileAt(last).Walk:
			return w.to(t, false, last)
		case m.You.At == last && grid.open(next):
			t.aim(false, next)
			t.path, t.end = []world.Pos{next}, next
			return w.digOn(t, w.terrain.enter(next))
		default:
			return w.to(t, false, next)
		}
	}
	return w.ToCell(t, last)
}

// spread floods a grid from the hero, by cost if some of it must be dug.
func (g *costGrid) spread(flood *pathing.Finder, limit int) (whole bool) {
	m := g.terrain.mem
	flood.Squeeze = m.Book.Diagonal
	if g.digs {
		return flood.Spread(g, m.Book.Wrap, limit, m.You.At)
	}
	return flood.Flood(g, m.Book.Wrap, limit, m.You.At)
}

// Ground is the tile that a cell is remembered as.
func (t *Terrain) Ground(at world.Pos) *world.Kind { return t.mem.TileAt(at) }

// Sees reports whether a cell is in sight now.
func (t *Terrain) Sees(at world.Pos) bool { return t.mem.InView(at) }
