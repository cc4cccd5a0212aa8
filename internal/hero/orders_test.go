package hero

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// paddock has a kiln at 14,5 and a pool at 4,8. The hero starts at 8,5.
var paddock = realmtest.Field(30, 11, spots{{X: 8, Y: 5}: '@', {X: 6, Y: 3}: 'r', {X: 10, Y: 7}: 's', {X: 14, Y: 5}: 'K', {X: 4, Y: 8}: '≈'})

var kiln = plannertest.At(14, 5)

func told(t *testing.T, laws realm.Laws, picture, mission string) *match {
	t.Helper()
	laws.Body.Sight = 15
	return enter(t, Config{Mission: &mission}, laws, picture)
}

// meet has another player join, at a cell of the drawn map.
func (a *match) meet(name string, x, y int) *realm.Hero {
	a.realm.Join(name)
	other := realmtest.Hero(a.realm, name)
	other.At = plannertest.At(x, y)
	return other
}

// restart goes on with a new Hero that has only what the store would have kept.
func (a *match) restart() {
	a.t.Helper()
	kept, cfg := a.mem.Snapshot(), a.cfg
	stored, err := json.Marshal(kept.State)
	kept.State = memory.State{}
	if err != nil || json.Unmarshal(stored, &kept.State) != nil {
		a.t.Fatal("the state cannot be stored", err)
	}
	a.Hero, a.due = New(cfg), map[int][]Input{}
	a.feed(Arrival{World: "marsh", TickMS: 450, Rulebook: a.game.Rulebook(), Memory: memory.Restore(kept)})
}

// lying is all that the piles and chests within 2 steps of a cell hold, of those that the hero can see.
func (a *match) lying(at world.Pos) world.Bag {
	all := world.Bag{}
	for _, thing := range a.game.Frame("Ada").Things {
		if thing.At.Sub(at).Len() <= 2 {
			all.AddAll(thing.Items, 1)
		}
	}
	return all
}

func (a *match) lastWords() string { return a.mem.Conversation[len(a.mem.Conversation)-1].Text }

// bothServers runs a test with give, chests and equip, and again without.
func bothServers(t *testing.T, test func(t *testing.T, laws realm.Laws)) {
	t.Helper()
	t.Run("with the optional acts", func(t *testing.T) { test(t, realmtest.Furnished()) })
	t.Run("without them", func(t *testing.T) { test(t, realmtest.Marsh()) })
}

func TestGivingGetsTheItemsFirst(t *testing.T) {
	bothServers(t, func(t *testing.T, laws realm.Laws) {
		a := told(t, laws, paddock, "give:rake 2 to Bo")
		bo := a.meet("Bo", 20, 5)
		a.until("done", 400, a.missionDone)
		handed := laws.Rulebook.Allows(world.DoGive)
		if got := bo.Bag["rake"] + a.lying(bo.At)["rake"]; got != 2 || handed != (bo.Bag["rake"] == 2) || handed != (len(a.said()) == 0) {
			t.Errorf("Bo has %v with %v beside him, and was told %q", bo.Bag, a.lying(bo.At), a.said())
		}
	})
}

func TestAStoreIsFilledOnceThroughRestartsAndIsNotRaided(t *testing.T) {
	bothServers(t, func(t *testing.T, laws realm.Laws) {
		laws.Body.Capacity = 8
		a := told(t, laws, paddock, "put:sand 11 at kiln, get:sand 3, take:sand 2 from kiln")
		a.until("done", 900, func() bool {
			if last := a.acts[len(a.acts)-1]; !a.missionDone() && (last.Do == world.DoDrop || last.Do == world.DoPut) && a.mem.Mission.Step == 0 {
				a.restart() // The act has been sent, and its result not seen.
			}
			return a.missionDone()
		})
		if a.lying(kiln)["sand"] != 9 || a.body.Bag["sand"] != 5 {
			t.Errorf("the store has %v, and the bag %v", a.lying(kiln), a.body.Bag)
		}
	})
}

func TestRepeatCountsItsRounds(t *testing.T) {
	a := told(t, marsh(), paddock, `put:reed 2 at kiln, say:"There", repeat 3`)
	a.until("in the second round", 200, func() bool { return a.View().Checklist.Round == 2 })
	a.until("done", 300, a.missionDone)
	if a.lying(kiln)["reed"] != 6 || len(a.said()) != 3 {
		t.Errorf("it left %v and said %q", a.lying(kiln), a.said())
	}
}

func TestAStoreThatIsFullLeavesTheHeroStandingBy(t *testing.T) {
	a := told(t, marsh(have("lens", 1)), paddock, "stock:sand 4 at kiln, repeat")
	a.run(400)
	if a.count(world.DoGather) != 4 || a.lying(kiln)["sand"] != 4 || len(stored[memory.Decision](a)) > 20 {
		t.Errorf("it gathered %d times, left %v and made %d decisions", a.count(world.DoGather), a.lying(kiln), len(stored[memory.Decision](a)))
	}
}

// guarded has an ogre between the kiln and the only sand.
const guarded = "K@........O......s"

func TestAFoeInTheWayIsWaitedOut(t *testing.T) {
	for mission, ticks := range map[string]int{"never:fight, put:sand 2 at kiln": 1500, "never:fight, stock:sand 2 at kiln, repeat": 5000} {
		laws := marsh()
		laws.Habits = nil
		a := told(t, laws, guarded, mission)
		a.run(ticks)
		if got := a.mem.Mission; got.Status != memory.MissionWorking || !strings.Contains(fmt.Sprint(a.mem.Conversation), "ogre bars the way") {
			t.Fatalf("the mission is %+v, and the owner has heard %v", got, a.mem.Conversation)
		}
		a.realm.Remove(a.realm.Beings()[0])
		a.until("supplied", 1200, func() bool { return a.lying(plannertest.At(0, 0))["sand"] == 2 })
	}
}

func TestAFoeThatNeverLeavesEndsAMissionAtLast(t *testing.T) {
	laws := marsh()
	laws.Habits = nil
	a := told(t, laws, guarded, "never:fight, gather:sand")
	a.until("given up", 4000, func() bool { return a.mem.Mission.Status == memory.MissionImpossible })
}

func TestABuildingGoesUpAtItsPlace(t *testing.T) {
	a := told(t, marsh(), paddock, "build:hut at pool, go:start, go:hut, wait")
	a.run(300)
	if built := a.body.Buildings; len(built) != 1 || built[0].At.Sub(plannertest.At(4, 8)).Len() > 2 || built[0].At.Sub(a.body.At).Len() > 1 {
		t.Errorf("it built %v, and stands at %v", built, a.body.At)
	}
}

func TestFollowingKeepsCloseWithoutBeingTakenForALoop(t *testing.T) {
	a := told(t, marsh(have("lens", 1)), paddock, "follow:Bo")
	bo := a.meet("Bo", 9, 4)
	for tick := range 300 {
		a.others["Bo"] = world.Act{Do: world.DoMove, Dir: []world.Dir{world.East, world.West}[tick/12%2]}
		a.tick()
		if apart := bo.At.Sub(a.body.At).Len(); apart > 3 {
			t.Fatalf("on tick %d they are %d steps apart", tick, apart)
		}
	}
	if n := a.Summary().LoopRescues; n > 0 {
		t.Errorf("%d loops were broken", n)
	}
}

func TestAFollowerKeepsUpAfterAPauseAndGivesRoomInALongHalt(t *testing.T) {
	a := told(t, marsh(have("lens", 1)), realmtest.Field(40, 11, spots{{X: 4, Y: 5}: '@'}), "follow:Bo")
	bo := a.meet("Bo", 6, 5)
	apart := func() int { return bo.At.Sub(a.body.At).Len() }
	pace := func(act world.Act, ticks int) (farthest int) {
		for range ticks {
			a.others["Bo"] = act
			a.tick()
			farthest = max(farthest, apart())
		}
		return farthest
	}
	walk, halt := world.Act{Do: world.DoMove, Dir: world.East}, world.Act{Do: world.DoWait}
	pace(walk, 5)
	pace(halt, 8)
	if farthest := pace(walk, 15); farthest > 2 || bo.At.X < plannertest.At(20, 5).X {
		t.Errorf("Bo got to %v, and they were %d steps apart", bo.At, farthest)
	}
	pace(halt, 40)
	if apart() != 2 {
		t.Errorf("after a long halt they are %d steps apart", apart())
	}
}

func TestABriefWaitIsSeenOutBeforeANeed(t *testing.T) {
	a := told(t, needing("thirst", 100), realmtest.Field(30, 11, spots{{X: 8, Y: 5}: '@', {X: 14, Y: 5}: '~'}), "wait 25")
	a.run(2)
	a.body.Stats["thirst"] = 34
	a.until("done", 30, a.missionDone)
	if n := a.count(world.DoMove); n > 1 {
		t.Errorf("it took %d steps", n)
	}
	a.until("watered", 60, func() bool { return a.body.Stats["thirst"] > 50 })
}

func TestATimedWaitGoesByTheClockThroughARestart(t *testing.T) {
	a := told(t, marsh(), paddock, "wait 50, gather:reed")
	a.run(30)
	a.restart()
	a.run(20)
	if a.count(world.DoMove) > 0 {
		t.Error("it has moved already")
	}
	a.until("done", 8, a.missionDone)
}

func TestAskingReportsTheAnswer(t *testing.T) {
	laws := marsh()
	laws.Chat = sells()
	a := told(t, laws, meadow, "ask:pedlar about salt")
	a.until("done", 30, a.missionDone)
	if !slices.ContainsFunc(a.mem.Conversation, func(m memory.Message) bool { return strings.Contains(m.Text, "Good day.") }) {
		t.Errorf("the conversation is %v", a.mem.Conversation)
	}
}

func TestTheBestIsWornUnlessTheOwnerHasChosen(t *testing.T) {
	laws := realmtest.Furnished()
	laws.Rulebook.Items["rake"] = world.Item{Damage: 2, Slot: laws.Rulebook.Items["spear"].Slot}
	for mission, want := range map[string]string{"wait": "spear", "equip:rake, wait": "rake"} {
		a := told(t, laws, paddock, mission)
		a.body.Bag = world.Bag{"rake": 1, "spear": 1, "hat": 1}
		a.run(20)
		if len(a.body.Worn) != 2 || !slices.Contains(a.body.Worn, want) {
			t.Errorf("with %q it wears %v", mission, a.body.Worn)
		}
	}
}

func TestAHeroThatMayNeverFightFlees(t *testing.T) {
	a := told(t, marsh(world.Milestone{ID: "slay", Slain: "leech"}), realmtest.Field(30, 11, spots{{X: 8, Y: 5}: '@', {X: 9, Y: 5}: 'l'}), "never:fight")
	a.run(300)
	if a.count(world.DoAttack) > 0 || a.count(world.DoMove) == 0 {
		t.Errorf("it struck %d times and moved %d times", a.count(world.DoAttack), a.count(world.DoMove))
	}
}

func TestWhatIsKeptIsNotUsed(t *testing.T) {
	a := told(t, marsh(have("rake", 3)), paddock, "keep:reed 4")
	a.body.Bag = world.Bag{"reed": 4}
	a.until("finished", 100, func() bool {
		if a.body.Bag["reed"] < 4 {
			t.Fatalf("the bag holds %v", a.body.Bag)
		}
		return a.Finished()
	})
}

func needing(need string, most int) realm.Laws {
	laws := marsh()
	laws.Body.Stats, laws.Body.Drain = world.Bag{"hp": 12, need: most}, world.Bag{need: 4}
	return laws
}

func TestKeptFoodIsEatenOnlyAtDeathsDoor(t *testing.T) {
	a := told(t, needing("belly", 10), paddock, "keep:cress 3, wait")
	a.body.Bag = world.Bag{"cress": 3}
	a.until("eating", 200, func() bool { return a.count(world.DoUse) > 0 })
	if a.mem.You.Stats["hp"].Now > 5 || a.mem.Deaths > 0 || !strings.Contains(a.lastWords(), "breaking keep:cress 3 to stay alive") {
		t.Errorf("it ate with %v, and said %q", a.mem.You.Stats, a.lastWords())
	}
}

func TestItLeavesItsGroundOnlyToLiveAndComesBack(t *testing.T) {
	a := told(t, needing("thirst", 100), realmtest.Field(30, 11, spots{{X: 8, Y: 5}: '@', {X: 20, Y: 5}: '~'}), "stay:start 3")
	away := func() bool { return a.body.At.Sub(plannertest.At(8, 5)).Len() > 3 }
	a.until("away", 400, away)
	if rule := a.View().Checklist.Rules[0]; a.body.Stats["thirst"] > 31 || rule.State != orders.StateBroken || !strings.Contains(a.lastWords(), "breaking stay:start 3") {
		t.Errorf("it left with %v, under %+v, and said %q", a.body.Stats, rule, a.lastWords())
	}
	a.until("watered", 200, func() bool { return a.body.Stats["thirst"] > 80 })
	a.until("back", 30, func() bool { return !away() })
	a.run(2)
	if rule := a.View().Checklist.Rules[0]; rule.State != orders.StateKept || a.mem.Deaths > 0 {
		t.Errorf("the rule is %+v after %d deaths", rule, a.mem.Deaths)
	}
}

func TestRoutesKeepAwayFromWhatIsToBeAvoided(t *testing.T) {
	a := told(t, marsh(), paddock, "avoid:kiln 3, go:"+plannertest.At(22, 5).String())
	a.until("done", 60, func() bool {
		if a.body.At.Sub(plannertest.At(14, 5)).Len() <= 3 {
			t.Fatalf("it stands at %v", a.body.At)
		}
		return a.missionDone()
	})
}

func TestAWhenInterruptsAndTheStepGoesOn(t *testing.T) {
	a := told(t, marsh(), paddock, `gather:sand 12, when hp below 8 do go:reeds, when Bo in sight do say:"Hello"`)
	a.meet("Bo", 9, 5)
	a.until("at work", 30, func() bool { return a.body.Bag["sand"] == 3 })
	a.body.Stats["hp"] = 3
	a.until("at the reeds", 15, func() bool { return a.body.At.Sub(plannertest.At(6, 3)).Len() == 1 })
	a.until("on its way back", 60, func() bool { return a.body.At.Sub(plannertest.At(6, 3)).Len() > 1 })
	if a.body.Stats["hp"] < 8 {
		t.Errorf("it went back to work with %v", a.body.Stats)
	}
	a.until("done", 60, a.missionDone)
	if n := len(a.said()); n < 1 || n > 2 {
		t.Errorf("it said %q", a.said())
	}
}

func TestAStepEndsAtItsUntil(t *testing.T) {
	a := told(t, marsh(), paddock, "gather:reed until reed above 4, wait until Bo in sight, go:start")
	a.run(80)
	if a.body.Bag["reed"] != 5 || a.mem.Mission.Step != 1 {
		t.Errorf("the bag holds %v at step %d", a.body.Bag, a.mem.Mission.Step)
	}
	a.meet("Bo", 7, 4)
	a.until("done", 10, a.missionDone)
}

func TestAStoredMissionOfFormatOneCarriesOn(t *testing.T) {
	a := enter(t, Config{}, marsh(), paddock)
	a.run(1)
	a.mem.Mission = memory.Mission{Text: "GET:Sand 4;gather:reed 2 go:start", Status: memory.MissionWorking, Step: 1}
	a.body.Bag = world.Bag{}
	a.restart()
	a.until("done", 60, a.missionDone)
	if a.body.Bag["reed"] != 2 || a.body.Bag["sand"] > 1 || a.Summary().Orders != "get:sand 4, gather:reed 2, go:start" {
		t.Errorf("the bag holds %v, under %q", a.body.Bag, a.Summary().Orders)
	}
}

func TestAWrongOrderChangesNothing(t *testing.T) {
	a := told(t, marsh(), paddock, "never:fight, gather:sand 9")
	a.run(10)
	before := a.mem.Mission
	for _, c := range []Command{{Mission: new("gather:shoal")}, {Tell: new("gather:shoal")}, {Tell: new("never fight, hunt leeches")}} {
		if fx := a.Step(c); fx.Refusal == nil || a.mem.Mission.Orders != before.Orders || a.mem.Mission.Done != before.Done {
			t.Errorf("the refusal is %v, and the mission %+v", fx.Refusal, a.mem.Mission)
		}
	}
}

func TestAStoreIsAPileWhereTheServerAllowsNoChest(t *testing.T) {
	laws := realmtest.Furnished()
	laws.Reserved = []string{"mud"}
	a := told(t, laws, paddock, "put:sand 2 at start")
	a.body.Bag = world.Bag{"sand": 2, "reed": 3}
	start := a.body.At
	a.until("done", 30, a.missionDone)
	if a.lying(start)["sand"] != 2 || a.count(world.DoMake) == 0 {
		t.Errorf("%v lies at the start, after %d tries at a chest", a.lying(start), a.count(world.DoMake))
	}
}

func TestAWrongMissionAtTheStartLeavesTheOrdersInForce(t *testing.T) {
	for first, want := range map[string]string{
		"never:fight, wait":     "never:fight, wait",
		"never:fight, go:start": "never:fight, go:start", // Its step is done, and its rule stands.
		"go:start":              "gather:tree",
	} {
		a := told(t, marsh(), paddock, first)
		a.run(5)
		a.cfg.Mission = new("gather:tree")
		a.restart()
		a.run(5)
		if got := a.mem.Mission.Text; got != want || !strings.Contains(a.lastWords(), "tree") {
			t.Errorf("after %q the mission is %q, and the hero said %q", first, got, a.lastWords())
		}
	}
}
