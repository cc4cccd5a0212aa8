// Package textfile reads the small text files that users write.
package textfile

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrTooLong is wrapped by the error for a file that is over its limit.
var ErrTooLong = errors.New("it is longer than the limit")

// Read returns the text of a file of at most limit bytes, without its byte-order mark.
// UTF-16 that has a mark becomes UTF-8. Other bytes are left as they are, valid or not.
func Read(path string, limit int) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if err != nil {
		return nil, err
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%w of %d bytes", ErrTooLong, limit)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}
