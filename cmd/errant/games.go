package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/world"
)

// bundled are the games that Errant hosts. The first is the default.
var bundled = []games.Kind{tinvale.Kind, pacman.Kind}

func gameNames() (names []string) {
	for _, kind := range bundled {
		names = append(names, kind.Name)
	}
	return names
}

func findGame(name string) (games.Kind, error) {
	i := slices.Index(gameNames(), strings.ToLower(name))
	if i < 0 {
		return games.Kind{}, usagef("there is no game called %q; use %s", name, strings.Join(gameNames(), " or "))
	}
	return bundled[i], nil
}

// variantFlags change a bundled game.
type variantFlags struct {
	games.Variant
	mazeFile string
}

func (v *variantFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&v.Hard, "hard", false, "in pacman, pellets frighten nobody")
	flags.StringVar(&v.mazeFile, "maze", "", "in pacman, a text `file` that draws another maze")
}

// of finds a game, and checks that it has this variant.
func (v *variantFlags) of(game string) (games.Kind, games.Variant, error) {
	kind, err := findGame(game)
	if err == nil && v.mazeFile != "" && v.Maze == "" {
		v.Maze, err = readMaze(v.mazeFile)
	}
	if err != nil {
		return kind, v.Variant, err
	}
	if err := kind.Check(v.Variant); err != nil {
		return kind, v.Variant, usageError{err}
	}
	return kind, v.Variant, nil
}

func readMaze(path string) (string, error) {
	const most = 64 << 10
	f, err := os.Open(path)
	if err != nil {
		return "", fmt.Errorf("--maze: %w", err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, most+1))
	text := string(world.Unmark(data))
	if err != nil {
		return "", fmt.Errorf("--maze: %w", err)
	} else if len(data) > most || text == "" {
		return "", usagef("--maze: %s must hold a drawing of at most %d bytes", path, most)
	}
	return text, nil
}

// gameFlags choose a bundled world.
type gameFlags struct {
	flags   *pflag.FlagSet
	game    string
	seed    uint64
	tick    span
	variant variantFlags
}

func (g *gameFlags) add(flags *pflag.FlagSet) {
	g.flags = flags
	flags.StringVar(&g.game, "game", bundled[0].Name, "the bundled `game`: "+strings.Join(gameNames(), " or "))
	flags.Uint64Var(&g.seed, "seed", 0, "the world's `seed` (default: the last world played, or else 1)")
	flags.Var(&g.tick, "tick", "time between ticks; 0 is lockstep, which waits for every hero (default 450ms for tinvale, 100ms for pacman)")
	g.variant.add(flags)
}

// open resumes or makes the chosen world in dir.
func (g *gameFlags) open(dir string) (*games.World, games.Config, error) {
	kind, variant, err := g.variant.of(g.game)
	if err != nil {
		return nil, games.Config{}, err
	}
	if !g.flags.Changed("tick") {
		g.tick = span(kind.Tick)
	}
	seed := g.seed
	if !g.flags.Changed("seed") {
		if last, found := games.LastSeed(dir, kind); found {
			seed = last
		} else {
			seed = 1
		}
	}
	w, err := games.Open(dir, kind, seed, variant)
	return w, games.Config{Tick: time.Duration(g.tick)}, err
}
