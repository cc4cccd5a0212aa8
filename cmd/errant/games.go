package main

import (
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/tinvale"
)

// bundled are the games that Errant hosts. The first is the default.
var bundled = []games.Kind{tinvale.Kind}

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

// gameFlags choose a bundled world.
type gameFlags struct {
	flags *pflag.FlagSet
	game  string
	seed  uint64
	tick  span
}

func (g *gameFlags) add(flags *pflag.FlagSet) {
	g.flags, g.tick = flags, span(bundled[0].Tick)
	flags.StringVar(&g.game, "game", bundled[0].Name, "the bundled `game`: "+strings.Join(gameNames(), " or "))
	flags.Uint64Var(&g.seed, "seed", 0, "the world's `seed` (default: the last world played, or else 1)")
	flags.Var(&g.tick, "tick", "time between ticks; 0 is lockstep, which waits for every hero")
}

// open resumes or makes the chosen world in dir.
func (g *gameFlags) open(dir string) (*games.World, time.Duration, error) {
	kind, err := findGame(g.game)
	if err != nil {
		return nil, 0, err
	}
	seed := g.seed
	if !g.flags.Changed("seed") {
		if last, found := games.LastSeed(dir, kind); found {
			seed = last
		} else {
			seed = 1
		}
	}
	w, err := games.Open(dir, kind, seed)
	return w, time.Duration(g.tick), err
}
