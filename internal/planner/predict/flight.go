package predict

import (
	"iter"
	"maps"
	"slices"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/planner/feedback"
	"github.com/errant/errant/internal/world"
)

const (
	// maxFlying is how many acts are kept for their results.
	maxFlying = 128
	// patience is how many ticks past its time a result is waited for, from a server that does not report on waits.
	// One that does always says something of a later act.
	patience = 16
	// graceTicks is how long past its time an act is left a clear run.
	graceTicks = 3
	// probeTicks is the longest that a hero with nothing to do sends nothing.
	probeTicks = 10
)

// Flight numbers the acts of one connection, and follows each until its result comes. The zero Flight is ready.
type Flight struct {
	meter lagMeter
	// lastID is that of the latest act, and lastFrame the count of frames when it left.
	lastID, lastFrame int
	acts              []flying
	// frames counts those of this connection, and tick and you are of the latest.
	frames, tick int
	you          world.You
	// reports is true once the server has sent a result, and reportsWaits once it has for a wait.
	reports, reportsWaits bool
	// queues is true if the server drops no act. Began is then where the hero stood when the oldest in flight had its turn.
	queues bool
	began  world.Place
}

// flying is an act whose result has not come.
type flying struct {
	feedback.Sent
	// frame is the count of frames when it left.
	frame int
	// landed means that it has had its tick, as far as can be told without a result.
	landed bool
	// unsure means that it cannot be undone, and its result may have been in a tick that the hero missed.
	unsure bool
}

// Lag is as measured so far.
func (f *Flight) Lag() Lag { return f.meter.Lag }

// Add gives an act its id.
func (f *Flight) Add(sent feedback.Sent) world.Act {
	f.lastID++
	sent.ID, f.lastFrame = f.lastID, f.frames
	if len(f.acts) == maxFlying {
		oldest := max(slices.IndexFunc(f.acts, func(a flying) bool { return a.Do == world.DoWait }), 0)
		f.acts = slices.Delete(f.acts, oldest, oldest+1)
	}
	if f.queues {
		f.enqueue(&sent)
	}
	f.acts = append(f.acts, flying{Sent: sent, frame: f.frames})
	return sent.Act
}

// Forget gives up on the acts in flight, because the connection is lost.
func (f *Flight) Forget() { f.acts = nil }

// Land follows memory.Observe. It returns the act whose result the frame has, or nil, and the earlier ones that the server has dropped.
func (f *Flight) Land(m *memory.Memory) (reported *feedback.Sent, dropped []world.Act) {
	before, missed := f.you, max(m.Now-f.tick-1, 0)
	f.frames, f.tick, f.you = f.frames+1, m.Now, m.You
	i := slices.IndexFunc(f.acts, func(a flying) bool { return m.Result != nil && a.ID == m.Result.ID })
	f.queues = m.Book.Queues
	if f.queues {
		return f.dequeue(m, i), nil
	}
	f.presume(missed, m.Result == nil && before.Busy == 0 && m.You.Busy > 0)
	if i < 0 {
		return nil, nil
	}
	for _, a := range f.acts[:i] {
		// If work has changed the bag, it is only the result that was lost.
		if !a.landed && (!Works(a.Do) || maps.Equal(a.Bag, before.Bag)) {
			dropped = append(dropped, a.Act)
		}
	}
	a := f.acts[i]
	f.acts = slices.Delete(f.acts, 0, i+1)
	f.reports, f.reportsWaits = true, f.reportsWaits || a.Do == world.DoWait
	if !a.landed {
		f.meter.add(f.age(a) - 1)
	}
	if !a.landed && f.age(a) > 1 {
		a.LandedLate(m, before.Place())
	}
	return &a.Sent, dropped
}

// presume marks the acts that have had their tick with no result: those that were due in some ticks that the hero has missed,
// and one that has just made it busy, on a server that reports only when the work ends.
func (f *Flight) presume(missed int, begun bool) {
	for i := range f.acts {
		switch a := &f.acts[i]; {
		case a.landed:
		case begun && a.Do != world.DoWait:
			a.landed, begun = true, false
			f.meter.add(f.age(*a) - 1)
		case missed > 0 && f.age(*a)+missed > f.meter.Usual+1:
			a.landed, a.unsure = !final(a.Do), final(a.Do)
		}
	}
}

// age is 1 on the frame after the one that an act answers.
func (f *Flight) age(a flying) int { return f.frames - a.frame }

// pending yields, oldest first, the acts but waits that may yet be carried out.
func (f *Flight) pending() iter.Seq[flying] {
	return func(yield func(flying) bool) {
		if !f.queues && !f.reports && f.frames > patience {
			return
		}
		for _, a := range f.acts {
			awaited := f.queues || f.reportsWaits || f.age(a) <= f.meter.Most+patience
			if a.Do != world.DoWait && !a.landed && awaited && !yield(a) {
				return
			}
		}
	}
}

// Hushed reports whether a wait is better not sent now. Where the lag varies, it could arrive in the same tick as an act
// in flight, which the server would then drop, or hold up the next. Once in a while one goes anyway, to measure the lag.
func (f *Flight) Hushed() bool {
	if f.queues {
		return false
	}
	lag := f.meter.Lag
	for a := range f.pending() {
		if overdue := f.age(a) - lag.Most; overdue > 0 {
			return f.reports && overdue <= graceTicks
		}
		return lag.Jitter() > 0
	}
	return lag.Jitter() > 0 && f.frames-f.lastFrame < probeTicks
}

// Holds reports whether an act must wait for those in flight.
func (f *Flight) Holds(act world.Act) bool {
	for a := range f.pending() {
		same := a.Same(act)
		switch {
		case final(act.Do) && same:
			return true
		case final(act.Do) && act.Do != world.DoMake && Works(a.Do), bound(act.Do):
			return true
		case f.meter.Jitter() > 0 && !same && (Works(a.Do) && f.age(a) <= f.meter.Jitter() || Works(act.Do) && a.Do == world.DoMove):
			return true
		}
	}
	return false
}

// Works reports whether an act is any but a step, a blow or a wait.
func Works(do world.Do) bool { return do != world.DoMove && do != world.DoAttack && do != world.DoWait }

// final reports whether an act cannot be undone.
func final(do world.Do) bool { return Works(do) && do != world.DoGather && do != world.DoTalk }

// bound reports whether an act would do harm a few cells from where it is meant, and so waits for all before it.
func bound(do world.Do) bool { return do == world.DoDrop || do == world.DoApply || do == world.DoSell }
