package sight

import (
	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const (
	// Side is the width and the height of the view. The hero is in its middle.
	Side = 25
	// Radius is how far the hero is from each edge of the view.
	Radius = Side / 2
	// A large picture is sent at its south-east cell, which may lie outside the view.
	gridSide = Side + archetype.MaxSide
)

// square is one cell as the server has drawn it.
type square struct {
	faces [packet.Layers]uint16
	dark  bool
}

// Grid is the view as the server has drawn it. The zero Grid is that of a map that has just begun.
type Grid struct {
	squares  [gridSide][gridSide]square
	scrolled world.Pos
	drawn    bool
}

// Reset begins a new map.
func (g *Grid) Reset() { *g = Grid{} }

// Drawn reports whether any face has come since the map began.
func (g *Grid) Drawn() bool { return g.drawn }

// Scrolled is how far the hero has moved since the map began.
func (g *Grid) Scrolled() world.Pos { return g.scrolled }

// Update takes in the server's changes.
func (g *Grid) Update(changes packet.MapUpdate) {
	for _, c := range changes {
		switch {
		case c.Op == packet.Scroll:
			// A scroll that comes before a new map's first face belongs to the old map.
			if g.drawn {
				g.scroll(c.By)
			}
		case !within(c.At, gridSide):
		case c.Op == packet.Clear:
			g.squares[c.At.Y][c.At.X] = square{}
		case c.Op == packet.Shade:
			g.squares[c.At.Y][c.At.X].dark = c.Dark
		case c.Op == packet.Draw:
			g.squares[c.At.Y][c.At.X].faces[c.Layer] = c.Face
			g.drawn = true
		}
	}
}

// scroll keeps what stays in view. Whatever lies in the margin is dropped.
func (g *Grid) scroll(by world.Pos) {
	var moved [gridSide][gridSide]square
	for y := range Side {
		for x := range Side {
			if from := by.Add(world.Pos{X: x, Y: y}); within(from, Side) {
				moved[y][x] = g.squares[from.Y][from.X]
			}
		}
	}
	g.squares = moved
	g.scrolled = g.scrolled.Add(by)
}

func within(at world.Pos, side int) bool { return at.X >= 0 && at.Y >= 0 && at.X < side && at.Y < side }
