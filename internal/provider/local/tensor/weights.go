package tensor

import (
	"archive/zip"
	"encoding/binary"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"

	"github.com/x448/float16"
)

// Weights reads the arrays of a NumPy .npz file, by their names and the sizes that they must have.
// After a fault it returns empty values, and Err says what the first was.
type Weights struct {
	files fs.FS
	// numbers counts those that have been asked for.
	numbers int
	err     error
}

// mostNumbers bounds what one file unpacks to.
const mostNumbers = 100_000_000

// OpenWeights reads the index of such a file.
func OpenWeights(file io.ReaderAt, size int64) *Weights {
	archive, err := zip.NewReader(file, size)
	if err != nil {
		err = fmt.Errorf("it is cut short or is no .npz file (%w)", err)
	}
	return &Weights{files: archive, err: err}
}

// Err is the first fault.
func (w *Weights) Err() error { return w.err }

// The types of array that are read.
const halves, signedBytes, plainBytes = "<f2", "|i1", "|u1"

// header is how an array's file begins, in version 1 of its format.
var header = regexp.MustCompile(`(?s)^.NUMPY\x01\x00.{1,2}\{'descr': '(...)', 'fortran_order': False, 'shape': \(([\d, ]*?),?\), \} *\n`)

// array returns the type and the bytes of one.
func (w *Weights) array(name string, shape []int, types ...string) (kind string, data []byte) {
	const longestHeader = 256
	count, wanted := 1, ""
	for _, n := range shape {
		count, wanted = count*n, wanted+fmt.Sprintf(", %d", n)
	}
	if w.err != nil {
		return "", nil
	}
	w.numbers += count
	if w.numbers > mostNumbers {
		w.err = fmt.Errorf("it has more than the limit of %d million weights", mostNumbers/1_000_000)
		return "", nil
	}
	if info, err := fs.Stat(w.files, name+".npy"); err != nil || uint64(info.Size()) > uint64(2*count+longestHeader) {
		w.err = fmt.Errorf("it is another model's: it has no %s of the sizes %v", name, shape)
		return "", nil
	}
	data, err := fs.ReadFile(w.files, name+".npy")
	if err != nil {
		w.err = fmt.Errorf("it is damaged (%w)", err)
		return "", nil
	}
	found := header.FindSubmatch(data[:min(len(data), longestHeader)])
	if found == nil || !slices.Contains(types, string(found[1])) || ", "+string(found[2]) != wanted || len(data)-len(found[0]) != count*int(found[1][2]-'0') {
		w.err = fmt.Errorf("it is another model's: it has no %s of the sizes %v", name, shape)
		return "", nil
	}
	return string(found[1]), data[len(found[0]):]
}

func fromHalves(data []byte) []float32 {
	numbers := make([]float32, len(data)/2)
	for i := range numbers {
		numbers[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
	}
	return numbers
}

// Bytes returns an array of those as it is stored.
func (w *Weights) Bytes(name string, rows, cols int) []byte {
	_, data := w.array(name, []int{rows, cols}, plainBytes)
	return data
}

// Vector returns one of 16-bit floats.
func (w *Weights) Vector(name string, n int) []float32 {
	_, data := w.array(name, []int{n}, halves)
	return fromHalves(data)
}

// Matrix returns one of 16-bit floats, or of signed bytes with a vector NAME.scale that has a factor for each row.
func (w *Weights) Matrix(name string, rows, cols int) Matrix {
	kind, data := w.array(name, []int{rows, cols}, halves, signedBytes)
	if kind == halves {
		return Matrix{rows, cols, cols, fromHalves(data)}
	}
	scales := w.Vector(name+".scale", rows)
	if w.err != nil {
		return Matrix{}
	}
	m := Matrix{rows, cols, cols, make([]float32, len(data))}
	for i, scale := range scales {
		row := m.Row(i)
		for j, b := range data[i*cols:][:cols] {
			row[j] = float32(int8(b)) * scale
		}
	}
	return m
}

// Linear returns a layer as PyTorch stores one.
func (w *Weights) Linear(name string, in, out int) Linear {
	weight, bias := w.Matrix(name+".weight", out, in), w.Vector(name+".bias", out)
	if w.err != nil {
		return Linear{}
	}
	return NewLinear(weight, bias)
}

// Norm returns a layer normalisation as PyTorch stores one.
func (w *Weights) Norm(name string, n int) Norm {
	return Norm{w.Vector(name+".weight", n), w.Vector(name+".bias", n)}
}
