//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"
#include "pixel_amd64.h"

// coverageShuffle moves each of eight bytes into both 16-bit lanes of its pixel.
DATA ·coverageShuffle+0(SB)/8, $0x8001800180008000
DATA ·coverageShuffle+8(SB)/8, $0x8003800380028002
DATA ·coverageShuffle+16(SB)/8, $0x8005800580048004
DATA ·coverageShuffle+24(SB)/8, $0x8007800780068006
GLOBL ·coverageShuffle(SB), RODATA|NOPTR, $32

// COVERAGE sets Y0 to the coverage of eight pixels. Y10 is coverageShuffle.
#define COVERAGE(from) \
	VPBROADCASTQ from, Y0 \
	VPSHUFB      Y10, Y0, Y0

// PAINT lays the colour, whose red and blue are in Y4 and green and alpha in Y5,
// over the destination by the coverage in Y0.
#define PAINT(offset) \
	VPMULLW  Y4, Y0, Y1         \
	VPMULLW  Y5, Y0, Y0         \
	VPADDW   Y13, Y1, Y1        \
	VPADDW   Y13, Y0, Y0        \
	VPMULHUW Y14, Y1, Y1        \
	VPMULHUW Y14, Y0, Y0        \
	VPSLLW   $8, Y0, Y0         \
	VPOR     Y1, Y0, Y0         \
	VMOVDQU  (DI)(offset*4), Y2 \
	CLEARNESS(Y0, Y1)           \
	OVER(Y0, Y1, Y2, Y3)        \
	VMOVDQU  Y2, (DI)(offset*4)

// func paintTileAVX2(dst *Pixel, stride int, coverage *uint8, width, height int, c Pixel)
TEXT ·paintTileAVX2(SB), NOSPLIT, $0-44
	MOVQ         dst+0(FP), DI
	MOVQ         stride+8(FP), R8
	MOVQ         coverage+16(FP), SI
	MOVQ         width+24(FP), CX
	MOVQ         height+32(FP), DX
	SHLQ         $2, R8
	MOVQ         $const_cellWidth, R9
	PIXEL_CONSTANTS
	LAST_VECTOR
	SHRQ         $2, CX
	VMOVDQU      ·coverageShuffle(SB), Y10
	MOVL         c+40(FP), AX
	VMOVD        AX, X4
	VPBROADCASTD X4, Y4
	VPSRLW       $8, Y4, Y5
	VPAND        Y12, Y4, Y4

row:
	XORL AX, AX
	JMP  test

vector:
	COVERAGE((SI)(AX*1))
	PAINT(AX)
	ADDQ $8, AX

test:
	CMPQ  AX, CX
	JB    vector
	COVERAGE((SI)(CX*1))
	VPAND Y11, Y0, Y0
	PAINT(CX)
	NEXT_ROW(row)
	VZEROUPPER
	RET

// func scaleBlockAVX2(dst *Pixel, dstStride int, src *Pixel, srcStride, width, height int, coverage *uint8)
TEXT ·scaleBlockAVX2(SB), NOSPLIT, $0-56
	BLOCK_ARGUMENTS
	PIXEL_CONSTANTS
	MOVQ    coverage+48(FP), BX
	VMOVDQU ·coverageShuffle(SB), Y10

row:
	XORL AX, AX

vector:
	COVERAGE((BX)(AX*1))
	VMOVDQU (SI)(AX*4), Y1
	SCALE(Y1, Y0, Y0, Y2)
	VMOVDQU Y1, (DI)(AX*4)
	ADDQ    $8, AX
	CMPQ    AX, CX
	JB      vector
	ADDQ    $const_cellWidth, BX
	NEXT_ROW(row)
	VZEROUPPER
	RET

// shadeConstants holds 1, 256, ½ and 8 as floats.
DATA ·shadeConstants+0(SB)/4, $0x3f800000
DATA ·shadeConstants+4(SB)/4, $0x43800000
DATA ·shadeConstants+8(SB)/4, $0x3f000000
DATA ·shadeConstants+12(SB)/4, $0x41000000
GLOBL ·shadeConstants(SB), RODATA|NOPTR, $16

// func shadeRowAVX2(dst *Pixel, n, x int, u, v float32, s *shade)
TEXT ·shadeRowAVX2(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         n+8(FP), CX
	MOVQ         s+32(FP), SI
	MOVQ         x+16(FP), AX
	VMOVD        AX, X15
	VPBROADCASTD X15, Y15
	VPADDD       ·laneNumbers(SB), Y15, Y15
	VCVTDQ2PS    Y15, Y15
	VBROADCASTSS u+24(FP), Y14
	VBROADCASTSS v+28(FP), Y13
	VBROADCASTSS (shade_u+slope_perX)(SI), Y11
	VBROADCASTSS (shade_v+slope_perX)(SI), Y10
	VBROADCASTSS ·shadeConstants+0(SB), Y9
	MOVL         shade_falloff(SI), BX

	// A channel is (256×from + 128 + k×(to - from)) / 256. Y7 and Y5 are the
	// two terms for red and blue, and Y8 and Y6 for green and alpha.
	SPLAT(0x00ff00ff, X12, Y12)
	SPLAT(0x00800080, X0, Y0)
	VPBROADCASTD shade_from(SI), Y7
	VPBROADCASTD shade_to(SI), Y5
	VPSRLW       $8, Y7, Y8
	VPSRLW       $8, Y5, Y6
	VPAND        Y12, Y7, Y7
	VPAND        Y12, Y5, Y5
	VPSUBW       Y7, Y5, Y5
	VPSUBW       Y8, Y6, Y6
	VPSLLW       $8, Y7, Y7
	VPSLLW       $8, Y8, Y8
	VPADDW       Y0, Y7, Y7
	VPADDW       Y0, Y8, Y8

vector:
	VMULPS       Y11, Y15, Y0
	VMULPS       Y10, Y15, Y1
	VADDPS       Y14, Y0, Y0
	VADDPS       Y13, Y1, Y1
	VMULPS       Y0, Y0, Y0
	VMULPS       Y1, Y1, Y2
	VADDPS       Y2, Y0, Y0
	VBROADCASTSS shade_edge(SI), Y4
	VCMPPS       $2, Y4, Y0, Y4 // within the edge
	VMINPS       Y9, Y0, Y0
	CMPL         BX, $const_falloffRadial
	JA           glow
	JB           linear
	VSQRTPS      Y0, Y0
	JMP          mix

linear:
	VXORPS Y0, Y0, Y0
	VMAXPS Y1, Y0, Y0
	VMINPS Y9, Y0, Y0
	JMP    mix

glow:
	VSUBPS Y0, Y9, Y0
	VMULPS Y0, Y0, Y1
	VMULPS Y1, Y0, Y0
	VSUBPS Y0, Y9, Y0

mix:
	VBROADCASTSS ·shadeConstants+4(SB), Y1
	VBROADCASTSS ·shadeConstants+8(SB), Y2
	VBROADCASTSS ·shadeConstants+12(SB), Y3
	VMULPS       Y1, Y0, Y0
	VADDPS       Y2, Y0, Y0
	VADDPS       Y3, Y15, Y15
	VCVTTPS2DQ   Y0, Y0
	VPSLLD       $16, Y0, Y1
	VPOR         Y1, Y0, Y0
	VPMULLW      Y6, Y0, Y1
	VPMULLW      Y5, Y0, Y0
	VPADDW       Y8, Y1, Y1
	VPADDW       Y7, Y0, Y0
	VPANDN       Y1, Y12, Y1
	VPSRLW       $8, Y0, Y0
	VPOR         Y1, Y0, Y0
	VPAND        Y4, Y0, Y0
	VMOVDQU      Y0, (DI)
	ADDQ         $32, DI
	SUBQ         $8, CX
	JG           vector
	VZEROUPPER
	RET
