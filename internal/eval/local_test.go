package eval

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/provider/local"
	"github.com/errant/errant/internal/testenv"
)

func localBrain(t testing.TB, dir string) brain.Brain {
	t.Helper()
	instance, err := local.Provider.New(brain.Spec{Model: dir}, brain.Setup{Getenv: os.Getenv, Data: t.TempDir()})
	testenv.Runtime(t, err)
	return instance.Brain
}

func TestTheBundledModelPlaysBothGames(t *testing.T) {
	t.Parallel()
	long(t)
	maze, valley := pacmanWith(games.Variant{}), tinvaleFor(8000)
	for _, s := range []*Setup{&maze, &valley} {
		s.Planner, s.Reflex, s.Quota.Getenv = only(local.Provider), only(local.Provider), os.Getenv
	}
	if f := compare(t, true, 20, maze).Rows[0].Figures; f["won"].Mean < 0.85 || f["score"].Mean < 4500 || f["order_spread"].Mean > 0.01 || f["own_decisions"].Mean < 0.99 {
		t.Errorf("Pac-Man: %+v", f)
	}
	if f := compare(t, false, 5, valley).Rows[0].Figures; f["finished"].Mean < 0.8 || f["own_decisions"].Mean < 0.99 {
		t.Errorf("Tinvale: %+v", f)
	}
}

func TestTheBundledModelLosesFewerLivesThanTheRulesInHardPacMan(t *testing.T) {
	t.Parallel()
	long(t)
	rules, model := pacmanWith(games.Variant{Hard: true}), pacmanWith(games.Variant{Hard: true}, local.Provider)
	model.Quota.Getenv = os.Getenv
	if lost := compare(t, true, 80, rules, model).Rows[1].Difference["deaths"]; *lost.High >= 0 {
		t.Errorf("it loses %.2f more lives a game, and perhaps %.2f", lost.Mean, *lost.High)
	}
}

func TestTheBundledModelMisreadsOnlyTheWordingsThatItsCardNames(t *testing.T) {
	t.Parallel()
	long(t)
	var misread []string
	folders, _ := filepath.Glob("../../docs/prompts/*")
	for _, folder := range folders {
		worded, err := prompts.Load(folder)
		if err != nil {
			t.Fatal(err)
		}
		s := pacmanWith(games.Variant{}, local.Provider)
		s.Hero.Prompts, s.Quota.Getenv = worded, os.Getenv
		if compare(t, true, 10, s).Rows[0].Figures["won"].Mean < 0.8 {
			misread = append(misread, filepath.Base(folder))
		}
	}
	if !slices.Equal(misread, []string{"fields", "predicates"}) {
		t.Errorf("it clears under 80%% of mazes with %v", misread)
	}
}

func TestTheBundledModelChoosesItsWorkUnderCoverAtNight(t *testing.T) {
	t.Parallel()
	long(t)
	s, jobs := tinvaleFor(8000), 0
	s.Game = func(seed uint64) games.Game { return tinvale.Kind.New(seed, games.Variant{Hard: true}) }
	s.Planner, s.Reflex, s.Quota.Getenv = only(local.Provider), only(local.Provider), os.Getenv
	s.Watch = func(row memory.Row) {
		if d, ok := row.(memory.Decision); ok && d.By == local.Provider.Kind && d.Case != nil && d.Case.Options[0].Facts.Urgent == policy.NightWork {
			jobs++
		}
	}
	for seed := range uint64(3) {
		play(t, s, seed+1)
	}
	if jobs == 0 {
		t.Error("it was never asked")
	}
}

// BenchmarkDecision times Pac-Man's decisions from text to choice, with all rotations and the side questions: the
// bundled model, the same under ONNX Runtime from Go and from Python, and a model of Laya's size. The peers also report their ratio to the first.
func BenchmarkDecision(b *testing.B) {
	var questions []brain.Question
	s := pacmanWith(games.Variant{})
	s.Watch = func(row memory.Row) {
		if d, ok := row.(memory.Decision); ok && d.Slot == memory.SlotReflex && d.Case != nil {
			q := brain.Question{ChoicePrompt: prompts.Default().ChoicePrompt(prompts.Style{}, true, d.Case.Situation, d.Case.Options)}
			for _, o := range d.Case.Options {
				q.Options = append(q.Options, o.ID())
			}
			questions = append(questions, q)
		}
	}
	for seed := range uint64(10) {
		play(b, s, seed+1)
	}
	var (
		ours    float64
		choices []int
	)
	report := func(b *testing.B, took []float64) (median float64) {
		slices.Sort(took)
		median = took[len(took)/2]
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(1000*median, "median-ms")
		b.ReportMetric(1000*took[len(took)*99/100], "p99-ms")
		if ours > 0 {
			b.ReportMetric(median/ours, "times-bundled")
		}
		return median
	}
	ask := func(b *testing.B, dir string, every int) (took []float64, chosen []int) {
		model := localBrain(b, dir)
		for i := 0; i < len(questions); i += every {
			began := time.Now()
			answer, _, err := model.Ask(b.Context(), questions[i])
			took = append(took, time.Since(began).Seconds())
			if err != nil {
				b.Fatal(err)
			}
			chosen = append(chosen, slices.Index(questions[i].Options, answer.Action))
		}
		return took, chosen
	}
	b.Run("bundled", func(b *testing.B) {
		var took []float64
		took, choices = ask(b, "", 1)
		ours = 0
		ours = report(b, took)
	})
	b.Run("onnxruntime", func(b *testing.B) {
		dir := b.TempDir()
		if err := errors.Join(os.CopyFS(dir, os.DirFS("../provider/local/bundled")), os.Remove(filepath.Join(dir, "weights.npz"))); err != nil {
			b.Fatal(err)
		}
		took, chosen := ask(b, dir, 1)
		if choices != nil && !slices.Equal(chosen, choices) {
			b.Error("the choices differ")
		}
		report(b, took)
	})
	b.Run("python", func(b *testing.B) {
		var requests []any
		for _, q := range questions {
			requests = append(requests, map[string]any{"state": brain.StateText(q.ChoicePrompt.State), "questions": append(brain.Items{q.ChoicePrompt.Choice}, q.ChoicePrompt.Side...)})
		}
		input, errIn := json.Marshal(requests)
		python := exec.CommandContext(b.Context(), testenv.Python(b, "train/requirements.txt", "onnxruntime", "tokenizers"), "../../scripts/onnx_peer.py", "../provider/local/bundled")
		python.Stdin, python.Stderr = bytes.NewReader(input), b.Output()
		out, err := python.Output()
		var results []struct {
			Choice  int
			Seconds float64
		}
		if err := errors.Join(errIn, err, json.Unmarshal(out, &results)); err != nil {
			b.Fatal(err)
		}
		var took []float64
		for i, r := range results {
			took = append(took, r.Seconds)
			if choices != nil && r.Choice != choices[i] {
				b.Errorf("the choices differ on\n%s", questions[i].ChoicePrompt.Text())
			}
		}
		report(b, took)
	})
	b.Run("laya-size", func(b *testing.B) {
		took, _ := ask(b, testenv.Folder(b, "ERRANT_LAYA_LARGE", "python scripts/laya_model.py large DIR"), len(questions)/15)
		report(b, took)
	})
}
