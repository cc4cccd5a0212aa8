package local

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/testenv"
)

// requests are like the games', with some words that the model has not met, and the special tokens as text.
func requests(t *testing.T, f *folder) (all [][]row) {
	dice, s := rand.New(rand.NewPCG(1, 2)), newSequencer(f)
	facts := strings.Split("ghost coming 2 away|room 40|dot in 1|can be caught|dead end|turns back|power in 18|12 steps|hp 9 of 20|žluťoučký kůň|[CLS]|[PAD] [MASK]|", "|")
	text := func(gap string) string {
		var some []string
		for range dice.IntN(6) {
			some = append(some, facts[dice.IntN(len(facts))])
		}
		return strings.Join(some, gap)
	}
	for range 150 {
		item, state := brain.Item{Type: qtypes[dice.IntN(len(qtypes))], Instructions: "Which way?"}, text("; ")
		for len(item.Criteria) < 2 || item.Type != brain.TypeYesNo && dice.IntN(5) > 0 {
			item.Criteria = append(item.Criteria, brain.Criterion{Label: []string{"north", "west", "get:wood"}[dice.IntN(3)], Text: text(", ")})
		}
		var rows []row
		for range 3 {
			r, err := s.row(state, item)
			if err != nil {
				t.Fatal(err)
			}
			rows, item.Criteria = append(rows, r), append(item.Criteria[1:], item.Criteria[0])
			if dice.IntN(4) == 0 {
				state = text(" [SEP] ")
			}
		}
		all = append(all, rows)
	}
	return all
}

func TestTheNetworkMatchesONNXRuntime(t *testing.T) {
	f, err := readFolder(os.DirFS("bundled"), "bundled")
	if err != nil {
		t.Fatal(err)
	}
	network, _, err := openNetwork(f)
	if err != nil {
		t.Fatal(err)
	}
	loaded.Lock()
	graph, _, err := openGraph(f, brain.Setup{Getenv: os.Getenv, Data: t.TempDir()})
	loaded.Unlock()
	testenv.Runtime(t, err)
	ours, theirs, worst := network.newRunner(), graph.newRunner(), 0.0
	for _, rows := range requests(t, f) {
		got, _ := ours.run(t.Context(), rows)
		want, err := theirs.run(t.Context(), rows)
		if !slices.EqualFunc(slices.Concat(got...), slices.Concat(want...), func(a, b float64) bool {
			worst = max(worst, math.Abs(a-b))
			return worst < 1e-4
		}) || err != nil {
			t.Fatalf("%v, %v:\n got %v\nwant %v", rows, err, got, want)
		}
	}
	t.Logf("the logits differ by at most %.1e", worst)
}

func TestATrainedFolderNeedsOnlyItsWeightsOrOnlyItsGraph(t *testing.T) {
	for _, absent := range []string{"laya.onnx", weightsName} {
		t.Run(absent, func(t *testing.T) {
			dir := t.TempDir()
			if err := os.CopyFS(dir, os.DirFS("bundled")); err != nil || os.Remove(filepath.Join(dir, absent)) != nil {
				t.Fatal(err)
			}
			instance, err := newJudge(brain.Spec{Model: dir}, brain.Setup{Getenv: os.Getenv, Data: t.TempDir()})
			if absent == weightsName {
				testenv.Runtime(t, err)
			} else if err != nil {
				t.Fatal(err)
			}
			ways := []brain.Criterion{{Label: "east", Text: "ghost coming 1 away, can be caught"}, {Label: "west", Text: "room 40, dot in 1"}}
			odds, _, err := instance.Brain.(brain.Judge).Judge(t.Context(), "touching a ghost kills", []brain.Item{{Type: brain.TypeChoice, Instructions: "Which way?", Criteria: ways}})
			if err != nil || odds[0][1] < 0.9 {
				t.Error(odds, err)
			}
		})
	}
}

// testdata/format1 is the model that the first release bundled, without its graph. The odds are those that ONNX Runtime gave.
func TestAFolderOfFormat1AnswersAsItDid(t *testing.T) {
	instance, err := newJudge(brain.Spec{Model: "testdata/format1"}, brain.Setup{Getenv: os.Getenv})
	if err != nil {
		t.Fatal(err)
	}
	ways := []brain.Criterion{{Label: "east", Text: "ghost leaving 9 away, room 40, dot in 3"}, {Label: "west", Text: "room 40, dot in 4, turns back"}}
	odds, _, err := instance.Brain.(brain.Judge).Judge(t.Context(), "touching a ghost kills", []brain.Item{{Type: brain.TypeChoice, Instructions: "Which way?", Criteria: ways}})
	if err != nil || math.Abs(odds[0][0]-0.87629) > 1e-4 {
		t.Error(odds, err)
	}
}

func TestAllThatIsBundledIsUnder20MB(t *testing.T) {
	size := int64(0)
	for _, dir := range []string{"bundled", "reader/bundled"} {
		if err := fs.WalkDir(os.DirFS(dir), ".", func(_ string, d fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			info, err := d.Info()
			size += info.Size()
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	if size >= 20_000_000 {
		t.Errorf("it is %d bytes", size)
	}
}
