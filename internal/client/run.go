package client

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/errant/errant/internal/brain"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/world"
)

const (
	// saveEvery is how often the store is given a snapshot.
	saveEvery = 400 * time.Millisecond
	// firstAnswerTimeout is how long a run that is ending waits to learn whether its model works at all.
	firstAnswerTimeout = 3 * time.Second
)

// TimeToAnswer is how much of a tick a reflex may take. The rest is left for the act to travel in.
func TimeToAnswer(tick time.Duration) time.Duration { return tick * 7 / 10 }

// Session is everything that a Hero needs to play live.
type Session struct {
	hero.Config
	Server Server
	Store  *store.Store
	// Brains are those that a slot may hold, by name. Slots names the two that
	// start. A name that is not in Brains is the built-in policy.
	Brains map[string]*quota.FallbackChain
	Slots  map[string]string
	// Ticks ends the run after so many, unless it is zero.
	Ticks int
	// MinTick is the least time between two acts to a server in lockstep, which would otherwise run as fast as it can.
	MinTick time.Duration
	// DialForever never gives up on a server that has not yet answered.
	DialForever bool
	Log         *slog.Logger

	// Publish is given each new View, and must not wait. Watched reports
	// whether somebody is looking, and Orders brings what they ask. Each may be nil.
	Publish func(*View)
	Watched func() bool
	Orders  <-chan Order
}

// Order is a Command, a change of brain or a visit, with somewhere to say why it cannot be done.
type Order struct {
	hero.Command
	// Slot and Brain put one of the session's Brains, or the built-in policy, in a slot.
	Slot  string `json:"slot,omitempty"`
	Brain string `json:"brain,omitempty"`
	// Visit is called on the hero's own goroutine, between two steps. It must be quick, and change nothing.
	Visit func(*hero.Hero) `json:"-"`
	// Verdict gets one value, and must have room for it.
	Verdict chan<- error `json:"-"`
}

// SlotOf describes a chain, which may be nil. Only a language model is too slow to wait for.
func SlotOf(r *quota.FallbackChain) hero.Slot {
	if r == nil {
		return hero.Slot{}
	}
	return hero.Slot{Kind: r.Kind(), Reads: r.Reads(), Judges: r.Judges(), Waits: !r.Reads(), Sizes: r.Sizes()}
}

// reader is the goroutine that owns the Hero. It never waits for a model, a disk or a browser.
type reader struct {
	Session
	hero    *hero.Hero
	callers map[string]*caller
	answers chan hero.Answer

	// world and tickMS are from the latest welcome, once one has arrived.
	arrived bool
	world   string
	tickMS  float64

	// unpublished are the rows for the next view.
	unpublished []memory.Row

	acts      chan world.Act // the present connection's
	link      Link
	pace      Pace
	deadline  *time.Timer
	lastFrame time.Time
	saved     time.Time
	unproven  bool // a model has been asked, and none has answered yet
	proven    bool
	swapped   bool // after a swap, a brain that is set up wrongly is paused and does not end the run
}

// Run plays until the game is over, Ticks have passed or ctx ends, none of
// which is an error. The Summary holds however the run ends.
func Run(ctx context.Context, s Session) (hero.Summary, error) {
	s.Slots = map[string]string{memory.SlotPlanner: s.Slots[memory.SlotPlanner], memory.SlotReflex: s.Slots[memory.SlotReflex]}
	s.Planner, s.Reflex = SlotOf(s.Brains[s.Slots[memory.SlotPlanner]]), SlotOf(s.Brains[s.Slots[memory.SlotReflex]])
	r := &reader{Session: s, hero: hero.New(s.Config), callers: map[string]*caller{}, answers: make(chan hero.Answer), deadline: time.NewTimer(time.Hour)}
	r.deadline.Stop()

	for _, chain := range s.Brains {
		chain.Refresh(chain.Now())
	}
	ctx, stop := context.WithCancel(ctx)
	workers := group{stop: stop}
	reports := make(chan report, 64)
	workers.start(func() { (&link{Session: s, workers: &workers, reports: reports}).run(ctx) })
	workers.start(func() { refresh(ctx, s.Brains) })
	for _, slot := range [...]string{memory.SlotPlanner, memory.SlotReflex} {
		c := &caller{calls: make(chan call, 1)}
		c.renew(ctx)
		r.callers[slot] = c
		workers.start(func() { c.run(ctx, r.answers) })
	}
	var err error
	workers.start(func() {
		defer stop()
		err = r.loop(ctx, reports)
		if err == nil && r.unproven && ctx.Err() == nil {
			err = r.awaitFirstAnswer(ctx)
		}
	})
	if crash := workers.wait(); crash != nil {
		return hero.Summary{Name: s.Name}, crash // What the hero holds may be half changed, so it is not saved.
	}
	for _, c := range r.callers {
		if c.undelivered != nil {
			r.hero.Step(hero.Disconnect{})
			r.step(*c.undelivered) // A request that was cut short still counts.
		}
	}
	r.step(hero.Leave{})
	r.link = Link{State: LinkClosed}
	r.save()
	r.publish()
	return r.hero.Summary(), err
}

func (r *reader) loop(ctx context.Context, reports <-chan report) (err error) {
	idle := time.NewTicker(time.Second)
	defer idle.Stop()
	for err == nil && !r.hero.Over() && (r.Ticks == 0 || r.hero.Ticks() < r.Ticks || r.hero.Held()) {
		select {
		case <-ctx.Done():
			return nil
		case rep := <-reports:
			err = r.catchUp(rep, reports)
		case answer := <-r.answers:
			err = r.handleAnswer(answer)
		case <-r.deadline.C:
			r.step(hero.Deadline{})
		case order := <-r.Orders:
			verdict := r.order(ctx, order)
			r.save()
			r.publish() // Whoever is answered can then see what came of it.
			order.Verdict <- verdict
			continue
		case <-idle.C:
		}
		if time.Since(r.saved) >= saveEvery {
			r.save()
		}
		r.publish()
	}
	return err
}

// step feeds the Hero, and carries out the effects without waiting for any.
func (r *reader) step(in hero.Input) hero.Effects {
	fx := r.hero.Step(in)
	if fx.Act != nil {
		r.deadline.Stop()
		offer(r.acts, *fx.Act)
	}
	for _, q := range fx.Questions {
		chain := r.Brains[r.Slots[q.Slot]]
		r.unproven = r.unproven || (chain.Reads() || chain.Judges()) && !r.proven
		r.callers[q.Slot].calls <- call{q, r.callers[q.Slot].ctx, chain, r.watched(), r.awaits(q.Slot)}
	}
	if len(fx.Rows) > 0 {
		r.Store.Put(r.world, fx.Rows, nil)
		r.unpublished = append(r.unpublished, fx.Rows...)
	}
	for _, notice := range fx.Notices {
		r.Log.Info(notice)
	}
	return fx
}

// catchUp handles a report. After a stall the ticks come in a rush, and each is given a moment to be followed by a newer one,
// so that only the newest gets an act.
func (r *reader) catchUp(rep report, reports <-chan report) error {
	const stallTicks, momentShare = 2, 8
	tick := time.Duration(r.tickMS * float64(time.Millisecond))
	stalled := rep.frame != nil && tick > 0 && !r.lastFrame.IsZero() && rep.at.Sub(r.lastFrame) > stallTicks*tick
	last := func() bool { return r.Ticks > 0 && r.hero.Ticks()+1 >= r.Ticks } // The rush must not carry the run past its end.
	for until := time.Now().Add(tick); stalled && rep.frame != nil && !last() && time.Now().Before(until); {
		select {
		case next := <-reports:
			if err := r.handleReport(rep, next.frame != nil); err != nil {
				return err
			}
			rep = next
		case <-time.After(tick / momentShare):
			stalled = false
		}
	}
	return r.handleReport(rep, len(reports) > 0)
}

func (r *reader) handleReport(rep report, more bool) error {
	switch {
	case rep.fatal != nil:
		return rep.fatal
	case rep.frame != nil:
		began, lockstep := time.Now(), r.tickMS <= 0
		stale := more && !lockstep
		r.lastFrame = rep.at
		r.step(hero.Tick{Frame: *rep.frame, Stale: stale, Planner: r.outlook(memory.SlotPlanner), Reflex: r.outlook(memory.SlotReflex)})
		r.pace.Spent += time.Since(began)
		if stale {
			r.pace.Skipped++
		}
		for slot, name := range r.Slots {
			if chain := r.Brains[name]; chain != nil {
				if wants, known := r.hero.Wants(slot); known { // Otherwise it keeps its place in the queue.
					chain.Want(chain.Now(), wants)
				}
			}
		}
		if r.hero.Held() && !lockstep {
			r.deadline.Reset(TimeToAnswer(time.Duration(r.tickMS*float64(time.Millisecond))) - time.Since(rep.at))
		}
	case rep.unread:
		r.step(hero.Unread{})
	case rep.arrival != nil:
		if rep.arrival.Memory != nil && r.arrived {
			r.step(hero.Leave{})
			r.publish() // Its rows belong to the world that is being left.
		}
		r.save()
		r.acts, r.link = rep.acts, Link{State: LinkOpen}
		r.arrived, r.world, r.tickMS = true, rep.arrival.World, rep.arrival.TickMS
		r.step(*rep.arrival)
	default:
		r.acts, r.link = nil, rep.link
		r.step(hero.Disconnect{})
	}
	return nil
}

func (r *reader) handleAnswer(a hero.Answer) error {
	a.Fatal = a.Fatal && !r.swapped
	r.step(a)
	if a.Requested {
		r.unproven, r.proven = false, true
	}
	if a.Fatal {
		return fmt.Errorf("%s: %w", a.Spec, a.Err)
	}
	return nil
}

// awaitFirstAnswer keeps a very short run from hiding a refused key.
func (r *reader) awaitFirstAnswer(ctx context.Context) error {
	r.hero.Step(hero.Disconnect{})
	select {
	case a := <-r.answers:
		return r.handleAnswer(a)
	case <-time.After(firstAnswerTimeout):
	case <-ctx.Done():
	}
	return nil
}

func (r *reader) watched() bool { return r.Watched != nil && r.Watched() }

func (r *reader) outlook(slot string) brain.Outlook {
	if chain := r.Brains[r.Slots[slot]]; chain != nil {
		now := chain.Now()
		for _, notice := range chain.Notices(now) {
			r.Log.Info(notice)
		}
		o := chain.Outlook(now, r.watched())
		o.Goal = o.Goal || o.Soon && r.awaits(slot)
		return o
	}
	return brain.Outlook{}
}

// awaits reports whether the game stands still for a slot's answer, and so can wait for the minute's limit too.
func (r *reader) awaits(slot string) bool {
	return r.tickMS <= 0 && (slot == memory.SlotReflex || r.Planner.Waits)
}

func (r *reader) save() {
	r.saved = time.Now()
	if r.arrived {
		r.Store.Put(r.world, nil, r.hero.Snapshot())
	}
}
