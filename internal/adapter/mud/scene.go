package mud

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

// mostEvents is the most that one frame carries.
const mostEvents = 64

// expectation is what the next room that is shown means.
type expectation int

const (
	nothing expectation = iota // it is checked with a look before it is believed, since a player may have written it
	rating                     // as for nothing; the answer may speak of blows that have not been struck
	trying                     // it is where the hero is, if it has its exits; other answers may look like a room without
	looking                    // it is where the hero is
	moving                     // the hero has entered it
)

// scene is the game as its text shows it. It reads every block, whichever command that answers.
type scene struct {
	*Player
	profile *profile.Profile
	name    string
	reader  prose.RoomReader
	side    side
	body    body
	bag     belongings
	place   place
	fight   fight
	voices  voices
	// shops holds the wares of each room that has been asked, by its key. They are nil where there is no shop.
	shops map[string][]ware

	expected expectation
	// via is the way that is being tried. moved is true if the hero is known to be in a room that has yet to be shown.
	via   world.Dir
	moved bool
	// These say what is out of date. dead is true from a death until that has been dealt with.
	staleRoom, staleBag, staleScore, dead bool
	// listsExits is true where each room's exits must be asked for. The hero is not told of a room without them, by which it would
	// not know it again, so frames are held back until then or until heldUntil.
	listsExits bool
	heldUntil  time.Time
	// revival is the command that the game has named for coming back to life, until that is sent.
	revival string
	// slain is the id of the hero's latest kill, made at the tick slainAt.
	slain   string
	slainAt int
	// menace is a player whom the block in hand shows striking the hero.
	menace *presence
	// unarmed is true once the game has shown that it has no command for attacking.
	unarmed bool
	events  []world.Event
}

func newScene(p *Player, name string) *scene {
	s := &scene{Player: p, profile: p.cfg.Profile, name: name, shops: map[string][]ware{}}
	s.reader.Profile, s.body.profile, s.bag.catalog, s.side.body = s.profile, s.profile, p.catalog, &s.body
	p.bestiary.retell()
	p.catalog.retell()
	return s
}

// enter takes the block that ended a login. Its room is not trusted, since a greeting comes with it.
func (s *scene) enter(b block) {
	s.body.readPrompt(b.prompt)
	s.moved, s.via, s.staleRoom, s.staleBag, s.staleScore = true, "", true, true, true
}

// expect says what a command that is about to be sent may bring.
func (s *scene) expect(e expectation, via world.Dir) {
	s.expected = e
	if !s.moved {
		s.via = via
	}
}

func (s *scene) report(e world.Event) {
	if len(s.events) < mostEvents || e.Kind == world.EventDied {
		s.events = append(s.events, e)
	}
}

// read takes in a block, and adds to an answer whatever in it is not the game's own news.
func (s *scene) read(b block, into *answer) {
	lines, hp := s.voices.join(s.profile, b.lines), s.body.hp
	isNews := once(s.isNews)
	room, found := s.reader.Read(lines, s.expected >= looking || s.moved, isNews)
	if found && !room.Listed && len(lines) <= shortAnswer && (answer{profile: s.profile, lines: lines}).is(moveRefusals...) {
		found = false
	}
	var after []prose.Line
	if found {
		lines, after = lines[:room.From], lines[room.From:]
	}
	for _, line := range lines {
		if text := strings.TrimSpace(line.Text); text != "" && !s.readNews(text, into) && len(into.lines) < mostLines {
			into.lines = append(into.lines, line)
		}
	}
	if found {
		names := namesInNews(after, isNews)
		after = slices.DeleteFunc(slices.Clone(after[room.Lines:]), func(l prose.Line) bool { return !isNews(strings.TrimSpace(l.Text)) })
		s.show(room, slices.ContainsFunc(after, func(l prose.Line) bool { return s.profile.Is(profile.Fled, strings.TrimSpace(l.Text)) }), into)
		s.place.names = names
	}
	for _, line := range after {
		if text := strings.TrimSpace(line.Text); !s.profile.Is(profile.Fled, text) {
			s.readNews(text, into)
		}
	}
	s.body.readPrompt(b.prompt)
	lost := hp.Now - s.body.hp.Now
	if lost > 0 && s.fight.foe == nil && !s.dead {
		s.fight.foe = s.menace
	}
	s.menace = nil
	if s.fight.foe == nil && !s.dead && (lost > 0 && s.suspect(into.lines) || into.room && s.place.first(func(t *presence) bool { return t.attacking }) != nil) {
		s.noteUnseenFight()
	}
	if lost > 0 && s.fight.foe != nil {
		s.fight.lastBlow = time.Now()
		s.report(world.Event{Kind: world.EventHurt, From: s.fight.foe.id, Amount: lost, Text: "The " + s.fight.foe.Noun + " hurt you."})
	}
}

// once has a test worked out only one time for each text.
func once(test func(string) bool) func(string) bool {
	known := map[string]bool{}
	return func(text string) bool {
		if _, done := known[text]; !done {
			known[text] = test(text)
		}
		return known[text]
	}
}

// namesInNews lists those that begin a room's lines which read as news. Such a line may be a player's, with an odd title or in an odd state.
func namesInNews(lines []prose.Line, isNews func(string) bool) (names []string) {
	for _, line := range lines {
		if text := strings.TrimSpace(line.Text); isNews(text) {
			names = append(names, prose.ReadPhrase(text).Name)
		}
	}
	return names
}

// suspect reports whether some lines that came with a wound speak of a creature that is here.
func (s *scene) suspect(lines []prose.Line) bool {
	return slices.ContainsFunc(lines, func(l prose.Line) bool { return s.place.mentioned(world.Words(l.Text)) != nil })
}

// show takes in a room. Fled says that the hero has run there.
func (s *scene) show(room prose.Room, fled bool, into *answer) {
	here := &s.place
	if s.side.title != "" && strings.Contains(room.Title, s.side.title) {
		room.Title = s.side.title
	}
	other := room.Title != here.Title && !room.Dark && !here.Dark || s.side.roomID != here.ID && here.ID != ""
	arrived := s.moved || fled || s.expected == moving || other
	into.room = true
	if s.expected < trying && !s.moved && !fled {
		s.staleRoom = s.staleRoom || other
		return
	}
	if s.expected == looking && room.TitleStyle != (world.Span{}) && room.Listed {
		s.reader.TitleStyle = room.TitleStyle
	}
	if arrived {
		s.visit++
		*here, s.fight = place{Room: world.Room{Visit: s.visit, Via: s.via}}, fight{}
		into.arrived, s.body.posture = true, standing
	}
	if !room.Listed && len(s.side.ways) > 0 {
		room.Listed, room.Ways = true, s.side.ways
	}
	if room.Listed || !here.listed {
		here.Ways, here.listed = room.Ways, room.Listed
	}
	if arrived && s.listsExits && !here.listed && !room.Dark {
		s.heldUntil = time.Now().Add(newsTimeout)
	}
	here.ID, here.Title, here.Text, here.Dark = s.side.roomID, room.Title, cmp.Or(room.Text, here.Text), room.Dark
	here.fill(room, s.bestiary)
	s.fight.refind(here)
	s.side.ways, s.side.title = nil, ""
	s.expected, s.via, s.moved, s.staleRoom = nothing, "", false, false
}

// carriedOff notes that the hero is in another room, which it came to by a way that may be empty.
func (s *scene) carriedOff(via world.Dir) {
	s.moved, s.via, s.staleRoom, s.fight = true, via, true, fight{}
}

func (s *scene) die(text string) {
	if !s.dead {
		s.report(world.Event{Kind: world.EventDied, Text: text})
	}
	s.carriedOff("")
	s.dead, s.staleBag, s.staleScore, s.body.posture = true, true, true, seated
	s.bag, s.place.spoils = belongings{catalog: s.catalog}, nil
}

// news are the messages that come of the game's own accord.
var news = []profile.Message{
	profile.Tell, profile.Say, profile.Channel, profile.Gift, profile.Leaves, profile.Arrives, profile.Ignore, profile.Slain, profile.Gain,
	profile.Promoted, profile.Died, profile.Revival, profile.Fled, profile.Led, profile.Hungry, profile.Thirsty, profile.Unhurt, profile.Grazed, profile.Wounded, profile.Dying,
}

// isNews reports whether a line is no part of a room.
func (s *scene) isNews(text string) bool {
	return slices.ContainsFunc(news, func(m profile.Message) bool { return s.profile.Is(m, text) }) || s.likeBlow(text) && plainBlow.MatchString(text)
}

// readNews takes in a line, and reports whether it was news. Speech comes first, since it may quote anything.
func (s *scene) readNews(text string, into *answer) bool {
	first := strings.TrimSuffix(strings.Fields(text)[0], "'s")
	if s.profile.Is(profile.Channel, text) {
		if !strings.EqualFold(first, "you") {
			s.voices.doubts(first)
		}
		return true
	}
	if s.readSpeech(text, into) || s.readComings(text) {
		return true
	}
	if t := s.place.playerNamed(first); t != nil && t != s.fight.foe && !s.profile.Is(profile.Led, text) {
		// It may be an emote, which can say anything. It is a blow only if it has hurt.
		s.voices.doubts(first)
		if s.likeBlow(text) {
			s.menace = t
		}
		return true
	}
	if s.readFight(text, into) {
		return true
	}
	fled, hasFled := s.profile.Match(profile.Fled, text)
	led, isLed := s.profile.Match(profile.Led, text)
	revival, revives := s.profile.Match(profile.Revival, text)
	switch p := s.profile; {
	case revives:
		s.revival = strings.ToLower(revival["command"])
	case p.Is(profile.Died, text) && s.fight.foe == nil && s.voices.midSpeech():
		s.staleRoom = true // It may be the rest of a player's line.
	case p.Is(profile.Died, text):
		s.die(world.Line(text, world.MaxSay))
	case hasFled:
		s.carriedOff(prose.Direction(fled["way"]))
	case isLed:
		s.carriedOff(cmp.Or(prose.Direction(led["way"]), s.voices.wayOf(led["name"])))
	case p.Is(profile.Promoted, text):
		s.report(world.Event{Kind: world.EventLevel, Text: world.Line(text, world.MaxSay)})
		s.staleScore = true
	case p.Is(profile.Hungry, text):
		s.body.hungry = true
	case p.Is(profile.Thirsty, text):
		s.body.thirsty = true
	case p.Is(profile.Status, text):
		s.body.readGauges(text)
		return false // It may be part of the score.
	default:
		return p.Is(profile.Ignore, text)
	}
	return true
}

// readComings takes in somebody's coming, going or gift.
func (s *scene) readComings(text string) bool {
	if gift, ok := s.profile.Match(profile.Gift, text); ok {
		phrase, paid := prose.ReadPhrase(gift["item"]), coins.MatchString(gift["item"])
		if giver := s.place.playerNamed(gift["name"]); giver != nil && !paid && s.catalog.meet(phrase) != "" {
			items := world.Bag{s.catalog.meet(phrase): phrase.Count}
			s.report(world.Event{Kind: world.EventGiven, From: giver.id, Name: giver.Name, Items: items, Text: world.Line(text, world.MaxSay)})
		}
		s.staleBag, s.staleScore = s.staleBag || !paid, s.staleScore || paid
		return !paid // Money may be the answer to a command.
	}
	if gone, ok := s.profile.Match(profile.Leaves, text); ok {
		way := prose.Direction(gone["way"])
		s.voices.left = world.Event{Kind: world.EventLeft, Name: gone["name"], Text: string(way)}
		t := s.place.playerNamed(gone["name"])
		if t != nil {
			s.report(s.voices.left)
		} else {
			t = s.place.mentioned(world.Words(gone["name"]))
		}
		s.place.remove(t)
		if t == s.fight.foe {
			s.fight = fight{}
		}
		return true
	}
	if s.profile.Is(profile.Arrives, text) {
		s.staleRoom = true
		return true
	}
	return false
}
