package lane

import (
	"math"

	"github.com/x448/float16"

	"github.com/glint/glint/internal/ir/eval/scalar"
)

// An Op is an operation on the words A, B and C of each lane. A suffix says how it
// reads them: I for either kind of integer, S signed, U unsigned, F float, and H for a
// float that is rounded to an f16. Every operation is total, and rounds after each step.
type Op uint8

// The operations, in the order of their kernels in the assembly. The assembler wants its
// table filled in ascending order.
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
	ClampS // min(max(A, B), C)

	AddF
	SubF
	MulF
	DivF
	MulAddF // A*B + C
	MulSubF // A*B - C
	SubMulF // C - A*B
	MinF    // the other operand if one is NaN
	MaxF    // likewise
	ClampF  // min(max(A, B), C), likewise
	Limit   // a quicker ClampF for bounds that are not NaN, which may change the sign of a zero
	Mix     // A + (B-A)*C
	Sqrt
	Floor
	Ceil
	Trunc
	Round // ties to even

	Exp  // e**A, for |A| up to MaxExp
	Exp2 // 2**A, for |A| up to MaxExp2
	Sine // of A plus the integer B quarter turns, for |A| up to MaxAngle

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
	Within // |A| <= B

	RoundF16
	AddH
	SubH
	MulH
	MulAddH   // A*B + C
	WidenF16  // the value of the f16 in the low 16 bits
	NarrowF16 // the 16 bits of the nearest f16

	Unorm8     // byte(A >> B) / 255, where B is below 32
	PackUnorm8 // C | level << B, where level is the byte nearest to 255 × A, or 0 for NaN

	SToF
	UToF
	FToS // saturates, as WGSL does
	FToU // likewise

	DivS // A if B is 0 or the quotient overflows
	DivU // A if B is 0

	Index     // the address A + B*Imm if B < C, else Invalid
	mixUnorm8 // Mix of the Unorm8 values of byte Imm of A and of B
	Blend     // A, in active lanes only
	Load      // the word at byte A+Imm of the uniform Memory[C], or 0 if that is outside it
	Store     // writes B there, in active lanes only, unless it is outside; it has no Dst

	LoadF16  // as Load, for the value of the f16 at an even address
	StoreF16 // as Store, for the f16 nearest to B

	// These guards stop the code if the bool A is true, or false, in any active lane. They
	// have no Dst, and Assemble sets their Imm.
	StopIfTrue
	StopIfFalse

	numOps
)

// IsQuick reports whether an operation reaches no memory, and takes about as long as a sum.
func (op Op) IsQuick() bool {
	switch op {
	case DivF, Sqrt, Exp, Exp2, Sine, DivS, DivU:
		return false
	default:
		return op < Blend
	}
}

// Eval returns the result of an operation before Index.
func (op Op) Eval(a, b, c uint32) uint32 {
	var dst [1]uint32
	op.apply(dst[:], []uint32{a}, []uint32{b}, []uint32{c})
	return dst[0]
}

// each is inlined with its f, which makes a tight loop for every operation.
func each(dst, a, b, c []uint32, f func(a, b, c uint32) uint32) {
	a, b, c = a[:len(dst)], b[:len(dst)], c[:len(dst)]
	for i := range dst {
		dst[i] = f(a[i], b[i], c[i])
	}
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

// minFloat and maxFloat give the other operand if one is NaN.
func minFloat(a, b uint32) uint32 { return pick(a, b, Bool(float(b) < float(a) || isNaN(a))) }
func maxFloat(a, b uint32) uint32 { return pick(a, b, Bool(float(b) > float(a) || isNaN(a))) }

func limit(a, low, high uint32) uint32 {
	a = pick(low, a, Bool(float(a) > float(low)))
	return pick(high, a, Bool(float(a) < float(high)))
}

func mix(a, b, weight uint32) uint32 {
	return word(float(a) + float32((float(b)-float(a))*float(weight)))
}
func unorm8(a, shift uint32) uint32 { return word(float32(byte(a>>shift)) / 255) }

func widenF16(bits uint32) uint32 { return word(scalar.F16Value(uint16(bits))) }
func narrowF16(a uint32) uint32   { return uint32(float16.Fromfloat32(float(a)).Bits()) }

// apply defines the operations before Index. The conversions around products keep Go
// from fusing them with the sums.
func (op Op) apply(dst, a, b, c []uint32) {
	switch op {
	case Move:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return a })
	case Select:
		each(dst, a, b, c, pick)
	case And:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a & b })
	case Or:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a | b })
	case Xor:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a ^ b })
	case Shl:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a << b })
	case ShrS:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return uint32(int32(a) >> b) })
	case ShrU:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a >> b })
	case AddI:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a + b })
	case SubI:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a - b })
	case MulI:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a * b })
	case MulAddI:
		each(dst, a, b, c, func(a, b, c uint32) uint32 { return a*b + c })
	case DivS:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return uint32(int32(a) / int32(max(b, 1))) })
	case DivU:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return a / max(b, 1) })
	case MinS:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return uint32(min(int32(a), int32(b))) })
	case MinU:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return min(a, b) })
	case MaxS:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return uint32(max(int32(a), int32(b))) })
	case MaxU:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return max(a, b) })
	case ClampS:
		each(dst, a, b, c, func(a, b, c uint32) uint32 { return uint32(min(max(int32(a), int32(b)), int32(c))) })
	case AddF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return word(float(a) + float(b)) })
	case SubF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return word(float(a) - float(b)) })
	case MulF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return word(float(a) * float(b)) })
	case DivF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return word(float(a) / float(b)) })
	case MulAddF:
		each(dst, a, b, c, func(a, b, c uint32) uint32 { return word(float32(float(a)*float(b)) + float(c)) })
	case MulSubF:
		each(dst, a, b, c, func(a, b, c uint32) uint32 { return word(float32(float(a)*float(b)) - float(c)) })
	case SubMulF:
		each(dst, a, b, c, func(a, b, c uint32) uint32 { return word(float(c) - float32(float(a)*float(b))) })
	case MinF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return minFloat(a, b) })
	case MaxF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return maxFloat(a, b) })
	case ClampF:
		each(dst, a, b, c, func(a, b, c uint32) uint32 { return minFloat(maxFloat(a, b), c) })
	case Limit:
		each(dst, a, b, c, limit)
	case Mix:
		each(dst, a, b, c, mix)
	case Sqrt:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(float32(math.Sqrt(float64(float(a))))) })
	case Floor:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(float32(math.Floor(float64(float(a))))) })
	case Ceil:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(float32(math.Ceil(float64(float(a))))) })
	case Trunc:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(float32(math.Trunc(float64(float(a))))) })
	case Round:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(float32(math.RoundToEven(float64(float(a))))) })
	case Exp:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return exp(float(a)) })
	case Exp2:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return exp2(float(a)) })
	case Sine:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return sine(float(a), b) })
	case EqI:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(a == b) })
	case NeI:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(a != b) })
	case LtS:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(int32(a) < int32(b)) })
	case LtU:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(a < b) })
	case LeS:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(int32(a) <= int32(b)) })
	case LeU:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(a <= b) })
	case EqF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(float(a) == float(b)) })
	case NeF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(float(a) != float(b)) })
	case LtF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(float(a) < float(b)) })
	case LeF:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(float(a) <= float(b)) })
	case Within:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return Bool(float(a&^signBit) <= float(b)) })
	case SToF:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(float32(int32(a))) })
	case UToF:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(float32(a)) })
	case FToS:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return uint32(scalar.F32ToI32(float(a))) })
	case FToU:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return scalar.F32ToU32(float(a)) })
	case RoundF16:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return word(scalar.RoundF16(float(a))) })
	case AddH:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return word(scalar.RoundF16(float(a) + float(b))) })
	case SubH:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return word(scalar.RoundF16(float(a) - float(b))) })
	case MulH:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return word(scalar.RoundF16(float(a) * float(b))) })
	case MulAddH:
		each(dst, a, b, c, func(a, b, c uint32) uint32 {
			return word(scalar.RoundF16(scalar.RoundF16(float(a)*float(b)) + float(c)))
		})
	case WidenF16:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return widenF16(a) })
	case NarrowF16:
		each(dst, a, b, c, func(a, _, _ uint32) uint32 { return narrowF16(a) })
	case Unorm8:
		each(dst, a, b, c, func(a, b, _ uint32) uint32 { return unorm8(a, b) })
	case PackUnorm8:
		each(dst, a, b, c, func(a, b, c uint32) uint32 { return c | scalar.PackUnorm(float(a), 8)<<b })
	}
}

const signBit = 1 << 31

func isNaN(word uint32) bool { return word<<1 > 0xff<<24 }
