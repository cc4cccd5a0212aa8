package local

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/local/bpe"
)

// The files of a model folder. Where there are several names, the first that exists is read.
var (
	graphNames    = []string{"laya.onnx", "model.onnx", "onnx/model.onnx"}
	configNames   = []string{"laya_config.json", "rl_agent_config.json"}
	tokensNames   = []string{"tokenizer/tokenizer.json", "tokenizer.json"}
	specialsNames = []string{"tokenizer/tokenizer_config.json", "tokenizer_config.json"}
)

const (
	trainingName = "training.json"
	// trainingFormat is the newest training.json that this release reads.
	trainingFormat = 2
	// digestKey is the name under which a graph of train/'s has the digest of its vocabulary.
	digestKey = "tokenizer_digest"
	// mostJSON is the most bytes in any of a folder's files that ONNX Runtime does not read.
	mostJSON = 64 << 20
	// A temperature is held to this range, since Laya ships one that makes guesses look certain.
	coldest, hottest = 0.5, 5
)

// folder is all of a model but its graph. It is immutable.
type folder struct {
	files fs.FS
	// dir is where it is on disk. It is empty for the bundled model.
	dir                   string
	graphName, tokensName string
	config
	vocabulary          *bpe.Vocabulary
	cls, sep, pad, mask int32
	maskText            string
	training            training
}

type config struct {
	MaxLen      int                `json:"max_len"`
	HeadMaxLen  int                `json:"head_max_len"`
	Temperature []float64          `json:"temperature"`
	ByOptions   map[string]float64 `json:"temperature_by_options"`
	Layout      string             `json:"option_layout"`
	// OptionMaxLen is train/'s own. Laya's configuration leaves it out.
	OptionMaxLen int `json:"option_max_len"`
}

// training is what train/ records. Seeds holds, for each game, ranges with both ends.
type training struct {
	Format int
	Shape  shape
	Seeds  map[string][][2]uint64
}

func (t training) saw(game string, seed uint64) bool {
	return slices.ContainsFunc(t.Seeds[game], func(r [2]uint64) bool { return r[0] <= seed && seed <= r[1] })
}

// special is a token's text, which some files write as an object.
type special string

func (s *special) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(s))
	}
	return json.Unmarshal(data, &struct{ Content *special }{s})
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// faultf blames one of the folder's files.
func (f *folder) faultf(name, format string, args ...any) error {
	return fmt.Errorf("%s: %w; copy or download the model's folder again, whole", f.path(name), fmt.Errorf(format, args...))
}

func (f *folder) find(names []string) (string, error) {
	for _, name := range names {
		if info, err := fs.Stat(f.files, name); err == nil && info.Mode().IsRegular() {
			return name, nil
		}
	}
	return "", f.faultf(names[0], "there is no such file")
}

func (f *folder) read(names []string) (name string, data []byte, err error) {
	name, err = f.find(names)
	if err != nil {
		return "", nil, err
	}
	if info, err := fs.Stat(f.files, name); err == nil && info.Size() > mostJSON {
		return "", nil, f.faultf(name, "it is larger than the limit of %d MB", mostJSON>>20)
	}
	data, err = fs.ReadFile(f.files, name)
	if err != nil {
		return "", nil, f.faultf(name, "%w", errors.Unwrap(err))
	}
	return name, bytes.TrimPrefix(data, []byte("\ufeff")), nil
}

func (f *folder) readJSON(names []string, into any) (name string, err error) {
	name, data, err := f.read(names)
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return "", f.faultf(name, "it is cut short or is not the JSON expected (%w)", err)
	}
	return name, nil
}

func readFolder(files fs.FS, dir string) (f *folder, err error) {
	f = &folder{files: files, dir: dir}
	f.graphName, err = f.find(graphNames)
	// Other exports name the graph for their model.
	if found, _ := fs.Glob(files, "*.onnx"); err != nil && len(found) == 1 {
		f.graphName = found[0]
	} else if err != nil && !f.trained() {
		return nil, err
	}
	if err := cmp.Or(f.readConfig(), f.readTokenizer()); err != nil {
		return nil, err
	}
	if _, absent := f.find([]string{trainingName}); absent == nil {
		_, err = f.readJSON([]string{trainingName}, &f.training)
		if f.training.Format > trainingFormat {
			err = fmt.Errorf("%s was written by a newer Errant (format %d); upgrade", f.path(trainingName), f.training.Format)
		}
	}
	return f, err
}

// trained reports whether it has the files by which a model of train/'s is run without ONNX Runtime.
func (f *folder) trained() bool {
	_, noWeights := f.find([]string{weightsName})
	_, noShape := f.find([]string{trainingName})
	return noWeights == nil && noShape == nil
}

func (f *folder) readConfig() error {
	f.OptionMaxLen = optionTokens
	name, err := f.readJSON(configNames, &f.config)
	switch {
	case err != nil:
		return err
	case f.Layout != "" && f.Layout != "sequential":
		return fmt.Errorf("%s: its option_layout %.20q takes other inputs than the five of Laya's ONNX graph; use a sequential model", f.path(name), f.Layout)
	case f.HeadMaxLen < 16 || f.MaxLen <= f.HeadMaxLen || f.MaxLen > 1<<15:
		return f.faultf(name, "it needs a head_max_len of 16 or more, and a max_len above that and up to 32768")
	case f.OptionMaxLen < leastOption:
		return f.faultf(name, "it needs an option_max_len of %d or more", leastOption)
	}
	return nil
}

func (f *folder) readTokenizer() (err error) {
	var data []byte
	f.tokensName, data, err = f.read(tokensNames)
	if err != nil {
		return err
	}
	f.vocabulary, err = bpe.Load(data)
	if err != nil {
		return f.faultf(f.tokensName, "%w", err)
	}
	var specials struct {
		CLS  special `json:"cls_token"`
		SEP  special `json:"sep_token"`
		Pad  special `json:"pad_token"`
		Mask special `json:"mask_token"`
	}
	name, err := f.readJSON(specialsNames, &specials)
	if err != nil {
		return err
	}
	var unknown []string
	id := func(field string, text special) int32 {
		id := f.vocabulary.ID(string(text))
		if id < 0 {
			unknown = append(unknown, field)
		}
		return id
	}
	f.cls, f.sep, f.pad, f.mask = id("cls_token", specials.CLS), id("sep_token", specials.SEP), id("pad_token", specials.Pad), id("mask_token", specials.Mask)
	f.maskText = string(specials.Mask)
	if len(unknown) > 0 {
		return f.faultf(name, "%s has no token for its %s", f.tokensName, strings.Join(unknown, ", "))
	}
	return nil
}

var qtypes = []brain.Type{brain.TypeChoice, brain.TypeScore, brain.TypeYesNo}

// temperature is what the logits of a question with k answers are divided by.
func (c config) temperature(kind brain.Type, k int) float64 {
	bucket := "11+"
	switch {
	case k <= 2:
		bucket = "2"
	case k <= 5:
		bucket = "3-5"
	case k <= 10:
		bucket = "6-10"
	}
	t, listed := c.ByOptions[string(kind)+":"+bucket]
	if i := slices.Index(qtypes, kind); !listed && i < len(c.Temperature) {
		t = c.Temperature[i]
	} else if !listed {
		t = 1
	}
	return min(max(t, coldest), hottest)
}
