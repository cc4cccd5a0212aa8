package client

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Status is how a hero stands, in the words that every page and list shows.
type Status struct {
	// State is one of the constants below.
	State string `json:"state"`
	// Attention lists what only the owner can put right, the most pressing first. It is never null.
	Attention []Concern `json:"attention"`
}

// The states of a hero.
const (
	StateConnecting   = "connecting"
	StateReconnecting = "reconnecting"
	StatePlaying      = "playing"
	StatePaused       = "paused"
	StateTakenOver    = "taken over"
	StateWon          = "won"
	StateLost         = "lost"
	StateStopped      = "stopped"
)

// Concern is one reason why a hero needs its owner. Its Kind stays the same for as long as it lasts, while its Text may change.
type Concern struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Status sums up the view.
func (v *View) Status() Status { return Status{v.state(), v.concerns()} }

func (v *View) state() string {
	switch {
	case v.Result != nil && v.Result.Won:
		return StateWon
	case v.Result != nil:
		return StateLost
	case v.Link.State == LinkClosed:
		return StateStopped
	case v.Memory == nil:
		return StateConnecting
	case v.Link.State == LinkLost:
		return StateReconnecting
	case v.Mode == hero.ModePaused:
		return StatePaused
	case v.Mode == hero.ModeManual:
		return StateTakenOver
	}
	return StatePlaying
}

func (v *View) concerns() []Concern {
	const mostText, addressedTicks = 300, 100
	all := []Concern{}
	add := func(kind string, holds bool, format string, args ...any) {
		if holds {
			all = append(all, Concern{kind, world.Line(fmt.Sprintf(format, args...), mostText)})
		}
	}
	var m memory.State
	if v.Memory != nil {
		m = v.Memory.State
	}
	add("link", v.Link.State == LinkLost, "No connection to the game: %s.", v.Link.Why)
	if c := v.Console; c != nil {
		add("login", c.Question != "", "The game asks something that only you can answer: %s", hero.LastLine(c.Question))
		if n := len(m.Addresses); n > 0 && m.Now-m.Addresses[n-1].Tick < addressedTicks {
			said := m.Addresses[n-1]
			add("addressed "+said.Name, !said.Owner, "%s has spoken to it: %q", said.Name, said.Text)
		}
	}
	add("unsaved", v.Unsaved, "Its memories cannot be saved. The disk may be full.")
	add("orders", m.Mission.Status == memory.MissionImpossible, "Its orders cannot be done: %s", cmp.Or(m.Mission.Why, m.Mission.Text))
	if v.Link.State == LinkClosed {
		return all
	}
	advice := "."
	if v.Mode == hero.ModeManual {
		advice = ", and will not see to that while you have control."
	}
	add("need", len(v.Failing) > 0, "It has almost no %s left%s", world.Spaced(strings.Join(v.Failing, " or ")), advice)
	add("question", m.Mission.Question != "", "It asks: %s", m.Mission.Question)
	add("stuck", m.Stuck != "", "It is stuck: %s.", m.Stuck)
	for _, model := range v.Brains.Models {
		add("model "+model.Brain, model.PauseReason != "" && !model.Paced, "%s is resting: %s", model.Brain, model.PauseReason)
	}
	return all
}
