package missions

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func load(t testing.TB, patterns ...string) []Mission {
	t.Helper()
	list, err := Load("", patterns)
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestTheSuiteHasOrdersAndSentencesForEveryMission(t *testing.T) {
	t.Parallel()
	suite, all := load(t), ""
	for _, m := range suite {
		if m.Orders == "" || len(m.Sentences) < 3 || m.Long {
			t.Errorf("%+v", m)
		}
		all += ", " + m.Orders
	}
	if len(suite) < 60 {
		t.Errorf("it has %d missions", len(suite))
	}
	const words = "get gather make earn hunt talk loot explore eat drink rest drop go wait follow guard give put stock take " +
		"build equip say ask repeat never keep stay avoid when"
	for word := range strings.FieldsSeq(words) {
		if !strings.Contains(all, ", "+word) {
			t.Errorf("no mission has %s", word)
		}
	}
}

func TestAWrongFileIsRefusedWithItsFault(t *testing.T) {
	t.Parallel()
	const head = "[[mission]]\nname = 'a'\ngame = 'tinvale'\nticks = 9\norders = 'wait'\n"
	for text, want := range map[string]string{
		"":                                        "no mission to play",
		"[[mission]\n":                            "line 1",
		head:                                      "give it a judge",
		head + "jugde = []":                       `line 6: there is no key "mission.jugde"`,
		head + "judge = ['refuses']\n" + head:     "a name of its own",
		head + "judge = ['bag wood >= 1']":        "begin with reach",
		head + "judge = ['reach bag wood']":       "then a count",
		head + "judge = ['always bag wod = 0']":   `"wod" is no item`,
		head + "judge = ['always did fly = 0']":   `"fly" is no act`,
		head + "judge = ['always size = 0']":      `"size" is none of`,
		head + "judge = ['by x tick = 0']":        `"x" is not a count`,
		head + "judge = ['reach bag {raw} >= 1']": "has no {raw}",
		head + "judge = ['refuses']\nscene = ['tile tree at 900,900']": "is no place",
		head + "judge = ['refuses']\nscene = ['every 0 kill']":         "1 or more",
		head + "judge = ['refuses']\nscene = ['']":                     "is none of",
	} {
		file := filepath.Join(t.TempDir(), "missions.toml")
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(file, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
