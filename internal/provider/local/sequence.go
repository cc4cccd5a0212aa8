package local

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/provider/local/bpe"
)

// Laya's rules for fitting a question into head_max_len.
const (
	optionTokens = 48
	// The options are cut when they leave the instructions fewer than headReserve tokens.
	headReserve = 16
	leastOption = 4
	leastHeader = 8
)

// row is one question as tokens: CLS header SEP (MASK option)... SEP state SEP.
type row struct {
	ids []int32
	// markers are the positions of the masks.
	markers []int
	kind    brain.Type
	// cuts say what was left out.
	cuts []string
}

// sequencer builds rows. One goroutine at a time may use it.
type sequencer struct {
	*folder
	encoder *bpe.Encoder
	// texts holds the tokens of the present request's pieces, which its rotations share.
	texts map[string][]int32
}

func newSequencer(f *folder) *sequencer {
	return &sequencer{f, f.vocabulary.Encoder(), map[string][]int32{}}
}

func (s *sequencer) tokens(text string) []int32 {
	ids, known := s.texts[text]
	if !known {
		ids = s.encoder.Append(make([]int32, 0, len(text)/3+1), strings.ReplaceAll(text, s.maskText, " "))
		s.texts[text] = ids
	}
	return ids
}

var yesNoDefaults = [...]string{"no, the statement does not hold", "yes, the statement holds"}

func optionText(item brain.Item, i int) string {
	switch c := item.Criteria[i]; {
	case item.Type == brain.TypeScore:
		return " level " + strconv.Itoa(i) + ": " + c.Text
	case item.Type == brain.TypeYesNo:
		return " " + item.Key(i) + ": " + cmp.Or(c.Text, yesNoDefaults[i])
	case c.Text == "":
		return " " + c.Label
	default:
		return " " + c.Label + ": " + c.Text
	}
}

// head is a row up to its second separator.
func (s *sequencer) head(item brain.Item) row {
	r := row{kind: item.Type, markers: make([]int, len(item.Criteria))}
	spans, left, shortened := make([][]int32, len(item.Criteria)), s.HeadMaxLen, 0
	for i := range spans {
		spans[i] = s.tokens(optionText(item, i))
		left -= 1 + min(len(spans[i]), s.OptionMaxLen)
	}
	most := s.OptionMaxLen
	if left < headReserve {
		most = min(most, max(leastOption, (s.HeadMaxLen-headReserve)/len(spans))-1)
	}
	left = s.HeadMaxLen
	for i, span := range spans {
		if len(span) > most {
			spans[i], shortened = span[:most], shortened+1
		}
		left -= 1 + len(spans[i])
	}
	header := s.tokens(string(item.Type) + " question: " + item.Instructions)
	if kept := max(leastHeader, left); len(header) > kept {
		header, r.cuts = header[:kept], append(r.cuts, fmt.Sprintf("the instructions were cut to %d tokens", kept))
	}
	r.ids = append(append(append(make([]int32, 0, s.HeadMaxLen-left+len(header)+32), s.cls), header...), s.sep)
	alike := false
	for i, span := range spans {
		r.markers[i], r.ids = len(r.ids), append(append(r.ids, s.mask), span...)
		alike = alike || shortened > 0 && slices.ContainsFunc(spans[:i], func(other []int32) bool { return slices.Equal(other, span) })
	}
	r.ids = append(r.ids, s.sep)
	if shortened > 0 {
		r.cuts = append(r.cuts, fmt.Sprintf("%d of %d options were cut to %d tokens", shortened, len(spans), most))
	}
	if alike {
		r.cuts = append(r.cuts, "some options then read alike")
	}
	return r
}

// room is how many tokens of state fit after a head.
func (s *sequencer) room(head row) int { return max(s.MaxLen-len(head.ids)-1, 0) }

func (s *sequencer) row(state string, item brain.Item) (row, error) {
	r, ids := s.head(item), s.tokens(state)
	if room := s.room(r); len(ids) > room {
		ids, r.cuts = ids[:room], append(r.cuts, fmt.Sprintf("the state was cut to %d of its %d tokens", room, len(ids)))
	}
	r.ids = append(append(r.ids, ids...), s.sep)
	r.ids = r.ids[:min(len(r.ids), s.MaxLen)]
	if r.markers[len(r.markers)-1] >= s.MaxLen {
		return r, brain.Faultf(brain.Refused, "%d options do not fit its %d tokens; use a lower --shortlist", len(r.markers), s.MaxLen)
	}
	return r, nil
}
