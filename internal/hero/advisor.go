package hero

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner/cooldown"
	"github.com/errant/errant/internal/planner/policy"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// leadTicks is how much earlier than an answer is expected to be needed it is asked for.
	leadTicks = 4
	// The time to a model's next turn is told in tens of ticks, if it is at least longTurn.
	longTurn = 30
	// markDistance is how far off a mark is put that gives only a direction.
	markDistance = 15
	// cleanTicks is how long turns are kept clean, once moderation has blocked one for more than a speech.
	cleanTicks = 600
)

// advisor is the hero's dealings with the brain in the planner's slot: when to ask, what it has been told, and what comes of an answer.
type advisor struct {
	mem       *memory.Memory
	policies  *policy.Set
	wording   *wording
	questions *questions
	journal   *journal
	slot      *Slot
	turn      *turn
	agenda    *agenda
	mission   *mission
	voice     *voice
	requests  *requests

	// told is how far the model has been told of events and goals.
	told moment
	// fresh means that whatever the model remembers is not of this hero in this world.
	fresh bool
	// latency is the ticks that answers take, smoothed.
	latency int
	mind    Mind
	// moderated is active while turns are kept clean.
	moderated cooldown.Timer
	// blocks counts the turns that moderation has stopped since the last answer.
	blocks int
}

// moment is a point in the hero's memory.
type moment struct {
	serial int64
	tick   int
}

func (a *advisor) thinking() bool { return a.questions.pending(memory.SlotPlanner) != nil }

// startOver is for another brain in the slot.
func (a *advisor) startOver() { a.fresh, a.mind = true, Mind{} }

// options lists all the goals that are possible now, for a question.
func (a *advisor) options() []world.Option {
	options := a.policies.Options()
	a.policies.TakeStock(options)
	return options
}

// consult asks a language model ahead of need, if there is cause and the quota allows. The hero does not wait for it.
func (a *advisor) consult() {
	if !a.slot.Reads || a.thinking() {
		return
	}
	switch may := a.turn.Planner; {
	case a.mayAskForOwner():
		a.askForOwner()
	case may.Goal && !a.slot.Waits && a.runningOut():
		a.ask(brain.ForGoal, a.withoutChosen(a.options()))
	case may.Reply && a.voice.owesReply():
		a.ask(brain.ForReply, []world.Option{{Goal: skill.CarryOn}}) // What others say can draw words from the hero, and no deeds.
	}
}

func (a *advisor) mayAskForOwner() bool {
	return a.mem.Request != nil && a.slot.Reads && a.turn.Planner.User && !a.thinking()
}

// askForOwner puts the owner's plain words to the model.
func (a *advisor) askForOwner() {
	var options []world.Option
	if !isQuestion(a.mem.Request) {
		options = a.options()
	}
	a.ask(brain.ForUser, options)
}

// runningOut reports whether the model's goals will be over by the time that it could answer.
func (a *advisor) runningOut() bool {
	if a.mission.progress.HasSteps() || a.mem.Mission.Alarm > 0 {
		return false
	}
	g := a.agenda.modelGoal()
	if g == nil {
		return len(a.agenda.queue) == 0
	}
	lead := a.latency + leadTicks
	for _, next := range a.agenda.queue {
		lead -= max(next.Facts.Ticks, 1)
	}
	return lead > 0 && g.runner.Left() <= lead
}

// withoutChosen takes out the options that the goals already chosen will use up, unless that would leave none.
func (a *advisor) withoutChosen(options []world.Option) []world.Option {
	chosen := slices.Clone(a.agenda.queue)
	if g := a.agenda.modelGoal(); g != nil {
		chosen = append(chosen, g.choice)
	}
	left := slices.DeleteFunc(slices.Clone(options), func(o world.Option) bool {
		return !skill.Of(o.Verb).Has(skill.Staple) && slices.ContainsFunc(chosen, func(c choice) bool { return c.ID() == o.ID() })
	})
	if len(left) == 0 {
		return options
	}
	return left
}

func (a *advisor) ask(purpose brain.Purpose, options []world.Option) {
	m := a.mem
	b := briefing{
		purpose: purpose, told: a.told, fresh: a.fresh, addressedBy: a.voice.addressedBy, plan: a.mind.Plan,
		checklist: a.mission.progress.Checklist(), clean: purpose != brain.ForReply && a.moderated.Active(m.Now),
	}
	if r := m.Request; purpose == brain.ForUser {
		b.request, b.trusted, b.newMission = r, !isQuestion(r), r.Mission && r.Refused == ""
		b.goalOnly = r.Garbled >= maxGarbled
		b.reader = a.requests.conversation.reader(r.Player, r.At.At)
		if !b.trusted {
			b.told = moment{} // The question may be about anything that the hero remembers.
		}
	}
	if g := a.agenda.modelGoal(); g != nil {
		b.doing = g.ID()
	}
	if ms := a.turn.tickMS; ms > 0 {
		if ticks := int(float64(a.turn.Planner.Pace/time.Millisecond) / max(ms, 1)); ticks >= longTurn {
			b.nextTurn = ticks / 10 * 10
		}
	}
	q, options := a.wording.goalQuestion(*a.slot, b, options)
	decision := a.journal.draft(memory.SlotPlanner, options)
	a.questions.ask(&asked{
		Question: q, options: options, decision: decision,
		turn: a.turn.number, upTo: moment{m.Serial, m.Now}, from: m.You.Place(), mission: m.Mission.Text, request: b.request, clean: b.clean,
	})
}

// failed notes a question that brought no answer.
func (a *advisor) failed(q *asked, err error) {
	a.turn.Planner = brain.Outlook{} // The quota has changed since this tick began.
	fault, ok := errors.AsType[*brain.Fault](err)
	switch {
	case errors.Is(err, brain.ErrNotAsked) || errors.Is(err, brain.ErrAbandoned) || ok && fault.Mended():
		return
	case ok && fault.Cause == brain.Censored:
		a.blocked(q, fault)
		return
	case ok && fault.Cause == brain.BadAnswer && q.request != nil:
		a.requests.garbled(q.request)
	}
	if q.request != nil {
		a.requests.excuse()
	}
}

// blocked answers moderation with a turn that has less in it. First what was heard goes, and then all else that came from other players.
// If only the owner's own words are left, those are given up.
func (a *advisor) blocked(q *asked, fault *brain.Fault) {
	heard, _ := briefing{told: a.told}.news(a.mem)
	a.told, a.voice.addressedBy, a.blocks = q.upTo, nil, a.blocks+1
	switch {
	case q.request != nil && q.clean && q.request == a.mem.Request:
		a.mem.Request = nil
		a.requests.decline(*q.request, "the model's server will not read it: "+fault.Text)
	case q.request != nil || len(heard) == 0 || a.blocks > 1:
		a.moderated.Start(a.mem.Now, cleanTicks)
	}
}

// follow acts on an answer, whose action is the option chosen.
func (a *advisor) follow(q *asked, r brain.Result, chosen world.Option, d memory.Decision) {
	d.Outcome = memory.Queued
	a.journal.count(d)
	a.fresh, a.blocks = false, 0
	if !q.clean && !r.Brief && (q.request == nil || isQuestion(q.request)) || q.Purpose == brain.ForReply { // Any other turn has left the hearsay out.
		a.told = q.upTo
		a.voice.answered(q.upTo.tick)
	}
	a.latency = (a.latency + a.turn.number - q.turn + 1) / 2
	if d.Thoughts+d.Goal+d.Plan != "" {
		a.mind = Mind{r.String(), a.mem.Now, d.Thoughts, d.Goal, d.Plan}
	}
	a.mem.Note(r.Note)
	if q.Purpose != brain.ForReply {
		a.mark(q.from, r.Mark)
	}
	if q.request != nil && !a.settle(q, r, d) {
		return
	}
	if q.Purpose != brain.ForReply && (q.request != nil || q.mission == a.mem.Mission.Text && a.mem.Request == nil) {
		a.mission.takeVerdict(r.Mission, d.Thoughts)
	}

	if room := a.mem.Rooms.Get(q.from.Area); chosen.Goal == skill.TryOwn && room != nil {
		chosen.Target, chosen.With = world.Clip(r.Command, world.MaxCommand), room.Exact()
	}
	first, s := choice{Option: chosen, by: r.Kind, decision: d.ID, regret: policy.Best(q.options).Score - chosen.Score}, skill.Of(chosen.Verb)
	count := r.Count
	if count == 0 && a.mission.progress.InWords() && s.Holds != nil {
		count = orders.Amounts(a.mem.Book, a.mem.Mission.Text)[chosen.Target] - a.mem.You.Bag[chosen.Target]
	}
	if count > 0 {
		first.Count = min(count, s.LimitAsked(a.mem.Book, chosen.Target))
	}
	if s.Has(skill.Speaks) {
		first.say = r.Say
	} else {
		a.voice.queue(r.Say)
	}
	switch {
	case chosen.Goal == skill.CarryOn:
		a.journal.conclude(d.ID, memory.Done, "")
	case a.mission.progress.HasSteps():
		a.journal.conclude(d.ID, memory.Replaced, "the orders come first")
	default:
		a.schedule(append([]choice{first}, queued(r, q.options)...), q.request != nil)
	}
}

// settle passes on the answer to a request, and reports whether its goals are still to be followed.
func (a *advisor) settle(q *asked, r brain.Result, d memory.Decision) bool {
	if q.request != a.mem.Request {
		a.journal.conclude(d.ID, memory.Replaced, "the owner has said more since")
		return false
	}
	inWords, refused := a.requests.answer(r)
	if refused != nil {
		a.journal.conclude(d.ID, memory.Refused, refused.Error())
	} else if !inWords {
		a.journal.conclude(d.ID, memory.Done, "")
	}
	return inWords
}

// schedule puts an answer's goals behind the user's, and behind the model's earlier ones unless they take over.
// The rules' own goal always gives way.
func (a *advisor) schedule(choices []choice, takesOver bool) {
	g := a.agenda.modelGoal()
	behind := g != nil && (g.by == byUser || !takesOver) || a.agenda.goal != nil && a.agenda.goal.ordered()
	if takesOver && !behind {
		a.agenda.dropQueue(memory.Replaced, "the model changed its plan")
	}
	a.agenda.queue = append(a.agenda.queue, choices...)
	if !behind {
		a.agenda.advance()
	}
}

// queued returns the goals of an answer's "then" that may be queued. Each takes its count and facts from an option for the same target.
func queued(r brain.Result, options []world.Option) (choices []choice) {
	for _, id := range r.Then {
		next := choice{Option: world.Option{Goal: world.ParseGoal(id)}, by: r.Kind}
		if s := skill.Of(next.Verb); s.Plan == nil || s.QueuedAs != next.Verb {
			continue
		}
		// A recipe may share its name with what it makes.
		if i := slices.IndexFunc(options, func(o world.Option) bool { return o.Target == next.Target && skill.Of(o.Verb).Target != skill.Recipe }); i >= 0 {
			next.Count, next.Facts = options[i].Count, options[i].Facts
		}
		choices = append(choices, next)
	}
	return choices
}

// mark keeps a place that an answer has named, as in "ford: 20 east", from where the hero stood when it asked.
func (a *advisor) mark(from world.Place, text string) {
	if from.Area != a.mem.You.Area {
		return
	}
	name, bearing, _ := strings.Cut(text, ":")
	at := from.At
	if !a.mem.Book.Rooms {
		at = at.Add(memory.Bearing(cmp.Or(bearing, name), markDistance))
	}
	if name := a.mem.SetMark(name, at); name != "" {
		a.mem.Remark(memory.Event{Kind: memory.EventMark, Name: name, Text: "Marked " + world.Spaced(name) + " at " + at.String() + "."})
	}
}
