//go:build amd64 && !purego

// The AVX2 twins of the kernels in probe.go.

#include "go_asm.h"
#include "textflag.h"
#include "samples_amd64.h"

// START takes the probe at DI, its frame at SI with the stride in R8, and the vector to move from in X15.
#define START \
	ADDQ  probe_origin(DI), SI;     \
	MOVQ  probe_best(DI), R11;      \
	VMOVD probe_low(DI), X14;       \
	VMOVD probe_high(DI), X13;      \
	VMOVD probe_predicted(DI), X12; \
	LEAQ  (R8)(R8*2), R9

// NEXT sets R12 to the next vector, BX to where it points, and R13 to its price.
#define NEXT(rowShift) \
	VMOVD   (R10), X0;           \
	VPADDW  X15, X0, X0;         \
	VPMAXSW X14, X0, X0;         \
	VPMINSW X13, X0, X0;         \
	VMOVD   X0, R12;             \
	VPSUBW  X12, X0, X0;         \
	VPABSW  X0, X0;              \
	VMOVD   X0, AX;              \
	MOVWQSX R12, DX;             \
	MOVLQSX R12, BX;             \
	SARQ    $2, DX;              \
	SARQ    $(16+rowShift), BX;  \
	IMULQ   R8, BX;              \
	ADDQ    SI, DX;              \
	ADDQ    DX, BX;              \
	MOVWLZX AX, DX;              \
	SHRL    $16, AX;             \
	LZCNTL  AX, AX;              \
	LZCNTL  DX, DX;              \
	MOVL    $64, R13;            \
	SUBL    AX, R13;             \
	SUBL    DX, R13;             \
	IMULL   probe_price(DI), R13

// OFFER takes the distance in AX.
#define OFFER \
	LEAQ    (R13)(AX*8), AX; \
	SHLQ    $33, AX;         \
	ORQ     R12, AX;         \
	CMPQ    AX, R11;         \
	CMOVQCS AX, R11;         \
	ADDQ    $4, R10

#define FOUR_ROWS(upper, lower) \
	VMOVDQU     (BX), X1;               \
	VINSERTI128 $1, (BX)(R8*1), Y1, Y1; \
	VMOVDQU     (BX)(R8*2), X2;         \
	VINSERTI128 $1, (BX)(R9*1), Y2, Y2; \
	VPSADBW     upper, Y1, Y1;          \
	VPSADBW     lower, Y2, Y2;          \
	VPADDD      Y2, Y1, Y1;             \
	VPADDD      Y1, Y0, Y0;             \
	LEAQ        (BX)(R8*4), BX

// func probeLumaAVX2(p *probe, src *lumaBlock, ref *byte, stride int, moves *vector, n int, from vector)
TEXT ·probeLumaAVX2(SB), NOSPLIT, $0-52
	MOVQ    p+0(FP), DI
	MOVQ    src+8(FP), AX
	MOVQ    ref+16(FP), SI
	MOVQ    stride+24(FP), R8
	MOVQ    moves+32(FP), R10
	MOVQ    n+40(FP), CX
	LEAQ    from+48(FP), DX
	VMOVD   (DX), X15
	VMOVDQU (AX), Y4
	VMOVDQU 32(AX), Y5
	VMOVDQU 64(AX), Y6
	VMOVDQU 96(AX), Y7
	VMOVDQU 128(AX), Y8
	VMOVDQU 160(AX), Y9
	VMOVDQU 192(AX), Y10
	VMOVDQU 224(AX), Y11
	START

loop:
	NEXT(2)
	VPXOR Y0, Y0, Y0
	FOUR_ROWS(Y4, Y5)
	FOUR_ROWS(Y6, Y7)
	FOUR_ROWS(Y8, Y9)
	FOUR_ROWS(Y10, Y11)
	TOTAL
	OFFER
	DECQ  CX
	JNZ   loop
	MOVQ  R11, probe_best(DI)
	VZEROUPPER
	RET

#define DIFFERENCES(first, second, x, y, src) \
	VMOVDQU     first, x;         \
	VINSERTI128 $1, second, y, y; \
	VPSUBUSB    y, src, Y3;       \
	VPSUBUSB    src, y, y;        \
	VPOR        Y3, y, y

// func probePixelsAVX2(p *probe, src *pixelBlock, ref *byte, stride int, moves *vector, n int, from vector)
TEXT ·probePixelsAVX2(SB), NOSPLIT, $0-52
	MOVQ         p+0(FP), DI
	MOVQ         src+8(FP), AX
	MOVQ         ref+16(FP), SI
	MOVQ         stride+24(FP), R8
	MOVQ         moves+32(FP), R10
	MOVQ         n+40(FP), CX
	LEAQ         from+48(FP), DX
	VMOVD        (DX), X15
	VMOVDQU      (AX), X4
	VINSERTI128  $1, 16(AX), Y4, Y4
	VMOVDQU      32(AX), X5
	VINSERTI128  $1, 48(AX), Y5, Y5
	MOVL         $const_smallDifference, AX
	VMOVD        AX, X6
	VPBROADCASTB X6, Y6
	VPXOR        Y7, Y7, Y7
	START

loop:
	NEXT(const_pixelShift)
	DIFFERENCES((BX), (BX)(R8*1), X0, Y0, Y4)
	DIFFERENCES((BX)(R8*2), (BX)(R9*1), X1, Y1, Y5)
	VPMINUB Y6, Y0, Y2
	VPMINUB Y6, Y1, Y3
	VPADDB  Y3, Y2, Y2
	VPSADBW Y7, Y0, Y0
	VPSADBW Y7, Y1, Y1
	VPSADBW Y7, Y2, Y2
	VPADDD  Y1, Y0, Y0
	VPSLLQ  $32, Y0, Y0
	VPOR    Y2, Y0, Y0
	TOTAL
	RORXQ   $34, AX, DX
	MOVWLZX DX, DX
	LEAL    const_inexactDistance(AX)(DX*1), DX
	TESTQ   AX, AX
	CMOVQNE DX, AX
	OFFER
	DECQ    CX
	JNZ     loop
	MOVQ    R11, probe_best(DI)
	VZEROUPPER
	RET
