//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A vector holds a float64 for each fragment of a quad. Throughout, SI is the quad, BX
// its shape, and CX the number of quads that are left.

#define NEXT_QUAD \
	ADDQ $quad__size, SI; \
	DECQ CX; \
	JNE  loop; \
	VZEROUPPER; \
	RET

// PLANE evaluates a plane at the x in Y0 and the y in Y1, and leaves its slopes in Y2 and Y3.
#define PLANE(offset, into) \
	VBROADCASTSD (offset+plane_at0)(BX), into; \
	VBROADCASTSD (offset+plane_dx)(BX), Y2; \
	VBROADCASTSD (offset+plane_dy)(BX), Y3; \
	VMULPD       Y0, Y2, Y4; \
	VADDPD       Y4, into, into; \
	VMULPD       Y1, Y3, Y4; \
	VADDPD       Y4, into, into

// FROM_ORIGIN spreads the position in X0 over Y0 and Y1, as measured from the shape's origin.
#define FROM_ORIGIN \
	VSUBPD  shape_originX(BX), X0, X0; \
	VPERMPD $0x55, Y0, Y1; \
	VPERMPD $0, Y0, Y0

// ACROSS steps a plane's value from the first fragment to the others: down, and then right.
#define ACROSS(offset, into) \
	PLANE(offset, into); \
	VADDPD   Y3, into, Y3; \
	VBLENDPD $0xc, Y3, into, into; \
	VADDPD   Y2, into, Y2; \
	VBLENDPD $0xa, Y2, into, into

// func weighCentersVector(out *weights, quads *quad, n int, linear bool)
TEXT ·weighCentersVector(SB), NOSPLIT, $0-25
	MOVQ         out+0(FP), DI
	MOVQ         quads+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVBLZX      linear+24(FP), DX
	MOVQ         $0x3ff0000000000000, AX // 1
	VMOVQ        AX, X14
	VBROADCASTSD X14, Y14
	MOVQ         $0x3fe0000000000000, AX // 0.5
	VMOVQ        AX, X13
	VMOVDDUP     X13, X13

loop:
	MOVQ      quad_shape(SI), BX
	VCVTDQ2PD quad_x(SI), X0
	VADDPD    X13, X0, X0
	FROM_ORIGIN
	ACROSS(shape_second, Y5)
	ACROSS(shape_third, Y6)
	MOVBLZX   shape_affine(BX), AX
	ORL       DX, AX
	JEQ       perspective
	VBROADCASTSD (shape_w+8)(BX), Y7
	VBROADCASTSD (shape_w+16)(BX), Y8

scale:
	VMULPD  Y7, Y5, Y5
	VMULPD  Y8, Y6, Y6
	VMOVUPD Y5, weights_second(DI)
	VMOVUPD Y6, weights_third(DI)
	ADDQ    $weights__size, DI
	NEXT_QUAD

perspective:
	ACROSS(shape_divisor, Y7)
	VDIVPD  Y7, Y14, Y7
	VMOVAPD Y7, Y8
	JMP     scale

// CORNER loads the bits of varying DX at one corner, and spreads its value over a vector.
#define CORNER(corner, bits, x, y) \
	MOVQ         (shape_varyings+24*corner)(BX), AX; \
	VBROADCASTSS (AX)(DX*4), x; \
	MOVL         (AX)(DX*4), bits; \
	VCVTPS2PD    x, y

// func interpolateVector(row *uint32, quads *quad, n int, weights *weights, k int)
TEXT ·interpolateVector(SB), NOSPLIT, $0-40
	MOVQ row+0(FP), DI
	MOVQ quads+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ weights+24(FP), R8
	MOVQ k+32(FP), DX
	XORL BX, BX

loop:
	CMPQ BX, quad_shape(SI)
	JNE  shape

quad:
	TESTL      R10, R10
	JEQ        store
	VMULPD     weights_second(R8), Y1, Y3
	VMULPD     weights_third(R8), Y2, Y4
	VADDPD     Y3, Y0, Y3
	VADDPD     Y4, Y3, Y3
	VCVTPD2PSY Y3, X5

store:
	VMOVUPS X5, (DI)
	ADDQ    $16, DI
	ADDQ    $weights__size, R8
	NEXT_QUAD

	// R10 is 0 if the corners are equal, and then X5 keeps their word.
shape:
	MOVQ         quad_shape(SI), BX
	CORNER(0, R9, X0, Y0)
	CORNER(1, R10, X1, Y1)
	CORNER(2, R11, X2, Y2)
	VSUBPD       Y0, Y1, Y1
	VSUBPD       Y0, Y2, Y2
	VMOVD        R9, X5
	VPBROADCASTD X5, X5
	XORL         R9, R10
	XORL         R9, R11
	ORL          R11, R10
	JMP          quad

// func testDepthVector(t *depthTest, quads *quad, n int)
TEXT ·testDepthVector(SB), NOSPLIT, $0-24
	MOVQ         t+0(FP), DI
	MOVQ         quads+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS depthTest_near(DI), X8
	VBROADCASTSS depthTest_far(DI), X9
	VBROADCASTSS depthTest_passLess(DI), X10
	VBROADCASTSS depthTest_passEqual(DI), X11
	VBROADCASTSS depthTest_passGreater(DI), X12
	VBROADCASTSS depthTest_writes(DI), X13

	// R8 is the quad's first sample, Y5 the depth at its corner, X6 its coverage in each
	// word, and X14 the bits of the samples that have passed.
loop:
	MOVQ         quad_shape(SI), BX
	MOVLQSX      quad_y(SI), R8
	IMULQ        (depthTest_grid+grid_row)(DI), R8
	MOVLQSX      quad_x(SI), AX
	IMULQ        (depthTest_grid+grid_pixel)(DI), AX
	ADDQ         AX, R8
	ADDQ         (depthTest_grid+grid_data)(DI), R8
	VCVTDQ2PD    quad_x(SI), X0
	FROM_ORIGIN
	PLANE(shape_depth, Y5)
	VPBROADCASTW quad_coverage(SI), X6
	VPXOR        X14, X14, X14
	LEAQ         depthTest_groups(DI), R9
	MOVQ         depthTest_groupCount(DI), DX

group:
	VMULPD     sampleGroup_x(R9), Y2, Y0
	VMULPD     sampleGroup_y(R9), Y3, Y1
	VADDPD     Y1, Y0, Y0
	VADDPD     Y0, Y5, Y0
	VCVTPD2PSY Y0, X0
	VMAXPS     X8, X0, X0                      // which gives near for NaN
	VMINPS     X0, X9, X0
	MOVQ       sampleGroup_pairs(R9), R10
	MOVQ       (sampleGroup_pairs+8)(R9), R11
	VMOVQ      (R8)(R10*1), X1
	VMOVHPS    (R8)(R11*1), X1, X1

	VCMPPS    $1, X1, X0, X4
	VBLENDVPS X4, X10, X11, X7
	VCMPPS    $1, X0, X1, X4
	VBLENDVPS X4, X12, X7, X7
	VPAND     sampleGroup_bits(R9), X6, X4
	VPAND     X4, X7, X7
	VPOR      X7, X14, X14

	VPAND     X13, X7, X7
	VPCMPEQD  sampleGroup_bits(R9), X7, X7
	VBLENDVPS X7, X0, X1, X1
	VPTEST    X7, X7
	JEQ       unchanged
	VMOVQ     X1, (R8)(R10*1)
	VMOVHPS   X1, (R8)(R11*1)

unchanged:
	ADDQ $sampleGroup__size, R9
	DECQ DX
	JNE  group

	VPSHUFD $0x0e, X14, X0
	VPOR    X0, X14, X14
	VMOVQ   X14, AX
	MOVQ    AX, DX
	SHRQ    $32, DX
	ORL     DX, AX
	MOVW    AX, quad_coverage(SI)
	NEXT_QUAD
