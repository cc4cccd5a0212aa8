// Package packet is Crossfire's wire format, as far as a hero needs it.
//
// [Read] and [Parse] turn what a server sends into the types of this package,
// and an [Outbox] collects what is to be sent back. Nothing here knows what a
// packet means for the game.
package packet

import "github.com/errant/errant/internal/world"

// The packets that begin and end a session.
type (
	// Version is the server's greeting.
	Version struct{}
	// Setup is the server's answer to each option that the client asked for.
	Setup map[string]string
	// Failure says why the server refused a command of the login.
	Failure struct{ Command, Text string }
	// Characters names those of an account.
	Characters []string
	// Joined says that the character is in the game.
	Joined struct{}
	// Goodbye says that the server is closing the connection.
	Goodbye struct{}
)

// Tick ends one of the server's ticks.
type Tick struct{}

// Completed acknowledges a command of [Outbox.Command]. It does not say how that went.
type Completed struct{ Number uint16 }

// The packets about pictures, which the game calls faces.
type (
	// FaceName gives a face's number a name.
	FaceName struct {
		Face uint16
		Name string
	}
	// FaceImage answers [Outbox.AskFace].
	FaceImage struct {
		Face uint16
		PNG  []byte
	}
	// Animation gives the first face of one.
	Animation struct{ ID, First uint16 }
)

// A face's number with the Animated bit holds an animation's id under AnimationMask.
const (
	Animated      = 0x8000
	AnimationMask = 0x1fff
)

// NewMap says that the view is void: the hero is on another map, or elsewhere on this one.
type NewMap struct{}

// MapUpdate is changes to the view, in order.
type MapUpdate []MapChange

// Layers is how many faces a cell can show.
const Layers = 10

// MapOp is what a MapChange does.
type MapOp int

// The changes to the view.
const (
	Scroll MapOp = iota // the hero has moved By some cells
	Clear               // the cell At is empty
	Shade               // the cell At is Dark, or fully lit
	Draw                // the cell At shows a Face in a Layer
)

// MapChange is one change to the view. Its Op says which other fields are set.
type MapChange struct {
	Op     MapOp
	By, At world.Pos
	Dark   bool
	Layer  int
	Face   uint16
}

// Stats has those of the hero's stats that have changed.
type Stats map[Stat]int64

// Stat is the number of one of the hero's stats.
type Stat byte

// The stats that a hero reads.
const (
	StatHP     Stat = 1
	StatMostHP Stat = 2
	StatLevel  Stat = 12
	StatArmour Stat = 14
	StatDamage Stat = 15
	StatSpeed  Stat = 17 // steps a tick, in hundred-thousandths
	StatFood   Stat = 18
	StatBlows  Stat = 19 // blows a tick, in hundred-thousandths
	StatExp    Stat = 28
)

// Text is a line for the player. Its Words may hold styling tags.
type Text struct {
	Type, Subtype int
	Words         string
}

// The types of text.
const (
	TextSign      = 4
	TextDialogue  = 6 // what a townsperson says
	TextShop      = 9
	TextCommand   = 10 // what a command has printed
	TextAttribute = 11
	TextApply     = 13
	TextAttack    = 14 // what the hero has done to another
	TextSpeech    = 15
	TextVictim    = 19 // what another has done to the hero
)

// The subtypes of text, each named after its type.
const (
	DialogueNPC      = 1
	ShopPayment      = 2
	CommandWho       = 1
	CommandError     = 11
	CommandFailure   = 13
	CommandExamine   = 14 // a line of a look
	CommandInventory = 15 // what somebody who is looked at wears
	AttackKilled     = 4
	SpeechSay        = 2
	SpeechTell       = 4
	SpeechShout      = 7
	SpeechChat       = 8
	VictimHit        = 2
	VictimDied       = 5
)
