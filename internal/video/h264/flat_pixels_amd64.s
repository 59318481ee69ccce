//go:build amd64 && !purego

// The AVX2 twins of the kernels in flat_pixels.go and flat_closest.go.

#include "go_asm.h"
#include "textflag.h"

// WEIGH sets out to one of Y, Cb and Cr (n = 0, 1, 2) for eight pixels, whose
// red and blue words are in Y1 and whose green and alpha words are in Y2.
#define WEIGH(n, bias, out) \
	VPMADDWD (vectorConstants_weights+64*n)(AX), Y1, out;   \
	VPMADDWD (vectorConstants_weights+64*n+32)(AX), Y2, Y3; \
	VPADDD   bias(AX), out, out;                            \
	VPADDD   Y3, out, out;                                  \
	VPSRLD   $const_colorShift, out, out

// CONVERT stores the chroma of the two rows at byte `at`, and leaves their luma in `luma`.
// It loads row by row, as they were stored, so that the loads need not wait.
#define CONVERT(at, luma) \
	VMOVDQU     at(SI), X0;                           \
	VINSERTI128 $1, (at+16)(SI), Y0, Y0;              \
	VPAND       vectorConstants_lowBytes(AX), Y0, Y1; \
	VPSRLW      $8, Y0, Y2;                           \
	WEIGH(0, vectorConstants_lumaBias, luma);         \
	WEIGH(1, vectorConstants_chromaBias, Y4);         \
	WEIGH(2, vectorConstants_chromaBias, Y5);         \
	VPSLLD      $8, Y5, Y5;                           \
	VPOR        Y5, Y4, Y4;                           \
	VPSLLD      $16, Y4, Y5;                          \
	VPOR        Y5, Y4, Y4;                           \
	VPERM2I128  $0x11, Y4, Y4, Y5;                    \
	VINSERTI128 $1, X4, Y4, Y4;                       \
	VMOVDQU     Y4, (sampleBlock_chroma+2*at)(DI);    \
	VMOVDQU     Y5, (sampleBlock_chroma+2*at+32)(DI)

// func convertAVX2(c *vectorConstants, dst *sampleBlock, src *pixelBlock)
TEXT ·convertAVX2(SB), NOSPLIT, $0-24
	MOVQ      c+0(FP), AX
	MOVQ      dst+8(FP), DI
	MOVQ      src+16(FP), SI
	CONVERT(0, Y6)
	CONVERT(32, Y7)
	VPACKSSDW Y7, Y6, Y6               // rows 0, 2, 1, 3
	VPERMQ    $0xd8, Y6, Y6
	VMOVDQU   Y6, sampleBlock_luma(DI)
	VZEROUPPER
	RET

// EQUAL sets a bit of DX for each byte column in which all four rows agree.
#define EQUAL(v0, v1, v2, v3) \
	VMOVDQU   (SI), v0;            \
	VMOVDQU   (SI)(R8*1), v1;      \
	VMOVDQU   (SI)(R8*2), v2;      \
	VMOVDQU   (SI)(R10*1), v3;     \
	VPCMPEQD  (DI), v0, v0;        \
	VPCMPEQD  (DI)(R9*1), v1, v1;  \
	VPCMPEQD  (DI)(R9*2), v2, v2;  \
	VPCMPEQD  (DI)(R11*1), v3, v3; \
	VPAND     v1, v0, v0;          \
	VPAND     v3, v2, v2;          \
	VPAND     v2, v0, v0;          \
	VPMOVMSKB v0, DX

// func equalBlocksAVX2(a *byte, aStride int, b *byte, bStride, n int) int
TEXT ·equalBlocksAVX2(SB), NOSPLIT, $0-48
	MOVQ a+0(FP), SI
	MOVQ aStride+8(FP), R8
	MOVQ b+16(FP), DI
	MOVQ bStride+24(FP), R9
	MOVQ n+32(FP), CX
	LEAQ (R8)(R8*2), R10
	LEAQ (R9)(R9*2), R11
	XORL AX, AX
	DECQ CX                 // the last block
	JZ   single

pair:
	EQUAL(Y0, Y1, Y2, Y3)
	CMPL DX, $-1
	JNE  first
	ADDQ $32, SI
	ADDQ $32, DI
	ADDQ $2, AX
	CMPQ AX, CX
	JLT  pair
	JGT  done

single:
	EQUAL(X0, X1, X2, X3)

first:
	// Count one more if the low 16 bits are all set: only then does adding 1 carry.
	ADDW $1, DX
	ADCQ $0, AX

done:
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET

// func changedPixelsAVX2(block *pixelBlock, old *byte, stride int) uint32
TEXT ·changedPixelsAVX2(SB), NOSPLIT, $0-28
	MOVQ      block+0(FP), DI
	MOVQ      old+8(FP), SI
	MOVQ      stride+16(FP), R8
	LEAQ      (R8)(R8*2), R9
	VMOVDQU   (SI), X0
	VMOVDQU   (SI)(R8*1), X1
	VMOVDQU   (SI)(R8*2), X2
	VMOVDQU   (SI)(R9*1), X3
	VPCMPEQD  (DI), X0, X0
	VPCMPEQD  16(DI), X1, X1
	VPCMPEQD  32(DI), X2, X2
	VPCMPEQD  48(DI), X3, X3
	VPACKSSDW X1, X0, X0
	VPACKSSDW X3, X2, X2
	VPACKSSWB X2, X0, X0
	VPMOVMSKB X0, AX
	XORL      $0xffff, AX
	MOVL      AX, ret+24(FP)
	RET

// BOTH sets each doubleword of v if the pixels at byte `at` of SI and BX are Y14 and Y15.
#define BOTH(at, v) \
	VPCMPEQD at(SI), Y14, v;  \
	VPCMPEQD at(BX), Y15, Y4; \
	VPAND    Y4, v, v

// func findPairAVX2(c *vectorConstants, places *searchWindow, p, q *byte, stride int, a, b uint32)
TEXT ·findPairAVX2(SB), NOSPLIT, $0-48
	MOVQ         c+0(FP), AX
	MOVQ         places+8(FP), DI
	MOVQ         p+16(FP), SI
	MOVQ         q+24(FP), BX
	MOVQ         stride+32(FP), R8
	VBROADCASTSS a+40(FP), Y14
	VBROADCASTSS b+44(FP), Y15
	VMOVDQU      vectorConstants_unpack(AX), Y13
	XORL         CX, CX

row:
	BOTH(0, Y0)
	BOTH(32, Y1)
	BOTH(64, Y2)
	BOTH(96, Y3)
	VPACKSSDW Y1, Y0, Y0
	VPACKSSDW Y3, Y2, Y2
	VPACKSSWB Y2, Y0, Y0
	VPERMD    Y0, Y13, Y0
	VPMOVMSKB Y0, DX
	MOVL      DX, (DI)(CX*4)
	ADDQ      R8, SI
	ADDQ      R8, BX
	INCQ      CX
	CMPQ      CX, $(2*const_searchRange)
	JLE       row
	VZEROUPPER
	RET

// NEXT_ROW loads the window's next row: from column 0 in the low lane, from 8 in the high.
#define NEXT_ROW(v) \
	VPERMQ $0x94, (SI), v; \
	ADDQ   R8, SI

// RANK takes the 16 places whose rows are a, b, c and the next one, which it loads
// into d. It keeps the lowest rank of each column in Y9.
#define RANK(n, a, b, c, d) \
	NEXT_ROW(d);                 \
	VMPSADBW $0x00, Y8, a, Y4;   \
	VMPSADBW $0x09, Y8, b, Y5;   \
	VMPSADBW $0x12, Y8, c, Y6;   \
	VMPSADBW $0x1b, Y8, d, Y7;   \
	VPADDW   Y5, Y4, Y4;         \
	VPADDW   Y7, Y6, Y6;         \
	VPADDW   Y6, Y4, Y4;         \
	VPSLLW   $4, Y4, Y4;         \
	VPADDUSW (32*n)(AX), Y4, Y4; \
	VPMINUW  Y4, Y9, Y9

// func closestLumaAVX2(c *vectorConstants, src *sampleBlock, window *byte, stride int) (x, y int)
TEXT ·closestLumaAVX2(SB), NOSPLIT, $0-48
	MOVQ      c+0(FP), AX
	MOVQ      src+8(FP), BX
	MOVQ      window+16(FP), SI
	MOVQ      stride+24(FP), R8
	ADDQ      $vectorConstants_nearBias, AX
	VMOVDQU   sampleBlock_luma(BX), Y8
	VPACKUSWB Y8, Y8, Y8
	VPERMQ    $0x88, Y8, Y8                 // the 16 bytes, in each lane
	VPCMPEQW  Y9, Y9, Y9
	NEXT_ROW(Y0)
	NEXT_ROW(Y1)
	NEXT_ROW(Y2)
	MOVL      $4, CX

fourRows:
	RANK(0, Y0, Y1, Y2, Y3)
	RANK(1, Y1, Y2, Y3, Y0)
	RANK(2, Y2, Y3, Y0, Y1)
	RANK(3, Y3, Y0, Y1, Y2)
	ADDQ $128, AX
	DECL CX
	JNZ  fourRows

	// Each lane gives its lowest rank, below the column that has it.
	VEXTRACTI128 $1, Y9, X1
	VPHMINPOSUW  X9, X0
	VPHMINPOSUW  X1, X1
	VMOVD        X0, AX
	VMOVD        X1, BX
	ADDL         $(8<<16), BX
	CMPW         BX, AX
	CMOVLCS      BX, AX
	MOVL         AX, BX
	SHRL         $16, AX
	ANDL         $15, BX
	MOVQ         AX, x+32(FP)
	MOVQ         BX, y+40(FP)
	VZEROUPPER
	RET
