package mud

import (
	"strings"
	"time"

	"github.com/errant/errant/internal/adapter/mud/profile"
	"github.com/errant/errant/internal/world"
)

// actor carries out the hero's acts, one at a time.
type actor struct {
	dialogue
	inquirer
	// byHand is true from a command of the owner's own until the hero's next act. Meanwhile nothing else is typed but what keeps the map right.
	byHand bool
	// leader is the player that the game has been told to follow, and ledAt the tick at which the hero last wanted that.
	leader string
	ledAt  int
}

// play returns when the hero is no longer in the game.
func (a *actor) play() {
	if !a.over() {
		a.setUp()
	}
	for !a.over() {
		a.busy = false
		a.idle(a.tickAt, func() bool { return len(a.queue) > 0 && a.result == nil || a.over() })
		if len(a.queue) == 0 || a.result != nil {
			a.potter()
			continue
		}
		act, sent := a.queue[0], a.sent
		a.queue, a.busy = a.queue[1:], true
		result := a.carryOut(act)
		if act.Say != "" {
			a.say(act.Say, act.To, act.Private || strings.EqualFold(act.To, a.scene.voices.confidant))
		}
		a.catchUp()
		result.ID = act.ID
		a.result, a.busy = &result, false
		if a.sent > sent && !a.over() {
			a.emit() // The pace of commands is then all that the hero waits for.
		}
	}
	a.idle(time.Now(), nil) // The server's last words may say why it has hung up.
}

// potter does what needs doing on a tick with no act.
func (a *actor) potter() {
	const patience = 4
	a.busy = true
	if a.leader != "" && a.tick-a.ledAt > patience && a.scene.fight.foe == nil {
		a.unfollow()
	}
	a.catchUp()
}

var done = world.Result{OK: true}

func refused(reason world.Reason, text string) world.Result {
	return world.Result{Reason: reason, Text: text}
}

// carryOut returns an act's result, without its id.
func (a *actor) carryOut(act world.Act) world.Result {
	if act.Do != world.DoWait {
		a.byHand = act.Do == world.DoType
	}
	switch act.Do {
	case world.DoWait:
		return done
	case world.DoType:
		return a.typeIn(act.Command)
	case world.DoRest:
		return a.rest()
	case world.DoFollow:
		return a.follow(act.Thing)
	case world.DoMove:
		return a.move(act.Dir)
	case world.DoAttack:
		return a.attack(act.Thing)
	case world.DoTry:
		return a.tryOut(act.Command)
	case world.DoTalk:
		return done // Its words are all that there is to it.
	}
	return a.handle(act)
}

// rest sleeps, which heals fastest, only if nobody else is in the game. A sleeper hears no speech, and the hero must be able to answer.
func (a *actor) rest() world.Result {
	const whoTicks, savedBelow = 25, 70
	body := &a.scene.body
	if a.scene.fight.foe != nil {
		return refused(world.Busy, "It is in a fight.")
	}
	if body.posture == standing && body.hp.Percent() < savedBelow {
		a.save()
	}
	if a.tick-a.askedWho > whoTicks {
		a.askWho()
	}
	switch alone := a.alone && a.has(profile.Sleep); {
	case alone && body.posture != asleep:
		a.do(profile.Sleep)
		body.posture = asleep
	case !alone && body.posture != seated:
		a.stand()
		a.do(profile.Rest)
		body.posture = seated
	}
	return done
}

func (a *actor) follow(id string) world.Result {
	t := a.scene.place.find(id)
	if t == nil || t.nature != player {
		return refused(world.OutOfReach, "")
	}
	a.stand()
	if a.leader != t.Name {
		a.try(attempt{command: profile.Follow, args: []string{"player", t.Name}, done: func(answer) bool { return true }})
	}
	a.leader, a.ledAt = t.Name, a.tick
	return done
}

func (a *actor) unfollow() {
	a.leader = ""
	a.do(profile.Unfollow)
}

// attack starts a fight, or carries on with one. Before the first blow it makes sure of who is there.
func (a *actor) attack(id string) world.Result {
	s := a.scene
	if s.fight.foe == nil {
		if id == s.slain && a.tick-s.slainAt <= 2 {
			return done // It was meant for the one that has just died, whose id another may have taken.
		}
		a.stand()
		if s.staleRoom {
			a.look()
		}
		a.catchUp()
		a.askForWares()
	}
	t := s.place.find(id)
	switch {
	case t == nil || t.nature != creature && t.nature != player:
		return refused(world.Gone, "")
	case t == s.fight.foe && s.fight.engaged(), s.fight.foe != nil && t != s.fight.foe:
		return done
	case s.risk(t) == 0:
		return refused(world.Invalid, "The hero never attacks a player, a trader or a guard, nor anybody in front of a guard.")
	}
	calledOff := false
	answer, known := a.try(attempt{
		command: profile.Attack, args: []string{"target", t.keyword},
		expect: func() bool {
			calledOff = s.fight.foe == nil && (s.staleRoom || s.place.find(id) != t) // Somebody has come or gone.
			if !calledOff && s.fight.foe == nil {
				s.fight = fight{foe: t, lastBlow: time.Now()}
			}
			return !calledOff
		},
		done: func(a answer) bool { return a.blow || a.is(profile.Absent, profile.Protected) },
	})
	switch {
	case calledOff:
		return refused(world.Busy, "")
	case !known:
		s.unarmed = true
	case answer.blow || answer.is(profile.InFight) || !answer.is(profile.Absent, profile.Protected, profile.Refused) && len(answer.spoken) == 0:
		s.fight.ownBlow, t.misses = time.Now(), 0
		return done
	case answer.is(profile.Absent) && s.fight.gained:
		s.slay()
		return done
	case answer.is(profile.Absent):
		const mostMisses = 3 // One that has only walked off is missed less often in a row.
		t.misses++
		if t.misses >= mostMisses {
			t.nature = scenery
		}
		s.fight, s.staleRoom = fight{}, true
		return refused(world.Gone, answer.String())
	}
	s.fight, t.spared = fight{}, true
	return refused(world.Invalid, answer.String())
}
