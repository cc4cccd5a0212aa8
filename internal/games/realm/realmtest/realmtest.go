// Package realmtest draws small games for tests. Its laws share no name with Tinvale.
package realmtest

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

//go:embed marsh.json
var marsh []byte

// Marsh returns new laws, for a test to change as it likes. They have no milestones.
func Marsh() realm.Laws {
	var laws realm.Laws
	if err := json.Unmarshal(marsh, &laws); err != nil {
		panic(err)
	}
	return laws
}

//go:embed wilds.json
var wilds []byte

// Wilds returns Marsh with what survival takes: chalk to dig and to stack as a wall, boardwalks, sleep, a crop, and a foe that shoots.
// A test adds nights, facing or one life if it wants them.
func Wilds() realm.Laws {
	laws := Marsh()
	marsh := laws.Rulebook
	laws.Rulebook = world.Rulebook{}
	if err := json.Unmarshal(wilds, &laws); err != nil {
		panic(err)
	}
	laws.Rulebook = marsh.Merge(laws.Rulebook)
	return laws
}

// Furnished returns Marsh with give, put and equip. The recipe weave builds a basket, which is a chest drawn as B.
// The spear is wielded, and the recipe plait makes a hat, which has an armour of 1.
func Furnished() realm.Laws {
	laws := Marsh()
	book := &laws.Rulebook
	book.Acts = []world.Do{world.DoGive, world.DoPut, world.DoEquip}
	book.Tiles["basket"] = world.Tile{Glyph: "B", Fixture: world.Chest}
	book.Recipes["weave"] = world.Recipe{Needs: world.Bag{"reed": 3}, Builds: "basket"}
	spear := book.Items["spear"]
	spear.Slot = "hand"
	book.Items["spear"], book.Items["hat"] = spear, world.Item{Value: 5, Slot: "head", Armour: 1}
	book.Recipes["plait"] = world.Recipe{Needs: world.Bag{"reed": 4}, Gives: world.Bag{"hat": 1}}
	return laws
}

// Origin is where a drawn map's top left lies, unless its edges join.
var Origin = world.Pos{X: -40, Y: -1007}

// Cast are the letters that put somebody on a drawn map, on open ground. "@" is the start.
var Cast = map[rune]realm.Spawn{
	'l': {Kind: "leech"},
	'O': {Kind: "ogre"},
	'S': {Kind: "slinger"},
	'f': {Kind: "frog"},
	'M': {Kind: "pedlar", Name: "Mab"},
	'x': {Kind: world.KindCorpse, Name: "drowned pedlar", Items: world.Bag{"amber": 1}},
}

// Draw starts a game on a map, whose lines may be indented. It puts a wall
// round a map whose edges do not join.
func Draw(t testing.TB, laws realm.Laws, picture string) *realm.Realm {
	t.Helper()
	rows, state := strings.Fields(picture), realm.State{}
	if laws.Rulebook.Wrap == (world.Wrap{}) {
		for i := range rows {
			rows[i] = "█" + rows[i] + "█"
		}
		wall := []string{strings.Repeat("█", len([]rune(rows[0])))}
		rows, state.Origin = slices.Concat(wall, rows, wall), Origin.Sub(world.Pos{X: 1, Y: 1})
	}
	for y, row := range rows {
		glyphs := []rune(row)
		for x, glyph := range glyphs {
			at := state.Origin.Add(world.Pos{X: x, Y: y})
			if spawn, cast := Cast[glyph]; cast {
				spawn.At = at
				state.Spawns, glyphs[x] = append(state.Spawns, spawn), '.'
			} else if glyph == '@' {
				state.Start, glyphs[x] = at, '.'
			}
		}
		state.Rows = append(state.Rows, string(glyphs))
	}
	r, err := realm.New(laws, state)
	if err != nil {
		t.Fatalf("the map cannot be played: %v", err)
	}
	return r
}

// Field returns a map of open ground with some letters on it.
func Field(width, height int, letters map[world.Pos]rune) string {
	var b strings.Builder
	for y := range height {
		for x := range width {
			if letter, set := letters[world.Pos{X: x, Y: y}]; set {
				b.WriteRune(letter)
			} else {
				b.WriteByte('.')
			}
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Hero returns the game's own record of a hero who has joined, for a test to read or change.
func Hero(r *realm.Realm, name string) *realm.Hero {
	heroes := r.State().Heroes
	return heroes[slices.IndexFunc(heroes, func(h *realm.Hero) bool { return h.Name == name })]
}
