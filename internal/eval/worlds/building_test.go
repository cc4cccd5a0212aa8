package worlds

import (
	"testing"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// homestead asks for a hut, on some kind of ground.
func homestead(ground world.Tile) realm.Laws {
	laws := woodland(world.Milestone{ID: "hut", Built: "hut"})
	ground.Glyph, ground.Walk = ".", true
	laws.Rulebook.Tiles["grass"], laws.Rulebook.Tiles["hut"] = ground, world.Tile{Glyph: "H"}
	laws.Rulebook.Recipes["hut"] = world.Recipe{Needs: world.Bag{"wood": 2}, Builds: "hut"}
	return laws
}

const clearing = `
	.......
	.@...T.
	.......
	.......`

func TestItBuildsOnGroundThatIsOfUseItself(t *testing.T) {
	for name, ground := range map[string]world.Tile{
		"gives": {Gives: "sapling"}, "restores": {Restores: world.Bag{world.HP: 1}}, "scores": {Score: 1},
	} {
		t.Run(name, func(t *testing.T) { start(t, oneMap(homestead(ground), clearing)).finish(12) })
	}
	t.Run("is a station", func(t *testing.T) {
		laws := homestead(world.Tile{})
		laws.Rulebook.Recipes["hut"] = world.Recipe{Needs: world.Bag{"wood": 2}, At: "grass", Builds: "hut"}
		start(t, oneMap(laws, clearing)).finish(12)
	})
	t.Run("at an ordered place", func(t *testing.T) {
		m := startWith(t, oneMap(homestead(world.Tile{Gives: "sapling"}), clearing), eval.Setup{Hero: hero.Config{Mission: new("build:hut at start")}})
		m.until("built", 20, func() bool { return m.mem.Mission.Status == memory.MissionDone })
	})
}

func TestItDoesNotBuildOnTheOnlySourceOfSomething(t *testing.T) {
	laws := homestead(world.Tile{Gives: "sapling"})
	laws.Rulebook.Tiles["clay_pit"] = world.Tile{Glyph: "c", Walk: true, Gives: "clay"}
	m := start(t, oneMap(laws, `
		.......
		...c...
		..T@...
		.......
		.......`))
	m.finish(12)
	if _, left := m.game.Nearest("clay_pit", world.Pos{}); !left {
		t.Error("the hut is on the clay pit")
	}
}
