package quota

import (
	"sync"
	"time"
)

// wantExpiry is how long a chain that has stopped saying so is still taken to want a call.
const wantExpiry = 3 * time.Second

// Turns shares quotas fairly among the chains of one process: of those that want
// a model, the one that it served longest ago goes next. The zero value is ready, and a nil one holds nobody back.
type Turns struct {
	mu     sync.Mutex
	queues map[string]map[*FallbackChain]*waiter // by account
	served int64
}

type waiter struct {
	wanted time.Time
	served int64
}

func (t *Turns) waiter(c *FallbackChain, account string) *waiter {
	if t.queues == nil {
		t.queues = map[string]map[*FallbackChain]*waiter{}
	}
	if t.queues[account] == nil {
		t.queues[account] = map[*FallbackChain]*waiter{}
	}
	if t.queues[account][c] == nil {
		t.queues[account][c] = new(waiter)
	}
	return t.queues[account][c]
}

func (t *Turns) due(c *FallbackChain, m *member, now time.Time) bool {
	if t == nil || m.limits == (limits{}) {
		return true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	own := t.waiter(c, m.Account)
	for _, other := range t.queues[m.Account] {
		if other.served < own.served && now.Sub(other.wanted) < wantExpiry {
			return false
		}
	}
	return true
}

func (t *Turns) serve(c *FallbackChain, m *member) {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.served++
		*t.waiter(c, m.Account) = waiter{served: t.served}
	}
}

// Want says, at most once a tick, whether the hero would have asked for a goal or a reflex had the quota allowed.
func (c *FallbackChain) Want(now time.Time, wants bool) {
	t := c.config.Turns
	if t == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, m := range c.members {
		// One that this chain alone has paused must not be kept waiting for it.
		a, p := m.account.on(now), t.waiter(c, m.Account)
		if why, _ := m.pause(&a, now); wants && why == "" {
			p.wanted, wants = now, m.pooled || m.limits.Daily > 0 && m.limits.usable(&a) <= 0
		} else {
			p.wanted = time.Time{}
		}
	}
}
