package world

import (
	"strconv"
	"strings"
)

// Verb is the first half of an option's id.
type Verb string

// The verbs of goals.
const (
	Gather  Verb = "gather"  // an item, from a known place
	Make    Verb = "make"    // one recipe, from what is in the bag
	Get     Verb = "get"     // an item or a building, through every step
	Earn    Verb = "earn"    // a milestone that no other verb names
	Explore Verb = "explore" // a direction
	Go      Verb = "go"      // a station, a mark, a map, "start", or "x,y"
	Talk    Verb = "talk"    // a thing
	Trade   Verb = "trade"   // a trader and an offer, joined by "_"
	Loot    Verb = "loot"    // a pile or a corpse
	Hunt    Verb = "hunt"    // a kind of creature
	Eat     Verb = "eat"     // an item
	Drink   Verb = "drink"   // a tile that restores
	Rest    Verb = "rest"
	Enter   Verb = "enter" // an exit that has not been tried
	Pull    Verb = "pull"  // a lever
	Read    Verb = "read"  // a sign
	Buy     Verb = "buy"   // an item, from goods
	Sell    Verb = "sell"  // "loot"
	Pay     Verb = "pay"   // "goods"
)

// The verbs that last one tick. Eat is one of them too.
const (
	Fight    Verb = "fight"    // a thing
	Flee     Verb = "flee"     // a direction
	Dodge    Verb = "step"     // a direction, where a touch kills
	Continue Verb = "continue" // the present goal
)

// Goal is something to achieve. Count is how many more, or how many times.
type Goal struct {
	Verb   Verb   `json:"verb"`
	Target string `json:"target"`
	Count  int    `json:"count,omitempty"`
}

// ParseGoal splits an option id. It does not check either half.
func ParseGoal(id string) Goal {
	verb, target, _ := strings.Cut(id, ":")
	return Goal{Verb: Verb(verb), Target: target}
}

// ID is "verb:target", the name by which a brain chooses the goal.
func (g Goal) ID() string { return string(g.Verb) + ":" + g.Target }

// String is the id, and the count if it is above one.
func (g Goal) String() string {
	if g.Count > 1 {
		return g.ID() + " " + strconv.Itoa(g.Count)
	}
	return g.ID()
}
