package brain

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

var midnight = DayStart(time.Date(2027, 3, 1, 20, 0, 0, 0, time.UTC))

// bench is a roster of made-up models, under a clock that the test moves.
type bench struct {
	*Roster
	now   time.Time
	calls map[string][]time.Time
	// faults are what each model answers with, while they are set.
	faults  map[string]*Fault
	notices []string
}

type puppet struct {
	*bench
	name string
}

func (p puppet) Ask(context.Context, Question) (Answer, Trace, error) {
	p.calls[p.name] = append(p.calls[p.name], p.now)
	if fault := p.faults[p.name]; fault != nil {
		return Answer{}, Trace{}, fault
	}
	return Answer{Action: "a"}, Trace{Usage: Usage{In: 1000, Out: 100}}, nil
}

func (puppet) Ceiling(Question) Usage { return Usage{In: 1000, Out: 1000} }

func newBench(t *testing.T, list string, terms Terms) *bench {
	t.Helper()
	b := &bench{now: midnight, calls: map[string][]time.Time{}, faults: map[string]*Fault{}}
	choices, err := ParseList(list, []Provider{{Kind: "p", Reads: true, Limits: Limits{RPM: 15, Daily: 500}, New: func(s Spec, _ Setup) (Made, error) {
		return Made{Brain: puppet{b, s.Model}, Price: &Price{In: 1, Out: 10}}, nil
	}}})
	if terms.Ledger == nil {
		terms.Ledger = &MemoryLedger{}
	}
	if b.Roster, _ = NewRoster(choices, terms); err != nil {
		t.Fatal(err)
	}
	return b
}

// press asks once a second for a while, as a hero that always wants to would.
func (b *bench) press(d time.Duration, purpose Purpose, watched bool) {
	for end := b.now.Add(d); b.now.Before(end); b.now = b.now.Add(time.Second) {
		if r := b.Ask(context.Background(), func() time.Time { return b.now }, watched, Question{Purpose: purpose}); r.Notice != "" {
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
	b := newBench(t, "p:a", Terms{})
	var hours []int
	for range 24 {
		before := len(b.calls["a"])
		b.press(time.Hour, ForGoal, false)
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
	b := newBench(t, "p:a", Terms{})
	b.press(23*time.Hour+50*time.Minute, ForGoal, true)
	paced := len(b.calls["a"])
	if b.press(9*time.Minute, ForUser, false); paced > 475 || len(b.calls["a"]) != 500 {
		t.Errorf("%d calls for goals, and %d in all", paced, len(b.calls["a"]))
	}
	if b.press(2*time.Minute, ForGoal, false); len(b.calls["a"]) == 500 || len(b.notices) != 2 || !strings.Contains(b.notices[0], "resting until 00:00:00") {
		t.Errorf("past midnight there are %d calls, and the notices are %q", len(b.calls["a"]), b.notices)
	}
}

func TestWatchingSpendsHalfOfWhatIsLeftAtOnce(t *testing.T) {
	b := newBench(t, "p:a", Terms{})
	b.press(time.Hour, ForGoal, false)
	before := len(b.calls["a"])
	b.press(20*time.Minute, ForGoal, true)
	if spent, left := len(b.calls["a"])-before, 500-before; spent > left/2 || spent < left*4/10 {
		t.Errorf("%d of the %d left were spent", spent, left)
	}
}

func TestAModelThatWouldNotRunOutIsNotHeldBack(t *testing.T) {
	b := newBench(t, "p:a", Terms{})
	b.now = b.now.Add(23*time.Hour + 45*time.Minute)
	if b.press(10*time.Minute, ForGoal, false); len(b.calls["a"]) < 145 {
		t.Errorf("only %d calls in ten minutes", len(b.calls["a"]))
	}
}

func TestRepliesTakeATenthAtMost(t *testing.T) {
	b := newBench(t, "p:a", Terms{})
	if b.press(24*time.Hour-time.Second, ForReply, true); len(b.calls["a"]) != 50 {
		t.Errorf("%d replies in a day", len(b.calls["a"]))
	}
	b = newBench(t, "p:a", Terms{Daily: new(0)})
	if b.press(time.Hour, ForReply, true); len(b.calls["a"]) != 90 {
		t.Errorf("%d replies in an hour with no daily cap", len(b.calls["a"]))
	}
}

func TestLimitsHoldAcrossHeroesRestartsAndAClockSetBack(t *testing.T) {
	terms := Terms{Ledger: &MemoryLedger{}, Daily: new(40)}
	var all []time.Time
	for i := range 12 {
		b := newBench(t, "p:a", terms)
		if b.now = b.now.Add(time.Duration(i) * 20 * time.Second); i == 11 {
			b.now = b.now.Add(-48 * time.Hour)
		}
		b.press(20*time.Second, ForGoal, false)
		all = append(all, b.calls["a"]...)
	}
	if len(all) != 40 || busiestMinute(all) > 15 {
		t.Errorf("%d calls, with %d in one minute", len(all), busiestMinute(all))
	}
}

func TestTheListMovesDownAndReturns(t *testing.T) {
	for name, c := range map[string]struct {
		fault *Fault
		// back is when the first model is next asked, if it fails only once.
		back time.Duration
	}{
		"overloaded":        {Faultf(Unavailable, "503"), 2 * time.Second},
		"the minute":        {&Fault{MinuteLimit, "429", 39 * time.Second}, 39 * time.Second},
		"the minute, mute":  {Faultf(MinuteLimit, "429"), time.Minute},
		"the day, too soon": {&Fault{DayLimit, "429", 37 * time.Second}, 12 * time.Hour}, // midnight UTC
		"the day":           {&Fault{DayLimit, "429", 5 * time.Hour}, 5 * time.Hour},
		"no quota":          {Faultf(NoQuota, "limit: 0"), time.Hour},
	} {
		b := newBench(t, "p:a,p:b", Terms{Daily: new(0)})
		b.now = b.now.Add(4 * time.Hour)
		b.faults["a"] = c.fault
		b.press(time.Second, ForGoal, false)
		delete(b.faults, "a")
		b.press(c.back+10*time.Second, ForGoal, false)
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
	for _, cause := range []Cause{Unavailable, BadAnswer, Censored, ChainLost} {
		b := newBench(t, "p:a", Terms{})
		b.faults["a"] = Faultf(cause, "trouble")
		if b.press(2*time.Hour, ForGoal, false); len(b.calls["a"]) > 24 || len(b.notices) == 0 || len(b.notices) > 2 {
			t.Errorf("cause %d: %d calls, and the notices are %q", cause, len(b.calls["a"]), b.notices)
		}
	}
}

func TestALostChainIsRetriedAheadOfThePace(t *testing.T) {
	b := newBench(t, "p:a", Terms{})
	b.press(time.Hour, ForGoal, false)
	b.faults["a"] = Faultf(ChainLost, "404")
	before := len(b.calls["a"])
	for len(b.calls["a"]) == before {
		b.press(time.Second, ForGoal, false)
	}
	delete(b.faults, "a")
	if b.press(10*time.Second, ForGoal, false); len(b.calls["a"]) != before+2 || len(b.notices) > 0 {
		t.Errorf("%d requests followed, with the notices %q", len(b.calls["a"])-before-1, b.notices)
	}
}

func TestSpendingStopsBeforeTheLimit(t *testing.T) {
	b := newBench(t, "p:a", Terms{Purse: NewPurse(0.02)})
	b.press(10*time.Minute, ForUser, true)
	// A call costs $0.002, and could cost $0.011.
	if len(b.calls["a"]) != 5 || len(b.notices) != 1 || !strings.Contains(b.notices[0], "--max-cost") {
		t.Errorf("%d calls, and the notices are %q", len(b.calls["a"]), b.notices)
	}
}

func TestARequestOfUnknownCostIsChargedInFull(t *testing.T) {
	b := newBench(t, "p:a", Terms{Purse: NewPurse(0.025)})
	b.faults["a"] = Faultf(Unavailable, "it did not answer in time")
	if b.press(time.Hour, ForUser, true); len(b.calls["a"]) != 2 {
		t.Errorf("%d calls that could each have cost $0.011", len(b.calls["a"]))
	}
}

func TestATroubleThatComesAndGoesIsToldOnce(t *testing.T) {
	b := newBench(t, "p:a", Terms{})
	for i := range 20 {
		b.faults["a"] = []*Fault{Faultf(Unavailable, "503"), nil, Faultf(BadAnswer, "empty"), nil}[i%4]
		b.press(4*time.Second, ForUser, true)
		b.now = b.now.Add(time.Minute)
	}
	if len(b.notices) != 3 {
		t.Errorf("the notices are %q", b.notices)
	}
}

func TestParseList(t *testing.T) {
	providers := []Provider{{Kind: "big", Reads: true, Models: []string{"x", "y"}}, {Kind: "dice"}}
	for text, want := range map[string]string{
		"rules":                             "",
		"Big, rules":                        "big:x big:y",
		"big:qwen3:4b@http://u:p@host:1/v1": "big:qwen3:4b@http://u:p@host:1/v1",
		"bog":                               "one of rules, big, dice",
		"big@host:1":                        "must look like http://",
		"rules,big":                         "comes last",
		"big,dice":                          "cannot stand in",
		"":                                  "no brain called",
	} {
		list, err := ParseList(text, providers)
		var got []string
		for _, c := range list {
			got = append(got, strings.TrimSuffix(c.String()+"@"+c.URL, "@"))
		}
		if err != nil && (want == "" || !strings.Contains(err.Error(), want)) || err == nil && strings.Join(got, " ") != want {
			t.Errorf("%q gives %q and %v, want %q", text, got, err, want)
		}
	}
}

func TestParseAnswer(t *testing.T) {
	q := Question{Options: []string{"go:a", "go:b"}}
	for text, want := range map[string]*Answer{
		`{"action":"go:b"}`: {Action: "go:b"},
		"```json\n{\"action\":\"go:a\",\"count\":2.0,\"say\":\"None\"}\n```":              {Action: "go:a", Count: 2},
		`<think>{"action":"go:b"}</think> {"action":"go:a"}`:                              {Action: "go:a"},
		`{"action":"go:a","count":"x","say":7,"then":["go:b",3,"none"],"mission":"Done"}`: {Action: "go:a", Then: []string{"go:b"}, Mission: "done"},
		`{"action":"go:c"}`: nil, `{"action":"go:a"`: nil, `["go:a"]`: nil, " ": nil, "null": nil,
	} {
		got, err := ParseAnswer(text, q)
		if want == nil && err == nil || want != nil && !cmp.Equal(*want, got) {
			t.Errorf("%s gives %+v and %v", text, got, err)
		}
	}
}

func TestNeitherSleepNorAClockThatJumpsBringsExtraCalls(t *testing.T) {
	b := newBench(t, "p:a", Terms{})
	b.press(2*time.Hour, ForGoal, false)
	b.now = b.now.Add(8 * time.Hour)
	if b.press(14*time.Hour, ForGoal, false); len(b.calls["a"]) > 500 || busiestMinute(b.calls["a"]) > 15 {
		t.Errorf("over a sleep it made %d calls, and %d in a minute", len(b.calls["a"]), busiestMinute(b.calls["a"]))
	}

	// A run whose clock was a year ahead leaves its counts for today, and does not lock up the year.
	b = newBench(t, "p:a", Terms{Daily: new(10)})
	b.now = midnight.AddDate(1, 0, 0)
	b.press(time.Hour, ForGoal, false)
	b.now = midnight
	b.Refresh(b.now)
	if b.press(23*time.Hour, ForGoal, false); len(b.calls["a"]) != 10 {
		t.Errorf("on the same day it made %d calls", len(b.calls["a"]))
	}
	if b.press(2*time.Hour, ForGoal, false); len(b.calls["a"]) != 20 {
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

func TestRostersThatShareTurnsShareTheCalls(t *testing.T) {
	terms := Terms{Ledger: new(MemoryLedger), Turns: new(Turns)}
	heroes := []*bench{newBench(t, "p:a", terms), newBench(t, "p:a", terms), newBench(t, "p:a", terms), newBench(t, "p:a", terms)}
	for range 6 * 3600 {
		for i, b := range heroes {
			b.Refresh(b.now)
			if b.Want(b.now, i < 3); i < 3 { // The last wants none, and holds up nobody.
				b.press(time.Second, ForGoal, false)
			}
		}
	}
	for _, b := range heroes[:3] {
		if n, first := len(b.calls["a"]), len(heroes[0].calls["a"]); n < 40 || n < first-1 || n > first+1 {
			t.Errorf("one made %d calls, and another %d", first, n)
		}
	}
}
