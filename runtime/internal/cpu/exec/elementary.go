package exec

import (
	"math"

	"github.com/glint/glint/internal/ir"
	"github.com/glint/glint/runtime/internal/cpu/lane"
)

// The commonest elementary functions are made of vector instructions: the argument
// is reduced to a short interval, on which a Taylor series is exact to an f32.

// vectorElementary returns op of x, and of y for pow, or none if op is not one of them.
// Lanes whose arguments are extreme take the result of package elementary instead.
func (c *compiler) vectorElementary(op ir.Op, x, y reg) reg {
	var result reg
	var ordinary reg // whether result is right
	switch op {
	case ir.OpExp:
		result = c.op(lane.Exp, x)
		ordinary = c.within(x, lane.MaxExp)
	case ir.OpExp2:
		result, ordinary = c.exp2(x)
	case ir.OpLog:
		exponent, rest := c.splitLog(x)
		result = c.op(lane.MulAddF, exponent, c.float(math.Ln2), rest)
		ordinary = c.isPositiveNormal(x)
	case ir.OpLog2:
		result = c.log2(x)
		ordinary = c.isPositiveNormal(x)
	case ir.OpPow:
		if y == c.float(2) {
			return c.op(lane.MulF, x, x)
		}
		result, ordinary = c.exp2(c.op(lane.MulF, y, c.log2(x)))
		ordinary = c.op(lane.And, ordinary, c.isPositiveNormal(x))
	case ir.OpSin:
		result = c.op(lane.Sine, x, c.word(0))
		ordinary = c.within(x, lane.MaxAngle)
	case ir.OpCos:
		result = c.op(lane.Sine, x, c.word(1))
		ordinary = c.within(x, lane.MaxAngle)
	default:
		return none
	}
	if c.is(ordinary, lane.True) {
		return result
	}
	v := c.declare()
	c.write(v, result)
	c.beginIf(c.op(lane.Xor, ordinary, c.word(lane.True)))
	c.write(v, c.here(operation{fn: &wordFuncs[op], args: [3]reg{x, y}}))
	c.end()
	return c.read(v)
}

func (c *compiler) within(x reg, limit float32) reg {
	return c.op(lane.Within, x, c.float(limit))
}

func (c *compiler) isPositiveNormal(x reg) reg {
	const least, infinity = 1 << 23, 0xff << 23
	return c.op(lane.LtU, c.op(lane.SubI, x, c.word(least)), c.word(infinity-least))
}

// polynomial returns the sum of the coefficients times x to the powers 0, 1, 2 and so on.
func (c *compiler) polynomial(x reg, coefficients ...float32) reg {
	if len(coefficients) == 1 {
		return c.float(coefficients[0])
	}
	return c.op(lane.MulAddF, c.polynomial(x, coefficients[1:]...), x, c.float(coefficients[0]))
}

func (c *compiler) exp2(x reg) (result, ordinary reg) {
	return c.op(lane.Exp2, x), c.within(x, lane.MaxExp2)
}

// splitLog takes x as m * 2**exponent with m between √½ and √2, and returns the
// exponent and ln(m), which is 2 atanh((m-1)/(m+1)).
func (c *compiler) splitLog(x reg) (exponent, rest reg) {
	exponent = c.op(lane.ShrS, c.op(lane.SubI, x, c.float(math.Sqrt2/2)), c.word(23))
	m := c.op(lane.SubI, x, c.op(lane.Shl, exponent, c.word(23)))
	s := c.op(lane.DivF, c.op(lane.SubF, m, c.float(1)), c.op(lane.AddF, m, c.float(1)))
	return c.op(lane.SToF, exponent), c.op(lane.MulF, s, c.polynomial(c.op(lane.MulF, s, s), 2, 2./3, 2./5, 2./7, 2./9))
}

func (c *compiler) log2(x reg) reg {
	exponent, rest := c.splitLog(x)
	return c.op(lane.MulAddF, rest, c.float(math.Log2E), exponent)
}
