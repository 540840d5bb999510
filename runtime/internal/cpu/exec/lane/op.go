package lane

import (
	"math"

	"github.com/glint/glint/internal/ir/eval/scalar"
)

// An Op is an operation on the words A, B and C of each lane. A suffix says how it
// reads them: I for either kind of integer, S signed, U unsigned, F float. Every
// operation is total, and rounds after each step.
type Op uint8

// The operations, in the order of their kernels in the assembly.
const (
	stop Op = iota

	Move   // A
	Select // B if the bool C, else A
	And
	Or
	Xor
	Shl // a count above 31 shifts every bit out
	ShrS
	ShrU

	AddI
	SubI
	MulI
	MulAddI // A*B + C
	MinS
	MinU
	MaxS
	MaxU

	AddF
	SubF
	MulF
	DivF
	MulAddF // A*B + C
	MulSubF // A*B - C
	SubMulF // C - A*B
	MinF    // the other operand if one is NaN
	MaxF    // likewise
	Sqrt
	Floor
	Ceil
	Trunc
	Round // ties to even

	EqI
	NeI
	LtS
	LeS
	LeU
	LtU
	EqF
	NeF
	LtF
	LeF

	RoundF16
	SToF
	UToF
	FToS // saturates, as WGSL does
	FToU // likewise

	DivS // A if B is 0 or the quotient overflows
	DivU // A if B is 0

	Index // the address A + B*Imm if B < C, else Invalid
	Blend // A, in active lanes only
	Load  // the word at byte A+Imm of the uniform Memory[C], or 0 if that is outside it
	Store // writes B there, in active lanes only, unless it is outside; it has no Dst

	numOps
)

// Eval returns the result of an operation before Index.
func (op Op) Eval(a, b, c uint32) uint32 { return kernels[op].word(a, b, c) }

// A kernel is an operation on one lane and on one granule.
type kernel struct {
	word    func(a, b, c uint32) uint32
	granule func(dst, a, b, c *granule)
}

// The compiler inlines f into a copy of the loop for each call of words.
func words(f func(a, b, c uint32) uint32) kernel {
	return kernel{f, func(dst, a, b, c *granule) {
		for i := range dst {
			dst[i] = f(a[i], b[i], c[i])
		}
	}}
}

func float(word uint32) float32 { return math.Float32frombits(word) }
func word(x float32) uint32     { return math.Float32bits(x) }

// Bool returns the word for b.
func Bool(b bool) uint32 {
	if b {
		return True
	}
	return 0
}

func pick(a, b, cond uint32) uint32 { return a&^cond | b&cond }

// The conversions around products keep Go from fusing them with the sums.
var kernels = newKernels()

func newKernels() [Index]kernel {
	return [Index]kernel{
		Move:   words(func(a, _, _ uint32) uint32 { return a }),
		Select: words(pick),
		And:    words(func(a, b, _ uint32) uint32 { return a & b }),
		Or:     words(func(a, b, _ uint32) uint32 { return a | b }),
		Xor:    words(func(a, b, _ uint32) uint32 { return a ^ b }),
		Shl:    words(func(a, b, _ uint32) uint32 { return a << b }),
		ShrS:   words(func(a, b, _ uint32) uint32 { return uint32(int32(a) >> b) }),
		ShrU:   words(func(a, b, _ uint32) uint32 { return a >> b }),

		AddI:    words(func(a, b, _ uint32) uint32 { return a + b }),
		SubI:    words(func(a, b, _ uint32) uint32 { return a - b }),
		MulI:    words(func(a, b, _ uint32) uint32 { return a * b }),
		MulAddI: words(func(a, b, c uint32) uint32 { return a*b + c }),
		DivS:    words(func(a, b, _ uint32) uint32 { return uint32(int32(a) / int32(max(b, 1))) }),
		DivU:    words(func(a, b, _ uint32) uint32 { return a / max(b, 1) }),
		MinS:    words(func(a, b, _ uint32) uint32 { return uint32(min(int32(a), int32(b))) }),
		MinU:    words(func(a, b, _ uint32) uint32 { return min(a, b) }),
		MaxS:    words(func(a, b, _ uint32) uint32 { return uint32(max(int32(a), int32(b))) }),
		MaxU:    words(func(a, b, _ uint32) uint32 { return max(a, b) }),

		AddF:    words(func(a, b, _ uint32) uint32 { return word(float(a) + float(b)) }),
		SubF:    words(func(a, b, _ uint32) uint32 { return word(float(a) - float(b)) }),
		MulF:    words(func(a, b, _ uint32) uint32 { return word(float(a) * float(b)) }),
		DivF:    words(func(a, b, _ uint32) uint32 { return word(float(a) / float(b)) }),
		MulAddF: words(func(a, b, c uint32) uint32 { return word(float32(float(a)*float(b)) + float(c)) }),
		MulSubF: words(func(a, b, c uint32) uint32 { return word(float32(float(a)*float(b)) - float(c)) }),
		SubMulF: words(func(a, b, c uint32) uint32 { return word(float(c) - float32(float(a)*float(b))) }),
		MinF:    words(func(a, b, _ uint32) uint32 { return pick(a, b, Bool(float(b) < float(a) || isNaN(a))) }),
		MaxF:    words(func(a, b, _ uint32) uint32 { return pick(a, b, Bool(float(b) > float(a) || isNaN(a))) }),
		Sqrt:    words(func(a, _, _ uint32) uint32 { return word(float32(math.Sqrt(float64(float(a))))) }),
		Floor:   words(func(a, _, _ uint32) uint32 { return word(float32(math.Floor(float64(float(a))))) }),
		Ceil:    words(func(a, _, _ uint32) uint32 { return word(float32(math.Ceil(float64(float(a))))) }),
		Trunc:   words(func(a, _, _ uint32) uint32 { return word(float32(math.Trunc(float64(float(a))))) }),
		Round:   words(func(a, _, _ uint32) uint32 { return word(float32(math.RoundToEven(float64(float(a))))) }),

		EqI: words(func(a, b, _ uint32) uint32 { return Bool(a == b) }),
		NeI: words(func(a, b, _ uint32) uint32 { return Bool(a != b) }),
		LtS: words(func(a, b, _ uint32) uint32 { return Bool(int32(a) < int32(b)) }),
		LtU: words(func(a, b, _ uint32) uint32 { return Bool(a < b) }),
		LeS: words(func(a, b, _ uint32) uint32 { return Bool(int32(a) <= int32(b)) }),
		LeU: words(func(a, b, _ uint32) uint32 { return Bool(a <= b) }),
		EqF: words(func(a, b, _ uint32) uint32 { return Bool(float(a) == float(b)) }),
		NeF: words(func(a, b, _ uint32) uint32 { return Bool(float(a) != float(b)) }),
		LtF: words(func(a, b, _ uint32) uint32 { return Bool(float(a) < float(b)) }),
		LeF: words(func(a, b, _ uint32) uint32 { return Bool(float(a) <= float(b)) }),

		SToF:     words(func(a, _, _ uint32) uint32 { return word(float32(int32(a))) }),
		UToF:     words(func(a, _, _ uint32) uint32 { return word(float32(a)) }),
		FToS:     words(func(a, _, _ uint32) uint32 { return uint32(scalar.F32ToI32(float(a))) }),
		FToU:     words(func(a, _, _ uint32) uint32 { return scalar.F32ToU32(float(a)) }),
		RoundF16: words(func(a, _, _ uint32) uint32 { return word(scalar.RoundF16(float(a))) }),
	}
}

func isNaN(word uint32) bool { return word<<1 > 0xff<<24 }
