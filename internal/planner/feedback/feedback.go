// Package feedback learns from what becomes of the hero's acts.
//
// Every act passes through [Learner.Send], and its result through [Learner.Observe]. A refusal for a missing item
// becomes a lesson in memory, one for a cell goes to the navigator, and any other earns the act a cooldown.
// What the ground does to the hero becomes a trap in memory.
package feedback

import (
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/world"
)

const (
	// freeRefusals is how often an act may be refused, for a reason that the hero cannot mend, before any cooldown.
	freeRefusals = 2
	// How many ticks each of these is left alone.
	afterDropping  = 120  // what the hero dropped to make room
	afterSearching = 2000 // a corpse that does not show what it holds
	afterNoEffect  = 100  // an act that the server accepts, and that does nothing
)

// Map is told how acts on cells went.
type Map interface {
	Sent(from world.Place, act world.Act)
	Accepted(at world.Pos)
	RefusedMove(at world.Pos)
	RefusedBuilding(at world.Pos)
	RefusedWork(at world.Pos) (again bool)
}

// Learner is one hero's experience of how the server answers. Its exported fields are where that is put to use.
type Learner struct {
	Mem       *memory.Memory
	Map       Map
	Cooldowns *cooldown.Set
	Inventory *plan.Inventory
	Recipes   *plan.Recipes
	Trades    *plan.Trades

	refusal    *world.Result
	refusedAct world.Act
	strikes    cooldown.Strikes[string]
	// silent holds the traders that have answered with no offers, by id.
	silent        cooldown.Table[string]
	silentStrikes cooldown.Strikes[string]
	slain         world.Bag
	bought        string
	ground        groundWatch
	yields        yieldWatch
	fights        fightWatch
}

// Send is the last check on an act. One that the server has refused for want
// of an item becomes a wait, until the item is in the bag.
func (l *Learner) Send(act world.Act) Sent {
	sent := Describe(l.Mem, act)
	if act.Do == world.DoWait {
		return sent
	}
	if l.Mem.You.Bag.Lacks(l.Mem.Lessons[sent.Key()]) != nil {
		return Sent{Act: world.Act{Do: world.DoWait, Say: act.Say, To: act.To}}
	}
	if act.Do == world.DoBuy {
		l.bought = act.Item
	}
	if l.Mem.Ahead.Ticks == 0 {
		l.Map.Sent(sent.From, act)
	}
	return sent
}

// Observe follows memory.Observe. Sent is the act whose result the frame reports, or nil.
func (l *Learner) Observe(sent *Sent) {
	m := l.Mem
	for _, e := range m.Frame.Events {
		if e.Kind == world.EventSlain {
			l.slain = l.slain.Clone()
			l.slain.Add(e.Creature, 1)
		}
	}
	var reported world.Act
	if sent != nil && m.Result != nil {
		reported = sent.Act
	}
	if m.Book.Rooms {
		l.fights.observe(m)
	} else {
		l.ground.observe(m, reported)
		l.yields.observe(m, sent)
	}
	l.refusal = nil
	if sent != nil && sent.Late && sent.Do != world.DoWait {
		l.Map.Sent(sent.From, sent.Act)
	}
	switch {
	case sent == nil || m.Result == nil || sent.Astray(m):
	case m.Result.OK:
		l.succeeded(sent)
	case !l.refused(sent, m.Result):
		l.refusal, l.refusedAct = m.Result, sent.Act
	}
}

// Refusal returns the one that this frame reports of an act, or nil if there is none or the act is worth sending again as it is.
func (l *Learner) Refusal(act world.Act) *world.Result {
	if !act.Same(l.refusedAct) {
		return nil
	}
	return l.refusal
}

// NoEffect notes that the server keeps accepting an act, and nothing comes of it.
func (l *Learner) NoEffect(act world.Act) {
	sent := Describe(l.Mem, act)
	l.putOff(&sent, afterNoEffect)
}

// putOff starts the cooldown of the thing that an act is done to, or else of the act.
func (l *Learner) putOff(sent *Sent, ticks int) {
	if sent.Thing != "" {
		l.Cooldowns.Things.Start(sent.Thing, l.Mem.Now, ticks)
	} else {
		l.Cooldowns.Acts.Start(sent.Key(), l.Mem.Now, ticks)
	}
}

// Fight gives the hit points that the present fight has cost, in all and in its worst tick, and how many ticks it has lasted, in a game of rooms.
func (l *Learner) Fight() (harm, worst, ticks int) {
	return l.fights.harm, l.fights.worst, l.Mem.Now - l.fights.began
}

// Slain counts the hero's kills of a kind, in this run.
func (l *Learner) Slain(kind string) int { return l.slain[kind] }

// Untasted reports whether slaying a kind of creature may restore a need, for all that the rulebook and this run have shown.
func (l *Learner) Untasted(kind, need string) bool {
	return len(l.Mem.Book.Creatures[kind].Restores) == 0 && !l.yields.tasted[[2]string{kind, need}]
}

// Bought is the item that the hero last tried to buy.
func (l *Learner) Bought() string { return l.bought }

// OwesOffers reports whether a trader's offers are unknown and worth asking for, as when the tick that brought them was lost.
func (l *Learner) OwesOffers(s *memory.Sighting) bool {
	return l.Mem.Book.Creatures[s.Kind].Trades && !s.Offered && !l.silent.Active(s.ID, l.Mem.Now)
}
