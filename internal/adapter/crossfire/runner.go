package crossfire

import (
	"slices"

	"github.com/errant/errant/internal/adapter/crossfire/packet"
	"github.com/errant/errant/internal/world"
)

const (
	// commandTicks is how long the server may take over one command, as when the hero is paralysed.
	commandTicks = 100
	// A frame waits up to actTicks for the act of the one before, so that the hero never acts on old news.
	actTicks = 25
	// mostQueued bounds the acts of a hero that sends them though it is busy.
	mostQueued = 4 * mostStrides
)

// runner carries out the hero's acts in order, and gives each frame the next result. Several strides may
// be under way together, and any other act is alone. It knows when each stage is due, and nothing of what any act does.
type runner struct {
	out      *packet.Outbox
	locator  *locator
	starters map[world.Do]starter
	// window is how many strides may be under way, and mayFollow says whether an action can safely join them.
	window    func() int
	mayFollow func(strides []*action, a *action) bool

	// queue holds the actions that have yet to be reported, oldest first.
	queue []*action
	// waited is the result of a wait, which is reported only if no other act is owed one.
	waited *world.Result
	// actTimeout is the ticks for which the next frame still waits for an act.
	actTimeout int
}

// submit takes the hero's answer to a frame.
func (r *runner) submit(act world.Act) {
	r.actTimeout, r.waited = 0, nil
	switch {
	case act.Do == world.DoWait && r.idle():
		r.waited = &world.Result{ID: act.ID, OK: true}
	case act.Do == world.DoWait, len(r.queue) == mostQueued:
	case r.locator.lost():
		r.queue = append(r.queue, &action{Act: act, outcome: refuse(world.Busy, "")})
	default:
		r.queue = append(r.queue, &action{Act: act, from: r.standpoint()})
		r.launch()
	}
}

// standpoint is where the hero will be once the strides under way are done.
func (r *runner) standpoint() world.Place {
	if strides := r.strides(); len(strides) > 0 {
		return forecast(strides[0].from, strides)
	}
	return r.locator.here()
}

// launch begins the actions that need wait no longer. The scene and the tracks must be up to date.
func (r *runner) launch() {
	for _, a := range r.queue {
		if a.begun() {
			continue
		}
		meant, strides, start := a.from, r.strides(), r.starters[a.Do]
		a.from = r.standpoint()
		if !r.open() || len(strides) > 0 && (len(strides) >= r.window() || !r.mayFollow(strides, a)) {
			a.from = meant
			return
		}
		switch {
		case start == nil:
			r.follow(a, refuse(world.Invalid, "Crossfire has no such act."))
		case a.Do == world.DoMove && a.from != meant:
			r.follow(a, refuse(world.Busy, whyAstray))
		default:
			r.follow(a, start(a))
		}
	}
}

// advance moves the actions under way on by a tick.
func (r *runner) advance() {
	active := r.active()
	if len(active) == 0 {
		return
	}
	due := slices.IndexFunc(active, func(a *action) bool { return r.out.Pending(a.command) })
	switch first := active[0]; {
	case due == 0 && first.ackTimeout > 0:
		first.ackTimeout--
		return
	case due == 0:
		r.out.Acknowledge(first.command)
		r.follow(first, refuse(world.Busy, "The server did not get to it."))
		return
	case first.delay > 0:
		first.delay--
		return
	case due < 0:
		due = len(active)
	}
	r.judge(active[:due], active[due:])
}

// judge runs the next stage of the actions that the server has dealt with. Later ones go on from where those have left the hero.
func (r *runner) judge(done, later []*action) {
	here := r.locator.here()
	for i, a := range done {
		a.to = strideEnd(a, done[i+1:], here)
		r.follow(a, a.next())
		rest := slices.Concat(done[i+1:], later)
		for j, b := range rest {
			b.from = forecast(a.to, rest[:j])
		}
		if a.to != a.from && a.to != a.target() {
			// The hero has been carried off, so nothing can be learnt from where the next strides led.
			for _, b := range done[i+1:] {
				r.follow(b, refuse(world.Busy, whyAstray))
			}
			return
		}
	}
}

// follow takes in how a stage has ended.
func (r *runner) follow(a *action, o outcome) {
	a.outcome, a.command, a.ackTimeout = o, r.out.LastCommand(), commandTicks
}

// active lists the actions under way.
func (r *runner) active() []*action {
	return slices.DeleteFunc(slices.Clone(r.queue), func(a *action) bool { return !a.underWay() })
}

// strides lists those that are steps and blows.
func (r *runner) strides() []*action {
	return slices.DeleteFunc(r.active(), func(a *action) bool { return !a.strides() })
}

// striding reports whether there are any.
func (r *runner) striding() bool { return len(r.strides()) > 0 }

// open reports whether nothing but strides is under way.
func (r *runner) open() bool {
	return !slices.ContainsFunc(r.queue, func(a *action) bool { return a.underWay() && !a.strides() })
}

func (r *runner) idle() bool { return len(r.queue) == 0 }

// current finds the action that the server is dealing with, among those under way. Whatever a command
// brings about is sent before its acknowledgement, so that is the oldest without one, or else the latest.
func (r *runner) current(active []*action) int {
	if i := slices.IndexFunc(active, func(a *action) bool { return r.out.Pending(a.command) }); i >= 0 {
		return i
	}
	return len(active) - 1
}

// hear gives a text to the current action.
func (r *runner) hear(t packet.Text) {
	if active := r.active(); len(active) > 0 {
		active[r.current(active)].hear(t)
	}
}

// currentTarget is the cell that the current action leads onto, if that is a stride.
func (r *runner) currentTarget() (cell world.Place, striding bool) {
	strides := r.strides()
	if len(strides) == 0 {
		return cell, false
	}
	i := r.current(strides)
	cell = forecast(strides[0].from, strides[:i])
	cell.At = cell.At.Add(strides[i].stride)
	return cell, true
}

// doing returns an act of this sort that has yet to end, or nil.
func (r *runner) doing(do world.Do) *world.Act {
	for _, a := range r.queue {
		if a.Do == do && !a.ended() {
			return &a.Act
		}
	}
	return nil
}

// busyTicks is the least time until there is room for another act. There is room while all that is owed a result is strides under way, and too few to fill the window.
func (r *runner) busyTicks() int {
	if len(r.queue) == len(r.strides()) && len(r.queue) < r.window() {
		return 0
	}
	return 1 + r.queue[0].delay
}

// report hands a frame its result, if there is one, and begins to wait for the act that answers that frame.
func (r *runner) report() *world.Result {
	result := r.waited
	r.waited, r.actTimeout = nil, actTicks
	if !r.idle() && r.queue[0].ended() {
		result = r.queue[0].result
		result.ID = r.queue[0].ID
		r.queue = r.queue[1:]
	}
	return result
}

// expectsAct reports whether the next frame should wait for the hero to answer the last.
func (r *runner) expectsAct() bool { return r.idle() && r.actTimeout > 0 }

// missAct counts a tick of that waiting.
func (r *runner) missAct() { r.actTimeout-- }
