// Package bpe is a byte-level BPE tokenizer that reads Hugging Face's
// tokenizer.json, and gives the same ids as its "tokenizers" library.
//
// It is our own because the Go ones are reported to go wrong on runs of spaces,
// which Laya's vocabulary has as added tokens.
package bpe

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Vocabulary is a tokenizer's tables. It is immutable.
type Vocabulary struct {
	ids    map[string]int32
	bytes  [256]int32 // the id of each byte, or none
	merges map[uint64]merge
	// raw tokens are cut out of a text before it is normalised, and normal ones after.
	raw, normal addedTokens
	nfc         bool
}

const none = -1

type merge struct{ rank, id int32 }

type added struct {
	ID                         int32
	Content                    string
	LStrip, RStrip, Normalized bool
	SingleWord                 bool `json:"single_word"`
}

// addedTokens are by their first byte, longest first.
type addedTokens [256][]added

type file struct {
	Added        []added `json:"added_tokens"`
	Normalizer   struct{ Type string }
	PreTokenizer struct {
		Type   string
		Prefix bool  `json:"add_prefix_space"`
		Regex  *bool `json:"use_regex"`
	} `json:"pre_tokenizer"`
	Model struct {
		Type         string
		Vocab        json.RawMessage
		Merges       []mergePair
		Prefix       string `json:"continuing_subword_prefix"`
		Suffix       string `json:"end_of_word_suffix"`
		IgnoreMerges bool   `json:"ignore_merges"`
	}
}

// mergePair is written "a b" by older tokenizers, and ["a", "b"] by newer.
type mergePair [2]string

func (p *mergePair) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[2]string)(p))
	}
	var text string
	err := json.Unmarshal(data, &text)
	p[0], p[1], _ = strings.Cut(text, " ")
	return err
}

// Load reads a tokenizer.json. It refuses any pipeline that it would not follow exactly.
func Load(data []byte) (*Vocabulary, error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, fmt.Errorf("it is cut short or is no tokenizer (%w)", err)
	}
	if m, pre := f.Model, f.PreTokenizer; m.Type != "BPE" || pre.Type != "ByteLevel" || pre.Prefix || pre.Regex != nil && !*pre.Regex ||
		m.Prefix+m.Suffix != "" || m.IgnoreMerges || f.Normalizer.Type != "" && f.Normalizer.Type != "NFC" ||
		slices.ContainsFunc(f.Added, func(a added) bool { return a.SingleWord || a.Content == "" }) {
		return nil, fmt.Errorf("only the plain byte-level BPE of Laya's English models is supported, and this is %.20s with %.20s",
			cmp.Or(m.Type, "no model"), cmp.Or(pre.Type, "no pre-tokenizer"))
	}
	v := &Vocabulary{merges: make(map[uint64]merge, len(f.Model.Merges)), nfc: f.Normalizer.Type == "NFC"}
	if err := json.Unmarshal(f.Model.Vocab, &v.ids); err != nil || len(v.ids) == 0 {
		return nil, errors.New("it has no vocabulary")
	}
	for rank, pair := range f.Model.Merges {
		left, right, both := v.ID(pair[0]), v.ID(pair[1]), v.ID(pair[0]+pair[1])
		if min(left, right, both) < 0 {
			return nil, fmt.Errorf("its merge %d has a token that is not in its vocabulary", rank+1)
		}
		v.merges[pairOf(left, right)] = merge{int32(rank), both}
	}
	// A byte that prints stands for itself, and the others for the code points from 256 on.
	for b, spare := 0, rune(256); b < len(v.bytes); b++ {
		glyph := rune(b)
		if b <= ' ' || b > '~' && b <= 0xa0 || b == 0xad {
			glyph, spare = spare, spare+1
		}
		v.bytes[b] = v.ID(string(glyph))
	}
	slices.SortStableFunc(f.Added, func(a, b added) int { return len(b.Content) - len(a.Content) })
	for _, a := range f.Added {
		table := &v.raw
		v.ids[a.Content] = a.ID
		if a.Normalized {
			table = &v.normal
		}
		table[a.Content[0]] = append(table[a.Content[0]], a)
	}
	return v, nil
}

func pairOf(left, right int32) uint64 { return uint64(left)<<32 | uint64(uint32(right)) }

// ID is a token's id, or is negative if there is no such token.
func (v *Vocabulary) ID(token string) int32 {
	if id, known := v.ids[token]; known {
		return id
	}
	return none
}

// Last is the highest id.
func (v *Vocabulary) Last() int32 { return slices.Max(slices.Collect(maps.Values(v.ids))) }

// Digest is the SHA-256 of the tokens in the order of their ids, each ended by a newline.
func (v *Vocabulary) Digest() string {
	tokens := slices.SortedFunc(maps.Keys(v.ids), func(a, b string) int { return cmp.Compare(v.ids[a], v.ids[b]) })
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(tokens, "\n")+"\n")))
}
