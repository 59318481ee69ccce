//go:build amd64 && !purego

// The AVX2 twins of the kernels in interpolate.go.

#include "go_asm.h"
#include "textflag.h"
#include "samples_amd64.h"

#define AVERAGE(n) \
	TWO_ROWS(BX, R8, X1, Y1);   \
	TWO_ROWS(DX, R9, X2, Y2);   \
	VPAVGB  Y2, Y1, Y1;         \
	VMOVDQU Y1, (32*n)(DI);     \
	VPSADBW (32*n)(SI), Y1, Y1; \
	VPADDD  Y1, Y0, Y0

// func averageAVX2(dst, src *lumaBlock, a *byte, aStride int, b *byte, bStride int) int
TEXT ·averageAVX2(SB), NOSPLIT, $0-56
	MOVQ  dst+0(FP), DI
	MOVQ  src+8(FP), SI
	MOVQ  a+16(FP), BX
	MOVQ  aStride+24(FP), R8
	MOVQ  b+32(FP), DX
	MOVQ  bStride+40(FP), R9
	VPXOR Y0, Y0, Y0
	AVERAGE(0)
	AVERAGE(1)
	AVERAGE(2)
	AVERAGE(3)
	AVERAGE(4)
	AVERAGE(5)
	AVERAGE(6)
	AVERAGE(7)
	TOTAL
	MOVQ  AX, ret+48(FP)
	VZEROUPPER
	RET

// STORE_ROWS stores the words of Y0 and Y1 as the next two rows at DI.
#define STORE_ROWS \
	VPACKUSWB Y1, Y0, Y0;    \
	VPERMQ    $0xd8, Y0, Y0; \
	VMOVDQU   Y0, (DI);      \
	ADDQ      $32, DI

#define ACROSS_SETUP \
	VMOVDQU vectorConstants_tapPairs(AX), Y10;        \
	VMOVDQU (vectorConstants_tapPairs+32)(AX), Y11;   \
	VMOVDQU (vectorConstants_tapPairs+64)(AX), Y12;   \
	VMOVDQU vectorConstants_tapWeights(AX), Y13;      \
	VMOVDQU (vectorConstants_tapWeights+32)(AX), Y14; \
	VMOVDQU vectorConstants_thirtySecond(AX), Y15

// ACROSS filters the next row at SI into the words of y.
#define ACROSS(x, y) \
	VMOVDQU     (SI), x;         \
	VINSERTI128 $1, 5(SI), y, y; \
	VPSHUFB     Y10, y, Y2;      \
	VPSHUFB     Y11, y, Y3;      \
	VPSHUFB     Y12, y, y;       \
	VPMADDUBSW  Y13, Y2, Y2;     \
	VPMADDUBSW  Y14, Y3, Y3;     \
	VPMADDUBSW  Y13, y, y;       \
	VPADDW      Y3, Y2, Y2;      \
	VPADDW      Y2, y, y;        \
	ADDQ        R8, SI

// func halfAcrossAVX2(c *vectorConstants, dst *lumaBlock, window *byte, stride int)
TEXT ·halfAcrossAVX2(SB), NOSPLIT, $0-32
	MOVQ c+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ window+16(FP), SI
	MOVQ stride+24(FP), R8
	ACROSS_SETUP
	MOVL $8, CX

loop:
	ACROSS(X0, Y0)
	ACROSS(X1, Y1)
	VPMULHRSW Y15, Y0, Y0
	VPMULHRSW Y15, Y1, Y1
	STORE_ROWS
	DECL      CX
	JNZ       loop
	VZEROUPPER
	RET

#define WIDEN_ROW(v) \
	VPMOVZXBW (SI), v; \
	ADDQ      R8, SI

#define DOWN(a, b, c, d, e, f, out) \
	WIDEN_ROW(f);            \
	VPADDW    c, d, out;     \
	VPADDW    b, e, Y2;      \
	VPADDW    a, f, Y3;      \
	VPSLLW    $2, out, out;  \
	VPSUBW    Y2, out, out;  \
	VPMULLW   Y14, out, out; \
	VPADDW    Y3, out, out;  \
	VPMULHRSW Y15, out, out

// SLIDE moves the window of rows in Y4 to Y10 on by two.
#define SLIDE \
	VMOVDQA Y6, Y4; \
	VMOVDQA Y7, Y5; \
	VMOVDQA Y8, Y6; \
	VMOVDQA Y9, Y7; \
	VMOVDQA Y10, Y8

// func halfDownAVX2(c *vectorConstants, dst *lumaBlock, window *byte, stride int)
TEXT ·halfDownAVX2(SB), NOSPLIT, $0-32
	MOVQ    c+0(FP), AX
	MOVQ    dst+8(FP), DI
	MOVQ    window+16(FP), SI
	MOVQ    stride+24(FP), R8
	VMOVDQU vectorConstants_five(AX), Y14
	VMOVDQU vectorConstants_thirtySecond(AX), Y15
	WIDEN_ROW(Y4)
	WIDEN_ROW(Y5)
	WIDEN_ROW(Y6)
	WIDEN_ROW(Y7)
	WIDEN_ROW(Y8)
	MOVL    $8, CX

loop:
	DOWN(Y4, Y5, Y6, Y7, Y8, Y9, Y0)
	DOWN(Y5, Y6, Y7, Y8, Y9, Y10, Y1)
	STORE_ROWS
	SLIDE
	DECL CX
	JNZ  loop
	VZEROUPPER
	RET

// DOWN_WIDE filters rows of words that are too large for DOWN. With p, q and r for the sums of the
// outer, the middle and the inner taps, (p - 5q + 20r) >> 4 is (((p - q) >> 2) + r - q) >> 2 + r.
// Only the inner sum can overflow, and then the sample is clamped either way.
#define DOWN_WIDE(n, out) \
	VMOVDQU   (32*n)(SI), out;          \
	VMOVDQU   (32*n+32)(SI), Y2;        \
	VMOVDQU   (32*n+64)(SI), Y3;        \
	VPADDW    (32*n+160)(SI), out, out; \
	VPADDW    (32*n+128)(SI), Y2, Y2;   \
	VPADDW    (32*n+96)(SI), Y3, Y3;    \
	VPSUBW    Y2, out, out;             \
	VPSRAW    $2, out, out;             \
	VPSUBW    Y2, out, out;             \
	VPADDSW   Y3, out, out;             \
	VPSRAW    $2, out, out;             \
	VPADDW    Y3, out, out;             \
	VPMULHRSW Y15, out, out

// func halfBothAVX2(c *vectorConstants, dst *lumaBlock, window *byte, stride int)
TEXT ·halfBothAVX2(SB), 0, $704-32
	MOVQ c+0(FP), AX
	MOVQ dst+8(FP), DI
	MOVQ window+16(FP), SI
	MOVQ stride+24(FP), R8
	ACROSS_SETUP
	LEAQ 31(SP), BX
	ANDQ $-32, BX
	XORL CX, CX

across:
	ACROSS(X0, Y0)
	VMOVDQU Y0, (BX)(CX*1)
	ADDL    $32, CX
	CMPL    CX, $(21*32)
	JLT     across
	VMOVDQU vectorConstants_sixtyFourth(AX), Y15
	MOVQ    BX, SI
	MOVL    $8, CX

down:
	DOWN_WIDE(0, Y0)
	DOWN_WIDE(1, Y1)
	STORE_ROWS
	ADDQ $64, SI
	DECL CX
	JNZ  down
	VZEROUPPER
	RET

// BLEND_ACROSS blends the next row at SI with itself, one sample on.
#define BLEND_ACROSS(v) \
	VPMOVZXBW (SI), v;     \
	VPMOVZXBW 2(SI), Y2;   \
	VPSUBW    v, Y2, Y2;   \
	VPMULLW   Y13, Y2, Y2; \
	VPSLLW    $3, v, v;    \
	VPADDW    Y2, v, v;    \
	ADDQ      R8, SI

#define BLEND_DOWN(upper, lower, out) \
	BLEND_ACROSS(lower);         \
	VPSUBW    upper, lower, out; \
	VPMULLW   Y14, out, out;     \
	VPSLLW    $3, upper, upper;  \
	VPADDW    upper, out, out;   \
	VPMULHRSW Y15, out, out

// func blendChromaAVX2(c *vectorConstants, dst *chromaBlock, window *byte, stride, right, down int)
TEXT ·blendChromaAVX2(SB), NOSPLIT, $0-48
	MOVQ         c+0(FP), AX
	MOVQ         dst+8(FP), DI
	MOVQ         window+16(FP), SI
	MOVQ         stride+24(FP), R8
	VMOVQ        right+32(FP), X13
	VMOVQ        down+40(FP), X14
	VPBROADCASTW X13, Y13
	VPBROADCASTW X14, Y14
	VMOVDQU      vectorConstants_sixtyFourth(AX), Y15
	BLEND_ACROSS(Y4)
	MOVL         $4, CX

loop:
	BLEND_DOWN(Y4, Y5, Y0)
	BLEND_DOWN(Y5, Y4, Y1)
	STORE_ROWS
	DECL CX
	JNZ  loop
	VZEROUPPER
	RET
