package plan

import (
	"cmp"
	"slices"
	"sync"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

const (
	// SearchTicks is the guess at finding something. A rumour halves it.
	SearchTicks = 240
	// grazingTicks is the guess at coming on a harmless creature, from the edge of the ground that it lives on.
	grazingTicks = 45
	// hauntMisses is how many visits may find nothing before a haunt gives no hope.
	hauntMisses = 3
	// mostNeeded caps a count that has been multiplied down a deep tree. The next plan asks for the rest.
	mostNeeded = 10_000
	// longestWork caps the ticks that a rulebook may claim for one act.
	longestWork = 1000
)

// catalog is the rulebook as it stands now: corrected by refusals, and joined to what is known to be where.
// One question makes some forty plans, and each looks a thing up here instead of working it out again.
type catalog struct {
	mem     *memory.Memory
	locator Locator
	recipes *Recipes
	combat  threat.Combat
	acts    *cooldown.Table[string]

	// These last as long as the graph does.
	graph     *graph
	entries   map[entryKey]*entry
	crafts    map[craftKey]*craft
	valuation valuation
	findings
}

// findings are the part of a catalog that holds for one Version of the Locator. Each is worked out when it is first asked for.
type findings struct {
	version    int
	unexplored func() bool
	priced     *prices
	kinds      map[string][]nav.Thing
	weapons    map[string][]*entry
	// loot and traders are nearest first, once listed.
	loot, traders []nav.Thing
	listed        bool
}

// entryKey tells an item from a tile or a creature, which may share its name.
type entryKey struct {
	isItem bool
	name   string
}

// entry is an item, a tile or a creature that some plan has met.
type entry struct {
	name  string
	index int
	// good is its number in the graph, or -1.
	good int
	// These are of the catalog's version. The sources are filled in when they are asked for.
	inBag   int
	sources []source
	sourced bool
}

// amount is some of an item.
type amount struct {
	*entry
	n int
}

type craftKey struct {
	do   world.Do
	name string
}

// craft is a recipe, or the working of a tile.
type craft struct {
	what, act           string
	key                 craftKey
	ticks               int
	untried             bool
	tools, needs, gives []amount
	station             string
	// shared is true if it needs some of its stations only near, and so is done at a workshop.
	shared bool
	builds *entry
}

func newCatalog(x *Expander) *catalog {
	c := &catalog{
		mem: x.Mem, locator: x.Locator, recipes: x.Recipes, combat: x.Foes.Combat, acts: &x.Cooldowns.Acts,
		graph: newGraph(x.Mem.Book, x.Recipes), entries: map[entryKey]*entry{}, crafts: map[craftKey]*craft{},
	}
	c.refresh()
	return c
}

// outdated reports whether the rulebook or the lessons have changed, or many names have been met that are in neither.
func (c *catalog) outdated() bool {
	const mostStrays = 1024
	return !c.graph.current(c.mem.Book, c.recipes) || len(c.entries) > len(c.graph.goods)+len(c.mem.Book.Creatures)+mostStrays
}

// refresh forgets what was found at an earlier Version.
func (c *catalog) refresh() {
	c.findings = findings{version: c.locator.Version(), unexplored: sync.OnceValue(c.locator.UnexploredAnywhere), weapons: map[string][]*entry{}}
	for _, e := range c.entries {
		e.inBag, e.sourced = c.mem.You.Bag[e.name], false
	}
}

func (c *catalog) entry(key entryKey) *entry {
	e := c.entries[key]
	if e == nil {
		e = &entry{name: key.name, index: len(c.entries), good: -1, inBag: c.mem.You.Bag[key.name]}
		if good, known := c.graph.numbers[key]; known {
			e.good = good
		}
		c.entries[key] = e
	}
	return e
}

func (c *catalog) item(name string) *entry { return c.entry(entryKey{true, name}) }

// subject is a tile or a kind of creature.
func (c *catalog) subject(name string) *entry { return c.entry(entryKey{false, name}) }

func (c *catalog) amounts(b world.Bag) (list []amount) {
	if len(b) == 0 {
		return nil
	}
	for _, name := range b.Names() {
		list = append(list, amount{c.item(name), min(b[name], mostNeeded)})
	}
	return list
}

// craft looks up a recipe, for world.DoMake, or a tile, for world.DoGather.
func (c *catalog) craft(do world.Do, name string) *craft {
	found := c.crafts[craftKey{do, name}]
	if found != nil {
		return found
	}
	if do == world.DoGather {
		t := c.mem.Book.Tiles[name]
		found = &craft{what: cmp.Or(t.Gives, name), ticks: gatherTicks(t), tools: c.amounts(c.recipes.ToolsFor(name))}
	} else {
		r := c.recipes.Get(name)
		found = &craft{what: name, ticks: r.Ticks, needs: c.amounts(r.Needs), gives: c.amounts(r.Gives), station: r.At, shared: len(r.Near) > 0, untried: c.recipes.untried(name)}
		if r.Tool != "" {
			found.tools = []amount{{c.item(r.Tool), 1}}
		}
		if r.Builds != "" {
			found.builds = c.subject(r.Builds)
		}
	}
	found.ticks = min(max(found.ticks, 1), longestWork)
	found.key, found.act = craftKey{do, name}, do.On(name)
	c.crafts[found.key] = found
	return found
}

// gatherTicks is about how long one item takes to gather.
func gatherTicks(t world.Tile) int { return min(max(t.Ticks, 1), longestWork) * t.Tries() }

// refused reports whether an act is on cooldown or forbidden. Act is the key's name among the cooldowns.
func (c *catalog) refused(key craftKey, act string) bool {
	return c.acts.Active(act, c.mem.Now) || len(c.mem.Standing.Never) > 0 && c.forbidden(key.do, key.name)
}

// forbidden reports whether the owner's rules bar a recipe, or the working of a tile.
func (c *catalog) forbidden(do world.Do, name string) bool {
	rules := &c.mem.Standing
	switch item := c.mem.Book.Tiles[name].Gives; {
	case do == world.DoMake:
		verb, names := c.mem.Abilities().RecipeDeed(name)
		return rules.Forbids(verb, names...)
	case item != "":
		return rules.Forbids(world.Gather, name, item)
	}
	return rules.Forbids(world.Drink, name)
}

// searchCost is that of finding a tile or a creature.
func (c *catalog) searchCost(subject string) Cost {
	haunts := func(h memory.Haunt) bool { return h.Subject == subject && h.Misses < hauntMisses }
	switch {
	case c.mem.Standing.Forbids(world.Explore):
		return forlornSearch
	case c.mem.Book.Creatures[subject].In != "" && !c.mem.Hostile(subject):
		if home, known := c.locator.NearestAnywhere(c.mem.Book.Creatures[subject].In); known {
			return Ticks(home.Cost + grazingTicks)
		}
		return Ticks(SearchTicks)
	case c.mem.Hearsay().About(subject) != nil:
		return Ticks(SearchTicks / 2)
	case c.unexplored() || slices.ContainsFunc(c.mem.Haunts, haunts):
		return Ticks(SearchTicks)
	}
	return forlornSearch
}

// estimate is about what n more of an item cost.
func (c *catalog) estimate(item string, n int) Cost {
	good, known := c.graph.numbers[entryKey{true, item}]
	if !known {
		return forlornSearch
	}
	return c.prices().goods[good].of(n)
}

var forlornSearch = Cost{Forlorn, SearchTicks}

// ofKind returns the things of a kind, cheapest first.
func (c *catalog) ofKind(kind string) []nav.Thing {
	if c.kinds == nil {
		c.kinds = map[string][]nav.Thing{}
		for _, t := range c.locator.ThingsAnywhere(func(s *memory.Sighting) bool { return !s.Lying() }) {
			c.kinds[t.Kind] = append(c.kinds[t.Kind], t)
		}
	}
	return c.kinds[kind]
}

func (c *catalog) holders() (loot, traders []nav.Thing) {
	if !c.listed {
		c.listed = true
		c.loot = c.locator.ThingsAnywhere(func(s *memory.Sighting) bool { return s.Lootable() && !c.mem.Standing.Forbids(world.Loot, s.Kind) })
		c.traders = c.locator.ThingsAnywhere(func(s *memory.Sighting) bool { return len(s.Offers) > 0 })
	}
	return c.loot, c.traders
}
