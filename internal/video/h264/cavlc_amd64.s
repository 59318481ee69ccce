//go:build amd64 && !purego

// The twins of the kernels in cavlc.go. They gain by keeping the writer in registers:
//
//	AX the codeTables    DI bitWriter.buf    R8 bitWriter.size    R9 bitWriter.pending
//	SI the residual

#include "go_asm.h"
#include "textflag.h"

#define TOKEN_TABLE (4*17*8)

#define OPEN \
	MOVQ t+0(FP), AX;               \
	MOVQ w+8(FP), BX;               \
	MOVQ r+16(FP), SI;              \
	MOVQ bitWriter_buf(BX), DI;     \
	MOVQ bitWriter_size(BX), R8;    \
	MOVQ bitWriter_pending(BX), R9

#define CLOSE \
	MOVQ w+8(FP), BX;            \
	MOVQ R8, bitWriter_size(BX); \
	MOVQ R9, bitWriter_pending(BX)

// PUT writes the value in DX, whose length is in CX. It spoils both, and BX.
#define PUT \
	SHLXQ  CX, R9, R9; \
	ORQ    DX, R9;     \
	MOVQ   R8, BX;     \
	ADDQ   CX, R8;     \
	MOVQ   BX, DX;     \
	ANDQ   $-8, DX;    \
	SUBQ   R8, DX;     \
	SHRQ   $3, BX;     \
	SHLXQ  DX, R9, DX; \
	BSWAPQ DX;         \
	MOVQ   DX, (DI)(BX*1)

// PUT_CODE writes the code in DX.
#define PUT_CODE \
	MOVBLZX DX, CX; \
	SHRQ    $8, DX; \
	PUT

// BLOCK is writeBlock, with the masks in R10 and R11, the tokens at R12, and the
// levels at byte `at` of the residual. It leaves the count of levels in R13.
#define BLOCK(kind, size, at, next, done) \
	POPCNTL R10, R13;                          \
	LEAL    -1(R11), BX;                       \
	ANDNL   BX, R11, BX;                       \
	ANDL    R10, BX;                           \
	POPCNTL BX, BX;                            \ // trailing ones
	MOVL    $3, CX;                            \
	CMPL    BX, CX;                            \
	CMOVLHI CX, BX;                            \
	LEAL    (BX)(R13*4), BX;                   \
	MOVQ    (R12)(BX*8), DX;                   \
	MOVBLZX codeTables_firstState(AX)(BX*1), R11; \
	PUT_CODE;                                  \
	TESTL   R10, R10;                          \
	JZ      done;                              \
	MOVL    R10, BX;                           \
	SHLL    $(16-size), BX;                    \
	MOVL    codeTables_runs(AX)(BX*4), R14;    \ // early, as it may miss the cache
	TZCNTL  R10, BX;                           \
	MOVL    R13, CX;                           \
	SHLL    $4, CX;                            \
	ADDL    CX, BX;                            \
	MOVQ    (kind+blockKind_zeros)(AX)(BX*8), R12; \
next:                                          \
	TZCNTL  R10, BX;                           \
	MOVBLZX (kind+blockKind_index)(AX)(BX*1), BX; \
	MOVWLZX at(SI)(BX*2), BX;                  \
	ANDL    $(const_levelRange-1), BX;         \
	LEAQ    codeTables_steps(AX)(BX*4), BX;    \
	SHLL    $(const_levelWidth+2), R11;     \
	MOVWLZX levelStep_value(BX)(R11*1), DX;    \
	MOVBLZX levelStep_length(BX)(R11*1), CX;   \
	MOVBLZX levelStep_next(BX)(R11*1), R11;    \
	PUT;                                       \
	BLSRL   R10, R10;                          \
	JNZ     next;                              \
	MOVBLZX R12, CX;                           \ // total_zeros, then the runs
	SHRQ    $8, R12;                           \
	MOVL    R14, BX;                           \
	ANDL    $((1<<const_runLengthBits)-1), BX; \
	SHRL    $const_runLengthBits, R14;         \
	SHLXQ   BX, R12, DX;                       \
	ORQ     R14, DX;                           \
	ADDL    BX, CX;                            \
	PUT;                                       \
done:

// func writeLumaLevelsBMI2(t *codeTables, w *bitWriter, r *lumaResidual)
TEXT ·writeLumaLevelsBMI2(SB), NOSPLIT, $0-24
	OPEN
	MOVL lumaResidual_nonzero(SI), R10
	MOVL lumaResidual_large(SI), R11
	LEAQ codeTables_tokens(AX), R12
	BLOCK(codeTables_lumaDC, 16, lumaResidual_levels, next, done)
	CLOSE
	RET

// GATHER_DC is gatherDC: the product puts the four bits side by side at the top.
#define GATHER_DC(masks, out) \
	MOVQ  masks(SI), out;          \
	SHRQ  $15, out;                \
	MOVQ  $0x0001000100010001, BX; \
	ANDQ  BX, out;                 \
	MOVQ  $0x8000400020001000, BX; \
	IMULQ BX, out;                 \
	SHRQ  $60, out

#define DC(p, next, done) \
	GATHER_DC((chromaResidual_nonzero+8*p), R10);                         \
	GATHER_DC((chromaResidual_large+8*p), R11);                           \
	LEAQ (codeTables_tokens+const_chromaDCTokens*TOKEN_TABLE)(AX), R12;   \
	BLOCK(codeTables_chromaDC, 4, (chromaResidual_levels+2*p), next, done)

// AC writes block b of plane p. Its neighbours are block i of the counts at CX,
// and block j of those at DX.
#define AC(p, b, i, j, next, done) \
	MOVBLZX (4*p+i)(CX), BX;                             \
	ADDB    (4*p+j)(DX), BX;                             \
	MOVBLZX codeTables_tokensFor(AX)(BX*1), BX;          \
	IMUL3L  $TOKEN_TABLE, BX, BX;                        \
	LEAQ    codeTables_tokens(AX)(BX*1), R12;            \
	MOVWLZX (chromaResidual_nonzero+8*p+2*b)(SI), R10;   \
	MOVWLZX (chromaResidual_large+8*p+2*b)(SI), R11;     \
	ANDL    $0x7fff, R10;                                \
	ANDL    $0x7fff, R11;                                \
	BLOCK(codeTables_chromaAC, 15, (chromaResidual_levels+128*(b/2)+16*(b%2)+2*p), next, done); \
	MOVB    R13, (4*p+b)(R15)

// func writeChromaLevelsBMI2(t *codeTables, w *bitWriter, r *chromaResidual, ac bool, own, left, above *acCounts)
TEXT ·writeChromaLevelsBMI2(SB), NOSPLIT, $0-56
	OPEN
	DC(0, nextCb, doneCb)
	DC(1, nextCr, doneCr)
	CMPB ac+24(FP), $0
	JEQ  close
	MOVQ own+32(FP), R15

#define NEIGHBOURS(toLeft, onTop) \
	MOVQ toLeft, CX; \
	MOVQ onTop, DX

	NEIGHBOURS(left+40(FP), above+48(FP))
	AC(0, 0, 1, 2, next0, done0)
	NEIGHBOURS(R15, above+48(FP))
	AC(0, 1, 0, 3, next1, done1)
	NEIGHBOURS(left+40(FP), R15)
	AC(0, 2, 3, 0, next2, done2)
	NEIGHBOURS(R15, R15)
	AC(0, 3, 2, 1, next3, done3)
	NEIGHBOURS(left+40(FP), above+48(FP))
	AC(1, 0, 1, 2, next4, done4)
	NEIGHBOURS(R15, above+48(FP))
	AC(1, 1, 0, 3, next5, done5)
	NEIGHBOURS(left+40(FP), R15)
	AC(1, 2, 3, 0, next6, done6)
	NEIGHBOURS(R15, R15)
	AC(1, 3, 2, 1, next7, done7)

close:
	CLOSE
	RET
