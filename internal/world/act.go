package world

import (
	"strconv"
	"strings"
)

// Do is what an act does.
type Do string

// The acts of the protocol.
const (
	DoWait   Do = "wait"
	DoMove   Do = "move"
	DoGather Do = "gather"
	DoTake   Do = "take"
	DoDrop   Do = "drop"
	DoUse    Do = "use"
	DoMake   Do = "make"
	DoAttack Do = "attack"
	DoTalk   Do = "talk"
	DoTrade  Do = "trade"
	DoApply  Do = "apply"
	DoBuy    Do = "buy"
	DoSell   Do = "sell"

	// A server has these only if its rulebook lists them.
	DoGive  Do = "give"
	DoPut   Do = "put"
	DoEquip Do = "equip"

	// A server has this only if its rulebook says what it restores.
	DoSleep Do = "sleep"
)

// On names an act on a tile, a recipe, an item or a kind of thing, such as "make:ingot". Lessons and cooldowns are kept by that name.
func (d Do) On(what string) string { return string(d) + ":" + what }

// MaxSay is the most characters that one act may say.
const MaxSay = 200

// Act is what a hero does in one tick.
type Act struct {
	ID     int    `json:"id"`
	Do     Do     `json:"do"`
	Dir    Dir    `json:"dir,omitempty"`
	Thing  string `json:"thing,omitempty"`
	Item   string `json:"item,omitempty"`
	Count  int    `json:"count,omitempty"`
	Recipe string `json:"recipe,omitempty"`
	Offer  string `json:"offer,omitempty"`
	Say    string `json:"say,omitempty"`
	// These are of a game of rooms. To is the player whom Say is for, if it is for one.
	Command string `json:"command,omitempty"`
	To      string `json:"-"`
	// Private is true if nobody else is to hear it.
	Private bool `json:"-"`
}

// Same reports whether two acts differ at most in their ids and in what they say.
func (a Act) Same(b Act) bool {
	a.ID, a.Say, a.To = b.ID, b.Say, b.To
	return a == b
}

// String gives the act and its arguments, such as "make kiln east".
func (a Act) String() string {
	count := ""
	if a.Count > 0 {
		count = strconv.Itoa(a.Count)
	}
	if a.Do == DoType {
		a.Command = "" // It may be a password.
	}
	var words []string
	for _, w := range [...]string{string(a.Do), count, a.Item, a.Recipe, a.Thing, a.Offer, string(a.Dir), a.Command} {
		if w != "" {
			words = append(words, w)
		}
	}
	return strings.Join(words, " ")
}

// Reason says why an act was refused.
type Reason string

// The reasons of the protocol, in the order that a server checks them.
const (
	Busy       Reason = "busy"
	Invalid    Reason = "invalid"
	Gone       Reason = "gone"
	OutOfReach Reason = "out_of_reach"
	NoStation  Reason = "no_station"
	Missing    Reason = "missing"
	Blocked    Reason = "blocked"
	BagFull    Reason = "bag_full"
)

// Result reports how an act went.
type Result struct {
	ID      int    `json:"id"`
	OK      bool   `json:"ok"`
	Reason  Reason `json:"reason,omitempty"`
	Missing Bag    `json:"missing,omitempty"`
	Text    string `json:"text,omitempty"`
}
