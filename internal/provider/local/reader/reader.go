// Package reader is the part of the bundled model that reads an owner's plain words. train/reader.py defines its network.
package reader

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/local/tensor"
)

var (
	//go:embed bundled/weights.npz
	weightsFile []byte
	//go:embed bundled/training.json
	trainingFile []byte
	//go:embed bundled/pieces.txt
	piecesFile string
	//go:embed bundled/common.txt
	commonFile string
)

// Bundled is a [brain.Parser]. It unpacks the model when it is first asked, which then holds about 40 MB.
type Bundled struct{}

var unpacked = sync.OnceValue(func() *model {
	m, err := load()
	if err != nil {
		panic(fmt.Errorf("the bundled reader is damaged, so this Errant must be built again: %w", err))
	}
	return m
})

// Kind implements brain.Parser.
func (Bundled) Kind() string { return "local" }

// Parse implements brain.Parser.
func (Bundled) Parse(words []brain.Word) []brain.Parse { return unpacked().parse(words) }

// Likeness implements brain.Parser.
func (Bundled) Likeness(a, b string) float64 { return unpacked().likeness(a, b) }

// Respell implements brain.Parser.
func (Bundled) Respell(word string) (meant string, known bool) { return unpacked().respell(word) }

// model is immutable, but for its pool.
type model struct {
	vocabulary
	shape   shape
	symbols []string

	place, mark, symbol, step  tensor.Matrix
	norm, bridged, begun       tensor.Norm
	encoder, decoder           []layer
	joins, bridge, choose, aim tensor.Linear

	arenas sync.Pool
}

type shape struct {
	Symbols, Marks, Words, Steps int
	Encoder, Decoder             stack
}

type stack struct{ Layers, Width, Hidden, Heads int }

// layer is one of BERT's.
type layer struct {
	query, key, value, merge, widen, narrow tensor.Linear
	mixed, thought                          tensor.Norm
}

func load() (*model, error) {
	var about struct {
		Shape   shape
		Symbols []string
	}
	if err := json.Unmarshal(trainingFile, &about); err != nil {
		return nil, err
	}
	s, w := about.Shape, tensor.OpenWeights(bytes.NewReader(weightsFile), int64(len(weightsFile)))
	wide, narrow := s.Encoder.Width, s.Decoder.Width
	m := &model{
		vocabulary: newVocabulary(w, wide), shape: s, symbols: about.Symbols,
		place: w.Matrix("place.weight", s.Words, wide), mark: w.Matrix("mark.weight", s.Marks, wide), norm: w.Norm("norm", wide),
		encoder: s.Encoder.load(w, "encoder"), joins: w.Linear("joins", wide, 1), bridge: w.Linear("bridge", wide, narrow), bridged: w.Norm("bridged", narrow),
		symbol: w.Matrix("symbol.weight", s.Symbols, narrow), step: w.Matrix("step.weight", s.Steps, narrow), begun: w.Norm("begun", narrow),
		decoder: s.Decoder.load(w, "decoder"), choose: w.Linear("choose", narrow, s.Symbols), aim: w.Linear("aim", narrow, narrow),
	}
	m.arenas.New = func() any { return new(tensor.Arena) }
	return m, w.Err()
}

func (s stack) load(w *tensor.Weights, name string) []layer {
	layers := make([]layer, s.Layers)
	for i := range layers {
		at := fmt.Sprintf("%s.%d.", name, i)
		square := func(part string) tensor.Linear { return w.Linear(at+part, s.Width, s.Width) }
		layers[i] = layer{
			query: square("query"), key: square("key"), value: square("value"), merge: square("merge"), mixed: w.Norm(at+"mixed", s.Width),
			widen: w.Linear(at+"widen", s.Width, s.Hidden), narrow: w.Linear(at+"narrow", s.Hidden, s.Width), thought: w.Norm(at+"thought", s.Width),
		}
	}
	return layers
}

// show adds some rows to what a layer attends to.
func (l *layer) show(a *tensor.Arena, to tensor.Attention, x tensor.Matrix) {
	to.Append(l.key.Apply(a, x), l.value.Apply(a, x))
}

// apply shows the layer its own input, and returns its output.
func (l *layer) apply(a *tensor.Arena, attention tensor.Attention, x tensor.Matrix, sees [][]bool) tensor.Matrix {
	l.show(a, attention, x)
	merged := l.merge.Apply(a, attention.Attend(a, l.query.Apply(a, x), sees))
	merged.Add(x)
	x = l.mixed.Apply(a, merged)
	thought := l.narrow.Apply(a, l.widen.Apply(a, x).GELU())
	thought.Add(x)
	return l.thought.Apply(a, thought)
}

// encode returns a row for each word, and for the two tokens around them.
func (m *model) encode(a *tensor.Arena, words []brain.Word) tensor.Matrix {
	s := m.shape.Encoder
	words = append(append([]brain.Word{{Text: "[CLS]"}}, words...), brain.Word{Text: "[SEP]"})
	x := a.Matrix(len(words), s.Width)
	for i, word := range words {
		m.embed(x.Row(i), word.Text)
		for bit := range m.shape.Marks {
			if word.Marks>>bit&1 == 1 {
				tensor.AddScaled(x.Row(i), m.mark.Row(bit), 1)
			}
		}
	}
	x.Add(m.place)
	x = m.norm.Apply(a, x)
	for i := range m.encoder {
		x = m.encoder[i].apply(a, a.Attention(s.Heads, s.Width, x.Rows), x, nil)
	}
	return x
}
