// Package record writes and reads recordings of what a page was shown.
//
// A recording is JSON lines in a row of gzip members, so zcat reads it. Each
// member is a segment: it starts with a key frame, which needs nothing before it.
package record

import (
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/errant/errant/internal/atomicfile"
)

// Format is the version that key frames carry.
const Format = 1

// Suffix ends the name of every recording.
const Suffix = ".jsonl.gz"

const (
	// A segment ends at segmentFrames, or at segmentBytes before compression.
	segmentFrames = 1000
	segmentBytes  = 16 << 20
	// A file ends when it holds this share of the cap, so that dropping the oldest loses little.
	filesPerCap = 8
	// Frames reach the file this often, or after flushBytes, so that its size is never far behind.
	flushEvery = time.Second
	flushBytes = 32 << 10
)

// Writer adds recordings to a folder, and removes the oldest to keep it under
// a cap. It is not safe for concurrent use.
type Writer struct {
	dir string
	cap int64

	path    string
	file    *os.File
	size    int64  // of the file
	full    int64  // the size at which it ends
	key     int64  // the size of its first frame
	first   []byte // what the next file starts with
	zip     *gzip.Writer
	frames  int // in the segment
	bytes   int
	flushed time.Time
	held    int // bytes added since then
}

// NewWriter makes no file until the first frame.
func NewWriter(dir string, capBytes int64) *Writer { return &Writer{dir: dir, cap: capBytes} }

// Path is that of the file which was last begun, or empty.
func (w *Writer) Path() string { return w.path }

// WantsKey reports whether the next frame must be a key frame.
func (w *Writer) WantsKey() bool {
	return w.zip == nil || w.frames >= segmentFrames || w.bytes >= segmentBytes || w.size >= w.full
}

// Add writes one frame, which has no newline in it.
func (w *Writer) Add(frame []byte, now time.Time) error {
	if w.WantsKey() {
		if err := w.startSegment(); err != nil {
			return err
		}
	}
	w.frames, w.bytes, w.held = w.frames+1, w.bytes+len(frame), w.held+len(frame)
	_, err := w.zip.Write(append(slices.Clip(frame), '\n'))
	if err == nil && (w.file == nil || w.held >= flushBytes || now.Sub(w.flushed).Abs() >= flushEvery) {
		w.flushed, w.held, err = now, 0, w.zip.Flush()
	}
	if err == nil && w.file == nil {
		err = w.startFile(now)
		w.first = nil
		if err != nil {
			w.zip = nil
		}
	}
	return err
}

func (w *Writer) startSegment() error {
	if w.file != nil && w.size+w.key >= w.full {
		if err := w.Close(); err != nil {
			return err
		}
	}
	if w.file != nil {
		if err := w.zip.Close(); err != nil {
			return err
		}
	}
	w.zip, w.frames, w.bytes = gzip.NewWriter(counter{w}), 0, 0
	return nil
}

type counter struct{ *Writer }

func (c counter) Write(p []byte) (int, error) {
	if c.file == nil {
		c.first = append(c.first, p...)
		return len(p), nil
	}
	n, err := c.file.Write(p)
	c.size += int64(n)
	return n, err
}

// startFile names a file only once it holds a whole frame, so neither a full disk nor a kill leaves one that cannot be opened.
func (w *Writer) startFile(now time.Time) (err error) {
	if err := os.MkdirAll(w.dir, 0o700); err != nil {
		return err
	}
	// A file has room for more than its key frame, or under a small cap every frame would start one.
	share := w.cap / filesPerCap
	w.size, w.key = int64(len(w.first)), int64(len(w.first))
	w.full = max(share, w.key+share/2)
	room := w.cap - w.full - share // It ends only after it has passed that size.
	for _, path := range slices.Backward(List(w.dir)) {
		if info, err := os.Stat(path); err == nil {
			room -= info.Size()
			if room < 0 {
				_ = os.Remove(path) // One that is open elsewhere goes next time.
			}
		}
	}
	var path string
	for ; err == nil; now = now.Add(time.Millisecond) {
		path = filepath.Join(w.dir, strings.ReplaceAll(now.UTC().Format("20060102-150405.000"), ".", "-")+Suffix)
		_, err = os.Lstat(path)
	}
	if err := atomicfile.WriteFile(path, w.first); err != nil {
		return err
	}
	w.path = path
	w.file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	return err
}

// Close ends the present file. A later Add starts another.
func (w *Writer) Close() error {
	if w.file == nil {
		return nil
	}
	err := errors.Join(w.zip.Close(), w.file.Close())
	w.file, w.zip = nil, nil
	if err != nil {
		return fmt.Errorf("cannot finish the recording: %w", err)
	}
	return nil
}

// List returns the recordings in a folder, oldest first.
func List(dir string) (paths []string) {
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		if strings.HasSuffix(e.Name(), Suffix) {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}
