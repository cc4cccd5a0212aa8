package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// unwritable reports whether err says that the disk is full or read-only. Where there
// is no file at path yet, a want of permission is more likely a wrong folder, and does not count.
func unwritable(path string, err error) bool {
	_, absent := os.Stat(path)
	if e, ok := errors.AsType[*sqlite.Error](err); ok {
		code := e.Code() & 0xff
		return code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_READONLY || code == sqlite3.SQLITE_IOERR || code == sqlite3.SQLITE_CANTOPEN && absent == nil
	}
	return errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, fs.ErrPermission) && absent == nil
}

// inMemory returns a database that is never saved, with what some tables of the one at path hold, if there is one.
func inMemory(path string, migrations []string, tables ...string) (*sql.DB, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	err = migrate(db, migrations, false)
	if info, absent := os.Stat(path); err == nil && absent == nil && info.Size() > 0 {
		// Reading the write-ahead log takes a file beside it, which may not be possible to make.
		err = copyTables(db, path, "mode=ro", migrations, tables)
		if err != nil {
			err = copyTables(db, path, "immutable=1", migrations, tables)
		}
	}
	if err != nil {
		return nil, errors.Join(explain(path, err), db.Close())
	}
	return db, nil
}

func copyTables(db *sql.DB, path, query string, migrations, tables []string) error {
	source, err := fileURL(path, query)
	if err == nil {
		_, err = db.Exec("ATTACH ? AS stored", source)
	}
	if err != nil {
		return err
	}
	defer db.Exec("DETACH stored") //nolint:errcheck // It is only read.
	var version int
	if err := db.QueryRow("PRAGMA stored.user_version").Scan(&version); err != nil || version == 0 {
		return err
	} else if err := checkVersion(version, len(migrations), true); err != nil {
		return err
	}
	for _, table := range tables {
		if _, err := db.Exec("DELETE FROM main." + table + "; INSERT INTO main." + table + " SELECT * FROM stored." + table); err != nil {
			return err
		}
	}
	return nil
}
