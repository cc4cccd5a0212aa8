package fleet

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/hero"
	"github.com/errant/errant/internal/quota"
	"github.com/errant/errant/internal/session"
	"github.com/errant/errant/internal/wait"
	"github.com/errant/errant/internal/web"
)

// The wait before a hero is started again doubles from minBackoff to maxBackoff.
const (
	minBackoff = 2 * time.Second
	maxBackoff = 5 * time.Minute
)

// The states of a member.
const (
	starting = "starting"
	running  = "running"
	waiting  = "waiting" // to be started again
	stopped  = "stopped"
	failed   = "failed"
)

// status is how a member stands. Its err is why it is waiting, has failed, or never played.
type status struct {
	state string
	err   error
}

func (s status) reason() string {
	if s.err == nil {
		return ""
	}
	return s.err.Error()
}

// member is one hero of a fleet. One goroutine runs it, and any may ask for its status or its listing.
type member struct {
	cfg    *config.Config
	quotas quota.Config
	log    *slog.Logger

	lastStatus atomic.Pointer[status]
	broadcast  atomic.Pointer[broadcast] // nil until its session is open
	summary    hero.Summary
}

type broadcast struct {
	page   http.Handler
	latest func() *client.View
}

// run plays the hero, and calls finished when it stops. Its page and its
// memories then stay open, for the user to look at, until allFinished is closed.
func (m *member) run(ctx context.Context, finished func(), allFinished <-chan struct{}) {
	s, err := session.Open(ctx, m.cfg, m.quotas, m.log)
	if err != nil {
		m.summary = client.Unstarted(m.cfg.Hero.Name).Summary
		m.fail(err)
		finished()
		return
	}
	page, remote := s.Broadcast(ctx)
	m.broadcast.Store(&broadcast{page, remote.Latest})
	m.summary = m.play(ctx, s.Client)
	remote.Stop(m.status().err)
	s.Farewell()
	finished()
	refuseOrders(s.Client.Orders, allFinished)
	if err := s.Close(); err != nil {
		m.fail(errors.Join(m.status().err, err))
	}
}

// play returns when ctx ends, the game does, or something goes wrong that only a person can mend.
// After a crash, the hero is started again.
func (m *member) play(ctx context.Context, s client.Session) hero.Summary {
	s.DialForever = true
	backoff := wait.Backoff(minBackoff, maxBackoff)
	for {
		m.setStatus(running, nil)
		summary, err := client.Run(ctx, s)
		switch {
		case err == nil && summary.Ticks == 0:
			m.setStatus(stopped, fmt.Errorf("it never got into the game at %s", s.Server.Address))
			return summary
		case err == nil:
			m.setStatus(stopped, nil)
			return summary
		case !errors.Is(err, client.ErrCrashed):
			m.fail(err)
			return summary
		}
		delay := backoff.NextBackOff()
		m.log.Warn("this hero will start again in "+delay.String(), "cause", err)
		m.setStatus(waiting, err)
		if !wait.Sleep(ctx, delay) {
			return summary
		}
	}
}

// refuseOrders answers for a hero that has stopped, until done is closed.
func refuseOrders(orders <-chan client.Order, done <-chan struct{}) {
	for {
		select {
		case order := <-orders:
			order.Verdict <- client.ErrStopped
		case <-done:
			return
		}
	}
}

func (m *member) fail(err error) {
	m.log.Warn("this hero has stopped, and the others play on", "cause", err)
	m.setStatus(failed, err)
}

func (m *member) setStatus(state string, err error) { m.lastStatus.Store(&status{state, err}) }

func (m *member) status() status {
	if s := m.lastStatus.Load(); s != nil {
		return *s
	}
	return status{state: starting}
}

func (m *member) listing() web.Member {
	s := m.status()
	if b := m.broadcast.Load(); b != nil {
		return web.Member{State: s.state, Why: s.reason(), View: b.latest(), Page: b.page}
	}
	return web.Member{State: s.state, Why: s.reason(), View: client.Unstarted(m.cfg.Hero.Name)}
}
