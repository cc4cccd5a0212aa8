package hero

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/world"
)

// Step is the hero's whole behaviour. It takes no longer than a route search.
func (h *Hero) Step(in Input) Effects {
	switch in := in.(type) {
	case Arrival:
		h.arrive(in)
	case Tick:
		h.observe(in)
	case Answer:
		h.receive(in)
	case Deadline:
		h.turn.late = true
	case Command:
		h.out.Refusal = h.obey(in)
	case Swap:
		h.swap(in)
	case Unread:
		if !h.turn.open {
			h.send(wait)
		}
	case Disconnect:
		h.turn.drop()
		h.flight.Forget()
		h.controls.pressed, h.console.Question = nil, ""
	case Leave:
		if h.mem != nil {
			h.agenda.drop(memory.Stopped, "")
		}
	default:
		panic(fmt.Sprintf("hero: %T is not an Input", in))
	}
	if h.turn.open {
		h.planner.Ahead(&h.flight, h.answer)
	}
	if h.mem != nil {
		h.talk.passOn()
		h.mem.Paused = h.controls.mode == ModePaused
	}
	out := h.out
	h.out = Effects{}
	if h.mem != nil {
		out.Rows = h.mem.Drain()
	}
	return out
}

// answer sends the latest tick's act, unless that is waiting for a brain.
func (h *Hero) answer() {
	if act, ready := h.decide(); ready {
		h.send(act)
		if h.controls.mode == ModePlaying {
			h.advisor.consult()
		}
	}
}

func (h *Hero) arrive(in Arrival) {
	h.refuseRules(cmp.Or(in.Memory, h.mem).Knowledge().Learn(in.Rulebook))
	if in.Memory != nil {
		h.enter(in.Memory)
		h.recallPause()
	}
	h.tally.World, h.turn.tickMS = in.World, in.TickMS
	h.turn.drop()
	h.flight, h.controls.flying = predict.Flight{}, nil
	h.planner.Map.Rejoin()
	h.agenda.replan()
}

func (h *Hero) refuseRules(why error) {
	if why != nil && !h.bookFull {
		h.bookFull = true
		h.out.notice("the hero plays on without the server's further rules: %v", why)
	}
}

func (h *Hero) observe(in Tick) {
	m := h.mem
	h.console.take(in.Frame)
	if in.Lobby != nil {
		h.waitOutside(in)
		return
	}
	if in.Ends() && reflect.ValueOf(in.You).IsZero() {
		in.You = m.You // The last tick may be nothing but the news.
	}
	in.Events = h.voice.withoutEchoes(in.Events, h.cfg.Owners)
	news := m.Observe(in.Frame)
	h.turn.begin(in)
	h.chooser.beginTick(news)
	h.reflexes.beginTick(m.Now)
	h.planner.Observe(h.land())
	h.refuseRules(news.Unlearned)
	if !h.talk.begun {
		h.talk.begin()
	}
	h.tally.Ticks++
	h.tally.TicksBy[h.inCharge()]++

	for i, id := range news.Milestones {
		milestone, _ := m.Book.Milestone(id)
		nth, all := len(m.Reached)-len(news.Milestones)+i+1, max(len(m.Book.Milestones), len(m.Reached))
		h.out.notice("tick %d: milestone %d of %d: %s", m.Now, nth, all, cmp.Or(milestone.Text, id))
	}
	if news.Died {
		h.tally.Deaths++
		h.out.notice("tick %d: %s died", m.Now, h.cfg.Name)
		if !in.Ends() {
			h.agenda.died()
		}
		h.controls.pressed = nil
	}
	for _, e := range in.Events {
		switch e.Kind {
		case world.EventSpeech:
			if text, ok := h.talk.orderIn(e); ok {
				m.Company().Addressed(e, true)
				_, _ = h.talk.hear(text, e.Name) // The owner is told of a refusal in the game.
			} else {
				h.voice.listen(e)
			}
		case world.EventLevel:
			if m.Book.Rooms {
				h.out.notice("tick %d: %s has gained a level", m.Now, h.cfg.Name)
			}
		case world.EventOver:
			h.endGame(e)
			h.out.notice("tick %d: the game is over: %s", m.Now, cmp.Or(e.Text, map[bool]string{true: "won", false: "lost"}[e.Won]))
		}
	}
	if h.planner.Lapsed() {
		h.chooser.reconsider()
	}
	h.walk.observe()
	h.watchdog.observe(h.controls.mode == ModePlaying)
	if h.watchdog.stuck() && m.Book.Traits.Deadly {
		h.reflexes.suspend(m.Now) // Each step is a reflex, so the brain's may be what keeps the hero back.
	}
	h.mission.report()
}

// receive takes in an answer. An error goes to the decision's record, and nowhere else in the hero's memory.
func (h *Hero) receive(in Answer) {
	q := h.questions.take(in.ID)
	addUsage(&h.tally.usage, in.Result)
	if h.mem != nil {
		addUsage(&h.mem.Usage, in.Result)
	}
	if in.Notice != "" && !in.Fatal {
		h.out.notice("%s", in.Notice)
	}
	if q == nil || q.void {
		return
	}
	if in.Sizes != nil {
		h.slots.of(q.decision.Slot).Sizes = *in.Sizes
	}
	if q.login != 0 {
		d, _ := q.record(in.Result)
		h.answerLogin(q, in.Command, d)
		return
	}
	planning := q.decision.Slot == memory.SlotPlanner
	if planning && in.Err != nil {
		h.advisor.failed(q, in.Err)
	}
	if errors.Is(in.Err, brain.ErrNotAsked) {
		return
	}
	d, chosen := q.record(in.Result)
	if len(d.Cuts) > 0 {
		h.tally.Cuts++
		if h.tally.Cuts == 1 {
			h.out.notice("a question was cut to fit %s: %s; each cut is in its decision's record", in.Spec, d.Cuts[0])
		}
	}
	if chosen == nil {
		h.journal.file(d)
		return
	}
	h.tally.credit(in.Result, d)
	if planning {
		h.advisor.follow(q, in.Result, *chosen, d)
	} else {
		h.reflexes.answered(q, in.Result, *chosen, d)
	}
}

func (h *Hero) swap(s Swap) {
	h.questions.void(s.Slot)
	*h.slots.of(s.Slot) = s.To
	if s.Slot != memory.SlotReflex && h.mem != nil {
		h.advisor.startOver()
		h.agenda.abandon("the planner changed")
	}
}
