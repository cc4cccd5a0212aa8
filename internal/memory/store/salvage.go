package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// salvage replaces the damaged database at path with a sound one that has every row which can still be read.
// The damaged one is kept, byte for byte, at the path that is returned.
func salvage(path string) (kept string, err error) {
	scratch, err := os.MkdirTemp(filepath.Dir(path), ".salvage")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	wreck, fresh := filepath.Join(scratch, "wreck.db"), filepath.Join(scratch, "fresh.db")
	if err := errors.Join(copyDatabase(path, wreck), rebuild(wreck, fresh)); err != nil {
		return "", err
	}
	for at := time.Now(); kept == "" || exists(kept); at = at.Add(time.Second) {
		kept = path + ".damaged-" + at.Format("20060102-150405")
	}
	if err := copyDatabase(path, kept); err != nil {
		return "", err
	}
	// The old write-ahead log must not be played over the new file.
	for _, suffix := range []string{"-wal", "-shm"} {
		if err := os.Remove(path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return kept, os.Rename(fresh, path)
}

// copyDatabase copies one that nobody has open, with its write-ahead log if it has one.
func copyDatabase(from, to string) error {
	if exists(from + "-wal") {
		return errors.Join(copyFile(from, to), copyFile(from+"-wal", to+"-wal"))
	}
	return copyFile(from, to)
}

func copyFile(from, to string) error {
	in, err := os.Open(from)
	if err != nil {
		return err
	}
	defer in.Close()
	out, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Sync(), out.Close())
}

// rebuild makes a database at fresh from the rows of the one at wreck, which it changes.
func rebuild(wreck, fresh string) error {
	to, err := open(fresh, heroMigrations, false)
	if err != nil {
		return err
	}
	if err := errors.Join(to.Close(), graftSchema(fresh, wreck)); err != nil {
		return err
	}
	from, err := connect(wreck, false)
	if err != nil {
		return err
	}
	defer from.Close()
	// SQLite then reads on where the list of tables is at odds with the file, and checks each row's place on its page.
	_, _ = from.Exec("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON")
	to, err = open(fresh, heroMigrations, false)
	if err != nil {
		return err
	}
	err = inTx(to, func(tx *sql.Tx) error {
		for _, table := range heroTables {
			if err := rescueTable(from, tx, table); err != nil {
				return err
			}
		}
		if _, err := tx.Exec(mendWorlds); err != nil {
			return err
		}
		return eachGarbled(tx, func(table, condition string) error {
			_, err := tx.Exec("DELETE FROM " + table + " WHERE " + condition)
			return err
		})
	})
	return errors.Join(err, to.Close())
}

// graftSchema gives a wreck the first page of an empty database. That page says where each table starts, which is the
// same in every hero's, and without it SQLite reads nothing at all.
func graftSchema(empty, wreck string) error {
	const pageSize, pageCountAt = 4096, 28
	template, err := os.ReadFile(empty)
	if err != nil {
		return err
	}
	clear(template[pageCountAt : pageCountAt+4]) // The file's own length then counts.
	f, err := os.OpenFile(wreck, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = f.Write(template[:pageSize])
	return errors.Join(err, f.Close())
}

// rescueTable copies the rows of a table that can be read. After each that cannot, it tries later ones at growing strides.
func rescueTable(from *sql.DB, to *sql.Tx, table string) error {
	var columns string
	if err := to.QueryRow("SELECT group_concat(name, ', ') FROM pragma_table_info(?)", table).Scan(&columns); err != nil {
		return err
	}
	if table == "worlds" {
		// A world's long columns are often lost alone, and its history is still worth having.
		if err := rescueRows(from, to, table, "world, name, visit"); err != nil {
			return err
		}
	}
	return rescueRows(from, to, table, columns)
}

func rescueRows(from *sql.DB, to *sql.Tx, table, columns string) error {
	// A stride grows by a 64th, so that it overshoots the damage by little. No table has had lastRow rows.
	const growth, lastRow = 64, 1 << 40
	count := strings.Count(columns, ",") + 1
	insert := fmt.Sprintf("INSERT OR REPLACE INTO %s (%s) VALUES (?%s)", table, columns, strings.Repeat(", ?", count-1))
	values, pointers := make([]any, count+1), make([]any, count+1)
	for i := range values {
		pointers[i] = &values[i]
	}
	for after, skipped := int64(0), int64(0); after < lastRow; {
		var unwritten error
		unread := each(from, func(rows *sql.Rows) error {
			if err := rows.Scan(pointers...); err != nil {
				return err
			}
			if rowid, _ := values[0].(int64); rowid > after {
				after, skipped = rowid, 0
			}
			if _, err := to.Exec(insert, values[1:]...); unwritable("", err) {
				unwritten = err // Any other failure is that of a row which makes no sense.
			}
			return unwritten
		}, "SELECT rowid, "+columns+" FROM "+table+" WHERE rowid > ? ORDER BY rowid", after)
		if unread == nil || unwritten != nil {
			return unwritten
		}
		stride := 1 + skipped/growth
		after, skipped = after+stride, skipped+stride
	}
	return nil
}

// mendWorlds keeps what it can of each world, and gives a name to the history of one that is lost.
const mendWorlds = `
UPDATE worlds SET rules = iif(json_valid(rules), rules, '{}'), tiles = iif(json_valid(tiles), tiles, '[]'), lore = iif(json_valid(lore), lore, '{}');
INSERT OR IGNORE INTO worlds (world, name, visit) SELECT world, 'salvaged-' || world, 0
	FROM (SELECT world FROM events UNION SELECT world FROM actions UNION SELECT world FROM decisions UNION SELECT world FROM shortages)
	WHERE typeof(world) = 'integer'`
