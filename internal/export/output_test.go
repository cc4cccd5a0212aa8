//go:build unix

package export

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAPipeIsWrittenToAndNotReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		t.Fatal(err)
	}
	pipe, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer pipe.Close()
	out, err := openOutput(path)
	if err != nil {
		t.Fatal(err)
	}
	_, err = io.WriteString(out, "row\n")
	if err := errors.Join(err, out.Commit()); err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(pipe); string(got) != "row\n" {
		t.Errorf("the pipe gave %q: %v", got, err)
	}
}
