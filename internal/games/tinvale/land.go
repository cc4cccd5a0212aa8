package tinvale

import (
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

const (
	size = 96
	rim  = 2 // cells of rock that nothing is cut into
)

// land is a valley being drawn. All of it is whole-number arithmetic, so that
// a seed gives the same valley on every processor.
type land struct {
	dice     realm.Dice
	rulebook world.Rulebook
	tiles    [size][size]string
	rim      string // the tile around them
	start    world.Pos
	caves    []world.Pos // the chamber at the end of each
	spawns   []realm.Spawn
	walk     pathing.Finder // the last flood from the start
}

// generate draws valleys from the seed's dice until one has room for everything, and passes a last step if that is not nil.
func generate(seed uint64, rulebook world.Rulebook, finish func(*land) bool) realm.State {
	dice := realm.Dice(seed * 0xd1342543de82ef95)
	for {
		l := &land{dice: dice, rulebook: rulebook, rim: "rock"}
		l.start = world.Pos{X: l.dice.Between(38, 57), Y: l.dice.Between(38, 57)}
		l.raiseHills()
		l.runRiver(false)
		l.runRiver(true)
		l.growPlants()
		l.foundVillage()
		l.joinUp()
		l.digCaves()
		if l.stock() && (finish == nil || finish(l)) {
			return l.state()
		}
		dice = l.dice
	}
}

func (l *land) state() realm.State {
	rows := make([]string, size)
	for p := range everywhere {
		rows[p.Y] += l.rulebook.Tiles[l.at(p)].Glyph
	}
	return realm.State{Dice: l.dice, Rows: rows, Start: l.start, Haven: haven, Spawns: l.spawns}
}

func everywhere(yield func(world.Pos) bool) {
	for i := range size * size {
		if !yield(world.Pos{X: i % size, Y: i / size}) {
			return
		}
	}
}

func inland(p world.Pos) bool { return min(p.X, p.Y) >= rim && max(p.X, p.Y) < size-rim }

func (l *land) at(p world.Pos) string {
	if !inland(p) {
		return l.rim
	}
	return l.tiles[p.Y][p.X]
}

func (l *land) set(p world.Pos, tile string) {
	if inland(p) {
		l.tiles[p.Y][p.X] = tile
	}
}

func (l *land) open(p world.Pos) bool {
	switch l.at(p) {
	case "grass", "flowers", "road", "floor", "ford", "cave_floor":
		return true
	}
	return false
}

// beside counts the neighbours of p that hold a tile.
func (l *land) beside(p world.Pos, tile string) (n int) {
	for _, d := range world.Dirs {
		if l.at(p.Add(d.Offset())) == tile {
			n++
		}
	}
	return n
}

// where lists the cells that pass a test, in reading order.
func (l *land) where(test func(world.Pos) bool) (cells []world.Pos) {
	for p := range everywhere {
		if inland(p) && test(p) {
			cells = append(cells, p)
		}
	}
	return cells
}

// costGrid lets pathing search the land at a price for each cell.
type costGrid func(world.Pos) uint8

func (cost costGrid) Fill(origin world.Pos, costs *pathing.Costs) {
	for i := range costs {
		costs[i] = cost(origin.Add(world.Pos{X: i % pathing.Side, Y: i / pathing.Side}))
	}
}

// survey floods the land from the start, for steps and reachable.
func (l *land) survey() {
	l.walk.Flood(costGrid(func(p world.Pos) uint8 {
		if l.open(p) {
			return 1
		}
		return pathing.Blocked
	}), world.Wrap{}, size*size, l.start)
}

func (l *land) reachable(p world.Pos) bool {
	_, reached := l.walk.Steps(p)
	return reached
}

func (l *land) fromStart(p world.Pos) int { return p.Sub(l.start).Len() }

// noise returns smooth values from 0 to 255, with features about scale cells wide.
func (l *land) noise(scale int) func(world.Pos) int {
	side := size/scale + 2
	knots := make([]int, side*side)
	for i := range knots {
		knots[i] = l.dice.Roll(256)
	}
	blend := func(a, b, t int) int { return a + (b-a)*t*t*(3*scale-2*t)/(scale*scale*scale) }
	return func(p world.Pos) int {
		i, tx := p.Y/scale*side+p.X/scale, p.X%scale
		return blend(blend(knots[i], knots[i+1], tx), blend(knots[i+side], knots[i+side+1], tx), p.Y%scale)
	}
}
