// Package tensor is the arithmetic of the small networks that Errant runs by itself: linear layers, attention and normalisation, in 32-bit floats.
//
// Nearly all of the time goes into one kernel, which has a form for AVX2, one for NEON, and a portable one. The purego build tag chooses the last.
// Sizes that do not agree are a programmer's mistake, and panic.
package tensor

// Matrix is a view of some rows of numbers, which lie Stride apart.
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
}

// Row returns one, which shares the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Slice is a view of some of its rows.
func (m Matrix) Slice(from, to int) Matrix {
	return Matrix{to - from, m.Cols, m.Stride, m.Data[from*m.Stride:]}
}

// Columns is a view of some of its columns.
func (m Matrix) Columns(from, to int) Matrix {
	return Matrix{m.Rows, to - from, m.Stride, m.Data[from:]}
}

// Add adds a matrix of the same size to it.
func (m Matrix) Add(other Matrix) {
	for i := range m.Rows {
		AddScaled(m.Row(i), other.Row(i), 1)
	}
}

// AddScaled adds a multiple of one vector to another.
func AddScaled(to, from []float32, times float32) {
	for i, v := range from[:len(to)] {
		to[i] += times * v
	}
}

// Dot is the inner product of two vectors.
func Dot(a, b []float32) (sum float32) {
	for i, v := range b[:len(a)] {
		sum += a[i] * v
	}
	return sum
}

// Arena hands out the memory of one pass through a network, and reuses it for the next. Its zero value is ready.
// One goroutine at a time may use it.
type Arena struct {
	block []float32
	used  int
}

// Reset takes back all that it has handed out.
func (a *Arena) Reset() {
	clear(a.block[:a.used])
	a.used = 0
}

func (a *Arena) take(n int) []float32 {
	if a.used+n > len(a.block) {
		a.block, a.used = make([]float32, 2*(len(a.block)+n)), 0
	}
	a.used += n
	return a.block[a.used-n : a.used : a.used]
}

// Matrix returns one of zeros. It has room for whole tiles, so that the kernel can write into it.
func (a *Arena) Matrix(rows, cols int) Matrix {
	stride := roundUp(cols, tileCols)
	return Matrix{rows, cols, stride, a.take(roundUp(rows, tileRows) * stride)}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
