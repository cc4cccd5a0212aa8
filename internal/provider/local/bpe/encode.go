package bpe

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// An Encoder remembers so many words, of so many bytes at most.
const (
	mostWords = 4096
	longWord  = 32
)

// Encoder turns text into ids. It remembers the words that it has met, so one goroutine at a time may use it.
type Encoder struct {
	*Vocabulary
	words map[string][]int32
}

// Encoder returns a new one.
func (v *Vocabulary) Encoder() *Encoder { return &Encoder{v, map[string][]int32{}} }

// Append adds the ids of text, with no special tokens around them.
func (e *Encoder) Append(ids []int32, text string) []int32 {
	return e.raw.split(ids, strings.ToValidUTF8(text, "\ufffd"), func(ids []int32, text string) []int32 {
		if e.nfc {
			text = norm.NFC.String(text)
		}
		return e.normal.split(ids, text, e.plain)
	})
}

// split cuts added tokens out of text, leftmost and then longest first, and gives what lies between them to rest.
func (t *addedTokens) split(ids []int32, text string, rest func([]int32, string) []int32) []int32 {
	for at := 0; at < len(text); at++ {
		i := slices.IndexFunc(t[text[at]], func(a added) bool { return strings.HasPrefix(text[at:], a.Content) })
		if i < 0 {
			continue
		}
		a := t[text[at]][i]
		before, after := text[:at], text[at+len(a.Content):]
		if a.LStrip {
			before = strings.TrimRightFunc(before, unicode.IsSpace)
		}
		if a.RStrip {
			after = strings.TrimLeftFunc(after, unicode.IsSpace)
		}
		ids, text, at = append(rest(ids, before), a.ID), after, -1
	}
	return rest(ids, text)
}

func (e *Encoder) plain(ids []int32, text string) []int32 {
	for text != "" {
		word := text[:wordLen(text)]
		own, known := e.words[word]
		if !known {
			own = e.merged(word)
			if len(e.words) >= mostWords {
				clear(e.words)
			}
			if len(word) <= longWord {
				e.words[strings.Clone(word)] = own
			}
		}
		ids, text = append(ids, own...), text[len(word):]
	}
	return ids
}

type class int

const (
	letter class = iota
	number
	space
	other
)

func classOf(r rune) class {
	switch {
	case unicode.IsLetter(r):
		return letter
	case unicode.IsNumber(r):
		return number
	case unicode.IsSpace(r):
		return space
	}
	return other
}

var contractions = [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"}

// wordLen is the length of the first piece of text, as GPT-2 splits it. That
// takes a look-ahead, which Go's regular expressions do not have.
func wordLen(text string) int {
	for i := 0; text[0] == '\'' && i < len(contractions); i++ {
		if strings.HasPrefix(text, contractions[i]) {
			return len(contractions[i])
		}
	}
	from := 0
	if next, size := utf8.DecodeRuneInString(text[1:]); text[0] == ' ' && size > 0 && classOf(next) != space {
		from = 1
	}
	first, _ := utf8.DecodeRuneInString(text[from:])
	sort, last := classOf(first), 0
	for i, r := range text[from:] {
		switch {
		case classOf(r) == sort:
			last = i
		case sort == space && last > 0:
			return last // The last of several spaces goes with what follows.
		default:
			return from + i
		}
	}
	return len(text)
}

// merged starts from a word's bytes, and keeps joining the pair of lowest rank.
func (v *Vocabulary) merged(word string) []int32 {
	ids := make([]int32, 0, len(word))
	for i := range len(word) {
		if id := v.bytes[word[i]]; id != none {
			ids = append(ids, id)
		}
	}
	rankAt := func(i int) int32 {
		if i+1 < len(ids) {
			if m, joins := v.merges[pairOf(ids[i], ids[i+1])]; joins {
				return m.rank
			}
		}
		return math.MaxInt32
	}
	ranks := make([]int32, len(ids))
	for i := range ranks {
		ranks[i] = rankAt(i)
	}
	for len(ids) > 1 {
		i := slices.Index(ranks, slices.Min(ranks))
		if ranks[i] == math.MaxInt32 {
			break
		}
		ids[i] = v.merges[pairOf(ids[i], ids[i+1])].id
		ids, ranks = slices.Delete(ids, i+1, i+2), slices.Delete(ranks, i+1, i+2)
		ranks[i] = rankAt(i)
		if i > 0 {
			ranks[i-1] = rankAt(i - 1)
		}
	}
	return ids
}
