//go:build amd64 && !purego

// The BMI2 twin of the kernel in cabac.go.

#include "go_asm.h"
#include "textflag.h"

// func encodeBinsBMI2(c *arithmeticCoder, bins *bin, n int)
TEXT ·encodeBinsBMI2(SB), NOSPLIT, $0-24
	MOVQ c+0(FP), R8
	MOVQ bins+8(FP), R14
	MOVQ n+16(FP), SI
	MOVQ SI, R15                          // counts the bins
	LEAQ (R14)(SI*4), R14
	NEGQ SI
	MOVQ arithmeticCoder_next(R8), R9
	MOVL arithmeticCoder_width(R8), R10
	MOVQ arithmeticCoder_low(R8), R11
	MOVQ arithmeticCoder_pending(R8), R13
	SUBQ $32, R13                         // negative until a word is full

loop:
	MOVWLZX (R14)(SI*4), AX
	MOVL    AX, BX
	ANDL    $0x3fe, BX
	MOVL    AX, DX
	ANDL    $1, DX
	LEAQ    (R9)(DX*8), DI
	MOVQ    arithmeticCoder_contexts(R8)(BX*4), CX
	MOVWLZX arithmeticCoder_contexts(R8)(BX*4), R12
	MOVBLZX (arithmeticCoder_contexts+2)(R8)(BX*4), DX
	XORL    AX, DX
	MOVQ    (DI)(R12*8), R12
	MOVQ    R12, arithmeticCoder_contexts(R8)(BX*4)

	RORXL   $26, R10, BX
	ANDL    $24, BX
	SHRXQ   BX, CX, CX
	ANDL    $(0xff<<const_widthShift), CX
	SUBL    CX, R10
	RORXL   $const_widthShift, R10, BX
	ADDQ    R11, BX
	TESTB   $1, DL
	CMOVLNE CX, R10
	CMOVQNE BX, R11
	LZCNTL  R10, CX
	SHLXL   CX, R10, R10

	MOVL    AX, DX
	SHRL    $12, DX
	MOVWLZX 2(R14)(SI*4), AX
	RORXL   $const_widthShift, R10, BX
	IMULL   BX, AX
	ADDQ    DX, R15
	ADDL    DX, CX
	SHLXQ   CX, R11, R11
	ADDQ    AX, R11
	ADDQ    CX, R13
	JPL     emit

next:
	INCQ SI
	JNZ  loop
	ADDQ $32, R13
	MOVL R10, arithmeticCoder_width(R8)
	MOVQ R11, arithmeticCoder_low(R8)
	MOVQ R13, arithmeticCoder_pending(R8)
	ADDQ R15, arithmeticCoder_bins(R8)
	RET

emit:
	LEAQ  9(R13), CX
	SHRXQ CX, R11, AX
	BZHIQ CX, R11, R11
	MOVQ  arithmeticCoder_words(R8), DI
	MOVQ  (arithmeticCoder_words+8)(R8), BX
	MOVQ  AX, (DI)(BX*8)
	INCQ  (arithmeticCoder_words+8)(R8)
	SUBQ  $32, R13
	JMP   next
