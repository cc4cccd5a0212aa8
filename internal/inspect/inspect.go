// Package inspect reads one world of a hero's stored memory, once or as it grows.
package inspect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/errant/errant/internal/config"
	"github.com/errant/errant/internal/digest"
	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/memory/store"
	"github.com/errant/errant/internal/wait"
)

// pollEvery is how often a memory that is being followed is read again.
const pollEvery = 400 * time.Millisecond

// Inspector reads one world. The hero may be playing meanwhile.
type Inspector struct {
	// Worlds are all that the hero remembers, the latest first.
	Worlds []string

	name   string
	reader *store.Reader
	query  store.Query
	follow bool
}

// Open finds the hero and the world that cfg asks for. If it is to follow,
// it waits until the hero has entered a world. The caller closes the Inspector.
func Open(ctx context.Context, cfg *config.Config) (*Inspector, error) {
	name := cfg.StoredHero()
	reader, err := store.Inspect(cfg.Data, name)
	if err != nil {
		return nil, err
	}
	in := &Inspector{name: name, reader: reader, query: store.Query{Search: cfg.Inspect.Search, Last: cfg.Inspect.Last}, follow: cfg.Inspect.Follow}
	if err := in.findWorld(ctx, cfg.Inspect.World); err != nil {
		return nil, errors.Join(err, in.Close())
	}
	return in, nil
}

// findWorld chooses the world that is wanted, or the latest if that is nil.
func (in *Inspector) findWorld(ctx context.Context, wanted *string) (err error) {
	for {
		in.Worlds, err = in.reader.Worlds()
		if err != nil {
			return err
		}
		if len(in.Worlds) > 0 {
			break
		}
		if !in.awaitMore(ctx) {
			return fmt.Errorf("%q has not entered a world yet", in.name)
		}
	}
	switch {
	case wanted == nil:
		in.query.World = in.Worlds[0]
	case slices.Contains(in.Worlds, *wanted):
		in.query.World = *wanted
	default:
		return fmt.Errorf("%q remembers no world called %q; give --world one of %q", in.name, *wanted, in.Worlds)
	}
	return nil
}

// Close closes the hero's database.
func (in *Inspector) Close() error { return in.reader.Close() }

// Rows passes the matching rows of a table to each, even if there are none.
// When following, it then passes those that are written later, until ctx ends.
func Rows[T memory.Row](ctx context.Context, in *Inspector, table store.Table[T], each func([]T) error) error {
	q := in.query
	for first := true; first || in.awaitMore(ctx); first = false {
		playing := in.reader.Playing()
		rows, since, err := table.Read(in.reader, q)
		if err != nil {
			return err
		}
		if !playing && !in.reader.Playing() {
			stopUnfinished(rows)
		}
		q.Since, q.Last = since, 0 // Only the first batch is limited.
		if !first && len(rows) == 0 {
			continue
		}
		if err := each(rows); err != nil {
			return err
		}
	}
	return nil
}

// stopUnfinished shows what a killed run left under way as the next run will store it.
func stopUnfinished[T memory.Row](rows []T) {
	for i := range rows {
		switch row := any(&rows[i]).(type) {
		case *memory.Action:
			row.Outcome = cmp.Or(row.Outcome, memory.Stopped)
		case *memory.Decision:
			if row.Outcome == "" || row.Outcome == memory.Queued {
				row.Outcome = memory.Stopped
			}
		}
	}
}

// Summary sums up what has happened since a time, or all that is remembered if that is zero.
func (in *Inspector) Summary(since time.Time) (digest.Digest, error) {
	return digest.Make(in.reader, in.name, in.query.World, since)
}

// Cells is like Rows for the map. With the cells that have changed, each gets the snapshot
// that they are from. A cell that has only been seen again has not changed.
func (in *Inspector) Cells(ctx context.Context, each func([]memory.Cell, memory.Snapshot) error) error {
	var previous map[memory.Cell]bool
	for first := true; first || in.awaitMore(ctx); first = false {
		snapshot, err := in.reader.Snapshot(in.query.World)
		if err != nil {
			return err
		}
		current := map[memory.Cell]bool{}
		changed := slices.DeleteFunc(snapshot.Cells(in.query.Search), func(c memory.Cell) bool {
			c.Seen = 0
			current[c] = true
			return previous[c]
		})
		previous = current
		if first {
			changed = memory.LastSeen(changed, in.query.Last)
		} else if len(changed) == 0 {
			continue
		}
		if err := each(changed, snapshot); err != nil {
			return err
		}
	}
	return nil
}

// awaitMore waits until it is time to read again, and reports whether to do so.
func (in *Inspector) awaitMore(ctx context.Context) bool {
	return in.follow && wait.Sleep(ctx, pollEvery)
}

// Rooms is like Rows for the map of a game of rooms. A room that has only been seen again has not changed.
func (in *Inspector) Rooms(ctx context.Context, each func([]memory.RoomListing) error) error {
	previous := map[string]memory.RoomListing{}
	for first, last := true, in.query.Last; first || in.awaitMore(ctx); first, last = false, 0 {
		snapshot, err := in.reader.Snapshot(in.query.World)
		if err != nil {
			return err
		}
		shown := snapshot.ListRooms(in.query.Search, last)
		changed := slices.DeleteFunc(snapshot.ListRooms(in.query.Search, 0), func(r memory.RoomListing) bool {
			r.Seen, r.Visits, r.Here = 0, 0, false
			same := reflect.DeepEqual(previous[r.ID], r)
			previous[r.ID] = r
			return same
		})
		if !first {
			shown = changed
		}
		if first || len(shown) > 0 {
			if err := each(shown); err != nil {
				return err
			}
		}
	}
	return nil
}
