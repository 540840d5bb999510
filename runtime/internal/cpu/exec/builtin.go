package exec

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval/scalar"
	"github.com/glint/glint/runtime/internal/cpu/elementary"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// widen reads a word as an f32, and narrow rounds a number to one.
func widen(word uint32) float64 { return float64(math.Float32frombits(word)) }
func narrow(x float64) uint32   { return math.Float32bits(float32(x)) }

func unaryFloat(f func(float64) float64) wordFunc {
	return func(_ *Runner, a, _, _ uint32) uint32 { return narrow(f(widen(a))) }
}

func binaryFloat(f func(x, y float64) float64) wordFunc {
	return func(_ *Runner, a, b, _ uint32) uint32 { return narrow(f(widen(a), widen(b))) }
}

func unaryWord[T int | uint32](f func(uint32) T) wordFunc {
	return func(_ *Runner, a, _, _ uint32) uint32 { return uint32(f(a)) }
}

// wordFuncs holds the component-wise builtins that have no vector instruction, or
// none for some arguments.
var wordFuncs = [ir.NumOps]wordFunc{
	ir.OpAcos: unaryFloat(elementary.Acos), ir.OpAcosh: unaryFloat(elementary.Acosh),
	ir.OpAsin: unaryFloat(elementary.Asin), ir.OpAsinh: unaryFloat(elementary.Asinh),
	ir.OpAtan: unaryFloat(elementary.Atan), ir.OpAtanh: unaryFloat(elementary.Atanh),
	ir.OpCos: unaryFloat(elementary.Cos), ir.OpCosh: unaryFloat(elementary.Cosh),
	ir.OpSin: unaryFloat(elementary.Sin), ir.OpSinh: unaryFloat(elementary.Sinh),
	ir.OpTan: unaryFloat(elementary.Tan), ir.OpTanh: unaryFloat(elementary.Tanh),
	ir.OpExp: unaryFloat(elementary.Exp), ir.OpExp2: unaryFloat(elementary.Exp2),
	ir.OpLog: unaryFloat(elementary.Log), ir.OpLog2: unaryFloat(elementary.Log2),
	ir.OpAtan2: binaryFloat(elementary.Atan2), ir.OpPow: binaryFloat(elementary.Pow),

	ir.OpCountLeadingZeros:  unaryWord(bits.LeadingZeros32),
	ir.OpCountTrailingZeros: unaryWord(bits.TrailingZeros32),
	ir.OpCountOneBits:       unaryWord(bits.OnesCount32),
	ir.OpReverseBits:        unaryWord(bits.Reverse32),
	ir.OpFirstLeadingBit:    unaryWord(scalar.FirstLeadingBit),
	ir.OpFirstTrailingBit:   unaryWord(scalar.FirstTrailingBit),

	ir.OpExtractBits:  func(_ *Runner, x, offset, count uint32) uint32 { return scalar.ExtractBits(x, offset, count) },
	ir.OpDot4I8Packed: func(_ *Runner, a, b, _ uint32) uint32 { return uint32(scalar.Dot4I8(a, b)) },
	ir.OpDot4U8Packed: func(_ *Runner, a, b, _ uint32) uint32 { return scalar.Dot4U8(a, b) },
	ir.OpLdexp:        func(_ *Runner, x, exp, _ uint32) uint32 { return narrow(math.Ldexp(widen(x), int(int32(exp)))) },
}

// signedFuncs holds those of wordFuncs that differ for an i32.
var signedFuncs = [ir.NumOps]wordFunc{
	ir.OpFirstLeadingBit: unaryWord(func(x uint32) uint32 { return uint32(scalar.FirstLeadingBitSigned(int32(x))) }),
	ir.OpExtractBits: func(_ *Runner, x, offset, count uint32) uint32 {
		return uint32(scalar.ExtractBits(int32(x), offset, count))
	},
}

var (
	frexpFraction = unaryFloat(func(x float64) float64 {
		fraction, _ := math.Frexp(x)
		return fraction
	})
	frexpExponent = unaryWord(func(x uint32) int {
		_, exponent := math.Frexp(widen(x))
		return exponent
	})
	// fieldMask gives the bits that insertBits replaces.
	fieldMask wordFunc = func(_ *Runner, offset, count, _ uint32) uint32 {
		return scalar.InsertBits(0, math.MaxUint32, offset, count)
	}
)

// scalarBuiltin returns one component of a component-wise builtin whose first
// argument is made of s.
func (c *compiler) scalarBuiltin(op ir.Op, s ir.Scalar, x, y, z reg) reg {
	switch op {
	case ir.OpSelect:
		return c.op(lane.Select, x, y, z)
	case ir.OpAbs:
		return c.abs(x, s)
	case ir.OpSign:
		less := vectorOps[ir.OpLt].of(s)
		zero := c.word(0)
		positive := c.op(lane.And, c.one(s), c.op(less, zero, x))
		return c.op(lane.Select, positive, c.negate(c.one(s), s), c.op(less, x, zero))
	case ir.OpClamp:
		return c.clamp(x, y, z, s)
	case ir.OpSaturate:
		return c.clamp(x, c.float(0), c.float(1), s)
	case ir.OpDegrees:
		return c.op(lane.MulF, x, c.float(180/math.Pi))
	case ir.OpRadians:
		return c.op(lane.MulF, x, c.float(math.Pi/180))
	case ir.OpFma: // which WGSL allows to round twice
		return c.op(lane.MulAddF, x, y, z)
	case ir.OpFract:
		return c.op(lane.SubF, x, c.op(lane.Floor, x))
	case ir.OpInverseSqrt:
		return c.op(lane.DivF, c.float(1), c.op(lane.Sqrt, x))
	case ir.OpMix: // x * (1 - z) + y * z
		return c.op(lane.MulAddF, y, z, c.op(lane.MulF, x, c.op(lane.SubF, c.float(1), z)))
	case ir.OpStep: // 1 if the edge x is at most y, else 0
		return c.op(lane.And, c.float(1), c.op(lane.LeF, x, y))
	case ir.OpSmoothstep: // t * t * (3 - 2 * t), where t = clamp((z - x) / (y - x), 0, 1)
		t := c.clamp(c.op(lane.DivF, c.op(lane.SubF, z, x), c.op(lane.SubF, y, x)), c.float(0), c.float(1), s)
		return c.op(lane.MulF, c.op(lane.MulF, t, t), c.op(lane.SubMulF, c.float(2), t, c.float(3)))
	}
	if result := c.vectorElementary(op, x, y); result != none {
		return result
	}
	switch {
	case s == ir.ScalarI32 && signedFuncs[op] != nil:
		return c.call(&signedFuncs[op], x, y, z)
	case wordFuncs[op] != nil:
		return c.call(&wordFuncs[op], x, y, z)
	}
	c.fail("the CPU driver lacks '%v'", op)
	return none
}

func (c *compiler) abs(x reg, s ir.Scalar) reg {
	switch {
	case s.IsFloat():
		return c.op(lane.And, x, c.word(signBit-1))
	case s == ir.ScalarI32:
		return c.op(lane.MaxS, x, c.negate(x, s))
	default:
		return x
	}
}

func (c *compiler) clamp(x, low, high reg, s ir.Scalar) reg {
	return c.op(minOps.of(s), c.op(maxOps.of(s), x, low), high)
}

// wholeBuiltin returns the result of a builtin that is not simply component-wise,
// or nil if a is not one.
func (c *compiler) wholeBuiltin(a application) []reg {
	x := a.args[0]
	n := uint32(len(x))
	switch a.op {
	case ir.OpAll:
		return []reg{c.fold(lane.And, x)}
	case ir.OpAny:
		return []reg{c.fold(lane.Or, x)}
	case ir.OpFrexp:
		fractions := generate(n, func(i uint32) reg { return c.call(&frexpFraction, x[i]) })
		exponents := generate(n, func(i uint32) reg { return c.call(&frexpExponent, x[i]) })
		return append(fractions, exponents...)
	case ir.OpModf:
		whole := each(n, func(x, _, _ reg) reg { return c.op(lane.Trunc, x) }, x)
		return append(c.zip(lane.SubF, x, whole), whole...)
	case ir.OpInsertBits:
		offset := a.args[2][0]
		mask := c.call(&fieldMask, offset, a.args[3][0])
		return each(n, func(x, field, _ reg) reg {
			changed := c.op(lane.Xor, x, c.op(lane.Shl, field, offset))
			return c.op(lane.Xor, x, c.op(lane.And, mask, changed))
		}, x, a.args[1])
	default:
		return c.geometry(a)
	}
}
