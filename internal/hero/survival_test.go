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

// benighted adds one life, and a night from tick 190 to 290 whose wisps cannot be beaten.
func benighted(laws realm.Laws) realm.Laws {
	laws.Body.Mortal, laws.Day = true, realm.Day{Ticks: 320, Night: 100, Twilight: 60, Every: 4, Most: 3}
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

// quarry is open ground with a hill to its east.
var quarry = strings.ReplaceAll(realmtest.Field(20, 19, spots{{X: 9, Y: 9}: '@', {X: 3, Y: 3}: 's'}), "\n", "####\n")

func TestItOutlastsTheNightInAShelterAndComesOutAgain(t *testing.T) {
	eitherFacing(t, benighted(wilds(have("lens", 1))), func(t *testing.T, laws realm.Laws) {
		a := enter(t, Config{}, laws, quarry)
		a.until("the dead of night", 250, func() bool { return a.mem.Dark == 100 })
		if !a.planner.Env.Nav.Sheltered() {
			t.Error("it is in the open")
		}
		a.until("out by day", 160, func() bool { return a.mem.Dark == 0 && !a.planner.Env.Nav.Sheltered() })
		if a.run(640); a.Over() || a.count(world.DoSleep) == 0 || a.count(world.DoAttack) > 0 {
			t.Errorf("after three nights it has %v, and has slept %d times", a.body.Stats, a.count(world.DoSleep))
		}
	})
}

func TestTheSameNightKillsAHeroThatMayNotShelter(t *testing.T) {
	a := told(t, benighted(wilds()), quarry, "never:shelter, never:flee")
	a.until("dead", 320, func() bool { return a.body.Dead })
}

func TestShelterIsForThoseWithOneLifeOrWhoAreTold(t *testing.T) {
	laws := benighted(wilds())
	laws.Body.Mortal, laws.Body.Stats[world.HP] = false, 10_000
	for mission, want := range map[string]bool{"": false, "when it gets dark, take shelter": true} {
		a := told(t, laws, quarry, mission)
		a.body.Bag["lump"] = 6
		a.until("the dead of night", 250, func() bool { return a.mem.Dark == 100 })
		if a.run(10); a.planner.Env.Nav.Sheltered() != want {
			t.Errorf("with %q, sheltered is %v", mission, !want)
		}
	}
}

func TestItWallsItselfInOnOpenGround(t *testing.T) {
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		a := told(t, laws, realmtest.Field(13, 13, spots{{X: 6, Y: 6}: '@'}), "shelter, wait")
		a.body.Bag["lump"] = 8
		a.until("shut in", 60, a.planner.Env.Nav.Sheltered)
		if a.refusals(world.Blocked)+a.refusals(world.OutOfReach) > 0 {
			t.Errorf("the results were %+v", a.results)
		}
	})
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
		if gaps := a.planner.Grid.Gaps(plot); len(gaps) > 0 {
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
	if err := mem.Learn(rules); err != nil || mem.Book.Tiles["chalk"].Leaves != "mud" {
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

func TestADimLightThatStaysIsNoNight(t *testing.T) {
	for _, dark := range [][2]int{{0, 40}, {80, 35}} {
		laws := wilds(have("reed", 3))
		laws.Body.Mortal = true
		a := enter(t, Config{}, laws, realmtest.Field(40, 3, spots{{X: 1, Y: 1}: '@', {X: 38, Y: 1}: 'r'}))
		a.body.Bag["lump"] = 8
		a.tamper = func(f *world.Frame) { f.Dark = dark[min(f.N/5, 1)] }
		a.finish(300)
	}
}

func TestATurnIsNoTrespass(t *testing.T) {
	eitherFacing(t, wilds(), func(t *testing.T, laws realm.Laws) {
		a := told(t, laws, "..r.. .@... .....", "stay:start 1, get:reed 1")
		a.until("holding a reed", 6, func() bool { return a.body.Bag["reed"] > 0 })
	})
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

func TestNoWallGoesUpOnGroundThatIsToBeAvoided(t *testing.T) {
	a := told(t, wilds(), "..@.........", "avoid:"+plannertest.At(0, 0).String()+" 1, shelter, wait")
	a.body.Bag["lump"] = 8
	a.until("shut in", 30, a.planner.Env.Nav.Sheltered)
	if row := a.realm.State().Rows[1]; !strings.HasPrefix(row, "█..") {
		t.Errorf("it left %s", row)
	}
}

func TestRoutesSpareAWallThatWasAskedFor(t *testing.T) {
	a := told(t, wilds(), realmtest.Field(9, 5, spots{{X: 1, Y: 2}: '@'}), "build:chalk, wait")
	a.body.Bag["lump"] = 1
	a.until("built", 10, func() bool { return len(a.mem.Buildings) == 1 })
	if a.run(1); a.planner.Grid.Free(a.mem.Buildings[0].At) {
		t.Fatal("the wall is not there")
	}
	way := a.mem.Book.Wrap.Toward(a.body.At, a.mem.Buildings[0].At)
	a.feed(Command{Tell: new("dig:" + string(way) + " 1")})
	if a.run(10); a.cells("#") != 1 {
		t.Error("it dug through")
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

func TestASmallBagStillGrowsACrop(t *testing.T) {
	laws := wilds(have("gourd", 1))
	laws.Rulebook.Items["lump"] = world.Item{Limit: 2}
	enter(t, Config{}, laws, "c......## .......## ...@...## .......## .......##").finish(300)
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

func TestItLearnsHowLongTheDaysAreAndTellsTheOwner(t *testing.T) {
	laws := benighted(wilds())
	laws.Day.Twilight, laws.Body.Stats[world.HP] = 1, 10_000 // Night falls at tick 220, with no warning.
	a := enter(t, Config{}, laws, quarry)
	for _, c := range []struct {
		tick int
		want string
	}{{100, "It is day."}, {250, "I do not know for how long"}, {560, "for about 8"}, {830, "It is dusk, and night is about"}} {
		a.run(c.tick - a.mem.Now)
		if a.feed(Command{Tell: new("is it night?")}); !strings.Contains(a.lastWords(), c.want) {
			t.Errorf("on tick %d it says %q, want %q", c.tick, a.lastWords(), c.want)
		}
	}
	if a.until("dark", 40, a.mem.Night); !a.planner.Env.Nav.Sheltered() {
		t.Error("the third night found it in the open")
	}
}

func TestItLeavesItsShelterBeforeThirstHasMadeItWeak(t *testing.T) {
	laws := benighted(wilds())
	laws.Day = realm.Day{Ticks: 2000, Night: 1900, Twilight: 60}
	laws.Body.Stats[world.HP], laws.Body.Stats["thirst"], laws.Body.Drain["thirst"], laws.Body.Starve = 100, 40, 10, 4
	a, least := enter(t, Config{}, laws, strings.Replace(quarry, "s", "~", 1)), 100
	a.tamper = func(f *world.Frame) { f.View = world.View{Origin: a.realm.State().Origin, Rows: a.realm.State().Rows} }
	a.body.Bag["lump"] = 4
	for range 1500 {
		a.tick()
		least = min(least, a.body.Stats[world.HP])
	}
	if least < 70 {
		t.Errorf("it came down to %d hit points", least)
	}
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

func TestItLooksAcrossWaterBeforeItDigsInHope(t *testing.T) {
	a := enter(t, Config{}, wilds(have("sand", 1)), strings.Repeat("#######███\n", 8)+"r@.....≈≈s")
	if a.until("in sight of sand", 20, func() bool { return a.planner.Grid.Knows("shoal") }); a.count(world.DoGather) > 0 {
		t.Errorf("it left %s", a.realm.State().Rows)
	}
}
