package planner

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// searchTicks is the guess at finding something, and half that with a rumour.
const searchTicks = 240

// catalog is the rulebook as it stands this tick: corrected by refusals, and
// joined to what is known to be where. One question makes some forty plans,
// and each looks a thing up here instead of working it out again.
type catalog struct {
	entries map[entryKey]*entry
	crafts  map[craftKey]*craft
	kinds   map[string][]seen
	weapons map[string][]*entry
	// loot and traders are nearest first.
	loot, traders []seen
	listed        bool
}

type entryKey struct {
	sort entrySort
	name string
}

// An item and a tile may share a name.
type entrySort int

const (
	itemEntry  entrySort = iota
	placeEntry           // a tile or a kind of creature
)

// entry is an item, a tile or a creature that some plan has met.
type entry struct {
	name       string
	index      int
	inBag      int
	sources    []source
	sourced    bool
	searchCost int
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
	what                string
	ticks               int
	untried             bool // a refusal has added a need, which may be a tool
	banned              bool
	tools, needs, gives []amount
	at                  string
	builds              *entry
}

func (s *survey) entry(sort entrySort, name string) *entry {
	e := s.entries[entryKey{sort, name}]
	if e == nil {
		e = &entry{name: name, index: len(s.entries), inBag: s.p.mem.You.Bag[name]}
		s.entries[entryKey{sort, name}] = e
	}
	return e
}

func (s *survey) item(name string) *entry { return s.entry(itemEntry, name) }

func (s *survey) amounts(b world.Bag) (list []amount) {
	if len(b) == 0 {
		return nil
	}
	for _, name := range b.Names() {
		list = append(list, amount{s.item(name), min(b[name], mostNeeded)})
	}
	return list
}

func (s *survey) craft(do world.Do, name string) *craft {
	c := s.crafts[craftKey{do, name}]
	if c != nil {
		return c
	}
	if do == world.DoGather {
		t := s.p.mem.Book.Tiles[name]
		c = &craft{what: cmp.Or(t.Gives, name), ticks: t.Ticks, tools: s.amounts(s.p.gatherNeeds(name))}
	} else {
		r := s.p.recipe(name)
		c = &craft{what: name, ticks: r.Ticks, needs: s.amounts(r.Needs), gives: s.amounts(r.Gives), at: r.At}
		c.untried = s.p.mem.Lessons[key(do, name)] != nil && s.p.mem.Lessons[toolOf+name] == nil
		if r.Tool != "" {
			c.tools = []amount{{s.item(r.Tool), 1}}
		}
		if r.Builds != "" {
			c.builds = s.entry(placeEntry, r.Builds)
		}
	}
	c.ticks, c.banned = min(max(c.ticks, 1), 1000), s.p.isBanned(key(do, name))
	s.crafts[craftKey{do, name}] = c
	return c
}

func (p *Planner) gatherNeeds(tile string) world.Bag {
	var tools world.Bag
	if tool := p.mem.Book.Tiles[tile].Tool; tool != "" {
		tools = world.Bag{tool: 1}
	}
	return p.mem.Needs(key(world.DoGather, tile), tools)
}

// recipe is a recipe as the hero has learned it to be.
func (p *Planner) recipe(name string) world.Recipe {
	r := p.mem.Book.Recipes[name]
	needs := p.mem.Needs(key(world.DoMake, name), r.Needs)
	if kept := p.mem.Lessons[toolOf+name].Names(); r.Tool == "" && len(kept) > 0 {
		r.Tool = kept[0]
	}
	if r.Tool != "" && r.Needs[r.Tool] == 0 && needs[r.Tool] == 1 {
		delete(needs, r.Tool) // The refusal was for the tool, and Needs has returned a copy.
	}
	r.Needs, r.At = needs, cmp.Or(r.At, p.stations[name])
	return r
}

func (s *survey) searchCost(e *entry) int {
	if e.searchCost > 0 {
		return e.searchCost
	}
	haunted := slices.ContainsFunc(s.p.mem.Haunts, func(h memory.Haunt) bool { return h.Subject == e.name && h.Misses < 3 })
	switch {
	case s.p.rumourAbout(e.name) != nil:
		e.searchCost = searchTicks / 2
	case haunted || s.unexplored():
		e.searchCost = searchTicks
	default:
		e.searchCost = forlorn + searchTicks
	}
	return e.searchCost
}

// ofKind returns the reachable things of a kind, cheapest first.
func (s *survey) ofKind(kind string) []seen {
	found, known := s.kinds[kind]
	if !known {
		found = s.things(func(t *memory.Sighting) bool { return t.Kind == kind })
		s.kinds[kind] = found
	}
	return found
}

func (s *survey) stores() (loot, traders []seen) {
	if !s.listed {
		s.listed = true
		s.loot = s.things(func(t *memory.Sighting) bool { return t.Lootable() })
		s.traders = s.things(func(t *memory.Sighting) bool { return len(t.Offers) > 0 })
	}
	return s.loot, s.traders
}
