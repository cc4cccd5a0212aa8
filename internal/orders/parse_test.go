package orders_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

func TestEveryIDInTheHelpIsAMission(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(orders.Help()), "\n")
	if len(lines) != len(skill.All()) {
		t.Fatalf("the help has %d lines for %d skills", len(lines), len(skill.All()))
	}
	for i, line := range lines {
		id := strings.Fields(line)[0]
		if goals, err := orders.Parse(id + " 2"); err != nil || goals[0].Verb != skill.All()[i].Verb || goals[0].Count != 2 {
			t.Errorf("%s gives %v, %v", id, goals, err)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string][]world.Goal{
		"":                               nil,
		"buy:bread":                      {{Verb: world.Buy, Target: "bread"}},
		"\ufeffGET:Ingot 4;\r\nhunt:rat": {{Verb: world.Get, Target: "ingot", Count: 4}, {Verb: world.Hunt, Target: "rat"}},
		"get:a,get:b 2,":                 {{Verb: world.Get, Target: "a"}, {Verb: world.Get, Target: "b", Count: 2}},
		"go:-3,4, go:start":              {{Verb: world.Go, Target: "-3,4"}, {Verb: world.Go, Target: "start"}},
	} {
		got, err := orders.Parse(text)
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Errorf("%q gives %v (-want +got):\n%s", text, err, diff)
		}
	}
}

func TestParseNamesTheMistake(t *testing.T) {
	for text, want := range map[string]string{
		"build a home": `"build" is not an option id`,
		"flee:north":   `"flee:north" is not an option id`,
		"get":          "write it as get:ITEM",
		"get:ore 0":    "must be from 1 to 999",
		"get:ore 1000": "must be from 1 to 999",
		"get:ore 2 3":  `"3" is not an option id`,
	} {
		if _, err := orders.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}
