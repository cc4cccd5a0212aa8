package hero

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

func inTown(t *testing.T, cfg Config, town *plannertest.Town) *match {
	cfg.Name = plannertest.Name
	a := &match{t: t, game: town, Hero: New(cfg), due: map[int][]Input{}, others: map[string]world.Act{}, outlook: brain.Outlook{Goal: true, User: true}}
	a.feed(Arrival{World: "town", TickMS: 120, Memory: memory.Restore(memory.Snapshot{}), Rulebook: town.Rules})
	return a
}

func inBorough(t *testing.T, cfg Config) (*match, *plannertest.Town) {
	town := plannertest.Borough(
		world.Milestone{ID: "lever", Did: world.DoApply}, world.Milestone{ID: "sell", Did: world.DoSell}, world.Milestone{ID: "buy", Did: world.DoBuy})
	return inTown(t, cfg, town), town
}

func TestItFindsItsWayThroughSeveralMapsToLootAndBackToAShop(t *testing.T) {
	a, b := inBorough(t, Config{})
	a.finish(900)
	if b.You.Score != 9 || b.You.Money != 15 || a.count(world.DoTalk) == 0 || a.planner.Rescues() > 0 {
		t.Errorf("it ended as %+v, with %d talks and %d rescues", b.You, a.count(world.DoTalk), a.planner.Rescues())
	}
	if !slices.ContainsFunc(stored[memory.Event](a), func(e memory.Event) bool { return e.Text == "Mind the rats." }) {
		t.Error("it did not read the sign")
	}
}

func TestAMissionToAMapIsARouteAcrossOthersEvenAfterARestart(t *testing.T) {
	a, b := inBorough(t, Config{})
	a.finish(900)
	a.feed(Arrival{World: "borough", TickMS: 120, Memory: memory.Restore(a.mem.Snapshot())})
	a.feed(Command{Mission: new("go:cellar go:baker")})
	b.Visited = nil
	a.until("done", 120, func() bool { return a.mem.Mission.Status == memory.MissionDone })
	if got := fmt.Sprint(b.Visited); !strings.Contains(got, "crypt cellar crypt town baker baker") || len(b.Visited) > 8 {
		t.Errorf("it went through %s", got)
	}
}

func TestGoodsThatCannotBePaidForArePutBack(t *testing.T) {
	a, b := inBorough(t, Config{})
	b.Surcharge = 1000
	a.until("at the till", 900, func() bool { return b.You.Unpaid != nil })
	a.until("out again", 200, func() bool { return b.You.Area == "town" })
	if b.You.Unpaid != nil || b.You.Bag["loaf"] > 0 || a.count(world.DoBuy) != 1 {
		t.Errorf("it left as %+v, after %d buys", b.You, a.count(world.DoBuy))
	}
}

func TestItLeavesAMapWithAFoeThatItCannotBeatAndStaysAway(t *testing.T) {
	a, b := inBorough(t, Config{})
	b.Things["cellar"] = []world.Thing{{ID: "t", Kind: "troll", At: world.Pos{X: 2, Y: 2}}}
	a.until("in the cellar", 900, func() bool { return b.You.Area == "cellar" })
	a.until("out of it", 4, func() bool { return b.You.Area == "crypt" })
	b.Visited = nil
	a.run(1500)
	if slices.Contains(b.Visited, "cellar") || a.count(world.DoAttack) > 0 {
		t.Errorf("it struck %d blows, and went on to %v", a.count(world.DoAttack), b.Visited)
	}
}

func TestALanguageModelIsOfferedExitsAndMapsAndHearsSigns(t *testing.T) {
	a, _ := inBorough(t, Config{Planner: Slot{Kind: "model", Reads: true}})
	a.lag, a.think = 40, func(brain.Question) brain.Result { return brain.Result{Err: brain.Faultf(brain.Unavailable, "down")} }
	a.finish(900)
	var told string
	for _, q := range a.questions {
		told += q.Opening
	}
	for _, want := range []string{"enter:stairs_", "go:town", "go:baker", "sells food", "Mind the rats.", "You are in crypt."} {
		if !strings.Contains(told, want) {
			t.Errorf("it was never told %q", want)
		}
	}
}
