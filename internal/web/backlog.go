package web

import (
	"slices"
	"sync"

	"github.com/errant/errant/internal/client"
)

const (
	// maxBacklog is how many views may wait, and maxSkippedRows how many rows one may hold for those that it has replaced.
	maxBacklog     = 64
	maxSkippedRows = 20_000
)

// backlog is the views that have yet to be made into frames. When it is full, a view takes the place
// of the one before it, and keeps that one's rows. So ticks may be skipped, but no decision is.
type backlog struct {
	// ready has a value while there is a view to pop.
	ready chan struct{}

	mu    sync.Mutex
	views []*client.View
}

func newBacklog() *backlog { return &backlog{ready: make(chan struct{}, 1)} }

func (b *backlog) push(v *client.View) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if last := len(b.views) - 1; last+1 >= maxBacklog && b.views[last].Summary.World == v.Summary.World {
		skipped, merged := b.views[last].Rows, *v
		merged.Rows = slices.Concat(skipped[max(len(skipped)-maxSkippedRows, 0):], v.Rows)
		b.views[last] = &merged
		return
	}
	b.views = append(b.views, v)
	b.signal()
}

// pop follows a receive from ready.
func (b *backlog) pop() *client.View {
	b.mu.Lock()
	defer b.mu.Unlock()
	v := b.views[0]
	b.views = slices.Delete(b.views, 0, 1)
	b.signal()
	return v
}

func (b *backlog) signal() {
	if len(b.views) > 0 && len(b.ready) == 0 {
		b.ready <- struct{}{}
	}
}

func (b *backlog) empty() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.views) == 0
}
