package mud_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/errant/errant/internal/adapter/mud"
	"github.com/errant/errant/internal/adapter/mud/mudtest"
	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const password = "Open7Sesame"

// match is a hero in a game, on a simulated clock.
type match struct {
	t    *testing.T
	game *mudtest.Game
	*hero.Hero
	player *mud.Player
	conn   *mud.Conn
	// think, if set, is the language model.
	think func(brain.Question) brain.Answer
	// ended is why the server has sent the hero away for good.
	ended error

	arrived   bool
	notices   []string
	rows      []memory.Row
	questions []brain.Question
}

// inEach runs a test in a game of each family.
func inEach(t *testing.T, test func(*testing.T, *mudtest.Game)) {
	t.Helper()
	for name, family := range map[string]mudtest.Family{"rom": mudtest.Rom, "circle": mudtest.Circle} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			synctest.Test(t, func(t *testing.T) { test(t, mudtest.New(family)) })
		})
	}
}

func join(t *testing.T, game *mudtest.Game, cfg hero.Config) *match {
	t.Helper()
	cfg.Name = "Brin"
	m := &match{t: t, game: game, Hero: hero.New(cfg), player: mud.NewPlayer(mud.Config{Dial: game.Dial})}
	t.Cleanup(func() { m.player.HangUp() })
	return m
}

func orders(text string) hero.Config { return hero.Config{Mission: &text, Owners: []string{"ada"}} }

func (m *match) feed(in hero.Input) error {
	fx := m.Step(in)
	m.notices, m.rows = append(m.notices, fx.Notices...), append(m.rows, fx.Rows...)
	if fx.Act != nil {
		_ = m.conn.Send(*fx.Act)
	}
	for _, q := range fx.Questions {
		m.questions = append(m.questions, q.Question)
		result := brain.Result{Answer: m.think(q.Question), Requested: true}
		result.Kind = "model"
		_ = m.feed(hero.Answer{ID: q.ID, Result: result})
	}
	return fx.Refusal
}

// step takes one message, and connects first if need be.
func (m *match) step() {
	if m.conn == nil {
		m.conn, _ = m.player.Dial(m.t.Context())
		_ = m.conn.Send(worldparse.Hello{Name: "Brin", Password: password})
	}
	msg, err := m.conn.Receive()
	switch msg := msg.(type) {
	case worldparse.Welcome:
		arrival := hero.Arrival{World: msg.World, TickMS: msg.TickMS, Rulebook: msg.Rulebook}
		if !m.arrived {
			arrival.Memory, m.arrived = memory.Restore(memory.Snapshot{}), true
		}
		_ = m.feed(arrival)
	case world.Frame:
		may := brain.Outlook{Goal: true, User: true, Reply: true}
		_ = m.feed(hero.Tick{Frame: msg, Planner: may})
	case worldparse.Farewell:
		m.ended = msg
	}
	if err != nil && !errors.As(err, new(worldparse.Farewell)) {
		m.conn = nil
		_ = m.feed(hero.Disconnect{})
	}
}

// until plays until something holds, which is asked while the game stands still.
func (m *match) until(what string, limit time.Duration, holds func() bool) {
	m.t.Helper()
	for end, held := time.Now().Add(limit), false; ; m.step() {
		m.game.Do(func() { held = holds() })
		if held {
			return
		}
		if time.Now().After(end) || m.ended != nil {
			m.t.Fatalf("after %v, still not %s (%v); the notices are %q, and the game ends:\n%s", limit, what, m.ended, m.notices, m.text(70))
		}
	}
}

func (m *match) run(d time.Duration) {
	m.t.Helper()
	end := time.Now().Add(d)
	m.until("at the end", 2*d, func() bool { return time.Now().After(end) })
}

// begin plays until the hero is in the game, and has had a moment there.
func (m *match) begin() *match {
	m.t.Helper()
	m.until("in the game", time.Minute, func() bool { v := m.View(); return v.Memory != nil && v.Frame.You.Busy == 0 })
	return m
}

func (m *match) text(lines int) string {
	var text strings.Builder
	if console := m.View().Console; console != nil {
		for _, line := range console.Lines[max(len(console.Lines)-lines, 0):] {
			text.WriteString(map[bool]string{true: "> "}[line.Sent])
			for _, span := range line.Spans {
				text.WriteString(span.Text)
			}
			text.WriteString("\n")
		}
	}
	return text.String()
}

func (m *match) rooms() []memory.RoomListing {
	if snapshot := m.Snapshot(); snapshot != nil {
		return snapshot.ListRooms("", 0)
	}
	return nil
}

func (m *match) said(text string) bool {
	return slices.ContainsFunc(m.notices, func(notice string) bool { return strings.Contains(notice, text) })
}

func (m *match) done() bool { return m.Summary().Mission == memory.MissionDone }

func (m *match) tell(text string) {
	m.t.Helper()
	if err := m.feed(hero.Command{Tell: &text}); err != nil {
		m.t.Fatal(err)
	}
}

// hears has the game print some lines.
func (m *match) hears(text string) { m.game.Do(func() { m.game.Tell(text) }) }

// everything is all that the hero has shown, stored or asked.
func (m *match) everything() string {
	stored, err := json.Marshal([]any{m.rows, m.Snapshot().State, m.Snapshot().Rooms})
	if err != nil {
		m.t.Fatal(err)
	}
	return fmt.Sprint(m.text(1000), m.notices, string(stored), m.questions)
}

func holds(list []string, word string) bool {
	return slices.ContainsFunc(list, func(s string) bool { return strings.Contains(s, word) })
}
