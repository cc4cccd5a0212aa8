package store

import (
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/errant/errant/internal/atomicfile"
	"github.com/errant/errant/internal/textfile"
)

const (
	credentialsFormat = 1
	maxCredentials    = 1 << 20 // bytes
)

type credentialsFile struct {
	Version int    `json:"version"`
	Name    string `json:"name"`
	// Tokens are by host, or by the whole address of a server that has issued its own.
	Tokens map[string]string `json:"tokens"`
}

// Credentials are how a hero proves to servers who it is. They have a small file to themselves, which
// only the user can read and which is seldom written, so that they outlive any harm to the memories.
// They are safe for concurrent use.
type Credentials struct {
	path string

	mu      sync.Mutex
	file    credentialsFile
	unsaved bool
}

// readCredentials gives a file that does not exist as an empty one.
func readCredentials(path string) (file credentialsFile, err error) {
	data, err := textfile.Read(path, maxCredentials)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return file, nil
	case err != nil:
		return file, fmt.Errorf("%s: %w", path, err)
	}
	err = json.Unmarshal(data, &file)
	if file.Version > credentialsFormat {
		return file, fmt.Errorf("%s: %w", path, checkVersion(file.Version, credentialsFormat, false))
	}
	if err != nil {
		return file, fmt.Errorf("%s is damaged (%w), and has been left as it is; mend it, or use errant heroes restore; "+
			"if you move it away, servers will no longer know this hero", path, err)
	}
	return file, nil
}

func openCredentials(dir, name string) (*Credentials, error) {
	path := filepath.Join(dir, CredentialsFile)
	file, err := readCredentials(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		_ = os.Chmod(path, 0o600) // A copy or an editor has widened it. A disk that is read-only cannot help that.
	}
	c := &Credentials{path: path, file: credentialsFile{credentialsFormat, name, file.Tokens}, unsaved: file.Name != name}
	if c.file.Tokens == nil {
		c.file.Tokens = map[string]string{}
	}
	return c, nil
}

// Path is where they are kept.
func (c *Credentials) Path() string { return c.path }

// Token returns the token for a server. A server not met before gets the
// host's, which is made up and stored first if need be. So a server keeps
// knowing the hero when it changes port, and no host learns another's token.
// An error means that the token could not be stored. It still holds for this run.
func (c *Credentials) Token(host, server string) (string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.file.Tokens[server] != "" {
		return c.file.Tokens[server], c.saveLocked()
	}
	if c.file.Tokens[host] == "" {
		c.file.Tokens[host], c.unsaved = rand.Text(), true
	}
	return c.file.Tokens[host], c.saveLocked()
}

// Keep stores a token that a server has issued in place of ours.
func (c *Credentials) Keep(server, token string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.file.Tokens[server], c.unsaved = token, true
	return c.saveLocked()
}

// save writes what an earlier failure has left unwritten.
func (c *Credentials) save() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.saveLocked()
}

func (c *Credentials) saveLocked() error {
	if !c.unsaved {
		return nil
	}
	data, err := json.MarshalIndent(c.file, "", "  ")
	if err == nil {
		err = atomicfile.WriteFile(c.path, append(data, '\n'))
	}
	c.unsaved = err != nil
	return err
}

// adopt moves here the tokens that a database of format 1 holds. They leave the database only once they are safely in the file.
func (c *Credentials) adopt(db *sql.DB) error {
	found := false
	err := each(db, func(rows *sql.Rows) error {
		var server, token string
		err := rows.Scan(&server, &token)
		if err == nil && c.file.Tokens[server] == "" {
			c.file.Tokens[server], c.unsaved = token, true
		}
		found = true
		return err
	}, "SELECT server, token FROM tokens")
	if saved := c.save() == nil; err != nil || !found || !saved {
		return err
	}
	_, err = db.Exec("PRAGMA secure_delete = ON; DELETE FROM tokens; PRAGMA secure_delete = OFF; PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}
