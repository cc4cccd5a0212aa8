package missions

import (
	"slices"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/provider/openai"
)

// long skips, under -short, a simulation that takes the race detector minutes.
func long(t *testing.T) {
	if testing.Short() {
		t.Skip("a long simulation")
	}
}

// standIn puts a stand-in for a language model in the planner's slot.
func standIn(t testing.TB, strategy braintest.Strategy) (eval.Candidate, *braintest.Server) {
	server, c := braintest.New(t, strategy), policy
	c.Planner, _ = brain.ParseList("openai:stand-in", []brain.Provider{openai.Providers[0]})
	c.PlannerName, c.Quota.Getenv = "stand-in", server.Getenv
	return c, server
}

func TestTheRulesPassTheSuiteAndTheControlDoesNot(t *testing.T) {
	t.Parallel()
	long(t)
	report, text := compare(t, policy, load(t), 1)
	if report.Rows[0].Passed.Mean < 0.98 || report.Rows[1].Passed.Mean >= 0.05 {
		t.Error(text)
	}
}

func TestOneCallKeepsTheSmelterSuppliedAllNight(t *testing.T) {
	t.Parallel()
	long(t)
	night := load(t, "night")[0]
	if time.Duration(night.Ticks)*policy.Tick != 8*time.Hour {
		t.Fatalf("the night has %d ticks", night.Ticks)
	}
	model, server := standIn(t, func(braintest.Request) string {
		return `{"reply":"I will.","orders":["never:fight","put:coal 20 at smelter","repeat"]}`
	})
	e, err := entrant{form: asSentences, setup: model.Setup}.play(t.Context(), night, 1)
	if err != nil {
		t.Fatal(err)
	}
	if !e.Passed || e.Deaths < 6 || e.ModelCalls != 1 || len(server.Requests()) != 1 || !slices.Contains(night.Scene, "at 31000 restart") {
		t.Errorf("after %d requests: %+v", len(server.Requests()), e)
	}
}
