package hero

import (
	"math/bits"
	"slices"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/world"
)

// stage is one of a tick's reflexes.
type stage int

const (
	noStage stage = iota
	tactics       // fight, flee, eat or carry on
	footing       // which way, where a touch kills
	stages
)

// reflex returns this tick's choice at a stage. It is false while it waits for one.
func (h *Hero) reflex(at stage, list func() []world.Option) (world.Goal, bool) {
	if chosen := h.turn.chosen[at]; chosen != nil {
		return *chosen, true
	}
	asking, slot := h.guide.asking[memory.SlotReflex], h.cfg.Reflex
	if asking != nil && asking.tick == h.sum.Ticks && !h.turn.late {
		return world.Goal{}, false
	}
	options, by := list(), brain.Policy
	switch {
	case len(options) == 0:
		h.turn.chosen[at] = &planner.CarryOn
		return planner.CarryOn, true
	case slot.Kind == "" || h.turn.escaping:
	case len(options) == 1:
		by = slot.Kind
	case asking == nil && !h.turn.late && h.turn.Reflex.Goal && h.turn.awaited != at:
		h.turn.awaited = at
		h.askReflex(options)
		return world.Goal{}, false
	}
	best := planner.Best(options)
	h.decided(memory.SlotReflex, by, options, best)
	h.settle(at, best.Goal, by)
	return best.Goal, true
}

func (h *Hero) settle(at stage, g world.Goal, by string) {
	h.turn.chosen[at] = &g
	if g.Verb != world.Continue {
		h.turn.by = by
	}
}

// dodge makes a move a choice between ways, where a touch kills.
func (h *Hero) dodge(planned world.Act) (act world.Act, ready bool) {
	if !h.plan.Dodges() {
		return planned, true
	}
	var job *planner.Job
	if p := h.active(); p != nil && h.mode == ModePlaying && h.turn.chosen[tactics].Verb == world.Continue {
		job = p.job
	}
	step, ready := h.reflex(footing, func() []world.Option { return h.plan.Steps(job, planned) })
	act, chosen := h.plan.React(step)
	if !chosen {
		return planned, ready
	}
	if act != planned {
		h.interrupt()
	}
	return act, true
}

func (h *Hero) askReflex(options []world.Option) {
	q := brain.Question{Purpose: brain.ForReflex}
	slot, steps := h.cfg.Reflex, options[0].Verb == world.Dodge
	if slot.Judges {
		q.ChoicePrompt = h.cfg.Prompts.ChoicePrompt(h.cfg.Style, true, h.plan.Situation(), options)
	}
	if slot.Reads {
		q.System = h.cfg.Prompts.Reflex(h.cfg.Name, h.mem.Book)
	}
	if slot.Reads && steps {
		q.Text = h.cfg.Prompts.Glance(h.cfg.Style, h.plan.Situation(), options)
		q.Opening = q.Text
	} else if slot.Reads {
		q.Text, q.Opening = h.cfg.Prompts.Turn(h.glance(options))
	}
	h.ask(memory.SlotReflex, q, options)
}

// react acts on a reflex brain's answer if its tick is still waiting for it, and otherwise drops it.
func (h *Hero) react(a *asked, in Answer, choice world.Option, d memory.Decision) {
	inTime := h.turn.open && a.tick == h.sum.Ticks && h.turn.awaited != noStage && h.turn.chosen[h.turn.awaited] == nil
	d.Outcome = memory.Late
	if inTime {
		d.Outcome = memory.Done
		h.sum.Decisions[in.Kind]++
		h.settle(h.turn.awaited, choice.Goal, in.Kind)
	} else {
		h.sum.LateAnswers++
	}
	if late := h.lateness.note(!inTime, h.sum.Ticks); late > 0 {
		h.notice("%d of the latest %d answers from %s came too late for their tick of %.0f ms, and the rules acted; the last took %d ms. "+
			"Use a slower --tick, fewer --rotations or a faster model", late, min(h.lateness.answers, lateWindow), in.Spec, h.tickMS, d.Millis)
	}
	h.file(d)
}

const (
	// Late answers are common when they are lateCommon of the last lateWindow. That is told once in lateRetell ticks.
	lateWindow = 16
	lateCommon = 4
	lateRetell = 10_000
)

// lateness remembers which of the latest reflex answers were late.
type lateness struct {
	late              uint16 // a bit each
	answers, quietTil int
}

// note returns how many are late, if it is time to say so.
func (l *lateness) note(late bool, tick int) int {
	l.late, l.answers = l.late<<1|uint16(rank(late)), l.answers+1
	n := bits.OnesCount16(l.late)
	if n < lateCommon || tick < l.quietTil {
		return 0
	}
	l.quietTil = tick + lateRetell
	return n
}

// noted files a person's own act as their decision, if it is one of the reflexes that a brain would have had.
func (h *Hero) noted(act world.Act) world.Act {
	if act.Do == world.DoWait {
		return act
	}
	options := h.plan.Reflexes()
	if len(options) == 0 && h.plan.Dodges() && act.Do == world.DoMove {
		options = h.plan.Freehand()
	}
	i := slices.IndexFunc(options, func(o world.Option) bool {
		own, _ := h.plan.React(o.Goal)
		return own == act
	})
	if i >= 0 {
		h.decided(memory.SlotReflex, byUser, options, options[i])
	}
	return act
}
