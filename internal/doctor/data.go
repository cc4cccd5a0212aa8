package doctor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/errant/errant/internal/games/bundled"
	"github.com/errant/errant/internal/memory/store"
)

// checkData checks that the data folder can be written, and that what is in it can be read.
func (c *checker) checkData(data string) {
	if err := tryWrite(data); err != nil {
		c.add("data folder", Fail, "%v; free some space or mend its permissions, or choose another with --data", err)
	} else {
		c.add("data folder", OK, "%s can be written", data)
	}

	databases, sound := store.Examine(data), 0
	for _, err := range databases {
		if err != nil {
			c.add("database", Fail, "%v", err)
		} else {
			sound++
		}
	}
	if sound > 0 {
		c.add("databases", OK, "%d of %d are sound", sound, len(databases))
	}

	dirs, _ := fs.Glob(os.DirFS(data), "heroes/*/worlds")
	for _, dir := range append(dirs, "worlds") {
		for _, err := range bundled.Examine(filepath.Join(data, dir)) {
			c.add("world", Fail, "%v", err)
		}
	}
}

// tryWrite writes a file in dir, or in the folder that dir would be made in, and removes it.
func tryWrite(dir string) error {
	f, err := os.CreateTemp(nearestExisting(dir), ".doctor")
	if err != nil {
		return err
	}
	_, err = f.Write(make([]byte, 1<<20))
	return errors.Join(err, f.Close(), os.Remove(f.Name()))
}

func nearestExisting(dir string) string {
	for {
		_, err := os.Stat(dir)
		if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(dir) == dir {
			return dir
		}
		dir = filepath.Dir(dir)
	}
}
