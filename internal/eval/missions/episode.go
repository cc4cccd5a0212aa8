package missions

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/errant/errant/internal/eval"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// grace is how many ticks a judge with only goals waits for them, once the hero has said that the mission is over.
// Without a limit, the hero's own pursuits could meet them by chance.
const grace = 20

// Episode is the outcome of one mission on one seed.
type Episode struct {
	Mission string `json:"mission"`
	Seed    uint64 `json:"seed"`
	// Row names the brains, and Given is the mission as the hero got it.
	Row    string `json:"row"`
	Given  string `json:"given"`
	Passed bool   `json:"passed"`
	// Failure is the judge's reason.
	Failure string `json:"failure,omitempty"`
	Ticks   int    `json:"ticks"`
	Deaths  int    `json:"deaths"`
	// Calls are those made until the hero said that the mission was over, and ModelCalls all of them.
	Calls      int `json:"calls"`
	ModelCalls int `json:"model_calls"`
	// Asked is true if the hero has put a question about the mission, and has had no orders.
	Asked bool `json:"asked,omitempty"`
	// Orders, Status and Why are the hero's own account.
	Orders string `json:"orders"`
	Status string `json:"status"`
	Why    string `json:"why,omitempty"`
}

// match is a trial being played.
type match struct {
	*trial
	driver *eval.Driver
	self   *hero.Hero
	mem    *memory.Memory
	frame  world.Frame
	// earlierCalls were made before the latest restart.
	earlierCalls int
}

// begin sets the scene, and brings in a hero with a mission.
func (t *trial) begin(setup eval.Setup, seed uint64, given string) (*match, error) {
	setup.Hero.Name, setup.Hero.Mission = heroName, &given
	driver, err := setup.NewDriver(seed)
	if err != nil {
		return nil, err
	}
	t.scene.play(0)
	m := &match{trial: t, driver: driver, mem: memory.Restore(memory.Snapshot{}), frame: t.game.Frame(heroName)}
	m.self = driver.Start(t.book, m.mem)
	return m, nil
}

// step plays one tick. Its error is a brain that cannot go on, or the end of ctx.
func (m *match) step(ctx context.Context) error {
	act, err := m.driver.Act(ctx, m.frame)
	if err != nil {
		return err
	}
	m.scene.play(m.log.tick + 1)
	m.frame = m.tick(act)
	if m.restart {
		m.restart = false
		return m.restartHero()
	}
	return nil
}

// restartHero passes the hero's state through JSON, as the store does, so that nothing else survives.
func (m *match) restartHero() error {
	snapshot := m.mem.Snapshot()
	saved, err := json.Marshal(snapshot.State)
	if err != nil {
		return err
	}
	snapshot.State = memory.State{}
	if err := json.Unmarshal(saved, &snapshot.State); err != nil {
		return err
	}
	m.earlierCalls, m.mem = m.calls(), memory.Restore(snapshot)
	m.self = m.driver.Start(m.book, m.mem)
	return nil
}

func (m *match) calls() int { return m.earlierCalls + m.self.Summary().ModelCalls }

// play goes on until the judge has decided, or for some ticks.
func (m *match) play(ctx context.Context, ticks int) (e Episode, err error) {
	var failure error
	overAt := 0
	for failure == nil && m.log.tick < ticks && !m.judge.satisfied() {
		if err := m.step(ctx); err != nil {
			return e, err
		}
		status := m.mem.Mission.Status
		failure = m.judge.watch(m.log.tick, status == memory.MissionImpossible)
		switch {
		case status != memory.MissionDone && status != memory.MissionImpossible:
			overAt = 0
		case overAt == 0:
			overAt, e.Calls = m.log.tick, m.calls()
			if len(m.judge.rules) == 0 {
				ticks = min(ticks, overAt+grace)
			}
		}
	}
	if failure == nil {
		failure = m.judge.verdict()
	}
	e.Passed, e.Ticks, e.Deaths, e.ModelCalls = failure == nil, m.log.tick, m.log.deaths, m.calls()
	if overAt == 0 {
		e.Calls = e.ModelCalls
	}
	if failure != nil {
		e.Failure = fmt.Sprintf("tick %d: %v", m.log.tick, failure)
	}
	mission := m.mem.Mission
	e.Asked = mission.Question != ""
	e.Orders, e.Status, e.Why = mission.Orders, mission.Status, cmp.Or(mission.Why, mission.Question, mission.Failure)
	return e, nil
}
