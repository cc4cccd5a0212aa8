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
	if err := to.Close(); err != nil {
		return err
	}
	from, err := openWreck(wreck)
	if err != nil {
		if err := graftSchema(fresh, wreck); err != nil {
			return err
		}
		from, _ = openWreck(wreck) // If there is still nothing to read, the new database is left empty.
	}
	if from == nil {
		return nil
	}
	defer from.Close()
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
		err := eachGarbled(tx, func(table, condition string) error {
			_, err := tx.Exec("DELETE FROM " + table + " WHERE " + condition)
			return err
		})
		if err == nil {
			_, err = tx.Exec(recoverState)
		}
		return err
	})
	return errors.Join(err, to.Close())
}

// openWreck fails unless the list of a database's tables can be read.
func openWreck(path string) (*sql.DB, error) {
	if isEmpty(path) {
		return nil, errUnreadable
	}
	db, err := connect(path, true)
	if err != nil {
		return nil, err
	}
	// SQLite then reads on in a file that is shorter than its header says, and checks each row's place on its page.
	_, err = db.Exec("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON")
	for _, table := range heroTables {
		if err == nil && table != "checkpoints" && table != "rooms" { // Format 1 has neither.
			_, err = db.Exec("SELECT * FROM " + table + " LIMIT 0")
		}
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// graftSchema gives a wreck the first page of an empty database. That page says where each table starts, and without it
// SQLite reads nothing at all. Those of format 1 start at the same pages in every hero's.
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
	// A stride grows by a 16th, so that it overshoots the damage by little. No table has had lastRow rows.
	const growth, lastRow = 16, 1 << 34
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

// recoverState gives a world whose state is lost what its history shows of that, so that later summaries still add up.
const recoverState = `
UPDATE worlds SET lore = json_patch(
	coalesce((SELECT json_object('now', tick, 'usage', totals -> 'usage', 'past_deaths', totals -> 'deaths',
			'last', json_object('score', totals -> 'score', 'money', totals -> 'money', 'bag', totals -> 'items'))
		FROM checkpoints WHERE world = worlds.world ORDER BY time DESC LIMIT 1), '{}'),
	json_object('milestones', json((SELECT json_group_object(name, tick) FROM events WHERE world = worlds.world AND kind = 'milestone'))))
WHERE lore = '{}'`
