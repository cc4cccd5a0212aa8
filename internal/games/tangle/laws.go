package tangle

import (
	"cmp"
	"fmt"

	"github.com/errant/errant/internal/games/procgen"
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// cast is the names of what the maps are drawn with. Every rulebook lists them all, whether or not its maps use them.
type cast struct {
	ground, wall, exit, pad, backPad, pool, ford, mirage string
	// sites are the tiles that must be on some map: sources, stations and springs.
	sites                               []string
	foe, brute, killer, blocker, porter string
}

// author writes the laws of one world.
type author struct {
	realm.Laws
	cast
	dice   *realm.Dice
	names  *procgen.Namer
	traits mix
	// glyphs are those not yet used.
	glyphs []rune
}

const (
	plainGlyphs = `!"$%&'()*+,-./:;<=>?[]^_{|}~#0123456789abcdefghijklmnopqrstuvwxyz`
	// rareGlyphs is the first of the code points for a rulebook that has used up the plain ones.
	rareGlyphs = 'Ā'
)

// lifeNames are the usual other names for hit points.
var lifeNames = []string{"health", "HP", "hit_points", "Life", "vitality"}

func drawLaws(dice *realm.Dice, names *procgen.Namer, traits mix) (realm.Laws, cast) {
	a := &author{dice: dice, names: names, traits: traits, glyphs: shuffled(dice, []rune(plainGlyphs))}
	a.Rulebook = world.Rulebook{
		About: "Rooms and passages.", Indoors: coin(dice),
		Tiles: map[string]world.Tile{}, Items: map[string]world.Item{}, Recipes: map[string]world.Recipe{}, Creatures: map[string]world.Creature{},
	}
	a.Growth, a.Habits = map[string]realm.Growth{}, map[string]realm.Habit{}
	a.terrain()
	a.body()
	a.creatures()
	a.crafts()
	return a.Laws, a.cast
}

// tile adds one to the rulebook, with a new name and glyph. With no colour, it gets any.
func (a *author) tile(t world.Tile) string {
	t.Glyph = string(rareGlyphs + rune(len(a.Rulebook.Tiles)))
	if len(a.glyphs) > 0 {
		t.Glyph, a.glyphs = string(a.glyphs[0]), a.glyphs[1:]
	}
	t.Color = cmp.Or(t.Color, fmt.Sprintf("#%02x%02x%02x", a.dice.Between(90, 240), a.dice.Between(90, 240), a.dice.Between(90, 240)))
	name := a.names.Next()
	a.Rulebook.Tiles[name] = t
	return name
}

// site adds a tile that the maps must have.
func (a *author) site(t world.Tile) string {
	name := a.tile(t)
	a.sites = append(a.sites, name)
	return name
}

func (a *author) item(i world.Item) string {
	name := a.names.Next()
	a.Rulebook.Items[name] = i
	return name
}

func (a *author) creature(c world.Creature, habit realm.Habit) string {
	name := a.names.Next()
	a.Rulebook.Creatures[name], a.Habits[name] = c, habit
	return name
}

func (a *author) terrain() {
	d := a.dice
	ground, exit := world.Tile{Walk: true, Color: "#6f8f5a"}, world.Tile{Walk: true, Color: "#f0d060", Fixture: world.Exit}
	if a.traits[givingGround] {
		ground.Gives = a.item(world.Item{})
	}
	if a.traits[unmarkedExits] {
		exit.Fixture = ""
	}
	a.ground, a.wall, a.exit = a.tile(ground), a.tile(world.Tile{Color: "#3a3630"}), a.tile(exit)
	a.pool, a.ford = a.tile(world.Tile{Walk: true, Color: "#b5482f"}), a.tile(world.Tile{Walk: true, Color: "#b5843f"})
	a.mirage, a.pad = a.tile(world.Tile{Walk: true, Color: "#6fa3b5"}), a.tile(world.Tile{Walk: true, Color: "#9a6fc0"})
	a.backPad = realm.Pick(d, []string{a.pad, a.tile(world.Tile{Walk: true, Color: "#c06fa8"})})
	a.Reserved = []string{a.exit, a.pad, a.backPad}
	if a.traits[hiddenPads] {
		a.pad, a.backPad = a.ground, a.ground
	}
	if d.Roll(4) > 0 {
		a.Opaque = []string{a.wall}
	}
	a.Ground = map[string]realm.Ground{
		a.pool:   {Hurts: realm.Pick(d, []int{2, 4, 7, 7, 9, 99}), Lingers: coin(d)},
		a.ford:   {Hurts: d.Between(1, 3)},
		a.mirage: {Refuses: true},
	}
}

func (a *author) body() {
	d := a.dice
	a.Body = realm.Body{
		Stats: world.Bag{world.HP: d.Between(18, 26)}, Drain: world.Bag{},
		Heal: d.Between(4, 8), Starve: d.Between(4, 8), Sight: d.Between(4, 8), Capacity: realm.Pick(d, []int{0, 24, 32, 40}),
	}
	if a.traits[renamedLife] {
		a.Body.Life = realm.Pick(d, []string{realm.Pick(d, lifeNames), a.names.Next()})
	}
	if !a.traits[needs] {
		return
	}
	a.site(world.Tile{Gives: a.item(world.Item{Value: 1, Restores: a.need()})})
	if coin(d) {
		a.site(world.Tile{Restores: a.need()})
	}
}

// need adds a stat that runs out in 480 to 1,000 ticks, and returns what one helping restores.
func (a *author) need() world.Bag {
	name := a.names.Next()
	a.Body.Stats[name], a.Body.Drain[name] = a.dice.Between(80, 100), a.dice.Between(6, 10)
	return world.Bag{name: a.dice.Between(20, 35)}
}

func (a *author) creatures() {
	d := a.dice
	a.foe = a.creature(
		world.Creature{Hostile: true, HP: d.Between(3, 5), Damage: d.Between(1, 2), Drops: world.Bag{a.item(world.Item{Value: 3}): 1}},
		realm.Habit{Roam: 2, Notice: 3, Leash: 5, Pause: 3})
	a.porter = a.creature(world.Creature{HP: 5, Talks: true}, realm.Habit{})
	a.blocker = a.creature(world.Creature{HP: d.Between(2, 8)}, realm.Habit{Frail: true})
	a.brute = a.creature(world.Creature{Hostile: true, HP: d.Between(60, 90), Damage: d.Between(4, 6)}, realm.Habit{})
	// A deadly creature in the rulebook changes how a hero plays, even if it never meets one.
	if a.traits[killers] {
		a.killer = a.creature(world.Creature{Deadly: true}, realm.Habit{})
	}
}
