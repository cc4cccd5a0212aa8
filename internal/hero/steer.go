package hero

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Mode is who has the hero's reins.
type Mode string

// The modes.
const (
	ModePlaying Mode = "playing"
	ModePaused  Mode = "paused" // it still eats and flees
	ModeManual  Mode = "manual" // it does only what the user says
)

// Command is an instruction from the user. Exactly one field is set.
type Command struct {
	// Mission replaces the mission. An empty one ends it.
	Mission *string `json:"mission,omitempty"`
	// Go sends the hero to a cell.
	Go   *world.Pos `json:"go,omitempty"`
	Mode Mode       `json:"mode,omitempty"`
	// Nudge takes the reins, and walks into or works on whatever lies that way.
	Nudge world.Dir `json:"nudge,omitempty"`
	// Act takes the reins, and is sent as it is.
	Act *world.Act `json:"act,omitempty"`
}

// Swap puts another brain in a slot.
type Swap struct {
	Slot string
	To   Slot
}

func (h *Hero) obey(c Command) {
	if c.Mission != nil {
		h.cfg.Mission = c.Mission
	}
	switch {
	case c.Mode != "":
		h.mode, h.manual = c.Mode, nil
		h.interrupt()
	case h.mem == nil:
	case c.Mission != nil:
		h.setMission(*c.Mission)
		h.abandon("the mission changed")
	case c.Go != nil:
		h.mode = ModePlaying
		h.abandon("the user sent the hero elsewhere")
		o := world.Option{Goal: world.Goal{Verb: world.Go, Target: c.Go.String(), Count: 1}}
		h.goal = h.begin(intent{Option: o, by: byUser, decision: h.decided(memory.SlotPlanner, byUser, []world.Option{o}, o)})
	default:
		h.mode, h.manual = ModeManual, &c
	}
}

func (h *Hero) swap(s Swap) {
	if a := h.guide.asking[s.Slot]; a != nil {
		a.void = true
	}
	if s.Slot == memory.SlotReflex {
		h.cfg.Reflex = s.To
	} else if h.cfg.Planner, h.guide.fresh, h.guide.mind = s.To, true, (Mind{}); h.mem != nil {
		h.abandon("the planner changed")
	}
}

// steered returns the user's latest act, once.
func (h *Hero) steered() world.Act {
	c, m := h.manual, h.mem
	h.manual = nil
	if c == nil {
		return wait
	} else if c.Act != nil {
		return *c.Act
	}
	to := m.Book.Wrap.Neighbour(m.You.At, c.Nudge)
	things := slices.DeleteFunc(slices.Clone(m.Things), func(t world.Thing) bool { return t.At != to })
	slices.SortStableFunc(things, func(a, b world.Thing) int { return cmp.Compare(rank(a.Lootable()), rank(b.Lootable())) })
	for _, t := range things {
		switch {
		case (t.Kind == world.KindCorpse || t.Kind == world.KindPile && !m.Book.Traits.Crafting) && m.You.Room() > 0:
			return world.Act{Do: world.DoTake, Thing: t.ID}
		case m.Sociable(t.Kind):
			return world.Act{Do: world.DoTalk, Thing: t.ID}
		case m.Hostile(t.Kind) && !m.Book.Creatures[t.Kind].Deadly:
			return world.Act{Do: world.DoAttack, Thing: t.ID}
		}
	}
	if tile := m.TileAt(to); !tile.Walk && (tile.Gives != "" || len(tile.Restores) > 0) {
		return world.Act{Do: world.DoGather, Dir: c.Nudge}
	} else if !tile.Walk && h.plan.Dodges() {
		h.manual = c // At an arcade's pace, a turn is pressed early and taken at the corner.
		return wait
	}
	return world.Act{Do: world.DoMove, Dir: c.Nudge}
}
