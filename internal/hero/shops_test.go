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
	town.Things["square"] = []world.Thing{plannertest.Goods("lamp", 30, 12, 1), plannertest.Goods("loaf", 10, 12, 2), plannertest.Goods("rope", 4, 11, 2)}
	return town
}

func (a *match) order(mission string) { a.feed(Command{Mission: &mission}) }

func (a *match) missionDone() bool { return a.mem.Mission.Status == memory.MissionDone }

func TestAMilestoneForBuyingGetsWhatItAsksFor(t *testing.T) {
	for name, c := range map[string]struct {
		with, soldOut, want string
	}{
		"an item":                    {with: "lamp", want: "lamp"},
		"anything, where food is":    {want: "loaf"},
		"anything, where no food is": {soldOut: "loaf", want: "rope"},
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
		t.Errorf("it has %d left, and a loaf costs 10", town.You.Money)
	}
}

func TestAHungryHeroBuysFoodWithNoMilestoneForIt(t *testing.T) {
	town := market(10)
	town.You.Stats["food"] = world.Stat{Now: 30, Most: 100}
	a := inTown(t, Config{}, town)
	a.until("buying", 30, func() bool { return town.You.Money == 0 })
	if town.You.Bag["loaf"]+a.count(world.DoUse) != 1 {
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
		a.order("buy:loaf 2, buy:rope")
		a.until("done", 30, a.missionDone)
		if town.You.Bag["loaf"] != 2 || town.You.Bag["rope"] != 1 || town.You.Money != 26 {
			t.Errorf("it has %v and %d", town.You.Bag, town.You.Money)
		}
	})
	t.Run("in a shop that it must find, with money that it must earn", func(t *testing.T) {
		town := plannertest.Borough()
		a := inTown(t, Config{}, town)
		a.order("buy:loaf 2")
		a.until("done", 900, a.missionDone)
		if town.You.Bag["loaf"] != 2 || town.You.Money != 5 {
			t.Errorf("it has %v and %d", town.You.Bag, town.You.Money)
		}
	})
	t.Run("in a game with no shops", func(t *testing.T) {
		a := enter(t, Config{}, marsh(), "@..")
		a.run(1)
		a.order("buy:sand")
		a.run(2)
		if got := a.mem.Mission; got.Status != memory.MissionImpossible || !strings.Contains(got.Why, "no shops in this game") {
			t.Errorf("the mission is %+v", got)
		}
	})
}

func TestAMissionToSellTakesTheHeroToAShop(t *testing.T) {
	town := plannertest.Borough()
	a := inTown(t, Config{}, town)
	a.until("through the cellar", 900, func() bool { return len(town.Things["cellar"]) == 0 && a.mem.Atlas().Area("baker") != nil })
	town.You.Bag.Add("lamp", 2)
	a.order("sell:loot")
	a.until("done", 120, a.missionDone)
	if town.You.Bag.Total() > 0 {
		t.Errorf("it still has %v", town.You.Bag)
	}
}

func buy(item string) world.Milestone { return world.Milestone{ID: item, Did: world.DoBuy, With: item} }

func TestWhatAMissionBoughtIsNotEatenForAMilestone(t *testing.T) {
	for _, milestone := range []world.Milestone{buy("lamp"), buy("food")} {
		town := market(25, milestone)
		a := inTown(t, Config{Mission: new("buy:loaf 3")}, town)
		a.run(200)
		if town.You.Bag["loaf"] != 2 {
			t.Errorf("beside a milestone for %s, it has %v", milestone.With, town.You.Bag)
		}
	}
}

func TestAMilestoneThatIsTooDearDoesNotHoldUpTheNext(t *testing.T) {
	town := market(5, buy("lamp"), buy("rope"))
	inTown(t, Config{}, town).until("buying rope", 30, func() bool { return slices.Contains(town.You.Milestones, "rope") })
}

func TestAHeroThatIsToldToWaitStillBuysFood(t *testing.T) {
	starving := world.Stat{Now: 5, Most: 100}
	t.Run("at a stall", func(t *testing.T) {
		town := market(10)
		a := inTown(t, Config{Mission: new("wait")}, town)
		a.run(5)
		town.You.Stats = map[string]world.Stat{"food": starving}
		a.until("eating", 30, func() bool { return a.count(world.DoUse) > 0 })
		a.until("back", 30, func() bool { return town.You.At == world.Pos{X: 1, Y: 1} })
		if a.count(world.DoBuy) != 1 {
			t.Errorf("it tried to buy %d times", a.count(world.DoBuy))
		}
	})
	t.Run("on another map", func(t *testing.T) {
		town := plannertest.Borough()
		a := inTown(t, Config{}, town)
		a.until("in the shop", 900, func() bool { return a.mem.You.Shop })
		a.order("go:town, wait")
		a.run(60)
		town.You.Stats, town.You.Money = map[string]world.Stat{"food": starving}, 10
		a.until("eating", 60, func() bool { return a.count(world.DoUse) > 0 })
	})
}

// twoStalls is a town between two maps that each have a stall, far from the way in.
func twoStalls() *plannertest.Town {
	stall := `
		##############
		#>.......,,,,#
		##############`
	town := plannertest.NewTown(plannertest.Spot("town", 2, 1), map[string]string{"west": stall, "east": stall, "town": `
		###########
		#>.......>#
		###########`})
	town.Connect(plannertest.Spot("town", 1, 1), plannertest.Spot("west", 1, 1))
	town.Connect(plannertest.Spot("town", 9, 1), plannertest.Spot("east", 1, 1))
	town.Things = map[string][]world.Thing{"west": {plannertest.Goods("loaf", 10, 12, 1)}, "east": {plannertest.Goods("rope", 4, 12, 1)}}
	return town
}

func TestAMissionToSellAtAStall(t *testing.T) {
	t.Run("that it has only seen, sells only what it names", func(t *testing.T) {
		town := market(0)
		town.You.Bag = world.Bag{"gem": 3, "lamp": 1}
		a := inTown(t, Config{Mission: new("sell:gem 2, wait")}, town)
		a.run(30)
		if town.You.Bag["gem"] != 1 || town.You.Bag["lamp"] != 1 {
			t.Errorf("it has %v", town.You.Bag)
		}
	})
	t.Run("on a map that it must find", func(t *testing.T) {
		town := twoStalls()
		town.You.Bag.Add("gem", 1)
		a := inTown(t, Config{Mission: new("sell:loot")}, town)
		a.until("done", 40, a.missionDone)
	})
	t.Run("goes to the nearer of two", func(t *testing.T) {
		town := twoStalls()
		town.You.Money = 14
		a := inTown(t, Config{Mission: new("buy:loaf, buy:rope, go:town, go:2,1")}, town)
		a.until("home", 400, a.missionDone)
		town.You.Bag.Add("gem", 1)
		town.Visited = nil
		a.order("sell:gem")
		a.until("done", 30, a.missionDone)
		if !slices.Equal(town.Visited, []string{"west"}) {
			t.Errorf("it went through %v", town.Visited)
		}
	})
}

func TestTheUserHearsOnceWhyAPurchaseIsNotMade(t *testing.T) {
	for _, c := range []struct {
		town          *plannertest.Town
		mission, want string
	}{
		{market(5), "buy:lamp", "must wait: it costs more than the hero has"},
		{market(5), "buy:gem", "must wait: it is not for sale here"},
		{market(5), "buy:lof", `cannot be done: buy:lof: there is no such item as "lof"; try buy:loaf`},
		{plannertest.Borough(), "buy:lof", `must wait: there is no such item, so far, as "lof"; try buy:loaf`},
	} {
		a := inTown(t, Config{Mission: &c.mission}, c.town)
		a.run(300)
		if len(a.notices) == 0 || strings.Count(strings.Join(a.notices, "\n"), c.want) != 1 {
			t.Errorf("%s brings %q", c.mission, a.notices)
		}
	}
}

func TestSomebodyOnTheTillDoesNotMakeGoodsTooDear(t *testing.T) {
	town := plannertest.Borough()
	town.You.Area, town.You.At, town.You.Money = "baker", world.Pos{X: 4, Y: 1}, 50
	goods := town.Things["baker"]
	town.Things["baker"] = append(slices.Clone(goods), world.Thing{ID: "b", Kind: world.KindHero, Name: "Bo", At: world.Pos{X: 3, Y: 2}})
	a := inTown(t, Config{Mission: new("buy:loaf, wait")}, town)
	a.run(60)
	town.Things["baker"] = goods
	a.until("a loaf", 400, func() bool { return town.You.Bag["loaf"] == 1 })
	if said := strings.Join(a.notices, "\n"); strings.Contains(said, "costs more") {
		t.Errorf("it said %s", said)
	}
}

func TestAPlayerIsFollowedOverATillBothWays(t *testing.T) {
	town := plannertest.Borough()
	town.You.Area, town.You.At = "baker", world.Pos{X: 1, Y: 5}
	a := inTown(t, Config{Mission: new("follow:Bo")}, town)
	for _, at := range []world.Pos{{X: 1, Y: 1}, {X: 5, Y: 5}} {
		town.Things["baker"] = []world.Thing{{ID: "b", Kind: world.KindHero, Name: "Bo", At: at}}
		a.until("near Bo", 20, func() bool { return town.You.At.Sub(at).Len() <= 2 })
	}
}
