package world

// Rulebook is all that the hero is told of a game. Its keys are the names that frames, acts and orders use, in lower case with "_" for a space.
// It may be incomplete, since the hero also learns from what is refused.
type Rulebook struct {
	// About is a sentence or two for a language model.
	About     string              `json:"about,omitempty"`
	Tiles     map[string]Tile     `json:"tiles,omitempty"`
	Items     map[string]Item     `json:"items,omitempty"`
	Creatures map[string]Creature `json:"creatures,omitempty"`
	Recipes   map[string]Recipe   `json:"recipes,omitempty"`
	// Milestones are what a hero with no orders works on, in the order suggested.
	Milestones []Milestone `json:"milestones,omitempty"`
}

// Tile is one kind of ground.
type Tile struct {
	// Glyph is the one character that stands for it in a [View], and Color is "#rrggbb", for the page.
	Glyph string `json:"glyph"`
	Color string `json:"color,omitempty"`
	// Walk is true if it can be stood on.
	Walk bool `json:"walk,omitempty"`
	// Gives is the item that gathering it brings, to a hero that carries the Tool, if there is one. Restores is what that adds to the stats.
	Gives    string `json:"gives,omitempty"`
	Tool     string `json:"tool,omitempty"`
	Restores Bag    `json:"restores,omitempty"`
}

// Item is one kind of thing that a bag holds.
type Item struct {
	// Value is its going price. Restores is what using it adds to the stats, and Damage what a blow does while it is carried.
	Value    float64 `json:"value,omitempty"`
	Restores Bag     `json:"restores,omitempty"`
	Damage   int     `json:"damage,omitempty"`
}

// Creature is one kind of living thing.
type Creature struct {
	// One that is Hostile attacks the hero, and the touch of one that is Deadly kills.
	Hostile bool `json:"hostile,omitempty"`
	Deadly  bool `json:"deadly,omitempty"`
	// Talks is true if it answers a [DoTalk].
	Talks bool `json:"talks,omitempty"`
	// HP is its full hit points, Damage what one of its blows does, and Drops what its corpse holds.
	HP     int `json:"hp,omitempty"`
	Damage int `json:"damage,omitempty"`
	Drops  Bag `json:"drops,omitempty"`
}

// Recipe turns items into other items, or into a building.
type Recipe struct {
	// Needs is used up, and the Tool is not. At is a tile that must be beside the hero.
	Needs Bag    `json:"needs,omitempty"`
	Tool  string `json:"tool,omitempty"`
	At    string `json:"at,omitempty"`
	// It Gives items, or Builds a tile.
	Gives  Bag    `json:"gives,omitempty"`
	Builds string `json:"builds,omitempty"`
}

// Milestone is an achievement. The game judges it, and lists its ID in [You] once it is reached.
type Milestone struct {
	ID   string `json:"id"`
	Text string `json:"text,omitempty"`
	// One of these tells the hero how to reach it: by holding items, by building a tile, or by slaying a kind of creature.
	Have  Bag    `json:"have,omitempty"`
	Built string `json:"built,omitempty"`
	Slain string `json:"slain,omitempty"`
}
