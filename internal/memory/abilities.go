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
	return m.Book.Traits.Digging && m.canClear(k.Name, k.Tile) && !m.Standing.Forbids(world.Dig, k.Name)
}

func (m *Memory) canClear(name string, t world.Tile) bool {
	if t.Leaves == "" || !m.Book.Diggable(t) || t.Deadly || t.Fixture != "" || t.Tool != "" && m.You.Bag[t.Tool] == 0 {
		return false
	}
	if len(m.Lessons) > 0 && m.You.Bag.Lacks(m.Lessons[world.DoGather.On(name)]) != nil {
		return false
	}
	return !slices.Contains(m.Book.Stations, name) && !m.Standing.Forbids(world.Gather, name, t.Gives)
}

// Affords is how many times the hero can and may carry out a recipe from its bag, up to some most.
func (m *Memory) Affords(recipe string, most int) int {
	r := m.Book.Recipes[recipe]
	if verb, names := m.RecipeDeed(recipe); m.Standing.Forbids(verb, names...) || r.Tool != "" && m.You.Bag[r.Tool] == 0 {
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
		verb, names := m.RecipeDeed(name)
		if !m.CanDig(&m.Book.Kinds[m.Book.ID(m.Book.Recipes[name].Builds)]) || m.Standing.Forbids(verb, names...) {
			continue
		}
		if paid := m.Affords(name, MostWalls); recipe == "" || paid > n {
			recipe, n = name, paid
		}
	}
	return recipe, n
}

// Bridge returns a recipe by which the hero could make its way over a tile now, or "".
func (m *Memory) Bridge(k *world.Kind) string {
	// To turn toward what is deadly would kill.
	if k.Deadly && m.Turns() || m.Standing.Forbids(world.Dig, k.Name) {
		return ""
	}
	for _, name := range m.Book.Bridges[k.Name] {
		if built := &m.Book.Kinds[m.Book.ID(m.Book.Recipes[name].Builds)]; m.Affords(name, 1) > 0 && (built.Walk || m.CanDig(built)) {
			return name
		}
	}
	return ""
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
