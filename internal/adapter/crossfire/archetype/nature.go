// Package archetype says what each of Crossfire's pictures stands for.
//
// The server names the pictures in view, and says nothing else of them. A
// [Table], read from the game's archetypes file, gives the [Nature] of each.
// What no table lists is guessed from its name and its layer.
package archetype

import (
	"cmp"
	"strings"

	"github.com/errant/errant/internal/world"
)

// The layers of a cell at which each sort of picture begins.
const (
	FloorLayer  = 0
	ItemLayer   = 3
	LivingLayer = 6
)

// MaxSide is the most cells that a picture is taken to cover, in either direction.
const MaxSide = 8

// kindLength is the most characters of a Kind.
const kindLength = 28

// Role is what a face stands for.
type Role int

// The roles.
const (
	Scenery Role = iota
	Creature
	Loose // it can be picked up
)

// Nature is what is believed of everything with one face. It is shared, and must not be changed.
type Nature struct {
	Name    string
	Role    Role
	Fixture world.Fixture
	// Size is the cells that its picture covers, and Blocked those of them that cannot be walked on.
	Size    world.Pos
	Blocked []world.Pos
	Opaque  bool
	// Guessed is true if no archetype says so.
	Guessed bool

	// Peaceable is true of what starts no fight, Folk of what looks like a person, and Player of what looks like a player.
	Peaceable, Folk, Player bool
	HP, Damage, Exp, Armour int
	// Aim is its weapon class, where lower is better.
	Aim int
	// Menace is its blows a tick, and more for its spells and poisons.
	Menace float64

	Value, Grams, Food int
	Coin               bool
	Gear               Gear
	// grade ends its Kind, if other gear has the same name.
	grade string
	// object is its archetype's own name.
	object string
}

// Kind is its name as a rulebook has it.
func (n *Nature) Kind() string { return cmp.Or(world.Slug(n.Name, kindLength), "thing") + n.grade }

// Monstrous reports whether a creature of this nature is usually a foe.
func (n *Nature) Monstrous() bool { return !n.Peaceable && !n.Folk }

// KnownFolk reports whether an archetype says that it is a person. A guess takes every creature for one.
func (n *Nature) KnownFolk() bool { return n.Folk && !n.Guessed }

// Stem is a face's name without its ending, which changes with facing and frame.
func Stem(face string) string {
	name, _, _ := strings.Cut(face, ".")
	return name
}
