package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const maxCrops = 32

// Crop is a cell that is ripening, or has ripened.
type Crop struct {
	world.Place
	// Tile is the unripe one, and Grown the ticks that it is known to have had.
	Tile  string `json:"tile"`
	Grown int    `json:"grown"`
	// Own is true if the hero planted it.
	Own bool `json:"own,omitempty"`
}

// Farm follows the crops that the hero has seen, as they ripen.
type Farm struct{ m *Memory }

// Farm returns that part of the memory.
func (m *Memory) Farm() Farm { return Farm{m} }

func (f Farm) cropAt(at world.Pos) *Crop {
	if i := slices.IndexFunc(f.m.Crops, func(c Crop) bool { return c.At == at && c.Area == f.m.You.Area }); i >= 0 {
		return &f.m.Crops[i]
	}
	return nil
}

// noteCrop files that a cell has begun to ripen.
func (f Farm) noteCrop(at world.Pos) {
	m := f.m
	if c := f.cropAt(at); c != nil {
		c.Tile, c.Grown = m.TileAt(at).Name, 0
		return
	}
	crop := Crop{Place: world.Place{Area: m.You.Area, At: at}, Tile: m.TileAt(at).Name}
	m.Crops = keepOpen(m.Crops, crop, maxCrops, func(old Crop) bool { return !old.Own })
}

// grow counts some ticks toward the crops of this map, and forgets those that are gone.
func (f Farm) grow(ticks int) {
	m := f.m
	m.Crops = slices.DeleteFunc(m.Crops, func(c Crop) bool {
		ripens := m.Book.Tiles[c.Tile].Ripens
		return ripens == nil || c.Area == m.You.Area && !f.Growing(c) && m.TileAt(c.At).Name != ripens.Into
	})
	for i := range m.Crops {
		c := &m.Crops[i]
		if within := m.Book.Tiles[c.Tile].Ripens.Within; within <= 0 || c.Area == m.You.Area && m.Dist(c.At) <= within {
			c.Grown += ticks
		}
	}
}

// Growing reports whether a crop is on this map, and was unripe when it was last seen.
func (f Farm) Growing(c Crop) bool { return c.Area == f.m.You.Area && f.m.TileAt(c.At).Name == c.Tile }

// TicksToRipen is the most that a crop still needs.
func (f Farm) TicksToRipen(c Crop) int {
	if ripens := f.m.Book.Tiles[c.Tile].Ripens; ripens != nil {
		return max(ripens.Ticks-c.Grown, 0)
	}
	return 0
}

// Fenced lists the cells around the hero's own frail crops that must stay solid while those ripen.
func (f Farm) Fenced() (cells []world.Pos) {
	for _, c := range f.m.Crops {
		if c.Own && f.Growing(c) && f.m.Book.Tiles[c.Tile].Frail {
			for _, d := range world.Dirs {
				cells = append(cells, f.m.Book.Wrap.Neighbour(c.At, d))
			}
		}
	}
	return cells
}
