package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Crop is a cell that is ripening or frail, and the tile that it leaves if it is trampled.
type Crop struct {
	At    world.Pos `json:"at"`
	Soil  string    `json:"soil"`
	Grown int       `json:"grown"`
}

// sow notes that a cell is about to become a tile, in case that is a crop.
func (r *Realm) sow(at world.Pos, tile string) {
	if r.book.Tiles[tile].Ripens != nil && !slices.ContainsFunc(r.state.Crops, func(c Crop) bool { return c.At == at }) {
		r.state.Crops = append(r.state.Crops, Crop{At: at, Soil: r.tileAt(at).Name})
	}
}

// ripen is one tick in the life of each crop.
func (r *Realm) ripen(heroes []*Hero) {
	for i := range r.state.Crops {
		c := &r.state.Crops[i]
		beside := func(b *Being) bool { return !b.Lying() && r.dist(b.At, c.At) == 1 }
		switch tile := r.tileAt(c.At); {
		case tile.Frail && slices.ContainsFunc(r.state.Beings, beside):
			r.setTile(c.At, c.Soil)
		case tile.Ripens == nil:
		case c.Grown >= tile.Ripens.Ticks:
			c.Grown = 0
			r.setTile(c.At, tile.Ripens.Into)
		case tile.Ripens.Within == 0 || slices.ContainsFunc(heroes, func(h *Hero) bool { return r.dist(h.At, c.At) <= tile.Ripens.Within }):
			c.Grown++
		}
	}
	r.state.Crops = slices.DeleteFunc(r.state.Crops, func(c Crop) bool { return r.tileAt(c.At).Ripens == nil && !r.tileAt(c.At).Frail })
}
