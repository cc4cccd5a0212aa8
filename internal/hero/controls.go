package hero

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/world"
)

// Mode is who has the hero's reins.
type Mode string

// The modes.
const (
	ModePlaying Mode = "playing"
	ModePaused  Mode = "paused" // it still eats, flees, and fetches what it needs to live
	ModeManual  Mode = "manual" // it does only what the user says
)

// Command is an instruction from the user. Exactly one field is set, apart from Held and By.
type Command struct {
	// Mission replaces the mission. An empty one ends it.
	Mission *string `json:"mission,omitempty"`
	// Unattended means that its giver does not see the conversation, so a question that would be asked only there is an error.
	Unattended bool `json:"-"`
	// Tell is a line of the conversation: orders, a question, or a wish in plain words.
	Tell *string `json:"tell,omitempty"`
	// Orders replaces the mission with typed orders, which no model is asked to read. By is who is credited with them, if not the user.
	Orders *string `json:"-"`
	By     string  `json:"-"`
	// Go sends the hero to a cell. It ends a pause, and a user who has the reins keeps them.
	Go   *world.Pos `json:"go,omitempty"`
	Mode Mode       `json:"mode,omitempty"`
	// Nudge takes the reins, and walks into or works on whatever lies that way.
	// Held marks one that a key repeats by itself. That never waits behind another, so the hero stops when the key is let go.
	Nudge world.Dir `json:"nudge,omitempty"`
	Held  bool      `json:"held,omitempty"`
	// Act takes the reins, and is sent as it is.
	Act *world.Act `json:"act,omitempty"`
}

// Response is what has come of something that the user did. Each has a higher ID than the last.
type Response struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
	Bad  bool   `json:"bad,omitempty"`
}

// mostPressed is how many nudges and acts may wait for their ticks. A further one replaces the last.
const mostPressed = 16

// controls is the user's hold on the hero.
type controls struct {
	mode Mode
	// chosen is true once the user has set the mode in this run.
	chosen bool
	// pressed are the nudges and acts that are still to be sent, oldest first.
	pressed []Command
	// flying are the ids of those that have been sent and have had no result, and sentAt is the tick of the latest.
	flying []int
	sentAt int

	response Response
}

func (c *controls) setMode(mode Mode) { c.mode, c.chosen, c.pressed = mode, true, nil }

func (c *controls) respond(bad bool, format string, args ...any) {
	c.response = Response{c.response.ID + 1, fmt.Sprintf(format, args...), bad}
}

// press takes the reins, and queues a nudge or an act.
func (c *controls) press(pressed Command) {
	if c.mode != ModeManual {
		c.setMode(ModeManual)
	}
	if !pressed.Held || len(c.pressed) == 0 {
		c.pressed = append(c.pressed[:min(len(c.pressed), mostPressed-1)], pressed)
	}
}

// act returns the user's next, once. Where the lag varies, it waits for the last to land, or the server could drop that one.
func (c *controls) act(m *memory.Memory, lag predict.Lag) world.Act {
	if lag.Jitter() > 0 && len(c.flying) > 0 && m.Now-c.sentAt <= lag.Most {
		return wait
	}
	for len(c.pressed) > 0 {
		act := c.pressed[0].Act
		if act == nil {
			act = nudge(m, c.pressed[0].Nudge)
		}
		if act == nil && len(c.pressed) == 1 {
			break // The turn is kept for its corner, until another is pressed.
		}
		c.pressed = c.pressed[1:]
		if act != nil {
			return *act
		}
	}
	return wait
}

// sent follows an act of the user's own, which may have been held back for something that the bag lacks.
func (c *controls) sent(m *memory.Memory, meant, sent world.Act) {
	if meant.Do != sent.Do {
		described := feedback.Describe(m, meant)
		c.respond(true, "%s", refusalWords(world.Result{Missing: m.You.Bag.Lacks(m.Lessons[described.Key()])}))
	} else if sent.Do != world.DoWait {
		c.flying, c.sentAt = latest(append(c.flying, sent.ID), mostPressed), m.Now
	}
}

// landed tells the user why an act was not carried out, if it was one of theirs.
func (c *controls) landed(act world.Act, result world.Result) {
	i := slices.Index(c.flying, act.ID)
	if i < 0 {
		return
	}
	c.flying = slices.Delete(c.flying, i, i+1)
	if !result.OK {
		c.respond(true, "%s", refusalWords(result))
	}
}

// dropped stands for the result of an act that the server has passed over.
var dropped = world.Result{Text: "The connection is uneven, and that press was lost."}

// refusals word the protocol's reasons, for a server that gives no text.
var refusals = map[world.Reason]string{
	world.Busy: "The hero is still at work.", world.Invalid: "That cannot be done.", world.Gone: "It is gone.",
	world.OutOfReach: "It is out of reach.", world.NoStation: "That cannot be made here.", world.Missing: "Something is missing for that.",
	world.Blocked: "The way is blocked.", world.BagFull: "The bag is full.",
}

func refusalWords(r world.Result) string {
	if r.Text == "" && r.Missing.Total() > 0 {
		r.Text = "That needs " + world.Spaced(r.Missing.String()) + " more."
	}
	return world.Line(cmp.Or(r.Text, refusals[r.Reason], "The server refused that: "+world.Spaced(cmp.Or(string(r.Reason), "it gave no reason"))+"."), world.MaxSay)
}

// nudge is the act that a push in a direction means: one for whoever stands there, else for what lies there, else for the tile.
// Where a touch kills, a turn is pressed early and taken at the corner, so one into a wall is nil for now.
func nudge(m *memory.Memory, way world.Dir) *world.Act {
	if m.Book.Rooms {
		return &world.Act{Do: world.DoType, Command: string(way)}
	}
	to := m.Book.Wrap.Neighbour(m.You.At, way)
	var take *world.Act
	for _, t := range m.Things {
		switch {
		case t.At != to:
		case m.Sociable(t.Kind):
			return &world.Act{Do: world.DoTalk, Thing: t.ID}
		case m.Book.Creatures[t.Kind].Missile:
		case m.Hostile(t.Kind) && !m.Book.Creatures[t.Kind].Deadly, len(m.Book.Creatures[t.Kind].Restores) > 0:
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
