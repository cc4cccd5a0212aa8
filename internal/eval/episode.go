// Package eval plays episodes without sockets or a clock, and reports on them.
//
// An episode joins the game's Tick to the hero's Step, in lockstep. Time is
// simulated, so that a model's latency and quota can be tried over a whole day
// in seconds. A [Comparison] plays several brains on the same seeds, and keeps each
// episode in a [Journal] so that it can be resumed.
package eval

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/brain"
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
	// Lag delays the hero's acts. SeedLag, if set, gives each seed its own in place of that.
	Lag     Lag
	SeedLag func(seed uint64) (least, most int)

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
	// Lag is what the episode was played with.
	Lag Lag `json:"lag,omitzero"`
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

// Play plays one episode. Its error is a brain that cannot go on, or the end of ctx.
func (s Setup) Play(ctx context.Context, seed uint64) (Episode, error) {
	d, err := s.NewDriver(seed)
	if err != nil {
		return Episode{}, err
	}
	game, name := s.Game(seed), s.Hero.Name
	game.Join(name)
	h := d.Start(game.Rulebook(), memory.Restore(memory.Snapshot{}))
	stood, acts := map[world.Place]bool{}, map[string]world.Act{}
	for range s.Ticks {
		frame := game.Frame(name)
		stood[frame.You.Place()] = true
		act, err := d.Act(ctx, frame)
		if err != nil {
			return Episode{}, err
		}
		if h.Over() || !s.PlayOn && h.Finished() {
			break
		}
		acts[name] = act
		game.Tick(acts)
	}
	return Episode{
		Seed: seed, Lag: d.setup.Lag, Summary: h.Summary(), Finished: h.Finished(), CallsByHour: d.hours, Deciding: d.deciding,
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
