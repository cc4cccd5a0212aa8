package web

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/record"
	"github.com/errant/errant/internal/world"
)

// frame is one message to a page, and one line of a recording.
type frame struct {
	// Key is the format, in a frame that stands alone.
	Key int `json:"key,omitempty"`
	// Time is in milliseconds since 1970.
	Time  int64                      `json:"time"`
	Set   map[string]json.RawMessage `json:"set,omitempty"`
	Unset []string                   `json:"unset,omitempty"`
	Cells []patch                    `json:"cells,omitempty"`
	Marks []record.Mark              `json:"marks,omitempty"`
}

// patch is cells of one chunk, as triples: index, tile, and ticks since it was seen.
type patch struct {
	Area   string    `json:"area,omitempty"`
	Origin world.Pos `json:"origin"`
	Cells  []int     `json:"cells"`
}

// framer remembers what viewers have been sent.
type framer struct {
	view   *client.View
	values facts
	book   *world.Book
	sent   map[string]json.RawMessage
	chunks map[world.Place]*memory.Chunk
}

// next returns the differences between the last view and v. It is a key frame if the world has changed.
func (fr *framer) next(v *client.View, now time.Time) frame {
	f := frame{Time: now.UnixMilli(), Set: map[string]json.RawMessage{}}
	moved := fr.view == nil || fr.view.Summary.World != v.Summary.World || (fr.view.Memory == nil) != (v.Memory == nil)
	if moved {
		*fr = framer{sent: map[string]json.RawMessage{}, chunks: map[world.Place]*memory.Chunk{}}
	}
	values := factsOf(v)
	for name, value := range values {
		old, known := fr.values[name]
		if known && (strings.HasPrefix(name, "detail/") || reflect.ValueOf(value).Comparable() && old == value) {
			continue
		}
		if data := encodeFact(value); !bytes.Equal(data, fr.sent[name]) {
			f.Set[name], fr.sent[name] = data, data
		}
	}
	for name := range fr.values {
		if _, kept := values[name]; !kept {
			f.Unset = append(f.Unset, name)
			delete(fr.sent, name)
		}
	}
	slices.Sort(f.Unset)
	if v.Memory != nil && v.Memory.Book != fr.book {
		for name, data := range bookFacts(v.Memory.Book, fr.book) {
			if !bytes.Equal(data, fr.sent[name]) {
				f.Set[name], fr.sent[name] = data, data
			}
		}
		fr.book = v.Memory.Book
	}
	if v.Memory != nil {
		f.Cells = fr.changedCells(v)
		if !moved {
			f.Marks = marksSince(fr.view.Memory, v.Memory)
		}
	}
	fr.view, fr.values = v, values
	if moved {
		return fr.key(now)
	}
	return f
}

// key returns the whole of the last view.
func (fr *framer) key(now time.Time) frame {
	f := frame{Key: record.Format, Time: now.UnixMilli(), Set: fr.sent}
	if m := fr.view.Memory; m != nil {
		for _, c := range m.Chunks {
			f.Cells = appendPatch(f.Cells, c, m.Now, func(i int) bool { return c.Tiles[i] != world.Unknown })
		}
	}
	return f
}

// changedCells leaves out the cells that are merely still in sight, which the page dates by itself.
func (fr *framer) changedCells(v *client.View) (patches []patch) {
	now := v.Memory.Now
	for _, c := range v.Memory.Chunks {
		old := fr.chunks[c.Place()]
		if old != nil && old.Version == c.Version {
			continue
		} else if old == nil {
			old = new(memory.Chunk)
		}
		patches = appendPatch(patches, c, now, func(i int) bool {
			return c.Tiles[i] != old.Tiles[i] || c.Seen[i] != old.Seen[i] && c.Seen[i] != now
		})
		fr.chunks[c.Place()] = c
	}
	if len(fr.chunks) > 2*len(v.Memory.Chunks) {
		clear(fr.chunks) // The hero has forgotten many.
	}
	return patches
}

func appendPatch(patches []patch, c *memory.Chunk, now int, wanted func(i int) bool) []patch {
	p := patch{Area: c.Area, Origin: c.Origin}
	for i, id := range &c.Tiles {
		if wanted(i) {
			p.Cells = append(p.Cells, i, int(id), now-c.Seen[i])
		}
	}
	if len(p.Cells) == 0 {
		return patches
	}
	return append(patches, p)
}

// marksSince lists the milestones, deaths and shortages that are new in m. Shortages found together are one mark.
func marksSince(was, m *memory.Snapshot) (marks []record.Mark) {
	for _, e := range m.Events {
		if e.ID > was.Serial && e.Kind == world.EventMilestone {
			marks = append(marks, record.Mark{Tick: e.Tick, Kind: "milestone", Text: e.Text})
		}
	}
	if m.Deaths > was.Deaths {
		marks = append(marks, record.Mark{Tick: m.Now, Kind: "death", Text: "Died"})
	}
	short := world.Bag{}
	for _, s := range m.Shortages {
		if s.ID > was.Serial {
			short[s.Item] = max(short[s.Item], s.Count)
		}
	}
	if len(short) > 0 {
		marks = append(marks, record.Mark{Tick: m.Now, Kind: "shortage", Text: world.Clip("Short of "+world.Spaced(short.String()), 100)})
	}
	return marks
}

func (f frame) encode() []byte {
	data, _ := json.Marshal(f) //nolint:errchkjson // Every value in it was made by encodeFact, or is a plain one.
	return data
}
