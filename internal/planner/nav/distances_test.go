package nav_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

func TestTheNearestTileIsTheCheapestToStandBeside(t *testing.T) {
	for name, c := range map[string]struct {
		picture string
		want    nav.Site
	}{
		"open ground": {"s....@...s", nav.Site{At: at(9, 0), Steps: 3, Cost: 3}},
		"a wall makes the closer one farther": {`
			s█@...s
			.█.....
			.......`, nav.Site{At: at(6, 0), Steps: 3, Cost: 3}},
		"one with no known way is a dear guess": {"@..≈..s", nav.Site{At: at(6, 0), Steps: 8, Cost: 48}},
		"one by an ogre is dear":                {"@..s....O", nav.Site{At: at(3, 0), Steps: 2, Cost: 122}},
		"one by a leech is not":                 {"@..s....l", nav.Site{At: at(3, 0), Steps: 2, Cost: 2}},
		"a safe one comes first":                {"O.s..@......s", nav.Site{At: at(12, 0), Steps: 6, Cost: 6}},
		"one that is walled in is none":         {"@.█s", nav.Site{}},
	} {
		grid := draw(t, c.picture).Grid
		got, ok := grid.Nearest("shoal")
		expect(t, name, got, c.want)
		expect(t, name+": found and unfound", []bool{ok, grid.Unfound("shoal")}, []bool{c.want.Cost > 0, c.want.Cost == 0})
	}
}

func TestThingsComeCheapestFirstWithoutTheWalledInAndTheIgnored(t *testing.T) {
	s := draw(t, `
		x█@.M.x█x
		.█.....██
		.......██`)
	corpses := func() (sites []nav.Site) {
		for _, thing := range s.Grid.Things(func(s *memory.Sighting) bool { return s.Lootable() }) {
			sites = append(sites, thing.Site)
		}
		return sites
	}
	near, far := nav.Site{At: at(6, 0), Steps: 3, Cost: 3}, nav.Site{At: at(0, 0), Steps: 5, Cost: 5}
	expect(t, "corpses", corpses(), []nav.Site{near, far})
	first := s.Grid.Things(func(s *memory.Sighting) bool { return s.At == near.At })[0]
	s.Env.Cooldowns.Things.Start(first.ID, s.Mem.Now, 9)
	expect(t, "with the first ignored", corpses(), []nav.Site{far})
}

func TestACellIsNamedByAMarkTheStartOrItsCoordinates(t *testing.T) {
	s := draw(t, ".@..")
	s.Mem.SetMark("camp", at(3, 0))
	for name, want := range map[string]world.Pos{"camp": at(3, 0), nav.Start: at(1, 0), "7,-2": {X: 7, Y: -2}} {
		if got, ok := s.Grid.Locate(name); !ok || got.At != want {
			t.Errorf("%s is at %v (%v), want %v", name, got.At, ok, want)
		}
	}
	for _, name := range []string{"home", "7", "7,x", "-999999999,0"} {
		if _, ok := s.Grid.Locate(name); ok {
			t.Errorf("%s names a cell", name)
		}
	}
}

func TestAskingChangesNothing(t *testing.T) {
	s := draw(t, "x.@..≈.s")
	state := func() string {
		encoded, err := json.Marshal(s.Mem.State)
		return fmt.Sprint(string(encoded), err, s.Grid.Version())
	}
	before := state()
	for range 2 {
		expect(t, "knows of the shoal", s.Grid.Knows("shoal"), true)
		expect(t, "connected to the pool and the shoal", []bool{s.Grid.Connected(at(5, 0)), s.Grid.Connected(at(7, 0))}, []bool{true, false})
		expect(t, "steps to the corpse", s.Grid.SiteAt(at(0, 0)).Steps, 1)
		expect(t, "landmarks, less the bank", s.Grid.Landmarks(), []string{"mud", "pool"})
		expect(t, "unexplored", s.Grid.Unexplored(), false)
	}
	expect(t, "memory and version", state(), before)
}
