package nav

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	// PackRadius is how near each other foes must be to fight together.
	PackRadius = 5
	// RoamTicks is how long somebody who walks about is thought to be where they were seen.
	RoamTicks = 150
	// perilDetour is how much farther a place seems for an unbeatable foe within PackRadius of it.
	perilDetour = 120
)

// Foe is a hostile creature, as far as routes are concerned.
type Foe struct {
	world.Thing
	Unbeatable bool
	// Rooted is true of a killer that stands still, and so strikes nobody beside it.
	Rooted bool
	// Shunned is true of a hostile creature that the owner has told the hero to avoid.
	Shunned bool
}

// Terrain is the remembered map, with its obstacles and dangers.
type Terrain struct {
	Obstacles
	trapIndex
	mem *memory.Memory
	// finder is for short floods that are read at once.
	finder pathing.Finder

	foes []Foe
	// roaming and rooted are where the unbeatable foes stand.
	roaming, rooted []world.Pos
	// danger changes when they have moved enough for routes to be made anew.
	danger int

	exposure exposure
	// spared are solid cells that the act in hand is not to dig through.
	spared []world.Pos
}

// SetFoes says who is about on this tick, nearest first. It keeps the slice until the next call.
func (t *Terrain) SetFoes(foes []Foe) {
	t.foes, t.roaming, t.rooted, t.danger = foes, t.roaming[:0], t.rooted[:0], 0
	for _, foe := range foes {
		if !foe.Unbeatable {
			continue
		}
		t.danger += foe.At.X>>1*7919 + foe.At.Y>>1*104729 + 1 // a hash of its two-by-two block
		// A killer that was only glimpsed may have stayed too.
		if foe.Rooted || t.mem.Book.Creatures[foe.Kind].Deadly {
			t.rooted = append(t.rooted, foe.At)
		}
		if !foe.Rooted {
			t.roaming = append(t.roaming, foe.At)
		}
	}
}

// lessons changes when the hero learns of a trap, or of a killer that stands still. A route may then have to be far longer.
func (t *Terrain) lessons() [2]int { return [2]int{len(t.cells), len(t.rooted)} }

// KnowsRooted reports whether a killer that stands still is known on this map.
func (t *Terrain) KnowsRooted() bool { return len(t.rooted) > 0 }

// Perilous reports whether a cell is a trap, or holds a killer that stands still.
func (t *Terrain) Perilous(at world.Pos) bool { return t.Trapped(at) || slices.Contains(t.rooted, at) }

// Peril is how much farther a place seems for the foes around it.
func (t *Terrain) Peril(at world.Pos) int {
	for _, foe := range t.roaming {
		if t.mem.Book.Wrap.Dist(foe, at) <= PackRadius {
			return perilDetour
		}
	}
	return 0
}

// guarded reports whether a cell is a killer's own, or in reach of an unbeatable foe.
func (t *Terrain) guarded(at world.Pos) bool {
	return slices.Contains(t.rooted, at) || slices.ContainsFunc(t.roaming, func(foe world.Pos) bool { return t.mem.Book.Wrap.Dist(foe, at) <= 1 })
}

// Surroundings floods up to limit cells around the hero, as a foe would find them: the cells that the hero
// merely keeps off are open. The result is valid until the next call of any method.
func (t *Terrain) Surroundings(limit int) *pathing.Finder {
	grid := t.known()
	grid.unbarred, grid.daring = true, heedless
	return t.flood(grid, limit, t.mem.You.At)
}

func (t *Terrain) flood(grid *costGrid, limit int, from ...world.Pos) *pathing.Finder {
	t.finder.Squeeze = t.mem.Book.Diagonal
	t.finder.Flood(grid, t.mem.Book.Wrap, limit, from...)
	return &t.finder
}

// BordersUnknown reports whether a cell lies beside one that was never seen.
func (t *Terrain) BordersUnknown(at world.Pos) bool {
	for _, d := range world.Dirs {
		if t.mem.Cells.At(t.mem.Book.Wrap.Neighbour(at, d)) == world.Unknown {
			return true
		}
	}
	return false
}

// InReach reports whether the hero could strike, take from or speak to what is at a cell.
func (t *Terrain) InReach(at world.Pos) bool { return t.mem.Reach(at) <= 1 }

// Has reports whether a cell is remembered as a tile.
func (t *Terrain) Has(at world.Pos, tile string) bool { return t.mem.TileAt(at).Name == tile }

// Adjacent is the hero's own cell, or one beside it.
type Adjacent struct {
	Dir world.Dir
	At  world.Pos
}

var hereAndBeside = [...]world.Dir{"", world.North, world.East, world.South, world.West}

// Beside finds a tile that the hero can work without moving. Where it must face that, the one that it faces comes first, and its own cell will not do.
func (t *Terrain) Beside(tile string) (Adjacent, bool) {
	m, ways := t.mem, hereAndBeside
	if m.Book.Facing {
		ways[0] = cmp.Or(m.You.Facing, ways[1])
	}
	for _, d := range ways {
		at := m.Book.Wrap.Neighbour(m.You.At, d)
		if !t.Has(at, tile) || unwanted(m, at) || m.Book.Facing && t.Occupied(at) || slices.Contains(m.Farm().Fenced(), at) && m.TileAt(at).Leaves != "" {
			continue
		}
		if !t.strikes.Has(at) || !t.avoids(at, unreachable) {
			return Adjacent{d, at}, true
		}
	}
	return Adjacent{}, false
}

// StepToward returns a free step that brings the hero nearer to a cell as the crow flies.
func (t *Terrain) StepToward(at world.Pos) (world.Dir, bool) {
	m, grid := t.mem, t.known()
	i := slices.IndexFunc(world.Dirs[:], func(d world.Dir) bool {
		next := m.Book.Wrap.Neighbour(m.You.At, d)
		return m.Book.Wrap.Dist(next, at) < m.Dist(at) && grid.free(next)
	})
	return world.Dirs[max(i, 0)], i >= 0
}

// moveTo is the step onto a neighbour.
func (t *Terrain) moveTo(at world.Pos) world.Act {
	wrap, from := t.mem.Book.Wrap, t.mem.You.At
	return world.Act{Do: world.DoMove, Dir: cmp.Or(wrap.Toward(from, at), wrap.Delta(from, at).Heading())}
}

// strikeAt returns a blow at a foe in sight that stands in the way. Only indoors is there no room to wait it out.
func (t *Terrain) strikeAt(at world.Pos) (world.Act, bool) {
	m := t.mem
	for _, foe := range t.foes {
		if foe.At == at && m.Book.Traits.Indoors && m.Sighting(foe.ID).Seen == m.Now && m.Hostile(foe.Kind) && !m.Standing.Forbids(world.Fight, foe.Kind) {
			return world.Act{Do: world.DoAttack, Thing: foe.ID}, true
		}
	}
	return world.Act{}, false
}
