package orders

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/plan"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// maxFails is how often a step may fail, without getting any further, before it cannot be done. A long search counts as gravely.
	maxFails, gravely = 6, 2
	// A step that has failed is tried again after firstRetry ticks. That doubles each time, up to longestRetry.
	firstRetry, longestRetry = 10, 160
	// returnRetry is the ticks between tries at getting back to the hero's ground.
	returnRetry = 100
	// barredPatience is how many ticks a step is given once somebody has stood in its way. It outlasts several of the
	// spells for which the hero keeps away from a foe, during which the step may fail in any way.
	barredPatience = 3000
)

// ErrDied is what [Mission.Ended] is told when the hero has died.
var ErrDied = errors.New("the hero died")

// Due returns the goal that the orders call for now. It is false if they leave the hero to its own goals, or if one is being served.
// Idle is true when the hero has no goal at all. It may find that a step must wait or cannot be done, and files that.
func (m *Mission) Due(idle bool) (world.Option, bool) {
	if m.runner != nil || len(m.list) == 0 {
		return world.Option{}, false
	}
	if d := m.alarm(); d.progress != nil {
		if o, ok := m.offer(m.alarms.lingering(d)); ok {
			return o, true
		}
	}
	if g := m.stray(); g != nil && m.env.Mem.Now >= m.returnAt {
		if o, _, err := m.goals.Weigh(*g); err == nil {
			m.serving = duty{Order: Order{Goal: *g}}
			return ordered(o), true
		}
		m.returnAt = m.env.Mem.Now + returnRetry
	}
	d := m.step()
	if d.progress == nil {
		return world.Option{}, false
	}
	if m.postponed && idle {
		d.progress.Retry = 0 // The goal that has just ended may have brought its time.
	}
	if m.env.Mem.Now >= m.restUntil {
		if o, ok := m.offer(d); ok {
			return o, true
		}
	}
	return m.pause()
}

// pause is the goal of standing by until the step is due, unless the hero is better off with its own goals.
func (m *Mission) pause() (world.Option, bool) {
	ticks := max(m.state().Retry, m.restUntil) - m.env.Mem.Now
	if !m.HasSteps() || ticks <= 0 || m.postponed {
		return world.Option{}, false
	}
	g := world.Goal{Verb: world.Wait, Count: ticks}
	m.serving = duty{Order: Order{Goal: g}, progress: new(memory.Progress)}
	return ordered(world.Option{Goal: g, Facts: world.Facts{Ticks: ticks}}), true
}

func ordered(o world.Option) world.Option {
	o.Facts.Mission = true
	return o
}

// offer weighs a duty, if it is to be tried now.
func (m *Mission) offer(d duty) (world.Option, bool) {
	if m.env.Mem.Now < d.progress.Retry {
		return world.Option{}, false
	}
	d.begin(m.env)
	o, root, err := m.goals.Weigh(d.goal(m.goals, m.env))
	if err == nil && !grows(m.env.Mem.Book.Traits) && d.progress.Fails >= gravely {
		err = skill.Hopeless(m.env.Mem.Book, root)
	}
	if err != nil {
		m.fail(d, err, true)
		return world.Option{}, false
	}
	m.serving = d
	if d.progress == &m.state().Progress {
		m.state().Why, m.postponed = "", false
	}
	return ordered(o), true
}

// Serve says that a runner has been started for the goal that Due has just returned.
func (m *Mission) Serve(r *skill.Runner) {
	m.runner = r
	if p := m.serving.progress; p != nil && p.From != nil {
		r.Serve(*p.From, func() int { return p.Of - p.Done })
	}
}

// Wants reports whether the orders still have a use for a runner. If not, fulfilled says whether that is because its work is done.
func (m *Mission) Wants(r *skill.Runner) (wants, fulfilled bool) {
	return r == m.runner, r == m.fulfilled
}

// Sent notes an act, with its id, that a runner has had sent.
func (m *Mission) Sent(r *skill.Runner, act world.Act) {
	if mem, d := m.env.Mem, m.serving; r == m.runner && d.progress != nil && !m.goals.Holds(d.Goal) && r.Counts(act) {
		d.progress.Sent = &memory.Deed{Act: act, Tick: mem.Now, Bag: mem.You.Bag}
	}
}

// Dropped says that a runner has been given up for something else.
func (m *Mission) Dropped(r *skill.Runner) {
	if r == m.runner {
		m.runner = nil
	}
}

// Ended takes in how a runner ended: with nil, or with why it failed.
func (m *Mission) Ended(r *skill.Runner, err error) {
	if r != m.runner {
		return
	}
	d := m.serving
	m.runner = nil
	switch form := d.form(); {
	case d.progress == nil:
		m.returnAt = m.env.Mem.Now + returnRetry
	case err != nil:
		if node := r.Doing(); node != nil && node.Do == plan.Find && !errors.Is(err, skill.ErrNotFound) && !errors.Is(err, ErrDied) {
			err = fmt.Errorf("%w %s: %w", skill.ErrNotFound, node.What, err)
		}
		m.fail(d, err, false)
	case !form.Has(skill.Endless) && !m.goals.Holds(d.Goal) && !skill.Counted(d.Goal):
		d.reach(d.progress.Done + 1)
	}
	m.advance()
}

// fail files why a duty's goal has failed, or with unplanned, why it could not begin.
func (m *Mission) fail(d duty, err error, unplanned bool) {
	mem, state, p := m.env.Mem, m.state(), d.progress
	if p != &state.Progress && p != &state.AlarmProgress {
		return
	}
	// Taking all ends when there is none left, and exploring when there is nowhere left.
	if d.All && errors.Is(err, skill.ErrEmpty) || d.Verb == world.Explore && d.Until == nil && p.Done > 0 && !errors.Is(err, ErrDied) {
		p.Of = p.Done
		m.advance()
		return
	}
	why := m.explain(d, err)
	if p == &state.Progress && m.mayYetCome(d, err) {
		state.Why, p.Retry, m.postponed = why, mem.Now+firstRetry, true
		if mem.Book.Rooms {
			p.Retry = mem.Now + 1 // It may be in the next room, which may have no way back.
			if errors.Is(err, skill.ErrNoSuch) {
				state.Why = fmt.Sprintf("the hero has yet to find %q, and is looking", world.Spaced(cmp.Or(placeOf(d.Order), d.Target)))
			}
		}
		return
	}
	hopeless := unplanned && p.Fails == 0 && p.Done == 0 || errors.Is(err, skill.ErrHopeless)
	state.Failure, p.Retry = why, mem.Now+min(firstRetry<<min(p.Fails, maxFails), longestRetry)
	switch {
	case errors.Is(err, ErrDied):
		p.Retry = 0
		if !d.form().Has(skill.Endless) {
			p.Fails++
		}
	case errors.Is(err, skill.ErrNotFound), errors.Is(err, skill.ErrEmpty):
		p.Fails += gravely
	default:
		p.Fails++
	}
	if p.Barred == 0 && nav.Barred(err) {
		p.Barred = mem.Now
	}
	switch {
	case p == &state.AlarmProgress:
		if hopeless || p.Fails >= gravely {
			m.alarms.giveUp(why)
		}
	case !m.persists() && (hopeless || p.Fails >= maxFails && !d.form().Has(skill.Endless)):
		state.Status, state.Why = memory.MissionImpossible, why
	case !errors.Is(err, ErrDied):
		// Where maps lead to others, the hero's own goals may open a way.
		state.Why, m.postponed = why, mem.Book.Traits.Exits && !d.form().Has(skill.Endless) && d.form().Link == ""
		m.postponed = m.postponed && !unplanned
	}
}

// persists reports whether the step in hand is tried again however often it fails. Somebody who stands in its way is
// waited out for long. An endless "repeat" waits for ever, as it does for any trouble once it has been round.
func (m *Mission) persists() bool {
	state := m.state()
	if m.repeat != nil && m.repeat.Count == 0 {
		return state.Round > 0 || state.Barred > 0
	}
	return state.Barred > 0 && m.env.Mem.Now < state.Barred+barredPatience
}

// mayYetCome reports whether a step that cannot begin is only early.
func (m *Mission) mayYetCome(d duty, err error) bool {
	game := m.env.Mem.Book.Traits
	return errors.Is(err, skill.ErrNotYet) || errors.Is(err, skill.ErrNoSuch) && (grows(game) || game.Exits && placeOf(d.Order) != "")
}

// explain words a failure for the owner, with the step and any rules that may be the cause.
func (m *Mission) explain(d duty, err error) string {
	why := err.Error()
	if errors.Is(err, skill.ErrNoSuch) {
		names := Reader{Env: m.env}.vocabulary().names(d.Verb, d.form().Target)
		why += try(collect(suggest(m.env.Mem.Book, d.Target, keep(names, func(name string) bool { return name != d.Target })), after(d.Verb)))
	}
	if errors.Is(err, skill.ErrNotFound) || errors.Is(err, skill.ErrNoPlan) {
		limits := m.list.filter(func(o Order) bool { return o.When == nil && o.IsRule() && !strings.Contains(why, o.String()) })
		if len(limits) > 0 {
			why += ", under " + limits.String()
		}
	}
	if len(m.list) > 1 {
		why = d.String() + ": " + why
	}
	return why
}

// Delay says why the step in hand is held up, or is empty. A single failure is not worth telling of.
func (m *Mission) Delay() string {
	if state := m.state(); m.HasSteps() && (m.postponed || state.Fails >= gravely) {
		return state.Why
	}
	return ""
}

// Retry has the step in hand tried again at once, if it is waiting after a failure.
func (m *Mission) Retry() {
	if state := m.state(); m.HasSteps() && state.Retry > m.env.Mem.Now && m.env.Mem.Request == nil {
		state.Retry = 0
		if m.serving.progress != &state.AlarmProgress {
			m.runner = nil // It was only standing by.
		}
	}
}

// Reprieve takes back the verdict that the step in hand cannot be done. It is tried again after some ticks.
func (m *Mission) Reprieve(ticks int) {
	state := m.state()
	state.Status, state.Retry, state.Fails, m.postponed = memory.MissionWorking, m.env.Mem.Now+ticks, maxFails, false
}
