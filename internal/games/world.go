package games

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/errant/errant/internal/atomicfile"
)

// Kind is a game that can be hosted.
type Kind struct {
	Name string
	// Tick is the usual time between ticks, and Ticks the usual length of an evaluation's episode.
	Tick  time.Duration
	Ticks int
	// Lag, if set, is the ticks by which an evaluation delays the acts of a seed's episode, unless it is told otherwise.
	Lag func(seed uint64) (least, most int)
	// Arcade is true of a game of reflexes, which is won or lost in minutes.
	Arcade bool
	// Check says why the game has no such variant. New takes only those that pass.
	Check func(Variant) error
	New   func(seed uint64, variant Variant) Game
	Load  func(saved []byte) (Game, error)
}

// Variant changes a game, to measure what one part of it is worth.
type Variant struct {
	// NoHints leaves creatures with nothing useful to say.
	NoHints bool `json:"no_hints,omitempty"`
	// Hard makes the game harder, in a way of its own.
	Hard bool `json:"hard,omitempty"`
	// Maze is a drawing of the ground, in place of the game's own.
	Maze string `json:"maze,omitempty"`
}

// suffix keeps the worlds of one seed's variants apart.
func (v Variant) suffix() (s string) {
	if v.Hard {
		s = "-hard"
	}
	if v.Maze != "" {
		s += fmt.Sprintf("-%08x", crc32.ChecksumIEEE([]byte(v.Maze)))
	}
	return s
}

// World is one instance of a game, kept in a file that it alone has open.
type World struct {
	// ID names the instance to heroes. Their memories belong to it.
	ID   string
	Seed uint64
	// Resumed is false for a world that Open has just made.
	Resumed bool

	kind   Kind
	game   Game
	tokens map[string]string
	path   string
	lock   *flock.Flock
}

// saveVersion is the format of a world's file.
const saveVersion = 1

type saveFile struct {
	Version int               `json:"version"`
	Game    string            `json:"game"`
	ID      string            `json:"id"`
	Seed    uint64            `json:"seed"`
	Tokens  map[string]string `json:"tokens"`
	State   json.RawMessage   `json:"state"`
}

// LastSeed returns the seed of the world of a kind that was last opened in dir.
func LastSeed(dir string, kind Kind) (seed uint64, found bool) {
	data, _ := os.ReadFile(filepath.Join(dir, kind.Name+".last"))
	seed, err := strconv.ParseUint(strings.TrimSpace(string(data)), 10, 64)
	return seed, err == nil
}

// Open resumes the world of a kind and seed that dir holds, or makes it. The
// caller closes it.
func Open(dir string, kind Kind, seed uint64, variant Variant) (*World, error) {
	stem := fmt.Sprintf("%s-%d%s", kind.Name, seed, variant.suffix())
	w := &World{Seed: seed, kind: kind, tokens: map[string]string{}, path: filepath.Join(dir, stem+".json")}
	if err := os.MkdirAll(dir, 0o700); err != nil && !diskFault(err) {
		return nil, fmt.Errorf("cannot keep worlds: %w; choose another folder with --data", err)
	}
	w.lock = flock.New(filepath.Join(dir, stem+".lock"))
	if locked, err := w.lock.TryLock(); err != nil && !diskFault(err) {
		return nil, fmt.Errorf("cannot keep worlds: %w; choose another folder with --data", err)
	} else if !locked && err == nil {
		return nil, fmt.Errorf("another process is hosting %s; stop it, or choose another --seed or --data", w.path)
	}
	err := w.load()
	if errors.Is(err, fs.ErrNotExist) {
		w.ID, w.game = stem+"-"+strings.ToLower(rand.Text()[:6]), kind.New(seed, variant)
		err = w.save()
	}
	if err == nil {
		err = atomicfile.WriteFile(filepath.Join(dir, kind.Name+".last"), fmt.Appendln(nil, seed))
	}
	// On a disk that takes no writes, the world is played all the same, and its first save says so.
	if err != nil && (w.game == nil || !diskFault(err) && (!w.Resumed || !errors.Is(err, fs.ErrPermission))) {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// Examine reads each world of a kind in dir, and returns what is wrong with any.
func Examine(dir string, kind Kind) (faults []error) {
	names, _ := fs.Glob(os.DirFS(dir), kind.Name+"-*.json")
	for _, name := range names {
		if err := (&World{kind: kind, path: filepath.Join(dir, name)}).load(); err != nil {
			faults = append(faults, err)
		}
	}
	return faults
}

func diskFault(err error) bool {
	return errors.Is(err, syscall.EROFS) || errors.Is(err, syscall.ENOSPC)
}

// Arcade is its Kind's.
func (w *World) Arcade() bool { return w.kind.Arcade }

// Close lets another process open the world.
func (w *World) Close() error { return w.lock.Unlock() }

func (w *World) load() error {
	data, err := os.ReadFile(w.path)
	if err != nil {
		return err
	}
	var file saveFile
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &file)
	if file.Version > saveVersion {
		return fmt.Errorf("%s was saved by a newer Errant (format %d); upgrade, or choose another --seed", w.path, file.Version)
	}
	if err == nil {
		w.game, err = w.kind.Load(file.State)
	}
	if err != nil {
		return fmt.Errorf("%s is damaged (%w); move it away to start that seed afresh, or choose another --seed", w.path, err)
	}
	w.ID, w.Resumed = file.ID, true
	if file.Tokens != nil {
		w.tokens = file.Tokens
	}
	return nil
}

func (w *World) encode() ([]byte, error) {
	state, err := w.game.Save()
	if err != nil {
		return nil, err
	}
	return json.Marshal(saveFile{saveVersion, w.kind.Name, w.ID, w.Seed, w.tokens, state})
}

func (w *World) save() error {
	data, err := w.encode()
	if err == nil {
		err = atomicfile.WriteFile(w.path, data)
	}
	if err != nil {
		return fmt.Errorf("cannot save the world: %w", err)
	}
	return nil
}

// keep writes each save that it is sent, away from the game's goroutine.
func (w *World) keep(saves <-chan []byte, log *slog.Logger, failing *atomic.Bool) {
	for data := range saves {
		err := atomicfile.WriteFile(w.path, data)
		if was := failing.Swap(err != nil); err != nil && !was {
			log.Warn("cannot save the world; play goes on, and the last save is intact", "error", err)
		} else if err == nil && was {
			log.Info("the world is being saved again")
		}
	}
}
