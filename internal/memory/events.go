package memory

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"github.com/errant/errant/internal/world"
)

// Limits on the event memory that is held in RAM.
const (
	maxEvents = 64
	maxText   = 500
	maxNotes  = 5
	maxNote   = 100
	maxSaid   = 500
	// A repeat within foldTicks of its last occurrence is folded into it.
	foldTicks = 200
)

// The kinds of event that the hero adds to the protocol's.
const (
	EventSaid    = "said"
	EventLoop    = "loop"
	EventMission = "mission"
	EventNote    = "note"
	EventDropped = "dropped"
	EventMark    = "mark"
	EventGround  = "ground"
	EventStuck   = "stuck"
	EventAnswer  = "answer"
)

// Event is something heard or undergone, Count times from Tick to Last.
type Event struct {
	ID    int64  `json:"id"`
	Tick  int    `json:"tick"`
	Last  int    `json:"last"`
	Count int    `json:"count"`
	Kind  string `json:"kind"`
	From  string `json:"from"`
	Name  string `json:"name"`
	Text  string `json:"text"`
}

// RowID implements Row.
func (e Event) RowID() int64 { return e.ID }

// Remark dates and files an event.
func (m *Memory) Remark(e Event) {
	e.Kind, e.From, e.Name, e.Text = world.Clip(e.Kind, 40), world.Clip(e.From, 40), world.Clip(e.Name, 40), world.Clip(e.Text, maxText)
	i := slices.IndexFunc(m.Events, func(old Event) bool {
		return old.Kind == e.Kind && old.From == e.From && old.Name == e.Name && old.Text == e.Text && m.Now-old.Last <= foldTicks
	})
	if i >= 0 {
		e = m.Events[i]
		m.Events = slices.Delete(m.Events, i, i+1)
	} else {
		e.ID, e.Tick = m.NextID(), m.Now
	}
	e.Last = m.Now
	e.Count++
	m.Events = keepLast(m.Events, e, maxEvents)
	m.Write(e)
}

// Note keeps one of a model's notes, and forgets the oldest if there are too many.
func (m *Memory) Note(text string) {
	text = world.Line(text, maxNote)
	if text != "" && !slices.Contains(m.Notes, text) {
		m.Notes = keepLast(m.Notes, text, maxNotes)
		m.Remark(Event{Kind: EventNote, Text: text})
	}
}

// HasSaid reports whether the hero has said these words before, in any spelling of case and punctuation.
func (m *Memory) HasSaid(text string) bool { return slices.Contains(m.Said, gist(text)) }

// Say files the hero's own speech.
func (m *Memory) Say(text string) {
	m.Said = keepLast(m.Said, gist(text), maxSaid)
	m.Remark(Event{Kind: EventSaid, Text: text})
}

func gist(text string) string {
	h := fnv.New64a()
	h.Write([]byte(strings.Join(world.Words(text), " ")))
	return strconv.FormatUint(h.Sum64(), 36)
}
