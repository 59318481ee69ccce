//go:build amd64 && !purego

#include "go_asm.h"
#include "textflag.h"
#include "pixel_amd64.h"

// func markSolidAVX2(words *uint64, bit uint, src *Pixel, srcStride, width, height int)
TEXT ·markSolidAVX2(SB), NOSPLIT, $0-48
	MOVQ words+0(FP), DI
	MOVQ bit+8(FP), R8
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), R9
	MOVQ width+32(FP), CX
	MOVQ height+40(FP), DX
	LEAQ -1(CX), R10
	ANDQ $-8, R10

row:
	// From the right, so that each vector shifts the earlier ones up.
	MOVQ R10, AX
	XORL BX, BX

vector:
	// A pixel's solid bit is its sign.
	VMOVDQU   (SI)(AX*4), Y0
	VMOVMSKPS Y0, R11
	SHLQ      $8, BX
	ORQ       R11, BX
	SUBQ      $8, AX
	JGE       vector
	BZHIQ     CX, BX, BX
	SHLXQ     R8, BX, BX
	ORQ       BX, (DI)
	ADDQ      $8, DI
	LEAQ      (SI)(R9*4), SI
	DECQ      DX
	JNZ       row
	VZEROUPPER
	RET

// func growMaskAVX2(outline, cast, solid *uint64, height, rows int, b *brush)
//
// Four rows at a time, as growMaskGo does one. Y0, Y1 and Y2 are its l, c and r.
TEXT ·growMaskAVX2(SB), NOSPLIT, $0-48
	MOVQ         outline+0(FP), DI
	MOVQ         cast+8(FP), R8
	MOVQ         solid+16(FP), SI
	MOVQ         height+24(FP), AX
	MOVQ         rows+32(FP), DX
	MOVQ         b+40(FP), BX
	SHLQ         $3, AX
	MOVQ         SI, R9
	SUBQ         AX, R9               // the strip to the left
	LEAQ         (SI)(AX*1), R10      // and to the right
	VPBROADCASTQ brush_width(BX), Y10
	VPCMPEQQ     Y12, Y12, Y12        // -1
	VPSLLQ       $6, Y12, Y11
	VPADDQ       Y10, Y11, Y11
	VPXOR        Y0, Y0, Y0
	VPSUBQ       Y11, Y0, Y11         // 64 - width

rows:
	VMOVDQU (R9), Y0
	VMOVDQU (SI), Y1
	VMOVDQU (R10), Y2

	// Y3 is what the mask surrounds.
	VPAND  -8(SI), Y1, Y3
	VPAND  8(SI), Y3, Y3
	VPSLLQ $1, Y1, Y5
	VPSRLQ $63, Y0, Y6
	VPOR   Y5, Y6, Y5
	VPAND  Y5, Y3, Y3
	VPSRLQ $1, Y1, Y5
	VPSLLQ $63, Y2, Y6
	VPOR   Y5, Y6, Y5
	VPAND  Y5, Y3, Y3

	// Y4 is grown; CX and Y7 are dx, and Y8 is 64-dx; R11 is dy and R12 is -dy.
	VPXOR   Y4, Y4, Y4
	MOVQ    brush_width(BX), CX
	VMOVDQA Y10, Y7
	VMOVDQA Y11, Y8
	XORL    R11, R11
	XORL    R12, R12
	JMP     column

taller:
	INCQ R11
	DECQ R12
	VPOR (R9)(R11*8), Y0, Y0
	VPOR (SI)(R11*8), Y1, Y1
	VPOR (R10)(R11*8), Y2, Y2
	VPOR (R9)(R12*8), Y0, Y0
	VPOR (SI)(R12*8), Y1, Y1
	VPOR (R10)(R12*8), Y2, Y2

column:
	CMPB    R11, brush_reach(BX)(CX*1)
	JB      taller
	DECQ    CX
	JS      store
	VPSLLVQ Y7, Y1, Y5
	VPSRLVQ Y8, Y0, Y6
	VPOR    Y5, Y6, Y5
	VPOR    Y5, Y4, Y4
	VPSRLVQ Y7, Y1, Y5
	VPSLLVQ Y8, Y2, Y6
	VPOR    Y5, Y6, Y5
	VPOR    Y5, Y4, Y4
	VPADDQ  Y12, Y7, Y7
	VPSUBQ  Y12, Y8, Y8
	JMP     column

store:
	VPOR    Y1, Y4, Y4
	VPOR    (R8), Y4, Y5
	VMOVDQU Y5, (R8)
	VPANDN  Y4, Y3, Y4
	VMOVDQU Y4, (DI)
	ADDQ    $32, DI
	ADDQ    $32, R8
	ADDQ    $32, R9
	ADDQ    $32, SI
	ADDQ    $32, R10
	SUBQ    $4, DX
	JG      rows
	VZEROUPPER
	RET

// NEXT_BYTE takes the lowest bit of BX, which stands for a byte of the mask that
// is not zero. It points R10 at the byte's eight pixels, loads them into Y2, and
// spreads its bits over the signs of Y4.
#define NEXT_BYTE \
	TZCNTQ       BX, AX           \
	VPBROADCASTB (SP)(AX*1), Y4   \
	VPSLLVD      Y10, Y4, Y4      \
	MOVQ         AX, R10          \
	SHRQ         $3, R10          \
	IMULQ        R9, R10          \
	SHLQ         $5, AX           \
	ADDQ         AX, R10          \
	ADDQ         DI, R10          \
	VMOVDQU      (R10), Y2

#define STORE_AND_LOOP(pixels, label) \
	VBLENDVPS Y4, pixels, Y2, Y2 \
	VMOVDQU   Y2, (R10)          \
	BLSRQ     BX, BX             \
	JNZ       label

// func paintMaskAVX2(dst *Pixel, stride int, words *uint64, rows int, keep uint64, c Pixel)
//
// It lists the bytes that are not zero in eight rows at once, so that the CPU
// has only one loop's end to guess for all of them.
TEXT ·paintMaskAVX2(SB), NOSPLIT, $64-44
	MOVQ dst+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ words+16(FP), SI
	MOVQ rows+24(FP), DX
	SHLQ $2, R8
	LEAQ -256(R8), R9 // from the end of one word's pixels to the next row's
	SHLQ $3, DX       // bytes of the mask left
	PIXEL_CONSTANTS
	VPBROADCASTQ keep+32(FP), Y11
	SPLAT(7, X10, Y10)
	VPSUBD       ·laneNumbers(SB), Y10, Y10
	VPXOR        Y9, Y9, Y9
	MOVL         c+40(FP), R11
	VMOVD        R11, X0
	VPBROADCASTD X0, Y0
	CLEARNESS(Y0, Y1)

rows:
	VPAND     (SI), Y11, Y2
	VPAND     32(SI), Y11, Y3
	VMOVDQU   Y2, (SP)
	VMOVDQU   Y3, 32(SP)
	VPCMPEQB  Y9, Y2, Y2
	VPCMPEQB  Y9, Y3, Y3
	VPMOVMSKB Y2, BX
	VPMOVMSKB Y3, AX
	SHLQ      $32, AX
	ORQ       AX, BX
	NOTQ      BX
	MOVL      $64, AX
	CMPQ      DX, AX
	CMOVQLT   DX, AX
	BZHIQ     AX, BX, BX
	JZ        next
	CMPL      R11, $0xff000000
	JB        translucent

opaque:
	NEXT_BYTE
	STORE_AND_LOOP(Y0, opaque)
	JMP next

translucent:
	NEXT_BYTE
	VMOVDQA Y2, Y5
	OVER(Y0, Y1, Y5, Y3)
	STORE_AND_LOOP(Y5, translucent)

next:
	ADDQ $64, SI
	LEAQ (DI)(R8*8), DI
	SUBQ $64, DX
	JG   rows
	VZEROUPPER
	RET
