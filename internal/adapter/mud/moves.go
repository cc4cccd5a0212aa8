package mud

import (
	"regexp"
	"slices"
	"strings"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/world"
)

// moveRefusals are the messages that say why the hero is where it was.
var moveRefusals = []profile.Message{
	profile.NoExit, profile.Unknown, profile.Closed, profile.Locked, profile.NeedsKey, profile.NeedsLight, profile.Exhausted, profile.Failed, profile.NotInFight,
}

func roomOrRefusal(a answer) bool { return a.room || a.is(moveRefusals...) }

// expecting returns a function for ask that says what a command may bring. It calls off a move if the hero has meanwhile been moved.
func (a *actor) expecting(e expectation, via world.Dir) func() bool {
	visit := a.scene.place.Visit
	return func() bool {
		a.scene.expect(e, via)
		return e != moving || visit == a.scene.place.Visit && !a.scene.moved
	}
}

// move goes through an exit, and opens its door if need be. In a fight it flees instead, which may lead anywhere.
func (a *actor) move(dir world.Dir) world.Result {
	s := a.scene
	if s.fight.foe != nil && a.has(profile.Flee) && !s.fight.loose {
		return a.flee()
	}
	if a.leader != "" && a.tick-a.ledAt > restTicks {
		a.unfollow()
	}
	a.stand()
	command := string(dir)
	if dir == world.Home {
		commands := s.profile.Commands(profile.Home)
		if !a.has(profile.Home) {
			return refused(world.Blocked, "")
		}
		command = commands[0]
	} else if err := checkCommand(s.profile, command); dir.Opposite() == "" && err != nil && (s.place.way(command) == "" || !plainText(command) || forbidden(s.profile, command, plainStart)) {
		return refused(world.Blocked, err.Error())
	}
	step := func() answer { return a.askStanding(command, a.expecting(moving, dir), roomOrRefusal) }
	got := step()
	if dir == world.Home && got.is(profile.Unknown) {
		a.unknown[command] = true
	}
	if !got.room && got.is(profile.Closed, profile.Locked) {
		s.place.noteDoor(dir)
		got = a.open(dir, got)
		if !got.is(profile.Locked, profile.NeedsKey) {
			got = step()
		}
	}
	return a.judgeMove(got)
}

func (a *actor) judgeMove(got answer) world.Result {
	switch s := a.scene; {
	case got.arrived:
		return done
	case got.is(profile.NeedsKey, profile.Locked):
		return world.Result{Reason: world.Missing, Missing: world.Bag{world.Key: 1}, Text: got.String()}
	case got.is(profile.Exhausted):
		s.body.tiredUntil = a.tick + restTicks
	case got.is(profile.InFight) && s.fight.foe == nil:
		a.look()
		s.noteUnseenFight()
	case got.is(profile.InFight):
		s.fight.loose = false
	case !got.empty():
		return refused(world.Blocked, got.String())
	}
	return refused(world.Busy, got.String())
}

// open opens a door, and unlocks it first if it must. Shut is the answer that told of it, whose subject some games need to be named.
func (a *actor) open(dir world.Dir, shut answer) answer {
	args := []string{"way", string(dir), "door", doorIn(shut)}
	retry := []profile.Message{profile.Absent, profile.Refused}
	work := func(command profile.Command) answer {
		answer, _ := a.try(attempt{command: command, args: args, retry: retry, final: []profile.Message{profile.Locked, profile.NeedsKey}})
		return answer
	}
	got := shut
	if !shut.is(profile.Locked) {
		got = work(profile.Open)
	}
	if !got.is(profile.Locked) {
		return got
	}
	if unlocked := work(profile.Unlock); unlocked.is(profile.NeedsKey) {
		return unlocked
	}
	return work(profile.Open)
}

// doorIn finds the noun in "The old gate is closed".
func doorIn(shut answer) string {
	words := world.Words(shut.String())
	if i := slices.IndexFunc(words, func(w string) bool { return w == "is" || w == "are" || w == "seems" }); i > 1 && words[0] == "the" {
		return words[i-1]
	}
	return "door"
}

func (a *actor) flee() world.Result {
	s := a.scene
	got, known := a.try(attempt{command: profile.Flee, expect: a.expecting(moving, ""), done: func(a answer) bool { return roomOrRefusal(a) || s.moved }})
	switch {
	case got.arrived || s.moved:
		return done
	case !known || got.is(profile.NotInFight):
		s.fight.loose = true
	}
	return refused(world.Busy, got.String())
}

// tryOut sends a command of a model's or an order's, if it is harmless. The result has the game's answer.
func (a *actor) tryOut(command string) world.Result {
	s := a.scene
	command = strings.TrimSpace(command)
	if dir := s.place.way(strings.TrimPrefix(strings.ToLower(command), "go ")); dir != "" {
		return a.move(dir)
	}
	if err := checkCommand(s.profile, command); err != nil {
		return refused(world.Invalid, "It was not sent: "+err.Error()+".")
	}
	a.stand()
	title := s.place.Title
	got := a.askStanding(command, a.expecting(trying, world.Dir(strings.ToLower(command))), func(a answer) bool { return a.room })
	if !got.arrived && (got.empty() || len(got.lines) <= shortAnswer && got.is(profile.Unknown, profile.Refused, profile.Absent, profile.NoExit)) {
		return refused(world.Invalid, got.String())
	}
	s.staleRoom, s.staleBag = s.place.Title == title, true
	return world.Result{OK: true, Text: got.String()}
}

var passwordVerb = regexp.MustCompile(`(?i)^@?(?:ch|new|set)?pass(?:w|wo|wor|word|wd)?$`)

// typeIn sends a command of the owner's own. An exit is taken as a move, so that the map keeps up.
func (a *actor) typeIn(command string) world.Result {
	s := a.scene
	words := strings.Fields(command)
	if a.term.hidden || strings.Contains(strings.ToLower(s.body.prompt), "password") {
		a.secrets.add(command)
	} else if len(words) > 1 && passwordVerb.MatchString(words[0]) {
		for _, word := range strings.FieldsFunc(strings.Join(words[1:], " "), func(r rune) bool { return r == ' ' || r == '=' }) {
			a.secrets.add(word)
		}
	}
	expected, via := trying, s.place.way(strings.TrimSpace(command))
	if via != "" {
		expected = moving
	}
	a.ask(command, func() bool { s.expect(expected, via); return true }, func(answer) bool { return true })
	s.staleBag, s.staleScore = true, true
	return done
}
