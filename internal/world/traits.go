package world

// Traits are what a rulebook shows of the kind of game. Any of them may hold without the others,
// and one can turn true in play as the rulebook grows.
type Traits struct {
	// Exits: tiles lead from one map to another.
	Exits bool
	// Shops: things are bought and sold for money. Tills: a shop is entered, left and paid for by stepping on a tile.
	Shops, Tills bool
	// Indoors: the maps are rooms and passages. Unknown ground is likely rock, and a foe nearby may be behind a wall.
	Indoors bool
	// Crafting: items are gathered from tiles or made by recipes.
	Crafting bool
	// Deadly: some creature kills at a touch.
	Deadly bool
	// Digging: some solid tile can be gathered away or built over, to make a way.
	Digging bool
	// Walls: the hero can build something solid that it can also dig away.
	Walls bool
	// Nights: some creature comes out in the dark. Sleep: the hero can sleep. Crops: some tile ripens. Missiles: some creature is one.
	Nights, Sleep, Crops, Missiles bool
	// Rooms: the map is a graph of rooms. Such a game has Exits and Shops.
	Rooms bool
}

// Raiding reports whether the game is one of many maps with nothing to make, where all that is had is found or fought for.
func (t Traits) Raiding() bool { return t.Exits && !t.Crafting }

func traitsOf(r Rulebook) Traits {
	t := Traits{Indoors: r.Indoors, Crafting: len(r.Recipes) > 0, Rooms: r.Rooms, Exits: r.Rooms}
	for _, tile := range r.Tiles {
		t.Exits = t.Exits || tile.Fixture.Leads()
		t.Tills = t.Tills || tile.Fixture == Till
		t.Indoors = t.Indoors || tile.Fixture == Door || tile.Fixture == Gate
		t.Crafting = t.Crafting || tile.Gives != ""
		t.Digging = t.Digging || r.Diggable(tile)
		t.Crops = t.Crops || tile.Ripens != nil
	}
	t.Shops = t.Tills || t.Rooms
	for _, m := range r.Milestones {
		t.Shops = t.Shops || m.Did == DoBuy || m.Did == DoSell
	}
	for _, c := range r.Creatures {
		t.Deadly = t.Deadly || c.Deadly
		t.Nights = t.Nights || c.Nocturnal
		t.Missiles = t.Missiles || c.Missile
	}
	return t
}
