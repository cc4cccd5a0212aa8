// Package pacman is the fast test world: a maze of dots, and four ghosts whose
// touch kills. Each hero who joins has a board of its own.
package pacman

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/world"
)

//go:embed art.json
var art []byte

const (
	ghostKind = "ghost"
	power     = "power"
)

// Kind hosts Pac-Man.
var Kind = games.Kind{
	Name: "pacman", Tick: 100 * time.Millisecond, Ticks: 600, Arcade: true,
	Check: func(v games.Variant) error {
		if v.NoHints {
			return &games.VariantError{Flags: []string{"no-hints"}, Err: errors.New("--no-hints is for a game with people to ask")}
		} else if _, err := parseMaze(cmp.Or(v.Maze, classic)); err != nil {
			return &games.VariantError{Flags: []string{"maze"}, Err: fmt.Errorf("--maze: %w", err)}
		}
		return nil
	},
	New:  func(seed uint64, v games.Variant) games.Game { return New(seed, v) },
	Load: func(saved []byte) (games.Game, error) { return Load(saved) },
}

// Game implements games.Game.
type Game struct {
	state
	maze    *maze
	playing map[string]bool
}

// state is what is saved.
type state struct {
	Seed   uint64            `json:"seed"`
	Hard   bool              `json:"hard"`
	Maze   string            `json:"maze"`
	Boards map[string]*board `json:"boards"`
}

// New returns the game of a seed. The variant must have passed Kind.Check.
func New(seed uint64, v games.Variant) *Game {
	g, err := open(state{Seed: seed, Hard: v.Hard, Maze: cmp.Or(v.Maze, classic)})
	if err != nil {
		panic("pacman: " + err.Error())
	}
	return g
}

// Load resumes from what Save returned.
func Load(saved []byte) (*Game, error) {
	var s state
	if err := json.Unmarshal(saved, &s); err != nil {
		return nil, err
	}
	return open(s)
}

func open(s state) (*Game, error) {
	m, err := parseMaze(s.Maze)
	if err != nil {
		return nil, err
	}
	inside := func(at world.Pos) bool { return m.wrap.Norm(at) == at }
	for name, b := range s.Boards {
		if b == nil || !slices.EqualFunc(b.Rows, m.rows, func(a, b string) bool { return len(a) == len(b) }) ||
			!inside(b.At) || slices.ContainsFunc(b.Ghosts[:], func(g ghost) bool { return !inside(g.At) }) {
			return nil, fmt.Errorf("the board of %q does not fit its maze", name)
		}
	}
	if s.Boards == nil {
		s.Boards = map[string]*board{}
	}
	return &Game{s, m, map[string]bool{}}, nil
}

// Rulebook implements games.Game.
func (g *Game) Rulebook() world.Rulebook {
	about, grants := "A maze of dots. A ghost's touch kills, unless a power pellet has frightened it.", power
	if g.Hard {
		about, grants = "A maze of dots. A ghost's touch kills.", ""
	}
	return world.Rulebook{
		About: about, Wrap: g.maze.wrap, Art: art,
		Tiles: map[string]world.Tile{
			"wall":   {Glyph: string(wall), Color: "#3446c8"},
			"floor":  {Glyph: string(floor), Color: "#0b0a1c", Walk: true},
			"dot":    {Glyph: string(dot), Color: "#ffd9a8", Walk: true, Score: dotScore},
			"pellet": {Glyph: string(pellet), Color: "#fff2d0", Walk: true, Score: pelletScore, Grants: grants},
			"door":   {Glyph: string(door), Color: "#f2a0cf"},
			"house":  {Glyph: string(house), Color: "#1d1838"},
		},
		Creatures: map[string]world.Creature{ghostKind: {Hostile: true, Deadly: true}},
		Milestones: []world.Milestone{
			{ID: "dots", Text: "Eat every dot", Clear: "dot"},
			{ID: "pellets", Text: "Eat every pellet", Clear: "pellet"},
		},
	}
}

// Join resumes a hero's game, or starts its next.
func (g *Game) Join(name string) {
	switch b := g.Boards[name]; {
	case b == nil:
		g.Boards[name] = newBoard(g.maze, g.Seed, 0)
	case b.over():
		g.Boards[name] = newBoard(g.maze, g.Seed, b.Round+1)
	default:
		b.events, b.result = nil, nil
	}
	g.playing[name] = true
}

// Leave stops a hero's board until it returns.
func (g *Game) Leave(name string) { delete(g.playing, name) }

// Tick implements games.Game. Boards share nothing, so their order does not matter.
func (g *Game) Tick(acts map[string]world.Act) {
	for name := range g.playing {
		g.Boards[name].tick(g.maze, acts[name], g.Hard)
	}
}

// Frame implements games.Game. The whole maze is in sight.
func (g *Game) Frame(name string) world.Frame { return g.Boards[name].frame() }

// Walkable implements games.Game.
func (g *Game) Walkable() int { return g.maze.walkable }

// Save implements games.Game.
func (g *Game) Save() ([]byte, error) { return json.Marshal(g.state) }
