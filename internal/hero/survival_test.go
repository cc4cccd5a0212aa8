package hero

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// wilds is the laws for survival, with some milestones.
func wilds(milestones ...world.Milestone) realm.Laws {
	laws := realmtest.Wilds()
	laws.Rulebook.Milestones = milestones
	return laws
}

// eitherFacing runs a test in a game where the hero must face its work, and in one where it need not.
func eitherFacing(t *testing.T, laws realm.Laws, test func(t *testing.T, laws realm.Laws)) {
	t.Helper()
	t.Run("without facing", func(t *testing.T) { test(t, laws) })
	laws.Rulebook.Facing = true
	t.Run("with facing", func(t *testing.T) { test(t, laws) })
}

// cells counts a glyph on the game's map.
func (a *match) cells(glyph string) int {
	return strings.Count(strings.Join(a.realm.State().Rows, ""), glyph)
}

func TestItStepsOutOfTheWayOfMissiles(t *testing.T) {
	const gauntlet = `
		.......≈≈
		.r@....≈S
		.......≈≈`
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		laws.Body.Heal, laws.Body.Mortal = 0, true
		a, shots := told(t, laws, gauntlet, "get:reed 25, wait"), map[string]bool{}
		a.until("done", 120, func() bool {
			for _, m := range a.realm.State().Missiles {
				shots[m.ID] = true
			}
			return a.body.Bag["reed"] >= 25
		})
		if len(shots) == 0 || a.body.Stats[world.HP] < 12 {
			t.Errorf("%d shots left it %v", len(shots), a.body.Stats)
		}
	})
}

func TestWithOneLifeItMeetsAPackAtAChokePoint(t *testing.T) {
	const den = `
		███.....l..
		....@....l.
		███.....l..`
	laws := wilds()
	laws.Body.Mortal, laws.Body.Heal, laws.Body.Sight = true, 0, 15
	laws.Habits["leech"] = realm.Habit{Notice: 12, Leash: 30, Pause: 3}
	a := enter(t, Config{}, laws, den)
	a.until("in a fight", 30, func() bool { return a.count(world.DoAttack) > 0 })
	if a.body.At.Sub(realmtest.Origin).X > 2 {
		t.Errorf("it fights in the open, at %v", a.body.At.Sub(realmtest.Origin))
	}
}

func TestWithOneLifeItArmsBeforeAnyFoeIsSeen(t *testing.T) {
	for _, mortal := range []bool{false, true} {
		laws := wilds(have("sand", 9))
		laws.Body.Mortal = mortal
		a := enter(t, Config{}, laws, "r@s")
		a.body.Bag = world.Bag{"glass": 1, "lump": 6}
		if a.run(8); (a.body.Bag["spear"] > 0) != mortal {
			t.Errorf("with mortal %v, it has %v", mortal, a.body.Bag)
		}
	}
}

func TestStationsArePlacedToShareASite(t *testing.T) {
	built := world.Milestone{ID: "trough", Built: "trough"}
	eitherFacing(t, wilds(built, have("bead", 2)), func(t *testing.T, laws realm.Laws) {
		laws.Body.Sight = 15
		a := enter(t, Config{}, laws, realmtest.Field(12, 7, spots{{X: 2, Y: 3}: '@', {X: 0, Y: 0}: 'r', {X: 0, Y: 6}: 's', {X: 8, Y: 3}: 'K'}))
		if a.finish(120); a.cells("T") != 1 || a.cells("K") != 1 || a.refusals(world.NoStation) > 0 {
			t.Errorf("it left\n%s", strings.Join(a.realm.State().Rows, "\n"))
		}
	})
}

func TestItSowsFencesAndReapsACrop(t *testing.T) {
	eitherFacing(t, wilds(have("gourd", 1)), func(t *testing.T, laws realm.Laws) {
		a := enter(t, Config{}, laws, realmtest.Field(11, 11, spots{{X: 5, Y: 5}: '@', {X: 5, Y: 3}: 'c'}))
		a.body.Bag["lump"] = 6
		a.until("sown", 30, func() bool { return a.cells("v") == 1 })
		a.run(60)
		plot := a.realm.State().Crops[0].At
		if gaps := a.planner.Map.Gaps(plot); len(gaps) > 0 {
			t.Errorf("the crop stands open at %v", gaps)
		}
		a.finish(60)
	})
}

func TestItKeepsTryingATileThatYieldsByChance(t *testing.T) {
	a := enter(t, Config{}, wilds(have("amber", 8)), "@.y")
	if a.finish(80); slices.ContainsFunc(a.mem.Goals, func(g memory.Action) bool { return g.Outcome == "failed" }) || a.count(world.DoMove) > 1 {
		t.Errorf("it gave up on the way: %v", a.acts)
	}
}

func TestABuildingThatNeedsAStationGoesOnItsOwnGround(t *testing.T) {
	laws := wilds()
	laws.Rulebook.Recipes["lay"] = world.Recipe{Needs: world.Bag{"reed": 1}, Builds: "boardwalk", On: []string{"pool"}, At: "kiln"}
	laws.Rulebook.Recipes["thatch"] = world.Recipe{Needs: world.Bag{"reed": 1}, Builds: "hut", Near: []string{"kiln"}}
	eitherFacing(t, laws, func(t *testing.T, laws realm.Laws) {
		a := told(t, laws, "........ ≈....... .@..K... ........ ....≈... ........", "build:boardwalk, build:hut, wait")
		a.body.Bag["reed"] = 2
		a.until("built", 40, func() bool { return a.cells("=") == 1 && a.cells("U") == 1 })
		if a.refusals(world.Blocked)+a.refusals(world.NoStation) > 0 {
			t.Errorf("the results were %+v", a.results)
		}
	})
}

func TestAStationUnderfootIsNotNear(t *testing.T) {
	laws := wilds()
	laws.Rulebook.Recipes["anneal"] = world.Recipe{Needs: world.Bag{"sand": 1}, Gives: world.Bag{"bead": 1}, Near: []string{"boardwalk"}}
	a := told(t, laws, "..... .@=.. .....", "make:anneal")
	a.body.At, a.body.Bag["sand"] = plannertest.At(2, 1), 1
	a.until("made", 5, func() bool { return a.body.Bag["bead"] > 0 })
}

func TestASmallBagStillGrowsACrop(t *testing.T) {
	laws := wilds(have("gourd", 1))
	laws.Rulebook.Items["lump"] = world.Item{Limit: 2}
	enter(t, Config{}, laws, "c......## .......## ...@...## .......## .......##").finish(300)
}

func TestASmallBagBuildsAWorkshopOneStationAtATime(t *testing.T) {
	laws := wilds(have("bead", 1))
	laws.Rulebook.Items["sand"] = world.Item{Limit: 3}
	laws.Rulebook.Recipes["hollow"] = world.Recipe{Needs: world.Bag{"sand": 2}, Builds: "trough"}
	eitherFacing(t, laws, func(t *testing.T, laws realm.Laws) {
		a := enter(t, Config{}, laws, realmtest.Field(9, 9, spots{{X: 4, Y: 4}: '@', {X: 8, Y: 4}: 's'}))
		if a.finish(120); a.cells("K") != 1 || a.cells("T") != 1 {
			t.Errorf("it left %s", a.realm.State().Rows)
		}
	})
}
