// Package double makes the exponential and trigonometric functions of f64, which no
// GPU has, from arithmetic.
//
// Each is written once, for any [Machine]: a pass emits it as instructions, and the
// cpu driver computes it. No formula branches, so one serves a whole vector. Results
// are within a relative error of 2^-48, but as docs/numbers.md says of pow and of
// very large angles.
package double

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

// A Machine does arithmetic on values of type V, which stand for f64 numbers or for
// the outcomes of comparing them.
type Machine[V any] interface {
	Number(x float64) V
	Unary(op ir.Op, x V) V     // Neg, Abs, Floor, Round or Sqrt
	Binary(op ir.Op, x, y V) V // Add, Sub, Mul, Div, Min, Max, Lt or Ne
	Select(condition, then, otherwise V) V
	Frexp(x V) (fraction, exponent V)
	Ldexp(x, exponent V) V
}

// Functions holds the builtins that Apply takes.
var Functions = ir.Ops(
	ir.OpExp, ir.OpExp2, ir.OpLog, ir.OpLog2, ir.OpPow,
	ir.OpSinh, ir.OpCosh, ir.OpTanh, ir.OpAsinh, ir.OpAcosh, ir.OpAtanh,
	ir.OpSin, ir.OpCos, ir.OpTan, ir.OpAsin, ir.OpAcos, ir.OpAtan, ir.OpAtan2,
)

// Apply returns op of x, or of x and y if it has two parameters.
func Apply[V any](machine Machine[V], op ir.Op, x, y V) V {
	m := formulas[V]{machine}
	switch op {
	case ir.OpExp:
		return m.exp(x, 0)
	case ir.OpExp2:
		return m.exp2(x)
	case ir.OpLog:
		return m.log(x, math.Ln2, 1)
	case ir.OpLog2:
		return m.log(x, 1, math.Log2E)
	case ir.OpPow:
		return m.exp2(m.mul(y, m.log(x, 1, math.Log2E)))
	case ir.OpSinh:
		return m.sinh(x)
	case ir.OpCosh:
		return m.cosh(x)
	case ir.OpTanh:
		x = m.keepNaN(x, m.clamp(x, 20)) // From there on it rounds to 1.
		return m.div(m.sinh(x), m.cosh(x))
	case ir.OpAsinh:
		size := m.abs(x)
		root := m.sqrt(m.plus(m.mul(x, x), 1))
		return m.withSignOf(x, m.area(size, root))
	case ir.OpAcosh:
		return m.area(m.sqrt(m.mul(m.plus(x, -1), m.plus(x, 1))), x)
	case ir.OpAtanh:
		return m.atanh(x)
	case ir.OpSin, ir.OpCos, ir.OpTan:
		return m.circular(op, x)
	case ir.OpAsin:
		return m.angle(x, m.otherLeg(x))
	case ir.OpAcos:
		return m.angle(m.otherLeg(x), x)
	case ir.OpAtan:
		return m.angle(x, m.Number(1))
	default:
		return m.angle(x, y)
	}
}

// formulas adds shorthands, and then the functions, to a Machine.
type formulas[V any] struct{ Machine[V] }

func (m formulas[V]) abs(x V) V                 { return m.Unary(ir.OpAbs, x) }
func (m formulas[V]) sqrt(x V) V                { return m.Unary(ir.OpSqrt, x) }
func (m formulas[V]) add(x, y V) V              { return m.Binary(ir.OpAdd, x, y) }
func (m formulas[V]) sub(x, y V) V              { return m.Binary(ir.OpSub, x, y) }
func (m formulas[V]) mul(x, y V) V              { return m.Binary(ir.OpMul, x, y) }
func (m formulas[V]) div(x, y V) V              { return m.Binary(ir.OpDiv, x, y) }
func (m formulas[V]) plus(x V, c float64) V     { return m.add(x, m.Number(c)) }
func (m formulas[V]) times(x V, c float64) V    { return m.mul(x, m.Number(c)) }
func (m formulas[V]) below(x V, c float64) V    { return m.Binary(ir.OpLt, x, m.Number(c)) }
func (m formulas[V]) above(x V, c float64) V    { return m.Binary(ir.OpLt, m.Number(c), x) }
func (m formulas[V]) negateIf(condition, x V) V { return m.Select(condition, m.Unary(ir.OpNeg, x), x) }
func (m formulas[V]) withSignOf(x, size V) V    { return m.negateIf(m.below(x, 0), size) }

// clamp keeps x from -bound to bound. A NaN may become either.
func (m formulas[V]) clamp(x V, bound float64) V {
	return m.Binary(ir.OpMin, m.Binary(ir.OpMax, x, m.Number(-bound)), m.Number(bound))
}

// keepNaN returns x if that is a NaN, and else result.
func (m formulas[V]) keepNaN(x, result V) V { return m.Select(m.Binary(ir.OpNe, x, x), x, result) }

// reduce returns x less n times the sum of parts. All but the last part have so few
// bits that their products are exact, and so the result keeps its accuracy.
func (m formulas[V]) reduce(x, n V, parts ...float64) V {
	for _, part := range parts {
		// The min changes no number that matters. It keeps a driver from adding up the parts.
		x = m.Binary(ir.OpMin, m.sub(x, m.times(n, part)), m.Number(0x1p1000))
	}
	return x
}

// polynomial returns the sum of coefficients[i] * x^i.
func (m formulas[V]) polynomial(x V, coefficients []float64) V {
	last := len(coefficients) - 1
	sum := m.Number(coefficients[last])
	for i := last - 1; i >= 0; i-- {
		sum = m.plus(m.mul(sum, x), coefficients[i])
	}
	return sum
}

// Taylor series, each with enough terms for the interval on which it is used.
var (
	expSeries = []float64{
		1, 1, 1.0 / 2, 1.0 / 6, 1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880,
		1.0 / 3628800, 1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800,
	}

	// These are in x², for sinh(x)/x, cosh(x) and atanh(x)/x. In -x² they give the
	// same of sin, cos and atan.
	sinhSeries = []float64{
		1, 1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880, 1.0 / 39916800, 1.0 / 6227020800,
		1.0 / 1307674368000, 1.0 / 355687428096000,
	}
	coshSeries = []float64{
		1, 1.0 / 2, 1.0 / 24, 1.0 / 720, 1.0 / 40320, 1.0 / 3628800, 1.0 / 479001600, 1.0 / 87178291200, 1.0 / 20922789888000,
	}
	atanhSeries = []float64{1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21}
)
