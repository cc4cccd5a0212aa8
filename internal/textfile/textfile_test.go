package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestRead(t *testing.T) {
	const limit = 8
	for name, c := range map[string]struct {
		data, want string
		err        error
	}{
		"empty":                 {},
		"one byte":              {data: "a", want: "a"},
		"only a mark":           {data: "\xff\xfe"},
		"UTF-8 with a mark":     {data: "\ufeffBé\r\n", want: "Bé\r\n"},
		"little-endian UTF-16":  {data: "\xff\xfeB\x00\xe9\x00", want: "Bé"},
		"big-endian UTF-16":     {data: "\xfe\xff\x00B\xd8\x3c\xdf\x32", want: "B🌲"},
		"invalid":               {data: "B\xe9", want: "B\xe9"},
		"invalid behind a mark": {data: "\ufeffB\xe9", want: "B\xe9"},
		"at the limit":          {data: "12345678", want: "12345678"},
		"over the limit":        {data: "123456789", err: ErrTooLong},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "text")
			if err := os.WriteFile(path, []byte(c.data), 0o600); err != nil {
				t.Fatal(err)
			}
			if got, err := Read(path, limit); string(got) != c.want || !errors.Is(err, c.err) {
				t.Errorf("got %q, %v; want %q, %v", got, err, c.want, c.err)
			}
		})
	}
}

func TestReadOfAMissingFile(t *testing.T) {
	if _, err := Read(filepath.Join(t.TempDir(), "none"), 1); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
