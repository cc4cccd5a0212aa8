package plan

import (
	"maps"
	"slices"

	"github.com/errant/errant/internal/world"
)

// graph is the rulebook as numbered goods, and the rules that turn some into others. A good is an item, or being at a tile.
// It holds for as long as the rulebook and the lessons about it do, so that no tick pays for names and maps.
type graph struct {
	book     *world.Book
	lessons  map[string]world.Bag
	stations map[string][]string

	goods   []good
	numbers map[entryKey]int
	rules   []rule
	// cyclic is true if any two goods can be made from each other.
	cyclic bool
	// size counts the rules and their inputs.
	size int
}

type good struct {
	entryKey
	// uses lists the rules that take it, and ways those that give it.
	uses, ways []use
	drops      []drop
	// ring is the same for goods that can be made from each other.
	ring int
}

// drop is how many of an item a kind of creature leaves.
type drop struct {
	kind string
	n    int
}

// use is the place of a good among a rule's inputs or outputs.
type use struct{ rule, slot int }

// rule is a recipe, or the working of a tile.
type rule struct {
	craftKey
	// act names it for cooldowns.
	act             string
	ticks           int
	inputs, outputs []share
}

// share is some of a good. One that is lasting is a tool or a station.
type share struct {
	good, n int
	lasting bool
}

func newGraph(book *world.Book, recipes *Recipes) *graph {
	g := &graph{
		book: book, lessons: maps.Clone(recipes.mem.Lessons), stations: maps.Clone(recipes.stations),
		numbers: map[entryKey]int{},
	}
	for _, item := range book.ItemNames {
		good := g.number(entryKey{true, item})
		for _, kind := range book.Drops[item] {
			g.goods[good].drops = append(g.goods[good].drops, drop{kind, book.Creatures[kind].Drops[item]})
		}
		for _, tile := range book.Yields[item] {
			inputs := append(g.shares(recipes.ToolsFor(tile), true), g.tile(tile))
			g.add(craftKey{world.DoGather, tile}, gatherTicks(book.Tiles[tile]), inputs, g.shares(world.Bag{item: 1}, false))
		}
	}
	for _, name := range book.RecipeNames {
		r := recipes.Get(name)
		gain := r.Gives.Clone()
		gain.AddAll(r.Needs, -1)
		inputs, outputs := g.shares(r.Needs, false), g.shares(gain, false)
		if r.Tool != "" {
			inputs = append(inputs, g.shares(world.Bag{r.Tool: 1}, true)...)
		}
		for _, station := range r.Stations() {
			inputs = append(inputs, g.tile(station))
		}
		if r.Builds != "" {
			outputs = append(outputs, g.tile(r.Builds))
		}
		g.add(craftKey{world.DoMake, name}, r.Ticks, inputs, outputs)
	}
	g.findRings()
	return g
}

// current reports whether it is still the graph of a rulebook.
func (g *graph) current(book *world.Book, recipes *Recipes) bool {
	return g != nil && g.book == book && maps.EqualFunc(g.stations, recipes.stations, slices.Equal) &&
		maps.EqualFunc(g.lessons, recipes.mem.Lessons, maps.Equal[world.Bag, world.Bag])
}

func (g *graph) number(key entryKey) int {
	n, known := g.numbers[key]
	if !known {
		n = len(g.goods)
		g.numbers[key], g.goods = n, append(g.goods, good{entryKey: key})
	}
	return n
}

func (g *graph) tile(name string) share { return share{g.number(entryKey{false, name}), 1, true} }

func (g *graph) shares(items world.Bag, lasting bool) (list []share) {
	for _, name := range items.Names() {
		list = append(list, share{g.number(entryKey{true, name}), min(items[name], mostNeeded), lasting})
	}
	return list
}

func (g *graph) add(key craftKey, ticks int, inputs, outputs []share) {
	for i, in := range inputs {
		g.goods[in.good].uses = append(g.goods[in.good].uses, use{len(g.rules), i})
	}
	for i, out := range outputs {
		g.goods[out.good].ways = append(g.goods[out.good].ways, use{len(g.rules), i})
	}
	g.size += 1 + len(inputs)
	g.rules = append(g.rules, rule{key, key.do.On(key.name), min(max(ticks, 1), longestWork), inputs, outputs})
}

// findRings is Tarjan's algorithm for strongly connected components, over the ingredients that rules use up.
func (g *graph) findRings() {
	var (
		order, low = make([]int, len(g.goods)), make([]int, len(g.goods))
		open       []int
		visited    int
		visit      func(int)
	)
	visit = func(v int) {
		visited++
		order[v], low[v] = visited, visited
		base := len(open)
		open = append(open, v)
		for _, u := range g.goods[v].uses {
			r := &g.rules[u.rule]
			if r.inputs[u.slot].lasting {
				continue
			}
			for _, out := range r.outputs {
				if order[out.good] == 0 {
					visit(out.good)
				}
				if g.goods[out.good].ring == 0 {
					low[v] = min(low[v], low[out.good])
				}
			}
		}
		if low[v] == order[v] {
			for _, member := range open[base:] {
				g.goods[member].ring = order[v]
			}
			g.cyclic = g.cyclic || len(open) > base+1
			open = open[:base]
		}
	}
	for v := range g.goods {
		if order[v] == 0 {
			visit(v)
		}
	}
}
