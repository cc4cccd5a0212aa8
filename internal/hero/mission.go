package hero

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

// CheckMission says why a planner cannot take a mission, or returns nil.
func CheckMission(text string, slot Slot) error {
	if n := utf8.RuneCountInString(text); n > orders.MaxLength {
		return fmt.Errorf("a mission has at most %d characters, and this has %d", orders.MaxLength, n)
	}
	if _, err := orders.Parse(text); err != nil && !slot.Reads {
		return fmt.Errorf("this planner cannot read a mission in plain words (%w); give option ids with counts, "+
			"as in \"get:ITEM 4, gather:ITEM 20\" (\"errant help missions\" lists them), or use a language model with --planner", err)
	}
	return nil
}

// mission takes the user's missions, and tells the user how they end.
type mission struct {
	mem      *memory.Memory
	progress *orders.Mission
	out      *Effects
	// reported is the status that the user last heard of.
	reported string
	// delays are the reasons for waiting that the user has heard of.
	delays []string
	// unseen means that the model has not been shown this mission.
	unseen bool
}

// resume settles the mission on entering a world. Given is the user's, or nil. Giving the same one again does not restart it.
func (m *mission) resume(given *string, planner Slot) {
	switch kept := m.mem.Mission; {
	case given != nil && (world.Line(*given, orders.MaxLength) != kept.Text || kept.Status != memory.MissionWorking):
		m.set(*given)
	case kept.Status != memory.MissionWorking:
	case CheckMission(kept.Text, planner) != nil:
		m.out.notice("the mission %q waits for a planner that can read it", kept.Text)
	case given == nil:
		m.out.notice("carrying on with the mission %q", kept.Text)
	}
}

func (m *mission) set(text string) {
	text = world.Line(strings.TrimPrefix(text, "\ufeff"), orders.MaxLength)
	m.mem.Mission = memory.Mission{Text: text}
	if text != "" {
		m.mem.Mission.Status = memory.MissionWorking
		m.mem.Remark(memory.Event{Kind: memory.EventMission, Text: "New mission: " + text})
	}
	m.reported, m.unseen, m.delays = m.mem.Mission.Status, text != "", nil
	clear(m.mem.Cooldowns)
}

// takeVerdict takes a model's word on a mission in plain words. Code judges one of option ids.
func (m *mission) takeVerdict(status, why string) {
	if !m.progress.InWords() {
		return
	}
	switch status {
	case memory.MissionDone:
		m.mem.Mission.Status = status
	case memory.MissionImpossible:
		m.mem.Mission.Status, m.mem.Mission.Why = status, why
	}
	m.report()
}

// report moves the mission on, and says once that it is done, cannot be, or must wait.
func (m *mission) report() {
	m.progress.Advance()
	now := m.mem.Mission
	if why := m.progress.Delay(); why != "" && !slices.Contains(m.delays, why) {
		m.delays = append(m.delays, why)
		m.mem.Remark(memory.Event{Kind: memory.EventMission, Text: "The mission must wait: " + why})
		m.out.notice("tick %d: the mission must wait: %s", m.mem.Now, why)
	}
	if now.Status == m.reported {
		return
	}
	m.reported = now.Status
	text := "mission is done: " + now.Text
	if now.Status == memory.MissionImpossible {
		text = strings.TrimSuffix("mission cannot be done: "+now.Text+": "+now.Why, ": ")
	}
	m.mem.Remark(memory.Event{Kind: memory.EventMission, Name: now.Status, Text: "The " + text})
	m.out.notice("tick %d: the %s", m.mem.Now, text)
}
