//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "../lane/neon_arm64.h"

// Two vectors hold a float64 for each fragment of a quad: the upper row, and the lower.
// Throughout, R1 is the quad, R3 its shape, and R2 the number of quads that are left.

#define NEXT_QUAD \
	ADD  $quad__size, R1; \
	SUBS $1, R2; \
	BNE  loop; \
	RET

// POSITION puts the quad's x and y in R4 and R5, and as floats in F0 and F1.
#define POSITION \
	MOVD    quad_shape(R1), R3; \
	MOVW    quad_x(R1), R4; \
	MOVW    quad_y(R1), R5; \
	SCVTFWD R4, F0; \
	SCVTFWD R5, F1

#define FROM_ORIGIN \
	FLDPD shape_originX(R3), (F2, F3); \
	FSUBD F2, F0; \
	FSUBD F3, F1

// PLANE evaluates a plane at F0 and F1, and leaves its slopes in F2 and F3.
#define PLANE(offset, into) \
	FMOVD (offset+plane_at0)(R3), into; \
	FLDPD (offset+plane_dx)(R3), (F2, F3); \
	FMULD F0, F2, F4; \
	FADDD F4, into; \
	FMULD F1, F3, F4; \
	FADDD F4, into

// ACROSS steps a plane's value from the first fragment to the others: down, and then right.
#define ACROSS(offset, upper, lower, upperVector, lowerVector) \
	PLANE(offset, upper); \
	FADDD F3, upper, lower; \
	FADDD F2, upper, F4; \
	VMOV  V4.D[0], upperVector; \
	FADDD F2, lower, F4; \
	VMOV  V4.D[0], lowerVector

// func weighCentersVector(out *weights, quads *quad, n int, linear bool)
TEXT ·weighCentersVector(SB), NOSPLIT, $0-25
	MOVD  out+0(FP), R0
	MOVD  quads+8(FP), R1
	MOVD  n+16(FP), R2
	MOVBU linear+24(FP), R6
	FMOVD $0.5, F30
	FMOVD $1.0, F31
	VDUP  V31.D[0], V31.D2

loop:
	POSITION
	FADDD F30, F0
	FADDD F30, F1
	FROM_ORIGIN
	ACROSS(shape_second, F16, F17, V16.D[1], V17.D[1])
	ACROSS(shape_third, F18, F19, V18.D[1], V19.D[1])
	MOVBU shape_affine(R3), R4
	ORR   R6, R4
	CBZ   R4, perspective
	ADD   $(shape_w+8), R3, R4
	VLD2R (R4), [V20.D2, V21.D2]
	N_FMUL_D(17, 17, 20)
	N_FMUL_D(18, 18, 21)

scale:
	N_FMUL_D(16, 16, 20)
	N_FMUL_D(19, 19, 21)
	VST1.P [V16.D2, V17.D2, V18.D2, V19.D2], 64(R0)
	NEXT_QUAD

perspective:
	ACROSS(shape_divisor, F20, F21, V20.D[1], V21.D[1])
	N_FDIV_D(20, 31, 20)
	N_FDIV_D(21, 31, 21)
	N_FMUL_D(17, 17, 21)
	N_FMUL_D(18, 18, 20)
	JMP scale

// CORNER loads the bits of varying R5 at one corner, and spreads its value over a vector.
#define CORNER(corner, bits, float, element, vector) \
	MOVD   (shape_varyings+24*corner)(R3), bits; \
	MOVWU  (bits)(R5<<2), bits; \
	FMOVS  bits, float; \
	FCVTSD float, float; \
	VDUP   element, vector

// func interpolateVector(row *uint32, quads *quad, n int, weights *weights, k int)
TEXT ·interpolateVector(SB), NOSPLIT, $0-40
	MOVD row+0(FP), R0
	MOVD quads+8(FP), R1
	MOVD n+16(FP), R2
	MOVD weights+24(FP), R4
	MOVD k+32(FP), R5
	MOVD $0, R3

loop:
	MOVD quad_shape(R1), R6
	CMP  R6, R3
	BNE  shape

quad:
	CBZ  R8, store
	VLD1 (R4), [V16.D2, V17.D2, V18.D2, V19.D2]
	N_FMUL_D(16, 16, 1)
	N_FMUL_D(17, 17, 1)
	N_FMUL_D(18, 18, 2)
	N_FMUL_D(19, 19, 2)
	N_FADD_D(16, 0, 16)
	N_FADD_D(17, 0, 17)
	N_FADD_D(16, 16, 18)
	N_FADD_D(17, 17, 19)
	N_FCVTN_D(5, 16)
	N_FCVTN2_D(5, 17)

store:
	VST1.P [V5.S4], 16(R0)
	ADD    $weights__size, R4
	NEXT_QUAD

	// R8 is 0 if the corners are equal, and then V5 keeps their word.
shape:
	MOVD R6, R3
	CORNER(0, R7, F0, V0.D[0], V0.D2)
	CORNER(1, R8, F1, V1.D[0], V1.D2)
	CORNER(2, R9, F2, V2.D[0], V2.D2)
	N_FSUB_D(1, 1, 0)
	N_FSUB_D(2, 2, 0)
	VDUP R7, V5.S4
	EOR  R7, R8
	EOR  R7, R9
	ORR  R9, R8
	JMP  quad

#define SPREAD(field, vector) \
	MOVWU field(R0), R4; \
	VDUP  R4, vector

// func testDepthVector(t *depthTest, quads *quad, n int)
TEXT ·testDepthVector(SB), NOSPLIT, $0-24
	MOVD t+0(FP), R0
	MOVD quads+8(FP), R1
	MOVD n+16(FP), R2
	SPREAD(depthTest_near, V24.S4)
	SPREAD(depthTest_far, V25.S4)
	SPREAD(depthTest_passLess, V26.S4)
	SPREAD(depthTest_passEqual, V27.S4)
	SPREAD(depthTest_passGreater, V28.S4)
	SPREAD(depthTest_writes, V29.S4)
	MOVD (depthTest_grid+grid_data)(R0), R12
	MOVD (depthTest_grid+grid_row)(R0), R13
	MOVD (depthTest_grid+grid_pixel)(R0), R14

	// R8 is the quad's first sample, V5 the depth at its corner, V6 its coverage in each
	// word, and V7 the bits of the samples that have passed.
loop:
	POSITION
	MADD  R4, R12, R14, R8
	MADD  R5, R8, R13, R8
	FROM_ORIGIN
	PLANE(shape_depth, F5)
	VDUP  V2.D[0], V2.D2
	VDUP  V3.D[0], V3.D2
	VDUP  V5.D[0], V5.D2
	MOVHU quad_coverage(R1), R4
	VDUP  R4, V6.S4
	N_EOR(7, 7, 7)
	ADD   $depthTest_groups, R0, R9
	MOVD  depthTest_groupCount(R0), R6

group:
	VLD1  (R9), [V16.D2, V17.D2, V18.D2, V19.D2] // x, and then y
	FMOVQ sampleGroup_bits(R9), F20
	LDP   sampleGroup_pairs(R9), (R10, R11)
	N_FMUL_D(16, 16, 2)
	N_FMUL_D(17, 17, 2)
	N_FMUL_D(18, 18, 3)
	N_FMUL_D(19, 19, 3)
	N_FADD_D(16, 16, 18)
	N_FADD_D(17, 17, 19)
	N_FADD_D(16, 5, 16)
	N_FADD_D(17, 5, 17)
	N_FCVTN_D(0, 16)
	N_FCVTN2_D(0, 17)
	N_FCMGT(4, 0, 24)
	N_BIF(0, 24, 4)
	N_FCMGT(4, 0, 25)
	N_BIT(0, 25, 4)
	ADD   R8, R10
	ADD   R8, R11
	FMOVD (R10), F1
	VLD1  (R11), V1.D[1]

	N_ORR(21, 27, 27)
	N_FCMGT(4, 1, 0)
	N_BIT(21, 26, 4)
	N_FCMGT(4, 0, 1)
	N_BIT(21, 28, 4)
	N_AND(20, 20, 6)
	N_AND(21, 21, 20)
	N_ORR(7, 7, 21)

	N_CMTST(4, 21, 29)
	N_BIT(1, 0, 4)
	N_UMAXV(4, 4)
	VMOV  V4.S[0], R4
	CBZ   R4, unchanged
	FMOVD F1, (R10)
	VST1  V1.D[1], (R11)

unchanged:
	ADD  $sampleGroup__size, R9
	SUBS $1, R6
	BNE  group

	N_ADDV(7, 7)
	VMOV V7.S[0], R4
	MOVH R4, quad_coverage(R1)
	NEXT_QUAD

// WHOLE_QUADS does move for each quad that is covered fully, with R8 at its upper pixels, R9
// the distance to its lower ones, and R0 at its words. It counts them in R10.
#define WHOLE_QUADS(move) \
	MOVD  grid_row(R3), R9; \
	MOVD  grid_data(R3), R3; \
	MOVD  $const_firstSamples, R11; \
	MOVD  $0, R10; \
loop: \
	MOVHU quad_coverage(R1), R4; \
	CMP   R11, R4; \
	BNE   done; \
	LDPW  quad_x(R1), (R4, R5); \
	MADD  R9, R3, R5, R8; \
	ADD   R4<<2, R8; \
	move; \
	ADD   $quad__size, R1; \
	ADD   $1, R10; \
	CMP   R2, R10; \
	BLT   loop; \
done:

#define GATHER MOVD (R8), R4; MOVD (R8)(R9), R5; STP.P (R4, R5), 16(R0)
#define SCATTER LDP.P 16(R0), (R4, R5); MOVD R4, (R8); MOVD R5, (R8)(R9)

// func gatherWholeVector(row *uint32, quads *quad, n int, pixels *grid) int
TEXT ·gatherWholeVector(SB), NOSPLIT, $0-40
	MOVD row+0(FP), R0
	MOVD quads+8(FP), R1
	MOVD n+16(FP), R2
	MOVD pixels+24(FP), R3
	WHOLE_QUADS(GATHER)
	MOVD R10, ret+32(FP)
	RET

// func scatterWholeVector(row *uint32, quads *quad, n int, pixels *grid) int
TEXT ·scatterWholeVector(SB), NOSPLIT, $0-40
	MOVD row+0(FP), R0
	MOVD quads+8(FP), R1
	MOVD n+16(FP), R2
	MOVD pixels+24(FP), R3
	WHOLE_QUADS(SCATTER)
	MOVD R10, ret+32(FP)
	RET
