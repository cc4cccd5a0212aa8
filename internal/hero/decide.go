package hero

import (
	"cmp"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/planner/threat"
	"github.com/errant/errant/internal/world"
)

// decide picks this tick's act: the user's, a reflex, the way out of a loop,
// or the goal's next, and then the way past any killers. It is not ready while it waits for a brain.
func (h *Hero) decide() (act world.Act, ready bool) {
	if h.mem.You.Busy > 0 || h.mem.You.Asleep || h.mem.Ahead.Blind {
		return wait, true
	}
	if h.controls.mode == ModeManual {
		return h.handAct(), true
	}
	if h.turn.intended == nil {
		intended, ready := h.intend()
		if !ready {
			return wait, false
		}
		h.turn.intended = &intended
	}
	act, ready = h.dodge(*h.turn.intended)
	act = h.heldBack(act)
	if grid := h.planner.Map; ready && !h.agenda.escorting() && grid.Moved(act) {
		if h.planner.Calm() && h.reflexes.suspend(h.mem.Now) {
			grid.CancelEscape() // It was the brain that chose those steps, and not the goal.
			return act, ready
		}
		h.agenda.looped()
		// Where a touch kills, the way out must be dodged along too, from the next tick.
		if step, ok := grid.Escape(); ok && !h.mem.Book.Traits.Deadly {
			act = step
		}
	}
	return act, ready
}

// intend picks the act that the hero would make if nothing killed at a touch.
func (h *Hero) intend() (act world.Act, ready bool) {
	p := h.planner
	reflex, ready := h.reflexes.choose(tactics, p.Policies.Reflexes)
	if !ready {
		return wait, false
	}
	act, reacts := p.Goals.React(reflex)
	if g := h.agenda.active(); g != nil && reacts && reflex.Verb == world.Flee {
		g.runner.Fled()
	}
	if !reacts && h.controls.mode == ModePaused {
		return h.mindFooting(h.pausedAct()), true
	}
	// A flight can be the loop, so an escape overrides that too, unless a foe is upon the hero.
	if !reacts || act.Do == world.DoMove && !p.Env.Foes.Adjoined() {
		if step, escaping := p.Map.Escape(); escaping {
			h.reflexes.leaveToRules()
			return step, true
		}
	}
	if reacts {
		return act, true
	}
	act, ready = h.chooser.next()
	if !ready {
		return wait, false
	}
	if act == wait && !h.agenda.escorting() {
		act = p.Map.LetBy()
	}
	return h.mindFooting(act), true
}

// mindFooting puts a step off ground that hurts in the place of an act that would keep the hero there too long.
func (h *Hero) mindFooting(act world.Act) world.Act {
	step, leaving := h.planner.Map.StepOff(act)
	if leaving {
		h.agenda.replan()
	}
	return step
}

// dodge makes a move a choice between ways, where a touch kills.
func (h *Hero) dodge(intended world.Act) (act world.Act, ready bool) {
	if !h.mem.Book.Traits.Deadly {
		return h.sidestep(intended)
	}
	intent := threat.Intent{Act: intended}
	if g := h.agenda.active(); g != nil && h.controls.mode == ModePlaying && h.reflexes.carriesOn() {
		intent.Roving, intent.Sweep = !skill.Of(g.Verb).Has(skill.Endless), g.runner.Sweeping()
		intent.Route, _, _ = g.runner.Route()
	}
	step, ready := h.reflexes.choose(footing, func() []world.Option { return h.planner.Policies.Dodges(intent) })
	act, reacts := h.planner.Goals.React(step)
	if !reacts {
		return intended, ready
	}
	if act != intended {
		h.agenda.replan()
	}
	return act, true
}

// sidestep takes the hero out of the way of a missile that would hit it.
func (h *Hero) sidestep(intended world.Act) (act world.Act, ready bool) {
	if !h.mem.Book.Traits.Missiles {
		return intended, true
	}
	step, ready := h.reflexes.choose(footing, func() []world.Option { return h.planner.Policies.Sidesteps(intended) })
	act, reacts := h.planner.Goals.React(step)
	if !reacts {
		return intended, ready
	}
	h.agenda.unsend(intended)
	return act, true
}

// creditUser files a person's own act as their decision, if it is one of the reflexes that a brain would have had.
func (h *Hero) creditUser(act world.Act) {
	if act.Do == world.DoWait {
		return
	}
	p := h.planner
	options := p.Policies.Reflexes()
	if len(options) == 0 && h.mem.Book.Traits.Deadly && act.Do == world.DoMove {
		options = p.Policies.Dodges(threat.Intent{Act: wait, Roving: true})
	}
	for _, o := range options {
		if own, _ := p.Goals.React(o.Goal); own == act {
			h.journal.decide(memory.SlotReflex, byUser, o, options)
			return
		}
	}
}

// inCharge is who chose what the hero is doing.
func (h *Hero) inCharge() string {
	switch g := h.agenda.active(); {
	case !h.pursuing():
		return byUser
	case g != nil:
		return g.by
	}
	return brain.Policy
}

// send is the last check on an act. The owner's rules bind all but the owner's own hand.
func (h *Hero) send(act world.Act) {
	byHand := h.controls.mode == ModeManual
	if !byHand && !h.planner.Mission.Permits(act) {
		act = wait
	}
	if act.Do == world.DoWait && h.mem.You.Busy == 0 && !h.mem.You.Asleep {
		h.tally.IdleTicks++
	}
	h.turn.open = false
	said := h.voice.utter(act, h.agenda.goal, byHand)
	act.Say, act.To, act.Private = said.text, said.to, said.private
	if act == wait && h.turn.tickMS > 0 && h.flight.Hushed() {
		return
	}
	checked := h.planner.Env.Feedback.Send(act)
	checked.By = cmp.Or(h.reflexes.by, h.inCharge())
	sent := h.flight.Add(checked)
	if byHand && !h.walk.underWay() {
		h.controls.sent(h.mem, act, sent)
	}
	if g := h.agenda.active(); g != nil && h.controls.mode == ModePlaying && h.reflexes.by == "" {
		h.planner.Mission.Sent(g.runner, sent)
	}
	h.out.Act = &sent
}
