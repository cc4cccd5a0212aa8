// Package world holds the nouns of a game, as a Go program and Errant pass them to each other.
//
// A game describes itself in a [Rulebook]. Each tick it sends a [Frame], and the hero answers with an [Act].
// These are the core of the line protocol, with the same JSON. The project's docs/protocol.md is their full contract.
// It also has parts that these types leave out, such as shops, exits and nights, which a game can use by serving the protocol itself.
//
// Later releases may add fields and constants, so write a struct with the names of its fields.
package world

import inner "github.com/errant/errant/internal/world"

// Pos is a cell. X grows to the east, and Y to the south.
type Pos struct{ X, Y int }

// Step returns the neighbour of p in a direction, or p itself if d is none of the four.
func (p Pos) Step(d Dir) Pos { return Pos(inner.Pos(p).Add(inner.Dir(d).Offset())) }

// MarshalJSON writes [x, y].
func (p Pos) MarshalJSON() ([]byte, error) { return inner.Pos(p).MarshalJSON() }

// UnmarshalJSON reads [x, y].
func (p *Pos) UnmarshalJSON(data []byte) error { return (*inner.Pos)(p).UnmarshalJSON(data) }

// Dir is the way of one step. The empty Dir means the hero's own cell.
type Dir string

// The four directions.
const (
	North Dir = "north"
	East  Dir = "east"
	South Dir = "south"
	West  Dir = "west"
)

// Bag counts things by name: items carried, ingredients, or points restored.
type Bag map[string]int

// Stat is the hit points or a need. More is better.
type Stat struct{ Now, Most int }

// MarshalJSON writes [now, most].
func (s Stat) MarshalJSON() ([]byte, error) { return inner.Stat(s).MarshalJSON() }

// UnmarshalJSON reads [now, most].
func (s *Stat) UnmarshalJSON(data []byte) error { return (*inner.Stat)(s).UnmarshalJSON(data) }
