// Package mudtest is a small MUD for tests. It speaks in the manner of one of two families, and its dice are fixed.
package mudtest

// Room is one of a game's. A room may be changed only inside [Game.Do].
type Room struct {
	Title, Text string
	// Ways lead to rooms by their ids. Doors holds "closed" or "locked" for a way that has such a one.
	Ways, Doors map[string]string
	Dark        bool
	Mobs        []*Mob
	Items       []string
	// Wares are by their names.
	Wares map[string]int
	// Secrets are the ways that a command reveals, by that command, as "way room".
	Secrets map[string]string
	// remains are what the hero had when it died here.
	remains []string
}

// Mob is a creature or, with Player set, another player.
type Mob struct {
	// Name is "the rat", and Sentence is how its room shows it.
	Name, Sentence string
	HP, Bite, Gain int
	// Rating is the answer to "consider", and Condition is said of it after each round.
	Rating, Condition  string
	Loot               []string
	Aggressive, Player bool
}

func rat(loot ...string) *Mob {
	return &Mob{Name: "the rat", Sentence: "A grey rat scurries along the wall.", HP: 9, Bite: 1, Gain: 50, Rating: "Easy.", Loot: loot}
}

// Village returns a fresh world, which starts in the room "green". Its guard, its pedlar and its hermit are all rated easy.
func Village() map[string]*Room {
	type ways = map[string]string
	lane := "The lane runs between high hedges, and is much the same all along its length,\nwith ruts in it and grass down the middle."
	return map[string]*Room{
		"green": {
			Title: "The Village Green", Text: "Geese have cropped the grass. A tall elm stands in the middle.",
			Ways: ways{"north": "gate", "east": "lane1", "south": "stall", "west": "porch"}, Items: []string{"A marble fountain gurgles here."},
			Secrets: map[string]string{"climb elm": "up nest"},
		},
		"nest": {Title: "In the Top of the Elm", Text: "Rooks have built here.", Ways: ways{"down": "green"}},
		"gate": {
			Title: "By the North Gate", Text: "The gate has not been shut for years.", Ways: ways{"south": "green"},
			Mobs: []*Mob{{Name: "the guard", Sentence: "A sleepy guard leans on his pike.", HP: 9, Bite: 1, Gain: 90, Rating: "Easy."}, rat()},
		},
		"stall": {
			Title: "Under the Awning", Text: "Odds and ends are laid out on a cloth.", Ways: ways{"north": "green"}, Wares: map[string]int{"a felt hat": 8, "a meat pie": 3},
			Mobs: []*Mob{{Name: "the gnome", Sentence: "A wrinkled gnome hums to herself.", HP: 9, Bite: 1, Gain: 90, Rating: "Easy."}},
		},
		"lane1": {Title: "A Lane", Text: lane, Ways: ways{"west": "green", "east": "lane2"}},
		"lane2": {Title: "A Lane", Text: lane, Ways: ways{"west": "lane1", "east": "lane3"}, Mobs: []*Mob{rat("a pair of old boots", "coins")}},
		"lane3": {Title: "A Lane", Text: lane, Ways: ways{"west": "lane2", "east": "barn"}},
		"barn": {
			Title: "The Barn", Text: "It smells of hay. There is a door to the north, and a hole in the floor.",
			Ways: ways{"west": "lane3", "north": "loft", "down": "cellar"}, Doors: ways{"north": "closed"},
		},
		"loft":   {Title: "The Tack Room", Text: "Harness hangs on pegs.", Ways: ways{"south": "barn"}, Mobs: []*Mob{rat("a brass key", "a chipped dagger")}},
		"cellar": {Title: "The Cellar", Text: "It is damp.", Dark: true, Ways: ways{"up": "barn"}},
		"porch": {
			Title: "The Church Porch", Text: "The door to the west is of black oak.", Ways: ways{"east": "green", "west": "nave"}, Doors: ways{"west": "locked"},
			Mobs: []*Mob{{Name: "Odo", Sentence: "Odo the Hermit is standing here.", HP: 9, Bite: 1, Gain: 90, Rating: "Easy."}},
		},
		"nave": {Title: "The Nave", Text: "It is cold and bare.", Ways: ways{"east": "porch"}},
	}
}
