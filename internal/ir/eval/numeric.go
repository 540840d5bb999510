package eval

import (
	"math"
	"math/bits"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval/scalar"
)

// A realFunc is a builtin that maps one real number to another.
type realFunc struct {
	f func(float64) float64
	// domain says where f is finite. Without one, only overflow makes it infinite.
	domain string
}

var realFuncs = [ir.NumOps]realFunc{
	ir.OpAcos:        {math.Acos, "from -1 to 1"},
	ir.OpAcosh:       {math.Acosh, "of at least 1"},
	ir.OpAsin:        {math.Asin, "from -1 to 1"},
	ir.OpAsinh:       {f: math.Asinh},
	ir.OpAtan:        {f: math.Atan},
	ir.OpAtanh:       {math.Atanh, "strictly between -1 and 1"},
	ir.OpCeil:        {f: math.Ceil},
	ir.OpCos:         {f: math.Cos},
	ir.OpCosh:        {f: cosh},
	ir.OpDegrees:     {f: func(x float64) float64 { return x * (180 / math.Pi) }},
	ir.OpExp:         {f: exp},
	ir.OpExp2:        {f: math.Exp2},
	ir.OpFloor:       {f: math.Floor},
	ir.OpFract:       {f: func(x float64) float64 { return x - math.Floor(x) }},
	ir.OpInverseSqrt: {func(x float64) float64 { return 1 / math.Sqrt(x) }, "greater than 0"},
	ir.OpLog:         {math.Log, "greater than 0"},
	ir.OpLog2:        {math.Log2, "greater than 0"},
	ir.OpRadians:     {f: func(x float64) float64 { return x * (math.Pi / 180) }},
	ir.OpRound:       {f: math.RoundToEven},
	ir.OpSaturate:    {f: saturate},
	ir.OpSin:         {f: math.Sin},
	ir.OpSinh:        {f: sinh},
	ir.OpSqrt:        {math.Sqrt, "of at least 0"},
	ir.OpTan:         {f: math.Tan},
	ir.OpTanh:        {f: math.Tanh},
	ir.OpTrunc:       {f: math.Trunc},
}

func saturate(x float64) float64 { return min(max(x, 0), 1) }

// From here on, package math's Exp, Sinh and Cosh can overflow where their
// results would not, so those are made from the square root of the exponential.
const nearOverflow = 709

func exp(x float64) float64 {
	if x < nearOverflow {
		return math.Exp(x)
	}
	root := math.Exp(x / 2)
	return root * root
}

func cosh(x float64) float64 {
	if math.Abs(x) < nearOverflow {
		return math.Cosh(x)
	}
	root := math.Exp(math.Abs(x) / 2)
	return root / 2 * root
}

func sinh(x float64) float64 {
	if math.Abs(x) < nearOverflow {
		return math.Sinh(x)
	}
	return math.Copysign(cosh(x), x)
}

// scalar applies a unary operator or a component-wise builtin to one component.
func (c *calc) scalar(op ir.Op, args *[maxArgs]ir.Const) ir.Const {
	a, b := args[0], args[1]
	switch op {
	case ir.OpNeg:
		return negate(a)
	case ir.OpNot:
		return ir.BoolConst(!a.Bool())
	case ir.OpSelect:
		if args[2].Bool() {
			return b
		}
		return a
	case ir.OpAbs:
		if math.Signbit(a.Number()) {
			return negate(a)
		}
		return a
	case ir.OpSign:
		return whole(a.Type, compare(a, ir.Const{Type: a.Type}))
	case ir.OpMin:
		return least(a, b)
	case ir.OpMax:
		return greatest(a, b)
	case ir.OpClamp:
		return least(greatest(a, b), args[2])
	}
	if a.Type.Scalar.IsFloat() {
		return c.float(op, a, b, args[2])
	}
	if a.Type.Scalar.IsWide() {
		return ir.Const{Type: a.Type, Bits: wideBitwise(op, args)}
	}
	return bitwise(op, args)
}

// whole returns n as a value of the numeric scalar type t.
func whole(t *ir.Type, n int) ir.Const {
	if t.Scalar.IsFloat() {
		return ir.FloatConst(t, float64(n))
	}
	return ir.IntConst(t, int64(n))
}

func least(a, b ir.Const) ir.Const {
	if compare(b, a) < 0 {
		return b
	}
	return a
}

func greatest(a, b ir.Const) ir.Const {
	if compare(a, b) < 0 {
		return b
	}
	return a
}

func (c *calc) float(op ir.Op, e1, e2, e3 ir.Const) ir.Const {
	t, x := e1.Type, e1.Float()
	switch op {
	case ir.OpFma:
		return c.add(c.mul(e1, e2), e3)
	case ir.OpMix:
		return c.add(c.mul(e1, c.sub(whole(t, 1), e3)), c.mul(e2, e3))
	case ir.OpSmoothstep:
		s := ir.FloatConst(t, saturate(c.div(c.sub(e3, e1), c.sub(e2, e1)).Float()))
		return c.mul(c.mul(s, s), c.sub(whole(t, 3), c.mul(whole(t, 2), s)))
	case ir.OpQuantizeToF16:
		return c.convert(c.convert(e1, ir.F16), t)
	case ir.OpStep:
		return c.convert(ir.BoolConst(x <= e2.Float()), t)
	case ir.OpAtan2:
		x = math.Atan2(x, e2.Float())
	case ir.OpLdexp:
		x = math.Ldexp(x, int(max(e2.Int(), math.MinInt16)))
	case ir.OpPow:
		if x < 0 || x == 0 && e2.Float() <= 0 {
			c.failf("pow(%s, %s) is undefined: the base must be positive, or zero with a positive exponent", e1, e2)
		}
		x = math.Pow(x, e2.Float())
	default:
		x = realFuncs[op].f(x)
	}
	x = round(t, x)
	if finite(x) {
		return ir.FloatConst(t, x)
	}
	switch domain := realFuncs[op].domain; {
	case domain != "":
		c.failf("'%s' needs a value %s, not %s", op, domain, e1)
	case e2.Valid():
		c.failf("%s(%s, %s) overflows '%s'", op, e1, e2, t)
	default:
		c.failf("%s(%s) overflows '%s'", op, e1, t)
	}
	return ir.Const{Type: t}
}

func bitwise(op ir.Op, args *[maxArgs]ir.Const) ir.Const {
	t, x := args[0].Type, args[0].Word()
	switch op {
	case ir.OpComplement:
		return wrap(t, ^args[0].Int())
	case ir.OpCountLeadingZeros:
		return whole(t, bits.LeadingZeros32(x))
	case ir.OpCountOneBits:
		return whole(t, bits.OnesCount32(x))
	case ir.OpCountTrailingZeros:
		return whole(t, bits.TrailingZeros32(x))
	case ir.OpReverseBits:
		return ir.WordConst(t, bits.Reverse32(x))
	case ir.OpFirstTrailingBit:
		return ir.WordConst(t, scalar.FirstTrailingBit(x))
	case ir.OpFirstLeadingBit:
		if t == ir.I32 {
			return whole(t, int(scalar.FirstLeadingBitSigned(int32(x))))
		}
		return ir.WordConst(t, scalar.FirstLeadingBit(x))
	case ir.OpExtractBits:
		if t == ir.I32 {
			return whole(t, int(scalar.ExtractBits(int32(x), args[1].Word(), args[2].Word())))
		}
		return ir.WordConst(t, scalar.ExtractBits(x, args[1].Word(), args[2].Word()))
	default:
		return ir.WordConst(t, scalar.InsertBits(x, args[1].Word(), args[2].Word(), args[3].Word()))
	}
}

// wideBitwise is bitwise for an i64 or u64, of whose result it returns the bits.
func wideBitwise(op ir.Op, args *[maxArgs]ir.Const) uint64 {
	x := args[0].Bits
	signed := args[0].Type == ir.I64
	switch op {
	case ir.OpComplement:
		return ^x
	case ir.OpCountLeadingZeros:
		return uint64(bits.LeadingZeros64(x))
	case ir.OpCountOneBits:
		return uint64(bits.OnesCount64(x))
	case ir.OpCountTrailingZeros:
		return uint64(bits.TrailingZeros64(x))
	case ir.OpReverseBits:
		return bits.Reverse64(x)
	case ir.OpFirstTrailingBit:
		return scalar.FirstTrailingBit64(x)
	case ir.OpFirstLeadingBit:
		if signed {
			return uint64(scalar.FirstLeadingBit64(int64(x)))
		}
		return scalar.FirstLeadingBit64(x)
	case ir.OpExtractBits:
		if signed {
			return uint64(scalar.ExtractBits64(int64(x), args[1].Bits, args[2].Bits))
		}
		return scalar.ExtractBits64(x, args[1].Bits, args[2].Bits)
	default:
		return scalar.InsertBits64(x, args[1].Bits, args[2].Bits, args[3].Bits)
	}
}

// split returns the structure of frexp or modf.
func split(op ir.Op, t *ir.Type, v ir.Const) ir.Const {
	return build(t, false, func(member uint32) ir.Const {
		part := t.At(member)
		return build(part, allAlike(v), func(i uint32) ir.Const {
			e := v.At(i)
			if op == ir.OpModf {
				integer, fract := math.Modf(e.Float())
				if member == 0 {
					return ir.FloatConst(e.Type, fract)
				}
				return ir.FloatConst(e.Type, integer)
			}
			fract, exponent := math.Frexp(e.Float())
			if member == 0 {
				return ir.FloatConst(e.Type, fract)
			}
			return whole(part.Scalar.Type(), exponent)
		})
	})
}
