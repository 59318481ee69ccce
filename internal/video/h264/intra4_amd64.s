//go:build amd64 && !purego

// The AVX2 twin of the kernel in intra4.go.

#include "go_asm.h"
#include "textflag.h"
#include "transform_amd64.h"

// SPLIT puts the quadwords of Y0 at the start of Y0 to Y3, and JOIN puts them back.
#define SPLIT \
	VEXTRACTI128 $1, Y0, X2; \
	VPSRLDQ      $8, X0, X1; \
	VPSRLDQ      $8, X2, X3

#define JOIN \
	VPUNPCKLQDQ X1, X0, X0;    \
	VPUNPCKLQDQ X3, X2, X2;    \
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
	VPSHUFB (vectorConstants_taps+32*n)(AX), Y1, Y4;      \
	VPSHUFB (vectorConstants_otherTaps+32*n)(AX), Y2, Y5; \
	VPOR    Y5, Y4, Y4

// func codeIntra4AVX2(c *vectorConstants, s *steps, prices *modePrices, levels *[64]int16, src, around *byte, stride int, edge *[16]uint8) (slot, mask, cost int)
TEXT ·codeIntra4AVX2(SB), NOSPLIT, $144-88
	MOVQ        c+0(FP), AX
	MOVQ        s+8(FP), BX
	MOVQ        src+32(FP), SI
	MOVQ        around+40(FP), DI
	MOVQ        stride+48(FP), R8
	MOVQ        edge+56(FP), DX
	MOVL        $16, R9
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

	VPSHUFB     vectorConstants_taps(AX), Y0, Y4
	TRY(0)
	VPSHUFB     (vectorConstants_otherTaps+32)(AX), Y2, Y4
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

	VPMOVZXBW    (SP)(R12*1), Y10
	VPMOVZXBW    X9, Y0
	VPSUBW       Y10, Y0, Y0
	SPLIT
	FORWARD
	TURN
	FORWARD
	JOIN
	BLOCK
	MOVQ         DX, mask+72(FP)
	MOVQ         CX, cost+80(FP)
	MOVQ         levels+24(FP), SI
	VEXTRACTI128 $1, Y0, X2
	VMOVQ        X0, (SI)
	VPEXTRQ      $1, X0, 32(SI)
	VMOVQ        X2, 64(SI)
	VPEXTRQ      $1, X2, 96(SI)
	TESTL        DX, DX
	JNZ          decode
	VPXOR        Y0, Y0, Y0
	JMP          store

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
