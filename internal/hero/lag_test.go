package hero

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/errant/errant/internal/games/realm"
	"github.com/errant/errant/internal/games/realm/realmtest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/world"
)

// workshop has nobody in it, so that lag is all that can go wrong.
const workshop = `
	r..r.......█.....n
	...........█......
	....@......█..██..
	.........≈≈≈..█s..
	r.............██..
	..................`

// distant is a match whose acts reach the game late, and in order.
type distant struct {
	*match
	// delay gives each act its lag.
	delay  func(world.Act) int
	flying []world.Act
	due    []int
	// outstanding are the acts that no result has yet accounted for.
	outstanding []world.Act
	carriedOut  []world.Act
	// queues means that the game takes one act a tick, and keeps the rest.
	queues bool
}

func steady(ticks int) func(world.Act) int { return func(world.Act) int { return ticks } }

func shaky(seed uint64) func(world.Act) int {
	dice := rand.New(rand.NewPCG(seed, 0))
	return func(world.Act) int { return 1 + dice.IntN(3) }
}

// tick fails the test if an act that cannot be undone is sent while the same one is outstanding.
func (d *distant) tick() {
	d.t.Helper()
	frame, sent := d.game.Frame("Ada"), len(d.acts)
	if d.tamper != nil {
		d.tamper(&frame)
	}
	if frame.Result != nil {
		d.outstanding = slices.DeleteFunc(d.outstanding, func(a world.Act) bool { return a.ID <= frame.Result.ID })
	}
	d.feed(Tick{Frame: frame})
	for _, act := range d.acts[sent:] {
		final := []world.Do{world.DoMake, world.DoTrade, world.DoGive, world.DoDrop, world.DoBuy, world.DoUse}
		if slices.Contains(final, act.Do) && slices.ContainsFunc(d.outstanding, act.Same) {
			d.t.Fatalf("on tick %d it sent %v again", frame.N, act)
		}
		d.outstanding, d.flying, d.due = append(d.outstanding, act), append(d.flying, act), append(d.due, frame.N+d.delay(act))
	}
	delete(d.others, "Ada")
	for len(d.due) > 0 && d.due[0] <= frame.N {
		d.others["Ada"], d.flying, d.due = d.flying[0], d.flying[1:], d.due[1:]
		if d.queues && d.others["Ada"].Do != world.DoWait {
			break
		}
	}
	if act, arrived := d.others["Ada"]; arrived {
		d.carriedOut = append(d.carriedOut, act)
	}
	d.game.Tick(d.others)
}

// ticksUntil plays until something holds, and returns how long that took.
func (d *distant) ticksUntil(holds func() bool) int {
	d.t.Helper()
	for ticks := 1; ticks < 2000; ticks++ {
		d.tick()
		if holds() {
			return ticks
		}
	}
	d.t.Fatalf("it never got there; the bag holds %v, it said %v, and the last goals were %+v", d.body.Bag, d.mem.Conversation, latest(d.mem.Goals, 6))
	return 0
}

func lensMaker(t *testing.T, delay func(world.Act) int) *distant {
	t.Helper()
	return &distant{match: enter(t, Config{}, marsh(have("lens", 1), have("reed", 6)), workshop), delay: delay}
}

func TestASteadyLagIsMeasuredAndCostsLittle(t *testing.T) {
	d := lensMaker(t, steady(0))
	prompt := d.ticksUntil(d.Finished)
	for lag, most := range map[int]float64{1: 1.15, 2: 1.3, 4: 1.6} {
		d := lensMaker(t, steady(lag))
		ticks, s := d.ticksUntil(d.Finished), d.Summary()
		if float64(ticks) > most*float64(prompt) || s.Lag != (predict.Lag{Least: lag, Usual: lag, Most: lag}) || s.DroppedActs > 0 {
			t.Errorf("%d late, it took %d ticks against %d, measured %+v and lost %d acts", lag, ticks, prompt, s.Lag, s.DroppedActs)
		}
	}
}

func TestADroppedActIsNoFailure(t *testing.T) {
	for seed := range uint64(20) {
		d := lensMaker(t, shaky(seed))
		if seed%2 == 0 {
			d.turn.tickMS = 0 // In lockstep every tick must be answered, so even a wait can cost an act.
		}
		d.ticksUntil(d.Finished)
		failed := slices.ContainsFunc(d.mem.Goals, func(g memory.Action) bool { return g.Outcome == memory.Failed })
		refused := slices.ContainsFunc(d.mem.Shortages, func(s memory.Shortage) bool { return s.Found == memory.ByRefusal })
		if s := d.Summary(); s.DroppedActs == 0 || failed || refused || len(d.mem.Cooldowns)+len(d.mem.Lessons)+s.LoopRescues > 0 {
			t.Errorf("seed %d: %d dropped acts left the goals %+v, the shortages %+v, the cooldowns %v and %d rescues",
				seed, s.DroppedActs, d.mem.Goals, d.mem.Shortages, d.mem.Cooldowns, s.LoopRescues)
		}
	}
}

func TestAServerThatQueuesIsPlayedAheadThoughItsLagVaries(t *testing.T) {
	const lag = 2
	end := realmtest.Origin.Add(world.Pos{X: 17, Y: 5})
	walk := func(delay func(world.Act) int, lag int) (int, Summary) {
		orders := fmt.Sprintf("go:%v, wait", end)
		queue := func(r *world.Rulebook) { r.Queues = true }
		d := &distant{match: enter(t, Config{Mission: &orders}, marsh(), workshop, queue), delay: delay, queues: true}
		d.tamper = func(f *world.Frame) { f.Lag = lag }
		return d.ticksUntil(func() bool { return d.body.At == end }), d.Summary()
	}
	prompt, _ := walk(steady(0), 0)
	for seed := range uint64(10) {
		ticks, s := walk(shaky(seed), lag)
		if ticks > prompt+2*(lag+1) || s.Lag != (predict.Lag{Least: lag, Usual: lag, Most: lag}) || s.DroppedActs > 0 {
			t.Errorf("seed %d: it took %d ticks against %d, measured %+v and lost %d acts", seed, ticks, prompt, s.Lag, s.DroppedActs)
		}
	}
}

func TestOrdersAreCarriedOutExactlyUnderLag(t *testing.T) {
	delays := []func(world.Act) int{steady(1), steady(5)}
	for seed := range uint64(12) {
		delays = append(delays, shaky(seed))
	}
	end := realmtest.Origin.Add(world.Pos{X: 8, Y: 5})
	for i, delay := range delays {
		orders := fmt.Sprintf(`stay:start 9, make:hat 2, give:reed 3 to Bo, drop:hat 1, say:"Done", go:%v, wait`, end)
		d := &distant{match: enter(t, Config{Mission: &orders}, realmtest.Furnished(), workshop), delay: delay}
		bo, start := d.meet("Bo", 7, 1), d.body.At
		d.ticksUntil(func() bool {
			if d.body.At.Sub(start).Len() > 9 {
				t.Fatalf("wire %d: it strayed to %v", i, d.body.At)
			}
			return d.mem.Mission.Step == 5
		})
		spoke := slices.DeleteFunc(d.carriedOut, func(a world.Act) bool { return a.Say != "Done" })
		if d.body.At != end || d.body.Bag["hat"] != 1 || bo.Bag["reed"] != 3 || len(spoke) != 1 {
			t.Errorf("wire %d: it is at %v with %v, Bo has %v, and it spoke %d times", i, d.body.At, d.body.Bag, bo.Bag, len(spoke))
		}
	}
}

func TestActsThatAreHeldUpOnTheWayAreNotSentAgain(t *testing.T) {
	d := &distant{match: enter(t, Config{Mission: new("make:hat 1, wait")}, realmtest.Furnished(), workshop)}
	d.body.Bag = world.Bag{"reed": 12}
	held := false
	d.delay = func(act world.Act) int {
		if act.Do == world.DoMake && !held {
			held = true
			return 8
		}
		return 0
	}
	d.ticksUntil(func() bool { return d.Ticks() == 60 })
	if d.body.Bag["hat"] != 1 || d.Summary().Lag.Most != 0 {
		t.Errorf("it has %v, and measures %+v", d.body.Bag, d.Summary().Lag)
	}
}

func TestWhatIsForeseenIsNeverStored(t *testing.T) {
	d := lensMaker(t, steady(3))
	d.ticksUntil(func() bool {
		s, seen := d.Snapshot(), d.View().Frame
		if len(s.Reached) != len(seen.You.Milestones) || s.Last.At != seen.You.At || d.mem.You.Bag.String() != s.Last.Bag.String() {
			t.Fatalf("on tick %d it stored %v and %+v, and was sent %+v", seen.N, s.Reached, s.Last, seen.You)
		}
		return d.Finished()
	})
}

func TestAServerThatReportsNothingIsTakenToBePrompt(t *testing.T) {
	a := enter(t, Config{}, marsh(have("reed", 6)), workshop)
	a.tamper = func(f *world.Frame) { f.Result = nil }
	a.finish(60)
}

func TestAWallThatCannotBeSeenIsFoundUnderLag(t *testing.T) {
	for lag := range 5 {
		d := &distant{delay: steady(lag), match: enter(t, Config{}, marsh(have("reed", 1)), `
			..........
			@....█...r
			..........`)}
		d.tamper = func(f *world.Frame) {
			f.View.Rows = slices.Clone(f.View.Rows)
			for i, row := range f.View.Rows {
				f.View.Rows[i] = strings.Replace(row, ".█", "..", 1)
			}
		}
		if ticks := d.ticksUntil(d.Finished); ticks > 20+6*lag {
			t.Errorf("%d late, it took %d ticks", lag, ticks)
		}
	}
}

func TestAWindingPassageIsExploredUnderLag(t *testing.T) {
	for _, lag := range []int{0, 4} {
		laws := marsh(have("reed", 1))
		laws.Body.Sight = 3
		d := &distant{delay: steady(lag), match: enter(t, Config{}, laws, `
			@█...█...█r
			.█.█.█.█.█.
			...█...█...`)}
		if ticks := d.ticksUntil(d.Finished); ticks > 25+15*lag {
			t.Errorf("%d late, it took %d ticks", lag, ticks)
		}
	}
}

func TestWhatIsKeptIsNotSpentOnGatheringThatMayFail(t *testing.T) {
	laws := realmtest.Furnished()
	laws.Growth["reeds"] = realm.Growth{Yield: 3, Becomes: "dry_pan"}
	d := &distant{match: enter(t, Config{Mission: new("keep:reed 5, wait 10, make:hat, wait")}, laws, "r@....r"), delay: steady(3)}
	d.body.Bag = world.Bag{"reed": 5}
	d.ticksUntil(func() bool { return d.body.Bag["hat"] > 0 })
	if d.body.Bag["reed"] < 5 {
		t.Errorf("it is left with %v", d.body.Bag)
	}
}

func TestADropThatIsLostIsMadeGoodAndOnlyThenSpokenOf(t *testing.T) {
	for seed := range uint64(12) {
		orders := "drop:sand 9, take:sand 2 from here, give:reed 1 to Bo, wait"
		d := &distant{match: enter(t, Config{Mission: &orders}, marsh(), workshop), delay: shaky(seed)}
		d.turn.tickMS, d.body.Bag = 0, world.Bag{"sand": 9, "reed": 1}
		d.meet("Bo", 9, 1)
		d.ticksUntil(func() bool {
			if d.body.Bag["reed"] > 0 && d.acts[len(d.acts)-1].Say != "" {
				t.Fatalf("seed %d: it said %q too soon", seed, d.acts[len(d.acts)-1].Say)
			}
			return d.mem.Mission.Step == 3
		})
		if d.body.Bag.String() != "2 sand" || d.mem.Player("Bo").Got["reed"] != 1 {
			t.Errorf("seed %d: it is left with %v, and thinks that Bo got %v", seed, d.body.Bag, d.mem.Player("Bo").Got)
		}
	}
}

func TestARecipeIsNotSentAgainAfterAMissedTick(t *testing.T) {
	d := &distant{match: enter(t, Config{Mission: new("wait 10, make:hat, wait")}, realmtest.Furnished(), workshop)}
	d.body.Bag = world.Bag{"reed": 12}
	lag, missed := 1, 0
	d.delay = func(act world.Act) int {
		if act.Do == world.DoMake {
			lag, missed = 6, 3
		}
		return lag
	}
	d.tamper = func(f *world.Frame) { f.N += missed }
	d.ticksUntil(func() bool { return d.Ticks() == 60 })
	if d.body.Bag["hat"] != 1 {
		t.Errorf("it has %v", d.body.Bag)
	}
}
