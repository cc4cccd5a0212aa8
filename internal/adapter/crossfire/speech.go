package crossfire

import (
	"regexp"
	"strings"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
)

// A player's name cannot hold "[", so whatever else speaks is given a name that does.
const (
	townspersonMark = " [NPC]"
	signName        = "[sign]"
	// voiceName is for what a place itself says, such as an altar.
	voiceName = "[voice]"
)

// The server begins a speech with the speaker's name, a verb and a colon. A player's name begins with a letter or a digit,
// and may hold spaces but no colon. So the first colon ends the server's words, and all that a player has typed comes after it.
var playerSpeech = map[int]*regexp.Regexp{
	packet.SpeechSay:   quotation("says|asks|replies"),
	packet.SpeechTell:  quotation("tells you"),
	packet.SpeechShout: quotation("shouts"),
	packet.SpeechChat:  quotation("chats"),
}

func quotation(verbs string) *regexp.Regexp {
	return regexp.MustCompile(`(?s)^([A-Za-z0-9][^:\[\x00-\x1f]{0,59}) (?:` + verbs + `): (.*)$`)
}

var townspersonSpeech = regexp.MustCompile(`(?s)^([^:\n]{1,60}?) (?:says|asks|replies): *(.*)$`)

// parsePlayerSpeech finds the speaker's name, to the letter, and the words. An emote is no speech, since
// its player writes all that follows the name. Nor is the echo of the hero's own say or tell.
func parsePlayerSpeech(t packet.Text) (name, words string, ok bool) {
	pattern := playerSpeech[t.Subtype]
	if pattern == nil || t.Subtype == packet.SpeechTell && strings.HasPrefix(t.Words, "You tell ") {
		return "", "", false
	}
	found := pattern.FindStringSubmatch(t.Words)
	if found == nil {
		return "", "", false
	}
	return found[1], plain(found[2]), true
}

// parseDialogue finds the townsperson's name, which is "" if it is the place that speaks, and the words.
func parseDialogue(t packet.Text) (name, words string) {
	if found := townspersonSpeech.FindStringSubmatch(t.Words); found != nil && t.Subtype == packet.DialogueNPC {
		return found[1], plain(found[2])
	}
	return "", plain(t.Words)
}
