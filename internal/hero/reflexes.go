package hero

import (
	"math/bits"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// stage is one of a tick's reflexes.
type stage int

const (
	noStage stage = iota
	tactics       // fight, flee, eat or carry on
	footing       // which way, where a touch kills or a missile flies
	stages
)

// reflexes is the hero's dealings with the brain in the reflex slot. The tick's act is held for its answer, until the deadline.
type reflexes struct {
	wording   *wording
	questions *questions
	journal   *journal
	slot      *Slot
	turn      *turn
	out       *Effects

	lateness lateness
	// suspended runs while the rules act for a brain that has walked in circles, which it has done so many times.
	suspended   cooldown.Timer
	suspensions int
	reflexTick
}

// reflexTick is what has been settled on this tick.
type reflexTick struct {
	chosen [stages]*world.Goal
	// awaited is the last stage that the brain was asked about.
	awaited   stage
	rulesOnly bool
	// by is who chose the act, if not whoever chose the goal.
	by string
}

func (r *reflexes) beginTick(now int) { r.reflexTick = reflexTick{rulesOnly: r.suspended.Active(now)} }

// suspend has the rules act in place of the brain for a while, twice as long each time. It is false if they were acting already.
func (r *reflexes) suspend(now int) bool {
	const shortest, doublings = 50, 4
	if r.slot.Kind == "" || r.suspended.Active(now) {
		return false
	}
	r.suspended.Start(now, shortest<<min(r.suspensions, doublings))
	r.suspensions++
	return true
}

// leaveToRules keeps the brain out of the rest of this tick, since it may be what has led the hero in circles.
func (r *reflexes) leaveToRules() { r.rulesOnly = true }

// carriesOn reports whether this tick's tactics, which must be settled, leave the goal in charge.
func (r *reflexes) carriesOn() bool { return *r.chosen[tactics] == skill.CarryOn }

// choose returns this tick's choice at a stage. It is false while it waits for one.
func (r *reflexes) choose(at stage, list func() []world.Option) (world.Goal, bool) {
	if chosen := r.chosen[at]; chosen != nil {
		return *chosen, true
	}
	pending := r.questions.pending(memory.SlotReflex)
	if pending != nil && pending.turn == r.turn.number && !r.turn.late {
		return world.Goal{}, false
	}
	options, by := list(), brain.Policy
	switch {
	case len(options) == 0:
		r.settle(at, skill.CarryOn, "")
		return skill.CarryOn, true
	case r.slot.Kind == "" || r.rulesOnly:
	case len(options) == 1:
		by = r.slot.Kind
	case pending == nil && !r.turn.late && r.turn.Reflex.Goal && r.awaited != at:
		r.awaited = at
		q := r.wording.reflexQuestion(*r.slot, options)
		r.questions.ask(&asked{Question: q, options: options, decision: r.journal.draft(memory.SlotReflex, options), turn: r.turn.number})
		return world.Goal{}, false
	}
	best := policy.Best(options)
	r.journal.decide(memory.SlotReflex, by, best, options)
	r.settle(at, best.Goal, by)
	return best.Goal, true
}

func (r *reflexes) settle(at stage, g world.Goal, by string) {
	r.chosen[at] = &g
	if g != skill.CarryOn {
		r.by = by
	}
}

// answered acts on an answer if its tick is still waiting for it, and otherwise only files it.
func (r *reflexes) answered(q *asked, result brain.Result, chosen world.Option, d memory.Decision) {
	inTime := r.turn.open && q.turn == r.turn.number && r.awaited != noStage && r.chosen[r.awaited] == nil
	d.Outcome = memory.Late
	if inTime {
		d.Outcome = memory.Done
		r.settle(r.awaited, chosen.Goal, result.Kind)
	}
	if late, of := r.lateness.note(!inTime, r.turn.number); late > 0 {
		r.out.notice("%d of the latest %d answers from %s came too late for their tick of %.0f ms, and the rules acted; the last took %d ms. "+
			"Use a slower --tick, fewer --rotations or a faster model", late, of, result.Spec, r.turn.tickMS, d.Millis)
	}
	r.journal.count(d)
}

// Late answers are common when they are lateCommon of the last lateWindow. That is told once in lateRetell ticks.
const lateWindow, lateCommon, lateRetell = 16, 4, 10_000

// lateness remembers which of the latest reflex answers were late.
type lateness struct {
	late    uint16 // a bit each
	answers int
	told    cooldown.Timer
}

// note returns how many are late, and of how many, if it is time to say so.
func (l *lateness) note(late bool, tick int) (n, of int) {
	l.late <<= 1
	if late {
		l.late |= 1
	}
	l.answers++
	n = bits.OnesCount16(l.late)
	if n < lateCommon || l.told.Active(tick) {
		return 0, 0
	}
	l.told.Start(tick, lateRetell)
	return n, min(l.answers, lateWindow)
}
