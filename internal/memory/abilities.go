package memory

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/world"
)

// fewBlows is how few of the weakest foe's blows must kill the hero, for it to be careful unasked.
const fewBlows = 5

// Careful reports whether a death may well end the game. The server says so with a last life. Where it says nothing,
// a hero that any foe could kill in a few blows takes it so, until it has died and come back.
func (m *Memory) Careful() bool {
	game := &m.Book.Traits
	if game.Deadly || m.You.Lives != 0 {
		return !game.Deadly && m.You.Lives == 1
	}
	most := m.You.Stats[world.HP].Most
	return m.Deaths == 0 && !game.Raiding() && most > 0 && most <= fewBlows*m.Book.SoftestBlow
}

// Abilities works out what the hero can and may do with its bag, under the rulebook and the standing rules. It changes nothing.
type Abilities struct{ m *Memory }

// Abilities returns those of the hero as it is now.
func (m *Memory) Abilities() Abilities { return Abilities{m} }

// Turns reports whether the hero must face a cell to build on it.
func (a Abilities) Turns() bool { return a.m.Book.Facing || a.m.BuildsAhead }

// Faces reports whether the hero is turned to a cell beside it.
func (a Abilities) Faces(at world.Pos) bool {
	m := a.m
	way := cmp.Or(m.You.Facing, m.Heading)
	return way != "" && m.Book.Wrap.Neighbour(m.You.At, way) == at
}

// CanDig reports whether the hero can and may make its way through a tile by gathering it.
func (a Abilities) CanDig(k *world.Kind) bool {
	m := a.m
	if !m.Book.Traits.Digging || k.Leaves == "" || k.Tool != "" && m.You.Bag[k.Tool] == 0 || !a.mayDig(k) {
		return false
	}
	return len(m.Lessons) == 0 || m.You.Bag.Lacks(m.Lessons[world.DoGather.On(k.Name)]) == nil
}

func (a Abilities) mayDig(k *world.Kind) bool {
	m := a.m
	return m.Book.Diggable(k.Tile) && !k.Deadly && k.Fixture == "" && !slices.Contains(m.Book.Stations, k.Name) &&
		!m.Standing.Forbids(world.Gather, k.Name, k.Gives) && !m.Standing.Forbids(world.Dig, k.Name)
}

func (a Abilities) mayMake(recipe string) bool {
	verb, names := a.RecipeDeed(recipe)
	return !a.m.Standing.Forbids(verb, names...)
}

// ToPass returns what the bag must hold for the hero to dig through a solid tile, or what it must spend to bridge one cell of it.
// Both are nil if it could not or may not, whatever it held.
func (a Abilities) ToPass(k *world.Kind) (tools, makings world.Bag) {
	m := a.m
	if a.mayDig(k) && k.Tool != "" {
		return m.Needs(world.DoGather.On(k.Name), world.Bag{k.Tool: 1}), nil
	}
	for _, name := range a.bridges(k) {
		if a.mayMake(name) {
			if tool := m.Book.Recipes[name].Tool; tool != "" {
				tools = world.Bag{tool: 1}
			}
			return tools, m.Needs(world.DoMake.On(name), m.Book.Recipes[name].Needs)
		}
	}
	return nil, nil
}

// Affords is how many times the hero can and may carry out a recipe from its bag, up to some most.
func (a Abilities) Affords(recipe string, most int) int {
	m := a.m
	r := m.Book.Recipes[recipe]
	if !a.mayMake(recipe) || r.Tool != "" && m.You.Bag[r.Tool] == 0 {
		return 0
	}
	for item, n := range m.Needs(world.DoMake.On(recipe), r.Needs) {
		if n > 0 {
			most = min(most, m.Spare(item)/n)
		}
	}
	return most
}

// MostWalls is as many as any nook or fence takes.
const MostWalls = 8

// Wall returns the recipe for a wall that the hero could dig its way out of, and how many the bag can pay for.
// It is the one that it has most for, or empty if there is none.
func (a Abilities) Wall() (recipe string, n int) {
	m := a.m
	for _, name := range m.Book.Walls {
		if !a.CanDig(&m.Book.Kinds[m.Book.ID(m.Book.Recipes[name].Builds)]) || !a.mayMake(name) {
			continue
		}
		if paid := a.Affords(name, MostWalls); recipe == "" || paid > n {
			recipe, n = name, paid
		}
	}
	return recipe, n
}

// WallMakings returns what some walls take, or as many as the bag's limits allow, in a game that has walls. The hero may yet lack the tool to dig them.
func (a Abilities) WallMakings(walls int) (recipe string, makings world.Bag) {
	m := a.m
	recipe, _ = a.Wall()
	recipe, makings = cmp.Or(recipe, m.Book.Walls[0]), world.Bag{}
	needs := m.Needs(world.DoMake.On(recipe), m.Book.Recipes[recipe].Needs)
	makings.AddAll(needs, m.Book.Fitting(needs, walls))
	return recipe, makings
}

// Bridge returns a recipe by which the hero could make its way over a tile now, or "".
func (a Abilities) Bridge(k *world.Kind) string {
	for _, name := range a.bridges(k) {
		if built := &a.m.Book.Kinds[a.m.Book.ID(a.m.Book.Recipes[name].Builds)]; a.Affords(name, 1) > 0 && (built.Walk || a.CanDig(built)) {
			return name
		}
	}
	return ""
}

func (a Abilities) bridges(k *world.Kind) []string {
	// To turn toward what is deadly would kill.
	if len(a.m.Book.Bridges[k.Name]) == 0 || k.Deadly && a.Turns() || a.m.Standing.Forbids(world.Dig, k.Name) {
		return nil
	}
	return a.m.Book.Bridges[k.Name]
}

// HasStations reports whether a hero on some cell would have all that a recipe needs at hand.
func (a Abilities) HasStations(from world.Pos, r world.Recipe) bool {
	return !slices.ContainsFunc(r.Stations(), func(tile string) bool { return !a.HasStation(from, r, tile) })
}

// HasStation is HasStations for one of them.
func (a Abilities) HasStation(from world.Pos, r world.Recipe, tile string) bool {
	return a.m.TileAt(from).Name == tile && !slices.Contains(r.Near, tile) || slices.ContainsFunc(world.Ring[:], func(o world.Pos) bool {
		return (tile != r.At || o.Len() == 1) && a.m.TileAt(a.m.Book.Wrap.Norm(from.Add(o))).Name == tile
	})
}

// RecipeDeed is a recipe as a "never" rule could name it.
func (a Abilities) RecipeDeed(name string) (verb world.Verb, names []string) {
	r := a.m.Book.Recipes[name]
	if r.Builds != "" {
		return world.Build, []string{name, r.Builds}
	}
	return world.Make, append(r.Gives.Names(), name)
}
