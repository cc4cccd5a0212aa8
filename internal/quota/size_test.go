package quota

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
)

// echo answers with the turn that it was given, and has no quota once it has.
type echo struct{ asked bool }

func (e *echo) Ask(_ context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	if e.asked {
		return brain.Answer{}, brain.Trace{}, brain.Faultf(brain.NoQuota, "no more")
	}
	e.asked = true
	return brain.Answer{Action: q.Text + " " + q.Opening}, brain.Trace{}, nil
}

func TestEachBrainOfAListIsGivenTheTurnOfItsSize(t *testing.T) {
	const full, short = "text opening", "short brief"
	sizes := map[string]brain.Size{"small": {Turn: 1500, Request: 3000}, "large": {}}
	provider := brain.Provider{Kind: "p", Reads: true, Limits: brain.Limits{RPM: 15}, New: func(s brain.Spec, _ brain.Setup) (brain.Instance, error) {
		return brain.Instance{Brain: &echo{}, Size: sizes[s.Model]}, nil
	}}
	for _, c := range []struct {
		list              string
		flag              int
		largest, smallest int
		want              []string
	}{
		{"p:large,p:small", 0, 2500, 1500, []string{full, short}},
		{"p:small,p:large", 0, 2500, 1500, []string{short, full}},
		{"p:large,p:small", 4000, 4000, 4000, []string{full, full}},
	} {
		choices, _ := brain.ParseList(c.list, []brain.Provider{provider})
		chain, err := NewFallbackChain(choices, Config{Ledger: &MemoryLedger{}, PromptTokens: c.flag})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for i := range 3 {
			clock := func() time.Time { return midnight.Add(time.Duration(i) * time.Minute) }
			q := brain.Question{Purpose: brain.ForUser, Text: "text", Opening: "opening", ShortText: "short", ShortOpening: "brief"}
			if r := chain.Ask(t.Context(), clock, false, q); r.Err == nil {
				got = append(got, r.Action)
			}
		}
		if sizes := chain.Sizes(); !slices.Equal(got, c.want) || sizes.Largest.Budget("") != c.largest || sizes.Smallest.Budget("") != c.smallest {
			t.Errorf("%s with %d: the sizes are %v, and the turns were %q", c.list, c.flag, sizes, got)
		}
	}
}
