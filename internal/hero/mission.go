package hero

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// CheckMission says why a planner cannot take a mission, or returns nil.
func CheckMission(text string, slot Slot) error {
	if n := utf8.RuneCountInString(text); n > planner.MaxMission {
		return fmt.Errorf("a mission has at most %d characters, and this has %d", planner.MaxMission, n)
	}
	if n := brain.Tokens(text); n > prompts.MissionBudget && slot.Reads {
		return fmt.Errorf("this mission takes about %d tokens, and a turn has room for %d; shorten it", n, prompts.MissionBudget)
	}
	if _, err := planner.ParseMission(text); err != nil && !slot.Reads {
		return fmt.Errorf("this planner cannot read a mission in plain words (%w); give option ids with counts, "+
			"as in \"get:ITEM 4, gather:ITEM 20\", or use a language model with --planner", err)
	}
	return nil
}

// resumeMission settles the mission on entering a world. Giving the same one again does not restart it.
func (h *Hero) resumeMission() {
	kept := h.mem.Mission
	switch given := h.cfg.Mission; {
	case given != nil && (world.Line(*given, planner.MaxMission) != kept.Text || kept.Status != memory.MissionWorking):
		h.setMission(*given)
	case kept.Status != memory.MissionWorking:
	case CheckMission(kept.Text, h.cfg.Planner) != nil:
		h.notice("the mission %q waits for a planner that can read it", kept.Text)
	case given == nil:
		h.notice("carrying on with the mission %q", kept.Text)
	}
}

func (h *Hero) setMission(text string) {
	m := h.mem
	m.Mission = memory.Mission{Text: world.Line(strings.TrimPrefix(text, "\ufeff"), planner.MaxMission)}
	if m.Mission.Text != "" {
		m.Mission.Status = memory.MissionWorking
		m.Remark(memory.Event{Kind: memory.EventMission, Text: "New mission: " + m.Mission.Text})
	}
	h.mission, h.guide.orders = m.Mission, m.Mission.Text != ""
	clear(m.Cooldowns)
	h.plan.Rethink()
}

// judgeMission takes a model's word on a mission in prose. Code judges one of option ids.
func (h *Hero) judgeMission(status, why string) {
	mission := &h.mem.Mission
	if _, err := planner.ParseMission(mission.Text); err == nil || mission.Status != memory.MissionWorking {
		return
	}
	switch status {
	case memory.MissionDone:
		mission.Status = status
	case memory.MissionImpossible:
		mission.Status, mission.Why = status, why
	}
	h.reportMission()
}

// reportMission says, once, that the mission is done or cannot be.
func (h *Hero) reportMission() {
	h.plan.AdvanceMission()
	now := h.mem.Mission
	if now.Status == h.mission.Status {
		return
	}
	h.mission = now
	text := "the mission is done: " + now.Text
	if now.Status == memory.MissionImpossible {
		text = strings.TrimSuffix("the mission cannot be done: "+now.Text+": "+now.Why, ": ")
	}
	h.mem.Remark(memory.Event{Kind: memory.EventMission, Name: now.Status, Text: "T" + text[1:]})
	h.notice("tick %d: %s", h.mem.Now, text)
}
