package tensor

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func random(dice *rand.Rand, rows, cols int) Matrix {
	m := Matrix{rows, cols, cols + dice.IntN(3), nil}
	for range rows * m.Stride {
		m.Data = append(m.Data, float32(dice.NormFloat64())*float32(dice.IntN(3)))
	}
	return m
}

func near(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }

func TestALinearLayerOfAnySizeIsTheSumOfItsProducts(t *testing.T) {
	dice, a := rand.New(rand.NewPCG(1, 1)), new(Arena)
	for range 300 {
		a.Reset()
		x := random(dice, 1+dice.IntN(10), 1+dice.IntN(70))
		weight := random(dice, 1+dice.IntN(50), x.Cols)
		bias := random(dice, 1, weight.Rows).Row(0)
		layer := NewLinear(weight, bias)
		y := layer.Apply(a, x)
		for i := range x.Rows {
			for j := range weight.Rows {
				if got, want := y.Row(i)[j], bias[j]+Dot(x.Row(i), weight.Row(j)); !near(got, want) {
					t.Fatalf("%d rows from %d to %d: at %d,%d it has %v for %v", x.Rows, x.Cols, weight.Rows, i, j, got, want)
				}
			}
		}
	}
}

func TestThePortableKernelAgreesWithThisMachines(t *testing.T) {
	dice := rand.New(rand.NewPCG(2, 2))
	for in := 1; in < 40; in++ {
		x, layer := random(dice, tileRows, in), NewLinear(random(dice, tileCols, in), random(dice, 1, tileCols).Row(0))
		rows := [tileRows][]float32{x.Row(0), x.Row(1), x.Row(2), x.Row(3)}
		got, want := make([]float32, 5*20), make([]float32, 5*20)
		tile(got, 20, layer.panels, &rows)
		tilePortable(want, 20, layer.panels, &rows)
		if !slices.EqualFunc(got, want, near) {
			t.Fatalf("%d inputs:\n%v\n%v", in, got, want)
		}
	}
}

func TestAttentionWeighsWhatEachQuerySees(t *testing.T) {
	const heads, each, entries = 3, 5, 19
	dice, a := rand.New(rand.NewPCG(3, 3)), new(Arena)
	queries, keys, values := random(dice, 6, heads*each), random(dice, entries, heads*each), random(dice, entries, heads*each)
	attention := a.Attention(heads, heads*each, 2*entries)
	attention.Append(keys.Slice(0, 7), values.Slice(0, 7))
	attention.Append(keys.Slice(7, entries), values.Slice(7, entries))
	sees := make([][]bool, queries.Rows)
	for i := range sees {
		for j := range entries {
			sees[i] = append(sees[i], j == i || dice.IntN(2) == 0)
		}
	}
	got := attention.Attend(a, queries, sees)
	for i := range queries.Rows {
		for col := range heads * each {
			var sum, total float64
			for j, from := 0, col/each*each; j < entries; j++ {
				if weight := math.Exp(float64(Dot(queries.Row(i)[from:from+each], keys.Row(j)[from:])) / math.Sqrt(each)); sees[i][j] {
					sum, total = sum+weight*float64(values.Row(j)[col]), total+weight
				}
			}
			if !near(got.Row(i)[col], float32(sum/total)) {
				t.Fatalf("at %d,%d it has %v for %v", i, col, got.Row(i)[col], sum/total)
			}
		}
	}
}

func TestGELUKeepsToItsFormula(t *testing.T) {
	for x := -9.0; x < 9; x += 0.0137 {
		if got, want := (Matrix{1, 1, 1, []float32{float32(x)}}).GELU().Data[0], x*(1+math.Erf(x/math.Sqrt2))/2; math.Abs(float64(got)-want) > 2e-6 {
			t.Fatalf("at %v it is %v for %v", x, got, want)
		}
	}
}

func BenchmarkLinear(b *testing.B) {
	dice, a := rand.New(rand.NewPCG(4, 4)), new(Arena)
	x, layer := random(dice, 24, 384), NewLinear(random(dice, 1536, 384), nil)
	for b.Loop() {
		a.Reset()
		layer.Apply(a, x)
	}
	b.ReportMetric(float64(2*24*384*1536*b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
}
