package orders_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/world"
)

// inMarsh is a scene with a bag of 20, in which the player Bo has been met.
func inMarsh(t *testing.T) *plannertest.Scene {
	t.Helper()
	laws := plannertest.Marsh()
	laws.Body.Capacity = 20
	s := plannertest.Draw(t, laws, "r.@.s.≈.M...........")
	s.Realm.Join("Bo")
	s.Wait(1)
	return s
}

func TestNamesAreSettledByWhatTheHeroKnows(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env, Speaker: "Bo", Here: world.Pos{X: 7, Y: 8}}
	for text, want := range map[string]string{
		"GET:Reeds 3, Hunt LEECHES two":          "get:reed 3, hunt:leech 2",
		"get two glasses and 2 lenses":           "get:glass 2, get:lens 2",
		"go to the salt pan, go:reeds":           "go:salt_pan, go:reeds",
		"Get 10 sand, then follow cyd":           "get:sand 10, follow:Cyd",
		"walk with Bo for 9 ticks, stay with Bo": "follow:Bo 9, follow:Bo",
		"go:bo, go:Cyd, guard:cyd":               "go:Bo, go:Cyd, guard:Cyd",
		"give 2 reeds, give me 3 sand, come":     "give:reed 2 to Bo, give:sand 3 to Bo, go:Bo",
		"put:sand 2, take:sand":                  "put:sand 2 at 7,8, take:sand from 7,8",
		"put:sand 2 at kiln, take:sand":          "put:sand 2 at kiln, take:sand from kiln",
		"make a rake, make a hut, build:bind":    "make:bind, build:hut, make:bind",
		"build:thatch at pool":                   "build:hut at pool",
		"talk:mab, ask the pedlars about salt":   "talk:Mab, ask:pedlar about salt",
		"stay:start, never fight leeches":        "stay:start 10, never:fight:leech",
		"when health below 5 do go here":         "when hp below 5 do go:7,8",
		"get:sand 15, get:glass, get:reed 15":    "get:sand 15, get:glass, get:reed 15",
		"keep:sand 5, give:sand 2 to Bo":         "keep:sand 5, give:sand 2 to Bo",
	} {
		if list, err := reader.Read(text); err != nil || list.String() != want {
			t.Errorf("%q gives %s, %v; want %s", text, list, err, want)
		}
	}
}

func TestAWrongNameIsRefusedWithTheNearestRightOnes(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env, Self: "Ada"}
	for text, want := range map[string]string{
		"follow:ada":                "Ada is the hero itself",
		"give:reed to pedlar":       "only a player can be given things",
		"gather:shoal":              `no such thing to gather as "shoal"; try gather:sand`,
		"gather:glass":              "try get:glass",
		"get:glas":                  "try get:glass",
		"get:lumps_of_salt":         "try get:salt",
		"hunt:slime":                "try hunt:leech",
		"go:sand":                   "try go:shoal",
		"go:Klin":                   "try go:kiln",
		"GO:ATLANTIS":               "no such place",
		"go:atlantis":               "begins with a capital",
		"avoid:dragon":              "no such place",
		"follow:pedler":             "try follow:pedlar",
		"put:sand at kilm":          "try at kiln",
		"explore:nort":              "try explore:north",
		"eat:sand":                  "no such food",
		"enter:stairs":              "no such fixture",
		"never:hunt:leach":          "try never:hunt:leech",
		"when hpp below 3 do wait":  "try hp",
		"follow me":                 "give the name",
		"give:sand 2":               "needs a player",
		"go:99999999999999999999,0": "off any map",
	} {
		if _, err := reader.Read(text); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, orders.ErrConflict) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestOrdersThatCannotHoldTogetherAreRefused(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env, Quiet: true}
	for text, want := range map[string]string{
		"get:sand 21":                                         "the bag holds only 20",
		"get:sand 15, go:start, get:reed 15":                  "make 30 items, and the bag holds only 20",
		"keep:sand 21":                                        "the bag holds only 20",
		"never:fight, hunt:leech":                             "never:fight and hunt:leech cannot both hold",
		"guard:Bo, never:fight":                               "cannot both hold",
		"never:make:rake, make:bind":                          "cannot both hold",
		"never:eat, when hp below 3 do drop:sand, never:drop": "cannot both hold",
		"keep:sand, give:sand to Bo":                          "cannot both hold",
		"avoid:pool, build:hut at pool":                       "cannot both hold",
		"avoid:Bo, follow:Bo":                                 "cannot both hold",
		"stay:0,0 5, go:3,3":                                  "cannot both hold",
		"stay:0,0 5, stay:20,0 5":                             "cannot both hold",
		"avoid:start, stay:start 1":                           "cannot both hold",
		"never:drop, give:sand to Bo":                         "cannot both hold",
		"hunt:pedlar":                                         "it is no prey",
		"follow:Bo, get:sand":                                 "follow:Bo never ends",
		"repeat":                                              "no step to repeat",
		"get:sand, repeat, get:reed":                          "must be the last step",
		"equip:spear":                                         "nothing is equipped in this game",
		"say:hello":                                           "--quiet",
	} {
		if _, err := reader.Read(text); !errors.Is(err, orders.ErrConflict) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestOrdersForSurvivalAreForGamesThatHaveIt(t *testing.T) {
	wilds := orders.Reader{Env: plannertest.Draw(t, realmtest.Wilds(), "@.#").Env}
	for text, want := range map[string]string{
		"tunnel east 3, take shelter, go to sleep": "dig:east 3, shelter, sleep",
		"dig 4 lumps":                                 "gather:lump 4",
		"never dig chalk, never sleep":                "never:dig:chalk, never:sleep",
		"take cover, go to bed":                       "shelter, sleep",
		"hide until hp above 9, build a shelter":      "shelter until hp above 9, shelter",
		"plant the cress, place a trough, eat a frog": "build:sprout, build:trough, hunt:frog",
		"grow sprouts":                                "grow:sprout",
	} {
		if list, err := wilds.Read(text); err != nil || list.String() != want {
			t.Errorf("%q gives %s, %v; want %s", text, list, err, want)
		}
	}
	for _, text := range []string{"get:lump 13", "keep:lump 13"} {
		if _, err := wilds.Read(text); err == nil || !strings.Contains(err.Error(), "the bag holds only 12") {
			t.Errorf("%q gives %v", text, err)
		}
	}
	if _, err := wilds.Read("never:dig, when hp below 5 do shelter"); !errors.Is(err, orders.ErrConflict) {
		t.Errorf("a shelter that it may not dig its way out of gives %v", err)
	}
	marsh := orders.Reader{Env: inMarsh(t).Env}
	for text, want := range map[string]string{"shelter": "no order in this game", "dig:north": "no order in this game", "wait until day": "has no nights"} {
		if _, err := marsh.Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAWaryReaderLeavesPlainWordsToAModel(t *testing.T) {
	reader := orders.Reader{Env: inMarsh(t).Env, Wary: true}
	for _, text := range []string{
		"go home", "follow the river north", "follow him", "guard the treasure", "get me something to eat", "make yourself useful",
		"keep the kiln supplied with sand all night", "chop ten bundles of reeds", "wait for me at the kiln", "stay out of fights", "give it to Bo",
		"take a break", "keep going", "build something nice", "stop fighting", "say hello to Bo", "never go hungry", "keep an eye on Bo",
	} {
		if list, err := reader.Read(text); err == nil || errors.Is(err, orders.ErrConflict) {
			t.Errorf("%q is taken for %s, %v", text, list, err)
		}
	}
}

func TestAModelsPartsMakeOneOrder(t *testing.T) {
	for want, draft := range map[string]orders.Draft{
		"give:sand 5 to Bo":                     {Do: "give", What: "sand", Count: 5, With: "Bo"},
		`put:"wet sand" all at 3,4`:             {Do: "put", What: "wet sand", Count: -1, With: "at 3, 4"},
		"get:sand":                              {Do: "get", What: "get:sand", Count: -1, With: "rake"},
		"wait 9":                                {Do: "wait", What: "here", Count: 9},
		"never:fight:leech":                     {Do: "never", What: "fight", With: "leech", Count: 1},
		`say:"Hello, then get:sand"`:            {Do: "say", What: "Hello, then get:sand", Count: 1},
		"when hp below 5 do go:start":           {Do: "go", What: "start", When: "when hp below 5"},
		"repeat until sand above 3":             {Do: "repeat", Until: "sand above 3"},
		"stay:start 4, when hp below 2 do wait": {Do: "stay:start 4, when hp below 2 do wait"},
	} {
		if got := draft.String(); got != want {
			t.Errorf("%#v gives %s, want %s", draft, got, want)
		}
	}
}

func TestAmountsAreReadFromPlainWords(t *testing.T) {
	book := inMarsh(t).Mem.Book
	got := orders.Amounts(book, `Dig ten big bags of sand, wait 30 ticks for salt, and put up two "huts" with twenty-one reeds`)
	if diff := cmp.Diff(world.Bag{"sand": 10, "hut": 2, "reed": 21}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTheLastWordIsCompleted(t *testing.T) {
	snapshot := inMarsh(t).Mem.Snapshot()
	for line, want := range map[string][]string{
		"ga":                       {"gather:"},
		"gather:":                  {"gather:cress", "gather:reed", "gather:salt", "gather:sand"},
		"wait 3, Get two GL":       {"wait 3, Get two glass"},
		"give:sand 2 to b":         {"give:sand 2 to Bo"},
		"go to pan":                {"go to dry_pan", "go to salt_pan"},
		"never:fi":                 {"never:fight"},
		"when h":                   {"when hp"},
		"when hp below 3 do go:st": {"when hp below 3 do go:start"},
		"get:sand":                 nil,
		`say:"go:s`:                nil,
		"":                         nil,
	} {
		var got []string
		for _, c := range orders.Complete(&snapshot, line) {
			got = append(got, c.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestGearNeedsNoRatingInItsName(t *testing.T) {
	laws := plannertest.Marsh()
	laws.Rulebook.Items["axe_dam2"] = world.Item{Slot: "hand", Damage: 2}
	laws.Rulebook.Items["axe_dam5"] = world.Item{Slot: "hand", Damage: 5}
	s := plannertest.Draw(t, laws, "@.")
	reads := func(want string) {
		t.Helper()
		if list, err := (orders.Reader{Env: s.Env}).Read("drop 2 axes"); err != nil || list.String() != want {
			t.Errorf("got %s, %v; want %s", list, err, want)
		}
	}
	reads("drop:axe_dam5 2")
	s.Mem.Last.Bag = world.Bag{"axe_dam2": 2}
	reads("drop:axe_dam2 2")
}
