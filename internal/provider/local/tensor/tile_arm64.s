//go:build !purego

#include "textflag.h"

// STEP adds the next input of a row, times its weights in V16 to V19, to that row's sums.
#define STEP(row, a, b, c, d) \
	VLD1R.P 4(row), [V20.S4];     \
	VFMLA   V16.S4, V20.S4, a.S4; \
	VFMLA   V17.S4, V20.S4, b.S4; \
	VFMLA   V18.S4, V20.S4, c.S4; \
	VFMLA   V19.S4, V20.S4, d.S4

// func tileNEON(out *float32, stride int, panel, row0, row1, row2, row3 *float32, inputs int)
TEXT ·tileNEON(SB), NOSPLIT, $0-64
	MOVD out+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD panel+16(FP), R2
	MOVD row0+24(FP), R3
	MOVD row1+32(FP), R4
	MOVD row2+40(FP), R5
	MOVD row3+48(FP), R6
	MOVD inputs+56(FP), R7

	// Each row's sums start from the biases.
	VLD1   (R2), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1   (R2), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1   (R2), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P 64(R2), [V12.S4, V13.S4, V14.S4, V15.S4]

next:
	VLD1.P 64(R2), [V16.S4, V17.S4, V18.S4, V19.S4]
	STEP(R3, V0, V1, V2, V3)
	STEP(R4, V4, V5, V6, V7)
	STEP(R5, V8, V9, V10, V11)
	STEP(R6, V12, V13, V14, V15)
	SUBS   $1, R7
	BNE    next

	LSL  $2, R1
	VST1 [V0.S4, V1.S4, V2.S4, V3.S4], (R0)
	ADD  R1, R0
	VST1 [V4.S4, V5.S4, V6.S4, V7.S4], (R0)
	ADD  R1, R0
	VST1 [V8.S4, V9.S4, V10.S4, V11.S4], (R0)
	ADD  R1, R0
	VST1 [V12.S4, V13.S4, V14.S4, V15.S4], (R0)
	RET
