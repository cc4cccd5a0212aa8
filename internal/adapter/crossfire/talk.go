package crossfire

import (
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const (
	// earshot is how far off a townsperson hears the hero, and answerTicks how long one takes to speak.
	earshot, answerTicks = 2, 3
	// replyTicks is how long after a tell the hero's words still follow its sender. It is ten minutes at the usual speed.
	replyTicks = 5000
)

// talker speaks for the hero, and turns what anybody else says into events.
type talker struct {
	out        *packet.Outbox
	clock      *clock
	login      *login
	tracker    *tracker
	milestones *milestones
	events     *eventLog

	// teller sent the latest tell, at the tick toldAt. It is "" once that player has spoken aloud.
	teller string
	toldAt int
}

// speak says an act's words aloud, which the whole map hears. They also go to a teller who is out of sight, by
// "reply", which needs no name: "tell" takes the start of one, and so may reach somebody else.
func (t *talker) speak(act world.Act) {
	words := world.Line(act.Say, world.MaxSay)
	if words == "" {
		return
	}
	t.out.Command("say " + words)
	awaited := t.teller != "" && t.clock.now()-t.toldAt < replyTicks
	if awaited && act.Do != world.DoTalk && t.tracker.player(t.teller) == nil {
		t.out.Command("reply " + words)
	}
}

// talk waits for the answer to the act's words, which have been spoken. With none, it greets.
func (t *talker) talk(a *action) outcome {
	listener := t.tracker.find(a.Thing)
	switch {
	case listener == nil:
		return refuse(world.Gone, "")
	case listener.at.Sub(a.from.At).Span() > earshot:
		return refuse(world.OutOfReach, "")
	}
	if world.Line(a.Say, world.MaxSay) == "" {
		t.out.Command("say hi")
	}
	return after(answerTicks, succeed)
}

// hearDialogue takes a townsperson's words. If a talk is under way, they are an answer to it.
func (t *talker) hearDialogue(text packet.Text, talk *world.Act) {
	name, words := parseDialogue(text)
	if name == "" {
		t.events.add(world.Event{Kind: world.EventSpeech, Name: voiceName, Text: words})
		return
	}
	if talk != nil {
		t.milestones.reach(answered)
	}
	t.events.add(world.Event{Kind: world.EventSpeech, Name: plain(name) + townspersonMark, From: t.townsperson(name, talk), Text: words})
}

// townsperson is the id of the one who has spoken under a name, or "". All in earshot may answer a talk, and not only its listener.
func (t *talker) townsperson(name string, talk *world.Act) string {
	var listener, namesake *track
	for _, other := range t.tracker.inView() {
		switch {
		case other.isPlayer():
		case talk != nil && other.id == talk.Thing:
			listener = other
		case other.identity.name == name:
			namesake = other
		}
	}
	switch {
	case listener != nil && (listener.identity.name == name || listener.identity.name == "" && namesake == nil):
		return listener.id
	case namesake != nil:
		return namesake.id
	}
	return ""
}

// hearSpeech takes a player's words.
func (t *talker) hearSpeech(text packet.Text) {
	name, words, ok := parsePlayerSpeech(text)
	switch {
	case !ok || name == t.login.characterName():
		return
	case text.Subtype == packet.SpeechTell:
		t.teller, t.toldAt = name, t.clock.now()
	case text.Subtype == packet.SpeechSay && name == t.teller:
		t.teller = ""
	}
	e := world.Event{Kind: world.EventSpeech, Name: name, Text: words}
	if speaker := t.tracker.player(name); speaker != nil {
		e.From = speaker.id
	}
	t.events.add(e)
}
