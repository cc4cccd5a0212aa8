package plannertest

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/world"
)

// doorPushes is how many steps into a door of a Town break it.
const doorPushes = 30

// Town is a game of drawn maps, each wholly in sight, with the protocol's optional parts: exits, levers, doors and shops.
// Its creatures stand still. A test may change any exported field between ticks.
//
// In a map, # is a wall, > stairs that are applied, L a lever, G the gate that it opens, + a door, S a sign,
// T a till, and a comma the floor of a shop. Any other cell that is in Exits leads on at a touch.
type Town struct {
	Rules  world.Rulebook
	Maps   map[string][]string
	Exits  map[world.Place]world.Place
	Things map[string][]world.Thing
	You    world.You
	// Surcharge is added to the price of goods at a till.
	Surcharge int
	// Visited lists the map that each exit has led to.
	Visited []string

	tick, pushes, owed int
	result             *world.Result
	events             []world.Event
}

// Spot names a cell of a map.
func Spot(area string, x, y int) world.Place {
	return world.Place{Area: area, At: world.Pos{X: x, Y: y}}
}

// Goods is one item for sale.
func Goods(item string, price, x, y int) world.Thing {
	return world.Thing{ID: "goods_" + item, Kind: world.KindGoods, At: world.Pos{X: x, Y: y}, Items: world.Bag{item: 1}, Price: price}
}

var townTiles = map[string]world.Tile{
	"wall": {Glyph: "#"}, "floor": {Glyph: ".", Walk: true}, "boards": {Glyph: ",", Walk: true},
	"stairs": {Glyph: ">", Walk: true, Fixture: world.Exit}, "mat": {Glyph: "T", Walk: true, Fixture: world.Till},
	"lever": {Glyph: "L", Walk: true, Fixture: world.Lever}, "sign": {Glyph: "S", Walk: true, Fixture: world.Sign},
	"gate": {Glyph: "G", Fixture: world.Gate}, "open_gate": {Glyph: "g", Walk: true, Fixture: world.Gate},
	"door": {Glyph: "+", Walk: true, Fixture: world.Door},
}

// NewTown starts a game with a fed hero at a place. Its rulebook has only the tiles that are drawn, so the maps decide its traits.
func NewTown(start world.Place, pictures map[string]string, milestones ...world.Milestone) *Town {
	t := &Town{
		Maps: map[string][]string{}, Exits: map[world.Place]world.Place{}, Things: map[string][]world.Thing{},
		You: world.You{
			Area: start.Area, At: start.At, Bag: world.Bag{}, Blow: 3,
			Stats: map[string]world.Stat{world.HP: {Now: 20, Most: 20}, "food": {Now: 90, Most: 100}},
		},
		Rules: world.Rulebook{
			Diagonal: true, Heals: 2, Tiles: map[string]world.Tile{}, Milestones: milestones,
			Items: map[string]world.Item{"gem": {Value: 50}, "lamp": {Value: 3}, "rope": {Value: 1}, "loaf": {Value: 2, Restores: world.Bag{"food": 5}}},
			Creatures: map[string]world.Creature{
				"sage":  {Talks: true},
				"rat":   {Hostile: true, HP: 3, Damage: 2, Pace: 0.1, Score: 9},
				"troll": {Hostile: true, HP: 900, Damage: 9, Pace: 0.5},
			},
		},
	}
	for area, picture := range pictures {
		t.Maps[area] = strings.Fields(picture)
		for name, tile := range townTiles {
			if strings.Contains(picture, strings.ReplaceAll(tile.Glyph, "g", "G")) {
				t.Rules.Tiles[name] = tile
			}
		}
	}
	return t
}

// Borough is a town with a sage and a sign, a baker's behind a till, and a crypt whose lever and door lead to a cellar with a rat and a gem.
func Borough(milestones ...world.Milestone) *Town {
	t := NewTown(Spot("town", 3, 2), map[string]string{
		"town": `
			#########
			#>.....>#
			#...S...#
			#########`,
		"baker": `
			#######
			#,,,,,#
			#,,T,,#
			#######
			#..T..#
			#.....#
			###.###
			#######`,
		"crypt": `
			#########
			#>.L#...#
			#...G...#
			#######+#
			#######.#
			######.##
			#....>.##
			#########`,
		"cellar": `
			#####
			#>..#
			#...#
			#####`,
	}, milestones...)
	t.Exits = map[world.Place]world.Place{
		Spot("town", 1, 1): Spot("baker", 3, 5), Spot("baker", 3, 6): Spot("town", 1, 1), // The baker's way out does not show.
		Spot("baker", 3, 4): Spot("baker", 3, 1), Spot("baker", 3, 2): Spot("baker", 3, 5),
	}
	t.Connect(Spot("town", 7, 1), Spot("crypt", 1, 1))
	t.Connect(Spot("crypt", 5, 6), Spot("cellar", 1, 1))
	t.Things = map[string][]world.Thing{
		"town":   {{ID: "s", Kind: "sage", At: world.Pos{X: 4, Y: 1}}},
		"baker":  {Goods("loaf", 10, 5, 1)},
		"cellar": {{ID: "r", Kind: "rat", At: world.Pos{X: 3, Y: 2}}, {ID: "p", Kind: world.KindPile, At: world.Pos{X: 3, Y: 1}, Items: world.Bag{"gem": 1}}},
	}
	return t
}

// Connect makes two places lead to each other.
func (t *Town) Connect(a, b world.Place) { t.Exits[a], t.Exits[b] = b, a }

// Rulebook returns t.Rules.
func (t *Town) Rulebook() world.Rulebook { return t.Rules }

// Frame is what the hero sees of the last tick.
func (t *Town) Frame(string) world.Frame {
	you := t.You
	you.Shop, you.Bag, you.Milestones = t.glyph(you.At) == ',', you.Bag.Clone(), slices.Clone(you.Milestones)
	return world.Frame{
		N: t.tick, You: you, View: world.View{Rows: slices.Clone(t.Maps[you.Area])},
		Things: slices.Clone(t.Things[you.Area]), Result: t.result, Events: t.events,
	}
}

// Tick carries out the act of the hero called Name.
func (t *Town) Tick(acts map[string]world.Act) {
	act := acts[Name]
	t.tick++
	t.events = nil
	reason := t.do(act)
	t.result = &world.Result{ID: act.ID, OK: reason == "", Reason: reason}
	for _, m := range t.Rules.Milestones {
		// Stairs and signs are applied too, and do not count.
		counts := m.Did == act.Do && (m.With == "" || m.With == act.Item) && (m.Did != world.DoApply || t.glyph(t.You.At) == 'L')
		if counts && reason == "" && !slices.Contains(t.You.Milestones, m.ID) {
			t.You.Milestones = append(t.You.Milestones, m.ID)
		}
	}
}

func (t *Town) do(act world.Act) world.Reason {
	you := &t.You
	if act.Thing != "" {
		return t.workOn(act)
	}
	switch act.Do {
	case world.DoMove:
		return t.move(you.At.Add(act.Dir.Reach()))
	case world.DoApply:
		t.apply()
	case world.DoSell:
		if t.glyph(you.At) != ',' {
			return world.Invalid
		}
		you.Bag.Add(act.Item, -act.Count)
		you.Money += int(t.Rules.Items[act.Item].Value) * act.Count / 2
	case world.DoDrop:
		you.Unpaid, t.owed = nil, 0
	case world.DoUse:
		you.Bag.Add(act.Item, -1)
	}
	return ""
}

func (t *Town) move(to world.Pos) world.Reason {
	you := &t.You
	switch glyph := t.glyph(to); {
	case glyph == '#', glyph == 'G', glyph == 'T' && t.owed > you.Money:
		return world.Blocked
	case glyph == '+':
		t.pushes++
		if t.pushes == doorPushes {
			t.redraw("+", ".")
		}
		return ""
	case glyph == 'T':
		you.Bag.AddAll(you.Unpaid, 1)
		you.Money, you.Unpaid, t.owed = you.Money-t.owed, nil, 0
	}
	you.At = to
	if t.glyph(to) != '>' {
		t.leave()
	}
	return ""
}

func (t *Town) apply() {
	switch t.glyph(t.You.At) {
	case '>':
		t.leave()
	case 'L':
		t.redraw("G", "g")
	case 'S':
		t.events = []world.Event{{Kind: world.EventSpeech, Name: "a sign", Text: "Mind the rats."}}
	}
}

func (t *Town) workOn(act world.Act) world.Reason {
	you, things := &t.You, t.Things[t.You.Area]
	i := slices.IndexFunc(things, func(th world.Thing) bool { return th.ID == act.Thing && th.At.Sub(you.At).Span() <= 1 })
	if i < 0 {
		return world.OutOfReach
	}
	switch thing := things[i]; {
	case act.Do == world.DoTalk:
		t.events = []world.Event{{Kind: world.EventSpeech, From: thing.ID, Text: "Good day."}}
	case act.Do == world.DoAttack && t.Rules.Creatures[thing.Kind].HP <= you.Blow:
		t.events = []world.Event{{Kind: world.EventSlain, Thing: thing.ID, Creature: thing.Kind}}
		you.Score += t.Rules.Creatures[thing.Kind].Score
		t.Things[you.Area] = slices.Delete(things, i, i+1)
	case act.Do == world.DoTake:
		you.Bag.AddAll(thing.Items, 1)
		t.Things[you.Area] = slices.Delete(things, i, i+1)
	case act.Do == world.DoBuy && strings.Contains(strings.Join(t.Maps[you.Area], ""), "T"):
		you.Unpaid, t.owed = world.Bag{act.Item: 1}, thing.Price+t.Surcharge
	case act.Do == world.DoBuy && thing.Price > you.Money:
		return world.Invalid
	case act.Do == world.DoBuy:
		you.Bag.Add(act.Item, 1)
		you.Money -= thing.Price
	}
	return ""
}

func (t *Town) glyph(at world.Pos) byte { return t.Maps[t.You.Area][at.Y][at.X] }

func (t *Town) redraw(old, with string) {
	for y, row := range t.Maps[t.You.Area] {
		t.Maps[t.You.Area][y] = strings.ReplaceAll(row, old, with)
	}
}

// leave takes the exit that the hero stands on, if it does.
func (t *Town) leave() {
	if to, leads := t.Exits[t.You.Place()]; leads {
		t.You.Area, t.You.At, t.Visited = to.Area, to.At, append(t.Visited, to.Area)
	}
}
