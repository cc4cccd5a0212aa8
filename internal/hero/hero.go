package hero

import (
	"cmp"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/prompts"
	"github.com/errant/errant/internal/world"
)

// byUser stands where a brain's kind would, for what a person chose.
const byUser = "user"

var wait = world.Act{Do: world.DoWait}

// Hero is the state of the step function. One goroutine owns it. Hero itself only routes each input to its parts.
type Hero struct {
	cfg Config

	// These last for the run.
	slots     slots
	turn      turn
	controls  controls
	questions questions
	flight    predict.Flight
	tally     tally
	console   console
	out       Effects
	// result is nil until the game is over.
	result *Result
	// bookFull is true once the user has been told that the rulebook is at its limit.
	bookFull bool

	// These are of one world, and nil until the hero has entered one.
	mem      *memory.Memory
	planner  *planner.Planner
	journal  *journal
	mission  *mission
	agenda   *agenda
	voice    *voice
	talk     *conversation
	advisor  *advisor
	chooser  *chooser
	reflexes *reflexes
	watchdog *watchdog
	walk     *walk
}

// New returns a hero that waits for its first Arrival.
func New(cfg Config) *Hero {
	cfg.Prompts = cmp.Or(cfg.Prompts, prompts.Default())
	h := &Hero{cfg: cfg, slots: slots{cfg.Planner, cfg.Reflex}, controls: controls{mode: ModePlaying}, tally: newTally(cfg.Name)}
	h.questions = questions{out: &h.out, asked: map[string]*asked{}}
	return h
}

// enter makes the parts that belong to one world.
func (h *Hero) enter(mem *memory.Memory) {
	h.tally.LoopRescues = h.Summary().LoopRescues
	if h.mission != nil && h.mission.changed {
		h.cfg.Mission = new(h.mem.Mission.Text) // The owner's latest holds in this world too.
	}
	p := planner.New(mem, h.cfg.Name)
	h.mem, h.planner = mem, p
	h.journal = &journal{mem: mem, foes: p.Env.Foes, slots: &h.slots, turn: &h.turn, tally: &h.tally}
	h.mission = &mission{mem: mem, progress: p.Mission, slot: &h.slots.planner, reported: mem.Mission.Status}
	h.agenda = &agenda{mem: mem, goals: p.Goals, cycles: p.Cycles, journal: h.journal, mission: h.mission}
	h.voice = &voice{mem: mem, name: h.cfg.Name, quiet: h.cfg.Quiet, owner: cmp.Or(h.cfg.Owners...)}
	h.mission.replaced = func() {
		p.Map.Invalidate() // The demand has changed.
		h.agenda.abandon("the mission changed")
		h.talk.offer = nil
	}
	h.talk = &conversation{
		cfg: &h.cfg, env: p.Env, mission: h.mission, voice: h.voice, slot: &h.slots.planner, turn: &h.turn, out: &h.out, status: h.status, passedOn: mem.Serial,
	}
	wording := &wording{env: p.Env, prompts: h.cfg.Prompts, style: h.cfg.Style, name: h.cfg.Name, turn: &h.turn, grid: p.Map}
	h.advisor = &advisor{
		mem: mem, policies: p.Policies, wording: wording, questions: &h.questions, journal: h.journal, slot: &h.slots.planner, turn: &h.turn,
		agenda: h.agenda, mission: h.mission, voice: h.voice, told: moment{serial: mem.Serial}, fresh: true,
		requests: &requests{mem: mem, mission: h.mission, conversation: h.talk},
	}
	h.chooser = &chooser{
		mem: mem, policies: p.Policies, grid: p.Map, agenda: h.agenda, advisor: h.advisor, journal: h.journal,
		slot: &h.slots.planner, turn: &h.turn, orders: p.Mission, shortlist: h.cfg.Shortlist,
	}
	h.reflexes = &reflexes{wording: wording, questions: &h.questions, journal: h.journal, slot: &h.slots.reflex, turn: &h.turn, out: &h.out}
	h.watchdog = &watchdog{mem: mem, grid: p.Map, agenda: h.agenda, orders: p.Mission, retry: func() {
		p.Reconsider()
		h.chooser.reconsider()
	}}
	h.walk = &walk{mem: mem, grid: p.Map, agenda: h.agenda, journal: h.journal, controls: &h.controls}
	h.questions.void(memory.SlotPlanner)
	h.questions.void(memory.SlotReflex)
}

// Entered reports whether the hero has seen a tick of its present world.
func (h *Hero) Entered() bool { return h.mem != nil && h.talk.begun }

// Over reports whether the game has ended for this hero.
func (h *Hero) Over() bool { return h.result != nil }

// Held reports whether the latest tick's act is waiting for an answer.
func (h *Hero) Held() bool { return h.turn.open }

// Finished reports whether there are milestones, and all are reached.
func (h *Hero) Finished() bool {
	m := h.mem
	return m != nil && len(m.Book.Milestones) > 0 && len(m.You.Milestones) >= len(m.Book.Milestones) && len(m.Unreached()) == 0
}

// Wants reports whether this tick would have had a question for a slot's brain, had its quota allowed.
// A tick that was skipped cannot tell, and nor can one whose question is out, which the quota may yet turn away.
func (h *Hero) Wants(slot string) (wants, known bool) {
	if h.controls.mode != ModePlaying {
		return false, true
	}
	wants = slices.Contains(h.turn.stoodIn, slot) || slot == memory.SlotPlanner && h.slots.planner.Reads && (h.advisor.runningOut() || h.mem.Request != nil)
	return wants, !h.turn.Stale && h.questions.pending(slot) == nil
}
