package eval

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/world"
)

// epoch is when every episode begins: the start of a quota's day.
var epoch = quota.DayStart(time.Date(2027, time.January, 12, 12, 0, 0, 0, time.UTC))

// Driver runs a hero and its brains for one episode, in simulated time. The caller runs the game.
type Driver struct {
	setup    Setup
	seed     uint64
	hero     *hero.Hero
	chains   map[string]*quota.FallbackChain
	now      time.Time
	wire     *wire
	commands []hero.Input
	pending  []pending
	hours    []int
	// spent is the real time of this tick, without any wait for a quota.
	spent, deciding time.Duration
}

type pending struct {
	due time.Time
	hero.Answer
}

// NewDriver makes the brains of one episode. Call [Driver.Start] next.
func (s Setup) NewDriver(seed uint64) (*Driver, error) {
	chains, err := s.Chains(seed)
	if err != nil {
		return nil, err
	}
	if s.SeedLag != nil {
		s.Lag.Least, s.Lag.Most = s.SeedLag(seed)
	}
	return &Driver{setup: s, seed: seed, chains: chains, now: epoch}, nil
}

// Start brings a new hero into a game, with a memory. Calling it again is a restart
// of the program without --mission: the hero has only what that memory holds.
func (d *Driver) Start(rules world.Rulebook, mem *memory.Memory) *hero.Hero {
	cfg := d.setup.Hero
	if d.hero != nil {
		cfg.Mission, d.pending = nil, nil
	}
	cfg.Planner, cfg.Reflex = client.SlotOf(d.chains[memory.SlotPlanner]), client.SlotOf(d.chains[memory.SlotReflex])
	cfg.Parser = brain.ParserOf(d.setup.Planner)
	cfg.Planner.Waits = cfg.Planner.Waits || cfg.Planner.Reads && d.setup.Latency == 0
	d.hero, d.wire = hero.New(cfg), newWire(d.setup.Lag, d.seed)
	d.hero.Step(hero.Arrival{TickMS: float64(d.setup.Tick.Milliseconds()), Rulebook: rules, Memory: mem})
	return d.hero
}

// Command has the hero given a command before its next frame.
func (d *Driver) Command(c hero.Command) { d.commands = append(d.commands, c) }

func (d *Driver) outlook(slot string) brain.Outlook {
	if r := d.chains[slot]; r != nil && d.setup.Latency > 0 {
		return r.Outlook(d.now, false)
	}
	return brain.Outlook{Goal: true, User: true}
}

// Act delivers the commands and answers that are due and then a frame, and returns the act that reaches the game for its next tick.
// Its error is a brain that cannot go on, or the end of ctx.
func (d *Driver) Act(ctx context.Context, frame world.Frame) (world.Act, error) {
	var sent *world.Act
	decided, inputs := d.hero.Decided(), d.commands
	d.spent, d.commands = 0, nil
	d.pending = slices.DeleteFunc(d.pending, func(p pending) bool {
		if !p.due.After(d.now) {
			inputs = append(inputs, p.Answer)
		}
		return !p.due.After(d.now)
	})
	inputs = append(inputs, hero.Tick{Frame: frame, Planner: d.outlook(memory.SlotPlanner), Reflex: d.outlook(memory.SlotReflex)})
	for i := 0; i < len(inputs); i++ {
		began := time.Now()
		fx := d.hero.Step(inputs[i])
		d.spent += time.Since(began)
		sent = cmp.Or(fx.Act, sent)
		for _, row := range fx.Rows {
			if d.setup.Watch != nil {
				d.setup.Watch(row)
			}
		}
		for _, q := range fx.Questions {
			answer, late, err := d.ask(ctx, q)
			switch {
			case err != nil:
				return world.Act{}, err
			case late:
				d.pending = append(d.pending, pending{d.now.Add(d.setup.Latency), answer})
			default:
				inputs = append(inputs, answer)
			}
		}
		if i == len(inputs)-1 && d.hero.Held() {
			inputs = append(inputs, hero.Deadline{})
		}
	}
	if d.hero.Decided() > decided {
		d.deciding += d.spent
	}
	d.now = d.now.Add(d.setup.Tick)
	return d.wire.carry(sent), ctx.Err()
}

// ask answers a question from the transcript, or else from the slot's chain. A late answer is due after the latency.
func (d *Driver) ask(ctx context.Context, q hero.Question) (answer hero.Answer, late bool, err error) {
	result, replayed := d.setup.transcript.replay(q.Question)
	switch {
	case replayed:
		d.spent += result.Took
	case d.setup.Latency == 0:
		result, err = d.askWaiting(ctx, q)
	default:
		result, err = d.askSimulated(ctx, q)
	}
	if err != nil {
		return answer, false, err
	}
	if result.Notice != "" && d.setup.Notice != nil {
		d.setup.Notice(d.seed, result.Notice)
	}
	if result.Requested {
		hour := int(d.now.Sub(epoch) / time.Hour)
		d.hours = append(d.hours, make([]int, max(hour+1-len(d.hours), 0))...)
		d.hours[hour] += 1 + result.Retries
		if d.setup.Calls != nil && !replayed {
			d.setup.Calls.Add(int64(1 + result.Retries))
		}
	}
	result.Took = d.setup.Latency
	late = result.Requested && d.setup.Latency > 0 && (q.Slot == memory.SlotPlanner || d.setup.Latency > client.TimeToAnswer(d.setup.Tick))
	return hero.Answer{ID: q.ID, Result: result}, late, nil
}

// askWaiting holds the game until there is an answer, however long the real quota makes that.
func (d *Driver) askWaiting(ctx context.Context, q hero.Question) (brain.Result, error) {
	result, err := d.chains[q.Slot].AskWithRetry(ctx, q.Question)
	if err == nil && ctx.Err() == nil {
		d.setup.transcript.add(result)
	}
	d.spent += result.Took
	return result, err
}

// askSimulated asks once, under a quota that is kept by the episode's clock.
func (d *Driver) askSimulated(ctx context.Context, q hero.Question) (brain.Result, error) {
	began := time.Now()
	result := d.chains[q.Slot].Ask(ctx, func() time.Time { return d.now }, false, q.Question)
	if result.Fatal {
		return result, fmt.Errorf("%s: %w", result.Spec, result.Err)
	}
	d.spent += time.Since(began)
	return result, nil
}
