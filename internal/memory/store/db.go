// Package store keeps a hero's memories and the models' quotas in SQLite, and a hero's [Credentials] beside them.
//
// [Open] gives the one process that plays a hero a [Store] to write to.
// [Inspect] gives any process a [Reader], also while the hero plays.
// [OpenLedger] gives the quota accounts that all heroes in a data folder share.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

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
// which leads from the one before. One that is to be written must be intact, and pass any
// further checks. A file that it refuses is left untouched.
func open(path string, migrations []string, readOnly bool, checks ...func(*sql.DB) error) (*sql.DB, error) {
	if isEmpty(path) && hasLog(path) {
		return nil, explain(path, fmt.Errorf("%w: it is empty", errUnreadable)) // SQLite would delete the log, which may hold all that is left.
	}
	if !readOnly {
		if err := create(path); err != nil {
			return nil, fmt.Errorf("%w; choose another folder with --data", err)
		}
	}
	db, err := connect(path, readOnly)
	if err == nil {
		err = migrate(db, migrations, readOnly, checks...)
		if err != nil {
			_ = db.Close()
		}
	}
	if err != nil {
		return nil, explain(path, err)
	}
	return db, nil
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == 0
}

// hasLog reports whether a database has changes in its write-ahead log, as when it is open or its process was killed.
func hasLog(path string) bool { return exists(path+"-wal") && !isEmpty(path+"-wal") }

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

// ErrDamaged is wrapped by the error for a database that cannot be read whole.
var ErrDamaged = errors.New("damaged")

// errUnreadable is for damage that SQLite itself has no error for.
var errUnreadable = errors.New("it cannot be read")

func explain(path string, err error) error {
	e, ok := errors.AsType[*sqlite.Error](err)
	damaged := ok && (e.Code()&0xff == sqlite3.SQLITE_CORRUPT || e.Code()&0xff == sqlite3.SQLITE_NOTADB || e.Code() == sqlite3.SQLITE_ERROR && badSchema.MatchString(e.Error()))
	switch {
	case !damaged && !errors.Is(err, errUnreadable):
		return fmt.Errorf("%s: %w", path, err)
	case filepath.Base(path) == MemoryFile:
		return fmt.Errorf("%s is %w (%w); errant play will salvage what it can, and keep the original", path, ErrDamaged, err)
	}
	return fmt.Errorf("%s is %w (%w); it has been left as it is, so move it away to start afresh", path, ErrDamaged, err)
}

// badSchema matches what SQLite says when the damage is to a file's header or its list of tables.
var badSchema = regexp.MustCompile("no such (table|column)|unsupported file format|already exists")

// checkVersion lets a reader have any format but 0, which is that of a file still being made.
func checkVersion(version, latest int, readOnly bool) error {
	if version > latest {
		return fmt.Errorf("it is in format %d, from a newer Errant, and this one reads up to %d; upgrade Errant", version, latest)
	} else if readOnly && version == 0 {
		return errors.New("it is not ready to be read; run errant play with it first")
	}
	return nil
}

func checkIntact(db *sql.DB) error {
	var verdict string
	if err := db.QueryRow("PRAGMA quick_check(1)").Scan(&verdict); err != nil || verdict == "ok" {
		return err
	}
	return fmt.Errorf("%w: %s", errUnreadable, verdict)
}

// lastFormat is more than any release will reach.
const lastFormat = 1 << 12

func migrate(db *sql.DB, migrations []string, readOnly bool, checks ...func(*sql.DB) error) error {
	var version int
	if err := db.QueryRow("PRAGMA user_version").Scan(&version); err != nil {
		return err
	}
	if version < 0 || version > lastFormat {
		return fmt.Errorf("%w: its header has been overwritten", errUnreadable)
	}
	if err := checkVersion(version, len(migrations), readOnly); err != nil || readOnly {
		return err
	}
	for _, check := range append([]func(*sql.DB) error{checkIntact}, checks...) {
		if err := check(db); err != nil {
			return err
		}
	}
	// Two processes that switch a new file to WAL at once can be refused
	// without waiting. Either's success is enough, and the mode is not essential.
	_, _ = db.Exec("PRAGMA journal_mode=WAL")
	if version == len(migrations) {
		return nil
	}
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

// querier is a database or a transaction.
type querier interface {
	Query(query string, args ...any) (*sql.Rows, error)
}

// each runs a query, and calls scan for each row.
func each(db querier, scan func(*sql.Rows) error, query string, args ...any) error {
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
