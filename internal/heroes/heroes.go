// Package heroes looks after the heroes of a data folder: it lists them, backs them up, restores them and removes them.
package heroes

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/errant/errant/internal/memory/store"
)

// Hero is one that a data folder holds.
type Hero struct {
	// Name is empty if none of its files can be read.
	Name string `json:"name"`
	Dir  string `json:"folder"`
	// Worlds are those that it remembers, the latest first.
	Worlds []string `json:"worlds"`
	// LastPlayed is nil if it has never entered one.
	LastPlayed *time.Time `json:"last_played"`
	Playing    bool       `json:"playing"`
	// Bytes is the size of its folder, with its recordings.
	Bytes int64 `json:"bytes"`
	// Error says why its memories cannot be read, or is empty.
	Error string `json:"error"`
}

// List describes every hero, in the order of their folders.
func List(data string) []Hero {
	all := []Hero{}
	for _, dir := range store.HeroDirs(data) {
		name, named := store.NameIn(dir)
		if named && store.HeroDir(data, name) != dir {
			continue // It is a copy that somebody has made.
		}
		h := Hero{Name: name, Dir: dir, Worlds: []string{}, Playing: store.Playing(dir), Bytes: sizeOf(dir)}
		var err error
		if named {
			err = h.readMemories(data)
		} else if _, absent := os.Stat(filepath.Join(dir, store.MemoryFile)); absent != nil {
			continue
		} else {
			err = store.ExamineHero(dir)
		}
		if err != nil {
			h.Error = err.Error()
		}
		all = append(all, h)
	}
	return all
}

func (h *Hero) readMemories(data string) error {
	reader, err := store.Inspect(data, h.Name)
	if err != nil {
		return err
	}
	defer reader.Close()
	worlds, errWorlds := reader.Worlds()
	h.Worlds = append(h.Worlds, worlds...)
	last, err := reader.LastPlayed()
	if !last.IsZero() {
		h.LastPlayed = &last
	}
	return cmp.Or(errWorlds, err, store.CheckCredentials(h.Dir))
}

func sizeOf(dir string) (bytes int64) {
	_ = fs.WalkDir(os.DirFS(dir), ".", func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return nil //nolint:nilerr // What cannot be read is not counted.
		}
		if info, err := entry.Info(); err == nil {
			bytes += info.Size()
		}
		return nil
	})
	return bytes
}

// Confirm puts a question to the user, and returns nil if they agree.
type Confirm func(question string) error

// Forget erases a hero's memories of one world. Its credentials stay, so the world's server still knows it.
func Forget(data, name, world string, confirm Confirm, log *slog.Logger) error {
	if _, err := findStopped(data, name); err != nil {
		return err
	}
	reader, err := store.Inspect(data, name)
	if err != nil {
		return err
	}
	worlds, err := reader.Worlds()
	if err := errors.Join(err, reader.Close()); err != nil {
		return err
	}
	if !slices.Contains(worlds, world) {
		return fmt.Errorf("%q remembers no world called %q; give one of %q", name, world, worlds)
	}
	if err := confirm(fmt.Sprintf("Erase all that %q remembers of %q, with its orders there?", name, world)); err != nil {
		return err
	}
	memories, err := store.Open(data, name, log)
	if err != nil {
		return err
	}
	return errors.Join(memories.Forget(world), memories.Close())
}

// Remove deletes all of a hero's files.
func Remove(data, name string, confirm Confirm) error {
	dir, err := findStopped(data, name)
	if err != nil {
		return err
	}
	question := "Remove %q, with its memories, worlds, recordings and tokens? Without a backup, no server will know it again."
	if err := confirm(fmt.Sprintf(question, name)); err != nil {
		return err
	}
	if err := checkStopped(dir, name); err != nil {
		return err // It was started while the question waited.
	}
	target, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(target), os.RemoveAll(dir)) // They differ if the folder is a link.
}

// findStopped returns the folder of a hero that nobody is playing.
func findStopped(data, name string) (dir string, err error) {
	dir, err = store.Find(data, name)
	if err != nil {
		return "", err
	}
	return dir, checkStopped(dir, name)
}

func checkStopped(dir, name string) error {
	if store.Playing(dir) {
		return fmt.Errorf("%w %q; stop it first", store.ErrPlaying, name)
	}
	return nil
}
