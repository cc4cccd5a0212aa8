package world

// Frame is what one hero learns in one tick.
type Frame struct {
	// N is the number of the tick. It rises from each frame to the next.
	N    int  `json:"n"`
	You  You  `json:"you"`
	View View `json:"view"`
	// Things are all that are in sight, and Events what has happened since the frame before.
	Things []Thing `json:"things,omitempty"`
	Events []Event `json:"events,omitempty"`
	// Result is that of the act which this tick has carried out, or nil.
	Result *Result `json:"result,omitempty"`
}

// You is the hero's own state.
type You struct {
	At Pos `json:"at"`
	// Area names the map, in a game of several.
	Area string `json:"area,omitempty"`
	// Stats has the hit points under "hp". The hero takes any other for a need, and keeps it from running out.
	Stats map[string]Stat `json:"stats"`
	// The Bag holds at most Capacity items, unless that is zero.
	Bag      Bag `json:"bag"`
	Capacity int `json:"capacity,omitempty"`
	// Busy is for how many more ticks it can only wait.
	Busy  int `json:"busy"`
	Score int `json:"score"`
	// Milestones has the ID of each that has been reached.
	Milestones []string `json:"milestones"`
}

// View is the ground in sight. Character i of Rows[j] is the glyph of the tile i cells east and j cells south of the Origin. A space is out of sight.
type View struct {
	Origin Pos      `json:"origin"`
	Rows   []string `json:"rows"`
}

// Thing is a creature, another hero, or some items on the ground.
type Thing struct {
	// ID stays the same for as long as it exists. Kind is one of the rulebook's creatures, or "hero", "pile" or "corpse".
	ID   string `json:"id"`
	Kind string `json:"kind"`
	Name string `json:"name,omitempty"`
	At   Pos    `json:"at"`
	HP   int    `json:"hp,omitempty"`
	// Items are those of a pile or a corpse.
	Items Bag `json:"items,omitempty"`
}

// Event is something that the hero has heard, or that has happened to it.
type Event struct {
	// Kind is "speech", "hurt", "slain", "milestone", "died" or "over", which ends the game. Any other is only remembered.
	Kind string `json:"kind"`
	Text string `json:"text"`
	// From is the ID of whoever has spoken or struck, and Name a speaker's name. Amount is the damage.
	From   string `json:"from,omitempty"`
	Name   string `json:"name,omitempty"`
	Amount int    `json:"amount,omitempty"`
	// Thing and Creature are the ID and the kind of what has been slain. ID is a milestone's, and Won says how the game has ended.
	Thing    string `json:"thing,omitempty"`
	Creature string `json:"creature,omitempty"`
	ID       string `json:"id,omitempty"`
	Won      bool   `json:"won,omitempty"`
}

// Do is what an act does.
type Do string

// The acts, each with the fields of [Act] that it sets. A game refuses any that it does not have as "invalid".
const (
	DoWait   Do = "wait"
	DoMove   Do = "move"   // Dir
	DoGather Do = "gather" // Dir
	DoMake   Do = "make"   // Recipe, and Dir for a building
	DoUse    Do = "use"    // Item
	DoDrop   Do = "drop"   // Item, Count
	DoTake   Do = "take"   // Thing, and perhaps Item and Count
	DoAttack Do = "attack" // Thing
	DoTalk   Do = "talk"   // Thing
)

// Act is what a hero does in one tick.
type Act struct {
	// ID is for the [Result] to repeat.
	ID     int    `json:"id"`
	Do     Do     `json:"do"`
	Dir    Dir    `json:"dir,omitempty"`
	Thing  string `json:"thing,omitempty"`
	Item   string `json:"item,omitempty"`
	Count  int    `json:"count,omitempty"`
	Recipe string `json:"recipe,omitempty"`
	// Say is spoken aloud, beside any act.
	Say string `json:"say,omitempty"`
}

// Result reports how an act went.
type Result struct {
	ID int  `json:"id"`
	OK bool `json:"ok"`
	// The Reason for a refusal is "busy", "invalid", "gone", "out_of_reach", "no_station", "missing", "blocked" or "bag_full".
	// With "missing", Missing says how many more of each item it takes, and the hero goes to get them.
	Reason  string `json:"reason,omitempty"`
	Missing Bag    `json:"missing,omitempty"`
	Text    string `json:"text,omitempty"`
}
