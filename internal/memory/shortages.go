package memory

import (
	"slices"

	"github.com/errant/errant/internal/world"
)

// Limits on the shortage memory that is held in RAM.
const (
	maxShortages = 64
	maxLessons   = 1024
)

// Who noticed a shortage.
const (
	ByCheck   = "check"   // the hero, planning
	ByRefusal = "refusal" // the server
)

// Shortage is an item found missing.
type Shortage struct {
	ID   int64  `json:"id"`
	Tick int    `json:"tick"`
	Item string `json:"item"`
	// Count were missing, of the Needs that the bag must hold.
	Count int `json:"count"`
	Needs int `json:"needs"`
	// For is the option that the shortage removes, such as "make:ingot".
	For   string `json:"for"`
	Found string `json:"found_by"`
	// MadeGood is the tick at which the bag held enough, or nil.
	MadeGood *int `json:"made_good"`
}

// RowID implements Row.
func (s Shortage) RowID() int64 { return s.ID }

// Lack files what the bag is missing for an option. A shortage that is
// already open is not filed twice.
func (m *Memory) Lack(option string, missing world.Bag, found string) {
	for _, item := range missing.Names() {
		s := Shortage{Tick: m.Now, Item: item, Count: missing[item], Needs: m.You.Bag[item] + missing[item], For: option, Found: found}
		i := slices.IndexFunc(m.Shortages, func(old Shortage) bool { return old.MadeGood == nil && old.Item == item && old.For == option })
		switch {
		case i < 0:
			s.ID = m.NextID()
			m.Shortages = keepOpen(m.Shortages, s, maxShortages, func(old Shortage) bool { return old.MadeGood != nil })
		case s.Needs > m.Shortages[i].Needs:
			s.ID, s.Tick = m.Shortages[i].ID, m.Shortages[i].Tick
			m.Shortages[i] = s
		default:
			continue
		}
		m.Write(s)
	}
}

// Refusal learns from the server that an option needs what the bag held plus what was missing.
func (m *Memory) Refusal(option string, missing world.Bag) {
	lesson := m.Lessons[option].Clone()
	for _, item := range missing.Names() {
		lesson[item] = m.You.Bag[item] + missing[item]
	}
	if m.Lessons[option] != nil || len(m.Lessons) < maxLessons {
		m.Lessons[option] = lesson
	}
	m.Lack(option, missing, ByRefusal)
}

// Needs returns what an option needs: what the rulebook says, corrected by any refusal.
func (m *Memory) Needs(option string, book world.Bag) world.Bag {
	lesson := m.Lessons[option]
	if lesson == nil {
		return book
	}
	needs := book.Clone()
	for item, n := range lesson {
		needs[item] = max(needs[item], n)
	}
	return needs
}

func (m *Memory) makeGood() {
	for i := range m.Shortages {
		if s := &m.Shortages[i]; s.MadeGood == nil && m.You.Bag[s.Item] >= s.Needs {
			s.MadeGood = new(m.Now)
			m.Write(*s)
		}
	}
}
