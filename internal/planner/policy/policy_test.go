package policy_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

func have(item string) world.Milestone {
	return world.Milestone{ID: "have_" + item, Have: world.Bag{item: 1}}
}

func best(s *plannertest.Scene) string { return policy.Best(s.Policies.Options()).ID() }

func ids(options []world.Option) (list []string) {
	for _, o := range options {
		list = append(list, o.ID())
	}
	return list
}

// play follows the rules' choices for some ticks, and calls between before each.
func play(s *plannertest.Scene, ticks int, between func()) {
	var goal *skill.Runner
	for range ticks {
		between()
		if goal == nil {
			options := s.Policies.Contenders()
			s.Policies.TakeStock(options)
			o, urgent := s.Policies.Emergency()
			if !urgent {
				o = policy.Best(options)
			}
			goal = s.Goals.Start(o.Goal)
		}
		act, err := goal.Next()
		if err != nil {
			act, goal = world.Act{Do: world.DoWait}, nil
		}
		s.Do(act)
	}
}

func TestAskingForOptionsChangesNothing(t *testing.T) {
	for name, start := range map[string]func() *plannertest.Scene{
		"a marsh": func() *plannertest.Scene {
			laws := plannertest.Marsh(have("lens"), have("slime"), have("amber"))
			laws.Body.Sight = 3
			return plannertest.Draw(t, laws, `
				r....█....l...n
				..@..█.........
				.M.......█..x..
				s........█....c`)
		},
		"a town, with a mission that is not possible": func() *plannertest.Scene {
			s := plannertest.Enter(t, plannertest.Borough(world.Milestone{ID: "sell", Did: world.DoSell}, world.Milestone{ID: "buy", Did: world.DoBuy}))
			s.Mem.Mission = memory.Mission{Text: "go:3,1 eat:gem", Status: memory.MissionWorking, Step: 1}
			return s
		},
	} {
		t.Run(name, func(t *testing.T) {
			calm, pestered := start(), start()
			play(calm, 300, func() {})
			play(pestered, 300, func() {
				p, before := pestered.Policies, fmt.Sprintf("%+v", pestered.Mem.Snapshot().State)
				first := p.Options()
				p.Contenders()
				p.NearbyOptions()
				p.Reflexes()
				p.Emergency()
				p.Shortfall(nil)
				if diff := cmp.Diff(first, p.Options()); diff != "" {
					t.Fatalf("at tick %d a second asking differs (-first +second):\n%s", pestered.Mem.Now, diff)
				}
				if after := fmt.Sprintf("%+v", pestered.Mem.Snapshot().State); after != before {
					t.Fatalf("at tick %d the memory went from\n%s\nto\n%s", pestered.Mem.Now, before, after)
				}
			})
			if diff := cmp.Diff(calm.Acts, pestered.Acts); diff != "" || calm.Count(world.DoMove) < 30 {
				t.Errorf("of %d moves, a hero that was asked made others (-calm +pestered):\n%s", calm.Count(world.DoMove), diff)
			}
		})
	}
}

func TestWhatTheRulesChoose(t *testing.T) {
	for _, c := range []struct {
		name, picture, want string
		milestones          []world.Milestone
	}{
		{name: "the first milestone", picture: "r.........@.........s", milestones: []world.Milestone{have("sand"), have("reed")}, want: "get:sand"},
		{name: "what is known before what is not", picture: "r.........@", milestones: []world.Milestone{have("sand"), have("reed")}, want: "get:reed"},
		{name: "a corpse close by", picture: "r.........@.x", milestones: []world.Milestone{have("reed")}, want: "loot:"},
		{name: "a stranger, when something is sought", picture: "M.@", milestones: []world.Milestone{have("reed")}, want: "talk:"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := plannertest.Draw(t, plannertest.Marsh(c.milestones...), c.picture)
			s.Wait(1)
			if got := best(s); !strings.HasPrefix(got, c.want) || got != policy.Best(s.Policies.Contenders()).ID() {
				t.Errorf("they choose %s of %v, want %s", got, ids(s.Policies.Options()), c.want)
			}
		})
	}
}

func TestAGoalOnCooldownIsNotOffered(t *testing.T) {
	s := plannertest.Draw(t, plannertest.Marsh(have("reed")), "r.........@")
	s.Mem.StartCooldown("get:reed")
	if offered := ids(s.Policies.Options()); slices.Contains(offered, "get:reed") {
		t.Errorf("the options are %v", offered)
	}
	s.Wait(41)
	if got := best(s); got != "get:reed" {
		t.Errorf("afterwards they choose %s", got)
	}
}

func TestAHeroInACellStillHasAnOption(t *testing.T) {
	if s := plannertest.Draw(t, plannertest.Marsh(), "@"); len(s.Policies.Options()) == 0 {
		t.Error("it has none")
	}
}

func TestItFightsWhatItCanBeatAndFleesWhatItCannot(t *testing.T) {
	for picture, want := range map[string]world.Verb{"......@l": world.Fight, "......@O": world.Flee} {
		s := plannertest.Draw(t, plannertest.Marsh(), picture)
		if got := policy.Best(s.Policies.Reflexes()); got.Verb != want {
			t.Errorf("on %s it chooses %s", picture, got.ID())
		}
	}
	if got := plannertest.Draw(t, plannertest.Marsh(), "@.r").Policies.Reflexes(); got != nil {
		t.Errorf("with no foe and no food, it is asked about %v", ids(got))
	}
}

// hungry is a marsh with a need, whose food is out of sight.
func hungry() realm.Laws {
	laws := plannertest.Marsh()
	laws.Body.Sight = 2
	laws.Body.Stats["belly"] = 100
	return laws
}

func TestOneCaveDoesNotStopAHeroSearchingForFoodThatGrows(t *testing.T) {
	laws := hungry()
	laws.Rulebook.Tiles["cave"] = world.Tile{Glyph: "V", Walk: true, Fixture: world.Exit}
	s := plannertest.Draw(t, laws, "V@.........c")
	s.Body.Stats["belly"] = 20
	s.Wait(1)
	o, urgent := s.Policies.Shortfall(nil)
	if traits := s.Mem.Book.Traits; !traits.Exits || !traits.Crafting || !urgent || o.ID() != "get:cress" || o.Facts.Unfound != "cress_bed" {
		t.Errorf("with %+v, its interrupt is %+v", traits, o)
	}
}

func TestNorDoesItStopTheSearchForFoodThatIsOnlyTraded(t *testing.T) {
	laws := hungry()
	delete(laws.Rulebook.Tiles, "cress_bed")
	laws.Rulebook.Tiles["cave"] = world.Tile{Glyph: "V", Walk: true, Fixture: world.Exit}
	s := plannertest.Draw(t, laws, "r@.........M")
	s.Body.Stats["belly"] = 20
	s.Tamper = func(f *world.Frame) { f.You.Money = 1 }
	s.Wait(1)
	if o, urgent := s.Policies.Shortfall(nil); !urgent || o.ID() != "get:cress" {
		t.Errorf("its interrupt is %+v", o)
	}
}

func TestANeedWithEnoughInTheBagIsNoInterrupt(t *testing.T) {
	s := plannertest.Draw(t, hungry(), "@.c")
	s.Body.Stats["belly"], s.Body.Bag = 20, world.Bag{"cress": 7}
	s.Wait(1)
	if o, urgent := s.Policies.Shortfall(nil); urgent {
		t.Errorf("its interrupt is %s", o.ID())
	}
	if got := policy.Best(s.Policies.Reflexes()).ID(); got != "eat:cress" {
		t.Errorf("its reflex is %s", got)
	}
}

func TestUnpaidGoodsComeBeforeAllElse(t *testing.T) {
	town := plannertest.Borough()
	town.You.Unpaid = world.Bag{"loaf": 1}
	s := plannertest.Enter(t, town)
	if o, urgent := s.Policies.Emergency(); !urgent || o.Goal != skill.PayForGoods || !s.Policies.Desperate() {
		t.Errorf("the emergency is %+v", o)
	}
}
