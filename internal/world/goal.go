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
	Go      Verb = "go"      // a station, a mark, "start", or "x,y"
	Talk    Verb = "talk"    // a thing
	Trade   Verb = "trade"   // a trader and an offer, joined by "_"
	Loot    Verb = "loot"    // a pile or a corpse
	Hunt    Verb = "hunt"    // a kind of creature
	Eat     Verb = "eat"     // an item
	Drink   Verb = "drink"   // a tile that restores
	Rest    Verb = "rest"
)

// The verbs that last one tick. Eat is one of them too.
const (
	Fight    Verb = "fight"    // a thing
	Flee     Verb = "flee"     // a direction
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

// Option is a goal that is possible now. Its Count is the one that applies if
// the brain gives none. Score is the rule policy's opinion, which no model sees.
type Option struct {
	Goal
	Facts Facts
	Score float64
}

// Facts describe an option. The prompts package puts them into words.
type Facts struct {
	Spot             // where the goal leads first, if that is known
	Ticks     int    // about how long it takes
	Milestone string // the id of the milestone that it reaches
	Mission   bool   // it is the next step of the user's mission
	Needed    int    // how many more of the item the mission and milestones need
	Unfound   string // the first thing it needs that has not been found
	Pay, Gain Bag    // what it uses up, and what it brings or restores
	Fresh     bool   // unexplored ground, or somebody not yet spoken to
	Own       bool   // the hero's own lost bag
	Rumour    string // what is said to lie that way
	Harm      int    // hit points it is expected to cost
}

// Spot is a place as the hero would describe it.
type Spot struct {
	What  string // a tile or a kind of thing
	Name  string
	Steps int    // walking distance
	Way   string // a compass point, "here", or empty if there is no such place
	Foes  int    // hostile creatures last seen near it
	Foe   string // the kind of the strongest
}
