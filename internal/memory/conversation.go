package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

const (
	maxMessages = 40
	// MaxMessage is the most characters in a message, and so in a mission.
	MaxMessage = 2000
)

// Message is one line of the conversation between the owner and the hero.
type Message struct {
	ID   int64  `json:"id"`
	Tick int    `json:"tick"`
	Kind string `json:"kind"`
	Text string `json:"text"`
	// Player is the owner who said it in the game, or who is to be told it there.
	Player string `json:"player,omitempty"`
}

// The kinds of message. All but the first are the hero's.
const (
	MessageOwner   = "owner"
	MessageReply   = "reply"
	MessageDone    = "done"
	MessageTrouble = "trouble" // a refusal, a failure, a delay or a broken rule
	// MessageHearsay may hold the words of others, and so is never shown to a model that is writing orders.
	MessageHearsay = "hearsay"
)

// Request is something that the owner has said in plain words.
type Request struct {
	// ID is that of its Message.
	ID     int64  `json:"id"`
	Text   string `json:"text"`
	Player string `json:"player,omitempty"`
	// At is where the hero stood, which is what "here" means.
	At world.Place `json:"at"`
	// Mission is true if it is the mission's text, and so known to be no mere question.
	Mission bool `json:"mission,omitempty"`
	// Refused holds the model's last orders for it and why they would not do, and Tries counts such answers.
	Refused string `json:"refused,omitempty"`
	Tries   int    `json:"tries,omitempty"`
	// Garbled counts the answers to it that could not be read at all.
	Garbled int `json:"garbled,omitempty"`
	// Since is the tick from which it has waited.
	Since int `json:"since"`
}

// Converse dates a message, adds it to the conversation and returns it.
func (m *Memory) Converse(kind, player, text string) Message {
	said := Message{ID: m.NextID(), Tick: m.Now, Kind: kind, Player: player, Text: world.Line(text, MaxMessage)}
	m.Conversation = keepLast(slices.Clone(m.Conversation), said, maxMessages)
	return said
}

// Report tells whoever gave the mission something about it.
func (m *Memory) Report(kind, text string) { m.Converse(kind, m.Mission.Owner, text) }
