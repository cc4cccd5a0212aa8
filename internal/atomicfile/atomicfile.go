// Package atomicfile replaces a file whole or not at all.
//
// The new contents reach the disk before they take the file's name, so a failure
// or a kill leaves the old ones. A symbolic link is followed, and stays a link.
package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// WriteFile replaces the file at path with data, which only its owner may read.
func WriteFile(path string, data []byte) error {
	return atomicwriter.WriteFile(resolve(path), data, 0o600)
}

// File is contents that are written bit by bit, and may yet be given up.
type File struct {
	w io.WriteCloser
	// A WriteSet is the only one of the library's writers that can be cancelled, or that obeys the umask.
	staging *atomicwriter.WriteSet
	path    string
}

// Create starts a replacement for the file at path, with the permissions that [os.Create] gives
// a new file. The caller ends it with [File.Commit] or [File.Discard].
func Create(path string) (*File, error) {
	path = resolve(path)
	staging, err := atomicwriter.NewWriteSet(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	w, err := staging.FileWriter(filepath.Base(path), os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return nil, errors.Join(err, staging.Cancel())
	}
	return &File{w: w, staging: staging, path: path}, nil
}

func (f *File) Write(p []byte) (int, error) { return f.w.Write(p) }

// Commit puts what has been written in place of the old file.
func (f *File) Commit() error {
	err := f.w.Close()
	if err == nil {
		err = os.Rename(filepath.Join(f.staging.String(), filepath.Base(f.path)), f.path)
	}
	return errors.Join(err, f.staging.Cancel())
}

// Discard drops what has been written, and leaves the old file as it is.
func (f *File) Discard() error {
	_ = f.w.Close() // It does not matter whether the contents reached the disk.
	return f.staging.Cancel()
}

// resolve follows links to a file that exists. Any other path is returned as it is.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
