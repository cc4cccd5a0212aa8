package memory

import (
	"maps"

	"github.com/errant/errant/internal/world"
)

const maxGoals = 32

// The kinds of action.
const (
	KindGoal = "goal"
	KindAct  = "act"
)

// The outcomes of an action. One that is still running has none.
const (
	Done     = "done"
	Failed   = "failed"
	Replaced = "replaced" // another goal took its place
	Skipped  = "skipped"  // it was no longer possible when its turn came
	Queued   = "queued"   // of a decision: its turn has not come
	Late     = "late"     // of a decision: its tick had passed
	Stopped  = "stopped"  // the run ended first
	Refused  = "refused"  // by the server
)

// Action is a goal, or an act sent Count times running.
type Action struct {
	ID      int64  `json:"id"`
	Tick    int    `json:"tick"`
	Last    int    `json:"last"`
	Kind    string `json:"kind"`
	What    string `json:"what"`
	Count   int    `json:"count"`
	By      string `json:"by"`
	Outcome string `json:"outcome"`
	Why     string `json:"why"`
}

// RowID implements Row.
func (a Action) RowID() int64 { return a.ID }

// Cooldown keeps a goal from being offered.
type Cooldown struct {
	Until int `json:"until"`
	Fails int `json:"fails"`
	// Unfound is what the goal was searching for when it failed. The cooldown ends when that is found.
	Unfound string `json:"unfound,omitempty"`
}

// BeginGoal files a goal that has no outcome yet, and returns its row's id.
func (m *Memory) BeginGoal(g world.Goal, by string) int64 {
	a := Action{ID: m.NextID(), Tick: m.Now, Last: m.Now, Kind: KindGoal, What: g.ID(), Count: max(g.Count, 1), By: by}
	// One that is still running stays, however many interrupt it, so that it can be given its outcome.
	m.Goals = keepOpen(m.Goals, a, maxGoals, func(old Action) bool { return old.Outcome != "" })
	m.Write(a)
	return a.ID
}

// EndGoal files how a goal ended. One that failed goes on cooldown.
func (m *Memory) EndGoal(id int64, outcome, why string) {
	for i := range m.Goals {
		a := &m.Goals[i]
		if a.ID != id {
			continue
		}
		a.Last, a.Outcome, a.Why = m.Now, outcome, why
		m.Write(*a)
		switch outcome {
		case Failed:
			m.StartCooldown(a.What)
		case Done:
			delete(m.Cooldowns, a.What)
		}
	}
}

// SkipGoal files a goal that never began.
func (m *Memory) SkipGoal(g world.Goal, by, why string) { m.EndGoal(m.BeginGoal(g, by), Skipped, why) }

// StartCooldown puts a goal off, twice as long each time, from 40 ticks to 1,280.
func (m *Memory) StartCooldown(id string) {
	const shortest, doublings = 40, 5
	maps.DeleteFunc(m.Cooldowns, func(_ string, r Cooldown) bool { return m.Now-r.Until > shortest<<(doublings+1) })
	r := m.Cooldowns[id]
	m.Cooldowns[id] = Cooldown{Until: m.Now + shortest<<min(r.Fails, doublings), Fails: r.Fails + 1}
}

// AwaitFinding notes that a goal is on cooldown for want of something that it has not found.
func (m *Memory) AwaitFinding(id, unfound string) {
	if c, resting := m.Cooldowns[id]; resting {
		c.Unfound = unfound
		m.Cooldowns[id] = c
	}
}

// EndCooldowns ends those that are running and pass a test, and reports whether there were any. The next failure still counts as a repeat.
func (m *Memory) EndCooldowns(test func(Cooldown) bool) (ended bool) {
	for id, c := range m.Cooldowns {
		if c.Until > m.Now && test(c) {
			m.Cooldowns[id], ended = Cooldown{Until: m.Now, Fails: c.Fails}, true
		}
	}
	return ended
}

// OnCooldown reports whether a goal is not to be offered now.
func (m *Memory) OnCooldown(id string) bool { return m.Cooldowns[id].Until > m.Now }

// Acted files an act with its result.
func (m *Memory) Acted(act world.Act, by string, result world.Result) {
	a := Action{Kind: KindAct, What: act.String(), By: by, Outcome: Done}
	if !result.OK {
		a.Outcome, a.Why = Refused, world.Clip(string(result.Reason), 40)
		if result.Text != "" {
			a.Why += ": " + world.Clip(result.Text, maxText)
		}
	}
	if last := m.act; last.What != a.What || last.By != a.By || last.Why != a.Why || m.Now-last.Last > foldTicks {
		a.ID, a.Tick = m.NextID(), m.Now
		m.act = a
	}
	m.act.Last = m.Now
	m.act.Count++
	m.Write(m.act)
}
