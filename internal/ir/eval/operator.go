package eval

import (
	"cmp"
	"math"

	"github.com/glint/glint/internal/ir"
)

// binary applies an operator whose result has type t.
func (c *calc) binary(op ir.Op, t *ir.Type, a, b ir.Const) ir.Const {
	switch {
	case t.Kind == ir.KindScalar:
		return c.scalarBinary(op, a, b)
	case op == ir.OpMul && (a.Type.Kind == ir.KindMatrix || b.Type.Kind == ir.KindMatrix) &&
		a.Type.Kind != ir.KindScalar && b.Type.Kind != ir.KindScalar:
		return c.product(t, a, b)
	default:
		return build(t, allAlike(a, b), func(i uint32) ir.Const { return c.binary(op, t.Elem, a.At(i), b.At(i)) })
	}
}

// These spell formulas over scalars and vectors, which they may mix.

func (c *calc) add(a, b ir.Const) ir.Const { return c.binary(ir.OpAdd, wider(a, b), a, b) }
func (c *calc) sub(a, b ir.Const) ir.Const { return c.binary(ir.OpSub, wider(a, b), a, b) }
func (c *calc) mul(a, b ir.Const) ir.Const { return c.binary(ir.OpMul, wider(a, b), a, b) }
func (c *calc) div(a, b ir.Const) ir.Const { return c.binary(ir.OpDiv, wider(a, b), a, b) }

func wider(a, b ir.Const) *ir.Type {
	if a.Type.Kind == ir.KindScalar {
		return b.Type
	}
	return a.Type
}

func (c *calc) scalarBinary(op ir.Op, a, b ir.Const) ir.Const {
	switch op {
	case ir.OpAnd, ir.OpLogicalAnd:
		return ir.Const{Type: a.Type, Bits: a.Bits & b.Bits}
	case ir.OpOr, ir.OpLogicalOr:
		return ir.Const{Type: a.Type, Bits: a.Bits | b.Bits}
	case ir.OpXor:
		return ir.Const{Type: a.Type, Bits: a.Bits ^ b.Bits}
	case ir.OpShl, ir.OpShr:
		return c.shift(op, a, b)
	case ir.OpEq:
		return ir.BoolConst(compare(a, b) == 0)
	case ir.OpNe:
		return ir.BoolConst(compare(a, b) != 0)
	case ir.OpLt:
		return ir.BoolConst(compare(a, b) < 0)
	case ir.OpLe:
		return ir.BoolConst(compare(a, b) <= 0)
	case ir.OpGt:
		return ir.BoolConst(compare(a, b) > 0)
	case ir.OpGe:
		return ir.BoolConst(compare(a, b) >= 0)
	}
	if (op == ir.OpDiv || op == ir.OpMod) && b.Number() == 0 {
		c.failf("%w", errDivision)
		return b
	}
	if a.Type.Scalar.IsFloat() {
		return c.floatArithmetic(op, a, b)
	}
	return c.integerArithmetic(op, a, b)
}

// compare orders two scalars of one type. No constant is a NaN.
func compare(a, b ir.Const) int {
	if a.Type.Scalar.IsFloat() {
		return cmp.Compare(a.Float(), b.Float())
	}
	if a.Type == ir.U64 {
		return cmp.Compare(a.Bits, b.Bits)
	}
	return cmp.Compare(a.Int(), b.Int())
}

// floatArithmetic works in float64, which is wide enough that rounding its
// result again gives the correctly rounded f32 or f16.
func (c *calc) floatArithmetic(op ir.Op, a, b ir.Const) ir.Const {
	t := a.Type
	x, y := a.Float(), b.Float()
	switch op {
	case ir.OpAdd:
		x += y
	case ir.OpSub:
		x -= y
	case ir.OpMul:
		x *= y
	case ir.OpDiv:
		x /= y
	default:
		// The conversion forbids fusing the product with the difference.
		x -= float64(round(t, y*math.Trunc(round(t, x/y))))
	}
	x = round(t, x)
	if !finite(x) {
		return c.overflow(op, a, b)
	}
	return ir.FloatConst(t, x)
}

// integerArithmetic wraps concrete integers, and refuses to wrap abstract ones.
func (c *calc) integerArithmetic(op ir.Op, a, b ir.Const) ir.Const {
	switch {
	case a.Type == ir.U64 && op == ir.OpDiv:
		return ir.Const{Type: ir.U64, Bits: a.Bits / b.Bits}
	case a.Type == ir.U64 && op == ir.OpMod:
		return ir.Const{Type: ir.U64, Bits: a.Bits % b.Bits}
	}
	x, y := a.Int(), b.Int()
	var r int64
	var wrapped bool
	switch op {
	case ir.OpAdd:
		r = x + y
		wrapped = (r > x) != (y > 0)
	case ir.OpSub:
		r = x - y
		wrapped = (r < x) != (y > 0)
	case ir.OpMul:
		r = x * y
		wrapped = x != 0 && (r/x != y || x == -1 && y == math.MinInt64)
	default:
		if low, _ := limits(a.Type); x == low && y == -1 {
			return c.overflow(op, a, b)
		}
		if op == ir.OpDiv {
			r = x / y
		} else {
			r = x % y
		}
	}
	if wrapped && a.Type == ir.AbstractInt {
		return c.overflow(op, a, b)
	}
	return wrap(a.Type, r)
}

func (c *calc) shift(op ir.Op, a, count ir.Const) ir.Const {
	if err := checkShift(a.Type, count); err != nil {
		c.failf("%w", err)
		return a
	}
	if op == ir.OpShr {
		return shiftRight(a, count.Bits)
	}
	r := wrap(a.Type, a.Int()<<count.Bits)
	if shiftRight(r, count.Bits).Bits != a.Bits {
		return c.overflow(op, a, count)
	}
	return r
}

func shiftRight(a ir.Const, count uint64) ir.Const {
	if a.Type == ir.U64 {
		return ir.Const{Type: ir.U64, Bits: a.Bits >> count}
	}
	return ir.IntConst(a.Type, a.Int()>>count)
}

func (c *calc) overflow(op ir.Op, a, b ir.Const) ir.Const {
	c.failf("%s %s %s overflows '%s'", a, op, b, a.Type)
	return ir.Const{Type: a.Type}
}

// negate leaves the most negative integer as it is.
func negate(v ir.Const) ir.Const {
	return build(v.Type, allAlike(v), func(i uint32) ir.Const {
		e := v.At(i)
		if e.Type.Scalar.IsFloat() {
			return ir.FloatConst(e.Type, -e.Float())
		}
		return wrap(e.Type, -e.Int())
	})
}
