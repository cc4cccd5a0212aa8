package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/errant/errant/internal/world"
)

// logBacklog is how many lines may wait for a terminal that has stopped reading.
const logBacklog = 1024

// newLog returns a logger for people that never makes its caller wait, and a
// function that writes what is left. Every line is escaped, since much of it comes from games and models.
func newLog(w io.Writer) (log *slog.Logger, flush func()) {
	h := lineHandler{lines: make(chan string, logBacklog)}
	stop := make(chan struct{})
	var wg sync.WaitGroup
	wg.Go(func() {
		for stopped := false; !stopped || len(h.lines) > 0; {
			select {
			case line := <-h.lines:
				fmt.Fprintln(w, line)
			case <-stop:
				stopped = true
			}
		}
	})
	return slog.New(h), sync.OnceFunc(func() {
		close(stop)
		wg.Wait()
	})
}

type lineHandler struct {
	lines chan string
	attrs []slog.Attr
}

func (h lineHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelInfo
}

func (h lineHandler) WithGroup(string) slog.Handler { return h }

func (h lineHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return lineHandler{h.lines, slices.Concat(h.attrs, attrs)}
}

func (h lineHandler) Handle(_ context.Context, r slog.Record) error {
	var details []string
	r = r.Clone()
	r.AddAttrs(h.attrs...)
	for a := range r.Attrs {
		details = append(details, fmt.Sprintf("%s: %v", world.Spaced(a.Key), a.Value))
	}
	line := r.Message
	if len(details) > 0 {
		line += " (" + strings.Join(details, "; ") + ")"
	}
	select {
	case h.lines <- r.Time.Format("15:04:05 ") + world.Printable(world.Clip(line, 1000)):
	default:
	}
	return nil
}
