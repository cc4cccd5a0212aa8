package local

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/testenv"
)

// toy is from "python scripts/laya_model.py toy DIR".
const toy = "testdata/toy"

func open(t *testing.T, dir string) (brain.Instance, error) {
	t.Helper()
	setup := brain.Setup{Getenv: os.Getenv, Data: t.TempDir()}
	_, err := newJudge(brain.Spec{Model: toy}, setup)
	testenv.Runtime(t, err)
	return newJudge(brain.Spec{Model: dir}, setup)
}

// vectors are what the tokenizers and laya packages made of a folder.
type vectors struct {
	Texts []struct {
		Sort, Text string
		IDs        []int32
	}
	Cases []struct {
		State string
		Rows  []struct {
			Item    brain.Item
			IDs     []int32
			Markers []int
			Odds    []float64
		}
	}
}

// beside runs a test on the toy, and on a model with Laya's own tokenizer.
func beside(t *testing.T, test func(t *testing.T, dir string, f *folder, v vectors)) {
	run := func(t *testing.T, dir string) {
		var v vectors
		f, err := readFolder(os.DirFS(dir), dir)
		if err == nil {
			_, err = f.readJSON([]string{"vectors.json"}, &v)
		}
		if err != nil || len(v.Texts) == 0 || len(v.Cases) == 0 {
			t.Fatalf("there are no vectors: %v", err)
		}
		test(t, dir, f, v)
	}
	t.Run("toy", func(t *testing.T) { run(t, toy) })
	t.Run("laya", func(t *testing.T) {
		run(t, testenv.Folder(t, "ERRANT_LAYA_SMALL", "python scripts/laya_model.py small DIR"))
	})
}

func TestTheTokenizerMatchesHuggingFaces(t *testing.T) {
	beside(t, func(t *testing.T, _ string, f *folder, v vectors) {
		encoder := f.vocabulary.Encoder()
		for _, want := range v.Texts {
			if got := encoder.Append(nil, want.Text); !slices.Equal(got, want.IDs) {
				t.Errorf("%s %+q:\n got %v\nwant %v", want.Sort, want.Text, got, want.IDs)
			}
		}
	})
}

func TestTheSequenceMatchesLayas(t *testing.T) {
	beside(t, func(t *testing.T, _ string, f *folder, v vectors) {
		s, cuts := newSequencer(f), ""
		for _, c := range v.Cases {
			for _, want := range c.Rows {
				got, err := s.row(c.State, want.Item)
				cuts += strings.Join(got.cuts, "\n")
				if err != nil || !slices.Equal(got.ids, want.IDs) || !slices.Equal(got.markers, want.Markers) {
					t.Errorf("%+v: %v\n got %v\nwant %v", want.Item, err, got.ids, want.IDs)
				}
				if fits := (&judge{sequencer: s}).Fits(c.State, []brain.Item{want.Item}); fits == strings.Contains(strings.Join(got.cuts, " "), "state was cut") {
					t.Errorf("it fits: %v, and the cuts are %q", fits, got.cuts)
				}
			}
		}
		for _, kind := range []string{"the state was cut", "options were cut", "the instructions were cut", "read alike"} {
			if !strings.Contains(cuts, kind) {
				t.Errorf("no vector had a cut of which it was said that %q", kind)
			}
		}
	})
}

func TestTheOddsMatchLayas(t *testing.T) {
	beside(t, func(t *testing.T, dir string, _ *folder, v vectors) {
		instance, err := open(t, dir)
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range v.Cases[:min(len(v.Cases), 50)] {
			var items []brain.Item
			for _, r := range c.Rows {
				items = append(items, r.Item)
			}
			got, _, err := instance.Brain.(brain.Judge).Judge(t.Context(), c.State, items)
			for i, want := range c.Rows {
				if err != nil || !slices.EqualFunc(got[i], want.Odds, func(a, b float64) bool { return math.Abs(a-b) < 2e-4 }) {
					t.Fatalf("%s: %v\n got %.4f\nwant %.4f", want.Item.Type, err, got, want.Odds)
				}
			}
		}
	})
}

func TestAWrongFolderNamesTheFile(t *testing.T) {
	cut := func(data []byte) []byte { return data[:len(data)/2] }
	with := func(text string) func([]byte) []byte { return func([]byte) []byte { return []byte(text) } }
	swap := func(from, to string) func([]byte) []byte {
		return func(data []byte) []byte { return []byte(strings.Replace(string(data), from, to, 1)) }
	}
	const tokens, specials = "tokenizer/tokenizer.json", "tokenizer/tokenizer_config.json"
	for _, c := range []struct {
		from, file string
		edit       func([]byte) []byte
		says       string
	}{
		{toy, "laya.onnx", nil, "no such file"},
		{toy, "laya.onnx", cut, "cut short"},
		{toy, "laya.onnx", with(""), "cut short"},
		{toy, "laya.onnx", with("version https://git-lfs.github.com/spec/v1\n"), "no ONNX graph"},
		{toy, "laya.onnx", func(data []byte) []byte { return []byte(strings.ReplaceAll(string(data), "qtype", "xtype")) }, "it takes input_ids"},
		{toy, "laya.onnx.data", nil, "missing"},
		{toy, "laya.onnx.data", cut, "cut short"},
		{toy, "rl_agent_config.json", cut, "cut short"},
		{toy, "rl_agent_config.json", with("{}"), "head_max_len"},
		{toy, "rl_agent_config.json", swap("{", `{"option_layout":"parallel",`), "sequential"},
		{toy, tokens, nil, "no such file"},
		{toy, tokens, cut, "cut short"},
		{toy, tokens, swap(`"type":"ByteLevel"`, `"type":"Metaspace"`), "Metaspace"},
		{toy, tokens, swap(`"vocab":{`, `"vocab":{"another":50000,`), "more tokens than the graph"},
		{toy, specials, swap("[MASK]", "<mask>"), "mask_token"},
		{"bundled", "laya_config.json", nil, "no such file"},
		{"bundled", tokens, swap(`"[PAD]":0`, `"[PAD]":0,"another":7`), "vocabularies differ"},
		{"bundled", weightsName, cut, "cut short"},
		{"bundled", weightsName, swap("(96, 224)", "(224, 96)"), "damaged"},
		{"bundled", "training.json", swap(`"heads": 4`, `"heads": 5`), "no network's"},
		{"bundled", "training.json", swap(`"format": `, `"format": 9`), "newer Errant"},
	} {
		dir := t.TempDir()
		path, err := filepath.Join(dir, c.file), os.CopyFS(dir, os.DirFS(c.from))
		if data, _ := os.ReadFile(path); err == nil && c.edit != nil {
			err = os.WriteFile(path, c.edit(data), 0o600)
		} else if err == nil {
			err = os.Remove(path)
		}
		if err != nil {
			t.Fatal(err)
		}
		if _, err := open(t, dir); err == nil || !strings.HasPrefix(strings.Replace(err.Error(), " ", ":", 1), path+":") || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%s: got %v, want %q", c.file, err, c.says)
		}
	}
}

func TestAFolderSavedOnWindowsOpens(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my model@2")
	if err := os.CopyFS(dir, os.DirFS("bundled")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"laya_config.json", "training.json", "tokenizer/tokenizer.json", "tokenizer/tokenizer_config.json"} {
		data, _ := os.ReadFile(filepath.Join(dir, name))
		if err := os.WriteFile(filepath.Join(dir, name), []byte("\ufeff"+strings.ReplaceAll(string(data), "\n", "\r\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	list, err := brain.ParseList("Local:"+dir, []brain.Provider{Provider})
	if err != nil {
		t.Fatal(err)
	}
	if instance, err := open(t, list[0].Model); err != nil || !instance.Trained("pacman", 10_000) || instance.Trained("pacman", 200) {
		t.Errorf("%v", err)
	}
}

func TestTheBundledModelIsKeptOffTheTestSeeds(t *testing.T) {
	var about training
	data, _ := bundled.ReadFile("bundled/" + trainingName)
	if err := json.Unmarshal(data, &about); err != nil || len(about.Seeds) != 4 {
		t.Fatalf("trained on %v (%v)", about.Seeds, err)
	}
	for game, ranges := range about.Seeds {
		if ranges[0][0] < 10_000 || ranges[len(ranges)-1][1] > 19_999 {
			t.Errorf("%s: %v", game, ranges)
		}
	}
}
