package store

import (
	"database/sql"
	"errors"
	"path/filepath"

	"github.com/errant/errant/internal/quota"
)

const ledgerFile = "quota.db"

var ledgerMigrations = []string{"CREATE TABLE accounts (model TEXT PRIMARY KEY, account TEXT NOT NULL)"}

// Ledger is a quota.Ledger that every process using one data folder shares.
type Ledger struct{ db *sql.DB }

// OpenLedger opens or creates a data folder's ledger. The caller closes it.
func OpenLedger(data string) (*Ledger, error) {
	path := filepath.Join(data, ledgerFile)
	db, err := open(path, ledgerMigrations, false)
	if unwritable(path, err) {
		db, err = inMemory(path, ledgerMigrations, "accounts") // This process still keeps count.
	}
	if err != nil {
		return nil, err
	}
	return &Ledger{db}, nil
}

// Update implements quota.Ledger.
func (l *Ledger) Update(model string, change func(*quota.Account)) error {
	return inTx(l.db, func(tx *sql.Tx) error {
		var account quota.Account
		err := tx.QueryRow("SELECT account FROM accounts WHERE model = ?", model).Scan(asJSON{&account})
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return err
		}
		change(&account)
		_, err = tx.Exec(`INSERT INTO accounts VALUES (?, ?)
			ON CONFLICT (model) DO UPDATE SET account = excluded.account WHERE account <> excluded.account`, model, asJSON{account})
		return err
	})
}

// Close releases the database.
func (l *Ledger) Close() error { return l.db.Close() }
