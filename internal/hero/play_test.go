package hero

import (
	"fmt"
	"slices"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

type (
	bag   = world.Bag
	spots = map[world.Pos]rune
)

const yard = `
	r..........█.....n
	...........█......
	....@......█..██..
	.........≈≈≈..█s..
	..............██..`

// TestMilestones gives the rules one game after another, each with something that Tinvale lacks.
func TestMilestones(t *testing.T) {
	for name, c := range map[string]struct {
		milestone world.Milestone
		laws      func(*realm.Laws)
		picture   string
		ticks     int
	}{
		"tools, a station and recipes": {milestone: have("lens", 1), ticks: 200},
		"several items at once":        {milestone: world.Milestone{ID: "kit", Have: bag{"glass": 2, "sand": 2, "rake": 2}}, ticks: 250},
		"a building":                   {milestone: world.Milestone{ID: "hut", Built: "hut"}, ticks: 40},
		"a bag too small for it all":   {milestone: have("lens", 2), laws: func(l *realm.Laws) { l.Body.Capacity = 7 }, ticks: 500},
		"a station that cannot be built": {milestone: have("glass", 1), picture: "K.........@...r..s..n .....................", ticks: 120, laws: func(l *realm.Laws) {
			delete(l.Rulebook.Recipes, "pile_up")
		}},
		"a cycle of recipes": {milestone: have("glass", 3), ticks: 250, laws: func(l *realm.Laws) {
			l.Rulebook.Recipes["break"] = world.Recipe{Needs: bag{"glass": 1}, Gives: bag{"shard": 2}}
			l.Rulebook.Recipes["anneal"] = world.Recipe{Needs: bag{"shard": 2}, Gives: bag{"glass": 1}}
		}},
		"a source that is nowhere, and another that is": {milestone: have("salt", 2), picture: "r...@...s", ticks: 80, laws: func(l *realm.Laws) {
			l.Rulebook.Recipes["sift"] = world.Recipe{Needs: bag{"sand": 4}, Gives: bag{"salt": 1}}
		}},
		"a tool made of what it gathers": {milestone: have("sand", 6), picture: "x...@...s", ticks: 80, laws: func(l *realm.Laws) {
			l.Rulebook.Tiles["shoal"] = world.Tile{Glyph: "s", Gives: "sand", Tool: "spade"}
			l.Rulebook.Recipes["crush"] = world.Recipe{Needs: bag{"amber": 1}, Gives: bag{"sand": 2}}
			l.Rulebook.Recipes["cast"] = world.Recipe{Needs: bag{"sand": 2}, Gives: bag{"spade": 1}}
		}},
		"seed that gives more seed": {milestone: have("amber", 4), picture: "x..@..r", ticks: 60, laws: func(l *realm.Laws) {
			l.Rulebook.Recipes["grow"] = world.Recipe{Needs: bag{"amber": 1, "reed": 1}, Gives: bag{"amber": 2}}
		}},
		"forty recipes deep": {milestone: have("link_40", 1), picture: "r@.", ticks: 150, laws: func(l *realm.Laws) {
			for i := range 40 {
				l.Rulebook.Recipes[fmt.Sprint("forge_", i)] = world.Recipe{Needs: bag{fmt.Sprint("link_", i): min(i, 1), "reed": 1}, Gives: bag{fmt.Sprint("link_", i+1): 1}}
			}
		}},
		"only on a corpse":          {milestone: have("amber", 1), picture: realmtest.Field(30, 20, spots{{X: 2, Y: 2}: '@', {X: 27, Y: 17}: 'x'}), ticks: 200},
		"only from a kill":          {milestone: have("slime", 2), picture: "l..........@............l", ticks: 100},
		"a foe that takes a weapon": {milestone: world.Milestone{ID: "ogre", Slain: "ogre"}, picture: "rsn..............O .@................ ..................", ticks: 150},
		"only by a losing trade": {milestone: have("amber", 1), picture: "r..s.@.........M", ticks: 120, laws: func(l *realm.Laws) {
			l.Chat = sells(world.Offer{ID: "o1", Pay: bag{"sand": 20}, Get: bag{"amber": 1}})
		}},
		"by one trade to pay for another": {milestone: have("amber", 1), picture: "r...@.....M", ticks: 120, laws: func(l *realm.Laws) {
			l.Chat = sells(world.Offer{ID: "a", Pay: bag{"slime": 2}, Get: bag{"amber": 1}}, world.Offer{ID: "b", Pay: bag{"reed": 3}, Get: bag{"slime": 1}})
		}},
		"any trade": {milestone: world.Milestone{ID: "deal", Did: "trade"}, picture: "r...@.....M", ticks: 60, laws: func(l *realm.Laws) {
			l.Chat = sells(world.Offer{ID: "o1", Pay: bag{"reed": 2}, Get: bag{"sand": 1}})
		}},
		"talk":       {milestone: world.Milestone{ID: "chat", Did: "talk", With: "pedlar"}, picture: "@...............M", ticks: 30},
		"drop":       {milestone: world.Milestone{ID: "litter", Did: "drop", With: "sand"}, ticks: 90},
		"take":       {milestone: world.Milestone{ID: "loot", Did: "take"}, picture: "@......l", ticks: 30},
		"drink":      {milestone: world.Milestone{ID: "sip", Did: "gather", With: "spring"}, picture: "@........~", ticks: 30},
		"a recipe":   {milestone: world.Milestone{ID: "bound", Did: "make", With: "bind"}, ticks: 30},
		"clear dots": {milestone: world.Milestone{ID: "swept", Clear: "pearl"}, picture: "o.o@.....█o ooo█.o..... ...........", ticks: 70},
		"across a wrapped edge": {milestone: have("reed", 1), picture: "█████████ .@█..█r.. █████████", ticks: 8, laws: func(l *realm.Laws) {
			l.Rulebook.Wrap = world.Wrap{9, 3}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			laws := marsh(c.milestone)
			if c.laws != nil {
				c.laws(&laws)
			}
			if c.picture == "" {
				c.picture = yard
			}
			a := enter(t, Config{}, laws, c.picture)
			a.finish(c.ticks)
			if s := a.Summary(); s.Deaths+s.LoopRescues+a.refusals(world.Missing)+a.refusals(world.Invalid) > 0 {
				t.Errorf("it finished, but with %+v and results %+v", s, a.results)
			}
		})
	}
}

func TestARefusalTeachesWhatTheRulebookOmits(t *testing.T) {
	laws := marsh(have("glass", 2))
	a := enter(t, Config{}, laws, "K@s..........r....n ...................", func(r *world.Rulebook) {
		r.Recipes["melt"] = world.Recipe{Needs: bag{"sand": 1}, At: "kiln", Gives: bag{"glass": 1}}
		r.Tiles["salt_pan"] = world.Tile{Glyph: "n", Gives: "salt"}
	})
	a.until("refused", 20, func() bool { return a.refusals(world.Missing) == 1 })
	if ids := a.offered(); slices.Contains(ids, "make:melt") || !slices.Contains(ids, "get:salt") || !slices.Contains(ids, "get:glass") {
		t.Errorf("while salt is short, the options are %v", ids)
	}
	a.finish(200)
	if n := a.refusals(world.Missing); n != 3 {
		t.Errorf("%d refusals, and one for each omission would do", n)
	}
	var told []string
	for _, s := range stored[memory.Shortage](a) {
		if s.Found == memory.ByRefusal {
			told = append(told, fmt.Sprint(s.Count, " ", s.Item, " for ", s.For, " ", s.MadeGood != nil))
		}
	}
	if want := []string{"1 salt for make:melt true", "1 rake for gather:salt_pan true", "1 sand for make:melt true"}; !slices.Equal(told, want) {
		t.Errorf("the shortages are %q, want %q", told, want)
	}
}

func TestAGoalIsDoneOnlyWhenItsEffectIsSeen(t *testing.T) {
	a := enter(t, Config{}, marsh(have("rake", 1)), "r@..")
	a.body.Bag["reed"] = 2
	// The server says yes, and does nothing.
	a.tamper = func(f *world.Frame) { f.You.Bag, f.You.Milestones = bag{"reed": 2}, nil }
	for range 40 {
		a.body.Bag = bag{"reed": 2}
		a.tick()
	}
	if first := stored[memory.Action](a)[0]; first.What != "get:rake" || first.Outcome == memory.Done || a.count(world.DoMake) > 12 {
		t.Errorf("the first goal is %+v, after %d makes", first, a.count(world.DoMake))
	}
}

func TestARulebookThatGrowsInPlayIsUsed(t *testing.T) {
	laws := marsh(have("rake", 1))
	a := enter(t, Config{}, laws, "r...@...", func(r *world.Rulebook) { *r = world.Rulebook{Tiles: map[string]world.Tile{"mud": r.Tiles["mud"]}} })
	a.run(20)
	a.tamper = func(f *world.Frame) { f.Rulebook, a.tamper = &laws.Rulebook, nil }
	a.finish(60)
}

func TestEveryNeedIsMetInTime(t *testing.T) {
	laws := marsh(have("sand", 900))
	laws.Body.Stats, laws.Body.Drain = bag{"hp": 12, "belly": 50, "thirst": 60}, bag{"belly": 4, "thirst": 2}
	a := enter(t, Config{}, laws, realmtest.Field(26, 9, spots{{X: 3, Y: 4}: '@', {X: 0, Y: 0}: '~', {X: 9, Y: 8}: 'c', {X: 25, Y: 4}: 's'}))
	for range 2000 {
		a.tick()
		if a.body.Stats["belly"] == 0 || a.body.Stats["thirst"] == 0 {
			t.Fatalf("at tick %d the stats are %v", a.tally.Ticks, a.body.Stats)
		}
	}
	if a.body.Bag["sand"] < 150 {
		t.Errorf("it did little else, and gathered %d", a.body.Bag["sand"])
	}
}

func TestItFightsWhatItCanBeatAndFleesWhatItCannot(t *testing.T) {
	a := enter(t, Config{}, marsh(have("sand", 20)), "s@...l")
	a.until("rid of the leech", 20, func() bool { return a.count(world.DoAttack) == 3 })

	a = enter(t, Config{}, marsh(have("sand", 2)), realmtest.Field(40, 24, spots{{X: 10, Y: 12}: '@', {X: 13, Y: 12}: 'O', {X: 38, Y: 12}: 's'}))
	a.finish(400)
	if a.count(world.DoAttack) > 0 || a.tally.Deaths > 0 {
		t.Errorf("against an ogre: %d blows and %d deaths", a.count(world.DoAttack), a.tally.Deaths)
	}
}

func TestItFetchesItsBagAfterDying(t *testing.T) {
	a := enter(t, Config{}, marsh(have("sand", 50)), realmtest.Field(30, 1, spots{{}: '@', {X: 29}: 's'}))
	a.body.Bag["lens"] = 1
	a.until("at work", 60, func() bool { return a.body.Bag["sand"] > 0 })
	a.body.Stats["hp"] = -5
	a.until("dead", 2, func() bool { return a.tally.Deaths == 1 })
	a.until("holding its lens again", 35, func() bool { return a.body.Bag["lens"] == 1 })
}

func TestAFullBagLosesTheCheapestThingThatNoGoalNeeds(t *testing.T) {
	laws := marsh(have("salt", 2), world.Milestone{ID: "hut", Built: "hut"})
	laws.Body.Capacity = 10
	a := enter(t, Config{Mission: new("gather:salt 2")}, laws, "n@..")
	a.body.Bag = bag{"reed": 5, "rake": 1, "slime": 2, "amber": 2}
	a.until("holding salt", 12, func() bool { return a.body.Bag["salt"] == 2 })
	if got, want := a.body.Bag.String(), "2 amber, 1 rake, 5 reed, 2 salt"; got != want {
		t.Errorf("the bag holds %s, want %s", got, want)
	}
}

func TestItGivesWayWhenAnotherHeroTakesItsVein(t *testing.T) {
	laws := marsh(have("reed", 1))
	laws.Growth["reeds"] = realm.Growth{Yield: 1, Becomes: "dry_pan"}
	a := enter(t, Config{}, laws, "r...@.......r .............")
	a.realm.Join("Bo")
	a.realm.Leave("Bo")
	realmtest.Hero(a.realm, "Bo").At = realmtest.Origin.Add(world.Pos{X: 1})
	a.realm.Join("Bo")
	a.run(1)
	a.others["Bo"] = world.Act{Do: world.DoGather, Dir: world.West}
	a.finish(20)
	if a.refusals(world.Invalid) > 0 || a.tally.IdleTicks > 0 {
		t.Errorf("it lingered: %v", a.acts)
	}
}

func TestOnlyGoodTradesAreOffered(t *testing.T) {
	laws := marsh(world.Milestone{ID: "hut", Built: "hut"})
	laws.Chat = sells(
		world.Offer{ID: "fair", Pay: bag{"slime": 1}, Get: bag{"sand": 2}},
		world.Offer{ID: "swindle", Pay: bag{"amber": 1}, Get: bag{"sand": 2}},
		world.Offer{ID: "needed", Pay: bag{"reed": 1}, Get: bag{"glass": 1}},
		world.Offer{ID: "dear", Pay: bag{"salt": 1}, Get: bag{"glass": 1}},
		world.Offer{ID: "back", Pay: bag{"sand": 1}, Get: bag{"slime": 1}},
	)
	a := enter(t, Config{}, laws, "M@............r")
	a.body.Bag = bag{"slime": 1, "amber": 1, "reed": 3}
	trades := func() []string {
		return slices.DeleteFunc(a.offered(), func(id string) bool { return world.ParseGoal(id).Verb != world.Trade })
	}
	a.feed(Command{Nudge: world.West})
	a.run(2)
	if got := trades(); !slices.Equal(got, []string{"trade:p1_fair"}) {
		t.Errorf("the trades offered are %v", got)
	}
	a.feed(Command{Mode: ModePlaying})
	a.feed(Command{Mission: new("trade:p1_fair")})
	a.run(3)
	if got := trades(); a.body.Bag["sand"] != 2 || len(got) > 0 {
		t.Errorf("after trading for %v, the trades offered are %v", a.body.Bag, got)
	}
}

func TestAHintShortensASearchAndALieIsGivenUp(t *testing.T) {
	search := func(hint string) int {
		laws := marsh(have("sand", 1))
		laws.Chat = func(*realm.Realm, *realm.Being, *realm.Hero, string) (string, []world.Offer) { return hint, nil }
		a := enter(t, Config{}, laws, realmtest.Field(81, 81, spots{{X: 40, Y: 40}: '@', {X: 41, Y: 40}: 'M', {X: 12, Y: 66}: 's'}))
		a.finish(3000)
		return a.tally.Ticks
	}
	none, vague, exact := search("Good day."), search("There is sand to the south-west."), search("Forty paces southwest lies a shoal.")
	search("There is sand to the north.")
	if exact > 70 || vague > none/2 {
		t.Errorf("%d ticks with no hint, %d with a direction and %d with a distance", none, vague, exact)
	}
}

func TestALoopIsBrokenAndNotReentered(t *testing.T) {
	a := enter(t, Config{}, marsh(have("sand", 1)), realmtest.Field(20, 9, spots{{X: 8, Y: 4}: '@', {X: 12, Y: 4}: 's'}))
	trap := realmtest.Origin.Add(world.Pos{X: 10, Y: 4})
	// A cell that throws the hero back, which no rulebook mentions.
	for a.Summary().LoopRescues == 0 && a.tally.Ticks < 40 {
		a.tick()
		for i := 0; i < 2 && a.body.At.X+i == trap.X; i++ {
			a.game.Tick(map[string]world.Act{"Ada": {Do: world.DoMove, Dir: world.West}})
		}
	}
	if n := a.count(world.DoMove); n < 16 || n > 18 {
		t.Fatalf("the loop was noticed after %d moves", n)
	}
	loop := a.mem.You.At
	for range 12 {
		a.tick()
		if a.body.At == loop {
			t.Fatal("the escape was undone")
		}
	}
}

func TestLongWorkInOnePlaceIsNoLoop(t *testing.T) {
	a := enter(t, Config{}, marsh(have("glass", 30)), "█r█ n@s █K█")
	a.finish(600)
	if a.Summary().LoopRescues > 0 {
		t.Error("it was rescued from its work")
	}
}

func TestWithNoMilestonesItExploresBuildsAndGrowsRich(t *testing.T) {
	laws := marsh()
	laws.Body.Capacity = 30
	a := enter(t, Config{}, laws, realmtest.Field(40, 30, spots{{X: 5, Y: 5}: '@', {X: 1, Y: 1}: 'r', {X: 30, Y: 8}: 's', {X: 20, Y: 25}: 'n'}))
	a.run(2500)
	_, built := a.realm.Nearest("hut", a.body.At)
	if worth := laws.Rulebook.Worth(a.body.Bag); !built || worth < 150 || a.mem.Cells.Count < 40*30 || a.tally.IdleTicks > 25 {
		t.Errorf("built %v, worth %v, %d cells, %d idle", built, worth, a.mem.Cells.Count, a.tally.IdleTicks)
	}
}

func TestAHeroWithNothingToDoStillAnswersEveryTick(t *testing.T) {
	a := enter(t, Config{}, marsh(have("lens", 1)), "@")
	a.run(300)
	if a.count(world.DoWait) != 300 {
		t.Errorf("walled in, it did %v", a.acts[:10])
	}
}

func TestActsThatArriveATickLateDoNotOvershoot(t *testing.T) {
	a := enter(t, Config{}, marsh(have("lens", 1)), yard)
	late := world.Act{Do: world.DoWait}
	for i := 0; !a.Finished(); i++ {
		a.feed(Tick{Frame: a.game.Frame("Ada")})
		if i > 600 {
			t.Fatalf("not finished, with %v", a.body.Bag)
		}
		a.game.Tick(map[string]world.Act{"Ada": late})
		late = a.acts[len(a.acts)-1]
	}
	if n := a.Summary().LoopRescues; n > 0 {
		t.Errorf("%d loops", n)
	}
}

func TestTheRulesDoNotLeaveAStepOfTheMissionForSomethingNearby(t *testing.T) {
	a := enter(t, Config{Mission: new("gather:sand 20")}, marsh(have("lens", 1)), `
		M.....
		..@s.r`)
	a.until("done", 90, a.missionDone)
	if goals := a.mem.Goals; len(goals) != 1 {
		t.Errorf("its goals were %+v", goals)
	}
}

func TestAWaitEndsOnTimeThroughARestartAndADeath(t *testing.T) {
	a := enter(t, Config{Mission: new("wait 100")}, marsh(have("reed", 1)), "@.....r")
	a.run(40)
	a.feed(Arrival{World: "marsh", TickMS: 450, Memory: memory.Restore(a.mem.Snapshot())})
	a.run(30)
	a.tamper = func(f *world.Frame) { f.Events = append(f.Events, world.Event{Kind: world.EventDied}) }
	a.run(1)
	a.tamper = nil
	a.until("done", 30, a.missionDone)
	if a.mem.Now != 100 || a.mem.Deaths != 1 || a.count(world.DoMove) > 1 {
		t.Errorf("it ended at tick %d, after %d deaths and %d steps", a.mem.Now, a.mem.Deaths, a.count(world.DoMove))
	}
}
