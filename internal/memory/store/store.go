package store

import (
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
}

// Open opens or creates a hero's database, for this process alone. The caller closes it.
// A damaged one is salvaged. On a disk that takes no writes, it works on a copy in memory. It logs either.
func Open(data, name string, log *slog.Logger) (*Store, error) {
	dir := HeroDir(data, name)
	s := &Store{Reader: &Reader{path: filepath.Join(dir, MemoryFile), format: len(heroMigrations)}, log: log, stop: make(chan struct{})}
	if !exists(dir) {
		for _, other := range namesakes(data, name) {
			log.Warn(fmt.Sprintf("%[1]q is a new hero, and not your %[2]q, since letter case counts in a name; to play that one, give --name %[2]q", name, other))
		}
	}
	s.unlock = func() error { return nil }
	err := os.MkdirAll(dir, 0o700)
	if err == nil {
		s.unlock, err = lockHero(data, name)
	}
	if errors.Is(err, ErrPlaying) {
		return nil, err
	} else if err != nil {
		err = fmt.Errorf("cannot keep memories: %w; choose another folder with --data", err)
	}
	if err := s.load(name, err); err != nil {
		return nil, errors.Join(err, s.unlock())
	}
	s.done.Go(s.run)
	return s, nil
}

// load reads the credentials and opens the database. Unlocked is why the hero's folder could not be locked, if it could not.
func (s *Store) load(name string, unlocked error) (err error) {
	if unlocked != nil && !unwritable(s.path, unlocked) {
		return unlocked
	}
	s.Credentials, err = openCredentials(filepath.Dir(s.path), name)
	if err != nil {
		return err
	}
	written := lastWritten(s.path)
	err = unlocked
	if err == nil {
		err = s.openFile(name, written)
	}
	if errors.Is(err, ErrDamaged) {
		err = s.openSalvaged(name, written, err)
	}
	s.memoryOnly = unwritable(s.path, err)
	if !s.memoryOnly {
		return err
	}
	s.log.Warn("the disk is full or read-only, so nothing of this run will be saved; play goes on, and what was stored is intact", "error", err)
	s.db, err = inMemory(s.path, heroMigrations, "hero", "tokens", "worlds", "chunks", "sprites", "events", "shortages")
	if err != nil {
		return err
	}
	return s.prepare(name, written)
}

func (s *Store) openFile(name string, written time.Time) (err error) {
	if err := checkNotEmptied(s.path); err != nil {
		return err
	}
	if hasLog(s.path) {
		// A writer would move the log into the file, and one that is damaged is to be kept as it was found.
		if err := examine(s.path, heroMigrations, checkIntact, checkRows); errors.Is(err, ErrDamaged) {
			return err
		}
	}
	s.db, err = open(s.path, heroMigrations, false, checkRows)
	if err != nil {
		return err
	}
	return s.prepare(name, written)
}

func (s *Store) openSalvaged(name string, written time.Time, damage error) error {
	s.log.Warn(s.path + " is damaged; salvaging what can be read")
	kept, err := salvage(s.path)
	if err != nil {
		// The cause is not wrapped: a copy in memory, which a full disk would otherwise lead to, could not be made either.
		return fmt.Errorf("%s is damaged, and could not be salvaged (%s); it has been left as it is, so free some space and try again", s.path, err.Error())
	}
	if err := s.openFile(name, written); err != nil {
		return errors.Join(damage, err)
	}
	worlds, err := s.Worlds()
	s.log.Warn(fmt.Sprintf("%s goes on with what was salvaged, and the original is kept as %s", name, kept), "worlds", len(worlds))
	if len(s.Credentials.file.Tokens) == 0 {
		s.log.Warn("no token could be read, so a server that knew this hero may refuse it; errant heroes restore brings back a backup")
	}
	return err
}

// Failing reports whether what is put is not reaching the disk.
func (s *Store) Failing() bool { return s.memoryOnly || s.failing.Load() }

// prepare readies the database, which was last written at some time, and closes it if that fails.
func (s *Store) prepare(name string, written time.Time) error {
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
		return errors.Join(err, s.closeUnfinished(tx), dateWorlds(newBatch(tx), written))
	})
	if err == nil {
		err = s.Credentials.adopt(s.db)
	}
	if err != nil {
		_ = s.db.Close()
	}
	return s.explain(err)
}

// closeUnfinished ends what was under way when a run was killed or crashed, at the last tick that it had stored.
func (s *Store) closeUnfinished(tx *sql.Tx) error {
	s.rev++
	_, err := tx.Exec(`UPDATE actions SET rev = ?1, outcome = ?2,
			last = max(last, coalesce((SELECT lore ->> 'now' FROM worlds WHERE world = actions.world), 0)) WHERE outcome = '';
		UPDATE decisions SET rev = ?1, outcome = ?2 WHERE outcome IN ('', ?3)`, s.rev, memory.Stopped, memory.Queued)
	return err
}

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
