package store

import (
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/errant/errant/internal/memory"
)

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
	s.db, err = inMemory(s.path, heroMigrations, "hero", "tokens", "worlds", "chunks", "rooms", "sprites", "events", "shortages")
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
