package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// writers are the two ways to put "new" in a file.
var writers = map[string]func(path string) error{
	"WriteFile": func(path string) error { return WriteFile(path, []byte("new")) },
	"Commit": func(path string) error {
		f, err := Create(path)
		if err != nil {
			return err
		}
		_, err = io.WriteString(f, "new")
		return errors.Join(err, f.Commit())
	},
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// oldFile makes a file that holds "old", alone in its folder.
func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(path, []byte("old"), 0o666))
	return path
}

// wantOnly checks a file's contents, and that nothing has been left beside it.
func wantOnly(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("it holds %q (%v), want %q", got, err, want)
	}
	if files, err := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("its folder holds %v (%v)", files, err)
	}
}

func permOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Stat(path)
	check(t, err)
	return info.Mode().Perm()
}

func TestAFileIsReplaced(t *testing.T) {
	for name, write := range writers {
		t.Run(name, func(t *testing.T) {
			path := oldFile(t)
			want := permOf(t, path)
			if name == "WriteFile" && runtime.GOOS != "windows" {
				want = 0o600
			}
			check(t, write(path))
			wantOnly(t, path, "new")
			if got := permOf(t, path); got != want {
				t.Errorf("its permissions are %v, want %v", got, want)
			}
		})
	}
}

func TestALinkIsFollowed(t *testing.T) {
	for name, write := range writers {
		t.Run(name, func(t *testing.T) {
			path, link := oldFile(t), filepath.Join(t.TempDir(), "link")
			if err := os.Symlink(path, link); err != nil {
				t.Skip(err)
			}
			check(t, write(link))
			wantOnly(t, path, "new")
		})
	}
}

func TestAnErrorKeepsItsCause(t *testing.T) {
	for name, write := range writers {
		if err := write(filepath.Join(t.TempDir(), "missing", "file")); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDiscardLeavesTheOldFile(t *testing.T) {
	path := oldFile(t)
	f, err := Create(path)
	check(t, err)
	_, err = io.WriteString(f, "new")
	check(t, errors.Join(err, f.Discard()))
	wantOnly(t, path, "old")
}
