package tensor

import "math"

// Attention holds the keys and values that some queries attend to.
type Attention struct {
	// keys and values have one for each head. The outputs of the first, and the inputs of the second, are the entries so far.
	keys, values []Linear
	each         int
}

// Attention returns an empty one with room for some entries. Its width must be a multiple of its heads.
func (a *Arena) Attention(heads, width, room int) Attention {
	layers, each := make([]Linear, 2*heads), width/heads
	t := Attention{layers[:heads], layers[heads:], each}
	for h := range heads {
		t.keys[h], t.values[h] = newLinear(a, each, room), newLinear(a, room, each)
		t.keys[h].out, t.values[h].in = 0, 0
	}
	return t
}

// Append adds an entry for each row of some keys and values.
func (t Attention) Append(keys, values Matrix) {
	for h := range t.keys {
		k, v := &t.keys[h], &t.values[h]
		for i := range keys.Rows {
			k.setOutput(k.out, keys.Row(i)[h*t.each:][:t.each])
			v.setInput(v.in, values.Row(i)[h*t.each:][:t.each])
			k.out, v.in = k.out+1, v.in+1
		}
	}
}

// Attend returns the mean of the values for each query, weighted by how its keys match. Sees, if not nil, says which entries each query may draw on.
func (t Attention) Attend(a *Arena, queries Matrix, sees [][]bool) Matrix {
	mixed, scale := a.Matrix(queries.Rows, queries.Cols), float32(1/math.Sqrt(float64(t.each)))
	for h := range t.keys {
		weights := t.keys[h].Apply(a, queries.Columns(h*t.each, (h+1)*t.each))
		for i := range weights.Rows {
			row := weights.Row(i)
			for j := range row {
				row[j] *= scale
				if sees != nil && !sees[i][j] {
					row[j] = -math.MaxFloat32
				}
			}
			Softmax(row)
		}
		head := t.values[h].Apply(a, weights)
		for i := range head.Rows {
			copy(mixed.Row(i)[h*t.each:], head.Row(i))
		}
	}
	return mixed
}
