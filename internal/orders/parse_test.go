package orders_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/errant/errant/internal/orders"
)

// canonical are orders that are shown back just as they are written.
var canonical = []string{
	"get:bronze 4, go:anvil", "go:-3,4", "wait", "wait 30", "follow:Ada", "guard:Ada", "guard:start 200", "give:wood 5 to Ada",
	"put:coal 20 at smelter", "take:coal 5 from smelter", "take:coal all from 3,4", "build:house at water", "equip:sword",
	`say:"Well met, and then some: \"hello\""`, "ask:dwarf about iron", `ask:Ada about "the way to the mine"`, "get:ore, repeat", "get:ore, repeat 3",
	"never:fight", "never:trade", "never:hunt:deer", "keep:coal 20", "keep:coal all", "stay:start 5", "stay:3,4 5", "avoid:goblin", "avoid:water 2",
	"when hp below 8 do go:start", "when hp below 30% do eat:berry", "when wood above 20 do put:wood 10 at chest", "when Ada in sight do follow:Ada",
	"wait until Ada in sight", "explore until tin in sight", "get:ore, repeat until ore above 9", `follow:"Sir Then"`, `follow:"A"`, `talk:"12"`, "rest:here",
	"dig:north 5", "shelter", "sleep", "grow:sprout", "never:dig", "when night do shelter", "wait until day",
}

func TestCanonicalOrdersAreReadAsTheyAreWritten(t *testing.T) {
	for _, text := range canonical {
		if list, err := orders.Parse(text); err != nil || list.String() != text {
			t.Errorf("%s gives %s, %v", text, list, err)
		}
	}
}

var forgiven = map[string]string{
	"":                                       "",
	"\ufeffGET:Ingot 4;\r\nhunt:rat\r\n":     "get:Ingot 4, hunt:rat",
	"get:a,get:b 2,":                         `get:"a", get:b 2`,
	"get:ore get:ingot 2 wait":               "get:ore, get:ingot 2, wait",
	"get:ore,5;get:sand":                     "get:ore 5, get:sand",
	"go:start wait 5":                        "go:start, wait 5",
	"go:3,4,go:5, 6":                         "go:3,4, go:5,6",
	"get:ore 2,get:sand":                     "get:ore 2, get:sand",
	"go to (3, -4).":                         "go:3,-4",
	"Get 10 wood, then follow ada":           "get:wood 10, follow:ada",
	"get iron ore twenty-five":               "get:iron_ore 25",
	"get: 3 iron ore":                        "get:iron_ore 3",
	"get two hundred and five ore and wait":  "get:ore 205, wait",
	"get a dozen eggs and 3 reeds":           "get:eggs 12, get:reeds 3",
	"please give Ada five wood":              "give:wood 5 to Ada",
	"give to Ada 5 wood":                     "give:wood 5 to Ada",
	"give me wood":                           "give:wood to me",
	"give 5 wood to Ada!":                    "give:wood 5 to Ada",
	"put all of the coal in the chest":       "put:coal all at chest",
	"take 5 coal out of the chest":           "take:coal 5 from chest",
	"build a house next to the water":        "build:house at water",
	"stay within 5 steps of the start":       "stay:start 5",
	"stay away from goblins":                 "avoid:goblins",
	"never go near the lava":                 "avoid:lava",
	"don't fight":                            "never:fight",
	"never attack goblins":                   "never:fight:goblins",
	"stop":                                   "wait",
	"when night falls, take shelter":         "when night do shelter",
	"shelter until morning":                  "shelter until day",
	"go to sleep":                            "sleep",
	"when light below 3 do wait":             "when light below 3 do wait",
	"get wood and hide":                      "get:wood, get:hide",
	"stay here":                              "wait",
	"come here":                              "go:me",
	"wait for 20 ticks, repeat 3 times":      "wait 20, repeat 3",
	"say hello there":                        `say:"hello there"`,
	"say “It's me”":                          `say:"It's me"`,
	"ask the dwarf about iron ore":           "ask:dwarf about iron_ore",
	"if hp < 8, go back to start":            "when hp below 8 do go:start",
	"go to start when your hp is at most 7":  "when hp below 8 do go:start",
	"go:start when hp below 8 do rest":       "go:start, when hp below 8 do rest:here",
	"when you see a goblin do say help":      `when goblin in sight do say:"help"`,
	"when no wood do get 5 wood":             "when wood below 1 do get:wood 5",
	"gather ore until the bag is full":       "gather:ore until bag above 99%",
	"follow Ada until Ada is not in sight":   "follow:Ada until Ada out of sight",
	"wait until no goblin in sight; go 1, 2": "wait until goblin out of sight, go:1,2",
}

func TestTypedOrdersAreReadForgivingly(t *testing.T) {
	for text, want := range forgiven {
		if list, err := orders.Parse(text); err != nil || list.String() != want {
			t.Errorf("%q gives %s, %v; want %s", text, list, err, want)
		}
	}
}

func TestParseNamesTheMistake(t *testing.T) {
	for text, want := range map[string]string{
		"gether:wood":                  `"gether" is not an order; try gather`,
		"flee:north":                   `"flee" is not an order`,
		"get":                          "write it as get:ITEM N",
		"get:ore 0":                    "must be from 1 to 999",
		"get:ore 1000":                 "must be from 1 to 999",
		"get:ore 99999999999999999999": "must be from 1 to 999",
		"get:ore 2 3":                  `has no use for "3"`,
		"get:ore all":                  `needs a number`,
		"give:ore 2 to":                "needs a name after to",
		"ask:dwarf":                    "needs a subject",
		`say:"oops`:                    "not closed",
		"say all that you know of it":  "in quotes",
		"never:figt":                   "try fight",
		"never:go":                     "use stay:PLACE N",
		"when hp do wait":              "a condition is written as",
		"when hp below do wait":        "needs a number",
		"when hp below 3":              "needs a step",
		"when hp below 3 do never:eat": "are for steps",
		"when hp below 3 do when hp below 2 do wait":  "cannot hold another",
		strings.Repeat("wait 1,", 101):                "the most is 100",
		strings.Repeat("when x below 1 do wait,", 17): "the most is 16",
		strings.Repeat("x", 1<<20):                    "at most 2000 characters",
		`say:"` + strings.Repeat("x", 201) + `"`:      "at most 200 characters",
	} {
		if _, err := orders.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q gives %v, want %q", text, err, want)
		}
	}
}

func TestEveryFormInTheHelpIsAnOrder(t *testing.T) {
	example := strings.NewReplacer(" N", " 2", "VERB", "fight")
	for line := range strings.Lines(orders.Help()) {
		usage, _, _ := strings.Cut(strings.TrimSpace(line), "  ")
		text := example.Replace(usage)
		if list, err := orders.Parse(text); err != nil || strings.ReplaceAll(list.String(), `"`, "") != text {
			t.Errorf("%s gives %s, %v", text, list, err)
		}
	}
}

func TestFormalTellsIDsFromPlainWords(t *testing.T) {
	for text, want := range map[string]bool{
		"gether:wood": true, "give:wood 5 to Ada, repeat": true, "when hp below 8 do go:start": true, `say:"one two three four five six"`: true,
		"get 5 wood": false, "Note: get some wood": false, "get:wood, and then bring it home to whoever needs it most": false,
	} {
		if orders.Formal(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

// readsBack checks that whatever is understood is understood the same from its canonical form.
func readsBack(t rapid.TB, text string) {
	t.Helper()
	list, err := orders.Parse(text)
	if err != nil || orders.CheckLength(list.String()) != nil {
		return
	}
	again, err := orders.Parse(list.String())
	if diff := cmp.Diff(list, again); err != nil || diff != "" {
		t.Fatalf("%q is shown as %q, which gives %v\n%s", text, list, err, diff)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range canonical {
		f.Add(text)
	}
	for text := range forgiven {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { readsBack(t, text) })
}
