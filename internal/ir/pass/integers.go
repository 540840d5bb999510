package pass

import (
	"math"

	"github.com/glint/glint/internal/ir"
)

var integersPass = pass{
	name:    "integers",
	ops:     []ir.Op{ir.OpDiv, ir.OpMod, ir.OpShl, ir.OpShr},
	scalars: ir.Integers,
	rule:    guardInteger,
}

// guardInteger keeps divisors and shift counts to those that SPIR-V defines.
func guardInteger(r *rewriter, in inst) ir.Value {
	t := in.typ
	x, y := in.args[0], in.args[1]
	width := 8 * int(t.Scalar.Width())
	signed := ir.SignedIntegers.Has(t.Scalar)
	if in.op == ir.OpShl || in.op == ir.OpShr {
		// WGSL takes the count modulo the width.
		if !r.allOf(y, func(n int64) bool { return n < int64(width) }) {
			in.args[1] = r.op(ir.OpAnd, y, r.number(r.typeOf(y), float64(width-1)))
		}
		return r.keep(in)
	}

	// WGSL's results for x/0, x%0, MIN/-1 and MIN%-1 are those of a divisor of 1.
	safe := r.allOf(y, func(n int64) bool { return n != 0 && n != -1 })
	x, y = r.widen(x, t), r.widen(y, t)
	switch {
	case safe:
		// The divisor stands as it is.
	case !signed:
		y = r.op(ir.OpMax, y, r.number(t, 1))
	default:
		least := r.number(t, math.Ldexp(-1, width-1))
		overflows := r.both(r.compare(ir.OpEq, x, least), r.compare(ir.OpEq, y, r.number(t, -1)))
		y = r.op(ir.OpSelect, y, r.number(t, 1), r.op(ir.OpOr, r.compare(ir.OpEq, y, r.number(t, 0)), overflows))
	}
	if in.op == ir.OpMod && signed {
		// Vulkan leaves a remainder undefined if either operand is negative.
		return r.op(ir.OpSub, x, r.op(ir.OpMul, r.op(ir.OpDiv, x, y), y))
	}
	return r.op(in.op, x, y)
}
