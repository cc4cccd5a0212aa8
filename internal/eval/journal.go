package eval

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/errant/errant/internal/atomicfile"
	"github.com/errant/errant/internal/memory"
)

const entrySuffix = ".json.gz"

// Journal is a folder that holds the finished parts of one run, so that the
// same command can go on from them. A nil Journal keeps nothing.
type Journal struct {
	dir  string
	lock *flock.Flock
}

// OpenJournal finds or starts the journal of the run that identity describes. The caller closes it.
func OpenJournal(data, name string, identity any) (*Journal, error) {
	text, err := json.Marshal(identity)
	if err != nil {
		return nil, err
	}
	j := &Journal{dir: filepath.Join(data, "evals", fmt.Sprintf("%s-%.6x", name, sha256.Sum256(text)))}
	if err := os.MkdirAll(j.dir, 0o700); err != nil {
		return nil, err
	}
	j.lock = flock.New(filepath.Join(j.dir, "lock"))
	if locked, err := j.lock.TryLock(); err != nil || !locked {
		return nil, errors.Join(err, errors.New("the same run is going on in another process"))
	}
	return j, nil
}

// Load reads a part into v. A part that is damaged is not found, and so is done again.
func (j *Journal) Load(part uint64, v any) (found bool) {
	return j != nil && readEntry(j.path(part), v) == nil
}

// Len is how many parts there are.
func (j *Journal) Len() int {
	if j == nil {
		return 0
	}
	files, _ := entries(j.dir)
	return len(files)
}

func entries(dir string) ([]os.DirEntry, error) {
	files, err := os.ReadDir(dir)
	return slices.DeleteFunc(files, func(f os.DirEntry) bool { return !strings.HasSuffix(f.Name(), entrySuffix) }), err
}

func (j *Journal) path(part uint64) string {
	return filepath.Join(j.dir, strconv.FormatUint(part, 10)+entrySuffix)
}

func readEntry(path string, v any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return json.NewDecoder(r).Decode(v)
}

// Save keeps a part, whole or not at all.
func (j *Journal) Save(part uint64, v any) error {
	if j == nil {
		return nil
	}
	return writeEntry(j.path(part), v)
}

func writeEntry(path string, v any) error {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(w).Encode(v), w.Close()); err != nil {
		return err
	}
	return atomicfile.WriteFile(path, packed.Bytes())
}

// Close leaves the journal to be resumed, if there is anything in it.
func (j *Journal) Close() {
	if j == nil {
		return
	}
	_ = j.lock.Unlock()
	if j.Len() == 0 && !j.Begun() {
		_ = os.RemoveAll(j.dir)
	}
}

// Finish makes the next such run start afresh. If keep is set, it returns the folder that the parts have moved to.
func (j *Journal) Finish(keep bool) (string, error) {
	if j == nil {
		return "", nil
	}
	_ = j.lock.Unlock()
	if !keep {
		return "", os.RemoveAll(j.dir)
	}
	kept := j.dir + time.Now().UTC().Format("-20060102-150405.000")
	return kept, os.Rename(j.dir, kept)
}

// entryFormat is the version of an Entry.
const entryFormat = 1

// Entry is one episode of a journal.
type Entry struct {
	Format   int           `json:"format"`
	Game     string        `json:"game"`
	Episode  Episode       `json:"episode"`
	Deciding time.Duration `json:"deciding_ns"`
	// Decisions are kept only where they cannot be had again for nothing.
	Decisions []Example `json:"decisions,omitempty"`
}

// Example is a decision that a model could learn from.
type Example struct {
	memory.Decision
	Facts memory.Case `json:"facts"`
}

// ReadJournal passes on the episodes in a journal's folder, in the order of their seeds.
func ReadJournal(dir string, each func(Entry) error) error {
	files, err := entries(dir)
	if err != nil {
		return err
	} else if len(files) == 0 {
		return fmt.Errorf("%s holds no episodes; give a folder that errant eval has named", dir)
	}
	slices.SortStableFunc(files, func(a, b os.DirEntry) int { return len(a.Name()) - len(b.Name()) })
	for _, f := range files {
		var e Entry
		path := filepath.Join(dir, f.Name())
		if err := readEntry(path, &e); err != nil {
			return fmt.Errorf("%s is damaged (%w); move it away", path, err)
		} else if e.Format > entryFormat {
			return fmt.Errorf("%s was saved by a newer Errant (format %d); upgrade", path, e.Format)
		}
		if err := each(e); err != nil {
			return err
		}
	}
	return nil
}
