package worlds

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// errand has a bench too. Each hero is to fetch wood, and to make a stool of it there.
func errand() realm.Laws {
	laws := woodland(have("stool", 1))
	laws.Rulebook.Tiles["bench"] = world.Tile{Glyph: "B"}
	laws.Rulebook.Recipes["stool"] = world.Recipe{Needs: world.Bag{"wood": 2}, At: "bench", Gives: world.Bag{"stool": 1}}
	return laws
}

// withPool adds a walkable tile, drawn "~", that does more than the rulebook says.
func withPool(laws realm.Laws, ground realm.Ground) realm.Laws {
	laws.Rulebook.Tiles["pool"] = world.Tile{Glyph: "~", Walk: true}
	laws.Ground = map[string]realm.Ground{"pool": ground}
	return laws
}

// logging asks for two wood.
func logging() realm.Laws { return woodland(have("wood", 2)) }

// stepsOnto counts the first hero's moves toward the cells that pass a test.
func (m *match) stepsOnto(test func(world.Pos) bool) (n int) {
	for i, act := range m.acts {
		if act.Do == world.DoMove && test(m.trail[i].At.Add(act.Dir.Offset())) {
			n++
		}
	}
	return n
}

func (m *match) stepsIntoPools() int {
	return m.stepsOnto(func(at world.Pos) bool { return m.mem.TileAt(at).Name == "pool" })
}

func (m *match) stepsOntoMark(letter rune) int {
	return m.stepsOnto(func(at world.Pos) bool {
		return slices.ContainsFunc(m.game.Marks[letter], func(cell world.Pos) bool { return m.game.Place(cell).At == at })
	})
}

func (m *match) atMost(what string, got, most int) {
	m.t.Helper()
	if got > most {
		m.t.Errorf("%s: %d, want at most %d", what, got, most)
	}
}

// complaints are what the first hero has told its owner is wrong.
func (m *match) complaints() (texts []string) {
	for _, said := range m.mem.Conversation {
		if said.Kind == memory.MessageTrouble {
			texts = append(texts, said.Text)
		}
	}
	return texts
}

// complains plays until the first hero has told its owner of something.
func (m *match) complains(of string, ticks int) {
	m.t.Helper()
	defer func() { m.t.Logf("it has said %q", m.complaints()) }()
	m.until("told of "+of, ticks, func() bool {
		return slices.ContainsFunc(m.complaints(), func(text string) bool { return strings.Contains(text, of) })
	})
}

const pond = `
	...........
	....~~~....
	@...~~~...T
	....~~~....
	...........`

func TestItGoesRoundGroundThatHurtsAndKeepsOffThatTile(t *testing.T) {
	for name, c := range map[string]struct {
		ground realm.Ground
		deaths int
	}{
		"on entry":      {realm.Ground{Hurts: 7}, 0},
		"on every tick": {realm.Ground{Hurts: 7, Lingers: true}, 0},
		"a little":      {realm.Ground{Hurts: 1}, 0},
		"to death":      {realm.Ground{Hurts: 99}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, oneMap(withPool(logging(), c.ground), pond))
			m.finish(30)
			m.run(300)
			m.restart()
			m.run(300)
			m.atMost("steps into the pool", m.stepsIntoPools(), 1)
			m.atMost("deaths", m.mem.Deaths, c.deaths)
		})
	}
}

func TestOnePoolTeachesItOfAnotherThatItHasNotSeen(t *testing.T) {
	m := start(t, oneMap(withPool(logging(), realm.Ground{Hurts: 7}), `
		..........................
		@.~...........~~~~~~......
		..............~~~~~~.....T
		###############~~~~#......`))
	m.finish(60)
	m.atMost("steps into a pool", m.stepsIntoPools(), 1)
}

func TestItLearnsHoweverTheServerTellsOfTheWound(t *testing.T) {
	for name, tamper := range map[string]func(*world.Event){
		"naming the tile":  func(e *world.Event) { e.From = "pool" },
		"in its own words": func(e *world.Event) { e.From = "acid" },
		"not at all":       func(e *world.Event) { e.Kind = "splash" },
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, oneMap(withPool(logging(), realm.Ground{Hurts: 7}), pond))
			m.tamper = onWounds(tamper)
			m.finish(30)
			m.atMost("steps into the pool", m.stepsIntoPools(), 1)
		})
	}
}

func onWounds(change func(*world.Event)) func(*world.Frame) {
	return func(f *world.Frame) {
		f.Events = slices.Clone(f.Events)
		for i := range f.Events {
			if f.Events[i].Kind == world.EventHurt {
				change(&f.Events[i])
			}
		}
	}
}

func TestATrapUnderTheGrassSaysNothingOfGrass(t *testing.T) {
	w := oneMap(errand(), `
		............
		B@x.......T.
		............`)
	w.Legend = map[rune]sketch.Mark{'x': {Ground: realm.Ground{Hurts: 7}}}
	m := start(t, w)
	m.finish(30)
	m.run(300)
	m.atMost("steps onto the trap", m.stepsOntoMark('x'), 1)
	if effects := m.mem.TileEffects(); len(effects) > 0 {
		t.Errorf("it believes %v", effects)
	}
}

func TestItCrossesGroundThatHurtsIfThatIsTheOnlyWay(t *testing.T) {
	for name, c := range map[string]struct {
		ground  realm.Ground
		picture string
		ticks   int
	}{
		"at once":              {realm.Ground{Hurts: 3}, "B@..~~..T", 20},
		"once it has healed":   {realm.Ground{Hurts: 7}, "B@..~~..T", 200},
		"with rests between":   {realm.Ground{Hurts: 7, Lingers: true}, "B@.~.~.~.~.T", 600},
		"where it is thinnest": {realm.Ground{Hurts: 7}, "B@.~~~~.T ...~~~~.. .....~...", 120},
		"to look beyond":       {realm.Ground{Hurts: 2}, "B@..~.................T", 70},
		"to work from there":   {realm.Ground{Hurts: 6, Lingers: true}, "B@..~T", 200},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, oneMap(withPool(errand(), c.ground), c.picture))
			m.finish(c.ticks)
			m.atMost("deaths", m.mem.Deaths, 0)
		})
	}
}

func TestItStaysOutOfGroundThatWouldKillItAndSaysSo(t *testing.T) {
	m := start(t, oneMap(withPool(logging(), realm.Ground{Hurts: 7, Lingers: true}), "@..~~~.T"))
	m.complains("pool", 100)
	m.run(1000)
	m.atMost("deaths", m.mem.Deaths, 0)
}

func TestBlowsAndHungerAreNotBlamedOnTheGround(t *testing.T) {
	const marsh = "@~~~~~~~~w~~~T ~~~~~~~~~~~~~~"
	wolves := func() sketch.World {
		w := oneMap(withPool(errand(), realm.Ground{}), marsh)
		w.Laws.Rulebook.Creatures["wolf"] = world.Creature{Hostile: true, HP: 9, Damage: 5}
		w.Laws.Habits = map[string]realm.Habit{"wolf": {Notice: 12, Leash: 20}}
		w.Legend = map[rune]sketch.Mark{'w': {Tile: "pool", Spawn: realm.Spawn{Kind: "wolf", Returns: 20}}}
		return w
	}
	famine := oneMap(withPool(errand(), realm.Ground{}), strings.ReplaceAll(marsh, "w", "~"))
	famine.Laws.Body.Stats["food"], famine.Laws.Body.Drain, famine.Laws.Body.Starve = 1, world.Bag{"food": 1}, 1
	for name, c := range map[string]struct {
		world  sketch.World
		tamper func(*world.Frame)
	}{
		"a wolf":                   {wolves(), nil},
		"a wolf that is not named": {wolves(), onWounds(func(e *world.Event) { e.From = "" })},
		"hunger":                   {famine, nil},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, c.world)
			m.tamper = c.tamper
			m.run(400)
			if m.mem.Deaths == 0 || len(m.mem.Traps) > 0 {
				t.Errorf("after %d deaths, it believes %+v", m.mem.Deaths, m.mem.Traps)
			}
		})
	}
}

func TestItGoesRoundGroundThatRefusesIt(t *testing.T) {
	m := start(t, oneMap(withPool(errand(), realm.Ground{Refuses: true}), `
		B@..~...T
		....~....
		....~....
		....~....
		....~....
		.........`))
	m.finish(45)
	m.restart()
	m.run(300)
	m.atMost("steps at the pool", m.stepsIntoPools(), 2)
}

func TestItFindsTheOneCellOfSuchGroundThatLetsItBy(t *testing.T) {
	w := oneMap(withPool(logging(), realm.Ground{Refuses: true}), "@.~.T ..~.. ..~.. ..~.. ..f..")
	w.Legend = map[rune]sketch.Mark{'f': {Tile: "pool", Ground: realm.Ground{Hurts: 1}}}
	start(t, w).finish(40)
}

// padded has pads, drawn "o" and "p", which lead to the cells drawn "1" and "2".
func padded(laws realm.Laws, tile, picture string) sketch.World {
	laws.Rulebook.Tiles["pad"] = world.Tile{Glyph: "_", Walk: true}
	w := oneMap(laws, picture)
	w.Legend = map[rune]sketch.Mark{'o': {Tile: tile, To: '1'}, 'p': {Tile: tile, To: '2'}, '1': {}, '2': {}}
	return w
}

func TestItGoesRoundAPadThatSendsItBack(t *testing.T) {
	for name, c := range map[string]struct {
		tile, picture string
		steps         int
	}{
		"to the wall":         {"pad", "........... 1..@.o....T ...........", 1},
		"under the grass":     {"grass", "........... 1..@.o....T ...........", 1},
		"by one cell":         {"pad", "........... ...@1o....T ...........", 2},
		"by two, under grass": {"grass", "........... ..@1.o....T ...........", 2},
		"one of a row":        {"pad", ".....o..... .....o..... 1..@.o....T .....o..... ...........", 1},
	} {
		t.Run(name, func(t *testing.T) {
			m := start(t, padded(logging(), c.tile, c.picture))
			m.finish(30)
			m.restart()
			m.run(600)
			m.atMost("steps onto a pad", m.stepsOntoMark('o'), c.steps)
		})
	}
}

func TestItGoesRoundAPadInAGameWithExits(t *testing.T) {
	w := padded(logging(), "pad", "........... 1..@.o....T ...........")
	w.Laws.Rulebook.Tiles["stairs"] = world.Tile{Glyph: ">", Walk: true, Fixture: world.Exit}
	m := start(t, w)
	m.finish(30)
	m.atMost("steps onto the pad", m.stepsOntoMark('o'), 1)
}

func TestAPadThatBarsTheOnlyWayIsReported(t *testing.T) {
	m := start(t, padded(logging(), "pad", "1.@.o..T"))
	m.complains("the pad at 4,0", 100)
	m.run(600)
	m.atMost("steps onto the pad", m.stepsOntoMark('o'), 2)
}

func TestItRidesPadsThatAreTheOnlyWay(t *testing.T) {
	laws := errand()
	laws.Body.Capacity, laws.Opaque = 3, nil
	laws.Rulebook.Milestones = append(laws.Rulebook.Milestones, have("stool", 2))
	m := start(t, padded(laws, "pad", `
		B@..#1..T
		2..o#p...`))
	m.finish(400)
}

func TestItLearnsTheRightCellsWhenItsActsArriveLate(t *testing.T) {
	for _, lag := range []eval.Lag{{Least: 1, Most: 1}, {Least: 4, Most: 4}, {Least: 1, Most: 3}} {
		w := padded(withPool(errand(), realm.Ground{Hurts: 3}), "pad", `
			1..................
			B@....o.....~~....T
			...................`)
		m := startWith(t, w, eval.Setup{Lag: lag})
		m.finish(150)
		m.run(300)
		for _, trap := range m.mem.Traps {
			if want := map[string]string{"pad": "carries the hero to 0,0", "pool": "hurts for 3"}[trap.Tile]; trap.Words() != want {
				t.Errorf("with a lag of %v, it believes that the %s at %v %s", lag, trap.Tile, trap.At, trap.Words())
			}
		}
		if len(m.mem.Traps) == 0 {
			t.Errorf("with a lag of %v, it has met no trap", lag)
		}
	}
}

func TestWhatGroundDoesIsListedWithItsCells(t *testing.T) {
	m := start(t, oneMap(withPool(logging(), realm.Ground{Hurts: 7}), "...... @.~~.T ......"))
	m.finish(20)
	var listed []string
	for _, c := range m.mem.Snapshot().Cells("hurts") {
		listed = append(listed, fmt.Sprint(c.X, ",", c.Y, " ", c.Does, " ", c.Tried))
	}
	if want := []string{"2,1 hurts for 7 true", "3,1 hurts for 7 false"}; !slices.Equal(listed, want) {
		t.Errorf("got %q, want %q", listed, want)
	}
}

func TestTrapsLieOnTheWayThroughExitsToo(t *testing.T) {
	for name, yard := range map[string]string{
		"with a way round":       "B@..~.a ....~.. ...1...",
		"in the only way":        "B@..~.a ....~.1",
		"hiding the exit":        "B@..~...........a ....~...........1",
		"beside a pad that bars": "B@.o..a 3..~..1",
	} {
		t.Run(name, func(t *testing.T) {
			laws := withPool(errand(), realm.Ground{Hurts: 3})
			laws.Rulebook.Tiles["stairs"] = world.Tile{Glyph: ">", Walk: true, Fixture: world.Exit}
			m := start(t, sketch.World{
				Laws: laws, Areas: []sketch.Area{{Name: "yard", Map: yard}, {Name: "wood", Map: "b2.~~.T ......."}},
				Legend: map[rune]sketch.Mark{
					'a': {Tile: "stairs", To: '2'}, 'b': {Tile: "stairs", To: '1'}, 'o': {To: '3'}, '1': {}, '2': {}, '3': {},
				},
			})
			m.finish(120)
			m.atMost("steps into a pool", len(slices.DeleteFunc(m.rows, func(row memory.Row) bool {
				e, ok := row.(memory.Event)
				return !ok || e.Kind != world.EventHurt
			})), 2)
		})
	}
}
