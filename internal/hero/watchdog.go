package hero

import (
	"fmt"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/orders"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

const (
	// The hero is stuck after stuckTicks with no advance, or after blockedTicks if it knows what is in the way.
	stuckTicks, blockedTicks = 200, 60
	// It then starts afresh after every retryTicks, which doubles up to retryDoublings times.
	retryTicks, retryDoublings = 100, 4
	// landingTicks is how long after the hero has met an obstacle a gain may still come of its earlier acts.
	landingTicks = 8
	// mostReasons is how many reasons the owner is told, until the hero next gains something.
	mostReasons = 3
	// mostVisited bounds the cells that are remembered of one spell.
	mostVisited = 1 << 14
)

// watchdog sees to it that the hero is never stuck in silence. When its orders or the milestones have not
// advanced for long, it says what is in the way, and has the hero doubt what it has concluded.
type watchdog struct {
	mem    *memory.Memory
	grid   planner.Map
	agenda *agenda
	orders *orders.Mission
	// retry is called to have the hero try again all that it has put off.
	retry func()

	stage stageReached
	// best holds the most of each item that the bag has held at this stage, and cells and score the most of those.
	best         world.Bag
	cells, score int
	// obstacle is what has been in the way since the hero last gained anything, or empty.
	obstacle string
	noted    nav.Obstruction
	// told are the reasons that the owner has had since then.
	told []string
	spell
}

// stageReached is how far the milestones and the orders have got.
type stageReached struct {
	milestones, round, step, done int
	mission                       string
}

// spell is the time since the latest advance.
type spell struct {
	// since is the tick of that, and idle the ticks that count toward being stuck.
	since, idle int
	visited     map[world.Place]bool
	// sought is what the hero last searched for.
	sought           string
	retries, retryAt int
}

// stuck reports whether nothing has advanced for long.
func (w *watchdog) stuck() bool { return w.mem.Stuck != "" }

// observe takes in a frame. Playing is false while the user has paused the hero or taken it over.
func (w *watchdog) observe(playing bool) {
	m, mission := w.mem, w.stage.mission
	w.noteObstacle()
	gained, explored := w.advances()
	if gained {
		if len(w.told) > 0 && m.Mission.Text == mission {
			m.Report(memory.MessageReply, "I am under way again.")
		}
		w.told = nil
		if m.Now-w.noted.Tick > landingTicks {
			w.obstacle = ""
		}
	}
	if gained || explored || !playing || !w.striving() {
		w.spell, m.Stuck = spell{since: m.Now}, ""
		return
	}
	if !w.underWay() {
		w.idle++
	}
	blocked := w.obstacle != ""
	if w.idle < blockedTicks || w.idle < stuckTicks && !blocked && !w.stuck() {
		return
	}
	if blocked {
		w.announce(w.obstacle)
	} else if !w.stuck() {
		w.announce(w.guess())
	}
	if w.idle >= w.retryAt {
		w.retryAt = w.idle + retryTicks<<min(w.retries, retryDoublings)
		w.retries++
		w.retry()
	}
}

// noteObstacle keeps what held the hero up on the last tick. What stops a pastime does not replace what stops its work.
func (w *watchdog) noteObstacle() {
	o := w.grid.Obstruction()
	switch {
	case o.What == "":
		w.obstacle = ""
	case o != w.noted && (w.obstacle == "" || purposeful(w.agenda.active())):
		w.obstacle = o.What
	}
	w.noted = o
}

// purposeful reports whether a goal, which may be nil, is more than the rules' way to pass the time.
func purposeful(g *activeGoal) bool {
	return g != nil && (g.deliberate() || g.Facts.Milestone != "" || g.Facts.Needed > 0)
}

// advances reports whether the hero has anything more to show than it had, and whether it has seen new ground.
// What it has lost and won back does not count.
func (w *watchdog) advances() (gained, explored bool) {
	m := w.mem
	stage := stageReached{len(m.You.Milestones), m.Mission.Round, m.Mission.Step, m.Mission.Done, m.Mission.Text}
	gained, explored = stage != w.stage || m.You.Score > w.score, m.Explored() > w.cells
	if stage != w.stage || w.best == nil {
		w.best = m.You.Bag.Clone()
	}
	w.stage, w.cells, w.score = stage, m.Explored(), max(w.score, m.You.Score)
	for item := range w.best.Lacks(m.You.Bag) {
		// A hero that is cut off from what it needs may still fill its bag with something else.
		gained = gained || purposeful(w.agenda.active())
		w.best[item] = m.You.Bag[item]
	}
	return gained, explored
}

// striving reports whether the hero has something to achieve, and is not meant to be standing by.
func (w *watchdog) striving() bool {
	if step, ordered := w.orders.Next(); ordered {
		return skill.Of(step.Verb).TicksPerCount == 0 && !skill.Of(step.Verb).Has(skill.Endless)
	}
	return w.orders.InWords() || !w.mem.Standing.Limits() && len(w.mem.You.Milestones) < len(w.mem.Book.Milestones)
}

// underWay reports whether this tick is one of a long walk or a long job, which shows nothing until it ends.
func (w *watchdog) underWay() bool {
	m, g := w.mem, w.agenda.active()
	if w.visited == nil {
		w.visited = map[world.Place]bool{}
	}
	fresh := len(w.visited) < mostVisited && !w.visited[m.You.Place()]
	if fresh {
		w.visited[m.You.Place()] = true
	}
	if g == nil {
		return false
	}
	if g.runner.Searching() {
		w.sought = g.runner.Sought()
		return false
	}
	return m.You.Busy > 0 || m.You.Asleep || g.runner.Biding() || fresh && g.Verb != world.Explore
}

// guess words why nothing advances, where no one thing is known to be in the way.
func (w *watchdog) guess() string {
	m := w.mem
	if w.sought != "" {
		return "I have found no " + world.Spaced(w.sought) + " that I can reach"
	}
	// A model may have chosen a goal in any words, so only the failures of the rules' own are told.
	for _, g := range slices.Backward(m.Goals) {
		if g.Outcome == memory.Failed && g.Last >= w.since && !(choice{by: g.By}).deliberate() {
			return g.What + " failed: " + g.Why
		}
	}
	if left := m.Unreached(); len(left) > 0 && !w.orders.HasSteps() && !w.orders.InWords() {
		return "I am no nearer to the milestone " + left[0].ID
	}
	return "I am no nearer to the end of the mission"
}

// announce keeps a reason for the model's turns, and tells the owner if it is a new one.
func (w *watchdog) announce(why string) {
	m := w.mem
	m.Stuck = why
	if len(w.told) >= mostReasons || slices.Contains(w.told, why) {
		return
	}
	w.told = append(w.told, why)
	text := fmt.Sprintf("I have got no further for %d ticks: %s.", m.Now-w.since, why)
	m.Remark(memory.Event{Kind: memory.EventStuck, Text: text})
	m.Report(memory.MessageTrouble, text)
}
