package hero

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/world"
)

// receive takes in an answer. An error goes to the decision's record, and nowhere else in the hero's memory.
func (h *Hero) receive(in Answer) {
	slot := memory.SlotPlanner
	if a := h.guide.asking[memory.SlotReflex]; a != nil && a.id == in.ID {
		slot = memory.SlotReflex
	}
	a := h.guide.asking[slot]
	delete(h.guide.asking, slot)
	if in.Notice != "" && !in.Fatal {
		h.notice("%s", in.Notice)
	}
	if in.Requested {
		h.sum.ModelCalls += 1 + in.Retries
	}
	h.sum.TokensIn, h.sum.TokensOut, h.sum.Cost = h.sum.TokensIn+in.In, h.sum.TokensOut+in.Out, h.sum.Cost+in.Cost
	if in.Err != nil && slot == memory.SlotPlanner && a != nil && !a.void {
		h.turn.Planner = brain.Outlook{} // The quota has changed since this tick began.
	}
	if a == nil || a.void || errors.Is(in.Err, brain.ErrNotAsked) {
		return
	}

	d := a.decision
	d.By, d.Model, d.Millis, d.Cost = in.Kind, cmp.Or(world.Line(in.Version, 80), in.Model), int(in.Took.Milliseconds()), in.Cost
	d.System, d.Prompt, d.Schema, d.Chain, d.Answer = in.System, in.Prompt, in.Schema, in.Chain, world.Clip(in.Raw, 16<<10)
	d.TokensIn, d.TokensOut, d.Request = in.In, in.Out, world.Line(in.Request, 80)
	d.Cuts = in.Cuts
	if len(d.Cuts) > 0 {
		h.sum.Cuts++
		if h.sum.Cuts == 1 {
			h.notice("a question was cut to fit %s: %s; each cut is in its decision's record", in.Spec, d.Cuts[0])
		}
	}
	chosen := slices.IndexFunc(a.options, func(o world.Option) bool { return o.ID() == in.Action })
	if in.Err != nil || chosen < 0 {
		d.Outcome, d.Error = memory.Failed, "its action was not one of the options"
		if in.Err != nil {
			d.Error = in.Err.Error()
		}
		if fault, ok := errors.AsType[*brain.Fault](in.Err); ok && fault.Cause == brain.Censored && slot == memory.SlotPlanner {
			h.guide.told, h.voice.addressed = a.upTo, nil // Whatever was heard is not sent again.
		}
		h.file(d)
		return
	}
	d.Choice, d.Then = in.Action, in.Then
	if in.Odds != nil {
		h.weigh(&d, a.sheet, in.Odds)
	}
	if name := cmp.Or(d.Model, in.Kind); in.Requested && (len(h.sum.Models) < mostModels || h.sum.Models[name] > 0) {
		h.sum.Models[name]++
	}
	d.Thoughts, d.Goal, d.Plan = world.Line(in.Thoughts, 400), world.Line(in.Goal, 160), world.Line(in.Plan, 300)
	if slot == memory.SlotPlanner {
		h.sum.Decisions[in.Kind]++
		d.Outcome = memory.Queued
		h.file(d)
		h.follow(a, in, a.options[chosen], d)
		return
	}
	h.react(a, in, a.options[chosen], d)
}

// mostModels bounds the versions that a summary lists.
const mostModels = 16

// follow acts on the validated fields of a planner's answer.
func (h *Hero) follow(a *asked, in Answer, choice world.Option, d memory.Decision) {
	g := &h.guide
	g.told, g.fresh, g.latency = a.upTo, false, (g.latency+h.sum.Ticks-a.tick+1)/2
	current := a.mission == h.mem.Mission.Text
	// A mission given while the model was thinking has yet to be shown to it.
	urgent := g.orders && current
	g.orders = g.orders && !current
	if d.Thoughts+d.Goal+d.Plan != "" {
		g.mind = Mind{in.String(), h.mem.Now, d.Thoughts, d.Goal, d.Plan}
	}
	h.remember(a, in.Answer)
	if current {
		h.judgeMission(in.Mission, d.Thoughts)
	}

	first := intent{Option: choice, by: in.Kind, decision: d.ID}
	if in.Count > 0 {
		first.Count = min(in.Count, mostCount(choice, h.mem.Book))
	}
	h.voice.answered(a.upTo.tick)
	if choice.Verb == world.Talk {
		first.say = in.Say
	} else {
		h.voice.queue(in.Say, h.mem.Now)
	}
	if choice.Verb == world.Continue {
		h.conclude(d.ID, memory.Done, "")
		return
	}
	agenda := []intent{first}
	for _, id := range in.Then {
		next := intent{Option: world.Option{Goal: world.ParseGoal(id)}, by: in.Kind}
		if i := slices.IndexFunc(a.options, func(o world.Option) bool { return o.Target == next.Target && o.Verb != world.Make }); i >= 0 {
			next.Count, next.Facts = a.options[i].Count, a.options[i].Facts
		}
		if queueable(next.Verb) {
			agenda = append(agenda, next)
		}
	}
	if h.goal != nil && (h.goal.by == byUser || h.goal.by != brain.Policy && a.purpose == brain.ForGoal && !urgent) {
		h.agenda = append(h.agenda, agenda...)
		return
	}
	if a.purpose == brain.ForGoal && !urgent {
		agenda = append(h.agenda, agenda...)
		h.agenda = nil
	}
	h.setAgenda(agenda, "the model changed its plan")
	for len(h.agenda) > 0 {
		next := h.agenda[0]
		h.agenda = h.agenda[1:]
		if h.adopt(next) {
			break
		}
	}
}

// mostCount keeps one answer from tying the hero up for hours.
func mostCount(o world.Option, book *world.Book) int {
	switch {
	case o.Verb == world.Explore:
		return 20
	case o.Verb == world.Gather, o.Verb == world.Get && book.IsItem(o.Target):
		return planner.MaxCount
	case o.Verb == world.Hunt, o.Verb == world.Trade, o.Verb == world.Make:
		return 10
	case o.Verb == world.Get, o.Verb == world.Eat:
		return 3
	}
	return 1
}

// markDistance is how far off a mark is put that gives only a direction.
const markDistance = 15

// remember keeps an answer's note and mark.
func (h *Hero) remember(a *asked, answer brain.Answer) {
	h.mem.Note(answer.Note)
	name, bearing, _ := strings.Cut(answer.Mark, ":")
	if a.from.Area != h.mem.You.Area {
		return
	}
	at := a.from.At.Add(memory.Bearing(cmp.Or(bearing, name), markDistance))
	name = h.mem.SetMark(name, at)
	if name != "" {
		h.mem.Remark(memory.Event{Kind: memory.EventMark, Name: name, Text: "Marked " + world.Spaced(name) + " at " + at.String() + "."})
	}
}
