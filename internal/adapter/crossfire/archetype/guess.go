package archetype

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// What is assumed of things that have no archetype.
var (
	// Nobody is taken for a monster until they have struck.
	someCreature = Nature{Role: Creature, Folk: true, HP: 20, Damage: 3, Exp: 5, Armour: 8, Aim: 17, Menace: 0.15}
	someCoin     = Nature{Role: Loose, Coin: true, Value: 1, Grams: 10}
	someFood     = Nature{Role: Loose, Value: 10, Grams: 1000, Food: 100}
	someItem     = Nature{Role: Loose, Value: 10, Grams: 1000}
)

// Guess is what a picture seems to be, from the stem of its name and the layer that it is drawn in.
func Guess(stem string, layer int) *Nature {
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(stem, word) })
	}
	var n Nature
	switch {
	case has("wall", "fence", "cave", "blocked") || layer == FloorLayer && has("sea", "water", "lava"):
		n = Nature{Blocked: []world.Pos{{}}, Opaque: layer != FloorLayer}
	case layer == FloorLayer:
	case has("shop_mat"):
		n = Nature{Fixture: world.Till}
	case has("lever", "handle"):
		n = Nature{Fixture: world.Lever}
	case has("door"):
		n = Nature{Fixture: world.Door, Opaque: true}
	case has("sign"):
		n = Nature{Fixture: world.Sign}
	case has("exit", "stair", "ladder", "house", "store", "shop", "well", "inn", "tavern", "church", "temple", "tower"):
		n = Nature{Fixture: world.Exit}
	case layer >= LivingLayer:
		n = someCreature
	case layer >= ItemLayer && has("coin"):
		n = someCoin
	case layer >= ItemLayer && has("food", "bread", "apple", "cheese"):
		n = someFood
	case layer >= ItemLayer:
		n = someItem
	}
	n.Name = world.Spaced(stem)
	n.Size = world.Pos{X: 1, Y: 1}
	n.Guessed = true
	return &n
}
