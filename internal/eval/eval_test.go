package eval

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/brain/braintest"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/games/tinvale"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/provider/gemini"
	"github.com/errant/errant/internal/provider/random"
	"github.com/errant/errant/internal/world"
)

func tinvaleFor(ticks int) Setup {
	return Setup{
		Game: func(seed uint64) games.Game { return tinvale.New(seed, true) },
		Tick: tinvale.Kind.Tick, Ticks: ticks, Hero: hero.Config{Name: "Brin", Shortlist: hero.Shortlist},
	}
}

// standIn puts a stand-in for Gemini in the planner's slot, taking 4 s an answer.
func standIn(t testing.TB, s Setup, strategy braintest.Strategy) (Setup, *braintest.Server) {
	server := braintest.New(t, strategy)
	s.Planner, _ = brain.ParseList("gemini", []brain.Provider{gemini.Provider})
	s.Quota.Getenv, s.Latency = server.Getenv, 4*time.Second
	return s, server
}

// long skips, under -short, a simulation that takes the race detector minutes and has one goroutine.
func long(t *testing.T) {
	if testing.Short() {
		t.Skip("a long simulation")
	}
}

func play(t testing.TB, s Setup, seed uint64) Episode {
	t.Helper()
	e, err := s.Play(t.Context(), seed)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestThePolicyFinishesTinvale(t *testing.T) {
	t.Parallel()
	r := compare(t, false, 6, tinvaleFor(8000))
	for _, e := range r.Episodes {
		if !e.Finished || e.Milestones["bronze_pickaxe"] > 2000 || e.IdleTicks*100 >= e.Ticks || e.Explored < 0.02 {
			t.Errorf("%+v", e)
		}
	}
	if r.All.Reached != 6 || *r.All.Median > *r.All.Slowest {
		t.Errorf("the report says %+v", r.All)
	}
}

func TestThePolicyFinishesHardTinvaleAndRandomDoesNot(t *testing.T) {
	t.Parallel()
	long(t)
	rules := tinvaleFor(8000)
	rules.Game = func(seed uint64) games.Game { return tinvale.NewHard(seed, true) }
	dice := rules
	dice.Planner, dice.Reflex = only(random.Provider), only(random.Provider)
	r := compare(t, false, 10, rules, dice)
	if skilled, lucky := r.Rows[0].Figures["finished"].Mean, r.Rows[1].Figures["finished"].Mean; skilled < 0.8 || lucky > 0.1 {
		t.Errorf("the rules finished %v of their games, and random %v", skilled, lucky)
	}
}

func TestASeedDecidesAnEpisode(t *testing.T) {
	t.Parallel()
	trace := func() (rows []memory.Row) {
		s := tinvaleFor(1500)
		s.Planner, _ = brain.ParseList("random", []brain.Provider{random.Provider})
		s.Reflex, s.Watch = s.Planner, func(row memory.Row) { rows = append(rows, row) }
		if e := play(t, s, 9); e.Decisions["random"] < 10 {
			t.Errorf("the decisions were by %v", e.Decisions)
		}
		return rows
	}
	if diff := cmp.Diff(trace(), trace()); diff != "" {
		t.Error(diff[:min(len(diff), 2000)])
	}
}

func TestTenHeroesFinishInOneValleyAndOneOfThemComesADayLate(t *testing.T) {
	t.Parallel()
	long(t)
	if got := crowd(4, 12_000); slices.Contains(got, 0) {
		t.Errorf("the heroes took %v ticks, where 0 is not at all", got)
	}
}

// crowd returns the ticks that each of ten heroes takes, or zero for one that takes more than most.
// The nine play together, and stay. The tenth joins when they have finished and the day is out.
func crowd(seed uint64, most int) []int {
	const day = 192_000
	game, took := tinvale.New(seed, true), make([]int, 10)
	var heroes []*hero.Hero
	playUntilAllFinish := func(joining int) {
		for range joining {
			name := fmt.Sprint("Hero ", len(heroes))
			heroes = append(heroes, hero.New(hero.Config{Name: name}))
			game.Join(name)
			heroes[len(heroes)-1].Step(hero.Arrival{Rulebook: game.Rulebook(), Memory: memory.Restore(memory.Snapshot{})})
		}
		for tick := 1; tick <= most && slices.Contains(took[:len(heroes)], 0); tick++ {
			acts := map[string]world.Act{}
			for i, h := range heroes {
				name := fmt.Sprint("Hero ", i)
				acts[name] = *h.Step(hero.Tick{Frame: game.Frame(name)}).Act
				if took[i] == 0 && h.Finished() {
					took[i] = tick
				}
			}
			game.Tick(acts)
		}
	}
	playUntilAllFinish(9)
	for i := range heroes {
		game.Leave(fmt.Sprint("Hero ", i))
	}
	for range day - slices.Max(took) {
		game.Tick(nil)
	}
	for i := range heroes {
		game.Join(fmt.Sprint("Hero ", i))
	}
	playUntilAllFinish(1)
	return took
}

// BenchmarkCrowd plays a crowd on each of the seeds from 1 to b.N.
func BenchmarkCrowd(b *testing.B) {
	var all []int
	for seed := uint64(1); b.Loop(); seed++ {
		took := crowd(seed, 20_000)
		all = append(all, took...)
		if slices.Contains(took, 0) {
			b.Errorf("seed %d: %v", seed, took)
		}
	}
	slices.Sort(all)
	b.ReportMetric(float64(all[len(all)/2]), "median-ticks")
	b.ReportMetric(float64(all[len(all)-1]), "slowest-ticks")
}

func guided(e Episode) float64 { return float64(e.TicksBy["gemini"]) / float64(e.Ticks) }

// toPickaxe plays with the sensible stand-in, up to the tick of the pickaxe. It
// also returns the share of ticks spent idle up to the last milestone.
func toPickaxe(t testing.TB, seed uint64) (e Episode, idle float64) {
	s, _ := standIn(t, tinvaleFor(8000), braintest.Sensible)
	whole := play(t, s, seed)
	s.Ticks = whole.Milestones["bronze_pickaxe"] + 1
	if !whole.Finished {
		t.Fatalf("seed %d: only %v", seed, whole.Milestones)
	}
	return play(t, s, seed), float64(whole.IdleTicks) / float64(whole.Ticks)
}

func TestASensibleModelMakesThePickaxeInFewCalls(t *testing.T) {
	t.Parallel()
	for seed := range uint64(3) {
		if e, idle := toPickaxe(t, seed+1); e.ModelCalls > 25 || guided(e) < 0.9 || idle >= 0.01 || e.Milestones["bronze_pickaxe"] == 0 {
			t.Errorf("%+v", e)
		}
	}
}

// BenchmarkPickaxe reports the worst of the seeds from 1 to b.N.
func BenchmarkPickaxe(b *testing.B) {
	calls, onModel, idle := 0, 1.0, 0.0
	for seed := uint64(1); b.Loop(); seed++ {
		e, idled := toPickaxe(b, seed)
		calls, onModel, idle = max(calls, e.ModelCalls), min(onModel, guided(e)), max(idle, idled)
	}
	b.ReportMetric(float64(calls), "most-calls")
	b.ReportMetric(100*onModel, "least-%-on-model")
	b.ReportMetric(100*idle, "most-%-idle")
}

// day plays with the sensible stand-in for some hours, and checks every target that concerns a day.
func day(t testing.TB, seed uint64, hours int) (e Episode, longest int) {
	s, server := standIn(t, tinvaleFor(hours*8000), braintest.Sensible)
	s.PlayOn = true
	e = play(t, s, seed)
	if len(e.CallsByHour) != hours || slices.Min(e.CallsByHour) == 0 || e.IdleTicks*100 >= e.Ticks || guided(e) < 0.7 {
		t.Errorf("%+v", e)
	}
	calls := map[string]int{}
	for _, r := range server.Requests() {
		calls[r.Model]++
		longest = max(longest, brain.Tokens(r.Input))
		if longest > brain.UsualTurn || len(r.Options) > 40 || r.Turns > 2*30 {
			t.Fatalf("%d options, %d messages deep:\n%s", len(r.Options), r.Turns, r.Input)
		}
	}
	// The stand-in's goals mostly last until the first model's next turn, so the second only fills the gaps.
	for _, model := range gemini.Provider.Models {
		if allowed := 50 + 450*hours/24; calls[model] > allowed || calls[model] == 0 {
			t.Errorf("%s was asked %d times in %d hours", model, calls[model], hours)
		}
	}
	return e, longest
}

func TestASensibleModelGuidesForHoursOnItsQuota(t *testing.T) {
	t.Parallel()
	long(t)
	day(t, 1, 4)
}

// BenchmarkDay reports the worst of 24 hours on each of the seeds from 1 to b.N.
func BenchmarkDay(b *testing.B) {
	calls, quietest, tokens, onModel, idle := 0, 1000, 0, 1.0, 0.0
	for seed := uint64(1); b.Loop(); seed++ {
		e, longest := day(b, seed, 24)
		calls, quietest, tokens = max(calls, e.ModelCalls), min(quietest, slices.Min(e.CallsByHour)), max(tokens, longest)
		onModel, idle = min(onModel, guided(e)), max(idle, float64(e.IdleTicks)/float64(e.Ticks))
	}
	b.ReportMetric(float64(calls), "most-calls")
	b.ReportMetric(float64(quietest), "quietest-hour")
	b.ReportMetric(float64(tokens), "longest-turn")
	b.ReportMetric(100*onModel, "least-%-on-model")
	b.ReportMetric(100*idle, "most-%-idle")
}

// auditor is a game that judges its hero's play from the game's side.
type auditor struct {
	games.Game
	t      *testing.T
	offers map[string][]world.Offer
	// recent is where each of the latest consecutive moves began.
	recent []world.Pos
	trades int
}

func (a *auditor) Tick(acts map[string]world.Act) {
	f, act, rulebook := a.Frame("Brin"), acts["Brin"], a.Rulebook()
	if f.You.Stats["food"].Now == 0 {
		a.t.Fatalf("tick %d: starving", f.N)
	}
	for _, e := range f.Events {
		if e.Kind == world.EventOffers {
			a.offers[e.From] = e.Offers
		}
	}
	for _, o := range a.offers[act.Thing] {
		if act.Do == world.DoTrade && o.ID == act.Offer {
			a.trades++
			if rulebook.Worth(o.Get) < rulebook.Worth(o.Pay) {
				a.t.Fatalf("tick %d: a losing trade, %+v", f.N, o)
			}
		}
	}
	if act.Do == world.DoMove {
		a.recent = append(a.recent[max(len(a.recent)-23, 0):], f.You.At)
	} else if act.Do != world.DoWait {
		a.recent = nil
	}
	cells := map[world.Pos]bool{}
	for _, p := range a.recent {
		cells[p] = true
	}
	if len(a.recent) == 24 && len(cells) <= 4 {
		a.t.Fatalf("tick %d: an unbroken loop", f.N)
	}
	a.Game.Tick(acts)
}

func TestTheWorstAnswersDoNoLastingHarm(t *testing.T) {
	t.Parallel()
	long(t)
	says := func(text string) braintest.Strategy { return func(braintest.Request) string { return text } }
	for name, strategy := range map[string]braintest.Strategy{
		"always the first":    braintest.Prefers(),
		"always the last":     func(r braintest.Request) string { return braintest.Prefers(r.Options[len(r.Options)-1])(r) },
		"always home":         braintest.Prefers("go:start", "rest:", "talk:"),
		"always making":       braintest.Prefers("make:", "gather:wood"),
		"every trade":         braintest.Prefers("trade:", "talk:d", "gather:"),
		"smelting what lacks": says(`{"action":"make:bronze"}`),
		"rubbish":             says("\x00<html>{{{"),
		"endless greed": func(r braintest.Request) string {
			return braintest.JSON(braintest.Answer{"action": r.Find("gather:stone"), "count": 1e9, "then": []string{"go:99999,99999", "get:iron_sword", "hunt:dwarf"}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game := &auditor{Game: tinvale.New(2, true), t: t, offers: map[string][]world.Offer{}}
			s, _ := standIn(t, tinvaleFor(3000), strategy)
			s.Game, s.PlayOn, s.Quota.Daily = func(uint64) games.Game { return game }, true, new(0)
			s.Watch = func(row memory.Row) {
				if a, ok := row.(memory.Action); ok && strings.HasPrefix(a.Why, string(world.Missing)) {
					t.Errorf("the server had to refuse %+v", a)
				}
			}
			if e := play(t, s, 2); e.IdleTicks*10 > e.Ticks || name == "every trade" && game.trades == 0 {
				t.Errorf("%d trades, and %+v", game.trades, e)
			}
		})
	}
}

// BenchmarkLockstep is the speed of evaluation, game and hero together. Run it with -cpu 1.
func BenchmarkLockstep(b *testing.B) {
	ticks := 0
	for seed := uint64(1); b.Loop(); seed++ {
		ticks += play(b, tinvaleFor(8000), seed).Ticks
	}
	b.ReportMetric(float64(ticks)/b.Elapsed().Seconds(), "ticks/s")
}
