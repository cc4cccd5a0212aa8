// Package store keeps a hero's memories, and the models' quotas, in SQLite.
//
// [Open] gives the one process that plays a hero a [Store] to write to.
// [Inspect] gives any process a [Reader], also while the hero plays.
// [OpenLedger] gives the quota accounts that all heroes in a data folder share.
package store

import (
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// HeroDir is the folder of one hero. The hash keeps apart names that differ
// only in case, or in characters that a file name cannot hold.
func HeroDir(data, name string) string {
	plain := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(name))
	sum := sha256.Sum256([]byte(name))
	return filepath.Join(data, "heroes", fmt.Sprintf("%.20s-%x", plain, sum[:4]))
}

// RecordingsDir is the folder of a hero's recordings.
func RecordingsDir(data, name string) string {
	return filepath.Join(HeroDir(data, name), "recordings")
}

func fileURL(path, query string) (string, error) {
	abs, err := filepath.Abs(path)
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(abs), "/"), RawQuery: query}).String(), err
}

func connect(path string, readOnly bool) (*sql.DB, error) {
	// The cache is small, since a fleet has hundreds of these and writes far more than it reads.
	query := "_pragma=busy_timeout(5000)&_pragma=synchronous(NORMAL)&_pragma=cache_size(-256)&_pragma=journal_size_limit(4194304)&_txlock=immediate"
	if readOnly {
		query = "_pragma=busy_timeout(5000)&mode=ro"
	}
	source, err := fileURL(path, query)
	if err != nil {
		return nil, err
	}
	db, err := sql.Open("sqlite", source)
	if err == nil {
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// open returns a database whose format is the last of migrations, each of
// which leads from the one before. A file that it refuses is left untouched.
func open(path string, migrations []string, readOnly bool) (*sql.DB, error) {
	if !readOnly {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("%w; choose another folder with --data", err)
		}
	}
	db, err := connect(path, readOnly)
	if err == nil {
		err = migrate(db, migrations, readOnly)
		if err != nil {
			_ = db.Close()
		}
	}
	if err != nil {
		return nil, explain(path, err)
	}
	return db, nil
}

// create makes the file private before SQLite can make it public.
func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if _, err := os.Stat(path); err == nil {
		// Closing a descriptor would drop the locks that SQLite holds on the file in this process.
		return nil
	}
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// checkNotEmptied refuses a database of no bytes beside a hero's worlds or recordings. Alone, it was only being made.
func checkNotEmptied(path string) error {
	if info, err := os.Stat(path); err == nil && info.Size() == 0 {
		if played, _ := fs.Glob(os.DirFS(filepath.Dir(path)), "*/*.json*"); len(played) > 0 {
			return explain(path, fmt.Errorf("%w: it is empty", errDamaged))
		}
	}
	return nil
}

func explain(path string, err error) error {
	e, ok := errors.AsType[*sqlite.Error](err)
	damaged := ok && (e.Code()&0xff == sqlite3.SQLITE_CORRUPT || e.Code()&0xff == sqlite3.SQLITE_NOTADB || strings.Contains(e.Error(), "no such table"))
	if damaged || errors.Is(err, errDamaged) {
		return fmt.Errorf("%s is damaged (%w); it has been left as it is, so move it away to start afresh", path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}

var errDamaged = errors.New("it cannot be read")

func checkVersion(version, latest int, readOnly bool) error {
	if version > latest {
		return fmt.Errorf("it is in format %d, from a newer Errant, and this one reads up to %d; upgrade Errant", version, latest)
	} else if readOnly && version < latest {
		return errors.New("it is not ready to be read; run errant play with it first")
	}
	return nil
}

func checkIntact(db *sql.DB) error {
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%w: %s", errDamaged, verdict)
}

func migrate(db *sql.DB, migrations []string, readOnly bool) error {
	var version int
	if err := db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if err := checkVersion(version, len(migrations), readOnly); err != nil || readOnly {
		return err
	}
	if err := checkIntact(db); err != nil || version == len(migrations) {
		return err
	}
	// Two processes that switch a new file to WAL at once can be refused
	// without waiting. Either's success is enough, and the mode is not essential.
	_, _ = db.Exec("PRAGMA journal_mode=WAL")
	return inTx(db, func(tx *sql.Tx) error {
		// Another process may have got here first.
		if err := tx.QueryRow("PRAGMA user_version").Scan(&version); err != nil || version >= len(migrations) {
			return err
		}
		_, err := tx.Exec(strings.Join(migrations[version:], ";") + fmt.Sprintf("; PRAGMA user_version = %d", len(migrations)))
		return err
	})
}

func inTx(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	if err := work(tx); err != nil {
		_ = tx.Rollback()
		return err
	}
	return tx.Commit()
}

// each runs a query, and calls scan for each row.
func each(db *sql.DB, scan func(*sql.Rows) error, query string, args ...any) error {
	rows, err := db.Query(query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
