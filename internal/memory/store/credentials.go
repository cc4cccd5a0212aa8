package store

import (
	"cmp"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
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
	// Spares are other tokens that the hero has had for the same hosts. Only a server can tell which is right, so none is thrown away.
	Spares map[string][]string `json:"spares,omitempty"`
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
	c := &Credentials{path: path, file: credentialsFile{credentialsFormat, name, map[string]string{}, map[string][]string{}}, unsaved: file.Name != name}
	maps.Copy(c.file.Tokens, file.Tokens)
	maps.Copy(c.file.Spares, file.Spares)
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
	if token := cmp.Or(c.file.Tokens[server], c.file.Tokens[host]); token != "" {
		return token, nil
	}
	c.add(host, rand.Text())
	return c.file.Tokens[host], c.saveLocked()
}

// Spares returns the other tokens to try, if a server refuses the first.
func (c *Credentials) Spares(host, server string) []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Concat(c.file.Spares[server], c.file.Spares[host])
}

// add makes a token a host's own, or else one of its spares.
func (c *Credentials) add(host, token string) {
	switch own := c.file.Tokens[host]; {
	case token == "" || token == own || slices.Contains(c.file.Spares[host], token):
	case own == "":
		c.file.Tokens[host], c.unsaved = token, true
	default:
		c.file.Spares[host], c.unsaved = append(c.file.Spares[host], token), true
	}
}

// Keep stores the token that a server knows the hero by, in place of the host's.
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
	found, err := c.addFrom(db)
	if saved := c.save() == nil; err != nil || !found || !saved {
		return err
	}
	_, err = db.Exec("PRAGMA secure_delete = ON; DELETE FROM tokens; PRAGMA secure_delete = OFF; PRAGMA wal_checkpoint(TRUNCATE)")
	return err
}

func (c *Credentials) addFrom(db *sql.DB) (found bool, err error) {
	err = each(db, func(rows *sql.Rows) error {
		var host, token string
		err := rows.Scan(&host, &token)
		c.add(host, token)
		found = true
		return err
	}, "SELECT server, token FROM tokens")
	return found, err
}

// InheritTokens adds to the credentials in one folder whatever tokens can be read in another, which is the same hero's.
func InheritTokens(dir, from, name string) error {
	c, err := openCredentials(dir, name)
	if err != nil {
		return err
	}
	other, _ := readCredentials(filepath.Join(from, CredentialsFile)) // Damage there may be why it is being replaced.
	for host, token := range other.Tokens {
		for _, token := range append([]string{token}, other.Spares[host]...) {
			c.add(host, token)
		}
	}
	if db, err := open(filepath.Join(from, MemoryFile), heroMigrations, true); err == nil {
		_, _ = c.addFrom(db)
		_ = db.Close()
	}
	return c.save()
}

// CheckCredentials says why those in a hero's folder cannot be read, or returns nil.
func CheckCredentials(dir string) error {
	_, err := readCredentials(filepath.Join(dir, CredentialsFile))
	return err
}
