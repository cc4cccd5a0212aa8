package predict_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/planner/plannertest"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/world"
)

var (
	wait   = world.Act{Do: world.DoWait}
	east   = world.Act{Do: world.DoMove, Dir: world.East}
	gather = world.Act{Do: world.DoGather, Dir: world.East}
)

// lagging is a scene whose acts land some ticks late.
type lagging struct {
	*plannertest.Scene
	flight predict.Flight
	wire   []world.Act
}

// lag draws a scene, and waits until its lag has been measured.
func lag(t *testing.T, ticks int, laws realm.Laws, picture string) *lagging {
	t.Helper()
	l := &lagging{Scene: plannertest.Draw(t, laws, picture), wire: make([]world.Act, ticks)}
	l.flight.Land(l.Mem)
	for range ticks + 1 {
		l.send(wait)
	}
	return l
}

// send plays a tick for each act.
func (l *lagging) send(acts ...world.Act) {
	for _, act := range acts {
		l.Ahead(&l.flight, func() { l.wire = append(l.wire, l.flight.Add(feedback.Describe(l.Mem, act))) })
		landing := map[string]world.Act{}
		if l.wire[0].ID != 0 {
			landing[plannertest.Name] = l.wire[0]
		}
		l.wire = l.wire[1:]
		l.Realm.Tick(landing)
		l.Mem.Observe(l.Realm.Frame(plannertest.Name))
		sent, _ := l.flight.Land(l.Mem)
		l.Observe(sent)
	}
}

// state is what the tests compare of a memory.
type state struct {
	At            world.Pos
	Bag, Ahead    string
	Busy, Reached int
}

func (l *lagging) state() state {
	m := l.Mem
	return state{m.You.At, m.You.Bag.String(), m.TileAt(m.You.At.Add(world.East.Offset())).Name, m.You.Busy, len(m.Reached)}
}

func TestWhatIsForeseenComesTrue(t *testing.T) {
	const ticks = 3
	laws := plannertest.Marsh(world.Milestone{ID: "rake", Have: world.Bag{"rake": 1}}, world.Milestone{ID: "hut", Built: "hut"})
	laws.Growth["reeds"] = realm.Growth{Yield: 2, Becomes: "mud"}
	for name, c := range map[string]struct {
		picture      string
		bag          world.Bag
		before, acts []world.Act
	}{
		"steps, up to a wall":   {picture: "@..█", acts: []world.Act{east, east, east}},
		"work that takes time":  {picture: "@s", acts: []world.Act{wait, gather, gather}},
		"a recipe, from a tile": {picture: "@r", bag: world.Bag{"reed": 1}, acts: []world.Act{wait, gather, {Do: world.DoMake, Recipe: "bind"}}},
		"a missing tool":        {picture: "@n", acts: []world.Act{wait, wait, gather}},
		"a building": {
			picture: "@..\n...", bag: world.Bag{"reed": 5}, acts: []world.Act{wait, wait, {Do: world.DoMake, Recipe: "thatch", Dir: world.East}},
		},
		"a tile that runs out like the last": {
			picture: "@rr", before: []world.Act{gather, gather, wait, wait, wait, east}, acts: []world.Act{gather, gather, gather},
		},
	} {
		t.Run(name, func(t *testing.T) {
			l := lag(t, ticks, laws, c.picture)
			l.Body.Bag = c.bag.Clone()
			l.send(wait)
			l.send(c.before...)
			l.send(c.acts...)
			seen := l.state()
			var foreseen state
			l.Ahead(&l.flight, func() { foreseen = l.state() })
			if diff := cmp.Diff(seen, l.state()); diff != "" {
				t.Errorf("looking ahead changed the memory:\n%s", diff)
			}
			l.send(wait, wait, wait)
			if diff := cmp.Diff(l.state(), foreseen); diff != "" {
				t.Errorf("-what happened +what was foreseen:\n%s", diff)
			}
		})
	}
}

func TestAFoeThatGivesChaseIsForeseenToComeOn(t *testing.T) {
	laws := plannertest.Marsh()
	laws.Habits["leech"] = realm.Habit{Notice: 15, Leash: 30}
	l := lag(t, 3, laws, "@...........l")
	seen := l.Mem.Dist(l.Mem.Things[0].At)
	l.Ahead(&l.flight, func() {
		if foreseen := l.Mem.Dist(l.Env.Foes.Nearest().At); foreseen != seen-3 {
			t.Errorf("it was seen %d steps away, and is foreseen at %d", seen, foreseen)
		}
	})
}

func TestAResultThatComesWhenTheWorkEndsIsNoLag(t *testing.T) {
	s, flight := plannertest.Draw(t, plannertest.Marsh(), "@s"), new(predict.Flight)
	frame := s.Mem.Frame
	flight.Land(s.Mem)
	act := flight.Add(feedback.Describe(s.Mem, gather))
	for _, busy := range []int{2, 1, 0} {
		frame.N, frame.You.Busy = frame.N+1, busy
		if busy == 0 {
			frame.Result = &world.Result{ID: act.ID, OK: true}
		}
		s.Mem.Observe(frame)
		if sent, _ := flight.Land(s.Mem); (sent != nil) != (busy == 0) || flight.Lag() != (predict.Lag{}) {
			t.Errorf("with %d to go it reports %+v, and the lag is %+v", busy, sent, flight.Lag())
		}
	}
}

func TestAnActIsNotTakenForDroppedIfItsTickWasMissed(t *testing.T) {
	for missed, want := range []int{1, 0} {
		s, flight := plannertest.Draw(t, plannertest.Marsh(), "@."), new(predict.Flight)
		frame := s.Mem.Frame
		flight.Land(s.Mem)
		flight.Add(feedback.Describe(s.Mem, east))
		frame.N, frame.Result = frame.N+1+missed, &world.Result{ID: flight.Add(feedback.Describe(s.Mem, wait)).ID, OK: true}
		s.Mem.Observe(frame)
		if _, dropped := flight.Land(s.Mem); len(dropped) != want {
			t.Errorf("after %d missed ticks, it takes %v for dropped", missed, dropped)
		}
	}
}
