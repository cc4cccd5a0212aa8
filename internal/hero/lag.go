package hero

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/world"
)

// land takes in what the latest frame tells of the acts in flight, and returns the one whose result it has, or nil.
func (h *Hero) land() *feedback.Sent {
	m := h.mem
	sent, passedOver := h.flight.Land(m)
	for _, act := range passedOver {
		h.controls.landed(act, dropped)
		h.voice.unsaid(act)
		if act.Do != world.DoWait {
			h.tally.DroppedActs++
		}
		h.miscarried(act)
	}
	if sent == nil || sent.Do == world.DoWait {
		return sent
	}
	m.Acted(sent.Act, sent.By, *m.Result)
	h.controls.landed(sent.Act, *m.Result)
	switch {
	case sent.Astray(m), sent.Misplaced && sent.Do == world.DoMove:
		h.miscarried(sent.Act)
	case sent.Late && !m.Result.OK && predict.Works(sent.Do):
		h.agenda.rethink()
	}
	return sent
}

// miscarried deals with an act that never had its chance. That is no failure of the goal's, or of the ground's.
func (h *Hero) miscarried(act world.Act) {
	switch act.Do {
	case world.DoWait:
	case world.DoMove:
		h.planner.Map.Stumbled()
	case world.DoAttack:
		h.agenda.unsend(act) // No plan has counted on a blow.
	default:
		h.agenda.unsend(act)
		h.agenda.rethink()
	}
}

// heldBack returns a wait in place of an act that must not be sent before those in flight have landed.
func (h *Hero) heldBack(act world.Act) world.Act {
	// What is to be kept must not be spent on the strength of items that may never come.
	onCredit := act.Do == world.DoMake && h.mem.Ahead.Working && len(h.mem.Standing.Keep) > 0
	if act.Do == world.DoWait || !h.flight.Holds(act) && !h.rash(act) && !h.fatal(act) && !onCredit {
		return act
	}
	h.agenda.unsend(act)
	return wait
}

// rash reports whether an act is a step onto ground that the hero has yet to see, or one that could
// take it somewhere that it must not go, if a step in flight fails.
func (h *Hero) rash(act world.Act) bool {
	m := h.mem
	if act.Do != world.DoMove || !m.Ahead.Moving {
		return false
	}
	meant := m.Book.Wrap.Neighbour(m.You.At, act.Dir)
	return m.TileAt(meant).Name == "" || slices.ContainsFunc(m.Ahead.Maybe, func(from world.Pos) bool {
		to := m.Book.Wrap.Neighbour(from, act.Dir)
		return m.TileAt(to).Deadly || m.TileAt(to).Walk && (m.Bounds().BarredFrom(from, to) || m.TileAt(to).Fixture.Leads() || h.planner.Map.Perilous(to))
	})
}

// fatal reports whether an act is a late step that could end on a killer which has not been seen to move.
// The forecast expects any killer to have walked on by then, until it has stood still for some ticks.
// One that is out of sight counts until the hero has come close enough to look.
func (h *Hero) fatal(act world.Act) bool {
	m := h.mem
	return act.Do == world.DoMove && m.Ahead.Ticks > 0 && slices.ContainsFunc(m.Sightings, func(s memory.Sighting) bool {
		if !m.Book.Creatures[s.Kind].Deadly || s.Facing != "" || s.Frightened() || s.Area != m.You.Area || s.Seen != m.Now && !m.Ahead.Moving {
			return false
		}
		from := m.Book.Wrap.Neighbour(s.At, act.Dir.Back())
		return from == m.You.At || slices.Contains(m.Ahead.Maybe, from)
	})
}
