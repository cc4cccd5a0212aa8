package hero

import (
	"fmt"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/world"
)

const (
	// maxRevisions is how often a model is asked for other orders because its own have failed.
	// It has revisionTicks to answer, before the step is tried again.
	maxRevisions, revisionTicks = 2, 300
	// mostDelays is how many reasons for waiting the owner is told of, for one mission.
	mostDelays = 16
)

// CheckMission says why a hero cannot take a mission, as far as that shows without a game, or returns nil.
// Reads is true if a model would be given plain words. Rooms is true if the game is or may be one of rooms, whose titles may have any words.
func CheckMission(text string, reads, rooms bool) error {
	if err := orders.CheckLength(text); err != nil || orders.Cancels(text) {
		return err
	}
	if rooms {
		if _, err := orders.ParseForRooms(text); err == nil {
			return nil
		}
	}
	if _, err := orders.Parse(text); err != nil && (!reads || orders.Formal(text)) {
		return refusal(text, err)
	}
	return nil
}

// refusal adds what else to do to the error for a text that is no orders, and may be plain words.
func refusal(text string, err error) error {
	if orders.Formal(text) {
		return err
	}
	return fmt.Errorf("this planner cannot read a mission in plain words (%w); give orders, "+
		"as in \"get:ITEM 4, never:fight\" (\"errant help missions\" lists them), or use --planner local or a language model", err)
}

// mission replaces the owner's orders, and tells the owner how they go.
type mission struct {
	mem      *memory.Memory
	progress *orders.Mission
	slot     *Slot
	// replaced is called when the goals of the last mission are to be given up.
	replaced func()

	// reported is the status that the owner last heard of, and delays the reasons for waiting.
	reported string
	delays   []string
	// changed is true once a mission has been set in this world.
	changed bool
}

// oneLine is a mission's text as it is stored.
func oneLine(text string) string {
	return world.Line(strings.TrimPrefix(text, "\ufeff"), orders.MaxLength)
}

// set replaces the mission. One with no text ends it.
func (m *mission) set(next memory.Mission) {
	if next.Text != "" && next.Status == "" {
		next.Status = memory.MissionWorking
	}
	m.mem.Request, m.reported, m.delays, m.changed = nil, memory.MissionWorking, nil, true
	clear(m.mem.Cooldowns)
	m.progress.Set(next)
	m.replaced()
	if next.Text != "" {
		m.mem.Remark(memory.Event{Kind: memory.EventMission, Text: "New mission: " + next.Text})
	}
	if next.Orders != "" {
		m.mem.Report(memory.MessageReply, "Understood: "+next.Orders)
	}
	m.report()
}

// putToModel has a language model write orders for the mission. Refused says why its last would not do, if it wrote any.
func (m *mission) putToModel(refused string) {
	mem := m.mem
	mem.Request = &memory.Request{
		ID: mem.NextID(), Text: mem.Mission.Text, Player: mem.Mission.Owner, At: mem.You.Place(), Mission: true, Refused: refused, Since: mem.Now,
	}
}

// takeVerdict takes a model's word on a mission that has only its words, unless code can see that it is wrong.
func (m *mission) takeVerdict(status, why string) {
	state := &m.mem.Mission
	if !m.progress.InWords() {
		return
	}
	switch status {
	case memory.MissionDone:
		if err := m.progress.Doubt(); err != nil {
			state.Failure = "the mission was called done, but " + err.Error()
			return
		}
		state.Status, state.Failure = status, ""
	case memory.MissionImpossible:
		state.Status, state.Why = status, why
	}
	m.report()
}

// giveUp ends the mission as impossible, with no more asking.
func (m *mission) giveUp(why string) {
	state := &m.mem.Mission
	state.Status, state.Why, state.Revisions, m.mem.Request = memory.MissionImpossible, why, maxRevisions, nil
	m.report()
}

// report says once that the mission is done, cannot be, or must wait.
func (m *mission) report() {
	state := &m.mem.Mission
	if state.Status == memory.MissionImpossible && m.reported != state.Status && state.By != "" && state.Revisions < maxRevisions && m.slot.Reads {
		state.Revisions++
		m.putToModel(state.Why)
		m.progress.Reprieve(revisionTicks)
	}
	if why := m.progress.Delay(); why != "" && len(m.delays) < mostDelays && !slices.Contains(m.delays, why) {
		m.delays = append(m.delays, why)
		m.announce(memory.MessageTrouble, "", "must wait: "+why)
	}
	if state.Status == m.reported {
		return
	}
	m.reported = state.Status
	switch state.Status {
	case memory.MissionDone:
		m.announce(memory.MessageDone, state.Status, "is done: "+world.Clip(state.Text, world.MaxSay))
	case memory.MissionImpossible:
		why := strings.TrimPrefix(state.Why, state.Text+": ") // A mission of one step would be named twice.
		m.announce(memory.MessageTrouble, state.Status, strings.TrimSuffix("cannot be done: "+world.Clip(state.Text, mostName)+": "+why, ": "))
	}
}

// aboutMission begins each message that says how the mission stands.
const aboutMission = "The mission "

func (m *mission) announce(kind, status, news string) {
	if !m.progress.IsList() && status == memory.MissionImpossible && m.mem.Request == nil && m.mem.Mission.Revisions == 0 {
		kind = memory.MessageHearsay // The reason is a model's, which may have read any.
	}
	m.mem.Remark(memory.Event{Kind: memory.EventMission, Name: status, Text: aboutMission + news})
	m.mem.Report(kind, aboutMission+news)
}
