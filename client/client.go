// Package client runs an Errant hero from a Go program.
//
// [Run] plays to the end, as "errant play" does. [Start] returns at once with a [Hero], which takes orders and can be watched.
// A [Config] names the game and the brains. It may also bring the program's own, which packages brain and worldparse describe.
// The project's docs/orders.md has the language of orders.
//
// What these four packages export keeps working in every later release, which may add to it.
package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	live "github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/session"
)

var (
	// ErrStopped is wrapped by the error of a call that needs a hero whose run is over.
	ErrStopped = live.ErrStopped
	// ErrImpossible is wrapped by the error of [Hero.Wait] for a mission that cannot be done.
	ErrImpossible = errors.New("the mission cannot be done")
)

// Run plays until the game is over, the ticks of --ticks have passed, or ctx ends, none of which is an error.
// The summary holds however the run ends.
func Run(ctx context.Context, c Config) (Summary, error) {
	cfg, err := c.settings()
	if err != nil {
		return summaryOf(live.Unstarted(cfg.Hero.Name).Summary), err
	}
	summary, err := session.Play(ctx, cfg, c.log(), c.Page)
	return summaryOf(summary), err
}

// Hero is one that has been started. It plays on between calls, and follows goals of its own whenever it has no orders.
// Its methods are safe for concurrent use. Those with a context wait for it to enter its world.
type Hero struct {
	run   *session.Run
	close func() (hero.Summary, error)
}

// Start begins a run that ends as Run's does, or at [Hero.Close]. The caller closes the hero however it ends.
// A server that cannot be reached is no error here, but ends the run.
func Start(ctx context.Context, c Config) (*Hero, error) {
	cfg, err := c.settings()
	if err != nil {
		return nil, err
	}
	run, err := session.Start(ctx, cfg, c.log(), c.Page)
	if err != nil {
		return nil, err
	}
	return &Hero{run, sync.OnceValues(run.Close)}, nil
}

// Order replaces the hero's orders, and returns what they were understood as. It takes only the language of orders, as in
// "never:fight, get:reed 4", and "cancel" drops them all. If they are wrong, the error names the right words and nothing has changed.
func (h *Hero) Order(ctx context.Context, orders string) (understood string, err error) {
	return h.run.Order(ctx, orders, "")
}

// Assign replaces the hero's mission with one that may be in plain words. The planner reads those if it is a language model,
// and otherwise the bundled model does. If it is unsure, [Mission.Question] is what it asks.
// But the bundled model's doubts replace no orders that are under way: the question is then the error, and nothing has changed.
func (h *Hero) Assign(ctx context.Context, mission string) error {
	return h.run.Do(ctx, live.Order{Command: hero.Command{Mission: &mission, Unattended: true}})
}

// Wait returns the view in which the mission is no longer under way, which is at once if there is none. The error is nil if it is
// done, has been dropped, or has done all but a last step that never ends, as "get:reed, wait" does. Otherwise it wraps [ErrImpossible]
// or [ErrStopped], is ctx's, or has a question that the hero asks. Standing rules alone, or one step that never ends, stay under way.
// So does any mission of a hero that is paused, as one is until its page or the flag --resume ends that.
func (h *Hero) Wait(ctx context.Context) (View, error) {
	last, err := h.run.Await(ctx, func(v *live.View) bool {
		return v.Memory != nil && (v.Memory.Mission.Status != memory.MissionWorking || v.Memory.Mission.Question != "" || v.Checklist.Settled)
	})
	switch v := viewOf(last, nil); {
	case err != nil:
		return v, err
	case v.Mission.Status == memory.MissionImpossible:
		return v, fmt.Errorf("%w: %s", ErrImpossible, cmp.Or(v.Mission.Why, v.Mission.Text))
	case v.Mission.Question != "":
		return v, fmt.Errorf("the hero asks: %s", v.Mission.Question)
	default:
		return v, nil
	}
}

// View returns the hero as it is now.
func (h *Hero) View() View { return viewOf(h.run.Latest(), nil) }

// Watch yields the hero as it is now, and again whenever that changes, until ctx or the run ends.
// The hero does not wait for the loop. A slow one misses views, and gets their events with the next, up to the latest 64.
func (h *Hero) Watch(ctx context.Context) iter.Seq[View] {
	return func(yield func(View) bool) {
		var last *live.View
		for ctx.Err() == nil {
			next, err := h.run.Await(ctx, func(v *live.View) bool { return v != last })
			if err != nil || !yield(viewOf(next, last)) {
				return
			}
			last = next
		}
	}
}

// ServeMCP lets an agent drive the hero by the Model Context Protocol, as "errant mcp" does. It returns nil when in or ctx ends.
// It closes neither stream, and a read of in may still be waiting.
func (h *Hero) ServeMCP(ctx context.Context, in io.Reader, out io.Writer) error {
	return h.run.Agents.Serve(ctx, in, out)
}

// Close ends the run, saves the hero's memories, and stops its page. Its error includes any that had ended the run.
// The summary holds whatever the error. A later call returns the same.
func (h *Hero) Close() (Summary, error) {
	summary, err := h.close()
	return summaryOf(summary), err
}
