// The code is threaded: each kernel loops over the granules of one instruction
// and jumps to the kernel of the next, until that of stop returns. Throughout:
//
//	DI        the Unit
//	SI        the Instr
//	R8        the register file
//	CX, DX    the lane, and the lane to stop at
//	R9        Dst
//	R10, R13  A, and its shared mask
//	R11, R14  B, and its shared mask
//	R12, R15  C, and its shared mask
//	Y13       zero
//	Y14       the sign bit of each word
//	Y15       all ones

#define ADDRESS(operand, pointer) \
	MOVL (operand+Operand_offset)(SI), pointer; \
	LEAQ (R8)(pointer*4), pointer

#define OPERAND(operand, pointer, shared) \
	ADDRESS(operand, pointer); \
	MOVL (operand+Operand_shared)(SI), shared

// A uniform Dst makes both bounds 0, and so runs a loop once.
#define DESTINATION \
	OPERAND(Instr_Dst, R9, AX); \
	ANDNL Unit_lo(DI), AX, CX; \
	ANDNL Unit_hi(DI), AX, DX

#define DISPATCH \
	MOVBLZX Instr_Op(SI), AX; \
	LEAQ    kernelTable<>(SB), BX; \
	MOVQ    (BX)(AX*8), AX; \
	JMP     AX

#define NEXT \
	ADDQ $Instr__size, SI; \
	DISPATCH

#define REPEAT(lanes) \
	ADDL $lanes, CX; \
	CMPL CX, DX; \
	JCS  loop; \
	NEXT

// FETCH loads a granule of an operand into two vectors.
#define FETCH(pointer, shared, first, second) \
	ANDNL   CX, shared, AX; \
	VMOVDQU (pointer)(AX*4), first; \
	VMOVDQU 32(pointer)(AX*4), second

// A body takes A in its first operand, a vector, and leaves the result there. It only
// reads B and C, which may be in memory. It may use Y6 to Y9, and its kernel keeps
// constants in Y10 to Y12.
#define COMPUTE(body) \
	body(Y0, Y1, Y2); \
	body(Y3, Y4, Y5); \
	VMOVDQU Y0, (R9)(CX*4); \
	VMOVDQU Y3, 32(R9)(CX*4); \
	REPEAT(const_Granule)

// The loop over granules suits any operands, and spends half its time on finding them. So
// a kernel first takes whole blocks of 64 lanes, in a loop made for the operands at hand:
// uniform ones stay in Y3 to Y5, and varying ones are read straight from memory.
//
// These name vector i of an operand that is Varying or Uniform.
#define VA(i) (32*i)(R10)
#define VB(i) (32*i)(R11)
#define VC(i) (32*i)(R12)
#define UA(i) Y3
#define UB(i) Y4
#define UC(i) Y5

// These move a varying operand on by CX lanes.
#define SKIP_A LEAQ (R10)(CX*4), R10
#define SKIP_B LEAQ (R11)(CX*4), R11
#define SKIP_C LEAQ (R12)(CX*4), R12

#define VECTOR(body, a, b, c, i) \
	VMOVDQU a(i), Y0; \
	body(Y0, b(i), c(i)); \
	VMOVDQU Y0, (32*i)(R9)

// BLOCKS counts lanes from the start of each block, so that no address needs an index.
// It leaves what is less than a block to the loop over granules.
#define BLOCKS(label, body, a, b, c, skip) \
label: \
	skip; \
	LEAQ (R9)(CX*4), R9; \
	SUBL CX, DX; \
	VECTOR(body, a, b, c, 0); \
	VECTOR(body, a, b, c, 1); \
	VECTOR(body, a, b, c, 2); \
	VECTOR(body, a, b, c, 3); \
	VECTOR(body, a, b, c, 4); \
	VECTOR(body, a, b, c, 5); \
	VECTOR(body, a, b, c, 6); \
	VECTOR(body, a, b, c, 7); \
	MOVL $64, CX; \
	CMPL DX, $128; \
	JCC  label; \
	CMPL CX, DX; \
	JCS  loop; \
	NEXT

#define UNLESS_BLOCK(label) \
	LEAL 64(CX), AX; \
	CMPL DX, AX; \
	JCS  label

#define IF_UNIFORM(shared, label) \
	TESTL shared, shared; \
	JNE   label

// Each label of these loops spells which operands vary.
#define UNARY_LOOPS(body) \
	DESTINATION; \
	OPERAND(Instr_A, R10, R13); \
	UNLESS_BLOCK(loop); \
	VMOVDQU (R10), Y3; \
	IF_UNIFORM(R13, u); \
	BLOCKS(v, body, VA, UB, UC, SKIP_A); \
	BLOCKS(u, body, UA, UB, UC, NOP); \
loop: \
	FETCH(R10, R13, Y0, Y3); \
	COMPUTE(body)

#define BINARY_LOOPS(body) \
	DESTINATION; \
	OPERAND(Instr_A, R10, R13); \
	OPERAND(Instr_B, R11, R14); \
	UNLESS_BLOCK(loop); \
	VMOVDQU (R10), Y3; \
	VMOVDQU (R11), Y4; \
	IF_UNIFORM(R13, u_); \
	IF_UNIFORM(R14, vu); \
	BLOCKS(vv, body, VA, VB, UC, SKIP_A; SKIP_B); \
	BLOCKS(vu, body, VA, UB, UC, SKIP_A); \
u_: \
	IF_UNIFORM(R14, loop); \
	BLOCKS(uv, body, UA, VB, UC, SKIP_B); \
loop: \
	FETCH(R10, R13, Y0, Y3); \
	FETCH(R11, R14, Y1, Y4); \
	COMPUTE(body)

#define TERNARY_LOOPS(body) \
	DESTINATION; \
	OPERAND(Instr_A, R10, R13); \
	OPERAND(Instr_B, R11, R14); \
	OPERAND(Instr_C, R12, R15); \
	UNLESS_BLOCK(loop); \
	VMOVDQU (R10), Y3; \
	VMOVDQU (R11), Y4; \
	VMOVDQU (R12), Y5; \
	IF_UNIFORM(R13, u__); \
	IF_UNIFORM(R14, vu_); \
	IF_UNIFORM(R15, vvu); \
	BLOCKS(vvv, body, VA, VB, VC, SKIP_A; SKIP_B; SKIP_C); \
	BLOCKS(vvu, body, VA, VB, UC, SKIP_A; SKIP_B); \
vu_: \
	IF_UNIFORM(R15, vuu); \
	BLOCKS(vuv, body, VA, UB, VC, SKIP_A; SKIP_C); \
	BLOCKS(vuu, body, VA, UB, UC, SKIP_A); \
u__: \
	IF_UNIFORM(R14, uu_); \
	IF_UNIFORM(R15, uvu); \
	BLOCKS(uvv, body, UA, VB, VC, SKIP_B; SKIP_C); \
	BLOCKS(uvu, body, UA, VB, UC, SKIP_B); \
uu_: \
	IF_UNIFORM(R15, loop); \
	BLOCKS(uuv, body, UA, UB, VC, SKIP_C); \
loop: \
	FETCH(R10, R13, Y0, Y3); \
	FETCH(R11, R14, Y1, Y4); \
	FETCH(R12, R15, Y2, Y5); \
	COMPUTE(body)

#define KERNEL(op, name) \
	DATA kernelTable<>+(op*8)(SB)/8, $name(SB); \
	TEXT name(SB), NOSPLIT|NOFRAME, $0

#define UNARY(op, name, body) KERNEL(op, name); UNARY_LOOPS(body)
#define BINARY(op, name, body) KERNEL(op, name); BINARY_LOOPS(body)
#define TERNARY(op, name, body) KERNEL(op, name); TERNARY_LOOPS(body)
