package orders

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// maxFails is how often in a row a step may fail before the mission cannot be done.
const maxFails = 5

// Mission follows the mission in a hero's memory. Only Advance, Finished and Judge change it.
type Mission struct {
	env   *skill.Env
	goals *skill.Goals
	// list is the steps of the text that was last parsed, or nil if that is in plain words.
	text string
	list []world.Goal
	// delay is why the next step could not begin, when it was last judged.
	delay string
}

// NewMission returns one that reads its text and its progress from the memory in env.
func NewMission(env *skill.Env, goals *skill.Goals) *Mission { return &Mission{env: env, goals: goals} }

func (m *Mission) state() *memory.Mission { return &m.env.Mem.Mission }

func (m *Mission) working() bool { return m.state().Status == memory.MissionWorking }

func (m *Mission) steps() []world.Goal {
	if m.text != m.state().Text {
		m.text, m.delay = m.state().Text, ""
		m.list, _ = Parse(m.text)
	}
	return m.list
}

// step returns one as the hero would name it. A list is read in lower case, and the id of a thing need not be.
func (m *Mission) step(i int) world.Goal {
	g := m.steps()[i]
	if skill.Of(g.Verb).Target != skill.Thing {
		return g
	}
	for _, s := range m.env.Mem.Sightings {
		if strings.EqualFold(s.ID, g.Target) {
			g.Target = s.ID
		}
	}
	return g
}

// IsList reports whether the mission, finished or not, is a list of option ids.
func (m *Mission) IsList() bool { return len(m.steps()) > 0 }

// InWords reports whether a mission in plain words is under way.
func (m *Mission) InWords() bool { return m.working() && !m.IsList() }

// Next returns the first step that is still to do. For an item, its count is how many more the bag needs.
func (m *Mission) Next() (g world.Goal, ok bool) {
	g, i := m.next()
	return g, m.working() && i < len(m.steps())
}

func (m *Mission) next() (g world.Goal, index int) {
	for index = m.state().Step; index < len(m.steps()); index++ {
		g = m.step(index)
		var done bool
		switch until := m.state().Until; {
		case until > 0 && index == m.state().Step:
			g.Count = until - m.env.Mem.Now
			done = g.Count <= 0
		case m.goals.Holds(g):
			g.Count = max(g.Count, 1) - m.env.Mem.You.Bag[g.Target]
			done = g.Count <= 0
		default:
			done = m.goals.Reached(g)
		}
		if !done {
			break
		}
	}
	return g, index
}

// Outstanding is all that a list still asks for. The items that it has already
// brought count too, as far as the bag still holds them, so that a stockpile is not dropped or traded.
func (m *Mission) Outstanding() (goals []skill.Goal) {
	for i := range m.steps() {
		g, pending := m.step(i), m.working() && i >= m.state().Step
		if !m.goals.Holds(g) {
			if pending {
				goals = append(goals, skill.Goal{Goal: g})
			}
			continue
		}
		hold := max(g.Count, 1)
		if !pending {
			hold = min(hold, m.env.Mem.You.Bag[g.Target])
		}
		if hold > 0 {
			goals = append(goals, skill.Goal{Goal: world.Goal{Verb: world.Get, Target: g.Target}, Hold: hold})
		}
	}
	return goals
}

// Option returns the next step, if it can be worked on now.
func (m *Mission) Option() (world.Option, bool) {
	g, ok := m.Next()
	// A step that only passes the time has not failed because the hero died in it.
	if !ok || m.env.Mem.OnCooldown(g.ID()) && !skill.Of(g.Verb).Has(skill.Endless) {
		return world.Option{}, false
	}
	o, err := m.weigh(g)
	return o, err == nil
}

func (m *Mission) weigh(g world.Goal) (world.Option, error) {
	mem := m.env.Mem
	if capacity := m.env.Inventory.CapacityOr(math.MaxInt); m.goals.Holds(g) && g.Count+mem.You.Bag[g.Target] > capacity {
		return world.Option{}, fmt.Errorf("the bag holds only %d", capacity)
	}
	if mem.Cooldowns[g.ID()].Fails >= maxFails {
		return world.Option{}, errors.New("it failed again and again")
	}
	o, _, err := m.goals.Weigh(g)
	return o, err
}

// Advance moves a list past the steps that the bag, the milestones or the clock show to be done, and marks it done after the last.
func (m *Mission) Advance() {
	if !m.working() || !m.IsList() {
		return
	}
	state := m.state()
	g, step := m.next()
	if step != state.Step {
		state.Step, state.Until = step, 0
	}
	switch {
	case step >= len(m.steps()):
		state.Status = memory.MissionDone
	case state.Until == 0 && g.Count > 0 && skill.Of(g.Verb).Has(skill.Endless):
		state.Until = m.env.Mem.Now + g.Count // It is stored, so that a restart or a death does not begin the step again.
	}
}

// Finished moves a list past a step that is done by doing it, if the goal that the hero has finished is that step.
func (m *Mission) Finished(g world.Goal) {
	state := m.state()
	if !m.working() || state.Step >= len(m.steps()) {
		return
	}
	step := m.step(state.Step)
	if step.ID() == g.ID() && g.Count >= step.Count && !skill.Of(step.Verb).Has(skill.Endless) && !m.goals.Holds(step) {
		state.Step++
	}
}

// Delay says why the next step must wait, as Judge last found, or is empty.
func (m *Mission) Delay() string {
	if !m.working() || !m.IsList() {
		return ""
	}
	return m.delay
}

// Judge marks a list impossible if its next step is, and says why. A step whose time may yet come is only delayed.
func (m *Mission) Judge() {
	m.delay = ""
	g, ok := m.Next()
	if !ok {
		return
	}
	_, err := m.weigh(g)
	if err == nil {
		return
	}
	why := err.Error()
	if errors.Is(err, skill.ErrNoSuch) {
		if ids := suggest(m.env.Mem.Book, m.goals, g); len(ids) > 0 {
			why += "; try " + strings.Join(ids, " or ")
		}
	}
	if len(m.steps()) > 1 {
		why = g.ID() + ": " + why
	}
	if errors.Is(err, skill.ErrNotYet) {
		m.delay = why
		return
	}
	m.state().Status, m.state().Why = memory.MissionImpossible, why
}
