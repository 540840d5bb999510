//go:build !glint_cpu && (linux || darwin) && !android

#include "go_asm.h"
#include "textflag.h"

GLOBL ·runCalls(SB), NOPTR|RODATA, $8
DATA ·runCalls(SB)/8, $run<>(SB)

#define ARG(n) (queuedCall_args+8*n)(BX)

// void run(queuedCall *calls, size_t count), by the System V ABI. The count is not 0.
TEXT run<>(SB), NOSPLIT|NOFRAME, $0
	PUSHQ BX
	PUSHQ R12
	ADJSP $40 // four arguments, and alignment to 16 bytes
	MOVQ  DI, BX
	MOVQ  SI, R12

next:
	MOVQ   ARG(0), DI
	MOVQ   ARG(1), SI
	MOVQ   ARG(2), DX
	MOVQ   ARG(3), CX
	MOVQ   ARG(4), R8
	MOVQ   ARG(5), R9
	MOVUPS ARG(6), X0
	MOVUPS X0, 0(SP)
	MOVUPS ARG(8), X0
	MOVUPS X0, 16(SP)
	MOVQ   queuedCall_fn(BX), AX
	CALL   AX
	ADDQ   $queuedCall__size, BX
	DECQ   R12
	JNZ    next

	ADJSP $-40
	POPQ  R12
	POPQ  BX
	RET
