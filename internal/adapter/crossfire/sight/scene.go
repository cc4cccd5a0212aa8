package sight

import (
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

// middle is the hero's cell of a grid or a scene.
var middle = world.Pos{X: Radius, Y: Radius}

// Scene is the view at one moment, sorted into spots. Cells are given by their offsets
// from the hero. It does not follow the grid, and changes only when it is read again.
type Scene struct {
	spots [Side][Side]Spot
}

// At is the spot at an offset. Beyond the view it is an empty one.
func (sc *Scene) At(offset world.Pos) *Spot {
	if at := middle.Add(offset); within(at, Side) {
		return &sc.spots[at.Y][at.X]
	}
	return &Spot{}
}

// Here is the hero's own spot.
func (sc *Scene) Here() *Spot { return sc.At(world.Pos{}) }

// All yields every spot and its offset, in reading order.
func (sc *Scene) All(yield func(world.Pos, *Spot) bool) {
	for y := range Side {
		for x := range Side {
			if !yield(world.Pos{X: x, Y: y}.Sub(middle), &sc.spots[y][x]) {
				return
			}
		}
	}
}

// Read makes the scene what a grid shows now.
func (sc *Scene) Read(g *Grid, faces *Faces) {
	*sc = Scene{}
	for layer := range packet.Layers {
		for y := range gridSide {
			for x := range gridSide {
				sq := &g.squares[y][x]
				if f := faces.Resolve(sq.faces[layer], layer); f != nil {
					sc.spread(f, layer, world.Pos{X: x, Y: y}.Sub(middle), sq.dark)
				}
			}
		}
	}
}

// spread puts a picture on the cells that it covers, given its south-east one.
func (sc *Scene) spread(f *Face, layer int, southEast world.Pos, dark bool) {
	northWest := southEast.Sub(f.Size).Add(world.Pos{X: 1, Y: 1})
	single := f.Size.Span() == 1
	for y := range f.Size.Y {
		for x := range f.Size.X {
			part := world.Pos{X: x, Y: y}
			s := sc.At(northWest.Add(part))
			switch {
			case f.Role == archetype.Creature && part != world.Pos{}:
				s.Covered = true
			case f.Role == archetype.Creature:
				s.Creature = f
			case f.Role == archetype.Loose && layer != archetype.FloorLayer:
				s.Items.push(f)
			case layer >= archetype.LivingLayer && len(f.Blocked) == 0 && f.Fixture == "":
				// It is an arrow, a spell or the weather.
			case layer == archetype.FloorLayer && single:
				s.Scenery[0] = f
				s.Dark = dark
				s.Blocked = len(f.Blocked) > 0
			case s.Seen() || single:
				// A large picture adds nothing to a cell that is out of sight.
				if !single {
					s.Part = part
				}
				if !s.Seen() {
					s.Dark = dark
				}
				s.Blocked = s.Blocked || slices.Contains(f.Blocked, part)
				s.Scenery.push(f)
			}
		}
	}
}

// Void reports whether a cell is not drawn because there is nothing there: it is
// beside the hero, or beyond ground that is lit and in plain sight.
func (sc *Scene) Void(offset world.Pos) bool {
	steps := offset.Span()
	for i := 1; i < steps; i++ {
		// Both roundings are tried, so that the edge of a shadow is never taken for the end of the map.
		for _, lean := range [...]int{0, steps - 1} {
			along := func(d int) int { return (max(d, -d)*i + lean) / steps * sign(d) }
			s := sc.At(world.Pos{X: along(offset.X), Y: along(offset.Y)})
			if !s.Seen() && i < steps-1 || s.hides() {
				return false
			}
		}
	}
	return steps <= 1 || sc.At(offset.Sub(world.Pos{X: sign(offset.X), Y: sign(offset.Y)})).Seen()
}

func sign(n int) int { return min(max(n, -1), 1) }
