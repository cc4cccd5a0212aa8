package hero

import (
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// tightLipped leaves out of a rulebook all that came with survival.
func tightLipped(r *world.Rulebook) {
	for name, t := range r.Tiles {
		t.Leaves, t.Yield, t.In = "", 0, ""
		r.Tiles[name] = t
	}
	r.Items["lump"] = world.Item{Value: 1}
	r.Creatures["frog"] = world.Creature{HP: 1}
}

func TestItSeesForItselfThatGatheredRockLeavesAWay(t *testing.T) {
	a := enter(t, Config{}, wilds(have("lump", 1), have("sand", 1)), "@.###.s", tightLipped)
	a.finish(60)
	// The next welcome is as silent as the first.
	rules := world.Rulebook{}.Merge(a.game.Rulebook())
	tightLipped(&rules)
	mem := memory.Restore(a.mem.Snapshot())
	if err := mem.Knowledge().Learn(rules); err != nil || mem.Book.Tiles["chalk"].Leaves != "mud" {
		t.Errorf("after a restart, chalk is %+v, %v", mem.Book.Tiles["chalk"], err)
	}
}

func TestItFindsOutTheLimitOfAnItem(t *testing.T) {
	a := enter(t, Config{}, wilds(have("lump", 1), have("sand", 1)), "@"+strings.Repeat("#", 18)+"s", tightLipped)
	if a.finish(150); a.mem.Book.Items["lump"].Limit != 12 {
		t.Errorf("it takes the limit to be %d", a.mem.Book.Items["lump"].Limit)
	}
}

func TestItIsCarefulUnaskedWhereAFewBlowsKillUntilItHasComeBack(t *testing.T) {
	for hp, want := range map[int]bool{5: true, 12: false} {
		laws := wilds()
		laws.Body.Stats[world.HP] = hp
		a := enter(t, Config{}, laws, "@..")
		if a.run(1); a.mem.Careful() != want {
			t.Errorf("with %d hit points against blows of 1, careful is %v", hp, !want)
		}
		a.body.Stats[world.HP] = -5
		if a.run(3); a.mem.Deaths != 1 || a.mem.Careful() {
			t.Errorf("after %d deaths, careful is %v", a.mem.Deaths, a.mem.Careful())
		}
	}
}

func TestSlowGroundIsNoBedIfSomethingElseMeetsTheNeed(t *testing.T) {
	for _, picture := range []string{"~@...", "@..F≈≈≈≈≈l"} {
		laws := marsh()
		laws.Rulebook.Tiles["ford"] = world.Tile{Glyph: "F", Walk: true, Ticks: 20, Restores: world.Bag{"thirst": 50}}
		if strings.Contains(picture, "F") {
			delete(laws.Rulebook.Tiles, "spring")
		}
		laws.Body.Stats["thirst"], laws.Body.Drain = 100, world.Bag{"thirst": 3}
		a := told(t, laws, picture, "wait")
		if a.run(900); a.mem.Deaths > 0 {
			t.Errorf("on %s it died of thirst", picture)
		}
	}
}

func TestAServerCanWithdrawWhatItHasSaid(t *testing.T) {
	a := enter(t, Config{}, wilds(), "@r", func(r *world.Rulebook) {
		r.Items["reed"], r.Tiles["reeds"] = world.Item{Limit: 5}, world.Tile{Glyph: "r", Gives: "reed", Leaves: "mud"}
	})
	a.run(1)
	if a.restart(); a.mem.Book.Items["reed"].Limit != 0 || a.mem.Book.Tiles["reeds"].Leaves != "" {
		t.Errorf("it still has %+v and %+v", a.mem.Book.Items["reed"], a.mem.Book.Tiles["reeds"])
	}
}

func TestItLearnsThatAPlotMustBeFaced(t *testing.T) {
	laws := wilds(world.Milestone{ID: "hut", Built: "hut"})
	laws.Rulebook.Facing = true
	a := enter(t, Config{}, laws, realmtest.Field(7, 7, spots{{X: 3, Y: 3}: '@'}), func(r *world.Rulebook) { r.Facing = false })
	a.body.Bag["reed"], a.body.Facing = 5, world.West
	a.tamper = func(f *world.Frame) { f.You.Facing = "" }
	if a.finish(12); a.refusals(world.OutOfReach) != 1 {
		t.Errorf("the results were %+v", a.results)
	}
}

func TestItLearnsToFaceAllItsWork(t *testing.T) {
	laws := wilds(have("reed", 2), have("sand", 2), have("lump", 1))
	laws.Rulebook.Facing = true
	a := enter(t, Config{}, laws, "█r█ s@# █.█", func(r *world.Rulebook) { r.Facing = false })
	a.tamper = func(f *world.Frame) { f.You.Facing = "" }
	if a.finish(60); a.refusals(world.OutOfReach) > 2 {
		t.Errorf("the results were %+v", a.results)
	}
}

func TestItFindsOutThatARecipeNeedsThreeStations(t *testing.T) {
	laws := wilds(have("bead", 1))
	laws.Rulebook.Recipes["anneal"] = world.Recipe{Needs: world.Bag{"sand": 1}, Near: []string{"kiln", "trough", "hut"}, Gives: world.Bag{"bead": 1}}
	enter(t, Config{}, laws, realmtest.Field(9, 9, spots{{X: 4, Y: 4}: '@', {X: 1, Y: 4}: 'r', {X: 7, Y: 4}: 's'}), func(r *world.Rulebook) {
		r.Recipes["anneal"] = world.Recipe{Needs: world.Bag{"sand": 1}, At: "kiln", Gives: world.Bag{"bead": 1}}
	}).finish(400)
}
