// Package eval plays episodes without sockets or a clock, and reports on them.
//
// An episode joins the game's Tick to the hero's Step, in lockstep. Time is
// simulated, so that a model's latency and quota can be tried over a whole day
// in seconds. A [Comparison] plays several brains on the same seeds, and keeps each
// episode in a [Journal] so that it can be resumed.
package eval

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/world"
)

// Setup is how episodes are played.
type Setup struct {
	Game func(seed uint64) games.Game
	// Tick is the simulated time between ticks.
	Tick time.Duration
	// Ticks is the most in one episode. With PlayOn, the last milestone does not end it sooner.
	Ticks  int
	PlayOn bool

	Hero            hero.Config
	Planner, Reflex []brain.Choice
	// Quota gets a new ledger and seed for each episode.
	Quota quota.Config
	// Latency is how long a model takes, in simulated time, under a simulated
	// quota. With none, the game waits for each answer and no other brain is asked.
	Latency time.Duration

	// Watch, if set, sees every row that the hero would store.
	Watch func(memory.Row)
	// Notice, if set, is told when a model backs off or returns. Episodes call it at the same time.
	Notice func(seed uint64, text string)
	// Calls, if set, counts the requests to models.
	Calls *atomic.Int64

	transcript *transcript
}

// Episode is the outcome of one seed.
type Episode struct {
	Seed    uint64 `json:"seed"`
	Planner string `json:"planner"`
	Reflex  string `json:"reflex"`
	hero.Summary
	// Explored is the share of walkable cells that the hero stood on.
	Explored float64 `json:"explored"`
	// Finished is true if every milestone was reached.
	Finished bool `json:"finished"`
	// CallsByHour counts the model calls in each simulated hour.
	CallsByHour []int `json:"calls_by_hour,omitempty"`
	// Deciding is the real time of the ticks that had a decision. It is the one figure that a seed does not decide.
	Deciding time.Duration `json:"-"`
}

// epoch is when every episode begins: the start of a quota's day.
var epoch = quota.DayStart(time.Date(2027, time.January, 12, 12, 0, 0, 0, time.UTC))

type episode struct {
	Setup
	seed    uint64
	hero    *hero.Hero
	chains  map[string]*quota.FallbackChain
	now     time.Time
	pending []pending
	hours   []int
	act     *world.Act
	// spent is the real time of this tick, without any wait for a quota.
	spent, deciding time.Duration
}

type pending struct {
	due time.Time
	hero.Answer
}

// Play plays one episode. Its error is a brain that cannot go on, or the end of ctx.
func (s Setup) Play(ctx context.Context, seed uint64) (Episode, error) {
	e := &episode{Setup: s, seed: seed, now: epoch}
	if err := e.start(); err != nil {
		return Episode{}, err
	}
	game, name := s.Game(seed), s.Hero.Name
	game.Join(name)
	e.hero.Step(hero.Arrival{TickMS: float64(s.Tick.Milliseconds()), Rulebook: game.Rulebook(), Memory: memory.Restore(memory.Snapshot{})})
	stood, acts := map[world.Place]bool{}, map[string]world.Act{}
	for range s.Ticks {
		frame := game.Frame(name)
		stood[frame.You.Place()] = true
		if err := e.tick(ctx, frame); err != nil {
			return Episode{}, err
		}
		if e.hero.Over() || !s.PlayOn && e.hero.Finished() {
			break
		}
		acts[name] = *e.act
		game.Tick(acts)
		e.now = e.now.Add(s.Tick)
	}
	return Episode{
		Seed: seed, Summary: e.hero.Summary(), Finished: e.hero.Finished(), CallsByHour: e.hours, Deciding: e.deciding,
		Explored: min(float64(len(stood))/float64(game.Walkable()), 1),
	}, nil
}

// Chains makes the brains of one episode, by slot. The built-in policy has none.
func (s Setup) Chains(seed uint64) (map[string]*quota.FallbackChain, error) {
	quotas, chains := s.Quota, map[string]*quota.FallbackChain{}
	quotas.Ledger, quotas.Seed = &quota.MemoryLedger{}, 2*seed
	for _, slot := range [...]string{memory.SlotPlanner, memory.SlotReflex} {
		quotas.Seed++
		list := s.Planner
		if slot == memory.SlotReflex {
			list = s.Reflex
		}
		if len(list) == 0 {
			continue
		}
		chain, err := quota.NewFallbackChain(list, quotas)
		if err != nil {
			return nil, err
		}
		chains[slot] = chain
	}
	return chains, nil
}

func (e *episode) start() (err error) {
	e.chains, err = e.Chains(e.seed)
	if err != nil {
		return err
	}
	cfg := e.Hero
	cfg.Planner, cfg.Reflex = client.SlotOf(e.chains[memory.SlotPlanner]), client.SlotOf(e.chains[memory.SlotReflex])
	cfg.Planner.Waits = cfg.Planner.Waits || cfg.Planner.Reads && e.Latency == 0
	e.hero = hero.New(cfg)
	return nil
}

func (e *episode) outlook(slot string) brain.Outlook {
	if r := e.chains[slot]; r != nil && e.Latency > 0 {
		return r.Outlook(e.now, false)
	}
	return brain.Outlook{Goal: true, User: true}
}

// tick delivers the answers that are due and then a frame, and leaves the hero's act in e.act.
func (e *episode) tick(ctx context.Context, frame world.Frame) error {
	e.act, e.spent = nil, 0
	decided := e.hero.Decided()
	inputs := []hero.Input{}
	e.pending = slices.DeleteFunc(e.pending, func(p pending) bool {
		if !p.due.After(e.now) {
			inputs = append(inputs, p.Answer)
		}
		return !p.due.After(e.now)
	})
	inputs = append(inputs, hero.Tick{Frame: frame, Planner: e.outlook(memory.SlotPlanner), Reflex: e.outlook(memory.SlotReflex)})
	for i := 0; i < len(inputs); i++ {
		began := time.Now()
		fx := e.hero.Step(inputs[i])
		e.spent += time.Since(began)
		if fx.Act != nil {
			e.act = fx.Act
		}
		for _, row := range fx.Rows {
			if e.Watch != nil {
				e.Watch(row)
			}
		}
		for _, q := range fx.Questions {
			answer, late, err := e.ask(ctx, q)
			switch {
			case err != nil:
				return err
			case late:
				e.pending = append(e.pending, pending{e.now.Add(e.Latency), answer})
			default:
				inputs = append(inputs, answer)
			}
		}
		if i == len(inputs)-1 && e.hero.Held() {
			inputs = append(inputs, hero.Deadline{})
		}
	}
	if e.hero.Decided() > decided {
		e.deciding += e.spent
	}
	return ctx.Err()
}

// ask answers a question from the transcript, or else from the slot's chain. A late answer is due after the latency.
func (e *episode) ask(ctx context.Context, q hero.Question) (answer hero.Answer, late bool, err error) {
	result, replayed := e.transcript.replay(q.Question)
	switch {
	case replayed:
		e.spent += result.Took
	case e.Latency == 0:
		result, err = e.askWaiting(ctx, q)
	default:
		result, err = e.askSimulated(ctx, q)
	}
	if err != nil {
		return answer, false, err
	}
	if result.Notice != "" && e.Notice != nil {
		e.Notice(e.seed, result.Notice)
	}
	if result.Requested {
		hour := int(e.now.Sub(epoch) / time.Hour)
		e.hours = append(e.hours, make([]int, max(hour+1-len(e.hours), 0))...)
		e.hours[hour] += 1 + result.Retries
		if e.Calls != nil && !replayed {
			e.Calls.Add(int64(1 + result.Retries))
		}
	}
	result.Took = e.Latency
	late = result.Requested && e.Latency > 0 && (q.Slot == memory.SlotPlanner || e.Latency > client.TimeToAnswer(e.Tick))
	return hero.Answer{ID: q.ID, Result: result}, late, nil
}

// askWaiting holds the game until there is an answer, however long the real quota makes that.
func (e *episode) askWaiting(ctx context.Context, q hero.Question) (brain.Result, error) {
	result, err := e.chains[q.Slot].AskWithRetry(ctx, q.Question)
	if err == nil && ctx.Err() == nil {
		e.transcript.add(result)
	}
	e.spent += result.Took
	return result, err
}

// askSimulated asks once, under a quota that is kept by the episode's clock.
func (e *episode) askSimulated(ctx context.Context, q hero.Question) (brain.Result, error) {
	began := time.Now()
	result := e.chains[q.Slot].Ask(ctx, func() time.Time { return e.now }, false, q.Question)
	if result.Fatal {
		return result, fmt.Errorf("%s: %w", result.Spec, result.Err)
	}
	e.spent += time.Since(began)
	return result, nil
}
