//go:build purego || !(amd64 || arm64)

package tensor

func tile(out []float32, stride int, panel []float32, rows *[tileRows][]float32) {
	tilePortable(out, stride, panel, rows)
}
