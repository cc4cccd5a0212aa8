package hero

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

func (a *match) arrive(x, y, ticks int) {
	a.t.Helper()
	a.until("there", ticks, func() bool { return a.body.At.Sub(plannertest.At(x, y)).Len() <= 1 })
}

func goTo(x, y int) string { return "go:" + plannertest.At(x, y).String() + ", wait" }

func TestARouteDigsOnlyWhereThatIsQuicker(t *testing.T) {
	const thin = `
		.@.#....
		...#....
		...#....
		...#....
		...#....
		...#....
		........`
	const thick = `
		@####...
		........`
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		laws.Opaque = nil
		for _, c := range []struct {
			picture, rule string
			dug           int
		}{{thin, "", 1}, {thick, "", 0}, {thin, "never:dig, ", 0}, {thin, "never:dig:chalk, ", 0}, {thin, "never:gather:lump, ", 0}} {
			a := told(t, laws, c.picture, c.rule+goTo(7, 0))
			a.arrive(7, 0, 24)
			if dug := strings.Count(c.picture, "#") - a.cells("#"); dug != c.dug || a.refusals(world.OutOfReach) > 0 {
				t.Errorf("with %q it dug %d cells of %s, by %v", c.rule, dug, c.picture, a.acts)
			}
		}
	})
}

func TestARouteBridgesWaterWithWhatItMaySpend(t *testing.T) {
	const river = `
		@..≈...
		...≈...
		...≈...
		...≈...
		...≈...
		...≈...
		...≈...
		...≈...
		...≈...
		.......`
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		for rule, want := range map[string]int{"": 1, "keep:reed 2, ": 0, "never:build, ": 0, "never:dig, ": 0} {
			a := told(t, laws, river, rule+goTo(6, 0))
			a.body.Bag["reed"] = 2
			if a.arrive(6, 0, 30); a.cells("=") != want {
				t.Errorf("with %q it laid %d boardwalks", rule, a.cells("="))
			}
		}
	})
}

func TestItMinesForWhatIsHiddenInRock(t *testing.T) {
	const hill = `
		......#######
		......#######
		.@....###j###
		......#######
		......#######`
	eitherFacing(t, wilds(have("jet", 2)), func(t *testing.T, laws realm.Laws) {
		a := enter(t, Config{}, laws, hill)
		if a.finish(150); a.cells("#") < 15 {
			t.Errorf("it left only %d cells of the hill", a.cells("#"))
		}
	})
}

func TestATunnelKeepsToItsLine(t *testing.T) {
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		a := told(t, laws, "@.r.##### ....##### ....#####", "tunnel east 7, wait")
		a.until("begun", 30, func() bool { return a.cells("#") == 14 })
		a.body.At = plannertest.At(0, 2) // as after a trip for water
		a.restart()
		if a.run(40); a.body.At != plannertest.At(7, 0) || a.realm.State().Rows[1] != "█..r.....#█" {
			t.Errorf("it stands at %v, and has left %s", a.body.At, a.realm.State().Rows)
		}
	})
	a := told(t, wilds(), "@#####j##", "dig:east until jet_seam in sight, wait")
	if a.run(40); a.cells("#") > 3 || a.cells("j") != 1 {
		t.Errorf("it has left %s", a.realm.State().Rows)
	}
}

func TestItFetchesWhatItsWayTakes(t *testing.T) {
	laws := wilds(have("sand", 1))
	laws.Rulebook.Items["reed"] = world.Item{Limit: 3}
	laws.Rulebook.Tiles["chalk"] = world.Tile{Glyph: "#", Gives: "lump", Tool: "rake", Leaves: "mud"}
	eitherFacing(t, laws, func(t *testing.T, laws realm.Laws) {
		for _, picture := range []string{"r.@.≈≈≈s", "r.@.≈≈......s", "r.@.##......s"} {
			enter(t, Config{}, laws, picture).finish(600)
		}
	})
}

func TestItFetchesABridgeRatherThanGoFarRound(t *testing.T) {
	a := told(t, wilds(), "r@≈.\n"+strings.Repeat("..≈.\n", 40)+"....", goTo(3, 0))
	a.tamper = func(f *world.Frame) { f.View = world.View{Origin: a.realm.State().Origin, Rows: a.realm.State().Rows} }
	a.until("across", 15, func() bool { return a.body.At == plannertest.At(3, 0) })
}

func TestATurnIsNoTrespass(t *testing.T) {
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		a := told(t, laws, "..r.. .@... .....", "stay:start 1, get:reed 1")
		a.until("holding a reed", 6, func() bool { return a.body.Bag["reed"] > 0 })
	})
}

func TestRoutesSpareAWallThatWasAskedFor(t *testing.T) {
	a := told(t, wilds(), realmtest.Field(9, 5, spots{{X: 1, Y: 2}: '@'}), "build:chalk, wait")
	a.body.Bag["lump"] = 1
	a.until("built", 10, func() bool { return len(a.mem.Buildings) == 1 })
	if a.run(1); a.planner.Map.(*nav.Grid).Free(a.mem.Buildings[0].At) {
		t.Fatal("the wall is not there")
	}
	way := a.mem.Book.Wrap.Toward(a.body.At, a.mem.Buildings[0].At)
	a.feed(Command{Tell: new("dig:" + string(way) + " 1")})
	if a.run(10); a.cells("#") != 1 {
		t.Error("it dug through")
	}
}

func TestItLooksAcrossWaterBeforeItDigsInHope(t *testing.T) {
	a := enter(t, Config{}, wilds(have("sand", 1)), strings.Repeat("#######███\n", 8)+"r@.....≈≈s")
	if a.until("in sight of sand", 20, func() bool { return a.planner.Map.(*nav.Grid).Knows("shoal") }); a.count(world.DoGather) > 0 {
		t.Errorf("it left %s", a.realm.State().Rows)
	}
}
