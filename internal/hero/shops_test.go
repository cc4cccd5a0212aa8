package hero

import (
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// market is one map with a stall, and no exit or till.
func market(money int, milestones ...world.Milestone) *plannertest.Town {
	town := plannertest.NewTown(plannertest.Spot("square", 1, 1), map[string]string{"square": `
		##############
		#........,,,,#
		#........,,,,#
		##############`}, milestones...)
	town.You.Money = money
	town.Things["square"] = []world.Thing{plannertest.Goods("lamp", 30, 12, 1), plannertest.Goods("bread", 10, 12, 2), plannertest.Goods("rope", 4, 11, 2)}
	return town
}

func (a *match) order(mission string) { a.feed(Command{Mission: &mission}) }

func (a *match) missionDone() bool { return a.mem.Mission.Status == memory.MissionDone }

func TestAMilestoneForBuyingGetsWhatItAsksFor(t *testing.T) {
	for name, c := range map[string]struct {
		with, soldOut, want string
	}{
		"an item":                    {with: "lamp", want: "lamp"},
		"anything, where food is":    {want: "bread"},
		"anything, where no food is": {soldOut: "bread", want: "rope"},
	} {
		t.Run(name, func(t *testing.T) {
			town := market(50, world.Milestone{ID: "shop", Did: world.DoBuy, With: c.with})
			town.Things["square"] = slices.DeleteFunc(town.Things["square"], func(goods world.Thing) bool { return goods.Items[c.soldOut] > 0 })
			a := inTown(t, Config{}, town)
			a.finish(30)
			a.run(100)
			buys := slices.DeleteFunc(a.acts, func(act world.Act) bool { return act.Do != world.DoBuy })
			if len(buys) != 1 || buys[0].Item != c.want {
				t.Errorf("it sent %v, and one %s was wanted", buys, c.want)
			}
		})
	}
}

func TestAMilestoneThatNamesANeedIsMetWithFoodThatIsThenEaten(t *testing.T) {
	town := market(50, world.Milestone{ID: "dine", Did: world.DoBuy, With: "food"})
	a := inTown(t, Config{}, town)
	a.until("eating", 30, func() bool { return a.count(world.DoUse) > 0 })
	if town.You.Money != 40 {
		t.Errorf("it has %d left, and bread costs 10", town.You.Money)
	}
}

func TestAHungryHeroBuysFoodWithNoMilestoneForIt(t *testing.T) {
	town := market(10)
	town.You.Stats["food"] = world.Stat{Now: 30, Most: 100}
	a := inTown(t, Config{}, town)
	a.until("buying", 30, func() bool { return town.You.Money == 0 })
	if town.You.Bag["bread"]+a.count(world.DoUse) != 1 {
		t.Errorf("it bought %v", town.You.Bag)
	}
}

func TestAHeroGoesBackToAStallToSell(t *testing.T) {
	town := market(0, world.Milestone{ID: "sell", Did: world.DoSell})
	a := inTown(t, Config{}, town)
	a.order("go:10,1 go:1,1")
	a.until("back", 40, a.missionDone)
	town.You.Bag.Add("gem", 1)
	a.finish(100)
}

func TestAMissionToBuy(t *testing.T) {
	t.Run("at a stall", func(t *testing.T) {
		town := market(50)
		a := inTown(t, Config{}, town)
		a.order("buy:bread 2, buy:rope")
		a.until("done", 30, a.missionDone)
		if town.You.Bag["bread"] != 2 || town.You.Bag["rope"] != 1 || town.You.Money != 26 {
			t.Errorf("it has %v and %d", town.You.Bag, town.You.Money)
		}
	})
	t.Run("in a shop that it must find, with money that it must earn", func(t *testing.T) {
		town := plannertest.Borough()
		a := inTown(t, Config{}, town)
		a.order("buy:bread 2")
		a.until("done", 900, a.missionDone)
		if town.You.Bag["bread"] != 2 || town.You.Money != 5 {
			t.Errorf("it has %v and %d", town.You.Bag, town.You.Money)
		}
	})
	t.Run("in a game with no shops", func(t *testing.T) {
		a := enter(t, Config{}, marsh(), "@..")
		a.order("buy:bread")
		a.run(2)
		if got := a.mem.Mission; got.Status != memory.MissionImpossible || !strings.Contains(got.Why, "no shops") {
			t.Errorf("the mission is %+v", got)
		}
	})
}

func TestAMissionToSellTakesTheHeroToAShop(t *testing.T) {
	town := plannertest.Borough()
	a := inTown(t, Config{}, town)
	a.until("through the cellar", 900, func() bool { return len(town.Things["cellar"]) == 0 && a.mem.Area("baker") != nil })
	town.You.Bag.Add("lamp", 2)
	a.order("sell:loot")
	a.until("done", 120, a.missionDone)
	if town.You.Bag.Total() > 0 {
		t.Errorf("it still has %v", town.You.Bag)
	}
}
