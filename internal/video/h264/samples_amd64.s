//go:build amd64 && !purego

// The AVX2 twins of the kernels in samples.go.

#include "go_asm.h"
#include "textflag.h"
#include "samples_amd64.h"

// LUMA sets y to the luma of eight pixels, rb to their red and blue words, and ga to their green and alpha.
#define LUMA(from, y, rb, ga) \
	VMOVDQU  from, ga;               \
	VPAND    Y15, ga, rb;            \
	VPSRLW   $8, ga, ga;             \
	VPMADDWD Y14, rb, y;             \
	VPMADDWD Y13, ga, Y4;            \
	VPADDD   Y12, y, y;              \
	VPADDD   Y4, y, y;               \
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
	MOVQ    DX, R13                               // from each row to the one that will most likely take its place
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
	VPHADDD      Y9, Y7, Y7             // no word carries into the next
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

#define DISTANCE(n) \
	TWO_ROWS(DI, R8, X1, Y1);   \
	VPSADBW (32*n)(SI), Y1, Y1; \
	VPADDD  Y1, Y0, Y0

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
