package realm_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/world"
)

func tick(r *realm.Realm, act world.Act) world.Frame {
	r.Tick(map[string]world.Act{"Ada": act})
	return r.Frame("Ada")
}

func TestActs(t *testing.T) {
	type bag = world.Bag
	for name, c := range map[string]struct {
		bag, after, missing bag
		act                 world.Act
		reason              world.Reason
	}{
		"gather":             {act: world.Act{Do: "gather", Dir: "north"}, after: bag{"reed": 1}},
		"gather nothing":     {act: world.Act{Do: "gather"}, reason: world.Invalid},
		"gather, no tool":    {act: world.Act{Do: "gather", Dir: "south"}, reason: world.Missing, missing: bag{"rake": 1}},
		"gather, bag full":   {bag: bag{"sand": 6}, act: world.Act{Do: "gather", Dir: "north"}, reason: world.BagFull},
		"move into a tile":   {act: world.Act{Do: "move", Dir: "north"}, reason: world.Blocked},
		"move into somebody": {act: world.Act{Do: "move", Dir: "west"}, reason: world.Blocked},
		"move nowhere":       {act: world.Act{Do: "move", Dir: "up"}, reason: world.Invalid},
		"make with a tool":   {bag: bag{"glass": 3, "rake": 1}, act: world.Act{Do: "make", Recipe: "grind"}, after: bag{"glass": 1, "rake": 1, "lens": 1}},
		"make, lacking":      {bag: bag{"glass": 1}, act: world.Act{Do: "make", Recipe: "grind"}, reason: world.Missing, missing: bag{"glass": 1, "rake": 1}},
		"station first":      {act: world.Act{Do: "make", Recipe: "melt"}, reason: world.NoStation},
		"missing first":      {act: world.Act{Do: "make", Recipe: "thatch", Dir: "north"}, reason: world.Missing, missing: bag{"reed": 5}},
		"build on somebody":  {bag: bag{"reed": 5}, act: world.Act{Do: "make", Recipe: "thatch", Dir: "west"}, reason: world.Blocked},
		"build in the way":   {bag: bag{"reed": 5}, act: world.Act{Do: "make", Recipe: "thatch", Dir: "east"}, reason: world.Blocked},
		"take from afar":     {act: world.Act{Do: "take", Thing: "c2"}, reason: world.OutOfReach},
		"take what is gone":  {act: world.Act{Do: "take", Thing: "c99"}, reason: world.Gone},
		"attack a friend":    {act: world.Act{Do: "attack", Thing: "p1"}, reason: world.Invalid},
		"trade unasked":      {act: world.Act{Do: "trade", Thing: "p1", Offer: "o1"}, reason: world.Invalid},
		"drop":               {bag: bag{"sand": 3}, act: world.Act{Do: "drop", Item: "sand", Count: 2}, after: bag{"sand": 1}},
		"drop a debt":        {bag: bag{"sand": 3}, act: world.Act{Do: "drop", Item: "sand", Count: -2}, reason: world.Invalid},
		"eat sand":           {bag: bag{"sand": 3}, act: world.Act{Do: "use", Item: "sand"}, reason: world.Invalid},
		"dance":              {act: world.Act{Do: "dance"}, reason: world.Invalid},
	} {
		t.Run(name, func(t *testing.T) {
			laws := realmtest.Marsh()
			laws.Body.Capacity = 6
			r := realmtest.Draw(t, laws, `
				█r██
				M@.x
				█n██`)
			r.Join("Ada")
			realmtest.Hero(r, "Ada").Bag = c.bag.Clone()
			c.act.ID = 9
			f := tick(r, c.act)
			if c.reason != "" {
				c.after = c.bag.Clone()
			}
			f.Result.Text = ""
			if diff := cmp.Diff(world.Result{ID: 9, OK: c.reason == "", Reason: c.reason, Missing: c.missing}, *f.Result) + cmp.Diff(c.after, f.You.Bag); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestBusyFallsByOneATickAndSpeechIsStillHeard(t *testing.T) {
	r := realmtest.Draw(t, realmtest.Marsh(), "s@.")
	r.Join("Ada")
	r.Join("Bo")
	var got []any
	for range 4 {
		f := tick(r, world.Act{Do: "gather", Dir: "west", Say: "hello"})
		got = append(got, f.You.Busy, f.Result.Reason, len(r.Frame("Bo").Events))
	}
	if diff := cmp.Diff([]any{2, world.Reason(""), 1, 1, world.Busy, 1, 0, world.Busy, 1, 2, world.Reason(""), 1}, got); diff != "" {
		t.Error(diff)
	}
}

func TestWallsBlockSight(t *testing.T) {
	r := realmtest.Draw(t, realmtest.Marsh(), `
		.█...
		@█.l.
		.█...`)
	r.Join("Ada")
	if f := r.Frame("Ada"); f.View.Rows[4] != "   █.█   " || len(f.Things) != 0 {
		t.Errorf("sees %v and\n%s", f.Things, strings.Join(f.View.Rows, "\n"))
	}
}

func TestAnAbsentHeroNeitherStarvesNorBlocksAndAPresentOneLeavesACorpse(t *testing.T) {
	laws := realmtest.Marsh()
	laws.Body.Stats["belly"], laws.Body.Drain = 5, world.Bag{"belly": 1}
	r := realmtest.Draw(t, laws, "@....")
	r.Join("Bo")
	r.Join("Ada")
	r.Leave("Bo")
	realmtest.Hero(r, "Ada").Bag["amber"] = 2
	if f := tick(r, world.Act{Do: "move", Dir: "west"}); !f.Result.OK || len(f.Things) > 0 {
		t.Fatalf("the absent hero is in the way: %+v", f)
	}
	var f world.Frame
	for i := 0; i < 100 && !slices.ContainsFunc(f.Events, func(e world.Event) bool { return e.Kind == world.EventDied }); i++ {
		f = tick(r, world.Act{Do: "move", Dir: "east"})
	}
	if f.You.At != realmtest.Origin || len(f.You.Bag) != 0 || len(f.Things) != 1 || f.Things[0].Items["amber"] != 2 {
		t.Errorf("after starving: %+v", f)
	}
	r.Join("Bo")
	if r.Frame("Bo").You.Stats["belly"].Now != 5 {
		t.Error("the absent hero grew hungry")
	}
}

func TestAVeinRunsOutAndReturns(t *testing.T) {
	laws := realmtest.Marsh()
	laws.Growth["reeds"] = realm.Growth{Yield: 2, Becomes: "dry_pan", Returns: 3}
	r := realmtest.Draw(t, laws, "r@")
	r.Join("Ada")
	var got []bool
	for range 6 {
		got = append(got, tick(r, world.Act{Do: "gather", Dir: "west"}).Result.OK)
	}
	if diff := cmp.Diff([]bool{true, true, false, false, false, true}, got); diff != "" {
		t.Error(diff)
	}
}
