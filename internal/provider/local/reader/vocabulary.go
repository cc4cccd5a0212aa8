package reader

import (
	"math"
	"slices"
	"strings"

	"github.com/errant/errant/internal/provider/local/tensor"
)

// vocabulary has a vector for each of the encoder's words and pieces of words. A piece that follows another begins with "##".
type vocabulary struct {
	ids map[string]int
	// levels has four bits for each number of each vector, and scales what one level of each is worth.
	levels []byte
	scales []float32
	width  int
	// mean is the part that all the vectors share.
	mean []float32
	// common holds the rank of each word that orders often have, from 1.
	common map[string]int
}

func newVocabulary(w *tensor.Weights, width int) vocabulary {
	const sampled = 16
	pieces := strings.Fields(piecesFile)
	v := vocabulary{
		ids: make(map[string]int, len(pieces)), common: map[string]int{}, width: width, mean: make([]float32, width),
		levels: w.Bytes("words", len(pieces), width/2), scales: w.Vector("words.scale", len(pieces)),
	}
	for id, piece := range pieces {
		v.ids[piece] = id
		if id%sampled == 0 && w.Err() == nil {
			v.add(v.mean, id, sampled/float32(len(pieces)))
		}
	}
	for rank, word := range strings.Fields(commonFile) {
		v.common[word] = rank + 1
	}
	return v
}

func (v *vocabulary) add(to []float32, id int, times float32) {
	const middle = 7.5
	scale := v.scales[id] * times
	for i, pair := range v.levels[id*v.width/2:][:v.width/2] {
		to[2*i] += (float32(pair&15) - middle) * scale
		to[2*i+1] += (float32(pair>>4) - middle) * scale
	}
}

// split takes the longest piece each time, as WordPiece does.
func (v *vocabulary) split(word string) (ids []int) {
	const longestWord = 100
	for prefix := ""; word != ""; prefix = "##" {
		n := len(word)
		for ; n > 0 && n <= longestWord; n-- {
			if id, found := v.ids[prefix+word[:n]]; found {
				ids = append(ids, id)
				break
			}
		}
		if n == 0 || n > longestWord {
			return []int{v.ids["[UNK]"]}
		}
		word = word[n:]
	}
	return ids
}

// embed adds the mean of a word's pieces to a vector.
func (v *vocabulary) embed(to []float32, word string) {
	ids := v.split(word)
	for _, id := range ids {
		v.add(to, id, 1/float32(len(ids)))
	}
}

// likeness is the cosine of two words' vectors. It is zero unless both are whole words, since pieces are alike only in spelling.
func (v *vocabulary) likeness(a, b string) float64 {
	var vectors [2][]float32
	for i, word := range [...]string{a, b} {
		id, whole := v.ids[word]
		if !whole {
			return 0
		}
		vectors[i] = slices.Clone(v.mean)
		v.add(vectors[i], id, -1)
	}
	return float64(tensor.Dot(vectors[0], vectors[1])) / math.Sqrt(float64(tensor.Dot(vectors[0], vectors[0])*tensor.Dot(vectors[1], vectors[1])))
}

func (v *vocabulary) knows(word string) bool {
	_, whole := v.ids[word]
	return whole || v.common[word] > 0
}

// respell tries each word that is one letter off, or that has two letters in each other's places.
func (v *vocabulary) respell(word string) (meant string, known bool) {
	const shortest, longest = 3, 16
	stem, plural := strings.CutSuffix(word, "s")
	known = v.knows(word) || plural && len(stem) > shortest && v.knows(stem)
	if known || len(word) < shortest || len(word) > longest {
		return word, known
	}
	meant, best := word, math.MaxInt
	try := func(other string) {
		if rank := v.common[other]; rank > 0 && rank < best {
			meant, best = other, rank
		}
	}
	for i := range len(word) + 1 {
		before, after := word[:i], word[i:]
		if len(after) > 1 {
			try(before + after[1:2] + after[:1] + after[2:])
		}
		if after != "" && i > 0 {
			try(before + after[1:])
		}
		for letter := 'a'; letter <= 'z' && i > 0; letter++ {
			try(before + string(letter) + after)
			if after != "" && len(word) > shortest+1 {
				try(before + string(letter) + after[1:])
			}
		}
	}
	return meant, false
}
