package tensor

import (
	"math"
	"sync"
)

// Softmax turns logits into probabilities in place.
func Softmax(row []float32) {
	// A logit this far below the best has no weight that 32 bits could hold beside it.
	const negligible = -20
	top, total := row[0], float32(0)
	for _, v := range row {
		if v > top {
			top = v
		}
	}
	for i, v := range row {
		row[i] = 0
		if !(v-top < negligible) {
			row[i] = float32(math.Exp(float64(v - top)))
		}
		total += row[i]
	}
	for i := range row {
		row[i] /= total
	}
}

// ReLU sets its negative numbers to zero, and returns it.
func (m Matrix) ReLU() Matrix {
	for i := range m.Rows {
		row := m.Row(i)
		for j, v := range row {
			bits := math.Float32bits(v) // A branch here would be guessed wrong half of the time.
			row[j] = math.Float32frombits(bits &^ uint32(int32(bits)>>31))
		}
	}
	return m
}

// The normal distribution is taken to end geluReach from its middle, and is tabled at geluSteps to the unit.
const geluReach, geluSteps = 6, 256

var normalCDF = sync.OnceValue(func() *[2*geluReach*geluSteps + 2]float32 {
	var table [2*geluReach*geluSteps + 2]float32
	for i := range table {
		table[i] = float32(1+math.Erf((float64(i)/geluSteps-geluReach)/math.Sqrt2)) / 2
	}
	return &table
})

// GELU multiplies each number by the share of the normal distribution that is below it, and returns the matrix.
func (m Matrix) GELU() Matrix {
	table := normalCDF()
	for i := range m.Rows {
		row := m.Row(i)
		for j, v := range row {
			if at := (v + geluReach) * geluSteps; at >= 0 && at < 2*geluReach*geluSteps {
				k := int(at)
				row[j] = v * (table[k] + (at-float32(k))*(table[k+1]-table[k]))
			} else if v < 0 {
				row[j] = 0
			}
		}
	}
	return m
}

// Norm is a layer normalisation.
type Norm struct {
	Gain, Bias []float32
}

// Apply returns each row with no mean and a variance of one, and then the gain and the bias.
func (n Norm) Apply(a *Arena, x Matrix) Matrix {
	const epsilon = 1e-5
	y := a.Matrix(x.Rows, x.Cols)
	gain, bias := n.Gain[:x.Cols], n.Bias[:x.Cols]
	for i := range x.Rows {
		from, to := x.Row(i), y.Row(i)
		var mean, variance float32
		for _, v := range from {
			mean += v
		}
		mean /= float32(len(from))
		for _, v := range from {
			variance += (v - mean) * (v - mean)
		}
		scale := float32(1 / math.Sqrt(float64(variance)/float64(len(from))+epsilon))
		for j, v := range from {
			to[j] = (v-mean)*scale*gain[j] + bias[j]
		}
	}
	return y
}
