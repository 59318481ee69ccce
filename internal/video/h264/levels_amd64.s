//go:build amd64 && !purego

// The AVX2 twin of the kernel in levels.go.

#include "go_asm.h"
#include "textflag.h"

// FLAGS sets v to the coded_block_flags of eight blocks, given their bits in Y0.
#define FLAGS(v) \
	VPAND   Y0, Y1, v;   \
	VPAND   Y0, Y2, Y6;  \
	VPAND   Y0, Y3, Y7;  \
	VPSIGND v, Y8, v;    \
	VPSIGND Y6, Y9, Y6;  \
	VPSIGND Y7, Y10, Y7; \
	VPADDD  Y6, v, v;    \
	VPADDD  Y11, Y7, Y7; \
	VPADDD  Y7, v, v

// QUARTER appends four flags at DX, if quarter n is written.
#define QUARTER(n, x) \
	VMOVDQU x, (DX);                 \
	RORXL   $((4*n+28)&31), R11, CX; \
	ANDL    $16, CX;                 \
	ADDQ    CX, DX

// MAP copies the significance map of four positions, whose bits are lowest in DX, to CX.
#define MAP(n) \
	MOVL    DX, AX;                               \
	ANDL    $15, AX;                              \
	POPCNTL AX, R15;                              \
	SHLL    $5, AX;                               \
	VMOVDQU (blockKind_maps+512*n)(BX)(AX*1), Y0; \
	VMOVDQU Y0, (CX);                             \
	LEAQ    16(CX)(R15*4), CX;                    \
	SHRL    $4, DX

// func blockBinsAVX2(c *vectorConstants, k *blockKind, dst *bin, r *residual, masks *[16]uint16, b *blockSet) int
TEXT ·blockBinsAVX2(SB), NOSPLIT, $160-56
	MOVQ         c+0(FP), AX
	MOVQ         k+8(FP), BX
	MOVQ         dst+16(FP), DI
	MOVQ         b+40(FP), SI
	VPBROADCASTD blockSet_coded(SI), Y1
	VPBROADCASTD blockSet_left(SI), Y2
	VPBROADCASTD blockSet_above(SI), Y3
	VPBROADCASTD blockKind_coded(BX), Y11
	VPCMPEQD     Y8, Y8, Y8
	VPSRLD       $31, Y8, Y8
	VPADDD       Y8, Y8, Y9
	VPADDD       Y9, Y9, Y10
	VMOVDQU      vectorConstants_blockBits(AX), Y0
	FLAGS(Y4)
	VPSLLD       $8, Y0, Y0
	FLAGS(Y5)
	MOVL         blockSet_written(SI), R11
	MOVQ         SP, DX
	QUARTER(0, X4)
	VEXTRACTI128 $1, Y4, X4
	QUARTER(1, X4)
	QUARTER(2, X5)
	VEXTRACTI128 $1, Y5, X5
	QUARTER(3, X5)

	// R10 has the coded blocks in the order of writing, and R12 counts the flags that are written.
	MOVL blockSet_coded(SI), R10
	MOVL R10, AX
	SHRL $2, AX
	XORL R10, AX
	ANDL $0x0c0c, AX
	LEAL (AX)(AX*4), AX
	XORL AX, R10
	BTSL $16, R10
	MOVL R11, 128(SP)
	XORL R12, R12

block:
	TZCNTL  R10, R8
	BZHIL   R8, 128(SP), AX
	POPCNTL AX, AX
	VMOVDQU (SP)(R12*4), Y0
	VMOVDQU 32(SP)(R12*4), Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	SUBQ    R12, AX
	LEAQ    (DI)(AX*4), DI
	BLSRL   R10, R10
	JZ      done
	ADDQ    $4, DI
	LEAQ    1(R12)(AX*1), R12

	MOVBLZX blockKind_order(BX)(R8*1), R8
	MOVQ    masks+32(FP), AX
	MOVWLZX (AX)(R8*2), R9
	MOVWLZX blockKind_starts(BX)(R8*2), SI
	MOVQ    r+24(FP), AX
	LEAQ    residual_levels(AX)(SI*2), SI
	MOVBLZX blockKind_maskShift(BX), AX
	SHRXL   AX, R9, R9
	MOVL    R9, DX
	MOVQ    DI, CX
	MAP(0)
	MAP(1)
	MAP(2)
	MAP(3)
	LZCNTL  R9, R8
	XORL    $31, R8
	POPCNTL R9, AX
	ADDL    R8, AX
	LEAQ    (DI)(AX*4), DI
	MOVL    blockKind_lasts(BX)(R8*4), AX
	MOVL    AX, (DI)
	LEAQ    -4(DI), AX
	ADDQ    $4, DI
	CMPW    R8, blockKind_lastPosition(BX)
	CMOVQEQ AX, DI
	XORL    R13, R13                       // the history, times 64

level:
	MOVBLZX blockKind_index(BX)(R8*1), AX
	BTRL    R8, R9
	MOVWLSX (SI)(AX*2), DX
	LZCNTL  R9, R8
	XORL    $31, R8
	MOVL    DX, AX
	NEGL    AX
	CMOVLLT DX, AX
	ANDL    $0x10000, DX                        // the sign, as the last bypass bit
	VMOVDQU blockKind_ones(BX)(R13*1), Y0
	VMOVDQU (blockKind_ones+32)(BX)(R13*1), Y1
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	MOVL    $const_levelOnes, CX
	CMPL    AX, CX
	CMOVLLT AX, CX
	LEAQ    (DI)(CX*4), DI
	LEAQ    -4(R13)(CX*4), CX
	MOVL    blockKind_ones(BX)(CX*1), R15
	MOVWLZX (blockKind_ones+60)(BX)(R13*1), CX
	MOVWLZX (blockKind_ones+62)(BX)(R13*1), R13
	CMPL    AX, $1
	CMOVLEQ CX, R13
	CMPL    AX, $const_tailedLevels
	JGE     escape
	XORL    blockKind_tails(BX)(AX*4), DX
	XORL    DX, R15
	MOVL    R15, -4(DI)

next:
	TESTL R9, R9
	JNZ   level
	JMP   block

// The code's ones and its zero go in one idle bin, and the rest in another.
escape:
	SUBL   $const_levelOnes, AX
	LZCNTL AX, CX
	XORL   $31, CX
	BTRL   CX, AX
	SHLL   $17, AX
	ORL    DX, AX
	MOVL   $0x20000, DX
	SHLXL  CX, DX, DX
	INCL   CX
	SHLL   $12, CX
	LEAL   (2*const_idleContext-0x20000)(DX)(CX*1), DX
	LEAL   (2*const_idleContext)(AX)(CX*1), AX
	MOVL   DX, (DI)
	MOVL   AX, 4(DI)
	ADDQ   $8, DI
	JMP    next

done:
	SUBQ dst+16(FP), DI
	SHRQ $2, DI
	MOVQ DI, ret+48(FP)
	VZEROUPPER
	RET
