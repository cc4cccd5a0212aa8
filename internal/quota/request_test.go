package quota

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/errant/errant/internal/brain"
)

// model is a brain of some size, which answers with a function.
type model struct {
	parameters float64
	room       int
	ask        func(context.Context, brain.Question) error
}

func (m *model) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	return brain.Answer{Action: q.Opening}, brain.Trace{Ran: true}, m.ask(ctx, q)
}

func (m *model) Parameters(context.Context) (float64, error) { return m.parameters, nil }

func (m *model) Ceiling(brain.Question) brain.Usage { return brain.Usage{Out: m.room} }

func chainOf(t *testing.T, m *model, list string, config Config) *FallbackChain {
	t.Helper()
	choices, _ := brain.ParseList(list, []brain.Provider{{
		Kind: "p", Reads: true, Models: []string{"a", "b"}, Limits: brain.Limits{Daily: 500},
		New: func(brain.Spec, brain.Setup) (brain.Instance, error) {
			return brain.Instance{Brain: m, Price: &brain.Price{Out: 1e6}}, nil
		},
	}})
	config.Ledger = &MemoryLedger{}
	chain, err := NewFallbackChain(choices, config)
	if err != nil {
		t.Fatal(err)
	}
	return chain
}

func answers(context.Context, brain.Question) error { return nil }

func TestTheTimeoutCountsSilenceAndTheStatusShowsTheWork(t *testing.T) {
	for gap, wantAnswer := range map[time.Duration]bool{29 * time.Second: true, 31 * time.Second: false} {
		synctest.Test(t, func(t *testing.T) {
			var chain *FallbackChain
			var shown []string
			chain = chainOf(t, &model{ask: func(ctx context.Context, q brain.Question) error {
				for _, p := range []brain.Progress{{Thought: 15}, {Thought: 15, Written: 1}, {}} {
					shown = append(shown, chain.Status(time.Now(), false)[0].Working)
					time.Sleep(gap)
					if ctx.Err() != nil {
						return brain.Faultf(brain.Unavailable, "%v", context.Cause(ctx))
					}
					q.Progress(p)
				}
				return nil
			}}, "p:a", Config{})
			res, got := chain.Ask(t.Context(), time.Now, false, brain.Question{}), strings.Join(shown, "; ")
			if (res.Err == nil) != wantAnswer || chain.Status(time.Now(), false)[0].Working != "" {
				t.Errorf("with gaps of %v it gives %v", gap, res.Err)
			}
			if wantAnswer && got != "reading the prompt; thinking, about 20 tokens so far; writing, about 10 tokens so far" {
				t.Errorf("it showed %s", got)
			}
		})
	}
}

func TestASmallModelIsAskedTheBriefQuestionUnlessTheUserChooses(t *testing.T) {
	q := brain.Question{Opening: "whole", Brief: &brain.Question{Opening: "brief", Only: []brain.Field{brain.FieldAction}}}
	for _, c := range []struct {
		parameters float64
		chosen     *bool
		want       string
	}{{1.7e9, nil, "brief"}, {8e9, nil, "whole"}, {0, nil, "whole"}, {1.7e9, new(false), "whole"}, {8e9, new(true), "brief"}} {
		res := chainOf(t, &model{parameters: c.parameters, ask: answers}, "p:a", Config{Brief: c.chosen}).Ask(t.Context(), time.Now, false, q)
		if res.Action != c.want || res.Brief != (c.want == "brief") {
			t.Errorf("%+v was asked the %s question", c, res.Action)
		}
	}
}

func TestAQuestionThatWasRefusedForGoodIsNotSentAgain(t *testing.T) {
	for _, cause := range []brain.Cause{brain.Refused, brain.Censored} {
		sent := map[string]int{}
		chain := chainOf(t, &model{ask: func(_ context.Context, q brain.Question) error {
			sent[q.Opening]++
			return brain.Faultf(cause, "no")
		}}, "p:a", Config{})
		for i := range 50 {
			q := brain.Question{Opening: []string{"this", "that"}[i%2], Hearsay: true}
			chain.Ask(t.Context(), func() time.Time { return midnight.Add(time.Duration(i) * time.Minute) }, false, q)
		}
		if sent["this"] != 1 || sent["that"] != 1 {
			t.Errorf("after fault %d it sent %v", cause, sent)
		}
	}
}

func TestMoreRoomForThinkingIsGivenOnlyWithinTheBudget(t *testing.T) {
	m, calls := &model{room: 1}, 0
	m.ask = func(context.Context, brain.Question) error {
		calls, m.room = calls+1, m.room*4
		return brain.Faultf(brain.Adjusted, "its thinking used up its room")
	}
	chain, notices := chainOf(t, m, "p:a", Config{Budget: NewBudget(20)}), ""
	for range 5 {
		notices += chain.Ask(t.Context(), time.Now, false, brain.Question{}).Notice
	}
	if calls != 2 || !strings.Contains(notices, "thinking") || !strings.Contains(notices, "--max-cost") {
		t.Errorf("after %d calls it said %q", calls, notices)
	}
}

func TestAPlainKindUsesTheQuotasOfAllItsModels(t *testing.T) {
	for list, want := range map[string][2]int{"p": {470, 470}, "p:a,p:b": {470, 0}} {
		chain, calls := chainOf(t, &model{ask: answers}, list, Config{}), map[string]int{}
		// As a hero does, it asks when the goals that were to last until its next turn are over.
		for now := midnight; now.Before(midnight.Add(24 * time.Hour)); now = now.Add(time.Second) {
			if o := chain.Outlook(now, false); o.Goal {
				calls[chain.Ask(t.Context(), func() time.Time { return now }, false, brain.Question{}).Model]++
				now = now.Add(o.Pace - time.Second*min(o.Pace, 1))
			}
		}
		if calls["a"] < want[0] || calls["b"] < want[1] || calls["b"] > want[1]+5 {
			t.Errorf("%s made %v calls", list, calls)
		}
	}
}
