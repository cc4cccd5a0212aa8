package store

import (
	"database/sql"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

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
	Credentials *Credentials

	unlock func() error
	log    *slog.Logger
	stop   chan struct{}
	done   sync.WaitGroup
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
	at       time.Time // of the snapshot
}

// written is what the database holds of the world last written to.
type written struct {
	name   string
	id     int64
	book   *world.Book
	chunks map[world.Place]int64 // versions
	rooms  map[string]*memory.Room
}

// Failing reports whether what is put is not reaching the disk.
func (s *Store) Failing() bool { return s.memoryOnly || s.failing.Load() }

// Recall returns what the hero remembers of a world, and the worlds that it has been to, the latest first.
func (s *Store) Recall(name string) (*memory.Memory, []string, error) {
	_ = s.Flush() // A failure has been reported, and what is stored is still whole.
	s.flushing.Lock()
	_ = inTx(s.db, s.closeUnfinished) // A disk that fails is reported by the next flush.
	s.flushing.Unlock()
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
		s.add(entry{world: name, snapshot: snapshot, at: time.Now()})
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
	_ = s.Credentials.save() // Whoever was given a token that could not be stored has said so.
	return errors.Join(s.Flush(), s.db.Close(), s.unlock())
}
