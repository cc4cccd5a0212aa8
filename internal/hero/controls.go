package hero

import (
	"cmp"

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
	// Tell is a line of the conversation: orders, a question, or a wish in plain words.
	Tell *string `json:"tell,omitempty"`
	// Go sends the hero to a cell.
	Go   *world.Pos `json:"go,omitempty"`
	Mode Mode       `json:"mode,omitempty"`
	// Nudge takes the reins, and walks into or works on whatever lies that way.
	Nudge world.Dir `json:"nudge,omitempty"`
	// Act takes the reins, and is sent as it is.
	Act *world.Act `json:"act,omitempty"`
}

// controls is the user's hold on the hero.
type controls struct {
	mode Mode
	// pressed is the nudge or the act that is still to be sent.
	pressed *Command
}

func (c *controls) setMode(mode Mode) { *c = controls{mode: mode} }

func (c *controls) takeOver(pressed Command) { *c = controls{ModeManual, &pressed} }

// act returns the user's latest, once.
func (c *controls) act(m *memory.Memory) world.Act {
	if c.pressed == nil {
		return wait
	}
	act := c.pressed.Act
	if act == nil {
		act = nudge(m, c.pressed.Nudge)
	}
	if act == nil {
		return wait
	}
	c.pressed = nil
	return *act
}

// nudge is the act that a push in a direction means: one for whoever stands there, else for what lies there, else for the tile.
// Where a touch kills, a turn is pressed early and taken at the corner, so one into a wall is nil for now.
func nudge(m *memory.Memory, way world.Dir) *world.Act {
	to := m.Book.Wrap.Neighbour(m.You.At, way)
	var take *world.Act
	for _, t := range m.Things {
		switch {
		case t.At != to:
		case m.Sociable(t.Kind):
			return &world.Act{Do: world.DoTalk, Thing: t.ID}
		case m.Hostile(t.Kind) && !m.Book.Creatures[t.Kind].Deadly:
			return &world.Act{Do: world.DoAttack, Thing: t.ID}
		// In a crafting game, a pile is what somebody dropped to make room, and is walked over.
		case (t.Kind == world.KindCorpse || t.Kind == world.KindPile && !m.Book.Traits.Crafting) && m.You.Room() > 0:
			take = cmp.Or(take, &world.Act{Do: world.DoTake, Thing: t.ID})
		}
	}
	switch tile := m.TileAt(to); {
	case take != nil:
		return take
	case !tile.Walk && (tile.Gives != "" || len(tile.Restores) > 0):
		return &world.Act{Do: world.DoGather, Dir: way}
	case !tile.Walk && m.Book.Traits.Deadly:
		return nil
	}
	return &world.Act{Do: world.DoMove, Dir: way}
}
