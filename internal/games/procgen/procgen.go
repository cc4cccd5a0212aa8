// Package procgen makes up small RPGs from a seed, to try the hero on games that nobody tuned it for.
//
// The names, the recipe tree, the needs, the foes, the trader's prices and the map all
// differ from seed to seed. What stays the same is the cast: every game has something in
// each role, such as "tool" or "brute", so that one mission can be written for them all.
package procgen

import (
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// Game is a made-up game, ready for [realm.New].
type Game struct {
	Laws  realm.Laws
	State realm.State
	// Names holds the name of the tile, item, creature, recipe or need in each role. The roles are listed in names.go.
	Names map[string]string
	// Marks are cells that every map has:
	//
	//	beyond    lies straight across the mire from the start; there is a longer way round
	//	mouth     is just outside a corridor one cell wide, and dead_end is at its far end
	//	island    is ground in plain sight, with water all round it
	Marks map[string]world.Pos
}

// New makes up the game of a seed.
func New(seed uint64) Game {
	dice := realm.Dice(seed*0x9fb21c651e98df25 + 1)
	names := drawNames(&dice)
	laws := drawLaws(&dice, names)
	land := drawLand(&dice, names, laws.Rulebook)
	return Game{Laws: laws, State: land.state(), Names: names, Marks: land.marks}
}
