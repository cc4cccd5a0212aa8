// Package memory is what a hero knows of one world: its cells, events, actions
// and shortages.
//
// One goroutine owns a [Memory] and feeds it with [Memory.Observe]. Others get
// immutable copies from [Memory.Snapshot], and the rows that changed from
// [Memory.Drain].
package memory

import (
	"maps"
	"slices"

	"github.com/errant/errant/internal/world"
)

// Memory is the four memories of one hero in one world. Its own methods file and read those. Each further job belongs to
// a small type that a method of the same name returns, such as [Abilities], [Bounds] or [Atlas].
type Memory struct {
	State
	Book  *world.Book
	Cells Cells
	Rooms Rooms
	Sky   Sky
	// Standing is the owner's rules.
	Standing Standing
	// Frame is the latest one observed, and Ahead says what has been supposed since.
	world.Frame
	Ahead Ahead
	// Late is the most ticks by which acts have lately arrived late.
	Late int
	// Opened are the cells that the latest frame shows as other ground than they were, and that can now be walked on.
	Opened []world.Pos

	// Events, Goals and Shortages are the latest rows, oldest first. The store has more.
	Events    []Event
	Goals     []Action
	Shortages []Shortage

	// Heading is the way that the hero last stepped or worked, for a server that does not say which way it faces.
	Heading world.Dir

	// Meant is the plot of the latest building that was wanted for its own sake, and not for shelter or a fence.
	Meant *world.Pos

	act     Action // the last act's row, which a repeat is folded into
	journal []Row
	undo    []func() // of what has been supposed
	started bool     // a frame has been observed
	visit   int      // of the latest frame's room
	fellIn  int      // the visit in which the hero last died
	trail   trail
}

// State is what the hero knows that is neither a cell nor a row. The store keeps it as JSON.
type State struct {
	// Now is the hero's clock: the server's tick, plus Skew if that ever went back.
	Now  int `json:"now"`
	Skew int `json:"skew"`
	// Serial is the last id given to a row.
	Serial int64 `json:"serial"`

	// Over is true once the server has ended the game. Deaths and the score are of the latest game, and these sum those before it.
	Over       bool `json:"over,omitempty"`
	PastDeaths int  `json:"past_deaths,omitempty"`
	PastScore  int  `json:"past_score,omitempty"`
	// Paused is true while the owner has the hero paused.
	Paused bool  `json:"paused,omitempty"`
	Usage  Usage `json:"usage,omitzero"`

	Start     *world.Place        `json:"start,omitempty"`
	Last      world.You           `json:"last"`
	Reached   map[string]int      `json:"milestones"` // the server's tick for each
	Deaths    int                 `json:"deaths"`
	Sightings []Sighting          `json:"sightings"`
	Haunts    []Haunt             `json:"haunts"`
	Rumours   []Rumour            `json:"rumours"`
	Marks     []Mark              `json:"marks"`
	Notes     []string            `json:"notes"`
	Said      []string            `json:"said"`
	Mission   Mission             `json:"mission"`
	Cooldowns map[string]Cooldown `json:"rests"`
	// Lessons hold what an act really needs, by option id, where a refusal showed it.
	Lessons map[string]world.Bag `json:"lessons"`
	// Life is the server's name for the hit points, once that is known. The hero's frames and rulebook call them world.HP.
	Life string `json:"life,omitempty"`
	// Bites hold the hardest blow felt from each kind of creature, as it would be without armour.
	Bites world.Bag `json:"bites"`
	// Traps are the cells that have done something to the hero, latest last. They are replaced and never changed.
	Traps []Trap `json:"traps,omitempty"`
	// Trodden counts, for each tile, the steps onto it that did nothing to the hero.
	Trodden world.Bag `json:"trodden,omitempty"`
	// Stuck says what is in the way, while nothing has advanced for long.
	Stuck string `json:"stuck,omitempty"`
	// Crops are those that the hero has seen, oldest first.
	Crops []Crop `json:"crops,omitempty"`
	// Findings are the entries of the rulebook that the hero has added to, or nil. They are replaced and never changed.
	Findings *world.Rulebook `json:"findings,omitempty"`
	// BuildsAhead is true once the server has shown that a plot must be faced, and Darkens once it has told of any dark.
	BuildsAhead bool `json:"builds_ahead,omitempty"`
	Darkens     bool `json:"darkens,omitempty"`

	// Links, Areas and Trials are of a game with exits. Links and Trials are replaced and never changed.
	Links  []Link  `json:"links,omitempty"`
	Areas  []Area  `json:"areas,omitempty"`
	Trials []Trial `json:"trials,omitempty"`
	// Counters hold, for each map whose shop has no till, a place where the hero could sell. They are replaced and never changed.
	Counters []world.Place `json:"counters,omitempty"`

	// These are of a game of rooms. RoomSerial is the last number given to one, and Home is where world.Home leads.
	// Tolls are replaced and never changed.
	RoomSerial int             `json:"room_serial,omitempty"`
	Home       string          `json:"home,omitempty"`
	Tolls      map[string]Toll `json:"tolls,omitempty"`

	Players   []Player   `json:"players,omitempty"`
	Buildings []Building `json:"buildings,omitempty"`
	Stores    []Store    `json:"stores,omitempty"`
	// Addresses hold the last thing that each speaker has said to the hero, latest last. They are replaced and never changed.
	Addresses []Address `json:"addresses,omitempty"`
	// Conversation is the latest of what the owner and the hero have said to each other. It is replaced and never changed.
	Conversation []Message `json:"conversation,omitempty"`
	// Request is what the owner has said that a language model has yet to read, or nil. It is replaced and never changed.
	Request *Request `json:"request,omitempty"`
}

// Usage is what all the hero's runs in one world have taken. Cost is in dollars.
type Usage struct {
	Ticks     int     `json:"ticks"`
	Calls     int     `json:"calls"`
	TokensIn  int     `json:"tokens_in"`
	TokensOut int     `json:"tokens_out"`
	Cost      float64 `json:"cost"`
}

// Row is an Event, an Action, a Shortage or a Decision. A later row replaces
// an earlier one with the same ID.
type Row interface{ RowID() int64 }

// Snapshot is a Memory at one moment. It is immutable.
type Snapshot struct {
	State
	Book      *world.Book
	Chunks    []*Chunk
	Rooms     []*Room
	Events    []Event
	Goals     []Action
	Shortages []Shortage
}

// Restore resumes from a snapshot. The zero Snapshot gives an empty Memory.
func Restore(s Snapshot) *Memory {
	m := &Memory{
		State: s.clone(), Book: s.Book,
		Events: slices.Clone(s.Events), Goals: slices.Clone(s.Goals), Shortages: slices.Clone(s.Shortages),
	}
	if m.Book == nil {
		m.Book = world.NewBook(world.Rulebook{}, nil)
	}
	m.You = m.Last
	if m.Usage.Ticks == 0 {
		// Format 1 has only the event to show that a game has ended.
		m.Over = slices.ContainsFunc(m.Events, func(e Event) bool { return e.Kind == world.EventOver && e.Last == m.Now })
	}
	m.Cells.restore(s.Chunks)
	m.Rooms.restore(s.Rooms)
	return m
}

// Snapshot copies everything but the cells, which it shares until they change.
func (m *Memory) Snapshot() Snapshot {
	return Snapshot{
		State: m.clone(), Book: m.Book, Chunks: m.Cells.share(), Rooms: m.Rooms.All,
		Events: slices.Clone(m.Events), Goals: slices.Clone(m.Goals), Shortages: slices.Clone(m.Shortages),
	}
}

// clone is one level deep. That is enough, since the bags and offers inside are replaced and never changed.
func (l State) clone() State {
	l.Sightings, l.Haunts, l.Rumours = slices.Clone(l.Sightings), slices.Clone(l.Haunts), slices.Clone(l.Rumours)
	l.Marks, l.Notes, l.Said, l.Areas = slices.Clone(l.Marks), slices.Clone(l.Notes), slices.Clone(l.Said), slices.Clone(l.Areas)
	l.Players, l.Buildings, l.Stores = slices.Clone(l.Players), slices.Clone(l.Buildings), slices.Clone(l.Stores)
	l.Reached, l.Cooldowns, l.Lessons, l.Bites = copyOf(l.Reached), copyOf(l.Cooldowns), copyOf(l.Lessons), l.Bites.Clone()
	l.Trodden, l.Crops = l.Trodden.Clone(), slices.Clone(l.Crops)
	return l
}

func copyOf[V any](m map[string]V) map[string]V {
	c := make(map[string]V, len(m))
	maps.Copy(c, m)
	return c
}

// Drain returns the rows that were added or changed since the last call, in order.
func (m *Memory) Drain() []Row {
	rows := m.journal
	m.journal = nil
	return rows
}

// NextID returns a row id that this world has not used.
func (m *Memory) NextID() int64 {
	m.Serial++
	return m.Serial
}

// Write journals a row that the Memory does not itself hold.
func (m *Memory) Write(row Row) { m.journal = append(m.journal, row) }

// keepLast appends v, and drops the oldest elements beyond most.
func keepLast[T any](s []T, v T, most int) []T {
	if len(s) >= most {
		s = slices.Delete(s, 0, len(s)-most+1)
	}
	return append(s, v)
}

// keepOpen appends v. To make room it drops the oldest element that is closed, or else the oldest.
func keepOpen[T any](s []T, v T, most int, closed func(T) bool) []T {
	if len(s) >= most {
		oldest := max(slices.IndexFunc(s, closed), 0)
		s = slices.Delete(s, oldest, oldest+1)
	}
	return append(s, v)
}
