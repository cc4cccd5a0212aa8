package store

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// The files of a hero's folder.
const (
	MemoryFile      = "memory.db"
	CredentialsFile = "credentials.json"
	lockFile        = "lock"
)

// HeroDir is the folder of one hero. The hash keeps apart names that differ
// only in case, or in characters that a file name cannot hold.
func HeroDir(data, name string) string {
	sum := sha256.Sum256([]byte(name))
	return filepath.Join(data, "heroes", fmt.Sprintf("%s%x", dirPrefix(name), sum[:4]))
}

func dirPrefix(name string) string {
	plain := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(name))
	return fmt.Sprintf("%.20s-", plain)
}

// RecordingsDir is the folder of a hero's recordings.
func RecordingsDir(data, name string) string {
	return filepath.Join(HeroDir(data, name), "recordings")
}

// HeroDirs lists the folders of all the heroes in a data folder.
func HeroDirs(data string) (dirs []string) {
	entries, _ := os.ReadDir(filepath.Join(data, "heroes"))
	for _, e := range entries {
		if !e.Type().IsRegular() && !strings.HasPrefix(e.Name(), ".") {
			dirs = append(dirs, filepath.Join(data, "heroes", e.Name()))
		}
	}
	return dirs
}

// NameIn returns the name of the hero whose folder dir is. It is false if nothing there can be read.
func NameIn(dir string) (name string, found bool) {
	if file, err := readCredentials(filepath.Join(dir, CredentialsFile)); err == nil && file.Name != "" {
		return file.Name, true
	}
	db, err := open(filepath.Join(dir, MemoryFile), heroMigrations, true)
	if err != nil {
		return "", false
	}
	defer db.Close()
	err = db.QueryRow("SELECT name FROM hero").Scan(&name)
	return name, err == nil
}

// Heroes lists the names in a data folder.
func Heroes(data string) []string { return namesFrom(data, "") }

// namesFrom lists the heroes whose folders' names start with prefix. A copy that somebody has made of a folder is no hero.
func namesFrom(data, prefix string) (names []string) {
	for _, dir := range HeroDirs(data) {
		if !strings.HasPrefix(filepath.Base(dir), prefix) {
			continue
		}
		if name, found := NameIn(dir); found && HeroDir(data, name) == dir {
			names = append(names, name)
		}
	}
	return names
}

// namesakes lists the heroes whose names differ from one only in letter case.
func namesakes(data, name string) []string {
	return slices.DeleteFunc(namesFrom(data, dirPrefix(name)), func(other string) bool { return other == name || !strings.EqualFold(other, name) })
}

// Find returns a hero's folder, or an error that says which heroes there are.
func Find(data, name string) (dir string, err error) {
	dir = HeroDir(data, name)
	if exists(filepath.Join(dir, MemoryFile)) || exists(filepath.Join(dir, CredentialsFile)) {
		return dir, nil
	}
	if names := Heroes(data); len(names) > 0 {
		return "", fmt.Errorf("%s has no hero called %q; give one of %q as its name", data, name, names)
	}
	return "", fmt.Errorf("%s has no heroes; run errant play first, or give its folder with --data", data)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ErrPlaying is wrapped by the error for a hero that another process has open.
var ErrPlaying = errors.New("another process is playing")

// lockHero keeps any other process from playing a hero, until unlock is called. The hero's folder must exist.
func lockHero(data, name string) (unlock func() error, err error) {
	// The function Playing takes the lock for an instant, and that must not turn a player away.
	const patience, retry = 250 * time.Millisecond, 10 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	lock := flock.New(filepath.Join(HeroDir(data, name), lockFile))
	locked, err := lock.TryLock()
	if err == nil && !locked {
		_, err = lock.TryLockContext(ctx, retry)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w %q from %s; stop it, or choose another --name", ErrPlaying, name, data)
	}
	return lock.Unlock, err
}

// Playing reports whether some process has open the hero whose folder dir is.
func Playing(dir string) bool {
	lock := flock.New(filepath.Join(dir, lockFile), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	_ = lock.Unlock() // Nothing was written.
	return err == nil && !free
}
