package memory

import (
	"math/bits"

	"github.com/errant/errant/internal/world"
)

// AreaCells reads the remembered cells of one area, which need not be the hero's.
type AreaCells struct {
	cells *Cells
	index map[world.Pos]int
}

// In returns the cells of an area. It is valid until the next Observe.
func (c *Cells) In(area string) AreaCells { return AreaCells{c, c.areas[area]} }

// Chunk returns the chunk whose north-west cell is origin, or nil.
func (a AreaCells) Chunk(origin world.Pos) *Chunk {
	if i, known := a.index[origin]; known {
		return a.cells.chunks[i]
	}
	return nil
}

// Cell returns the tile at p and the tick at which it was last seen.
func (a AreaCells) Cell(p world.Pos) (id world.TileID, seen int) {
	origin, i := locate(p)
	if chunk := a.Chunk(origin); chunk != nil {
		return chunk.Tiles[i], chunk.Seen[i]
	}
	return world.Unknown, 0
}

// At returns the tile at p.
func (a AreaCells) At(p world.Pos) world.TileID {
	id, _ := a.Cell(p)
	return id
}

// Count is how many cells have been seen.
func (a AreaCells) Count() (n int) {
	for _, i := range a.index {
		for _, row := range &a.cells.chunks[i].known {
			n += bits.OnesCount16(row)
		}
	}
	return n
}
