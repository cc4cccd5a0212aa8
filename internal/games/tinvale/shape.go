package tinvale

import (
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// raiseHills makes rock likelier the farther it is from the village.
func (l *land) raiseHills() {
	broad, fine := l.noise(18), l.noise(6)
	for p := range everywhere {
		edge := min(p.X, p.Y, size-1-p.X, size-1-p.Y)
		height := (3*broad(p)+fine(p))/4 + 2*min(l.fromStart(p), 45) + 7*max(9-edge, 0)
		if height > 232 && l.fromStart(p) > 16 {
			l.set(p, "rock")
		} else {
			l.set(p, "grass")
		}
	}
}

// runRiver winds a river past the village, with a ford now and then. Where it
// meets rock it runs underground.
func (l *land) runRiver(eastward bool) {
	place := func(along, across int) world.Pos {
		if eastward {
			return world.Pos{X: along, Y: across}
		}
		return world.Pos{X: across, Y: along}
	}
	bend := l.noise(14)
	course := l.start.X
	if eastward {
		course = l.start.Y
	}
	course += realm.Pick(&l.dice, []int{-1, 1}) * l.dice.Between(16, 21)
	nextFord := l.dice.Between(12, 24)
	for along := range size {
		tile := "water"
		if along >= nextFord {
			tile = "ford"
		}
		if along > nextFord {
			nextFord += l.dice.Between(16, 24)
		}
		middle := course + (bend(world.Pos{X: along})-128)/22
		for across := middle - 1; across <= middle+1; across++ {
			if p := place(along, across); l.at(p) == "grass" {
				l.set(p, tile)
			}
		}
	}
}

func (l *land) growPlants() {
	forest, meadow := l.noise(12), l.noise(5)
	for _, p := range l.where(func(p world.Pos) bool { return l.at(p) == "grass" && l.beside(p, "ford") == 0 }) {
		roll := l.dice.Roll(1000)
		switch {
		case l.beside(p, "water") > 0 && roll < 90:
			l.set(p, "clay_bank")
		case roll < 12+min(max(forest(p)-145, 0)*9, 360):
			l.set(p, "tree")
		case roll >= 989:
			l.set(p, "berry_bush")
		case roll >= 981, roll >= 930 && l.beside(p, "rock") > 0:
			l.set(p, "boulder")
		case meadow(p) > 185 && roll%2 == 0:
			l.set(p, "flowers")
		}
	}
}

// village is centred on the start. A space leaves the land as it is.
var village = []string{
	"    ....:....    ",
	" .......:....... ",
	" .WWWWW.:..H..H. ",
	"..W_b_W.:........",
	"..W_A_W.:..,*,...",
	"..W___W:::.......",
	":::::::::::::::::",
	".......:::..d....",
	"..H..H..:..H..H..",
	" ...d...:....... ",
	"    ....:....    ",
}

// haven is the distance from the start within which goblins do not walk.
const haven = 15

func (l *land) foundVillage() {
	book := world.NewBook(l.rulebook, nil)
	corner := l.start.Sub(world.Pos{X: len(village[0]) / 2, Y: 6})
	for y, row := range village {
		for x, glyph := range row {
			switch p := corner.Add(world.Pos{X: x, Y: y}); glyph {
			case ' ':
			case 'b':
				l.set(p, "floor")
				l.spawns = append(l.spawns, realm.Spawn{Kind: "blacksmith", Name: "Hild", At: p})
			case 'd':
				l.set(p, "grass")
				l.settleDwarf(p)
			default:
				l.set(p, book.Kinds[book.Glyph(glyph)].Name)
			}
		}
	}
}

// joinUp cuts a way to every large piece of open ground that the start cannot
// reach, and fills the small ones.
func (l *land) joinUp() {
	digging := costGrid(func(p world.Pos) uint8 {
		switch tile := l.at(p); {
		case !inland(p), tile == "wall", tile == "house", tile == "anvil":
			return pathing.Blocked
		case l.open(p):
			return 1
		}
		return 8
	})
	var finder pathing.Finder
	l.survey()
	for p := range everywhere {
		if !l.open(p) || l.reachable(p) {
			continue
		}
		piece := []world.Pos{p}
		for i := 0; i < len(piece) && len(piece) < 16; i++ {
			for _, d := range world.Dirs {
				if q := piece[i].Add(d.Offset()); l.open(q) && !slices.Contains(piece, q) {
					piece = append(piece, q)
				}
			}
		}
		if len(piece) < 16 {
			l.fill(piece)
			continue
		}
		way, _ := finder.Route(pathing.Search{Grid: digging, From: p, Targets: []world.Pos{l.start}})
		for _, q := range way {
			switch {
			case l.at(q) == "water":
				l.set(q, "ford")
			case l.at(q) == "rock":
				l.set(q, "cave_floor")
			case !l.open(q):
				l.set(q, "grass")
			}
		}
		l.survey()
	}
}

func (l *land) fill(piece []world.Pos) {
	for _, p := range piece {
		switch {
		case l.at(p) == "ford":
			l.set(p, "water")
		case l.beside(p, "rock") > 0:
			l.set(p, "rock")
		default:
			l.set(p, "tree")
		}
	}
}

// rockAround counts the rock that can be cut within radius cells of p.
func (l *land) rockAround(p world.Pos, radius int) (n int) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if q := p.Add(world.Pos{X: x, Y: y}); inland(q) && l.at(q) == "rock" {
				n++
			}
		}
	}
	return n
}

// digCaves tunnels from the cliffs toward the thickest rock, and ends each
// tunnel in a chamber.
func (l *land) digCaves() {
	cliffs := l.where(func(p world.Pos) bool {
		return l.at(p) == "rock" && l.beside(p, "grass") > 0 && l.rockAround(p, 5) > 58
	})
	for len(cliffs) > 0 && len(l.caves) < 10 {
		mouth := realm.Pick(&l.dice, cliffs)
		cliffs = slices.DeleteFunc(cliffs, func(p world.Pos) bool { return p.Sub(mouth).Len() < 20 })
		at := mouth
		for range l.dice.Between(5, 9) {
			var heading world.Pos
			best := -1
			for _, d := range world.Dirs {
				step := d.Offset()
				ahead := at.Add(world.Pos{X: 5 * step.X, Y: 5 * step.Y})
				if score := l.rockAround(ahead, 3) + l.dice.Roll(14); score > best {
					heading, best = step, score
				}
			}
			for range 3 {
				l.hollow(at, l.dice.Roll(2)+1)
				if next := at.Add(heading); inland(next) {
					at = next
				}
			}
		}
		l.hollow(at, 8)
		l.caves = append(l.caves, at)
	}
	l.survey()
}

// hollow cuts the rock within a squared distance of p.
func (l *land) hollow(p world.Pos, squared int) {
	for y := -3; y <= 3; y++ {
		for x := -3; x <= 3; x++ {
			if q := p.Add(world.Pos{X: x, Y: y}); x*x+y*y <= squared && l.at(q) == "rock" {
				l.set(q, "cave_floor")
			}
		}
	}
}
