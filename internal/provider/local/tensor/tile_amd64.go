//go:build !purego

package tensor

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA

func tile(out []float32, stride int, panel []float32, rows *[tileRows][]float32) {
	if !hasAVX2 {
		tilePortable(out, stride, panel, rows)
		return
	}
	tileAVX2(&out[0], stride, &panel[0], &rows[0][0], &rows[1][0], &rows[2][0], &rows[3][0], len(rows[0]))
}

//go:noescape
func tileAVX2(out *float32, stride int, panel, row0, row1, row2, row3 *float32, inputs int)
