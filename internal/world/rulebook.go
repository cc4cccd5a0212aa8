package world

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Rulebook is a game's rulebook, as the server sends it. It may be incomplete.
type Rulebook struct {
	About      string              `json:"about,omitempty"`
	Tiles      map[string]Tile     `json:"tiles,omitempty"`
	Items      map[string]Item     `json:"items,omitempty"`
	Creatures  map[string]Creature `json:"creatures,omitempty"`
	Recipes    map[string]Recipe   `json:"recipes,omitempty"`
	Milestones []Milestone         `json:"milestones,omitempty"`
	Wrap       Wrap                `json:"wrap,omitzero"`
	// Diagonal allows a move to any of the eight neighbours, and puts them in reach of a blow or a word.
	Diagonal bool `json:"diagonal,omitempty"`
	// Indoors says that the maps are mostly rooms and passages. A door or a gate among the tiles says so too.
	Indoors bool `json:"indoors,omitempty"`
	// Queues says that the server carries out every act in the order sent, and drops none. Its frames then give the lag.
	Queues bool `json:"queues,omitempty"`
	// Heals is about how many ticks of rest bring back a hit point.
	Heals int `json:"heals,omitempty"`
	// Acts lists the optional acts that the server has: give, put and equip.
	Acts []Do `json:"acts,omitempty"`
	// Facing says that the hero gathers, builds and strikes only on the cell that it faces, and that only a move turns it.
	Facing bool `json:"facing,omitempty"`
	// Sleep is nil unless the server has that act.
	Sleep *Sleeping `json:"sleep,omitempty"`
	// Rooms says that the map is a graph of rooms. Only an adapter can say so.
	Rooms bool `json:"rooms,omitempty"`
	// Sprites are PNG pictures, by the names that looks use.
	Sprites map[string][]byte `json:"sprites,omitempty"`
	// Art is pictures for the page, which alone reads and checks them.
	Art json.RawMessage `json:"art,omitempty"`
}

// Sleeping says what sleep is for. Each point of the need that it Restores takes so many Ticks.
type Sleeping struct {
	Restores string `json:"restores"`
	Ticks    int    `json:"ticks,omitempty"`
}

// Tile is one kind of ground.
type Tile struct {
	Glyph    string `json:"glyph"`
	Color    string `json:"color,omitempty"`
	Walk     bool   `json:"walk,omitempty"`
	Gives    string `json:"gives,omitempty"`
	Tool     string `json:"tool,omitempty"`
	Ticks    int    `json:"ticks,omitempty"`
	Restores Bag    `json:"restores,omitempty"`
	Score    int    `json:"score,omitempty"`
	Grants   string `json:"grants,omitempty"`
	// Label is what people call it, if that is not its name.
	Label   string  `json:"label,omitempty"`
	Fixture Fixture `json:"fixture,omitempty"`
	// Part is where this cell lies in a fixture that covers several, from its north-west corner.
	Part Pos `json:"part,omitzero"`
	// Look lists its sprites, lowest first. One that is larger than a cell shows its Part.
	Look []string `json:"look,omitempty"`

	// Leaves is the tile that it becomes once it has been gathered Yield times, or once if that is zero.
	Leaves string `json:"leaves,omitempty"`
	Yield  int    `json:"yield,omitempty"`
	// Chance is how likely one gather is to bring its item, if that is not certain.
	Chance float64 `json:"chance,omitempty"`
	// In is the tile among which it is found.
	In string `json:"in,omitempty"`
	// Deadly means that a move toward it kills, and Low that missiles fly over it though it cannot be walked on.
	Deadly bool `json:"deadly,omitempty"`
	Low    bool `json:"low,omitempty"`
	// Ripens is nil unless it is a crop. Frail means that a creature beside it destroys it.
	Ripens *Ripening `json:"ripens,omitempty"`
	Frail  bool      `json:"frail,omitempty"`
}

// Tries is about how many gathers one item takes.
func (t Tile) Tries() int {
	const rarest = 1000
	if t.Chance <= 0 || t.Chance >= 1 {
		return 1
	}
	return int(math.Round(min(1/t.Chance, rarest)))
}

// Ripening says that a tile turns Into another after some Ticks. If Within is set, only those count with a hero that near.
type Ripening struct {
	Into   string `json:"into"`
	Ticks  int    `json:"ticks"`
	Within int    `json:"within,omitempty"`
}

// Fixture is what a tile does, in a game of several maps.
type Fixture string

// The fixtures of the protocol.
const (
	Exit  Fixture = "exit"  // leads elsewhere, when stepped on or applied
	Till  Fixture = "till"  // an exit into and out of a shop, at which goods are paid for
	Lever Fixture = "lever" // when applied, opens or shuts some gate
	Gate  Fixture = "gate"  // opens by a lever, or for whoever waits beside it
	Door  Fixture = "door"  // gives way to enough moves into it
	Sign  Fixture = "sign"  // is read by applying it
	Chest Fixture = "chest" // is solid, and has a thing of kind chest on it, which keeps what is put there
)

// Leads reports whether it takes the hero elsewhere.
func (f Fixture) Leads() bool { return f == Exit || f == Till }

// Item is one kind of thing that a bag holds.
type Item struct {
	Value    float64 `json:"value,omitempty"`
	Restores Bag     `json:"restores,omitempty"`
	Damage   int     `json:"damage,omitempty"`
	Look     string  `json:"look,omitempty"`
	// Slot is where it is worn or wielded, if it can be. One item fits each. Armour is what it then takes off each blow at the hero.
	Slot   string `json:"slot,omitempty"`
	Armour int    `json:"armour,omitempty"`
	// Deflects is about the hundredths of all harm that it keeps off, in a game that reckons that into each creature's Pace.
	Deflects int `json:"deflects,omitempty"`
	// Limit is the most that the bag holds of it, or zero. Any more that are gathered are lost.
	Limit int `json:"limit,omitempty"`
}

// Rating ranks the items that fit one slot.
func (i Item) Rating() int { return i.Damage + i.Armour + i.Deflects }

// Creature is one kind of living thing.
type Creature struct {
	Hostile bool `json:"hostile,omitempty"`
	Deadly  bool `json:"deadly,omitempty"`
	Talks   bool `json:"talks,omitempty"`
	Trades  bool `json:"trades,omitempty"`
	HP      int  `json:"hp,omitempty"`
	Damage  int  `json:"damage,omitempty"`
	Drops   Bag  `json:"drops,omitempty"`
	// Pace is the blows that it lands in a tick, if that is not one. Score is what slaying it brings.
	Pace  float64 `json:"pace,omitempty"`
	Score int     `json:"score,omitempty"`

	// Restores is what slaying it adds to the hero's stats.
	Restores Bag `json:"restores,omitempty"`
	// In is the tile that it lives on. One that is Nocturnal comes out at night.
	In        string `json:"in,omitempty"`
	Nocturnal bool   `json:"nocturnal,omitempty"`
	// Range is from how far it shoots, along a row or a column. A Missile flies a cell a tick the way that it faces, and hurts what it meets.
	Range   int  `json:"range,omitempty"`
	Missile bool `json:"missile,omitempty"`
}

// Recipe turns items into other items, or into a building.
type Recipe struct {
	Verb   string `json:"verb,omitempty"`
	Needs  Bag    `json:"needs,omitempty"`
	Tool   string `json:"tool,omitempty"`
	At     string `json:"at,omitempty"`
	Gives  Bag    `json:"gives,omitempty"`
	Builds string `json:"builds,omitempty"`
	Ticks  int    `json:"ticks,omitempty"`
	// Near lists tiles that must each be among the eight cells around the hero.
	Near []string `json:"near,omitempty"`
	// On lists the tiles that its building can stand on, if that is not just any that can be walked on.
	On []string `json:"on,omitempty"`
}

// Stations lists every tile that must be at hand.
func (r Recipe) Stations() []string {
	if r.At == "" || slices.Contains(r.Near, r.At) {
		return r.Near
	}
	return append([]string{r.At}, r.Near...)
}

// Suits reports whether its building can stand on a tile.
func (r Recipe) Suits(ground *Kind) bool {
	return len(r.On) == 0 && ground.Walk || slices.Contains(r.On, ground.Name)
}

// Requires is all that the bag must hold: the ingredients and the tool.
func (r Recipe) Requires() Bag {
	all := r.Needs.Clone()
	if r.Tool != "" && all[r.Tool] == 0 {
		all[r.Tool] = 1
	}
	return all
}

// Milestone is an achievement that the server judges.
type Milestone struct {
	ID    string `json:"id"`
	Text  string `json:"text,omitempty"`
	Have  Bag    `json:"have,omitempty"`
	Built string `json:"built,omitempty"`
	Slain string `json:"slain,omitempty"`
	Did   Do     `json:"did,omitempty"`
	With  string `json:"with,omitempty"`
	Clear string `json:"clear,omitempty"`
}

// Merge returns r with the entries of more added, or put in place of those
// with the same name. Neither is changed.
func (r Rulebook) Merge(more Rulebook) Rulebook {
	merged := Rulebook{
		About:      cmp.Or(more.About, r.About),
		Tiles:      union(r.Tiles, more.Tiles),
		Items:      union(r.Items, more.Items),
		Creatures:  union(r.Creatures, more.Creatures),
		Recipes:    union(r.Recipes, more.Recipes),
		Milestones: slices.Clone(r.Milestones),
		Wrap:       cmp.Or(more.Wrap, r.Wrap),
		Art:        r.Art,
		Diagonal:   r.Diagonal || more.Diagonal,
		Indoors:    r.Indoors || more.Indoors,
		Queues:     r.Queues || more.Queues,
		Heals:      cmp.Or(more.Heals, r.Heals),
		Facing:     r.Facing || more.Facing,
		Rooms:      r.Rooms || more.Rooms,
		Sleep:      cmp.Or(more.Sleep, r.Sleep),
		Sprites:    r.Sprites,
	}
	for _, do := range [...]Do{DoGive, DoPut, DoEquip} {
		if r.Allows(do) || more.Allows(do) {
			merged.Acts = append(merged.Acts, do)
		}
	}
	if len(more.Sprites) > 0 {
		merged.Sprites = union(r.Sprites, more.Sprites)
	}
	if len(more.Art) > 0 {
		merged.Art = more.Art
	}
	index := make(map[string]int, len(r.Milestones))
	for i, m := range merged.Milestones {
		index[m.ID] = i
	}
	for _, m := range more.Milestones {
		if i, ok := index[m.ID]; ok {
			merged.Milestones[i] = m
			continue
		}
		index[m.ID] = len(merged.Milestones)
		merged.Milestones = append(merged.Milestones, m)
	}
	return merged
}

// Allows reports whether the server has one of the optional acts.
func (r Rulebook) Allows(do Do) bool { return slices.Contains(r.Acts, do) }

// Limits on a rulebook with all that has been merged into it.
const (
	maxEntries     = 16_384 // in each part
	maxSpriteBytes = 32 << 20
)

// CheckSize says how r is too large to keep, or returns nil.
func (r Rulebook) CheckSize() error {
	bytes := 0
	for _, png := range r.Sprites {
		bytes += len(png)
	}
	if n := r.Entries(); n > maxEntries {
		return fmt.Errorf("%d entries in one part of the rulebook is past the limit of %d", n, maxEntries)
	} else if bytes > maxSpriteBytes {
		return fmt.Errorf("%d bytes of sprites is past the limit of %d", bytes, maxSpriteBytes)
	}
	return nil
}

// Entries is the size of its largest part.
func (r Rulebook) Entries() int {
	return max(len(r.Tiles), len(r.Items), len(r.Creatures), len(r.Recipes), len(r.Milestones), len(r.Sprites))
}

// Worth is the going price of everything in b.
func (r Rulebook) Worth(b Bag) float64 {
	worth := 0.0
	for _, name := range b.Names() {
		worth += r.Items[name].Value * float64(b[name])
	}
	return worth
}

// Blow is the damage of one blow by a hero who carries b.
func (r Rulebook) Blow(b Bag) int {
	blow := 1
	for name, n := range b {
		if n > 0 {
			blow = max(blow, r.Items[name].Damage)
		}
	}
	return blow
}

// Armour is what some worn items take off each blow, together.
func (r Rulebook) Armour(worn []string) (points int) {
	for _, name := range worn {
		points += r.Items[name].Armour
	}
	return points
}

// Milestone finds a milestone by its id.
func (r Rulebook) Milestone(id string) (Milestone, bool) {
	for _, m := range r.Milestones {
		if m.ID == id {
			return m, true
		}
	}
	return Milestone{}, false
}

func union[V any](a, b map[string]V) map[string]V {
	all := make(map[string]V, len(a)+len(b))
	maps.Copy(all, a)
	maps.Copy(all, b)
	return all
}
