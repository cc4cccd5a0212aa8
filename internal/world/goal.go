package world

import (
	"strconv"
	"strings"
)

// Verb is the first half of an option's id.
type Verb string

// The verbs that policies and prompts speak of by name. Package skill defines what each does, and may have more.
const (
	Gather  Verb = "gather"
	Make    Verb = "make"
	Get     Verb = "get"
	Earn    Verb = "earn"
	Explore Verb = "explore"
	Go      Verb = "go"
	Talk    Verb = "talk"
	Trade   Verb = "trade"
	Loot    Verb = "loot"
	Hunt    Verb = "hunt"
	Eat     Verb = "eat"
	Drink   Verb = "drink"
	Rest    Verb = "rest"
	Enter   Verb = "enter"
	Pull    Verb = "pull"
	Read    Verb = "read"
	Buy     Verb = "buy"
	Sell    Verb = "sell"
	Pay     Verb = "pay"
	Wait    Verb = "wait"
	Follow  Verb = "follow"
	Guard   Verb = "guard"
	Give    Verb = "give"
	Put     Verb = "put"
	Stock   Verb = "stock"
	Take    Verb = "take"
	Drop    Verb = "drop"
	Build   Verb = "build"
	Equip   Verb = "equip"
	Say     Verb = "say"
	Ask     Verb = "ask"
	Dig     Verb = "dig"
	Shelter Verb = "shelter"
	Sleep   Verb = "sleep"
	Grow    Verb = "grow"
	Fence   Verb = "fence"
	Try     Verb = "try"

	Fight    Verb = "fight"
	Flee     Verb = "flee"
	Dodge    Verb = "step"
	Block    Verb = "block"
	Continue Verb = "continue"
)

// Goal is something to achieve. Count is how many more, or how many times.
type Goal struct {
	Verb   Verb   `json:"verb"`
	Target string `json:"target"`
	Count  int    `json:"count,omitempty"`
	// With is the second name of a verb that takes two: a player, a place or a topic.
	With string `json:"with,omitempty"`
}

// ParseGoal splits an option id. It does not check either half.
func ParseGoal(id string) Goal {
	verb, target, _ := strings.Cut(id, ":")
	return Goal{Verb: Verb(verb), Target: target}
}

// ID is "verb:target", or the verb alone if there is no target. It is the name by which a brain chooses the goal.
func (g Goal) ID() string {
	if g.Target == "" {
		return string(g.Verb)
	}
	return string(g.Verb) + ":" + g.Target
}

// String is the id, and the count if it is above one.
func (g Goal) String() string {
	if g.Count > 1 {
		return g.ID() + " " + strconv.Itoa(g.Count)
	}
	return g.ID()
}
