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
	// Does is what the ground does to the hero, in words. Tried is true if this very cell has, and not only others of its tile.
	Does  string `json:"does,omitempty"`
	Tried bool   `json:"tried,omitempty"`
}

// Cells lists, in reading order, the cells that have search in their tile's name or in what they do.
func (s Snapshot) Cells(search string) []Cell {
	search = strings.ToLower(strings.TrimSpace(search))
	name, cells := strings.ReplaceAll(search, " ", "_"), []Cell{}
	type key struct {
		world.Place
		tile string
	}
	tiles, traps := s.TileEffects(), map[key]string{}
	for _, t := range s.Traps {
		traps[key{t.Place, t.Tile}] = t.Words()
	}
	for _, c := range s.Chunks {
		for i, id := range &c.Tiles {
			if id == world.Unknown {
				continue
			}
			k, at := &s.Book.Kinds[id], c.Pos(i)
			does, tried := traps[key{world.Place{Area: c.Area, At: at}, k.Name}]
			if effect, known := tiles[k.Name]; known && !tried {
				does = effect.String()
			}
			if strings.Contains(k.Name, name) || strings.Contains(does, search) {
				cells = append(cells, Cell{Area: c.Area, X: at.X, Y: at.Y, Tile: k.Name, Glyph: k.Glyph, Seen: c.Seen[i], Does: does, Tried: tried})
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
