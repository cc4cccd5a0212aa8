package tensor

// The kernel works out a tile of this many rows and columns at once, which fills a processor's vector registers.
const tileRows, tileCols = 4, 16

// Linear multiplies by a matrix and adds a bias. Apply is safe for concurrent use.
type Linear struct {
	in, out int
	// panels has one for each tileCols outputs, which lie stride apart: their biases, and then their weights for each input in turn.
	panels []float32
	stride int
}

func newLinear(a *Arena, in, out int) Linear {
	stride := (1 + in) * tileCols
	size := roundUp(out, tileCols) / tileCols * stride
	if a == nil {
		return Linear{in, out, make([]float32, size), stride}
	}
	return Linear{in, out, a.take(size), stride}
}

// NewLinear copies a row of weights for each output, and the biases, which may be nil.
func NewLinear(weight Matrix, bias []float32) Linear {
	l := newLinear(nil, weight.Cols, weight.Rows)
	for out := range l.out {
		l.setOutput(out, weight.Row(out))
	}
	for out, b := range bias {
		l.panels[out/tileCols*l.stride+out%tileCols] = b
	}
	return l
}

func (l *Linear) setOutput(out int, weights []float32) {
	column := l.panels[out/tileCols*l.stride+tileCols+out%tileCols:]
	for in, w := range weights {
		column[in*tileCols] = w
	}
}

func (l *Linear) setInput(in int, weights []float32) {
	for out := 0; out < len(weights); out += tileCols {
		copy(l.panels[out/tileCols*l.stride+(1+in)*tileCols:][:tileCols], weights[out:])
	}
}

// Apply returns a row of outputs for each row of inputs.
func (l *Linear) Apply(a *Arena, x Matrix) Matrix {
	if x.Cols != l.in {
		panic("tensor: a linear layer has been given the wrong number of inputs")
	}
	y := a.Matrix(x.Rows, l.out)
	for col := 0; col < l.out; col += tileCols {
		panel := l.panels[col/tileCols*l.stride:][:(1+l.in)*tileCols]
		for row := 0; row < x.Rows; row += tileRows {
			var rows [tileRows][]float32
			for i := range rows {
				rows[i] = x.Row(min(row+i, x.Rows-1))
			}
			tile(y.Data[row*y.Stride+col:][:(tileRows-1)*y.Stride+tileCols], y.Stride, panel, &rows)
		}
	}
	return y
}

// tilePortable writes the product of some rows and a panel. It keeps as many sums at a time as there are registers for.
func tilePortable(out []float32, stride int, panel []float32, rows *[tileRows][]float32) {
	for i, row := range rows {
		if i > 0 && &row[0] == &rows[i-1][0] {
			return // The rest only fill up the tile.
		}
		for col := 0; col < tileCols; col += 8 {
			b := panel[col:][:8]
			s0, s1, s2, s3, s4, s5, s6, s7 := b[0], b[1], b[2], b[3], b[4], b[5], b[6], b[7]
			for in, x := range row {
				if x == 0 {
					continue // Half of what comes through a ReLU is.
				}
				w := (*[8]float32)(panel[(1+in)*tileCols+col:])
				s0, s1, s2, s3 = s0+x*w[0], s1+x*w[1], s2+x*w[2], s3+x*w[3]
				s4, s5, s6, s7 = s4+x*w[4], s5+x*w[5], s6+x*w[6], s7+x*w[7]
			}
			*(*[8]float32)(out[i*stride+col:]) = [8]float32{s0, s1, s2, s3, s4, s5, s6, s7}
		}
	}
}
