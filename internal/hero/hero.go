package hero

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// byUser stands where a brain's kind would, for what a person chose.
const byUser = "user"

// Shortlist is the usual Config.Shortlist. System-1 models blur options as their number grows.
const Shortlist = 10

// Slot is what the step function knows of the brain in a slot. The zero Slot is the rules.
type Slot struct {
	Kind string
	// Reads is true of a language model, and Judges of a System-1 model.
	Reads, Judges bool
	// Waits holds the tick's act for the answer. A reflex always does.
	Waits bool
}

// Config is who a hero is.
type Config struct {
	Name            string
	Planner, Reflex Slot
	// Mission, if not nil, replaces the one that the hero remembers.
	Mission *string
	Quiet   bool
	// Prompts is nil for the built-in templates.
	Prompts *prompts.Set
	Style   prompts.Style
	// Shortlist is the most goals offered to a brain that cannot read. Zero is all.
	Shortlist int
}

// Hero is the state of the step function. One goroutine owns it.
type Hero struct {
	cfg    Config
	world  string
	tickMS float64
	mem    *memory.Memory
	plan   *planner.Planner

	mode   Mode
	manual *Command
	// goal is what a brain chose, errand what a need put in its way, and agenda what comes next.
	goal, errand *pursuit
	agenda       []intent
	needsDue     int
	// sentTo is where the last deliberate goal led, if it was a go. A building that follows it goes there.
	sentTo    *world.Place
	guide     guide
	voice     voice
	lateness  lateness
	mission   memory.Mission // as last reported
	decisions []memory.Decision

	turn    turn
	sent    []sent // on this connection, and not yet reported
	actID   int
	out     Effects
	sum     Summary
	weighed int // decisions in the sum of OrderSpread
	over    bool
	// bookFull is true once the user has been told that the rulebook is at its limit.
	bookFull bool
}

// turn is the state of one tick.
type turn struct {
	Tick
	// open is true until the act is sent, and late once the deadline has passed.
	open, late bool
	// escaping means that the act is a step out of a loop.
	escaping bool
	// lagging means that an earlier act is still on its way.
	lagging bool
	// chosen holds this tick's reflexes, once made, and awaited is the last that the brain was asked for.
	chosen  [stages]*world.Goal
	awaited stage
	// planned is the act that the step was asked about.
	planned *world.Act
	// errand is a need that the next goal should be chosen beside.
	errand *world.Option
	// by is who chose the act, if not whoever chose the goal.
	by    string
	asked int
	// stoodIn is the slots whose own brain the rules have decided for.
	stoodIn []string
	// stirred means that the rules should look again at their goal.
	stirred bool
}

type sent struct {
	planner.Sent
	by string
}

// New returns a hero that waits for its first Arrival.
func New(cfg Config) *Hero {
	if cfg.Prompts == nil {
		cfg.Prompts = prompts.Default()
	}
	return &Hero{cfg: cfg, mode: ModePlaying, sum: Summary{Name: cfg.Name, Decisions: map[string]int{}, TicksBy: map[string]int{}, Models: map[string]int{}}}
}

func (h *Hero) notice(format string, args ...any) {
	h.out.Notices = append(h.out.Notices, fmt.Sprintf(format, args...))
}

func (h *Hero) arrive(in Arrival) {
	if in.Memory != nil {
		h.sum.LoopRescues = h.Summary().LoopRescues
		h.mem, h.plan = in.Memory, planner.New(in.Memory, h.cfg.Name)
		h.goal, h.errand, h.agenda, h.sentTo, h.decisions, h.voice = nil, nil, nil, nil, nil, voice{}
		h.needsDue = 0
		h.guide.forget(h.mem.Serial)
		h.mission = h.mem.Mission
		h.resumeMission()
	}
	h.world, h.tickMS, h.turn, h.sent, h.actID = in.World, in.TickMS, turn{}, nil, 0
	h.refuseRules(h.mem.Learn(in.Rulebook))
	h.plan.Rejoin()
	h.interrupt()
}

func (h *Hero) refuseRules(why error) {
	if why != nil && !h.bookFull {
		h.bookFull = true
		h.notice("the hero plays on without the server's further rules: %v", why)
	}
}

func (h *Hero) observe(in Tick) {
	if in.Ends() && reflect.ValueOf(in.You).IsZero() {
		in.You = h.mem.You // The last tick may be nothing but the news.
	}
	news := h.mem.Observe(in.Frame)
	h.turn = turn{Tick: in, open: !in.Stale, stirred: h.turn.stirred && h.mem.You.Busy > 0 || news.Stirring()}
	h.plan.Observe(h.reported(in.Result))
	h.refuseRules(news.Unlearned)
	h.sum.Ticks++
	h.sum.TicksBy[h.chooser()]++
	for i, id := range news.Milestones {
		m, _ := h.mem.Book.Milestone(id)
		h.notice("tick %d: milestone %d of %d: %s", h.mem.Now, len(h.mem.Reached)-len(news.Milestones)+i+1, max(len(h.mem.Book.Milestones), len(h.mem.Reached)), cmp.Or(m.Text, id))
	}
	if news.Died {
		h.sum.Deaths++
		h.notice("tick %d: %s died", h.mem.Now, h.cfg.Name)
		if !h.plan.Dodges() { // There, it is a step that kills and not the goal.
			h.end(h.active(), memory.Failed, "the hero died")
		}
		h.abandon("the hero died")
	}
	for _, e := range in.Events {
		switch e.Kind {
		case world.EventSpeech:
			h.listen(e)
		case world.EventOver:
			h.over, h.sum.Won, h.turn.open = true, e.Won, false
			h.notice("tick %d: the game is over: %s", h.mem.Now, cmp.Or(e.Text, map[bool]string{true: "won", false: "lost"}[e.Won]))
		}
	}
	h.reportMission()
}

// reported finds the act that a result is for, and files it.
func (h *Hero) reported(result *world.Result) *planner.Sent {
	if result == nil {
		return nil
	}
	i := slices.IndexFunc(h.sent, func(s sent) bool { return s.ID == result.ID })
	if i < 0 {
		return nil
	}
	s := h.sent[i]
	h.sent = slices.Delete(h.sent, 0, i+1)
	// A later act is on its way. Deciding again before it lands would overshoot.
	h.turn.lagging = slices.ContainsFunc(h.sent, func(s sent) bool { return s.Do != world.DoWait })
	if s.Do != world.DoWait {
		h.mem.Acted(s.Act, s.by, *result)
	}
	return &s.Sent
}

func (h *Hero) send(act world.Act) {
	const unreported = 16
	act.Say = h.utter(act)
	s := sent{h.plan.Send(act), cmp.Or(h.turn.by, h.chooser())}
	h.actID++
	s.ID = h.actID
	h.sent = append(h.sent[max(len(h.sent)-unreported, 0):], s)
	if s.Do == world.DoWait && h.mem.You.Busy == 0 {
		h.sum.IdleTicks++
	}
	h.out.Act, h.turn.open = &s.Act, false
}

// Over reports whether the game has ended for this hero.
func (h *Hero) Over() bool { return h.over }

// Held reports whether the latest tick's act is waiting for an answer.
func (h *Hero) Held() bool { return h.turn.open }

// Finished reports whether there are milestones, and all are reached.
func (h *Hero) Finished() bool {
	return h.mem != nil && len(h.mem.Book.Milestones) > 0 && len(h.mem.You.Milestones) >= len(h.mem.Book.Milestones) && len(h.plan.Unreached()) == 0
}

// Ticks is how many ticks the hero has seen in this run.
func (h *Hero) Ticks() int { return h.sum.Ticks }

// Snapshot returns the hero's memory, or nil before it has entered a world.
func (h *Hero) Snapshot() *memory.Snapshot {
	if h.mem == nil {
		return nil
	}
	return new(h.mem.Snapshot())
}
