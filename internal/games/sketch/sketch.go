// Package sketch builds a game of package realm from maps that are drawn as text.
//
// A map's characters are the glyphs of the rulebook's tiles, "@" for the start, and the
// letters of a legend, which place creatures and join cells by portals. Each map gets a
// wall round it, and its top left character is at 0,0.
package sketch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// The glyphs that every sketch uses. The laws must have tiles for Ground and Wall.
const (
	Ground = '.'
	Wall   = '#'
	Start  = '@'
)

// World is a whole game as a drawing.
type World struct {
	Laws   realm.Laws
	Areas  []Area
	Legend map[rune]Mark
	// Seed decides how creatures wander.
	Seed uint64
}

// Area is one map. A world of one map needs no Name. Map's rows are separated by white space, so they may be indented.
type Area struct{ Name, Map string }

// Mark says what a letter of the legend stands for.
type Mark struct {
	// Tile is the name of the cell's tile, if that is not the ground.
	Tile string
	// To makes the cell a portal to the one cell that is drawn with that letter. With Apply, a step onto it is not enough.
	To    rune
	Apply bool
	// Spawn, if it has a Kind, lives or lies there.
	Spawn realm.Spawn
	// Ground, if it is not zero, is what this cell does to a hero, whatever its tile.
	Ground realm.Ground
	// Changes are the tiles that the cell turns into, and when. Their At is not read.
	Changes []realm.Change
}

// Game is a running sketch.
type Game struct {
	*realm.Realm
	// Marks holds the cells of the start and of each letter of the legend, in reading order.
	// They are as the Realm's methods take them.
	Marks map[rune][]world.Pos
}

// New starts the game.
func (w World) New() (*Game, error) {
	state := realm.State{Dice: realm.Dice(w.Seed)}
	grid, err := w.layOut(&state)
	if err != nil {
		return nil, err
	}
	marks, err := w.readMarks(grid)
	if err != nil {
		return nil, err
	}
	if n := len(marks[Start]); n != 1 {
		return nil, fmt.Errorf("the maps have %d starts; draw one %c", n, Start)
	}
	state.Start = marks[Start][0]
	if err := w.furnish(&state, marks); err != nil {
		return nil, err
	}
	for _, row := range grid {
		state.Rows = append(state.Rows, string(row))
	}
	r, err := realm.New(w.Laws, state)
	if err != nil {
		return nil, fmt.Errorf("the sketch cannot be played: %w", err)
	}
	return &Game{r, marks}, nil
}

// layOut puts the maps on one grid of wall, each below the last, and adds their areas to state.
// Index 0,0 of the grid is the corner of the first map's wall.
func (w World) layOut(state *realm.State) ([][]rune, error) {
	if len(w.Areas) == 0 {
		return nil, errors.New("a sketch needs a map")
	}
	var grid [][]rune
	width := 0
	for i, area := range w.Areas {
		rows := strings.Fields(area.Map)
		if len(rows) == 0 {
			return nil, fmt.Errorf("the map %q is empty", area.Name)
		}
		if i > 0 {
			grid = append(grid, make([][]rune, realm.AreaGap)...)
		}
		size := world.Pos{X: len([]rune(rows[0])), Y: len(rows)}
		state.Areas = append(state.Areas, realm.Area{Name: area.Name, Origin: world.Pos{X: 1, Y: len(grid) + 1}, Size: size})
		grid = append(grid, nil)
		for y, row := range rows {
			if len([]rune(row)) != size.X {
				return nil, fmt.Errorf("row %d of the map %q is not %d cells long", y, area.Name, size.X)
			}
			grid = append(grid, []rune(string(Wall)+row))
		}
		grid, width = append(grid, nil), max(width, size.X+2)
	}
	for y, row := range grid {
		grid[y] = append(row, slices.Repeat([]rune{Wall}, width-len(row))...)
	}
	return grid, nil
}

// readMarks finds the start and the letters of the legend, and puts their tiles' glyphs in their place.
func (w World) readMarks(grid [][]rune) (map[rune][]world.Pos, error) {
	marks := map[rune][]world.Pos{}
	for y, row := range grid {
		for x, letter := range row {
			mark, listed := w.Legend[letter]
			if !listed && letter != Start {
				continue
			}
			tile, known := w.Laws.Rulebook.Tiles[mark.Tile]
			if !known && mark.Tile != "" {
				return nil, fmt.Errorf("the legend's %c is the tile %q, which the rulebook lacks", letter, mark.Tile)
			}
			row[x] = []rune(cmp.Or(tile.Glyph, string(Ground)))[0]
			marks[letter] = append(marks[letter], world.Pos{X: x, Y: y})
		}
	}
	return marks, nil
}

// furnish adds to state what the legend puts on each cell.
func (w World) furnish(state *realm.State, marks map[rune][]world.Pos) error {
	for _, letter := range slices.Sorted(maps.Keys(marks)) {
		mark := w.Legend[letter]
		if n := len(marks[mark.To]); mark.To != 0 && n != 1 {
			return fmt.Errorf("%c leads to %c, which is drawn %d times; draw it once", letter, mark.To, n)
		}
		for _, at := range marks[letter] {
			if mark.Spawn.Kind != "" {
				mark.Spawn.At = at
				state.Spawns = append(state.Spawns, mark.Spawn)
			}
			if mark.Ground != (realm.Ground{}) {
				state.Traps = append(state.Traps, realm.Trap{At: at, Ground: mark.Ground})
			}
			for _, change := range mark.Changes {
				if _, known := w.Laws.Rulebook.Tiles[change.Tile]; !known {
					return fmt.Errorf("%c turns into the tile %q, which the rulebook lacks", letter, change.Tile)
				}
				change.At = at
				state.Changes = append(state.Changes, change)
			}
			if mark.To != 0 {
				state.Portals = append(state.Portals, realm.Portal{From: at, To: marks[mark.To][0], Apply: mark.Apply})
			}
		}
	}
	return nil
}
