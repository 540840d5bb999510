//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// The code is threaded, as on amd64: each kernel loops over the granules of one
// instruction and jumps to the kernel of the next. Throughout:
//
//	R0        the Unit
//	R1        the Instr
//	R2        the register file
//	R3, R4    the lane, and the lane to stop at
//	R5        Dst, at that lane
//	R6, R9    A at that lane, and the bytes to its next granule: 0 if it is uniform
//	R7, R10   B, likewise
//	R8, R11   C, likewise
//	R15       the table of kernels
//	V31       zero

#define OPERAND(operand, pointer, step) \
	MOVWU (operand+Operand_offset)(R1), pointer; \
	MOVWU (operand+Operand_shared)(R1), step; \
	BICW  step, R3, R12; \
	ADD   R12, pointer; \
	ADD   pointer<<2, R2, pointer; \
	MVNW  step, step; \
	AND   $(4*const_Granule), step

// A uniform Dst makes both bounds 0, and so runs a loop once.
#define DESTINATION \
	MOVWU (Instr_Dst+Operand_offset)(R1), R5; \
	MOVWU (Instr_Dst+Operand_shared)(R1), R12; \
	MOVWU Unit_lo(R0), R3; \
	MOVWU Unit_hi(R0), R4; \
	BICW  R12, R3, R3; \
	BICW  R12, R4, R4; \
	ADD   R3, R5; \
	ADD   R5<<2, R2, R5

#define DISPATCH \
	MOVBU Instr_Op(R1), R12; \
	MOVD  (R15)(R12<<3), R12; \
	JMP   (R12)

#define NEXT \
	ADD $Instr__size, R1; \
	DISPATCH

#define REPEAT(lanes) \
	ADD $lanes, R3; \
	CMP R4, R3; \
	BLO loop; \
	NEXT

#define FETCH_A VLD1.P (R6)(R9), [V0.S4, V1.S4, V2.S4, V3.S4]
#define FETCH_B VLD1.P (R7)(R10), [V4.S4, V5.S4, V6.S4, V7.S4]
#define FETCH_C VLD1.P (R8)(R11), [V8.S4, V9.S4, V10.S4, V11.S4]

// A body takes the numbers of the vectors that hold A, B and C, leaves the result in the
// first, and may use V16 and V17. A kernel keeps its constants in V12 to V30.
#define COMPUTE(body) \
	body(0, 4, 8); \
	body(1, 5, 9); \
	body(2, 6, 10); \
	body(3, 7, 11); \
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R5); \
	REPEAT(const_Granule)

#define KERNEL(op, name) \
	DATA kernelTable<>+(op*8)(SB)/8, $name(SB); \
	TEXT name(SB), NOSPLIT|NOFRAME, $0

#define UNARY_LOOP(body) \
	DESTINATION; \
	OPERAND(Instr_A, R6, R9); \
loop: \
	FETCH_A; \
	COMPUTE(body)

#define BINARY_LOOP(body) \
	DESTINATION; \
	OPERAND(Instr_A, R6, R9); \
	OPERAND(Instr_B, R7, R10); \
loop: \
	FETCH_A; \
	FETCH_B; \
	COMPUTE(body)

#define TERNARY_LOOP(body) \
	DESTINATION; \
	OPERAND(Instr_A, R6, R9); \
	OPERAND(Instr_B, R7, R10); \
	OPERAND(Instr_C, R8, R11); \
loop: \
	FETCH_A; \
	FETCH_B; \
	FETCH_C; \
	COMPUTE(body)

#define UNARY(op, name, body) KERNEL(op, name); UNARY_LOOP(body)
#define BINARY(op, name, body) KERNEL(op, name); BINARY_LOOP(body)
#define TERNARY(op, name, body) KERNEL(op, name); TERNARY_LOOP(body)

#define SPLAT(word, vector) \
	MOVD $word, R12; \
	VDUP R12, vector

// func runNEON(u *Unit, code *Instr)
TEXT ·runNEON(SB), NOSPLIT|NOFRAME, $0-16
	MOVD u+0(FP), R0
	MOVD code+8(FP), R1
	MOVD Unit_regs(R0), R2
	MOVD $kernelTable<>(SB), R15
	N_EOR(31, 31, 31)
	DISPATCH

KERNEL(const_stop, stop<>)
	MOVWU Instr_Imm(R1), R12
	MOVW  R12, Unit_stoppedAt(R0)
	RET

#define MOVE_(a, b, c) NOP
#define SELECT_(a, b, c) N_BIT(a, b, c)
#define AND_(a, b, c) N_AND(a, a, b)
#define OR_(a, b, c) N_ORR(a, a, b)
#define XOR_(a, b, c) N_EOR(a, a, b)

UNARY(const_Move, move<>, MOVE_)
TERNARY(const_Select, select<>, SELECT_)
BINARY(const_And, and<>, AND_)
BINARY(const_Or, or<>, OR_)
BINARY(const_Xor, xor<>, XOR_)

// Only the low byte of a count is read, so a large one is first lowered to 32.
#define SHL_(a, b, c) N_UMIN(b, b, 20); N_USHL(a, a, b)
#define SHRS_(a, b, c) N_UMIN(b, b, 20); N_NEG(b, b); N_SSHL(a, a, b)
#define SHRU_(a, b, c) N_UMIN(b, b, 20); N_NEG(b, b); N_USHL(a, a, b)
#define SHIFT(op, name, body) KERNEL(op, name); SPLAT(32, V20.S4); BINARY_LOOP(body)

SHIFT(const_Shl, shl<>, SHL_)
SHIFT(const_ShrS, shrS<>, SHRS_)
SHIFT(const_ShrU, shrU<>, SHRU_)

#define ADDI_(a, b, c) N_ADD(a, a, b)
#define SUBI_(a, b, c) N_SUB(a, a, b)
#define MULI_(a, b, c) N_MUL(a, a, b)
#define MULADDI_(a, b, c) N_MUL(a, a, b); N_ADD(a, a, c)
#define MINS_(a, b, c) N_SMIN(a, a, b)
#define MINU_(a, b, c) N_UMIN(a, a, b)
#define MAXS_(a, b, c) N_SMAX(a, a, b)
#define MAXU_(a, b, c) N_UMAX(a, a, b)
#define CLAMPS_(a, b, c) N_SMAX(a, a, b); N_SMIN(a, a, c)

BINARY(const_AddI, addI<>, ADDI_)
BINARY(const_SubI, subI<>, SUBI_)
BINARY(const_MulI, mulI<>, MULI_)
TERNARY(const_MulAddI, mulAddI<>, MULADDI_)
BINARY(const_MinS, minS<>, MINS_)
BINARY(const_MinU, minU<>, MINU_)
BINARY(const_MaxS, maxS<>, MAXS_)
BINARY(const_MaxU, maxU<>, MAXU_)
TERNARY(const_ClampS, clampS<>, CLAMPS_)

// KEEP_UNLESS keeps a, unless it is NaN or x is above y. The instructions for a minimum
// and a maximum would order the two zeros, and pass on a signalling NaN.
#define KEEP_UNLESS(a, b, x, y) \
	N_FCMGT(16, x, y); \
	N_FCMEQ(17, a, a); \
	N_BIT(a, b, 16); \
	N_BIF(a, b, 17)

#define ADDF_(a, b, c) N_FADD(a, a, b)
#define SUBF_(a, b, c) N_FSUB(a, a, b)
#define MULF_(a, b, c) N_FMUL(a, a, b)
#define DIVF_(a, b, c) N_FDIV(a, a, b)
#define MULADDF_(a, b, c) N_FMUL(a, a, b); N_FADD(a, a, c)
#define MULSUBF_(a, b, c) N_FMUL(a, a, b); N_FSUB(a, a, c)
#define SUBMULF_(a, b, c) N_FMUL(a, a, b); N_FSUB(a, c, a)
#define MINF_(a, b, c) KEEP_UNLESS(a, b, a, b)
#define MAXF_(a, b, c) KEEP_UNLESS(a, b, b, a)
#define CLAMPF_(a, b, c) MAXF_(a, b, c); MINF_(a, c, b)
#define LIMIT_(a, b, c) N_FCMGT(16, a, b); N_BIF(a, b, 16); N_FCMGT(16, c, a); N_BIF(a, c, 16)
#define MIX_(a, b, c) N_FSUB(b, b, a); N_FMUL(b, b, c); N_FADD(a, a, b)
#define SQRT_(a, b, c) N_FSQRT(a, a)
#define FLOOR_(a, b, c) N_FRINTM(a, a)
#define CEIL_(a, b, c) N_FRINTP(a, a)
#define TRUNC_(a, b, c) N_FRINTZ(a, a)
#define ROUND_(a, b, c) N_FRINTN(a, a)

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

// SERIES spreads four constants, from a byte of their table on, over four vectors.
#define SERIES(offset, first, second, third, fourth) \
	MOVD  $·series+(offset)(SB), R12; \
	VLD4R (R12), [first, second, third, fourth]

#define HORNER(sum, x, coefficient) N_FMUL(sum, sum, x); N_FADD(sum, sum, coefficient)

// HORNER5 takes five coefficients, from the vector k on.
#define HORNER5(sum, x, k) \
	N_FMUL(sum, k, x); \
	N_FADD(sum, sum, k+1); \
	HORNER(sum, x, k+2); \
	HORNER(sum, x, k+3); \
	HORNER(sum, x, k+4)

#define REDUCE(x, n, part) N_FMUL(16, n, part); N_FSUB(x, x, 16)

// NEAREST sets n to the whole number nearest to x times V12, and takes from x that many
// times the sum of V13 to V15.
#define NEAREST(x, n) \
	N_FMUL(n, x, 12); \
	N_FRINTN(n, n); \
	REDUCE(x, n, 13); \
	REDUCE(x, n, 14); \
	REDUCE(x, n, 15)

// The series starts at V20.
#define SCALED_EXP(r, n, sum) \
	HORNER5(sum, r, 20); \
	HORNER(sum, r, 25); \
	HORNER(sum, r, 26); \
	HORNER(sum, r, 27); \
	N_FCVTZS(n, n); \
	N_SHL(n, n, 23); \
	N_ADD(r, sum, n)

#define EXP_SERIES \
	SERIES(seriesTable_exp, V20.S4, V21.S4, V22.S4, V23.S4); \
	SERIES(seriesTable_exp+16, V24.S4, V25.S4, V26.S4, V27.S4)

#define EXP_(a, b, c) NEAREST(a, b); SCALED_EXP(a, b, c)
#define EXP2_(a, b, c) N_FRINTN(b, a); N_FSUB(a, a, b); N_FMUL(a, a, 12); SCALED_EXP(a, b, c)

KERNEL(const_Exp, exp<>)
	EXP_SERIES
	SERIES(seriesTable_log2E, V12.S4, V13.S4, V14.S4, V15.S4)
	UNARY_LOOP(EXP_)

KERNEL(const_Exp2, exp2<>)
	EXP_SERIES
	SERIES(seriesTable_ln2, V12.S4, V13.S4, V14.S4, V15.S4)
	UNARY_LOOP(EXP2_)

// The series start at V20 and V25.
#define SINE_(a, b, c) \
	NEAREST(a, c); \
	N_FCVTZS(c, c); \
	N_ADD(b, b, c); \
	N_FMUL(c, a, a); \
	HORNER5(16, c, 20); \
	HORNER5(17, c, 25); \
	HORNER(17, c, 30); \
	N_FMUL(a, a, 16); \
	N_SHL(c, b, 31); \
	N_CMTST(16, c, c); \
	N_BIT(a, 17, 16); \
	N_SHL(b, b, 30); \
	N_USHR(b, b, 31); \
	N_SHL(b, b, 31); \
	N_EOR(a, a, b)

KERNEL(const_Sine, sine<>)
	SERIES(seriesTable_twoOverPi, V12.S4, V13.S4, V14.S4, V15.S4)
	SERIES(seriesTable_sin, V20.S4, V21.S4, V22.S4, V23.S4)
	SERIES(seriesTable_sin+16, V24.S4, V25.S4, V26.S4, V27.S4)
	SERIES(seriesTable_cos+8, V27.S4, V28.S4, V29.S4, V30.S4)
	BINARY_LOOP(SINE_)

#define EQI_(a, b, c) N_CMEQ(a, a, b)
#define NEI_(a, b, c) N_CMEQ(a, a, b); N_NOT(a, a)
#define LTS_(a, b, c) N_CMGT(a, b, a)
#define LES_(a, b, c) N_CMGE(a, b, a)
#define LEU_(a, b, c) N_CMHS(a, b, a)
#define LTU_(a, b, c) N_CMHI(a, b, a)
#define EQF_(a, b, c) N_FCMEQ(a, a, b)
#define NEF_(a, b, c) N_FCMEQ(a, a, b); N_NOT(a, a)
#define LTF_(a, b, c) N_FCMGT(a, b, a)
#define LEF_(a, b, c) N_FCMGE(a, b, a)
#define WITHIN_(a, b, c) N_FABS(a, a); LEF_(a, b, c)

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

#define ROUNDF16_(a, b, c) N_FCVTN(a, a); N_FCVTL(a, a)
#define ADDH_(a, b, c) N_FADD(a, a, b); ROUNDF16_(a, b, c)
#define SUBH_(a, b, c) N_FSUB(a, a, b); ROUNDF16_(a, b, c)
#define MULH_(a, b, c) N_FMUL(a, a, b); ROUNDF16_(a, b, c)
#define MULADDH_(a, b, c) MULH_(a, b, c); ADDH_(a, c, b)
#define WIDENF16_(a, b, c) N_XTN(a, a); N_FCVTL(a, a)
#define NARROWF16_(a, b, c) N_FCVTN(a, a); N_UXTL(a, a)

UNARY(const_RoundF16, roundF16<>, ROUNDF16_)
BINARY(const_AddH, addH<>, ADDH_)
BINARY(const_SubH, subH<>, SUBH_)
BINARY(const_MulH, mulH<>, MULH_)
TERNARY(const_MulAddH, mulAddH<>, MULADDH_)
UNARY(const_WidenF16, widenF16<>, WIDENF16_)
UNARY(const_NarrowF16, narrowF16<>, NARROWF16_)

// The byte is multiplied by 1/255 in two parts, which rounds as a division does.
#define OVER_255(x, shift) \
	N_USHL(16, x, shift); \
	N_AND(16, 16, 20); \
	N_UCVTF(16, 16); \
	N_FMUL(x, 16, 22); \
	N_FMLA(x, 16, 21)

#define OVER_255_CONSTANTS \
	SPLAT(0xff, V20.S4); \
	SPLAT(const_over255High, V21.S4); \
	SPLAT(const_over255Low, V22.S4)

#define UNORM8_(a, b, c) N_NEG(b, b); OVER_255(a, b)

KERNEL(const_Unorm8, unorm8<>)
	OVER_255_CONSTANTS
	BINARY_LOOP(UNORM8_)

// Adding 2**23 to the exact product rounds it to a whole number, in the lowest bits.
// Floats that are above zero are ordered as integers are.
#define PACKUNORM8_(a, b, c) \
	N_FCMGT(16, a, 31); \
	N_AND(a, a, 16); \
	N_UMIN(a, a, 20); \
	N_ORR(16, 22, 22); \
	N_FMLA(16, a, 21); \
	N_EOR(a, 16, 22); \
	N_USHL(a, a, b); \
	N_ORR(a, a, c)

KERNEL(const_PackUnorm8, packUnorm8<>)
	SPLAT(const_float1, V20.S4)
	SPLAT(const_float255, V21.S4)
	SPLAT(const_float2To23, V22.S4)
	TERNARY_LOOP(PACKUNORM8_)

// The conversions saturate by themselves, but WGSL stops at the last value that is a float.
#define STOF_(a, b, c) N_SCVTF(a, a)
#define UTOF_(a, b, c) N_UCVTF(a, a)
#define FTOS_(a, b, c) N_FCVTZS(a, a); N_SMIN(a, a, 20)
#define FTOU_(a, b, c) N_FCVTZU(a, a); N_UMIN(a, a, 20)

UNARY(const_SToF, sToF<>, STOF_)
UNARY(const_UToF, uToF<>, UTOF_)

KERNEL(const_FToS, fToS<>)
	SPLAT(0x7fffff80, V20.S4)
	UNARY_LOOP(FTOS_)

KERNEL(const_FToU, fToU<>)
	SPLAT(0xffffff00, V20.S4)
	UNARY_LOOP(FTOU_)

// NEON cannot divide integers, so lanes go one at a time. A divisor of 0 becomes 1.
#define DIVIDE(op, name, divide) \
	KERNEL(op, name); \
	DESTINATION; \
	OPERAND(Instr_A, R6, R9); \
	OPERAND(Instr_B, R7, R10); \
loop: \
	MOVD   $0, R12; \
lane: \
	MOVWU  (R6)(R12), R13; \
	MOVWU  (R7)(R12), R14; \
	CMPW   $0, R14; \
	CSINCW NE, R14, ZR, R14; \
	divide R14, R13; \
	MOVW.P R13, 4(R5); \
	ADD    $4, R12; \
	TBZ    $6, R12, lane; \
	ADD    R9, R6; \
	ADD    R10, R7; \
	REPEAT(const_Granule)

DIVIDE(const_DivS, divS<>, SDIVW)
DIVIDE(const_DivU, divU<>, UDIVW)

#define INDEX_(a, b, c) \
	N_CMHI(c, c, b); \
	N_MUL(b, b, 20); \
	N_ADD(a, a, b); \
	N_BIF(a, 21, c)

KERNEL(const_Index, index<>)
	MOVWU Instr_Imm(R1), R12
	VDUP  R12, V20.S4
	SPLAT(const_Invalid, V21.S4)
	TERNARY_LOOP(INDEX_)

#define MIXUNORM8_(a, b, c) OVER_255(a, 23); OVER_255(b, 23); MIX_(a, b, c)

KERNEL(const_mixUnorm8, mixUnorm8<>)
	OVER_255_CONSTANTS
	MOVWU Instr_Imm(R1), R12
	NEG   R12<<3, R12
	VDUP  R12, V23.S4
	TERNARY_LOOP(MIXUNORM8_)

// GRANULE_BITS puts in V20 to V23 the bit that stands for each lane of a granule.
#define GRANULE_BITS \
	VMOVQ $0x0000000200000001, $0x0000000800000004, V20; \
	VSHL  $4, V20.S4, V21.S4; \
	VSHL  $8, V20.S4, V22.S4; \
	VSHL  $12, V20.S4, V23.S4

// ACTIVE loads the mask of the 8, 16 or 64 lanes from R3.
#define ACTIVE(load, into) \
	ADD  R3>>3, R0, into; \
	load Unit_active(into), into

#define BLEND_(a, b, bits) N_CMTST(16, 17, bits); N_BIF(a, b, 16)

KERNEL(const_Blend, blend<>)
	DESTINATION
	OPERAND(Instr_A, R6, R9)
	GRANULE_BITS

loop:
	FETCH_A
	VLD1 (R5), [V4.S4, V5.S4, V6.S4, V7.S4]
	ACTIVE(MOVHU, R12)
	VDUP R12, V17.S4
	BLEND_(0, 4, 20)
	BLEND_(1, 5, 21)
	BLEND_(2, 6, 22)
	BLEND_(3, 7, 23)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R5)
	REPEAT(const_Granule)

// Loads and stores take eight lanes at a time, so MEMORY halves the steps of A and B. It
// points R8 at byte Imm of Memory[C], and sets R11 to the last address that holds a scalar
// of 1<<shift bytes, which may be negative. V20 and V21 get the distances of eight
// adjacent scalars from the first.
#define MEMORY(shift) \
	LSR   $1, R9; \
	LSR   $1, R10; \
	MOVWU (Instr_C+Operand_offset)(R1), R12; \
	MOVWU (R2)(R12<<2), R12; \
	ADD   R12<<1, R12; \
	MOVD  Unit_Memory(R0), R13; \
	ADD   R12<<3, R13; \
	LDP   (R13), (R8, R11); \
	MOVWU Instr_Imm(R1), R12; \
	ADD   R12, R8; \
	SUB   R12, R11; \
	SUB   $(1<<shift), R11; \
	VMOVQ $0x0000000100000000, $0x0000000300000002, V20; \
	VMOVQ $0x0000000500000004, $0x0000000700000006, V21; \
	VSHL  $shift, V20.S4, V20.S4; \
	VSHL  $shift, V21.S4, V21.S4

// ADDRESSES loads the first of eight addresses into R13, and the distances of all from it
// into V0 and V1.
#define ADDRESSES \
	VLD1  (R6), [V0.S4, V1.S4]; \
	MOVWU (R6), R13; \
	VDUP  V0.S[0], V2.S4; \
	N_SUB(0, 0, 2); \
	N_SUB(1, 1, 2)

// ANY sets R12 to a number that is 0 only if all of V0 and V1 are.
#define ANY \
	N_ORR(2, 0, 1); \
	N_UMAXV(2, 2); \
	VMOV V2.S[0], R12

// UNLESS_ADJACENT jumps unless the addresses are of adjacent scalars in memory.
// Otherwise it points R13 at the first.
#define UNLESS_ADJACENT(shift, label) \
	N_EOR(0, 0, 20); \
	N_EOR(1, 1, 21); \
	ANY; \
	CBNZ R12, label; \
	ADD  $(7<<shift), R13, R12; \
	CMP  R11, R12; \
	BGT  label; \
	ADD  R8, R13

// Eight lanes mostly read one scalar or eight adjacent ones. adjacent reads those from R13
// into V0 and V1 as floats or words, and widen makes such of the scalars there.
//
// A uniform Dst is one granule. Each half reads its own addresses, since Dst may be A.
#define LOAD(op, name, shift, load, adjacent, widen) \
	KERNEL(op, name); \
	DESTINATION; \
	OPERAND(Instr_A, R6, R9); \
	MEMORY(shift); \
	CBNZ   R4, loop; \
	MOVD   $const_Granule, R4; \
	MOVD   $32, R9; \
loop: \
	ADDRESSES; \
	ANY; \
	CBZ    R12, same; \
	UNLESS_ADJACENT(shift, scattered); \
	adjacent; \
	JMP    next; \
same: \
	CMP    R11, R13; \
	BGT    fill; \
	load   (R8)(R13), R12; \
fill: \
	VDUP   R12, V0.S4; \
	VDUP   R12, V1.S4; \
	JMP    loaded; \
scattered: \
	MOVD   $0, R14; \
lane: \
	MOVWU  (R6)(R14), R13; \
	MOVD   $0, R12; \
	CMP    R11, R13; \
	BGT    outside; \
	load   (R8)(R13), R12; \
outside: \
	MOVW   R12, (R5)(R14); \
	ADD    $4, R14; \
	TBZ    $5, R14, lane; \
	VLD1   (R5), [V0.S4, V1.S4]; \
loaded: \
	widen(0, 0, 0); \
	widen(1, 1, 1); \
next: \
	VST1.P [V0.S4, V1.S4], 32(R5); \
	ADD    R9, R6; \
	REPEAT(8)

// prepare readies eight values of B, and points R16 at them as scalars. adjacent writes
// them all at R13.
#define STORE(op, name, shift, load, store, prepare, adjacent) \
	KERNEL(op, name); \
	MOVWU Unit_lo(R0), R3; \
	MOVWU Unit_hi(R0), R4; \
	OPERAND(Instr_A, R6, R9); \
	OPERAND(Instr_B, R7, R10); \
	MEMORY(shift); \
loop: \
	VLD1  (R7), [V4.S4, V5.S4]; \
	prepare; \
	ACTIVE(MOVBU, R14); \
	CMP   $0xff, R14; \
	BNE   scattered; \
	ADDRESSES; \
	UNLESS_ADJACENT(shift, scattered); \
	adjacent; \
	JMP   next; \
scattered: \
	CBZ   R14, next; \
	RBIT  R14, R12; \
	CLZ   R12, R12; \
	SUB   $1, R14, R13; \
	AND   R13, R14; \
	MOVWU (R6)(R12<<2), R13; \
	CMP   R11, R13; \
	BGT   scattered; \
	load  (R16)(R12<<shift), R12; \
	store R12, (R8)(R13); \
	JMP   scattered; \
next: \
	ADD   R9, R6; \
	ADD   R10, R7; \
	REPEAT(8)

#define READ_WORDS VLD1 (R13), [V0.S4, V1.S4]
#define PREPARE_WORDS MOVD R7, R16
#define WRITE_WORDS VST1 [V4.S4, V5.S4], (R13)

LOAD(const_Load, load<>, 2, MOVWU, READ_WORDS, MOVE_)
STORE(const_Store, store<>, 2, MOVWU, MOVW, PREPARE_WORDS, WRITE_WORDS)

#define READ_HALVES VLD1 (R13), [V2.H8]; N_FCVTL(0, 2); N_FCVTL2(1, 2)
#define PREPARE_HALVES N_FCVTN(4, 4); N_FCVTN2(4, 5); ADD $Unit_halves, R0, R16; VST1 [V4.H8], (R16)
#define WRITE_HALVES VST1 [V4.H8], (R13)

LOAD(const_LoadF16, loadF16<>, 1, MOVHU, READ_HALVES, WIDENF16_)
STORE(const_StoreF16, storeF16<>, 1, MOVHU, MOVH, PREPARE_HALVES, WRITE_HALVES)

// SIGNS16 adds to R13 the bits of the next granule of R6, as those from a lane on.
#define SIGNS16(lane) \
	VLD1.P 64(R6), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	N_AND(0, 0, 20); \
	N_BIT(0, 1, 21); \
	N_BIT(0, 2, 22); \
	N_BIT(0, 3, 23); \
	N_ADDV(0, 0); \
	VMOV   V0.S[0], R12; \
	ORR    R12<<lane, R13

// SIGNS sets R13 to those of the next 64 lanes.
#define SIGNS \
	MOVD $0, R13; \
	SIGNS16(0); \
	SIGNS16(16); \
	SIGNS16(32); \
	SIGNS16(48)

// GUARD stops unless the bool is quiet, 0 or -1, in each active lane.
#define GUARD(op, name, quiet) \
	KERNEL(op, name); \
	MOVD  $quiet, R14; \
	MOVWU Unit_lo(R0), R3; \
	MOVWU Unit_hi(R0), R4; \
	AND   $-64, R3; \
	OPERAND(Instr_A, R6, R9); \
	CBZ   R9, uniform; \
	GRANULE_BITS; \
loop: \
	SIGNS; \
	EOR   R14, R13; \
	ACTIVE(MOVD, R12); \
	TST   R12, R13; \
	BNE   fire; \
	REPEAT(64); \
uniform: \
	MOVW  (R6), R13; \
	CMP   R14, R13; \
	BNE   fire; \
	NEXT; \
fire: \
	JMP   stop<>(SB)

GUARD(const_StopIfTrue, stopIfTrue<>, 0)
GUARD(const_StopIfFalse, stopIfFalse<>, -1)

GLOBL kernelTable<>(SB), RODATA, $(const_numOps*8)

// func findSignsNEON(signs *uint64, words *uint32, n int)
TEXT ·findSignsNEON(SB), NOSPLIT, $0-24
	MOVD signs+0(FP), R0
	MOVD words+8(FP), R6
	MOVD n+16(FP), R2
	GRANULE_BITS

	// Whole words are stored, so that reading one back does not stall.
loop:
	SIGNS
	MOVD.P R13, 8(R0)
	SUB    $1, R2
	CBNZ   R2, loop
	RET
