package store

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/errant/errant/internal/memory"
	"github.com/errant/errant/internal/world"
)

const (
	// flushEvery is how often the journal is written. With the wait for a snapshot, a crash loses under 2 s.
	flushEvery = 750 * time.Millisecond
	// maxJournal is how many rows may wait for the disk. More are dropped and counted.
	maxJournal = 50_000
)

// Store is one hero's database, open for writing. It is safe for concurrent use.
type Store struct {
	*Reader
	lock *flock.Flock
	log  *slog.Logger
	stop chan struct{}
	done sync.WaitGroup
	// memoryOnly is true of a copy in memory, and failing while writes fail.
	memoryOnly bool
	failing    atomic.Bool

	mu      sync.Mutex // guards the journal, and is never held while the disk is
	journal []entry
	dropped int

	flushing sync.Mutex // guards the rest
	rev      int64
	flushes  int
	written  written
}

// entry is a row, or a snapshot, of a world.
type entry struct {
	world    string
	row      memory.Row
	snapshot *memory.Snapshot
}

// written is what the database holds of the world last written to.
type written struct {
	name   string
	id     int64
	book   *world.Book
	chunks map[world.Place]int64 // versions
}

// Open opens or creates a hero's database, for this process alone. The caller closes it.
// On a disk that takes no writes, it says so and works on a copy in memory.
func Open(data, name string, log *slog.Logger) (*Store, error) {
	dir := HeroDir(data, name)
	s := &Store{Reader: &Reader{path: filepath.Join(dir, heroFile)}, lock: flock.New(filepath.Join(dir, "lock")), log: log, stop: make(chan struct{})}
	err := os.MkdirAll(dir, 0o700)
	locked := false
	if err == nil {
		locked, err = s.lock.TryLock()
	}
	switch {
	case err != nil:
		err = fmt.Errorf("cannot keep memories: %w; choose another folder with --data", err)
	case !locked:
		return nil, fmt.Errorf("another process is playing %q from %s; stop it, or choose another --name", name, data)
	default:
		if err := checkNotEmptied(s.path); err != nil {
			return nil, errors.Join(err, s.lock.Unlock())
		}
		s.db, err = open(s.path, heroMigrations, false)
		if err == nil {
			err = s.prepare(name)
		}
	}
	s.memoryOnly = unwritable(s.path, err)
	if s.memoryOnly {
		log.Warn("the disk is full or read-only, so nothing of this run will be saved; play goes on, and what was stored is intact", "error", err)
		s.db, err = inMemory(s.path, heroMigrations, "hero", "tokens", "worlds", "chunks", "sprites", "events", "shortages")
		if err == nil {
			err = s.prepare(name)
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.lock.Unlock())
	}
	s.done.Go(s.run)
	return s, nil
}

// Failing reports whether what is put is not reaching the disk.
func (s *Store) Failing() bool { return s.memoryOnly || s.failing.Load() }

// prepare closes the database if it fails.
func (s *Store) prepare(name string) error {
	err := inTx(s.db, func(tx *sql.Tx) error {
		_, err := tx.Exec("INSERT INTO hero (name) SELECT ? WHERE NOT EXISTS (SELECT 1 FROM hero)", name)
		if err != nil {
			return err
		}
		for _, table := range tableNames {
			var rev int64
			err = errors.Join(err, tx.QueryRow("SELECT coalesce(max(rev), 0) FROM "+table).Scan(&rev))
			s.rev = max(s.rev, rev)
		}
		// What was under way when the hero last stopped never ended.
		for _, table := range []string{Actions.name, Decisions.name} {
			_, errEnd := tx.Exec("UPDATE "+table+" SET outcome = ? WHERE outcome IN ('', ?)", memory.Stopped, memory.Queued)
			err = errors.Join(err, errEnd)
		}
		return err
	})
	if err != nil {
		_ = s.db.Close()
	}
	return s.explain(err)
}

// Token returns the token for a server. A server not met before gets the
// host's, which is made up and stored first if need be. So a server keeps
// knowing the hero when it changes port, and no host learns another's token.
func (s *Store) Token(host, server string) (token string, err error) {
	err = inTx(s.db, func(tx *sql.Tx) error {
		if _, err := tx.Exec("INSERT OR IGNORE INTO tokens VALUES (?, ?)", host, rand.Text()); err != nil {
			return err
		}
		return tx.QueryRow("SELECT token FROM tokens WHERE server IN (?1, ?2) ORDER BY server = ?1", host, server).Scan(&token)
	})
	return token, s.explain(err)
}

// KeepToken stores a token that a server has issued in place of ours.
func (s *Store) KeepToken(server, token string) error {
	_, err := s.db.Exec("INSERT OR REPLACE INTO tokens VALUES (?, ?)", server, token)
	return s.explain(err)
}

// Recall returns what the hero remembers of a world, and the worlds that it has been to, the latest first.
func (s *Store) Recall(name string) (*memory.Memory, []string, error) {
	_ = s.Flush() // A failure has been reported, and what is stored is still whole.
	worlds, err := s.Worlds()
	if err != nil {
		return nil, nil, err
	}
	snapshot, err := s.Snapshot(name)
	if err != nil {
		return nil, nil, err
	}
	s.flushing.Lock()
	s.written = written{} // The new Memory counts versions afresh.
	s.flushing.Unlock()
	return memory.Restore(snapshot), worlds, nil
}

// Put journals rows, and a snapshot if it is not nil. It never waits for the disk.
func (s *Store) Put(name string, rows []memory.Row, snapshot *memory.Snapshot) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, row := range rows {
		s.add(entry{world: name, row: row})
	}
	if snapshot != nil {
		s.add(entry{world: name, snapshot: snapshot})
	}
}

// add lets a snapshot replace an earlier one of its world, and never drops one.
func (s *Store) add(e entry) {
	switch {
	case e.snapshot != nil:
		s.journal = slices.DeleteFunc(s.journal, func(old entry) bool { return old.snapshot != nil && old.world == e.world })
	case len(s.journal) >= maxJournal:
		s.dropped++
		return
	}
	s.journal = append(s.journal, e)
}

func (s *Store) run() {
	ticker := time.NewTicker(flushEvery)
	defer ticker.Stop()
	for {
		select {
		case <-s.stop:
			return
		case <-ticker.C:
			_ = s.Flush() // It has logged the failure, and kept the journal for the next try.
		}
	}
}

// Flush writes the journal now, in one transaction.
func (s *Store) Flush() error {
	s.flushing.Lock()
	defer s.flushing.Unlock()
	s.mu.Lock()
	batch, dropped := s.journal, s.dropped
	s.journal, s.dropped = nil, 0
	s.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	err := s.explain(inTx(s.db, func(tx *sql.Tx) error { return s.write(tx, batch, dropped) }))
	_, _ = s.db.Exec("PRAGMA shrink_memory") // Its cache would take half a megabyte for each hero of a fleet.
	switch {
	case err != nil:
		s.written = written{}
		if !s.failing.Load() {
			s.log.Warn("cannot save memories; play goes on, and what was stored is intact", "error", err)
		}
		s.mu.Lock()
		later := s.journal
		s.journal, s.dropped = batch, s.dropped+dropped
		for _, e := range later {
			s.add(e)
		}
		s.mu.Unlock()
	case s.failing.Load():
		s.log.Info("memories are being saved again", "rows_lost", dropped)
	case dropped > 0:
		s.log.Warn("the disk fell behind, and some history was not stored", "rows_lost", dropped)
	}
	s.failing.Store(err != nil)
	return err
}

// Close writes what is left, and lets another process play the hero.
func (s *Store) Close() error {
	close(s.stop)
	s.done.Wait()
	return errors.Join(s.Flush(), s.db.Close(), s.lock.Unlock())
}
