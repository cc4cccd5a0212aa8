package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Examine checks each database of a data folder, and changes none. It returns nil for each that is sound.
func Examine(data string) (faults []error) {
	ledger := filepath.Join(data, ledgerFile)
	if exists(ledger) && !isEmpty(ledger) {
		faults = append(faults, examine(ledger, ledgerMigrations, checkIntact))
	}
	for _, dir := range HeroDirs(data) {
		if path := filepath.Join(dir, MemoryFile); exists(path) && (!isEmpty(path) || hasLog(path) || hasPlayed(dir)) {
			faults = append(faults, ExamineHero(dir))
		}
	}
	return faults
}

// ExamineHero says what is wrong with the credentials or the memories in a hero's folder, or returns nil.
func ExamineHero(dir string) error {
	path := filepath.Join(dir, MemoryFile)
	if err := CheckCredentials(dir); err != nil || !exists(path) {
		return err
	}
	if err := checkNotEmptied(path); err != nil {
		return err
	}
	return examine(path, heroMigrations, checkIntact, checkRows)
}

func examine(path string, migrations []string, checks ...func(*sql.DB) error) error {
	db, err := open(path, migrations, true)
	if err != nil {
		return err
	}
	defer db.Close()
	for _, check := range checks {
		if err := check(db); err != nil {
			return explain(path, err)
		}
	}
	return nil
}

// checkNotEmptied refuses a database of no bytes beside a hero's worlds or recordings. Alone, it was only being made.
func checkNotEmptied(path string) error {
	if isEmpty(path) && hasPlayed(filepath.Dir(path)) {
		return explain(path, fmt.Errorf("%w: it is empty", errUnreadable))
	}
	return nil
}

func hasPlayed(dir string) bool {
	played, _ := fs.Glob(os.DirFS(dir), "*/*.json*")
	return len(played) > 0
}

// CopyTo writes the database as it stands at one moment to a new file, also while the hero plays.
func (r *Reader) CopyTo(path string) error {
	_, err := r.db.Exec("VACUUM INTO ?", path)
	return r.explain(err)
}

// Forget erases all that the hero remembers of a world, and gives back the space.
func (s *Store) Forget(name string) error {
	if s.memoryOnly {
		return fmt.Errorf("%s cannot be written; free some space, or mend its permissions", s.path)
	}
	err := inTx(s.db, func(tx *sql.Tx) (err error) {
		for _, table := range slices.Concat(tableNames, []string{"chunks", "rooms", "sprites", "checkpoints", "worlds"}) {
			_, errDelete := tx.Exec("DELETE FROM "+table+" WHERE world = (SELECT world FROM worlds WHERE name = ?)", name)
			err = errors.Join(err, errDelete)
		}
		_, errDelete := tx.Exec(dropUnusedPrompts)
		return errors.Join(err, errDelete)
	})
	if err == nil {
		_, err = s.db.Exec("VACUUM")
	}
	return s.explain(err)
}
