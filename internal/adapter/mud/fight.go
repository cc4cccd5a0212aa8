package mud

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/adapter/mud/prose"
	"github.com/errant/errant/internal/world"
)

// A fight is over after lull with no blow. The hero strikes again after it has seen none of its own for that long, less a little.
const lull, ownLull = 9 * time.Second, 5 * time.Second

// fight is the one that the hero is in. Its foe is nil if there is none.
type fight struct {
	foe *presence
	// lastBlow is when anybody last struck, and ownBlow when the hero did or said that it would.
	lastBlow, ownBlow time.Time
	// gained is true if experience has come since the last blow.
	gained bool
	// spent is as in a [world.Thing].
	spent int
	// loose is true if the game does not hold the hero in it, so that it can simply walk away.
	loose bool
}

func (f *fight) engaged() bool { return f.foe != nil && time.Since(f.ownBlow) < ownLull }

// refind looks for the foe in a room that has been shown again, where it may have another sentence.
func (f *fight) refind(p *place) {
	if f.foe == nil {
		return
	}
	t := p.mentioned(f.foe.Keywords())
	if t == nil {
		*f = fight{}
		return
	}
	t.entry, t.busy, f.foe = f.foe.entry, false, t
}

var (
	// plainBlow is a line that can hardly be anything else, once it has a word for one.
	plainBlow = regexp.MustCompile(`(?i)^your \S+(?: \S+)? \S+ (?:the|an?) .{1,40}[.!]$|^.{2,40}'s (?:\S+ ){1,4}you[.!]|^(?:the|an?) (?:\S+ ){1,3}(?:hits|misses|bites|claws|attacks) you\b`)
	striker   = regexp.MustCompile(`(?i)^(.{2,40}?)(?:'s | (?:\S+s|tries) )`)
)

// likeBlow reports whether a line has a word for a blow, and speaks of the hero.
func (s *scene) likeBlow(text string) bool {
	words := world.Words(text)
	return (slices.Contains(words, "you") || slices.Contains(words, "your")) && s.profile.Is(profile.Blow, text) && !s.profile.Is(profile.Presence, text)
}

// conditions give the most of its hit points, in percent, that a foe has lost when the game says each of these of it.
var conditions = [...]struct {
	profile.Message
	spent int
}{{profile.Unhurt, 10}, {profile.Grazed, 25}, {profile.Wounded, 70}, {profile.Dying, 100}}

// readCondition takes in a line if it says how somebody fares.
func (s *scene) readCondition(text string) bool {
	for _, c := range conditions {
		if s.profile.Is(c.Message, text) {
			if foe := s.fight.foe; foe != nil && slices.Contains(world.Words(text), foe.keyword) {
				s.fight.spent = c.spent
			}
			return true
		}
	}
	return false
}

// readFight takes in a kill, a gain, a blow or a foe's condition.
func (s *scene) readFight(text string, into *answer) bool {
	gain, gained := s.profile.Match(profile.Gain, text)
	if gained {
		s.readGain(max(prose.Number(gain["n"]), 0))
	}
	if dead, ok := s.profile.Match(profile.Slain, text); ok && !s.profile.Is(profile.Died, text) {
		victim := s.place.mentioned(world.Words(dead["name"]))
		if foe := s.fight.foe; foe != nil && (victim == nil || victim.keyword == foe.keyword) {
			s.slay()
			into.blow = true
		} else if victim != nil && victim.nature != player {
			s.staleRoom = true
		}
		return true
	}
	return gained || s.readCondition(text) || s.likeBlow(text) && (s.expected != rating || plainBlow.MatchString(text)) && s.readBlow(text, into)
}

// readGain counts experience. Some games tell of that before the death, or in place of it, and others give some for each blow.
func (s *scene) readGain(n int) {
	s.score, s.fight.gained = min(s.score+n, world.MaxCoord), s.fight.foe != nil
}

func (s *scene) slay() {
	foe := s.fight.foe
	s.report(world.Event{Kind: world.EventSlain, Thing: foe.id, Creature: foe.kind, Text: "You slew the " + foe.Noun + "."})
	s.place.remove(foe)
	s.place.spoils = slices.Insert(s.place.spoils[:min(len(s.place.spoils), fewAlike)], 0, fmt.Sprintf("corpse_%d", s.tick))
	s.fight, s.staleRoom, s.slain, s.slainAt = fight{}, true, foe.id, s.tick
}

// readBlow finds the other party among those in the room, or else takes a plain blow's word for it that somebody has come in.
func (s *scene) readBlow(text string, into *answer) bool {
	words := world.Words(text)
	own := words[0] == "you" || words[0] == "your"
	foe := s.fight.foe
	if foe == nil || !slices.Contains(words, foe.keyword) {
		foe = cmp.Or(s.place.mentioned(words), foe)
	}
	if name := striker.FindStringSubmatch(text); foe == nil && !own && name != nil && plainBlow.MatchString(text) {
		foe = s.place.add(s.bestiary.meet(prose.ReadPhrase(strings.TrimSpace(name[1]))))
	}
	if foe == nil || foe.keyword == "" || s.profile.Is(profile.Refused, text) && s.fight.foe == nil {
		return false
	}
	if foe.nature == unsorted {
		s.bestiary.enlist(foe.entry)
	}
	if s.fight.foe == nil || own {
		s.fight.foe = foe
	}
	s.fight.lastBlow, s.fight.gained, s.body.posture = time.Now(), false, standing
	if own && !parry.MatchString(text) || !own && strings.Contains(strings.ToLower(text), " your attack") {
		s.fight.ownBlow, into.blow = time.Now(), true
	}
	return true
}

var parry = regexp.MustCompile(`(?i)^you (?:dodge|duck|block|parry|are )`)

// checkLull ends a fight in which nothing has happened for long. If the last that did was a gain of experience, that was a kill.
func (s *scene) checkLull() {
	switch {
	case s.fight.foe == nil || time.Since(s.fight.lastBlow) < lull:
	case s.fight.gained:
		s.slay()
	default:
		s.fight, s.staleRoom = fight{}, true
	}
}

// noteUnseenFight is for a game that says that the hero is fighting, though none of its blows have been understood.
func (s *scene) noteUnseenFight() {
	living := func(t *presence) bool { return t.nature == creature || t.nature == unsorted }
	foe := cmp.Or(s.fight.foe, s.place.first(func(t *presence) bool { return t.attacking }), s.place.first(living))
	if foe == nil {
		foe = s.place.add(s.bestiary.meet(prose.ReadPhrase("someone")))
	}
	if foe.nature == unsorted {
		s.bestiary.enlist(foe.entry)
	}
	s.fight.foe, s.fight.lastBlow = foe, time.Now()
}
