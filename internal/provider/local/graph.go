//go:build cgo

package local

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	ort "github.com/yalue/onnxruntime_go"
)

var inputNames = []string{"input_ids", "attention_mask", "marker_pos", "marker_mask", "qtype"}

const (
	outputName = "logits"
	// A graph of more bytes than this, with its weights, gains from every core. A smaller one only waits for them.
	largeGraph = 16 << 20
)

// graph is an ONNX session. It is safe for concurrent use.
type graph struct {
	session *ort.DynamicAdvancedSession
	digest  string
	large   bool
	padding int32
	// Some exports fix the rows, tokens or options of a batch, and one takes its marker_mask as numbers.
	fixed      [3]int
	numberMask bool
}

// openGraph also returns a digest of it.
func openGraph(f *folder, setup brain.Setup) (engine, string, error) {
	if err := startRuntime(setup); err != nil {
		return nil, "", err
	}
	g := &graph{padding: f.pad}
	weights, err := g.measure(f)
	if err != nil {
		return nil, "", f.faultf(f.graphName, "%w", err)
	}
	if err := g.open(f); err != nil {
		// The runtime names a tensor, and not the file that it could not be read from.
		if said := strings.ToLower(err.Error()); strings.Contains(said, "external") || strings.Contains(said, path.Base(strings.ToLower(weights))) {
			return nil, "", f.faultf(weights, "it is missing, cut short or another model's (%s)", brief(err))
		}
		return nil, "", f.faultf(f.graphName, "%s", brief(err))
	}
	if err := g.try(f); err != nil {
		return nil, "", errors.Join(err, g.session.Destroy())
	}
	return g, g.digest, nil
}

// brief is the runtime's message without its source locations.
func brief(err error) string {
	words := slices.DeleteFunc(strings.Fields(err.Error()), func(word string) bool { return strings.Contains(word, ".cc:") || strings.Contains(word, "::") })
	return fmt.Sprintf("%.300s", strings.TrimSuffix(strings.Join(words, " "), "."))
}

// measure sizes and digests a graph, and names the file that its weights would be in.
func (g *graph) measure(f *folder) (weights string, err error) {
	sum, size := sha256.New(), int64(0)
	weights = f.graphName + ".data"
	for _, name := range []string{f.graphName, f.graphName + ".data", f.graphName + "_data"} {
		file, err := f.files.Open(name)
		if err != nil && name != f.graphName {
			continue
		} else if err != nil {
			return "", err
		}
		info, errStat := file.Stat()
		_, err = io.Copy(sum, io.LimitReader(file, largeGraph))
		if err := errors.Join(err, errStat, file.Close()); err != nil {
			return "", err
		}
		size += info.Size()
		if name != f.graphName {
			weights = name
		}
	}
	fmt.Fprint(sum, size, f.config)
	g.digest, g.large = fmt.Sprintf("%.4x", sum.Sum(nil)), size > largeGraph
	return weights, nil
}

func (g *graph) open(f *folder) error {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return err
	}
	defer options.Destroy() //nolint:errcheck // It only frees memory.
	threads := 1
	if g.large {
		threads = runtime.GOMAXPROCS(0)
	}
	// Spinning threads would take the cores from the game between questions.
	if err := errors.Join(options.SetIntraOpNumThreads(threads), options.SetInterOpNumThreads(1), options.SetMemPattern(false),
		options.SetLogSeverityLevel(ort.LoggingLevelFatal), options.AddSessionConfigEntry("session.intra_op.allow_spinning", "0")); err != nil {
		return err
	}
	if err := g.inspect(f.path(f.graphName)); err != nil {
		return err
	}
	g.session, err = ort.NewDynamicAdvancedSession(f.path(f.graphName), inputNames, []string{outputName}, options)
	return err
}

// inspect checks what a graph declares. With nothing optimised or packed, that takes no time even for a large one.
func (g *graph) inspect(file string) error {
	options, err := ort.NewSessionOptions()
	if err != nil {
		return err
	}
	defer options.Destroy() //nolint:errcheck // It only frees memory.
	if err := errors.Join(options.SetGraphOptimizationLevel(ort.GraphOptimizationLevelDisableAll),
		options.SetLogSeverityLevel(ort.LoggingLevelFatal), options.AddSessionConfigEntry("session.disable_prepacking", "1")); err != nil {
		return err
	}
	inputs, outputs, err := ort.GetInputOutputInfoWithOptions(file, options)
	if err != nil {
		return fmt.Errorf("it is cut short or is no ONNX graph (%w)", err)
	}
	var names []string
	for _, in := range inputs {
		names = append(names, in.Name)
		switch {
		case len(in.Dimensions) != 2:
		case in.Name == "input_ids":
			g.fixed[0], g.fixed[1] = int(max(in.Dimensions[0], 0)), int(max(in.Dimensions[1], 0))
		case in.Name == "marker_mask":
			g.fixed[2], g.numberMask = int(max(in.Dimensions[1], 0)), in.DataType == ort.TensorElementDataTypeInt64
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(names)), slices.Sorted(slices.Values(inputNames))) {
		return fmt.Errorf("it takes %s, where a decision model takes %s", strings.Join(names, ", "), strings.Join(inputNames, ", "))
	} else if !slices.ContainsFunc(outputs, func(out ort.InputOutputInfo) bool { return out.Name == outputName }) {
		return errors.New("it has no output called " + outputName)
	}
	return nil
}

// try runs the graph, to learn whether it takes a batch and whether the tokenizer is its own.
func (g *graph) try(f *folder) error {
	mismatch := func(why string) error {
		return f.faultf(f.tokensName, "it is not the tokenizer of %s (%s)", f.graphName, why)
	}
	if meta, err := g.session.GetModelMetadata(); err == nil {
		digest, named, _ := meta.LookupCustomMetadataMap(digestKey)
		_ = meta.Destroy()
		if named && digest != f.vocabulary.Digest() {
			return mismatch("their vocabularies differ")
		}
	}
	trial := func(token int32, rows int) error {
		r := row{ids: []int32{f.cls, token, f.sep, f.mask, token, f.mask, token, f.sep, f.sep}, markers: []int{3, 5}, kind: qtypes[0]}
		_, err := g.newRunner().run(context.Background(), slices.Repeat([]row{r}, rows))
		return err
	}
	err := trial(f.vocabulary.Last(), 2)
	if err != nil && g.fixed[0] == 0 {
		g.fixed[0] = 1 // A graph that was traced with one row may take no more.
		err = trial(f.vocabulary.Last(), 1)
	}
	if err != nil && strings.Contains(err.Error(), "out of data bounds") {
		return mismatch("it has more tokens than the graph")
	} else if err != nil {
		return f.faultf(f.graphName, "it fails to run (%s)", brief(err))
	}
	return nil
}
