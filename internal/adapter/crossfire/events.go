package crossfire

import (
	"github.com/errant/errant/internal/world"
)

// mostEvents bounds one frame's events.
const mostEvents = 64

// The kinds of event that Crossfire adds to the protocol's.
const (
	eventShop  = "shop"
	eventLevel = "level"
)

// eventLog collects the events of the next frame.
type eventLog struct {
	events []world.Event
	// hp is the hero's hit points in the last frame.
	hp int
}

func (l *eventLog) add(e world.Event) {
	if len(l.events) < mostEvents {
		l.events = append(l.events, e)
	}
}

// noteHP takes a frame's hit points, and adds an event if they have fallen.
func (l *eventLog) noteHP(hp int) {
	if hp < l.hp {
		l.add(world.Event{Kind: world.EventHurt, Amount: l.hp - hp, Text: "You were hurt."})
	}
	l.hp = hp
}

// drain returns the events, and forgets them.
func (l *eventLog) drain() []world.Event {
	events := l.events
	l.events = nil
	return events
}
