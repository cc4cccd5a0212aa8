package web

import (
	"net/http"
	"strconv"

	"github.com/errant/errant/internal/record"
)

// source tells the page whether it shows a hero or a recording.
type source struct {
	Replay *record.Recording `json:"replay"`
}

// Replay is the API of a recording.
func Replay(recording *record.Recording) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/source", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, source{recording}) })
	mux.HandleFunc("GET /api/segments/{n}", func(w http.ResponseWriter, r *http.Request) { serveSegment(w, r, recording) })
	return mux
}

// serveSegment takes a recording that may be nil.
func serveSegment(w http.ResponseWriter, r *http.Request, recording *record.Recording) {
	var lines []byte
	if n, err := strconv.Atoi(r.PathValue("n")); err == nil && recording != nil {
		lines = recording.Segment(n)
	}
	if lines == nil {
		refuse(w, http.StatusNotFound, "the recording has no such segment")
		return
	}
	w.Header().Set("Content-Type", "application/jsonl")
	_, _ = w.Write(lines)
}
