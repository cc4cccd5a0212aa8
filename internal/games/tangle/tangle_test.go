package tangle

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/world"
)

var worlds = flag.Uint64("worlds", 200, "how many seeds to solve")

func TestEveryWorldCanBeFinishedWithoutADeath(t *testing.T) {
	slowest := 0
	for seed := range *worlds {
		g := New(seed)
		if err := solve(g.Realm); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
		slowest = max(slowest, g.State().Tick)
	}
	t.Logf("the slowest took %d ticks", slowest)
}

func TestTheSolverFailsAWorldThatIsBroken(t *testing.T) {
	for name, spoil := range map[string]func(*realm.Laws, *realm.State){
		"no exits": func(_ *realm.Laws, s *realm.State) { s.Portals = nil },
		"no recipes": func(l *realm.Laws, _ *realm.State) {
			l.Rulebook.Recipes = nil
		},
		"no food": func(l *realm.Laws, _ *realm.State) { l.Body.Stats["air"], l.Body.Drain["air"] = 1, 1 },
	} {
		g := New(0)
		for seed := uint64(1); len(g.State().Areas) < 2; seed++ {
			g = New(seed)
		}
		laws, state := g.Laws(), g.State()
		spoil(&laws, &state)
		r, err := realm.New(laws, state)
		if err != nil || solve(r) == nil {
			t.Errorf("with %s it was solved, or gave %v", name, err)
		}
	}
}

func TestEveryTraitAndLagComesUp(t *testing.T) {
	seen := world.Bag{}
	for seed := range uint64(200) {
		g, traits := generate(seed)
		state, laws := g.State(), g.Laws()
		spawns := func(test func(world.Creature, realm.Habit) bool) bool {
			return slices.ContainsFunc(state.Spawns, func(s realm.Spawn) bool { return test(laws.Rulebook.Creatures[s.Kind], laws.Habits[s.Kind]) })
		}
		// These need a place on the map, so being drawn is not enough.
		traits[openingWalls] = len(state.Changes) > 0
		traits[appliedExits] = slices.ContainsFunc(state.Portals, func(p realm.Portal) bool { return p.Apply })
		traits[killers] = spawns(func(c world.Creature, _ realm.Habit) bool { return c.Deadly })
		traits[crowds] = spawns(func(c world.Creature, _ realm.Habit) bool { return c.Talks })
		traits[blockers] = spawns(func(_ world.Creature, h realm.Habit) bool { return h.Frail })
		traits[brutes] = spawns(func(c world.Creature, _ realm.Habit) bool { return c.HP > 50 })
		for name, has := range traits {
			if has {
				seen[string(name)]++
			}
		}
		seen[fmt.Sprint(lag(seed))]++
	}
	if len(seen) != len(odds)+len(lags) {
		t.Errorf("only these came up: %v", seen)
	}
	for name, n := range seen {
		if n < 15 {
			t.Errorf("%s came up %d times", name, n)
		}
	}
}

func TestASeedDecidesTheWorldAndASaveKeepsIt(t *testing.T) {
	play := func(g Game) []byte {
		g.Join("Ada")
		for range 50 {
			g.Tick(nil)
		}
		saved, err := g.Save()
		if err != nil {
			t.Fatal(err)
		}
		return saved
	}
	for seed := range uint64(10) {
		first := New(seed)
		saved := play(first)
		if !bytes.Equal(saved, play(New(seed))) || bytes.Equal(saved, play(New(seed+1))) {
			t.Errorf("seed %d does not decide its world", seed)
		}
		first.Leave("Ada")
		loaded, err := Load(saved)
		if err != nil || !bytes.Equal(play(loaded), play(first)) {
			t.Errorf("seed %d goes another way after loading, or gave %v", seed, err)
		}
	}
	if _, err := Load([]byte("{}")); err == nil {
		t.Error("an empty save was loaded")
	}
}
