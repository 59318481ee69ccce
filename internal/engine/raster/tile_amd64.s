//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"
#include "pixel_amd64.h"

// func prefetchTile(t *tile)
TEXT ·prefetchTile(SB), NOSPLIT, $0-8
	MOVQ       t+0(FP), SI
	PREFETCHT0 (SI)
	PREFETCHT0 64(SI)
	PREFETCHT0 128(SI)
	PREFETCHT0 192(SI)
	PREFETCHT0 256(SI)
	PREFETCHT0 320(SI)
	PREFETCHT0 384(SI)
	PREFETCHT0 448(SI)
	RET

// func measureAVX2(t *tile) (columns, rows uint32, full bool)
TEXT ·measureAVX2(SB), NOSPLIT, $0-17
	MOVQ     t+0(FP), SI
	VPXOR    Y0, Y0, Y0
	VPXOR    Y3, Y3, Y3
	VPCMPEQB Y1, Y1, Y1
	VMOVDQA  Y1, Y4
	XORL     BX, BX
	MOVQ     $(const_cellPixels-32), CX

row:
	VMOVDQU   (SI)(CX*1), Y2
	VPOR      Y2, Y0, Y0
	VPAND     Y2, Y1, Y1
	VPCMPEQB  Y3, Y2, Y2
	VPMOVMSKB Y2, AX
	CMPL      AX, $-1 // carries unless the row is blank
	ADCL      BX, BX
	SUBQ      $32, CX
	JGE       row
	VPCMPEQB  Y3, Y0, Y0
	VPMOVMSKB Y0, AX
	NOTL      AX
	MOVL      AX, columns+8(FP)
	MOVL      BX, rows+12(FP)
	VPTEST    Y4, Y1
	SETCS     full+16(FP)
	VZEROUPPER
	RET

// func leastTileAVX2(dst, a, b *tile)
TEXT ·leastTileAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), BX
	MOVQ $(const_cellPixels-32), CX

row:
	VMOVDQU (SI)(CX*1), Y0
	VPMINUB (BX)(CX*1), Y0, Y0
	VMOVDQU Y0, (DI)(CX*1)
	SUBQ    $32, CX
	JGE     row
	VZEROUPPER
	RET

// func sealAVX2(t, room *tile)
TEXT ·sealAVX2(SB), NOSPLIT, $0-16
	MOVQ     t+0(FP), DI
	MOVQ     room+8(FP), SI
	SPLAT(const_seamSlack*0x01010101, X13, Y13)
	VPXOR    Y14, Y14, Y14
	VPCMPEQB Y12, Y12, Y12
	MOVQ     $(const_cellPixels-32), CX

row:
	VMOVDQU  (DI)(CX*1), Y0
	VMOVDQU  (SI)(CX*1), Y1
	VPSUBUSB Y0, Y1, Y2
	VPSUBUSB Y1, Y0, Y3
	VMOVDQU  Y2, (SI)(CX*1)
	VPOR     Y2, Y3, Y3
	VPSUBUSB Y13, Y3, Y3
	VPCMPEQB Y14, Y3, Y3 // the coverage fits the room
	VPMINUB  Y0, Y1, Y2
	VPCMPEQB Y14, Y2, Y2
	VPCMPEQB Y12, Y1, Y1
	VPOR     Y1, Y2, Y2  // but this is no edge of two shapes
	VPANDN   Y3, Y2, Y3
	VPOR     Y3, Y0, Y0
	VMOVDQU  Y0, (DI)(CX*1)
	SUBQ     $32, CX
	JGE      row
	VZEROUPPER
	RET

// func raiseTileAVX2(dst *uint8, stride int, t *tile)
TEXT ·raiseTileAVX2(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ t+16(FP), SI
	MOVL $const_cellHeight, CX

row:
	VMOVDQU (SI), Y0
	VPMAXUB (DI), Y0, Y0
	VMOVDQU Y0, (DI)
	ADDQ    $32, SI
	ADDQ    R8, DI
	DECL    CX
	JNZ     row
	VZEROUPPER
	RET

// RAISE raises eight bytes of the destination to the solidity of the pixels in Y0.
#define RAISE(offset) \
	VPSRLD       $24, Y0, Y0        \
	VPSUBUSW     Y4, Y0, Y0         \
	VPMADDWD     Y5, Y0, Y0         \
	VPSRLD       $4, Y0, Y0         \
	VEXTRACTI128 $1, Y0, X1         \
	VPACKSSDW    X1, X0, X0         \
	VPACKUSWB    X0, X0, X0         \
	VMOVQ        (DI)(offset*1), X1 \
	VPMAXUB      X1, X0, X0         \
	VMOVQ        X0, (DI)(offset*1)

// func raiseByAlphaAVX2(dst *uint8, dstStride int, src *Pixel, srcStride, width, height int, floor, gain uint32)
TEXT ·raiseByAlphaAVX2(SB), NOSPLIT, $0-56
	BLOCK_ARGUMENTS
	SHRQ         $2, R8
	LAST_VECTOR
	SHRQ         $2, CX
	MOVL         floor+48(FP), AX
	MOVL         gain+52(FP), BX
	VMOVD        AX, X4
	VMOVD        BX, X5
	VPBROADCASTD X4, Y4
	VPBROADCASTD X5, Y5

row:
	XORL AX, AX
	JMP  test

vector:
	VMOVDQU (SI)(AX*4), Y0
	RAISE(AX)
	ADDQ    $8, AX

test:
	CMPQ  AX, CX
	JB    vector
	VPAND (SI)(CX*4), Y11, Y0
	RAISE(CX)
	NEXT_ROW(row)
	VZEROUPPER
	RET

// func hollowAVX2(t *tile, solid *uint8, stride int)
TEXT ·hollowAVX2(SB), NOSPLIT, $0-24
	MOVQ     t+0(FP), DI
	MOVQ     solid+8(FP), SI
	MOVQ     stride+16(FP), R8
	VPCMPEQB Y2, Y2, Y2
	MOVL     $const_cellHeight, CX

row:
	VMOVDQU  1(SI), Y0
	VPAND    (SI)(R8*1), Y0, Y0
	VPAND    1(SI)(R8*1), Y0, Y0
	VPAND    2(SI)(R8*1), Y0, Y0
	VPAND    1(SI)(R8*2), Y0, Y0
	VPCMPEQB Y2, Y0, Y0
	VPANDN   (DI), Y0, Y0
	VMOVDQU  Y0, (DI)
	ADDQ     $32, DI
	ADDQ     R8, SI
	DECL     CX
	JNZ      row
	VZEROUPPER
	RET

// EIGHT_ROWS applies a macro to eight rows, a stride apart from base, and to the
// register of each. The stride's third multiple is in three. It spoils AX.
#define EIGHT_ROWS(do, base, stride, three) \
	LEAQ (base)(stride*4), AX \
	do((base), Y0)            \
	do((base)(stride*1), Y1)  \
	do((base)(stride*2), Y2)  \
	do((base)(three*1), Y3)   \
	do((AX), Y4)              \
	do((AX)(stride*1), Y5)    \
	do((AX)(stride*2), Y6)    \
	do((AX)(three*1), Y7)

#define LOAD(from, y) VMOVDQU from, y
#define STORE(to, y) VMOVDQU y, to
#define MOST(from, y) VPMAXUB from, y, y
#define BLANK(unused, y) VPXOR y, y, y

// MOST_LESS is MOST with Y15 taken off first.
#define MOST_LESS(from, y) \
	VMOVDQU  from, Y8    \
	VPSUBUSB Y15, Y8, Y8 \
	VPMAXUB  Y8, y, y

// func growColumnsAVX2(dst *uint8, dstStride int, src *uint8, srcStride, radius int)
TEXT ·growColumnsAVX2(SB), NOSPLIT, $0-40
	MOVQ dstStride+8(FP), R8
	MOVQ srcStride+24(FP), R9
	LEAQ (R8)(R8*2), R10
	LEAQ (R9)(R9*2), R11
	XORL R12, R12 // the first of eight rows

half:
	XORL R13, R13 // the first of 32 columns

columns:
	MOVQ  R12, DI
	IMULQ R8, DI
	ADDQ  dst+0(FP), DI
	ADDQ  R13, DI
	MOVQ  radius+32(FP), CX
	LEAQ  (R12)(CX*1), SI
	IMULQ R9, SI
	ADDQ  src+16(FP), SI
	ADDQ  R13, SI
	MOVQ  SI, BX
	EIGHT_ROWS(LOAD, SI, R9, R11)
	JMP   store

taller:
	SUBQ R9, SI
	ADDQ R9, BX
	LEAQ (DI)(R8*8), DI
	LEAQ (DI)(R8*8), DI
	EIGHT_ROWS(MOST, SI, R9, R11)
	EIGHT_ROWS(MOST, BX, R9, R11)

store:
	EIGHT_ROWS(STORE, DI, R8, R10)
	DECQ CX
	JGE  taller
	ADDQ $32, R13
	CMPQ R13, R8
	JB   columns
	ADDQ $8, R12
	CMPQ R12, $const_cellHeight
	JB   half
	VZEROUPPER
	RET

// func growRowsAVX2(t *tile, rows *uint8, stride int, taps *tap, n int)
TEXT ·growRowsAVX2(SB), NOSPLIT, $0-40
	MOVQ t+0(FP), DI
	MOVQ rows+8(FP), R12
	MOVQ stride+16(FP), R8
	LEAQ (R8)(R8*2), R10
	MOVQ $32, R9
	MOVQ $96, R11
	MOVL $2, R13

half:
	MOVQ taps+24(FP), DX
	MOVQ n+32(FP), CX
	EIGHT_ROWS(BLANK, DI, R9, R11)

tap:
	MOVL tap_left(DX), SI
	MOVL tap_right(DX), BX
	ADDQ R12, SI
	ADDQ R12, BX
	CMPL tap_less(DX), $0
	JNE  soft
	EIGHT_ROWS(MOST, SI, R8, R10)
	EIGHT_ROWS(MOST, BX, R8, R10)
	JMP  next

soft:
	VPBROADCASTD tap_less(DX), Y15
	EIGHT_ROWS(MOST_LESS, SI, R8, R10)
	EIGHT_ROWS(MOST_LESS, BX, R8, R10)

next:
	ADDQ $tap__size, DX
	DECQ CX
	JNZ  tap
	EIGHT_ROWS(STORE, DI, R9, R11)
	ADDQ $256, DI
	LEAQ (R12)(R8*8), R12
	DECL R13
	JNZ  half
	VZEROUPPER
	RET

// MEAN stores the means of the sums of the even pixels and of the odd ones. Y13 is the factor.
#define MEAN(even, odd) \
	VPMULHUW Y13, even, Y4 \
	VPMULHUW Y13, odd, Y5  \
	VPSLLW   $8, Y5, Y5    \
	VPOR     Y5, Y4, Y4    \
	VMOVDQU  Y4, (DI)      \
	ADDQ     $32, DI

// The number of taps is odd, and at least 3.
// func meanAcrossAVX2(dst, src *uint8, stride, rows, taps int, factor uint32)
TEXT ·meanAcrossAVX2(SB), NOSPLIT, $0-44
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         stride+16(FP), R8
	MOVQ         rows+24(FP), DX
	MOVQ         taps+32(FP), R10
	MOVL         factor+40(FP), AX
	VMOVD        AX, X13
	VPBROADCASTW X13, Y13
	SPLAT(0x01010101, X14, Y14)
	SPLAT(0x00ff00ff, X12, Y12)

row:
	// Y0 sums one pixel more than the taps, in pairs. An even pixel drops the last, and an odd one the first.
	VMOVDQU    (SI), Y3
	VPMADDUBSW Y14, Y3, Y0
	MOVL       $2, CX

pair:
	VMOVDQU    (SI)(CX*1), Y2
	VPMADDUBSW Y14, Y2, Y1
	VPADDW     Y1, Y0, Y0
	ADDQ       $2, CX
	CMPQ       CX, R10
	JB         pair
	VPSRLW     $8, Y2, Y2
	VPAND      Y12, Y3, Y3
	VPSUBW     Y2, Y0, Y2
	VPSUBW     Y3, Y0, Y3
	MEAN(Y2, Y3)
	ADDQ       R8, SI
	DECQ       DX
	JNZ        row
	VZEROUPPER
	RET

// SUM adds a row to, or takes it from, the sums of the even pixels in Y0 and the odd ones in Y1.
#define SUM(operation, from) \
	VMOVDQU   (from), Y2  \
	VPSRLW    $8, Y2, Y3  \
	VPAND     Y12, Y2, Y2 \
	operation Y2, Y0, Y0  \
	operation Y3, Y1, Y1  \
	ADDQ      $32, from

// func meanDownAVX2(t *tile, rows *uint8, taps int, factor uint32)
TEXT ·meanDownAVX2(SB), NOSPLIT, $0-28
	MOVQ         t+0(FP), DI
	MOVQ         rows+8(FP), SI
	MOVQ         taps+16(FP), CX
	MOVL         factor+24(FP), AX
	VMOVD        AX, X13
	VPBROADCASTW X13, Y13
	SPLAT(0x00ff00ff, X12, Y12)
	VPXOR        Y0, Y0, Y0
	VPXOR        Y1, Y1, Y1
	MOVQ         SI, BX
	DECQ         CX
	MOVL         $const_cellHeight, DX

first:
	SUM(VPADDW, BX)
	DECQ CX
	JNZ  first

row:
	SUM(VPADDW, BX)
	MEAN(Y0, Y1)
	SUM(VPSUBW, SI)
	DECL DX
	JNZ  row
	VZEROUPPER
	RET
