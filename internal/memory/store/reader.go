package store

import (
	"database/sql"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

// Reader reads one hero's database. It is safe for concurrent use.
type Reader struct {
	db     *sql.DB
	path   string
	format int
}

// Inspect opens a hero's database for reading, in any format that has been released. The caller closes it.
func Inspect(data, name string) (*Reader, error) {
	dir, err := Find(data, name)
	if err != nil {
		return nil, err
	}
	r := &Reader{path: filepath.Join(dir, MemoryFile)}
	if !exists(r.path) {
		return nil, fmt.Errorf("%q has no memories yet; run errant play with it first", name)
	}
	r.db, err = open(r.path, heroMigrations, true)
	if err != nil {
		return nil, err
	}
	if err := r.db.QueryRow("PRAGMA user_version").Scan(&r.format); err != nil {
		return nil, errors.Join(r.explain(err), r.Close())
	}
	return r, nil
}

// Playing reports whether some process has the hero open.
func (r *Reader) Playing() bool { return Playing(filepath.Dir(r.path)) }

// Close releases the database.
func (r *Reader) Close() error { return r.db.Close() }

// Worlds lists the worlds that the hero remembers, the latest first.
func (r *Reader) Worlds() (names []string, err error) {
	err = each(r.db, func(rows *sql.Rows) error {
		names = append(names, "")
		return rows.Scan(&names[len(names)-1])
	}, "SELECT name FROM worlds ORDER BY visit DESC")
	return names, r.explain(err)
}

func (r *Reader) explain(err error) error {
	if err == nil {
		return nil
	}
	return explain(r.path, err)
}

// Snapshot reads what the hero remembers of a world. It is empty for a world never visited.
func (r *Reader) Snapshot(name string) (memory.Snapshot, error) {
	s, err := r.snapshot(name)
	if errors.Is(err, sql.ErrNoRows) {
		return memory.Snapshot{Book: world.NewBook(world.Rulebook{}, nil)}, nil
	}
	return s, r.explain(err)
}

func (r *Reader) snapshot(name string) (s memory.Snapshot, err error) {
	var (
		id       int64
		rulebook world.Rulebook
		kinds    []world.Kind
	)
	// The chunks are read first: tiles are only ever added, so a later list covers them.
	packed := map[*memory.Chunk][]byte{}
	err = each(r.db, func(rows *sql.Rows) error {
		var cells []byte
		c := new(memory.Chunk)
		err := rows.Scan(&c.Area, &c.Origin.X, &c.Origin.Y, &cells)
		s.Chunks, packed[c] = append(s.Chunks, c), cells
		return err
	}, "SELECT area, x, y, cells FROM chunks JOIN worlds USING (world) WHERE name = ? ORDER BY area, y, x", name)
	if err == nil {
		err = r.db.QueryRow("SELECT world, rules, tiles, lore FROM worlds WHERE name = ?", name).
			Scan(&id, asJSON{&rulebook}, asJSON{&kinds}, asJSON{&s.State})
	}
	if err == nil {
		rulebook.Sprites, err = r.sprites(id)
	}
	if err == nil && rulebook.Rooms && r.format >= roomsFormat {
		s.Rooms, err = r.rooms(id)
	}
	if err != nil {
		return s, err
	}
	s.Book = world.NewBook(rulebook, kinds)
	for _, c := range s.Chunks {
		if err := unpackCells(packed[c], c, len(s.Book.Kinds)); err != nil {
			return s, err
		}
	}
	var errs [4]error
	s.Events, _, errs[0] = Events.Read(r, Query{World: name, Last: 64})
	s.Goals, _, errs[1] = Actions.Read(r, Query{World: name, Last: 32, where: "kind = 'goal' AND outcome <> ''"})
	s.Shortages, errs[2] = r.OpenShortages(name)
	// Rows may have been written after the state was, and their ids must not be used again.
	for _, table := range tableNames {
		var last int64
		errs[3] = errors.Join(errs[3], r.db.QueryRow("SELECT coalesce(max(id), 0) FROM "+table+" WHERE world = ?", id).Scan(&last))
		s.Serial = max(s.Serial, last)
	}
	return s, errors.Join(errs[:]...)
}

// rooms are in the order in which they were found, which is that of the numbers in their ids.
func (r *Reader) rooms(worldID int64) (all []*memory.Room, err error) {
	err = each(r.db, func(rows *sql.Rows) error {
		all = append(all, new(memory.Room))
		return rows.Scan(asJSON{all[len(all)-1]})
	}, "SELECT room FROM rooms WHERE world = ? ORDER BY length(id), id", worldID)
	return all, err
}

func (r *Reader) sprites(worldID int64) (all map[string][]byte, err error) {
	err = each(r.db, func(rows *sql.Rows) error {
		var (
			name string
			png  []byte
		)
		err := rows.Scan(&name, &png)
		if all == nil {
			all = map[string][]byte{}
		}
		all[name] = png
		return err
	}, "SELECT name, png FROM sprites WHERE world = ?", worldID)
	return all, err
}

var tableNames = []string{Events.name, Actions.name, Shortages.name, Decisions.name}

// maxWords is how many words of a search count.
const maxWords = 16

// Query picks rows of one world. Each field but World may be left out.
type Query struct {
	World string
	ID    int64
	// Search keeps the rows that hold each of its words, in any case.
	Search string
	// Since keeps the rows written after an earlier Read returned it.
	Since int64
	// Last keeps only so many of the latest.
	Last int

	where string
	args  []any // for where
}

// Read returns rows, oldest first, and what to give as Since to get those written later.
func (t Table[T]) Read(r *Reader, q Query) (found []T, since int64, err error) {
	columns := strings.Replace(t.columns, "system", "coalesce((SELECT text FROM master_prompts WHERE hash = system), '')", 1)
	query := "SELECT rev, " + columns + " FROM " + t.name + " WHERE world = (SELECT world FROM worlds WHERE name = ?) AND rev > ?"
	args := []any{q.World, q.Since}
	if q.where != "" {
		query, args = query+" AND "+q.where, append(args, q.args...)
	}
	if q.ID != 0 {
		query, args = query+" AND id = ?", append(args, q.ID)
	}
	if words := strings.Fields(q.Search); len(words) > 0 {
		query, args = query+" AND holds_words("+t.searched+", ?)", append(args, strings.Join(words[:min(len(words), maxWords)], " "))
	}
	if q.Last <= 0 {
		q.Last = math.MaxInt32
	}
	found, since = []T{}, q.Since
	err = each(r.db, func(rows *sql.Rows) error {
		var (
			row T
			rev int64
		)
		err := rows.Scan(append([]any{&rev}, t.fields(&row)...)...)
		found, since = append(found, row), max(since, rev)
		return err
	}, query+" ORDER BY id DESC LIMIT ?", append(args, q.Last)...)
	slices.Reverse(found)
	return found, since, r.explain(err)
}

// EventsAfter returns, oldest first, the events of some kinds that have happened since a checkpoint, or happened again.
func (r *Reader) EventsAfter(name string, c Checkpoint, kinds ...string) ([]memory.Event, error) {
	q := Query{World: name, where: "(id > ? OR last > ?) AND kind IN (SELECT value FROM json_each(?))", args: []any{c.Serial, c.Tick, asJSON{kinds}}}
	events, _, err := Events.Read(r, q)
	return events, err
}

// OpenShortages returns those of a world that the hero still keeps in mind, and has not made good.
func (r *Reader) OpenShortages(name string) ([]memory.Shortage, error) {
	open, _, err := Shortages.Read(r, Query{World: name, Last: 64, where: "made_good IS NULL"})
	return open, err
}

// State reads what the hero knows of a world, apart from its cells and rows. It is zero for a world never visited.
func (r *Reader) State(name string) (s memory.State, err error) {
	err = r.db.QueryRow("SELECT lore FROM worlds WHERE name = ?", name).Scan(asJSON{&s})
	if errors.Is(err, sql.ErrNoRows) {
		return s, nil
	}
	return s, r.explain(err)
}
