package web

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/record"
)

const (
	// farewellTimeout is how long the end of a run waits for its pages to take what they need.
	farewellTimeout = 3 * time.Second
	// viewerBacklog is how many frames may wait for one viewer. Past it the
	// viewer is skipped until it has caught up, and then gets a key frame.
	viewerBacklog = 256
)

// Broadcaster is the goroutine between a hero and those who watch it.
type Broadcaster struct {
	views    *backlog
	joins    chan *viewer
	latest   atomic.Pointer[client.View]
	watching atomic.Int64
	// owed counts the pages that have yet to say that they have had the end of the run.
	owed atomic.Int64

	recording *record.Writer
	// recorded is the last file, once recording has ended.
	recorded atomic.Pointer[string]
	log      *slog.Logger
}

// viewer is one open page.
type viewer struct {
	frames chan []byte
	left   atomic.Bool
	inStep bool // it has had every frame since its last key frame
}

// NewBroadcaster returns one that also writes to recording, unless that is nil.
func NewBroadcaster(recording *record.Writer, log *slog.Logger) *Broadcaster {
	return &Broadcaster{views: newBacklog(), joins: make(chan *viewer), recording: recording, log: log}
}

// Publish hands over a view, and never waits. One goroutine calls it.
func (b *Broadcaster) Publish(v *client.View) {
	b.latest.Store(v)
	b.views.push(v)
}

// Latest is the last view published, or an empty one.
func (b *Broadcaster) Latest() *client.View { return cmp.Or(b.latest.Load(), &client.View{}) }

// Watched reports whether a page is open and in view.
func (b *Broadcaster) Watched() bool { return b.watching.Load() > 0 }

// Farewell waits a moment for the open pages to take the end of the run, and its recording if they want it.
func (b *Broadcaster) Farewell() {
	const poll = 10 * time.Millisecond
	for deadline := time.Now().Add(farewellTimeout); b.owed.Load() > 0 && time.Now().Before(deadline); {
		time.Sleep(poll)
	}
}

// Run broadcasts until ctx ends and the views published by then have gone out.
func (b *Broadcaster) Run(ctx context.Context) {
	var (
		fr      framer
		viewers []*viewer
	)
	for ctx.Err() == nil || !b.views.empty() {
		now := time.Now()
		key := sync.OnceValue(func() frame { return fr.key(now) })
		select {
		case <-ctx.Done():
		case v := <-b.joins:
			if latest := b.latest.Load(); fr.view == nil && latest != nil && b.views.empty() {
				fr.next(latest, now)
			}
			viewers = append(viewers, v)
			if fr.view != nil {
				v.frames <- key().encode()
				v.inStep = true
			}
		case <-b.views.ready:
			view := b.views.pop()
			if len(viewers) == 0 && b.recording == nil {
				fr = framer{} // Nobody needs frames, and the next viewer starts from a key frame.
				continue
			}
			now = time.Now()
			f := fr.next(view, now)
			change, whole := sync.OnceValue(f.encode), sync.OnceValue(func() []byte {
				k := key()
				k.Marks = f.Marks
				return k.encode()
			})
			if view.Memory != nil && len(f.Set) > 0 {
				b.record(now, change, whole, view.Link.State == client.LinkClosed)
			}
			viewers = send(viewers, change, whole)
		}
	}
	for _, v := range viewers {
		close(v.frames)
	}
	b.stopRecording(nil)
}

func send(viewers []*viewer, change, whole func() []byte) []*viewer {
	kept := viewers[:0]
	for _, v := range viewers {
		switch {
		case v.left.Load():
			continue
		case v.inStep && len(v.frames) < cap(v.frames):
			v.frames <- change()
		case len(v.frames) == 0:
			v.frames <- whole()
			v.inStep = true
		default:
			v.inStep = false
		}
		kept = append(kept, v)
	}
	clear(viewers[len(kept):])
	return kept
}

// record ends the file with a run's last frame, so that a page which has had that frame can fetch all of it.
func (b *Broadcaster) record(now time.Time, change, whole func() []byte, last bool) {
	if b.recording == nil {
		return
	}
	if b.recording.WantsKey() {
		change = whole
	}
	if err := b.recording.Add(change(), now); err != nil || last {
		b.recorded.Store(new(b.recording.Path()))
		b.stopRecording(err)
	}
}

func (b *Broadcaster) stopRecording(cause error) {
	if b.recording == nil {
		return
	}
	if err := b.recording.Close(); cause == nil {
		cause = err
	}
	b.recording = nil
	if cause != nil {
		b.log.Warn("this run is no longer being recorded", "error", cause)
	}
}
