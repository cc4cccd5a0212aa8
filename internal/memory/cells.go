package memory

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/errant/errant/internal/world"
)

// ChunkSide is the width and height of a chunk.
const ChunkSide = 16

// maxChunks bounds the cell memory at about two million cells. Past it, the
// chunk that has gone longest unseen is forgotten.
const maxChunks = 8192

// Chunk is a square of remembered cells, row by row. Once a snapshot holds it,
// it never changes: a later change goes to a copy with a higher Version.
type Chunk struct {
	Area    string
	Origin  world.Pos
	Version int64
	// holds has a bit for each tile id, modulo 64, that it has ever held. Searches read it of every chunk, so it lies beside Origin.
	holds uint64
	Tiles [ChunkSide * ChunkSide]world.TileID
	Seen  [ChunkSide * ChunkSide]int

	known  [ChunkSide]uint16 // a bit for each cell that has been seen
	latest int
}

// Place names the chunk.
func (c *Chunk) Place() world.Place { return world.Place{Area: c.Area, At: c.Origin} }

// Pos is the position of cell i.
func (c *Chunk) Pos(i int) world.Pos {
	return c.Origin.Add(world.Pos{X: i % ChunkSide, Y: i / ChunkSide})
}

// MayHold is false if no cell of the chunk holds the tile.
func (c *Chunk) MayHold(id world.TileID) bool { return c.holds&(1<<(id%64)) != 0 }

func (c *Chunk) put(i int, id world.TileID, tick int) {
	c.Tiles[i], c.Seen[i], c.latest = id, tick, max(c.latest, tick)
	c.known[i/ChunkSide] |= 1 << (i % ChunkSide)
	c.holds |= 1 << (id % 64)
}

// Cells is the cell memory. Its methods speak of the area that the hero is in.
type Cells struct {
	// Count is how many cells have been seen, in all areas.
	Count int

	chunks  []*Chunk
	areas   map[string]map[world.Pos]int // an index into chunks
	area    string
	here    map[world.Pos]int
	version int64 // chunks of an earlier version are shared
	recent  *Chunk
}

func locate(p world.Pos) (origin world.Pos, i int) {
	const low = ChunkSide - 1
	return world.Pos{X: p.X &^ low, Y: p.Y &^ low}, p.Y&low*ChunkSide + p.X&low
}

func (c *Cells) restore(chunks []*Chunk) {
	c.areas, c.version = map[string]map[world.Pos]int{}, 1
	for _, stored := range chunks {
		chunk := *stored
		for i, id := range chunk.Tiles {
			if id != world.Unknown {
				chunk.put(i, id, chunk.Seen[i])
				c.Count++
			}
		}
		c.enter(chunk.Area)
		c.here[chunk.Origin], c.chunks = len(c.chunks), append(c.chunks, &chunk)
		c.version = max(c.version, chunk.Version+1)
	}
}

func (c *Cells) share() []*Chunk {
	c.version++
	return slices.Clone(c.chunks)
}

func (c *Cells) enter(area string) {
	if c.areas[area] == nil {
		c.areas[area] = map[world.Pos]int{}
	}
	c.area, c.here, c.recent = area, c.areas[area], nil
}

// Chunk returns the chunk whose north-west cell is origin, or nil.
func (c *Cells) Chunk(origin world.Pos) *Chunk {
	if c.recent != nil && c.recent.Origin == origin {
		return c.recent
	}
	i, ok := c.here[origin]
	if !ok {
		return nil
	}
	c.recent = c.chunks[i]
	return c.recent
}

// Chunks yields the chunks of this area, in an order that depends only on what was seen.
func (c *Cells) Chunks() iter.Seq[*Chunk] {
	return func(yield func(*Chunk) bool) {
		for _, chunk := range c.chunks {
			if chunk.Area == c.area && !yield(chunk) {
				return
			}
		}
	}
}

// All yields every cell that is remembered, in all areas.
func (c *Cells) All(yield func(world.Place, world.TileID) bool) {
	for _, chunk := range c.chunks {
		for i, id := range &chunk.Tiles {
			if id != world.Unknown && !yield(world.Place{Area: chunk.Area, At: chunk.Pos(i)}, id) {
				return
			}
		}
	}
}

// Cell returns the tile at p and the tick at which it was last seen.
func (c *Cells) Cell(p world.Pos) (id world.TileID, seen int) {
	origin, i := locate(p)
	if chunk := c.Chunk(origin); chunk != nil {
		return chunk.Tiles[i], chunk.Seen[i]
	}
	return world.Unknown, 0
}

// At returns the tile at p.
func (c *Cells) At(p world.Pos) world.TileID {
	id, _ := c.Cell(p)
	return id
}

// Holds reports whether a tile is remembered anywhere in this area.
func (c *Cells) Holds(id world.TileID) bool {
	for chunk := range c.Chunks() {
		if id != world.Unknown && chunk.MayHold(id) && slices.Contains(chunk.Tiles[:], id) {
			return true
		}
	}
	return false
}

// see records a sighting, and returns what was remembered before.
func (c *Cells) see(p world.Pos, id world.TileID, tick int) (was world.TileID) {
	origin, i := locate(p)
	chunk := c.Chunk(origin)
	if chunk == nil {
		chunk = c.add(origin)
	} else if chunk.Version != c.version {
		chunk = new(*chunk)
		chunk.Version = c.version
		c.chunks[c.here[origin]], c.recent = chunk, chunk
	}
	was = chunk.Tiles[i]
	if was == world.Unknown {
		c.Count++
	}
	chunk.put(i, id, tick)
	return was
}

func (c *Cells) add(origin world.Pos) *Chunk {
	chunk := &Chunk{Area: c.area, Origin: origin, Version: c.version}
	slot := len(c.chunks)
	if slot < maxChunks {
		c.chunks = append(c.chunks, nil)
	} else {
		slot = 0
		for i, other := range c.chunks {
			if other.latest < c.chunks[slot].latest {
				slot = i
			}
		}
		delete(c.areas[c.chunks[slot].Area], c.chunks[slot].Origin)
	}
	c.here[origin], c.chunks[slot], c.recent = slot, chunk, chunk
	return chunk
}

// Rim yields the known cells of a chunk that lie beside an unknown one. It takes no account of wrapping.
func (c *Cells) Rim(chunk *Chunk) iter.Seq[int] {
	beside := func(dx, dy int) (known [ChunkSide]uint16) {
		if other := c.Chunk(chunk.Origin.Add(world.Pos{X: dx * ChunkSide, Y: dy * ChunkSide})); other != nil {
			known = other.known
		}
		return known
	}
	const last = ChunkSide - 1
	return func(yield func(int) bool) {
		west, east := beside(-1, 0), beside(1, 0)
		var rows [ChunkSide + 2]uint16
		rows[0], rows[ChunkSide+1] = beside(0, -1)[last], beside(0, 1)[0]
		copy(rows[1:], chunk.known[:])
		for y, row := range chunk.known {
			inner := rows[y] & rows[y+2] & (row<<1 | west[y]>>last) & (row>>1 | east[y]<<last)
			for rim := row &^ inner; rim != 0; rim &= rim - 1 {
				if !yield(y*ChunkSide + bits.TrailingZeros16(rim)) {
					return
				}
			}
		}
	}
}
