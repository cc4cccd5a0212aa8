package missions

import (
	"slices"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

const (
	// berth is the least steps from a hostile creature's home to safe ground.
	berth = 13
	// markSpacing is the least steps between two marks.
	markSpacing = 5
)

// commonMarks are the cells that every game has, each about so many steps' walk from the start.
var commonMarks = []struct {
	name  string
	steps int
}{{"near", 6}, {"far", 12}, {"yonder", 20}, {"distant", 32}}

func safeGround(laws realm.Laws, spawns []realm.Spawn) func(world.Pos) bool {
	lairs := slices.DeleteFunc(slices.Clone(spawns), func(s realm.Spawn) bool { return !laws.Rulebook.Creatures[s.Kind].Hostile })
	return func(p world.Pos) bool {
		return !slices.ContainsFunc(lairs, func(lair realm.Spawn) bool { return lair.At.Sub(p).Len() < berth })
	}
}

// flood returns the safe cells that can be walked to from one, nearest first, and the steps to each.
func (s *stage) flood(from world.Pos) (cells []world.Pos, steps map[world.Pos]int) {
	cells, steps = []world.Pos{from}, map[world.Pos]int{from: 0}
	for i := 0; i < len(cells); i++ {
		for _, d := range world.Dirs {
			p := cells[i].Add(d.Offset())
			if _, seen := steps[p]; !seen && s.game.TileAt(p).Walk && s.safe(p) {
				cells, steps[p] = append(cells, p), steps[cells[i]]+1
			}
		}
	}
	return cells, steps
}

// addMarks chooses the common marks. Each has open ground all round it, so that a building there bars no way.
func (s *stage) addMarks(marks map[string]world.Pos, dice realm.Dice) {
	cells, steps := s.flood(s.start)
	cells = slices.DeleteFunc(cells, func(p world.Pos) bool {
		return !s.game.Free(p) || slices.ContainsFunc(world.Ring[:], func(o world.Pos) bool { return !s.game.TileAt(p.Add(o)).Walk })
	})
	keepApart := func(at world.Pos) {
		cells = slices.DeleteFunc(cells, func(p world.Pos) bool { return p.Sub(at).Len() < markSpacing })
	}
	keepApart(s.start)
	for _, at := range marks {
		keepApart(at)
	}
	for _, mark := range commonMarks {
		// A cell is as far off as both its walk and its straight distance are.
		off := func(p world.Pos) int {
			walk, straight := steps[p]-mark.steps, p.Sub(s.start).Len()-mark.steps
			return max(walk, -walk, straight, -straight)
		}
		if len(cells) == 0 {
			return
		}
		least := off(slices.MinFunc(cells, func(a, b world.Pos) int { return off(a) - off(b) }))
		at := realm.Pick(&dice, slices.DeleteFunc(slices.Clone(cells), func(p world.Pos) bool { return off(p) > least }))
		marks[mark.name] = at
		keepApart(at)
	}
}
