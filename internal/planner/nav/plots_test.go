package nav_test

import (
	"fmt"
	"testing"

	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/world"
)

func nowhere(world.Pos) bool { return false }

func TestAPlotBarsNoWayAndCrowdsNothingUnlessTheHeroIsTied(t *testing.T) {
	for name, c := range map[string]struct {
		picture    string
		free, tied world.Dir
	}{
		"open ground":    {"... .@. ...", world.North, world.North},
		"beside reeds":   {"r.. .@. ...", world.East, world.East},
		"under a corpse": {".x. .@. ...", world.East, world.East},
		"in a passage":   {"..@..", "", world.West},
		"in a dead end":  {".@..", world.West, world.West},
		"with no room":   {"r@s", "", ""},
	} {
		grid := draw(t, c.picture).Grid
		free, _ := grid.Plot(false, nowhere)
		tied, _ := grid.Plot(true, nowhere)
		expect(t, name, []world.Dir{free.Dir, tied.Dir}, []world.Dir{c.free, c.tied})
	}
}

func TestARefusedPlotMakesTheSameGroundSuspect(t *testing.T) {
	grid := draw(t, "... .@. ...").Grid
	grid.RefusedBuilding(at(1, 0))
	_, ok := grid.Plot(false, nowhere)
	expect(t, "a good plot", ok, false)
	_, err := grid.ToPlot(new(nav.Trip), nowhere)
	expect(t, "the search for one", err, nav.ErrChanged)
	plot, _ := grid.Plot(false, nowhere)
	expect(t, "the plot that will do after that", plot, nav.Adjacent{Dir: world.East, At: at(2, 1)})
}

func TestWhereNowhereIsSafeAPlotStillBarsNoWayIfOneCan(t *testing.T) {
	everywhere := func(world.Pos) bool { return true }
	s := draw(t, `
		r.@....
		█████..`)
	act, err := s.Grid.ToPlot(new(nav.Trip), everywhere)
	expect(t, "the way to a poor plot", []any{act.Dir, err}, []any{world.East, nil})
	_, ok := s.Grid.Plot(false, everywhere)
	expect(t, "a plot in the passage", ok, false)

	s = draw(t, "r.@.s")
	_, err = s.Grid.ToPlot(new(nav.Trip), everywhere)
	expect(t, "the search where every plot bars a way", fmt.Sprint(err), "there is no room to build")
	_, ok = s.Grid.Plot(false, everywhere)
	expect(t, "a plot after that", ok, true)
}

func TestTheHeroLeavesAPassageToBuild(t *testing.T) {
	s := draw(t, `
		r.@....
		█████..`)
	var plot nav.Adjacent
	err := trip(s, func(t *nav.Trip) (world.Act, error) {
		if found, ok := s.Grid.Plot(false, nowhere); ok {
			plot = found
			return world.Act{}, nav.ErrDone
		}
		return s.Grid.ToPlot(t, nowhere)
	})
	expect(t, "end", err, nav.ErrDone)
	expect(t, "plot", plot, nav.Adjacent{Dir: world.East, At: at(6, 0)})
}
