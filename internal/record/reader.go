package record

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

// Limits on a recording that is read.
const (
	maxFile    = 512 << 20
	maxSegment = 128 << 20
)

// Recording is a file, indexed. It is immutable.
type Recording struct {
	// Frames is how many there are, and Starts the number of each segment's first.
	Frames int    `json:"frames"`
	Starts []int  `json:"starts"`
	Marks  []Mark `json:"marks"`
	// Cut is true if the file ends early, as when its run was killed or is still going.
	Cut bool `json:"cut"`

	segments [][]byte // as in the file
}

// Mark is a moment worth jumping to.
type Mark struct {
	Frame int    `json:"frame"`
	Tick  int    `json:"tick"`
	Kind  string `json:"kind"`
	Text  string `json:"text"`
}

// Open reads a recording as far as it is whole. It also takes one that has been unzipped.
func Open(path string) (*Recording, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxFile {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB for a recording", path, maxFile>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := &Recording{Marks: []Mark{}}
	for len(data) > 0 && !r.Cut {
		lines, size, whole := unzip(data)
		r.Cut = !whole
		if len(lines) == 0 {
			break
		}
		if err := r.index(lines); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		r.segments, data = append(r.segments, data[:size]), data[size:]
	}
	if r.Frames == 0 {
		return nil, fmt.Errorf("%s: %w", path, errNotRecording)
	}
	return r, nil
}

var errNotRecording = errors.New("it is not an Errant recording, or its start is damaged; recordings end in " + Suffix)

// unzip returns the whole lines of the first gzip member of data, and that member's size.
func unzip(data []byte) (lines []byte, size int, whole bool) {
	in := bytes.NewReader(data)
	zip, err := gzip.NewReader(in)
	if errors.Is(err, gzip.ErrHeader) {
		lines, in = bytes.TrimPrefix(data, []byte("\ufeff")), bytes.NewReader(nil)
		err = nil
	} else if err == nil {
		zip.Multistream(false)
		lines, err = io.ReadAll(io.LimitReader(zip, maxSegment))
	}
	end := bytes.LastIndexByte(lines, '\n') + 1
	return lines[:end], len(data) - in.Len(), err == nil && end == len(lines) && end < maxSegment
}

func (r *Recording) index(lines []byte) error {
	start := r.Frames
	for line := range bytes.Lines(lines) {
		var frame struct {
			Key   int    `json:"key"`
			Marks []Mark `json:"marks"`
		}
		err := json.Unmarshal(line, &frame)
		switch {
		case frame.Key > Format:
			return fmt.Errorf("it is in format %d, from a newer Errant, and this one reads up to %d; upgrade Errant", frame.Key, Format)
		case r.Frames == 0 && (err != nil || frame.Key == 0):
			return errNotRecording
		case err != nil:
			r.Cut = true
			return nil
		case r.Frames == start:
			r.Starts = append(r.Starts, start)
		}
		for _, mark := range frame.Marks {
			mark.Frame = r.Frames
			r.Marks = append(r.Marks, mark)
		}
		r.Frames++
	}
	return nil
}

// Segment returns the lines of segment i, or nil if there is none.
func (r *Recording) Segment(i int) []byte {
	if i < 0 || i >= len(r.Starts) {
		return nil
	}
	lines, _, _ := unzip(r.segments[i])
	return lines
}
