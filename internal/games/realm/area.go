package realm

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Area is a rectangle of the map that heroes know as a map of its own. They see no further than
// the cells that border it, and are told of positions from its Origin.
type Area struct {
	Name   string    `json:"name"`
	Origin world.Pos `json:"origin"`
	Size   world.Pos `json:"size"`
}

// AreaGap is the solid ground that must lie between two areas, so that no voice carries from one to the other.
const AreaGap = earshot + 1

// holds reports whether p is in the area or on its border. The zero Area is the whole map.
func (a Area) holds(p world.Pos) bool {
	p = p.Sub(a.Origin)
	return a == Area{} || p.X >= -1 && p.Y >= -1 && p.X <= a.Size.X && p.Y <= a.Size.Y
}

func (r *Realm) areaAt(p world.Pos) Area {
	if i := slices.IndexFunc(r.state.Areas, func(a Area) bool { return a.holds(p) }); i >= 0 {
		return r.state.Areas[i]
	}
	return Area{}
}

// Place returns a cell as heroes know it.
func (r *Realm) Place(p world.Pos) world.Place {
	area := r.areaAt(p)
	return world.Place{Area: area.Name, At: p.Sub(area.Origin)}
}
