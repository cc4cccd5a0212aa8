// Package eval plays episodes without sockets or a clock, and reports on them.
//
// An episode joins the game's Step to the hero's Step, in lockstep. Time is
// simulated, so that a model's latency and quota can be tried over a whole day
// in seconds.
package eval

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/games"
	"github.com/errant/errant/internal/memory"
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

	Hero            client.Config
	Planner, Reflex []brain.Choice
	// Terms get a new ledger and seed for each episode.
	Terms brain.Terms
	// Latency is how long a language model takes, in simulated time. With
	// none, the game waits for each answer.
	Latency time.Duration

	// Watch, if set, sees every row that the hero would store.
	Watch func(memory.Row)
	// Notice, if set, is told when a model rests or returns. Episodes call it at the same time.
	Notice func(seed uint64, text string)
}

// Episode is the outcome of one seed.
type Episode struct {
	Seed uint64 `json:"seed"`
	client.Summary
	// Explored is the share of walkable cells that the hero stood on.
	Explored float64 `json:"explored"`
	// Finished is true if every milestone was reached.
	Finished bool `json:"finished"`
	// CallsByHour counts the model calls in each simulated hour.
	CallsByHour []int `json:"calls_by_hour,omitempty"`
}

// dawn is when every episode begins: the start of a quota's day.
var dawn = brain.DayStart(time.Date(2027, time.January, 12, 12, 0, 0, 0, time.UTC))

type episode struct {
	Setup
	seed    uint64
	hero    *client.Hero
	rosters map[string]*brain.Roster
	now     time.Time
	pending []pending
	hours   []int
	act     *world.Act
}

type pending struct {
	due time.Time
	client.Answer
}

// Play plays one episode. Its error is a brain that is set up wrongly, or the end of ctx.
func (s Setup) Play(ctx context.Context, seed uint64) (Episode, error) {
	e := &episode{Setup: s, seed: seed, now: dawn, rosters: map[string]*brain.Roster{}}
	if err := e.seat(); err != nil {
		return Episode{}, err
	}
	game, name := s.Game(seed), s.Hero.Name
	game.Join(name)
	e.hero.Step(client.Arrival{TickMS: float64(s.Tick.Milliseconds()), Rules: game.Rules(), Memory: memory.Restore(memory.Snapshot{})})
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
		game.Step(acts)
		e.now = e.now.Add(s.Tick)
	}
	return Episode{
		Seed: seed, Summary: e.hero.Summary(), Finished: e.hero.Finished(), CallsByHour: e.hours,
		Explored: min(float64(len(stood))/float64(game.Walkable()), 1),
	}, nil
}

func (e *episode) seat() error {
	terms := e.Terms
	terms.Ledger, terms.Seed = &brain.MemoryLedger{}, 2*e.seed
	for _, slot := range [...]string{memory.SlotPlanner, memory.SlotReflex} {
		list := e.Planner
		if terms.Seed++; slot == memory.SlotReflex {
			list = e.Reflex
		}
		if len(list) == 0 {
			continue
		}
		roster, err := brain.NewRoster(list, terms)
		if err != nil {
			return err
		}
		e.rosters[slot] = roster
	}
	cfg := e.Hero
	cfg.Planner, cfg.Reflex = client.SlotOf(e.rosters[memory.SlotPlanner]), client.SlotOf(e.rosters[memory.SlotReflex])
	cfg.Planner.Waits = cfg.Planner.Waits || cfg.Planner.Reads && e.Latency == 0
	e.hero = client.New(cfg)
	return nil
}

func (e *episode) outlook(slot string) brain.Outlook {
	if r := e.rosters[slot]; r != nil {
		return r.Outlook(e.now, false)
	}
	return brain.Outlook{}
}

// tick delivers the answers that are due and then a frame, and leaves the hero's act in e.act.
func (e *episode) tick(ctx context.Context, frame world.Frame) error {
	e.act = nil
	inputs := []client.Input{}
	e.pending = slices.DeleteFunc(e.pending, func(p pending) bool {
		if !p.due.After(e.now) {
			inputs = append(inputs, p.Answer)
		}
		return !p.due.After(e.now)
	})
	inputs = append(inputs, client.Tick{Frame: frame, Planner: e.outlook(memory.SlotPlanner), Reflex: e.outlook(memory.SlotReflex)})
	for i := 0; i < len(inputs); i++ {
		fx := e.hero.Step(inputs[i])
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
			inputs = append(inputs, client.Deadline{})
		}
	}
	return ctx.Err()
}

func (e *episode) ask(ctx context.Context, q client.Question) (answer client.Answer, late bool, err error) {
	roster := e.rosters[q.Slot]
	result := roster.Ask(ctx, func() time.Time { return e.now }, false, q.Question)
	if result.Fatal {
		return answer, false, fmt.Errorf("%s: %w", result.Spec, result.Err)
	}
	if result.Notice != "" && e.Notice != nil {
		e.Notice(e.seed, result.Notice)
	}
	if result.Requested {
		hour := int(e.now.Sub(dawn) / time.Hour)
		e.hours = append(e.hours, make([]int, max(hour+1-len(e.hours), 0))...)
		e.hours[hour]++
		result.Took = e.Latency
	}
	late = result.Requested && e.Latency > 0 && (q.Slot == memory.SlotPlanner || e.Latency >= e.Tick)
	return client.Answer{ID: q.ID, Result: result}, late, nil
}
