// Arithmetic on eight pixels at once, shared by the kernels.

// SPLAT fills each 32-bit lane of y, whose low half is x, with a constant. It spoils AX.
#define SPLAT(value, x, y) \
	MOVL         $(value), AX \
	VMOVD        AX, x        \
	VPBROADCASTD x, y

// PIXEL_CONSTANTS sets Y12 to Y14, which the macros below need.
#define PIXEL_CONSTANTS \
	SPLAT(0x00ff00ff, X12, Y12) \
	SPLAT(0x00800080, X13, Y13) \
	SPLAT(0x01010101, X14, Y14)

// SCALE multiplies the red and blue of p by the 16-bit lanes of even, and its
// green and alpha by those of odd, and divides by 255, rounding. It spoils t.
#define SCALE(p, even, odd, t) \
	VPSRLW   $8, p, t   \
	VPAND    Y12, p, p  \
	VPMULLW  even, p, p \
	VPMULLW  odd, t, t  \
	VPADDW   Y13, p, p  \
	VPADDW   Y13, t, t  \
	VPMULHUW Y14, p, p  \
	VPMULHUW Y14, t, t  \
	VPSLLW   $8, t, t   \
	VPOR     t, p, p

// CLEARNESS sets both 16-bit lanes of each pixel of out to 255 less the alpha of p.
#define CLEARNESS(p, out) \
	VPSHUFB ·alphaShuffle(SB), p, out \
	VPXOR   Y12, out, out

// OVER lays p, whose CLEARNESS is clear, over dst. It spoils t.
#define OVER(p, clear, dst, t) \
	SCALE(dst, clear, clear, t) \
	VPADDUSB p, dst, dst

// BLOCK_ARGUMENTS loads what most kernels start with: DI and R8 are the
// destination and its stride, SI and R9 the source and its stride, CX the width
// and DX the height. Strides are in bytes.
#define BLOCK_ARGUMENTS \
	MOVQ dst+0(FP), DI        \
	MOVQ dstStride+8(FP), R8  \
	MOVQ src+16(FP), SI       \
	MOVQ srcStride+24(FP), R9 \
	MOVQ width+32(FP), CX     \
	MOVQ height+40(FP), DX    \
	SHLQ $2, R8               \
	SHLQ $2, R9

// LAST_VECTOR turns the width in CX into the byte offset of a row's last
// vector, and sets the lanes of Y11 that lie within the row. It spoils AX.
#define LAST_VECTOR \
	LEAQ         -1(CX), AX                \
	ANDQ         $-8, AX                   \
	SUBQ         AX, CX                    \
	VMOVD        CX, X11                   \
	VPBROADCASTD X11, Y11                  \
	VPCMPGTD     ·laneNumbers(SB), Y11, Y11 \
	LEAQ         (AX*4), CX

#define NEXT_ROW(label) \
	ADDQ R8, DI \
	ADDQ R9, SI \
	DECQ DX     \
	JNZ  label
