//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"
#include "pixel_amd64.h"

// Shuffles within each half of a register. pairShuffle interleaves the channels
// of two neighbouring pixels; the other two spread the low 16 bits of the first
// two lanes, or of the last two, over a pixel's four channels.
#define SHUFFLE(name, low, high) \
	DATA name+0(SB)/8, $low   \
	DATA name+8(SB)/8, $high  \
	DATA name+16(SB)/8, $low  \
	DATA name+24(SB)/8, $high \
	GLOBL name(SB), RODATA|NOPTR, $32

SHUFFLE(pairShuffle<>, 0x0703060205010400, 0x0f0b0e0a0d090c08)
SHUFFLE(firstShuffle<>, 0x0100010001000100, 0x0504050405040504)
SHUFFLE(lastShuffle<>, 0x0908090809080908, 0x0d0c0d0c0d0c0d0c)

// The kernels fill dst one column of vectors at a time. Their locals:
#define uTop 0(SP)
#define vTop 32(SP)
#define uAcross 64(SP)
#define vAcross 96(SP)
#define uDown 128(SP)
#define vDown 160(SP)
#define uLow 192(SP)
#define vLow 224(SP)
#define uHigh 256(SP)
#define vHigh 288(SP)

// AXIS spreads one axis of the warp at BX over the locals.
#define AXIS(a, top, across, down, low, high) \
	VPBROADCASTD (a+axis_perX)(BX), Y0    \
	VPBROADCASTD (a+axis_start)(BX), Y1   \
	VPMULLD      ·laneNumbers(SB), Y0, Y2 \
	VPADDD       Y2, Y1, Y1               \
	VMOVDQU      Y1, top                  \
	VPSLLD       $3, Y0, Y0               \
	VMOVDQU      Y0, across               \
	VPBROADCASTD (a+axis_perY)(BX), Y0    \
	VMOVDQU      Y0, down                 \
	VPBROADCASTD (a+axis_lo)(BX), Y0      \
	VMOVDQU      Y0, low                  \
	VPBROADCASTD (a+axis_hi)(BX), Y0      \
	VMOVDQU      Y0, high

// START also sets Y13 to the shift and Y14 to the source's stride in pixels.
#define START \
	AXIS(warp_u, uTop, uAcross, uDown, uLow, uHigh) \
	AXIS(warp_v, vTop, vAcross, vDown, vLow, vHigh) \
	VPBROADCASTD warp_shift(BX), Y13 \
	VMOVD        R9, X14             \
	VPBROADCASTD X14, Y14            \
	VPSRLD       $2, Y14, Y14

// COLUMN starts a column: Y11 and Y12 are u and v, R10 the destination, R11 the rows left.
#define COLUMN \
	VMOVDQU uTop, Y11        \
	VMOVDQU vTop, Y12        \
	VPADDD  uAcross, Y11, Y0 \
	VPADDD  vAcross, Y12, Y1 \
	VMOVDQU Y0, uTop         \
	VMOVDQU Y1, vTop         \
	MOVQ    DI, R10          \
	MOVQ    DX, R11

// LOCATE sets Y0 and Y1 to u and v clamped, and Y2 to their pixel's index. It steps down a row.
#define LOCATE \
	VPMAXSD uLow, Y11, Y0   \
	VPMAXSD vLow, Y12, Y1   \
	VPMINSD uHigh, Y0, Y0   \
	VPMINSD vHigh, Y1, Y1   \
	VPADDD  uDown, Y11, Y11 \
	VPADDD  vDown, Y12, Y12 \
	VPSRLVD Y13, Y0, Y3     \
	VPSRLVD Y13, Y1, Y2     \
	VPMULLD Y14, Y2, Y2     \
	VPADDD  Y3, Y2, Y2

#define STORE_AND_LOOP(pixels, row, column) \
	VMOVDQU pixels, (R10) \
	ADDQ    R8, R10       \
	DECQ    R11           \
	JNZ     row           \
	ADDQ    $32, DI       \
	SUBQ    $8, CX        \
	JG      column

// func nearestAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, w *warp)
TEXT ·nearestAVX2(SB), NOSPLIT, $320-56
	BLOCK_ARGUMENTS
	MOVQ w+48(FP), BX
	START

column:
	COLUMN

row:
	LOCATE
	VPCMPEQD   Y3, Y3, Y3
	VPXOR      Y4, Y4, Y4
	VPGATHERDD Y3, (SI)(Y2*4), Y4
	STORE_AND_LOOP(Y4, row, column)
	VZEROUPPER
	RET

// enlargeAVX2 needs no gather: a vector's pixels lie within eight of one row, in the same places on every row.
// func enlargeAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, w *warp)
TEXT ·enlargeAVX2(SB), NOSPLIT, $320-56
	BLOCK_ARGUMENTS
	MOVQ w+48(FP), BX
	START
	SPLAT(7, X10, Y10)

column:
	COLUMN
	VPMAXSD      uLow, Y11, Y0
	VPMINSD      uHigh, Y0, Y0
	VPSRLVD      Y13, Y0, Y0
	VPERMD       Y0, Y10, Y1
	VPMINSD      Y0, Y1, Y1
	VMOVD        X1, R12
	VPBROADCASTD X1, Y1
	VPSUBD       Y1, Y0, Y0       // from the leftmost, which is at one end
	LEAQ         (SI)(R12*4), R12
	MOVL         (warp_v+axis_start)(BX), R13
	MOVL         warp_shift(BX), R14

row:
	MOVL    R13, AX
	ADDL    vDown, R13
	CMPL    AX, vLow
	CMOVLLT vLow, AX
	CMPL    AX, vHigh
	CMOVLGT vHigh, AX
	SHRXL   R14, AX, AX
	IMULQ   R9, AX
	VPERMD  (R12)(AX*1), Y0, Y4
	STORE_AND_LOOP(Y4, row, column)
	VZEROUPPER
	RET

// PAIR fetches the two pixels at one of the indices, and the two below them, into
// the lanes of top and Y6 that a mask picks. On many CPUs that beats a gather.
#define PAIR(index, lanes, top) \
	MOVL         (indices+4*index)(SP), AX \
	VPBROADCASTQ (SI)(AX*4), Y7            \
	VPBROADCASTQ (R12)(AX*4), Y8           \
	VPBLENDD     $lanes, Y7, top, top      \
	VPBLENDD     $lanes, Y8, Y6, Y6

// FOUR samples pixels first, first+1, first+4 and first+5 into the 16-bit lanes of out.
#define FOUR(first, shuffle, out) \
	MOVL         (indices+4*first)(SP), AX   \
	VPBROADCASTQ (SI)(AX*4), out             \
	VPBROADCASTQ (R12)(AX*4), Y6             \
	PAIR((first+1), 0x0c, out)               \
	PAIR((first+4), 0x30, out)               \
	PAIR((first+5), 0xc0, out)               \
	VPSHUFB      shuffle(SB), Y0, Y7         \
	VPSHUFB      pairShuffle<>(SB), out, out \
	VPSHUFB      pairShuffle<>(SB), Y6, Y6   \
	VPMADDUBSW   Y7, out, out                \
	VPMADDUBSW   Y7, Y6, Y6                  \
	VPSHUFB      shuffle(SB), Y1, Y7         \
	VPSUBW       out, Y6, Y6                 \
	VPMULHRSW    Y7, Y6, Y6                  \
	VPADDW       Y6, out, out                \
	VPMULHRSW    Y9, out, out

#define uBase 320(SP)
#define indices 352

// func bilinearAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, w *warp)
TEXT ·bilinearAVX2(SB), NOSPLIT, $384-56
	BLOCK_ARGUMENTS
	MOVQ w+48(FP), BX
	START
	LEAQ    (SI)(R9*1), R12      // the row below
	SPLAT(32, X10, Y10)
	VPSUBD  Y13, Y10, Y10        // shifts a fraction to the top of its lane
	SPLAT(0x02000200, X9, Y9)    // divides by 64, rounding
	SPLAT(const_weightOne, X0, Y0)
	VMOVDQU Y0, uBase

column:
	COLUMN

row:
	LOCATE

	// Y0 becomes the bytes 64-f and f for u, and Y1 becomes f/64 for v, in 15 bits.
	VPSLLVD Y10, Y0, Y0
	VPSLLVD Y10, Y1, Y1
	VPSRLD  $(32-const_weightBits), Y0, Y0
	VPSRLD  $(32-const_weightBits), Y1, Y1
	VPSLLD  $(15-const_weightBits), Y1, Y1
	VPSLLD  $8, Y0, Y3
	VPSUBD  Y0, Y3, Y0
	VPADDD  uBase, Y0, Y0

	// Pixels 0, 1, 4 and 5, then 2, 3, 6 and 7: the order that packing undoes.
	VMOVDQU   Y2, (indices)(SP)
	FOUR(0, firstShuffle<>, Y4)
	FOUR(2, lastShuffle<>, Y5)
	VPACKUSWB Y5, Y4, Y4
	STORE_AND_LOOP(Y4, row, column)
	VZEROUPPER
	RET
