package worlds

import (
	"fmt"
	"testing"
	"time"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/sketch"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// woodland returns new laws for a test to add to. They have ground, walls and trees.
func woodland(milestones ...world.Milestone) realm.Laws {
	return realm.Laws{
		Rulebook: world.Rulebook{
			Tiles: map[string]world.Tile{
				"grass": {Glyph: ".", Walk: true}, "wall": {Glyph: "#"}, "tree": {Glyph: "T", Gives: "wood"},
			},
			Items: map[string]world.Item{}, Creatures: map[string]world.Creature{}, Recipes: map[string]world.Recipe{},
			Milestones: milestones,
		},
		Body:   realm.Body{Stats: world.Bag{world.HP: 20}, Heal: 10, Starve: 2, Sight: 6},
		Opaque: []string{"wall"},
	}
}

func have(item string, n int) world.Milestone {
	return world.Milestone{ID: "have_" + item, Text: "Get " + item, Have: world.Bag{item: n}}
}

// oneMap is a world with no exits.
func oneMap(laws realm.Laws, picture string) sketch.World {
	return sketch.World{Laws: laws, Areas: []sketch.Area{{Map: picture}}}
}

// match is a drawn world with heroes in it. The first of them is embedded.
type match struct {
	t    testing.TB
	game *sketch.Game
	*player
	players []*player
	// ticks counts those that have been played.
	ticks int
	// tamper, if set, changes each frame on its way to a hero.
	tamper func(*world.Frame)
}

// player is one hero, and a record of its play.
type player struct {
	*hero.Hero
	name   string
	driver *eval.Driver
	mem    *memory.Memory
	// trail is where it stood on each tick, and acts is what it did there.
	trail []world.Place
	acts  []world.Act
	rows  []memory.Row
}

// start begins a match with one hero, who plays by the rules.
func start(t testing.TB, w sketch.World) *match {
	t.Helper()
	return startWith(t, w, eval.Setup{})
}

// startWith begins a match with one hero, who has the brains and the mission of a setup.
func startWith(t testing.TB, w sketch.World, setup eval.Setup) *match {
	t.Helper()
	game, err := w.New()
	if err != nil {
		t.Fatal(err)
	}
	m := &match{t: t, game: game}
	m.player = m.join(setup)
	return m
}

// join adds a hero, on the free cell nearest to the start.
func (m *match) join(setup eval.Setup) *player {
	m.t.Helper()
	p := &player{name: fmt.Sprint("Hero", len(m.players)+1), mem: memory.Restore(memory.Snapshot{})}
	setup.Hero.Name, setup.Tick = p.name, 450*time.Millisecond
	setup.Watch = func(row memory.Row) { p.rows = append(p.rows, row) }
	driver, err := setup.NewDriver(uint64(len(m.players) + 1))
	if err != nil {
		m.t.Fatal(err)
	}
	m.game.Join(p.name)
	p.driver, p.Hero = driver, driver.Start(m.game.Rulebook(), p.mem)
	m.players = append(m.players, p)
	return p
}

// order gives the first hero a mission.
func (m *match) order(mission string) { m.driver.Command(hero.Command{Mission: &mission}) }

// restart leaves the first hero with only what it has stored.
func (m *match) restart() {
	m.mem = memory.Restore(m.mem.Snapshot())
	m.Hero = m.driver.Start(m.game.Rulebook(), m.mem)
}

// body is the game's own record of the first hero.
func (m *match) body() *realm.Hero { return m.game.Hero(m.name) }

func (m *match) tick() {
	m.t.Helper()
	acts := map[string]world.Act{}
	for _, p := range m.players {
		frame := m.game.Frame(p.name)
		if m.tamper != nil {
			m.tamper(&frame)
		}
		act, err := p.driver.Act(m.t.Context(), frame)
		if err != nil {
			m.t.Fatal(err)
		}
		acts[p.name], p.trail, p.acts = act, append(p.trail, frame.You.Place()), append(p.acts, act)
	}
	m.game.Tick(acts)
	m.ticks++
}

func (m *match) run(ticks int) {
	m.t.Helper()
	for range ticks {
		m.tick()
	}
}

// until plays until something holds, and fails the test if that takes more than so many further ticks.
func (m *match) until(what string, ticks int, holds func() bool) {
	m.t.Helper()
	for range ticks {
		m.tick()
		if holds() {
			m.t.Logf("%s at tick %d", what, m.ticks)
			return
		}
	}
	const shown = 24
	for _, g := range m.mem.Goals[max(len(m.mem.Goals)-shown, 0):] {
		m.t.Logf("%+v", g)
	}
	m.t.Fatalf("not %s by tick %d; the hero is at %v with %v, and has reached %v", what, m.ticks, m.mem.You.Place(), m.mem.You.Bag, m.mem.You.Milestones)
}

// finish plays until every hero has reached every milestone.
func (m *match) finish(ticks int) {
	m.t.Helper()
	m.until("finished", ticks, func() bool {
		for _, p := range m.players {
			if !p.Finished() {
				return false
			}
		}
		return true
	})
}

func TestAHeroGathersInAPlainWorld(t *testing.T) {
	start(t, oneMap(woodland(have("wood", 2)), "@...T")).finish(8)
}
