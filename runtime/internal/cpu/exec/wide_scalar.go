package exec

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/double"
	"github.com/glint/glint/internal/ir/eval/scalar"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// A wideFunc is an operation on the bits of scalars, of which some have 64. A narrower
// one is in the low half, as a register holds it.
type wideFunc func(x, y, z uint64) uint64

// wideOperation returns a component-wise operation whose first operand is made of s.
// For an atomic builtin it takes the old value, the operand and the expected value.
func wideOperation(op ir.Op, s ir.Scalar) wideFunc {
	switch s {
	case ir.ScalarF64:
		return doubleOperation(op)
	case ir.ScalarI64:
		return integerOperation[int64](op)
	default:
		return integerOperation[uint64](op)
	}
}

// comparison returns a comparison of the numbers that value makes of bits.
func comparison[T int64 | uint64 | float64](op ir.Op, value func(uint64) T) wideFunc {
	var holds func(x, y T) bool
	switch op {
	case ir.OpEq:
		holds = func(x, y T) bool { return x == y }
	case ir.OpNe:
		holds = func(x, y T) bool { return x != y }
	case ir.OpLt:
		holds = func(x, y T) bool { return x < y }
	case ir.OpLe:
		holds = func(x, y T) bool { return x <= y }
	case ir.OpGt:
		holds = func(x, y T) bool { return x > y }
	default:
		holds = func(x, y T) bool { return x >= y }
	}
	return func(x, y, _ uint64) uint64 { return uint64(lane.Bool(holds(value(x), value(y)))) }
}

// signlessFuncs holds the operations that are the same for i64 and u64.
var signlessFuncs = [ir.NumOps]wideFunc{
	ir.OpNeg:        func(x, _, _ uint64) uint64 { return -x },
	ir.OpComplement: func(x, _, _ uint64) uint64 { return ^x },
	ir.OpAdd:        func(x, y, _ uint64) uint64 { return x + y },
	ir.OpSub:        func(x, y, _ uint64) uint64 { return x - y },
	ir.OpMul:        func(x, y, _ uint64) uint64 { return x * y },
	ir.OpAnd:        func(x, y, _ uint64) uint64 { return x & y },
	ir.OpOr:         func(x, y, _ uint64) uint64 { return x | y },
	ir.OpXor:        func(x, y, _ uint64) uint64 { return x ^ y },
	ir.OpShl:        func(x, y, _ uint64) uint64 { return x << (y % 64) },

	ir.OpCountLeadingZeros:  func(x, _, _ uint64) uint64 { return uint64(bits.LeadingZeros64(x)) },
	ir.OpCountTrailingZeros: func(x, _, _ uint64) uint64 { return uint64(bits.TrailingZeros64(x)) },
	ir.OpCountOneBits:       func(x, _, _ uint64) uint64 { return uint64(bits.OnesCount64(x)) },
	ir.OpReverseBits:        func(x, _, _ uint64) uint64 { return bits.Reverse64(x) },
	ir.OpFirstTrailingBit:   func(x, _, _ uint64) uint64 { return scalar.FirstTrailingBit64(x) },

	ir.OpAtomicLoad:     func(old, _, _ uint64) uint64 { return old },
	ir.OpAtomicStore:    func(_, operand, _ uint64) uint64 { return operand },
	ir.OpAtomicExchange: func(_, operand, _ uint64) uint64 { return operand },
	ir.OpAtomicCompareExchangeWeak: func(old, operand, expected uint64) uint64 {
		if old == expected {
			return operand
		}
		return old
	},
}

// atomicOperators holds the operation with which an atomic builtin combines two values.
var atomicOperators = map[ir.Op]ir.Op{
	ir.OpAtomicAdd: ir.OpAdd, ir.OpAtomicSub: ir.OpSub, ir.OpAtomicMin: ir.OpMin, ir.OpAtomicMax: ir.OpMax,
	ir.OpAtomicAnd: ir.OpAnd, ir.OpAtomicOr: ir.OpOr, ir.OpAtomicXor: ir.OpXor,
}

func integerOperation[T int64 | uint64](op ir.Op) wideFunc {
	if operator, ok := atomicOperators[op]; ok {
		op = operator
	}
	if op.IsComparison() {
		return comparison(op, func(x uint64) T { return T(x) })
	}
	switch op {
	case ir.OpDiv: // WGSL's result for a divisor of 0 is that for 1. For MIN / -1 it is Go's.
		return func(x, y, _ uint64) uint64 { return uint64(T(x) / T(max(y, 1))) }
	case ir.OpMod:
		return func(x, y, _ uint64) uint64 { return uint64(T(x) % T(max(y, 1))) }
	case ir.OpShr:
		return func(x, y, _ uint64) uint64 { return uint64(T(x) >> (y % 64)) }
	case ir.OpMin:
		return func(x, y, _ uint64) uint64 { return uint64(min(T(x), T(y))) }
	case ir.OpMax:
		return func(x, y, _ uint64) uint64 { return uint64(max(T(x), T(y))) }
	case ir.OpClamp:
		return func(x, low, high uint64) uint64 { return uint64(min(max(T(x), T(low)), T(high))) }
	case ir.OpSign:
		return func(x, _, _ uint64) uint64 { return uint64(min(max(int64(x), -1), 1)) }
	case ir.OpAbs:
		return func(x, _, _ uint64) uint64 {
			if T(x) < 0 {
				return -x
			}
			return x
		}
	case ir.OpFirstLeadingBit:
		return func(x, _, _ uint64) uint64 { return uint64(scalar.FirstLeadingBit64(T(x))) }
	case ir.OpExtractBits:
		return func(x, offset, count uint64) uint64 { return uint64(scalar.ExtractBits64(T(x), offset, count)) }
	default:
		return signlessFuncs[op]
	}
}

// insertWideBits takes the offset in the low half of field, and the count in the high.
func insertWideBits(x, newBits, field uint64) uint64 {
	return scalar.InsertBits64(x, newBits, field&math.MaxUint32, field>>32)
}

// doubleFuncs holds the component-wise operations on f64. The conversions to float64
// forbid Go to fuse a product with a sum, so that every host gives the same bits.
var doubleFuncs = [ir.NumOps]func(x, y, z float64) float64{
	ir.OpNeg: func(x, _, _ float64) float64 { return -x },
	ir.OpAdd: func(x, y, _ float64) float64 { return x + y },
	ir.OpSub: func(x, y, _ float64) float64 { return x - y },
	ir.OpMul: func(x, y, _ float64) float64 { return x * y },
	ir.OpDiv: func(x, y, _ float64) float64 { return x / y },
	ir.OpMod: func(x, y, _ float64) float64 { return x - float64(y*math.Trunc(x/y)) },

	ir.OpAbs:         func(x, _, _ float64) float64 { return math.Abs(x) },
	ir.OpCeil:        func(x, _, _ float64) float64 { return math.Ceil(x) },
	ir.OpFloor:       func(x, _, _ float64) float64 { return math.Floor(x) },
	ir.OpRound:       func(x, _, _ float64) float64 { return math.RoundToEven(x) },
	ir.OpTrunc:       func(x, _, _ float64) float64 { return math.Trunc(x) },
	ir.OpFract:       func(x, _, _ float64) float64 { return x - math.Floor(x) },
	ir.OpSqrt:        func(x, _, _ float64) float64 { return math.Sqrt(x) },
	ir.OpInverseSqrt: func(x, _, _ float64) float64 { return 1 / math.Sqrt(x) },
	ir.OpDegrees:     func(x, _, _ float64) float64 { return x * (180 / math.Pi) },
	ir.OpRadians:     func(x, _, _ float64) float64 { return x * (math.Pi / 180) },
	ir.OpMin:         func(x, y, _ float64) float64 { return lesser(x, y) },
	ir.OpMax:         func(x, y, _ float64) float64 { return greater(x, y) },
	ir.OpClamp:       func(x, low, high float64) float64 { return lesser(greater(x, low), high) },
	ir.OpSaturate:    func(x, _, _ float64) float64 { return lesser(greater(x, 0), 1) },
	ir.OpSign:        func(x, _, _ float64) float64 { return oneIf(x > 0) - oneIf(x < 0) },
	ir.OpStep:        func(edge, x, _ float64) float64 { return oneIf(edge <= x) },
	ir.OpFma:         func(x, y, z float64) float64 { return float64(x*y) + z },
	ir.OpMix:         func(x, y, weight float64) float64 { return float64(x*(1-weight)) + float64(y*weight) },
	ir.OpSmoothstep: func(edge0, edge1, x float64) float64 {
		t := lesser(greater((x-edge0)/(edge1-edge0), 0), 1)
		return t * t * (3 - float64(2*t))
	},
}

// lesser and greater return the other operand if one is NaN.
func lesser(x, y float64) float64 {
	if y < x || math.IsNaN(x) {
		return y
	}
	return x
}

func greater(x, y float64) float64 { return -lesser(-x, -y) }

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func doubleOperation(op ir.Op) wideFunc {
	value := math.Float64frombits
	switch {
	case op.IsComparison():
		return comparison(op, value)
	case double.Functions.Has(op):
		return func(x, y, _ uint64) uint64 {
			return math.Float64bits(double.Apply[float64](doubleMachine{}, op, value(x), value(y)))
		}
	case op == ir.OpLdexp:
		return func(x, exponent, _ uint64) uint64 {
			return math.Float64bits(math.Ldexp(value(x), int(int32(exponent))))
		}
	}
	f := doubleFuncs[op]
	return func(x, y, z uint64) uint64 {
		return math.Float64bits(f(math.Float64frombits(x), math.Float64frombits(y), math.Float64frombits(z)))
	}
}

// A doubleMachine is the double.Machine that computes. The outcome of a comparison is
// 1 or 0. Package math would be faster, but its results differ between hosts.
type doubleMachine struct{}

func (doubleMachine) Number(x float64) float64          { return x }
func (doubleMachine) Unary(op ir.Op, x float64) float64 { return doubleFuncs[op](x, 0, 0) }
func (doubleMachine) Ldexp(x, exponent float64) float64 { return math.Ldexp(x, int(exponent)) }

func (doubleMachine) Binary(op ir.Op, x, y float64) float64 {
	switch op {
	case ir.OpLt:
		return oneIf(x < y)
	case ir.OpNe:
		return oneIf(x != y)
	default:
		return doubleFuncs[op](x, y, 0)
	}
}

func (doubleMachine) Select(condition, then, otherwise float64) float64 {
	if condition != 0 {
		return then
	}
	return otherwise
}

func (doubleMachine) Frexp(x float64) (fraction, exponent float64) {
	fraction, n := math.Frexp(x)
	return fraction, float64(n)
}

// doubleFraction and doubleExponent give the members of frexp's result.
func doubleFraction(x, _, _ uint64) uint64 {
	fraction, _ := math.Frexp(math.Float64frombits(x))
	return math.Float64bits(fraction)
}

func doubleExponent(x, _, _ uint64) uint64 {
	_, exponent := math.Frexp(math.Float64frombits(x))
	return uint64(exponent)
}

// wideConversion returns the conversion between two scalars, of which one has 64 bits.
func wideConversion(from, to ir.Scalar) wideFunc {
	switch from {
	case ir.ScalarBool:
		return convertNumber(from, to, func(x uint64) uint64 { return x & 1 })
	case ir.ScalarI32:
		return convertNumber(from, to, func(x uint64) int64 { return int64(int32(x)) })
	case ir.ScalarI64:
		return convertNumber(from, to, func(x uint64) int64 { return int64(x) })
	case ir.ScalarU32, ir.ScalarU64:
		return convertNumber(from, to, func(x uint64) uint64 { return x })
	case ir.ScalarF64:
		return convertNumber(from, to, math.Float64frombits)
	default:
		return convertNumber(from, to, func(x uint64) float64 { return widen(uint32(x)) })
	}
}

// convertNumber is wideConversion, given the number that the bits of the operand stand for.
func convertNumber[T int64 | uint64 | float64](from, to ir.Scalar, value func(uint64) T) wideFunc {
	switch {
	case to == ir.ScalarBool:
		return func(x, _, _ uint64) uint64 { return uint64(lane.Bool(value(x) != 0)) }
	case to == ir.ScalarF64:
		return func(x, _, _ uint64) uint64 { return math.Float64bits(float64(value(x))) }
	case to == ir.ScalarF32:
		return func(x, _, _ uint64) uint64 { return uint64(math.Float32bits(float32(value(x)))) }
	case to == ir.ScalarF16:
		return func(x, _, _ uint64) uint64 {
			return uint64(math.Float32bits(scalar.F16Value(scalar.F16Bits(float64(value(x))))))
		}
	case from.IsFloat():
		low, high := from.Saturation(to)
		return func(x, _, _ uint64) uint64 { return scalar.Truncate(float64(value(x)), low, high) }
	default:
		return func(x, _, _ uint64) uint64 { return uint64(value(x)) }
	}
}
