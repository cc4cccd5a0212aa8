package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/errant/errant/internal/eval/missions"
)

func TestEvalMissionsPlaysTheSuiteOrAFile(t *testing.T) {
	t.Parallel()
	u := newUser(t)
	report := decoded[missions.Report](u.run(0, "eval missions get-wood go-r* --seeds 1-2 --json"))
	if rows := report.Rows; len(rows) != 2 || rows[0].Played != 4 || rows[0].Passed.Mean != 1 || rows[1].Passed.Mean != 0 {
		t.Errorf("the rows are %+v", rows)
	}

	file := filepath.Join(t.TempDir(), "mine.toml")
	const mine = "[[mission]]\nname = 'mine'\ngame = 'tinvale'\nticks = 40\norders = 'wait 5'\njudge = ['reach bag iron >= 1']\n"
	if err := os.WriteFile(file, []byte(mine), 0o600); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{"eval missions --seeds 4 --file": "mine --seeds 4\n", "eval missions --list --file": "wait 5\n"} {
		if out := u.run(0, line, file).out.String(); !strings.Contains(out, want) {
			t.Errorf("%s does not print %q:\n%s", line, want, out)
		}
	}
	if text := u.run(2, "eval missions get-wod").err.String(); !strings.Contains(text, `no mission is called "get-wod"`) {
		t.Error(text)
	}
}

func TestOnlyTheBundledModelsRowIsGivenSentences(t *testing.T) {
	t.Parallel()
	u, file := newUser(t), filepath.Join(t.TempDir(), "words.toml")
	if err := os.WriteFile(file, []byte("\ufeffgive-wood = ['bring Ada five logs and keep out of fights']\r\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	r := decoded[missions.Report](u.run(0, "eval missions --seeds 1 --json --planner local --planner rules --sentences "+file))
	if len(r.Episodes) != 3 || !r.Episodes[0].Passed || r.Episodes[0].Orders != "give:wood 5 to Ada, never:fight" || r.Rows[1].Given != "orders" {
		t.Errorf("%+v", r)
	}
}
