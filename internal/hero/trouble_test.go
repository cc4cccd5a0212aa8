package hero

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/world"
)

// detour is a corridor to the sand with somebody in it, and a long way round.
func detour(letter string) string {
	return "r@..." + letter + "..s\n" + strings.Repeat("█.█████.█\n", 30) + "█.......█"
}

func TestWhatStandsInACorridor(t *testing.T) {
	for name, c := range map[string]struct {
		picture string
		blows   bool
	}{
		"a friend is walked round":           {picture: detour("M")},
		"a guard is walked round":            {picture: detour("O")},
		"a guard with no way round is slain": {picture: "r@....O..s ...███████ n..███████ s..███████", blows: true},
	} {
		t.Run(name, func(t *testing.T) {
			laws := marsh(have("amber", 1))
			laws.Habits = nil
			laws.Rulebook.Tiles["amber_bed"] = world.Tile{Glyph: "a", Gives: "amber"}
			a := enter(t, Config{}, laws, strings.Replace(c.picture, "s", "a", 1))
			a.finish(700)
			if a.tally.Deaths > 0 || c.blows && a.count(world.DoAttack) == 0 {
				t.Errorf("%d deaths and %d blows", a.tally.Deaths, a.count(world.DoAttack))
			}
		})
	}
}

func TestAnActThatGoesWrongOnceIsSoonTriedAgain(t *testing.T) {
	for _, do := range []world.Do{world.DoMove, world.DoGather, world.DoMake} {
		for _, reason := range []world.Reason{"", world.Blocked, "cooldown"} {
			a, spoiled := enter(t, Config{}, marsh(have("rake", 1)), "@...r"), false
			for i := 0; !a.Finished(); i++ {
				frame := a.game.Frame("Ada")
				if frame.Result != nil && frame.Result.Reason == world.Invalid {
					frame.Result.OK, frame.Result.Reason = reason == "", reason
				}
				a.feed(Tick{Frame: frame})
				act := a.acts[len(a.acts)-1]
				if act.Do == do && !spoiled {
					act.Do, spoiled = "nothing", true
				}
				a.game.Tick(map[string]world.Act{"Ada": act})
				if i > 14 {
					t.Fatalf("after one %s went wrong with %q, it did %v", do, reason, a.acts)
				}
			}
		}
	}
}

func TestANeedWithNoKnownSourceDoesNotCrowdOutAnother(t *testing.T) {
	laws := marsh()
	laws.Body.Stats, laws.Body.Drain = bag{"hp": 12, "belly": 300, "thirst": 60}, bag{"belly": 8, "thirst": 2}
	a := enter(t, Config{}, laws, realmtest.Field(60, 60, spots{{X: 30, Y: 30}: '@', {X: 32, Y: 30}: '~'}))
	a.body.Stats["belly"] = 90
	for range 600 {
		a.tick()
		if a.body.Stats["thirst"] == 0 {
			t.Fatalf("parched at tick %d", a.tally.Ticks)
		}
	}
}

func TestALosingTradeIsMadeForTheOnlyFood(t *testing.T) {
	laws := marsh()
	laws.Body.Stats["belly"], laws.Body.Drain = 60, bag{"belly": 3}
	laws.Chat = sells(world.Offer{ID: "o1", Pay: bag{"reed": 2}, Get: bag{"cress": 1}})
	delete(laws.Rulebook.Tiles, "cress_bed")
	a := enter(t, Config{}, laws, "r...@...M .........")
	a.run(800)
	if a.tally.Deaths > 0 {
		t.Errorf("it starved, after %d trades", a.count(world.DoTrade))
	}
}

func TestMoreThingsThatARulebookLeavesUnsaid(t *testing.T) {
	for name, c := range map[string]struct {
		milestone world.Milestone
		picture   string
		laws      func(*realm.Laws)
		told      func(*world.Rulebook)
		setUp     func(*match)
	}{
		"a station": {milestone: have("glass", 1), picture: "K..@..rsn .........", told: func(r *world.Rulebook) {
			r.Recipes["melt"] = world.Recipe{Needs: bag{"sand": 2, "salt": 1}, Gives: bag{"glass": 1}}
		}},
		"a tool, of which there is one": {milestone: have("rake", 4), picture: "r..@..x", laws: func(l *realm.Laws) {
			l.Rulebook.Recipes["bind"] = world.Recipe{Needs: bag{"reed": 2}, Tool: "amber", Gives: bag{"rake": 1}}
		}, told: func(r *world.Rulebook) { r.Recipes["bind"] = realmtest.Marsh().Rulebook.Recipes["bind"] }},
		"what a corpse holds": {milestone: have("amber", 1), picture: "@..x", setUp: func(a *match) {
			a.tamper = func(f *world.Frame) {
				for i := range f.Things {
					f.Things[i].Items = nil
				}
			}
		}},
		"offers, in a tick that was lost": {milestone: have("amber", 1), picture: "r@..M", laws: func(l *realm.Laws) {
			l.Chat = sells(world.Offer{ID: "o1", Pay: bag{"reed": 1}, Get: bag{"amber": 1}})
		}, setUp: func(a *match) {
			a.tamper = func(f *world.Frame) {
				if len(f.Events) > 0 {
					f.Events, a.tamper = nil, nil
				}
			}
		}},
		"that wounds do not heal": {milestone: world.Milestone{ID: "ogre", Slain: "ogre"}, picture: "@..O ....", laws: func(l *realm.Laws) {
			l.Body.Heal, l.Habits = 0, nil
			l.Rulebook.Items["salve"] = world.Item{Restores: bag{"hp": 1}}
		}, setUp: func(a *match) { a.body.Stats["hp"], a.body.Bag = 6, bag{"spear": 1, "salve": 6} }},
		"that a source must be built": {milestone: have("cress", 2), picture: "r@... ..... .....", laws: func(l *realm.Laws) {
			l.Rulebook.Recipes["sow"] = world.Recipe{Needs: bag{"reed": 1}, Builds: "cress_bed"}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			laws := marsh(c.milestone)
			if c.laws != nil {
				c.laws(&laws)
			}
			a := enter(t, Config{}, laws, c.picture, slices.DeleteFunc([]func(*world.Rulebook){c.told}, func(f func(*world.Rulebook)) bool { return f == nil })...)
			if c.setUp != nil {
				c.setUp(a)
			}
			a.finish(90)
		})
	}
}

func TestARulebookStopsGrowingAtItsLimit(t *testing.T) {
	a := enter(t, Config{}, marsh(), yard)
	a.tamper = func(f *world.Frame) {
		f.Rulebook = &world.Rulebook{Items: map[string]world.Item{}}
		for i := range 4000 {
			f.Rulebook.Items[fmt.Sprint("i", f.N, "_", i)] = world.Item{}
		}
	}
	a.run(7)
	if len(a.mem.Book.Items) > 16_384 || len(a.notices) != 1 || !strings.Contains(a.notices[0], "past the limit of 16384") {
		t.Errorf("it has %d items, and said %q", len(a.mem.Book.Items), a.notices)
	}
}
