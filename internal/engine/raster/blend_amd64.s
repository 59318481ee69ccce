//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"
#include "pixel_amd64.h"

// alphaShuffle moves each pixel's alpha into both of its 16-bit lanes.
DATA ·alphaShuffle+0(SB)/8, $0x8007800780038003
DATA ·alphaShuffle+8(SB)/8, $0x800f800f800b800b
DATA ·alphaShuffle+16(SB)/8, $0x8007800780038003
DATA ·alphaShuffle+24(SB)/8, $0x800f800f800b800b
GLOBL ·alphaShuffle(SB), RODATA|NOPTR, $32

// laneNumbers counts the 32-bit lanes from 0 to 7.
DATA ·laneNumbers+0(SB)/8, $0x0000000100000000
DATA ·laneNumbers+8(SB)/8, $0x0000000300000002
DATA ·laneNumbers+16(SB)/8, $0x0000000500000004
DATA ·laneNumbers+24(SB)/8, $0x0000000700000006
GLOBL ·laneNumbers(SB), RODATA|NOPTR, $32

// func fillSpansAVX2(dst *Pixel, stride, left, top, right, bottom int, spans *span, n int)
TEXT ·fillSpansAVX2(SB), NOSPLIT, $0-64
	MOVQ stride+8(FP), R8
	SHLQ $2, R8
	MOVQ left+16(FP), R12
	MOVQ top+24(FP), R13
	MOVQ right+32(FP), R10
	MOVQ bottom+40(FP), R11
	MOVQ spans+48(FP), SI
	MOVQ n+56(FP), R9
	PIXEL_CONSTANTS

span:
	// Clip: BX and AX are the corner, CX and DX the size.
	MOVL    span_x0(SI), BX
	MOVL    span_y0(SI), AX
	MOVL    span_x1(SI), CX
	MOVL    span_y1(SI), DX
	CMPL    BX, R12
	CMOVLLT R12, BX
	CMPL    AX, R13
	CMOVLLT R13, AX
	CMPL    CX, R10
	CMOVLGT R10, CX
	CMPL    DX, R11
	CMOVLGT R11, DX
	SUBL    BX, CX
	JLE     next
	SUBL    AX, DX
	JLE     next
	IMULQ   R8, AX
	ADDQ    dst+0(FP), AX
	LEAQ    (AX)(BX*4), DI
	LAST_VECTOR
	VPBROADCASTD span_color(SI), Y0
	CMPB    (span_color+3)(SI), $-1
	JNE     translucent

opaqueRow:
	XORL AX, AX
	JMP  opaqueTest

opaqueVector:
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX

opaqueTest:
	CMPQ      AX, CX
	JB        opaqueVector
	VMOVDQU   (DI)(CX*1), Y2
	VBLENDVPS Y11, Y0, Y2, Y2
	VMOVDQU   Y2, (DI)(CX*1)
	ADDQ      R8, DI
	DECQ      DX
	JNZ       opaqueRow

next:
	ADDQ $span__size, SI
	DECQ R9
	JNZ  span
	VZEROUPPER
	RET

translucent:
	// Y4 is the colour for the last vector: transparent beyond the span.
	VPAND Y11, Y0, Y4
	CLEARNESS(Y0, Y1)
	CLEARNESS(Y4, Y5)

translucentRow:
	XORL AX, AX
	JMP  translucentTest

translucentVector:
	VMOVDQU (DI)(AX*1), Y2
	OVER(Y0, Y1, Y2, Y3)
	VMOVDQU Y2, (DI)(AX*1)
	ADDQ    $32, AX

translucentTest:
	CMPQ    AX, CX
	JB      translucentVector
	VMOVDQU (DI)(CX*1), Y2
	OVER(Y4, Y5, Y2, Y3)
	VMOVDQU Y2, (DI)(CX*1)
	ADDQ    R8, DI
	DECQ    DX
	JNZ     translucentRow
	JMP     next

// func copyAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int)
TEXT ·copyAVX2(SB), NOSPLIT, $0-48
	BLOCK_ARGUMENTS
	LAST_VECTOR

row:
	XORL AX, AX
	JMP  test

vector:
	VMOVDQU (SI)(AX*1), Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX

test:
	CMPQ      AX, CX
	JB        vector
	VMOVDQU   (DI)(CX*1), Y2
	VBLENDVPS Y11, (SI)(CX*1), Y2, Y2
	VMOVDQU   Y2, (DI)(CX*1)
	NEXT_ROW(row)
	VZEROUPPER
	RET

// BLEND lays Y0 over the destination at an offset. It does not branch on clear
// or opaque pixels: in small sprites the guesses would cost more than the sums.
#define BLEND(offset) \
	VMOVDQU (DI)(offset*1), Y2 \
	CLEARNESS(Y0, Y1)          \
	OVER(Y0, Y1, Y2, Y3)       \
	VMOVDQU Y2, (DI)(offset*1)

// func blendAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int)
TEXT ·blendAVX2(SB), NOSPLIT, $0-48
	BLOCK_ARGUMENTS
	PIXEL_CONSTANTS
	LAST_VECTOR

row:
	XORL AX, AX
	JMP  test

vector:
	VMOVDQU (SI)(AX*1), Y0
	BLEND(AX)
	ADDQ    $32, AX

test:
	CMPQ  AX, CX
	JB    vector
	VPAND (SI)(CX*1), Y11, Y0
	BLEND(CX)
	NEXT_ROW(row)
	VZEROUPPER
	RET

// func toneAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, mul, add Pixel)
TEXT ·toneAVX2(SB), NOSPLIT, $0-56
	BLOCK_ARGUMENTS
	PIXEL_CONSTANTS
	MOVL         mul+48(FP), AX
	MOVL         add+52(FP), BX
	VMOVD        AX, X4
	VMOVD        BX, X6
	VPBROADCASTD X4, Y4
	VPBROADCASTD X6, Y6
	VPSRLW       $8, Y4, Y5
	VPAND        Y12, Y4, Y4

row:
	XORL AX, AX

vector:
	VMOVDQU (SI)(AX*4), Y0
	VPSHUFB ·alphaShuffle(SB), Y0, Y1
	SCALE(Y0, Y4, Y5, Y3)
	TESTL   BX, BX
	JZ      store
	VMOVDQA Y6, Y2
	OVER(Y0, Y1, Y2, Y3)
	VMOVDQA Y2, Y0

store:
	VMOVDQU Y0, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JB      vector
	NEXT_ROW(row)
	VZEROUPPER
	RET
