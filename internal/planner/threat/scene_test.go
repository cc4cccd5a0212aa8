package threat_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// cast are the letters that stand for a creature.
var cast = map[rune]world.Thing{
	'l': {Kind: "leech"}, 'w': {Kind: "wasp"}, 'O': {Kind: "ogre"}, 't': {Kind: "toad"}, 'h': {Kind: "hare"},
	'G': {Kind: "ghost"}, 'g': {Kind: "ghost", State: world.Frightened},
}

// scene is a memory that is fed drawn frames. Its hero has 20 hit points, and deals 1 with each blow.
type scene struct {
	*threat.Foes
	mem     *memory.Memory
	grid    *nav.Grid
	killers *threat.Killers
	ignored cooldown.Table[string]
	you     world.You
	foes    []nav.Foe
}

func newScene(indoors bool) *scene {
	s := &scene{mem: memory.Restore(memory.Snapshot{}), you: world.You{Stats: map[string]world.Stat{world.HP: {Now: 20, Most: 20}}}}
	err := s.mem.Knowledge().Learn(world.Rulebook{
		Indoors: indoors,
		Tiles: map[string]world.Tile{
			"wall": {Glyph: "#"}, "floor": {Glyph: ".", Walk: true},
			"coin": {Glyph: "$", Walk: true, Score: 1}, "charm": {Glyph: "*", Walk: true, Grants: "power"},
		},
		Creatures: map[string]world.Creature{
			"leech": {Hostile: true, HP: 3, Damage: 1}, "wasp": {Hostile: true, HP: 2, Damage: 4}, "ogre": {Hostile: true, HP: 15, Damage: 2},
			"toad": {Hostile: true, HP: 5, Damage: 3, Pace: 0.5}, "hare": {HP: 4}, "ghost": {Deadly: true},
		},
	})
	if err != nil {
		panic(err)
	}
	s.grid = nav.NewGrid(s.mem, &s.ignored, "Ada")
	s.killers = threat.NewKillers(s.mem, s.grid)
	s.Foes = threat.NewFoes(s.mem, &s.ignored, s.grid, s.killers)
	return s
}

// see takes in one frame for each picture, with a wall round it. A question mark is out of sight.
// A creature's id is its kind and how many of that kind come before it.
func (s *scene) see(pictures ...string) *scene {
	for _, picture := range pictures {
		rows, count := strings.Fields(picture), map[string]int{}
		wall := strings.Repeat("#", len(rows[0])+2)
		frame := world.Frame{N: s.mem.Now + 1, You: s.you, View: world.View{Origin: world.Pos{X: -1, Y: -1}, Rows: []string{wall}}}
		for y, row := range rows {
			glyphs := []rune(row)
			for x, glyph := range glyphs {
				switch thing, drawn := cast[glyph]; {
				case drawn:
					thing.ID, thing.At = fmt.Sprint(thing.Kind, count[thing.Kind]), world.Pos{X: x, Y: y}
					count[thing.Kind]++
					frame.Things, glyphs[x] = append(frame.Things, thing), '.'
				case glyph == '@':
					frame.You.At, glyphs[x] = world.Pos{X: x, Y: y}, '.'
				case glyph == '?':
					glyphs[x] = ' '
				}
			}
			frame.View.Rows = append(frame.View.Rows, "#"+string(glyphs)+"#")
		}
		frame.View.Rows = append(frame.View.Rows, wall)
		s.mem.Observe(frame)
		s.grid.BeginTick()
		s.killers.Observe()
		s.foes = s.Observe()
	}
	return s
}

func outdoors(pictures ...string) *scene { return newScene(false).see(pictures...) }

// expect reports a value that is not deeply equal to the one wanted.
func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}
