package world

import (
	"slices"
	"unicode"
	"unicode/utf8"
)

// TileID is a tile's number in a [Book]. It never changes within one world.
type TileID uint16

// Unknown is the tile of a cell that was never seen.
const Unknown TileID = 0

// maxKinds bounds the tiles that a Book numbers. Further ones share the last id.
const maxKinds = 1 << 13

// Kind is a numbered tile. Its Name is empty if the rulebook does not list
// its glyph; such a tile blocks.
type Kind struct {
	Name string `json:"name,omitempty"`
	Tile
	// Notable tiles are worth walking to: they yield, restore or score, or
	// are a station or a building.
	Notable bool `json:"-"`
}

// Typeable returns its glyph and name, for a map in text. A tile whose glyph no font has gets a pair that say what sort it is.
func (k *Kind) Typeable() (glyph, name string) {
	fixtures := map[Fixture]string{Exit: ">", Till: "$", Lever: "/", Gate: "=", Door: "+", Sign: "!"}
	switch r, _ := utf8.DecodeRuneInString(k.Glyph); {
	case Printable(k.Glyph) != string(r):
		return "?", k.Name
	case !unicode.Is(unicode.Co, r):
		return k.Glyph, k.Name
	case fixtures[k.Fixture] != "":
		return fixtures[k.Fixture], string(k.Fixture)
	case k.Walk:
		return ".", "ground"
	}
	return "#", "blocked"
}

// Book is a rulebook with its tiles numbered and its sources indexed. It is
// immutable, so goroutines share it freely.
type Book struct {
	Rulebook
	// Kinds is indexed by TileID.
	Kinds []Kind
	// RecipeNames, ItemNames and CreatureNames are sorted.
	RecipeNames, ItemNames, CreatureNames []string

	// Yields, Makes and Drops list the tiles, recipes and creatures that give
	// each item. Builds lists the recipes that build each tile.
	Yields, Makes, Drops, Builds map[string][]string
	// Tools lists the items that a tile or a recipe needs and does not use up.
	Tools []string
	// Stations lists the tiles that recipes need at hand, and Walls the recipes for what blocks a way until it is dug out again.
	Stations, Walls []string
	// Bridges lists, for a tile that cannot be walked on, the recipes that make a way over it. Ripens lists the tiles that ripen into one.
	Bridges, Ripens map[string][]string
	// Tiredness is the need that sleep restores, or empty. Where there is no act for that, Beds are the tiles that slowly restore it underfoot.
	Tiredness string
	Beds      []string
	// SoftestBlow is the least damage that any hostile creature is said to do, or zero.
	SoftestBlow int

	Traits Traits

	byGlyph map[rune]TileID
	ascii   [utf8.RuneSelf]TileID // byGlyph again, for speed
	byName  map[string]TileID
	// byNeed lists the recipes by their first ingredient, or under "" if they have none.
	byNeed map[string][]recipeNeeds
}

// recipeNeeds is a recipe's ingredients, as lists that are quicker to go through than a Bag.
type recipeNeeds struct {
	name   string
	items  []string
	counts []int
}

// NewBook indexes rules. Tiles keep the ids they have in earlier, the Kinds
// of an older Book of the same world, which may be nil.
func NewBook(rules Rulebook, earlier []Kind) *Book {
	b := &Book{
		Rulebook: rules, Traits: traitsOf(rules), RecipeNames: Sorted(rules.Recipes), CreatureNames: Sorted(rules.Creatures),
		Yields: map[string][]string{}, Makes: map[string][]string{},
		Drops: map[string][]string{}, Builds: map[string][]string{},
	}
	b.number(earlier)
	b.index()
	b.indexEarthworks()
	b.indexSurvival()
	return b
}

func (b *Book) number(earlier []Kind) {
	b.Kinds = slices.Clone(earlier)
	if len(b.Kinds) == 0 {
		b.Kinds = []Kind{{}}
	}
	b.byGlyph, b.byName = map[rune]TileID{}, map[string]TileID{}
	for id, k := range b.Kinds[1:] {
		b.enter(TileID(id+1), k)
	}
	for _, name := range Sorted(b.Tiles) {
		k := Kind{Name: name, Tile: b.Tiles[name]}
		id, known := b.byName[name]
		if !known {
			// A glyph that was seen before it was listed keeps its id.
			id, known = b.byGlyph[firstRune(k.Glyph)]
			known = known && b.Kinds[id].Name == ""
		}
		if !known {
			if len(b.Kinds) >= maxKinds {
				continue
			}
			id = TileID(len(b.Kinds))
			b.Kinds = append(b.Kinds, k)
		}
		b.enter(id, k)
	}
}

func (b *Book) enter(id TileID, k Kind) {
	k.Notable = k.Gives != "" || len(k.Restores) > 0 || k.Score > 0
	b.Kinds[id] = k
	if k.Name != "" {
		b.byName[k.Name] = id
	}
	if k.Glyph != "" {
		glyph := firstRune(k.Glyph)
		b.byGlyph[glyph] = id
		if glyph < utf8.RuneSelf {
			b.ascii[glyph] = id
		}
	}
}

func (b *Book) index() {
	items, tools, stations := Bag{}, Bag{}, Bag{}
	b.byNeed = map[string][]recipeNeeds{}
	note := func(tile string) {
		if id := b.byName[tile]; id != Unknown {
			b.Kinds[id].Notable = true
		}
	}
	for name := range b.Items {
		items[name] = 1
	}
	for _, name := range Sorted(b.Tiles) {
		tools[b.Tiles[name].Tool] = 1
		if item := b.Tiles[name].Gives; item != "" {
			b.Yields[item], items[item] = append(b.Yields[item], name), 1
		}
	}
	for _, name := range b.RecipeNames {
		r := b.Recipes[name]
		for _, item := range r.Gives.Names() {
			b.Makes[item], items[item] = append(b.Makes[item], name), 1
		}
		items.AddAll(r.Requires(), 1)
		if r.Builds != "" {
			b.Builds[r.Builds] = append(b.Builds[r.Builds], name)
		}
		tools[r.Tool] = 1
		b.indexNeeds(name, r.Needs)
		for _, station := range r.Stations() {
			note(station)
			stations[station] = 1
		}
		note(r.Builds)
	}
	for _, name := range b.CreatureNames {
		for _, item := range b.Creatures[name].Drops.Names() {
			b.Drops[item], items[item] = append(b.Drops[item], name), 1
		}
	}
	for _, m := range b.Milestones {
		items.AddAll(m.Have, 1)
		note(m.Clear)
	}
	delete(tools, "")
	b.ItemNames, b.Tools, b.Stations = items.Names(), tools.Names(), stations.Names()
}

func (b *Book) indexNeeds(recipe string, needs Bag) {
	r, first := recipeNeeds{name: recipe, items: needs.Names()}, ""
	for _, item := range r.items {
		r.counts, first = append(r.counts, needs[item]), r.items[0]
	}
	b.byNeed[first] = append(b.byNeed[first], r)
}

// Makeable lists, in order, the recipes whose ingredients a bag holds.
func (b *Book) Makeable(bag Bag) (recipes []string) {
	for _, first := range append(bag.Names(), "") {
		for _, r := range b.byNeed[first] {
			held := true
			for i, item := range r.items {
				held = held && bag[item] >= r.counts[i]
			}
			if held {
				recipes = append(recipes, r.name)
			}
		}
	}
	slices.Sort(recipes)
	return recipes
}

// ID returns the number of a named tile, or Unknown.
func (b *Book) ID(tile string) TileID { return b.byName[tile] }

// IsItem reports whether any part of the rulebook mentions such an item.
func (b *Book) IsItem(name string) bool {
	_, found := slices.BinarySearch(b.ItemNames, name)
	return found
}

// HasTraders reports whether any kind of creature trades.
func (b *Book) HasTraders() bool {
	return slices.ContainsFunc(b.CreatureNames, func(kind string) bool { return b.Creatures[kind].Trades })
}

// Glyph returns the number of the tile drawn as glyph. It is Unknown for a
// glyph that is new; see [Book.Meet].
func (b *Book) Glyph(glyph rune) TileID {
	if uint32(glyph) < utf8.RuneSelf && b.ascii[glyph] != Unknown {
		return b.ascii[glyph]
	}
	id := b.byGlyph[glyph]
	if id == Unknown && len(b.Kinds) >= maxKinds {
		return maxKinds - 1
	}
	return id
}

// Meet returns a Book that also numbers the unlisted glyphs in rows. It
// returns b itself if there are none.
func (b *Book) Meet(rows []string) *Book {
	var met map[rune]bool
	kinds := slices.Clip(b.Kinds)
	for _, row := range rows {
		for _, glyph := range row {
			if glyph == ' ' || b.Glyph(glyph) != Unknown || met[glyph] || len(kinds) >= maxKinds {
				continue
			}
			if met == nil {
				met = map[rune]bool{}
			}
			met[glyph] = true
			kinds = append(kinds, Kind{Tile: Tile{Glyph: string(glyph)}})
		}
	}
	if met == nil {
		return b
	}
	return NewBook(b.Rulebook, kinds)
}

// WithExits returns a Book like b for a game that has shown itself to have exits, though no tile is one.
func (b *Book) WithExits() *Book {
	shown := *b
	shown.Traits.Exits = true
	return &shown
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}
