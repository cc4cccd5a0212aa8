package tinvale

import (
	_ "embed"
	"maps"
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/pathing"
	"github.com/errant/errant/internal/world"
)

// hardData is what the hard game adds to the ordinary laws, or puts in their place.
//
//go:embed hard.json
var hardData []byte

// hardVariant marks the saves of the hard game.
const hardVariant = "hard"

const (
	// Ore lies from shallowest to deepest steps behind open ground, in pockets of pocketCells.
	shallowest, deepest, pocketCells = 2, 4, 5
	// One berry bush in bushShare is left, and one goblin in archerShare has a bow.
	bushShare, archerShare = 4, 3
)

// NewHard generates the hard valley of a seed. Its land is that of the ordinary one.
func NewHard(seed uint64, hints bool) *realm.Realm {
	laws := hardLaws(hints)
	state := generate(seed, laws.Rulebook, (*land).harden)
	state.Variant = hardVariant
	return start(laws, state)
}

func hardLaws(hints bool) realm.Laws {
	laws := loadLaws(hints)
	ordinary := laws.Rulebook
	laws.Rulebook = world.Rulebook{}
	decode(hardData, &laws)
	laws.Rulebook = ordinary.Merge(laws.Rulebook)
	// What the rulebook says that a tile leaves is for good.
	maps.DeleteFunc(laws.Growth, func(tile string, _ realm.Growth) bool { return laws.Rulebook.Tiles[tile].Leaves != "" })
	return laws
}

// harden thins the food, arms the goblins and buries the ore. It reports false if the rock has no room for enough of that.
func (l *land) harden() bool {
	l.rim = "bedrock"
	for i, p := range l.where(func(p world.Pos) bool { return l.at(p) == "berry_bush" }) {
		if i%bushShare != 0 {
			l.set(p, "grass")
		}
	}
	var lair world.Pos
	goblins := 0
	for i, s := range l.spawns {
		switch s.Kind {
		case "goblin_chief":
			lair = s.At
		case "goblin":
			goblins++
			if goblins%archerShare == 0 {
				l.spawns[i].Kind = "goblin_archer"
			}
		}
	}
	for _, p := range l.where(func(p world.Pos) bool { return l.rulebook.Tiles[l.at(p)].In == "rock" }) {
		l.set(p, "rock")
	}
	buried := l.buriedRock()
	wild := func(p world.Pos) bool { return p.Sub(lair).Len() > 14 }
	return l.bury(buried, "iron_vein", 3, 3, func(p world.Pos) bool { return p.Sub(lair).Len() <= 8 }) &&
		l.bury(buried, "tin_vein", 10, 12, func(p world.Pos) bool { return wild(p) && l.fromStart(p) >= tinDistance }) &&
		l.bury(buried, "copper_vein", 24, 9, wild) &&
		l.bury(buried, "coal_vein", 24, 9, wild)
}

// buriedRock lists the rock that is deep enough to be hidden, and shallow enough to be worth digging for.
func (l *land) buriedRock() []world.Pos {
	var depth pathing.Finder
	depth.Flood(costGrid(func(p world.Pos) uint8 {
		if l.at(p) == "rock" {
			return 1
		}
		return pathing.Blocked
	}), world.Wrap{}, size*size, l.where(func(p world.Pos) bool { return l.at(p) != "rock" })...)
	return l.where(func(p world.Pos) bool {
		steps, _ := depth.Steps(p)
		return steps >= shallowest && steps <= deepest
	})
}

// bury sets n pockets of ore into the cells of some rock that pass a test.
func (l *land) bury(rock []world.Pos, vein string, n, apart int, fits func(world.Pos) bool) bool {
	rock = slices.DeleteFunc(slices.Clone(rock), func(p world.Pos) bool { return l.at(p) != "rock" || !fits(p) })
	return l.cluster(rock, vein, n, apart, pocketCells)
}
