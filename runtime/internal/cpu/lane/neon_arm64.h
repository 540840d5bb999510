// NEON instructions by their encodings, since Go's assembler lacks most of them.
// Operands are the numbers of vector registers, in Arm's order: the result comes first.
// Each works on four 32-bit elements, unless it says otherwise.

#define OP3(code, d, n, m) WORD $(code | (m)<<16 | (n)<<5 | (d))
#define OP2(code, d, n) WORD $(code | (n)<<5 | (d))

#define N_AND(d, n, m) OP3(0x4e201c00, d, n, m)
#define N_ORR(d, n, m) OP3(0x4ea01c00, d, n, m)
#define N_EOR(d, n, m) OP3(0x6e201c00, d, n, m)
#define N_NOT(d, n) OP2(0x6e205800, d, n)

// These copy the bits of n to d where m is set, and where it is clear.
#define N_BIT(d, n, m) OP3(0x6ea01c00, d, n, m)
#define N_BIF(d, n, m) OP3(0x6ee01c00, d, n, m)

#define N_ADD(d, n, m) OP3(0x4ea08400, d, n, m)
#define N_SUB(d, n, m) OP3(0x6ea08400, d, n, m)
#define N_MUL(d, n, m) OP3(0x4ea09c00, d, n, m)
#define N_NEG(d, n) OP2(0x6ea0b800, d, n)
#define N_SMIN(d, n, m) OP3(0x4ea06c00, d, n, m)
#define N_UMIN(d, n, m) OP3(0x6ea06c00, d, n, m)
#define N_SMAX(d, n, m) OP3(0x4ea06400, d, n, m)
#define N_UMAX(d, n, m) OP3(0x6ea06400, d, n, m)

// These shift left by the signed low byte of m.
#define N_SSHL(d, n, m) OP3(0x4ea04400, d, n, m)
#define N_USHL(d, n, m) OP3(0x6ea04400, d, n, m)

#define N_SHL(d, n, bits) OP3(0x4f205400, d, n, bits)
#define N_USHR(d, n, bits) OP3(0x6f200400, d, n, 32-bits)

// HI and HS are the unsigned GT and GE. TST finds a common bit.
#define N_CMEQ(d, n, m) OP3(0x6ea08c00, d, n, m)
#define N_CMGT(d, n, m) OP3(0x4ea03400, d, n, m)
#define N_CMGE(d, n, m) OP3(0x4ea03c00, d, n, m)
#define N_CMHI(d, n, m) OP3(0x6ea03400, d, n, m)
#define N_CMHS(d, n, m) OP3(0x6ea03c00, d, n, m)
#define N_CMTST(d, n, m) OP3(0x4ea08c00, d, n, m)

// These give the sum and the greatest of n's elements, in the first of d.
#define N_ADDV(d, n) OP2(0x4eb1b800, d, n)
#define N_UMAXV(d, n) OP2(0x6eb0a800, d, n)

#define N_FADD(d, n, m) OP3(0x4e20d400, d, n, m)
#define N_FSUB(d, n, m) OP3(0x4ea0d400, d, n, m)
#define N_FMUL(d, n, m) OP3(0x6e20dc00, d, n, m)
#define N_FDIV(d, n, m) OP3(0x6e20fc00, d, n, m)
#define N_FMLA(d, n, m) OP3(0x4e20cc00, d, n, m)
#define N_FCMEQ(d, n, m) OP3(0x4e20e400, d, n, m)
#define N_FCMGE(d, n, m) OP3(0x6e20e400, d, n, m)
#define N_FCMGT(d, n, m) OP3(0x6ea0e400, d, n, m)
#define N_FABS(d, n) OP2(0x4ea0f800, d, n)
#define N_FSQRT(d, n) OP2(0x6ea1f800, d, n)

// These round toward minus and plus infinity, toward zero, and to the nearest.
#define N_FRINTM(d, n) OP2(0x4e219800, d, n)
#define N_FRINTP(d, n) OP2(0x4ea18800, d, n)
#define N_FRINTZ(d, n) OP2(0x4ea19800, d, n)
#define N_FRINTN(d, n) OP2(0x4e218800, d, n)

#define N_SCVTF(d, n) OP2(0x4e21d800, d, n)
#define N_UCVTF(d, n) OP2(0x6e21d800, d, n)
#define N_FCVTZS(d, n) OP2(0x4ea1b800, d, n)
#define N_FCVTZU(d, n) OP2(0x6ea1b800, d, n)

// These narrow four elements to 16 bits each, or widen them: as floats, and as integers.
// Those that end in 2 use the upper half of the narrow register.
#define N_FCVTN(d, n) OP2(0x0e216800, d, n)
#define N_FCVTN2(d, n) OP2(0x4e216800, d, n)
#define N_FCVTL(d, n) OP2(0x0e217800, d, n)
#define N_FCVTL2(d, n) OP2(0x4e217800, d, n)
#define N_XTN(d, n) OP2(0x0e612800, d, n)
#define N_UXTL(d, n) OP2(0x2f10a400, d, n)

// These work on two 64-bit floats.
#define N_FADD_D(d, n, m) OP3(0x4e60d400, d, n, m)
#define N_FSUB_D(d, n, m) OP3(0x4ee0d400, d, n, m)
#define N_FMUL_D(d, n, m) OP3(0x6e60dc00, d, n, m)
#define N_FDIV_D(d, n, m) OP3(0x6e60fc00, d, n, m)
#define N_FCVTN_D(d, n) OP2(0x0e616800, d, n)
#define N_FCVTN2_D(d, n) OP2(0x4e616800, d, n)
