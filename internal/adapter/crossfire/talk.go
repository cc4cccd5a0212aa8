package crossfire

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const (
	// earshot is how far off a townsperson hears the hero, and answerTicks how long one takes to speak.
	earshot, answerTicks = 2, 3
	// unknownSpeaker stands for the name of whoever a text does not name.
	unknownSpeaker = "somebody"
)

// quotation matches a text in which somebody speaks, and finds the name and the words.
var quotation = regexp.MustCompile(`(?s)^(?:The )?([^:\n]{1,60}?) (?:says|asks|replies|shouts|tells you|chats): *(.*)$`)

// talker speaks to townspeople, and turns what anybody says into events.
type talker struct {
	out        *packet.Outbox
	tracker    *tracker
	milestones *milestones
	events     *eventLog
}

func (t *talker) talk(a *action) outcome {
	listener := t.tracker.find(a.Thing)
	switch {
	case listener == nil:
		return refuse(world.Gone, "")
	case listener.at.Sub(a.from.At).Span() > earshot:
		return refuse(world.OutOfReach, "")
	}
	t.out.Command("say " + cmp.Or(world.Line(a.Say, world.MaxSay), "hi"))
	return after(answerTicks, succeed)
}

// hearDialogue takes a townsperson's words. If a talk is under way, they are the answer to it.
func (t *talker) hearDialogue(words string, talk *world.Act) {
	e := speechEvent(words)
	if talk != nil && e.Name != unknownSpeaker {
		e.From = talk.Thing
		t.milestones.reach(answered)
	}
	t.events.add(e)
}

// hearSpeech takes a player's words. The server also echoes the hero's own, which are dropped.
func (t *talker) hearSpeech(words string) {
	if !strings.HasPrefix(words, "You ") && quotation.MatchString(words) {
		t.events.add(speechEvent(words))
	}
}

func speechEvent(words string) world.Event {
	if found := quotation.FindStringSubmatch(words); found != nil {
		return world.Event{Kind: world.EventSpeech, Name: found[1], Text: found[2]}
	}
	return world.Event{Kind: world.EventSpeech, Name: unknownSpeaker, Text: words}
}
