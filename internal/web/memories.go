package web

import (
	"net/http"
	"strconv"
	"time"

	"github.com/errant/errant/internal/digest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
)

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

func (l *live) rooms(w http.ResponseWriter, r *http.Request) {
	q, ok := l.query(w, r)
	if !ok {
		return
	}
	var rooms []memory.RoomListing
	if m := l.Latest().Memory; m != nil {
		rooms = m.ListRooms(q.Search, q.Last)
	}
	reply(w, http.StatusOK, orEmpty(rooms))
}

func rows[T memory.Row](l *live, table store.Table[T]) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if found, ok := read(l, w, r, table); ok {
			reply(w, http.StatusOK, found)
		}
	}
}

// read returns the rows that a request asks for, or refuses it.
func read[T memory.Row](l *live, w http.ResponseWriter, r *http.Request, table store.Table[T]) (found []T, ok bool) {
	q, ok := l.query(w, r)
	if !ok {
		return nil, false
	}
	_ = l.store.Flush() // If the disk fails, what is stored is still served.
	found, _, err := table.Read(l.store.Reader, q)
	if err != nil {
		refuse(w, http.StatusInternalServerError, err.Error())
	}
	return found, err == nil
}

// timeline is the decisions without their prompts, which would be a megabyte for each look at the page.
func (l *live) timeline(w http.ResponseWriter, r *http.Request) {
	found, ok := read(l, w, r, store.Decisions)
	if !ok {
		return
	}
	briefs := make([]brief, len(found))
	for i, d := range found {
		briefs[i] = briefOf(d)
	}
	reply(w, http.StatusOK, briefs)
}

// summary takes a length of time and not a moment, since a phone's clock may differ from this machine's.
func (l *live) summary(w http.ResponseWriter, r *http.Request) {
	var since time.Time
	if params := r.URL.Query(); params.Has("since") {
		ago, err := digest.ParseSpan(params.Get("since"))
		if err != nil {
			refuse(w, http.StatusBadRequest, "since: "+err.Error())
			return
		}
		since = time.Now().Add(-ago)
	}
	_ = l.store.Flush() // If the disk fails, what is stored is still served.
	hero := l.Latest().Summary
	if d, err := digest.Make(l.store.Reader, hero.Name, hero.World, since); err != nil {
		refuse(w, http.StatusInternalServerError, err.Error())
	} else {
		reply(w, http.StatusOK, d)
	}
}
