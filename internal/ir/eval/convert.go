package eval

import (
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/internal/ir/eval/scalar"
)

// Convert returns v as a value of type to, which has the same shape. It serves
// automatic conversions and value constructors alike: they agree where both exist.
func Convert(v ir.Const, to *ir.Type) (ir.Const, error) {
	var c calc
	v = c.convert(v, to)
	if c.err != nil {
		return ir.Const{}, c.err
	}
	return v, nil
}

func (c *calc) convert(v ir.Const, to *ir.Type) ir.Const {
	switch {
	case v.Type == to:
		return v
	case isZeroForm(v):
		return ir.Const{Type: to}
	case to.Kind != ir.KindScalar:
		return build(to, allAlike(v), func(i uint32) ir.Const { return c.convert(v.At(i), to.At(i)) })
	case to == ir.Bool:
		return ir.BoolConst(v.Number() != 0)
	case to.Scalar.IsFloat():
		return c.toFloat(v, to)
	default:
		return c.toInteger(v, to)
	}
}

func (c *calc) toFloat(v ir.Const, to *ir.Type) ir.Const {
	x := v.Number()
	// By way of float64, an integer would be rounded twice.
	switch {
	case to == ir.F32 && v.Type == ir.U64:
		x = float64(float32(v.Bits))
	case to == ir.F32 && !v.Type.Scalar.IsFloat():
		x = float64(float32(v.Int()))
	}
	if math.Abs(x) > largest(to) {
		c.unrepresentable(v, to)
		return ir.Const{Type: to}
	}
	return ir.FloatConst(to, round(to, x))
}

func (c *calc) toInteger(v ir.Const, to *ir.Type) ir.Const {
	low, high := limits(to)
	switch from := v.Type; {
	case from.Scalar.IsFloat():
		least, greatest := from.Scalar.Saturation(to.Scalar)
		return ir.Const{Type: to, Bits: scalar.Truncate(v.Float(), least, greatest)}
	case from == ir.AbstractInt && (v.Int() < low || v.Int() > high):
		c.unrepresentable(v, to)
	}
	return wrap(to, v.Int())
}

func (c *calc) unrepresentable(v ir.Const, as *ir.Type) {
	c.failf("value %s cannot be represented as '%s'", v, as)
}

// limits returns the part of an integer type's range that an int64 can hold.
func limits(t *ir.Type) (low, high int64) {
	switch t.Scalar {
	case ir.ScalarI32:
		return math.MinInt32, math.MaxInt32
	case ir.ScalarU32:
		return 0, math.MaxUint32
	case ir.ScalarU64:
		return 0, math.MaxInt64
	default:
		return math.MinInt64, math.MaxInt64
	}
}

// wrap returns x modulo the width of the integer type t.
func wrap(t *ir.Type, x int64) ir.Const {
	if !t.InWord() {
		return ir.IntConst(t, x)
	}
	return ir.WordConst(t, uint32(x))
}

// largest returns the largest finite value of a floating point type.
func largest(t *ir.Type) float64 {
	switch t.Scalar {
	case ir.ScalarF32:
		return math.MaxFloat32
	case ir.ScalarF16:
		return scalar.MaxF16
	default:
		return math.MaxFloat64
	}
}

// round returns the value of the floating point type t that is nearest to x.
// Just past the finite range WGSL lets it be either the largest value or an
// infinity; as in browsers, f32 takes the nearer and f16 the infinity.
func round(t *ir.Type, x float64) float64 {
	switch {
	case t == ir.F32:
		return float64(float32(x))
	case t != ir.F16:
		return x
	case math.Abs(float64(float32(x))) > scalar.MaxF16:
		return math.Inf(1)
	default:
		return float64(scalar.F16Value(scalar.F16Bits(x)))
	}
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
