package doctor

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/adapter/line"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner"
	"github.com/errant/errant/internal/planner/predict"
	"github.com/errant/errant/internal/world"
	"github.com/errant/errant/internal/worldparse"
)

const (
	// A visit ends after maxTicks, or at the first tick after maxDuration.
	maxTicks      = 300
	maxDuration   = 10 * time.Second
	maxUnanswered = 20
	// nonsense is sent once, at tick nonsenseAt, to see that it is refused.
	nonsense, nonsenseAt = world.Do("doctor"), 3
)

// Report is what a visit found.
type Report struct {
	World    string    `json:"world"`
	Ticks    int       `json:"ticks"`
	Findings []Finding `json:"findings"`
	// Lag is by how many ticks the acts arrived late, and TickMS is as the server gave it.
	Lag    predict.Lag `json:"lag"`
	TickMS float64     `json:"tick_ms"`
	// Unplanned says, by id, why the hero has no plan for a milestone.
	Unplanned map[string]string `json:"unplanned"`
}

type visit struct {
	audit
	Report
	wire    *line.Wire
	hero    *hero.Hero
	timeout time.Duration
	// unanswered counts the latest ticks that have had no result.
	unanswered int
}

// Visit plays a new hero, which leaves no memories. The timeout is how long the server may be silent.
// The error is for a server that cannot be reached, or that turns the hero away.
func Visit(ctx context.Context, address line.Address, password string, timeout time.Duration) (Report, error) {
	dialling, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	wire, err := address.Dial(dialling)
	if err != nil {
		return Report{}, fmt.Errorf("cannot reach %s: %w", address, err)
	}
	defer wire.Close()
	defer context.AfterFunc(ctx, func() { _ = wire.Close() })()
	hello := worldparse.Hello{Protocol: worldparse.Version, Name: "doctor_" + strings.ToLower(rand.Text()[:6]), Token: rand.Text(), Password: password}
	v := &visit{
		audit: audit{seen: map[string]int{}, sent: map[int]world.Act{}, findings: []Finding{}},
		wire:  wire, hero: hero.New(hero.Config{Name: hello.Name, Quiet: true}), timeout: timeout,
	}
	err = wire.Send(hello)
	if err == nil {
		err = v.play(ctx)
	}
	v.Findings, v.Unplanned, v.Lag = v.findings, map[string]string{}, v.hero.Summary().Lag
	if v.mem != nil {
		v.Unplanned = planner.New(v.mem, hello.Name).Goals.Unplannable()
	}
	return v.Report, err
}

func (v *visit) play(ctx context.Context) error {
	var silent atomic.Bool
	// Only a welcome or a tick puts it off, so a server that says nothing but other things is given up too.
	watchdog := time.AfterFunc(v.timeout, func() {
		silent.Store(true)
		_ = v.wire.Close()
	})
	defer watchdog.Stop()
	for began := time.Now(); v.Ticks < maxTicks && !v.hero.Over() && (v.Ticks <= 2*nonsenseAt || time.Since(began) < maxDuration); {
		line, err := v.wire.ReceiveLine()
		v.line++
		switch {
		case ctx.Err() != nil:
			return nil // The user has stopped it, and gets what was found so far.
		case errors.Is(err, worldparse.ErrBadLine):
			v.breach("", "%v", err)
			if v.mem != nil {
				v.skip()
			}
			continue
		case err != nil:
			v.ended(silent.Load())
			return nil // It is a finding.
		}
		switch msg := v.read(line).(type) {
		case worldparse.Farewell:
			return msg
		case worldparse.Welcome:
			v.welcome(msg)
		case world.Frame:
			v.answer(msg)
		default:
			if v.mem == nil || !bytes.Contains(line, []byte(`"tick"`)) && !bytes.Contains(line, []byte(`"you"`)) {
				continue
			}
			v.skip()
		}
		watchdog.Reset(max(v.timeout, time.Duration(3*min(v.TickMS, 1e5))*time.Millisecond))
	}
	return nil
}

func (v *visit) ended(silent bool) {
	awaited := "the next tick"
	if v.mem == nil {
		awaited = "a welcome that could be read"
	}
	if silent {
		v.breach("", "the server went silent before %s; each line must end in a newline, and be flushed", awaited)
	} else {
		v.breach("", "the server closed the connection before %s, and sent no error", awaited)
	}
}

func (v *visit) welcome(w worldparse.Welcome) {
	if v.mem != nil {
		v.breach("type", "a connection has one welcome")
		return
	}
	if w.Protocol != worldparse.Version {
		v.breach("protocol", "it must be %d", worldparse.Version)
	}
	if w.TickMS < 0 {
		v.breach("tick_ms", "it is zero or more")
	}
	v.World, v.TickMS, v.mem = world.Clip(w.World, 80), w.TickMS, memory.Restore(memory.Snapshot{})
	v.hero.Step(hero.Arrival{World: w.World, TickMS: w.TickMS, Rulebook: w.Rulebook, Memory: v.mem})
	v.checkRulebook(w.Rulebook)
}

func (v *visit) answer(f world.Frame) {
	v.Ticks++
	if v.mem == nil {
		v.breach("type", "a tick came before any welcome that could be read")
		return
	}
	if f.Rulebook != nil {
		if err := v.mem.Book.Merge(*f.Rulebook).CheckSize(); err != nil {
			v.breach("rules", "the hero refuses them: %v", err)
		}
	}
	// In real time an act may miss its tick now and then, but not so many in a row.
	v.unanswered++
	if f.Result != nil || v.previous == nil {
		v.unanswered = 0
	} else if !f.Ends() && (v.TickMS <= 0 || v.unanswered > maxUnanswered) {
		v.breach("result", "the tick does not say how the last act went")
	}
	fx := v.hero.Step(hero.Tick{Frame: f})
	if !f.Ends() {
		v.tick(f)
	}
	if fx.Act != nil && v.Ticks == nonsenseAt {
		fx.Act = &world.Act{ID: fx.Act.ID, Do: nonsense}
	}
	v.send(fx.Act)
}

// skip answers a tick that could not be read, since a server in lockstep is waiting.
func (v *visit) skip() {
	v.Ticks, v.previous = v.Ticks+1, nil
	v.send(v.hero.Step(hero.Unread{}).Act)
}

func (v *visit) send(act *world.Act) {
	if act != nil {
		v.sent[act.ID] = *act
		_ = v.wire.Send(*act) // The next read says why it failed.
	}
}
