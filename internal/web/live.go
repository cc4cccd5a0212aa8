package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/errant/errant/internal/client"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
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
	mux.HandleFunc("GET /api/memory/events", rows(l, store.Events))
	mux.HandleFunc("GET /api/memory/actions", rows(l, store.Actions))
	mux.HandleFunc("GET /api/memory/shortages", rows(l, store.Shortages))
	mux.HandleFunc("GET /api/memory/decisions", rows(l, store.Decisions))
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
		l.trackVisibility(ctx, conn)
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

// trackVisibility counts a viewer as watching, but while its page says that it is hidden.
func (l *live) trackVisibility(ctx context.Context, conn *websocket.Conn) {
	for watching := int64(1); ; {
		l.watching.Add(watching)
		_, message, err := conn.Read(ctx)
		l.watching.Add(-watching)
		if err != nil {
			return
		}
		watching = 1
		if string(message) == "hidden" {
			watching = 0
		}
	}
}

// query reads the parameters that all the memories take, or refuses the request.
func (l *live) query(w http.ResponseWriter, r *http.Request) (q store.Query, ok bool) {
	params := r.URL.Query()
	number := func(name string) int {
		n, err := strconv.Atoi(params.Get(name))
		if ok && params.Has(name) && (err != nil || n < 1) {
			ok = false
			refuse(w, http.StatusBadRequest, name+" must be a whole number above zero")
		}
		return n
	}
	ok = true
	q = store.Query{World: l.Latest().Summary.World, Search: params.Get("q"), Last: number("limit"), ID: int64(number("id"))}
	return q, ok
}

func (l *live) cells(w http.ResponseWriter, r *http.Request) {
	q, ok := l.query(w, r)
	if !ok {
		return
	}
	cells := []memory.Cell{}
	if m := l.Latest().Memory; m != nil {
		cells = memory.LastSeen(m.Cells(q.Search), q.Last)
	}
	reply(w, http.StatusOK, cells)
}

func rows[T memory.Row](l *live, table store.Table[T]) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		q, ok := l.query(w, r)
		if !ok {
			return
		}
		_ = l.store.Flush() // If the disk fails, what is stored is still served.
		if found, _, err := table.Read(l.store.Reader, q); err != nil {
			refuse(w, http.StatusInternalServerError, err.Error())
		} else {
			reply(w, http.StatusOK, found)
		}
	}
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
		refuse(w, http.StatusServiceUnavailable, "the hero has stopped playing")
	case <-r.Context().Done():
	}
}
