package mud

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

// Admission is what the hero says to anybody who asks what it is.
const Admission = "I am a bot, not a person: a program called Errant plays this character for its owner."

const (
	// admitAgain is how long one speaker is not told twice, so that two bots do not answer each other for ever.
	admitAgain = 4 * time.Second
	// mostOwed is how many may be waiting to be told, and speechLines how many lines one speech may be wrapped over.
	mostOwed, speechLines = 8, 6
	mostHeard             = 500
	// burst is how close in time two lines are, if the second may be the rest of the first.
	burst = 50 * time.Millisecond
)

var (
	question = regexp.MustCompile(`(?i)\?|\b(?:are|r) (?:you|u)\b|\b(?:you|u) (?:an? |are )|\byou.re\b|\bcheck\b|^is \w+ an? `)
	denial   = regexp.MustCompile(`(?i)\b(?:not|no) (?:an? )?(?:ro)?bot\b|\bI(?: a|')m (?:an? )?(?:real )?(?:human|person|player)\b`)
)

// voices is what the hero has heard of other people.
type voices struct {
	// owed are those who have asked whether it is a bot. told says when each was last answered.
	owed []world.Event
	told map[string]time.Time
	// confidant is the latest to have sent a tell, until they speak aloud.
	confidant string
	// left is the latest going.
	left world.Event
	// author is the latest player to have written a line, which was read at wroteAt.
	author  string
	wroteAt time.Time
}

// doubts notes that a player has written a line, and reports whether that may be the rest of another's, made to look like theirs.
func (v *voices) doubts(name string) bool {
	if v.midSpeech() && !strings.EqualFold(v.author, name) {
		return true
	}
	v.author, v.wroteAt = name, time.Now()
	return false
}

// midSpeech reports whether a player has only just written a line.
func (v *voices) midSpeech() bool { return time.Since(v.wroteAt) < burst }

func (v *voices) wayOf(name string) world.Dir {
	if strings.EqualFold(v.left.Name, name) {
		return world.Dir(v.left.Text)
	}
	return ""
}

// join makes one line of each speech that has been wrapped, so that no part of it can pass for the game's own words.
func (v *voices) join(p *profile.Profile, lines []prose.Line) (joined []prose.Line) {
	for i := 0; i < len(lines); i++ {
		line := lines[i]
		text := strings.TrimSpace(line.Text)
		if start := strings.IndexAny(text, `'"`); start >= 0 && (p.Is(profile.Say, text) || p.Is(profile.Tell, text) || p.Is(profile.Channel, text)) {
			closed := func(l prose.Line) bool {
				return strings.HasSuffix(strings.TrimRight(l.Text, " ."), text[start:start+1])
			}
			if n := slices.IndexFunc(lines[i:min(i+speechLines, len(lines))], closed); n > 0 {
				for _, more := range lines[i+1 : i+n+1] {
					text += " " + strings.TrimSpace(more.Text)
				}
				line, i = prose.Plain(text), i+n
			}
		}
		joined = append(joined, line)
	}
	return joined
}

// readSpeech takes in a line if it is somebody's words. A creature's may be the answer to a command, as a shopkeeper's are.
func (s *scene) readSpeech(text string, into *answer) bool {
	told, private := s.profile.Match(profile.Tell, text)
	said, aloud := s.profile.Match(profile.Say, text)
	if aloud && (!private || len(said["name"]) < len(told["name"])) {
		told, private = said, false // Otherwise "Bo says Ada tells you" would be a tell.
	} else if !private {
		return false
	}
	e := world.Event{Kind: world.EventSpeech, Name: told["name"], Text: world.Line(unquote(told["text"]), mostHeard), Private: private}
	speaker, isCreature := s.speaker(e)
	if speaker != nil && (isCreature || speaker.nature == player) {
		e.From = speaker.id
	}
	if isCreature {
		e.Private, e.Scripted = false, true
		into.spoken = append(into.spoken[:min(len(into.spoken), shortAnswer)], text)
	} else if s.asksWhatItIs(e) && len(s.voices.owed) < mostOwed {
		s.voices.owed = append(s.voices.owed, e)
	}
	if e.Private {
		s.voices.confidant = e.Name
	} else if s.voices.confidant == e.Name {
		s.voices.confidant = ""
	}
	if !isCreature && s.voices.doubts(e.Name) {
		e.Name, e.From = e.Name+"?", "" // No owner has such a name.
	}
	if !isCreature || s.expected != rating {
		s.report(e)
	}
	return true
}

// speaker finds who has spoken among those in the room, or is nil. A tell from one name is a player's, unless that is a trader's.
func (s *scene) speaker(e world.Event) (t *presence, isCreature bool) {
	switch {
	case s.profile.Is(profile.Unseen, e.Name):
		return nil, false
	case strings.Contains(e.Name, " "):
		return s.place.mentioned(world.Words(e.Name)), true
	}
	t = s.place.first(func(t *presence) bool { return strings.EqualFold(t.Name, e.Name) })
	return t, t != nil && t.nature == creature && (!e.Private || t.trader || s.shops[s.place.key()] != nil)
}

func unquote(text string) string {
	text = strings.TrimSpace(text)
	if closed := strings.TrimSuffix(text, "."); len(closed) > 1 && strings.ContainsRune(`'"`, rune(closed[0])) && closed[len(closed)-1] == closed[0] {
		return closed[1 : len(closed)-1]
	}
	return text
}

func (s *scene) asksWhatItIs(e world.Event) bool {
	named := slices.Contains(world.Words(e.Text), strings.ToLower(s.name))
	return s.profile.Is(profile.BotQuestion, e.Text) && (e.Private || named || question.MatchString(e.Text)) && !strings.Contains(e.Text, Admission[:len(Admission)/2])
}

// admit answers those who have asked whether the hero is a bot. It does so whatever brain or mode the hero has.
func (a *actor) admit() {
	v := &a.scene.voices
	for len(v.owed) > 0 && !a.over() {
		e := v.owed[0]
		v.owed = v.owed[1:]
		if v.told == nil || len(v.told) > mostKinds {
			v.told = map[string]time.Time{}
		}
		if time.Since(v.told[e.Name]) >= admitAgain {
			v.told[e.Name] = time.Now()
			a.say(Admission, e.Name, e.Private)
		}
	}
}

// say speaks to the room, or by a tell to a player who is elsewhere or has spoken in private.
func (a *actor) say(text, to string, private bool) {
	if denial.MatchString(text) {
		text = Admission
	}
	// The game shows the hero its own words as it does any channel's, and a prompt is all that follows.
	t := attempt{command: profile.Speak, args: []string{"text", speakable(text)}, done: func(answer) bool { return true }}
	if a.scene.profile.Is(profile.Unseen, to) {
		if private {
			t.command = profile.Reply
		}
	} else if validName.MatchString(to) && (private || a.scene.place.playerNamed(to) == nil) {
		t.command, t.args = profile.Whisper, append(t.args, "player", to)
	}
	if a.scene.body.posture == asleep {
		a.stand()
	}
	a.try(t)
}
