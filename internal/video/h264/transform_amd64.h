// What the AVX2 kernels that transform and quantize share. Throughout, AX points to the vectorConstants.

// FORWARD transforms across Y0 to Y3.
#define FORWARD \
	VPADDW Y3, Y0, Y4; \
	VPSUBW Y3, Y0, Y3; \
	VPADDW Y2, Y1, Y5; \
	VPSUBW Y2, Y1, Y6; \
	VPADDW Y5, Y4, Y0; \
	VPSUBW Y5, Y4, Y2; \
	VPADDW Y3, Y3, Y1; \
	VPADDW Y6, Y1, Y1; \
	VPADDW Y6, Y6, Y6; \
	VPSUBW Y6, Y3, Y3

#define INVERSE \
	VPADDW Y2, Y0, Y4; \
	VPSUBW Y2, Y0, Y5; \
	VPSRAW $1, Y3, Y6; \
	VPADDW Y1, Y6, Y6; \
	VPSRAW $1, Y1, Y1; \
	VPSUBW Y3, Y1, Y7; \
	VPADDW Y6, Y4, Y0; \
	VPADDW Y7, Y5, Y1; \
	VPSUBW Y7, Y5, Y2; \
	VPSUBW Y6, Y4, Y3

// SIZE turns the factors in `size` into the sizes of the coefficients in v.
#define SIZE(v, size) \
	VPABSW   v, Y7;      \
	VPSLLW   $2, Y7, Y7; \
	VPMULHUW Y7, size, size

// LEVEL turns the coefficients in v into levels, by the steps at BX. It takes their sizes in Y4 and their prices
// in Y5. It leaves the costs of the levels in Y5, of zeros in Y4, and the levels' sizes in Y6.
#define LEVEL(v) \
	VPADDW   steps_round(BX), Y4, Y6;            \
	VPSRLW   $4, Y6, Y6;                         \
	VPSIGNW  v, Y6, v;                           \
	VPSIGNW  Y6, Y5, Y5;                         \
	VPSLLW   $4, Y6, Y7;                         \
	VPSUBW   Y4, Y7, Y7;                         \
	VPMULLW  Y7, Y7, Y7;                         \
	VPADDW   Y7, Y5, Y5;                         \
	VPMINUW  vectorConstants_fifteen(AX), Y6, Y7; \
	VPSHUFB  Y7, Y15, Y7;                        \
	VPSLLW   $2, Y7, Y7;                         \
	VPADDW   Y7, Y5, Y5;                         \
	VPMINUW  vectorConstants_lowBytes(AX), Y4, Y4; \
	VPMULLW  Y4, Y4, Y4

// WHOLE quantizes a block that fills v.
#define WHOLE(v) \
	VMOVDQU steps_sizePrices(BX), Y15; \
	VMOVDQU steps_factor(BX), Y4;      \
	VMOVDQU steps_price(BX), Y5;       \
	SIZE(v, Y4);                       \
	LEVEL(v)

// SUM4 leaves the sum of each quadword's words in all four.
#define SUM4(v) \
	VPSHUFB  vectorConstants_swapWords(AX), v, Y7; \
	VPADDUSW Y7, v, v;                             \
	VPSHUFD  $0xb1, v, Y7;                         \
	VPADDUSW Y7, v, v

#define SUM16(v) \
	VPERMQ   $0x4e, v, Y7; \
	VPADDUSW Y7, v, v;     \
	VPSHUFD  $0x4e, v, Y7; \
	VPADDUSW Y7, v, v;     \
	SUM4(v)

// MASK sets DX to the mask of the block in v.
#define MASK(v) \
	VPACKSSWB v, v, Y7;               \
	VPERMQ    $0x88, Y7, Y7;          \
	VPSHUFB   steps_scan(BX), X7, X7; \
	VPXOR     X6, X6, X6;             \
	VPCMPEQB  X6, X7, X7;             \
	VPMOVMSKB X7, DX;                 \
	XORL      $0xffff, DX

// BLOCK is quantizeBlock for Y0. It leaves the cost in CX and the mask in DX.
#define BLOCK \
	WHOLE(Y0);                             \
	SUM16(Y4);                             \
	SUM16(Y5);                             \
	VPADDW   steps_blockPrice(BX), Y5, Y5; \
	VPMINUW  Y4, Y5, Y5;                   \
	VPCMPEQW Y4, Y5, Y4;                   \
	VPANDN   Y0, Y4, Y0;                   \
	VPEXTRW  $0, X5, CX;                   \
	MASK(Y0)

// BUTTERFLY adds and subtracts the words of v that lie 1<<n apart, given v with those swapped in Y7.
#define BUTTERFLY(n, v) \
	VPSIGNW (vectorConstants_signs+32*n)(AX), v, v; \
	VPADDW  Y7, v, v

#define HADAMARD_2X2(v) \
	VPSHUFB vectorConstants_swapWords(AX), v, Y7; \
	BUTTERFLY(0, v);                              \
	VPSHUFD $0x4e, v, Y7;                         \
	BUTTERFLY(2, v)

// HADAMARD_REST makes a 4x4 transform of a 2x2 one.
#define HADAMARD_REST(v) \
	VPSHUFD $0xb1, v, Y7; \
	BUTTERFLY(1, v);      \
	VPERMQ  $0x4e, v, Y7; \
	BUTTERFLY(3, v)

// LOAD_4X4 gathers four rows of four bytes. It changes R10.
#define LOAD_4X4(from, stride, v) \
	LEAQ    (from)(stride*2), R10;       \
	VMOVD   (from), v;                   \
	VPINSRD $1, (from)(stride*1), v, v;  \
	VPINSRD $2, (R10), v, v;             \
	VPINSRD $3, (R10)(stride*1), v, v

// STORE_4X4 adds the differences in 64ths in Y0 to the words in Y1, and stores four rows at DI.
#define STORE_4X4(stride) \
	VPMULHRSW    vectorConstants_sixtyFourth(AX), Y0, Y0; \
	VPADDW       Y1, Y0, Y0;                              \
	VPACKUSWB    Y0, Y0, Y0;                              \
	VEXTRACTI128 $1, Y0, X1;                              \
	LEAQ         (DI)(stride*2), R10;                     \
	VMOVD        X0, (DI);                                \
	VPEXTRD      $1, X0, (DI)(stride*1);                  \
	VMOVD        X1, (R10);                               \
	VPEXTRD      $1, X1, (R10)(stride*1)
