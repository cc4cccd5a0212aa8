package tangle

import (
	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

// crafts adds the sources, stations, recipes and milestones. The milestones have the same ids in every world, so that a report can list them.
func (a *author) crafts() {
	d := a.dice
	raws := make([]string, d.Between(2, 4))
	for i := range raws {
		raws[i] = a.gathered("")
	}
	bench, forge := a.site(world.Tile{}), a.site(world.Tile{})
	tool := a.crafted(bench, world.Bag{raws[0]: d.Between(1, 3), raws[1]: d.Between(1, 2)})
	ore := a.gathered(tool)
	part := a.crafted(forge, world.Bag{ore: d.Between(1, 2), realm.Pick(d, raws): 1})
	extra := realm.Pick(d, raws)
	if a.traits[largeBook] {
		extra = a.layers(raws)
	} else if coin(d) {
		extra = a.Rulebook.Creatures[a.foe].Drops.Names()[0]
	}
	product := a.crafted(realm.Pick(d, []string{bench, forge, ""}), world.Bag{part: 1, extra: 1})

	building, materials := a.tile(world.Tile{}), world.Bag{realm.Pick(d, raws): d.Between(2, 4)}
	if turf := a.Rulebook.Tiles[a.ground].Gives; turf != "" && coin(d) {
		materials[turf] = 2
	}
	a.Rulebook.Recipes[building] = world.Recipe{Needs: materials, Builds: building, Ticks: d.Between(1, 5)}

	have := func(id, item string) world.Milestone {
		return world.Milestone{ID: id, Text: "Get " + item, Have: world.Bag{item: 1}}
	}
	a.Rulebook.Milestones = []world.Milestone{
		have("material", raws[0]), have("tool", tool), have("mineral", ore), have("product", product),
		{ID: "building", Text: "Build a " + building, Built: building},
		{ID: "foe", Text: "Slay a " + a.foe, Slain: a.foe},
	}
}

// gathered adds an item and the site that gives it, which may run out for a while.
func (a *author) gathered(tool string) string {
	d, item := a.dice, a.item(world.Item{Value: 1})
	source := a.site(world.Tile{Gives: item, Tool: tool, Ticks: d.Between(1, 3)})
	if d.Roll(4) == 0 {
		a.Growth[source] = realm.Growth{Yield: d.Between(4, 8), Becomes: a.tile(world.Tile{}), Returns: d.Between(20, 60)}
	}
	a.addAbsentSource(item)
	return item
}

// crafted adds an item and its recipe. In a cyclic rulebook, another takes it apart.
func (a *author) crafted(station string, parts world.Bag) string {
	item := a.item(world.Item{Value: a.Rulebook.Worth(parts) + 1})
	product := world.Bag{item: 1}
	a.Rulebook.Recipes[a.names.Next()] = world.Recipe{Needs: parts, At: station, Gives: product, Ticks: a.dice.Between(1, 3)}
	if a.traits[cyclicBook] {
		a.Rulebook.Recipes[a.names.Next()] = world.Recipe{Needs: product, Gives: parts}
	}
	a.addAbsentSource(item)
	return item
}

// addAbsentSource may list a tile or a creature that gives an item, and that no map has.
func (a *author) addAbsentSource(item string) {
	if !a.traits[absentSources] {
		return
	}
	switch a.dice.Roll(4) {
	case 0:
		a.tile(world.Tile{Gives: item})
	case 1:
		a.creature(world.Creature{HP: 2, Drops: world.Bag{item: 1}}, realm.Habit{})
	}
}

// layers adds hundreds of recipes, each of which makes an item from two of the layer below. It returns an item of the top layer.
func (a *author) layers(below []string) string {
	d := a.dice
	depth, width, ways := d.Between(3, 4), d.Between(28, 60), d.Between(2, 4)
	parts := func() world.Bag {
		first := d.Roll(len(below))
		return world.Bag{below[first]: 1, below[(first+d.Between(1, len(below)-1))%len(below)]: 1}
	}
	for range depth {
		layer := make([]string, width)
		for i := range layer {
			layer[i] = a.crafted("", parts())
			for range ways - 1 {
				a.Rulebook.Recipes[a.names.Next()] = world.Recipe{Needs: parts(), Gives: world.Bag{layer[i]: 1}}
			}
		}
		below = layer
	}
	return realm.Pick(d, below)
}
