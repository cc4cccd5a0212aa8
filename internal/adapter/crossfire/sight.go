package crossfire

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	// viewSide is the view that is asked for. The hero is in its middle.
	viewSide = 25
	// A large picture is sent at its south-east cell, which may lie up to bigMargin outside the view.
	bigMargin = 8
	gridSide  = viewSide + bigMargin
)

// square is one cell as the server has drawn it.
type square struct {
	faces [layers]uint16
	dark  bool
}

// face is a picture that this connection has been told of.
type face struct {
	number uint16
	name   string
	// nature is nil until the face has been seen in a layer.
	*nature
	asked bool
}

// sight is the server's picture of the hero's surroundings, on one connection.
type sight struct {
	archetypes *Archetypes
	faces      map[uint16]*face
	animations map[uint16]uint16
	grid       [gridSide][gridSide]square
	// middle is the hero's cell of the grid, and walked the sum of the scrolls since the map began.
	middle, walked world.Pos
	// held is false from a new map until its first cell. A scroll in between belongs to the old one.
	held bool
}

func (s *sight) reset() { s.grid, s.walked, s.held = [gridSide][gridSide]square{}, world.Pos{}, false }

func (s *sight) side() world.Pos { return s.middle.Add(s.middle).Add(world.Pos{X: 1, Y: 1}) }

func within(at, side world.Pos) bool { return at.X >= 0 && at.Y >= 0 && at.X < side.X && at.Y < side.Y }

func (s *sight) update(changes mapUpdate) {
	for _, u := range changes {
		switch {
		case u.what == scrolled && s.held:
			s.scroll(u.at)
		case u.what == scrolled || !within(u.at, world.Pos{X: gridSide, Y: gridSide}):
		case u.what == cleared:
			s.grid[u.at.Y][u.at.X] = square{}
		case u.what == darkened:
			s.grid[u.at.Y][u.at.X].dark = u.face > 0
		default:
			s.grid[u.at.Y][u.at.X].faces[u.what], s.held = u.face, true
		}
	}
}

func (s *sight) scroll(by world.Pos) {
	old, side := s.grid, s.side()
	s.grid, s.walked = [gridSide][gridSide]square{}, s.walked.Add(by)
	for y := range side.Y {
		for x := range side.X {
			if from := by.Add(world.Pos{X: x, Y: y}); within(from, side) {
				s.grid[y][x] = old[from.Y][from.X]
			}
		}
	}
}

// face finds a picture by its number, or the first of an animation. It is nil for an empty layer.
func (s *sight) face(number uint16, layer int) *face {
	if number&animated != 0 {
		number = s.animations[number&animationID]
	}
	if number == 0 {
		return nil
	}
	f := s.faces[number]
	if f == nil {
		f = &face{number: number, name: fmt.Sprint("face", number)}
		s.faces[number] = f
	}
	if f.nature == nil {
		f.nature = s.archetypes.of(f.name, layer)
	}
	return f
}

// spot is what is on one cell of the view.
type spot struct {
	// scenery is the floor, and what is fixed to it.
	scenery [3]*face
	// part is where the cell lies in a large picture.
	part    world.Pos
	blocked bool
	dark    bool
	being   *face
	// covered is true where a large creature stands, which is named at its north-west cell.
	covered bool
	items   [3]*face
}

func (s *spot) seen() bool { return s.scenery[0] != nil }

// feature is the cell's most telling scenery.
func (s *spot) feature() *face {
	best := s.scenery[0]
	for _, f := range s.scenery[1:] {
		if f != nil && (best.fixture == "" || f.fixture != "") {
			best = f
		}
	}
	return best
}

func (s *spot) has(test func(*face) bool) bool {
	return slices.ContainsFunc(s.scenery[:], func(f *face) bool { return f != nil && test(f) })
}

// put keeps the topmost, when there are more than there is room for.
func put(into []*face, f *face) {
	if i := slices.Index(into, nil); i >= 0 {
		into[i] = f
	} else {
		into[len(into)-1] = f
	}
}

// scene is the view, sorted into spots.
type scene struct {
	spots        [viewSide][viewSide]spot
	side, middle world.Pos
	// hero is where the hero was when it was read.
	hero world.Pos
}

// at is the spot at an offset from the hero. Beyond the view it is an empty one.
func (v *scene) at(offset world.Pos) *spot {
	if at := v.middle.Add(offset); within(at, v.side) {
		return &v.spots[at.Y][at.X]
	}
	return &spot{}
}

// each yields the offset of every cell of the view, in reading order.
func (v *scene) each(yield func(world.Pos, *spot) bool) {
	for y := range v.side.Y {
		for x := range v.side.X {
			if !yield(world.Pos{X: x, Y: y}.Sub(v.middle), &v.spots[y][x]) {
				return
			}
		}
	}
}

func (s *sight) read(v *scene) {
	*v = scene{side: s.side(), middle: s.middle}
	for layer := range layers {
		for y := range gridSide {
			for x := range gridSide {
				if f := s.face(s.grid[y][x].faces[layer], layer); f != nil {
					v.place(f, layer, world.Pos{X: x, Y: y}, s.grid[y][x].dark)
				}
			}
		}
	}
}

// place spreads a picture over the cells that it covers, from its south-east one.
func (v *scene) place(f *face, layer int, last world.Pos, dark bool) {
	for y := range f.size.Y {
		for x := range f.size.X {
			part := world.Pos{X: x, Y: y}
			at := last.Sub(f.size).Add(part).Add(world.Pos{X: 1, Y: 1})
			s := v.at(at.Sub(v.middle))
			switch single := f.size.Span() == 1; {
			case f.role == creature && part != world.Pos{}:
				s.covered = true
			case f.role == creature:
				s.being = f
			case f.role == loose && layer != floorLayer:
				put(s.items[:], f)
			case layer >= firstLivingLayer && len(f.blocked) == 0 && f.fixture == "":
				// It is an arrow, a spell or the weather.
			case layer == floorLayer && single:
				s.scenery[0], s.dark, s.blocked = f, dark, len(f.blocked) > 0
			case s.seen() || single:
				if !single {
					s.part = part
				}
				s.blocked = s.blocked || slices.Contains(f.blocked, part)
				if s.seen() {
					put(s.scenery[1:], f)
				} else {
					s.scenery[0], s.dark = f, dark
				}
			}
		}
	}
}

// void reports whether a cell is not drawn because there is nothing there: it is
// beside the hero, or beyond ground that is lit and in plain sight.
func (v *scene) void(offset world.Pos) bool {
	steps := offset.Span()
	for i := range steps {
		// Both roundings are tried, so that the edge of a shadow is never taken for the end of the map.
		for _, lean := range [...]int{0, steps - 1} {
			along := func(d int) int { return (max(d, -d)*i + lean) / steps * min(max(d, -1), 1) }
			s := v.at(world.Pos{X: along(offset.X), Y: along(offset.Y)})
			if i > 0 && (!s.seen() && i < steps-1 || s.dark || s.has(func(f *face) bool { return f.opaque }) || s.blocked) {
				return false
			}
		}
	}
	return steps <= 1 || v.at(offset.Sub(world.Pos{X: min(max(offset.X, -1), 1), Y: min(max(offset.Y, -1), 1)})).seen()
}
