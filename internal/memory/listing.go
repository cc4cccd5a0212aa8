package memory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Cell is one remembered cell, for people and scripts.
type Cell struct {
	Area string `json:"area"`
	X    int    `json:"x"`
	Y    int    `json:"y"`
	// Tile is empty for a glyph that the rulebook does not list.
	Tile  string `json:"tile"`
	Glyph string `json:"glyph"`
	Seen  int    `json:"seen"`
}

// Cells lists, in reading order, the cells whose tile's name holds search.
func (s Snapshot) Cells(search string) []Cell {
	search = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(search)), " ", "_")
	cells := []Cell{}
	for _, c := range s.Chunks {
		for i, id := range &c.Tiles {
			if k := &s.Book.Kinds[id]; id != world.Unknown && strings.Contains(k.Name, search) {
				cells = append(cells, Cell{c.Area, c.Pos(i).X, c.Pos(i).Y, k.Name, k.Glyph, c.Seen[i]})
			}
		}
	}
	slices.SortFunc(cells, readingOrder)
	return cells
}

func readingOrder(a, b Cell) int { return cmp.Or(strings.Compare(a.Area, b.Area), a.Y-b.Y, a.X-b.X) }

// LastSeen keeps the n cells that were seen last, or all if n is 0. It reuses cells, and keeps their reading order.
func LastSeen(cells []Cell, n int) []Cell {
	if n == 0 || n >= len(cells) {
		return cells
	}
	slices.SortFunc(cells, func(a, b Cell) int { return cmp.Or(cmp.Compare(b.Seen, a.Seen), readingOrder(a, b)) })
	slices.SortFunc(cells[:n], readingOrder)
	return cells[:n]
}
