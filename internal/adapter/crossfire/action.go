package crossfire

import (
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

// mostTexts bounds what one action keeps of the server's texts.
const mostTexts = 64

// action is an act under way, with what the server has said since it began.
//
// The server acknowledges a command without saying how it went. So an action goes in
// stages: each sends something, and the next judges it at the first tick after that.
type action struct {
	world.Act
	// from is where the hero stands when its turn comes. Until the actions before it have ended, that is a forecast.
	from world.Place
	// stride is the way that it has sent the hero, by a step or a blow. It is zero for any other action, and until it begins.
	stride world.Pos
	// to is where it has left the hero, as of its latest stage.
	to    world.Place
	texts []packet.Text

	// outcome is that of its latest stage, and zero until it begins.
	outcome
	// command is the number of the last one sent by then, and ackTimeout the ticks for which its acknowledgement may still fail to come.
	command    uint16
	ackTimeout int
}

func (a *action) begun() bool    { return a.underWay() || a.ended() }
func (a *action) underWay() bool { return a.next != nil }
func (a *action) ended() bool    { return a.result != nil }

// strides reports whether it has sent a step or a blow, and will send nothing more.
func (a *action) strides() bool { return a.stride != world.Pos{} }

// target is the cell that its stride is aimed at.
func (a *action) target() world.Place {
	return world.Place{Area: a.from.Area, At: a.from.At.Add(a.stride)}
}

func (a *action) hear(t packet.Text) {
	if len(a.texts) < mostTexts {
		a.texts = append(a.texts, t)
	}
}

// heard is the last that the server has said of a type, and of one of the subtypes if any are given.
func (a *action) heard(typ int, subtypes ...int) (words string, ok bool) {
	for _, t := range slices.Backward(a.texts) {
		if t.Type == typ && (len(subtypes) == 0 || slices.Contains(subtypes, t.Subtype)) {
			return plain(t.Words), true
		}
	}
	return "", false
}

// lastWords is the last that the server has said, apart from speech and what commands have printed.
func (a *action) lastWords() string {
	for _, t := range slices.Backward(a.texts) {
		if t.Type != packet.TextCommand && !spoken(t) {
			return plain(t.Words)
		}
	}
	return ""
}

// complaint is the last that a command has printed about its failure, or "".
func (a *action) complaint() string {
	words, _ := a.heard(packet.TextCommand, packet.CommandError, packet.CommandFailure)
	return words
}

// pushed reports whether the hero has pushed somebody, or tried to. Anybody can say the same words, so speech does not count.
func (a *action) pushed() bool {
	return slices.ContainsFunc(a.texts, func(t packet.Text) bool {
		return !spoken(t) && (strings.HasPrefix(t.Words, "You push") || strings.HasPrefix(t.Words, "You can't push"))
	})
}

func spoken(t packet.Text) bool { return t.Type == packet.TextSpeech || t.Type == packet.TextDialogue }

// A starter is the first stage of an action, and a stage any later one.
type (
	starter func(*action) outcome
	stage   func() outcome
)

// outcome is how a stage ends: with the action's result, or else with a stage to come.
type outcome struct {
	result *world.Result
	next   stage
	delay  int
}

// after goes on to a stage once the server has dealt with every command, and some ticks more.
func after(ticks int, next stage) outcome { return outcome{next: next, delay: ticks} }

func succeed() outcome { return outcome{result: &world.Result{OK: true}} }

func refuse(reason world.Reason, why string) outcome {
	return outcome{result: &world.Result{Reason: reason, Text: why}}
}

// The reasons for a refusal that several acts share.
const (
	whyConfused = "The hero is confused, and somebody is too near."
	whyAstray   = "An earlier step did not lead where it was meant to."
	whyUnpaid   = "There are goods to pay for first."
)
