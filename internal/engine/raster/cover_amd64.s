//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"
#include "pixel_amd64.h"

// coverConstants holds 1, ½ and leastRise as floats, and then a pixel in units.
DATA ·coverConstants+0(SB)/4, $0x3f800000
DATA ·coverConstants+4(SB)/4, $0x3f000000
DATA ·coverConstants+8(SB)/4, $0x35800000
DATA ·coverConstants+12(SB)/4, $(1<<const_unitBits)
GLOBL ·coverConstants(SB), RODATA|NOPTR, $16

// HEIGHT_AT turns an x within each column into the segment's y there.
#define HEIGHT_AT(x) \
	VPSUBD    Y10, x, x \
	VCVTDQ2PS x, x      \
	VMULPS    Y13, x, x \
	VADDPS    Y12, x, x \
	VMAXPS    Y8, x, x  \
	VMINPS    Y9, x, x

// func noteSegmentsAVX2(rows *changes, segments *segment, n int)
// It does what noteColumn does for eight columns at once, over all the rows that any of them needs.
TEXT ·noteSegmentsAVX2(SB), NOSPLIT, $128-24
	MOVQ         rows+0(FP), R8
	MOVQ         segments+8(FP), SI
	MOVQ         n+16(FP), R9
	VBROADCASTSS ·coverConstants+0(SB), Y15
	VBROADCASTSS ·coverConstants+4(SB), Y14
	VBROADCASTSS ·coverConstants+8(SB), Y0
	VMOVDQU      Y0, least-32(SP)
	VPBROADCASTD ·coverConstants+12(SB), Y0
	VMOVDQU      Y0, pixel-64(SP)
	VMOVDQU      ·laneNumbers(SB), Y0
	VPSLLD       $const_unitBits, Y0, Y0
	VMOVDQU      Y0, lefts-96(SP)

segment:
	// AX is the left of each group of columns in turn, and BX where they end.
	MOVL    segment_x0(SI), AX
	MOVL    segment_x1(SI), BX
	MOVL    BX, DX
	SUBL    AX, DX
	JEQ     next
	CMOVLLT BX, AX
	CMOVLLT segment_x0(SI), BX
	ANDL    $-(8<<const_unitBits), AX

	// Y12 is y0, Y8 and Y9 the top and the bottom, and Y13 the slope.
	VBROADCASTSS segment_y0(SI), Y12
	VBROADCASTSS segment_y1(SI), Y0
	VMINPS       Y0, Y12, Y8
	VMAXPS       Y0, Y12, Y9
	VSUBSS       X12, X0, X0
	VCVTSI2SSL   DX, X15, X1
	VDIVSS       X1, X0, X0
	VBROADCASTSS X0, Y13

group:
	// Y10 and Y11 are the segment's ends, from the left of each column.
	VMOVD        AX, X0
	VPBROADCASTD X0, Y0
	VPADDD       lefts-96(SP), Y0, Y0
	VPBROADCASTD segment_x0(SI), Y10
	VPBROADCASTD segment_x1(SI), Y11
	VPSUBD       Y0, Y10, Y10
	VPSUBD       Y0, Y11, Y11
	VPXOR        Y6, Y6, Y6            // done
	VPXOR        Y7, Y7, Y7            // what the row above left for this one
	VPMAXSD      Y6, Y10, Y0
	VPMAXSD      Y6, Y11, Y1
	VPMINSD      pixel-64(SP), Y0, Y0
	VPMINSD      pixel-64(SP), Y1, Y1
	VPSRLD       $const_areaBits, Y0, Y2
	VPSRLD       $const_areaBits, Y1, Y3
	VPSUBD       Y2, Y0, Y2
	VPSUBD       Y3, Y1, Y3
	VPSUBD       Y2, Y3, Y11           // width
	HEIGHT_AT(Y0)
	HEIGHT_AT(Y1)
	VMINPS       Y0, Y1, Y4            // lo
	VMAXPS       Y0, Y1, Y5            // hi
	VSUBPS       Y4, Y5, Y0
	VMAXPS       least-32(SP), Y0, Y0
	VCVTDQ2PS    Y11, Y1
	VDIVPS       Y0, Y1, Y1
	VMOVDQU      Y1, perRow-128(SP)

	// The first row, Y10, is that of the first column or the last.
	VPERMQ       $0xff, Y4, Y0
	VMOVSHDUP    X0, X0
	VMINSS       X4, X0, X0
	VCVTTSS2SI   X0, DI
	VCVTSI2SSL   DI, X15, X0
	VBROADCASTSS X0, Y10
	SHLQ         $(const_cellBitsX+2), DI
	MOVL         AX, DX
	SHRL         $(const_unitBits-2), DX
	ADDQ         R8, DX
	ADDQ         DX, DI
	VMOVAPS      Y4, Y3                // y

row:
	VADDPS     Y15, Y10, Y0
	VCMPPS     $13, Y5, Y0, Y1         // the columns that end in this row, or have ended
	VMOVMSKPS  Y1, DX
	VMAXPS     Y4, Y0, Y0
	VMINPS     Y5, Y0, Y0              // next
	VSUBPS     Y4, Y0, Y2
	VMULPS     perRow-128(SP), Y2, Y2
	VCVTTPS2DQ Y2, Y2
	VBLENDVPS  Y1, Y11, Y2, Y2         // upTo
	VPSUBD     Y6, Y2, Y1
	VMOVDQA    Y2, Y6
	VADDPS     Y3, Y0, Y2
	VMOVAPS    Y0, Y3
	VMULPS     Y14, Y2, Y2
	VSUBPS     Y10, Y2, Y2
	VCVTDQ2PS  Y1, Y0
	VMULPS     Y0, Y2, Y2
	VPADDD     Y7, Y1, Y1
	VCVTTPS2DQ Y2, Y7                  // later
	VPADDD     (DI), Y1, Y1
	VPSUBD     Y7, Y1, Y1
	VMOVDQU    Y1, (DI)
	VADDPS     Y15, Y10, Y10
	ADDQ       $(4*const_cellWidth), DI
	CMPL       DX, $0xff
	JNE        row
	VPADDD     (DI), Y7, Y7
	VMOVDQU    Y7, (DI)
	ADDL       $(8<<const_unitBits), AX
	CMPL       AX, BX
	JLT        group

next:
	ADDQ $segment__size, SI
	DECQ R9
	JNZ  segment
	VZEROUPPER
	RET

// packOrder puts the groups of four bytes that packing four vectors gives back in order.
DATA ·packOrder+0(SB)/8, $0x0000000400000000
DATA ·packOrder+8(SB)/8, $0x0000000500000001
DATA ·packOrder+16(SB)/8, $0x0000000600000002
DATA ·packOrder+24(SB)/8, $0x0000000700000003
GLOBL ·packOrder(SB), RODATA|NOPTR, $32

// ADD_UP moves eight changes into sum, and sets out to its coverage. Y14 is a half and Y15 zero.
#define ADD_UP(offset, sum, out) \
	VPADDD  offset(SI), sum, sum \
	VMOVDQU Y15, offset(SI)      \
	VPABSD  sum, out             \
	VPADDD  Y14, out, out        \
	VPSRLD  $const_areaBits, out, out

// func addUpAVX2(t *tile, rows *[16]changes, sums *changes)
TEXT ·addUpAVX2(SB), NOSPLIT, $0-24
	MOVQ    t+0(FP), DI
	MOVQ    rows+8(FP), SI
	MOVQ    sums+16(FP), BX
	SPLAT(128, X14, Y14)
	VPXOR   Y15, Y15, Y15
	VMOVDQU ·packOrder(SB), Y13
	VMOVDQU (BX), Y0
	VMOVDQU 32(BX), Y1
	VMOVDQU 64(BX), Y2
	VMOVDQU 96(BX), Y3
	MOVL    $const_cellHeight, CX

row:
	ADD_UP(0, Y0, Y4)
	ADD_UP(32, Y1, Y5)
	ADD_UP(64, Y2, Y6)
	ADD_UP(96, Y3, Y7)
	VPACKSSDW Y5, Y4, Y4
	VPACKSSDW Y7, Y6, Y6
	VPACKUSWB Y6, Y4, Y4
	VPERMD    Y4, Y13, Y4
	VMOVDQU   Y4, (DI)
	ADDQ      $32, DI
	ADDQ      $(4*const_cellWidth), SI
	DECL      CX
	JNZ       row
	VMOVDQU   Y0, (BX)
	VMOVDQU   Y1, 32(BX)
	VMOVDQU   Y2, 64(BX)
	VMOVDQU   Y3, 96(BX)
	VZEROUPPER
	RET
