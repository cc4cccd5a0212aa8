package reader

import (
	"cmp"
	"math"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/local/tensor"
)

const (
	// The first two symbols, of which the first also begins a reading.
	end, pointer = 0, 1
	// The search follows up to beam readings at once, and none that is less likely than faint.
	beam, faint = 4, 0.004
)

// path is a reading so far. A step is the number of a symbol, or else the count of symbols and the row of a word.
type path struct {
	steps []int
	p     float64
	// sees marks the words and its own earlier steps, among all that the decoder has been shown.
	sees []bool
}

func likelier(a, b path) int { return cmp.Compare(b.p, a.p) }

// search decodes one sentence. The steps of all its paths go into the same attentions, and each path sees only its own.
type search struct {
	*model
	arena      *tensor.Arena
	memory     tensor.Matrix
	words      tensor.Linear
	attentions []tensor.Attention
}

func (m *model) parse(words []brain.Word) (parses []brain.Parse) {
	a := m.arenas.Get().(*tensor.Arena)
	defer m.arenas.Put(a)
	a.Reset()
	encoded := m.encode(a, words[:min(len(words), m.shape.Words-2)])
	s := search{model: m, arena: a, memory: m.bridged.Apply(a, m.bridge.Apply(a, encoded))}
	s.words = tensor.NewLinear(s.memory, nil)
	for i := range m.decoder {
		s.attentions = append(s.attentions, a.Attention(m.shape.Decoder.Heads, s.memory.Cols, s.memory.Rows+beam*m.shape.Steps))
		m.decoder[i].show(a, s.attentions[i], s.memory)
	}
	joins := m.joins.Apply(a, encoded)
	for _, found := range s.run() {
		parse := brain.Parse{P: found.p}
		for _, step := range found.steps[1 : len(found.steps)-1] {
			if step < len(m.symbols) {
				parse.Parts = append(parse.Parts, brain.Part{Symbol: m.symbols[step]})
				continue
			}
			first := step - len(m.symbols)
			after := first + 1
			for after < joins.Rows-1 && joins.Row(after)[0] > 0 {
				after++
			}
			parse.Parts = append(parse.Parts, brain.Part{From: first - 1, To: after - 1})
		}
		parses = append(parses, parse)
	}
	return parses
}

// run returns the paths that have ended, with the likeliest first.
func (s *search) run() (ended []path) {
	open := []path{{steps: []int{end}, p: 1, sees: slices.Repeat([]bool{true}, s.memory.Rows)}}
	for step := 0; step < s.shape.Steps && len(open) > 0; step++ {
		var next []path
		for i, odds := range s.advance(open, step) {
			// A reading points at neither of the tokens around the words.
			odds[pointer], odds[len(s.symbols)], odds[len(odds)-1] = 0, 0, 0
			for choice, p := range odds {
				longer := path{p: open[i].p * float64(p), sees: open[i].sees}
				if longer.p < faint {
					continue
				}
				longer.steps = append(slices.Clip(open[i].steps), choice)
				if choice == end {
					ended = append(ended, longer)
				} else {
					next = append(next, longer)
				}
			}
		}
		slices.SortStableFunc(next, likelier)
		open = next[:min(len(next), beam)]
	}
	slices.SortStableFunc(ended, likelier)
	return ended
}

// advance shows the decoder the latest step of each path, and returns the odds of the next.
func (s *search) advance(open []path, step int) (odds [][]float32) {
	a := s.arena
	y, sees := a.Matrix(len(open), s.memory.Cols), make([][]bool, len(open))
	for i := range open {
		last := open[i].steps[step]
		if word := last - len(s.symbols); word >= 0 {
			copy(y.Row(i), s.memory.Row(word))
			last = pointer
		}
		tensor.AddScaled(y.Row(i), s.symbol.Row(last), 1)
		tensor.AddScaled(y.Row(i), s.step.Row(step), 1)
		own := make([]bool, len(open))
		own[i] = true
		sees[i] = slices.Concat(open[i].sees, own)
		open[i].sees = sees[i]
	}
	y = s.begun.Apply(a, y)
	for i := range s.decoder {
		y = s.decoder[i].apply(a, s.attentions[i], y, sees)
	}
	symbols, words := s.choose.Apply(a, y), s.words.Apply(a, s.aim.Apply(a, y))
	for i := range open {
		logits := make([]float32, symbols.Cols+words.Cols)
		copy(logits, symbols.Row(i))
		tensor.AddScaled(logits[symbols.Cols:], words.Row(i), float32(1/math.Sqrt(float64(s.memory.Cols))))
		tensor.Softmax(logits)
		odds = append(odds, logits)
	}
	return odds
}
