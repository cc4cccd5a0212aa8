package worlds

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// The tests of this file each put two traits together, which the hero copes with one at a time.

func late(least, most int) eval.Setup { return eval.Setup{Lag: eval.Lag{Least: least, Most: most}} }

func withStairs(laws realm.Laws) realm.Laws {
	laws.Rulebook.Tiles["stairs"] = world.Tile{Glyph: ">", Walk: true, Fixture: world.Exit}
	return laws
}

func TestItTreadsEachCellOnceUnderLag(t *testing.T) {
	const side = 9
	w := sketch.World{Laws: withStairs(errand()), Legend: exits(stairs), Areas: []sketch.Area{
		{Name: "yard", Map: "B@1"}, field("wood", side, "a 0 0", "T 4 4"),
	}}
	m := startWith(t, w, late(4, 4))
	stood := map[world.Place]bool{}
	m.until("everywhere in search of a way back", 2*side*side, func() bool {
		stood[m.mem.You.Place()] = true
		return len(stood) >= side*side
	})
}

func TestAnExitThatLedNowhereGetsASecondLook(t *testing.T) {
	m := start(t, sketch.World{Laws: withStairs(logging()), Legend: exits(sketch.Mark{Tile: "stairs", Apply: true}), Areas: []sketch.Area{
		{Name: "yard", Map: "@..1"}, {Name: "wood", Map: "a.T"},
	}})
	portal := &m.game.State().Portals[0]
	from := portal.From
	portal.From = world.Pos{}
	m.run(60)
	portal.From = from
	m.finish(300)
}

func TestItDoesNotRetreatToTheOnlyMap(t *testing.T) {
	w := oneMap(withStairs(logging()), "T........@.O")
	w.Laws.Rulebook.Creatures["ogre"] = world.Creature{Hostile: true, HP: 30, Damage: 4}
	w.Laws.Habits = map[string]realm.Habit{"ogre": {Notice: 3, Leash: 4, Pause: 2}}
	w.Legend = map[rune]sketch.Mark{'O': {Spawn: realm.Spawn{Kind: "ogre"}}}
	m := start(t, w)
	m.finish(30)
	if slices.ContainsFunc(m.mem.Goals, func(g memory.Action) bool { return g.What == "go:map" }) {
		t.Errorf("its goals were %+v", m.mem.Goals)
	}
}

func TestItDoesNotBuildSoThatTheOnlyWayIsOverAnExitOrStrangeGround(t *testing.T) {
	for _, picture := range []string{"@.... >.... ..... .....", "@.... ~~... ..... ....."} {
		laws := withStairs(withPool(woodland(world.Milestone{ID: "hut", Built: "hut"}), realm.Ground{Refuses: true}))
		laws.Rulebook.Tiles["hut"], laws.Rulebook.Recipes["hut"] = world.Tile{Glyph: "H"}, world.Recipe{Builds: "hut"}
		m := start(t, oneMap(laws, picture))
		m.finish(20)
		if at := m.game.Place(m.body().Buildings[0].At).At; at == (world.Pos{X: 1}) {
			t.Errorf("on %q it built at %v, which shuts it in", picture, at)
		}
	}
}

func TestASearchForHiddenExitsLeavesOutAKillersCell(t *testing.T) {
	w := oneMap(withStairs(logging()), "....@... ........ ........ ...K.... ........ ........ ...o.... ######## a......T")
	w.Laws.Rulebook.Creatures["wisp"] = world.Creature{Deadly: true}
	w.Legend = map[rune]sketch.Mark{'K': {Spawn: realm.Spawn{Kind: "wisp"}}, 'o': {To: 'a'}, 'a': {}}
	for _, setup := range []eval.Setup{{}, late(1, 1), late(4, 4)} {
		m := startWith(t, w, setup)
		m.finish(200)
		m.atMost("deaths", m.mem.Deaths, 0)
	}
}

func TestItKeepsToItsRouteRoundAKillerThatIsOutOfSight(t *testing.T) {
	w := sketch.World{Laws: withStairs(errand()), Legend: exits(stairs), Areas: []sketch.Area{
		{Name: "hall", Map: `
			B@.....K...b1
			..#########..
			..#########..
			.............`},
		{Name: "wood", Map: "2a..T"},
	}}
	w.Laws.Rulebook.Creatures["wisp"] = world.Creature{Deadly: true}
	w.Laws.Rulebook.Milestones, w.Laws.Body.Capacity, w.Laws.Body.Sight = []world.Milestone{have("stool", 3)}, 4, 3
	w.Legend['K'] = sketch.Mark{Spawn: realm.Spawn{Kind: "wisp"}}
	for _, setup := range []eval.Setup{late(4, 4), late(1, 3)} {
		m := startWith(t, w, setup)
		m.finish(700)
		m.atMost("deaths", m.mem.Deaths, 0)
	}
}

func TestBumpingIntoPortersDoesNotCloseTheCorridor(t *testing.T) {
	for seed := range uint64(12) {
		w := oneMap(withStairs(errand()), `
			p......############......q
			.B.@....................T.
			r......############......s`)
		w.Laws.Rulebook.Milestones, w.Laws.Body.Capacity = []world.Milestone{have("stool", 3)}, 4
		w.Seed, w.Laws.Rulebook.Creatures["porter"] = seed, world.Creature{Talks: true}
		w.Legend = map[rune]sketch.Mark{'p': {}, 'q': {}, 'r': {}, 's': {}}
		m := startWith(t, w, late(1+int(seed%3), 3))
		for _, ends := range []string{"pq", "qp", "rs", "sr"} {
			m.game.Summon(realm.Spawn{Kind: "porter", At: m.game.Marks[rune(ends[0])][0], Errand: &m.game.Marks[rune(ends[1])][0]})
		}
		m.finish(1500)
		if len(m.mem.Trials) > 0 {
			t.Errorf("it holds %+v against the ground", m.mem.Trials)
		}
	}
}

func TestItDoesNotRideAPadInCirclesToSpareItselfAFord(t *testing.T) {
	w := sketch.World{Laws: withStairs(withPool(errand(), realm.Ground{Hurts: 1})), Legend: exits(stairs), Areas: []sketch.Area{
		{Name: "hall", Map: "1b....~.c..@3.B"}, {Name: "wood", Map: "2a.T"},
	}}
	w.Legend['3'] = sketch.Mark{To: 'c'}
	w.Areas[0].Map += " ######~###....."
	w.Laws.Rulebook.Milestones, w.Laws.Body.Capacity = []world.Milestone{have("stool", 3)}, 4
	start(t, w).finish(400)
}

func TestItRidesPadsThatLeadOntoEachOther(t *testing.T) {
	w := oneMap(errand(), "B@..o#p...T .....#.....")
	w.Laws.Rulebook.Tiles["pad"] = world.Tile{Glyph: "_", Walk: true}
	w.Laws.Rulebook.Milestones, w.Laws.Body.Capacity, w.Laws.Opaque = []world.Milestone{have("stool", 3)}, 4, nil
	w.Legend = map[rune]sketch.Mark{'o': {Tile: "pad", To: 'p'}, 'p': {Tile: "pad", To: 'o'}}
	start(t, w).finish(300)
}

func TestIndoorsItGoesRoundAnOgreWhereThereIsRoom(t *testing.T) {
	w := oneMap(logging(), "@.......T ....O.... ......... .........")
	w.Laws.Rulebook.Indoors, w.Laws.Opaque, w.Laws.Body.Sight = true, nil, 12
	w.Laws.Rulebook.Creatures["ogre"] = world.Creature{Hostile: true, HP: 60, Damage: 6}
	w.Legend = map[rune]sketch.Mark{'O': {Spawn: realm.Spawn{Kind: "ogre"}}}
	m := start(t, w)
	m.finish(40)
	if slices.ContainsFunc(m.trail, func(p world.Place) bool { return p.At.Sub(world.Pos{X: 4, Y: 1}).Len() <= 1 }) {
		t.Errorf("it went by %v", m.trail)
	}
}
