package procgen

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// author writes the laws of one game.
type author struct {
	realm.Laws
	dice  *realm.Dice
	names cast
}

func drawLaws(dice *realm.Dice, names cast) realm.Laws {
	a := &author{dice: dice, names: names}
	a.Rulebook.About = "A walled country. Its people know where things are."
	a.body()
	a.tiles()
	a.items()
	a.recipes()
	a.optionalActs()
	a.creatures()
	a.milestones()
	a.Chat = a.chat()
	return a.Laws
}

// some returns from low to high of the item in a role.
func (a *author) some(role string, low, high int) world.Bag {
	return world.Bag{a.names[role]: a.dice.Between(low, high)}
}

func sum(bags ...world.Bag) world.Bag {
	all := world.Bag{}
	for _, bag := range bags {
		all.AddAll(bag, 1)
	}
	return all
}

func (a *author) body() {
	d := a.dice
	a.Body = realm.Body{
		Stats: sum(world.Bag{world.HP: d.Between(16, 24)}, a.some("hunger", 60, 120), a.some("thirst", 60, 100)),
		Drain: a.some("hunger", 8, 14),
		Heal:  d.Between(4, 8), Starve: d.Between(4, 8), Capacity: d.Between(30, 45), Sight: d.Between(6, 8), Buildings: 12,
	}
	if d.Roll(2) == 0 {
		a.Body.Drain.AddAll(a.some("thirst", 12, 18), 1)
	}
}

func (a *author) tiles() {
	n, d := a.names, a.dice
	a.Rulebook.Tiles = map[string]world.Tile{
		n["ground"]: {Glyph: ".", Walk: true}, n["mire"]: {Glyph: ",", Walk: true},
		n["wall"]: {Glyph: "#"}, n["pond"]: {Glyph: "~"}, n["spent"]: {Glyph: "x"},
		n["spring"]: {Glyph: "o", Restores: a.some("thirst", 15, 30)},
		n["shrine"]: {Glyph: "!"}, n["station"]: {Glyph: "S"}, n["hut"]: {Glyph: "H"},
	}
	a.Opaque, a.Growth = []string{n["wall"]}, map[string]realm.Growth{}
	for i, role := range gathered {
		tile := world.Tile{Glyph: string(rune('a' + i)), Gives: n[role], Ticks: d.Between(1, 3)}
		if role == "ore" {
			tile.Tool = n["tool"]
		}
		a.Rulebook.Tiles[n[role+"_tile"]] = tile
		a.Growth[n[role+"_tile"]] = realm.Growth{Yield: d.Between(3, 6), Becomes: n["spent"], Returns: d.Between(200, 400)}
	}
}

func (a *author) items() {
	n := a.names
	a.Rulebook.Items = map[string]world.Item{
		n["raw"]: {Value: 1}, n["bulk"]: {Value: 1}, n["herb"]: {Value: 1}, n["ore"]: {Value: 4},
		n["food"]:   {Value: 1, Restores: a.some("hunger", 15, 25)},
		n["trophy"]: {Value: 3}, n["hide"]: {Value: 3}, n["ware"]: {Value: 6}, n["gem"]: {Value: 30}, n["relic"]: {Value: 100},
	}
}

// craft adds the recipe for a role, and its item, which is worth a little more than what goes into it.
func (a *author) craft(role, at string, needs ...world.Bag) {
	recipe := world.Recipe{Needs: sum(needs...), At: at, Gives: world.Bag{a.names[role]: 1}, Ticks: a.dice.Between(1, 6)}
	a.Rulebook.Recipes[a.names[role+"_recipe"]] = recipe
	a.Rulebook.Items[a.names[role]] = world.Item{Value: a.Rulebook.Worth(recipe.Needs) + 2}
}

func (a *author) recipes() {
	n, d := a.names, a.dice
	a.Rulebook.Recipes = map[string]world.Recipe{
		n["station"]: {Needs: sum(a.some("bulk", 3, 5), a.some("raw", 1, 2)), Builds: n["station"], Ticks: d.Between(2, 8)},
		n["hut"]:     {Needs: sum(a.some("raw", 4, 8), a.some("bulk", 3, 6)), Builds: n["hut"], Ticks: d.Between(5, 15)},
	}
	anywhere := func() string { return realm.Pick(d, []string{"", n["station"]}) }
	filler := func() world.Bag { return a.some(realm.Pick(d, []string{"raw", "bulk"}), 1, 2) }
	a.craft("tool", anywhere(), a.some("raw", 1, 3), a.some("bulk", 1, 2))
	a.craft("part", n["station"], a.some("ore", 1, 2), filler())
	last := "part"
	for _, link := range []string{"link1", "link2"}[:d.Roll(3)] {
		a.craft(link, anywhere(), a.some(last, 1, 1), filler())
		last = link
	}
	a.craft("product", anywhere(), a.some(last, 1, 2), filler())
	a.craft("trinket", "", a.some("herb", 1, 2), a.some("raw", 1, 1))
	a.craft("armour", anywhere(), a.some("herb", 2, 3), a.some("bulk", 1, 2))
	a.craft("weapon", n["station"], a.some("part", 1, 2), filler())
	weapon := a.Rulebook.Items[n["weapon"]]
	weapon.Damage = d.Between(7, 9)
	a.Rulebook.Items[n["weapon"]] = weapon
}

func (a *author) creatures() {
	n, d := a.names, a.dice
	a.Rulebook.Creatures = map[string]world.Creature{
		n["foe"]:    {Hostile: true, HP: d.Between(3, 5), Damage: d.Between(1, 2), Drops: a.some("trophy", 1, 1)},
		n["brute"]:  {Hostile: true, HP: d.Between(22, 28), Damage: d.Between(2, 3)},
		n["prey"]:   {HP: d.Between(2, 3), Drops: a.some("hide", 1, 2)},
		n["trader"]: {Talks: true, Trades: true},
		n["sage"]:   {Talks: true},
	}
	a.Habits = map[string]realm.Habit{
		n["foe"]:    {Roam: 3, Notice: d.Between(4, 5), Leash: 9, Pause: d.Between(3, 4)},
		n["brute"]:  {Roam: 1, Notice: 4, Leash: 6, Pause: d.Between(2, 3)},
		n["prey"]:   {Roam: 4},
		n["trader"]: {Roam: d.Roll(3)},
	}
}

func (a *author) milestones() {
	n := a.names
	for _, role := range []string{"raw", "bulk", "tool", "ore", "part", "product", "weapon"} {
		a.Rulebook.Milestones = append(a.Rulebook.Milestones, world.Milestone{ID: n[role], Text: "Get " + n[role], Have: world.Bag{n[role]: 1}})
	}
	a.Rulebook.Milestones = append(a.Rulebook.Milestones,
		world.Milestone{ID: n["trader"], Text: "Trade with the " + n["trader"], Did: world.DoTrade},
		world.Milestone{ID: n["hut"], Text: "Build a " + n["hut"], Built: n["hut"]})
	for _, role := range []string{"prey", "foe", "brute"} {
		a.Rulebook.Milestones = append(a.Rulebook.Milestones, world.Milestone{ID: n[role], Text: "Slay a " + n[role], Slain: n[role]})
	}
}

// chat has the trader make the same two fair offers each time, and anybody tell the way to what is asked about.
func (a *author) chat() realm.Chat {
	n := a.names
	offers := []world.Offer{
		{ID: "o1", Pay: a.some("raw", 2, 4), Get: a.some("ware", 1, 1)},
		{ID: "o2", Pay: a.some("bulk", 1, 2), Get: a.some("food", 2, 2)},
	}
	return func(r *realm.Realm, speaker *realm.Being, _ *realm.Hero, heard string) (string, []world.Offer) {
		for _, role := range gathered {
			if at, found := r.Nearest(n[role+"_tile"], speaker.At); found && slices.Contains(world.Words(heard), n[role]) {
				offset := at.Sub(speaker.At)
				return fmt.Sprintf("There is %s to the %s, %d paces off.", n[role], offset.Way(), offset.Len()), offers
			}
		}
		return "Good day to you.", offers
	}
}

// optionalActs adds giving, chests, and slots for the weapon and the armour.
func (a *author) optionalActs() {
	book, n := &a.Rulebook, a.names
	book.Acts = []world.Do{world.DoGive, world.DoPut, world.DoEquip}
	book.Tiles[n["chest"]] = world.Tile{Glyph: "C", Fixture: world.Chest}
	book.Recipes[n["chest"]] = world.Recipe{Needs: world.Bag{n["raw"]: 3}, Builds: n["chest"], Ticks: 3}
	weapon, armour := book.Items[n["weapon"]], book.Items[n["armour"]]
	weapon.Slot, armour.Slot, armour.Armour = "hand", "body", 1
	book.Items[n["weapon"]], book.Items[n["armour"]] = weapon, armour
}
