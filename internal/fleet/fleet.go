// Package fleet runs many heroes in one process.
//
// [Read] finds them in a file, and [Member.Run] keeps one playing whatever becomes of the others.
package fleet

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/hero"
)

// The wait before a hero is started again doubles from firstPause to lastPause.
const (
	firstPause = 2 * time.Second
	lastPause  = 5 * time.Minute
)

// The states of a Member.
const (
	Starting = "starting"
	Running  = "running"
	Waiting  = "waiting" // to be started again
	Stopped  = "stopped"
	Failed   = "failed"
)

// Status is how a Member stands. Err is why it is waiting, has failed, or never played.
type Status struct {
	State string
	Err   error
}

// Member is one hero of a fleet. The zero value is starting.
type Member struct{ status atomic.Pointer[Status] }

// Status may be called from any goroutine.
func (m *Member) Status() Status {
	if s := m.status.Load(); s != nil {
		return *s
	}
	return Status{State: Starting}
}

// Fail says that the hero cannot play.
func (m *Member) Fail(log *slog.Logger, err error) {
	log.Warn("this hero has stopped, and the others play on", "cause", err)
	m.status.Store(&Status{Failed, err})
}

// Run plays until ctx ends, the game does, or something goes wrong that only a person can mend.
// After a crash, the hero is started again.
func (m *Member) Run(ctx context.Context, s client.Session) hero.Summary {
	s.Patient = true
	for pause := firstPause; ; pause = min(2*pause, lastPause) {
		m.status.Store(&Status{State: Running})
		summary, err := client.Run(ctx, s)
		switch {
		case err == nil && summary.Ticks == 0:
			m.status.Store(&Status{Stopped, fmt.Errorf("it never got into the game at %s", s.Server.Address)})
			return summary
		case err == nil:
			m.status.Store(&Status{State: Stopped})
			return summary
		case !errors.Is(err, client.ErrCrashed):
			m.Fail(s.Log, err)
			return summary
		}
		s.Log.Warn("this hero will start again in "+pause.String(), "cause", err)
		m.status.Store(&Status{Waiting, err})
		select {
		case <-ctx.Done():
			return summary
		case <-time.After(pause):
		}
	}
}

// Linger refuses the orders of a hero that has stopped, until done is closed.
func Linger(orders <-chan client.Order, done <-chan struct{}) {
	for {
		select {
		case order := <-orders:
			order.Verdict <- errors.New("the hero has stopped playing")
		case <-done:
			return
		}
	}
}
