//go:build amd64 && !purego

// The AVX2 twins of the kernels in transform.go.

#include "go_asm.h"
#include "textflag.h"
#include "transform_amd64.h"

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

// MEASURE keeps the sizes of column n of a strip where its levels will be.
#define MEASURE(n, v, size) \
	VPBROADCASTQ (steps_factor+8*n)(BX), size; \
	SIZE(v, size);                             \
	VMOVDQU      size, (32*n)(R10)

// COLUMN quantizes column n of a strip, and adds to the costs in Y8 and Y9.
#define COLUMN(n, v) \
	VMOVDQU      (32*n)(R10), Y4;           \
	VPBROADCASTQ (steps_price+8*n)(BX), Y5; \
	LEVEL(v);                               \
	VPADDW       Y5, Y8, Y8;                \
	VPADDUSW     Y4, Y9, Y9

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
	MOVQ    q+8(FP), BX                                   // its first field is the AC steps
	MOVQ    r+16(FP), DI
	MOVQ    src+24(FP), SI
	MOVQ    prediction+32(FP), R8
	MOVQ    stride+40(FP), R9
	VMOVDQU steps_sizePrices(BX), Y15
	VMOVDQU quantizer_spread(BX), Y14
	VPXOR   Y13, Y13, Y13                                 // the DC coefficients
	VPXOR   Y12, Y12, Y12                                 // the cost and the bare cost, in the halves of each quadword
	VPXOR   Y11, Y11, Y11
	LEAQ    (residual_levels+2*const_firstStrip)(DI), R10
	XORL    R11, R11                                      // the blocks
	XORL    CX, CX                                        // the strip's first block
	MOVQ    quantizer_strips(BX), R12

strip:
	DIFFERENCE(0, Y0)
	DIFFERENCE(1, Y1)
	DIFFERENCE(2, Y2)
	DIFFERENCE(3, Y3)
	FORWARD
	TRANSPOSE
	FORWARD
	VPSRLQ   $16, Y13, Y13
	VPSLLQ   $48, Y0, Y4
	VPOR     Y4, Y13, Y13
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
	VPXOR     Y8, Y8, Y8
	VPXOR     Y9, Y9, Y9
	COLUMN(0, Y0)
	COLUMN(1, Y1)
	COLUMN(2, Y2)
	COLUMN(3, Y3)
	SUM4(Y8)
	SUM4(Y9)
	VPADDW    steps_blockPrice(BX), Y8, Y8
	VPMINUW   Y9, Y8, Y8
	VPCMPEQW  Y9, Y8, Y10                  // the blocks to drop
	VPBLENDD  $0xaa, Y9, Y8, Y8
	VPSRLD    $16, Y8, Y8
	VPADDD    Y8, Y12, Y12
	VPANDN    Y0, Y10, Y0
	VPANDN    Y1, Y10, Y1
	VPANDN    Y2, Y10, Y2
	VPANDN    Y3, Y10, Y3
	VMOVDQU   Y0, (R10)
	VMOVDQU   Y1, 32(R10)
	VMOVDQU   Y2, 64(R10)
	VMOVDQU   Y3, 96(R10)
	VMOVMSKPD Y10, DX
	XORL      $15, DX
	SHLXL     CX, DX, DX
	ORL       DX, R11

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

	MOVL   R11, residual_blocks(DI)
	XORL   CX, CX
	XORL   DX, DX
	MOVQ   quantizer_dcKind(BX), R12
	ADDQ   $quantizer_dc, BX
	CMPQ   R12, $const_dcOfLuma
	JLT    done
	JEQ    luma
	VPSRLQ $32, Y13, Y0
	JMP    both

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
	VPMULHRSW      Y12, a, Y4;         \
	VPMULHRSW      Y12, b, Y5;         \
	VBROADCASTI128 (R8), Y6;           \
	VBROADCASTI128 (R8)(R9*1), Y7;     \
	VPSHUFB        Y14, Y6, Y6;        \
	VPSHUFB        Y14, Y7, Y7;        \
	VPADDW         Y6, Y4, Y4;         \
	VPADDW         Y7, Y5, Y5;         \
	VPACKUSWB      Y5, Y4, Y4;         \
	VPERMQ         $0xd8, Y4, Y4;      \
	VPSHUFB        Y15, Y4, Y4;        \
	VMOVDQU        X4, (DI);           \
	VEXTRACTI128   $1, Y4, (DI)(SI*1); \
	LEAQ           (R8)(R9*2), R8;     \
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
	TESTL    R11, R11
	JZ       onlyDC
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
