//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "loops_amd64.h"

// func runAVX2(u *Unit, code *Instr)
TEXT ·runAVX2(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ     u+0(FP), DI
	MOVQ     code+8(FP), SI
	MOVQ     Unit_regs(DI), R8
	VPXOR    Y13, Y13, Y13
	VPCMPEQD Y15, Y15, Y15
	VPSLLD   $31, Y15, Y14
	DISPATCH

KERNEL(const_stop, stop<>)
	MOVL Instr_Imm(SI), AX
	MOVL AX, Unit_stoppedAt(DI)
	VZEROUPPER
	RET

#define MOVE_(a, b, c) NOP
#define SELECT_(a, b, c) VMOVDQU c, Y6; VBLENDVPS Y6, b, a, a
#define AND_(a, b, c) VPAND b, a, a
#define OR_(a, b, c) VPOR b, a, a
#define XOR_(a, b, c) VPXOR b, a, a
#define SHL_(a, b, c) VPSLLVD b, a, a
#define SHRS_(a, b, c) VPSRAVD b, a, a
#define SHRU_(a, b, c) VPSRLVD b, a, a

UNARY(const_Move, move<>, MOVE_)
TERNARY(const_Select, select<>, SELECT_)
BINARY(const_And, and<>, AND_)
BINARY(const_Or, or<>, OR_)
BINARY(const_Xor, xor<>, XOR_)
BINARY(const_Shl, shl<>, SHL_)
BINARY(const_ShrS, shrS<>, SHRS_)
BINARY(const_ShrU, shrU<>, SHRU_)

#define ADDI_(a, b, c) VPADDD b, a, a
#define SUBI_(a, b, c) VPSUBD b, a, a
#define MULI_(a, b, c) VPMULLD b, a, a
#define MULADDI_(a, b, c) VPMULLD b, a, a; VPADDD c, a, a
#define MINS_(a, b, c) VPMINSD b, a, a
#define MINU_(a, b, c) VPMINUD b, a, a
#define MAXS_(a, b, c) VPMAXSD b, a, a
#define MAXU_(a, b, c) VPMAXUD b, a, a
#define CLAMPS_(a, b, c) VPMAXSD b, a, a; VPMINSD c, a, a

BINARY(const_AddI, addI<>, ADDI_)
BINARY(const_SubI, subI<>, SUBI_)
BINARY(const_MulI, mulI<>, MULI_)
TERNARY(const_MulAddI, mulAddI<>, MULADDI_)
BINARY(const_MinS, minS<>, MINS_)
BINARY(const_MinU, minU<>, MINU_)
BINARY(const_MaxS, maxS<>, MAXS_)
BINARY(const_MaxU, maxU<>, MAXU_)
TERNARY(const_ClampS, clampS<>, CLAMPS_)

// The instructions for a minimum and a maximum give a if either operand is NaN.
#define UNLESS_NAN(choose, a, b) \
	VMOVDQU   b, Y7; \
	VCMPPS    $3, a, a, Y6; \
	choose    a, Y7, a; \
	VBLENDVPS Y6, Y7, a, a

#define ADDF_(a, b, c) VADDPS b, a, a
#define SUBF_(a, b, c) VSUBPS b, a, a
#define MULF_(a, b, c) VMULPS b, a, a
#define DIVF_(a, b, c) VDIVPS b, a, a
#define MULADDF_(a, b, c) VMULPS b, a, a; VADDPS c, a, a
#define MULSUBF_(a, b, c) VMULPS b, a, a; VSUBPS c, a, a
#define SUBMULF_(a, b, c) VMULPS b, a, a; VMOVDQU c, Y6; VSUBPS a, Y6, a
#define MINF_(a, b, c) UNLESS_NAN(VMINPS, a, b)
#define MAXF_(a, b, c) UNLESS_NAN(VMAXPS, a, b)
#define CLAMPF_(a, b, c) MAXF_(a, b, c); MINF_(a, c, b)
#define LIMIT_(a, b, c) VMAXPS b, a, a; VMINPS c, a, a
#define MIX_(a, b, c) VMOVDQU b, Y6; VSUBPS a, Y6, Y6; VMULPS c, Y6, Y6; VADDPS Y6, a, a
#define SQRT_(a, b, c) VSQRTPS a, a
#define FLOOR_(a, b, c) VROUNDPS $9, a, a
#define CEIL_(a, b, c) VROUNDPS $10, a, a
#define TRUNC_(a, b, c) VROUNDPS $11, a, a
#define ROUND_(a, b, c) VROUNDPS $8, a, a

BINARY(const_AddF, addF<>, ADDF_)
BINARY(const_SubF, subF<>, SUBF_)
BINARY(const_MulF, mulF<>, MULF_)
BINARY(const_DivF, divF<>, DIVF_)
TERNARY(const_MulAddF, mulAddF<>, MULADDF_)
TERNARY(const_MulSubF, mulSubF<>, MULSUBF_)
TERNARY(const_SubMulF, subMulF<>, SUBMULF_)
BINARY(const_MinF, minF<>, MINF_)
BINARY(const_MaxF, maxF<>, MAXF_)
TERNARY(const_ClampF, clampF<>, CLAMPF_)
TERNARY(const_Limit, limit<>, LIMIT_)
TERNARY(const_Mix, mix<>, MIX_)
UNARY(const_Sqrt, sqrt<>, SQRT_)
UNARY(const_Floor, floor<>, FLOOR_)
UNARY(const_Ceil, ceil<>, CEIL_)
UNARY(const_Trunc, trunc<>, TRUNC_)
UNARY(const_Round, round<>, ROUND_)

// The series work on both vectors of a granule in step, since each is one long chain. R12
// is wideSeries, which has a vector for each word of the table.
#define CONSTANT(field, i) (8*(field+4*i))(R12)

#define HORNER(field, i, x0, x1, sum0, sum1) \
	VMULPS x0, sum0, sum0; \
	VMULPS x1, sum1, sum1; \
	VADDPS CONSTANT(field, i), sum0, sum0; \
	VADDPS CONSTANT(field, i), sum1, sum1

// HORNER5 takes the first five coefficients of a series.
#define HORNER5(field, x0, x1, sum0, sum1) \
	VMULPS CONSTANT(field, 0), x0, sum0; \
	VMULPS CONSTANT(field, 0), x1, sum1; \
	VADDPS CONSTANT(field, 1), sum0, sum0; \
	VADDPS CONSTANT(field, 1), sum1, sum1; \
	HORNER(field, 2, x0, x1, sum0, sum1); \
	HORNER(field, 3, x0, x1, sum0, sum1); \
	HORNER(field, 4, x0, x1, sum0, sum1)

// NEAREST sets Y2 and Y5 to the whole numbers nearest to Y0 and Y3 times a constant.
#define NEAREST(field) \
	VMULPS   CONSTANT(field, 0), Y0, Y2; \
	VMULPS   CONSTANT(field, 0), Y3, Y5; \
	VROUNDPS $8, Y2, Y2; \
	VROUNDPS $8, Y5, Y5

// REDUCE takes those numbers, times part i of a constant, from Y0 and Y3.
#define REDUCE(field, i) \
	VMULPS CONSTANT(field, i), Y2, Y6; \
	VMULPS CONSTANT(field, i), Y5, Y7; \
	VSUBPS Y6, Y0, Y0; \
	VSUBPS Y7, Y3, Y3

#define SCALE_(a, sum, n) VCVTTPS2DQ n, n; VPSLLD $23, n, n; VPADDD n, sum, a

// SCALED_EXP ends a loop that has left the arguments of scaledExp in Y0 and Y2, and Y3 and Y5.
#define SCALED_EXP \
	HORNER5(seriesTable_exp, Y0, Y3, Y1, Y4); \
	HORNER(seriesTable_exp, 5, Y0, Y3, Y1, Y4); \
	HORNER(seriesTable_exp, 6, Y0, Y3, Y1, Y4); \
	HORNER(seriesTable_exp, 7, Y0, Y3, Y1, Y4); \
	COMPUTE(SCALE_)

KERNEL(const_Exp, exp<>)
	MOVQ ·wideSeries(SB), R12
	DESTINATION
	OPERAND(Instr_A, R10, R13)

loop:
	FETCH(R10, R13, Y0, Y3)
	NEAREST(seriesTable_log2E)
	REDUCE(seriesTable_ln2Parts, 0)
	REDUCE(seriesTable_ln2Parts, 1)
	REDUCE(seriesTable_ln2Parts, 2)
	SCALED_EXP

KERNEL(const_Exp2, exp2<>)
	MOVQ ·wideSeries(SB), R12
	DESTINATION
	OPERAND(Instr_A, R10, R13)

loop:
	FETCH(R10, R13, Y0, Y3)
	VROUNDPS $8, Y0, Y2
	VROUNDPS $8, Y3, Y5
	VSUBPS   Y2, Y0, Y0
	VSUBPS   Y5, Y3, Y3
	VMULPS   CONSTANT(seriesTable_ln2, 0), Y0, Y0
	VMULPS   CONSTANT(seriesTable_ln2, 0), Y3, Y3
	SCALED_EXP

#define QUADRANT(b, turns) VCVTTPS2DQ turns, turns; VPADDD turns, b, b

#define CHOOSE_(sin, quadrant, cos) \
	VPSLLD    $31, quadrant, Y6; \
	VBLENDVPS Y6, cos, sin, sin; \
	VPSLLD    $30, quadrant, Y6; \
	VPAND     Y14, Y6, Y6; \
	VPXOR     Y6, sin, sin

KERNEL(const_Sine, sine<>)
	MOVQ ·wideSeries(SB), R12
	DESTINATION
	OPERAND(Instr_A, R10, R13)
	OPERAND(Instr_B, R11, R14)

loop:
	FETCH(R10, R13, Y0, Y3)
	FETCH(R11, R14, Y1, Y4)
	NEAREST(seriesTable_twoOverPi)
	REDUCE(seriesTable_halfPi, 0)
	REDUCE(seriesTable_halfPi, 1)
	REDUCE(seriesTable_halfPi, 2)
	QUADRANT(Y1, Y2)
	QUADRANT(Y4, Y5)
	VMULPS Y0, Y0, Y6
	VMULPS Y3, Y3, Y7
	HORNER5(seriesTable_sin, Y6, Y7, Y8, Y9)
	HORNER5(seriesTable_cos, Y6, Y7, Y2, Y5)
	HORNER(seriesTable_cos, 5, Y6, Y7, Y2, Y5)
	VMULPS Y8, Y0, Y0
	VMULPS Y9, Y3, Y3
	COMPUTE(CHOOSE_)

#define EQI_(a, b, c) VPCMPEQD b, a, a
#define NEI_(a, b, c) VPCMPEQD b, a, a; VPXOR Y15, a, a
#define LTS_(a, b, c) VMOVDQU b, Y6; VPCMPGTD a, Y6, a
#define LES_(a, b, c) VPCMPGTD b, a, a; VPXOR Y15, a, a
#define LEU_(a, b, c) VPMAXUD b, a, a; VPCMPEQD b, a, a
#define LTU_(a, b, c) VPMINUD b, a, a; VPCMPEQD b, a, a; VPXOR Y15, a, a
#define EQF_(a, b, c) VCMPPS $0, b, a, a
#define NEF_(a, b, c) VCMPPS $4, b, a, a
#define LTF_(a, b, c) VCMPPS $1, b, a, a
#define LEF_(a, b, c) VCMPPS $2, b, a, a
#define WITHIN_(a, b, c) VPANDN a, Y14, a; LEF_(a, b, c)

BINARY(const_EqI, eqI<>, EQI_)
BINARY(const_NeI, neI<>, NEI_)
BINARY(const_LtS, ltS<>, LTS_)
BINARY(const_LeS, leS<>, LES_)
BINARY(const_LeU, leU<>, LEU_)
BINARY(const_LtU, ltU<>, LTU_)
BINARY(const_EqF, eqF<>, EQF_)
BINARY(const_NeF, neF<>, NEF_)
BINARY(const_LtF, ltF<>, LTF_)
BINARY(const_LeF, leF<>, LEF_)
BINARY(const_Within, within<>, WITHIN_)

#define ROUNDF16_(a, b, c) VCVTPS2PH $0, a, X6; VCVTPH2PS X6, a
#define ADDH_(a, b, c) VADDPS b, a, a; ROUNDF16_(a, b, c)
#define SUBH_(a, b, c) VSUBPS b, a, a; ROUNDF16_(a, b, c)
#define MULH_(a, b, c) VMULPS b, a, a; ROUNDF16_(a, b, c)
#define MULADDH_(a, b, c) MULH_(a, b, c); ADDH_(a, c, b)
#define NARROWF16_(a, b, c) VCVTPS2PH $0, a, X6; VPMOVZXWD X6, a

// Packing works within each half of a vector, so the results are then drawn together.
#define WIDENF16_(a, b, c) \
	VPBLENDW  $0xaa, Y13, a, a; \
	VPACKUSDW a, a, a; \
	VPERMQ    $8, a, Y6; \
	VCVTPH2PS X6, a

UNARY(const_RoundF16, roundF16<>, ROUNDF16_)
BINARY(const_AddH, addH<>, ADDH_)
BINARY(const_SubH, subH<>, SUBH_)
BINARY(const_MulH, mulH<>, MULH_)
TERNARY(const_MulAddH, mulAddH<>, MULADDH_)
UNARY(const_WidenF16, widenF16<>, WIDENF16_)
UNARY(const_NarrowF16, narrowF16<>, NARROWF16_)

#define SPLAT(word, x, y) \
	MOVL         $word, AX; \
	VMOVD        AX, x; \
	VPBROADCASTD x, y

// The byte is multiplied by 1/255 in two parts, which rounds as a division does.
#define OVER_255(x) \
	VCVTDQ2PS   x, x; \
	VMULPS      Y12, x, Y6; \
	VFMADD213PS Y6, Y11, x

#define UNORM8_(a, b, c) \
	VPSRLVD b, a, a; \
	VPAND   Y10, a, a; \
	OVER_255(a)

KERNEL(const_Unorm8, unorm8<>)
	SPLAT(0xff, X10, Y10)
	SPLAT(const_over255High, X11, Y11)
	SPLAT(const_over255Low, X12, Y12)
	BINARY_LOOPS(UNORM8_)

// Adding 2**23 to the exact product rounds it to a whole number, in the lowest bits.
#define PACKUNORM8_(a, b, c) \
	VMAXPS      Y13, a, a; \
	VMINPS      Y10, a, a; \
	VFMADD213PS Y12, Y11, a; \
	VPXOR       Y12, a, a; \
	VPSLLVD     b, a, a; \
	VPOR        c, a, a

KERNEL(const_PackUnorm8, packUnorm8<>)
	SPLAT(const_float1, X10, Y10)
	SPLAT(const_float255, X11, Y11)
	SPLAT(const_float2To23, X12, Y12)
	TERNARY_LOOPS(PACKUNORM8_)

#define STOF_(a, b, c) VCVTDQ2PS a, a

UNARY(const_SToF, sToF<>, STOF_)

// Each half converts exactly, so only their sum rounds.
#define UTOF_(a, b, c) \
	VPSRLD    $16, a, Y6; \
	VPBLENDW  $0xaa, Y13, a, a; \
	VCVTDQ2PS Y6, Y6; \
	VCVTDQ2PS a, a; \
	VMULPS    Y10, Y6, Y6; \
	VADDPS    Y6, a, a

KERNEL(const_UToF, uToF<>)
	SPLAT(const_float65536, X10, Y10)
	UNARY_LOOPS(UTOF_)

// What is too negative converts to the least integer by itself.
#define FTOS_(a, b, c) \
	VCMPPS     $7, a, a, Y6; \
	VPAND      Y6, a, a; \
	VMINPS     Y10, a, a; \
	VCVTTPS2DQ a, a

KERNEL(const_FToS, fToS<>)
	SPLAT(const_floatMaxS, X10, Y10)
	UNARY_LOOPS(FTOS_)

// From 2**31 up the conversion gives the top bit alone, and a second one the rest.
#define FTOU_(a, b, c) \
	VMAXPS     Y13, a, a; \
	VMINPS     Y10, a, a; \
	VADDPS     Y11, a, Y6; \
	VCVTTPS2DQ a, a; \
	VCVTTPS2DQ Y6, Y6; \
	VPSRAD     $31, a, Y7; \
	VPAND      Y7, Y6, Y6; \
	VPOR       Y6, a, a

KERNEL(const_FToU, fToU<>)
	SPLAT(const_floatMaxU, X10, Y10)
	VCVTDQ2PS Y14, Y11 // -2**31
	UNARY_LOOPS(FTOU_)

DATA doubleBias<>(SB)/8, $0x41e0000000000000 // 2**31
GLOBL doubleBias<>(SB), RODATA|NOPTR, $8

// Integers are divided as doubles, whose quotient is never rounded up to a whole
// number. Unsigned ones are biased by 2**31 on the way in and out.
#define DIVIDE(a, b, half) \
	half(a, b, $0, X8); \
	half(a, b, $1, X6); \
	VINSERTI128 $1, X6, Y8, a

#define WIDEN(a, b, part) \
	VEXTRACTI128 part, a, X6; \
	VEXTRACTI128 part, b, X7; \
	VCVTDQ2PD    X6, Y6; \
	VCVTDQ2PD    X7, Y7

#define SIGNED_HALF(a, b, part, quotient) \
	WIDEN(a, b, part); \
	VDIVPD      Y7, Y6, Y6; \
	VCVTTPD2DQY Y6, quotient

#define UNSIGNED_HALF(a, b, part, quotient) \
	WIDEN(a, b, part); \
	VADDPD      Y9, Y6, Y6; \
	VADDPD      Y9, Y7, Y7; \
	VDIVPD      Y7, Y6, Y6; \
	VROUNDPD    $9, Y6, Y6; \
	VSUBPD      Y9, Y6, Y6; \
	VCVTTPD2DQY Y6, quotient

#define DIVS_(a, b, c) \
	VPCMPEQD Y13, b, c; \
	VPSUBD   c, b, b; \
	DIVIDE(a, b, SIGNED_HALF)

#define DIVU_(a, b, c) \
	VBROADCASTSD doubleBias<>(SB), Y9; \
	VPCMPEQD     Y13, b, c; \
	VPSUBD       c, b, b; \
	VPXOR        Y14, a, a; \
	VPXOR        Y14, b, b; \
	DIVIDE(a, b, UNSIGNED_HALF); \
	VPXOR        Y14, a, a

// The divider sets the pace, so blocks would gain nothing, and B and C are free to change.
#define DIVISION(op, name, body) \
	KERNEL(op, name); \
	DESTINATION; \
	OPERAND(Instr_A, R10, R13); \
	OPERAND(Instr_B, R11, R14); \
loop: \
	FETCH(R10, R13, Y0, Y3); \
	FETCH(R11, R14, Y1, Y4); \
	COMPUTE(body)

DIVISION(const_DivS, divS<>, DIVS_)
DIVISION(const_DivU, divU<>, DIVU_)

#define INDEX_(a, b, c) \
	VMOVDQU   b, Y7; \
	VPMAXUD   c, Y7, Y6; \
	VPCMPEQD  Y6, Y7, Y6; \
	VPMULLD   Y10, Y7, Y7; \
	VPADDD    Y7, a, a; \
	VBLENDVPS Y6, Y14, a, a

KERNEL(const_Index, index<>)
	VPBROADCASTD Instr_Imm(SI), Y10
	TERNARY_LOOPS(INDEX_)

// This shuffle keeps the first byte of each word, and zeroes the others.
DATA firstBytes<>+0(SB)/8, $0x8080800480808000
DATA firstBytes<>+8(SB)/8, $0x8080800c80808008
GLOBL firstBytes<>(SB), RODATA|NOPTR, $16

#define MIXUNORM8_(a, b, c) \
	VMOVDQU b, Y7; \
	VPSHUFB Y10, a, a; \
	VPSHUFB Y10, Y7, Y7; \
	OVER_255(a); \
	OVER_255(Y7); \
	VSUBPS  a, Y7, Y7; \
	VMULPS  c, Y7, Y7; \
	VADDPS  Y7, a, a

KERNEL(const_mixUnorm8, mixUnorm8<>)
	VBROADCASTI128 firstBytes<>(SB), Y10
	VPBROADCASTD   Instr_Imm(SI), Y11
	VPADDD         Y11, Y10, Y10
	SPLAT(const_over255High, X11, Y11)
	SPLAT(const_over255Low, X12, Y12)
	TERNARY_LOOPS(MIXUNORM8_)

// The shifts that take the bit of each lane of a granule to the sign of a word.
DATA bitToSign<>+0(SB)/8, $0x18191a1b1c1d1e1f
DATA bitToSign<>+8(SB)/8, $0x1011121314151617
GLOBL bitToSign<>(SB), RODATA|NOPTR, $16

// The numbers from 0 to 7.
DATA adjacent<>+0(SB)/8, $0x0706050403020100
GLOBL adjacent<>(SB), RODATA|NOPTR, $8

// ACTIVE loads the mask of the eight lanes from CX.
#define ACTIVE(into) \
	MOVL    CX, into; \
	SHRL    $3, into; \
	MOVBLZX Unit_active(DI)(into*1), into

KERNEL(const_Blend, blend<>)
	DESTINATION
	OPERAND(Instr_A, R10, R13)
	VPMOVZXBD bitToSign<>(SB), Y10
	VPMOVZXBD bitToSign<>+8(SB), Y11

loop:
	FETCH(R10, R13, Y0, Y3)
	MOVL         CX, AX
	SHRL         $3, AX
	VPBROADCASTD Unit_active(DI)(AX*1), Y5
	VPSLLVD      Y10, Y5, Y2
	VPSLLVD      Y11, Y5, Y5
	VMOVDQU      (R9)(CX*4), Y1
	VMOVDQU      32(R9)(CX*4), Y4
	VBLENDVPS    Y2, Y0, Y1, Y0
	VBLENDVPS    Y5, Y3, Y4, Y3
	VMOVDQU      Y0, (R9)(CX*4)
	VMOVDQU      Y3, 32(R9)(CX*4)
	REPEAT(const_Granule)

// MEMORY points R12 at byte Imm of Memory[C], and sets R15 to the last address
// that holds a scalar of 1<<shift bytes, which may be negative. Y10 gets the distances
// of eight adjacent scalars from the first.
#define MEMORY(shift) \
	ADDRESS(Instr_C, AX); \
	MOVL      (AX), AX; \
	LEAQ      (AX)(AX*2), AX; \
	MOVQ      Unit_Memory(DI), BX; \
	MOVQ      (BX)(AX*8), R12; \
	MOVQ      8(BX)(AX*8), R15; \
	MOVL      Instr_Imm(SI), AX; \
	ADDQ      AX, R12; \
	SUBQ      AX, R15; \
	SUBQ      $(1<<shift), R15; \
	VPMOVZXBD adjacent<>(SB), Y10; \
	VPSLLD    $shift, Y10, Y10

// ADDRESSES loads eight addresses into Y0, the first into BX, and their distances
// from it into Y1.
#define ADDRESSES \
	ANDNL        CX, R13, AX; \
	VMOVDQU      (R10)(AX*4), Y0; \
	VPBROADCASTD (R10)(AX*4), Y1; \
	MOVL         (R10)(AX*4), BX; \
	VPSUBD       Y1, Y0, Y1

// UNLESS_ADJACENT jumps unless the addresses are of adjacent scalars in memory.
#define UNLESS_ADJACENT(shift, label) \
	VPXOR  Y10, Y1, Y1; \
	VPTEST Y1, Y1; \
	JNE    label; \
	LEAQ   (7<<shift)(BX), AX; \
	CMPQ   AX, R15; \
	JGT    label

// GATHER loads word i of Y2 from the address that is word i at R11. Eight of these were
// measured to be quicker than one VPGATHERDD, on a Xeon of the Skylake family.
#define GATHER(i) \
	MOVL         (4*i)(R11), AX; \
	VPBROADCASTD (R12)(AX*1), Y4; \
	VPBLENDD     $(1<<i), Y4, Y2, Y2

// Eight lanes mostly read one word or eight adjacent ones, which needs no gather.
KERNEL(const_Load, load<>)
	DESTINATION
	OPERAND(Instr_A, R10, R13)
	MEMORY(2)
	TESTL DX, DX
	JEQ   uniform

loop:
	ADDRESSES
	VPTEST Y1, Y1
	JEQ    same
	UNLESS_ADJACENT(2, scattered)
	VMOVDQU (R12)(BX*1), Y2

next:
	VMOVDQU Y2, (R9)(CX*4)
	REPEAT(8)

same:
	VPXOR        Y2, Y2, Y2
	CMPQ         BX, R15
	JGT          next
	VPBROADCASTD (R12)(BX*1), Y2
	VMOVDQU      Y2, (R9)(CX*4)
	REPEAT(8)

	// Addresses that are scattered in one vector mostly are in the rest, which is not tested again.
scattered:
	TESTQ        R15, R15
	JMI          same
	VMOVD        R15, X11
	VPBROADCASTD X11, Y11

gather:
	MOVL         CX, AX
	SHRL         $3, AX
	CMPB         Unit_active(DI)(AX*1), $0
	JEQ          gathered
	LEAQ         (R9)(CX*4), R11
	VMOVDQU      (R10)(CX*4), Y0
	VPMINUD      Y0, Y11, Y3
	VMOVDQU      Y3, (R11)
	VPCMPEQD     Y0, Y3, Y3
	MOVL         (R11), AX
	VPBROADCASTD (R12)(AX*1), Y2
	GATHER(1)
	GATHER(2)
	GATHER(3)
	GATHER(4)
	GATHER(5)
	GATHER(6)
	GATHER(7)
	VPAND        Y3, Y2, Y2
	VMOVDQU      Y2, (R11)

gathered:
	ADDL $8, CX
	CMPL CX, DX
	JCS  gather
	NEXT

uniform:
	MOVL         (R10), BX
	VPXOR        Y2, Y2, Y2
	CMPQ         BX, R15
	JGT          fill
	VPBROADCASTD (R12)(BX*1), Y2

fill:
	VMOVDQU Y2, 32(R9)
	JMP     next

KERNEL(const_Store, store<>)
	MOVL Unit_lo(DI), CX
	MOVL Unit_hi(DI), DX
	OPERAND(Instr_A, R10, R13)
	OPERAND(Instr_B, R11, R14)
	MEMORY(2)

loop:
	ACTIVE(R9)
	CMPL R9, $0xff
	JNE  scattered
	ADDRESSES
	UNLESS_ADJACENT(2, scattered)
	ANDNL   CX, R14, AX
	VMOVDQU (R11)(AX*4), Y0
	VMOVDQU Y0, (R12)(BX*1)

next:
	REPEAT(8)

scattered:
	TZCNTL R9, AX
	JCS    next
	BLSRL  R9, R9
	ADDL   CX, AX
	ANDNL  AX, R13, BX
	MOVL   (R10)(BX*4), BX
	CMPQ   BX, R15
	JGT    scattered
	ANDNL  AX, R14, AX
	MOVL   (R11)(AX*4), AX
	MOVL   AX, (R12)(BX*1)
	JMP    scattered

KERNEL(const_LoadF16, loadF16<>)
	DESTINATION
	OPERAND(Instr_A, R10, R13)
	MEMORY(1)
	TESTL DX, DX
	JNE   loop

	// A uniform Dst is one granule. Each half reads its own addresses, since Dst may be A.
	MOVL $const_Granule, DX
	XORL R13, R13

loop:
	ADDRESSES
	VPTEST Y1, Y1
	JEQ    same
	UNLESS_ADJACENT(1, scattered)
	VCVTPH2PS (R12)(BX*1), Y2

next:
	VMOVDQU Y2, (R9)(CX*4)
	REPEAT(8)

same:
	VPXOR        Y2, Y2, Y2
	CMPQ         BX, R15
	JGT          next
	VPBROADCASTW (R12)(BX*1), X2
	VCVTPH2PS    X2, Y2
	JMP          next

	// A gather reads whole words. Aligned ones cannot reach into another page.
scattered:
	VPXOR        Y2, Y2, Y2
	ACTIVE(AX)
	TESTL        AX, AX
	JEQ          next
	TESTQ        R15, R15
	JMI          next
	VMOVD        R15, X3
	VPBROADCASTD X3, Y3
	VPMINUD      Y0, Y3, Y3
	VPCMPEQD     Y0, Y3, Y3
	MOVQ         R12, BX
	ANDQ         $-4, BX
	MOVL         R12, AX
	ANDL         $3, AX
	VMOVD        AX, X4
	VPBROADCASTD X4, Y4
	VPADDD       Y4, Y0, Y0
	VPSRLD       $2, Y0, Y4
	VPGATHERDD   Y3, (BX)(Y4*4), Y2
	VPSLLD       $30, Y0, Y0
	VPSRLD       $27, Y0, Y0
	VPSRLVD      Y0, Y2, Y2
	WIDENF16_(Y2, Y0, Y0)
	JMP          next

KERNEL(const_StoreF16, storeF16<>)
	MOVL Unit_lo(DI), CX
	MOVL Unit_hi(DI), DX
	OPERAND(Instr_A, R10, R13)
	OPERAND(Instr_B, R11, R14)
	MEMORY(1)

loop:
	ANDNL     CX, R14, AX
	VMOVDQU   (R11)(AX*4), Y2
	VCVTPS2PH $0, Y2, X2
	VMOVDQU   X2, Unit_halves(DI)
	ACTIVE(R9)
	CMPL      R9, $0xff
	JNE       scattered
	ADDRESSES
	UNLESS_ADJACENT(1, scattered)
	VMOVDQU   X2, (R12)(BX*1)

next:
	REPEAT(8)

scattered:
	TZCNTL  R9, AX
	JCS     next
	BLSRL   R9, R9
	LEAL    (CX)(AX*1), BX
	ANDNL   BX, R13, BX
	MOVL    (R10)(BX*4), BX
	CMPQ    BX, R15
	JGT     scattered
	MOVWLZX Unit_halves(DI)(AX*2), AX
	MOVW    AX, (R12)(BX*1)
	JMP     scattered

// Packing works within each half of a vector. This order of words puts the bytes back in theirs.
DATA unpacked<>+0(SB)/8, $0x0703060205010400
GLOBL unpacked<>(SB), RODATA|NOPTR, $8

// SIGNS32 takes the signs of the 32 words from a byte of R10 on.
#define SIGNS32(offset, into) \
	VMOVDQU   (offset)(R10), Y0; \
	VMOVDQU   (offset+64)(R10), Y1; \
	VPACKSSDW (offset+32)(R10), Y0, Y0; \
	VPACKSSDW (offset+96)(R10), Y1, Y1; \
	VPACKSSWB Y1, Y0, Y0; \
	VPERMD    Y0, Y2, Y0; \
	VPMOVMSKB Y0, into

// SIGNS takes those of the next 64 into AX.
#define SIGNS \
	SIGNS32(0, AX); \
	SIGNS32(128, BX); \
	SHLQ $32, BX; \
	ORQ  BX, AX; \
	ADDQ $256, R10

// GUARD stops unless the bool is quiet, 0 or -1, in each active lane.
#define GUARD(op, name, quiet) \
	KERNEL(op, name); \
	OPERAND(Instr_A, R10, R13); \
	IF_UNIFORM(R13, uniform); \
	MOVL      Unit_lo(DI), CX; \
	MOVL      Unit_hi(DI), DX; \
	ANDL      $-64, CX; \
	LEAQ      (R10)(CX*4), R10; \
	MOVL      CX, R9; \
	SHRL      $3, R9; \
	VPMOVZXBD unpacked<>(SB), Y2; \
loop: \
	SIGNS; \
	XORQ      $quiet, AX; \
	ANDQ      Unit_active(DI)(R9*1), AX; \
	JNE       fire; \
	ADDL      $8, R9; \
	REPEAT(64); \
uniform: \
	CMPL      (R10), $quiet; \
	JNE       fire; \
	NEXT; \
fire: \
	JMP       stop<>(SB)

GUARD(const_StopIfTrue, stopIfTrue<>, 0)
GUARD(const_StopIfFalse, stopIfFalse<>, -1)

GLOBL kernelTable<>(SB), RODATA, $(const_numOps*8)

// func findSignsAVX2(signs *uint64, words *uint32, n int)
TEXT ·findSignsAVX2(SB), NOSPLIT, $0-24
	MOVQ      signs+0(FP), DI
	MOVQ      words+8(FP), R10
	MOVQ      n+16(FP), CX
	VPMOVZXBD unpacked<>(SB), Y2

	// Whole words are stored, so that reading one back does not stall.
loop:
	SIGNS
	MOVQ AX, (DI)
	ADDQ $8, DI
	DECQ CX
	JNE  loop
	VZEROUPPER
	RET
