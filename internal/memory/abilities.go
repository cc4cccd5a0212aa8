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

// Turns reports whether the hero must face a cell to build on it.
func (m *Memory) Turns() bool { return m.Book.Facing || m.BuildsAhead }

// Faces reports whether the hero is turned to a cell beside it.
func (m *Memory) Faces(at world.Pos) bool {
	way := cmp.Or(m.You.Facing, m.Heading)
	return way != "" && m.Book.Wrap.Neighbour(m.You.At, way) == at
}

// CanDig reports whether the hero can and may make its way through a tile by gathering it.
func (m *Memory) CanDig(k *world.Kind) bool {
	if !m.Book.Traits.Digging || k.Leaves == "" || k.Tool != "" && m.You.Bag[k.Tool] == 0 || !m.mayDig(k) {
		return false
	}
	return len(m.Lessons) == 0 || m.You.Bag.Lacks(m.Lessons[world.DoGather.On(k.Name)]) == nil
}

func (m *Memory) mayDig(k *world.Kind) bool {
	return m.Book.Diggable(k.Tile) && !k.Deadly && k.Fixture == "" && !slices.Contains(m.Book.Stations, k.Name) &&
		!m.Standing.Forbids(world.Gather, k.Name, k.Gives) && !m.Standing.Forbids(world.Dig, k.Name)
}

func (m *Memory) mayMake(recipe string) bool {
	verb, names := m.RecipeDeed(recipe)
	return !m.Standing.Forbids(verb, names...)
}

// ToPass returns what the bag must hold for the hero to dig through a solid tile, or what it must spend to bridge one cell of it.
// Both are nil if it could not or may not, whatever it held.
func (m *Memory) ToPass(k *world.Kind) (tools, makings world.Bag) {
	if m.mayDig(k) && k.Tool != "" {
		return m.Needs(world.DoGather.On(k.Name), world.Bag{k.Tool: 1}), nil
	}
	for _, name := range m.bridges(k) {
		if m.mayMake(name) {
			if tool := m.Book.Recipes[name].Tool; tool != "" {
				tools = world.Bag{tool: 1}
			}
			return tools, m.Needs(world.DoMake.On(name), m.Book.Recipes[name].Needs)
		}
	}
	return nil, nil
}

// Affords is how many times the hero can and may carry out a recipe from its bag, up to some most.
func (m *Memory) Affords(recipe string, most int) int {
	r := m.Book.Recipes[recipe]
	if !m.mayMake(recipe) || r.Tool != "" && m.You.Bag[r.Tool] == 0 {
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
func (m *Memory) Wall() (recipe string, n int) {
	for _, name := range m.Book.Walls {
		if !m.CanDig(&m.Book.Kinds[m.Book.ID(m.Book.Recipes[name].Builds)]) || !m.mayMake(name) {
			continue
		}
		if paid := m.Affords(name, MostWalls); recipe == "" || paid > n {
			recipe, n = name, paid
		}
	}
	return recipe, n
}

// WallMakings returns what some walls take, or as many as the bag's limits allow, in a game that has walls. The hero may yet lack the tool to dig them.
func (m *Memory) WallMakings(walls int) (recipe string, makings world.Bag) {
	recipe, _ = m.Wall()
	recipe, makings = cmp.Or(recipe, m.Book.Walls[0]), world.Bag{}
	needs := m.Needs(world.DoMake.On(recipe), m.Book.Recipes[recipe].Needs)
	makings.AddAll(needs, m.Book.Fitting(needs, walls))
	return recipe, makings
}

// Bridge returns a recipe by which the hero could make its way over a tile now, or "".
func (m *Memory) Bridge(k *world.Kind) string {
	for _, name := range m.bridges(k) {
		if built := &m.Book.Kinds[m.Book.ID(m.Book.Recipes[name].Builds)]; m.Affords(name, 1) > 0 && (built.Walk || m.CanDig(built)) {
			return name
		}
	}
	return ""
}

func (m *Memory) bridges(k *world.Kind) []string {
	// To turn toward what is deadly would kill.
	if len(m.Book.Bridges[k.Name]) == 0 || k.Deadly && m.Turns() || m.Standing.Forbids(world.Dig, k.Name) {
		return nil
	}
	return m.Book.Bridges[k.Name]
}

// HasStations reports whether a hero on some cell would have all that a recipe needs at hand.
func (m *Memory) HasStations(from world.Pos, r world.Recipe) bool {
	return !slices.ContainsFunc(r.Stations(), func(tile string) bool { return !m.HasStation(from, r, tile) })
}

// HasStation is HasStations for one of them.
func (m *Memory) HasStation(from world.Pos, r world.Recipe, tile string) bool {
	return m.TileAt(from).Name == tile && !slices.Contains(r.Near, tile) || slices.ContainsFunc(world.Ring[:], func(o world.Pos) bool {
		return (tile != r.At || o.Len() == 1) && m.TileAt(m.Book.Wrap.Norm(from.Add(o))).Name == tile
	})
}
