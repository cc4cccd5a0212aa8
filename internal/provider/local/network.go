package local

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"

	"github.com/errant/errant/internal/provider/local/tensor"
)

const (
	weightsName = "weights.npz"
	// window is how many tokens are read together. The tokens below firstWord are the special ones.
	window, firstWord = 4, 4
	// mostSize bounds each size of a network.
	mostSize = 1 << 18
)

// shape has the sizes of a network.
type shape struct {
	Vocabulary, Embedding, Features, Width, Hidden, Heads, Layers int
	// Facts puts the sum of a token's whole fact in the last place of its window. It is false in format 1.
	Facts bool
}

func (s shape) valid() bool {
	sizes := []int{s.Vocabulary, s.Embedding, s.Features, s.Width, s.Hidden, s.Heads, s.Layers}
	return slices.Min(sizes) > 0 && slices.Max(sizes) <= mostSize && s.Width%s.Heads == 0
}

// network is a model that train/ has made, which needs no ONNX Runtime. train/model.py defines it. It is immutable.
type network struct {
	shape
	mask, sep   int32
	embed, kind tensor.Matrix
	// gates say how much of what came before each token reaches those after.
	gates                []float32
	read, option, shared tensor.Linear
	layers               []layer
	score                perceptron
}

type layer struct {
	think      perceptron
	norm       tensor.Norm
	mix, merge tensor.Linear
}

type perceptron struct {
	norm    tensor.Norm
	in, out tensor.Linear
}

func (p *perceptron) apply(a *tensor.Arena, x tensor.Matrix) tensor.Matrix {
	return p.out.Apply(a, p.in.Apply(a, p.norm.Apply(a, x)).ReLU())
}

// openNetwork also returns a digest of it.
func openNetwork(f *folder) (*network, string, error) {
	s := f.training.Shape
	if !s.valid() {
		return nil, "", f.faultf(trainingName, "its shape is no network's")
	}
	if err := f.checkTokenizer(); err != nil {
		return nil, "", err
	}
	_, data, err := f.read([]string{weightsName})
	if err != nil {
		return nil, "", err
	}
	w := tensor.OpenWeights(bytes.NewReader(data), int64(len(data)))
	perceptron := func(name string, out int) perceptron {
		return perceptron{w.Norm(name+".0", s.Width), w.Linear(name+".1", s.Width, s.Hidden), w.Linear(name+".3", s.Hidden, out)}
	}
	n := &network{
		shape: s, mask: f.mask, sep: f.sep, gates: w.Matrix("gate.weight", s.Vocabulary, 1).Data,
		embed: w.Matrix("embed.weight", s.Vocabulary, s.Embedding), kind: w.Matrix("kind.weight", len(qtypes), s.Width),
		read: w.Linear("read", window*s.Embedding, s.Features), option: w.Linear("option", s.Features, s.Width),
		shared: tensor.NewLinear(w.Matrix("shared.weight", s.Width, s.Features), nil), score: perceptron("score", 1),
	}
	for i := 0; i < s.Layers && w.Err() == nil; i++ {
		name := fmt.Sprintf("layers.%d.", i)
		n.layers = append(n.layers, layer{
			perceptron(name+"think", s.Width), w.Norm(name+"mix.0", s.Width), w.Linear(name+"mix.1", s.Width, 3*s.Width), w.Linear(name+"merge", s.Width, s.Width),
		})
	}
	if err := w.Err(); err != nil {
		return nil, "", f.faultf(weightsName, "%w", err)
	}
	for id, logit := range n.gates {
		n.gates[id] = float32(1 / (1 + math.Exp(-float64(logit))))
	}
	clear(n.gates[:firstWord])
	sum := sha256.Sum256(fmt.Append(data, f.config))
	return n, fmt.Sprintf("%.4x", sum[:]), nil
}

// checkTokenizer makes sure that the vocabulary is the network's. The graph beside its weights has a digest of the right one.
func (f *folder) checkTokenizer() error {
	_, graph, _ := f.read([]string{f.graphName})
	named := bytes.Contains(graph, []byte(digestKey))
	if int(f.vocabulary.Last()) != f.training.Shape.Vocabulary-1 || f.training.Shape.Vocabulary < firstWord || named && !bytes.Contains(graph, []byte(f.vocabulary.Digest())) {
		return f.faultf(f.tokensName, "it is not the tokenizer of %s (their vocabularies differ)", weightsName)
	}
	return nil
}

func (n *network) newRunner() runner { return &pass{network: n} }

// pass runs a network. A special token stops what came before it from reaching those after, so each phrase that begins with one
// is read only once, whichever rows hold it. The order of options cannot matter, so a row that only turns another's is not run again.
type pass struct {
	*network
	arena   tensor.Arena
	phrases [][]int32
}

// question is a row as the network sees it. Its options and its common text are numbers of phrases. Its options are sorted, and are the rows from first on.
type question struct {
	kind            int
	options, common []int
	first           int
}

func (p *pass) run(_ context.Context, rows []row) ([][]float64, error) {
	p.arena.Reset()
	p.phrases = p.phrases[:0]
	var questions []question
	places, total := make([][]int, len(rows)), 0
	for i, r := range rows {
		q := p.split(r)
		places[i], q.options, q.first = q.options, slices.Sorted(slices.Values(q.options)), total
		if same := slices.IndexFunc(questions, q.equal); same >= 0 {
			q = questions[same]
		} else {
			questions, total = append(questions, q), total+len(q.options)
		}
		for k, phrase := range places[i] {
			places[i][k] = q.first + slices.Index(q.options, phrase)
		}
	}
	scores, logits := p.weigh(questions, total), make([][]float64, len(rows))
	for i, own := range places {
		logits[i] = make([]float64, len(own))
		for k, place := range own {
			logits[i][k] = float64(scores.Row(place)[0])
		}
	}
	return logits, nil
}

func (q question) equal(other question) bool {
	return q.kind == other.kind && slices.Equal(q.options, other.options) && slices.Equal(q.common, other.common)
}

// split cuts a row at its masks and separators. The options lie between the first two separators.
func (p *pass) split(r row) question {
	q, separators := question{kind: slices.Index(qtypes, r.kind)}, 0
	for ids := r.ids; len(ids) > 0; {
		end := 1
		for end < len(ids) && ids[end] != p.mask && ids[end] != p.sep {
			end++
		}
		phrase := slices.IndexFunc(p.phrases, func(other []int32) bool { return slices.Equal(other, ids[:end]) })
		if phrase < 0 {
			phrase, p.phrases = len(p.phrases), append(p.phrases, ids[:end])
		}
		if ids[0] == p.sep {
			separators++
		}
		switch start := len(r.ids) - len(ids); {
		case slices.Contains(r.markers, start):
			q.options = append(q.options, phrase)
		case separators != 1 || ids[0] == p.sep:
			q.common = append(q.common, phrase)
		}
		ids = ids[end:]
	}
	return q
}

// readPhrases returns the sum of the features of each one's tokens.
func (p *pass) readPhrases() tensor.Matrix {
	count := 0
	for _, phrase := range p.phrases {
		count += len(phrase)
	}
	windows, at := p.arena.Matrix(count, window*p.Embedding), 0
	for _, phrase := range p.phrases {
		for i, id := range phrase {
			copy(windows.Row(at), p.embed.Row(int(id)))
			if i > 0 {
				tensor.AddScaled(windows.Row(at)[p.Embedding:], windows.Row(at-1), p.gates[id])
			}
			at++
		}
		if p.Facts {
			p.sumFacts(phrase, windows.Slice(at-len(phrase), at).Columns((window-1)*p.Embedding, window*p.Embedding))
		}
	}
	features, sums := p.read.Apply(&p.arena, windows).ReLU(), p.arena.Matrix(len(p.phrases), p.Features)
	at = 0
	for i, phrase := range p.phrases {
		for range phrase {
			tensor.AddScaled(sums.Row(i), features.Row(at), 1)
			at++
		}
	}
	return sums
}

// sumFacts gives each token of a phrase the sum of its fact, which begins at a shut gate.
func (p *pass) sumFacts(phrase []int32, sums tensor.Matrix) {
	const share, open = 0.5, 0.5
	for from := 0; from < len(phrase); {
		to := from + 1
		for to < len(phrase) && p.gates[phrase[to]] >= open {
			to++
		}
		sum := sums.Row(from)
		clear(sum)
		for _, id := range phrase[from:to] {
			tensor.AddScaled(sum, p.embed.Row(int(id)), share)
		}
		for from++; from < to; from++ {
			copy(sums.Row(from), sum)
		}
	}
}

// weigh returns a row with the logit of each option, of which the questions have some number in all.
func (p *pass) weigh(questions []question, options int) tensor.Matrix {
	a, phrases := &p.arena, p.readPhrases()
	own, common := a.Matrix(options, p.Features), a.Matrix(len(questions), p.Features)
	for i, q := range questions {
		for k, phrase := range q.options {
			copy(own.Row(q.first+k), phrases.Row(phrase))
		}
		for _, phrase := range q.common {
			tensor.AddScaled(common.Row(i), phrases.Row(phrase), 1)
		}
	}
	x, shared := p.option.Apply(a, own), p.shared.Apply(a, common)
	for i, q := range questions {
		tensor.AddScaled(shared.Row(i), p.kind.Row(q.kind), 1)
		for k := range q.options {
			tensor.AddScaled(x.Row(q.first+k), shared.Row(i), 1)
		}
	}
	for i := range p.layers {
		l := &p.layers[i]
		x.Add(l.think.apply(a, x))
		mixed, merged := l.mix.Apply(a, l.norm.Apply(a, x)), a.Matrix(options, p.Width)
		for _, q := range questions {
			rivals, attention := mixed.Slice(q.first, q.first+len(q.options)), a.Attention(p.Heads, p.Width, len(q.options))
			attention.Append(rivals.Columns(p.Width, 2*p.Width), rivals.Columns(2*p.Width, 3*p.Width))
			merged.Slice(q.first, q.first+len(q.options)).Add(attention.Attend(a, rivals.Columns(0, p.Width), nil))
		}
		x.Add(l.merge.Apply(a, merged))
	}
	return p.score.apply(a, x)
}
