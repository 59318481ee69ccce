//go:build amd64 && !purego

// The AVX2 twins of the kernels in intra.go, for a macroblock that has both edges.

#include "go_asm.h"
#include "textflag.h"

#define PREDICT(mode, size, v, sum) \
	VMOVDQU v, (size*mode)(DI); \
	VPSADBW Y0, v, Y1;          \
	VPADDD  Y1, sum, sum

// ROWS predicts and measures two rows in each mode. Y4 has the row above, Y5 the column to the left, Y6
// a shuffle that picks from that and Y7 its step, Y8 the mean, Y9 the slope and Y10 its step.
#define ROWS(size) \
	VMOVDQU   (SI), Y0;                      \
	PREDICT(const_fromAbove, size, Y4, Y12); \
	VPSHUFB   Y6, Y5, Y2;                    \
	VPADDB    Y7, Y6, Y6;                    \
	PREDICT(const_fromLeft, size, Y2, Y13);  \
	PREDICT(const_fromMean, size, Y8, Y14);  \
	VPSRAW    $5, Y9, Y2;                    \
	VPADDW    Y10, Y9, Y9;                   \
	VPSRAW    $5, Y9, Y3;                    \
	VPADDW    Y10, Y9, Y9;                   \
	VPACKUSWB Y3, Y2, Y2;                    \
	VPERMQ    $0xd8, Y2, Y2;                 \
	PREDICT(const_fromSlope, size, Y2, Y15); \
	ADDQ      $32, SI;                       \
	ADDQ      $32, DI

#define CLEAR_SUMS \
	VPXOR Y12, Y12, Y12; \
	VPXOR Y13, Y13, Y13; \
	VPXOR Y14, Y14, Y14; \
	VPXOR Y15, Y15, Y15

// SUMS leaves the four distances in AX.
#define SUMS \
	VPSLLQ       $16, Y13, Y13; \
	VPSLLQ       $32, Y14, Y14; \
	VPSLLQ       $48, Y15, Y15; \
	VPOR         Y13, Y12, Y12; \
	VPOR         Y15, Y14, Y14; \
	VPOR         Y14, Y12, Y0;  \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDW       X1, X0, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDW       X1, X0, X0;    \
	VMOVQ        X0, AX

// COLUMN inserts the next four rows' byte or word, from n on.
#define COLUMN(insert, at, n, v) \
	insert $(n), at(BX), v, v;         \
	insert $(n+1), at(BX)(R8*1), v, v; \
	insert $(n+2), at(BX)(R8*2), v, v; \
	insert $(n+3), at(BX)(R9*1), v, v; \
	LEAQ   (BX)(R8*4), BX

// func predictLumaAVX2(c *vectorConstants, dst *[intraModes]lumaBlock, src *lumaBlock, around *byte, stride int) uint64
TEXT ·predictLumaAVX2(SB), NOSPLIT, $0-48
	MOVQ           c+0(FP), AX
	MOVQ           dst+8(FP), DI
	MOVQ           src+16(FP), SI
	MOVQ           around+24(FP), BX
	MOVQ           stride+32(FP), R8
	LEAQ           (R8)(R8*2), R9
	VBROADCASTI128 2(BX), Y4
	MOVBLZX        1(BX), R10        // the corner
	MOVBLZX        17(BX), R11
	ADDQ           R8, BX
	VPXOR          X5, X5, X5
	VPXOR          X6, X6, X6
	COLUMN(VPINSRB, 1, 0, X5)
	COLUMN(VPINSRB, 1, 4, X5)
	COLUMN(VPINSRB, 1, 8, X6)
	COLUMN(VPINSRB, 1, 12, X6)
	VPOR           X6, X5, X5
	VPEXTRB        $15, X5, R12
	VINSERTI128    $1, X5, Y5, Y5
	CLEAR_SUMS

	VPBLENDD     $0xf0, Y5, Y4, Y0
	VPSADBW      Y12, Y0, Y1
	VEXTRACTI128 $1, Y1, X2
	VPADDW       X2, X1, X1
	VPSHUFD      $0x4e, X1, X2
	VPADDW       X2, X1, X1
	VPMULHRSW    vectorConstants_thirtySecond(AX), X1, X1
	VPBROADCASTB X1, Y8

	VPMADDUBSW   vectorConstants_lumaSlopeWeights(AX), Y0, Y0
	VPMADDWD     vectorConstants_five(AX), Y0, Y0
	VPHADDD      Y0, Y0, Y0
	VPHADDD      Y0, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VMOVD        X0, CX
	VMOVD        X1, DX
	IMUL3L       $-40, R10, R10
	LEAL         32(CX)(R10*1), CX
	LEAL         32(DX)(R10*1), DX
	SARL         $6, CX
	SARL         $6, DX
	LEAL         1(R11)(R12*1), R11
	SHLL         $4, R11
	LEAL         (CX)(DX*1), R10
	IMUL3L       $-7, R10, R10
	ADDL         R10, R11
	VMOVD        CX, X0
	VMOVD        DX, X10
	VMOVD        R11, X9
	VPBROADCASTW X0, Y0
	VPBROADCASTW X10, Y10
	VPBROADCASTW X9, Y9
	VPMULLW      vectorConstants_numbers(AX), Y0, Y0
	VPADDW       Y0, Y9, Y9

	VMOVDQU vectorConstants_lumaRows(AX), Y6
	VMOVDQU vectorConstants_ones(AX), Y7
	VPADDB  Y7, Y7, Y7
	MOVL    $8, CX

loop:
	ROWS(256)
	DECL CX
	JNZ  loop
	SUMS
	MOVQ AX, ret+40(FP)
	VZEROUPPER
	RET

// MEANS makes a row of means in Y8 from sums of eight: Cb's two, then Cr's.
#define MEANS(x) \
	VPSRLD      $2, x, x;                           \
	VPXOR       X8, X8, X8;                         \
	VPAVGW      X8, x, x;                           \
	VPSHUFB     vectorConstants_meanRow(AX), x, X8; \
	VINSERTI128 $1, X8, Y8, Y8

// func predictChromaAVX2(c *vectorConstants, dst *[intraModes]chromaBlock, src *chromaBlock, around *byte, stride int) uint64
TEXT ·predictChromaAVX2(SB), NOSPLIT, $0-48
	MOVQ           c+0(FP), AX
	MOVQ           dst+8(FP), DI
	MOVQ           src+16(FP), SI
	MOVQ           around+24(FP), BX
	MOVQ           stride+32(FP), R8
	LEAQ           (R8)(R8*2), R9
	VBROADCASTI128 2(BX), Y4
	VPBROADCASTW   (BX), X11
	VPMOVZXBD      X11, X11          // the corner's Cb and Cr, twice
	ADDQ           R8, BX
	VPXOR          X5, X5, X5
	COLUMN(VPINSRW, 0, 0, X5)
	COLUMN(VPINSRW, 0, 4, X5)
	VINSERTI128    $1, X5, Y5, Y5
	CLEAR_SUMS

	// Y3 has the edges with Cb and Cr apart, and X0 becomes the gains across and then down.
	VPBLENDD     $0xf0, Y5, Y4, Y3
	VPSHUFB      vectorConstants_planesApart(AX), Y3, Y3
	VPMADDUBSW   vectorConstants_chromaSlopeWeights(AX), Y3, Y0
	VPMADDWD     vectorConstants_one(AX), Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPHADDD      X1, X0, X0
	VPSLLD       $2, X11, X11
	VPSUBD       X11, X0, X0
	VPACKSSDW    X0, X0, X0
	VPMULHRSW    vectorConstants_chromaSlopeGain(AX), X0, X0
	VPBROADCASTD X0, Y1
	VPSHUFD      $0x55, X0, X10
	VPBROADCASTD X10, Y10
	VPSRLDQ      $14, X4, X6
	VPSRLDQ      $14, X5, X7
	VPMOVZXBW    X6, X6
	VPMOVZXBW    X7, X7
	VPADDW       X7, X6, X6
	VPBROADCASTD X6, Y9
	VPADDW       vectorConstants_one(AX), Y9, Y9
	VPSLLW       $4, Y9, Y9
	VPADDW       Y10, Y1, Y2
	VPSUBW       Y2, Y9, Y9
	VPADDW       Y2, Y2, Y2
	VPSUBW       Y2, Y9, Y9
	VPMULLW      vectorConstants_pairNumbers(AX), Y1, Y1
	VPADDW       Y1, Y9, Y9

	// The sums of four: X0 along the top, and X1 down the side. X11 waits for the lower half.
	VPMADDUBSW   vectorConstants_ones(AX), Y3, Y0
	VPMADDWD     vectorConstants_one(AX), Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPSHUFD      $0xf5, X1, X2
	VPBLENDD     $0xa, X0, X2, X11
	VPADDD       X2, X11, X11
	VPBLENDD     $0xa, X0, X1, X1
	VPADDD       X1, X0, X0
	MEANS(X0)

	VMOVDQU vectorConstants_chromaRows(AX), Y6
	VMOVDQU vectorConstants_ones(AX), Y7
	VPSLLW  $2, Y7, Y7
	ROWS(128)
	ROWS(128)
	MEANS(X11)
	ROWS(128)
	ROWS(128)
	SUMS
	MOVQ    AX, ret+40(FP)
	VZEROUPPER
	RET
