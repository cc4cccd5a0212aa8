package store

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// pruneEvery is how many flushes pass between trimmings of old rows.
const pruneEvery = 100

// batch is one transaction, with its prepared statements.
type batch struct {
	*sql.Tx
	prepared map[string]*sql.Stmt
}

func newBatch(tx *sql.Tx) batch { return batch{tx, map[string]*sql.Stmt{}} }

func (b batch) exec(query string, args ...any) error {
	stmt := b.prepared[query]
	if stmt == nil {
		var err error
		stmt, err = b.Prepare(query)
		if err != nil { // The transaction's end closes it.
			return err
		}
		b.prepared[query] = stmt
	}
	_, err := stmt.Exec(args...)
	return err
}

func (s *Store) write(tx *sql.Tx, entries []entry, dropped int) error {
	b := newBatch(tx)
	type rowKey struct {
		world string
		id    int64
	}
	final := map[rowKey]int{}
	for i, e := range entries {
		if e.row != nil {
			final[rowKey{e.world, e.row.RowID()}] = i
		}
	}
	for i, e := range entries {
		err := s.enter(b, e.world)
		if err == nil && e.snapshot != nil {
			err = errors.Join(s.writeSnapshot(b, e.snapshot), putCheckpoint(b, s.written.id, CheckpointOf(&e.snapshot.State, e.at)))
		} else if err == nil && final[rowKey{e.world, e.row.RowID()}] == i {
			err = s.writeRow(b, e.row)
		}
		if err != nil {
			return err
		}
	}
	if dropped > 0 {
		if err := b.exec("UPDATE hero SET dropped_rows = dropped_rows + ?", dropped); err != nil {
			return err
		}
	}
	s.flushes++
	if s.flushes%pruneEvery != 1 {
		return nil
	}
	id := s.written.id
	return errors.Join(Events.prune(b, id), Actions.prune(b, id), Shortages.prune(b, id), Decisions.prune(b, id),
		thinCheckpoints(b, id, time.Now()), shrink(b, maxBytes))
}

// maxBytes is the size at which a database starts to lose its oldest history.
const maxBytes = 256 << 20

// shrink drops the oldest quarter of the rows of all worlds, if more than limit is in use. The file then stops growing.
func shrink(b batch, limit int64) error {
	var used int64
	err := b.QueryRow("SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size").Scan(&used)
	for _, table := range tableNames {
		if err == nil && used > limit {
			err = b.exec("DELETE FROM " + table + " WHERE rev < (SELECT rev FROM " + table + " ORDER BY rev LIMIT 1 OFFSET (SELECT count(*) / 4 FROM " + table + "))")
		}
	}
	if err != nil || used <= limit {
		return err
	}
	return b.exec(dropUnusedPrompts)
}

const dropUnusedPrompts = "DELETE FROM master_prompts WHERE hash NOT IN (SELECT system FROM decisions)"

// enter makes a world the latest.
func (s *Store) enter(b batch, name string) error {
	if s.written.id != 0 && s.written.name == name {
		return nil
	}
	s.written = written{name: name}
	return b.QueryRow(`INSERT INTO worlds (name, visit) VALUES (?, (SELECT coalesce(max(visit), 0) + 1 FROM worlds))
		ON CONFLICT (name) DO UPDATE SET visit = excluded.visit RETURNING world`, name).Scan(&s.written.id)
}

func (s *Store) writeRow(b batch, row memory.Row) error {
	s.rev++
	switch row := row.(type) {
	case memory.Event:
		return Events.put(b, s.written.id, s.rev, row)
	case memory.Action:
		return Actions.put(b, s.written.id, s.rev, row)
	case memory.Shortage:
		return Shortages.put(b, s.written.id, s.rev, row)
	case memory.Decision:
		// The master prompt is long and rarely changes, so the row holds its hash.
		if text := row.System; text != "" {
			row.System = fmt.Sprintf("%.12x", sha256.Sum256([]byte(text)))
			if err := b.exec("INSERT OR IGNORE INTO master_prompts VALUES (?, ?)", row.System, text); err != nil {
				return err
			}
		}
		return Decisions.put(b, s.written.id, s.rev, row)
	}
	return fmt.Errorf("there is no table for %T", row)
}

func (t Table[T]) put(b batch, worldID, rev int64, row T) error {
	fields := t.fields(&row)
	query := "INSERT OR REPLACE INTO " + t.name + " (world, rev, " + t.columns + ") VALUES (?, ?" + strings.Repeat(", ?", len(fields)) + ")"
	return b.exec(query, append([]any{worldID, rev}, fields...)...)
}

func (t Table[T]) prune(b batch, worldID int64) error {
	return b.exec("DELETE FROM "+t.name+" WHERE world = ?1 AND id <= (SELECT id FROM "+t.name+
		" WHERE world = ?1 ORDER BY id DESC LIMIT 1 OFFSET ?2)", worldID, t.keep)
}

// writeSnapshot writes the state, and those chunks whose version has changed.
func (s *Store) writeSnapshot(b batch, snap *memory.Snapshot) error {
	w := &s.written
	err := b.exec("UPDATE worlds SET lore = ? WHERE world = ?", asJSON{snap.State}, w.id)
	if err == nil && w.book != snap.Book {
		err = s.writeBook(b, snap.Book)
	}
	if err == nil && w.chunks == nil {
		err = b.exec("DELETE FROM chunks WHERE world = ?", w.id)
	}
	versions := make(map[world.Place]int64, len(snap.Chunks))
	for _, c := range snap.Chunks {
		if version, stored := w.chunks[c.Place()]; err == nil && (!stored || version != c.Version) {
			err = b.exec("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)", w.id, c.Area, c.Origin.X, c.Origin.Y, packCells(c))
		}
		versions[c.Place()] = c.Version
	}
	for p := range w.chunks {
		if _, kept := versions[p]; err == nil && !kept {
			err = b.exec("DELETE FROM chunks WHERE world = ? AND area = ? AND x = ? AND y = ?", w.id, p.Area, p.At.X, p.At.Y)
		}
	}
	w.chunks = versions
	if err != nil {
		return err
	}
	return s.writeRooms(b, snap.Rooms)
}

// writeRooms writes those that have been replaced, and drops those that are gone.
func (s *Store) writeRooms(b batch, rooms []*memory.Room) (err error) {
	w, now := &s.written, make(map[string]*memory.Room, len(rooms))
	if w.rooms == nil {
		err = b.exec("DELETE FROM rooms WHERE world = ?", w.id)
	}
	for _, r := range rooms {
		if err == nil && w.rooms[r.ID] != r {
			err = b.exec("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", w.id, r.ID, asJSON{r})
		}
		now[r.ID] = r
	}
	for id := range w.rooms {
		if err == nil && now[id] == nil {
			err = b.exec("DELETE FROM rooms WHERE world = ? AND id = ?", w.id, id)
		}
	}
	w.rooms = now
	return err
}

// writeBook keeps sprites apart from the rulebook, which is written whole whenever it grows.
func (s *Store) writeBook(b batch, book *world.Book) error {
	w, rulebook := &s.written, book.Rulebook
	rulebook.Sprites = nil
	for name, png := range book.Sprites {
		if w.book != nil && bytes.Equal(w.book.Sprites[name], png) || len(png) == 0 {
			continue
		}
		if err := b.exec("INSERT OR REPLACE INTO sprites VALUES (?, ?, ?)", w.id, name, png); err != nil {
			return err
		}
	}
	w.book = book
	return b.exec("UPDATE worlds SET rules = ?, tiles = ? WHERE world = ?", asJSON{rulebook}, asJSON{book.Kinds}, w.id)
}
