// Package sight keeps the server's picture of the hero's surroundings, on one connection.
//
// A [Grid] holds the numbered faces that the server has drawn, and [Faces] knows
// what each number is. Once a tick they are read into a [Scene], which sorts
// each cell's pictures into scenery, a creature and loose items.
package sight

import (
	"fmt"

	"github.com/errant/errant/internal/adapter/crossfire/archetype"
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

// spriteLength is the most characters of a face's name.
const spriteLength = 60

// Face is a picture that the server has told of.
type Face struct {
	Number uint16
	// Sprite is the picture's name, which is the same on every connection.
	Sprite string
	// Requested is true once the server has been asked for the picture itself.
	Requested bool
	// Nature is nil until [Faces.Resolve] has returned the face.
	*archetype.Nature
}

// Faces knows the pictures by the numbers that one connection gives them.
type Faces struct {
	archetypes *archetype.Table
	byNumber   map[uint16]*Face
	// animations has the first face of each.
	animations map[uint16]uint16
}

// NewFaces returns an empty set. The table may be nil.
func NewFaces(archetypes *archetype.Table) *Faces {
	return &Faces{archetypes: archetypes, byNumber: map[uint16]*Face{}, animations: map[uint16]uint16{}}
}

// Name takes in a face's name. It replaces any earlier face with that number.
func (fs *Faces) Name(p packet.FaceName) {
	fs.byNumber[p.Face] = &Face{Number: p.Face, Sprite: world.Line(p.Name, spriteLength)}
}

// Animate takes in an animation.
func (fs *Faces) Animate(p packet.Animation) { fs.animations[p.ID] = p.First &^ packet.Animated }

// Lookup returns the face with exactly this number, or nil. Its Nature may be nil.
func (fs *Faces) Lookup(number uint16) *Face { return fs.byNumber[number] }

// Resolve returns the face with a number, or the first of an animation, and nil for
// an empty layer. The layer in which a face is first resolved settles its Nature.
func (fs *Faces) Resolve(number uint16, layer int) *Face {
	if number&packet.Animated != 0 {
		number = fs.animations[number&packet.AnimationMask]
	}
	if number == 0 {
		return nil
	}
	f := fs.byNumber[number]
	if f == nil {
		f = &Face{Number: number, Sprite: fmt.Sprint("face", number)}
		fs.byNumber[number] = f
	}
	if f.Nature == nil {
		f.Nature = fs.archetypes.Of(f.Sprite, layer)
	}
	return f
}
