//go:build amd64 && !purego

// The AVX2 twins of the kernels in flat_luma.go.

#include "go_asm.h"
#include "textflag.h"
#include "transform_amd64.h"

// func quantizeLoneAVX2(c *vectorConstants, s *steps, levels *[16]int16, src *sampleBlock, ref *byte, stride int) (blocks uint32, cost int)
TEXT ·quantizeLoneAVX2(SB), NOSPLIT, $0-64
	MOVQ      c+0(FP), AX
	MOVQ      s+8(FP), BX
	MOVQ      levels+16(FP), DI
	MOVQ      src+24(FP), SI
	MOVQ      ref+32(FP), R8
	MOVQ      stride+40(FP), R9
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
	MOVQ      c+0(FP), AX
	MOVQ      s+8(FP), BX
	MOVQ      levels+16(FP), SI
	MOVQ      dst+24(FP), DI
	MOVQ      dstStride+32(FP), DX
	MOVQ      ref+40(FP), R8
	MOVQ      stride+48(FP), R9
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
	MOVQ      c+0(FP), AX
	MOVQ      s+8(FP), BX
	MOVQ      levels+16(FP), SI
	MOVQ      prediction+24(FP), R8
	MOVQ      dst+32(FP), DI
	MOVQ      stride+40(FP), R9
	VMOVDQU   (SI), Y0
	MASK(Y0)
	MOVW      DX, ret+48(FP)
	HADAMARD_2X2(Y0)
	HADAMARD_REST(Y0)
	VPMULLW   steps_scale(BX), Y0, Y0
	VPMOVZXBW (R8), Y1
	STORE_4X4(R9)
	VZEROUPPER
	RET
