package braintest

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/errant/errant/internal/brain"
)

// Contract checks what the hero relies on in any brain. Spec and setup must lead to a working model, or a stand-in for one.
// The zero Spec is the plain kind.
func Contract(t *testing.T, p brain.Provider, spec brain.Spec, setup brain.Setup) {
	t.Helper()
	list, err := brain.ParseList(p.Kind, []brain.Provider{p})
	if err != nil || len(list) == 0 || p.Reads && p.Judges {
		t.Fatalf("a provider has a kind in lower case, and reads or judges but not both: %v", err)
	}
	instance, err := p.New(cmp.Or(spec, list[0].Spec), setup)
	if err != nil {
		t.Fatal(err)
	}
	for _, options := range [][]string{{"go:well", "rest:here"}, {"hunt:rat", "explore:north", "loot:p1", "talk:s"}} {
		for _, purpose := range []brain.Purpose{brain.ForGoal, brain.ForReflex} {
			keeps(t, p, instance, question(purpose, options))
		}
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	q := question(brain.ForGoal, []string{"go:well", "rest:here"})
	if _, _, err := instance.Ask(ended, q); err == nil && p.Served() {
		t.Error("it must make no request once its context has ended")
	} else if err != nil && !errors.As(err, new(*brain.Fault)) {
		t.Errorf("every error must be a *brain.Fault, and %q is a %[1]T", err)
	}
	keeps(t, p, instance, q) // A failure leaves it usable.
}

func question(purpose brain.Purpose, options []string) brain.Question {
	q := brain.Question{Purpose: purpose, System: "Choose an option.", Text: "Options:\n", Options: options}
	q.ChoicePrompt = brain.ChoicePrompt{State: []string{"no foe near"}, Choice: brain.Item{ID: "choice", Type: brain.TypeChoice, Instructions: "Which goal next?"}}
	for _, id := range options {
		q.Text += id + " - 3 steps north\n"
		q.ChoicePrompt.Choice.Criteria = append(q.ChoicePrompt.Choice.Criteria, brain.Criterion{Label: id, Text: "3 steps north"})
	}
	q.Opening = q.Text
	return q
}

func keeps(t *testing.T, p brain.Provider, b brain.Instance, q brain.Question) {
	t.Helper()
	offered := slices.Clone(q.Options)
	answer, trace, err := b.Ask(t.Context(), q)
	switch {
	case err != nil:
		t.Fatal(err)
	case !slices.Equal(q.Options, offered):
		t.Error("it must not change the question")
	case !slices.Contains(offered, answer.Action):
		t.Errorf("its action must be one of %q, and is %q", offered, answer.Action)
	case p.Asks() && (trace.Prompt == "" || trace.Raw == ""):
		t.Error("a model's trace must hold what was sent and what came back")
	case p.Judges != (answer.Odds != nil):
		t.Error("a System-1 model must give odds, and no other brain may")
	}
	if odds := answer.Odds; odds != nil {
		total := 0.0
		for _, p := range odds.P {
			total += p
		}
		if len(odds.P) != len(offered) || len(odds.Spread) != len(offered) || math.Abs(total-1) > 1e-6 {
			t.Errorf("its odds must total one over the options, and are %+v", odds)
		}
	}
	if _, bounded := b.Brain.(brain.Bounded); !bounded && b.Price != nil && *b.Price != (brain.Price{}) {
		t.Error("a brain with a price must be Bounded, or --max-cost could be passed")
	}
}
