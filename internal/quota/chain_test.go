package quota

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/errant/errant/internal/brain"
)

var midnight = DayStart(time.Date(2027, 3, 1, 20, 0, 0, 0, time.UTC))

// bench is a chain of made-up models, under a clock that the test moves.
type bench struct {
	*FallbackChain
	now   time.Time
	calls map[string][]time.Time
	// faults are what each model answers with, while they are set.
	faults  map[string]*brain.Fault
	notices []string
}

type puppet struct {
	*bench
	name string
}

func (p puppet) Ask(context.Context, brain.Question) (brain.Answer, brain.Trace, error) {
	p.calls[p.name] = append(p.calls[p.name], p.now)
	if fault := p.faults[p.name]; fault != nil {
		return brain.Answer{}, brain.Trace{}, fault
	}
	return brain.Answer{Action: "a"}, brain.Trace{Usage: brain.Usage{In: 1000, Out: 100}}, nil
}

func (puppet) Ceiling(brain.Question) brain.Usage { return brain.Usage{In: 1000, Out: 1000} }

func newBench(t *testing.T, list string, config Config) *bench {
	t.Helper()
	b := &bench{now: midnight, calls: map[string][]time.Time{}, faults: map[string]*brain.Fault{}}
	choices, err := brain.ParseList(list, []brain.Provider{{Kind: "p", Reads: true, Limits: brain.Limits{RPM: 15, Daily: 500}, New: func(s brain.Spec, _ brain.Setup) (brain.Instance, error) {
		return brain.Instance{Brain: puppet{b, s.Model}, Price: &brain.Price{In: 1, Out: 10}}, nil
	}}})
	if config.Ledger == nil {
		config.Ledger = &MemoryLedger{}
	}
	b.FallbackChain, _ = NewFallbackChain(choices, config)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// press asks once a second for a while, as a hero that always wants to would.
func (b *bench) press(d time.Duration, purpose brain.Purpose, watched bool) {
	for end := b.now.Add(d); b.now.Before(end); b.now = b.now.Add(time.Second) {
		if r := b.Ask(context.Background(), func() time.Time { return b.now }, watched, brain.Question{Purpose: purpose}); r.Notice != "" {
			b.notices = append(b.notices, r.Notice)
		}
	}
}

func busiestMinute(times []time.Time) (most int) {
	slices.SortFunc(times, time.Time.Compare)
	for i, at := range times {
		n, _ := slices.BinarySearchFunc(times, at.Add(time.Minute+1), time.Time.Compare)
		most = max(most, n-i)
	}
	return most
}

func TestTheDaysCallsLastTheDay(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	var hours []int
	for range 24 {
		before := len(b.calls["a"])
		b.press(time.Hour, brain.ForGoal, false)
		hours = append(hours, len(b.calls["a"])-before)
	}
	calls := b.calls["a"]
	if len(calls) > 475 || len(calls) < 470 || slices.Min(hours) < 15 || busiestMinute(calls) != 15 {
		t.Errorf("%d calls, by the hour %v, and %d in one minute", len(calls), hours, busiestMinute(calls))
	}
	if took := calls[49].Sub(calls[0]); took > 4*time.Minute {
		t.Errorf("the first 50 took %v, so more than the minute's limit held them back", took)
	}
}

func TestTheUserHasAReserveAndNoMore(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	b.press(23*time.Hour+50*time.Minute, brain.ForGoal, true)
	paced := len(b.calls["a"])
	b.press(9*time.Minute, brain.ForUser, false)
	if paced > 475 || len(b.calls["a"]) != 500 {
		t.Errorf("%d calls for goals, and %d in all", paced, len(b.calls["a"]))
	}
	b.press(2*time.Minute, brain.ForGoal, false)
	if len(b.calls["a"]) == 500 || len(b.notices) != 2 || !strings.Contains(b.notices[0], "resting until 00:00:00") {
		t.Errorf("past midnight there are %d calls, and the notices are %q", len(b.calls["a"]), b.notices)
	}
}

func TestWatchingSpendsHalfOfWhatIsLeftAtOnce(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	b.press(time.Hour, brain.ForGoal, false)
	before := len(b.calls["a"])
	b.press(20*time.Minute, brain.ForGoal, true)
	if spent, left := len(b.calls["a"])-before, 500-before; spent > left/2 || spent < left*4/10 {
		t.Errorf("%d of the %d left were spent", spent, left)
	}
}

func TestAModelThatWouldNotRunOutIsNotHeldBack(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	b.now = b.now.Add(23*time.Hour + 45*time.Minute)
	b.press(10*time.Minute, brain.ForGoal, false)
	if len(b.calls["a"]) < 145 {
		t.Errorf("only %d calls in ten minutes", len(b.calls["a"]))
	}
}

func TestRepliesTakeATenthAtMost(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	b.press(24*time.Hour-time.Second, brain.ForReply, true)
	if len(b.calls["a"]) != 50 {
		t.Errorf("%d replies in a day", len(b.calls["a"]))
	}
	b = newBench(t, "p:a", Config{Daily: new(0)})
	b.press(time.Hour, brain.ForReply, true)
	if len(b.calls["a"]) != 90 {
		t.Errorf("%d replies in an hour with no daily cap", len(b.calls["a"]))
	}
}

func TestLimitsHoldAcrossHeroesRestartsAndAClockSetBack(t *testing.T) {
	config := Config{Ledger: &MemoryLedger{}, Daily: new(40)}
	var all []time.Time
	for i := range 12 {
		b := newBench(t, "p:a", config)
		b.now = b.now.Add(time.Duration(i) * 20 * time.Second)
		if i == 11 {
			b.now = b.now.Add(-48 * time.Hour)
		}
		b.press(20*time.Second, brain.ForGoal, false)
		all = append(all, b.calls["a"]...)
	}
	if len(all) != 40 || busiestMinute(all) > 15 {
		t.Errorf("%d calls, with %d in one minute", len(all), busiestMinute(all))
	}
}

func TestTheListMovesDownAndReturns(t *testing.T) {
	for name, c := range map[string]struct {
		fault *brain.Fault
		// back is when the first model is next asked, if it fails only once.
		back time.Duration
	}{
		"overloaded":        {brain.Faultf(brain.Unavailable, "503"), 2 * time.Second},
		"the minute":        {&brain.Fault{Cause: brain.MinuteLimit, Text: "429", Wait: 39 * time.Second}, 39 * time.Second},
		"the minute, mute":  {brain.Faultf(brain.MinuteLimit, "429"), time.Minute},
		"the day, too soon": {&brain.Fault{Cause: brain.DayLimit, Text: "429", Wait: 37 * time.Second}, 12 * time.Hour}, // midnight UTC
		"the day":           {&brain.Fault{Cause: brain.DayLimit, Text: "429", Wait: 5 * time.Hour}, 5 * time.Hour},
		"no quota":          {brain.Faultf(brain.NoQuota, "limit: 0"), time.Hour},
	} {
		b := newBench(t, "p:a,p:b", Config{Daily: new(0)})
		b.now = b.now.Add(4 * time.Hour)
		b.faults["a"] = c.fault
		b.press(time.Second, brain.ForGoal, false)
		delete(b.faults, "a")
		b.press(c.back+10*time.Second, brain.ForGoal, false)
		a, standBy := b.calls["a"], b.calls["b"]
		if len(a) < 2 || a[1].Sub(a[0]) != c.back || len(standBy) == 0 || standBy[len(standBy)-1].After(a[1]) {
			t.Errorf("%s: the first was asked at %v, and the second %d times", name, a[:min(len(a), 2)], len(standBy))
		}
		if len(b.notices) != 2 || !strings.HasPrefix(b.notices[0], "p:a is resting until ") || b.notices[1] != "p:a is answering again" {
			t.Errorf("%s: the notices are %q", name, b.notices)
		}
	}
}

func TestALongOutageIsToldOnceAndNotHammered(t *testing.T) {
	for _, cause := range []brain.Cause{brain.Unavailable, brain.BadAnswer, brain.Censored, brain.ChainLost} {
		b := newBench(t, "p:a", Config{})
		b.faults["a"] = brain.Faultf(cause, "trouble")
		b.press(2*time.Hour, brain.ForGoal, false)
		if len(b.calls["a"]) > 24 || len(b.notices) == 0 || len(b.notices) > 2 {
			t.Errorf("cause %d: %d calls, and the notices are %q", cause, len(b.calls["a"]), b.notices)
		}
	}
}

func TestALostChainIsRetriedAheadOfThePace(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	b.press(time.Hour, brain.ForGoal, false)
	b.faults["a"] = brain.Faultf(brain.ChainLost, "404")
	before := len(b.calls["a"])
	for len(b.calls["a"]) == before {
		b.press(time.Second, brain.ForGoal, false)
	}
	delete(b.faults, "a")
	b.press(10*time.Second, brain.ForGoal, false)
	if len(b.calls["a"]) != before+2 || len(b.notices) > 0 {
		t.Errorf("%d requests followed, with the notices %q", len(b.calls["a"])-before-1, b.notices)
	}
}

func TestSpendingStopsBeforeTheLimit(t *testing.T) {
	b := newBench(t, "p:a", Config{Budget: NewBudget(0.02)})
	b.press(10*time.Minute, brain.ForUser, true)
	// A call costs $0.002, and could cost $0.011.
	if len(b.calls["a"]) != 5 || len(b.notices) != 1 || !strings.Contains(b.notices[0], "--max-cost") {
		t.Errorf("%d calls, and the notices are %q", len(b.calls["a"]), b.notices)
	}
}

func TestARequestOfUnknownCostIsChargedInFull(t *testing.T) {
	b := newBench(t, "p:a", Config{Budget: NewBudget(0.025)})
	b.faults["a"] = brain.Faultf(brain.Unavailable, "it did not answer in time")
	b.press(time.Hour, brain.ForUser, true)
	if len(b.calls["a"]) != 2 {
		t.Errorf("%d calls that could each have cost $0.011", len(b.calls["a"]))
	}
}

func TestATroubleThatComesAndGoesIsToldOnce(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	for i := range 20 {
		b.faults["a"] = []*brain.Fault{brain.Faultf(brain.Unavailable, "503"), nil, brain.Faultf(brain.BadAnswer, "empty"), nil}[i%4]
		b.press(4*time.Second, brain.ForUser, true)
		b.now = b.now.Add(time.Minute)
	}
	if len(b.notices) != 3 {
		t.Errorf("the notices are %q", b.notices)
	}
}

func TestNeitherSleepNorAClockThatJumpsBringsExtraCalls(t *testing.T) {
	b := newBench(t, "p:a", Config{})
	b.press(2*time.Hour, brain.ForGoal, false)
	b.now = b.now.Add(8 * time.Hour)
	b.press(14*time.Hour, brain.ForGoal, false)
	if len(b.calls["a"]) > 500 || busiestMinute(b.calls["a"]) > 15 {
		t.Errorf("over a sleep it made %d calls, and %d in a minute", len(b.calls["a"]), busiestMinute(b.calls["a"]))
	}

	// A run whose clock was a year ahead leaves its counts for today, and does not lock up the year.
	b = newBench(t, "p:a", Config{Daily: new(10)})
	b.now = midnight.AddDate(1, 0, 0)
	b.press(time.Hour, brain.ForGoal, false)
	b.now = midnight
	b.Refresh(b.now)
	b.press(23*time.Hour, brain.ForGoal, false)
	if len(b.calls["a"]) != 10 {
		t.Errorf("on the same day it made %d calls", len(b.calls["a"]))
	}
	b.press(2*time.Hour, brain.ForGoal, false)
	if len(b.calls["a"]) != 20 {
		t.Errorf("by the next day it made %d calls", len(b.calls["a"]))
	}
}

func TestAQuotasClockCountsSleepAndNotTheSettingOfTheWallClock(t *testing.T) {
	began := time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC) // The wall clock has since been set to another year.
	c := clock{wall: began, started: time.Now(), slept: slept() - 8*time.Hour}
	if passed := c.now().Sub(began); passed < 8*time.Hour || passed > 9*time.Hour {
		t.Errorf("%s have passed", passed)
	}
}

func TestChainsThatShareTurnsShareTheCalls(t *testing.T) {
	config := Config{Ledger: new(MemoryLedger), Turns: new(Turns)}
	heroes := []*bench{newBench(t, "p:a", config), newBench(t, "p:a", config), newBench(t, "p:a", config), newBench(t, "p:a", config)}
	for range 6 * 3600 {
		for i, b := range heroes {
			b.Refresh(b.now)
			b.Want(b.now, i < 3)
			if i < 3 { // The last wants none, and holds up nobody.
				b.press(time.Second, brain.ForGoal, false)
			}
		}
	}
	for _, b := range heroes[:3] {
		if n, first := len(b.calls["a"]), len(heroes[0].calls["a"]); n < 40 || n < first-1 || n > first+1 {
			t.Errorf("one made %d calls, and another %d", first, n)
		}
	}
}
