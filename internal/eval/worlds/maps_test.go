package worlds

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// smithy has a pick and a sword to be made at a bench, B, from wood, the stone of a rock, R, and the ore of a vein, V.
func smithy() realm.Laws {
	laws := woodland(have("wood", 1), have("stone", 1), have("pick", 1), have("ore", 1), have("sword", 1), world.Milestone{ID: "stock", Have: world.Bag{"wood": 3, "ore": 1}})
	book := &laws.Rulebook
	book.Tiles["stairs"] = world.Tile{Glyph: ">", Walk: true, Fixture: world.Exit}
	book.Tiles["bench"], book.Tiles["water"] = world.Tile{Glyph: "B"}, world.Tile{Glyph: "~"}
	book.Tiles["rock"], book.Tiles["vein"] = world.Tile{Glyph: "R", Gives: "stone"}, world.Tile{Glyph: "V", Gives: "ore", Tool: "pick"}
	book.Items["wood"] = world.Item{Value: 1}
	book.Recipes["pick"] = world.Recipe{Needs: world.Bag{"wood": 2, "stone": 2}, At: "bench", Gives: world.Bag{"pick": 1}}
	book.Recipes["sword"] = world.Recipe{Needs: world.Bag{"ore": 2, "wood": 1}, At: "bench", Gives: world.Bag{"sword": 1}}
	return laws
}

// room draws open ground of 12 by 12, with letters on it. Each is given as "LETTER X Y".
func room(name string, letters ...string) sketch.Area { return field(name, 12, letters...) }

func field(name string, side int, letters ...string) sketch.Area {
	cells := []rune(strings.Repeat(strings.Repeat(".", side)+"\n", side))
	for _, entry := range letters {
		var (
			letter rune
			x, y   int
		)
		if _, err := fmt.Sscanf(entry, "%c %d %d", &letter, &x, &y); err != nil {
			panic(err)
		}
		cells[y*(side+1)+x] = letter
	}
	return sketch.Area{Name: name, Map: string(cells)}
}

// exits makes each digit an exit like mark. Digit 1 leads to the letter a, 2 to b, and so on.
func exits(mark sketch.Mark) map[rune]sketch.Mark {
	legend := map[rune]sketch.Mark{}
	for i := range rune(8) {
		mark.To = 'a' + i
		legend['1'+i], legend[mark.To] = mark, sketch.Mark{}
	}
	return legend
}

var stairs = sketch.Mark{Tile: "stairs"}

// threeMaps has the hero in a yard between a wood and a mine. Each exit leads to the cell beside the way back.
func threeMaps(laws realm.Laws, exit sketch.Mark) sketch.World {
	return sketch.World{Laws: laws, Legend: exits(exit), Areas: []sketch.Area{
		room("yard", "@ 5 5", "B 6 4", "1 0 6", "b 1 6", "3 11 6", "d 10 6"),
		room("forest", "2 11 6", "a 10 6", "T 3 3"),
		room("mine", "4 0 6", "c 1 6", "R 7 3", "V 8 9"),
	}}
}

// inThreeMaps is the ticks that the smithy's milestones may take in threeMaps, which includes looking over all three.
const inThreeMaps = 150

func TestItCraftsAcrossMaps(t *testing.T) {
	start(t, threeMaps(smithy(), stairs)).finish(inThreeMaps)
}

func TestItCraftsAcrossMapsWhateverTheExitsAreLike(t *testing.T) {
	arriveOnExits := func(w sketch.World) sketch.World {
		for from, to := range map[rune]rune{'1': '2', '2': '1', '3': '4', '4': '3'} {
			mark := w.Legend[from]
			mark.To = to
			w.Legend[from] = mark
		}
		return w
	}
	unmarked := func(tile string) realm.Laws {
		laws := smithy()
		delete(laws.Rulebook.Tiles, "stairs")
		laws.Rulebook.Tiles[tile] = world.Tile{Glyph: ":", Walk: true}
		return laws
	}
	indoors := smithy()
	indoors.Rulebook.Indoors = true
	applied := sketch.Mark{Tile: "stairs", Apply: true}
	for name, c := range map[string]struct {
		world sketch.World
		ticks int
	}{
		"indoors":                   {threeMaps(indoors, stairs), inThreeMaps},
		"applied":                   {threeMaps(smithy(), applied), inThreeMaps + 20},
		"arrived on":                {arriveOnExits(threeMaps(smithy(), stairs)), inThreeMaps + 20},
		"arrived on and applied":    {arriveOnExits(threeMaps(smithy(), applied)), inThreeMaps + 20},
		"unmarked":                  {threeMaps(unmarked("path"), sketch.Mark{Tile: "path"}), 200},
		"unmarked and arrived on":   {arriveOnExits(threeMaps(unmarked("path"), sketch.Mark{Tile: "path"})), 200},
		"like all other ground":     {threeMaps(unmarked("path"), sketch.Mark{}), 300},
		"like it, but others shown": {threeMaps(smithy(), sketch.Mark{}), 300},
		"one way, in a ring": {sketch.World{Laws: smithy(), Legend: exits(stairs), Areas: []sketch.Area{
			room("yard", "@ 5 5", "B 6 4", "1 11 6", "c 0 6"), room("forest", "a 0 6", "T 3 3", "2 11 6"), room("mine", "b 0 6", "R 7 3", "V 8 9", "3 11 6"),
		}}, 200},
		"in a chain, with a dead end": {sketch.World{Laws: smithy(), Legend: exits(stairs), Areas: []sketch.Area{
			room("yard", "@ 5 5", "T 6 4", "1 11 6", "b 10 6", "7 5 0", "h 5 1"), room("shed", "g 5 10", "8 5 11"),
			room("lane", "a 1 6", "2 0 6", "3 11 6", "d 10 6"), room("forge", "c 1 6", "4 0 6", "B 5 5", "5 11 6", "f 10 6"),
			room("mine", "e 1 6", "6 0 6", "R 7 3", "V 8 9"),
		}}, 200},
	} {
		t.Run(name, func(t *testing.T) { start(t, c.world).finish(c.ticks) })
	}
}

func TestAVastMapDoesNotKeepItFromTheOthers(t *testing.T) {
	laws := smithy()
	laws.Rulebook.Milestones = []world.Milestone{have("stone", 1)}
	start(t, sketch.World{Laws: laws, Legend: exits(stairs), Areas: []sketch.Area{
		field("plain", 200, "@ 100 100", "1 104 103", "b 103 103"), room("mine", "2 0 6", "a 1 6", "R 7 3"),
	}}).finish(100)
}

func TestItRemembersTheOtherMapsAfterARestart(t *testing.T) {
	m := start(t, threeMaps(smithy(), stairs))
	m.finish(inThreeMaps)
	m.restart()
	m.body().Bag = world.Bag{}
	m.obeys("get:pick", 90)
}

// obeys gives an order, and plays until it is done.
func (m *match) obeys(orders string, ticks int) {
	m.t.Helper()
	m.order(orders)
	m.until("done with "+orders, ticks, func() bool { return m.mem.Mission.Text == orders && m.mem.Mission.Status == memory.MissionDone })
}

// peopled is threeMaps with a pedlar in the forest, who takes stone for gems, and with a corpse and a boar in the mine.
func peopled(laws realm.Laws) sketch.World {
	laws.Rulebook.Creatures["pedlar"] = world.Creature{Talks: true, Trades: true}
	laws.Rulebook.Creatures["boar"] = world.Creature{HP: 2, Drops: world.Bag{"hide": 1}}
	laws.Chat = func(*realm.Realm, *realm.Being, *realm.Hero, string) (string, []world.Offer) {
		return "Good day.", []world.Offer{{ID: "o", Pay: world.Bag{"hide": 1}, Get: world.Bag{"gem": 1}}}
	}
	w := threeMaps(laws, stairs)
	w.Areas[1], w.Areas[2] = room("forest", "2 11 6", "a 10 6", "T 3 3", "P 2 9"), room("mine", "4 0 6", "c 1 6", "R 7 3", "V 8 9", "x 10 1", "O 10 10")
	w.Legend['P'] = sketch.Mark{Spawn: realm.Spawn{Kind: "pedlar", Name: "Mab"}}
	w.Legend['O'] = sketch.Mark{Spawn: realm.Spawn{Kind: "boar", Returns: 40}}
	w.Legend['x'] = sketch.Mark{Spawn: realm.Spawn{Kind: world.KindCorpse, Items: world.Bag{"ring": 1}}}
	return w
}

func TestItHuntsLootsAndTradesAcrossMaps(t *testing.T) {
	for _, milestone := range []world.Milestone{
		{ID: "boar", Slain: "boar"}, have("hide", 3), have("ring", 1), have("gem", 1), have("gem", 2),
		{ID: "talk", Did: world.DoTalk, With: "pedlar"}, {ID: "trade", Did: world.DoTrade},
	} {
		for _, crafting := range []bool{true, false} {
			t.Run(fmt.Sprint(milestone.ID, milestone.Have.Total(), " crafting ", crafting), func(t *testing.T) {
				laws := smithy()
				laws.Rulebook.Milestones = []world.Milestone{milestone}
				if !crafting {
					clear(laws.Rulebook.Recipes)
					for name, tile := range laws.Rulebook.Tiles {
						tile.Gives = ""
						laws.Rulebook.Tiles[name] = tile
					}
				}
				start(t, peopled(laws)).finish(350)
			})
		}
	}
}

func TestItEatsAndDrinksOnOtherMaps(t *testing.T) {
	laws := smithy()
	laws.Body.Stats, laws.Body.Drain = world.Bag{world.HP: 20, "food": 60, "water": 60}, world.Bag{"food": 6, "water": 5}
	laws.Rulebook.Tiles["bush"], laws.Rulebook.Tiles["well"] = world.Tile{Glyph: "*", Gives: "berry"}, world.Tile{Glyph: "W", Restores: world.Bag{"water": 20}}
	laws.Rulebook.Items["berry"] = world.Item{Restores: world.Bag{"food": 10}}
	w := threeMaps(laws, stairs)
	w.Areas[1], w.Areas[2] = room("forest", "2 11 6", "a 10 6", "T 3 3", "* 1 10"), room("mine", "4 0 6", "c 1 6", "R 7 3", "V 8 9", "W 11 0")
	m := start(t, w)
	for range 3000 {
		m.tick()
		if stats := m.body().Stats; stats["food"] == 0 || stats["water"] == 0 {
			t.Fatalf("at tick %d it is down to %v", m.ticks, stats)
		}
	}
	if !m.Finished() {
		t.Errorf("it reached only %v", m.mem.You.Milestones)
	}
}

func TestOrdersReachAcrossMaps(t *testing.T) {
	laws := smithy()
	laws.Rulebook.Milestones = nil
	m := start(t, peopled(laws))
	in := func(area string) {
		t.Helper()
		if m.mem.You.Area != area {
			t.Fatalf("it is in the %s, not the %s", m.mem.You.Area, area)
		}
	}
	m.obeys("get:pick", 200)
	m.obeys("go:vein", 60)
	in("mine")
	m.obeys("put:wood 2 at bench", 100)
	in("yard")
	m.obeys("gather:stone 2", 30)
	m.obeys("go:forest", 40)
	m.obeys("hunt:boar", 100)
	m.obeys("take:wood 2 from bench", 40)
	m.obeys("go:pedlar", 60)
	in("forest")
	m.obeys("make:pick", 40)
	m.obeys("talk:pedlar", 40)
	m.obeys("go:start", 40)
	in("yard")
}

func TestARuleKeepsItsPlansFromAMap(t *testing.T) {
	for _, rule := range []string{"stay:yard", "avoid:mine"} {
		m := start(t, threeMaps(smithy(), stairs))
		m.finish(inThreeMaps)
		m.obeys("go:start", 60)
		m.order("get:stone 50, " + rule)
		m.trail = nil
		m.run(600)
		if slices.ContainsFunc(m.trail, func(p world.Place) bool { return p.Area == "mine" }) {
			t.Errorf("it went into the mine in spite of %s", rule)
		}
	}
}

func TestItDoesNotShuttleBetweenMapsThatEachLookBetterFromTheOther(t *testing.T) {
	laws := smithy()
	laws.Body.Sight, laws.Rulebook.Milestones = 3, []world.Milestone{have("stone", 1)}
	laws.Rulebook.Creatures["ogre"] = world.Creature{Hostile: true, HP: 30, Damage: 9}
	w := sketch.World{Laws: laws, Legend: exits(stairs), Areas: []sketch.Area{
		{Name: "west", Map: `
			R........O...@..b1
			..................
			..................
			..................`},
		{Name: "east", Map: `
			2a......O.........
			..................
			..................
			..................`},
	}}
	w.Legend['O'] = sketch.Mark{Spawn: realm.Spawn{Kind: "ogre"}}
	start(t, w).finish(150)
}

func TestItFetchesItsBagFromTheMapWhereItDied(t *testing.T) {
	laws := smithy()
	laws.Rulebook.Milestones = []world.Milestone{have("stone", 1)}
	m := start(t, threeMaps(laws, stairs))
	m.finish(inThreeMaps)
	m.body().Bag["heirloom"] = 1
	m.tick()
	m.body().Stats[world.HP] = -1
	m.tick()
	const keptAway = 200 // from a map where it has died
	m.until("with its bag again", keptAway+100, func() bool { return m.body().Bag["heirloom"] > 0 })
}

func TestItGoesRoundByAnotherMapToTheFarSideOfItsOwn(t *testing.T) {
	laws := smithy()
	laws.Rulebook.Milestones = []world.Milestone{have("wood", 1), have("pick", 1), have("sword", 1)}
	start(t, sketch.World{Laws: laws, Legend: exits(stairs), Areas: []sketch.Area{
		{Name: "banks", Map: `
			.B..~..T.
			.@..~....
			.b.V~R.c.
			.1..~..4.`},
		{Name: "tunnel", Map: "2a....d3"},
	}}).finish(60)
}

func TestItComesBackForWhatLiesBeyondAPadOnAnotherMap(t *testing.T) {
	laws := smithy()
	laws.Rulebook.Milestones = []world.Milestone{have("stone", 1)}
	laws.Rulebook.Tiles["pad"] = world.Tile{Glyph: "o", Walk: true}
	w := sketch.World{Laws: laws, Legend: exits(stairs), Areas: []sketch.Area{{Name: "yard", Map: "@.b1"}, {Name: "cave", Map: `
		2a.p~q.R
		.s..~.r.`}}}
	w.Legend['p'], w.Legend['r'] = sketch.Mark{Tile: "pad", To: 'q'}, sketch.Mark{Tile: "pad", To: 's'}
	w.Legend['q'], w.Legend['s'] = sketch.Mark{}, sketch.Mark{}
	m := start(t, w)
	m.finish(60)
	m.obeys("go:start", 60)
	m.obeys("gather:stone 5", 20)
}
