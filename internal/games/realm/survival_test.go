package realm_test

import (
	"slices"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/world"
)

var idle = world.Act{Do: world.DoWait}

func joined(t *testing.T, laws realm.Laws, picture string, bag world.Bag) (*realm.Realm, *realm.Hero) {
	t.Helper()
	r := realmtest.Draw(t, laws, picture)
	r.Join("Ada")
	ada := realmtest.Hero(r, "Ada")
	ada.Bag = bag.Clone()
	return r, ada
}

// second is the glyph of the second cell of a drawn map.
func second(r *realm.Realm) string { return string([]rune(r.State().Rows[1])[2]) }

func count(f world.Frame, kind string) int {
	return len(slices.DeleteFunc(f.Things, func(t world.Thing) bool { return t.Kind != kind }))
}

func TestWithFacingOnlyAMoveTurnsTheHero(t *testing.T) {
	laws := realmtest.Wilds()
	laws.Rulebook.Facing = true
	r, ada := joined(t, laws, "r@.", nil)
	start, gather := ada.At, world.Act{Do: world.DoGather, Dir: world.West}
	if f := tick(r, gather); f.Result.Reason != world.OutOfReach {
		t.Errorf("gathering behind its back gave %+v", f.Result)
	}
	if f := tick(r, world.Act{Do: world.DoMove, Dir: world.West}); !f.Result.OK || f.You.At != start || f.You.Facing != world.West {
		t.Errorf("a move into reeds gave %+v and %+v", f.Result, f.You)
	}
	if f := tick(r, gather); f.You.Bag["reed"] != 1 {
		t.Errorf("gathering before it gave %+v", f.Result)
	}
}

func TestRecipesKeepToTheirStationsAndTheirGround(t *testing.T) {
	for _, c := range []struct {
		picture, recipe string
		want            world.Reason
	}{
		{"K.. .@. ..T", "anneal", ""}, {"K.. .@. ...", "anneal", world.NoStation}, {"K... .@.T", "anneal", world.NoStation},
		{"@≈", "lay", ""}, {"@.", "lay", world.Blocked}, {"@≈", "stack", world.Blocked}, {"@...", "stack", ""},
	} {
		r, _ := joined(t, realmtest.Wilds(), c.picture, world.Bag{"sand": 1, "reed": 2, "lump": 1})
		if f := tick(r, world.Act{Do: world.DoMake, Recipe: c.recipe, Dir: world.East}); f.Result.Reason != c.want {
			t.Errorf("%s on %q gave %+v, want %q", c.recipe, c.picture, f.Result, c.want)
		}
	}
}

func TestWhatGatheringYields(t *testing.T) {
	east := world.Act{Do: world.DoGather, Dir: world.East}
	r, ada := joined(t, realmtest.Wilds(), "@j", nil)
	for _, want := range []string{"j", "."} {
		if tick(r, east); second(r) != want {
			t.Errorf("with %v gathered the seam is %s", ada.Bag, second(r))
		}
	}
	r, ada = joined(t, realmtest.Wilds(), "@#", world.Bag{"lump": 12})
	if f := tick(r, east); !f.Result.OK || ada.Bag["lump"] != 12 || second(r) != "." {
		t.Errorf("at the limit it gave %+v and %v", f.Result, ada.Bag)
	}
	r, ada = joined(t, realmtest.Wilds(), "@y", nil)
	for range 500 {
		tick(r, east)
	}
	if n := ada.Bag["amber"]; n < 70 || n > 130 {
		t.Errorf("500 tries at one in five gave %d", n)
	}
}

func TestSleepLastsUntilTheHeroIsRestedOrHurt(t *testing.T) {
	sleep := world.Act{Do: world.DoSleep}
	r, ada := joined(t, realmtest.Wilds(), "@.", nil)
	if f := tick(r, sleep); f.Result.Reason != world.Invalid {
		t.Errorf("sleep when rested gave %+v", f.Result)
	}
	ada.Stats["pep"] = 30
	tick(r, sleep)
	if f := tick(r, world.Act{Do: world.DoMove, Dir: world.East}); !f.You.Asleep || f.Result.OK {
		t.Errorf("a sleeper's move gave %+v", f.Result)
	}
	ticks := 2
	for ; ada.Asleep; ticks++ {
		tick(r, idle)
	}
	if ticks < 19 || ticks > 21 || ada.Stats["pep"] < 39 {
		t.Errorf("10 points at 2 ticks each took %d, and left %v", ticks, ada.Stats)
	}
	r, ada = joined(t, realmtest.Wilds(), "@.l", nil)
	ada.Stats["pep"] = 1
	tick(r, sleep)
	for ada.Stats[world.HP] == 12 {
		tick(r, idle)
	}
	if ada.Asleep {
		t.Error("a bite did not wake it")
	}
}

func TestMissilesFlyOverLowGroundAndStopAtWalls(t *testing.T) {
	for picture, hit := range map[string]bool{"@≈≈≈S": true, "@≈#≈S": false, "@≈≈≈≈≈≈≈S": false, "@≈≈≈█ ████S": false} {
		laws := realmtest.Wilds()
		laws.Body.Heal = 0
		r, ada := joined(t, laws, picture, nil)
		for range 7 {
			tick(r, idle)
		}
		if lost := 12 - ada.Stats[world.HP]; (lost == 3) != hit || !hit && lost != 0 {
			t.Errorf("on %q it lost %d", picture, lost)
		}
	}
}

func TestNocturnalCreaturesAreAboutOnlyInTheDark(t *testing.T) {
	laws := realmtest.Wilds()
	laws.Day, laws.Body.Sight, laws.Body.Stats[world.HP] = realm.Day{Ticks: 200, Night: 60, Twilight: 20, Every: 5, Most: 2}, 30, 10_000
	r, _ := joined(t, laws, realmtest.Field(21, 21, map[world.Pos]rune{{X: 10, Y: 10}: '@'}), nil)
	nights, most, dark := 0, 0, 0
	for range 400 {
		f := tick(r, idle)
		wisps := count(f, "wisp")
		if f.Dark >= world.Nightfall {
			nights++
		}
		if f.N > 1 && max(f.Dark-dark, dark-f.Dark) > 5 || f.Dark == 0 && wisps > 0 {
			t.Fatalf("on tick %d the dark went from %d to %d, with %d wisps", f.N, dark, f.Dark, wisps)
		}
		most, dark = max(most, wisps), f.Dark
	}
	if nights < 118 || nights > 122 || most != 2 {
		t.Errorf("two days had %d ticks of night, and at most %d wisps", nights, most)
	}
}

func TestACropRipensUnlessItIsTrampled(t *testing.T) {
	for picture, want := range map[string]string{"@.█f": "V", "@.f": "."} {
		r, _ := joined(t, realmtest.Wilds(), picture, world.Bag{"cress": 1})
		tick(r, world.Act{Do: world.DoMake, Recipe: "sow", Dir: world.East})
		for range 80 {
			tick(r, idle)
		}
		if got := second(r); got != want {
			t.Errorf("on %q the plot is %s, want %s", picture, got, want)
		}
	}
}

func TestAMortalHerosDeathEndsItsGameAndItBeginsAnew(t *testing.T) {
	laws := realmtest.Wilds()
	laws.Body.Mortal = true
	r, _ := joined(t, laws, "@O", world.Bag{"jet": 1})
	f := r.Frame("Ada")
	if f.You.Lives != 1 {
		t.Errorf("it has %d lives", f.You.Lives)
	}
	for !f.Ends() && f.N < 50 {
		f = tick(r, idle)
	}
	if !f.Ends() || f.You.Stats[world.HP].Now != 0 {
		t.Fatalf("it stands as %+v", f.You)
	}
	r.Join("Ada")
	if you := r.Frame("Ada").You; you.Lives != 1 || you.Bag.Total() != 0 || len(r.State().Heroes) != 1 {
		t.Errorf("it came back as %+v", you)
	}
}
