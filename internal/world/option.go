package world

// Option is a goal that is possible now. Its Count is the one that applies if
// the brain gives none. Score is the rule policy's opinion, which no model sees.
// Decisions are stored with their options, so the JSON names here are a format.
type Option struct {
	Goal
	Facts Facts   `json:"facts,omitzero"`
	Score float64 `json:"score"`
}

// Facts describe an option. The prompts package puts them into words.
type Facts struct {
	Spot                     // where the goal leads first, if that is known
	Ticks         int        `json:"ticks,omitempty"`     // about how long it takes
	Milestone     string     `json:"milestone,omitempty"` // the id of the milestone that it reaches
	MilestoneText string     `json:"milestone_text,omitempty"`
	Mission       bool       `json:"mission,omitempty"`    // it is the next step of the user's mission
	Needed        int        `json:"needed,omitempty"`     // how many more of the item the mission and milestones need
	Urgent        string     `json:"urgent,omitempty"`     // the need that would run out without it
	Unfound       string     `json:"unfound,omitempty"`    // the first thing it needs that has not been found
	Pay           Bag        `json:"pay,omitempty"`        // what it uses up
	Gain          Bag        `json:"gain,omitempty"`       // what it brings or restores
	Fresh         bool       `json:"fresh,omitempty"`      // unexplored ground, or somebody not yet spoken to
	Own           bool       `json:"own,omitempty"`        // the hero's own lost bag
	Rumour        string     `json:"rumour,omitempty"`     // what is said to lie that way
	Harm          int        `json:"harm,omitempty"`       // hit points it is expected to cost
	Lethal        bool       `json:"lethal,omitempty"`     // that is all the hero has
	Gap           int        `json:"gap,omitempty"`        // steps from the nearest foe, after a flight's first
	Outmatched    bool       `json:"outmatched,omitempty"` // the foes that are near are too much to fight
	Escaping      bool       `json:"escaping,omitempty"`   // it leads to a shelter or off the map, with foes near
	Narrow        bool       `json:"narrow,omitempty"`     // it leads to where foes can come only one at a time
	Exposed       bool       `json:"exposed,omitempty"`    // it ends in a missile's line
	Need          string     `json:"need,omitempty"`       // the stat that it tops up
	Supply        int        `json:"supply,omitempty"`     // the percentage of that which is left, counting the bag
	Price         int        `json:"price,omitempty"`      // about what it costs in money
	Lane          *MoveFacts `json:"lane,omitempty"`       // of a step; users' templates read it by this name
	Map           *Map       `json:"map,omitempty"`
}

// Map is what the hero knows of another map that it could go to.
type Map struct {
	Shop bool `json:"shop,omitempty"`
	Food bool `json:"food,omitempty"` // it is for sale there
	More bool `json:"more,omitempty"` // something was left to do there
	// Gain is the score won there, and Frights how often the hero has fled it or died in it.
	Gain    int `json:"gain,omitempty"`
	Frights int `json:"frights,omitempty"`
}

// Spot is a place as the hero would describe it.
type Spot struct {
	What  string `json:"what,omitempty"` // a tile or a kind of thing
	Name  string `json:"name,omitempty"`
	Steps int    `json:"steps,omitempty"` // walking distance
	Way   string `json:"way,omitempty"`   // a compass point, "here", or empty if there is no such place
	Foes  int    `json:"foes,omitempty"`  // hostile creatures last seen near it
	Foe   string `json:"foe,omitempty"`   // the kind of the strongest
	Room  string `json:"room,omitempty"`  // the name of its room, if it is in another
}

// MoveFacts is what lies one way from the hero, where a touch kills. Its distances
// begin with that step, never pass back through the hero's cell, and are zero
// where there is no such thing near.
type MoveFacts struct {
	// Killer is the kind of the nearest deadly creature, which is Threat steps away.
	Killer string `json:"killer,omitempty"`
	Threat int    `json:"threat,omitempty"`
	Coming bool   `json:"coming,omitempty"`
	Still  bool   `json:"still,omitempty"`
	// Room counts the cells that the hero would reach before any killer could.
	Room    int  `json:"room"`
	DeadEnd bool `json:"dead_end,omitempty"`
	// Risk is the percentage of imagined pursuits in which the hero could not get away. The rules do not use it.
	Risk int `json:"risk,omitempty"`
	// Aim is the tile that the goal leads to, Goal steps away. It is empty for a mere place.
	Aim  string `json:"aim,omitempty"`
	Goal int    `json:"goal,omitempty"`
	// Effect is granted by a tile inside the room, Power steps away.
	Effect string `json:"effect,omitempty"`
	Power  int    `json:"power,omitempty"`
	// Prey is the distance to a frightened creature that there is time to catch.
	Prey int  `json:"prey,omitempty"`
	Back bool `json:"back,omitempty"`
	// Stay is true of the hero's own cell, where its goal has work to do.
	Stay bool `json:"stay,omitempty"`
}

// Situation is what a choice depends on, beside the facts of its options.
type Situation struct {
	Stats    map[string]Stat `json:"stats,omitempty"`
	Load     int             `json:"load,omitempty"`
	Capacity int             `json:"capacity,omitempty"`
	// Near counts the foes within Within steps, and Foe is the kind of the nearest.
	Near   int    `json:"near,omitempty"`
	Within int    `json:"within,omitempty"`
	Foe    string `json:"foe,omitempty"`
	// Killer is the kind of creature whose touch kills, and Fright the ticks for which some are harmless.
	Killer string `json:"killer,omitempty"`
	Fright int    `json:"fright,omitempty"`
	// Twilight is "dusk" or "night", or empty by day.
	Twilight string `json:"twilight,omitempty"`
	// Peril is the rule policy's view of the danger, from 0 to 2. No model sees it.
	Peril int `json:"peril,omitempty"`
}
