package client

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/errant/errant/internal/hero"
)

// ErrStopped is for an order that comes after the end of the run.
var ErrStopped = errors.New("the hero has stopped playing")

// Remote is how other goroutines follow a hero and give it orders. It is safe for concurrent use.
type Remote struct {
	orders chan<- Order

	mu     sync.Mutex
	latest *View
	// changed is closed at the next view. It is nil while nobody waits for one.
	changed chan struct{}

	stopped chan struct{}
	cause   error
}

// NewRemote returns one for the hero of a name, whose Session takes its Orders from orders. Give it each view, and then the end of the run.
func NewRemote(name string, orders chan<- Order) *Remote {
	return &Remote{orders: orders, latest: Unstarted(name), stopped: make(chan struct{})}
}

// Publish hands over a view, and never waits.
func (r *Remote) Publish(v *View) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.latest = v
	if r.changed != nil {
		close(r.changed)
		r.changed = nil
	}
}

// Stop says, once, that the run is over. The cause is nil unless it has failed.
func (r *Remote) Stop(cause error) {
	r.cause = ErrStopped
	if cause != nil {
		r.cause = fmt.Errorf("%w: %w", ErrStopped, cause)
	}
	close(r.stopped)
}

// Stopped is closed when the run is over.
func (r *Remote) Stopped() <-chan struct{} { return r.stopped }

// Latest returns the last view.
func (r *Remote) Latest() *View {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.latest
}

// Await returns the latest view once that meets a test. Views that come faster than it looks are passed over.
// If ctx or the run ends first, it returns the last view all the same, with ctx's cause or ErrStopped.
func (r *Remote) Await(ctx context.Context, meets func(*View) bool) (*View, error) {
	var err error
	for {
		r.mu.Lock()
		if r.changed == nil {
			r.changed = make(chan struct{})
		}
		v, changed := r.latest, r.changed
		r.mu.Unlock()
		if meets(v) {
			return v, nil
		} else if err != nil {
			return v, err
		}
		select {
		case <-changed:
		case <-r.stopped:
			err = r.cause
		case <-ctx.Done():
			err = context.Cause(ctx)
		}
	}
}

// Do passes on an order once the hero is in its world, and returns the verdict. The latest view then shows what came of it.
// If ctx ends first, the order may still be carried out.
func (r *Remote) Do(ctx context.Context, o Order) error {
	if _, err := r.Await(ctx, func(v *View) bool { return v.Memory != nil }); err != nil {
		return err
	}
	verdict := make(chan error, 1)
	o.Verdict = verdict
	select {
	case r.orders <- o:
	case <-r.stopped:
		return r.cause
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	select {
	case err := <-verdict:
		return err
	case <-r.stopped:
		if len(verdict) > 0 {
			return <-verdict
		}
		return r.cause
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// Order puts typed orders in force, and returns what they were understood as. By is who is credited, or empty for the user.
func (r *Remote) Order(ctx context.Context, text, by string) (understood string, err error) {
	if err := r.Do(ctx, Order{Command: hero.Command{Orders: &text, By: by}}); err != nil {
		return "", err
	}
	return r.Latest().Summary.Orders, nil
}
