package export

import (
	"os"
	"path/filepath"
)

// replace opens a new file that takes the place of the one at path if finish
// is told to keep it, so that a failure leaves the old one whole. A pipe or a device is just written to.
func replace(path string) (f *os.File, finish func(keep bool) error, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err = os.OpenFile(path, os.O_WRONLY, 0)
		return f, func(bool) error { return f.Close() }, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	f, err = os.Create(path + ".new")
	return f, func(keep bool) error {
		defer os.Remove(f.Name())
		if err := f.Close(); err != nil || !keep {
			return err
		}
		return os.Rename(f.Name(), path)
	}, err
}
