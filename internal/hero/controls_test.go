package hero

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

func TestEachPressIsOneStepUnlessAKeyIsHeld(t *testing.T) {
	for _, c := range []struct {
		held        bool
		presses, to int
	}{{false, 4, 4}, {true, 4, 1}, {false, 100, mostPressed}} {
		a := enter(t, Config{}, marsh(), "@"+strings.Repeat(".", 20))
		a.feed(Command{Mode: ModeManual})
		a.tick()
		for range c.presses {
			a.feed(Command{Nudge: world.East, Held: c.held})
		}
		a.run(25)
		if got := a.mem.You.At.Sub(realmtest.Origin).X; got != c.to {
			t.Errorf("%+v led to %d", c, got)
		}
	}
}

func TestARefusalOfTheUsersActIsToldInWords(t *testing.T) {
	a := enter(t, Config{}, marsh(), "@.")
	a.tamper = func(f *world.Frame) {
		if f.Result != nil {
			f.Result.Text = "" // Many servers give only the reason.
		}
	}
	a.tick()
	bind := Command{Act: &world.Act{Do: world.DoMake, Recipe: "bind"}}
	// The second time, the hero knows that it lacks the reeds and sends nothing.
	for i, c := range []struct {
		Command
		want string
	}{{Command{Nudge: world.North}, "The way is blocked."}, {bind, "That needs 2 reed more."}, {bind, "That needs 2 reed more."}} {
		a.feed(c.Command)
		a.run(2)
		if got := a.View().Response; got != (Response{i + 1, c.want, true}) {
			t.Errorf("press %d got %+v, want %q", i, got, c.want)
		}
	}
}

// drawn is a cell of a drawn map.
func drawn(x, y int) world.Pos { return realmtest.Origin.Add(world.Pos{X: x, Y: y}) }

func TestAWalkToACellBeyondTheWorldIsSoonToldOf(t *testing.T) {
	beyond := drawn(150, -30)
	told := func(a *match) bool {
		return slices.ContainsFunc(a.mem.Conversation, func(m memory.Message) bool { return strings.Contains(m.Text, "no way to "+beyond.String()) })
	}
	for _, command := range []Command{{Go: &beyond}, {Tell: new("go:" + beyond.String())}} {
		a := enter(t, Config{}, marsh(), realmtest.Field(300, 20, map[world.Pos]rune{{X: 150}: '@'}))
		a.tick()
		a.feed(command)
		a.until("told", 2*lostTicks, func() bool { return told(a) })
		a.tick()
		if g, ordered := a.View().Goal, command.Tell != nil; (g != nil && g.ID == "go:"+beyond.String()) != ordered {
			t.Errorf("with orders being %v, the goal is then %+v", ordered, g)
		}
	}
}

func TestALongKnownWayRoundIsWalkedToItsEnd(t *testing.T) {
	row := strings.Repeat(".", 50)
	a := enter(t, Config{Mission: new(fmt.Sprintf("go:%s, go:%s, go:start, wait", drawn(49, 1), drawn(0, 2)))}, marsh(), "@"+row[1:]+"\n"+strings.Repeat("█", 49)+".\n"+row)
	a.until("back", 400, func() bool { return a.mem.Mission.Step == 3 })
	a.feed(Command{Mode: ModeManual})
	a.feed(Command{Go: new(drawn(0, 2))})
	a.run(110)
	if v := a.View(); a.mem.You.At != drawn(0, 2) || v.Mode != ModeManual || v.Response.Bad {
		t.Errorf("it is at %v and %s, having said %q", a.mem.You.At, v.Mode, v.Response.Text)
	}
}

func TestAPausedHeroFetchesWhatItNeedsOrWarns(t *testing.T) {
	for picture, supplied := range map[string]bool{"@......c": true, "@....": false} {
		a := enter(t, Config{}, needing("belly", 50), picture)
		a.feed(Command{Mode: ModePaused})
		warned := false
		for range 3000 {
			a.tick()
			warned = warned || a.mem.Deaths == 0 && len(a.View().Failing) > 0
		}
		if supplied && (a.mem.Deaths > 0 || warned || a.tally.IdleTicks < 2500) || !supplied && !warned {
			t.Errorf("on %s it died %d times and was idle for %d ticks, and that it warned is %v", picture, a.mem.Deaths, a.tally.IdleTicks, warned)
		}
	}
}

func TestAPauseIsRememberedUnlessTheNextRunSaysOtherwise(t *testing.T) {
	for _, c := range []struct {
		left Mode
		next Config
		want Mode
	}{
		{ModePaused, Config{}, ModePaused}, {ModeManual, Config{}, ModePlaying}, {ModePlaying, Config{}, ModePlaying},
		{ModePaused, Config{Mission: new("wait")}, ModePaused}, {ModePaused, Config{Mission: new("get:reed")}, ModePlaying}, {ModePaused, Config{Resume: true}, ModePlaying},
	} {
		a := enter(t, Config{Mission: new("wait")}, marsh(), "@.r")
		a.tick()
		a.feed(Command{Mode: c.left})
		next := New(c.next)
		next.Step(Arrival{World: "marsh", Memory: memory.Restore(*a.Snapshot())})
		if got := next.View().Mode; got != c.want {
			t.Errorf("left %s, and started with %+v, it is %s", c.left, c.next, got)
		}
	}
}

func TestLeavingStopsWhatWasUnderWay(t *testing.T) {
	a := enter(t, Config{Mission: new("wait")}, marsh(), "@.")
	a.run(8)
	for range 40 {
		a.mem.SkipGoal(world.Goal{Verb: world.Rest}, "model", "it is already done") // More than the memory holds.
	}
	a.feed(Leave{})
	if goal, d := stored[memory.Action](a)[0], stored[memory.Decision](a)[0]; goal.Outcome != memory.Stopped || goal.Last-goal.Tick != 7 || d.Outcome != memory.Stopped {
		t.Errorf("the goal is stored as %+v, and its decision as %q", goal, d.Outcome)
	}
}

func TestCarryOnResumesAPausedHeroAndKeepsItsOrders(t *testing.T) {
	a := told(t, marsh(), "@.", "wait")
	a.tick()
	for _, c := range []struct {
		line   string
		mode   Mode
		orders string
	}{{"Pause.", ModePaused, "wait"}, {"carry on", ModePlaying, "wait"}, {"pause", ModePaused, "wait"}, {"cancel", ModePaused, ""}} {
		a.tell(c.line)
		if v := a.View(); v.Mode != c.mode || v.Summary.Orders != c.orders {
			t.Errorf("after %q it is %s, with the orders %q", c.line, v.Mode, v.Summary.Orders)
		}
	}
	if said := a.View().Response.Text; !strings.Contains(said, "still paused") {
		t.Errorf("it said %q", said)
	}
}

func TestAHeroThatIsTakenOverWarnsOfHungerThoughItCarriesFood(t *testing.T) {
	a := enter(t, Config{}, needing("belly", 50), "@.")
	a.body.Bag = world.Bag{"cress": 9}
	a.feed(Command{Mode: ModeManual})
	a.until("warning", 170, func() bool { return len(a.View().Failing) > 0 })
}

func TestPressesDoNotOutlastTheirConnection(t *testing.T) {
	a := enter(t, Config{}, marsh(), "@...")
	a.feed(Command{Mode: ModeManual})
	a.tick()
	a.feed(Command{Nudge: world.East})
	a.feed(Disconnect{})
	a.run(3)
	if a.count(world.DoMove) > 0 {
		t.Errorf("it sent %v", a.acts)
	}
}
