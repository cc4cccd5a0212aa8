package missions

import (
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
)

var policy = eval.Candidate{
	Setup:       eval.Setup{Tick: tinvale.Kind.Tick, Hero: hero.Config{Shortlist: hero.Shortlist}},
	PlannerName: brain.Policy, ReflexName: brain.Policy,
}

func compare(t *testing.T, candidate eval.Candidate, list []Mission, seeds ...uint64) (report Report, text string) {
	t.Helper()
	report, err := Comparison{Candidates: []eval.Candidate{candidate}, Missions: list, Seeds: seeds, Jobs: runtime.GOMAXPROCS(0)}.Play(t.Context(), eval.Method{})
	var out strings.Builder
	if err != nil || report.Print(&out) != nil {
		t.Fatal(err)
	}
	return report, out.String()
}

func TestAReportNamesTheFailuresAndASeedDecidesIt(t *testing.T) {
	t.Parallel()
	list := []Mission{
		{Name: "right", Game: generated, Ticks: 60, Orders: "go:{far}", Judge: []string{"reach distance {far} = 0 and did gather = 0"}},
		{Name: "wrong", Game: generated, Ticks: 600, Orders: "go:{near}", Judge: []string{"reach bag {part} >= 1"}},
		{Name: "wordy", Game: generated, Ticks: 1, Sentences: []string{"Sing."}, Judge: []string{"refuses"}},
	}
	report, text := compare(t, policy, list, 1, 2)
	if row := report.Rows[0]; row.Played != 4 || row.Passed.Mean != 0.5 || report.Rows[1].Played != 6 || !report.Complete {
		t.Errorf("the rows are %+v", report.Rows)
	}
	for _, want := range []string{"50.0% (15.0–85.0)", "Failed by rules\nwrong --seeds 1,2\n", "failed: bag", "Passed with no mission\nwrong --seeds"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%s", want, text)
		}
	}
	again, _ := compare(t, policy, list, 1, 2)
	if diff := cmp.Diff(report.Episodes, again.Episodes); diff != "" {
		t.Error(diff)
	}
}
