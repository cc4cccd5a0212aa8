package feedback_test

import (
	"fmt"
	"reflect"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

var (
	bind       = world.Act{Do: world.DoMake, Recipe: "bind"}
	gatherEast = world.Act{Do: world.DoGather, Dir: world.East}
)

// draw starts a game whose creatures stand still.
func draw(t *testing.T, picture string, bag world.Bag) *plannertest.Scene {
	laws := plannertest.Marsh()
	laws.Habits = nil
	s := plannertest.Draw(t, laws, picture)
	s.Body.Bag = bag.Clone()
	s.Wait(1)
	return s
}

// answer sends an act, and gives the learner a result of the test's choosing. The empty reason is success. No tick passes.
// It reports whether a refusal is passed on.
func answer(s *plannertest.Scene, act world.Act, reason world.Reason) bool {
	sent := s.Env.Feedback.Send(act)
	s.Mem.Result = &world.Result{OK: reason == "", Reason: reason}
	s.Env.Feedback.Observe(&sent)
	return s.Env.Feedback.Refusal(act) != nil
}

// left is how many ticks a cooldown has to run.
func left(s *plannertest.Scene, table *cooldown.Table[string], key string) (ticks int) {
	for table.Active(key, s.Mem.Now+ticks) {
		ticks++
	}
	return ticks
}

// expect reports a value that is not deeply equal to the one wanted.
func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

func TestAnActRefusedForAMissingItemIsAWaitUntilTheItemIsHeld(t *testing.T) {
	s := draw(t, "r@n", nil)
	s.Do(gatherEast)
	expect(t, "lessons", s.Mem.Lessons, map[string]world.Bag{"gather:salt_pan": {"rake": 1}})
	expect(t, "the refusal is passed on", s.Env.Feedback.Refusal(s.Acts[len(s.Acts)-1]) != nil, true)

	act, other := gatherEast, world.Act{Do: world.DoGather, Dir: world.West}
	act.Say = "Hello."
	expect(t, "without a rake", s.Env.Feedback.Send(act).Act, world.Act{Do: world.DoWait, Say: "Hello."})
	expect(t, "on another tile", s.Env.Feedback.Send(other).Act, other)
	s.Body.Bag["rake"] = 1
	s.Wait(1)
	expect(t, "with a rake", s.Env.Feedback.Send(act).Act, act)
	expect(t, "the refusal a tick later", s.Env.Feedback.Refusal(act), nil)
}

func TestAnActThatIsOnlyEarlyOrFarIsNeverHeldAgainstIt(t *testing.T) {
	for _, reason := range []world.Reason{world.Busy, world.OutOfReach} {
		s := draw(t, "@", nil)
		for range 5 {
			expect(t, string(reason), answer(s, bind, reason), false)
		}
	}
}

func TestTwoRefusalsAreFreeAndLaterOnesEarnCooldownsUntilASuccess(t *testing.T) {
	s := draw(t, "@", nil)
	for i, want := range []int{0, 0, 8, 32, 128} {
		expect(t, fmt.Sprint("refusal ", i+1, " is passed on"), answer(s, bind, world.Invalid), want > 0)
		expect(t, fmt.Sprint("cooldown ", i+1), left(s, &s.Env.Cooldowns.Acts, "make:bind"), want)
	}
	answer(s, bind, "")
	expect(t, "a refusal after a success is passed on", answer(s, bind, world.Invalid), false)
}

func TestAnActWithNoEffectPutsOffItsThingOrElseItself(t *testing.T) {
	s := draw(t, "l.@r", nil)
	leech, cooldowns := s.Mem.Things[0].ID, s.Env.Cooldowns
	s.Env.Feedback.NoEffect(gatherEast)
	s.Env.Feedback.NoEffect(world.Act{Do: world.DoAttack, Thing: leech})
	expect(t, "the reeds", left(s, &cooldowns.Acts, "gather:reeds"), 100)
	expect(t, "the leech", left(s, &cooldowns.Things, leech), 100)
	expect(t, "all leeches", left(s, &cooldowns.Acts, "attack:leech"), 0)
}

func TestAThingThatIsGoneIsForgotten(t *testing.T) {
	s := draw(t, "@x", nil)
	answer(s, world.Act{Do: world.DoTake, Thing: s.Mem.Things[0].ID}, world.Gone)
	expect(t, "sightings", len(s.Mem.Sightings), 0)
}

func TestAFullBagShowsItsCapacity(t *testing.T) {
	s := draw(t, "@r", world.Bag{"sand": 7})
	answer(s, gatherEast, world.BagFull)
	expect(t, "capacity", s.Env.Inventory.CapacityOr(99), 7)
}

func TestAnUnlistedStationIsGuessedFromBuildingsAndThenWhatIsSolid(t *testing.T) {
	s := draw(t, "@.≈r", nil)
	for _, want := range []string{"hut", "kiln", "bank", "pool", ""} {
		answer(s, bind, world.NoStation)
		expect(t, "guess", s.Env.Recipes.Get("bind").At, want)
	}
	for range 3 {
		answer(s, world.Act{Do: world.DoMake, Recipe: "melt"}, world.NoStation)
	}
	expect(t, "the cooldown of a recipe whose station is listed", left(s, &s.Env.Cooldowns.Acts, "make:melt"), 8)
}

func TestAnUnlistedNeedThatOutlastsItsRecipeIsATool(t *testing.T) {
	s := draw(t, "@", nil)
	s.Mem.Refusal("make:bind", world.Bag{"amber": 1})
	s.Body.Bag = world.Bag{"amber": 1, "reed": 2}
	s.Wait(1)
	s.Do(bind)
	expect(t, "tool", s.Env.Recipes.Get("bind").Tool, "amber")
}

func TestATradeThatWorksBarsItsOwnUndoing(t *testing.T) {
	s := draw(t, "@M", nil)
	env, pedlar, amber, spear := s.Env, &s.Mem.Sightings[0], world.Bag{"amber": 1}, world.Bag{"spear": 1}
	pedlar.Offers = []world.Offer{{ID: "to", Pay: amber, Get: spear}, {ID: "fro", Pay: spear, Get: amber}}
	plans := plan.Expander{
		Mem: s.Mem, Locator: s.Grid, Foes: env.Foes, Cooldowns: env.Cooldowns, Inventory: env.Inventory, Recipes: env.Recipes, Trades: env.Feedback.Trades,
	}
	expect(t, "before", plans.Builder(plan.AllAtOnce).Need("amber", 1).Do, plan.Trade)
	answer(s, world.Act{Do: world.DoTrade, Thing: pedlar.ID, Offer: "to"}, "")
	expect(t, "after", plans.Builder(plan.AllAtOnce).Need("amber", 1).Do, plan.Find)
}

func TestARefusalForACellGoesToTheNavigator(t *testing.T) {
	s := draw(t, ".@r", nil)
	west := world.Act{Do: world.DoMove, Dir: world.West}
	answer(s, world.Act{Do: world.DoMake, Recipe: "thatch", Dir: world.West}, world.Blocked)
	_, ok := s.Grid.Plot(true, nil)
	expect(t, "a plot is left", ok, false)
	for _, want := range []bool{false, true} {
		answer(s, west, world.Blocked)
		expect(t, "walled", s.Grid.Walled(plannertest.At(0, 0)), want)
	}
	for _, want := range []bool{false, false, true} {
		expect(t, "the reeds' refusal is passed on", answer(s, gatherEast, world.Invalid), want)
		s.Wait(1)
		expect(t, "the reeds are given up a tick later", !s.Grid.Knows("reeds"), want)
	}
}

func TestAnExitThatIsRefusedIsForgotten(t *testing.T) {
	s := draw(t, "@", nil)
	s.Mem.Atlas().Link(memory.Link{From: s.Mem.You.Place(), Apply: true})
	answer(s, world.Act{Do: world.DoApply}, world.Invalid)
	expect(t, "links", len(s.Mem.Links), 0)
}

func TestATraderOwesOffersUntilItHasTwiceGivenNone(t *testing.T) {
	s := draw(t, "@M", nil)
	pedlar := &s.Mem.Sightings[0]
	for _, want := range []bool{true, false} {
		answer(s, world.Act{Do: world.DoTalk, Thing: pedlar.ID}, "")
		expect(t, "owes offers", s.Env.Feedback.OwesOffers(pedlar), want)
	}
	s.Wait(8)
	expect(t, "owes offers later", s.Env.Feedback.OwesOffers(&s.Mem.Sightings[0]), true)
}

func TestAnOfferThatIsGoneIsAskedForAgain(t *testing.T) {
	s := draw(t, "@M", nil)
	pedlar := &s.Mem.Sightings[0]
	pedlar.Offers, pedlar.Offered = []world.Offer{{ID: "o"}}, true
	answer(s, world.Act{Do: world.DoTrade, Thing: pedlar.ID, Offer: "o"}, world.Gone)
	expect(t, "offers", pedlar.Offers, nil)
	expect(t, "owes offers", s.Env.Feedback.OwesOffers(pedlar), true)
}

func TestWhatWasDroppedIsLeftOnlyWhileRoomIsShort(t *testing.T) {
	for capacity, want := range map[int]int{6: 120, 7: 0} {
		s := draw(t, "@", world.Bag{"sand": 4})
		s.Tamper = func(f *world.Frame) { f.You.Capacity = capacity }
		s.Do(world.Act{Do: world.DoDrop, Item: "sand", Count: 1})
		expect(t, fmt.Sprint("with 3 of ", capacity), left(s, &s.Env.Cooldowns.Things, s.Mem.Things[0].ID), want)
	}
}

func TestKillsAreCountedByKind(t *testing.T) {
	s := draw(t, "@l", world.Bag{"spear": 1})
	s.Do(world.Act{Do: world.DoAttack, Thing: s.Mem.Things[0].ID})
	s.Wait(1)
	expect(t, "leeches and ogres", []int{s.Env.Feedback.Slain("leech"), s.Env.Feedback.Slain("ogre")}, []int{1, 0})
}
