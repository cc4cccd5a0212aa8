// Package plannertest puts a planner into a small drawn game, for the tests of its parts.
package plannertest

import (
	"errors"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/planner/nav"
	"github.com/errant/errant/internal/planner/skill"
	"github.com/errant/errant/internal/world"
)

// Name is what the hero is called.
const Name = "Ada"

// Game is what a Scene is played in.
type Game interface {
	Rulebook() world.Rulebook
	Tick(acts map[string]world.Act)
	Frame(name string) world.Frame
}

// Scene is a planner and its memory, in a game. There is no hero to choose goals, so the test does.
type Scene struct {
	*planner.Planner
	Mem *memory.Memory
	// Grid is the planner's Map.
	Grid *nav.Grid
	// Realm is the game and Body its record of the hero, if the scene was made by Draw.
	Realm *realm.Realm
	Body  *realm.Hero
	// Tamper, if set, changes each frame on its way to the planner.
	Tamper func(*world.Frame)
	// Acts are all that have been sent.
	Acts []world.Act

	t    testing.TB
	game Game
}

// Enter starts a scene, and takes in the first frame.
func Enter(t testing.TB, game Game) *Scene {
	t.Helper()
	mem := memory.Restore(memory.Snapshot{})
	if err := mem.Knowledge().Learn(game.Rulebook()); err != nil {
		t.Fatal(err)
	}
	s := &Scene{Planner: planner.New(mem, Name), Mem: mem, t: t, game: game}
	s.Grid, _ = s.Map.(*nav.Grid)
	s.observe(nil)
	return s
}

// Draw starts a scene on a map that realmtest.Draw reads.
func Draw(t testing.TB, laws realm.Laws, picture string) *Scene {
	t.Helper()
	game := realmtest.Draw(t, laws, picture)
	game.Join(Name)
	s := Enter(t, game)
	s.Realm, s.Body = game, realmtest.Hero(game, Name)
	return s
}

// Marsh is realmtest.Marsh with some milestones, and with a small map wholly in sight.
func Marsh(milestones ...world.Milestone) realm.Laws {
	laws := realmtest.Marsh()
	laws.Rulebook.Milestones, laws.Body.Sight = milestones, 15
	return laws
}

// At is the cell of a drawn map that lies so far from its top left.
func At(x, y int) world.Pos { return realmtest.Origin.Add(world.Pos{X: x, Y: y}) }

func (s *Scene) observe(sent *feedback.Sent) {
	frame := s.game.Frame(Name)
	if s.Tamper != nil {
		s.Tamper(&frame)
	}
	s.Mem.Observe(frame)
	s.Observe(sent)
}

// Do plays one tick with an act, and returns its result, which may be nil.
func (s *Scene) Do(act world.Act) *world.Result {
	sent := s.Env.Feedback.Send(act)
	sent.ID = len(s.Acts) + 1
	s.Acts = append(s.Acts, sent.Act)
	s.game.Tick(map[string]world.Act{Name: sent.Act})
	s.observe(&sent)
	return s.Mem.Result
}

// Wait lets some ticks pass. One is enough for the planner to see what a test has changed in the game.
func (s *Scene) Wait(ticks int) {
	for range ticks {
		s.Do(world.Act{Do: world.DoWait})
	}
}

// Follow sends the acts that next returns, until it returns an error, which Follow returns. The test fails if that takes too long.
func (s *Scene) Follow(ticks int, next func() (world.Act, error)) error {
	s.t.Helper()
	for range ticks + 1 {
		if s.Mem.You.Busy > 0 {
			s.Wait(1)
			continue
		}
		act, err := next()
		if err != nil {
			return err
		}
		s.Do(act)
	}
	s.t.Fatalf("it has not ended after %d ticks; the last acts were %v", ticks, s.Acts[max(len(s.Acts)-6, 0):])
	return nil
}

// Try works on the goal with an id, and returns why it failed, or nil.
func (s *Scene) Try(id string, count, ticks int) error {
	s.t.Helper()
	g := world.ParseGoal(id)
	g.Count = count
	if err := s.Follow(ticks, s.Goals.Start(g).Next); !errors.Is(err, skill.ErrDone) {
		return err
	}
	return nil
}

// Achieve is Try for a goal that must succeed.
func (s *Scene) Achieve(id string, count, ticks int) {
	s.t.Helper()
	if err := s.Try(id, count, ticks); err != nil {
		s.t.Fatalf("%s failed: %v", id, err)
	}
}

// Count is how many acts of a kind have been sent.
func (s *Scene) Count(do world.Do) (n int) {
	for _, act := range s.Acts {
		if act.Do == do {
			n++
		}
	}
	return n
}
