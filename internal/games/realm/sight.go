package realm

import (
	"math"
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// ray is a cell within sight, and the two ways that a line to it rounds. It is
// seen if either is clear, so that a hero can see along a wall.
type ray struct {
	to    world.Pos
	lines [2][]world.Pos
}

func castRays(sight int) []ray {
	var rays []ray
	for y := -sight; y <= sight; y++ {
		for x := -sight; x <= sight; x++ {
			if x*x+y*y > sight*sight+sight {
				continue
			}
			r, steps := ray{to: world.Pos{X: x, Y: y}}, max(x, -x, y, -y)
			for i := 1; i < steps; i++ {
				for k, lean := range [2]float64{0.7, 0.3} {
					along := func(v int) int {
						return int(math.Copysign(math.Floor(math.Abs(float64(v*i))/float64(steps)+lean), float64(v)))
					}
					r.lines[k] = append(r.lines[k], world.Pos{X: along(x), Y: along(y)})
				}
			}
			rays = append(rays, r)
		}
	}
	return rays
}

// viewport is the square around one hero, with Unknown for what it cannot see.
type viewport struct {
	sight int
	tiles []world.TileID
}

func (o viewport) index(offset world.Pos) int {
	return (offset.Y+o.sight)*(2*o.sight+1) + offset.X + o.sight
}

func (o viewport) sees(offset world.Pos) bool {
	return max(offset.X, -offset.X, offset.Y, -offset.Y) <= o.sight && o.tiles[o.index(offset)] != world.Unknown
}

func (r *Realm) look(from world.Pos, area Area) viewport {
	sight := r.laws.Body.Sight
	o := viewport{sight, make([]world.TileID, (2*sight+1)*(2*sight+1))}
	for _, ray := range r.rays {
		if p := from.Add(ray.to); area.holds(p) {
			o.tiles[o.index(ray.to)] = r.idAt(p)
		}
	}
	all := slices.Clone(o.tiles)
	blocks := func(p world.Pos) bool { return r.opaque[all[o.index(p)]] }
	for i := range r.rays {
		if ray := &r.rays[i]; slices.ContainsFunc(ray.lines[0], blocks) && slices.ContainsFunc(ray.lines[1], blocks) {
			o.tiles[o.index(ray.to)] = world.Unknown
		}
	}
	return o
}

// Frame is what the named hero, who must have joined, sees of the last tick.
func (r *Realm) Frame(name string) world.Frame {
	h := r.byName[name]
	area := r.areaAt(h.At)
	o := r.look(h.At, area)
	side := 2*o.sight + 1
	rows := make([]string, side)
	for y := range rows {
		var row strings.Builder
		row.Grow(side)
		for _, id := range o.tiles[y*side:][:side] {
			if id == world.Unknown {
				row.WriteByte(' ')
			} else {
				row.WriteString(r.book.Kinds[id].Glyph)
			}
		}
		rows[y] = row.String()
	}
	var things []world.Thing
	for _, b := range r.state.Beings {
		if o.sees(r.book.Wrap.Delta(h.At, b.At)) {
			thing := b.Thing
			if thing.Items != nil {
				thing.Items = thing.Items.Clone()
			}
			things = append(things, thing)
		}
	}
	for _, missile := range r.state.Missiles {
		if o.sees(r.book.Wrap.Delta(h.At, missile.At)) {
			things = append(things, missile)
		}
	}
	for _, other := range r.state.Heroes {
		if other != h && other.here && o.sees(r.book.Wrap.Delta(h.At, other.At)) {
			things = append(things, other.thing())
		}
	}
	for i := range things {
		things[i].At = things[i].At.Sub(area.Origin)
	}
	return world.Frame{
		N: r.state.Tick, You: r.avatar(h).you(), Things: things, Events: h.events, Result: h.result, Dark: r.dark(),
		View: world.View{Origin: h.At.Sub(area.Origin).Sub(world.Pos{X: o.sight, Y: o.sight}), Rows: rows},
	}
}
