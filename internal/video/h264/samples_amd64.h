// What the AVX2 kernels that read and compare rows share.

// TWO_ROWS loads the next two rows of a plane.
#define TWO_ROWS(p, stride, x, y) \
	VMOVDQU     (p), x;                   \
	VINSERTI128 $1, (p)(stride*1), y, y;  \
	LEAQ        (p)(stride*2), p

// TOTAL adds up the quadwords of Y0, a doubleword at a time, into AX.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VMOVQ        X0, AX
