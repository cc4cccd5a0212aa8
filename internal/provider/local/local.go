// Package local is the brain that runs a System-1 model in this process. It works out the bundled one, and any other that
// train/ has made, by itself. ONNX Runtime runs Laya, and any other folder with Laya's five inputs.
//
// A model is loaded once, and all the brains that name it share it.
package local

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/local/reader"
)

// Provider makes local brains.
var Provider = brain.Provider{Kind: "local", Takes: "[:laya|:DIR]", Judges: true, New: newJudge, Parser: reader.Bundled{}}

// The graph beside these is what the tests compare the network with.
//
//go:embed bundled/weights.npz bundled/laya_config.json bundled/training.json bundled/tokenizer
var bundled embed.FS

// model is a loaded folder. It is safe for concurrent use.
type model struct {
	*folder
	engine
	// version names the model by its content.
	version string
}

// engine is a network or an ONNX graph, which all the brains of a model share.
type engine interface{ newRunner() runner }

// runner gives the logits of each row's options. One goroutine at a time may use it.
type runner interface {
	run(ctx context.Context, rows []row) ([][]float64, error)
}

var loaded struct {
	sync.Mutex
	byDir map[string]*model
}

func newJudge(spec brain.Spec, setup brain.Setup) (brain.Instance, error) {
	if spec.URL != "" {
		return brain.Instance{}, errors.New("it runs in this process and takes no server; for a server, use jev@URL")
	}
	m, err := load(spec.Model, setup)
	if err != nil {
		return brain.Instance{}, err
	}
	return brain.Instance{Brain: &judge{m, newSequencer(m.folder), m.newRunner()}, Price: &brain.Price{}, Account: m.version, Trained: m.training.saw}, nil
}

func load(name string, setup brain.Setup) (*model, error) {
	files, dir, err := locate(name, setup)
	if err != nil {
		return nil, err
	}
	loaded.Lock()
	defer loaded.Unlock()
	if m := loaded.byDir[dir]; m != nil {
		return m, nil
	}
	m := &model{}
	m.folder, err = readFolder(files, dir)
	if err != nil {
		return nil, err
	}
	var digest string
	if m.trained() {
		m.engine, digest, err = openNetwork(m.folder)
	} else {
		m.engine, digest, err = openGraph(m.folder, setup)
	}
	if err != nil {
		return nil, err
	}
	m.version = filepath.Base(cmp.Or(dir, "bundled")) + "-" + digest
	if loaded.byDir == nil {
		loaded.byDir = map[string]*model{}
	}
	loaded.byDir[dir] = m
	return m, nil
}

func locate(name string, setup brain.Setup) (files fs.FS, dir string, err error) {
	switch {
	case name == "":
		files, err = fs.Sub(bundled, "bundled")
		return files, "", err
	case strings.EqualFold(name, Laya.Name):
		dir = Laya.Dir(setup.Data)
		return os.DirFS(dir), dir, Laya.check(dir)
	}
	// No shell expands a tilde that follows a colon.
	if rest, home := strings.CutPrefix(name, "~/"); home {
		name = filepath.Join(setup.Env("HOME", "USERPROFILE"), rest)
	}
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return nil, "", fmt.Errorf("%s is not a folder; give the one that holds %s, or use local or local:%s", name, graphNames[0], Laya.Name)
	}
	dir, err = filepath.Abs(name)
	return os.DirFS(dir), dir, err
}

// judge is one brain's use of a model, with its scratch memory.
type judge struct {
	model *model
	*sequencer
	runner
}

// Ask implements brain.Brain.
func (j *judge) Ask(ctx context.Context, q brain.Question) (brain.Answer, brain.Trace, error) {
	return brain.Weigh(ctx, j, q)
}

// Fits implements brain.Judge.
func (j *judge) Fits(state string, items []brain.Item) bool {
	tokens := len(j.tokens(state))
	// A head is at most head_max_len and its three separators, unless it has very many options.
	return !slices.ContainsFunc(items, func(item brain.Item) bool {
		surely := tokens <= j.MaxLen-j.HeadMaxLen-4 && len(item.Criteria)*leastOption <= j.HeadMaxLen-headReserve
		return !surely && tokens > j.room(j.head(item))
	})
}

// Judge implements brain.Judge.
func (j *judge) Judge(ctx context.Context, state string, items []brain.Item) ([][]float64, brain.Trace, error) {
	defer clear(j.texts)
	trace := brain.Trace{Version: j.model.version, Prompt: brain.Transcript(state, items...)}
	rows := make([]row, len(items))
	for i, item := range items {
		var err error
		rows[i], err = j.row(state, item)
		if err != nil {
			return nil, trace, err
		}
		for _, cut := range rows[i].cuts {
			if !slices.Contains(trace.Cuts, cut) {
				trace.Cuts = append(trace.Cuts, cut)
			}
		}
		trace.In += len(rows[i].ids)
	}
	odds, err := j.run(ctx, rows)
	if err != nil {
		return nil, trace, brain.Faultf(brain.Unavailable, "its model failed: %v", err)
	}
	var raw []byte
	for i, logits := range odds {
		if !softmax(logits, j.temperature(items[i].Type, len(logits))) {
			return nil, trace, brain.Faultf(brain.BadAnswer, "its model gave something other than a number")
		}
		raw = fmt.Appendf(raw, "%s: %.4f\n", items[i].ID, logits)
	}
	trace.Raw = string(raw)
	return odds, trace, nil
}

// softmax turns logits into probabilities in place, and reports whether they are numbers.
func softmax(logits []float64, temperature float64) bool {
	top, total := slices.Max(logits), 0.0
	for i, logit := range logits {
		logits[i] = math.Exp((logit - top) / temperature)
		total += logits[i]
	}
	for i := range logits {
		logits[i] /= total
	}
	return !math.IsNaN(total)
}
