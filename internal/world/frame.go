package world

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
)

// Frame is what one hero learns in one tick. Nothing in it is changed once it
// has been handed on.
type Frame struct {
	N        int       `json:"n"`
	You      You       `json:"you"`
	View     View      `json:"view"`
	Things   []Thing   `json:"things,omitempty"`
	Events   []Event   `json:"events,omitempty"`
	Result   *Result   `json:"result,omitempty"`
	Rulebook *Rulebook `json:"rules,omitempty"`
	// Lag is the ticks by which acts arrive late at a server that queues them. It leaves out their time in the queue.
	Lag int `json:"lag,omitempty"`
	// Dark is how dark it is, from 0 to 100.
	Dark int `json:"dark,omitempty"`

	// These are of a game of rooms. Text is what the game has printed since the frame before.
	// A frame has a Lobby, and nothing else but Text, until the hero is in the game.
	Room  *Room      `json:"-"`
	Text  []TextLine `json:"-"`
	Lobby *Lobby     `json:"-"`
}

// Nightfall is how Dark it must be to count as night.
const Nightfall = 50

// Ends reports whether the game is over for this hero.
func (f Frame) Ends() bool {
	return slices.ContainsFunc(f.Events, func(e Event) bool { return e.Kind == EventOver })
}

// You is the hero's own state.
type You struct {
	At         Pos             `json:"at"`
	Area       string          `json:"area,omitempty"`
	Stats      map[string]Stat `json:"stats"`
	Bag        Bag             `json:"bag"`
	Capacity   int             `json:"capacity,omitempty"`
	Effects    Bag             `json:"effects,omitempty"`
	Busy       int             `json:"busy"`
	Score      int             `json:"score"`
	Lives      int             `json:"lives,omitempty"`
	Milestones []string        `json:"milestones"`
	// Blow is the damage that the hero deals in a tick, where the bag does not decide that.
	Blow int `json:"blow,omitempty"`
	// Worn lists the items of the bag that the hero wears or wields.
	Worn []string `json:"worn,omitempty"`
	// Shop is true where the hero can sell. Unpaid is what it has picked up there, and Money what it can pay with.
	Shop   bool   `json:"shop,omitempty"`
	Unpaid Bag    `json:"unpaid,omitempty"`
	Money  int    `json:"money,omitempty"`
	Look   string `json:"look,omitempty"`
	// Facing is the way that the hero is turned, where that matters. While it is Asleep, it can only wait.
	Facing Dir  `json:"facing,omitempty"`
	Asleep bool `json:"asleep,omitempty"`
}

// Place is where the hero stands.
func (y You) Place() Place { return Place{y.Area, y.At} }

// Room is how many more items fit in the bag.
func (y You) Room() int {
	if y.Capacity <= 0 {
		return math.MaxInt32
	}
	return y.Capacity - y.Bag.Total()
}

// HP is the one stat with a fixed meaning: at zero the hero dies.
const HP = "hp"

// Stat is a need or the hit points; more is better. In JSON it is [now, most].
type Stat struct{ Now, Most int }

// Percent is how full s is, from 0 to 100. A stat with no top is full.
func (s Stat) Percent() int {
	if s.Most <= 0 {
		return 100
	}
	return 100 * s.Now / s.Most
}

// MarshalJSON writes [now, most].
func (s Stat) MarshalJSON() ([]byte, error) { return fmt.Appendf(nil, "[%d,%d]", s.Now, s.Most), nil }

// UnmarshalJSON reads [now, most]. Fractions round up, so that half a hit point is alive.
func (s *Stat) UnmarshalJSON(data []byte) error {
	now, most, err := pair(data, "a stat is [now, most]")
	whole := func(v float64) int { return int(math.Ceil(min(max(v, 0), MaxCoord))) }
	*s = Stat{whole(now), whole(most)}
	return err
}

// View is the ground in sight. Code point i of Rows[j] is the glyph at
// Origin + [i, j], and a space is out of sight.
type View struct {
	Origin Pos      `json:"origin"`
	Rows   []string `json:"rows"`
}

// The kinds of thing that every game has, beside its creatures.
const (
	KindHero   = "hero"
	KindPile   = "pile"
	KindCorpse = "corpse"
	KindGoods  = "goods" // a pile that is for sale
	KindChest  = "chest" // what a chest holds
)

// Thing is a creature, another hero, a pile or a corpse.
type Thing struct {
	ID     string `json:"id"`
	Kind   string `json:"kind"`
	Name   string `json:"name,omitempty"`
	At     Pos    `json:"at"`
	HP     int    `json:"hp,omitempty"`
	Facing Dir    `json:"facing,omitempty"`
	State  string `json:"state,omitempty"`
	Items  Bag    `json:"items,omitempty"`
	// Price is about what one of its goods costs. Look names its sprite.
	Price int    `json:"price,omitempty"`
	Look  string `json:"look,omitempty"`
	// Risk, in a game of rooms, is about what a fight with it costs, in percent of the hero's full hit points.
	// It is zero of anybody who must not be attacked.
	Risk int `json:"risk,omitempty"`
	// Spent, in such a game, is the most of its hit points that a foe may have lost, in percent. It is zero where the game does not say.
	Spent int `json:"-"`
}

// Lootable reports whether t is a pile or a corpse.
func (t Thing) Lootable() bool { return t.Kind == KindPile || t.Kind == KindCorpse }

// Lying reports whether t is only items, and so neither moves nor blocks. It is a chest's tile that is in the way.
func (t Thing) Lying() bool { return t.Lootable() || t.Kind == KindGoods || t.Kind == KindChest }

// Frightened is the state of a creature that a touch defeats.
const Frightened = "frightened"

// Frightened reports whether a touch defeats t.
func (t Thing) Frightened() bool { return t.State == Frightened }

// The kinds of event that the protocol defines. A server may send others.
const (
	EventSpeech    = "speech"
	EventOffers    = "offers"
	EventHurt      = "hurt"
	EventSlain     = "slain"
	EventMilestone = "milestone"
	EventDied      = "died"
	EventOver      = "over"
	EventGiven     = "given"
)

// Event is something that the hero heard, or that happened to it.
type Event struct {
	Kind     string  `json:"kind"`
	Text     string  `json:"text"`
	From     string  `json:"from,omitempty"`
	Name     string  `json:"name,omitempty"`
	Offers   []Offer `json:"offers,omitempty"`
	Amount   int     `json:"amount,omitempty"`
	Thing    string  `json:"thing,omitempty"`
	Creature string  `json:"creature,omitempty"`
	ID       string  `json:"id,omitempty"`
	Won      bool    `json:"won,omitempty"`
	Items    Bag     `json:"items,omitempty"`
	// Private is true of a speech that was for the hero's ears alone.
	Private bool `json:"-"`
	// Scripted is true of a speech that is known to be a creature's, in a game of rooms.
	Scripted bool `json:"-"`
}

// UnmarshalJSON skips a field of the wrong type, because an event of a kind
// that we do not know may use our field names for its own ends.
func (e *Event) UnmarshalJSON(data []byte) error {
	type plain Event
	err := json.Unmarshal(data, (*plain)(e))
	if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); mistyped {
		return nil
	}
	return err
}

// Offer is a barter that a trader will accept.
type Offer struct {
	ID  string `json:"id"`
	Pay Bag    `json:"pay"`
	Get Bag    `json:"get"`
}
