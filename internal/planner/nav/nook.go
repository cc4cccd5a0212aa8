package nav

import (
	"errors"
	"iter"
	"math"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// snugCells is the most that a closed space may have, to count as a shelter.
	snugCells = 6
	// nookRange is the farthest that the hero looks for a nook, in ticks.
	nookRange = 60
	// endWall is how far from the door the far end of a nook of two cells is. The hero faces that as it walks in.
	endWall = 3
	// A wall takes wallTicks, or sideWallTicks if the hero must go round to face it.
	wallTicks, sideWallTicks = 2, 8
	// A nook seems lowTicks farther for each side that missiles fly over, and springTicks nearer if the hero can drink there.
	lowTicks, springTicks = 8, 24
	// It seems perilTicks farther with a foe near it that shoots or cannot be beaten, and loyaltyTicks nearer if the hero has set out for it.
	perilTicks, loyaltyTicks = 12, 6
)

var errNoWalls = errors.New("there is nothing left to build a wall with")

// Nook is a place where the hero can wall itself in. Its Site is that of the cell that it will stand on.
type Nook struct {
	Site
	// door is the cell that is walled last. Where the hero must face that, back is a second cell to step up from, and otherwise it is At.
	door, back world.Pos
}

// Nooks finds, digs and closes shelters.
type Nooks struct {
	mem       *memory.Memory
	terrain   *Terrain
	distances *Distances
	walker    *Walker
	plots     *Plots

	// best is good for as long as the distances are those that it was made from.
	best   *Nook
	bestBy *distanceMap
	// begun is the one that the hero last worked on. Once it has entered that, it may go out again to face a gap.
	begun   Nook
	entered bool
}

// Sheltered reports whether the hero is shut in a small space, with no foe in it.
func (n *Nooks) Sheltered() bool {
	m, flood := n.mem, n.terrain.Surroundings(snugCells+1)
	return flood.Reached() <= snugCells && !slices.ContainsFunc(m.Things, func(t world.Thing) bool {
		return m.Hostile(t.Kind) && n.terrain.blocks(t) && reached(flood, t.At)
	})
}

// Nook returns the one that would be closed soonest with what the hero carries and digs out.
func (n *Nooks) Nook() (Nook, bool) {
	if d := n.distances.get(); n.bestBy != d {
		n.best, n.bestBy = n.search(d), d
	}
	if n.best == nil {
		return Nook{}, false
	}
	return *n.best, true
}

func (n *Nooks) search(d *distanceMap) (best *Nook) {
	m, least := n.mem, math.MaxInt
	recipe, walls := m.Abilities().Wall()
	if recipe == "" {
		return nil
	}
	wall, bonus := m.Book.Recipes[recipe], 0
	if slices.ContainsFunc(m.Book.Kinds, func(k world.Kind) bool { return spring(&k) && m.Cells.Holds(m.Book.ID(k.Name)) }) {
		bonus = springTicks
	}
	for i := range d.finder.Reached() {
		door, steps := d.finder.Nth(i)
		if steps > nookRange || steps-bonus-loyaltyTicks >= least {
			break
		}
		for _, way := range world.Dirs {
			nook := Nook{Site: Site{At: m.Book.Wrap.Neighbour(door, way), Steps: steps, Cost: steps}, door: door}
			nook.back = nook.At
			if m.Abilities().Turns() {
				nook.back = m.Book.Wrap.Neighbour(nook.At, way)
			}
			rank, ok := n.survey(d, &nook, wall, walls)
			rank += n.menace(door)
			if nook.door == n.begun.door && nook.At == n.begun.At {
				rank -= loyaltyTicks
			}
			if ok && rank < least && n.fit(d, nook) {
				best, least = new(nook), rank
			}
		}
	}
	return best
}

// menace is how much farther a nook seems for the foes around its door.
func (n *Nooks) menace(door world.Pos) int {
	book := n.mem.Book
	inRange := func(foe Foe) bool { return book.Wrap.Dist(foe.At, door) <= book.Creatures[foe.Kind].Range }
	if n.terrain.Peril(door) > 0 || slices.ContainsFunc(n.terrain.foes, inRange) {
		return perilTicks
	}
	return 0
}

// spring reports whether a tile beside a nook would let the hero keep up a need from inside.
func spring(k *world.Kind) bool {
	return !k.Walk && len(k.Restores) > 0 && k.Leaves == "" && k.Gives == ""
}

// survey adds to a nook's cost what it takes to dig and close it, with so many walls in the bag. It also returns that cost with its comforts.
func (n *Nooks) survey(d *distanceMap, nook *Nook, wall world.Recipe, walls int) (rank int, ok bool) {
	m, cells := n.mem, [...]world.Pos{nook.door, nook.At, nook.back}
	for i, at := range cells {
		if i > 1 && at == nook.At {
			break
		}
		tile := m.TileAt(at)
		if !tile.Walk && !m.Abilities().CanDig(tile) || tile.Fixture != "" {
			return 0, false
		}
		floor := tile
		if !tile.Walk {
			floor = &m.Book.Kinds[m.Book.ID(tile.Leaves)]
			if len(wall.Needs) == 1 && wall.Needs[tile.Gives] == 1 {
				walls++
			}
		}
		if i == 0 && !wall.Suits(floor) || i == 1 && len(m.Book.Beds) > 0 && !slices.Contains(m.Book.Beds, floor.Name) {
			return 0, false
		}
		if i > 0 {
			nook.Cost += int(d.grid.costs[m.Cells.At(at)])
		}
	}
	walls, nook.Cost = walls-1, nook.Cost+wallTicks
	comfort := 0
	for at := range n.sides(*nook) {
		switch tile := m.TileAt(at); {
		case tile.Walk && (walls <= 0 || !wall.Suits(tile)):
			return 0, false
		case tile.Walk && m.Abilities().Turns() && m.Book.Wrap.Delta(at, nook.door).Span() < endWall:
			walls, nook.Cost = walls-1, nook.Cost+sideWallTicks
		case tile.Walk:
			walls, nook.Cost = walls-1, nook.Cost+wallTicks
		case spring(tile) && comfort == 0 && m.Book.Wrap.Dist(at, nook.At) == 1:
			comfort = springTicks
		case tile.Low:
			nook.Cost += lowTicks
		case m.Cells.At(at) == world.Unknown && m.TileAt(nook.back).Walk:
			return 0, false
		}
	}
	return nook.Cost - comfort, walls >= 0
}

// fit makes the checks of a nook that take longer.
func (n *Nooks) fit(d *distanceMap, nook Nook) bool {
	t := n.terrain
	for _, at := range [...]world.Pos{nook.door, nook.At, nook.back} {
		if !d.grid.open(at) || t.Occupied(at) || t.avoids(at, unreachable) {
			return false
		}
	}
	for at := range n.sides(nook) {
		if n.mem.TileAt(at).Walk && !n.plots.mayBuild(at) {
			return false
		}
	}
	// A door that must be dug has to be on the way in.
	inside, _ := d.finder.Steps(nook.At)
	return n.plots.mayBuild(nook.door) && (n.mem.TileAt(nook.door).Walk || inside > nook.Steps)
}

// sides yields the cells around a nook, but for its door. Some may come twice.
func (n *Nooks) sides(nook Nook) iter.Seq[world.Pos] {
	book := n.mem.Book
	return func(yield func(world.Pos) bool) {
		for i, cell := range [...]world.Pos{nook.back, nook.At} {
			for _, offset := range world.Ring {
				at := book.Wrap.Norm(cell.Add(offset))
				own := at == nook.door || at == nook.At || at == nook.back || i > 0 && nook.back == nook.At
				if !own && (book.Diagonal || offset.Len() == 1) && !yield(at) {
					return
				}
			}
		}
	}
}

// Close returns the next act of getting into a nook, digging it out and walling it up. The door comes last.
func (n *Nooks) Close(t *Trip, nook Nook) (world.Act, error) {
	m, you := n.mem, n.mem.You.At
	inside := you == nook.At || you == nook.back
	recipe, walls := m.Abilities().Wall()
	n.entered = inside || n.entered && n.begun == nook && m.Dist(nook.At) <= 2*runUpRange
	n.begun, n.terrain.spared = nook, slices.Collect(n.sides(nook))
	defer func() { n.terrain.spared = nil }()
	var gap *world.Pos
	for at := range n.sides(nook) {
		if m.TileAt(at).Walk && gap == nil {
			gap = &at
		}
	}
	dug := m.TileAt(nook.At).Walk && m.TileAt(nook.back).Walk
	switch {
	case n.terrain.Occupied(nook.At) || n.terrain.Occupied(nook.back):
		return world.Act{}, ErrChanged
	case dug && walls == 0:
		return world.Act{}, errNoWalls
	case dug && gap != nil && (inside || m.Abilities().Turns() && n.entered):
		return n.plots.BuildOn(t, *gap, recipe)
	case you == nook.door, you == nook.back && you != nook.At:
		return n.terrain.enter(nook.At), nil
	case !inside:
		return n.walker.to(t, false, nook.door)
	case !dug, m.Abilities().Turns() && !m.Abilities().Faces(nook.door):
		return n.terrain.enter(nook.back), nil
	case !m.TileAt(nook.door).Walk:
		return world.Act{}, ErrChanged
	}
	return n.plots.BuildOn(t, nook.door, recipe)
}

// Loophole finds a side of the hero's cell that missiles fly over.
func (n *Nooks) Loophole() (at world.Pos, found bool) {
	m := n.mem
	for _, d := range world.Dirs {
		if at := m.Book.Wrap.Neighbour(m.You.At, d); m.TileAt(at).Low {
			return at, true
		}
	}
	return at, false
}
