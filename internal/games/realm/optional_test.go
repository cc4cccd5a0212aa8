package realm_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/world"
)

func thingOf(t *testing.T, f world.Frame, kind string) world.Thing {
	t.Helper()
	i := slices.IndexFunc(f.Things, func(thing world.Thing) bool { return thing.Kind == kind })
	if i < 0 {
		t.Fatalf("no %s is among %+v", kind, f.Things)
	}
	return f.Things[i]
}

// camp has Ada (h4) with 3 sand, 2 reed and a spear. Bo (h5), who has room for two items, is in reach, as are a chest (c2)
// with 2 salt and 1 amber, and the pedlar (p3). The empty chest (c1) and Cy (h6) are not, and Di (h7) has left.
func camp(t *testing.T, laws realm.Laws) *realm.Realm {
	laws.Body.Capacity = 10
	r := realmtest.Draw(t, laws, `
		█M██B
		B@...`)
	for _, name := range []string{"Ada", "Bo", "Cy", "Di"} {
		r.Join(name)
	}
	r.Leave("Di")
	realmtest.Hero(r, "Ada").Bag = world.Bag{"sand": 3, "reed": 2, "spear": 1}
	realmtest.Hero(r, "Bo").Bag = world.Bag{"reed": 8}
	r.State().Beings[1].Items = world.Bag{"salt": 2, "amber": 1}
	return r
}

func TestOptionalActs(t *testing.T) {
	type bag = world.Bag
	for name, c := range map[string]struct {
		act    world.Act
		reason world.Reason
		change bag
	}{
		"give":                {act: world.Act{Do: "give", Thing: "h5", Item: "sand", Count: 2}, change: bag{"sand": -2}},
		"give past their bag": {act: world.Act{Do: "give", Thing: "h5", Item: "sand", Count: 3}, reason: world.BagFull},
		"give too many":       {act: world.Act{Do: "give", Thing: "h5", Item: "sand", Count: 4}, reason: world.Missing},
		"give from afar":      {act: world.Act{Do: "give", Thing: "h6", Item: "sand", Count: 4}, reason: world.OutOfReach},
		"give to the absent":  {act: world.Act{Do: "give", Thing: "h7", Item: "sand", Count: 1}, reason: world.Gone},
		"give a debt":         {act: world.Act{Do: "give", Thing: "h7", Item: "reed", Count: -1}, reason: world.Invalid},
		"give to oneself":     {act: world.Act{Do: "give", Thing: "h4", Item: "sand", Count: 1}, reason: world.Invalid},
		"give to a creature":  {act: world.Act{Do: "give", Thing: "p3", Item: "sand", Count: 1}, reason: world.Invalid},
		"put":                 {act: world.Act{Do: "put", Thing: "c2", Item: "sand", Count: 3}, change: bag{"sand": -3}},
		"put too many":        {act: world.Act{Do: "put", Thing: "c2", Item: "sand", Count: 4}, reason: world.Missing},
		"put from afar":       {act: world.Act{Do: "put", Thing: "c1", Item: "sand", Count: 4}, reason: world.OutOfReach},
		"put in what is gone": {act: world.Act{Do: "put", Thing: "c99", Item: "sand", Count: 1}, reason: world.Gone},
		"put a debt":          {act: world.Act{Do: "put", Thing: "c2", Item: "salt", Count: -1}, reason: world.Invalid},
		"put in a hero":       {act: world.Act{Do: "put", Thing: "h5", Item: "sand", Count: 1}, reason: world.Invalid},
		"put in a creature":   {act: world.Act{Do: "put", Thing: "p3", Item: "sand", Count: 1}, reason: world.Invalid},
		"take all":            {act: world.Act{Do: "take", Thing: "c2"}, change: bag{"salt": 2, "amber": 1}},
		"take one kind":       {act: world.Act{Do: "take", Thing: "c2", Item: "salt"}, change: bag{"salt": 2}},
		"take one":            {act: world.Act{Do: "take", Thing: "c2", Item: "salt", Count: 1}, change: bag{"salt": 1}},
		"take at most":        {act: world.Act{Do: "take", Thing: "c2", Item: "salt", Count: 9}, change: bag{"salt": 2}},
		"take a debt":         {act: world.Act{Do: "take", Thing: "c2", Item: "salt", Count: -1}, reason: world.Invalid},
		"take what it lacks":  {act: world.Act{Do: "take", Thing: "c2", Item: "sand"}, reason: world.Gone},
		"take from an empty":  {act: world.Act{Do: "take", Thing: "c1"}, reason: world.Gone},
		"attack a chest":      {act: world.Act{Do: "attack", Thing: "c2"}, reason: world.Invalid},
		"equip":               {act: world.Act{Do: "equip", Item: "spear"}},
		"equip what it lacks": {act: world.Act{Do: "equip", Item: "hat"}, reason: world.Missing},
		"equip sand":          {act: world.Act{Do: "equip", Item: "sand"}, reason: world.Invalid},
	} {
		t.Run(name, func(t *testing.T) {
			r := camp(t, realmtest.Furnished())
			everything := func() bag {
				all := bag{}
				for _, h := range r.State().Heroes {
					all.AddAll(h.Bag, 1)
				}
				for _, b := range r.State().Beings {
					all.AddAll(b.Items, 1)
				}
				return all
			}
			before, want := everything(), r.Frame("Ada").You.Bag
			want.AddAll(c.change, 1)
			f := tick(r, c.act)
			if f.Result.Reason != c.reason || f.Result.OK != (c.reason == "") {
				t.Errorf("the result is %+v", f.Result)
			}
			if diff := cmp.Diff(want, f.You.Bag) + cmp.Diff(before, everything()); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestAGameThatListsNoActsHasNone(t *testing.T) {
	laws := realmtest.Furnished()
	laws.Rulebook.Acts = nil
	r := camp(t, laws)
	unknown := tick(r, world.Act{Do: "dance"}).Result
	for _, act := range []world.Act{{Do: "give", Thing: "h5", Item: "sand", Count: 1}, {Do: "put", Thing: "c2", Item: "sand", Count: 1}, {Do: "equip", Item: "spear"}} {
		if diff := cmp.Diff(unknown, tick(r, act).Result); diff != "" {
			t.Errorf("%s: %s", act, diff)
		}
	}
	if bag := tick(r, world.Act{Do: "take", Thing: "c2", Item: "salt", Count: 1}).You.Bag; bag["salt"] != 2 || bag["amber"] != 1 {
		t.Errorf("take heeded its item: %v", bag)
	}
}

func TestTheReceiverIsToldOfAGift(t *testing.T) {
	r := camp(t, realmtest.Furnished())
	tick(r, world.Act{Do: "give", Thing: "h5", Item: "sand", Count: 2})
	f, want := r.Frame("Bo"), []world.Event{{Kind: "given", From: "h4", Name: "Ada", Items: world.Bag{"sand": 2}, Text: "Ada gives you 2 sand."}}
	if diff := cmp.Diff(want, f.Events) + cmp.Diff(world.Bag{"reed": 8, "sand": 2}, f.You.Bag); diff != "" {
		t.Error(diff)
	}
}

func TestAChestLastsUntilItFallsAndThenLeavesAPile(t *testing.T) {
	laws := realmtest.Furnished()
	laws.Body.Buildings = 1
	r := realmtest.Draw(t, laws, ".@.")
	r.Join("Ada")
	realmtest.Hero(r, "Ada").Bag = world.Bag{"reed": 8, "sand": 3}
	chest := thingOf(t, tick(r, world.Act{Do: "make", Recipe: "weave", Dir: "west"}), world.KindChest)
	for range 9000 {
		r.Tick(nil)
	}
	var state realm.State
	saved, _ := r.Save()
	if err := json.Unmarshal(saved, &state); err != nil {
		t.Fatal(err)
	}
	r, err := realm.New(laws, state)
	if err != nil {
		t.Fatal(err)
	}
	r.Join("Ada")
	put := world.Act{Do: "put", Thing: chest.ID, Item: "sand", Count: 2}
	tick(r, put)
	if diff := cmp.Diff([]world.Thing{chest}, tick(r, world.Act{Do: "take", Thing: chest.ID}).Things, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("once emptied: %s", diff)
	}
	tick(r, put)
	f := tick(r, world.Act{Do: "make", Recipe: "thatch", Dir: "east"})
	pile := thingOf(t, f, world.KindPile)
	if len(f.Things) != 1 || pile.At != chest.At || pile.Items["sand"] != 2 {
		t.Errorf("the fall left %+v", f.Things)
	}
	if f := tick(r, world.Act{Do: "move", Dir: "west"}); !f.Result.OK {
		t.Errorf("the chest's cell is still shut: %+v", f.Result)
	}
	if f := tick(r, world.Act{Do: "take", Thing: pile.ID, Item: "sand", Count: 1}); thingOf(t, f, world.KindPile).Items["sand"] != 1 {
		t.Errorf("taking one left %+v", f.Things)
	}
}

func TestWhatIsWornDecidesTheBlows(t *testing.T) {
	for name, c := range map[string]struct {
		acts               []world.Act
		worn               []string
		blow, dealt, taken int
	}{
		"nothing":       {dealt: 5, taken: 2},
		"a weaker tool": {acts: []world.Act{{Do: "equip", Item: "rake"}}, worn: []string{"rake"}, blow: 2, dealt: 2, taken: 2},
		"one to a slot": {acts: []world.Act{{Do: "equip", Item: "rake"}, {Do: "equip", Item: "spear"}}, worn: []string{"spear"}, blow: 5, dealt: 5, taken: 2},
		"armour":        {acts: []world.Act{{Do: "equip", Item: "hat"}}, worn: []string{"hat"}, dealt: 5, taken: 1},
		"much armour":   {acts: []world.Act{{Do: "equip", Item: "hat"}, {Do: "equip", Item: "cloak"}}, worn: []string{"cloak", "hat"}, dealt: 5, taken: 1},
		"dropped":       {acts: []world.Act{{Do: "equip", Item: "rake"}, {Do: "drop", Item: "rake", Count: 1}}, dealt: 5, taken: 2},
	} {
		t.Run(name, func(t *testing.T) {
			laws := realmtest.Furnished()
			laws.Rulebook.Items["rake"], laws.Rulebook.Items["cloak"] = world.Item{Slot: "hand", Damage: 2}, world.Item{Slot: "back", Armour: 3}
			r := realmtest.Draw(t, laws, "@O")
			r.Join("Ada")
			realmtest.Hero(r, "Ada").Bag = world.Bag{"spear": 1, "rake": 1, "hat": 1, "cloak": 1}
			for _, act := range c.acts {
				tick(r, act)
			}
			ogre := thingOf(t, r.Frame("Ada"), "ogre")
			f := tick(r, world.Act{Do: "attack", Thing: ogre.ID})
			if diff := cmp.Diff([]any{c.worn, c.blow, c.dealt, c.taken}, []any{f.You.Worn, f.You.Blow, ogre.HP - thingOf(t, f, "ogre").HP, f.Events[0].Amount}); diff != "" {
				t.Error(diff)
			}
			realmtest.Hero(r, "Ada").Stats[world.HP] = 0
			if you := tick(r, world.Act{Do: "wait"}).You; you.Worn != nil || you.Blow != 0 {
				t.Errorf("after a death: %+v", you)
			}
		})
	}
}
