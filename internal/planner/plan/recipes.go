package plan

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// toolOf begins the key of a lesson that says which of a recipe's unlisted needs is not
// used up. The lesson is empty if all are, and absent until the recipe has been made.
const toolOf = "tool of "

// Recipes is the rulebook's recipes and tiles, as refusals have shown them to be.
type Recipes struct {
	mem *memory.Memory
	// stations holds a guess for each recipe that needs a station which the rulebook leaves out.
	stations map[string][]string
}

// NewRecipes returns one that keeps its lessons in mem.
func NewRecipes(mem *memory.Memory) *Recipes { return &Recipes{mem, map[string][]string{}} }

// Get returns a recipe.
func (r *Recipes) Get(name string) world.Recipe {
	m := r.mem
	recipe := m.Book.Recipes[name]
	needs := m.Needs(world.DoMake.On(name), recipe.Needs)
	if kept := m.Lessons[toolOf+name].Names(); recipe.Tool == "" && len(kept) > 0 {
		recipe.Tool = kept[0]
	}
	if recipe.Tool != "" && recipe.Needs[recipe.Tool] == 0 && needs[recipe.Tool] == 1 {
		delete(needs, recipe.Tool) // The refusal was for the tool, and Needs has returned a copy.
	}
	recipe.Needs = needs
	if guess := r.stations[name]; guess != nil && len(recipe.Stations()) == 0 {
		recipe.At = guess[0]
	} else if guess != nil {
		recipe.Near = slices.Concat(recipe.Near, guess)
	}
	return recipe
}

// ToolsFor returns what the bag must hold to work a tile.
func (r *Recipes) ToolsFor(tile string) world.Bag {
	var tools world.Bag
	if tool := r.mem.Book.Tiles[tile].Tool; tool != "" {
		tools = world.Bag{tool: 1}
	}
	return r.mem.Needs(world.DoGather.On(tile), tools)
}

// untried reports whether a refusal has added a need to a recipe, and it is not yet known whether that is a tool.
func (r *Recipes) untried(name string) bool {
	return r.mem.Lessons[world.DoMake.On(name)] != nil && r.mem.Lessons[toolOf+name] == nil
}

// Made learns from a recipe that has worked, given the bag as it was. An unlisted need that is still there is a tool.
func (r *Recipes) Made(name string, before world.Bag) {
	m, lesson := r.mem, r.mem.Lessons[world.DoMake.On(name)]
	for _, item := range lesson.Names() {
		if m.Lessons[toolOf+name] == nil {
			m.Lessons[toolOf+name] = world.Bag{}
		}
		if m.You.Bag[item] >= before[item] && m.Book.Recipes[name].Gives[item] == 0 && lesson[item] == 1 {
			m.Lessons[toolOf+name] = world.Bag{item: 1}
		}
	}
}

// GuessStation moves on to the next tile that could be a recipe's station: first those that are known as
// stations or buildings, then all that it can build together, and then any solid one that the hero has seen. It is false when there are no more.
func (r *Recipes) GuessStation(name string) bool {
	const mostStations = 5
	m := r.mem
	var likely, others []string
	listed := m.Book.Recipes[name].Stations()
	for id, k := range m.Book.Kinds {
		switch {
		case k.Name == "" || k.Gives != "" || len(k.Restores) > 0 || k.Score > 0 || k.Ripens != nil || slices.Contains(listed, k.Name):
		case m.Book.Bridging(k.Name), len(listed) > 0 && len(m.Book.Builds[k.Name]) == 0 && !m.Cells.Holds(world.TileID(id)):
		case len(listed) > 0 && slices.Contains(m.Book.Stations, k.Name):
			likely = slices.Insert(likely, 0, k.Name)
		case k.Notable:
			likely = append(likely, k.Name)
		case !k.Walk && m.Cells.Holds(world.TileID(id)):
			others = append(others, k.Name)
		}
	}
	var guesses [][]string
	for _, tile := range slices.Concat(likely, others) {
		guesses = append(guesses, []string{tile})
	}
	built := slices.DeleteFunc(slices.Clone(likely), func(tile string) bool { return len(m.Book.Builds[tile]) == 0 })
	if len(listed) > 0 && len(built) > 1 && len(listed)+len(built) <= mostStations {
		guesses = slices.Insert(guesses, len(likely), built)
	}
	next := slices.IndexFunc(guesses, func(guess []string) bool { return slices.Equal(guess, r.stations[name]) }) + 1
	if next == len(guesses) {
		delete(r.stations, name)
		return false
	}
	r.stations[name] = guesses[next]
	return true
}
