//go:build amd64 && !purego

// The AVX2 twins of the kernels in transform.go, intra4.go and flat_luma.go.
// Throughout, AX points to the vectorConstants.

#include "go_asm.h"
#include "textflag.h"

// FORWARD transforms across Y0 to Y3.
#define FORWARD \
	VPADDW Y3, Y0, Y4; \
	VPSUBW Y3, Y0, Y3; \
	VPADDW Y2, Y1, Y5; \
	VPSUBW Y2, Y1, Y6; \
	VPADDW Y5, Y4, Y0; \
	VPSUBW Y5, Y4, Y2; \
	VPADDW Y3, Y3, Y1; \
	VPADDW Y6, Y1, Y1; \
	VPADDW Y6, Y6, Y6; \
	VPSUBW Y6, Y3, Y3

#define INVERSE \
	VPADDW Y2, Y0, Y4; \
	VPSUBW Y2, Y0, Y5; \
	VPSRAW $1, Y3, Y6; \
	VPADDW Y1, Y6, Y6; \
	VPSRAW $1, Y1, Y1; \
	VPSUBW Y3, Y1, Y7; \
	VPADDW Y6, Y4, Y0; \
	VPADDW Y7, Y5, Y1; \
	VPSUBW Y7, Y5, Y2; \
	VPSUBW Y6, Y4, Y3

// TRANSPOSE turns the four blocks in Y0 to Y3, each of which has a quadword of every register.
#define TRANSPOSE \
	VPUNPCKLWD  Y1, Y0, Y4; \
	VPUNPCKHWD  Y1, Y0, Y5; \
	VPUNPCKLWD  Y3, Y2, Y6; \
	VPUNPCKHWD  Y3, Y2, Y7; \
	VPUNPCKLDQ  Y6, Y4, Y1; \
	VPUNPCKHDQ  Y6, Y4, Y3; \
	VPUNPCKLDQ  Y7, Y5, Y4; \
	VPUNPCKHDQ  Y7, Y5, Y5; \
	VPUNPCKLQDQ Y4, Y1, Y0; \
	VPUNPCKHQDQ Y4, Y1, Y1; \
	VPUNPCKLQDQ Y5, Y3, Y2; \
	VPUNPCKHQDQ Y5, Y3, Y3

// SIZE turns the factors in `size` into the sizes of the coefficients in v.
#define SIZE(v, size) \
	VPABSW   v, Y7;      \
	VPSLLW   $2, Y7, Y7; \
	VPMULHUW Y7, size, size

// LEVEL turns the coefficients in v into levels, by the steps at BX. It takes their sizes in Y4 and their prices
// in Y5. It leaves the costs of the levels in Y5, of zeros in Y4, and the levels' sizes in Y6.
#define LEVEL(v) \
	VPADDW   steps_round(BX), Y4, Y6;            \
	VPSRLW   $4, Y6, Y6;                         \
	VPSIGNW  v, Y6, v;                           \
	VPSIGNW  Y6, Y5, Y5;                         \
	VPSLLW   $4, Y6, Y7;                         \
	VPSUBW   Y4, Y7, Y7;                         \
	VPMULLW  Y7, Y7, Y7;                         \
	VPADDW   Y7, Y5, Y5;                         \
	VPMINUW  vectorConstants_fifteen(AX), Y6, Y7; \
	VPSHUFB  Y7, Y15, Y7;                        \
	VPSLLW   $2, Y7, Y7;                         \
	VPADDW   Y7, Y5, Y5;                         \
	VPMINUW  vectorConstants_lowBytes(AX), Y4, Y4; \
	VPMULLW  Y4, Y4, Y4

// MEASURE keeps the sizes of column n of a strip where its levels will be.
#define MEASURE(n, v, size) \
	VPBROADCASTQ (steps_factor+8*n)(BX), size; \
	SIZE(v, size);                             \
	VMOVDQU      size, (32*n)(R10)

// COLUMN quantizes column n of a strip, and adds to the costs in Y8 and Y9.
#define COLUMN(n, v) \
	VMOVDQU      (32*n)(R10), Y4;            \
	VPBROADCASTQ (steps_price+8*n)(BX), Y5;  \
	LEVEL(v);                                \
	VPADDW       Y5, Y8, Y8;                 \
	VPADDUSW     Y4, Y9, Y9

// WHOLE quantizes a block that fills v.
#define WHOLE(v) \
	VMOVDQU steps_sizePrices(BX), Y15; \
	VMOVDQU steps_factor(BX), Y4;      \
	VMOVDQU steps_price(BX), Y5;       \
	SIZE(v, Y4);                       \
	LEVEL(v)

// SUM4 leaves the sum of each quadword's words in all four.
#define SUM4(v) \
	VPSHUFB  vectorConstants_swapWords(AX), v, Y7; \
	VPADDUSW Y7, v, v;                             \
	VPSHUFD  $0xb1, v, Y7;                         \
	VPADDUSW Y7, v, v

#define SUM16(v) \
	VPERMQ   $0x4e, v, Y7; \
	VPADDUSW Y7, v, v;     \
	VPSHUFD  $0x4e, v, Y7; \
	VPADDUSW Y7, v, v;     \
	SUM4(v)

// MASK sets DX to the mask of the block in v.
#define MASK(v) \
	VPACKSSWB v, v, Y7;               \
	VPERMQ    $0x88, Y7, Y7;          \
	VPSHUFB   steps_scan(BX), X7, X7; \
	VPXOR     X6, X6, X6;             \
	VPCMPEQB  X6, X7, X7;             \
	VPMOVMSKB X7, DX;                 \
	XORL      $0xffff, DX

// BLOCK is quantizeBlock for Y0. It leaves the cost in CX and the mask in DX.
#define BLOCK \
	WHOLE(Y0);                             \
	SUM16(Y4);                             \
	SUM16(Y5);                             \
	VPADDW   steps_blockPrice(BX), Y5, Y5; \
	VPMINUW  Y4, Y5, Y5;                   \
	VPCMPEQW Y4, Y5, Y4;                   \
	VPANDN   Y0, Y4, Y0;                   \
	VPEXTRW  $0, X5, CX;                   \
	MASK(Y0)

// BUTTERFLY adds and subtracts the words of v that lie 1<<n apart, given v with those swapped in Y7.
#define BUTTERFLY(n, v) \
	VPSIGNW (vectorConstants_signs+32*n)(AX), v, v; \
	VPADDW  Y7, v, v

#define HADAMARD_2X2(v) \
	VPSHUFB vectorConstants_swapWords(AX), v, Y7; \
	BUTTERFLY(0, v);                              \
	VPSHUFD $0x4e, v, Y7;                         \
	BUTTERFLY(2, v)

// HADAMARD_REST makes a 4x4 transform of a 2x2 one.
#define HADAMARD_REST(v) \
	VPSHUFD $0xb1, v, Y7; \
	BUTTERFLY(1, v);      \
	VPERMQ  $0x4e, v, Y7; \
	BUTTERFLY(3, v)

// DIFFERENCE sets v to row n of the strip at SI, less the next row of the prediction at R8.
#define DIFFERENCE(n, v) \
	VBROADCASTI128 (16*n)(SI), v; \
	VBROADCASTI128 (R8), Y4;      \
	VPSHUFB        Y14, v, v;     \
	VPSHUFB        Y14, Y4, Y4;   \
	VPSUBW         Y4, v, v;      \
	ADDQ           R9, R8

// func quantizeAVX2(c *vectorConstants, q *quantizer, r *residual, src, prediction *byte, stride int)
TEXT ·quantizeAVX2(SB), NOSPLIT, $0-48
	MOVQ    c+0(FP), AX
	MOVQ    q+8(FP), BX // its first field is the AC steps
	MOVQ    r+16(FP), DI
	MOVQ    src+24(FP), SI
	MOVQ    prediction+32(FP), R8
	MOVQ    stride+40(FP), R9
	VMOVDQU steps_sizePrices(BX), Y15
	VMOVDQU quantizer_spread(BX), Y14
	VPXOR   Y13, Y13, Y13 // the DC coefficients
	VPXOR   Y12, Y12, Y12 // the cost and the bare cost, in the halves of each quadword
	VPXOR   Y11, Y11, Y11
	LEAQ    (residual_levels+2*const_firstStrip)(DI), R10
	XORL    R11, R11      // the blocks
	XORL    CX, CX        // the strip's first block
	MOVQ    quantizer_strips(BX), R12

strip:
	DIFFERENCE(0, Y0)
	DIFFERENCE(1, Y1)
	DIFFERENCE(2, Y2)
	DIFFERENCE(3, Y3)
	FORWARD
	TRANSPOSE
	FORWARD
	VPSRLQ $16, Y13, Y13
	VPSLLQ $48, Y0, Y4
	VPOR   Y4, Y13, Y13
	MEASURE(0, Y0, Y4)
	MEASURE(1, Y1, Y5)
	MEASURE(2, Y2, Y8)
	MEASURE(3, Y3, Y9)
	VPMAXUW  Y5, Y4, Y6
	VPMAXUW  Y9, Y8, Y7
	VPMAXUW  Y7, Y6, Y6
	VPSUBUSW vectorConstants_worthless(AX), Y6, Y6
	VPTEST   Y6, Y6
	JNZ      levels
	VPMADDWD Y4, Y4, Y4
	VPMADDWD Y5, Y5, Y5
	VPMADDWD Y8, Y8, Y8
	VPMADDWD Y9, Y9, Y9
	VPADDD   Y5, Y4, Y4
	VPADDD   Y9, Y8, Y8
	VPADDD   Y8, Y4, Y4
	VPSHUFD  $0xb1, Y4, Y5
	VPADDD   Y4, Y12, Y12
	VPADDD   Y5, Y12, Y12
	VMOVDQU  Y11, (R10)
	VMOVDQU  Y11, 32(R10)
	VMOVDQU  Y11, 64(R10)
	VMOVDQU  Y11, 96(R10)
	MOVQ     $0, residual_masks(DI)(CX*2)
	JMP      next

levels:
	VPXOR Y8, Y8, Y8
	VPXOR Y9, Y9, Y9
	COLUMN(0, Y0)
	COLUMN(1, Y1)
	COLUMN(2, Y2)
	COLUMN(3, Y3)
	SUM4(Y8)
	SUM4(Y9)
	VPADDW     steps_blockPrice(BX), Y8, Y8
	VPMINUW    Y9, Y8, Y8
	VPCMPEQW   Y9, Y8, Y10 // the blocks to drop
	VPBLENDD   $0xaa, Y9, Y8, Y8
	VPSRLD     $16, Y8, Y8
	VPADDD     Y8, Y12, Y12
	VPANDN     Y0, Y10, Y0
	VPANDN     Y1, Y10, Y1
	VPANDN     Y2, Y10, Y2
	VPANDN     Y3, Y10, Y3
	VMOVDQU    Y0, (R10)
	VMOVDQU    Y1, 32(R10)
	VMOVDQU    Y2, 64(R10)
	VMOVDQU    Y3, 96(R10)
	VMOVMSKPD  Y10, DX
	XORL       $15, DX
	SHLXL      CX, DX, DX
	ORL        DX, R11

	// Bring each block's levels together as bytes: blocks 0 and 2 in Y1, 1 and 3 in Y3.
	VPACKSSWB Y1, Y0, Y0
	VPACKSSWB Y3, Y2, Y2
	VSHUFPS   $0x88, Y2, Y0, Y1
	VSHUFPS   $0xdd, Y2, Y0, Y3
	VPSHUFB   steps_scan(BX), Y1, Y1
	VPSHUFB   steps_scan(BX), Y3, Y3
	VPCMPEQB  Y11, Y1, Y1
	VPCMPEQB  Y11, Y3, Y3
	VPMOVMSKB Y1, DX
	VPMOVMSKB Y3, R13
	NOTL      DX
	NOTL      R13
	MOVW      DX, residual_masks(DI)(CX*2)
	MOVW      R13, (residual_masks+2)(DI)(CX*2)
	SHRL      $16, DX
	SHRL      $16, R13
	MOVW      DX, (residual_masks+4)(DI)(CX*2)
	MOVW      R13, (residual_masks+6)(DI)(CX*2)

next:
	ADDQ $64, SI
	ADDQ $128, R10
	ADDL $4, CX
	DECL R12
	JNZ  strip

	MOVL  R11, residual_blocks(DI)
	XORL  CX, CX
	XORL  DX, DX
	MOVQ  quantizer_dcKind(BX), R12
	ADDQ  $quantizer_dc, BX
	CMPQ  R12, $const_dcOfLuma
	JLT   done
	JEQ   luma
	VPSRLQ $32, Y13, Y0
	JMP   both

luma:
	VPMULHRSW vectorConstants_quarter(AX), Y13, Y0
	HADAMARD_REST(Y0)

both:
	HADAMARD_2X2(Y0)
	BLOCK
	VMOVDQU Y0, residual_levels(DI)

done:
	MOVW         DX, residual_dcMask(DI)
	VEXTRACTI128 $1, Y12, X0
	VPADDD       X12, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, DX
	VPEXTRD      $1, X0, BX
	ADDL         CX, DX
	ADDL         CX, BX
	MOVL         DX, residual_cost(DI)
	MOVL         BX, residual_bareCost(DI)
	VZEROUPPER
	RET

#define SCALE(n, v) \
	VPBROADCASTQ (steps_scale+8*n)(BX), v; \
	VPMULLW      (32*n)(R10), v, v

// ADD_ROWS adds two rows of differences in 64ths to the prediction at R8, and stores them at DI.
#define ADD_ROWS(a, b) \
	VPMULHRSW      Y12, a, Y4;          \
	VPMULHRSW      Y12, b, Y5;          \
	VBROADCASTI128 (R8), Y6;            \
	VBROADCASTI128 (R8)(R9*1), Y7;      \
	VPSHUFB        Y14, Y6, Y6;         \
	VPSHUFB        Y14, Y7, Y7;         \
	VPADDW         Y6, Y4, Y4;          \
	VPADDW         Y7, Y5, Y5;          \
	VPACKUSWB      Y5, Y4, Y4;          \
	VPERMQ         $0xd8, Y4, Y4;       \
	VPSHUFB        Y15, Y4, Y4;         \
	VMOVDQU        X4, (DI);            \
	VEXTRACTI128   $1, Y4, (DI)(SI*1);  \
	LEAQ           (R8)(R9*2), R8;      \
	LEAQ           (DI)(SI*2), DI

// func reconstructAVX2(c *vectorConstants, q *quantizer, r *residual, dst *byte, dstStride int, prediction *byte, stride int)
TEXT ·reconstructAVX2(SB), NOSPLIT, $0-56
	MOVQ    c+0(FP), AX
	MOVQ    q+8(FP), BX
	MOVQ    r+16(FP), R10
	MOVQ    dst+24(FP), DI
	MOVQ    dstStride+32(FP), SI
	MOVQ    prediction+40(FP), R8
	MOVQ    stride+48(FP), R9
	VMOVDQU quantizer_gather(BX), Y15
	VMOVDQU quantizer_spread(BX), Y14
	VMOVDQU vectorConstants_sixtyFourth(AX), Y12
	VPXOR   Y13, Y13, Y13
	VPXOR   Y11, Y11, Y11
	CMPQ    quantizer_dcKind(BX), $const_dcOfLuma
	JLT     start
	VMOVDQU residual_levels(R10), Y13
	JNE     both
	HADAMARD_REST(Y13)

both:
	HADAMARD_2X2(Y13)
	VPMULLW (quantizer_dc+steps_scale)(BX), Y13, Y13

start:
	MOVL residual_blocks(R10), R11
	MOVQ quantizer_strips(BX), R12
	ADDQ $(residual_levels+2*const_firstStrip), R10

strip:
	TESTL R11, R11
	JZ    onlyDC
	SCALE(0, Y0)
	SCALE(1, Y1)
	SCALE(2, Y2)
	SCALE(3, Y3)
	VPBLENDW $0x11, Y13, Y11, Y4
	VPADDW   Y4, Y0, Y0
	INVERSE
	TRANSPOSE
	INVERSE
	ADD_ROWS(Y0, Y1)
	ADD_ROWS(Y2, Y3)
	JMP      next

onlyDC:
	VPSHUFLW $0, Y13, Y0
	VPSHUFHW $0, Y0, Y0
	ADD_ROWS(Y0, Y0)
	ADD_ROWS(Y0, Y0)

next:
	VPSRLQ $16, Y13, Y13
	ADDQ   $128, R10
	SHRL   $4, R11
	DECL   R12
	JNZ    strip
	VZEROUPPER
	RET

// LOAD_4X4 gathers four rows of four bytes. It changes R10.
#define LOAD_4X4(from, stride, v) \
	LEAQ    (from)(stride*2), R10;       \
	VMOVD   (from), v;                   \
	VPINSRD $1, (from)(stride*1), v, v;  \
	VPINSRD $2, (R10), v, v;             \
	VPINSRD $3, (R10)(stride*1), v, v

// STORE_4X4 adds the differences in 64ths in Y0 to the words in Y1, and stores four rows at DI.
#define STORE_4X4(stride) \
	VPMULHRSW    vectorConstants_sixtyFourth(AX), Y0, Y0; \
	VPADDW       Y1, Y0, Y0;                              \
	VPACKUSWB    Y0, Y0, Y0;                              \
	VEXTRACTI128 $1, Y0, X1;                              \
	LEAQ         (DI)(stride*2), R10;                     \
	VMOVD        X0, (DI);                                \
	VPEXTRD      $1, X0, (DI)(stride*1);                  \
	VMOVD        X1, (R10);                               \
	VPEXTRD      $1, X1, (R10)(stride*1)

// SPLIT puts the quadwords of Y0 at the start of Y0 to Y3, and JOIN puts them back.
#define SPLIT \
	VEXTRACTI128 $1, Y0, X2; \
	VPSRLDQ      $8, X0, X1; \
	VPSRLDQ      $8, X2, X3

#define JOIN \
	VPUNPCKLQDQ X1, X0, X0; \
	VPUNPCKLQDQ X3, X2, X2; \
	VINSERTI128 $1, X2, Y0, Y0

// TURN is TRANSPOSE for the first block alone.
#define TURN \
	VPUNPCKLWD X1, X0, X4; \
	VPUNPCKLWD X3, X2, X6; \
	VPUNPCKLDQ X6, X4, X0; \
	VPUNPCKHDQ X6, X4, X2; \
	VPSRLDQ    $8, X0, X1; \
	VPSRLDQ    $8, X2, X3

// TRY stores the predictions in Y4, which are for slots n and n+4, and puts their sums in word n of Y8.
#define TRY(n) \
	VMOVDQU      X4, (16*n)(SP);        \
	VEXTRACTI128 $1, Y4, (64+16*n)(SP); \
	VPSADBW      Y9, Y4, Y4;            \
	VPSLLQ       $(16*n), Y4, Y4;       \
	VPOR         Y4, Y8, Y8

// BLENDS predicts from the two taps in Y1 and the three in Y2.
#define BLENDS(n) \
	VPSHUFB (vectorConstants_taps+32*n)(AX), Y1, Y4;       \
	VPSHUFB (vectorConstants_otherTaps+32*n)(AX), Y2, Y5;  \
	VPOR    Y5, Y4, Y4

// func codeIntra4AVX2(c *vectorConstants, s *steps, prices *modePrices, levels *[64]int16, src, around *byte, stride int, edge *[16]uint8) (slot, mask, cost int)
TEXT ·codeIntra4AVX2(SB), NOSPLIT, $144-88
	MOVQ c+0(FP), AX
	MOVQ s+8(FP), BX
	MOVQ src+32(FP), SI
	MOVQ around+40(FP), DI
	MOVQ stride+48(FP), R8
	MOVQ edge+56(FP), DX
	MOVL $16, R9
	LOAD_4X4(SI, R9, X9)
	VINSERTI128 $1, X9, Y9, Y9

	// Each load is within one earlier store, so that none need wait.
	VMOVD       1(DI), X0
	VPINSRD     $1, 5(DI), X0, X0
	VPINSRB     $8, (DI), X0, X0
	ADDQ        R8, DI
	LEAQ        (DI)(R8*2), R10
	VPINSRB     $9, (DI), X0, X0
	VPINSRB     $10, (DI)(R8*1), X0, X0
	VPINSRB     $11, (R10), X0, X0
	VPINSRB     $12, (R10)(R8*1), X0, X0
	INCQ        DI
	VPSHUFB     (DX), X0, X0
	VINSERTI128 $1, X0, Y0, Y0
	VPSRLDQ     $1, Y0, Y3
	VPSLLDQ     $1, Y0, Y4
	VPAVGB      Y3, Y0, Y1
	VPAVGB      Y3, Y4, Y2
	VPXOR       Y3, Y4, Y4
	VPAND       vectorConstants_ones(AX), Y4, Y4
	VPSUBB      Y4, Y2, Y2
	VPAVGB      Y0, Y2, Y2

	VPXOR   Y8, Y8, Y8
	VPSHUFB vectorConstants_meanTaps(AX), X0, X3
	VPSADBW X8, X3, X3
	VPSRLW  $2, X3, X3
	VPAVGW  X8, X3, X3
	VPSHUFB X8, X3, X3
	VMOVDQU X3, 128(SP)
	VPSADBW X9, X3, X3
	VPSHUFD $0x4e, X3, X4
	VPADDW  X4, X3, X3

	VPSHUFB vectorConstants_taps(AX), Y0, Y4
	TRY(0)
	VPSHUFB (vectorConstants_otherTaps+32)(AX), Y2, Y4
	TRY(1)
	BLENDS(2)
	TRY(2)
	BLENDS(3)
	TRY(3)
	MOVQ        prices+16(FP), DX
	VPSHUFD     $0x4e, Y8, Y4
	VPADDW      Y4, Y8, Y8
	VPERMQ      $0x08, Y8, Y8
	VPADDW      (DX), X8, X8
	VPHMINPOSUW X8, X8
	VMOVD       X8, CX
	VMOVD       X3, R11
	ADDW        16(DX), R11
	MOVL        CX, R12
	SHRL        $16, R12
	MOVL        $8, R13
	CMPW        R11, CX
	CMOVLCS     R13, R12
	MOVQ        R12, slot+64(FP)
	SHLL        $4, R12

	VPMOVZXBW (SP)(R12*1), Y10
	VPMOVZXBW X9, Y0
	VPSUBW    Y10, Y0, Y0
	SPLIT
	FORWARD
	TURN
	FORWARD
	JOIN
	BLOCK
	MOVQ      DX, mask+72(FP)
	MOVQ      CX, cost+80(FP)
	MOVQ      levels+24(FP), SI
	VEXTRACTI128 $1, Y0, X2
	VMOVQ     X0, (SI)
	VPEXTRQ   $1, X0, 32(SI)
	VMOVQ     X2, 64(SI)
	VPEXTRQ   $1, X2, 96(SI)
	TESTL     DX, DX
	JNZ       decode
	VPXOR     Y0, Y0, Y0
	JMP       store

decode:
	VPMULLW steps_scale(BX), Y0, Y0
	SPLIT
	INVERSE
	TURN
	INVERSE
	JOIN

store:
	VMOVDQA Y10, Y1
	STORE_4X4(R8)
	VZEROUPPER
	RET

// func quantizeLoneAVX2(c *vectorConstants, s *steps, levels *[16]int16, src *sampleBlock, ref *byte, stride int) (blocks uint32, cost int)
TEXT ·quantizeLoneAVX2(SB), NOSPLIT, $0-64
	MOVQ c+0(FP), AX
	MOVQ s+8(FP), BX
	MOVQ levels+16(FP), DI
	MOVQ src+24(FP), SI
	MOVQ ref+32(FP), R8
	MOVQ stride+40(FP), R9
	LOAD_4X4(R8, R9, X1)
	VPMOVZXBW X1, Y1
	VMOVDQU   sampleBlock_luma(SI), Y0
	VPSUBW    Y1, Y0, Y0
	VPSLLW    $4, Y0, Y0
	WHOLE(Y0)
	VPSLLW    $2, Y6, Y6
	VPADDW    Y6, Y5, Y5
	VPMINUW   Y4, Y5, Y5
	VPCMPEQW  Y4, Y5, Y4
	VPANDN    Y0, Y4, Y0
	VMOVDQU   Y0, (DI)
	VPMOVMSKB Y4, DX
	NOTL      DX
	MOVL      $0x55555555, CX
	PEXTL     CX, DX, DX
	MOVL      DX, blocks+48(FP)
	SUM16(Y5)
	VPEXTRW   $0, X5, CX
	MOVQ      CX, cost+56(FP)
	VZEROUPPER
	RET

// func addLoneAVX2(c *vectorConstants, s *steps, levels *[16]int16, dst *byte, dstStride int, ref *byte, stride int)
TEXT ·addLoneAVX2(SB), NOSPLIT, $0-56
	MOVQ c+0(FP), AX
	MOVQ s+8(FP), BX
	MOVQ levels+16(FP), SI
	MOVQ dst+24(FP), DI
	MOVQ dstStride+32(FP), DX
	MOVQ ref+40(FP), R8
	MOVQ stride+48(FP), R9
	LOAD_4X4(R8, R9, X1)
	VPMOVZXBW X1, Y1
	VMOVDQU   (SI), Y0
	VPMULLW   steps_scale(BX), Y0, Y0
	STORE_4X4(DX)
	VZEROUPPER
	RET

// FLAT codes the luma in Y9 against the prediction in X0.
#define FLAT(mode) \
	VMOVDQU   X0, (flatIntra_predictions+16*mode)(DI); \
	VPMOVZXBW X0, Y0;                                  \
	VPSUBW    Y0, Y9, Y0;                              \
	VPSLLW    $2, Y0, Y0;                              \
	HADAMARD_2X2(Y0);                                  \
	HADAMARD_REST(Y0);                                 \
	WHOLE(Y0);                                         \
	VMOVDQU   Y0, (flatIntra_levels+32*mode)(DI);      \
	SUM16(Y5);                                         \
	VPEXTRW   $0, X5, (flatIntra_costs+2*mode)(DI)

// func quantizeFlatAVX2(c *vectorConstants, s *steps, f *flatIntra, src *sampleBlock, above, left, mean uint32)
TEXT ·quantizeFlatAVX2(SB), NOSPLIT, $0-44
	MOVQ         c+0(FP), AX
	MOVQ         s+8(FP), BX
	MOVQ         f+16(FP), DI
	MOVQ         src+24(FP), SI
	VMOVDQU      sampleBlock_luma(SI), Y9
	VBROADCASTSS above+32(FP), X0
	FLAT(const_fromAbove)
	VBROADCASTSS left+36(FP), X0
	VPUNPCKLBW   X0, X0, X0
	VPUNPCKLWD   X0, X0, X0
	FLAT(const_fromLeft)
	VBROADCASTSS mean+40(FP), X0
	VPBROADCASTB X0, X0
	FLAT(const_fromMean)
	VZEROUPPER
	RET

// func decodeFlatAVX2(c *vectorConstants, s *steps, levels *[16]int16, prediction *flatLuma, dst *byte, stride int) uint16
TEXT ·decodeFlatAVX2(SB), NOSPLIT, $0-50
	MOVQ    c+0(FP), AX
	MOVQ    s+8(FP), BX
	MOVQ    levels+16(FP), SI
	MOVQ    prediction+24(FP), R8
	MOVQ    dst+32(FP), DI
	MOVQ    stride+40(FP), R9
	VMOVDQU (SI), Y0
	MASK(Y0)
	MOVW    DX, ret+48(FP)
	HADAMARD_2X2(Y0)
	HADAMARD_REST(Y0)
	VPMULLW   steps_scale(BX), Y0, Y0
	VPMOVZXBW (R8), Y1
	STORE_4X4(R9)
	VZEROUPPER
	RET
