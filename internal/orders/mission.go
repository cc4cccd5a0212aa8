package orders

import (
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// restTicks is how long the hero waits after a round of a "repeat" that found nothing to do.
const restTicks = 60

// Mission follows the orders in a hero's memory. All that must outlast a restart is kept there.
//
// On each tick, [Mission.Observe] puts the rules in force and moves past what is done. The hero asks [Mission.Due]
// for a goal, hands its runner to [Mission.Serve], and tells [Mission.Sent] and [Mission.Ended] what comes of it.
type Mission struct {
	env   *skill.Env
	goals *skill.Goals
	*Rules

	// orders is the text that the rest was parsed from. Repeat is nil if the steps are done once.
	orders string
	list   List
	steps  List
	repeat *Order
	alarms alarms

	// runner serves the duty in hand, and is nil when none does. Fulfilled is the latest whose duty was done.
	runner, fulfilled *skill.Runner
	serving           duty
	// began is the tick at which this round did, and restUntil the one before which the next step is not begun.
	began, restUntil int
	// postponed means that the step's time has not come, and the hero's own goals may bring it.
	postponed bool
	// returnAt is the tick before which the hero does not try again to get back to its ground.
	returnAt int
}

// NewMission returns one that reads its orders and its progress from the memory in env.
func NewMission(env *skill.Env, goals *skill.Goals) *Mission {
	return &Mission{env: env, goals: goals, Rules: &Rules{env: env}, alarms: alarms{mem: env.Mem}}
}

func (m *Mission) state() *memory.Mission { return &m.env.Mem.Mission }

func (m *Mission) working() bool { return m.state().Status == memory.MissionWorking }

// Set replaces the mission, and puts its rules in force at once.
func (m *Mission) Set(mission memory.Mission) {
	*m.state() = mission
	m.load()
	for _, o := range m.list {
		// A position that was given as "here" is on this map, wherever earlier steps lead.
		if name := placeOf(o); name == m.env.Mem.You.At.String() {
			anchor(m.env, name)
		}
	}
	m.Observe()
}

// load parses the orders. They were checked when they were given.
func (m *Mission) load() {
	m.orders = m.state().Orders
	m.list, _ = Parse(m.orders)
	m.steps, m.repeat = m.list.filter(Order.isStep), nil
	if repeats := m.list.with(Repeat); len(repeats) > 0 {
		m.repeat = &repeats[0]
	}
	m.alarms.load(m.list)
	m.Rules.load(m.list)
	m.runner, m.postponed, m.began, m.restUntil, m.returnAt = nil, false, m.env.Mem.Now, 0, 0
}

// Observe takes in a frame. It reports whether the ground that the hero may walk on has changed.
func (m *Mission) Observe() (moved bool) {
	if m.orders != m.state().Orders {
		m.load()
	}
	if m.InWords() {
		m.gatherEvidence()
	}
	moved = m.enforce()
	if len(m.list) == 0 {
		return moved
	}
	for _, d := range [...]duty{m.step(), m.alarm()} {
		if d.progress != nil {
			d.tally(m.env)
		}
	}
	m.advance()
	return moved
}

// IsList reports whether the mission, finished or not, has orders.
func (m *Mission) IsList() bool { return m.state().Orders != "" }

// InWords reports whether a mission is under way that has only its plain words.
func (m *Mission) InWords() bool { return m.working() && !m.IsList() }

// InForce reports whether the mission is under way, or has ended and left standing rules.
func (m *Mission) InForce() bool {
	list, _ := Parse(m.state().Orders)
	return m.working() || slices.ContainsFunc(list, Order.IsRule)
}

// HasSteps reports whether any are still to be done.
func (m *Mission) HasSteps() bool { return m.step().progress != nil }

// Hurrying reports whether a "when" has sent the hero somewhere, and so a fight must not hold it up.
func (m *Mission) Hurrying() bool {
	d := m.alarm()
	return d.progress != nil && d.Verb == world.Go && d.progress.Done == 0
}

// step is the first that is still to do. Its progress is nil if there is none.
func (m *Mission) step() duty {
	if state := m.state(); m.working() && state.Step < len(m.steps) {
		return duty{m.steps[state.Step], &state.Progress}
	}
	return duty{}
}

// alarm is the "when" whose step is under way. Its progress is nil if there is none.
func (m *Mission) alarm() duty {
	if state := m.state(); state.Alarm > 0 && state.Alarm <= len(m.alarms.list) {
		return duty{m.alarms.list[state.Alarm-1], &state.AlarmProgress}
	}
	return duty{}
}

// advance moves past all that is done, and lets go of a goal that is no longer wanted.
func (m *Mission) advance() {
	if m.runner != nil && m.runner.Tidying() {
		return
	}
	if m.runner != nil && m.serving.progress == nil && m.stray() == nil {
		m.fulfilled, m.runner = m.runner, nil
	}
	if d := m.alarm(); d.progress != nil && m.alarms.over(d, d.done(m.goals, m.env)) {
		m.release(d, true)
		m.alarms.finish(d)
	}
	if m.alarms.raise() {
		m.runner = nil
	}
	// One round at most is passed over in a tick.
	for range len(m.steps) {
		d := m.step()
		if d.progress == nil || m.env.Mem.Now < m.restUntil || !d.done(m.goals, m.env) {
			break
		}
		m.release(d, true)
		m.nextStep()
	}
	if m.working() && len(m.steps) > 0 && m.state().Step >= len(m.steps) {
		m.state().Status = memory.MissionDone
	}
}

// release lets go of the goal that serves a duty, if one does.
func (m *Mission) release(d duty, fulfilled bool) {
	if m.runner == nil || m.serving.progress != d.progress {
		return
	}
	if fulfilled {
		m.fulfilled = m.runner
	}
	m.runner = nil
}

func (m *Mission) nextStep() {
	mem, state := m.env.Mem, m.state()
	state.Step, state.Progress, state.Why, m.postponed = state.Step+1, memory.Progress{}, "", false
	if state.Step < len(m.steps) || m.repeat == nil {
		return
	}
	again := m.repeat.Count == 0 || state.Round+1 < m.repeat.Count
	if until := m.repeat.Until; !again || until != nil && until.holds(mem) {
		return
	}
	if mem.Now-m.began <= len(m.steps) && m.repeat.Count == 0 {
		m.restUntil = mem.Now + restTicks
	}
	state.Round, state.Step, m.began = state.Round+1, 0, max(mem.Now, m.restUntil)
}

// Next returns the first step that is still to do. For an item, its count is how many more the bag needs.
func (m *Mission) Next() (g world.Goal, ok bool) {
	d := m.step()
	if d.progress == nil {
		return g, false
	}
	return d.goal(m.goals, m.env), true
}

// Outstanding is all that the steps still ask for. The items that they have already brought count too,
// as far as the bag still holds them, so that a stockpile is not dropped or traded.
func (m *Mission) Outstanding() (goals []skill.Goal) {
	mem := m.env.Mem
	for i, o := range m.steps {
		pending, hold := m.working() && i >= m.state().Step, max(o.Count, 1)
		switch form := skill.Of(o.Verb); {
		case pending && o.All && form.Has(skill.Spends):
			hold = mem.You.Bag[o.Target]
		case pending && !m.goals.Holds(o.Goal):
			if !form.Has(skill.Endless) && form.Target != skill.Place {
				goals = append(goals, skill.Goal{Goal: m.left(i), From: mem.You.Place()})
			}
			continue
		case !m.goals.Holds(o.Goal):
			continue
		case !pending:
			hold = min(hold, mem.You.Bag[o.Target])
		}
		if hold > 0 {
			goals = append(goals, skill.Goal{Goal: world.Goal{Verb: world.Get, Target: o.Target}, Hold: hold})
		}
	}
	return goals
}

// left is the goal of what a step has still to do.
func (m *Mission) left(step int) world.Goal {
	if step == m.state().Step {
		return m.step().goal(m.goals, m.env)
	}
	g := m.steps[step].Goal
	g.Count = max(g.Count, 1)
	return g
}
