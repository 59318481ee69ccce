//go:build amd64 && !purego

#include "textflag.h"

// The lane numbers, then their count.
DATA counting<>+0(SB)/4, $0.0
DATA counting<>+4(SB)/4, $1.0
DATA counting<>+8(SB)/4, $2.0
DATA counting<>+12(SB)/4, $3.0
DATA counting<>+16(SB)/4, $4.0
DATA counting<>+20(SB)/4, $5.0
DATA counting<>+24(SB)/4, $6.0
DATA counting<>+28(SB)/4, $7.0
DATA counting<>+32(SB)/4, $8.0
GLOBL counting<>(SB), RODATA|NOPTR, $36

// func addRampAVX2(dst, src *float32, n int, gain, slope float32)
TEXT ·addRampAVX2(SB), NOSPLIT, $0-32
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS gain+24(FP), Y0
	VBROADCASTSS slope+28(FP), Y1
	VMOVUPS      counting<>(SB), Y2    // the index of each lane's sample
	VBROADCASTSS counting<>+32(SB), Y3
	JMP          more

eight:
	VMULPS  Y1, Y2, Y4
	VADDPS  Y0, Y4, Y4
	VMULPS  (SI), Y4, Y4
	VADDPS  (DI), Y4, Y4
	VMOVUPS Y4, (DI)
	VADDPS  Y3, Y2, Y2
	ADDQ    $32, SI
	ADDQ    $32, DI

more:
	SUBQ $8, CX
	JGE  eight
	ADDQ $8, CX
	JZ   done

one:
	VMULSS X1, X2, X4
	VADDSS X0, X4, X4
	VMULSS (SI), X4, X4
	VADDSS (DI), X4, X4
	VMOVSS X4, (DI)
	VADDSS counting<>+4(SB), X2, X2
	ADDQ   $4, SI
	ADDQ   $4, DI
	DECQ   CX
	JNZ    one

done:
	VZEROUPPER
	RET

// func resampleAVX2(dst *float32, n int, src, table *float32, rowBytes, phases int, at, step, accel int64)
// It makes four samples at a time, so that they share the horizontal sums.
TEXT ·resampleAVX2(SB), NOSPLIT, $0-72
	MOVQ dst+0(FP), DI
	MOVQ n+8(FP), R15
	MOVQ src+16(FP), R14
	MOVQ at+48(FP), R12
	MOVQ step+56(FP), R13

// LOCATE points at the samples and the taps for the position in R12, then moves
// it on by the step in R13.
#define LOCATE(samples, taps) \
	MOVQ  R12, samples;             \
	SHRQ  $32, samples;             \
	LEAQ  (R14)(samples*4), samples; \
	MOVL  R12, taps;                \
	IMULQ phases+40(FP), taps;      \
	SHRQ  $32, taps;                \
	IMULQ rowBytes+32(FP), taps;    \
	ADDQ  table+24(FP), taps;       \
	ADDQ  R13, R12;                 \
	ADDQ  accel+64(FP), R13

#define PRODUCT(samples, taps, sum) \
	VMOVUPS (taps)(SI*1), Y4;        \
	VMULPS  (samples)(SI*1), Y4, Y4; \
	VADDPS  Y4, sum, sum

four:
	LOCATE(AX, R8)
	LOCATE(BX, R9)
	LOCATE(CX, R10)
	LOCATE(DX, R11)
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	XORL   SI, SI

taps:
	PRODUCT(AX, R8, Y0)
	PRODUCT(BX, R9, Y1)
	PRODUCT(CX, R10, Y2)
	PRODUCT(DX, R11, Y3)
	ADDQ $32, SI
	CMPQ SI, rowBytes+32(FP)
	JLT  taps

	VHADDPS      Y1, Y0, Y0
	VHADDPS      Y3, Y2, Y2
	VHADDPS      Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VMOVUPS      X0, (DI)
	ADDQ         $16, DI
	SUBQ         $4, R15
	JNZ          four
	VZEROUPPER
	RET

// PAIR adds the samples k before and k+1 after to the sums half (Y1), even (Y2) and odd (Y3).
#define PAIR(k) \
	VMOVUPS      (-4*k)(SI), Y4;      \
	VADDPS       (4*k+4)(SI), Y4, Y5; \
	VSUBPS       (4*k+4)(SI), Y4, Y4; \
	VBROADCASTSS (12*k)(DX), Y6;      \
	VMULPS       Y5, Y6, Y6;          \
	VADDPS       Y6, Y1, Y1;          \
	VBROADCASTSS (12*k+4)(DX), Y6;    \
	VMULPS       Y5, Y6, Y6;          \
	VADDPS       Y6, Y2, Y2;          \
	VBROADCASTSS (12*k+8)(DX), Y6;    \
	VMULPS       Y4, Y6, Y6;          \
	VADDPS       Y6, Y3, Y3

// func truePeakAVX2(src *float32, n int, taps *peakTaps) float32
TEXT ·truePeakAVX2(SB), NOSPLIT, $0-28
	MOVQ     src+0(FP), SI
	MOVQ     n+8(FP), CX
	MOVQ     taps+16(FP), DX
	VXORPS   Y0, Y0, Y0
	VPCMPEQD Y7, Y7, Y7
	VPSRLD   $1, Y7, Y7     // all but the sign

eight:
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	PAIR(0)
	PAIR(1)
	PAIR(2)
	PAIR(3)
	PAIR(4)
	PAIR(5)
	VANDPS (SI), Y7, Y4
	VANDPS Y7, Y1, Y1
	VANDPS Y7, Y2, Y2
	VANDPS Y7, Y3, Y3
	VADDPS Y3, Y2, Y2
	VMAXPS Y4, Y1, Y1
	VMAXPS Y2, Y1, Y1
	VMAXPS Y1, Y0, Y0
	ADDQ   $32, SI
	SUBQ   $8, CX
	JNZ    eight

	VEXTRACTF128 $1, Y0, X1
	VMAXPS       X1, X0, X0
	VMOVHLPS     X0, X0, X1
	VMAXPS       X1, X0, X0
	VMOVSHDUP    X0, X1
	VMAXSS       X1, X0, X0
	VMOVSS       X0, ret+24(FP)
	VZEROUPPER
	RET

// func weighAVX2(w *weighting, left, right *float32, n int, coefficients *[7]float64) float64
// The two lanes are the two channels.
TEXT ·weighAVX2(SB), NOSPLIT, $0-48
	MOVQ     w+0(FP), DI
	MOVQ     left+8(FP), AX
	MOVQ     right+16(FP), BX
	MOVQ     n+24(FP), CX
	MOVQ     coefficients+32(FP), DX
	VMOVDDUP (DX), X8
	VMOVDDUP 8(DX), X9
	VMOVDDUP 16(DX), X10
	VMOVDDUP 24(DX), X11
	VMOVDDUP 32(DX), X12
	VMOVDDUP 40(DX), X13
	VMOVDDUP 48(DX), X14
	VMOVUPD  (DI), X0    // s1
	VMOVUPD  16(DI), X1  // s2
	VMOVUPD  32(DI), X2  // h1
	VMOVUPD  48(DI), X3  // h2
	VXORPD   X4, X4, X4  // sum
	XORL     SI, SI

frame:
	VMOVSS    (AX)(SI*4), X5
	VINSERTPS $0x10, (BX)(SI*4), X5, X5
	VCVTPS2PD X5, X5
	VMULPD    X8, X1, X6
	VSUBPD    X6, X5, X5
	VMULPD    X9, X0, X6
	VSUBPD    X6, X5, X5  // s
	VMULPD    X10, X1, X6
	VMULPD    X11, X0, X7
	VADDPD    X7, X6, X6
	VMULPD    X12, X5, X7
	VADDPD    X7, X6, X6  // shelved
	VMOVAPD   X0, X1
	VMOVAPD   X5, X0
	VMULPD    X13, X3, X7
	VSUBPD    X7, X6, X6
	VMULPD    X14, X2, X7
	VSUBPD    X7, X6, X6  // h
	VSUBPD    X2, X6, X5
	VSUBPD    X3, X2, X7
	VSUBPD    X7, X5, X5  // y
	VMULPD    X5, X5, X5
	VADDPD    X5, X4, X4
	VMOVAPD   X2, X3
	VMOVAPD   X6, X2
	INCQ      SI
	CMPQ      SI, CX
	JLT       frame

	VMOVUPD X0, (DI)
	VMOVUPD X1, 16(DI)
	VMOVUPD X2, 32(DI)
	VMOVUPD X3, 48(DI)
	VHADDPD X4, X4, X4
	VMOVSD  X4, ret+40(FP)
	RET
