package export

import (
	"io"
	"os"

	"github.com/errant/errant/internal/atomicfile"
)

// output is where the rows go. One of Commit and Discard ends it.
type output interface {
	io.Writer
	Commit() error
	Discard() error
}

// openOutput leaves a file at path whole until the commit. A pipe or a device is just written to.
func openOutput(path string) (output, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		return stream{f}, err
	}
	return atomicfile.Create(path)
}

// stream is an output from which nothing can be taken back.
type stream struct{ *os.File }

func (s stream) Commit() error  { return s.Close() }
func (s stream) Discard() error { return s.Close() }
