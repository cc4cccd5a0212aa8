package mud

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

// How many ticks pass between two of each of these, at the least.
const (
	lookTicks = 3    // looks at a room in which somebody has come or gone
	pollTicks = 6    // scores, in a fight or a rest, where the prompt has no hit points
	saveTicks = 1000 // saves, which some games make a hero wait for, unless it has gained a level or is about to rest anyway
	// idleTicks is the longest that nothing is typed, which is also how a dead link is noticed.
	idleTicks = 200
	// fewQuestions is how many things are asked about before the hero has its next turn.
	fewQuestions = 4
)

var (
	darkness = prose.Room{Dark: true}
	// whoFrame is a line of the list of players that is no entry of it.
	whoFrame = regexp.MustCompile(`(?i)\b(?:players?|characters?|mortals?|immortals?|accounts?|users?|online|found|displayed|name|total)\b`)
)

// inquirer is the state of the questions that the actor asks of its own accord, since a MUD tells only what it is asked.
type inquirer struct {
	// These are the ticks at which each was last asked.
	looked, scored, saved, askedWho int
	unsaved, promoted               bool
	// online holds the words of the list of players, and alone is true if that names nobody else.
	online []string
	alone  bool
	// wordy is true once a room has had prose.
	wordy bool
	// practised holds the room, the weapon and the level of each visit to a teacher.
	practised []string
	// These are the visits for which each last was.
	exitsAsked, proseAsked int
}

// setUp has the game show what the hero needs to see. It changes a setting only if the text shows the need, since most are switches.
func (a *actor) setUp() {
	s := a.scene
	for _, command := range s.profile.Commands(profile.Setup) {
		a.ask(command, nil, nil)
	}
	a.look()
	for _, command := range s.profile.Commands(profile.ShowExits) {
		if s.place.listed || s.place.Dark {
			break
		}
		if !a.ask(command, nil, nil).is(profile.Unknown) {
			a.look()
		}
	}
	s.listsExits = !s.place.listed && a.has(profile.ListExits)
	a.askScore()
	for _, command := range s.profile.Commands(profile.ShowVitals) {
		if !s.body.inPrompt && s.body.hp.known && s.body.prompt != "" {
			a.ask(command, nil, nil)
		}
	}
	a.catchUp()
}

// catchUp asks whatever is out of date. In a fight that is only the hit points.
func (a *actor) catchUp() {
	s := a.scene
	if !a.byHand {
		a.askExits()
	}
	s.heldUntil = time.Time{}
	a.admit()
	if command := s.revival; command != "" {
		a.ask(command, nil, nil)
		s.revival = ""
	}
	if s.dead && !a.over() {
		a.emit()
		for _, command := range s.profile.Commands(profile.Revive) {
			a.ask(command, nil, nil)
		}
		a.stand()
		s.dead = false
	}
	if b := &s.body; b.hp.known && !b.inPrompt && (s.fight.foe != nil || b.hp.Now < b.hp.Most) && a.tick-a.scored >= pollTicks && !a.byHand {
		a.askScore()
	}
	if s.moved || s.staleRoom && s.fight.foe == nil && s.body.posture != asleep && a.tick-a.looked >= lookTicks && !a.byHand {
		a.look()
		a.askExits()
	}
	if s.fight.foe != nil || a.byHand || s.body.posture == asleep {
		return
	}
	a.completeRoom()
	a.sortThings()
	a.practise()
	if s.staleBag {
		a.askBag(true)
	}
	if s.staleScore || a.sentAt.Add(idleTicks*a.cfg.Pace).Before(a.tickAt) {
		a.askScore()
	}
	if a.promoted || a.tick-a.saved >= saveTicks {
		a.save()
	}
}

func (a *actor) save() {
	if a.unsaved || a.promoted {
		a.do(profile.Save)
		a.busyUntil = time.Now().Add(answerTimeout)
	}
	a.saved, a.unsaved, a.promoted = a.tick, false, false
}

func (a *actor) look() {
	s := a.scene
	a.try(attempt{command: profile.Look, expect: a.expecting(looking, ""), done: func(a answer) bool { return a.room }})
	a.looked, s.staleRoom = a.tick, false
	if s.moved {
		// The hero is somewhere that it cannot make out.
		s.show(darkness, false, new(answer))
	}
	a.wordy = a.wordy || s.place.Text != ""
}

// completeRoom asks for the prose, where a game leaves it out.
func (a *actor) completeRoom() {
	s := a.scene
	if s.place.Dark || a.proseAsked == s.place.Visit {
		return
	}
	a.proseAsked = s.place.Visit
	if s.place.Text == "" && a.wordy {
		a.look()
		if s.place.Text != "" {
			a.do(profile.ShowProse)
		}
	}
}

// askExits is for a game that does not show them with a room.
func (a *actor) askExits() {
	s := a.scene
	if s.place.Dark || s.place.listed || !s.listsExits || s.moved || a.exitsAsked == s.place.Visit {
		return
	}
	a.exitsAsked = s.place.Visit
	got, known := a.do(profile.ListExits)
	if ways, listed := s.reader.ReadExits(got.lines); listed && a.exitsAsked == s.place.Visit {
		s.place.Ways, s.place.listed = ways, true
	}
	s.listsExits, s.heldUntil = known, time.Time{}
}

func (a *actor) askScore() {
	s := a.scene
	level := s.body.level
	if got, known := a.do(profile.Score); known {
		s.body.readScore(got.texts())
	}
	a.scored, s.staleScore, a.promoted = a.tick, false, a.promoted || level > 0 && s.body.level > level
}

// askBag lists what the hero carries, and what it wears too if that may have changed.
func (a *actor) askBag(worn bool) {
	s := a.scene
	list := func(command profile.Command, read func([]string) bool) {
		a.try(attempt{command: command, done: func(got answer) bool { return read(got.texts()) }})
	}
	list(profile.Inventory, s.bag.readInventory)
	if worn {
		list(profile.Equipment, s.bag.readEquipment)
		s.staleBag = false
	}
}

func (a *actor) askWho() {
	got, _ := a.do(profile.Who)
	a.askedWho, a.online = a.tick, nil
	others, own := 0, func(word string) bool { return strings.EqualFold(word, a.scene.name) }
	// An entry begins with the same mark as the hero's own, whatever its title says.
	mark := ""
	for _, line := range got.texts() {
		line = strings.TrimSpace(line)
		if slices.ContainsFunc(world.Words(line), own) && !unicode.IsLetter(rune(line[0])) {
			mark = line[:1]
		}
	}
	for _, line := range got.texts() {
		words := strings.FieldsFunc(line, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		a.online = append(a.online, words...)
		entry := !whoFrame.MatchString(line) || mark != "" && strings.HasPrefix(strings.TrimSpace(line), mark)
		if !slices.ContainsFunc(words, own) && len(words) > 0 && entry {
			others++
		}
	}
	a.alone = others == 0 && slices.ContainsFunc(a.online, own)
}

// askForWares finds out whether the room is a shop, once for each room.
func (a *actor) askForWares() {
	s := a.scene
	key := s.place.key()
	if _, asked := s.shops[key]; asked || len(s.shops) > 4*mostKinds {
		return
	}
	got, _ := a.try(attempt{command: profile.List, expect: a.expecting(rating, "")})
	if key != s.place.key() || got.empty() && a.ignored == 0 {
		return // Other news has crowded out the answer.
	}
	s.shops[key] = s.readWares(got.texts())
	if s.shops[key] == nil && (len(got.spoken) > 0 || len(got.lines) > 1 && numbers.MatchString(got.String()) && !got.is(profile.Unknown)) {
		s.shops[key] = []ware{} // Its keeper has nothing just now, or a list that cannot be read.
	}
}

// practise spends on the weapon in hand whatever lessons the hero has earned, if a teacher is here.
func (a *actor) practise() {
	const mostLessons, remembered = 6, 32
	s := a.scene
	_, worn := s.bag.all()
	i := slices.IndexFunc(worn, func(item string) bool { return a.catalog.items[item].Slot == weaponSlot })
	if i < 0 || s.place.first(func(t *presence) bool { return t.nature == creature && s.profile.Mentions(profile.Teachers, t.Text) }) == nil {
		return
	}
	visit := fmt.Sprint(s.place.key(), worn[i], s.body.level)
	if slices.Contains(a.practised, visit) {
		return
	}
	a.practised = append(a.practised[max(len(a.practised)-remembered, 0):], visit)
	for range mostLessons {
		if !a.withItem(profile.Practise, worn[i]).is(profile.Practised) {
			return
		}
	}
}

// sortThings finds out what the room's new sentences are about, and sizes up the creatures that have not been at this level.
func (a *actor) sortThings() {
	s := a.scene
	visit, asked := s.place.Visit, a.sent
	for _, t := range slices.Clone(s.place.present) {
		if s.place.Visit != visit || s.fight.foe != nil || a.over() || a.sent-asked >= fewQuestions {
			return
		}
		if t.nature == unsorted && t.Name != "" {
			a.sortNamed(t)
		}
		if t.nature == unsorted || t.nature == creature && !t.protected() && (t.risk == 0 || t.ratedAt != s.body.level) && !s.place.shadowed(t) {
			a.consider(t)
		}
	}
	staffed := s.place.first(func(t *presence) bool { return t.nature == creature && t.trader }) != nil
	if staffed || s.profile.Mentions(profile.Shops, s.place.Title) {
		a.askForWares()
	}
}

// sortNamed looks for a name among the players.
func (a *actor) sortNamed(t *presence) {
	if !slices.Contains(a.online, t.Name) && a.tick-a.askedWho > lookTicks {
		a.askWho()
	}
	if slices.Contains(a.online, t.Name) {
		t.nature = player
	}
}

// consider asks the game to rate a thing, which also shows whether it is alive and what it is called.
func (a *actor) consider(t *presence) {
	s, e := a.scene, t.entry
	lying := s.profile.Is(profile.Lying, e.Text)
	if named := s.bestiary.named(e); e.guard || (e.trader || named) && !lying {
		if named {
			e.keyword = strings.ToLower(e.Name)
		}
		s.bestiary.enlist(e)
		return
	}
	keywords := e.Keywords()
	if len(keywords) == 0 {
		e.nature = scenery
		return
	}
	if e.nature == creature || lying {
		keywords = []string{e.keyword}
	}
	for _, keyword := range keywords[:min(len(keywords), fewKeywords)] {
		e.keyword = keyword
		if s.place.shadowed(t) {
			e.keyword = keywords[0]
			return // It is asked about when it is next met without that company.
		}
		rated := false
		got, known := a.try(attempt{command: profile.Consider, args: []string{"target", keyword}, expect: a.expecting(rating, ""), done: func(got answer) bool {
			rated = !got.is(profile.Absent) && s.bestiary.rate(e, got.texts())
			return rated || got.is(profile.Absent)
		}})
		switch {
		case known && (got.empty() || s.place.find(t.id) != t):
			return // It has gone, or the answer has been lost. It is asked about again when it is next met.
		case rated, !got.is(profile.Absent) && !lying && (known || s.likeCreature(e)):
			s.bestiary.enlist(e)
			e.ratedAt = s.body.level
			if !rated {
				e.risk = s.bestiary.guessRisk(e)
			}
			return
		}
	}
	if e.nature == unsorted {
		e.nature, e.keyword = item, e.Keywords()[0]
	} else {
		s.staleRoom, e.ratedAt = true, s.body.level
	}
}

// likeCreature judges by a sentence alone, in a game that will not say. A bare noun is no proof of life.
func (s *scene) likeCreature(e *entry) bool {
	return len(world.Words(e.Text)) > len(e.Words)+1 || s.profile.Has(profile.Critters, e.Noun) || s.body.hp.known
}
