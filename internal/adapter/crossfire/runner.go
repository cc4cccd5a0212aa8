package crossfire

import (
	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const (
	// commandTicks is how long the server may take over one command, as when the hero is paralysed.
	commandTicks = 100
	// A frame waits up to actTicks for the act of the one before, so that the hero never acts on old news.
	actTicks = 25
)

// runner carries out the hero's acts, one at a time, and keeps the result for
// the next frame. It knows when each stage is due, and nothing of what any act does.
type runner struct {
	out      *packet.Outbox
	locator  *locator
	starters map[world.Do]starter

	// current is nil while no act is under way. Next is its stage to come.
	current *action
	next    stage
	// ackTimeout is the ticks for which the acknowledgement may still fail to come, and delay those to pass after it.
	ackTimeout, delay int

	result *world.Result
	// actTimeout is the ticks for which the next frame still waits for an act.
	actTimeout int
}

// submit takes the hero's answer to a frame. A result that is known at once goes in the next
// frame, but never in place of an action's. Nor does that of a wait replace any other.
func (r *runner) submit(act world.Act) {
	r.actTimeout = 0
	result := r.begin(act)
	if result == nil || !r.idle() || act.Do == world.DoWait && r.result != nil {
		return
	}
	result.ID = act.ID
	r.result = result
}

// begin starts an act, or returns its result if that is known at once.
func (r *runner) begin(act world.Act) *world.Result {
	start := r.starters[act.Do]
	switch {
	case act.Do == world.DoWait:
		return succeed().result
	case !r.idle() || r.locator.lost():
		return refuse(world.Busy, "").result
	case start == nil:
		return refuse(world.Invalid, "Crossfire has no such act.").result
	}
	r.current = &action{Act: act, from: r.locator.here()}
	return r.follow(start(r.current))
}

// advance moves the action on by a tick.
func (r *runner) advance() {
	var o outcome
	switch {
	case r.idle():
		return
	case r.out.Pending() && r.ackTimeout > 0:
		r.ackTimeout--
		return
	case r.out.Pending():
		r.out.Acknowledge(r.out.LastCommand()) // Otherwise the next action would wait for it too.
		o = refuse(world.Busy, "The server did not get to it.")
	case r.delay > 0:
		r.delay--
		return
	default:
		o = r.next()
	}
	id := r.current.ID
	if result := r.follow(o); result != nil {
		result.ID = id
		r.result = result
	}
}

// follow schedules the next stage, or else ends the action and returns its result.
func (r *runner) follow(o outcome) *world.Result {
	r.next, r.delay = o.next, o.delay
	r.ackTimeout = commandTicks
	if o.result != nil {
		r.current = nil
	}
	return o.result
}

// hear gives a text to the action under way.
func (r *runner) hear(t packet.Text) {
	if !r.idle() {
		r.current.hear(t)
	}
}

func (r *runner) idle() bool { return r.current == nil }

// doing returns the act under way if it is of this sort, and otherwise nil.
func (r *runner) doing(do world.Do) *world.Act {
	if r.idle() || r.current.Do != do {
		return nil
	}
	return &r.current.Act
}

// busyTicks is the least that the action under way will still take.
func (r *runner) busyTicks() int {
	if r.idle() {
		return 0
	}
	return 1 + r.delay
}

// report hands a frame its result, if there is one, and begins to wait for the act that answers that frame.
func (r *runner) report() *world.Result {
	result := r.result
	r.result = nil
	r.actTimeout = actTicks
	return result
}

// expectsAct reports whether the next frame should wait for the hero to answer the last.
func (r *runner) expectsAct() bool { return r.idle() && r.actTimeout > 0 }

// missAct counts a tick of that waiting.
func (r *runner) missAct() { r.actTimeout-- }
