package world

import (
	"slices"
	"strings"
)

// This file has the nouns of a game of rooms, which is played in lines of text. There a map is a graph and not a grid:
// everything in a room is in reach, and a move goes by a named way out. They are no part of the line protocol.

// Room is what a frame shows of the room that the hero is in.
type Room struct {
	// ID is the server's own name for it. Most servers give none.
	ID          string
	Title, Text string
	Ways        []Way
	// Dark means that it cannot be seen, and so has no title.
	Dark bool
	// Features are the tiles that it has, such as a fountain.
	Features []string
	// Visit rises each time that the hero enters a room, which may look just like the last.
	// Via is the way that it came by, or is empty if it was carried there or fled blindly.
	Visit int
	Via   Dir
}

// Way is a way out of a room.
type Way struct {
	Dir Dir
	// Door means that one has been seen there. Hinted means that only the room's prose speaks of the way.
	Door, Hinted bool
}

// Home is the way that leads from any room to one and the same, where a game has a command for that.
const Home Dir = "recall"

// The ways between floors.
const (
	Up   Dir = "up"
	Down Dir = "down"
)

// Compass lists the ways that have an opposite, each beside that one.
var Compass = [...]Dir{North, South, East, West, Up, Down, "northeast", "southwest", "northwest", "southeast", "in", "out"}

// Opposite is the way by which a move between rooms is usually undone. It is empty for a way that is only a name.
func (d Dir) Opposite() Dir {
	if i := slices.Index(Compass[:], d); i >= 0 {
		return Compass[i^1]
	}
	return ""
}

// The acts of a game of rooms.
const (
	// DoRest sits or lies down, until any act but a wait. DoFollow has the server lead the hero after a player, for as long as it is repeated.
	DoRest   Do = "rest"
	DoFollow Do = "follow"
	// DoTry sends a Command if it is harmless, and DoType sends the owner's own as it is.
	DoTry  Do = "try"
	DoType Do = "type"
)

// MaxCommand is the most characters in a command.
const MaxCommand = 200

// The stats of a game of rooms, beside HP. Moves are spent by walking, and come back with rest.
const (
	Moves = "moves"
	Food  = "food"
	Water = "water"
	Level = "level"
)

// The items that a refusal may ask for by what they do, and the slot of the second.
const (
	Key   = "key"
	Light = "light"
)

// TrialSlot is the slot of an item that may or may not be for wearing, until the hero has tried.
func TrialSlot(item string) string { return trialPrefix + item }

// Unproven reports whether a slot is such a one.
func Unproven(slot string) bool { return strings.HasPrefix(slot, trialPrefix) }

const trialPrefix = "maybe_"

// Fighting is the state of a creature that is trading blows with the hero.
const Fighting = "fighting"

// The kinds of event of a game of rooms.
const (
	// EventLeft says that the player Name has gone out, by the way in Text.
	EventLeft = "left"
	// EventLevel says that the hero has gained one.
	EventLevel = "level"
)

// TextLine is one line of a game's own text.
type TextLine struct {
	Spans []Span `json:"spans"`
	// Sent is true of a command, and Prompt of a line that the server has left open for one.
	Sent   bool `json:"sent,omitempty"`
	Prompt bool `json:"prompt,omitempty"`
}

// Span is some text in one style.
type Span struct {
	Text string `json:"text"`
	// Color is "#rrggbb", or empty for the usual one.
	Color string `json:"color,omitempty"`
	Bold  bool   `json:"bold,omitempty"`
}

// Lobby is how a login stands that has yet to bring the hero into the game.
type Lobby struct {
	// Question is one that the adapter cannot answer, with the lines that lead up to it, or is empty. Asked rises with each.
	Question string
	Asked    int
	// Secret means that the answer is a password, which only the owner may give.
	Secret bool
}
