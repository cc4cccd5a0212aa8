package pacman

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/errant/errant/internal/world"
)

//go:embed maze.txt
var classic string

// The glyphs of a maze. A file has a space for floor, which the protocol keeps for what is out of sight.
const (
	wall   = '#'
	floor  = '_'
	dot    = '.'
	pellet = 'o'
	door   = '-'
	house  = 'h'
	start  = 'p'
)

// maxSide is the most cells along either side of a maze.
const maxSide = 64

// maze is the ground that a game starts from. Its edges join.
type maze struct {
	rows               []string
	wrap               world.Wrap
	start, house, door world.Pos
	// gate is the cell outside the door.
	gate     world.Pos
	walkable int
}

// parseMaze reads a drawing. Short lines are padded with floor, since editors trim trailing spaces.
// An indent that all lines share is dropped, and so are empty lines.
func parseMaze(text string) (*maze, error) {
	text = strings.Trim(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(text), "\n")
	m := &maze{}
	found := map[rune][]world.Pos{}
	lines, indent := strings.Split(text, "\n"), len(text)
	for _, line := range lines {
		if strings.TrimSpace(line) != "" {
			indent = min(indent, len(line)-len(strings.TrimLeft(line, " \t")))
		}
	}
	for y, line := range lines {
		row := []rune(strings.TrimRight(line[min(indent, len(line)):], " \t"))
		if len(row) == 0 && (len(line) <= indent || len(m.rows) == 0 || strings.TrimSpace(strings.Join(lines[y:], "")) == "") {
			continue
		} else if len(row) > maxSide || len(m.rows) == maxSide {
			return nil, fmt.Errorf("line %d: a maze is at most %d cells each way", y+1, maxSide)
		}
		for x, r := range row {
			row[x] = unicode.ToLower(r)
			found[row[x]] = append(found[row[x]], world.Pos{X: x, Y: len(m.rows)})
			switch row[x] {
			case ' ', start:
				row[x] = floor
			case wall, floor, dot, pellet, door, house:
			default:
				return nil, fmt.Errorf("line %d, column %d: %q is not one of # (wall), . (dot), o (pellet), P (start), H (house), - (door) and a space", y+1, x+1, r)
			}
		}
		m.rows, m.wrap = append(m.rows, string(row)), world.Wrap{max(m.wrap[0], len(row)), len(m.rows) + 1}
	}
	for y, row := range m.rows {
		m.rows[y] += strings.Repeat(string(floor), m.wrap[0]-len(row))
	}
	for _, glyph := range [...]rune{start, house, door} {
		if n := len(found[glyph]); n != 1 {
			return nil, fmt.Errorf("a maze has one %c, and this has %d", unicode.ToUpper(glyph), n)
		}
	}
	m.start, m.house, m.door = found[start][0], found[house][0], found[door][0]
	m.gate = m.wrap.Neighbour(m.door, m.wrap.Toward(m.house, m.door))
	return m, m.check(slices.Concat(found[dot], found[pellet]))
}

func (m *maze) check(food []world.Pos) error {
	reached := map[world.Pos]bool{m.start: true}
	for queue := []world.Pos{m.start}; len(queue) > 0; queue = queue[1:] {
		for _, d := range world.Dirs {
			if next := m.wrap.Neighbour(queue[0], d); m.open(next) && !reached[next] {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	m.walkable = len(reached)
	if !reached[m.gate] {
		return errors.New("the door (-) must lie between the house (H) and a corridor that P can reach")
	} else if !slices.ContainsFunc(food, func(at world.Pos) bool { return m.rows[at.Y][at.X] == dot }) {
		return errors.New("a maze needs at least one dot (.)")
	}
	if i := slices.IndexFunc(food, func(at world.Pos) bool { return !reached[at] }); i >= 0 {
		return fmt.Errorf("row %d, column %d cannot be reached from P", food[i].Y+1, food[i].X+1)
	}
	return nil
}

func (m *maze) open(at world.Pos) bool {
	glyph := m.rows[at.Y][at.X]
	return glyph == floor || glyph == dot || glyph == pellet
}

// corner is where ghost i makes for when it scatters.
func (m *maze) corner(i int) world.Pos {
	return world.Pos{X: (m.wrap[0] - 1) * (1 - i%2), Y: (m.wrap[1] - 1) * (i / 2)}
}
