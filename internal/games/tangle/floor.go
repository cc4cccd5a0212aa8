package tangle

import (
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// room is a rectangle of open ground. All maps share one grid.
type room struct{ origin, size world.Pos }

func (r room) cells() (cells []world.Pos) {
	for y := range r.size.Y {
		for x := range r.size.X {
			cells = append(cells, r.origin.Add(world.Pos{X: x, Y: y}))
		}
	}
	return cells
}

// floor hands out the cells of rooms, so that each room's safe cells stay connected.
type floor struct {
	dice *realm.Dice
	// safe holds the cells of rooms that do nothing to a hero. Those in kept must stay safe.
	safe, kept map[world.Pos]bool
}

func (f *floor) isSafe(p world.Pos) bool { return f.safe[p] }

// spare reports whether a cell can be given up without cutting any safe cell off.
func (f *floor) spare(p world.Pos) bool {
	return f.safe[p] && !f.kept[p] && !(world.Wrap{}).Chokes(p, f.isSafe)
}

// claim gives up a cell, if it is spare.
func (f *floor) claim(p world.Pos) bool {
	spare := f.spare(p)
	if spare {
		delete(f.safe, p)
	}
	return spare
}

// find returns a random cell of a room that passes a test.
func (f *floor) find(r room, test func(world.Pos) bool) (at world.Pos, found bool) {
	cells := shuffled(f.dice, r.cells())
	if i := slices.IndexFunc(cells, test); i >= 0 {
		return cells[i], true
	}
	return at, false
}

// keep returns a cell of a room that stays safe.
func (f *floor) keep(r room) world.Pos {
	at, _ := f.find(r, f.isSafe)
	f.kept[at] = true
	return at
}

// claimSite gives up a cell of a room, and keeps a safe one beside it. Sites are claimed while rooms are nearly empty.
func (f *floor) claimSite(r room) (at, beside world.Pos) {
	at, found := f.find(r, f.claim)
	if !found {
		panic("tangle: a room is too small for its sites")
	}
	dirs := shuffled(f.dice, world.Dirs[:])
	beside = at.Add(dirs[slices.IndexFunc(dirs, func(d world.Dir) bool { return f.safe[at.Add(d.Offset())] })].Offset())
	f.kept[beside] = true
	return at, beside
}

// claimPatch gives up as many as size cells that touch each other.
func (f *floor) claimPatch(r room, size int) []world.Pos {
	first, found := f.find(r, f.claim)
	if !found {
		return nil
	}
	patch := []world.Pos{first}
	for try := 0; try < 4*size && len(patch) < size; try++ {
		if next := realm.Pick(f.dice, patch).Add(realm.Pick(f.dice, world.Dirs[:]).Offset()); f.claim(next) {
			patch = append(patch, next)
		}
	}
	return patch
}

// claimLair gives up a cell and the eight around it, if the room has such a square with safe cells all round.
func (f *floor) claimLair(r room) (centre world.Pos, found bool) {
	square := func(centre world.Pos, radius int) []world.Pos {
		return room{centre.Sub(world.Pos{X: radius, Y: radius}), world.Pos{X: 2*radius + 1, Y: 2*radius + 1}}.cells()
	}
	centre, found = f.find(r, func(p world.Pos) bool {
		return !slices.ContainsFunc(square(p, 2), func(q world.Pos) bool { return !f.safe[q] || f.kept[q] && q.Sub(p).Span() <= 1 })
	})
	if found {
		for _, p := range square(centre, 1) {
			delete(f.safe, p)
		}
	}
	return centre, found
}
