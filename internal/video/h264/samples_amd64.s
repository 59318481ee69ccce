//go:build amd64 && !purego

// The AVX2 twins of the kernels in samples.go and interpolate.go.

#include "go_asm.h"
#include "textflag.h"

// LUMA sets y to the luma of eight pixels, rb to their red and blue words, and ga to their green and alpha.
#define LUMA(from, y, rb, ga) \
	VMOVDQU  from, ga;    \
	VPAND    Y15, ga, rb; \
	VPSRLW   $8, ga, ga;  \
	VPMADDWD Y14, rb, y;  \
	VPMADDWD Y13, ga, Y4; \
	VPADDD   Y12, y, y;   \
	VPADDD   Y4, y, y;    \
	VPSRLD   $const_colorShift, y, y

// EIGHT does eight pixels of both rows, and adds the rows up in rb and ga.
#define EIGHT(at, upper, lower, rb, ga) \
	LUMA(at(SI), upper, rb, ga); \
	LUMA(at(DX), lower, Y5, Y6); \
	VPADDW Y5, rb, rb;           \
	VPADDW Y6, ga, ga

#define CHROMA(n, out) \
	VPMADDWD (vectorConstants_weights+64*n)(AX), Y7, out;    \
	VPMADDWD (vectorConstants_weights+64*n+32)(AX), Y8, Y4;  \
	VPADDD   vectorConstants_chromaBiasOfFour(AX), out, out; \
	VPADDD   Y4, out, out;                                   \
	VPSRLD   $(const_colorShift+2), out, out

// func convertRowsAVX2(c *vectorConstants, luma, oldLuma *byte, stride int, chroma, oldChroma, upper, lower, marks *byte, n int)
TEXT ·convertRowsAVX2(SB), NOSPLIT, $0-80
	MOVQ    c+0(FP), AX
	MOVQ    luma+8(FP), DI
	MOVQ    oldLuma+16(FP), R9
	MOVQ    stride+24(FP), R8
	MOVQ    chroma+32(FP), BX
	MOVQ    oldChroma+40(FP), R10
	MOVQ    upper+48(FP), SI
	MOVQ    lower+56(FP), DX
	MOVQ    marks+64(FP), R11
	MOVQ    n+72(FP), CX
	MOVQ    DX, R13 // from each row to the one that will most likely take its place
	SUBQ    SI, R13
	LEAQ    (R8)(R8*2), R14
	VMOVDQU vectorConstants_lowBytes(AX), Y15
	VMOVDQU vectorConstants_weights(AX), Y14
	VMOVDQU (vectorConstants_weights+32)(AX), Y13
	VMOVDQU vectorConstants_lumaBias(AX), Y12
	VMOVDQU vectorConstants_unpack(AX), Y11

loop:
	EIGHT(0, Y0, Y1, Y7, Y8)
	EIGHT(32, Y2, Y3, Y9, Y10)
	VPACKSSDW    Y2, Y0, Y0
	VPACKSSDW    Y3, Y1, Y1
	VPACKUSWB    Y1, Y0, Y0
	VPERMD       Y0, Y11, Y0
	VMOVDQU      X0, (DI)
	VEXTRACTI128 $1, Y0, (DI)(R8*1)
	VMOVDQU      (R9), X2
	VINSERTI128  $1, (R9)(R8*1), Y2, Y2
	VPXOR        Y0, Y2, Y2
	PREFETCHT0   (SI)(R13*2)
	PREFETCHT0   (DX)(R13*2)
	PREFETCHT0   (R9)(R8*2)
	PREFETCHT0   (R9)(R14*1)
	PREFETCHT0   (R10)(R8*1)
	VPHADDD      Y9, Y7, Y7 // no word carries into the next
	VPHADDD      Y10, Y8, Y8
	CHROMA(1, Y0)
	CHROMA(2, Y1)
	VPSLLD       $8, Y1, Y1
	VPOR         Y1, Y0, Y0
	VPACKUSDW    Y0, Y0, Y0
	VPERMD       Y0, Y11, Y0
	VMOVDQU      X0, (BX)
	VPXOR        (R10), X0, X0
	VPOR         Y0, Y2, Y2
	VPTEST       Y2, Y2
	SETNE        R12
	ORB          R12, (R11)
	INCQ         R11
	ADDQ         $16, R9
	ADDQ         $16, R10
	ADDQ         $64, SI
	ADDQ         $64, DX
	ADDQ         $16, DI
	ADDQ         $16, BX
	DECQ         CX
	JNZ          loop
	VZEROUPPER
	RET

// func repeatPixelsAVX2(dst, src *byte, n, times int)
TEXT ·repeatPixelsAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ times+24(FP), DX
	CMPQ DX, $2
	JNE  pixel
	JMP  fours

doubled:
	VPMOVZXDQ (SI), Y0
	VPSHUFD   $0xa0, Y0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $16, SI
	ADDQ      $32, DI
	SUBQ      $4, CX

fours:
	CMPQ CX, $4
	JGT  doubled

pixel:
	VPBROADCASTD (SI), Y0
	XORL         BX, BX

eight:
	VMOVDQU Y0, (DI)(BX*4)
	ADDQ    $8, BX
	CMPQ    BX, DX
	JLT     eight
	LEAQ    (DI)(DX*4), DI
	ADDQ    $4, SI
	DECQ    CX
	JNZ     pixel
	VZEROUPPER
	RET

// TWO_ROWS loads the next two rows of a plane.
#define TWO_ROWS(p, stride, x, y) \
	VMOVDQU     (p), x;                   \
	VINSERTI128 $1, (p)(stride*1), y, y;  \
	LEAQ        (p)(stride*2), p

#define DISTANCE(n) \
	TWO_ROWS(DI, R8, X1, Y1);   \
	VPSADBW (32*n)(SI), Y1, Y1; \
	VPADDD  Y1, Y0, Y0

// TOTAL sets AX to the sum of the quadwords of Y0.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VMOVD        X0, AX

// func distanceAVX2(src *byte, size int, ref *byte, stride int) int
TEXT ·distanceAVX2(SB), NOSPLIT, $0-40
	MOVQ  src+0(FP), SI
	MOVQ  ref+16(FP), DI
	MOVQ  stride+24(FP), R8
	VPXOR Y0, Y0, Y0
	DISTANCE(0)
	DISTANCE(1)
	DISTANCE(2)
	DISTANCE(3)
	CMPQ  size+8(FP), $128
	JEQ   done
	DISTANCE(4)
	DISTANCE(5)
	DISTANCE(6)
	DISTANCE(7)

done:
	TOTAL
	MOVQ AX, ret+32(FP)
	VZEROUPPER
	RET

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
	VMOVDQU vectorConstants_tapPairs(AX), Y10;       \
	VMOVDQU (vectorConstants_tapPairs+32)(AX), Y11;  \
	VMOVDQU (vectorConstants_tapPairs+64)(AX), Y12;  \
	VMOVDQU vectorConstants_tapWeights(AX), Y13;     \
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
	WIDEN_ROW(f);           \
	VPADDW    c, d, out;    \
	VPADDW    b, e, Y2;     \
	VPADDW    a, f, Y3;     \
	VPSLLW    $2, out, out; \
	VPSUBW    Y2, out, out; \
	VPMULLW   Y14, out, out; \
	VPADDW    Y3, out, out; \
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
	VMOVDQU   (32*n)(SI), out;        \
	VMOVDQU   (32*n+32)(SI), Y2;      \
	VMOVDQU   (32*n+64)(SI), Y3;      \
	VPADDW    (32*n+160)(SI), out, out; \
	VPADDW    (32*n+128)(SI), Y2, Y2; \
	VPADDW    (32*n+96)(SI), Y3, Y3;  \
	VPSUBW    Y2, out, out;           \
	VPSRAW    $2, out, out;           \
	VPSUBW    Y2, out, out;           \
	VPADDSW   Y3, out, out;           \
	VPSRAW    $2, out, out;           \
	VPADDW    Y3, out, out;           \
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

// COPY4 copies `size` bytes of each of four rows, and steps past them.
#define COPY4(move, size, v0, v1, v2, v3) \
	move (AX), v0;        \
	move (AX)(R8*1), v1;  \
	move (AX)(R8*2), v2;  \
	move (AX)(R10*1), v3; \
	move v0, (BX);        \
	move v1, (BX)(R9*1);  \
	move v2, (BX)(R9*2);  \
	move v3, (BX)(R11*1); \
	ADDQ $size, AX;       \
	ADDQ $size, BX;       \
	SUBQ $size, CX

// func copyRowsAVX2(dst *byte, dstStride int, src *byte, srcStride, width, rows int)
TEXT ·copyRowsAVX2(SB), NOSPLIT, $0-48
	MOVQ dst+0(FP), DI
	MOVQ dstStride+8(FP), R9
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), R8
	MOVQ rows+40(FP), DX
	LEAQ (R8)(R8*2), R10
	LEAQ (R9)(R9*2), R11

rows:
	MOVQ SI, AX
	MOVQ DI, BX
	MOVQ width+32(FP), CX
	CMPQ CX, $32
	JLT  middle

wide:
	COPY4(VMOVDQU, 32, Y0, Y1, Y2, Y3)
	CMPQ CX, $32
	JGE  wide

middle:
	CMPQ CX, $16
	JLT  narrow
	COPY4(VMOVDQU, 16, X0, X1, X2, X3)

narrow:
	TESTQ CX, CX
	JZ    next
	COPY4(VMOVD, 4, X0, X1, X2, X3)
	JMP   narrow

next:
	LEAQ (SI)(R8*4), SI
	LEAQ (DI)(R9*4), DI
	SUBQ $4, DX
	JGT  rows
	VZEROUPPER
	RET

#define TAKE(n) \
	TWO_ROWS(SI, R8, X0, Y0); \
	VMOVDQU Y0, (32*n)(DI)

#define TAKE_EIGHT(n) \
	TAKE(n);     \
	TAKE((n+1)); \
	TAKE((n+2)); \
	TAKE((n+3))

// func takeBlocksAVX2(luma *lumaBlock, chroma *chromaBlock, fromLuma, fromChroma *byte, stride int)
TEXT ·takeBlocksAVX2(SB), NOSPLIT, $0-40
	MOVQ luma+0(FP), DI
	MOVQ fromLuma+16(FP), SI
	MOVQ stride+32(FP), R8
	TAKE_EIGHT(0)
	TAKE_EIGHT(4)
	MOVQ chroma+8(FP), DI
	MOVQ fromChroma+24(FP), SI
	TAKE_EIGHT(0)
	VZEROUPPER
	RET

// func prefetchSSE(a, b *plane, offset, rows int)
TEXT ·prefetchSSE(SB), NOSPLIT, $0-32
	MOVQ a+0(FP), SI
	MOVQ b+8(FP), DI
	MOVQ rows+24(FP), CX
	MOVQ plane_stride(SI), R8
	MOVQ plane_pix(SI), SI
	MOVQ plane_pix(DI), DI
	ADDQ offset+16(FP), SI
	ADDQ offset+16(FP), DI

loop:
	PREFETCHT0 (SI)
	PREFETCHT0 (SI)(R8*1)
	PREFETCHT0 (DI)
	PREFETCHT0 (DI)(R8*1)
	LEAQ       (SI)(R8*2), SI
	LEAQ       (DI)(R8*2), DI
	SUBQ       $2, CX
	JGT        loop
	RET
