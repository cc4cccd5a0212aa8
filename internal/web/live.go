package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/record"
)

const (
	maxViewers = 256
	// timeout is how long a viewer may take to accept one frame, and the hero to take an order.
	timeout = 10 * time.Second
	// maxOrder is in bytes. It has room for the longest message with every character escaped.
	maxOrder = 32 << 10
)

type live struct {
	*Broadcaster
	store   *store.Store
	orders  chan<- client.Order
	viewers atomic.Int64
	// ended is the recording of a run that is over, once a page has asked for it.
	ended atomic.Pointer[record.Recording]
}

// Live is the API of a hero that is playing. docs/page.md describes it.
func Live(b *Broadcaster, memories *store.Store, orders chan<- client.Order) http.Handler {
	l := &live{Broadcaster: b, store: memories, orders: orders}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/source", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, source{}) })
	mux.HandleFunc("GET /api/frames", l.frames)
	mux.HandleFunc("GET /api/state", l.state)
	mux.HandleFunc("GET /api/complete", l.complete)
	mux.HandleFunc("GET /api/memory/cells", l.cells)
	mux.HandleFunc("GET /api/memory/rooms", l.rooms)
	mux.HandleFunc("GET /api/memory/events", rows(l, store.Events))
	mux.HandleFunc("GET /api/memory/actions", rows(l, store.Actions))
	mux.HandleFunc("GET /api/memory/shortages", rows(l, store.Shortages))
	mux.HandleFunc("GET /api/memory/decisions", rows(l, store.Decisions))
	mux.HandleFunc("GET /api/timeline", l.timeline)
	mux.HandleFunc("GET /api/summary", l.summary)
	mux.HandleFunc("GET /api/recording", l.recording)
	mux.HandleFunc("GET /api/segments/{n}", func(w http.ResponseWriter, r *http.Request) { serveSegment(w, r, l.ended.Load()) })
	mux.HandleFunc("POST /api/steer", l.steer)
	return mux
}

func (l *live) frames(w http.ResponseWriter, r *http.Request) {
	defer l.viewers.Add(-1)
	if l.viewers.Add(1) > maxViewers {
		refuse(w, http.StatusServiceUnavailable, "the page has all the viewers that it can take")
		return
	}
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true}) // The guard has checked the origin.
	if err != nil {
		return
	}
	defer conn.CloseNow() //nolint:errcheck // There is nobody left to tell.
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		defer cancel()
		l.listen(ctx, conn)
	}()

	v := &viewer{frames: make(chan []byte, viewerBacklog)}
	defer v.left.Store(true)
	select {
	case l.joins <- v:
	case <-time.After(timeout):
		return
	case <-ctx.Done():
		return
	}
	for {
		select {
		case <-ctx.Done():
			return
		case data, open := <-v.frames:
			writing, done := context.WithTimeout(ctx, timeout)
			failed := !open || conn.Write(writing, websocket.MessageText, data) != nil
			done()
			if failed {
				return
			}
		}
	}
}

// listen counts a viewer as watching, but while its page says that it is hidden.
// It is owed the end of the run until its page says that it is done.
func (l *live) listen(ctx context.Context, conn *websocket.Conn) {
	l.owed.Add(1)
	done := sync.OnceFunc(func() { l.owed.Add(-1) })
	defer done()
	for watching := int64(1); ; {
		l.watching.Add(watching)
		_, message, err := conn.Read(ctx)
		l.watching.Add(-watching)
		switch {
		case err != nil:
			return
		case string(message) == "done":
			done()
		case string(message) == "hidden":
			watching = 0
		default:
			watching = 1
		}
	}
}

// recording gives the index of this run's, or null if there is none or the run goes on.
func (l *live) recording(w http.ResponseWriter, _ *http.Request) {
	if path := l.recorded.Load(); l.ended.Load() == nil && path != nil && l.Latest().Link.State == client.LinkClosed {
		opened, _ := record.Open(*path) // The page then offers no replay.
		l.ended.Store(opened)
	}
	reply(w, http.StatusOK, source{l.ended.Load()})
}

func (l *live) steer(w http.ResponseWriter, r *http.Request) {
	verdict := make(chan error, 1)
	order := client.Order{Verdict: verdict}
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxOrder))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&order); err != nil {
		why := err.Error()
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			why = fmt.Sprintf("%s cannot be a JSON %s", cmp.Or(strings.TrimPrefix(wrong.Field, "Command."), "it"), wrong.Value)
		}
		refuse(w, http.StatusBadRequest, `the body must be one JSON object, such as {"mode":"paused"} or {"act":{"do":"wait"}}: `+why)
		return
	}
	select {
	case l.orders <- order:
		if err := <-verdict; err != nil {
			refuse(w, http.StatusBadRequest, err.Error())
		} else {
			reply(w, http.StatusOK, struct{}{})
		}
	case <-time.After(timeout):
		refuse(w, http.StatusServiceUnavailable, client.ErrStopped.Error())
	case <-r.Context().Done():
	}
}
