package skill_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// carrying draws a marsh whose hero holds some items.
func carrying(t *testing.T, bag world.Bag, picture string, milestones ...world.Milestone) *plannertest.Scene {
	t.Helper()
	s := plannertest.Draw(t, plannertest.Marsh(milestones...), picture)
	s.Body.Bag = bag.Clone()
	s.Wait(1)
	s.Acts = nil
	return s
}

func TestWhatEachVerbLeavesInTheBag(t *testing.T) {
	for _, c := range []struct {
		id         string
		count      int
		picture    string
		had, want  world.Bag
		moves      int
		milestones []world.Milestone
	}{
		{id: "gather:reed", count: 3, picture: "r..@....r", had: world.Bag{"reed": 1}, want: world.Bag{"reed": 4}, moves: 2},
		{id: "make:bind", count: 2, picture: "@.", had: world.Bag{"reed": 5}, want: world.Bag{"reed": 1, "rake": 2}},
		{id: "get:salt", count: 2, picture: "r.@.n", want: world.Bag{"rake": 1, "salt": 2}, moves: 3},
		{id: "get:glass", count: 1, picture: "s.@.K", had: world.Bag{"salt": 1}, want: world.Bag{"glass": 1}, moves: 3},
		{id: "loot:corpse", picture: "@...x", want: world.Bag{"amber": 1}, moves: 3},
		{id: "eat:cress", count: 2, picture: "@.", had: world.Bag{"cress": 3}, want: world.Bag{"cress": 1}},
		{id: "go:pool", picture: "@....≈", moves: 4},
		{
			id: "earn:both", picture: "r@s", want: world.Bag{"reed": 1, "sand": 2},
			milestones: []world.Milestone{{ID: "both", Have: world.Bag{"reed": 1, "sand": 2}}},
		},
	} {
		t.Run(c.id, func(t *testing.T) {
			s := carrying(t, c.had, c.picture, c.milestones...)
			if c.id == "loot:corpse" {
				c.id = "loot:" + s.Mem.Things[0].ID
			}
			s.Achieve(c.id, c.count, 40)
			if diff := cmp.Diff(c.want, s.Mem.You.Bag, cmpopts.EquateEmpty()); diff != "" {
				t.Errorf("the bag (-want +got):\n%s", diff)
			}
			if got := s.Count(world.DoMove); got != c.moves {
				t.Errorf("it took %d steps, want %d", got, c.moves)
			}
		})
	}
}

func TestWhyAGoalIsNotPossible(t *testing.T) {
	for id, want := range map[string]string{
		"dance:jig":     "no such verb",
		"get:gold":      "no such item",
		"make:soup":     "no such recipe",
		"eat:reed":      "no such food",
		"drink:pool":    "no such place to drink",
		"go:moon":       "no such place",
		"earn:fame":     "no such milestone",
		"hunt:pedlar":   "no prey",
		"make:bind":     "it lacks reed",
		"buy:cress":     "no shops",
		"sell:loot":     "nothing to sell",
		"enter:door_12": "not on this map",
	} {
		s := plannertest.Draw(t, plannertest.Marsh(), "@.r≈")
		if _, err := s.Goals.Admit(world.ParseGoal(id)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", id, err, want)
		}
	}
}

func TestHuntSlaysAsManyAsItsCount(t *testing.T) {
	s := plannertest.Enter(t, rats())
	s.Achieve("hunt:rat", 2, 20)
	if s.Mem.You.Score != 18 || len(s.Mem.Things) != 1 || s.Mem.Things[0].ID != "far" {
		t.Errorf("it scored %d, and left %v", s.Mem.You.Score, s.Mem.Things)
	}
}

func rats() *plannertest.Town {
	town := plannertest.NewTown(plannertest.Spot("barn", 1, 1), map[string]string{"barn": `
		####################
		#..................#
		####################`})
	for id, x := range map[string]int{"near": 3, "next": 6, "far": 18} {
		town.Things["barn"] = append(town.Things["barn"], world.Thing{ID: id, Kind: "rat", At: world.Pos{X: x, Y: 1}})
	}
	slices.SortFunc(town.Things["barn"], func(a, b world.Thing) int { return a.At.X - b.At.X })
	return town
}

func TestRestEndsWhenTheHeroIsWhole(t *testing.T) {
	s := carrying(t, nil, "@.")
	s.Body.Stats[world.HP] = 9
	s.Wait(1)
	s.Achieve("rest:here", 1, 14)
	if hp := s.Env.Foes.HP(); hp.Now != 12 {
		t.Errorf("it stopped at %v", hp)
	}
}

// fixture returns the id of the nearest fixture of a kind.
func fixture(t *testing.T, s *plannertest.Scene, kind world.Fixture) string {
	t.Helper()
	for _, f := range s.Grid.Fixtures() {
		if f.Fixture == kind {
			return f.ID()
		}
	}
	t.Fatalf("there is no %s within reach", kind)
	return ""
}

func TestFixturesAreWorkedAndAMapIsGoneBackTo(t *testing.T) {
	town := plannertest.Borough(world.Milestone{ID: "lever", Did: world.DoApply})
	town.You.At = world.Pos{X: 6, Y: 2}
	s := plannertest.Enter(t, town)
	s.Achieve("read:"+fixture(t, s, world.Sign), 1, 6)
	if heard := s.Mem.Events; len(heard) == 0 || heard[len(heard)-1].Text != "Mind the rats." {
		t.Errorf("it heard %v", heard)
	}
	s.Achieve("go:6,1", 1, 4)
	s.Achieve("enter:"+fixture(t, s, world.Exit), 1, 4)
	s.Achieve("pull:"+fixture(t, s, world.Lever), 1, 12)
	s.Achieve("go:town", 1, 12)
	if diff := cmp.Diff([]string{"crypt", "town"}, town.Visited); diff != "" || len(town.You.Milestones) != 1 {
		t.Errorf("it reached %v, by (-want +got):\n%s", town.You.Milestones, diff)
	}
}

func TestBuyingBehindATill(t *testing.T) {
	for _, c := range []struct{ surcharge, loaf, money int }{{0, 1, 5}, {6, 0, 15}} {
		town := plannertest.Borough()
		town.You.Area, town.You.At, town.You.Money, town.Surcharge = "baker", world.Pos{X: 3, Y: 1}, 15, c.surcharge
		s := plannertest.Enter(t, town)
		buying := s.Goals.Start(world.ParseGoal("buy:loaf"))
		for s.Mem.You.Unpaid.Total() == 0 {
			act, err := buying.Next()
			if err != nil {
				t.Fatal(err)
			}
			s.Do(act)
		}
		s.Achieve("pay:goods", 1, 8)
		if you := s.Mem.You; you.Bag["loaf"] != c.loaf || you.Money != c.money || you.Unpaid.Total() > 0 {
			t.Errorf("with a surcharge of %d it ends as %+v", c.surcharge, you)
		}
	}
}

func TestShoppingAwayFromAShopIsOnlyPutOff(t *testing.T) {
	town := plannertest.Borough()
	town.You.Bag.Add("gem", 1)
	s := plannertest.Enter(t, town)
	for _, id := range []string{"buy:loaf", "sell:loot"} {
		if _, _, err := s.Goals.Weigh(world.ParseGoal(id)); !errors.Is(err, skill.ErrNotYet) {
			t.Errorf("%s gives %v", id, err)
		}
	}
}

func TestAGatherThatIsRefusedOnceIsTriedAgainAtTheSameTile(t *testing.T) {
	s := carrying(t, nil, "r.....@r")
	s.Tamper = func(f *world.Frame) {
		if len(s.Acts) == 1 {
			f.You.Bag, f.Result = nil, &world.Result{ID: 1, Reason: world.Invalid}
		}
	}
	s.Achieve("gather:reed", 1, 9)
	if s.Count(world.DoGather) != 2 || len(s.Acts) != 2 {
		t.Errorf("it sent %v", s.Acts)
	}
}

func TestDrinkGoesOnUntilTheHeroIsSated(t *testing.T) {
	laws := plannertest.Marsh()
	laws.Body.Stats["thirst"] = 100
	s := plannertest.Draw(t, laws, "@..~")
	s.Body.Stats["thirst"] = 35
	s.Wait(1)
	s.Achieve("drink:spring", 1, 9)
	if got := s.Mem.You.Stats["thirst"].Now; got != 95 {
		t.Errorf("it stopped at %d", got)
	}
}

func TestEarnSweepsUpWhatScores(t *testing.T) {
	s := carrying(t, nil, "o.@oo", world.Milestone{ID: "pearls", Clear: "pearl"})
	s.Achieve("earn:pearls", 1, 6)
	if !s.Goals.Reached(world.ParseGoal("earn:pearls")) {
		t.Errorf("it scored %d", s.Mem.You.Score)
	}
}

func TestTalkBringsOffersAndTradeGathersThePrice(t *testing.T) {
	laws := plannertest.Marsh()
	laws.Chat = func(*realm.Realm, *realm.Being, *realm.Hero, string) (string, []world.Offer) {
		return "Good day.", []world.Offer{{ID: "o", Pay: world.Bag{"reed": 2}, Get: world.Bag{"salt": 1}}}
	}
	s := plannertest.Draw(t, laws, "r.@..M")
	s.Achieve("talk:pedlar", 1, 9)
	s.Achieve(s.Mem.Sighting(s.Mem.Things[0].ID).TradeGoal("o").ID(), 1, 20)
	if diff := cmp.Diff(world.Bag{"salt": 1}, s.Mem.You.Bag); diff != "" {
		t.Errorf("the bag (-want +got):\n%s", diff)
	}
}
