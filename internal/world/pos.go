package world

import (
	"encoding/json"
	"fmt"
	"iter"
	"slices"
	"strconv"
)

// MaxCoord bounds both coordinates, so that sums of distances cannot overflow.
const MaxCoord = 1 << 28

// Pos is a cell. X grows east and Y grows south. In JSON it is [x, y].
type Pos struct{ X, Y int }

// Add returns p moved by q.
func (p Pos) Add(q Pos) Pos { return Pos{p.X + q.X, p.Y + q.Y} }

// Sub returns the offset from q to p.
func (p Pos) Sub(q Pos) Pos { return Pos{p.X - q.X, p.Y - q.Y} }

// Len is the number of steps that the offset p takes on open ground.
func (p Pos) Len() int { return abs(p.X) + abs(p.Y) }

// Way names the offset p as one of eight compass points, or "here".
func (p Pos) Way() string {
	ns, ew := South, East
	if p.Y < 0 {
		ns = North
	}
	if p.X < 0 {
		ew = West
	}
	// 12/5 is close to tan 67.5°, which gives each point an equal sector.
	switch x, y := abs(p.X), abs(p.Y); {
	case x == 0 && y == 0:
		return "here"
	case 5*x > 12*y:
		return string(ew)
	case 5*y > 12*x:
		return string(ns)
	}
	return string(ns) + "-" + string(ew)
}

func (p Pos) String() string { return strconv.Itoa(p.X) + "," + strconv.Itoa(p.Y) }

// MarshalJSON writes [x, y].
func (p Pos) MarshalJSON() ([]byte, error) { return []byte("[" + p.String() + "]"), nil }

// UnmarshalJSON reads [x, y].
func (p *Pos) UnmarshalJSON(data []byte) error {
	x, y, err := pair(data, "a position is [x, y]")
	if err != nil {
		return err
	}
	if max(x, -x, y, -y) > MaxCoord {
		return fmt.Errorf("a coordinate is at most %d from zero, not %.40s", MaxCoord, data)
	}
	*p = Pos{int(x), int(y)}
	return nil
}

// pair reads an array of two numbers. Null is two zeros.
func pair(data []byte, shape string) (a, b float64, err error) {
	var v []float64
	if err := json.Unmarshal(data, &v); err != nil || v != nil && len(v) != 2 {
		return 0, 0, fmt.Errorf("%s, not %.40s", shape, data)
	}
	if v == nil {
		return 0, 0, nil
	}
	return v[0], v[1], nil
}

// Place is a cell of one map, in a game that may have several.
type Place struct {
	Area string `json:"area,omitempty"`
	At   Pos    `json:"at"`
}

// Dir is the way of one step. The empty Dir is the hero's own cell.
type Dir string

// The four directions.
const (
	North Dir = "north"
	South Dir = "south"
	East  Dir = "east"
	West  Dir = "west"
)

// Dirs lists the directions clockwise, in the order that breaks all ties.
var Dirs = [4]Dir{North, East, South, West}

// Offset is one step along d. It is zero unless d is one of [Dirs].
func (d Dir) Offset() Pos {
	switch d {
	case North:
		return Pos{0, -1}
	case South:
		return Pos{0, 1}
	case East:
		return Pos{1, 0}
	case West:
		return Pos{-1, 0}
	}
	return Pos{}
}

// Diagonals are the further directions of a game that allows them, clockwise.
var Diagonals = [4]Dir{"northeast", "southeast", "southwest", "northwest"}

// Reach is one step along d, which may be diagonal.
func (d Dir) Reach() Pos {
	if len(d) <= len(North) {
		return d.Offset()
	} else if i := slices.Index(Diagonals[:], d); i >= 0 {
		return Ring[2*i+1]
	}
	return Pos{}
}

// Heading is the step, which may be diagonal, that the offset p is. It is empty for any other offset.
func (p Pos) Heading() Dir {
	switch i := slices.Index(Ring[:], p); {
	case i < 0:
		return ""
	case i%2 == 0:
		return Dirs[i/2]
	default:
		return Diagonals[i/2]
	}
}

// Span is the number of steps that the offset p takes where they may be diagonal.
func (p Pos) Span() int { return max(abs(p.X), abs(p.Y)) }

// Back is the opposite direction. The empty Dir is its own opposite.
func (d Dir) Back() Dir {
	for i, way := range Dirs {
		if way == d {
			return Dirs[(i+2)%len(Dirs)]
		}
	}
	return ""
}

// Valid reports whether d is one of [Dirs].
func (d Dir) Valid() bool { return d.Offset() != Pos{} }

// Wrap is the width and height of a map whose edges join. An axis of size
// zero does not wrap, so the zero Wrap is the endless plane.
type Wrap [2]int

// Norm returns the name that the server uses for cell p.
func (w Wrap) Norm(p Pos) Pos { return Pos{mod(p.X, w[0]), mod(p.Y, w[1])} }

// Neighbour returns the neighbour of p along d.
func (w Wrap) Neighbour(p Pos, d Dir) Pos { return w.Norm(p.Add(d.Reach())) }

// Delta returns the shortest offset from a to b.
func (w Wrap) Delta(a, b Pos) Pos { return Pos{short(b.X-a.X, w[0]), short(b.Y-a.Y, w[1])} }

// Dist is the number of steps from a to b on open ground.
func (w Wrap) Dist(a, b Pos) int { return w.Delta(a, b).Len() }

// Toward returns the step from a to its neighbour b, or "" if b is none.
func (w Wrap) Toward(a, b Pos) Dir {
	for _, d := range Dirs {
		if w.Neighbour(a, d) == b {
			return d
		}
	}
	return ""
}

// Ring lists the eight offsets around a cell, clockwise from north.
var Ring = [8]Pos{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// Within yields the offsets that are at most some steps long.
func Within(steps int) iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		for y := -steps; y <= steps; y++ {
			for x := abs(y) - steps; x <= steps-abs(y); x++ {
				if !yield(Pos{x, y}) {
					return
				}
			}
		}
	}
}

// Chokes reports whether blocking p could cut a way: whether the open cells
// beside it fail to join up through the eight cells around it.
func (w Wrap) Chokes(p Pos, open func(Pos) bool) bool {
	var free [8]bool
	for i, o := range Ring {
		free[i] = open(w.Norm(p.Add(o)))
	}
	groups := 0
	for i := 0; i < 8; i += 2 {
		if free[i] && (!free[(i+7)%8] || !free[(i+6)%8]) {
			groups++
		}
	}
	return groups > 1
}

func mod(v, size int) int {
	if size <= 0 || uint(v) < uint(size) {
		return v
	}
	return (v%size + size) % size
}

func short(d, size int) int {
	d = mod(d, size)
	if size > 0 && 2*d > size {
		return d - size
	}
	return d
}

func abs(v int) int { return max(v, -v) }
