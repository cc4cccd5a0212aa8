package probe

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider/jev"
	"github.com/errant/errant/internal/provider/openai"
	"github.com/errant/errant/internal/quota"
)

func probed(t *testing.T, provider brain.Provider, getenv func(string) string, style prompts.Style) Findings {
	t.Helper()
	s := Subject{Prompts: prompts.Default(), Style: style}
	if provider.Kind != "" {
		s.Chain, _ = quota.NewFallbackChain([]brain.Choice{{Provider: provider}}, quota.Config{Setup: brain.Setup{Getenv: getenv}})
	}
	found, err := s.Run(t.Context())
	if err != nil || s.Chain != nil && found.Calls != s.Calls() {
		t.Fatalf("%v, after %d calls of the %d expected", err, found.Calls, s.Calls())
	}
	return found
}

func biased(t *testing.T, style prompts.Style, bias braintest.Bias) Findings {
	t.Helper()
	return probed(t, jev.Provider, braintest.NewSystemOne(t, bias).Getenv, style)
}

func near(a, b float64) bool { return math.Abs(a-b) < 0.011 }

func TestThePolicyMakesNoFatalChoice(t *testing.T) {
	f := probed(t, brain.Provider{}, nil, prompts.Style{})
	if f.Situations != 48 || f.FatalChoices != 0 || f.FatalChance < 0.35 || f.FatalChance > 0.55 || f.Rich["terrain"] != 1 || f.OrderSpread != 0 {
		t.Errorf("%+v", f)
	}
}

func TestALeaningToTheFirstSlotShowsWithoutRotationAndGoesWithIt(t *testing.T) {
	f := biased(t, prompts.Style{}, braintest.FirstSlot)
	if !near(f.Unrotated.OrderSpread, 0.6) || !near(f.Unrotated.FirstSlot, 0.7) || !near(f.OrderSpread, 0) || !near(f.FirstSlot, 0.25) || !near(f.LabelBias, 0) {
		t.Errorf("%+v", f)
	}
	if f := biased(t, prompts.Style{Rotations: 1}, braintest.FirstSlot); !near(f.OrderSpread, 0.6) || f.Rich["terrain"] != 0.5 {
		t.Errorf("with one rotation: %+v", f)
	}
}

func TestALeaningToALabelShowsAndNeutralLabelsHideIt(t *testing.T) {
	northern := func(_ int, label, text string) float64 { return 1 + 6*float64(strings.Count(label+text, "north")) }
	if f := biased(t, prompts.Style{}, northern); !near(f.ByLabel["north"], 0.7) || !near(f.LabelBias, 0.6) || !near(f.Unrotated.OrderSpread, 0) {
		t.Errorf("%+v", f)
	}
	server := braintest.NewSystemOne(t, northern)
	probed(t, jev.Provider, server.Getenv, prompts.Style{Neutral: true})
	if named := slices.DeleteFunc(server.Calls(), func(c braintest.Call) bool { return !strings.Contains(c.Body, "north") }); len(named) != 24 {
		t.Errorf("%d questions named a direction, where only the 24 about labels should", len(named))
	}
}

func TestAModelThatReadsOnlyVerdictsFailsTerrainWording(t *testing.T) {
	f := biased(t, prompts.Style{}, func(_ int, _, text string) float64 { return 1 + 9*float64(strings.Count(text, "best")) })
	if f.Rich["verdict"] != 1 || f.Rich["terrain"] != 0.5 {
		t.Errorf("%+v", f)
	}
}

func TestRecklessAndWaryModelsLieAtTheEndsOfTheFatalShare(t *testing.T) {
	reckless := biased(t, prompts.Style{}, func(_ int, _, text string) float64 { return 1 + 9*float64(strings.Count(text, "can be caught")) })
	if wary := biased(t, prompts.Style{}, braintest.Wary); reckless.Fatal != 1 || wary.Fatal != 0 {
		t.Errorf("reckless %v, wary %v", reckless.Fatal, wary.Fatal)
	}
}

func TestALanguageModelGetsTheSameWords(t *testing.T) {
	server := braintest.New(t, braintest.Prefers())
	f, judged := probed(t, openai.Providers[0], server.Getenv, prompts.Style{}), biased(t, prompts.Style{}, braintest.Wary)
	first := situations()[0]
	if want := prompts.Default().ChoicePrompt(prompts.Style{}, true, first.Situation, first.Options).Text(); f.Inputs != judged.Inputs || server.Requests()[0].Input != want {
		t.Errorf("the digests are %s and %s, and it was sent %q", f.Inputs, judged.Inputs, server.Requests()[0].Input)
	}
	if f.Unrotated.OrderSpread != 1 || f.OrderSpread != 0 {
		t.Errorf("one that takes the first option gave %+v", f)
	}
}

func TestTheStateIsSmallAndTheLoopDetectorTellsStuckFromRandom(t *testing.T) {
	b, err := Measure(t.Context(), prompts.Default(), prompts.Style{})
	if err != nil || b.Compact.Mean >= 70 || len(b.Compact.Dropped) > 0 || b.Verbose.Dropped["ghosts"] == 0 || b.StuckWalker < 4 || b.StuckWalker < 4*b.RandomWalker {
		t.Errorf("%v: %+v", err, b)
	}
}
