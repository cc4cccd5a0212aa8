package memory

import (
	"math"
	"slices"

	"github.com/errant/errant/internal/world"
)

// KeepAll is the count of a rule that keeps all of an item.
const KeepAll = math.MaxInt32 / 2

// WholeMap is the radius of a Zone that is all of its map.
const WholeMap = 4 * world.MaxCoord

// Standing is the owner's standing rules, as the parts of the planner need them. Package orders works it out
// from the Mission on each tick, so it is not stored. The zero value forbids nothing.
type Standing struct {
	// Never holds verbs, each with a target if only that is forbidden.
	Never []world.Goal
	Keep  world.Bag
	// Stay and Avoid are ground. Shun is kinds of creature, and the names of creatures and players.
	Stay, Avoid []Zone
	Shun        []string
	// Wear is what the owner has had equipped, which nothing better replaces.
	Wear []string
	// Peril, if it is not empty, is what would kill a hero that kept to its ground.
	Peril string
}

// Zone is the ground within Radius steps of a place, or of every cell of a Tile.
type Zone struct {
	world.Place
	Tile   string
	Radius int
	// Rule is the one that it comes from, in words.
	Rule string
}

// broader lists, for a verb, the others that forbid it too.
var broader = map[world.Verb][]world.Verb{
	world.Hunt: {world.Fight}, world.Guard: {world.Fight}, world.Buy: {world.Trade, world.Get}, world.Sell: {world.Trade},
	world.Gather: {world.Get}, world.Make: {world.Get}, world.Build: {world.Make, world.Get},
	world.Loot: {world.Take}, world.Ask: {world.Talk, world.Say}, world.Stock: {world.Put},
	world.Fence: {world.Build, world.Make},
}

// Covers reports whether a "never" rule forbids a verb, done to something that goes by any of some names.
func Covers(never world.Goal, verb world.Verb, names ...string) bool {
	return (never.Verb == verb || slices.Contains(broader[verb], never.Verb)) && (never.Target == "" || slices.Contains(names, never.Target))
}

// Forbidding returns the "never" rule that Covers something, or nil.
func (s *Standing) Forbidding(verb world.Verb, names ...string) *world.Goal {
	for i := range s.Never {
		if Covers(s.Never[i], verb, names...) {
			return &s.Never[i]
		}
	}
	return nil
}

// Forbids reports whether a "never" rule Covers something.
func (s *Standing) Forbids(verb world.Verb, names ...string) bool {
	return s.Forbidding(verb, names...) != nil
}

// Shuns reports whether the hero is to keep away from somebody.
func (s *Standing) Shuns(t world.Thing) bool {
	return len(s.Shun) > 0 && !t.Lying() && (slices.Contains(s.Shun, t.Kind) || slices.Contains(s.Shun, t.Name))
}

// Limits reports whether there is any ground that the hero is to keep off.
func (s *Standing) Limits() bool { return s.Peril == "" && len(s.Stay)+len(s.Avoid) > 0 }

// Spare is how many of an item the bag holds beyond those that are to be kept.
func (m *Memory) Spare(item string) int { return max(m.You.Bag[item]-m.Standing.Keep[item], 0) }
