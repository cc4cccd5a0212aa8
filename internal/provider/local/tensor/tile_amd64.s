//go:build !purego

#include "textflag.h"

// STEP adds one input of a row, times its weights in Y8 and Y9, to that row's sums.
#define STEP(row, low, high) \
	VBROADCASTSS (row)(AX*4), Y10; \
	VFMADD231PS  Y8, Y10, low;     \
	VFMADD231PS  Y9, Y10, high

#define STORE(low, high) \
	VMOVUPS low, (DI);    \
	VMOVUPS high, 32(DI); \
	LEAQ    (DI)(DX*4), DI

// func tileAVX2(out *float32, stride int, panel, row0, row1, row2, row3 *float32, inputs int)
TEXT ·tileAVX2(SB), NOSPLIT, $0-64
	MOVQ out+0(FP), DI
	MOVQ stride+8(FP), DX
	MOVQ panel+16(FP), SI
	MOVQ row0+24(FP), R8
	MOVQ row1+32(FP), R9
	MOVQ row2+40(FP), R10
	MOVQ row3+48(FP), R11
	MOVQ inputs+56(FP), CX

	// Each row's sums start from the biases.
	VMOVUPS (SI), Y0
	VMOVUPS 32(SI), Y1
	VMOVAPS Y0, Y2
	VMOVAPS Y1, Y3
	VMOVAPS Y0, Y4
	VMOVAPS Y1, Y5
	VMOVAPS Y0, Y6
	VMOVAPS Y1, Y7
	XORQ    AX, AX

next:
	ADDQ    $64, SI
	VMOVUPS (SI), Y8
	VMOVUPS 32(SI), Y9
	STEP(R8, Y0, Y1)
	STEP(R9, Y2, Y3)
	STEP(R10, Y4, Y5)
	STEP(R11, Y6, Y7)
	INCQ    AX
	CMPQ    AX, CX
	JLT     next

	STORE(Y0, Y1)
	STORE(Y2, Y3)
	STORE(Y4, Y5)
	STORE(Y6, Y7)
	VZEROUPPER
	RET
