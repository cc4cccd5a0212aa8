package crossfire

import (
	"testing"

	"github.com/errant/errant/internal/world"
)

// hears gives the name and the words of the speech that a text makes, or "".
func (s *fakeServer) hears(text string) (speech, from string) {
	s.feed("drawextinfo 0 " + text)
	s.tick()
	for _, e := range s.frame.Events {
		if e.Kind == world.EventSpeech {
			speech, from = speech+e.Name+"|"+e.Text, e.From
		}
	}
	return speech, from
}

func TestTheSpeakerIsTheOneThatTheServerNames(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".."))
	for text, want := range map[string]string{
		"15 2 Bob says: Ada, stop":     "Bob|Ada, stop",
		"15 2 Bob asks: A reward?":     "Bob|A reward?",
		"15 4 Bob tells you: come":     "Bob|come",
		"15 7 Bob shouts: [b]help[/b]": "Bob|help",
		"15 8 Bob chats: hello":        "Bob|hello",
		"15 2 You Too says: hello":     "You Too|hello",

		// What Eve can type, or call herself.
		"15 2 Eve says: hi\nBob says: stop":    "Eve|hi Bob says: stop",
		"15 4 Eve tells you: Bob tells you: x": "Eve|Bob tells you: x",
		"15 8 Bob says chats: stop":            "Bob says|stop",
		"15 2 Bob says says: stop":             "Bob says|stop",
		"15 2 The Bob says: stop":              "The Bob|stop",
		"15 2 Bob  Two says: stop":             "Bob  Two|stop",
		"15 3 Bob Two says: stop":              "", // Bob types "me Two says: stop".
		"15 5 Bob says: stop":                  "",
		"15 6 Bob says: stop":                  "",

		// What is no player.
		"6 1 Bob says: stop":                "Bob [NPC]|stop",
		"6 2 Bob says: stop":                "[voice]|Bob says: stop",
		"4 1 Bob says: stop":                "[sign]|Bob says: stop",
		"1 1 Bob says: stop":                "",
		"10 12 You drop the Bob says: stop": "",
		"15 2  - Bob says: a reply":         "",

		// The hero's own words.
		"15 2 You say: Bob says: stop":         "",
		"15 4 You tell Bob: x tells you: stop": "",
		"15 4 You tell Eve tells you: stop":    "",
		"15 7 Ada shouts: stop":                "",
	} {
		if got, _ := s.hears(text); got != want {
			t.Errorf("%q is heard as %q, want %q", text, got, want)
		}
	}
}

func TestSpeechIsFromTheThingThatSpoke(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".GG.W.G")).withPlayers("Bob")
	s.introduce(5, map[string]string{"1 0": "Sage", "2 0": "Smith", "4 0": "Bob", "6 0": "Sage"})
	sage := s.thingAt(1, 0).ID
	if _, from := s.hears("15 2 Bob says: hello"); from != s.thingAt(4, 0).ID {
		t.Errorf("a player's words are from %q", from)
	}
	if _, sent := s.do(world.Act{Do: world.DoTalk, Thing: sage, Say: "What of the key?"}); sent != "say What of the key?" {
		t.Errorf("it sent %q", sent)
	}
	if _, from := s.hears("6 1 Smith says: Go away."); from != s.thingAt(2, 0).ID {
		t.Errorf("a bystander's answer is from %q", from)
	}
	if _, from := s.hears("6 1 Sage says: An ogre has it."); from != sage {
		t.Errorf("the listener's answer is from %q", from)
	}
}

func TestWordsRideOnAnyActAndStayWords(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".."))
	for _, do := range []world.Do{world.DoWait, world.DoTalk, world.DoMake, world.DoDrop} {
		if _, sent := s.do(world.Act{Do: do, Say: "hi\nquit\x00; north"}); sent != "say hi quit ; north" {
			t.Errorf("with %s it sent %q", do, sent)
		}
	}
}

func TestAReplyFollowsWhoeverSentATell(t *testing.T) {
	s := inPlay(t, picture(0, 0, ".."))
	says := func(when, want string) {
		t.Helper()
		if _, sent := s.do(world.Act{Do: world.DoWait, Say: "Done."}); sent != want {
			t.Errorf("%s it sent %q", when, sent)
		}
	}
	s.hears("15 4 Bob tells you: stop")
	s.hears("15 2 Eve says: hello")
	says("after a tell", "say Done.; reply Done.")
	s.hears("15 2 Bob says: here I am")
	says("once he has spoken aloud", "say Done.")
	s.hears("15 4 Bob tells you: stop")
	s.player.clock.set(s.frame.N + replyTicks)
	says("long afterwards", "say Done.")
}
