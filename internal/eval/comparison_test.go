package eval

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/pacman"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/provider/jev"
	"github.com/errant/errant/internal/provider/random"
)

func pacmanWith(v games.Variant, reflex ...brain.Provider) Setup {
	s := Setup{
		Game: func(seed uint64) games.Game { return pacman.New(seed, v) },
		Tick: pacman.Kind.Tick, Ticks: pacman.Kind.Ticks, Hero: hero.Config{Name: "Brin", Shortlist: hero.Shortlist},
	}
	s.Reflex = only(reflex...)
	return s
}

func only(providers ...brain.Provider) (list []brain.Choice) {
	for _, p := range providers {
		list = append(list, brain.Choice{Spec: brain.Spec{Kind: p.Kind}, Provider: p})
	}
	return list
}

func comparisonOf(seeds int, setups ...Setup) Comparison {
	c := Comparison{Jobs: 2}
	for seed := range uint64(seeds) {
		c.Seeds = append(c.Seeds, seed+1)
	}
	for _, s := range setups {
		c.Candidates = append(c.Candidates, Candidate{Setup: s, PlannerName: "rules", ReflexName: "<b>"})
	}
	return c
}

func compare(t testing.TB, arcade bool, seeds int, setups ...Setup) Report {
	t.Helper()
	c := comparisonOf(seeds, setups...)
	played, err := c.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return c.Report(played, arcade, Method{Command: "errant <script>"})
}

func TestThePolicyClearsPacManAndRandomDoesNot(t *testing.T) {
	t.Parallel()
	long(t)
	r := compare(t, true, 30, pacmanWith(games.Variant{}), pacmanWith(games.Variant{}, random.Provider), pacmanWith(games.Variant{Hard: true}))
	policy, dice, hard := r.Rows[0].Figures, r.Rows[1], r.Rows[2].Figures
	if policy["won"].Mean < 0.93 || policy["score"].Mean < 5000 || hard["won"].Mean < 0.7 || hard["score"].Mean > 1660 || dice.Figures["won"].Mean != 0 {
		t.Errorf("the rules %+v\nhard %+v\nrandom %+v", policy, hard, dice.Figures)
	}
	if own := dice.Figures["own_decisions"].Mean; dice.Pairs != 30 || *dice.Difference["score"].High > -4000 || own < 0.9 || own == 1 {
		t.Errorf("random, some of whose loops the rules break: %+v", dice)
	}
	var page strings.Builder
	if err := r.WriteHTML(&page); err != nil || strings.Contains(page.String(), "<script") || strings.Contains(page.String(), "<b>") ||
		strings.Contains(page.String(), "NaN") || strings.Count(page.String(), "<svg") < 6 {
		t.Errorf("%v:\n%.2000s", err, &page)
	}
}

func TestASystemOneModelPlaysBothSlotsOfBothGames(t *testing.T) {
	t.Parallel()
	for name, s := range map[string]Setup{"pacman": pacmanWith(games.Variant{}), "tinvale": tinvaleFor(1200)} {
		server, slots := braintest.NewSystemOne(t, braintest.Wary), map[string]int{}
		s.Planner, s.Reflex, s.Quota.Getenv = only(jev.Provider), only(jev.Provider), server.Getenv
		s.Watch = func(row memory.Row) {
			d, ok := row.(memory.Decision)
			if !ok || d.Spread == nil {
				return
			}
			slots[d.Slot]++
			if len(d.Options) < 2 || len(d.Options) > hero.Shortlist || d.Model != braintest.Version || (d.Side["danger"] == 0.25) != (d.Slot == memory.SlotReflex) {
				t.Fatalf("%s: %+v", name, d)
			}
		}
		e := play(t, s, 1)
		if len(slots) != 2 || ownShare(e) < 0.9 || e.ModelCalls != len(server.Calls()) || e.Models[braintest.Version] != e.ModelCalls || e.Score == 0 || e.Cost == 0 {
			t.Errorf("%s: %v, and %+v", name, slots, e)
		}
	}
}

func TestAComparisonNeverChangesBrainAndResumesWhereItStopped(t *testing.T) {
	t.Parallel()
	server, data := braintest.NewSystemOne(t, braintest.Wary), t.TempDir()
	s := pacmanWith(games.Variant{}, jev.Provider)
	s.Ticks, s.Quota.Getenv = 20, server.Getenv
	run := func() ([]Episode, error) {
		c := comparisonOf(4, s)
		c.Jobs = 1
		c.Candidates[0].Journal, _ = OpenJournal(data, "test", 1)
		defer c.Candidates[0].Journal.Close()
		played, err := c.Play(t.Context())
		return played[0], err
	}
	server.Interfere(0, func(n int) *braintest.Reply {
		return map[bool]*braintest.Reply{true: {Status: 200, Body: `{"answers":{}}`}}[n > 50]
	})
	if episodes, err := run(); len(episodes) != 2 || err == nil || !strings.Contains(err.Error(), "gave no answer") {
		t.Fatalf("%d episodes, and %v", len(episodes), err)
	}
	server.Interfere(0, nil)
	before := len(server.Calls())
	resumed, err := run()
	if calls := len(server.Calls()) - before; err != nil || calls != 30 { // Half of the third episode had been answered.
		t.Fatalf("%v, after %d more calls", err, calls)
	}
	if diff := cmp.Diff(compare(t, true, 4, s).Episodes, resumed, cmpopts.IgnoreFields(Episode{}, "Deciding")); diff != "" || resumed[0].Deciding == 0 {
		t.Error(diff)
	}
}

// The expected intervals are worked from tables of t, and from Wilson's and Agresti and Min's formulas.
func TestIntervals(t *testing.T) {
	ones := func(n, of int) []float64 {
		values := make([]float64, of)
		for i := range n {
			values[i] = 1
		}
		return values
	}
	for name, c := range map[string]struct {
		got       Estimate
		low, high float64
	}{
		"three values": {Mean([]float64{1, 2, 6}), -3.5724, 9.5724},
		"ten values":   {Mean([]float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}), 3.3341, 7.6659},
		"none of 200":  {Share(ones(0, 200)), 0, 0.0188},
		"81 of 263":    {Share(ones(81, 263)), 0.2553, 0.3662},
		"agreement":    {shareDifference(ones(0, 48)), -0.0392, 0.0392},
	} {
		if math.Abs(*c.got.Low-c.low) > 1e-3 || math.Abs(*c.got.High-c.high) > 1e-3 {
			t.Errorf("%s: %.4f to %.4f", name, *c.got.Low, *c.got.High)
		}
	}
	if one := Mean([]float64{7}); one.Mean != 7 || one.Low != nil {
		t.Errorf("one value gave %+v", one)
	}
}
