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

// FROM_ORIGIN spreads the position in X0 over Y0 and Y1, as measured from the shape's origin.
#define FROM_ORIGIN \
	VSUBPD  shape_originX(BX), X0, X0; \
	VPERMPD $0x55, Y0, Y1; \
	VPERMPD $0, Y0, Y0

// SCRATCH points a register at aligned vectors in the frame, which has room for one more.
#define SCRATCH(into) \
	LEAQ 31(SP), into; \
	ANDQ $-32, into

// The quads of a row share most of their work. For each plane, R9 has these vectors: its
// value at the origin, its rise to the row, and the steps from the first fragment down and
// to the right. Where there is no step they hold -0, which changes nothing that it is added to.
#define AT0(i) (128*i)(R9)
#define TO_ROW(i) (128*i+32)(R9)
#define DOWN(i) (128*i+64)(R9)
#define RIGHT(i) (128*i+96)(R9)

// ROW prepares plane i for the y in Y1, and leaves its slope in a vector. Y15 is -0.
#define ROW(offset, i, dx) \
	VBROADCASTSD (offset+plane_at0)(BX), Y2; \
	VBROADCASTSD (offset+plane_dx)(BX), dx; \
	VBROADCASTSD (offset+plane_dy)(BX), Y3; \
	VMOVAPD      Y2, AT0(i); \
	VMULPD       Y1, Y3, Y2; \
	VMOVAPD      Y2, TO_ROW(i); \
	VBLENDPD     $0xc, Y3, Y15, Y2; \
	VMOVAPD      Y2, DOWN(i); \
	VBLENDPD     $0xa, dx, Y15, Y2; \
	VMOVAPD      Y2, RIGHT(i)

// ACROSS evaluates plane i at each fragment of the quad whose x is in Y0.
#define ACROSS(i, dx, into) \
	VMULPD Y0, dx, into; \
	VADDPD AT0(i), into, into; \
	VADDPD TO_ROW(i), into, into; \
	VADDPD DOWN(i), into, into; \
	VADDPD RIGHT(i), into, into

// func weighCentersVector(out *weights, quads *quad, n int, linear bool)
TEXT ·weighCentersVector(SB), 0, $416-25
	MOVQ         out+0(FP), DI
	MOVQ         quads+8(FP), SI
	MOVQ         n+16(FP), CX
	MOVBLZX      linear+24(FP), DX
	MOVQ         $0x3ff0000000000000, AX // 1
	VMOVQ        AX, X14
	VBROADCASTSD X14, Y14
	MOVQ         $0x3fe0000000000000, AX // 0.5
	VMOVQ        AX, X13
	VBROADCASTSD X13, Y13
	VPCMPEQD     Y15, Y15, Y15
	VPSLLQ       $63, Y15, Y15
	SCRATCH(R9)

	// R10 is the row's y, and R11 is 0 if it needs perspective correction. If not, Y7 and Y8
	// keep the scales of the weights. Y9 is the x of the origin.
row:
	MOVQ         quad_shape(SI), BX
	MOVL         quad_y(SI), R10
	VCVTDQ2PD    quad_x(SI), X0
	VADDPD       X13, X0, X0
	FROM_ORIGIN
	ROW(shape_second, 0, Y10)
	ROW(shape_third, 1, Y11)
	VBROADCASTSD shape_originX(BX), Y9
	VBROADCASTSD (shape_w+8)(BX), Y7
	VBROADCASTSD (shape_w+16)(BX), Y8
	MOVBLZX      shape_affine(BX), R11
	ORL          DX, R11
	JNE          weigh
	ROW(shape_divisor, 2, Y12)
	JMP          perspective

loop:
	CMPQ         BX, quad_shape(SI)
	JNE          row
	CMPL         R10, quad_y(SI)
	JNE          row
	VBROADCASTSS quad_x(SI), X0
	VCVTDQ2PD    X0, Y0
	VADDPD       Y13, Y0, Y0
	VSUBPD       Y9, Y0, Y0
	TESTL        R11, R11
	JNE          weigh

perspective:
	ACROSS(2, Y12, Y7)
	VDIVPD  Y7, Y14, Y7
	VMOVAPD Y7, Y8

weigh:
	ACROSS(0, Y10, Y5)
	ACROSS(1, Y11, Y6)
	VMULPD  Y7, Y5, Y5
	VMULPD  Y8, Y6, Y6
	VMOVUPD Y5, weights_second(DI)
	VMOVUPD Y6, weights_third(DI)
	ADDQ    $weights__size, DI
	NEXT_QUAD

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

// COMPARE sets a vector to whether each depth passes against the stored one.
#define COMPARE(depth, stored, scratch, less, equal, greater, into) \
	VCMPPS    $1, stored, depth, scratch; \
	VBLENDVPS scratch, less, equal, into; \
	VCMPPS    $1, depth, stored, scratch; \
	VBLENDVPS scratch, greater, into, into

// UNLESS_PAIR jumps unless two quads are left, and the second is to the right of the first,
// whose x and y are in R10. It must be of the same shape, and each must have four samples.
#define UNLESS_PAIR(label) \
	CMPQ CX, $2; \
	JLT  label; \
	LEAQ 2(R10), AX; \
	CMPQ AX, (quad__size+quad_x)(SI); \
	JNE  label; \
	CMPQ BX, (quad__size+quad_shape)(SI); \
	JNE  label; \
	CMPW quad_coverage(SI), $const_firstSamples; \
	JNE  label; \
	CMPW (quad__size+quad_coverage)(SI), $const_firstSamples; \
	JNE  label

// A pair of quads is four pixels of an upper row, and four of a lower one. These are the
// distances of their quads from the first, and their bits in the two masks side by side.
DATA pairColumns<>+0(SB)/8, $0
DATA pairColumns<>+8(SB)/8, $0x0000000200000002
GLOBL pairColumns<>(SB), RODATA|NOPTR, $16
DATA pairBits<>+0(SB)/8, $0x0000001000000001
DATA pairBits<>+8(SB)/8, $0x0010000000010000
DATA pairBits<>+16(SB)/8, $0x0000100000000100
DATA pairBits<>+24(SB)/8, $0x1000000001000000
GLOBL pairBits<>(SB), RODATA|NOPTR, $32

// The pairs of a row share these vectors.
#define ORIGIN 0(R12)
#define DEPTH_AT0 32(R12)
#define DEPTH_TO_ROW 64(R12)
#define UPPER_RISE 96(R12)
#define LOWER_RISE 128(R12)

// UNION leaves in AX the union of the words of X14.
#define UNION \
	VPSHUFD $0x0e, X14, X4; \
	VPOR    X4, X14, X14; \
	VMOVQ   X14, AX; \
	MOVQ    AX, DX; \
	SHRQ    $32, DX; \
	ORL     DX, AX

// RISE sets Y0 to the change in depth from a quad's corner to the samples of a group.
#define RISE(group) \
	VMULPD sampleGroup_x(group), Y2, Y0; \
	VMULPD sampleGroup_y(group), Y3, Y1; \
	VADDPD Y1, Y0, Y0

// func testDepthVector(t *depthTest, quads *quad, n int)
TEXT ·testDepthVector(SB), 0, $192-24
	MOVQ         t+0(FP), DI
	MOVQ         quads+8(FP), SI
	MOVQ         n+16(FP), CX
	VBROADCASTSS depthTest_near(DI), Y8
	VBROADCASTSS depthTest_far(DI), Y9
	VBROADCASTSS depthTest_passLess(DI), Y10
	VBROADCASTSS depthTest_passEqual(DI), Y11
	VBROADCASTSS depthTest_passGreater(DI), Y12
	VBROADCASTSS depthTest_writes(DI), Y13
	SCRATCH(R12)

	// R8 is the quad's first sample. Y5, Y2 and Y3 are the plane of depths, and Y4 is its
	// rise from the origin to the quad's row.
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
	VBROADCASTSD (shape_depth+plane_at0)(BX), Y5
	VBROADCASTSD (shape_depth+plane_dx)(BX), Y2
	VBROADCASTSD (shape_depth+plane_dy)(BX), Y3
	VMULPD       Y1, Y3, Y4
	LEAQ         depthTest_groups(DI), R9
	MOVQ         depthTest_groupCount(DI), DX
	CMPQ         DX, $1
	JNE          single
	MOVQ         quad_x(SI), R10
	UNLESS_PAIR(single)

	// Inside a large shape with one sample to a pixel, quads go two at a time.
	VBROADCASTSD shape_originX(BX), Y0
	VMOVAPD      Y0, ORIGIN
	VMOVAPD      Y5, DEPTH_AT0
	VMOVAPD      Y4, DEPTH_TO_ROW
	RISE(R9)
	VPERMPD      $0x44, Y0, Y1
	VMOVAPD      Y1, UPPER_RISE
	VPERMPD      $0xee, Y0, Y1
	VMOVAPD      Y1, LOWER_RISE
	MOVQ         (depthTest_grid+grid_row)(DI), R11

pair:
	VBROADCASTSS quad_x(SI), X0
	VPADDD       pairColumns<>(SB), X0, X0
	VCVTDQ2PD    X0, Y0
	VSUBPD       ORIGIN, Y0, Y0
	VMULPD       Y0, Y2, Y0
	VADDPD       DEPTH_AT0, Y0, Y0
	VADDPD       DEPTH_TO_ROW, Y0, Y0
	VADDPD       LOWER_RISE, Y0, Y1
	VADDPD       UPPER_RISE, Y0, Y0
	VCVTPD2PSY   Y0, X0
	VCVTPD2PSY   Y1, X1
	VINSERTF128  $1, X1, Y0, Y0
	VMAXPS       Y8, Y0, Y0
	VMINPS       Y0, Y9, Y0
	VMOVUPS      (R8), X1
	VINSERTF128  $1, (R8)(R11*1), Y1, Y1
	COMPARE(Y0, Y1, Y4, Y10, Y11, Y12, Y7)
	VMOVMSKPS    Y7, AX
	CMPL         AX, $0xff
	JEQ          tested
	VBLENDVPS    Y7, Y0, Y1, Y0
	VPAND        pairBits<>(SB), Y7, Y14
	VEXTRACTI128 $1, Y14, X4
	VPOR         X4, X14, X14
	UNION
	MOVW         AX, quad_coverage(SI)
	SHRL         $16, AX
	MOVW         AX, (quad__size+quad_coverage)(SI)

tested:
	VTESTPS      Y13, Y7
	JEQ          next
	VMOVUPS      X0, (R8)
	VEXTRACTF128 $1, Y0, (R8)(R11*1)

next:
	ADDQ $(2*quad__size), SI
	ADDQ $16, R8
	ADDQ $4, R10
	SUBQ $2, CX
	JEQ  done
	CMPQ R10, quad_x(SI)
	JNE  loop
	CMPQ BX, quad_shape(SI)
	JNE  loop
	UNLESS_PAIR(loop)
	JMP  pair

done:
	VZEROUPPER
	RET

	// Y5 becomes the depth at the quad's corner. X6 has its coverage in each word, and X14
	// the bits of the samples that have passed.
single:
	VMULPD       Y0, Y2, Y0
	VADDPD       Y0, Y5, Y5
	VADDPD       Y4, Y5, Y5
	VPBROADCASTW quad_coverage(SI), X6
	VPXOR        X14, X14, X14

group:
	RISE(R9)
	VADDPD     Y0, Y5, Y0
	VCVTPD2PSY Y0, X0
	VMAXPS     X8, X0, X0                      // which gives near for NaN
	VMINPS     X0, X9, X0
	MOVQ       sampleGroup_pairs(R9), R10
	MOVQ       (sampleGroup_pairs+8)(R9), R11
	VMOVQ      (R8)(R10*1), X1
	VMOVHPS    (R8)(R11*1), X1, X1

	COMPARE(X0, X1, X4, X10, X11, X12, X7)
	VPAND sampleGroup_bits(R9), X6, X4
	VPAND X4, X7, X7
	VPOR  X7, X14, X14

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

	UNION
	MOVW AX, quad_coverage(SI)
	NEXT_QUAD

// WHOLE_QUADS does move for each quad that is covered fully, with R8 at its upper pixels, R9
// the distance to its lower ones, and DI at its words. It counts them in DX.
#define WHOLE_QUADS(move) \
	MOVQ    grid_row(BX), R9; \
	MOVQ    grid_data(BX), BX; \
	XORL    DX, DX; \
loop: \
	CMPW    quad_coverage(SI), $const_firstSamples; \
	JNE     done; \
	MOVLQSX quad_y(SI), R8; \
	MOVLQSX quad_x(SI), AX; \
	IMULQ   R9, R8; \
	ADDQ    BX, R8; \
	LEAQ    (R8)(AX*4), R8; \
	move; \
	ADDQ    $16, DI; \
	ADDQ    $quad__size, SI; \
	INCQ    DX; \
	CMPQ    DX, CX; \
	JLT     loop; \
done:

#define GATHER MOVQ (R8), X0; MOVHPS (R8)(R9*1), X0; MOVUPS X0, (DI)
#define SCATTER MOVUPS (DI), X0; MOVQ X0, (R8); MOVHPS X0, (R8)(R9*1)

// func gatherWholeVector(row *uint32, quads *quad, n int, pixels *grid) int
TEXT ·gatherWholeVector(SB), NOSPLIT, $0-40
	MOVQ row+0(FP), DI
	MOVQ quads+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ pixels+24(FP), BX
	WHOLE_QUADS(GATHER)
	MOVQ DX, ret+32(FP)
	RET

// func scatterWholeVector(row *uint32, quads *quad, n int, pixels *grid) int
TEXT ·scatterWholeVector(SB), NOSPLIT, $0-40
	MOVQ row+0(FP), DI
	MOVQ quads+8(FP), SI
	MOVQ n+16(FP), CX
	MOVQ pixels+24(FP), BX
	WHOLE_QUADS(SCATTER)
	MOVQ DX, ret+32(FP)
	RET
