package quota

import (
	"sync"
	"time"
)

// wantLasts is how long a roster that has stopped saying so is still taken to want a call.
const wantLasts = 3 * time.Second

// Turns shares quotas fairly among the rosters of one process: of those that want
// a model, the one that it served longest ago goes next. The zero value is ready, and a nil one holds nobody back.
type Turns struct {
	mu     sync.Mutex
	queues map[string]map[*FallbackChain]*place // by account
	served int64
}

type place struct {
	wanted time.Time
	served int64
}

func (t *Turns) place(r *FallbackChain, account string) *place {
	if t.queues == nil {
		t.queues = map[string]map[*FallbackChain]*place{}
	}
	if t.queues[account] == nil {
		t.queues[account] = map[*FallbackChain]*place{}
	}
	if t.queues[account][r] == nil {
		t.queues[account][r] = new(place)
	}
	return t.queues[account][r]
}

func (t *Turns) due(r *FallbackChain, m *member, now time.Time) bool {
	if t == nil || m.limits == (limits{}) {
		return true
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	own := t.place(r, m.Account)
	for _, other := range t.queues[m.Account] {
		if other.served < own.served && now.Sub(other.wanted) < wantLasts {
			return false
		}
	}
	return true
}

func (t *Turns) serve(r *FallbackChain, m *member) {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.served++
		*t.place(r, m.Account) = place{served: t.served}
	}
}

// Want says, at most once a tick, whether the hero would have asked for a goal or a reflex had the quota allowed.
func (r *FallbackChain) Want(now time.Time, wants bool) {
	t := r.terms.Turns
	if t == nil {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, m := range r.members {
		// One that this roster alone is resting must not be kept waiting for it.
		a, p := m.account.on(now), t.place(r, m.Account)
		if why, _ := m.rest(&a, now); wants && why == "" {
			p.wanted, wants = now, m.limits.Daily > 0 && m.limits.usable(&a) <= 0
		} else {
			p.wanted = time.Time{}
		}
	}
}
