//go:build amd64 && !purego

// The AVX2 twins of the kernels in transform.go and chroma.go. AX points to the vectorConstants.
//
// A macroblock's luma is one register of 16 words. Its chroma is eight, a row each:
// the left block is in the low lane, and each doubleword is a Cb and a Cr. So one
// transposition of doublewords turns four blocks at once.

#include "go_asm.h"
#include "textflag.h"

// ESTIMATE replaces each byte of `sizes`, from 0 to 127, with its cost in `table`.
#define ESTIMATE(table, sizes, t0, t1) \
	VPSRLW  $4, sizes, t0;                              \
	VPAND   vectorConstants_fifteens(AX), t0, t0;       \
	VPMINUB vectorConstants_fifteens(AX), sizes, sizes; \
	VMOVDQU (table+32)(AX), t1;                         \
	VPSHUFB t0, t1, t0;                                 \
	VMOVDQU table(AX), t1;                              \
	VPSHUFB sizes, t1, sizes;                           \
	VPMAXUB t0, sizes, sizes

// TOTAL sets DX to the sum of the 16 bytes of v. X15 must be zero.
#define TOTAL(v, t) \
	VPSADBW X15, v, v;   \
	VPSHUFD $0x4e, v, t; \
	VPADDD  t, v, v;     \
	VMOVD   v, DX

// LUMA4X4 loads the 16 bytes of the block at SI, whose stride is R8.
#define LUMA4X4(v) \
	LEAQ    (SI)(R8*2), R10;      \
	VMOVD   (SI), v;              \
	VPINSRD $1, (SI)(R8*1), v, v; \
	VPINSRD $2, (R10), v, v;      \
	VPINSRD $3, (R10)(R8*1), v, v

// func subtractLumaAVX2(c *vectorConstants, levels *[16]int16, src *sampleBlock, ref *byte, stride int, changed uint32) (nonzero uint32, cost int)
TEXT ·subtractLumaAVX2(SB), NOSPLIT, $0-64
	MOVQ         c+0(FP), AX
	MOVQ         levels+8(FP), DI
	MOVQ         src+16(FP), BX
	MOVQ         ref+24(FP), SI
	MOVQ         stride+32(FP), R8
	MOVL         changed+40(FP), CX
	VPXOR        X15, X15, X15
	LUMA4X4(X0)
	VPMOVZXBW    X0, Y0
	VMOVDQU      sampleBlock_luma(BX), Y1
	VPSUBW       Y0, Y1, Y0
	VMOVD        CX, X1
	VPBROADCASTW X1, Y1
	VPAND        vectorConstants_pixelBits(AX), Y1, Y1
	VPCMPEQW     Y15, Y1, Y1
	VPANDN       Y0, Y1, Y0
	VMOVDQU      Y0, (DI)
	VPABSW       Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKSSWB    X1, X0, X0
	VPCMPGTB     X15, X0, X1
	VPMOVMSKB    X1, CX
	MOVL         CX, nonzero+48(FP)
	ESTIMATE(vectorConstants_loneBits, X0, X1, X2)
	TOTAL(X0, X1)
	MOVQ         DX, cost+56(FP)
	VZEROUPPER
	RET

// func addLumaAVX2(dst *byte, dstStride int, ref *byte, refStride int, levels *[16]int16)
TEXT ·addLumaAVX2(SB), NOSPLIT, $0-40
	MOVQ         dst+0(FP), DI
	MOVQ         dstStride+8(FP), R9
	MOVQ         ref+16(FP), SI
	MOVQ         refStride+24(FP), R8
	MOVQ         levels+32(FP), BX
	LUMA4X4(X0)
	VPMOVZXBW    X0, Y0
	VPADDW       (BX), Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	LEAQ         (DI)(R9*2), R10
	VMOVD        X0, (DI)
	VPEXTRD      $1, X0, (DI)(R9*1)
	VPEXTRD      $2, X0, (R10)
	VPEXTRD      $3, X0, (R10)(R9*1)
	VZEROUPPER
	RET

// BUTTERFLY turns each pair in v into its sum and difference, given v with its
// pairs swapped in Y14. The pairs are 1<<n words apart.
#define BUTTERFLY(n, v) \
	VPSIGNW (vectorConstants_signs+32*n)(AX), v, v; \
	VPADDW  Y14, v, v

#define HADAMARD(v) \
	VPSHUFB vectorConstants_swapWords(AX), v, Y14; \
	BUTTERFLY(0, v);                               \
	VPSHUFD $0xb1, v, Y14;                         \
	BUTTERFLY(1, v);                               \
	VPSHUFD $0x4e, v, Y14;                         \
	BUTTERFLY(2, v);                               \
	VPERM2I128 $1, v, v, Y14;                      \
	BUTTERFLY(3, v)

// func transformLumaAVX2(c *vectorConstants, r *lumaResidual, src *sampleBlock, upper, lower uint64) int
TEXT ·transformLumaAVX2(SB), NOSPLIT, $0-48
	MOVQ      c+0(FP), AX
	MOVQ      r+8(FP), DI
	MOVQ      src+16(FP), SI
	VPXOR     X15, X15, X15
	VMOVQ     upper+24(FP), X4
	VPINSRQ   $1, lower+32(FP), X4, X4
	VMOVDQU   X4, lumaResidual_upper(DI)
	VPMOVZXBW X4, Y4
	VMOVDQU   sampleBlock_luma(SI), Y0
	VPSUBW    Y4, Y0, Y0
	HADAMARD(Y0)
	VPABSW    Y0, Y1
	VPADDW    vectorConstants_one(AX), Y1, Y1
	VPSRLW    $2, Y1, Y1
	VPSIGNW   Y0, Y1, Y0
	VMOVDQU   Y0, lumaResidual_levels(DI)

	VEXTRACTI128 $1, Y1, X2
	VPACKSSWB    X2, X1, X1
	ESTIMATE(vectorConstants_levelBits, X1, X2, X3)
	TOTAL(X1, X2)
	MOVQ         DX, ret+40(FP)
	VZEROUPPER
	RET

// func decodeLumaAVX2(c *vectorConstants, r *lumaResidual)
TEXT ·decodeLumaAVX2(SB), NOSPLIT, $0-16
	MOVQ         c+0(FP), AX
	MOVQ         r+8(FP), DI
	VPXOR        X15, X15, X15
	VMOVDQU      lumaResidual_levels(DI), Y0
	VPMOVZXBW    lumaResidual_upper(DI), Y4
	VPABSW       Y0, Y1
	VEXTRACTI128 $1, Y1, X2
	VPACKSSWB    X2, X1, X1
	VPSHUFB      vectorConstants_lumaOrder(AX), X1, X2
	VPCMPGTB     X15, X2, X3
	VPMOVMSKB    X3, CX
	MOVL         CX, lumaResidual_nonzero(DI)
	VPCMPGTB     vectorConstants_ones(AX), X2, X3
	VPMOVMSKB    X3, CX
	MOVL         CX, lumaResidual_large(DI)

	HADAMARD(Y0)
	VPMULHRSW    vectorConstants_quarter(AX), Y0, Y0
	VPADDW       Y4, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPACKUSWB    X1, X0, X0
	VMOVDQU      X0, lumaResidual_decoded(DI)
	VZEROUPPER
	RET

#define TRANSPOSE(a, b, c, d) \
	VPUNPCKLDQ  b, a, Y8;    \
	VPUNPCKHDQ  b, a, Y9;    \
	VPUNPCKLDQ  d, c, Y10;   \
	VPUNPCKHDQ  d, c, Y11;   \
	VPUNPCKLQDQ Y10, Y8, a;  \
	VPUNPCKHQDQ Y10, Y8, b;  \
	VPUNPCKLQDQ Y11, Y9, c;  \
	VPUNPCKHQDQ Y11, Y9, d

#define FORWARD(a, b, c, d) \
	VPADDW d, a, Y8;    \
	VPSUBW d, a, Y9;    \
	VPADDW c, b, Y10;   \
	VPSUBW c, b, Y11;   \
	VPADDW Y10, Y8, a;  \
	VPSUBW Y10, Y8, c;  \
	VPADDW Y11, Y9, b;  \
	VPADDW Y9, b, b;    \
	VPSUBW Y11, Y9, d;  \
	VPSUBW Y11, d, d

#define INVERSE(a, b, c, d) \
	VPADDW c, a, Y8;     \
	VPSUBW c, a, Y9;     \
	VPSRAW $1, d, Y10;   \
	VPSRAW $1, b, Y11;   \
	VPADDW b, Y10, Y10;  \
	VPSUBW d, Y11, Y11;  \
	VPADDW Y10, Y8, a;   \
	VPADDW Y11, Y9, b;   \
	VPSUBW Y11, Y9, c;   \
	VPSUBW Y10, Y8, d

// TRANSFORM_DC transforms the first doubleword of each lane of Y0 and Y4.
#define TRANSFORM_DC \
	VPADDW     Y4, Y0, Y8;        \
	VPSUBW     Y4, Y0, Y9;        \
	VPERM2I128 $1, Y8, Y8, Y14;   \
	BUTTERFLY(3, Y8);             \
	VPERM2I128 $1, Y9, Y9, Y14;   \
	BUTTERFLY(3, Y9);             \
	VPBLENDD   $0x11, Y8, Y0, Y0; \
	VPBLENDD   $0x11, Y9, Y4, Y4

// SUBTRACT sets a and b to row n of the game pixels at BX, less the next two rows at SI.
#define SUBTRACT(n, widen, a, b) \
	VPERMD    (sampleBlock_chroma+n/2*32)(BX), widen, Y8; \
	VPMOVZXBW (SI), a;                                    \
	VPMOVZXBW (SI)(R8*1), b;                              \
	VPSUBW    a, Y8, a;                                   \
	VPSUBW    b, Y8, b;                                   \
	LEAQ      (SI)(R8*2), SI

// QUANTIZE stores the levels of a column of a half, and leaves their sizes in v.
#define QUANTIZE(half, column, v) \
	VPABSW   v, Y8;                                          \
	VPADDW   (vectorConstants_bias+32*column)(AX), Y8, Y8;   \
	VPMULHUW (vectorConstants_factor+32*column)(AX), Y8, Y8; \
	VPSIGNW  v, Y8, Y9;                                      \
	VMOVDQU  Y9, (chromaResidual_levels+128*half+32*column)(DI); \
	VMOVDQA  Y8, v

// MASKS stores the masks of a plane in a half, from the sizes of its columns
// 0 and 1 in a and of 2 and 3 in c. It leaves their costs in out.
#define MASKS(half, p, a, c, out) \
	VPSHUFB   (vectorConstants_chromaOrder+64*p)(AX), a, out;   \
	VPSHUFB   (vectorConstants_chromaOrder+64*p+32)(AX), c, Y8; \
	VPOR      Y8, out, out;                                     \
	VPCMPGTB  Y15, out, Y8;                                     \
	VPMOVMSKB Y8, CX;                                           \
	MOVL      CX, (chromaResidual_nonzero+8*p+4*half)(DI);      \
	VPCMPGTB  vectorConstants_ones(AX), out, Y8;                \
	VPMOVMSKB Y8, CX;                                           \
	MOVL      CX, (chromaResidual_large+8*p+4*half)(DI);        \
	ESTIMATE(vectorConstants_levelBits, out, Y8, Y9)

// QUANTIZE_HALF finishes the upper or lower blocks, and leaves their costs in b.
#define QUANTIZE_HALF(half, a, b, c, d) \
	QUANTIZE(half, 0, a);    \
	QUANTIZE(half, 1, b);    \
	QUANTIZE(half, 2, c);    \
	QUANTIZE(half, 3, d);    \
	VPACKSSWB b, a, a;       \
	VPACKSSWB d, c, c;       \
	MASKS(half, 0, a, c, b); \
	MASKS(half, 1, a, c, d); \
	VPADDB    d, b, b

// func quantizeChromaAVX2(c *vectorConstants, r *chromaResidual, src *sampleBlock, prediction *byte, stride int) int
TEXT ·quantizeChromaAVX2(SB), NOSPLIT, $0-48
	MOVQ    c+0(FP), AX
	MOVQ    r+8(FP), DI
	MOVQ    src+16(FP), BX
	MOVQ    prediction+24(FP), SI
	MOVQ    stride+32(FP), R8
	VPXOR   X15, X15, X15
	VMOVDQU vectorConstants_widen(AX), Y12
	VMOVDQU (vectorConstants_widen+32)(AX), Y13
	SUBTRACT(0, Y12, Y0, Y1)
	SUBTRACT(1, Y13, Y2, Y3)
	SUBTRACT(2, Y12, Y4, Y5)
	SUBTRACT(3, Y13, Y6, Y7)
	FORWARD(Y0, Y1, Y2, Y3)
	FORWARD(Y4, Y5, Y6, Y7)
	TRANSPOSE(Y0, Y1, Y2, Y3)
	TRANSPOSE(Y4, Y5, Y6, Y7)
	FORWARD(Y0, Y1, Y2, Y3)
	FORWARD(Y4, Y5, Y6, Y7)
	TRANSFORM_DC
	QUANTIZE_HALF(0, Y0, Y1, Y2, Y3)
	QUANTIZE_HALF(1, Y4, Y5, Y6, Y7)
	VPADDB       Y5, Y1, Y1
	VEXTRACTI128 $1, Y1, X2
	VPADDB       X2, X1, X1
	TOTAL(X1, X2)
	MOVQ         DX, ret+40(FP)
	VZEROUPPER
	RET

// SCALE loads a column of the upper blocks into a, and of the lower ones into b.
#define SCALE(column, a, b) \
	VMOVDQU (vectorConstants_scale+32*column)(AX), Y8;    \
	VPMULLW (chromaResidual_levels+32*column)(BX), Y8, a; \
	VPMULLW (chromaResidual_levels+128+32*column)(BX), Y8, b

// ADD stores a and b, plus the next two rows at SI, as the next two rows at DI.
#define ADD(a, b) \
	VPMULHRSW    Y12, a, a;         \
	VPMULHRSW    Y12, b, b;         \
	VPMOVZXBW    (SI), Y8;          \
	VPMOVZXBW    (SI)(R8*1), Y9;    \
	VPADDW       Y8, a, a;          \
	VPADDW       Y9, b, b;          \
	VPACKUSWB    b, a, Y8;          \
	VPERMQ       $0xd8, Y8, Y8;     \
	VMOVDQU      X8, (DI);          \
	VEXTRACTI128 $1, Y8, (DI)(R9*1); \
	LEAQ         (SI)(R8*2), SI;    \
	LEAQ         (DI)(R9*2), DI

// func reconstructChromaAVX2(c *vectorConstants, dst *byte, dstStride int, prediction *byte, stride int, r *chromaResidual)
TEXT ·reconstructChromaAVX2(SB), NOSPLIT, $0-48
	MOVQ    c+0(FP), AX
	MOVQ    dst+8(FP), DI
	MOVQ    dstStride+16(FP), R9
	MOVQ    prediction+24(FP), SI
	MOVQ    stride+32(FP), R8
	MOVQ    r+40(FP), BX
	VMOVDQU vectorConstants_sixtyFourth(AX), Y12
	SCALE(0, Y0, Y4)
	SCALE(1, Y1, Y5)
	SCALE(2, Y2, Y6)
	SCALE(3, Y3, Y7)
	TRANSFORM_DC
	INVERSE(Y0, Y1, Y2, Y3)
	INVERSE(Y4, Y5, Y6, Y7)
	TRANSPOSE(Y0, Y1, Y2, Y3)
	TRANSPOSE(Y4, Y5, Y6, Y7)
	INVERSE(Y0, Y1, Y2, Y3)
	INVERSE(Y4, Y5, Y6, Y7)
	ADD(Y0, Y1)
	ADD(Y2, Y3)
	ADD(Y4, Y5)
	ADD(Y6, Y7)
	VZEROUPPER
	RET
